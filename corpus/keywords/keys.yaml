# Patterns and schemas for the names of properties, and dependencies between them.
cases:
  - id: pattern-properties
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}}
    valid: [{"x": 1}, {}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
  - id: pattern-properties-closed
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}, additionalProperties: false}
    valid: [{"x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
      - {pointer: /additionalProperties, breaking: [{"y": 1}]}
  - id: pattern-properties-additional
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}, additionalProperties: {type: string}}
    valid: [{"x": 1}, {"y": "a"}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
      - {pointer: /additionalProperties/type, breaking: [{"y": 1}]}
  - id: pattern-properties-two
    schema: {type: object, patternProperties: {"^x+$": {type: integer}, "^z+$": {type: string}}, additionalProperties: false}
    valid: [{"x": 1}, {"z": "a"}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
      - {pointer: "/patternProperties/^z+$/type", breaking: [{"z": 1}]}
  - id: pattern-properties-overlap
    schema: {type: object, patternProperties: {"^[xz]+$": {type: integer}, "^x+$": {type: integer, minimum: 5}}, additionalProperties: false}
    valid: [{"x": 5}, {"z": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/minimum", breaking: [{"x": 1}]}
  - id: pattern-properties-beside-properties
    schema: {type: object, properties: {a: {type: string}}, required: [a], patternProperties: {"^x+$": {type: integer}}, additionalProperties: false}
    valid: [{"a": "s"}, {"a": "s", "x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"a": "s", "x": "s"}]}
      - {pointer: /properties/a/type, breaking: [{"a": 1}]}
      - {pointer: /required, breaking: [{"x": 1}]}
      - {pointer: /additionalProperties, breaking: [{"a": "s", "y": 1}]}
  - id: pattern-properties-beside-open
    schema: {type: object, properties: {a: {type: string}}, patternProperties: {"^x+$": {type: integer}}}
    valid: [{"a": "s"}, {"x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"a": "s", "x": "s"}]}
      - {pointer: /properties/a/type, breaking: [{"a": 1}]}
  - id: pattern-properties-match-declared
    schema: {type: object, properties: {x: {type: integer}}, required: [x], patternProperties: {"^x+$": {type: integer, minimum: 5}}, additionalProperties: false}
    valid: [{"x": 5}]
    keywords:
      - {pointer: "/patternProperties/^x+$/minimum", breaking: [{"x": 1}]}
  - id: pattern-properties-required
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}, required: [x], additionalProperties: false}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /required, breaking: [{}, {"xx": 1}]}
  - id: pattern-properties-counts
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}, additionalProperties: false, minProperties: 1, maxProperties: 1}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
      - {pointer: /maxProperties, breaking: [{"x": 1, "xx": 2}]}
  - id: pattern-properties-bound
    schema: {type: object, patternProperties: {"^x+$": {type: integer, maximum: 5}}, additionalProperties: false}
    valid: [{"x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/maximum", breaking: [{"x": 9}]}
  - id: property-names-pattern
    schema: {type: object, propertyNames: {pattern: "^x+$"}}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"y": 1}]}
  - id: property-names-typed
    schema: {type: object, propertyNames: {type: string, pattern: "^x+$"}, additionalProperties: {type: integer}}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"y": 1}]}
      - {pointer: /additionalProperties/type, breaking: [{"x": "a"}]}
  - id: property-names-length
    schema: {type: object, propertyNames: {maxLength: 2}, additionalProperties: {type: integer}}
    valid: [{"ab": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"abc": 1}]}
  - id: property-names-typed-length
    schema: {type: object, propertyNames: {type: string, minLength: 2}, additionalProperties: {type: integer}}
    valid: [{"ab": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"a": 1}]}
  - id: property-names-enum
    schema: {type: object, propertyNames: {enum: [a, b]}, additionalProperties: {type: integer}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"c": 1}]}
  - id: property-names-format
    schema: {type: object, propertyNames: {format: ipv4}, additionalProperties: {type: integer}}
    valid: [{"1.2.3.4": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"c": 1}]}
  - id: property-names-any-string
    schema: {type: object, propertyNames: {type: string}, additionalProperties: {type: integer}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"a": "x"}]}
  - id: property-names-beside-properties
    schema: {type: object, properties: {x: {type: integer}}, required: [x], propertyNames: {pattern: "^x+$"}, additionalProperties: {type: integer}}
    valid: [{"x": 1}, {"x": 1, "xx": 2}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"x": 1, "y": 2}]}
      - {pointer: /properties/x/type, breaking: [{"x": "a"}]}
      - {pointer: /required, breaking: [{"xx": 1}]}
  - id: property-names-forbid-declared
    schema: {type: object, properties: {x: {type: integer}, b: {type: integer}}, propertyNames: {pattern: "^x+$"}}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"x": 1, "b": 2}]}
  - id: property-names-and-pattern-properties
    schema: {type: object, patternProperties: {"^x+$": {type: integer}}, propertyNames: {maxLength: 2}, additionalProperties: false}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"xxx": 1}]}
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
  - id: dependent-required
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, dependentRequired: {a: [b]}}
    valid: [{"a": 1, "b": 2}, {"b": 2}]
    keywords:
      - {pointer: /dependentRequired, breaking: [{"a": 1}]}
  - id: dependent-schemas
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, dependentSchemas: {a: {required: [b]}}}
    valid: [{"a": 1, "b": 2}, {"b": 2}]
    keywords:
      - {pointer: /dependentSchemas, breaking: [{"a": 1}]}
  - id: dependencies-list
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: object, properties: {a: {type: integer}, b: {type: integer}}, dependencies: {a: [b]}}
    valid: [{"a": 1, "b": 2}, {"b": 2}]
    keywords:
      - {pointer: /dependencies, breaking: [{"a": 1}]}
  - id: dependencies-schema
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: object, properties: {a: {type: integer}, b: {type: integer}}, dependencies: {a: {required: [b]}}}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /dependencies, breaking: [{"a": 1}]}
  - id: dependencies-without-draft
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, dependencies: {a: [b]}}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /dependencies, breaking: [{"a": 1}]}
  - id: dependent-required-under-draft7
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: object, properties: {a: {type: integer}, b: {type: integer}}, dependentRequired: {a: [b]}}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x", "b": 2}]}
