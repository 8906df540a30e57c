format_version: 1
name: sglang
version: '1.0'
kind: server
description: The SGLang server, which runs one backend, and checks a request itself before it asks that
measured_on: the serving layer and grammar backends of SGLang 1.0.1, on CPython 3.11

server:
  product: SGLang
  flag: --grammar-backend=
  default_backend: xgrammar
  mixing: served
  refuses_nul: true
  refuses_nul_in_schemas: true
  refused_if_empty: [ebnf, plain-lark, lark]
  ignored_fields:
    - guided_choice
    - guided_decoding
    - guided_decoding_backend
    - guided_grammar
    - guided_json
    - guided_regex
    - guided_whitespace_pattern
    - structured_outputs
    - extra_body.grammar
    - extra_body.structural_tag
  field_help: move the constraint to response_format, regex or ebnf
  replay:
    # A build without its tags calls itself 0.0.0.
    identity: {owner: sglang, version_path: /server_info, backend_member: grammar_backend, first_version: '0.1'}
    fields:
      schema: {response_format: {type: json_schema, json_schema: {name: answer, schema: $json}}}
      json_object: {response_format: {type: json_object}}
      regex: {regex: $text}
      grammar: {ebnf: $text}
      structural_tag: {response_format: $json}
  lists:
    formats: >-
      date date-time duration email hostname ipv4 ipv6 json-pointer relative-json-pointer time uri
      uri-reference uri-template uuid
    conditions: contains minContains maxContains dependentRequired dependentSchemas if then else not
    one-schema: >-
      additionalProperties contains contentSchema else if items not propertyNames then
      unevaluatedItems unevaluatedProperties
    schema-lists: allOf anyOf oneOf prefixItems
    schema-maps: $defs definitions dependentSchemas patternProperties properties
    counts: minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties
    constraining: json_schema json_object structural_tag
    sampled: >-
      sampling_params.json_schema sampling_params.regex sampling_params.ebnf
      sampling_params.structural_tag
    unsampled: >-
      sampling_params.grammar sampling_params.guided_json sampling_params.guided_regex
      sampling_params.guided_choice sampling_params.guided_grammar sampling_params.guided_decoding
      sampling_params.structured_outputs sampling_params.response_format
  checked_keywords: '@one-schema @schema-lists @schema-maps additionalItems dependencies'
  backends:
    xgrammar:
      version: 0.2.9
      guesses_syntax: first-that-parses
      fills_tag_schemas: true
      reads_at_least_one: true
      checks:
        keyword:
          when: '@conditions|multipleOf|uniqueItems'
          reason: this keyword, whatever its value
        format:
          when: [format!=@formats type~string, 'format!=@formats !type!:null']
          reason: a format that is not on its list
        length: &length
          when:
            - minLength|maxLength pattern|format type~string
            - 'minLength|maxLength pattern|format !type!:null'
          reason: a length beside a pattern or a format
        format-and-pattern: &format-and-pattern
          when: [format pattern type~string, 'format pattern !type!:null']
          reason: a format beside a pattern
    # The release takes any from 1.7.6.
    guidance:
      option: llguidance
      guesses_syntax: by-start-rule
      refused_requests: [tag-format]
      never_forces_tags: true
    outlines:
      version: 0.1.11
      refused_requests: [ebnf, plain-lark, lark, tag-list, tag-format]
      checks:
        keyword:
          when: >-
            @conditions|multipleOf|uniqueItems|allOf|oneOf|patternProperties|propertyNames|unevaluatedItems|unevaluatedProperties
          reason: this keyword, whatever its value
        minimum: {when: minimum|exclusiveMinimum, reason: every bound on a number}
        maximum: {when: maximum|exclusiveMaximum, reason: every bound on a number}
        length: *length
        format-and-pattern: *format-and-pattern
        open-object:
          when: [additionalProperties!=false properties, minProperties|maxProperties properties]
          reason: this keyword beside properties
        tuple:
          when: minItems|maxItems prefixItems
          reason: a count beside prefixItems
        required:
          when: required !properties
          reason: required without properties
  options:
    constrained_json_disable_any_whitespace: {backends: [xgrammar, guidance, outlines], effect: spacing}
  fields:
    chat: regex ebnf response_format response_format.schema response_format.json_schema.schema
    completions: json_schema regex ebnf response_format response_format.json_schema.schema
    responses: text.format text.format.schema
    messages: output_config.format.schema
    generate: '@sampled'
    # It has Ollama's API too, and reads neither `format` nor `tools` there.
    native: none
  removed_properties: {response_format.schema: strict}
  ignores:
    schema-beside-type:
      fields: [response_format.schema, response_format.json_schema.schema]
      when: response_format.type!=json_schema
      reason: it reads a schema only beside the type json_schema
      help: 'write {"type": "json_schema", "json_schema": {"name": ..., "schema": ...}}'
    native-format:
      fields: [format]
      apis: [native]
      when: format
      reason: it answers in Ollama's API, but never constrains the output there
      help: send it to /v1/chat/completions, with the schema in response_format
    empty-regex: &empty
      fields: [regex, sampling_params.regex]
      when: 'regex|sampling_params.regex!&any'
      reason: an empty one means none, so the output is not constrained
      help: leave the field out
    empty-grammar: {<<: *empty, fields: [ebnf, sampling_params.ebnf], when: 'ebnf|sampling_params.ebnf!&any'}
    other-choice:
      fields: [tool_choice]
      apis: [responses]
      when: ['tool_choice:map tool_choice.type!=function|custom', 'tool_choice:map !tool_choice.name|tool_choice.function']
      reason: it takes only a word or one named tool, and otherwise lets the model call any tool or none
      help: send only the tools that may be called
  refusals:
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
      when: tool_forms~chat|responses
      reason: a tool without input_schema in the Messages API
      help: 'write each as {"name": ..., "input_schema": ...}'
    chat-choice:
      apis: [chat]
      when:
        - tool_choice:string tool_choice!=none|auto|required
        - tool_choice:boolean|number|list
        - tool_choice:map !tool_choice.function
      reason: a tool_choice other than none, auto, required or one function
    responses-choice:
      apis: [responses]
      when: ['tool_choice:string tool_choice!=none|auto|required', 'tool_choice:null|boolean|number|list']
      reason: a tool_choice that the Responses API lacks
    messages-choice:
      apis: [messages]
      when: ['tool_choice:boolean|number|string|list', 'tool_choice.type!=none|auto|any|tool']
      reason: a tool_choice that the Messages API lacks
    missing-tool:
      apis: [chat, responses, messages]
      when: tool_choice missing_tool
      reason: a tool_choice that names none of the tools
    call-without-tools:
      apis: [chat, responses, messages]
      when:
        - tool_choice|tool_choice.type=required|any !tools
        - tool_choice|tool_choice.type=required|any tools:list tools<1
      reason: a required call without tools
    format-type:
      apis: [chat, completions]
      when:
        - response_format.type!=text|@constraining
        - response_format:map !response_format.type
      reason: a response_format of a type that it does not know
    nameless-format:
      apis: [chat, completions]
      when: response_format.json_schema:map !response_format.json_schema.name
      reason: a json_schema without 'name'
      help: 'write "json_schema": {"name": ..., "schema": ...}'
    schemaless-format:
      apis: [chat, completions]
      when:
        - response_format.json_schema:map response_format.type=json_schema !response_format.json_schema.schema
        - response_format.type=json_schema !response_format.json_schema !response_format.schema
      reason: a response_format of this type without a schema
      help: 'write "json_schema": {"name": ..., "schema": ...}'
    flat-format:
      apis: [completions]
      when: response_format.type=json_schema !response_format.json_schema
      reason: a response_format of this type without 'json_schema' in the Completions API
      help: 'write {"type": "json_schema", "json_schema": {"name": ..., "schema": ...}}'
    schema-type:
      apis: [chat, completions]
      when:
        - response_format.json_schema.schema:boolean|number|string|list
        - response_format.schema:boolean|number|string|list response_format.type=json_schema !response_format.json_schema
      reason: a schema that is not an object
    text-format:
      apis: [responses]
      when:
        - text.format.type=json_schema !text.format.schema
        - text.format.type=json_schema !text.format.name
      reason: a text.format of this type without 'name' and 'schema' in it
    text-type: &not-a-string
      apis: [chat, completions]
      when: regex|ebnf:number|list|map
      reason: anything but a string here
      help: send a string; a schema or a tag goes in it as JSON
    completions-type: {<<: *not-a-string, apis: [completions], when: 'json_schema:boolean|number|list|map'}
    sampled-type: {<<: *not-a-string, apis: [generate], when: '@sampled:boolean|number|list|map'}
    unknown-parameter:
      apis: [generate]
      when: '@unsampled:boolean|number|string|list|map'
      reason: a sampling parameter that it does not have
      help: use json_schema, regex, ebnf or structural_tag
    native-format:
      apis: [native]
      when: ['format:string format!=json']
      reason: a format that is neither "json" nor a schema
    several: &several
      apis: [chat, completions]
      when: [regex&any ebnf&any, regex|ebnf&any response_format.type=@constraining]
      reason: more than one constraint in a request
      help: send one of them
    several-in-completions:
      <<: *several
      apis: [completions]
      when: json_schema&any regex|ebnf&any
    schema-beside-tag:
      <<: *several
      apis: [completions]
      when: json_schema&any response_format.type=structural_tag
    several-sampled:
      <<: *several
      apis: [generate]
      when:
        - sampling_params.json_schema&any sampling_params.regex|sampling_params.ebnf|sampling_params.structural_tag&any
        - sampling_params.regex&any sampling_params.ebnf|sampling_params.structural_tag&any
        - sampling_params.ebnf&any sampling_params.structural_tag&any
    answer-beside-call: &beside-call
      apis: [chat]
      calls: [schema, tag]
      when: [response_format.type=@constraining, regex|ebnf&any]
      reason: a constraint on the answer beside a forced call
      help: send one of them
    format-beside-call: {<<: *beside-call, apis: [messages], when: 'output_config.format:map'}
    text-beside-call:
      <<: *beside-call
      apis: [responses]
      when: text.format.type=json_schema|json_object
      reason: text.format beside tools whose calls it would constrain
  # Every tool must be valid under the meta-schema of 2020-12, once its types are rewritten.
  tool_schemas:
    apis: [chat, messages]
    parser: python
    type_names:
      string: >-
        string str text char varchar uuid enum date time datetime timestamp binary varbinary blob
        bytea bytes
      integer: integer int* uint* long* short* unsigned* bigint smallint tinyint
      number: number num* float* double decimal real numeric
      boolean: boolean bool
      array: array list* arr tuple set
      object: object dict* map
      'null': 'null'
    checks:
      type:
        when: ['type:non-type type!:list', 'type^non-type', 'type:list type<1']
        reason: a type that JSON Schema lacks
      schema:
        when: ['@one-schema!:map|boolean', '@schema-lists|@schema-maps^null|number|string|list']
        reason: something other than a schema here
      list:
        when: ['@schema-lists|enum|required|examples!:list', '@schema-lists<1']
        reason: anything but a list here, or an empty list of schemas
      map: {when: '@schema-maps|dependentRequired|dependencies!:map', reason: anything but an object here}
      names: {when: ['required^null|boolean|number|list|map', 'required:repeating'], reason: anything but distinct names here}
      number:
        when: 'minimum|maximum|exclusiveMinimum|exclusiveMaximum|multipleOf!:number'
        reason: anything but a number here
      step: {when: 'multipleOf:number !multipleOf>0', reason: a step that is not above zero}
      count: {when: ['@counts!:whole', '@counts<0'], reason: anything but a count here}
      text:
        when: 'title|description|format|pattern|$ref|$comment!:string'
        reason: anything but a string here
      flag: {when: 'uniqueItems|deprecated|readOnly|writeOnly!:boolean', reason: anything but true or false here}
  tools:
    default_parser: hermes
    has_levels: true
    null_is_auto: true
    fills_missing_schema: true
    wraps_named_tool: true
    answer_wins_in: [chat, messages]
    kinds:
      plain: {required: schema, named: schema, free_apis: [native]}
      listed: {auto: tag, required: tag, named: tag, lists_all_tools: true, free_apis: [native]}
      tag: &tag {auto: tag, required: tag, named: tag, strict_by_default_in: [chat], free_apis: [native]}
      kimi: {<<: *tag, forced_needs_strict: true}
      xml: {<<: *tag, syntax: XML}
      glm: {<<: *tag, syntax: XML, has_loose_grammar: true}
      typed: {<<: *tag, strict_tools: typed, strict_by_default_in: []}
      free: {}
      unknown: &unknown {auto: unknown, required: unknown, named: unknown, free_apis: [native]}
      # Their models' renderers show the schema instead; that of older ERNIE checkpoints does not.
      rendered: {<<: *unknown, drops_answer_when: response_format.json_schema.strict=false}
    parsers:
      plain: >-
        none cohere_command4 dots gemma4 gigachat3 gigachat35 gigachat4 glm iquest_q1 k2_horizon lfm2
        ling3 mimo minicpm5 minimax-m2 minimax-m3 poolside_v1 pythonic step3 zyphra_xml
      listed: >-
        apertus2509 deepseekv3 deepseekv31 hermes interns1 llama3 mistral qwen trinity xing4_0
      kimi: kimi_k2
      tag: gpt-oss
      xml: deepseekv32 granite_toolcall_parser nanbeige qwen3_coder step3p5 step5
      glm: flint glm47
      typed: qwen4
      free: hunyuan muse spark25
      unknown: beam deepseekv4 deepseekv41 ergo inkling inkling2 response_template
      rendered: ernie55 kimi_k3
