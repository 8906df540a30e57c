format_version: 1
name: gemini
version: '2026-12-31'
kind: backend
description: the hosted API of Gemini
evidence: documents

readers:
  main: {like: ecma/main}
  legacy: {like: ecma/legacy}

# Only responseSchema has patterns, and no document says which.
contexts:
  regex: {action: reject, source: json-schema}
  schema:
    - {reader: main, match: search, source: openapi}
    - {reader: legacy, match: search, source: openapi}

# The older fields, parameters and responseSchema, hold a typed message that knows no other keys.
loose_keywords:
  source: openapi
  cases:
    unknown-key:
      only: [openapi]
      rejects_all_but: >-
        type format title description nullable default example enum items properties required
        minimum maximum pattern minLength maxLength minItems maxItems minProperties maxProperties
        anyOf oneOf allOf not propertyOrdering ref defs min_length max_length min_items max_items
        min_properties max_properties any_of one_of all_of property_ordering
      reason: its OpenAPI form has no such field
      help: leave it out, or send the schema as parametersJsonSchema or responseJsonSchema
      source: openapi exclusive-bound additional-properties references
    type-list:
      if: type:list
      only: [openapi]
      fault: rejected
      reason: its OpenAPI form takes one type
      help: write an anyOf, or one type with nullable
      source: type-list
    unknown-type:
      if: type:non-type type:string type!=TYPE_UNSPECIFIED|type_unspecified
      only: [openapi]
      fault: rejected
      reason: its OpenAPI form has no such type
      help: write string, number, integer, boolean, array, object or null
      source: openapi
    enum-values:
      if: enum^number|boolean|list|map
      only: [openapi]
      fault: rejected
      reason: in its OpenAPI form an enum holds only strings
      help: give a range, or list the values in the description
      source: enum-values
    enum-type:
      if: enum !type
      only: [openapi]
      fault: rejected
      reason: in its OpenAPI form an enum needs the type string
      help: add the type
      source: enum-type
    no-items:
      if: type=array|ARRAY !items
      only: [openapi]
      fault: rejected
      reason: in its OpenAPI form an array must have items
      help: add items
      source: no-items
    listed-items:
      if: items:list
      only: [openapi]
      fault: rejected
      reason: in its OpenAPI form items is one schema
      help: give one schema for all items, or use an object
      source: openapi
    stray-items:
      if: items !type~array|ARRAY
      only: [openapi]
      fault: rejected
      reason: in its OpenAPI form only the type array may have items
      help: add the type, or move items into the branch that is an array
      source: stray-items
    extra-required:
      if: [required>properties, 'required>0 type=object|OBJECT !properties']
      only: [openapi]
      fault: rejected
      reason: a required name must be among the properties
      help: declare it
      source: extra-required
    root-type:
      if: type!~object|OBJECT
      at: root
      only: [tool]
      fault: rejected
      reason: the parameters of a tool must be an object
      help: make this a property of an object
      source: openapi
  limits:
    recursion: {of: required-recursion, only: [json], source: required-loop json-schema}
    tool-name: {of: tool-name, max: 128, characters: 'a-zA-Z0-9_.:-', first: a-zA-Z_, source: openapi}

keywords:
  source: json-schema
  unsatisfiable: accept
  cases:
    supported:
      enforces: type anyOf enum items minItems maxItems properties required format minimum maximum
      partly: oneOf
      source: json-schema
    json-only:
      only: [json]
      enforces: $ref prefixItems additionalProperties
      source: json-schema
    openapi-only:
      only: [openapi]
      enforces: pattern minLength maxLength minProperties maxProperties
      source: openapi
    reference-siblings:
      if: $ref *!=$ref|$id|$anchor|$schema|$comment|$defs|definitions|description|default
      only: [json]
      at: below
      fault: rejected
      reason: only a description and a default may stand beside a reference
      help: move the other keys into the definition
      source: reference-siblings json-schema

sources:
  json-schema:
    kind: sdk
    title: google-genai 3.12.0 for Python, response_json_schema (day of reading)
    url: https://github.com/googleapis/python-genai
    date: '2026-12-31'
  openapi:
    kind: sdk
    title: google-genai 3.12.0 for Python, Schema and FunctionDeclaration (day of reading)
    url: https://github.com/googleapis/python-genai
    date: '2026-12-31'
  exclusive-bound:
    kind: report
    title: exclusiveMinimum is an unknown name
    url: https://github.com/ahmadrosid/nakama/issues/292
    date: '2026-08-17'
  additional-properties:
    kind: report
    title: additionalProperties is an unknown name
    url: https://github.com/felinics/Memoh/issues/620
    date: '2026-06-12'
  type-list:
    kind: report
    title: const and a list of types are refused
    url: https://github.com/taylorwilsdon/google_workspace_mcp/issues/1099
    date: '2026-09-06'
  references:
    kind: report
    title: $ref and $defs are unknown names
    url: https://github.com/pydantic/pydantic-ai/issues/1598
    date: '2025-04-28'
  enum-values:
    kind: report
    title: an enum of numbers or booleans is refused
    url: https://github.com/Draculabo/AntigravityManager/pull/260
    date: '2026-08-17'
  enum-type:
    kind: report
    title: an enum without the type string is refused
    url: https://github.com/decolua/9router/pull/380
    date: '2026-03-21'
  no-items:
    kind: report
    title: an array without items is refused (undated; day of reading)
    url: https://github.com/cline/cline/issues/7926
    date: '2026-12-31'
  stray-items:
    kind: report
    title: items beside another type is refused
    url: https://github.com/sbroenne/mcp-server-excel/issues/672
    date: '2026-06-10'
  extra-required:
    kind: report
    title: a required name that is not declared is refused
    url: https://github.com/iBUHub/AIStudioToAPI/issues/154
    date: '2026-05-05'
  reference-siblings:
    kind: report
    title: only description and default may stand beside $ref
    url: https://github.com/anomalyco/opencode/issues/12295
    date: '2026-02-05'
  required-loop:
    kind: report
    title: a loop of required members is refused
    url: https://github.com/juspay/juspay-mcp/pull/132
    date: '2026-05-27'

server:
  product: Gemini
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in generationConfig.responseJsonSchema
  replay:
    service:
      protocol: generate-content
      base: /v1beta
      path: '/models/$model:generateContent'
      stream_path: '/models/$model:streamGenerateContent?alt=sse'
      key_variables: [GOOGLE_API_KEY, GEMINI_API_KEY]
      key_header: 'x-goog-api-key:'
      account_errors: [API key not valid]
    fields:
      schema: {generationConfig: {responseMimeType: application/json, responseJsonSchema: $json}}
      openapi_schema: {generationConfig: {responseMimeType: application/json, responseSchema: $json}}
      json_object: {generationConfig: {responseMimeType: application/json}}
      tool: {tools: [{functionDeclarations: [{name: $name, parametersJsonSchema: $json}]}]}
      openapi_tool: {tools: [{functionDeclarations: [{name: $name, parameters: $json}]}]}

sdks:
  lists:
    types: >
      string number integer boolean array object null STRING NUMBER INTEGER BOOLEAN ARRAY OBJECT NULL
    fields: >
      additionalProperties anyOf default defs description enum example format items maximum maxItems
      maxLength maxProperties minimum minItems minLength minProperties nullable pattern properties
      propertyOrdering ref required title type max_items max_length max_properties min_items
      min_length min_properties
    counts: maxItems maxLength maxProperties minItems minLength minProperties
  python:
    package: google-genai
    version: 3.12.0
    helper: t_schema
    changes_tools: true
    writes_openapi: true
    passes:
      process:
        - at: [part]
          if: $ref
          do: drop
          keys: "*"
          but: $ref
          reason: what the reference leads to takes the place of all beside it
        - {follows: true, do: expand, last: true}
        - if: [additionalProperties=true, "additionalProperties>0"]
          do: raise
          reason: it takes no map for the Gemini Developer API
          help: use a list of objects with a key and a value, or send it as response_json_schema
        - {at: [root], do: drop, keys: $defs}
        - {if: anyOf, when: annotated-null, do: raise, reason: a null branch may have no other key}
        - {if: "anyOf/type=null anyOf>1 anyOf<3 !type=null", do: nullable-pair}
        - {follows: true, do: drop, keys: anyOf}
        - {if: "type=null !nullable", do: set, keys: nullable, to: "true"}
        - {follows: true, do: drop, keys: type, reason: it is sent as nullable alone}
        - {do: nullable-branches}
        - {if: $ref, do: expand, last: true}
        - {if: anyOf, do: enter, keys: anyOf, last: true}
        - {if: "const !const:null type=string|STRING", do: wrap, keys: const, to: enum}
        - {if: "const !const:null", do: raise, reason: a constant must be of the type string}
        - {if: type=object|OBJECT, do: enter, keys: properties}
        - {follows: true, if: "properties>1 !propertyOrdering", do: list-names, to: propertyOrdering}
        - {if: type=array|ARRAY, do: enter, keys: items prefixItems}
      validate:
        - do: raise
          keys: "*"
          but: "@fields"
          reason: is no field of its class Schema
          help: leave it out, or send the schema as response_json_schema
        - {do: drop-nulls, keys: "*"}
        - {if: "type!:string", do: raise, reason: it takes only one type}
        - if: ["enum|required|propertyOrdering!:list", "enum|required^null|boolean|number|list|map"]
          do: raise
          reason: it takes only a list of strings here
        - {if: "description|format|pattern|title!:string", do: raise, reason: it takes only a string here}
        - {if: "@counts:fraction|list|map", do: raise, reason: it takes only an integer here}
        - {do: enter, keys: anyOf items properties}
  typescript:
    package: "@google/genai"
    version: 3.12.0
    helper: processJsonSchema
    changes_tools: true
    writes_openapi: true
    passes:
      process:
        # It then goes, as it is, into the field for JSON Schema.
        - {at: [root], if: $schema, do: cancel}
        - {if: "anyOf type", do: raise, reason: it takes no type beside anyOf, last: true}
        - if: "anyOf/type=null anyOf>1 anyOf<3"
          do: drop
          keys: "*"
          but: anyOf
          reason: the branch that is not null takes the place of all beside it
        - {follows: true, do: nullable-pair}
        - {if: type=null, do: raise, reason: null cannot be the only type}
        - {do: split-types}
        - {if: "type:string type!=@types", do: set, keys: type, to: TYPE_UNSPECIFIED}
        - {do: drop-nulls, keys: "*"}
        - {do: nullable-branches}
        - {do: enter, keys: anyOf items properties, others: spread}
        - {do: drop, keys: additionalProperties}
