# Bounds and multiples.
cases:
  - id: integer-minimum
    schema: {type: integer, minimum: 5}
    valid: [5, 6, 100]
    keywords:
      - {pointer: /minimum, breaking: [4, 0, -7]}
  - id: integer-maximum
    schema: {type: integer, maximum: 50}
    valid: [50, 0, -7]
    keywords:
      - {pointer: /maximum, breaking: [51, 100]}
  - id: integer-range
    schema: {type: integer, minimum: -5, maximum: 120}
    valid: [-5, 0, 120]
    keywords:
      - {pointer: /minimum, breaking: [-6, -100]}
      - {pointer: /maximum, breaking: [121, 1000]}
  - id: integer-negative-range
    schema: {type: integer, minimum: -120, maximum: -15}
    valid: [-120, -15]
    keywords:
      - {pointer: /minimum, breaking: [-121]}
      - {pointer: /maximum, breaking: [-14, 0, 20]}
  - id: integer-zero-minimum
    schema: {type: integer, minimum: 0}
    valid: [0, 7]
    keywords:
      - {pointer: /minimum, breaking: [-1]}
  - id: integer-exclusive-minimum
    schema: {type: integer, exclusiveMinimum: 5}
    valid: [6]
    keywords:
      - {pointer: /exclusiveMinimum, breaking: [5, -7]}
  - id: integer-exclusive-maximum
    schema: {type: integer, exclusiveMaximum: 5}
    valid: [4]
    keywords:
      - {pointer: /exclusiveMaximum, breaking: [5, 70]}
  - id: integer-exclusive-range
    schema: {type: integer, exclusiveMinimum: 0, exclusiveMaximum: 10}
    valid: [1, 9]
    keywords:
      - {pointer: /exclusiveMinimum, breaking: [0]}
      - {pointer: /exclusiveMaximum, breaking: [10]}
  - id: integer-tighter-minimum
    schema: {type: integer, minimum: 10, exclusiveMinimum: 2}
    valid: [10]
    keywords:
      - {pointer: /minimum, breaking: [5]}
  - id: integer-tighter-exclusive-minimum
    schema: {type: integer, minimum: 2, exclusiveMinimum: 10}
    valid: [11]
    keywords:
      - {pointer: /exclusiveMinimum, breaking: [5, 10]}
  - id: integer-tighter-maximum
    schema: {type: integer, maximum: 2, exclusiveMaximum: 10}
    valid: [2]
    keywords:
      - {pointer: /maximum, breaking: [5]}
  - id: integer-fractional-bounds
    schema: {type: integer, minimum: 1.5, maximum: 4.5}
    valid: [2, 4]
    keywords:
      - {pointer: /minimum, breaking: [1]}
      - {pointer: /maximum, breaking: [5]}
  - id: integer-bounds-with-point
    schema: {type: integer, minimum: 1.0, maximum: 4.0}
    valid: [1, 4]
    keywords:
      - {pointer: /minimum, breaking: [0]}
      - {pointer: /maximum, breaking: [5]}
  - id: integer-32-bit-bounds
    schema: {type: integer, minimum: -2147483648, maximum: 2147483647}
    valid: [0, 2147483647]
    keywords:
      - {pointer: /maximum, breaking: [2147483648]}
      - {pointer: /minimum, breaking: [-2147483649]}
  - id: integer-safe-bounds
    schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}
    valid: [0]
    keywords:
      - {pointer: /maximum, breaking: [90071992547409910]}
      - {pointer: /minimum, breaking: [-90071992547409910]}
  - id: integer-64-bit-maximum
    schema: {type: integer, minimum: 0, maximum: 9223372036854775807}
    valid: [1]
    keywords:
      - {pointer: /minimum, breaking: [-1]}
      - {pointer: /maximum, breaking: [92233720368547758070]}
  - id: integer-unsigned-64-bit-maximum
    schema: {type: integer, minimum: 0, maximum: 18446744073709551615}
    valid: [1]
    keywords:
      - {pointer: /minimum, breaking: [-1]}
      - {pointer: /maximum, breaking: [184467440737095516150]}
  - id: impossible-integer-range
    schema: {type: integer, minimum: 5, maximum: 1}
    valid: []
    keywords:
      - {pointer: /minimum, breaking: [0]}
      - {pointer: /maximum, breaking: [7]}
  - id: integer-draft4-exclusive
    schema: {$schema: "http://json-schema.org/draft-04/schema#", type: integer, minimum: 5, exclusiveMinimum: true}
    valid: [6]
    keywords:
      - {pointer: /minimum, breaking: [5]}
  - id: integer-draft4-not-exclusive
    schema: {$schema: "http://json-schema.org/draft-04/schema#", type: integer, maximum: 5, exclusiveMaximum: false}
    valid: [5]
    keywords:
      - {pointer: /maximum, breaking: [6]}
  - id: number-minimum
    schema: {type: number, minimum: 1.5}
    valid: [1.5, 2, 2.5]
    keywords:
      - {pointer: /minimum, breaking: [1.25, 0, -3.5]}
  - id: number-maximum
    schema: {type: number, maximum: 1.5}
    valid: [1.5, 0.5, 1]
    keywords:
      - {pointer: /maximum, breaking: [1.75, 2, 30.5]}
  - id: number-unit-range
    schema: {type: number, minimum: 0, maximum: 1}
    valid: [0, 0.5, 1]
    keywords:
      - {pointer: /minimum, breaking: [-0.5, -1]}
      - {pointer: /maximum, breaking: [1.5, 2]}
  - id: number-range
    schema: {type: number, minimum: -90, maximum: 90}
    valid: [0, 45.5]
    keywords:
      - {pointer: /minimum, breaking: [-90.5, -91]}
      - {pointer: /maximum, breaking: [90.5, 91]}
  - id: number-zero-minimum
    schema: {type: number, minimum: 0}
    valid: [0, 2.5]
    keywords:
      - {pointer: /minimum, breaking: [-1, -0.5]}
  - id: number-exclusive-minimum
    schema: {type: number, exclusiveMinimum: 0}
    valid: [0.5, 1]
    keywords:
      - {pointer: /exclusiveMinimum, breaking: [0, 0.0, -1]}
  - id: number-exclusive-maximum
    schema: {type: number, exclusiveMaximum: 10}
    valid: [9.5, 1]
    keywords:
      - {pointer: /exclusiveMaximum, breaking: [10, 10.0, 11]}
  - id: number-exclusive-fractions
    schema: {type: number, exclusiveMinimum: 0.5, exclusiveMaximum: 2.5}
    valid: [1, 1.5]
    keywords:
      - {pointer: /exclusiveMinimum, breaking: [0.5, 0.25, 0]}
      - {pointer: /exclusiveMaximum, breaking: [2.5, 3]}
  - id: impossible-number-range
    schema: {type: number, minimum: 5, maximum: 1}
    valid: []
    keywords:
      - {pointer: /minimum, breaking: [0]}
      - {pointer: /maximum, breaking: [7]}
  - id: number-draft4-exclusive
    schema: {$schema: "http://json-schema.org/draft-04/schema#", type: number, maximum: 5, exclusiveMaximum: true}
    valid: [4, 4.5]
    keywords:
      - {pointer: /maximum, breaking: [5]}
  - id: integer-multiple
    schema: {type: integer, multipleOf: 5}
    valid: [0, 5, 10]
    keywords:
      - {pointer: /multipleOf, breaking: [3, 12]}
  - id: integer-multiple-of-one
    schema: {type: integer, multipleOf: 1}
    valid: [3]
    keywords:
      - {pointer: /type, breaking: ["a"]}
  - id: integer-multiple-large
    schema: {type: integer, multipleOf: 5000}
    valid: [5000, 10000]
    keywords:
      - {pointer: /multipleOf, breaking: [5001, 7]}
  - id: integer-multiple-with-point
    schema: {type: integer, multipleOf: 2.0}
    valid: [2, 4]
    keywords:
      - {pointer: /multipleOf, breaking: [3]}
  - id: integer-multiple-fraction
    schema: {type: integer, multipleOf: 1.5}
    valid: [3, 6]
    keywords:
      - {pointer: /multipleOf, breaking: [4]}
  - id: integer-multiple-range
    schema: {type: integer, multipleOf: 5, minimum: 10, maximum: 40}
    valid: [10, 25]
    keywords:
      - {pointer: /multipleOf, breaking: [12]}
      - {pointer: /minimum, breaking: [5]}
      - {pointer: /maximum, breaking: [45]}
  - id: integer-multiple-minimum
    schema: {type: integer, multipleOf: 5, minimum: 10}
    valid: [10, 25]
    keywords:
      - {pointer: /multipleOf, breaking: [12]}
      - {pointer: /minimum, breaking: [5]}
  - id: integer-multiple-wide-range
    schema: {type: integer, multipleOf: 5, minimum: 0, maximum: 1000000}
    valid: [10]
    keywords:
      - {pointer: /multipleOf, breaking: [12]}
      - {pointer: /minimum, breaking: [-5]}
      - {pointer: /maximum, breaking: [1000005]}
  - id: number-multiple
    schema: {type: number, multipleOf: 5}
    valid: [5, 10]
    keywords:
      - {pointer: /multipleOf, breaking: [3, 2.5]}
  - id: number-multiple-of-one
    schema: {type: array, items: {type: number, multipleOf: 1}}
    valid: [[3]]
    keywords:
      - {pointer: /items/multipleOf, breaking: [[2.5]]}
  - id: number-multiple-half
    schema: {type: array, items: {type: number, multipleOf: 0.5}}
    valid: [[1], [1.5]]
    keywords:
      - {pointer: /items/multipleOf, breaking: [[1.25], [0.3]]}
  - id: number-multiple-cent
    schema: {type: array, items: {type: number, multipleOf: 0.01}}
    valid: [[1], [0.25]]
    keywords:
      - {pointer: /items/multipleOf, breaking: [[0.125]]}
  - id: number-multiple-range
    schema: {type: array, items: {type: number, multipleOf: 0.25, minimum: 0, maximum: 2}}
    valid: [[0.5], [1]]
    keywords:
      - {pointer: /items/multipleOf, breaking: [[0.3]]}
      - {pointer: /items/minimum, breaking: [[-1]]}
      - {pointer: /items/maximum, breaking: [[3]]}
  - id: number-with-string-keywords
    schema: {type: number, minLength: 3, pattern: "^a+$"}
    valid: [1]
    keywords:
      - {pointer: /type, breaking: ["aaa"]}
  - id: bounds-on-property
    schema: {type: object, properties: {a: {type: integer, minimum: 1, multipleOf: 2}}, required: [a]}
    valid: [{"a": 2}]
    keywords:
      - {pointer: /properties/a/minimum, breaking: [{"a": 0}]}
      - {pointer: /properties/a/multipleOf, breaking: [{"a": 3}]}
