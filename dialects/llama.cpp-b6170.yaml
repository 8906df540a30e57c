format_version: 1
name: llama.cpp
version: b6170
kind: backend
extends: llama.cpp@b9222
measured_on: llama.cpp b6170, from llama-cpp-python 0.3.16

readers:
  main:
    groups: {'(?': reject, '(?:': reject}
    max_count: 0
    max_count_product: 0
    reversed_counts: true
    faults: [empty-loops]

grammars:
  bnf:
    tokens: none
    backward_counts: true
    max_count: 0
    max_count_product: 0
    recursion: no-empty-loops

keywords:
  follows_indexes: false
  rule_names: last-step
  built_in_rules:
    [array, boolean, char, date, date-time, dot, integer, 'null', number, object, space, string, time, value]
  all_of: members
  integer_bits: 32
  max_properties: 0
  cases:
    quoted-constant:
      before: const
      if: [const&quote, enum&quote !const]
      fault: unparsed
      reason: a quote in a constant ends its text in the grammar
    raw-constant:
      before: const
      if: [const&backslash|control, enum&backslash|control !const]
      fault: broken-json
      reason: the backslashes of a constant are pasted into the grammar, which they can also break
    quoted-name:
      before: odd-names
      if: properties%quote type=object
      fault: unparsed
      reason: a quote in a name ends its text in the grammar
    raw-name:
      before: odd-names
      if: properties%backslash|control type=object
      fault: broken-json
      reason: the backslashes of a name are pasted into the grammar, which they can also break
    all-of:
      if: [allOf !type, allOf type=object]
      partly: allOf
      reason: it keeps only the declared members of the branches, and requires them all
      last: true
    no-array: null
    long-array: null
    no-string: null
    long-string: null
    all-integers:
      if: minimum=-2147483648 maximum=2147483647 type=integer
      fault: rejected
      reason: it takes these two bounds for none, and then misses one
    untyped: {if: '!type *', fault: rejected, reason: a schema that is not empty needs a type}

server:
  runs_unparsed: false
  replay: {unenforced: []}
  ignores:
    any-object: null
    replaced-schema: {when: response_format.type=json_schema|json_object}
  refusals:
    other-api: {when: '*', apis: [responses, messages], reason: 'every request in this API, which it does not have'}
    two-constraints: {when: [json_schema grammar, grammar response_format.type=json_schema|json_object], reason: a schema beside a grammar}
    bare-tool: {when: bare_tool, reason: a tool without a description or without parameters}
  tools:
    tags_keep_answers: true
    kinds:
      json: {yields_to_answers: false}
    parsers:
      own: none qwen3_coder qwen3_xml glm45 glm47 minimax_m2 deepseek_v32 seed_oss
