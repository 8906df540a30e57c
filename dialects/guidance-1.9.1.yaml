format_version: 1
name: guidance
version: 1.9.1
kind: backend
aliases: [llguidance]
description: llguidance, which vLLM calls guidance
measured_on: llguidance 1.9.1

readers:
  # The pattern is first quoted for a Lark grammar, as text.
  main:
    like: rust/main
    unequal_properties: as-equal
    rewrite: {"\n": '\n', "\r": '\r', "\t": '\t', "\\\n": '\n', "\\\r": '\r', "\\\t": '\t', '\': ''}

  # In a schema, four classes are also replaced as text, even inside brackets.
  json:
    like: main
    rewrite: {'\d': '[0-9]', '\D': '[^0-9]', '\w': '[0-9a-zA-Z_]', '\W': '[^0-9a-zA-Z_]'}

contexts:
  regex: {match: whole, anchors: edges}
  schema: &string
    reader: json
    match: search
    anchors: edges
    leaks_quotes: true
    escapes_delete: true
    rejects_empty: true
  patternProperties:
    <<: *string
    rejects_empty: false
  propertyNames: {action: reject}
