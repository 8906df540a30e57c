format_version: 1
name: vllm
version: '0.30'
kind: server
extends: vllm@0.24
measured_on: the request validation of vLLM 0.30.0, on CPython 3.11

server:
  refuses_nul: true
  backends:
    xgrammar:
      # The release takes any from 0.2.1, and was tested with this one.
      version: 0.2.3
      checks:
        object: null
        length:
          when: minLength|maxLength pattern|format type=string
          reason: a length beside a pattern or a format
        key-length:
          when: propertyNames/minLength|maxLength propertyNames/pattern|format type=object
          reason: a length beside a pattern or a format in propertyNames
        property-names:
          when:
            - propertyNames properties|patternProperties type=object
            - propertyNames additionalProperties:map type=object
            - propertyNames unevaluatedProperties!=true type=object
          reason: propertyNames beside another keyword that describes properties
        pattern-properties:
          when:
            - patternProperties:map properties type=object
            - patternProperties:map patternProperties>1 type=object
          reason: patternProperties beside properties, or with several patterns
  fields:
    responses: '@options text.format text.format.schema'
  tools:
    kinds:
      harmony: {auto: tag, required: tag, named: tag, allowed: free, tags_answers: true}
      typed: {auto: tag, required: tag, named: tag, strict_tools: typed}
      names:
        {required: tag, named: tag, strict_tools: names, loose_tools: names, failing_apis: [responses]}
      bare: {auto: tag, required: tag, named: tag, strict_tools: nothing}
    parsers:
      plain: dots inkling
      xml: ling3
      free: k2_horizon muse_glimmer poolside_v1
      typed: kimi_k3
      names: hy_v4
      bare: deepseek_v41
