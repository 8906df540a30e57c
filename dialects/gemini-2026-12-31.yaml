format_version: 1
name: gemini
version: '2026-12-31'
kind: backend
description: the hosted API of Gemini
evidence: documents

sources:
  guide: {kind: documentation, title: Structured outputs, url: 'https://ai.google.dev/gemini-api/docs/structured-output', date: '2026-12-31'}

readers:
  main: {like: ecma/main}

contexts:
  regex: {action: reject, source: guide}
  schema: {match: search, source: guide}

keywords:
  source: guide
  unsatisfiable: accept
  cases:
    supported: {enforces: type enum const anyOf $ref properties required additionalProperties items format minimum maximum minItems maxItems prefixItems, partly: oneOf, source: guide}

server:
  product: Gemini
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in generationConfig.responseJsonSchema
