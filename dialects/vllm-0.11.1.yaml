format_version: 1
name: vllm
version: 0.11.1
kind: server
extends: vllm@0.11
measured_on: the request validation of vLLM 0.11.2, on CPython 3.11

server:
  backends:
    xgrammar:
      refused_requests: [lark]
      checks:
        format:
          when: format!=@formats type=string
          reason: a format that is not on its list
    guidance:
      version: '1.3'
