format_version: 1
name: guidance
version: 1.9.1
kind: backend
aliases: [llguidance]
description: llguidance, which vLLM calls guidance
measured_on: llguidance 1.9.1

readers:
  terminal:
    like: rust/main
    max_size: 0
    unequal_properties: as-equal

  # The pattern is first quoted for a Lark grammar, as text.
  main:
    like: terminal
    rewrite: {"\n": '\n', "\r": '\r', "\t": '\t', "\\\n": '\n', "\\\r": '\r', "\\\t": '\t', '\': ''}

  # In a schema, four classes are also replaced as text, even inside brackets.
  json:
    like: main
    rewrite: {'\d': '[0-9]', '\D': '[^0-9]', '\w': '[0-9a-zA-Z_]', '\W': '[^0-9a-zA-Z_]'}

contexts:
  regex: &regex
    match: whole
    anchors: edges
    max_restarted_count: 400
    max_restarted_wide_count: 96
    max_scattered_count: 40
    max_scattered_wide_count: 8
  terminal: {<<: *regex, reader: terminal}
  schema: &string
    reader: json
    match: search
    anchors: edges
    leaks_quotes: true
    escapes_delete: true
    rejects_empty: true
    max_restarted_count: 400
    max_restarted_wide_count: 96
    max_scattered_count: 40
    max_scattered_wide_count: 8
  patternProperties:
    <<: *string
    rejects_empty: false
    max_restarted_count: 200
    max_restarted_wide_count: 24
    max_scattered_count: 5
    max_scattered_wide_count: 5
    max_dot_count: 300
  propertyNames: {action: reject}

grammars:
  max_open_items: 2000
  options_keyword: x-guidance
  lark:
    line_breaks: strict
    name_marks: kept
    splits_words: true
    takes_compact_ranges: true
    max_depth: 28
    depth_of_nested: 2
    max_json_depth: 127
    # With a stack of 8 MiB.
    max_rule_chain: 2690
    max_terminal_chain: 3530
    takes_hex_escapes: true
    regex_flags: imsux
    takes_leading_flags: true
    takes_set_operators: true
    takes_parameters: true
    takes_token_wildcards: true
    takes_substring_words: true
    options_directive: '%llguidance'
    options: [no_forcing, allow_invalid_utf8, allow_initial_skip, ignore_once]
    skips_zero_limit: true
    has_greedy_lexer: true

  bnf:
    name_marks: '-_'
    leading_digits: true
    redefinitions: true
    empty_branches: true
    escapes: '"\[]nrtxuU'
    raw_line_breaks: true
    has_dot: true
    max_nesting: 28
    becomes_lark: true
    lark_escapes: '"\nrtxu'

  tags:
    builds_lark: true

keywords:
  unsatisfiable: reject-if-required
  rejects_overlaps: true
  member_order: declared
  max_size: 50000
  max_properties: 10000
  max_string_steps: 10000
  rejects_circular_siblings: true
  annotations:
    [$anchor, $comment, $defs, $id, $schema, contentEncoding, contentMediaType, default, definitions,
     description, examples, id, readOnly, title, writeOnly]
  lists:
    formats: date date-time duration email hostname ipv4 ipv6 time unknown uri uuid
    types: 'null boolean integer number string array object'
    bounds: minimum maximum exclusiveMinimum exclusiveMaximum
    counts: minLength maxLength minItems maxItems minProperties maxProperties
  cases:
    all:
      rejects: >-
        $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef contains dependencies
        dependentRequired dependentSchemas else if maxContains minContains not propertyNames then
        unevaluatedItems unevaluatedProperties uniqueItems
      enforces: >-
        $ref allOf anyOf oneOf const enum items additionalItems prefixItems properties
        patternProperties additionalProperties required pattern format minimum maximum
        exclusiveMinimum exclusiveMaximum multipleOf @counts
    odd-value:
      if: ['type!:string|list', 'enum|allOf|anyOf|oneOf!:list', 'properties!:map']
      fault: rejected
      reason: this value is of the wrong kind
    long-constant:
      if: [enum^long, 'const:long']
      fault: widened
      reason: it rounds a constant to a double, and so may emit another number
      help: give so long a number as a string
    typed: {type: own}
    unknown-type: {if: 'type!=@types', fault: rejected, reason: there is no such type}
    odd-typed-value:
      if:
        - 'minimum|maximum|multipleOf!:number type=integer|number'
        - 'minLength|maxLength!:integer type=string'
        - 'minItems|maxItems!:integer type=array'
        - 'required!:list type=object'
        - 'additionalProperties!:map|boolean type=object'
      fault: rejected
      reason: this value is of the wrong kind
    format: {if: 'format!=@formats type=string', fault: rejected, reason: it does not know this format}
    loose-date:
      if: format=date type=string
      fault: widened
      reason: every year is a leap year
      emits: '"2023-02-29"'
      matching: '^[0-9]{3}[13579]-02-29$'
      help: &validate validate the output, or add a pattern that is stricter
    loose-date-time:
      if: format=date-time type=string
      fault: widened
      reason: every year is a leap year, and every minute has a leap second
      emits: '"2023-02-29T12:00:00Z"'
      matching: '^([0-9]{3}[13579]-02-29T[01][0-9]:[0-5][0-9]:00|[0-9]{4}-(0[1-9]|1[0-2])-[01][1-9]T[01][0-9]:[0-5][0-8]:60)(\.[0-9]+)?(Z|[+-][01][0-9]:00)$'
      help: *validate
    loose-time:
      if: format=time type=string
      fault: widened
      reason: every minute has a leap second
      emits: '"12:00:60Z"'
      matching: '^[01][0-9]:[0-5][0-8]:60(\.[0-9]+)?(Z|[+-][01][0-9]:00)$'
      help: *validate
    huge-bound:
      if:
        - '@bounds>9223372036854775808 type=number !enum !const'
        - minimum|exclusiveMinimum>9223372036854775808 type=integer !enum !const
        - '@bounds<-9223372036854775808 type=integer|number !enum !const'
      fault: rejected
      reason: this does not fit in 64 bits
    rounded-bound:
      if: [exclusiveMinimum|exclusiveMaximum>1e15 type=number !enum !const, exclusiveMinimum|exclusiveMaximum<-1e15 type=number !enum !const]
      fault: widened
      reason: a parser that reads doubles rounds a number next to so large a bound to the bound itself
      help: give an inclusive bound
    narrow-range:
      if: exclusiveMinimum|exclusiveMaximum|minimum|maximum type=number !enum !const !multipleOf
      takes_whole_bound: true
      fault: widened
      level: error
      reason: in a range within one integer, it takes that integer even where the bound excludes it
      help: give an inclusive bound
    long-bound:
      if: '@bounds:long type=integer'
      fault: widened
      level: note
      reason: it rounds so long a bound to a double
    plain-numbers: {if: [type=integer, '@bounds|multipleOf type=number'], plain_numbers: true}
    members: {if: type=object, repeats_names: true}
    odd-names: {if: properties|patternProperties type=object, respelled: any, respelled_past_patterns: true}
    empty:
      if: [minimum>maximum type=integer|number, minLength>maxLength type=string, minItems>maxItems type=array, minProperties>maxProperties type=object]
      fault: unsatisfiable
      reason: no value is within these bounds
    one-optional-member:
      if:
        - type=object additionalProperties=false !patternProperties>0 required
        - type=object additionalProperties=false !patternProperties>0 !minProperties|maxProperties>1
      last: true
    counted-optional-members:
      if:
        - minProperties>required type=object properties>required
        - maxProperties type=object properties>required
        - minProperties>0 type=object properties>0 !required
        - maxProperties type=object properties>0 !required
      fault: rejected
      reason: it counts members only if all that are declared are required
