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
  fields:
    responses: '@options text.format.schema'
  refusals:
    format-beside-call: null
    no-object-in-responses: null
    option-type: {apis: [chat, completions, responses]}
    several-options: {apis: [chat, completions, responses]}
    no-option:
      apis: [chat, completions, responses]
      when: structured_outputs:map !@options
      reason: structured_outputs without a constraint
      help: leave the field out
    text-beside-option:
      apis: [responses]
      calls: [free, schema, unknown]
      when: structured_outputs:map text.format:map
      reason: structured_outputs beside text.format
      help: send one of them
    call-beside-option-in-responses:
      apis: [responses]
      calls: [schema]
      when: structured_outputs:map
      reason: structured_outputs beside a forced call
      help: send one of them
  tools:
    kinds:
      none: {required: refused, named: refused}
      plain: {yields_when: []}
    parsers:
      plain: deepseek_v32 functiongemma gigachat3 glm47 step3p5
