format_version: 1
name: anthropic
version: '2026-12-31'
kind: backend
description: the hosted API of Anthropic
evidence: documents

sources:
  guide: {kind: documentation, title: Structured outputs, url: 'https://platform.claude.com/docs/en/build-with-claude/structured-outputs', date: '2026-12-31'}

readers:
  main: {like: ecma/main}

contexts:
  regex: {action: reject, source: guide}
  schema: {match: search, source: guide}

keywords:
  source: guide
  unsatisfiable: accept
  cases:
    open: {if: type~object !additionalProperties=false, fault: rejected, reason: additionalProperties must be false, source: guide}
    bounds: {rejects: minimum maximum minLength maxLength, source: guide}
    supported: {enforces: type enum const anyOf $ref properties required additionalProperties items format pattern allOf, source: guide}
  limits:
    recursion: {of: recursion, source: guide}

server:
  product: Anthropic
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in output_config.format
