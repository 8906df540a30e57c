format_version: 1
name: vllm
version: '0.33'
kind: server
extends: vllm@0.32
measured_on: the request validation of vLLM 0.33.0, on CPython 3.11

server:
  mixing: refused
  tools:
    parsers:
      xml: step5
      free: muse musespark1x
      unknown: beam
