# Declared, required and other properties, and their number.
cases:
  - id: properties
    schema: {type: object, properties: {a: {type: integer}, b: {type: string}}}
    valid: [{"a": 1, "b": "x"}]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x", "b": "x"}]}
  - id: required
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, required: [a]}
    valid: [{"a": 1}, {"a": 1, "b": 2}]
    keywords:
      - {pointer: /required, breaking: [{}, {"b": 2}]}
  - id: required-last
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, required: [b]}
    valid: [{"b": 1}, {"a": 1, "b": 2}]
    keywords:
      - {pointer: /required, breaking: [{}, {"a": 2}]}
  - id: required-undeclared
    schema: {type: object, properties: {a: {type: integer}}, required: [a, b]}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /required, breaking: [{"a": 1}]}
  - id: required-undeclared-typed
    schema: {type: object, properties: {a: {type: integer}}, required: [b], additionalProperties: {type: integer}}
    valid: [{"a": 1, "b": 2}, {"b": 2}]
    keywords:
      - {pointer: /required, breaking: [{"a": 1}, {}]}
  - id: required-without-properties
    schema: {type: object, required: [a], additionalProperties: {type: integer}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /required, breaking: [{}, {"b": 1}]}
  - id: impossible-required
    schema: {type: object, properties: {a: {type: integer}}, required: [b], additionalProperties: false}
    valid: []
    keywords:
      - {pointer: /required, breaking: [{"a": 1}, {}]}
  - id: required-empty
    schema: {type: object, properties: {a: {type: integer}}, required: []}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x"}]}
  - id: property-false
    schema: {type: object, properties: {a: {type: integer}, b: false}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /properties, breaking: [{"a": 1, "b": 1}]}
  - id: property-true
    schema: {type: object, properties: {a: true}, required: [a]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /required, breaking: [{}]}
  - id: property-empty-schema
    schema: {type: object, properties: {a: {}}, required: [a]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /required, breaking: [{}]}
  - id: properties-empty
    schema: {type: object, properties: {}, additionalProperties: false}
    valid: [{}]
    keywords:
      - {pointer: /additionalProperties, breaking: [{"a": 1}]}
  - id: closed
    schema: {type: object, properties: {a: {type: integer}}, additionalProperties: false}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /additionalProperties, breaking: [{"a": 1, "b": 2}, {"b": 2}]}
  - id: closed-without-properties
    schema: {type: object, additionalProperties: false}
    valid: [{}]
    keywords:
      - {pointer: /additionalProperties, breaking: [{"a": 1}]}
  - id: additional-schema
    schema: {type: object, additionalProperties: {type: integer}}
    valid: [{}, {"a": 1}]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"a": "x"}]}
  - id: additional-beside-properties
    schema: {type: object, properties: {a: {type: string}}, required: [a], additionalProperties: {type: integer}}
    valid: [{"a": "x"}, {"a": "x", "b": 1}]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"a": "x", "b": "y"}]}
  - id: additional-beside-optional
    schema: {type: object, properties: {a: {type: string}}, additionalProperties: {type: integer}}
    valid: [{"a": "x"}, {"b": 1}]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"b": "y"}]}
      - {pointer: /properties/a/type, breaking: [{"a": 1}]}
  - id: additional-true
    schema: {type: object, properties: {a: {type: integer}}, required: [a], additionalProperties: true}
    valid: [{"a": 1}, {"a": 1, "b": 2}]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x"}]}
  - id: additional-bound
    schema: {type: object, additionalProperties: {type: integer, minimum: 5}}
    valid: [{"a": 5}]
    keywords:
      - {pointer: /additionalProperties/minimum, breaking: [{"a": 1}]}
  - id: unevaluated-properties
    schema: {type: object, properties: {a: {type: integer}}, unevaluatedProperties: false}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /unevaluatedProperties, breaking: [{"a": 1, "b": 2}]}
  - id: unevaluated-properties-schema
    schema: {type: object, properties: {a: {type: integer}}, unevaluatedProperties: {type: string}}
    valid: [{"a": 1}, {"a": 1, "b": "x"}]
    keywords:
      - {pointer: /unevaluatedProperties, breaking: [{"a": 1, "b": 2}]}
  - id: min-properties
    schema: {type: object, additionalProperties: {type: integer}, minProperties: 2}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /minProperties, breaking: [{}, {"a": 1}]}
  - id: min-properties-one
    schema: {type: object, additionalProperties: {type: integer}, minProperties: 1}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
  - id: max-properties
    schema: {type: object, additionalProperties: {type: integer}, maxProperties: 1}
    valid: [{}, {"a": 1}]
    keywords:
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2}]}
  - id: both-property-counts
    schema: {type: object, additionalProperties: {type: integer}, minProperties: 1, maxProperties: 2}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2, "c": 3}]}
  - id: min-properties-optional
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, minProperties: 1}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
  - id: min-properties-optional-closed
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, additionalProperties: false, minProperties: 1}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
  - id: min-properties-two-closed
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}, c: {type: integer}}, additionalProperties: false, minProperties: 2}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /minProperties, breaking: [{"a": 1}, {}]}
  - id: max-properties-optional
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, maxProperties: 1}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2}]}
  - id: max-properties-optional-closed
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, additionalProperties: false, maxProperties: 1}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2}]}
  - id: max-properties-two-closed
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}, c: {type: integer}}, additionalProperties: false, maxProperties: 2}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2, "c": 3}]}
  - id: property-counts-all-required
    schema: {type: object, properties: {a: {type: integer}}, required: [a], additionalProperties: {type: integer}, minProperties: 2, maxProperties: 2}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /minProperties, breaking: [{"a": 1}]}
      - {pointer: /maxProperties, breaking: [{"a": 1, "b": 2, "c": 3}]}
  - id: min-properties-beyond-declared
    schema: {type: object, properties: {a: {type: integer}}, required: [a], minProperties: 2}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /minProperties, breaking: [{"a": 1}]}
