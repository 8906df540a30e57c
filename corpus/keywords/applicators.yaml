# `allOf`, `anyOf`, `oneOf`, `not` and `if`, alone and with siblings.
cases:
  - id: all-of-one
    schema: {allOf: [{type: string, maxLength: 2}]}
    valid: ["ab"]
    keywords:
      - {pointer: /allOf/0/maxLength, breaking: ["abc"]}
      - {pointer: /allOf/0/type, breaking: [1]}
  - id: all-of-strings
    schema: {allOf: [{type: string, minLength: 2}, {type: string, maxLength: 3}]}
    valid: ["ab"]
    keywords:
      - {pointer: /allOf/0/minLength, breaking: ["a"]}
      - {pointer: /allOf/1/maxLength, breaking: ["abcd"]}
  - id: all-of-integers
    schema: {allOf: [{type: integer, minimum: 2}, {type: integer, maximum: 30}]}
    valid: [5]
    keywords:
      - {pointer: /allOf/0/minimum, breaking: [1]}
      - {pointer: /allOf/1/maximum, breaking: [31]}
  - id: all-of-untyped-second
    schema: {allOf: [{type: integer}, {minimum: 2}]}
    valid: [5]
    keywords:
      - {pointer: /allOf/1/minimum, breaking: [1]}
      - {pointer: /allOf/0/type, breaking: ["a"]}
  - id: all-of-patterns
    schema: {allOf: [{type: string, pattern: "^[ab]+$"}, {type: string, pattern: "^[bc]+$"}]}
    valid: ["b"]
    keywords:
      - {pointer: /allOf/1/pattern, breaking: ["a"]}
      - {pointer: /allOf/0/pattern, breaking: ["c"]}
  - id: all-of-objects
    schema: {allOf: [{type: object, properties: {a: {type: integer}}, required: [a]}, {type: object, properties: {b: {type: integer}}, required: [b]}]}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /allOf/1/required, breaking: [{"a": 1}]}
      - {pointer: /allOf/0/required, breaking: [{"b": 2}]}
      - {pointer: /allOf/0/properties/a/type, breaking: [{"a": "x", "b": 2}]}
  - id: all-of-one-with-sibling
    schema: {type: string, maxLength: 3, allOf: [{type: string, minLength: 2}]}
    valid: ["ab"]
    keywords:
      - {pointer: /allOf/0/minLength, breaking: ["a"]}
      - {pointer: /maxLength, breaking: ["abcd"]}
  - id: all-of-one-untyped
    schema: {type: string, allOf: [{minLength: 2}]}
    valid: ["ab"]
    keywords:
      - {pointer: /allOf/0/minLength, breaking: ["a"]}
      - {pointer: /type, breaking: [1]}
  - id: all-of-beside-properties
    schema: {type: object, properties: {a: {type: integer}}, required: [a], allOf: [{type: object, properties: {b: {type: integer}}, required: [b]}]}
    valid: [{"a": 1, "b": 2}, {"b": 2, "a": 1}]
    keywords:
      - {pointer: /allOf/0/required, breaking: [{"a": 1}]}
      - {pointer: /required, breaking: [{"b": 2}]}
  - id: all-of-reference
    schema: {$defs: {s: {type: string, maxLength: 2}}, allOf: [{$ref: "#/$defs/s"}], description: d}
    valid: ["ab"]
    keywords:
      - {pointer: /$defs/s/maxLength, via: [/allOf/0/$ref], breaking: ["abc"]}
  - id: all-of-on-property
    schema: {type: object, properties: {a: {allOf: [{type: integer, minimum: 2}, {type: integer, maximum: 5}]}}, required: [a]}
    valid: [{"a": 3}]
    keywords:
      - {pointer: /properties/a/allOf/0/minimum, breaking: [{"a": 1}]}
      - {pointer: /properties/a/allOf/1/maximum, breaking: [{"a": 6}]}
  - id: impossible-all-of
    schema: {allOf: [{type: string}, {type: integer}]}
    valid: []
    keywords:
      - {pointer: /allOf/1/type, breaking: ["a"]}
      - {pointer: /allOf/0/type, breaking: [1]}
  - id: any-of
    schema: {anyOf: [{type: string}, {type: integer}]}
    valid: ["a", 1]
    keywords:
      - {pointer: /anyOf, breaking: [true, 1.5]}
  - id: any-of-nullable
    schema: {anyOf: [{type: string}, {type: "null"}], default: null}
    valid: ["a", null]
    keywords:
      - {pointer: /anyOf, breaking: [1]}
  - id: any-of-branch-length
    schema: {anyOf: [{type: string, maxLength: 2}, {type: "null"}]}
    valid: ["ab", null]
    keywords:
      - {pointer: /anyOf/0/maxLength, breaking: ["abc"]}
  - id: any-of-branch-multiple
    schema: {anyOf: [{type: number, multipleOf: 2}, {type: "null"}]}
    valid: [2, null]
    keywords:
      - {pointer: /anyOf/0/multipleOf, breaking: [3]}
  - id: any-of-branch-unique
    schema: {anyOf: [{type: array, items: {type: integer}, uniqueItems: true}, {type: "null"}]}
    valid: [[1, 2], null]
    keywords:
      - {pointer: /anyOf/0/uniqueItems, breaking: [[1, 1]]}
  - id: any-of-with-type
    schema: {type: string, anyOf: [{type: string}, {type: integer}]}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: any-of-with-length
    schema: {maxLength: 2, anyOf: [{type: string}, {type: integer}]}
    valid: ["ab", 1]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: any-of-with-pattern
    schema: {pattern: "^a+$", anyOf: [{type: string}, {type: "null"}]}
    valid: ["a", null]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: any-of-with-bound
    schema: {minimum: 5, anyOf: [{type: integer}, {type: "null"}]}
    valid: [5, null]
    keywords:
      - {pointer: /minimum, breaking: [1]}
  - id: any-of-untyped-patterns
    schema: {type: string, anyOf: [{pattern: "^a+$"}, {pattern: "^b+$"}]}
    valid: ["a", "b"]
    keywords:
      - {pointer: /anyOf, breaking: ["c"]}
      - {pointer: /type, breaking: [1]}
  - id: any-of-required
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, anyOf: [{required: [a]}, {required: [b]}]}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /anyOf, breaking: [{}]}
      - {pointer: /properties/a/type, breaking: [{"a": "x"}]}
  - id: any-of-objects
    schema: {anyOf: [{type: object, properties: {a: {type: integer}}, required: [a]}, {type: object, properties: {b: {type: string}}, required: [b]}]}
    valid: [{"a": 1}, {"b": "x"}]
    keywords:
      - {pointer: /anyOf, breaking: [{}, {"a": "x"}]}
  - id: any-of-with-all-of
    schema: {anyOf: [{type: string}, {type: integer}], allOf: [{type: [string, boolean]}]}
    valid: ["a"]
    keywords:
      - {pointer: /allOf/0/type, breaking: [1]}
      - {pointer: /anyOf, breaking: [true]}
  - id: any-of-with-one-of
    schema: {anyOf: [{type: string}, {type: integer}], oneOf: [{type: string}, {type: boolean}]}
    valid: ["a"]
    keywords:
      - {pointer: /oneOf, breaking: [1]}
      - {pointer: /anyOf, breaking: [true]}
  - id: one-of-single
    schema: {oneOf: [{type: string}]}
    valid: ["a"]
    keywords:
      - {pointer: /oneOf, breaking: [1]}
  - id: one-of-types
    schema: {oneOf: [{type: string}, {type: integer}]}
    valid: ["a", 1]
    keywords:
      - {pointer: /oneOf, breaking: [true]}
  - id: one-of-constants
    schema: {oneOf: [{const: a}, {const: b}]}
    valid: ["a", "b"]
    keywords:
      - {pointer: /oneOf, breaking: ["c"]}
  - id: one-of-enums
    schema: {oneOf: [{enum: [a, b]}, {enum: [c]}]}
    valid: ["a", "c"]
    keywords:
      - {pointer: /oneOf, breaking: ["d"]}
  - id: one-of-enums-overlap
    schema: {oneOf: [{enum: [a, b]}, {enum: [b, c]}]}
    valid: ["a", "c"]
    keywords:
      - {pointer: /oneOf, breaking: ["b"]}
  - id: one-of-integer-number
    schema: {oneOf: [{type: integer}, {type: number}]}
    valid: [1.5]
    keywords:
      - {pointer: /oneOf, breaking: [1]}
  - id: one-of-lengths-overlap
    schema: {oneOf: [{type: string, maxLength: 3}, {type: string, minLength: 2}]}
    valid: ["a", "abcd"]
    keywords:
      - {pointer: /oneOf, breaking: ["ab"]}
  - id: one-of-ranges-disjoint
    schema: {oneOf: [{type: integer, maximum: 3}, {type: integer, minimum: 7}]}
    valid: [1, 9]
    keywords:
      - {pointer: /oneOf, breaking: [5, "a"]}
  - id: one-of-patterns-disjoint
    schema: {oneOf: [{type: string, pattern: "^a+$"}, {type: string, pattern: "^b+$"}]}
    valid: ["a", "b"]
    keywords:
      - {pointer: /oneOf, breaking: ["c"]}
  - id: one-of-tagged
    schema: {oneOf: [{type: object, properties: {k: {const: a}, v: {type: integer}}, required: [k, v]}, {type: object, properties: {k: {const: b}, v: {type: string}}, required: [k, v]}]}
    valid: [{"k": "a", "v": 1}, {"k": "b", "v": "x"}]
    keywords:
      - {pointer: /oneOf, breaking: [{"k": "a", "v": "x"}]}
  - id: one-of-tag-optional
    schema: {oneOf: [{type: object, properties: {k: {const: a}}}, {type: object, properties: {k: {const: b}}}]}
    valid: [{"k": "a"}]
    keywords:
      - {pointer: /oneOf, breaking: [{}]}
  - id: one-of-tagged-references
    schema: {$defs: {a: {type: object, properties: {k: {const: a}}, required: [k]}, b: {type: object, properties: {k: {const: b}}, required: [k]}}, oneOf: [{$ref: "#/$defs/a"}, {$ref: "#/$defs/b"}], discriminator: {propertyName: k}}
    valid: [{"k": "a"}, {"k": "b"}]
    keywords:
      - {pointer: /$defs/a/properties/k/const, via: [/oneOf], breaking: [{"k": "c"}]}
  - id: one-of-closed-objects
    schema: {oneOf: [{type: object, properties: {a: {type: integer}}, required: [a], additionalProperties: false}, {type: object, properties: {b: {type: integer}}, required: [b], additionalProperties: false}]}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /oneOf, breaking: [{"a": 1, "b": 2}, {}]}
  - id: one-of-open-objects
    schema: {oneOf: [{type: object, properties: {a: {type: integer}}, required: [a]}, {type: object, properties: {a: {type: integer}, b: {type: integer}}, required: [b]}]}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /oneOf, breaking: [{"a": 1, "b": 2}]}
  - id: one-of-required
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]}
    valid: [{"a": 1}, {"b": 1}]
    keywords:
      - {pointer: /oneOf, breaking: [{}, {"a": 1, "b": 2}]}
  - id: one-of-with-length
    schema: {maxLength: 2, oneOf: [{type: string}, {type: integer}]}
    valid: ["ab", 1]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: one-of-branch-length
    schema: {oneOf: [{type: string, maxLength: 2}, {type: integer}]}
    valid: ["ab", 1]
    keywords:
      - {pointer: /oneOf/0/maxLength, breaking: ["abc"]}
  - id: not-constant
    schema: {type: string, not: {const: a}}
    valid: ["b"]
    keywords:
      - {pointer: /not, breaking: ["a"]}
  - id: not-enum
    schema: {type: integer, not: {enum: [1, 2]}}
    valid: [3]
    keywords:
      - {pointer: /not, breaking: [1]}
  - id: not-pattern
    schema: {type: string, not: {pattern: "^a"}}
    valid: ["b"]
    keywords:
      - {pointer: /not, breaking: ["a"]}
  - id: not-alone
    schema: {not: {type: string}}
    valid: [1]
    keywords:
      - {pointer: /not, breaking: ["a"]}
  - id: not-required
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, not: {required: [a, b]}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /not, breaking: [{"a": 1, "b": 2}]}
  - id: not-anything
    schema: {type: object, properties: {a: {type: integer}, b: {not: {}}}}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /properties/b/not, breaking: [{"a": 1, "b": 2}]}
  - id: if-then
    schema: {type: integer, if: {minimum: 10}, then: {const: 20}}
    valid: [1, 20]
    keywords:
      - {pointer: /if, via: [/then], breaking: [11]}
  - id: if-else
    schema: {type: integer, if: {minimum: 10}, else: {const: 2}}
    valid: [2, 20]
    keywords:
      - {pointer: /if, via: [/else], breaking: [3]}
  - id: if-then-else
    schema: {type: object, properties: {k: {type: boolean}, v: {type: integer}}, required: [k, v], if: {properties: {k: {const: true}}}, then: {properties: {v: {const: 1}}}, else: {properties: {v: {const: 2}}}}
    valid: [{"k": true, "v": 1}, {"k": false, "v": 2}]
    keywords:
      - {pointer: /if, via: [/then, /else], breaking: [{"k": true, "v": 2}, {"k": false, "v": 1}]}
  - id: if-alone
    schema: {type: integer, if: {minimum: 10}}
    valid: [1]
    keywords:
      - {pointer: /type, breaking: ["a"]}
  - id: then-alone
    schema: {type: integer, then: {minimum: 10}}
    valid: [1]
    keywords:
      - {pointer: /type, breaking: ["a"]}
  - id: if-inside-all-of
    schema: {type: object, properties: {a: {type: integer}, b: {type: integer}}, allOf: [{if: {required: [a]}, then: {required: [b]}}]}
    valid: [{"a": 1, "b": 2}]
    keywords:
      - {pointer: /allOf/0/if, via: [/allOf/0/then], breaking: [{"a": 1}]}
