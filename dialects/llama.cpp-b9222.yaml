format_version: 1
name: llama.cpp
version: b9222
kind: backend
aliases: [llama-cpp, llamacpp, llama-server]
description: llama.cpp and its server, which turn a schema into a GBNF grammar
measured_on: llama.cpp b9222, from conda-forge

readers:
  main:
    unicode: 15
    translation: unchecked
    sets:
      characters: U+0000-U+D7FF U+E000-U+10FFFF
      dot: Any but U+000A U+000D
      never-emitted: U+0000
    escapes:
      '^$.[]()|{}*+?"\': literal
      t: char U+0009
      n: char U+000A
      r: char U+000D
      x: hex 2 2
      u: hex 4 4
      U: hex 8 8
    class_escapes:
      '^$.()|{}*+?': reject
    beyond_unicode: true
    groups: {'(?:': plain, '(?': skip}
    max_count: 1999
    max_count_product: 1999

contexts:
  regex: {action: reject}
  schema: {match: whole, json: raw, strips_anchors: true, unanchored: reject}
  patternProperties: {action: drop}
  propertyNames: {action: drop}

grammars:
  bnf:
    name_marks: '-'
    leading_digits: true
    redefinitions: true
    empty_branches: true
    ends_at_nul: true
    escapes: '"\[]nrtxuU'
    raw_line_breaks: true
    backward_ranges: true
    drops_empty_items: true
    never_emits_nul: true
    has_dot: true
    tokens: single
    stacked_repeats: true
    max_count: 2000
    max_count_product: 1999
    recursion: not-left

keywords:
  boolean_schemas: reject
  unsatisfiable: accept
  references: paths
  follows_indexes: true
  rejects_root_reference: true
  looks_up_first: true
  rule_names: pointer
  has_early_tuples: true
  member_order: required-first
  all_of: members-or-enums
  integer_bits: 64
  max_size: 1000000000
  max_properties: 900
  annotations: [$comment, $defs, $id, $schema, default, definitions, description, examples, id, title]
  lists:
    formats: date date-time time uuid uuid1 uuid2 uuid3 uuid4 uuid5
    types: 'null boolean integer number string array object'
  cases:
    odd-format: {if: 'format!:string', fault: rejected, reason: &odd this value is of the wrong kind}
    reference: {if: $ref, enforces: $ref, last: true}
    odd-branches: {if: ['oneOf!:list', 'anyOf!:list !oneOf'], fault: rejected, reason: *odd}
    no-branches: {if: [oneOf<1, anyOf<1 !oneOf, 'type:list type<1'], fault: unparsed, reason: the list is empty}
    one-of: {if: oneOf, partly: oneOf, last: true}
    any-of: {if: anyOf, enforces: anyOf, last: true}
    const: {if: const, enforces: const, last: true}
    empty-enum: {if: 'enum:list enum<1', fault: broken-json, reason: for an empty list it emits nothing at all, emits: ''}
    enum: {if: enum, enforces: enum, last: true}
    typed: {if: ['type:string|list'], type: own}
    unknown-type: {if: 'type type!=@types type!:null', fault: rejected, reason: there is no such type}

    untyped-object: {if: ['properties !type', 'additionalProperties!=true !type'], type: object}
    odd-names:
      if: properties%backslash|quote|control|non-ascii additionalProperties!=false type=object
      fault: broken-json
      reason: beside other members, the declared names are pasted into the grammar, which they can also break
      help: forbid other members
    open-object:
      if: properties>0 additionalProperties!=false type=object
      fault: broken-json
      level: warning
      once: other-names
      reason: where the name of another member parts from the declared ones, any character may come raw
      emits: '{@members,"\":@value}'
      help: forbid other members, or declare none
    members:
      if: [properties type=object, additionalProperties!=true type=object]
      enforces: properties additionalProperties
      partly: required
    closed-object:
      if: [properties !additionalProperties type=object, additionalProperties=false type=object]
      closed: true
      last: true
    object: {if: [properties type=object, additionalProperties!=true type=object], last: true}
    all-of:
      if: [allOf !type, allOf type=object|string]
      partly: allOf
      reason: it keeps only the declared members of the branches, and requires them all
      last: true

    untyped-array: {if: items|prefixItems !type, type: array}
    odd-items:
      if: ['items:boolean type=array', 'minItems!:number items:map type=array']
      fault: rejected
      reason: *odd
    item-list: {if: 'items:list type=array', enforces: items, closed: true, whole_tuple: true, last: true}
    no-array:
      if: minItems>maxItems maxItems>1 items type=array
      fault: rejected
      reason: a minimum above the maximum makes it use up all memory
    long-array:
      if: [minItems>2000 items type=array, maxItems>2000 items type=array, maxItems>1996 !minItems>0 items type=array]
      fault: unparsed
      reason: a count must stay below about 2000
    reversed-counts:
      if: minItems>maxItems items type=array
      enforces: items
      partly: minItems maxItems
      reason: no array has such a length
      last: true
    array: {if: items type=array, enforces: items minItems maxItems, last: true}
    tuple: {if: prefixItems type=array, enforces: prefixItems, closed: true, whole_tuple: true, last: true}

    untyped-string: {if: [pattern !type, format=@formats !type], type: string}
    odd-pattern: {if: 'pattern!:string type=string', fault: rejected, reason: *odd}
    pattern: {if: pattern type=string, enforces: pattern, last: true}
    loose-date:
      if: format=date type=string
      fault: widened
      reason: every month has 31 days
      emits: '"2023-02-31"'
      help: &validate validate the output, or in place of the format give a pattern
    loose-date-time:
      if: format=date-time type=string
      fault: widened
      reason: every month has 31 days
      emits: '"2023-02-31T12:00:00Z"'
      help: *validate
    format: {if: format=@formats type=string, enforces: format, last: true}
    odd-length: {if: 'minLength|maxLength!:number type=string', fault: rejected, reason: *odd}
    no-string:
      if: minLength>maxLength maxLength>0 type=string
      fault: rejected
      reason: a minimum above the maximum makes it use up all memory
    long-string: {if: minLength|maxLength>1999 type=string, fault: unparsed, reason: a length cannot be above 1999}
    reversed-lengths: {if: minLength>maxLength type=string, partly: minLength maxLength, reason: no string has such a length, last: true}
    surrogate-pairs:
      if: minLength>1 type=string
      fault: widened
      level: note
      once: surrogates
      reason: a character that is written as two \u escapes counts twice
    lengths: {if: type=string, enforces: minLength maxLength, last: true}

    odd-bound:
      if:
        - 'minimum|maximum!:number type=integer'
        - 'exclusiveMinimum!:number !minimum type=integer'
        - 'exclusiveMaximum!:number !maximum type=integer'
      fault: rejected
      reason: *odd
    integer: {if: type=integer, enforces: minimum maximum, plain_numbers: true}
    above: {if: exclusiveMinimum !minimum type=integer, enforces: exclusiveMinimum}
    below: {if: exclusiveMaximum !maximum type=integer, enforces: exclusiveMaximum}
    open-below: {if: minimum exclusiveMinimum=true type=integer, partly: minimum, reason: &closed the bound itself is always allowed}
    open-above: {if: maximum exclusiveMaximum=true type=integer, partly: maximum, reason: *closed}
    empty-schema:
      if: '!*'
      type: object
      fault: narrowed
      under: [properties, additionalProperties, items, prefixItems, anyOf, oneOf]
      reason: an empty schema is read as any object; list the types
      witness: '0'

server:
  runs_unparsed: true
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     extra_body.ebnf, extra_body.regex, extra_body.structural_tag]
  field_help: send a schema in response_format, or a GBNF grammar in grammar
  replay:
    # A build from a shallow clone has the number 1, as conda-forge's has.
    identity: {owner: llamacpp, version_path: /props, version_member: build_info, first_version: b1000}
    known_as: [b1-3c585b3]
    fields:
      schema: {response_format: {type: json_schema, json_schema: {name: answer, schema: $json}}}
      json_object: {response_format: {type: json_object}}
      grammar: {grammar: $text}
    unenforced: [json_object]
    refusals: [JSON schema conversion failed]
    output_errors: [Failed to parse input at pos, The model produced output that does not match]
  lists:
    own: grammar json_schema
    format: response_format response_format.schema response_format.json_schema.schema
  fields:
    chat: '@own @format'
    responses: '@own @format'
    messages: none
    completions: json_schema grammar
  ignores:
    schema-beside-type:
      fields: [response_format.json_schema.schema]
      when: [response_format.type!=json_schema, '!response_format.type']
      reason: it reads this only beside the type json_schema
      help: write "json_schema" as the type
    flat-schema:
      fields: [response_format.schema]
      when: response_format.type!=json_object
      reason: beside the type json_schema, it reads only response_format.json_schema
      help: put the schema in response_format.json_schema
    any-object:
      fields: [response_format]
      when: response_format.type=json_object !response_format.schema
      reason: without a schema, it constrains nothing
      help: 'add "schema": {"type": "object"}'
    replaced-schema:
      fields: [json_schema]
      when: response_format.type=json_schema
      reason: response_format takes its place
      help: send only one of the two
    forced-call:
      fields: [tool_choice]
      when: tool_choice.type=tool|none
      apis: [messages]
      reason: it can neither force a call to one tool nor forbid calls
      help: send only the tools that may be called
    named-tool:
      fields: [tool_choice]
      when: ['tool_choice:map']
      apis: [chat, responses]
      reason: it takes only a word here, and lets the model call any tool or none
      help: send only that tool, with the tool_choice "required"
  refusals:
    two-constraints: {when: json_schema grammar, apis: [chat, responses], reason: a json_schema beside a grammar}
    grammar-with-tools:
      when: [grammar tool_forms>0 !tool_choice=none]
      apis: [chat, responses]
      reason: a grammar beside tools
    unknown-format:
      when: response_format.type!=text|json_object|json_schema
      apis: [chat, responses]
      reason: such a type of response_format
    unknown-choice:
      when: 'tool_choice:string tool_choice!=auto|none|required'
      apis: [chat, responses]
      reason: such a tool_choice
    chat-tools: {when: tool_forms~responses|messages|built-in, apis: [chat], reason: a tool of another API}
    responses-tools: {when: tool_forms~chat|messages, apis: [responses], reason: a tool of another API}
  tools:
    default_parser: hermes
    takes_any_parser: true
    shares_definitions: true
    null_is_auto: true
    kinds:
      json:
        auto: grammar
        required: grammar
        named: grammar
        allowed: grammar
        yields_to_answers: true
      xml: {auto: grammar, required: grammar, named: grammar, allowed: grammar, strict_tools: typed, syntax: XML, yields_to_answers: true}
      own: {auto: unknown, required: unknown, named: unknown, allowed: unknown}
      free: {}
    parsers:
      json: hermes
      xml: qwen3_coder qwen3_xml glm45 glm47 minimax_m2 deepseek_v32 seed_oss
      own: gemma4 functiongemma pythonic lfm2
      free: none
