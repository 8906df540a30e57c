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
