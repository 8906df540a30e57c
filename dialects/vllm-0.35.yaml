format_version: 1
name: vllm
version: '0.35'
kind: server
extends: vllm@0.33
measured_on: the request validation of vLLM 0.35.0, on CPython 3.11

server:
  mixing: served
  backends:
    xgrammar:
      version: 0.2.9
    lmfe: null
