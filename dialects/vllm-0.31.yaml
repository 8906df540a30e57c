format_version: 1
name: vllm
version: '0.31'
kind: server
extends: vllm@0.30
measured_on: the request validation of vLLM 0.31.0, on CPython 3.11

server:
  backends:
    xgrammar:
      version: 0.2.7
      converts_lark: false
      refuses_breaks_in_choices: false
      # A type may now be one of a list.
      checks:
        multiple:
          when: multipleOf type~integer|number
        array:
          when: '@array-keywords type~array'
        format:
          when: format!=@formats type~string
        length:
          when: minLength|maxLength pattern|format type~string
        key-length:
          when: propertyNames/minLength|maxLength propertyNames/pattern|format type~object
        property-names:
          when:
            - propertyNames properties|patternProperties type~object
            - propertyNames additionalProperties:map type~object
            - propertyNames unevaluatedProperties!=true type~object
        pattern-properties:
          when:
            - patternProperties:map properties type~object
            - patternProperties:map patternProperties>1 type~object
  auto:
    - {backend: guidance, tokenizers: [tekken], requests: [plain-lark, lark]}
    - {backend: xgrammar, falls_back: true}
    - {backend: outlines, tokenizers: [mistral]}
    - {backend: outlines, when: patternProperties}
    - {backend: guidance}
  refusals:
    schemaless-format: {calls: []}
    format-beside-option: {calls: []}
    text-beside-option: {calls: []}
  tools:
    has_levels: true
    strict_by_default: false
    tags_keep_answers: true
    kinds:
      names: {auto: tag, auto_needs_answer: true}
    parsers:
      xml: deepseek_v41
