format_version: 1
name: pcre2
kind: source
aliases: [pcre]
description: PCRE2 in UTF mode, without UCP unless the pattern asks for it
measured_on: PCRE2 10.42

readers:
  main:
    unicode: 14
    max_group_depth: 250
    sets:
      characters: Any but U+D800-U+DFFF
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+0020
      not-newline: Any but U+000A
      horizontal: &horizontal U+0009 Space_Separator U+180E
      vertical: U+000A-U+000D U+0085 U+2028 U+2029
      printable: U+0020-U+007E
      brace: '{'
      verbose-space: Pattern_White_Space
      name-start: Letter _
      name-rest: Letter Decimal_Number _
      property-l&: Cased_Letter
      property-xan: &alphanumeric Letter Number
      property-xsp: &space White_Space U+180E
      property-xps: *space
      property-xwd: &word Letter Number _
      property-xuc: $ @ ` U+00A0-U+D7FF U+E000-U+10FFFF
      (?i)posix-lower: A-Z a-z
      (?i)posix-upper: A-Z a-z
      (*UCP)digit: Decimal_Number
      (*UCP)word: *word
      (*UCP)space: *space
      (*UCP)posix-alnum: *alphanumeric
      (*UCP)posix-alpha: Letter
      (*UCP)posix-blank: *horizontal
      (*UCP)posix-cntrl: Control
      (*UCP)posix-digit: Decimal_Number
      (*UCP)posix-graph: Letter Mark Number Punctuation Symbol Format but U+061C U+180E U+2066-U+2069
      (*UCP)posix-lower: Lowercase_Letter
      (*UCP)posix-print: >-
        Letter Mark Number Punctuation Symbol Format Space_Separator but U+061C U+2066-U+2069
      (*UCP)posix-punct: Punctuation $ + < = > ^ ` | ~
      (*UCP)posix-space: *space
      (*UCP)posix-upper: Uppercase_Letter
      (*UCP)posix-word: *word
    lone_bracket: true
    lone_brace: true
    dollar: end-or-final-newline
    multiline_caret: line-start-not-end
    escapes:
      all: literal
      a-zA-Z: reject
      '0': octal 1 3
      1-9: [backreference small-or-opened, octal 1 3]
      AG: assert start
      Z: assert end-or-final-newline
      z: assert end
      b: assert boundary
      B: assert not-boundary
      d: set digit
      D: not-set digit
      h: set horizontal
      H: not-set horizontal
      s: set space
      S: not-set space
      v: set vertical
      V: not-set vertical
      w: set word
      W: not-set word
      a: char U+0007
      e: char U+001B
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      c: control-toggle printable
      o: octal-braces
      x: [hex-braces 0, not-before brace, hex 0 2]
      'N': [hex-name, no-lone-brace, set not-newline]
      p: property
      P: not-property
      g: ['reference {}', "call <>''", signed-reference]
      k: "named-backreference <>''{}"
      K: keep outside-look-around
      Q: quote
      E: ignore
      R: line-break vertical
      CX: opaque
    class_escapes:
      89g: literal
      b: char U+0008
      'N': hex-name
    surrogates: reject
    loose_properties: true
    short_properties: true
    keyed_properties: true
    keyed_scripts_only: true
    caret_properties: true
    property_names: short-categories
    bare_scripts: extensions
    extensions_keep_script: true
    binary_properties: true
    missing_properties: [Assigned, Bidi_Mirrored, Changes_When_NFKC_Casefolded, Hyphen,
      Katakana_Or_Hiragana, Other_Alphabetic, Other_Default_Ignorable_Code_Point,
      Other_Grapheme_Extend, Other_ID_Continue, Other_ID_Start, Other_Lowercase, Other_Math,
      Other_Uppercase]
    # These take in Bidi_Mirrored, which PCRE2 makes smaller than Unicode does.
    opaque_properties: [bc=, bidi*]
    posix_classes: delimited
    posix_extras: true
    literal_braces: true
    max_count: 65535
    possessive: true
    detached_modifiers: true
    repeat_ahead: true
    repeat_behind: true
    groups:
      '(?': flags
      '(?:': plain
      '(?|': branch-reset
      '(?<': named
      "(?'": named
      '(?P<': named
      '(?P=': any-backreference
      '(?P>': call
      '(?&': call
      '(?R)': call
      '(?>': atomic
      '(?=': ahead
      '(?!': not-ahead
      '(?<=': behind
      '(?<!': not-behind
      '(?#': comment
      '(?(': test-conditional
      '(?C': callout
      '(*atomic:': atomic
      '(*pla:': ahead
      '(*positive_lookahead:': ahead
      '(*nla:': not-ahead
      '(*negative_lookahead:': not-ahead
      '(*plb:': behind
      '(*positive_lookbehind:': behind
      '(*nlb:': not-behind
      '(*negative_lookbehind:': not-behind
      # Only a reference to a group can tell these from the atomic look-arounds.
      '(?*': ahead
      '(*napla:': ahead
      '(*non_atomic_positive_lookahead:': ahead
      '(?<*': behind
      '(*naplb:': behind
      '(*non_atomic_positive_lookbehind:': behind
      '(*sr:': opaque-body
      '(*script_run:': opaque-body
      '(*asr:': opaque-body
      '(*atomic_script_run:': opaque-body
      '(*ACCEPT)': opaque
      '(*ACCEPT:': opaque
      '(*F)': fail
      '(*F:': fail
      '(*FAIL)': fail
      '(*FAIL:': fail
      '(*:': verb
      '(*:)': reject
      '(*MARK:': verb
      '(*MARK:)': reject
      '(*COMMIT)': verb
      '(*COMMIT:': verb
      '(*PRUNE)': verb
      '(*PRUNE:': verb
      '(*SKIP)': verb
      '(*SKIP:': verb
      '(*THEN)': verb
      '(*THEN:': verb
      '(*UCP)': setting
      '(*UTF)': setting
      '(*UTF8)': setting
      '(*LF)': setting
      '(*BSR_UNICODE)': setting
      '(*NO_AUTO_POSSESS)': setting
      '(*NO_DOTSTAR_ANCHOR)': setting
      '(*NO_JIT)': setting
      '(*NO_START_OPT)': setting
      '(*ANY)': opaque-setting
      '(*ANYCRLF)': opaque-setting
      '(*CR)': opaque-setting
      '(*CRLF)': opaque-setting
      '(*NUL)': opaque-setting
      '(*BSR_ANYCRLF)': opaque-setting
      '(*NOTEMPTY)': opaque-setting
      '(*NOTEMPTY_ATSTART)': opaque-setting
      '(*LIMIT_DEPTH=': opaque-setting
      '(*LIMIT_HEAP=': opaque-setting
      '(*LIMIT_MATCH=': opaque-setting
      '(*LIMIT_RECURSION=': opaque-setting
    max_name_bytes: 32
    numbered_calls: true
    look_behind: fixed-branches
    max_behind: 65535
    flags:
      i: ignore-case
      m: multiline
      'n': no-capture
      s: dot-all
      x: verbose-twice
      J: duplicate-names
      U: swap-greed
      ^: reset
    flag_lists: any
    # PCRE2 takes these pairs to be disjoint, so \S+\h does not match "a" and U+00A0.
    unsound_repeats:
      .: \R
      \N: \R
      \R: . \N \s
      \S: \R \h \v
      \h: \S
      \v: \S
      \D: \P \p{^
      \P: \P \p{^ \D
      \p{^: \P \p{^ \D
      \p: \P{sc
      \P{sc: \p
    faults: [skipped-branches, wide-members, first-ahead]
    size_unit: bytecode
    max_size: 65536

contexts:
  regex: {match: whole}
  schema: {match: search}
