format_version: 1
name: ollama
version: '0.24'
kind: backend
extends: llama.cpp@b6170
description: Ollama, which turns `format` into a grammar with its own copy of llama.cpp
measured_on: Ollama 0.24.0, from conda-forge

readers:
  main:
    max_count: 2000
    reversed_counts: false

keywords:
  follows_indexes: true
  rule_names: pointer
  all_of: members-or-enums
  integer_bits: 64
  max_properties: 900
  grammar_room: 32768
  grammar_room_per_byte: 4
  most_grammar_room: 1048576
  cases:
    quoted-constant: null
    raw-constant: null
    quoted-name: null
    raw-name: null
    all-integers: null
    all-of:
      if: [allOf !type, allOf type=object|string]
      partly: allOf
      reason: it keeps only the declared members of the branches, and requires them all
      last: true
    no-array:
      before: reversed-counts
      if: minItems>maxItems maxItems>1 items type=array
      fault: rejected
      reason: &endless a minimum above the maximum makes it use up all memory
    long-array:
      before: array
      if: minItems|maxItems>2001 items type=array
      fault: unparsed
      reason: a count cannot be above 2001
    no-string: {before: reversed-lengths, if: minLength>maxLength maxLength>0 type=string, fault: rejected, reason: *endless}
    long-string: {before: lengths, if: minLength|maxLength>2000 type=string, fault: unparsed, reason: a length cannot be above 2000}

server:
  product: Ollama
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in format, or under /v1 in response_format
  replay:
    # The owner of a model is the namespace in its name.
    identity: {version_path: /api/version, first_version: '0.1'}
    fields:
      schema: {response_format: {type: json_schema, json_schema: {name: answer, schema: $json}}}
      json_object: {response_format: {type: json_object}}
    refusals: [invalid JSON schema in format]
    output_errors: []
  fields:
    native: format
    chat: response_format response_format.json_schema.schema
    responses: text.format.schema
    messages: none
    completions: none
  ignores:
    flat-schema: null
    replaced-schema: null
    forced-call: {when: tool_choice.type!=auto}
    tag: {fields: [response_format], when: response_format.type=structural_tag, reason: it has no structural tags, help: send a schema}
    unknown-format:
      fields: [response_format]
      when: response_format.type!=text|json_object|json_schema|structural_tag
      reason: it passes over a type that it does not know, so the output is not constrained
      help: 'write {"type": "json_schema", "json_schema": {"schema": ...}}'
    named-tool:
      when: [tool_choice!=auto]
      apis: [chat, responses, native]
      reason: it has no tool_choice, so the model may call any tool or none
      help: send only the tools that may be called
  refusals:
    other-api: null
    bare-tool: null
    two-constraints: null
    grammar-with-tools: null
    unknown-format: {when: 'format:string format!=json', apis: [native], reason: a format that is neither "json" nor a schema}
    unknown-choice: null
    chat-tools: null
    responses-tools: null
  tools:
    shares_definitions: false
    schema_type:
      keeps: [type, $defs, items, required, properties]
      refuses: ['type!:string|null', 'required!:list|null', 'required^number|boolean|list|map', 'properties!:map|null']
    property_type:
      keeps: [type, anyOf, items, enum, properties, required, description]
      refuses:
        - 'type!:string|list|null'
        - 'enum|required|anyOf!:list|null'
        - 'type|required^number|boolean|list|map'
        - 'description!:string|null'
        - 'properties!:map|null'
