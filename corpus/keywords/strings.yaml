# Lengths and patterns, alone and together.
cases:
  - id: min-length
    schema: {type: string, minLength: 2}
    valid: ["ab", "abc"]
    keywords:
      - {pointer: /minLength, breaking: ["", "a"]}
  - id: max-length
    schema: {type: string, maxLength: 2}
    valid: ["", "ab"]
    keywords:
      - {pointer: /maxLength, breaking: ["abc", "abcdefgh"]}
  - id: both-lengths
    schema: {type: string, minLength: 2, maxLength: 4}
    valid: ["ab", "abcd"]
    keywords:
      - {pointer: /minLength, breaking: ["a"]}
      - {pointer: /maxLength, breaking: ["abcde"]}
  - id: exact-length
    schema: {type: string, minLength: 3, maxLength: 3}
    valid: ["abc"]
    keywords:
      - {pointer: /minLength, breaking: ["ab"]}
      - {pointer: /maxLength, breaking: ["abcd"]}
  - id: max-length-zero
    schema: {type: string, maxLength: 0}
    valid: [""]
    keywords:
      - {pointer: /maxLength, breaking: ["a"]}
  - id: lengths-count-characters
    schema: {type: string, minLength: 2, maxLength: 3}
    valid: ["ab", "éé"]
    keywords:
      - {pointer: /minLength, breaking: ["é"]}
      - {pointer: /maxLength, breaking: ["éééé"]}
  - id: impossible-lengths
    schema: {type: string, minLength: 3, maxLength: 1}
    valid: []
    keywords:
      - {pointer: /minLength, breaking: ["a"]}
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: pattern
    schema: {type: string, pattern: "^a+$"}
    valid: ["a", "aaa"]
    keywords:
      - {pointer: /pattern, breaking: ["b", ""]}
  - id: pattern-min-length
    schema: {type: string, pattern: "^a+$", minLength: 3}
    valid: ["aaa", "aaaa"]
    keywords:
      - {pointer: /minLength, breaking: ["a", "aa"]}
      - {pointer: /pattern, breaking: ["bbb"]}
  - id: pattern-max-length
    schema: {type: string, pattern: "^a+$", maxLength: 3}
    valid: ["a", "aaa"]
    keywords:
      - {pointer: /maxLength, breaking: ["aaaa"]}
      - {pointer: /pattern, breaking: ["b"]}
  - id: pattern-both-lengths
    schema: {type: string, pattern: "^[a-z]+$", minLength: 2, maxLength: 4}
    valid: ["ab", "abcd"]
    keywords:
      - {pointer: /minLength, breaking: ["a"]}
      - {pointer: /maxLength, breaking: ["abcde"]}
      - {pointer: /pattern, breaking: ["123"]}
  - id: pattern-zero-min-length
    schema: {type: string, pattern: "^a+$", minLength: 0}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: pattern-implies-lengths
    schema: {type: string, pattern: "^[a-z]{2,3}$", minLength: 1, maxLength: 5}
    valid: ["ab", "abc"]
    keywords:
      - {pointer: /pattern, breaking: ["12", "a"]}
  - id: pattern-counted-and-shorter
    schema: {type: string, pattern: "^[a-z]{1,6}$", maxLength: 3}
    valid: ["ab"]
    keywords:
      - {pointer: /maxLength, breaking: ["abcd"]}
      - {pointer: /pattern, breaking: ["12"]}
  - id: pattern-group-max-length
    schema: {type: string, pattern: "^(ab)+$", maxLength: 4}
    valid: ["ab", "abab"]
    keywords:
      - {pointer: /maxLength, breaking: ["ababab"]}
      - {pointer: /pattern, breaking: ["ba"]}
  - id: pattern-unanchored-max-length
    schema: {type: string, pattern: "a+", maxLength: 2}
    valid: ["a"]
    keywords:
      - {pointer: /maxLength, breaking: ["aaa"]}
      - {pointer: /pattern, breaking: ["b"]}
  - id: pattern-look-ahead
    schema: {type: string, pattern: "^(?=a)[a-z]+$"}
    valid: ["ab"]
    keywords:
      - {pointer: /pattern, breaking: ["12"]}
  - id: pattern-backreference
    schema: {type: string, pattern: "^(a)\\1$"}
    valid: ["aa"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: pattern-format
    schema: {type: string, pattern: "^2[0-9-]+$", format: date}
    valid: ["2024-01-15"]
    keywords:
      - {pointer: /pattern, breaking: ["1999-01-15"]}
      - {pointer: /format, breaking: ["22"]}
  - id: pattern-format-email
    schema: {type: string, pattern: "^[a-z@.]+$", format: email}
    valid: ["a@b.co"]
    keywords:
      - {pointer: /pattern, breaking: ["a1@b.co"]}
      - {pointer: /format, breaking: ["ab"]}
  - id: pattern-format-uuid
    schema: {type: string, pattern: "^0[0-9a-f-]+$", format: uuid}
    valid: ["01234567-89ab-4def-8123-456789abcdef"]
    keywords:
      - {pointer: /pattern, breaking: ["11234567-89ab-4def-8123-456789abcdef"]}
      - {pointer: /format, breaking: ["00"]}
  - id: pattern-format-uri
    schema: {type: string, pattern: "^[a-z:/.]+$", format: uri}
    valid: ["https://a.co/b"]
    keywords:
      - {pointer: /pattern, breaking: ["https://a.co/1"]}
      - {pointer: /format, breaking: ["ab"]}
  - id: pattern-format-regex
    schema: {type: string, pattern: "^[a(]+$", format: regex}
    valid: ["aa"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
      - {pointer: /format, breaking: ["a("]}
  - id: pattern-unknown-format
    schema: {type: string, pattern: "^a+$", format: shoe-size}
    valid: ["a"]
    keywords:
      - {pointer: /pattern, breaking: ["b"]}
  - id: format-max-length
    schema: {type: string, format: email, maxLength: 8}
    valid: ["a@b.co"]
    keywords:
      - {pointer: /maxLength, breaking: ["abcdef@b.co"]}
      - {pointer: /format, breaking: ["ab"]}
  - id: format-min-length
    schema: {type: string, format: ipv4, minLength: 9}
    valid: ["10.20.30.40"]
    keywords:
      - {pointer: /minLength, breaking: ["1.2.3.4"]}
      - {pointer: /format, breaking: ["abcdefghij"]}
  - id: format-date-time-max-length
    schema: {type: string, format: date-time, maxLength: 20}
    valid: ["2024-01-15T10:30:00Z"]
    keywords:
      - {pointer: /maxLength, breaking: ["2024-01-15T10:30:00.123Z"]}
      - {pointer: /format, breaking: ["ab"]}
  - id: unknown-format-max-length
    schema: {type: string, format: shoe-size, maxLength: 2}
    valid: ["ab"]
    keywords:
      - {pointer: /maxLength, breaking: ["abc"]}
  - id: pattern-format-length
    schema: {type: string, pattern: "^[a-z@.]+$", format: email, maxLength: 8}
    valid: ["a@b.co"]
    keywords:
      - {pointer: /pattern, breaking: ["a1@b.co"]}
      - {pointer: /format, breaking: ["ab"]}
      - {pointer: /maxLength, breaking: ["abcdef@b.co"]}
  - id: pattern-on-property
    schema: {type: object, properties: {a: {type: string, pattern: "^x+$", maxLength: 2}}, required: [a]}
    valid: [{"a": "x"}]
    keywords:
      - {pointer: /properties/a/pattern, breaking: [{"a": "y"}]}
      - {pointer: /properties/a/maxLength, breaking: [{"a": "xxx"}]}
  - id: pattern-on-items
    schema: {type: array, items: {type: string, pattern: "^x+$", minLength: 2}}
    valid: [["xx"]]
    keywords:
      - {pointer: /items/pattern, breaking: [["yy"]]}
      - {pointer: /items/minLength, breaking: [["x"]]}
  - id: string-with-number-keywords
    schema: {type: string, minimum: 3, multipleOf: 2}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [6]}
  - id: string-with-array-keywords
    schema: {type: string, uniqueItems: true, minItems: 2}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [[1, 2]]}
  - id: content-keywords
    schema: {type: string, contentEncoding: base64, contentMediaType: "image/png"}
    valid: ["YQ=="]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: annotations
    schema: {type: string, title: T1, description: d, default: a, examples: [a], deprecated: true, readOnly: true, $comment: c}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
  - id: unknown-keyword
    schema: {type: string, x-order: 1, widget: text}
    valid: ["a"]
    keywords:
      - {pointer: /type, breaking: [1]}
