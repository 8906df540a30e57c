format_version: 1
name: xgrammar
version: 0.2.8
kind: backend
description: XGrammar, the first choice of vLLM's auto mode
measured_on: xgrammar 0.2.8

readers:
  # Turns the pattern into the text of a grammar, which is then parsed again.
  main:
    unicode: 16
    sets:
      characters: Any but U+0000 U+D800-U+DFFF
      class-characters: Any but U+000A U+000D
      dot: Any
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+0020 U+00A0
      letter: A-Z a-z
      name-start: A-Z a-z
      name-rest: A-Z a-z
      brace: '{'
    lone_bracket: true
    lone_brace: true
    caret: ignored
    dollar: ignored
    escapes:
      all: literal
      1-9bBkpP: reject
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      '0': char U+0000
      a: char U+0007
      e: char U+001B
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      c: control letter
      u: [needs 3, hex 4 4, hex-braces 6, not-before brace, literal]
      U: [hex 8 8, literal]
      x: [needs 2, hex 1 0, literal]
    class_escapes:
      1-9BkpP: literal
      b: char U+0008
      d: text 0-9
      D: text \x00-\x2F\x3A-\U0010FFFF
      s: text \f\n\r\t\v\u0020\u00a0
      S: text \x00-\x08\x0E-\x1F\x21-\x9F\xA1-\U0010FFFF
      w: text a-zA-Z0-9_
      W: text \x00-\x2F\x3A-\x40\x5B-\x5E\x60\x7B-\U0010FFFF
    beyond_unicode: true
    narrow_hex: true
    empty_class: only-negated
    respelled_classes: true
    groups:
      '(?:': plain
      '(?<': named
      '(?<=': reject
      '(?<!': reject
    empty_names: true
    duplicate_names: true

  # Builds an automaton directly. Schemas try it first.
  automaton:
    unicode: 16
    sets:
      characters: U+0020-U+007E
      dot: Any
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+0020
      letter: A-Z a-z
      name-start: 0-9 A-Z _ a-z
      name-rest: 0-9 A-Z _ a-z
    lone_brace: true
    caret: ignored
    dollar: ignored
    escapes:
      all: literal
      1-9bBkpP: reject
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      '0': char U+0000
      a: char U+0007
      e: char U+001B
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      c: control letter
      u: [hex 4 4, hex-braces 6]
      x: hex 2 2
    class_escapes:
      b: char U+0008
    empty_class: reject
    dash_after_set: separate
    brace_spaces: anywhere
    max_count: 999999999
    stacked_quantifiers: true
    groups:
      '(?': flags
      '(?:': plain
      '(?<': named
      '(?P<': named
      '(?=': skip
      '(?!': skip
      '(?<=': reject
      '(?<!': reject
    duplicate_names: true
    flags: {i: ignore-case}
    flag_placement: only-first
    fold: ascii

  # Between the slashes of Lark, a dot takes no line feed. The flags behind them count as a group.
  terminal:
    like: main
    sets: {dot: Any but U+000A}
    groups: {'(?': flags}
    flags: {s: dot-all, u: no-effect}
    flag_placement: only-first

  folded-terminal:
    like: automaton
    sets: {characters: Any, dot: Any but U+000A}
    flags: {s: dot-all, u: no-effect}

contexts:
  terminal:
    - {for_flag: i, reader: folded-terminal, match: whole}
    - {reader: terminal, match: whole}
  regex: {match: whole}
  schema:
    - reader: automaton
      match: whole
      json: raw-safe
      repeats_in_place: true
      max_safe_count: 128
      max_unrolled: 100000
      slow_states: 15000
      rejects_empty: true
    - {reader: main, match: whole, json: raw}

grammars:
  lark:
    line_breaks: loose
    name_marks: dropped
    takes_compact_ranges: true
    takes_zero_in_braces: true
    max_depth: 200
    max_token_range: 1000000
    fails_on_repeat_rings: true
    takes_delete: true
    folds_only_ascii: true
    stops_at_nul: true
    regex_flags: isu
    takes_repeated_flags: true
    takes_token_wildcards: true
    options_directive: '%grammar_options'
    options: [no_forcing, allow_invalid_utf8, allow_initial_skip]
    refused_options: [no_forcing, allow_invalid_utf8]
    refuses_other_options: true
    checks_attributes: true
    limits_any_rule: true
    dispatches_lazy_rules: true
    compiles_unused: true
    ignores_at_end: true
    ignores_before_schemas: true

  bnf:
    name_marks: '-_.'
    reserved_names: ['true', 'false']
    free_line_breaks: true
    ends_at_nul: true
    escapes: '''"?\/abfnrtv0exuU'
    class_escapes: '^$.*+()[]{}|/-'
    long_hex: true
    minus_one_count: true
    max_nesting: 1000
    recursion: no-counted-cycles
    has_regex_faults: true
    lookaheads: true
    attributes: true
    macros: [TagDispatch, Token, ExcludeToken, TokenTagDispatch, Regex, Substring]

  tags:
    formats:
      [const_string, json_schema, qwen_xml_parameter, any_text, grammar, regex, sequence, or, tag,
       triggered_tags, tags_with_separator, optional, plus, star, repeat, dispatch, token,
       exclude_token, any_tokens, token_triggered_tags, token_dispatch]
    options:
      [any_text.excludes, triggered_tags.excludes, json_schema.style, json_schema.any_order,
       json_schema.max_whitespace_cnt, any_text.max_tokens, any_text.max_chars,
       any_tokens.max_tokens, json_schema.excludes]
    styles:
      [json, qwen_xml, minimax_xml, deepseek_xml, glm_xml, minimax_m3_xml, cohere_xml, kimi_k3_xml,
       deepseek_v4_1_xml]
    max_depth: 100
    search: longest-or-excluded
    takes_several_ends: true
    refuses_no_whitespace: true

keywords:
  references: paths
  ignores_other_references: true
  has_early_tuples: true
  member_order: declared
  rejects_empty_ranges: true
  lists:
    formats: >-
      date date-time duration email hostname ipv4 ipv6 json-pointer relative-json-pointer time uri
      uri-reference uri-template uuid
    types: 'null boolean integer number string array object'
    bounds: minimum maximum exclusiveMinimum exclusiveMaximum
    counts: minProperties maxProperties
    others: additionalProperties unevaluatedProperties
    bare: type title description default examples deprecated readOnly writeOnly $comment $schema
  cases:
    reference: {if: $ref, enforces: $ref, last: true}
    const: {if: const, enforces: const, last: true}
    empty-enum: {if: ['enum!:list', enum<1], fault: rejected, reason: an enum must list values}
    enum: {if: enum, enforces: enum, last: true}
    odd-branches: {if: 'anyOf|oneOf|allOf!:list', fault: rejected, reason: branches must be a list}
    no-branches:
      if: [anyOf<1, oneOf<1 !anyOf]
      fault: broken-json
      reason: without a branch it emits nothing at all
      emits: ''
    any-of: {if: anyOf, enforces: anyOf, last: true}
    one-of: {if: oneOf, partly: oneOf, last: true}
    all-of: {if: allOf>1, parses: allOf, reason: several branches make it take any value, last: true}
    one-branch: {if: allOf, enforces: allOf, last: true}
    implied-object: {if: '!type properties|@others', type: object}
    implied-array: {if: '!type items|prefixItems|unevaluatedItems', type: array}
    untyped: {if: ['!type', type<1], last: true}
    odd-type: {if: 'type!:string|list', fault: rejected, reason: a type must be a name}
    integer-among-types:
      if: "@bounds!:whole type~integer"
      fault: rejected
      reason: a bound must be a number, and for an integer a whole one
    defined-object:
      if: 'type=object !*!=@bare'
      under: [$ref, allOf]
      only_empty: true
      fault: narrowed
      reason: behind a reference or in allOf, a bare type gives only {}
      witness: '{"a":0}'
      help: 'add additionalProperties: true'
    defined-array:
      if: 'type=array !*!=@bare'
      under: [$ref, allOf]
      only_empty: true
      fault: narrowed
      reason: behind a reference or in allOf, a bare type gives only []
      witness: '[0]'
      help: 'add items: {}'
    typed: {type: own}
    unknown-type: {if: 'type!=@types', fault: rejected, reason: there is no such type}

    odd-bound:
      if: ['@bounds!:number type=number', '@bounds!:whole type=integer']
      fault: rejected
      reason: a bound must be a number, and for an integer a whole one
    huge-bound:
      if: ['@bounds>9223372036854775808 type=integer', '@bounds<-9223372036854775808 type=integer']
      fault: rejected
      reason: this does not fit in 64 bits
    multiple:
      if:
        - 'multipleOf:whole multipleOf<1025 type=integer !@bounds'
        - 'multipleOf:whole multipleOf<1025 type=integer maximum|exclusiveMaximum<10000 minimum|exclusiveMinimum>-1'
        - 'multipleOf:whole multipleOf<1025 type=integer maximum|exclusiveMaximum<5000 minimum|exclusiveMinimum>-5000'
      enforces: multipleOf
    rounded-bound:
      if: [exclusiveMinimum|exclusiveMaximum>1e15 type=number, exclusiveMinimum|exclusiveMaximum<-1e15 type=number]
      fault: widened
      reason: a parser that reads doubles rounds a number next to so large a bound to the bound itself
      help: give an inclusive bound
    integer: {if: type=integer, plain_numbers: true}
    bounded-number: {if: '@bounds type=number', plain_numbers: true, max_decimals: 6}
    number: {if: type=integer|number, enforces: '@bounds', last: true}

    odd-length:
      if: ['minLength|maxLength!:integer type=string', 'format|pattern!:string type=string']
      fault: rejected
      reason: this value is of the wrong kind
    empty-length: {if: minLength>maxLength type=string, fault: rejected, reason: no string has such a length}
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
    loose-time:
      if: format=time type=string
      fault: widened
      reason: every minute has a leap second
      emits: '"12:00:60Z"'
      help: *validate
    loose-ipv4:
      if: format=ipv4 type=string
      fault: widened
      reason: a part may have leading zeros
      emits: '"01.1.1.1"'
      help: *validate
    loose-ipv6:
      if: format=ipv6 type=string
      fault: widened
      reason: a part of an IPv4 address within it may have leading zeros
      emits: '"::01.1.1.1"'
      help: *validate
    loose-hostname:
      if: format=hostname type=string
      fault: widened
      level: note
      reason: a label may have more than 63 characters
      emits: '"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"'
      help: *validate
    raw-email:
      if: format=email type=string
      fault: broken-json
      reason: in a quoted name, a backslash may come before any character
      emits: '"\"\a\"@a"'
    raw-pointer:
      if: format=json-pointer type=string
      fault: broken-json
      reason: it takes raw quotes and control characters
      emits: '"/""'
    raw-relative-pointer:
      if: format=relative-json-pointer type=string
      fault: broken-json
      reason: it takes raw quotes and control characters
      emits: '"0/""'
    format: {if: format=@formats type=string, enforces: format, last: true}
    pattern: {if: pattern type=string, enforces: pattern, last: true}
    raw-length:
      if: ['maxLength>0 maxLength<2147483648 type=string', minLength>0 type=string]
      fault: broken-json
      reason: a string with a length takes raw control characters, and no escapes
      witness: "\t"
    string: {if: type=string, enforces: minLength maxLength, last: true}

    any-members: {if: 'type=array|object !*!=@bare', last: true}
    tuple: {if: 'items|unevaluatedItems!:map|boolean type=array', fault: rejected, reason: a list of schemas must be called prefixItems}
    boolean-item: {if: prefixItems^boolean type=array, fault: rejected, reason: an item of a tuple cannot be true or false}
    empty-array:
      if:
        - minItems>maxItems type=array
        - maxItems<prefixItems type=array
        - minItems|minContains>0 type=array !prefixItems !items:map !items=true !unevaluatedItems
        - minItems>prefixItems type=array !items:map !items=true !unevaluatedItems
      fault: rejected
      reason: it emits only the items that the schema describes, and no such array has this length
    array: {if: type=array, enforces: items prefixItems unevaluatedItems minItems maxItems, closed: true, last: true}

    odd-object:
      if: ['required!:list type=object', 'properties|patternProperties|propertyNames!:map type=object', '@others!:map|boolean type=object']
      fault: rejected
      reason: this value is of the wrong kind
    empty-object:
      if:
        - minProperties>maxProperties type=object
        - maxProperties<required type=object
        - minProperties>properties type=object !patternProperties>0 !propertyNames !@others:map !@others=true
        - minProperties>0 type=object !properties !patternProperties>0 !propertyNames !@others:map !@others=true
      fault: rejected
      reason: it emits only the members that the schema describes, and no such object has this size
    object: {if: type=object, enforces: properties @counts @others, partly: required, repeats_names: true}
    too-few-names:
      if: minProperties>properties properties>0 propertyNames !patternProperties>0 type=object !@others:map !@others=true
      fault: widened
      level: error
      reason: where it cannot emit so many members, it emits none
      emits: '{}'
    odd-names: {if: properties type=object, shadowed: non-ascii quote backslash control, respelled: any}
    names-when-closed:
      if: propertyNames !properties>0 !patternProperties>0 type=object @others=false
      parses: '@others'
      reason: beside 'propertyNames' it is read as true
    names: {if: propertyNames !properties>0 !patternProperties>0 type=object, enforces: propertyNames, last: true}
    closed-object: {if: 'type=object !@others:map !@others=true', closed: true}
    keys-beside-others:
      if: ['patternProperties>0 properties>0 type=object @others:map', patternProperties>0 properties>0 type=object @others=true]
      partly: patternProperties
      reason: a member that matches can also pass as an additional one
      shadowed_by_patterns: true
      last: true
    several-keys:
      if: [patternProperties>0 properties>0 type=object, patternProperties>1 type=object]
      partly: patternProperties
      shadowed_by_patterns: true
      closed: true
      last: true
    keys: {if: patternProperties>0 type=object, enforces: patternProperties, closed: true, last: true}
    names-beside-properties:
      if: ['propertyNames properties>0 type=object @others:map', propertyNames properties>0 type=object @others=true]
      partly: propertyNames
      shadowed: any
      last: true
