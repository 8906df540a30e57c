# `enum` and `const`, alone and with siblings.
cases:
  - id: enum-strings
    schema: {type: string, enum: [a, b]}
    valid: ["a", "b"]
    keywords:
      - {pointer: /enum, breaking: ["c"]}
  - id: enum-untyped
    schema: {enum: [a, b]}
    valid: ["a"]
    keywords:
      - {pointer: /enum, breaking: ["c", 1]}
  - id: enum-mixed
    schema: {enum: [a, 1, true, null]}
    valid: ["a", 1, true, null]
    keywords:
      - {pointer: /enum, breaking: [2, false]}
  - id: enum-numbers
    schema: {type: number, enum: [1.5, 2]}
    valid: [1.5, 2]
    keywords:
      - {pointer: /enum, breaking: [3, 115]}
  - id: enum-objects
    schema: {enum: [{a: 1}, [1, 2]]}
    valid: [{"a": 1}, [1, 2]]
    keywords:
      - {pointer: /enum, breaking: [{"a": 2}]}
  - id: enum-special-characters
    schema: {enum: ["a.b", "c+", "d\"e"]}
    valid: ["a.b", "c+", "d\"e"]
    keywords:
      - {pointer: /enum, breaking: ["axb", "cc"]}
  - id: impossible-enum
    schema: {enum: []}
    valid: []
    keywords:
      - {pointer: /enum, breaking: ["a"]}
  - id: enum-with-type
    schema: {type: string, enum: [a, 1]}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: enum-with-nullable-type
    schema: {type: [string, "null"], enum: [a, b]}
    valid: ["a"]
    keywords:
      - {pointer: /enum, breaking: [null]}
  - id: enum-with-length
    schema: {type: string, enum: [a, abc], maxLength: 2}
    valid: ["a"]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
      - {pointer: /enum, breaking: ["b"]}
  - id: enum-with-pattern
    schema: {type: string, enum: [a, b], pattern: "^[ac]$"}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
      - {pointer: /enum, breaking: ["c"]}
  - id: enum-with-format
    schema: {type: string, enum: ["2024-01-15", x], format: date}
    valid: ["2024-01-15"]
    keywords:
      - {pointer: /format, breaking: ["x"]}
      - {pointer: /enum, breaking: ["2024-01-16"]}
  - id: enum-with-unknown-format
    schema: {type: string, enum: [a], format: shoe-size}
    valid: ["a"]
    keywords:
      - {pointer: /enum, breaking: ["b"]}
  - id: enum-with-bound
    schema: {type: integer, enum: [1, 7], minimum: 5}
    valid: [7]
    keywords:
      - {pointer: /minimum, breaking: [1]}
      - {pointer: /enum, breaking: [8]}
  - id: enum-with-multiple
    schema: {type: integer, enum: [2, 3], multipleOf: 2}
    valid: [2]
    keywords:
      - {pointer: /multipleOf, breaking: [3]}
      - {pointer: /enum, breaking: [4]}
  - id: enum-with-harmless-siblings
    schema: {type: string, enum: [a, b], minLength: 1, pattern: "^[a-z]$"}
    valid: ["a"]
    keywords:
      - {pointer: /enum, breaking: ["c"]}
  - id: enum-with-not
    schema: {enum: [a, b], not: {const: b}}
    valid: ["a"]
    keywords:
      - {pointer: /not, breaking: ["b"]}
  - id: enum-with-any-of
    schema: {enum: [a, 1], anyOf: [{type: string}, {type: boolean}]}
    valid: ["a"]
    keywords:
      - {pointer: /anyOf, breaking: [1]}
      - {pointer: /enum, breaking: ["b"]}
  - id: enum-with-properties
    schema: {type: object, properties: {a: {type: integer}}, enum: [{a: 1}]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /enum, breaking: [{"a": 2}]}
  - id: const-string
    schema: {const: a}
    valid: ["a"]
    keywords:
      - {pointer: /const, breaking: ["b"]}
  - id: const-number
    schema: {const: 5}
    valid: [5]
    keywords:
      - {pointer: /const, breaking: [6]}
  - id: const-null
    schema: {const: null}
    valid: [null]
    keywords:
      - {pointer: /const, breaking: [1]}
  - id: const-object
    schema: {const: {a: [1]}}
    valid: [{"a": [1]}]
    keywords:
      - {pointer: /const, breaking: [{"a": [2]}]}
  - id: const-with-type
    schema: {type: string, const: a}
    valid: ["a"]
    keywords:
      - {pointer: /const, breaking: ["b"]}
  - id: const-with-enum
    schema: {const: a, enum: [a, b]}
    valid: ["a"]
    keywords:
      - {pointer: /const, breaking: ["b"]}
  - id: const-under-draft4
    schema: {$schema: "http://json-schema.org/draft-04/schema#", type: string, const: a}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: impossible-const-type
    schema: {type: integer, const: a}
    valid: []
    keywords:
      - {pointer: /type, breaking: ["a"]}
      - {pointer: /const, breaking: [1]}
  - id: impossible-const-length
    schema: {type: string, const: abc, maxLength: 2}
    valid: []
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
      - {pointer: /const, breaking: ["a"]}
