format_version: 1
name: guidance
version: 1.7.6
extends: guidance@1.9.1
measured_on: llguidance 1.7.6

# As in 1.9.1, but an edge takes only one anchor.
contexts:
  regex: &regex
    match: whole
    anchors: outermost
    max_restarted_count: 400
    max_restarted_wide_count: 96
    max_scattered_count: 40
    max_scattered_wide_count: 8
  terminal: {<<: *regex, reader: terminal}
  schema: &string
    reader: json
    match: search
    anchors: outermost
    leaks_quotes: true
    escapes_delete: true
    rejects_empty: true
    max_restarted_count: 400
    max_restarted_wide_count: 96
    max_scattered_count: 40
    max_scattered_wide_count: 8
  patternProperties:
    <<: *string
    rejects_empty: false
    max_restarted_count: 200
    max_restarted_wide_count: 24
    max_scattered_count: 5
    max_scattered_wide_count: 5
    max_dot_count: 300

grammars:
  lark:
    max_rule_chain: 2720
    takes_compact_ranges: false
    takes_hex_escapes: false
    options: [no_forcing, allow_invalid_utf8, allow_initial_skip]
    skips_zero_limit: false

  bnf:
    lark_escapes: '"\nrtu'

keywords:
  cases:
    fraction-as-integer:
      before: plain-numbers
      if: [enum^fraction type=integer, anyOf/enum^fraction type=integer, allOf/enum^fraction type=integer]
      fault: rejected
      reason: it fails on a constant with a fraction where an integer is asked for
