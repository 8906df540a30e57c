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

contexts:
  regex: {match: whole}
  schema:
    - reader: automaton
      match: whole
      json: raw-safe
      repeats_in_place: true
      max_safe_count: 128
      max_unrolled: 100000
      rejects_empty: true
    - {reader: main, match: whole, json: raw}

hiding_formats:
  [date, date-time, duration, email, hostname, ipv4, ipv6, json-pointer, relative-json-pointer,
   time, uri, uri-reference, uri-template, uuid]
hidden_by_pattern: [minLength, maxLength]
