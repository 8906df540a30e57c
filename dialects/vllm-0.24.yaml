format_version: 1
name: vllm
version: '0.24'
kind: server
extends: vllm@0.17
measured_on: the request validation of vLLM 0.24.0, on CPython 3.11

server:
  backends:
    xgrammar:
      # The release takes any from 0.2.1.
      version: 0.2.3
    guidance:
      version: '1.7'
      refused_tokenizers: [mistral]
    outlines:
      version: 0.2.14
  auto:
    - {backend: xgrammar, falls_back: true}
    - {backend: outlines, tokenizers: [mistral]}
    - {backend: outlines, when: patternProperties}
    - {backend: guidance}
