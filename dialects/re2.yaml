format_version: 1
name: re2
kind: source
description: RE2 with its default options
measured_on: RE2 2022-06-01

readers:
  main:
    unicode: 15
    sets:
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009 U+000A U+000C U+000D U+0020
      name-start: &name >-
        Letter Letter_Number Nonspacing_Mark Spacing_Mark Decimal_Number Connector_Punctuation
      name-rest: *name
      property-Any: Any
      property-C: Other but Unassigned
    lone_bracket: true
    lone_brace: true
    escapes:
      all: literal
      non-ascii: reject
      a-zA-Z89: reject
      '0': octal 1 3
      1-7: octal 2 3
      A: assert start
      z: assert end
      b: assert boundary
      B: assert not-boundary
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
      x: [hex 2 2, hex-braces 0]
      p: property
      P: not-property
      C: opaque
      Q: quote
    class_escapes:
      Q: reject
    short_properties: true
    caret_properties: true
    property_names: one-each
    bare_scripts: script
    missing_properties: [Cased_Letter, Unassigned, Unknown, Katakana_Or_Hiragana]
    posix_classes: strict
    dash_after_set: separate
    literal_braces: true
    max_count: 1000
    max_count_product: 1000
    tidy_counts: true
    repeat_anchors: true
    repeat_past_flags: true
    groups:
      '(?': flags
      '(?:': plain
      '(?P<': named
    duplicate_names: true
    flags: {i: ignore-case, m: multiline, s: dot-all, U: swap-greed}
    flag_lists: no-lone-dash
    fold_sets: true
    faults: [case-pairs, byte-search]
    size_unit: byte-ranges
    max_size: 699000

contexts:
  regex: {match: whole}
  schema: {match: search}
