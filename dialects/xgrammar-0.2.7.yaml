format_version: 1
name: xgrammar
version: 0.2.7
extends: xgrammar@0.2.8
measured_on: xgrammar 0.2.7

# Classes go wrong beyond ASCII: [^а-я] still takes Cyrillic, and [一-龥] loses U+9000 to
# U+9F7F. (a{2}){1,2} allows aaa.
readers:
  main: &main
    faults: [byte-negation, cut-ranges, partial-rounds]
  terminal: *main
  automaton: &automaton
    faults: [cut-sets]
  folded-terminal: *automaton

grammars:
  tags:
    options:
      [any_text.excludes, triggered_tags.excludes, json_schema.style, json_schema.any_order,
       json_schema.max_whitespace_cnt, any_text.max_tokens, any_text.max_chars,
       any_tokens.max_tokens]
    search: longest

  bnf:
    recursion: any
