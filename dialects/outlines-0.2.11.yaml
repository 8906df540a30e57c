format_version: 1
name: outlines
version: 0.2.11
extends: outlines@0.2.14
measured_on: outlines-core 0.2.11

# As in 0.2.14, but a pattern with a dead end is compiled, and generation gets stuck there.
contexts:
  regex: &automaton
    match: whole
    leftmost_first: true
    stops_after_match: true
    anchors: not-first
    rejects_unicode_boundaries: true
  schema:
    <<: *automaton
    json: raw
    ungrouped: true
    strips_anchors: true
