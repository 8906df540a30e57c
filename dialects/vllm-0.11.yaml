format_version: 1
name: vllm
version: '0.11'
kind: server
description: The vLLM server, which checks a request itself before it asks a backend
measured_on: the request validation of vLLM 0.11.0, on CPython 3.11

server:
  product: vLLM
  flag: --structured-outputs-config.backend=
  mixing: miscompiled
  special_tokens: ['[TOOL_CALLS]', '[INST]', '[/INST]']
  lists:
    formats: >-
      date date-time duration email hostname ipv4 ipv6 json-pointer relative-json-pointer time uri
      uri-reference uri-template uuid
    array-keywords: uniqueItems contains minContains maxContains
  backends:
    xgrammar:
      version: 0.1.25
      # A Lark grammar is turned into EBNF line by line.
      refused_requests: [lark, tag-format]
      blind_tokenizers: [mistral, tekken]
      checks:
        multiple:
          when: multipleOf type=integer|number
          reason: multipleOf on a number
        array:
          when: '@array-keywords type=array'
          reason: uniqueItems and contains on an array
        format:
          when: format type=string
          reason: every format of a string
        object:
          when: patternProperties|propertyNames|minProperties|maxProperties type=object
          reason: this keyword on an object
    guidance:
      version: '0.7'
      refused_requests: [tag-format]
      refused_tokenizers: [mistral, tekken]
    outlines:
      version: 0.2.11
      parser: python
      refuses_context: true
      refused_requests: [json_object, ebnf, plain-lark, lark, tag-list, tag-format]
    lmfe:
      version: 0.11.3
      option: lm-format-enforcer
      refused_requests: [ebnf, plain-lark, lark, tag-list, tag-format]
  auto:
    - {backend: xgrammar, falls_back: true}
    - {backend: guidance}
  # No release does this; it is what vLLM's pull request 62877 proposes.
  fixed:
    - {backend: guidance, tokenizers: [tekken]}
    - {backend: xgrammar}
