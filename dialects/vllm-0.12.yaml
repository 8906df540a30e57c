format_version: 1
name: vllm
version: '0.12'
kind: server
extends: vllm@0.11.1
measured_on: the request validation of vLLM 0.12.0, on CPython 3.11

server:
  ignored_fields:
    - extra_body.ebnf
    - extra_body.grammar
    - extra_body.json_schema
    - extra_body.regex
    - guided_choice
    - guided_decoding
    - guided_decoding_backend
    - guided_grammar
    - guided_json
    - guided_regex
    - guided_whitespace_pattern
  backends:
    xgrammar:
      version: 0.1.27
    lmfe:
      failure: the version that it pins imports a class from where vLLM no longer has it
  auto:
    - {backend: xgrammar, falls_back: true}
    - {backend: outlines, tokenizers: [mistral, tekken]}
    - {backend: guidance}
  fields:
    chat: '@options @formats-of-answer'
    completions: '@options @formats-of-answer'
  refusals:
    guided-type: null
    several-guided: null
