# Local and recursive references, alone and with siblings.
cases:
  - id: reference
    schema: {$defs: {s: {type: string, maxLength: 2}}, $ref: "#/$defs/s"}
    valid: ["ab"]
    keywords:
      - {pointer: /$defs/s/maxLength, via: [/$ref], breaking: ["abc"]}
      - {pointer: /$defs/s/type, via: [/$ref], breaking: [1]}
  - id: reference-definitions
    schema: {definitions: {s: {type: string, maxLength: 2}}, type: object, properties: {a: {$ref: "#/definitions/s"}}, required: [a]}
    valid: [{"a": "ab"}]
    keywords:
      - {pointer: /definitions/s/maxLength, via: [/properties/a/$ref], breaking: [{"a": "abc"}]}
  - id: reference-to-property
    schema: {type: object, properties: {a: {type: string, maxLength: 2}, b: {$ref: "#/properties/a"}}, required: [b]}
    valid: [{"b": "ab"}]
    keywords:
      - {pointer: /properties/a/maxLength, via: [/properties/b/$ref], breaking: [{"b": "abc"}]}
  - id: reference-chain
    schema: {$defs: {a: {$ref: "#/$defs/b"}, b: {type: string, maxLength: 2}}, $ref: "#/$defs/a"}
    valid: ["ab"]
    keywords:
      - {pointer: /$defs/b/maxLength, via: [/$defs/a/$ref, /$ref], breaking: ["abc"]}
  - id: reference-into-list
    schema: {type: object, properties: {a: {anyOf: [{type: string}, {type: integer}]}, b: {$ref: "#/properties/a/anyOf/1"}}, required: [b]}
    valid: [{"b": 1}]
    keywords:
      - {pointer: /properties/b/$ref, breaking: [{"b": "x"}]}
  - id: reference-escaped
    schema: {$defs: {"a/b": {type: integer}}, $ref: "#/$defs/a~1b"}
    valid: [1]
    keywords:
      - {pointer: "/$defs/a~1b/type", via: [/$ref], breaking: ["a"]}
  - id: reference-percent-encoded
    schema: {$defs: {"a b": {type: integer}}, $ref: "#/$defs/a%20b"}
    valid: [1]
    keywords:
      - {pointer: "/$defs/a b/type", via: [/$ref], breaking: ["a"]}
  - id: reference-anchor
    schema: {$defs: {a: {$anchor: here, type: integer}}, $ref: "#here"}
    valid: [1]
    keywords:
      - {pointer: /$defs/a/type, via: [/$ref], breaking: ["a"]}
  - id: reference-own-id
    schema: {$id: "https://example.com/s", $defs: {a: {type: integer}}, type: object, properties: {a: {$ref: "https://example.com/s#/$defs/a"}}, required: [a]}
    valid: [{"a": 1}]
    keywords:
      - {pointer: /$defs/a/type, via: [/properties/a/$ref], breaking: [{"a": "x"}]}
  - id: reference-to-ignored
    schema: {$defs: {l: {type: array, items: {type: integer}, uniqueItems: true}}, type: object, properties: {a: {$ref: "#/$defs/l"}}, required: [a]}
    valid: [{"a": [1, 2]}]
    keywords:
      - {pointer: /$defs/l/uniqueItems, via: [/properties/a/$ref], breaking: [{"a": [1, 1]}]}
  - id: reference-to-multiple
    schema: {$defs: {m: {type: number, multipleOf: 2}}, type: array, items: {$ref: "#/$defs/m"}}
    valid: [[2]]
    keywords:
      - {pointer: /$defs/m/multipleOf, via: [/items/$ref], breaking: [[3]]}
  - id: unused-definition
    schema: {$defs: {l: {type: array, uniqueItems: true, not: {}}}, type: integer}
    valid: [1]
    keywords:
      - {pointer: /type, breaking: ["a"]}
  - id: reference-with-description
    schema: {$defs: {s: {type: string}}, $ref: "#/$defs/s", description: d}
    valid: ["a"]
    keywords:
      - {pointer: /$defs/s/type, via: [/$ref], breaking: [1]}
  - id: reference-with-length
    schema: {$defs: {s: {type: string, minLength: 2}}, $ref: "#/$defs/s", maxLength: 3}
    valid: ["ab"]
    keywords:
      - {pointer: /$defs/s/minLength, via: [/$ref], breaking: ["a"]}
      - {pointer: /maxLength, breaking: ["abcd"]}
  - id: reference-with-pattern
    schema: {$defs: {s: {type: string}}, $ref: "#/$defs/s", pattern: "^a+$"}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: reference-with-bound
    schema: {$defs: {i: {type: integer}}, type: object, properties: {a: {$ref: "#/$defs/i", minimum: 5}}, required: [a]}
    valid: [{"a": 5}]
    keywords:
      - {pointer: /properties/a/minimum, breaking: [{"a": 1}]}
  - id: reference-with-type
    schema: {$defs: {v: {anyOf: [{type: string}, {type: integer}]}}, $ref: "#/$defs/v", type: string}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: reference-with-enum
    schema: {$defs: {s: {type: string, maxLength: 1}}, $ref: "#/$defs/s", enum: [a, bb]}
    valid: ["a"]
    keywords:
      - {pointer: /enum, breaking: ["c"]}
      - {pointer: /$defs/s/maxLength, via: [/$ref], breaking: ["bb"]}
  - id: reference-with-properties
    schema: {$defs: {o: {type: object, properties: {a: {type: integer}}, required: [a]}}, $ref: "#/$defs/o", properties: {b: {type: integer}}, required: [b]}
    valid: [{"a": 1, "b": 2}, {"b": 2, "a": 1}]
    keywords:
      - {pointer: /required, breaking: [{"a": 1}]}
      - {pointer: /$defs/o/required, via: [/$ref], breaking: [{"b": 2}]}
  - id: reference-with-any-of
    schema: {$defs: {v: {type: [string, integer]}}, $ref: "#/$defs/v", anyOf: [{type: string}, {type: boolean}]}
    valid: ["a"]
    keywords:
      - {pointer: /anyOf, breaking: [1]}
      - {pointer: /$defs/v/type, via: [/$ref], breaking: [true]}
  - id: recursive-root
    schema: {type: object, properties: {v: {type: integer}, next: {$ref: "#"}}, required: [v]}
    valid: [{"v": 1}, {"v": 1, "next": {"v": 2}}]
    keywords:
      - {pointer: /properties/v/type, breaking: [{"v": 1, "next": {"v": "x"}}]}
      - {pointer: /required, breaking: [{"v": 1, "next": {}}]}
  - id: recursive-list
    schema: {$defs: {node: {type: object, properties: {v: {type: integer}, next: {anyOf: [{$ref: "#/$defs/node"}, {type: "null"}]}}, required: [v, next]}}, $ref: "#/$defs/node"}
    valid: [{"v": 1, "next": null}, {"v": 1, "next": {"v": 2, "next": null}}]
    keywords:
      - {pointer: /$defs/node/required, via: [/$ref], breaking: [{"v": 1}]}
      - {pointer: /$defs/node/properties/v/type, via: [/$ref], breaking: [{"v": "x", "next": null}]}
      - {pointer: /$defs/node/properties/next/anyOf, via: [/$ref], breaking: [{"v": 1, "next": {"v": 1}}, {"v": 1, "next": {"v": 1, "next": {"v": 1}}}, {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {"v": 1}}}}, {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {"v": 1}}}}}]}
  - id: recursive-tree
    schema: {$defs: {node: {type: object, properties: {kids: {type: array, items: {$ref: "#/$defs/node"}}}, required: [kids]}}, $ref: "#/$defs/node"}
    valid: [{"kids": []}, {"kids": [{"kids": []}]}]
    keywords:
      - {pointer: /$defs/node/properties/kids/items, via: [/$ref], breaking: [{"kids": [{}]}, {"kids": [{"kids": [{}]}]}, {"kids": [{"kids": [{"kids": [{}]}]}]}, {"kids": [{"kids": [{"kids": [{"kids": [{}]}]}]}]}]}
  - id: recursive-array
    schema: {type: array, items: {$ref: "#"}, maxItems: 1}
    valid: [[], [[]]]
    keywords:
      - {pointer: /items, breaking: [[[[], []]]]}
      - {pointer: /type, breaking: [[1]]}
  - id: recursive-mutual
    schema: {$defs: {a: {type: object, properties: {b: {$ref: "#/$defs/b"}}, additionalProperties: false}, b: {type: object, properties: {a: {$ref: "#/$defs/a"}, v: {type: integer}}, additionalProperties: false}}, $ref: "#/$defs/a"}
    valid: [{}, {"b": {"v": 1}}]
    keywords:
      - {pointer: /$defs/b/properties/v/type, via: [/$defs/a/properties/b/$ref, /$defs/b/properties/a/$ref, /$ref], breaking: [{"b": {"v": "x"}}]}
  - id: recursive-with-sibling
    schema: {type: object, properties: {v: {type: integer}, next: {$ref: "#", required: [v]}}}
    valid: [{"v": 1}, {"v": 1, "next": {"v": 2}}]
    keywords:
      - {pointer: /properties/next/required, breaking: [{"v": 1, "next": {}}]}
  - id: recursive-all-of
    schema: {$defs: {node: {type: object, properties: {v: {type: integer}, next: {allOf: [{$ref: "#/$defs/node"}]}}, required: [v]}}, $ref: "#/$defs/node"}
    valid: [{"v": 1}, {"v": 1, "next": {"v": 2}}]
    keywords:
      - {pointer: /$defs/node/properties/next/allOf, via: [/$ref], breaking: [{"v": 1, "next": {}}, {"v": 1, "next": {"v": 1, "next": {}}}, {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {}}}}, {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {"v": 1, "next": {}}}}}]}
