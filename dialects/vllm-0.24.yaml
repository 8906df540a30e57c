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
  fields:
    messages: output_config.format.schema
  refusals:
    no-tools:
      apis: [chat]
      when: tools:list tools<1
      reason: an empty list of tools
      help: leave the field out
    named-beside-option:
      apis: [chat]
      when: >-
        structured_outputs.json|structured_outputs.regex|structured_outputs.choice:@known
        tool_choice:map|null
      reason: this constraint beside a tool_choice that names a tool
      help: send one of them
    false-object:
      apis: [chat, completions, responses]
      calls: [free, unknown]
      when: structured_outputs.json_object=false !response_format.type=json_object
      reason: a json_object that is false
      help: leave structured_outputs out
  tools:
    strict_by_default: true
    kinds:
      tag: {auto: tag, required: tag, named: tag}
      xml: {auto: tag, required: tag, named: tag, syntax: XML}
      plain: {yields_when: structured_outputs.structural_tag}
      mistral:
        required: schema
        named: schema
        yields_when: structured_outputs.structural_tag
        unknown_tokenizers: [mistral, tekken]
        doubts_answers: true
      free: {}
      unknown: {auto: unknown, required: unknown, named: unknown, allowed: unknown}
    parsers:
      removed: minimax
      plain: apertus granite4 hy_v3 lfm2 minicpm5 poolside_v1
      tag: deepseek_v3 deepseek_v31 hermes kimi_k2 llama3_json llama4_json longcat
      xml: deepseek_v32 deepseek_v4 glm45 glm47 mimo minimax_m2 qwen3_coder qwen3_xml
      free: gemma4 minimax_m3
      mistral: mistral
      unknown: cohere_command3 cohere_command4
