format_version: 1
name: oniguruma
kind: source
aliases: [onig]
description: Oniguruma with its default syntax, in UTF-8
measured_on: Oniguruma 6.9.8

readers:
  main:
    unicode: 14
    sets:
      characters: Any but U+D800-U+DFFF
      digit: Decimal_Number
      space: White_Space
      # Outside a class, a table for Latin-1 adds its superscripts and fractions.
      word: >-
        Alphabetic Mark Decimal_Number Connector_Punctuation U+00B2 U+00B3 U+00B9 U+00BC-U+00BE
      class-word: &word Alphabetic Mark Decimal_Number Connector_Punctuation
      hex-digit: 0-9 A-F a-f
      not-newline: Any but U+000A
      any: Any
      nothing: ''
      brace: '{'
      not-brace: Any but {
      vertical: U+000A-U+000D U+0085 U+2028 U+2029
      verbose-space: U+0009 U+000A U+000C U+000D U+0020
      name-start: Alphabetic Mark Connector_Punctuation
      name-rest: Any but )
      posix-alnum: Alphabetic Decimal_Number
      posix-alpha: Alphabetic
      posix-blank: U+0009 Space_Separator
      posix-cntrl: Control
      posix-digit: Decimal_Number
      posix-graph: Assigned but White_Space Control Surrogate
      posix-lower: Lowercase
      posix-print: Assigned but Control Surrogate U+2028 U+2029
      posix-punct: Punctuation
      posix-space: White_Space
      posix-upper: Uppercase
      posix-word: *word
      posix-xdigit: 0-9 A-F a-f
      property-newline: U+000A
      (?D)digit: 0-9
      (?D)posix-digit: 0-9
      (?S)space: U+0009-U+000D U+0020
      (?S)posix-space: U+0009-U+000D U+0020
      (?W)word: 0-9 A-Z _ a-z
      (?W)class-word: 0-9 A-Z _ a-z
      (?W)posix-word: 0-9 A-Z _ a-z
      (?P)posix-alnum: 0-9 A-Z a-z
      (?P)posix-alpha: A-Z a-z
      (?P)posix-blank: U+0009 U+0020
      (?P)posix-cntrl: U+0000-U+001F U+007F
      (?P)digit: 0-9
      (?P)posix-digit: 0-9
      (?P)posix-graph: U+0021-U+007E
      (?P)posix-lower: a-z
      (?P)posix-print: U+0020-U+007E
      (?P)posix-punct: Punctuation but U+0080-U+10FFFF
      (?P)space: U+0009-U+000D U+0020
      (?P)posix-space: U+0009-U+000D U+0020
      (?P)posix-upper: A-Z
      (?P)word: 0-9 A-Z _ a-z
      (?P)class-word: 0-9 A-Z _ a-z
      (?P)posix-word: 0-9 A-Z _ a-z
    lone_bracket: true
    lone_brace: true
    caret: line-start-not-end
    dollar: line-end
    escapes:
      all: literal
      '0': octal 1 3
      1-9: [backreference one-digit-or-opened, octal 1 3, literal]
      AG: assert start
      Z: assert end-or-final-newline
      z: assert end
      b: assert boundary
      B: assert not-boundary
      d: set digit
      D: not-set digit
      h: set hex-digit
      H: not-set hex-digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      'N': set not-newline
      O: set any
      a: char U+0007
      e: char U+001B
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      cCM: control-meta
      o: [code-points octal, literal]
      u: [hex 4 4, literal-before nothing]
      x: [code-points hex, literal-before brace, hex 0 2]
      p: [literal-before not-brace, property]
      P: [literal-before not-brace, not-property]
      g: ["call <>''", literal]
      k: ["reference <>''", literal]
      K: keep anywhere
      R: line-break vertical
      X: opaque
      yY: opaque-assertion
    class_escapes:
      ABGKNORXYZyz: literal
      b: char U+0008
    beyond_unicode: true
    max_code_point: 1310719
    byte_escapes: true
    max_octal: 255
    loose_properties: true
    caret_properties: true
    bare_scripts: script
    binary_properties: true
    posix_properties: true
    missing_properties: [Bidi_Mirrored, Changes_When_NFKC_Casefolded, Katakana_Or_Hiragana]
    opaque_properties: [in*]
    nested_classes: true
    class_operators: ['&&']
    posix_classes: delimited
    short_ranges: true
    literal_braces: true
    no_minimum: with-maximum
    max_count: 100000
    reversed_counts: true
    plain_counts: true
    possessive: true
    stacked_quantifiers: true
    repeat_sees_into_groups: true
    groups:
      '(?': flags
      '(?:': plain
      '(?<': named
      "(?'": named
      '(?>': atomic
      '(?=': ahead
      '(?!': not-ahead
      '(?<=': behind
      '(?<!': not-behind
      '(?#': comment
      '(?(': free-conditional
      '(?~': opaque-body
      '(?{': callout
      '(*FAIL)': fail
      '(*MISMATCH)': verb
      '(*ERROR)': verb
      '(*ERROR{': verb
      '(*COUNT)': verb
      '(*COUNT[': verb
      '(*COUNT{': verb
      '(*TOTAL_COUNT)': verb
      '(*TOTAL_COUNT[': verb
      '(*TOTAL_COUNT{': verb
      '(*MAX[': verb
      '(*MAX{': verb
      '(*CMP{': verb
    duplicate_names: true
    comment_escapes: true
    names_hide_numbers: true
    reference_levels: true
    checks_recursion: true
    look_behind: backward
    max_behind: 65535
    flags:
      i: ignore-case
      m: dot-all
      x: verbose
      D: no-effect
      P: no-effect
      S: no-effect
      W: no-effect
      'y': segments
      C: opaque-overall
      I: opaque-overall
      L: opaque-overall
    flag_lists: not-empty
    flags_open_group: true
    fold_classes: true
    also_fold: ["\u0390\u1FD3", "\u03B0\u1FE3", "\uFB05\uFB06"]
    # The full case folds of Unicode 14.
    long_folds: {
      "ss": "\u00DF\u1E9E", "i\u0307": "\u0130", "\u02BCn": "\u0149", "j\u030C": "\u01F0",
      "\u03B9\u0308\u0301": "\u0390\u1FD3", "\u03C5\u0308\u0301": "\u03B0\u1FE3",
      "\u0565\u0582": "\u0587", "h\u0331": "\u1E96", "t\u0308": "\u1E97", "w\u030A": "\u1E98",
      "y\u030A": "\u1E99", "a\u02BE": "\u1E9A", "\u03C5\u0313": "\u1F50",
      "\u03C5\u0313\u0300": "\u1F52", "\u03C5\u0313\u0301": "\u1F54",
      "\u03C5\u0313\u0342": "\u1F56", "\u1F00\u03B9": "\u1F80\u1F88",
      "\u1F01\u03B9": "\u1F81\u1F89", "\u1F02\u03B9": "\u1F82\u1F8A",
      "\u1F03\u03B9": "\u1F83\u1F8B", "\u1F04\u03B9": "\u1F84\u1F8C",
      "\u1F05\u03B9": "\u1F85\u1F8D", "\u1F06\u03B9": "\u1F86\u1F8E",
      "\u1F07\u03B9": "\u1F87\u1F8F", "\u1F20\u03B9": "\u1F90\u1F98",
      "\u1F21\u03B9": "\u1F91\u1F99", "\u1F22\u03B9": "\u1F92\u1F9A",
      "\u1F23\u03B9": "\u1F93\u1F9B", "\u1F24\u03B9": "\u1F94\u1F9C",
      "\u1F25\u03B9": "\u1F95\u1F9D", "\u1F26\u03B9": "\u1F96\u1F9E",
      "\u1F27\u03B9": "\u1F97\u1F9F", "\u1F60\u03B9": "\u1FA0\u1FA8",
      "\u1F61\u03B9": "\u1FA1\u1FA9", "\u1F62\u03B9": "\u1FA2\u1FAA",
      "\u1F63\u03B9": "\u1FA3\u1FAB", "\u1F64\u03B9": "\u1FA4\u1FAC",
      "\u1F65\u03B9": "\u1FA5\u1FAD", "\u1F66\u03B9": "\u1FA6\u1FAE",
      "\u1F67\u03B9": "\u1FA7\u1FAF", "\u1F70\u03B9": "\u1FB2", "\u03B1\u03B9": "\u1FB3\u1FBC",
      "\u03AC\u03B9": "\u1FB4", "\u03B1\u0342": "\u1FB6", "\u03B1\u0342\u03B9": "\u1FB7",
      "\u1F74\u03B9": "\u1FC2", "\u03B7\u03B9": "\u1FC3\u1FCC", "\u03AE\u03B9": "\u1FC4",
      "\u03B7\u0342": "\u1FC6", "\u03B7\u0342\u03B9": "\u1FC7", "\u03B9\u0308\u0300": "\u1FD2",
      "\u03B9\u0342": "\u1FD6", "\u03B9\u0308\u0342": "\u1FD7", "\u03C5\u0308\u0300": "\u1FE2",
      "\u03C1\u0313": "\u1FE4", "\u03C5\u0342": "\u1FE6", "\u03C5\u0308\u0342": "\u1FE7",
      "\u1F7C\u03B9": "\u1FF2", "\u03C9\u03B9": "\u1FF3\u1FFC", "\u03CE\u03B9": "\u1FF4",
      "\u03C9\u0342": "\u1FF6", "\u03C9\u0342\u03B9": "\u1FF7", "ff": "\uFB00", "fi": "\uFB01",
      "fl": "\uFB02", "ffi": "\uFB03", "ffl": "\uFB04", "st": "\uFB05\uFB06",
      "\u0574\u0576": "\uFB13", "\u0574\u0565": "\uFB14", "\u0574\u056B": "\uFB15",
      "\u057E\u0576": "\uFB16", "\u0574\u056D": "\uFB17",
      }
    faults: [empty-rounds, dropped-groups, line-breaks, cut-behind, failure-behind,
      optional-behind, leading-dot, empty-at-end]

contexts:
  regex: {match: whole}
  schema: {match: search}
