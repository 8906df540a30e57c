# Every format of the standard, and some that it does not define.
cases:
  - id: format-date
    schema: {type: string, format: date}
    valid: ["2024-01-15"]
    keywords:
      - {pointer: /format, breaking: ["2024-13-45", "not one!"]}
  - id: format-time
    schema: {type: string, format: time}
    valid: ["10:30:00Z"]
    keywords:
      - {pointer: /format, breaking: ["25:61:00Z", "not one!"]}
  - id: format-date-time
    schema: {type: string, format: date-time}
    valid: ["2024-01-15T10:30:00Z"]
    keywords:
      - {pointer: /format, breaking: ["2024-01-15", "not one!"]}
  - id: format-duration
    schema: {type: string, format: duration}
    valid: ["P1D"]
    keywords:
      - {pointer: /format, breaking: ["1D", "not one!"]}
  - id: format-email
    schema: {type: string, format: email}
    valid: ["a@b.co"]
    keywords:
      - {pointer: /format, breaking: ["ab", "not one!"]}
  - id: format-idn-email
    schema: {type: string, format: idn-email}
    valid: ["a@b.co"]
    keywords:
      - {pointer: /format, breaking: ["ab", "not one!"]}
  - id: format-hostname
    schema: {type: string, format: hostname}
    valid: ["example.com"]
    keywords:
      - {pointer: /format, breaking: ["a..b", "not one!"]}
  - id: format-idn-hostname
    schema: {type: string, format: idn-hostname}
    valid: ["example.com"]
    keywords:
      - {pointer: /format, breaking: ["a..b", "not one!"]}
  - id: format-ipv4
    schema: {type: string, format: ipv4}
    valid: ["10.20.30.40"]
    keywords:
      - {pointer: /format, breaking: ["1.2.3.999", "not one!"]}
  - id: format-ipv6
    schema: {type: string, format: ipv6}
    valid: ["2001:db8::1"]
    keywords:
      - {pointer: /format, breaking: ["1.2", "not one!"]}
  - id: format-uri
    schema: {type: string, format: uri}
    valid: ["https://example.com/a"]
    keywords:
      - {pointer: /format, breaking: ["a b", "not one!"]}
  - id: format-uri-reference
    schema: {type: string, format: uri-reference}
    valid: ["/a/b"]
    keywords:
      - {pointer: /format, breaking: ["a b", "not one!"]}
  - id: format-iri
    schema: {type: string, format: iri}
    valid: ["https://example.com/a"]
    keywords:
      - {pointer: /format, breaking: ["a b", "not one!"]}
  - id: format-iri-reference
    schema: {type: string, format: iri-reference}
    valid: ["/a/b"]
    keywords:
      - {pointer: /format, breaking: ["a b", "not one!"]}
  - id: format-uri-template
    schema: {type: string, format: uri-template}
    valid: ["/a/{b}"]
    keywords:
      - {pointer: /format, breaking: ["/a/{b"]}
  - id: format-uuid
    schema: {type: string, format: uuid}
    valid: ["01234567-89ab-4def-8123-456789abcdef"]
    keywords:
      - {pointer: /format, breaking: ["0123", "not one!"]}
  - id: format-json-pointer
    schema: {type: string, format: json-pointer}
    valid: ["/a/b"]
    keywords:
      - {pointer: /format, breaking: ["a", "not one!"]}
  - id: format-relative-json-pointer
    schema: {type: string, format: relative-json-pointer}
    valid: ["1/a"]
    keywords:
      - {pointer: /format, breaking: ["/a", "not one!"]}
  - id: format-regex
    schema: {type: string, format: regex}
    valid: ["a+"]
    keywords:
      - {pointer: /format, breaking: ["a("]}
  - id: format-shoe-size
    schema: {type: string, format: shoe-size}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-url
    schema: {type: string, format: url}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-phone
    schema: {type: string, format: phone}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-password
    schema: {type: string, format: password}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-byte
    schema: {type: string, format: byte}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-binary
    schema: {type: string, format: binary}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-path
    schema: {type: string, format: path}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-uuid4
    schema: {type: string, format: uuid4}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-datetime
    schema: {type: string, format: datetime}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-empty
    schema: {type: string, format: ""}
    valid: ["a"]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-int32
    schema: {type: integer, format: int32}
    valid: [1]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-double
    schema: {type: number, format: double}
    valid: [1.5]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-date-on-integer
    schema: {type: integer, format: date}
    valid: [1]
    keywords:
      - {pointer: /format, breaking: []}
  - id: format-on-property
    schema: {type: object, properties: {a: {type: string, format: date}}, required: [a]}
    valid: [{"a": "2024-01-15"}]
    keywords:
      - {pointer: /properties/a/format, breaking: [{"a": "x"}]}
  - id: format-on-optional-property
    schema: {type: object, properties: {a: {type: integer}, b: {type: string, format: regex}}, required: [a]}
    valid: [{"a": 1}, {"a": 1, "b": "a"}]
    keywords:
      - {pointer: /properties/b/format, breaking: [{"a": 1, "b": "a("}]}
