format_version: 1
name: openai
version: '2026-12-31'
kind: backend
description: the hosted API of OpenAI
evidence: documents

sources:
  guide: {kind: documentation, title: Structured model outputs, url: 'https://platform.openai.com/docs/guides/structured-outputs', date: '2026-12-31'}

readers:
  main: {like: ecma/main}

contexts:
  regex: {action: reject, source: guide}
  schema: {match: search, source: guide}

keywords:
  source: guide
  unsatisfiable: accept
  cases:
    root: {if: [type!=object, '!type'], at: root, fault: rejected, reason: the root must have the type object, source: guide}
    open: {if: type~object !additionalProperties=false, fault: rejected, reason: additionalProperties must be false, source: guide}
    composition: {rejects: allOf not if, source: guide}
    supported: {enforces: type enum const anyOf $ref properties required additionalProperties items format pattern minimum maximum, source: guide}

server:
  product: OpenAI
  ignored_fields:
    [guided_choice, guided_decoding, guided_grammar, guided_json, guided_regex, structured_outputs,
     sampling_params, structural_tag, extra_body.ebnf, extra_body.regex, extra_body.structural_tag,
     extra_body.grammar, extra_body.json_schema]
  field_help: send a schema in response_format, or in text.format
  answers_need_strict: true
  custom_tools: guidance@1.9.1
