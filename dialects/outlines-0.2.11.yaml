format_version: 1
name: outlines
version: 0.2.11
extends: outlines@0.2.14
measured_on: outlines-core 0.2.11

readers:
  main:
    sets:
      # A free string has no escapes but \" and \\.
      unconstrained: U+0020-U+007E U+00A0-U+10FFFF

# As in 0.2.14, but a pattern with a dead end is compiled, and generation gets stuck there.
contexts:
  regex: &automaton
    match: whole
    leftmost_first: true
    stops_after_match: true
    anchors: not-first
    slow_states: 50000
    slow_token_states: 2000
    rejects_unicode_boundaries: true
  schema:
    <<: *automaton
    json: raw
    ungrouped: true
    strips_anchors: true

keywords:
  cases:
    nested-enum: {before: enum, if: 'enum^list|map', fault: rejected, reason: it takes no array or object here}
    nested-const: {before: const, if: 'const:list|map', fault: rejected, reason: it takes no array or object here}
