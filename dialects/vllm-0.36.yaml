format_version: 1
name: vllm
version: '0.36'
kind: server
extends: vllm@0.35
measured_on: the request validation of vLLM 0.36.0, on CPython 3.11

server:
  backends:
    outlines:
      anchors_after: certain
  tools:
    parsers:
      xml: qwen4
      unknown: ergo
