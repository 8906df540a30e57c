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
  refusals:
    no-tools: null
    auto-without-tools: null
    named-beside-option:
      when: >-
        structured_outputs.json|structured_outputs.regex|structured_outputs.choice:@known
        tool_choice:map
  tools:
    null_is_auto: true
    parsers:
      removed: jamba musespark1x
      plain: zaya zaya_xml
      tag: ripple
      xml: granite_toolcall_parser
      free: musespark
