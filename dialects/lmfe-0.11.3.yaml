format_version: 1
name: lmfe
version: 0.11.3
kind: backend
aliases: [lm-format-enforcer, lm_format_enforcer]
description: LM Format Enforcer, which vLLM 0.35 removes
measured_on: lm-format-enforcer 0.11.3, interegular 0.3.3

readers:
  # The parser of interegular.
  main:
    unicode: 14
    sets:
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+0020
      letter: Letter
      unconstrained: Any but U+000A U+000D
      name-start: 0-9 A-Z _ a-z
      name-rest: 0-9 A-Z _ a-z
    lone_bracket: true
    lone_brace: true
    escapes:
      all: literal
      non-ascii: literal-outside letter
      a-zA-Z89: reject
      '0': octal 2 3
      1-7: octal 3 3
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      a: char U+0007
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      x: hex 2 2
    class_escapes:
      1-7: octal 1 3
      '89': literal
      b: char U+0008
    empty_class: empty
    no_minimum: always
    empty_braces: true
    stacked_quantifiers: true
    quantifier_slots: true
    groups:
      '(?': flags
      '(?:': plain
      '(?P<': named
      '(?=': ahead
      '(?!': not-ahead
    duplicate_names: true
    flags: {i: ignore-case, s: dot-all}
    flag_placement: overall
    flag_lists: no-lone-dash
    faults: [merged-negations, padded-ahead]

contexts:
  regex: {match: whole, anchors: none}
  # As in a property. In a string at the root of a schema, the dot and negated classes take only
  # the printable ASCII characters other than | and ~.
  schema:
    match: whole
    json: raw
    omits_quotes: true
    strips_anchors: each
    anchors: none
    drops_empty: true
    skips_leading_spaces: true
    max_spaces: 12
  patternProperties: {action: drop}
  propertyNames: {action: drop, json: raw}
