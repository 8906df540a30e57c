format_version: 1
name: ecma
kind: source
aliases: [ecmascript, javascript, js]
description: ECMAScript RegExp, the dialect of JSON Schema, Ajv and Zod
measured_on: Node.js 20.20

readers:
  # With the u flag.
  main:
    unicode: 17
    sets:
      dot: Any but U+000A U+000D U+2028 U+2029
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+2028 U+2029 U+FEFF Space_Separator
      letter: A-Z a-z
      name-start: ID_Start $ _
      name-rest: ID_Continue $ U+200C U+200D
    escapes:
      '^$\.*+?()[]{}|/': literal
      '0': [not-before digit, char U+0000]
      1-9: backreference any
      k: named-backreference <>
      b: assert boundary
      B: assert not-boundary
      c: control letter
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      p: property
      P: not-property
      u: [hex 4 4, hex-braces 0]
      x: hex 2 2
    class_escapes:
      '-': literal
      b: char U+0008
    surrogates: join
    keyed_properties: true
    binary_properties: true
    missing_properties:
      [Grapheme_Link, Hyphen, IDS_Unary_Operator, ID_Compat_Math_Start, ID_Compat_Math_Continue,
       Modifier_Combining_Mark, Prepended_Concatenation_Mark, Other_Alphabetic,
       Other_Default_Ignorable_Code_Point, Other_Grapheme_Extend, Other_ID_Continue,
       Other_ID_Start, Other_Lowercase, Other_Math, Other_Uppercase]
    faults: [unit-search]
    empty_class: empty
    groups:
      '(?:': plain
      '(?<': named
      '(?=': ahead
      '(?!': not-ahead
      '(?<=': behind
      '(?<!': not-behind

  # Without it, by the rules of the standard's Annex B.
  legacy:
    like: main
    utf16: true
    sets:
      class-control: 0-9 A-Z _ a-z
    lone_bracket: true
    lone_brace: true
    literal_braces: true
    repeat_ahead: true
    surrogates: keep
    dash_after_set: joined
    dash_before_set: true
    escapes:
      all: literal
      '0': octal-byte
      1-9: [backreference any, octal-byte, literal]
      k: [literal-without-names, named-backreference <>]
      b: assert boundary
      B: assert not-boundary
      c: [control letter, backslash]
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      u: [hex 4 4, literal]
      x: [hex 2 2, literal]
    class_escapes:
      b: char U+0008
      B: literal
      c: [control class-control, backslash]

contexts:
  regex:
    - {reader: main, match: whole}
    - {reader: legacy, match: whole}
  schema:
    - {reader: main, match: search}
    - {reader: legacy, match: search}
