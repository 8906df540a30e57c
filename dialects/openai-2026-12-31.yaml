format_version: 1
name: openai
version: '2026-12-31'
kind: backend
description: the hosted API of OpenAI
evidence: documents

# The service compiles each pattern with Python's re before anything else reads it.
readers:
  main:
    like: python/main
    groups: {'(?=': reject, '(?!': reject, '(?<=': reject, '(?<!': reject}

contexts:
  regex: {action: reject, source: guide}
  schema: {match: search, source: look-around python-re guide}

loose_contexts:
  schema: {match: search, source: tool-look-around python-re}

loose_keywords:
  source: root-type
  cases:
    root-type:
      if: ['type!=object', '!type']
      at: root
      fault: rejected
      reason: the root must have the type object
      help: make this a property of an object
      source: root-type guide
    root-keywords:
      at: root
      only: [tool]
      rejects: anyOf oneOf allOf enum not
      reason: this cannot stand at the root of a tool
      help: move it into a property, or make a tool of each branch
      source: root-keywords
    no-properties:
      if: type=object !properties !additionalProperties !anyOf|oneOf|allOf
      at: root
      only: [tool]
      fault: rejected
      reason: a tool must have properties, even if it takes no arguments
      help: add an empty map of properties
      source: no-properties
    tool-no-items: &no-items
      if: type~array !items
      only: [tool]
      fault: rejected
      reason: an array must have items, even beside prefixItems
      help: add items
      source: no-items prefix-items
    tool-listed-items: &listed-items
      if: items:list
      only: [tool]
      fault: rejected
      reason: items must be one schema, not a list
      help: give one schema for all items, or use an object
      source: listed-items
  limits:
    tool-name: {of: tool-name, max: 64, characters: a-zA-Z0-9_-, source: python-sdk}
    answer-name: {of: answer-name, max: 64, characters: a-zA-Z0-9_-, source: python-sdk no-name}
    tools: {of: tools, max: 128, apis: [chat, messages], source: many-tools}
    invalid-value: {of: invalid-value, source: unknown-type required-flag required-null}

keywords:
  source: guide typescript-sdk
  unsatisfiable: accept
  checks_definitions: true
  member_order: declared
  references: pointers
  boolean_schemas: reject
  lists:
    formats: date date-time duration email hostname ipv4 ipv6 time uuid
    bounds: minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
  cases:
    supported:
      enforces: >-
        type $ref anyOf const enum items properties required additionalProperties pattern format
        minLength maxLength minItems maxItems @bounds
      source: guide lengths
    composition:
      rejects: allOf not if then else dependentRequired dependentSchemas
      source: guide
    one-of: {rejects: oneOf, help: write anyOf, source: one-of}
    unique-items: {rejects: uniqueItems, source: unique-items}
    property-names: {rejects: propertyNames, source: property-names}
    other-keywords:
      rejects: >-
        contains minContains maxContains minProperties maxProperties patternProperties dependencies
        unevaluatedItems unevaluatedProperties $dynamicRef $recursiveRef
      source: typescript-sdk
    root-union:
      if: anyOf
      at: root
      only: [answer]
      fault: rejected
      reason: the root must be one object, not a union
      help: make the union a property of an object
      source: guide
    reference-siblings:
      if: $ref *!=$ref|$defs|definitions
      fault: rejected
      reason: nothing may stand beside a reference, not even a description
      help: put the reference alone in an anyOf, or write out what it refers to
      source: reference-siblings
    inner-reference:
      if: $ref:inner-pointer
      fault: rejected
      reason: a reference must lead to the root or to one of its definitions
      help: move what it refers to into $defs
      source: inner-reference
    no-type:
      if: ['enum|const !type', '!type|$ref|anyOf|oneOf|allOf']
      fault: rejected
      reason: every schema must state its type
      help: add a type, or an anyOf of the types that can occur
      source: no-type
    format:
      if: [format!=@formats type~string, 'format!=@formats !type']
      fault: rejected
      reason: it takes only date, date-time, duration, email, hostname, ipv4, ipv6, time and uuid
      help: give a pattern in its place
      source: guide format
    line-break:
      if: enum|const&line-feed|quote
      fault: rejected
      reason: a constant cannot hold a line feed or a double quote
      help: give the value a name without them
      source: line-break quote
    no-items: {<<: *no-items, only: [answer]}
    listed-items: {<<: *listed-items, only: [answer]}
    open-object:
      if: ['additionalProperties!=false', 'type~object !additionalProperties', 'properties !type !additionalProperties']
      fault: rejected
      reason: every object must set additionalProperties to false
      help: >-
        set it to false (in Pydantic, extra="forbid") or run `rxcompat adapt`; write a map as an
        array of keys and values
      source: guide
    optional-member:
      if: [properties>required, 'properties>0 !required']
      fault: rejected
      reason: every property must be required
      help: list them all in required, and let an optional one be null
      source: guide
    extra-required:
      if: [required>properties, 'required>0 type~object !properties']
      fault: rejected
      reason: a required name must be among the properties
      help: declare it
      source: extra-required
  limits:
    properties: {of: properties, max: 5000, source: guide}
    depth: {of: depth, max: 10, source: guide}
    characters: {of: characters, max: 120000, source: guide}
    enum-values: {of: enum-values, max: 1000, source: guide}
    enum-characters: {of: enum-characters, max: 15000, above: 250, source: guide}

sources:
  guide:
    kind: documentation
    title: Structured model outputs, Supported schemas (undated; day of reading)
    url: https://developers.openai.com/api/docs/guides/structured-outputs
    date: '2026-12-31'
  typescript-sdk:
    kind: sdk
    title: openai 7.82.1 for TypeScript, toStrictJsonSchema (day of reading)
    url: https://github.com/openai/openai-node
    date: '2026-12-31'
  python-sdk:
    kind: sdk
    title: openai 3.77.0 for Python, the types of its requests (day of reading)
    url: https://github.com/openai/openai-python
    date: '2026-12-31'
  root-type:
    kind: report
    title: an array at the root is refused
    url: https://github.com/clay-good/OpenLore/issues/52
    date: '2026-04-03'
  root-keywords:
    kind: report
    title: oneOf at the root of a tool is refused
    url: https://github.com/cecli-dev/cecli/issues/281
    date: '2025-12-19'
  no-items:
    kind: report
    title: an array without items is refused
    url: https://github.com/spacelift-io/spacectl/issues/402
    date: '2026-03-18'
  no-properties:
    kind: report
    title: a tool without properties is refused
    url: https://github.com/inboxapi/cli/issues/106
    date: '2026-05-06'
  listed-items:
    kind: report
    title: a list in items is refused
    url: https://github.com/vercel/ai/issues/2271
    date: '2024-07-14'
  prefix-items:
    kind: report
    title: prefixItems is passed over
    url: https://github.com/pydantic/pydantic-ai/pull/7333
    date: '2026-08-10'
  lengths:
    kind: report
    title: minLength and maxLength are enforced
    url: https://github.com/pydantic/pydantic-ai/pull/7400
    date: '2026-08-12'
  no-type:
    kind: report
    title: an enum without a type is refused
    url: https://github.com/openclaw/clawpatch/issues/60
    date: '2026-05-17'
  one-of:
    kind: report
    title: oneOf is refused
    url: https://github.com/openai/openai-agents-js/issues/1138
    date: '2026-03-27'
  unique-items:
    kind: report
    title: uniqueItems is refused
    url: https://github.com/1jehuang/jcode/issues/687
    date: '2026-07-31'
  property-names:
    kind: report
    title: propertyNames is refused
    url: https://github.com/can1357/oh-my-pi/issues/209
    date: '2026-02-28'
  format:
    kind: report
    title: the format uri is refused
    url: https://github.com/cyanheads/git-mcp-server/issues/47
    date: '2026-05-06'
  extra-required:
    kind: report
    title: a required name that is not declared is refused
    url: https://github.com/akitaonrails/ai-memory/issues/628
    date: '2026-09-04'
  reference-siblings:
    kind: report
    title: keys beside $ref are refused, and default is taken elsewhere
    url: https://github.com/langchain-ai/langchainjs/pull/11382
    date: '2026-08-16'
  inner-reference:
    kind: report
    title: a reference to a property is refused
    url: https://github.com/dotnet/extensions/issues/6918
    date: '2025-10-14'
  line-break:
    kind: report
    title: a line break in an enum is refused
    url: https://github.com/kchanis1223/-SKALA-KVCache_Report_Agent/pull/61
    date: '2026-09-22'
  look-around:
    kind: report
    title: look-around is refused
    url: https://github.com/vercel/ai/pull/21037
    date: '2026-09-17'
  python-re:
    kind: report
    title: what Python's re cannot compile is refused
    url: https://github.com/BerriAI/litellm/pull/40485
    date: '2026-09-09'
  tool-look-around:
    kind: report
    title: look-around is refused in the tools of an MCP server
    url: https://github.com/cline/cline/pull/14019
    date: '2026-09-10'
  many-tools:
    kind: report
    title: more than 128 tools are refused
    url: https://github.com/zed-industries/zed/issues/42393
    date: '2025-11-10'
  no-name:
    kind: report
    title: a format without a name is refused
    url: https://github.com/openai/openai-node/pull/1404
    date: '2025-03-20'
  unknown-type:
    kind: report
    title: the type bool is refused
    url: https://github.com/RailtownAI/railtracks/issues/1393
    date: '2026-08-13'
  required-flag:
    kind: report
    title: true in place of a list is refused
    url: https://github.com/CherryHQ/cherry-studio/issues/4188
    date: '2025-03-31'
  required-null:
    kind: report
    title: null in required is refused
    url: https://github.com/yomorun/yomo/pull/860
    date: '2024-07-17'
  quote:
    kind: report
    title: a double quote in an enum is refused (undated; day of reading)
    url: https://community.openai.com/t/enum-restrictions-in-strict-json-schemas-for-responses-api/1366742
    date: '2026-12-31'

server:
  product: OpenAI
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in response_format, or in text.format
  answers_need_strict: true
  custom_tools: guidance@1.9.1
  replay:
    service:
      protocol: chat
      base: /v1
      path: /chat/completions
      key_variables: [OPENAI_API_KEY]
      key_header: 'Authorization: Bearer'
    fields:
      schema: {response_format: {type: json_schema, json_schema: {name: $name, strict: true, schema: $json}}}
      loose_schema: {response_format: {type: json_schema, json_schema: {name: $name, strict: false, schema: $json}}}
      json_object: {response_format: {type: json_object}}
      tool: {tools: [{type: function, function: {name: $name, strict: true, parameters: $json}}]}
      loose_tool: {tools: [{type: function, function: {name: $name, parameters: $json}}]}

sdks:
  lists:
    notes: $comment default description examples readOnly title writeOnly
    alone: "@notes $defs definitions"
    of_objects: >
      additionalProperties dependencies maxProperties minProperties patternProperties properties
      propertyNames required
    subschemas: >
      additionalItems additionalProperties contains contentSchema else if not propertyNames then
      unevaluatedItems unevaluatedProperties allOf anyOf items oneOf prefixItems $defs definitions
      dependentSchemas dependencies patternProperties properties
    refused: >
      $anchor $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef additionalItems allOf
      contains contentEncoding contentMediaType contentSchema dependencies dependentRequired
      dependentSchemas else if maxContains maxProperties minContains minProperties not
      oneOf patternProperties prefixItems propertyNames then unevaluatedItems unevaluatedProperties
      uniqueItems
  python:
    package: openai
    version: 3.77.0
    helper: to_strict_json_schema
    changes_tools: true
    passes:
      strict:
        - {if: "$defs:map", do: enter, keys: $defs}
        - {if: "definitions:map", do: enter, keys: definitions}
        - {if: "type=object !additionalProperties", do: close}
        - {if: "properties:map", do: require-all}
        - {follows: true, do: enter, keys: properties}
        - {if: "items:map", do: enter, keys: items}
        - {if: "anyOf:list", do: enter, keys: anyOf}
        - {if: "allOf:list", do: enter, keys: allOf}
        - {if: "allOf:list allOf>0 allOf<2", do: lift, keys: allOf, overrides: true}
        - {follows: true, do: drop, keys: allOf}
        - {do: drop-nulls, keys: default}
        - if: "$ref *!=$ref"
          when: no-plain-path
          do: raise
          reason: a reference beside other keys is written out, and this one it cannot follow
          last: true
        - {if: "$ref *!=$ref", do: inline}
        - {follows: true, do: drop, keys: $ref}
        - {follows: true, do: again}
      tagged-unions:
        - {at: [root], unless: "$defs>1", do: cancel}
        - {if: ["$id|$dynamicRef", "items:list"], do: cancel}
        - {if: "$ref:string", when: no-definition, do: cancel}
        - when: holds-collection
          keys: "*"
          but: $defs properties items anyOf oneOf const default discriminator enum examples required type
          do: cancel
        - {do: enter, keys: $defs properties items anyOf oneOf, others: skip}
        - {at: [part], if: "oneOf>1 !anyOf", when: tagged-union, do: rename, keys: oneOf, to: anyOf}
  typescript:
    package: openai
    version: 7.82.1
    helper: toStrictJsonSchema
    changes_tools: true
    annotations: "@notes"
    passes:
      prepare:
        # The helpers for Zod write a discriminated union so.
        - {if: "oneOf !anyOf", when: of-model, do: rename, keys: oneOf, to: anyOf}
        - {do: unwrap, keys: type}
        - {at: [part], do: raise, keys: $id, reason: may stand only at the root}
        - if: $ref
          when: into-branch
          do: doubt
          reason: it moves a branch that a reference leads into
        - if: $ref
          when: broken-reference
          do: raise
          reason: this reference does not lead to a schema object in the same document
        - at: [part]
          if: "$ref *!=$ref|@alone"
          do: raise
          reason: only annotations may stand beside a reference
        - {do: enter, keys: "@subschemas", others: skip}
      merge:
        - {do: enter, keys: "@subschemas", others: skip}
        - at: [root]
          if: "$ref *!=$ref|$id|$schema|@alone"
          do: raise
          reason: only annotations may stand beside a reference
          last: true
        - {at: [root], if: $ref, do: inline}
        - {follows: true, do: again}
        - {do: merge}
        - at: [root]
          if: "allOf^map allOf<2 !*!=allOf|$id|$schema|@alone"
          do: lift
          keys: allOf
        - {follows: true, do: again}
        - {at: [root], do: drop-false}
        - at: [root]
          if: "anyOf>0 anyOf<2 !*!=anyOf|type|$id|$schema|@alone !type!=object"
          when: branches-of-type
          to: object
          do: lift
          keys: anyOf
        - {follows: true, do: again}
      strict:
        - at: [root]
          if: [anyOf, "type!=object", "!type"]
          do: raise
          reason: the root must be of the type object, and no union
          help: put it in an object, as its one property
        - {do: drop-false}
        - {if: "anyOf properties:map properties<1", do: drop, keys: properties}
        - {if: "anyOf required:list required<1", do: drop, keys: required}
        - if: ["anyOf type=object !@of_objects", "anyOf type~object type~null type<3 !@of_objects"]
          when: branches-of-type
          to: object
          do: drop
          keys: type
        - if: ["anyOf type~object", "anyOf !type @of_objects"]
          do: raise
          reason: an object cannot have a union beside its own keywords
        - {if: [type~object, "!type @of_objects"]}
        - {follows: true, if: "!additionalProperties", do: close}
        - follows: true
          if: "additionalProperties!=false"
          do: raise
          reason: an object must allow no keys but those that it declares
          help: declare its properties, or use a list of objects with a key and a value
        - follows: true
          when: undeclared-required
          do: raise
          reason: is required, and not among the properties
        - if: ["required!:list|null", "required^null|boolean|number|list|map"]
          do: raise
          reason: this must be a list of names
        - when: optional-not-null
          do: raise
          reason: is optional, and cannot be null
          help: require it, and let it be null
        - {do: require-all}
        - {if: "items:list", do: raise, reason: it takes no tuple, last: true}
        - {if: "allOf^map allOf<2 !*!=allOf|@alone", do: enter, keys: allOf}
        - {follows: true, do: lift, keys: allOf}
        - if: ["anyOf type=array !items", "anyOf type~array type~null type<3 !items"]
          when: branches-of-type
          to: array
          do: drop
          keys: type
        - {do: raise, keys: "@refused", reason: is among the keywords that it refuses}
        - {if: "type~array !items", do: raise, reason: an array needs 'items'}
        - {if: "additionalProperties!:boolean", do: enter, keys: additionalProperties}
        - {do: enter, keys: anyOf items $defs definitions properties}
        - {do: drop-nulls, keys: default}
      references:
        - if: $ref
          when: broken-reference
          do: raise
          reason: this reference leads nowhere once the schema is rewritten
        - {do: enter, keys: "@subschemas", others: skip}
