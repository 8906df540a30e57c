format_version: 1
name: vllm
version: 0.11.1
kind: server
extends: vllm@0.11
measured_on: the request validation of vLLM 0.11.2, on CPython 3.11

server:
  backends:
    xgrammar:
      refused_requests: []
      checks:
        format:
          when: format!=@formats type=string
          reason: a format that is not on its list
    guidance:
      version: '1.3'
  refused_if_empty: [choice, ebnf, plain-lark, lark]
  refusals:
    no-messages-api: null
    no-tools-in-responses: null
  tools:
    kinds:
      none: {required: free, named: free, refusing_apis: [chat, messages]}
      plain: {yields_when: response_format.json_schema.schema}
      harmony: {required: refused, named: refused, allowed: refused, refusing_apis: [responses]}
    parsers:
      plain: ernie45 minimax_m2 olmo3
      harmony: openai
