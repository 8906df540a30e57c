format_version: 1
name: vllm
version: '0.17'
kind: server
extends: vllm@0.12
measured_on: the request validation of vLLM 0.17.1, on CPython 3.11

server:
  backends:
    xgrammar:
      version: 0.1.29
      checks:
        object:
          when: patternProperties|propertyNames type=object
  auto:
    - {backend: xgrammar, falls_back: true}
    - {backend: outlines, tokenizers: [mistral, tekken]}
    - {backend: outlines, when: patternProperties}
    - {backend: guidance}
