format_version: 1
name: vllm
version: '0.32'
kind: server
extends: vllm@0.31
measured_on: the request validation of vLLM 0.32.0, on CPython 3.11

server:
  max_depth: 64
  backends:
    xgrammar:
      version: 0.2.8
      checks:
        property-names:
          when:
            - propertyNames properties|patternProperties type~object
            - propertyNames unevaluatedProperties!=true type~object
        all-of:
          when: allOf:list allOf>1
          reason: allOf with several branches
  tools:
    tags_single_calls: true
    fills_missing_schema: true
    kinds:
      glm: {auto: tag, required: tag, named: tag, syntax: XML, loose_tools: names, level: function}
      ling: {auto: tag, required: tag, named: tag, syntax: XML, loose_tools: names}
      mistral:
        nests_schemas: true
        free_apis: [responses]
        yields_when: [structured_outputs, response_format.type=structural_tag, tool_choice missing_tool]
    parsers:
      tag: plamo3 qwen3_json
      xml: step3p5
      free: dots inkling
      glm: glm45 glm47
      ling: ling3
      unknown: hf
