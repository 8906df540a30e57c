format_version: 1
name: xgrammar
version: 0.2.9
extends: xgrammar@0.2.8
measured_on: xgrammar 0.2.9

# \s is that of ECMAScript, and a repeat above 128 no longer lets a raw quote through.
readers:
  main: &main
    sets:
      space: U+0009-U+000D Space_Separator U+2028-U+2029 U+FEFF
    class_escapes:
      s: text \f\n\r\t\v\u0020\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff
      S: text \x00-\x08\x0E-\x1F\x21-\x9F\xA1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\U0010FFFF
  terminal: *main
  automaton: &automaton
    sets:
      space: U+0009-U+000D Space_Separator U+2028-U+2029 U+FEFF
  folded-terminal: *automaton

contexts:
  # The name of the end token can now complete a match, so .+ may end before its first character.
  regex: {match: whole, end_token: '<|end|>'}
  terminal:
    - {for_flag: i, reader: folded-terminal, match: whole, end_token: '<|end|>'}
    - {reader: terminal, match: whole, end_token: '<|end|>'}
  schema:
    - reader: automaton
      match: whole
      json: raw-safe
      repeats_in_place: true
      max_safe_count: 128
      stays_safe: true
      max_unrolled: 100000
      slow_states: 15000
      rejects_empty: true
    - {reader: main, match: whole, json: raw}

grammars:
  tags:
    options:
      [any_text.excludes, triggered_tags.excludes, json_schema.style, json_schema.any_order,
       json_schema.max_whitespace_cnt, any_text.max_tokens, any_text.max_chars,
       any_tokens.max_tokens, json_schema.excludes, grammar.syntax]
    styles:
      [json, qwen_xml, minimax_xml, deepseek_xml, glm_xml, minimax_m3_xml, cohere_xml, kimi_k3_xml,
       deepseek_v4_1_xml, gemma]

keywords:
  references: pointers
  cases: {raw-email: null, raw-pointer: null, raw-relative-pointer: null}
