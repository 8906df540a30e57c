format_version: 1
name: rust
kind: source
aliases: [pydantic, rust-regex]
description: Rust's regex crate, the default engine of Pydantic
measured_on: pydantic-core 2

readers:
  main:
    unicode: 16
    max_depth: 250
    sets:
      characters: Any but U+D800-U+DFFF
      digit: Decimal_Number
      word: Alphabetic Mark Decimal_Number Connector_Punctuation Join_Control
      space: White_Space
      ascii-digit: 0-9
      ascii-word: 0-9 A-Z _ a-z
      ascii-space: U+0009-U+000D U+0020
      verbose-space: White_Space
      name-start: Alphabetic _
      name-rest: Alphabetic Number _ . [ ]
    lone_bracket: true
    lone_brace: true
    faults: [surrogate-gap]
    escapes:
      all: literal
      non-ascii: reject
      a-zA-Z0-9: reject
      A: assert start
      z: assert end
      b: [named-boundary, assert boundary]
      B: assert not-boundary
      '<': assert word-start
      '>': assert word-end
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
      p: property
      P: not-property
      u: [hex 4 4, hex-braces 0]
      U: [hex 8 8, hex-braces 0]
      x: [hex 2 2, hex-braces 0]
    surrogates: reject
    loose_properties: true
    prefixed_properties: true
    short_properties: true
    keyed_properties: true
    unequal_properties: negate
    bare_scripts: script
    binary_properties: true
    missing_properties: [Surrogate, Unknown, Changes_When_NFKC_Casefolded]
    opaque_properties: [age=, gcb=, graphemeclusterbreak=, sb=, sentencebreak=, wb=, wordbreak=]
    nested_classes: true
    verbose_classes: true
    class_operators: ['&&', '--', '~~']
    posix_classes: known
    brace_spaces: around-numbers
    max_count: 4294967295
    size_unit: states
    max_size: 10485760
    stacked_quantifiers: true
    repeat_anchors: true
    groups:
      '(?': flags
      '(?:': plain
      '(?<': named
      '(?P<': named
      '(?<=': reject
      '(?<!': reject
    flags:
      i: ignore-case
      m: multiline
      s: dot-all
      u: not-bytes
      x: verbose
      R: crlf
      U: swap-greed
    fold_sets: true

contexts:
  regex: {match: whole}
  schema: {match: search}
