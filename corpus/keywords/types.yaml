# Keywords where `type` is missing, or is a list.
cases:
  - id: untyped-min-length
    schema: {minLength: 2}
    valid: ["ab"]
    keywords:
      - {pointer: /minLength, breaking: ["a"]}
  - id: untyped-max-length
    schema: {maxLength: 2}
    valid: ["ab"]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: untyped-pattern
    schema: {pattern: "^a+$"}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: untyped-pattern-length
    schema: {pattern: "^a+$", maxLength: 2}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
      - {pointer: /maxLength, breaking: ["aaa"]}
  - id: untyped-format
    schema: {format: date}
    valid: ["2024-01-15"]
    keywords:
      - {pointer: /format, breaking: ["x"]}
  - id: untyped-format-regex
    schema: {format: regex}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: ["a("]}
  - id: untyped-minimum
    schema: {minimum: 5}
    valid: [5]
    keywords:
      - {pointer: /minimum, breaking: [1]}
  - id: untyped-maximum
    schema: {maximum: 5}
    valid: [1]
    keywords:
      - {pointer: /maximum, breaking: [7.5, 9]}
  - id: untyped-multiple
    schema: {multipleOf: 5}
    valid: [5]
    keywords:
      - {pointer: /multipleOf, breaking: [3]}
  - id: untyped-multiple-number
    schema: {multipleOf: 1.5}
    valid: [3, 4.5]
    keywords:
      - {pointer: /multipleOf, breaking: [4, 1.25]}
  - id: untyped-items
    schema: {items: {type: integer}}
    valid: [[1]]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: untyped-item-counts
    schema: {items: {type: integer}, minItems: 1, maxItems: 2}
    valid: [[1]]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: untyped-prefix-items
    schema: {prefixItems: [{type: integer}]}
    valid: [[1]]
    keywords:
      - {pointer: /prefixItems/0/type, breaking: [["a"]]}
  - id: untyped-unique-items
    schema: {items: {type: integer}, uniqueItems: true}
    valid: [[1, 2]]
    keywords:
      - {pointer: /uniqueItems, breaking: [[1, 1]]}
  - id: untyped-contains
    schema: {items: {type: integer}, contains: {const: 7}}
    valid: [[7]]
    keywords:
      - {pointer: /contains, breaking: [[1]]}
  - id: untyped-properties
    schema: {properties: {a: {type: integer}}, required: [a]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x"}]}
      - {pointer: /required, breaking: [{}]}
  - id: untyped-additional
    schema: {additionalProperties: {type: integer}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"a": "x"}]}
  - id: untyped-pattern-properties
    schema: {patternProperties: {"^x+$": {type: integer}}, additionalProperties: false}
    valid: [{"x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
      - {pointer: /additionalProperties, breaking: [{"y": 1}]}
  - id: untyped-property-names
    schema: {propertyNames: {pattern: "^x+$"}, additionalProperties: {type: integer}}
    valid: [{"x": 1}]
    keywords:
      - {pointer: /propertyNames, breaking: [{"y": 1}]}
  - id: untyped-min-properties
    schema: {additionalProperties: {type: integer}, minProperties: 1}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
  - id: untyped-required
    schema: {required: [a]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /required, breaking: [{}]}
  - id: untyped-min-items
    schema: {minItems: 1}
    valid: [[1]]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
  - id: untyped-pattern-properties-alone
    schema: {patternProperties: {"^x+$": {type: integer}}}
    valid: [{"x": 1}]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
  - id: untyped-on-property
    schema: {type: object, properties: {a: {maxLength: 2}}, required: [a]}
    valid: [{"a": "ab"}]
    keywords:
      - {pointer: /properties/a/maxLength, breaking: [{"a": "abc"}]}
  - id: untyped-annotation-on-property
    schema: {type: object, properties: {a: {description: d}}, required: [a]}
    valid: [{"a": "ab"}]
    keywords:
      - {pointer: /required, breaking: [{}]}
  - id: nullable-min-length
    schema: {type: [string, "null"], minLength: 2}
    valid: ["ab", null]
    keywords:
      - {pointer: /minLength, breaking: ["a"]}
  - id: nullable-max-length
    schema: {type: [string, "null"], maxLength: 2}
    valid: ["ab", null]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: nullable-pattern
    schema: {type: [string, "null"], pattern: "^a+$"}
    valid: ["a", null]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: nullable-pattern-length
    schema: {type: [string, "null"], pattern: "^a+$", maxLength: 2}
    valid: ["a", null]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
      - {pointer: /maxLength, breaking: ["aaa"]}
  - id: nullable-format
    schema: {type: [string, "null"], format: date}
    valid: ["2024-01-15", null]
    keywords:
      - {pointer: /format, breaking: ["x"]}
  - id: nullable-format-regex
    schema: {type: [string, "null"], format: regex}
    valid: ["a", null]
    keywords:
      - {pointer: /format, breaking: ["a("]}
  - id: nullable-minimum
    schema: {type: [integer, "null"], minimum: 5}
    valid: [5, null]
    keywords:
      - {pointer: /minimum, breaking: [1]}
  - id: nullable-maximum
    schema: {type: [number, "null"], maximum: 5}
    valid: [1, null]
    keywords:
      - {pointer: /maximum, breaking: [7.5, 9]}
  - id: nullable-multiple
    schema: {type: [integer, "null"], multipleOf: 5}
    valid: [5, null]
    keywords:
      - {pointer: /multipleOf, breaking: [3]}
  - id: nullable-multiple-number
    schema: {type: [number, "null"], multipleOf: 1.5}
    valid: [3, 4.5, null]
    keywords:
      - {pointer: /multipleOf, breaking: [4, 1.25]}
  - id: nullable-items
    schema: {type: [array, "null"], items: {type: integer}}
    valid: [[1], null]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: nullable-item-counts
    schema: {type: [array, "null"], items: {type: integer}, minItems: 1, maxItems: 2}
    valid: [[1], null]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: nullable-prefix-items
    schema: {type: [array, "null"], prefixItems: [{type: integer}]}
    valid: [[1], null]
    keywords:
      - {pointer: /prefixItems/0/type, breaking: [["a"]]}
  - id: nullable-unique-items
    schema: {type: [array, "null"], items: {type: integer}, uniqueItems: true}
    valid: [[1, 2], null]
    keywords:
      - {pointer: /uniqueItems, breaking: [[1, 1]]}
  - id: nullable-contains
    schema: {type: [array, "null"], items: {type: integer}, contains: {const: 7}}
    valid: [[7], null]
    keywords:
      - {pointer: /contains, breaking: [[1]]}
  - id: nullable-properties
    schema: {type: [object, "null"], properties: {a: {type: integer}}, required: [a]}
    valid: [{"a": 1}, null]
    keywords:
      - {pointer: /properties/a/type, breaking: [{"a": "x"}]}
      - {pointer: /required, breaking: [{}]}
  - id: nullable-additional
    schema: {type: [object, "null"], additionalProperties: {type: integer}}
    valid: [{"a": 1}, null]
    keywords:
      - {pointer: /additionalProperties/type, breaking: [{"a": "x"}]}
  - id: nullable-pattern-properties
    schema: {type: [object, "null"], patternProperties: {"^x+$": {type: integer}}, additionalProperties: false}
    valid: [{"x": 1}, null]
    keywords:
      - {pointer: "/patternProperties/^x+$/type", breaking: [{"x": "a"}]}
      - {pointer: /additionalProperties, breaking: [{"y": 1}]}
  - id: nullable-property-names
    schema: {type: [object, "null"], propertyNames: {pattern: "^x+$"}, additionalProperties: {type: integer}}
    valid: [{"x": 1}, null]
    keywords:
      - {pointer: /propertyNames, breaking: [{"y": 1}]}
  - id: nullable-min-properties
    schema: {type: [object, "null"], additionalProperties: {type: integer}, minProperties: 1}
    valid: [{"a": 1}, null]
    keywords:
      - {pointer: /minProperties, breaking: [{}]}
  - id: type-list
    schema: {type: [string, integer]}
    valid: ["a", 1]
    keywords:
      - {pointer: /type, breaking: [true, 1.5]}
  - id: type-list-of-one
    schema: {type: [string], maxLength: 2}
    valid: ["ab"]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
      - {pointer: /type, breaking: [1]}
  - id: type-list-two-kinds
    schema: {type: [string, integer], maxLength: 2, minimum: 5}
    valid: ["ab", 5]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
      - {pointer: /minimum, breaking: [1]}
  - id: type-list-enum
    schema: {type: [string, "null"], enum: [a, null]}
    valid: ["a", null]
    keywords:
      - {pointer: /enum, breaking: ["b"]}
  - id: type-boolean
    schema: {type: boolean}
    valid: [true, false]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: type-null
    schema: {type: "null"}
    valid: [null]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: type-integer
    schema: {type: integer}
    valid: [1, -1]
    keywords:
      - {pointer: /type, breaking: [1.5]}
  - id: nullable-keyword
    schema: {type: string, nullable: true}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [null]}
