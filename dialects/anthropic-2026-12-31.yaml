format_version: 1
name: anthropic
version: '2026-12-31'
kind: backend
description: the hosted API of Anthropic
evidence: documents

readers:
  main:
    like: ecma/legacy
    utf16: false
    escapes: {1-9: reject, k: reject, b: reject, B: reject}
    class_escapes: {b: char U+0008}
    groups: {'(?=': reject, '(?!': reject, '(?<=': reject, '(?<!': reject}

contexts:
  regex: {action: reject, source: guide}
  schema: {match: search, source: guide}

loose_keywords:
  source: python-sdk
  cases:
    root-type:
      if: ['type!=object', '!type']
      at: root
      only: [tool]
      fault: rejected
      reason: the root of a tool must have the type object
      help: make this a property of an object
      source: python-sdk
    root-keywords:
      at: root
      only: [tool]
      rejects: anyOf oneOf allOf
      reason: this cannot stand at the root of a tool
      help: move it into a property, or make a tool of each branch
      source: root-keywords
    tool-listed-items: &listed-items
      if: items:list
      only: [tool]
      fault: rejected
      reason: items must be one schema, as in draft 2020-12
      help: give one schema for all items, or use an object
      source: listed-items
    boolean-bound:
      if: exclusiveMinimum|exclusiveMaximum:boolean
      only: [tool]
      fault: rejected
      reason: an exclusive bound must be a number, as in draft 2020-12
      help: give the bound itself here
      source: boolean-bound
  limits:
    parameter-name: {of: root-property-name, max: 64, characters: a-zA-Z0-9_.-, only: [tool], source: member-names}
    tool-name: {of: tool-name, max: 128, characters: a-zA-Z0-9_-, source: tool-name long-tool-name}
    repeated-tool-name: {of: repeated-tool-name, source: repeated-tool-name}
    invalid-value: {of: invalid-value, only: [tool], source: invalid-schema}

keywords:
  source: guide
  unsatisfiable: accept
  member_order: required-first
  references: pointers
  checks_definitions: true
  lists:
    formats: date date-time duration email hostname ipv4 ipv6 time uri uuid
  cases:
    supported:
      enforces: >-
        type $ref allOf anyOf const enum items minItems properties required additionalProperties
        pattern format
      source: guide
    constraints:
      rejects: >-
        minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems not
      source: guide
    one-of: {rejects: oneOf, help: write anyOf, source: guide}
    counting:
      rejects: uniqueItems contains minContains maxContains minProperties maxProperties
      source: counting-keywords
    other-keywords:
      rejects: >-
        patternProperties propertyNames dependentRequired dependentSchemas unevaluatedProperties
        if then else prefixItems
      source: probed-keywords
    least-items:
      if: minItems>1
      fault: rejected
      reason: it takes only 0 and 1
      help: give 1, and count the items after the call
      source: guide
    union-siblings:
      if: anyOf type|properties|required|additionalProperties|items
      fault: rejected
      reason: only annotations may stand beside a union
      help: move the other keywords into each branch
      source: guide
    nested-all-of:
      if: allOf>1 allOf/$ref|anyOf|allOf
      fault: rejected
      reason: it cannot merge a branch that is a reference, an anyOf or an allOf with another
      help: write the branches as one schema
      source: guide
    no-type:
      if: '!type|$ref|anyOf|oneOf|allOf|enum|const'
      fault: rejected
      reason: a schema must have a type, constants or branches
      help: add a type, or an anyOf of the types that can occur
      source: python-sdk
    format:
      if: format!=@formats
      fault: rejected
      reason: it takes only date, date-time, duration, email, hostname, ipv4, ipv6, time, uri and uuid
      help: give a pattern in its place
      source: guide formats-and-limits
    compound-constant:
      if: [enum^list|map, 'const:list|map']
      fault: rejected
      reason: a constant cannot be an array or an object
      help: describe its parts with constants of their own
      source: guide
    empty-enum:
      if: enum<1
      fault: rejected
      reason: an enum must have a value
      help: leave this member out while there are no choices
      source: empty-enum
    enum-types:
      if: enum type:list
      fault: rejected
      reason: it holds each value against a list of types as a whole, and finds no match
      help: leave out the type, or write an anyOf with one type in each branch
      source: enum-types
    listed-items: {<<: *listed-items, only: [answer], source: listed-items guide}
    open-object:
      if: ['additionalProperties!=false', 'type~object !additionalProperties']
      fault: rejected
      reason: every object must set additionalProperties to false
      help: set it to false, and write a map as an array of keys and values
      source: guide
  limits:
    recursion: {of: recursion, source: guide}
    optional: {of: optional, max: 24, per: request, source: optional-members formats-and-limits}
    unions: {of: unions, max: 16, per: request, source: formats-and-limits}
    strict-tools: {of: strict-tools, max: 20, source: strict-tools}

sources:
  guide:
    kind: documentation
    title: Structured outputs schema rules (undated; day of reading)
    url: https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules
    date: '2026-12-31'
  python-sdk:
    kind: sdk
    title: anthropic 2.25.0 for Python, ToolParam and transform_schema (day of reading)
    url: https://github.com/anthropics/anthropic-sdk-python
    date: '2026-12-31'
  probed-keywords:
    kind: report
    title: keywords that were sent one by one and refused
    url: https://github.com/BerriAI/litellm/pull/34319
    date: '2026-07-22'
  counting-keywords:
    kind: report
    title: uniqueItems and other limits of arrays and objects are refused
    url: https://github.com/BerriAI/litellm/pull/33981
    date: '2026-07-20'
  formats-and-limits:
    kind: report
    title: other formats, and too many unions or optional members, are refused
    url: https://github.com/vercel/ai/pull/17268
    date: '2026-07-15'
  optional-members:
    kind: report
    title: more than 24 optional members are refused
    url: https://github.com/elie222/inbox-zero/issues/2323
    date: '2026-04-20'
  enum-types:
    kind: report
    title: an enum beside a list of types is refused
    url: https://github.com/BerriAI/litellm/issues/37881
    date: '2026-08-21'
  empty-enum:
    kind: report
    title: an empty enum is refused
    url: https://github.com/home-assistant/core/issues/173771
    date: '2026-06-14'
  root-keywords:
    kind: report
    title: anyOf, oneOf and allOf at the root of a tool are refused
    url: https://github.com/dearlordylord/huly-mcp/issues/66
    date: '2026-05-26'
  member-names:
    kind: report
    title: brackets in the name of a parameter are refused
    url: https://github.com/beautyfree/appstore-connect-mcp/issues/2
    date: '2026-04-13'
  listed-items:
    kind: report
    title: a list in items is refused
    url: https://github.com/hyperdxio/hyperdx/pull/2925
    date: '2026-08-17'
  boolean-bound:
    kind: report
    title: a boolean exclusiveMinimum is refused
    url: https://github.com/Dokploy/mcp/issues/74
    date: '2026-08-16'
  tool-name:
    kind: report
    title: a slash in the name of a tool is refused
    url: https://github.com/netclaw-dev/netclaw/issues/1133
    date: '2026-05-21'
  long-tool-name:
    kind: report
    title: a name of over 128 characters is refused
    url: https://github.com/anthropics/claude-code/issues/96152
    date: '2026-09-22'
  repeated-tool-name:
    kind: report
    title: two tools of one name are refused
    url: https://github.com/danny-avila/LibreChat/issues/13162
    date: '2026-05-17'
  invalid-schema:
    kind: report
    title: the schema of a tool must be valid in draft 2020-12
    url: https://github.com/anthropics/claude-code/issues/86665
    date: '2026-08-14'
  strict-tools:
    kind: report
    title: the limits of a request, as quoted in a review
    url: https://github.com/ENTERPILOT/GoModel/pull/963
    date: '2026-09-12'

server:
  product: Anthropic
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in output_config.format
  replay:
    service:
      protocol: messages
      base: /v1
      path: /messages
      key_variables: [ANTHROPIC_API_KEY]
      key_header: 'Authorization: Bearer'
      headers: ['anthropic-version: 2026-10-21']
      account_errors: [Your credit balance is too low]
    fields:
      schema: {output_config: {format: {type: json_schema, schema: $json}}}
      tool: {tools: [{name: $name, strict: true, input_schema: $json}]}
      loose_tool: {tools: [{name: $name, input_schema: $json}]}

sdks:
  lists:
    formats: date-time time date duration email hostname uri ipv4 ipv6 uuid
  python:
    package: anthropic
    version: 2.25.0
    helper: transform_schema
    passes:
      transform:
        - {do: enter, keys: $defs}
        - {do: keep, keys: $defs description}
        - if: $ref
          do: drop
          keys: "*"
          but: $ref
          reason: beside a reference, it sends only the description
          last: true
        - {if: "enum:list enum>0 !enum^list|map", do: keep, keys: enum}
        - {follows: true, do: drop, keys: type}
        - {if: ["const !const:list|map"], do: keep, keys: const}
        - {follows: true, do: drop, keys: type}
        - {if: "anyOf:list", do: drop, keys: oneOf allOf}
        - {if: "oneOf:list", do: drop, keys: allOf}
        - follows: true
          do: rename
          keys: oneOf
          to: anyOf
          reason: it is sent as anyOf, so a value may meet several branches
        - {do: enter, keys: anyOf allOf}
        - unless: ["type|anyOf|allOf", "enum:list enum>0 !enum^list|map", "const !const:list|map"]
          do: raise
          reason: each schema needs a type, a union, a reference or plain constants
          help: give it a type
        - {if: type~object, do: add-empty, keys: properties}
        - {follows: true, do: enter, keys: properties}
        - {follows: true, do: close}
        - {follows: true, do: keep, keys: properties additionalProperties required}
        - {if: "type~string format=@formats", do: keep, keys: format}
        - {if: type~array, do: enter, keys: items}
        - {follows: true, do: keep, keys: items}
        - {if: "type~array minItems=0|1", do: keep, keys: minItems}
        - {if: anyOf|allOf, do: drop, keys: type}
        - {do: describe, keys: "*", but: type title anyOf allOf}
  typescript:
    package: "@anthropic-ai/sdk"
    version: 1.25.0
    helper: transformJSONSchema
    passes:
      transform:
        - {do: enter, keys: $defs}
        - {do: keep, keys: $defs description}
        - if: $ref
          do: drop
          keys: "*"
          but: $ref
          reason: beside a reference, it sends only the description
          last: true
        - {do: drop, keys: $schema}
        - {if: "enum:list enum>0 !enum^list|map", do: keep, keys: enum}
        - {follows: true, do: drop, keys: type}
        - {if: ["const !const:list|map"], do: keep, keys: const}
        - {follows: true, do: drop, keys: type}
        - {if: "anyOf:list", do: drop, keys: oneOf allOf}
        - {if: "oneOf:list", do: drop, keys: allOf}
        - follows: true
          do: rename
          keys: oneOf
          to: anyOf
          reason: it is sent as anyOf, so a value may meet several branches
        - {do: enter, keys: anyOf allOf}
        - unless: ["type|anyOf|allOf", "enum:list enum>0 !enum^list|map", "const !const:list|map"]
          do: raise
          reason: each schema needs a type, a union, a reference or plain constants
          help: give it a type
        - {if: "anyOf|allOf type:list", do: drop, keys: type}
        - {if: type~object, do: add-empty, keys: properties}
        - {follows: true, do: enter, keys: properties}
        - {follows: true, do: close}
        - {follows: true, do: keep, keys: properties additionalProperties required}
        - {if: "type~string format=@formats", do: keep, keys: format}
        - {if: type=array, do: enter, keys: items}
        - {follows: true, do: keep, keys: items}
        - {if: "type~array minItems=0|1", do: keep, keys: minItems}
        - {if: anyOf|allOf, do: drop, keys: type}
        - {do: describe, keys: "*", but: type title anyOf allOf}
