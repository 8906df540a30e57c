format_version: 1
name: vllm
version: '0.11'
kind: server
description: The vLLM server, which checks a request itself before it asks a backend
measured_on: the request validation of vLLM 0.11.0, on CPython 3.11

server:
  product: vLLM
  flag: --structured-outputs-config.backend=
  mixing: miscompiled
  ignored_fields: [extra_body.ebnf, extra_body.grammar, extra_body.json_schema, extra_body.regex]
  refused_if_empty: [choice]
  special_tokens: ['[TOOL_CALLS]', '[INST]', '[/INST]']
  replay:
    # A build without its tags calls itself 0.1.dev1.
    identity: {owner: vllm, version_path: /version, first_version: '0.2', is_default: true}
    fields:
      schema: {response_format: {type: json_schema, json_schema: {name: answer, schema: $json}}}
      json_object: {response_format: {type: json_object}}
      regex: {structured_outputs: {regex: $text}}
      choice: {structured_outputs: {choice: $json}}
      grammar: {structured_outputs: {grammar: $text}}
      structural_tag: {structured_outputs: {structural_tag: $text}}
    older_than: '0.11'
    older_fields:
      schema: {guided_json: $json}
      json_object: {response_format: {type: json_object}}
      regex: {guided_regex: $text}
      choice: {guided_choice: $json}
      grammar: {guided_grammar: $text}
      structural_tag: {structural_tag: $text}
  lists:
    formats: >-
      date date-time duration email hostname ipv4 ipv6 json-pointer relative-json-pointer time uri
      uri-reference uri-template uuid
    options: >-
      structured_outputs.json structured_outputs.regex structured_outputs.choice
      structured_outputs.grammar structured_outputs.json_object structured_outputs.structural_tag
    formats-of-answer: response_format response_format.json_schema.schema
    guided: guided_json guided_regex guided_choice guided_grammar structural_tag
    texts: >-
      structured_outputs.json structured_outputs.regex structured_outputs.choice
      structured_outputs.grammar
    after-grammar: structured_outputs.json_object structured_outputs.structural_tag
    after-regex: structured_outputs.choice structured_outputs.grammar @after-grammar
    known: boolean number string list map
    array-keywords: uniqueItems contains minContains maxContains
  backends:
    xgrammar:
      version: 0.1.25
      guesses_syntax: by-definition-sign
      converts_lark: true
      refuses_token_names: true
      refused_requests: [tag-format]
      refuses_breaks_in_choices: true
      blind_tokenizers: [mistral, tekken]
      checks:
        multiple:
          when: multipleOf type=integer|number
          reason: multipleOf on a number
        array:
          when: '@array-keywords type=array'
          reason: uniqueItems and contains on an array
        format:
          when: format type=string
          reason: every format of a string
        object:
          when: patternProperties|propertyNames|minProperties|maxProperties type=object
          reason: this keyword on an object
    guidance:
      version: '0.7'
      guesses_syntax: by-start-rule
      loses_tag_schemas: true
      refused_requests: [tag-format]
      refused_tokenizers: [mistral, tekken]
    outlines:
      version: 0.2.11
      parser: python
      refuses_context: true
      splits_characters: true
      refused_requests: [json_object, ebnf, plain-lark, lark, tag-list, tag-format]
    lmfe:
      version: 0.11.3
      option: lm-format-enforcer
      refused_requests: [ebnf, plain-lark, lark, tag-list, tag-format]
  auto:
    - {backend: xgrammar, falls_back: true}
    - {backend: guidance}
  # No release does this; it is what vLLM's pull request 62877 proposes.
  fixed:
    - {backend: guidance, tokenizers: [tekken]}
    - {backend: xgrammar}
  options:
    disable_any_whitespace: {backends: [xgrammar, guidance], effect: spacing}
    disable_additional_properties: {backends: [guidance], effect: closes-objects}
  # The request's own whitespace_pattern and disable_* options are accepted, and never read.
  fields:
    chat: '@guided @options @formats-of-answer'
    completions: '@guided @options @formats-of-answer'
    responses: text.format text.format.schema
    messages: nothing
  ignores:
    schema-beside-type:
      fields: [response_format.json_schema.schema]
      when: response_format.type!=json_schema
      reason: it reads this only beside the type json_schema
      help: write "json_schema" as the type
  refusals:
    no-messages-api:
      apis: [messages]
      when: tool_forms
      reason: every request of the Messages API, which this release lacks
    no-tools-in-responses:
      apis: [responses]
      when: tools:list tools>0
      reason: tools in the Responses API, except for gpt-oss
    no-object-in-responses:
      apis: [responses]
      when: text.format.type=json_object
      reason: json_object in the Responses API
    chat-tools:
      apis: [chat]
      when: tool_forms~responses|messages|built-in
      reason: a tool without 'function' in the Chat API
      help: 'write each as {"type": "function", "function": {...}}'
    responses-tools:
      apis: [responses]
      when: tool_forms~chat|messages
      reason: a tool in the form of another API
      help: 'write each as {"type": "function", "name": ..., "parameters": ...}'
    messages-tools:
      apis: [messages]
      when: tool_forms~chat|responses|built-in
      reason: a tool without input_schema in the Messages API
      help: 'write each as {"name": ..., "input_schema": ...}, and leave out the tools that Anthropic runs itself'
    chat-choice:
      apis: [chat]
      when:
        - tool_choice:string tool_choice!=none|auto|required
        - tool_choice:boolean|number|list
        - tool_choice:map !tool_choice.function
      reason: a tool_choice other than none, auto, required or one function
    responses-choice:
      apis: [responses]
      when:
        - tool_choice:string tool_choice!=none|auto|required
        - tool_choice:null|boolean|number|list
        - tool_choice.type=function !tool_choice.name
      reason: a tool_choice that the Responses API lacks
    messages-choice:
      apis: [messages]
      when: ['tool_choice:boolean|number|string|list', 'tool_choice.type!=none|auto|any|tool']
      reason: a tool_choice that the Messages API lacks
    missing-tool:
      apis: [chat, responses]
      when: tool_choice missing_tool
      reason: a tool_choice that names none of the tools
    missing-tool-in-messages:
      apis: [messages]
      calls: [schema, tag]
      when: tool_choice missing_tool
      reason: a tool_choice that names none of the tools
    call-without-tools:
      apis: [chat, responses]
      when: ['tool_choice=required !tools', 'tool_choice=required tools:list tools<1']
      reason: a required call without tools
    auto-without-tools:
      apis: [chat]
      when: tool_choice=auto !tools
      reason: a tool_choice without tools
    format-type:
      apis: [chat, completions]
      when:
        - response_format.type!=text|json_object|json_schema|structural_tag
        - response_format:map !response_format.type
      reason: a response_format of a type that it does not know
    flat-format:
      apis: [chat, completions]
      when: response_format.type=json_schema !response_format.json_schema
      reason: a response_format of this type without 'json_schema'
      help: 'write {"type": "json_schema", "json_schema": {"name": ..., "schema": ...}}'
    nameless-format:
      apis: [chat, completions]
      when: response_format.json_schema:map !response_format.json_schema.name
      reason: a json_schema without 'name'
      help: 'write "json_schema": {"name": ..., "schema": ...}'
    schemaless-format:
      apis: [chat, completions]
      calls: [free, unknown]
      when: >-
        response_format.json_schema:map response_format.type=json_schema
        !response_format.json_schema.schema !structured_outputs
      reason: a json_schema without 'schema'
    schema-type:
      apis: [chat, completions]
      when: response_format.json_schema.schema:boolean|number|list
      reason: a schema that is not an object
    text-format:
      apis: [responses]
      when:
        - text.format.type=json_schema !text.format.schema
        - text.format.type=json_schema !text.format.name
      reason: a text.format of this type without 'name' and 'schema' in it
    option-type:
      apis: [chat, completions]
      when:
        - structured_outputs.json:boolean|number|list
        - structured_outputs.regex:boolean|number|list|map
        - structured_outputs.choice:boolean|number|string|map
        - structured_outputs.choice^null|boolean|number|list|map
        - structured_outputs.grammar:boolean|number|list|map
        - structured_outputs.structural_tag:boolean|number|list|map
      reason: a value of this type here
      help: >-
        send json as an object or a string, choice as a list of strings, and the others as strings
    guided-type:
      apis: [chat, completions]
      when:
        - guided_json:boolean|number|list
        - guided_choice:boolean|number|string|map
        - guided_regex|guided_grammar:boolean|number|list|map
      reason: a value of this type here
    several-options:
      apis: [chat, completions]
      when:
        - structured_outputs.json:@known structured_outputs.regex|@after-regex:@known
        - structured_outputs.regex:@known @after-regex:@known
        - structured_outputs.choice:@known structured_outputs.grammar|@after-grammar:@known
        - structured_outputs.grammar:@known @after-grammar:@known
        - structured_outputs.json_object:@known structured_outputs.structural_tag:@known
      reason: more than one constraint in a request
      help: send one of them
    several-guided:
      apis: [chat, completions]
      when:
        - guided_json:@known guided_regex|guided_choice|guided_grammar:@known
        - guided_regex:@known guided_choice|guided_grammar:@known
        - guided_choice:@known guided_grammar:@known
      reason: more than one constraint in a request
      help: send one of them
    format-beside-option:
      apis: [chat, completions]
      calls: [free, unknown]
      when:
        - >-
          response_format.type=json_schema response_format.json_schema.schema
          structured_outputs.regex|@after-regex:@known
        - response_format.type=json_object @texts|structured_outputs.structural_tag:@known
        - response_format.type=structural_tag @texts|structured_outputs.json_object:@known
      reason: response_format beside another kind of constraint
      help: send one of them
    format-beside-call:
      apis: [chat]
      calls: [schema]
      when: response_format.type=json_object|structural_tag
      reason: this response_format beside a forced call
  tools:
    default_parser: hermes
    kinds:
      none: {auto: refused, required: schema, named: schema, unknown_tokenizers: [mistral, tekken]}
      plain: {required: schema, named: schema}
    parsers:
      none: none
      plain: >-
        deepseek_v3 deepseek_v31 glm45 granite granite-20b-fc hermes hunyuan_a13b internlm jamba
        kimi_k2 llama3_json llama4_json llama4_pythonic longcat minimax mistral openai
        phi4_mini_json pythonic qwen3_coder qwen3_xml seed_oss step3 xlam
