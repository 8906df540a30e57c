# Counts, tuples, uniqueness and `contains`.
cases:
  - id: items
    schema: {type: array, items: {type: integer}}
    valid: [[], [1, 2]]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: min-items
    schema: {type: array, items: {type: integer}, minItems: 2}
    valid: [[1, 2], [1, 2, 3]]
    keywords:
      - {pointer: /minItems, breaking: [[], [1]]}
  - id: min-items-one
    schema: {type: array, items: {type: integer}, minItems: 1}
    valid: [[1]]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
  - id: max-items
    schema: {type: array, items: {type: integer}, maxItems: 2}
    valid: [[], [1, 2]]
    keywords:
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: max-items-one
    schema: {type: array, items: {type: integer}, maxItems: 1}
    valid: [[1]]
    keywords:
      - {pointer: /maxItems, breaking: [[1, 2]]}
  - id: max-items-zero
    schema: {type: array, items: {type: integer}, maxItems: 0}
    valid: [[]]
    keywords:
      - {pointer: /maxItems, breaking: [[1]]}
  - id: both-item-counts
    schema: {type: array, items: {type: integer}, minItems: 1, maxItems: 3}
    valid: [[1], [1, 2, 3]]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
      - {pointer: /maxItems, breaking: [[1, 2, 3, 4]]}
  - id: impossible-item-counts
    schema: {type: array, items: {type: integer}, minItems: 3, maxItems: 1}
    valid: []
    keywords:
      - {pointer: /minItems, breaking: [[1]]}
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: counts-without-items
    schema: {type: array, minItems: 1, maxItems: 2}
    valid: [[1]]
    keywords:
      - {pointer: /minItems, breaking: [[]]}
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: items-false
    schema: {type: array, items: false}
    valid: [[]]
    keywords:
      - {pointer: /items, breaking: [[1]]}
  - id: items-true
    schema: {type: array, items: true}
    valid: [[], [1]]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: prefix-items
    schema: {type: array, prefixItems: [{type: integer}, {type: string}]}
    valid: [[1, "a"]]
    keywords:
      - {pointer: /prefixItems/0/type, breaking: [["a", "a"]]}
      - {pointer: /prefixItems/1/type, breaking: [[1, 2]]}
  - id: prefix-items-closed
    schema: {type: array, prefixItems: [{type: integer}, {type: string}], items: false}
    valid: [[1, "a"]]
    keywords:
      - {pointer: /items, breaking: [[1, "a", 2]]}
  - id: prefix-items-rest
    schema: {type: array, prefixItems: [{type: integer}], items: {type: string}}
    valid: [[1], [1, "a"]]
    keywords:
      - {pointer: /items/type, breaking: [[1, 2]]}
      - {pointer: /prefixItems/0/type, breaking: [["a"]]}
  - id: prefix-items-exact
    schema: {type: array, prefixItems: [{type: integer}, {type: string}], minItems: 2, maxItems: 2}
    valid: [[1, "a"]]
    keywords:
      - {pointer: /minItems, breaking: [[1]]}
      - {pointer: /maxItems, breaking: [[1, "a", 2]]}
  - id: prefix-items-min-beyond
    schema: {type: array, prefixItems: [{type: integer}], items: {type: integer}, minItems: 3}
    valid: [[1, 2, 3]]
    keywords:
      - {pointer: /minItems, breaking: [[1], [1, 2]]}
  - id: prefix-items-max-within
    schema: {type: array, prefixItems: [{type: integer}, {type: integer}, {type: integer}], maxItems: 2}
    valid: [[1, 2]]
    keywords:
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: prefix-items-max-beyond
    schema: {type: array, prefixItems: [{type: integer}], items: {type: integer}, maxItems: 2}
    valid: [[1], [1, 2]]
    keywords:
      - {pointer: /maxItems, breaking: [[1, 2, 3]]}
  - id: prefix-items-bound
    schema: {type: array, prefixItems: [{type: integer, minimum: 5}]}
    valid: [[5]]
    keywords:
      - {pointer: /prefixItems/0/minimum, breaking: [[1]]}
  - id: items-list
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: array, items: [{type: integer}, {type: string}]}
    valid: [[1, "a"]]
    keywords:
      - {pointer: /items/0/type, breaking: [["a", "a"]]}
  - id: items-list-closed
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: array, items: [{type: integer}], additionalItems: false}
    valid: [[1]]
    keywords:
      - {pointer: /items, breaking: [[1, 2]]}
  - id: items-list-rest
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: array, items: [{type: integer}], additionalItems: {type: string}}
    valid: [[1], [1, "a"]]
    keywords:
      - {pointer: /additionalItems/type, breaking: [[1, 2]]}
  - id: additional-items-without-list
    schema: {$schema: "http://json-schema.org/draft-07/schema#", type: array, items: {type: integer}, additionalItems: false}
    valid: [[1, 2]]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: unevaluated-items
    schema: {type: array, prefixItems: [{type: integer}], unevaluatedItems: false}
    valid: [[1]]
    keywords:
      - {pointer: /unevaluatedItems, breaking: [[1, 2]]}
  - id: unevaluated-items-schema
    schema: {type: array, unevaluatedItems: {type: integer}}
    valid: [[1]]
    keywords:
      - {pointer: /unevaluatedItems, breaking: [["a"]]}
  - id: unique-items
    schema: {type: array, items: {type: integer}, uniqueItems: true}
    valid: [[1, 2]]
    keywords:
      - {pointer: /uniqueItems, breaking: [[1, 1]]}
  - id: unique-items-enum
    schema: {type: array, items: {enum: [a, b]}, uniqueItems: true}
    valid: [["a", "b"]]
    keywords:
      - {pointer: /uniqueItems, breaking: [["a", "a"]]}
  - id: unique-items-false
    schema: {type: array, items: {type: integer}, uniqueItems: false}
    valid: [[1, 1]]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: unique-items-at-most-one
    schema: {type: array, items: {type: integer}, uniqueItems: true, maxItems: 1}
    valid: [[1]]
    keywords:
      - {pointer: /maxItems, breaking: [[1, 2]]}
  - id: unique-items-tuple
    schema: {type: array, prefixItems: [{type: integer}, {type: integer}], uniqueItems: true}
    valid: [[1, 2]]
    keywords:
      - {pointer: /uniqueItems, breaking: [[1, 1]]}
  - id: contains
    schema: {type: array, items: {type: integer}, contains: {const: 7}}
    valid: [[7], [1, 7]]
    keywords:
      - {pointer: /contains, breaking: [[1], []]}
  - id: contains-without-items
    schema: {type: array, contains: {type: integer}}
    valid: [[1]]
    keywords:
      - {pointer: /contains, breaking: [["a"], []]}
  - id: min-contains
    schema: {type: array, items: {type: integer}, contains: {const: 7}, minContains: 2}
    valid: [[7, 7]]
    keywords:
      - {pointer: /minContains, via: [/contains], breaking: [[7, 1]]}
  - id: max-contains
    schema: {type: array, items: {type: integer}, contains: {const: 7}, maxContains: 1}
    valid: [[7, 1]]
    keywords:
      - {pointer: /maxContains, via: [/contains], breaking: [[7, 7]]}
  - id: min-contains-alone
    schema: {type: array, items: {type: integer}, minContains: 2}
    valid: [[1]]
    keywords:
      - {pointer: /items/type, breaking: [["a"]]}
  - id: nested-counts
    schema: {type: array, items: {type: array, items: {type: integer}, minItems: 2, uniqueItems: true}}
    valid: [[[1, 2]]]
    keywords:
      - {pointer: /items/minItems, breaking: [[[1]]]}
      - {pointer: /items/uniqueItems, breaking: [[[1, 1]]]}
