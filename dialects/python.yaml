format_version: 1
name: python
kind: source
aliases: [re, py]
description: Python's re module, also used by the jsonschema package
measured_on: CPython 3.11.7

readers:
  main:
    unicode: 14
    sets:
      digit: Decimal_Number
      word: Letter Number _
      space: White_Space U+001C-U+001F
      ascii-digit: 0-9
      ascii-word: 0-9 A-Z _ a-z
      ascii-space: U+0009-U+000D U+0020
      name-start: XID_Start _
      name-rest: XID_Continue
    lone_bracket: true
    lone_brace: true
    dollar: end-or-final-newline
    escapes:
      all: literal
      a-zA-Z: reject
      '0': octal 1 3
      1-9: [octal 3 3, backreference closed]
      A: assert start
      Z: assert end
      b: assert boundary
      B: assert not-boundary-in-text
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
      'N': character-name
      u: hex 4 4
      U: hex 8 8
      x: hex 2 2
    class_escapes:
      1-7: octal 1 3
      b: char U+0008
    max_octal: 255
    literal_braces: true
    no_minimum: always
    max_count: 4294967294
    possessive: true
    faults: [possessive-captures]
    repeat_ahead: true
    repeat_behind: true
    groups:
      '(?': flags
      '(?:': plain
      '(?P<': named
      '(?P=': backreference
      '(?>': atomic
      '(?=': ahead
      '(?!': not-ahead
      '(?<=': behind
      '(?<!': not-behind
      '(?#': comment
      '(?(': conditional
    comment_escapes: true
    look_behind: fixed
    flags: {a: ascii, i: ignore-case, m: multiline, s: dot-all, u: not-ascii, x: verbose}
    flag_placement: start
    flag_lists: consistent
    also_fold: ["Ii\u0130\u0131", "\u0390\u1FD3", "\u03B0\u1FE3", "\uFB05\uFB06"]

contexts:
  regex: {match: whole}
  schema: {match: search}
