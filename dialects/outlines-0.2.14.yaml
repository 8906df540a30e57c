format_version: 1
name: outlines
version: 0.2.14
kind: backend
aliases: [outlines-core, outlines_core]
description: outlines-core, which walks a DFA built by Rust's regex-automata
measured_on: outlines-core 0.2.14

readers:
  main:
    like: rust/main
    unequal_properties: as-equal
    sets:
      unconstrained: U+0008-U+000A U+000C U+000D U+0020-U+007E U+00A0-U+10FFFF

contexts:
  regex: &automaton
    match: whole
    leftmost_first: true
    stops_after_match: true
    anchors: not-first
    rejects_unicode_boundaries: true
    rejects_dead_ends: true
  schema:
    <<: *automaton
    json: raw
    ungrouped: true
    strips_anchors: true
  patternProperties: {action: drop}
  propertyNames: {action: drop}

hiding_keywords: [minLength, maxLength, properties, allOf, anyOf, oneOf, prefixItems, enum, const, $ref]
