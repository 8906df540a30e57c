format_version: 1
name: outlines
version: 0.1.11
extends: outlines@0.2.11
pinned_by: [outlines==0.1.11, outlines-core==0.1.26]
description: outlines with outlines-core 0.1, which walks an automaton built by interegular
measured_on: outlines 0.1.11, outlines-core 0.1.26, interegular 0.3.3

readers:
  main:
    like: lmfe@0.11.3/main
    sets:
      unconstrained: U+0020-U+007E U+00A0-U+10FFFF
      long-cased:
        U+00DF U+0130 U+0149 U+01F0 U+0390 U+03B0 U+0587 U+1E96-U+1E9A U+1F50 U+1F52 U+1F54 U+1F56
        U+1F80-U+1FAF U+1FB2-U+1FB4 U+1FB6-U+1FB7 U+1FBC U+1FC2-U+1FC4 U+1FC6-U+1FC7 U+1FCC
        U+1FD2-U+1FD3 U+1FD6-U+1FD7 U+1FE2-U+1FE4 U+1FE6-U+1FE7 U+1FF2-U+1FF4 U+1FF6-U+1FF7 U+1FFC
        U+FB00-U+FB06 U+FB13-U+FB17
    faults: [merged-negations, padded-ahead, listed-characters, unsplit-characters]
  # A pattern in a schema is a group of a larger regex, unless its string is the whole document.
  pasted:
    like: main
    faults: [merged-negations, enclosed-ahead, listed-characters, unsplit-characters]

contexts:
  regex: &automaton
    match: whole
    anchors: none
    rejects_empty: true
    needs_character: true
    determinizes: true
    slow_states: 5000
    slow_token_states: 2000
  schema:
    <<: *automaton
    reader: pasted
    needs_character: false
    json: raw
    ungrouped: true
    strips_anchors: true

keywords:
  lists:
    formats: date date-time time uuid
  cases:
    all-optional:
      before: properties
      if: properties>6 !required>0
      fault: slow
      reason: where no member is required, the time triples with each one
      help: require one of the members
    empty-choice:
      before: no-branches
      if: [allOf<1, anyOf<1 !allOf, oneOf<1 !allOf|anyOf]
      under: [root]
      fault: rejected
      reason: &no-text an empty list leaves no text to emit
    no-values: {before: empty-enum, if: 'enum:list enum<1', under: [root], fault: rejected, reason: *no-text}
    several-types: {before: untyped, if: 'type:list', fault: rejected, reason: it takes only one type; use anyOf}
    no-types: null
    long: {if: minLength|maxLength>100 type=string, fault: slow, reason: 'each length gets states of its own, and every token is tried in each'}
    long-at-root: null
    leaking-flag:
      before: pattern
      if: pattern&case-flag type=string
      under: [properties, additionalProperties, prefixItems, items, allOf, anyOf, oneOf, $ref]
      fault: broken-json
      level: warning
      reason: (?i) holds for the whole document, so also for its names, its constants and null
      help: give the flag a group, as in (?i:abc)
    unknown-format: {if: 'format!=@formats format:string type=string', fault: rejected, reason: it does not know this format}
    loose-date:
      if: format=date type=string
      fault: widened
      reason: every month has 31 days
      emits: '"2023-02-31"'
      help: validate the output, or in place of the format give a pattern
    raw-email: null
    raw-uri: null
    whole-document: null
    any-items:
      before: array
      if: type=array !items
      fault: slow
      reason: &any-value the automaton for values of any type takes seconds to build
      help: describe the items
    any-values:
      before: object
      if: 'type=object !additionalProperties:map'
      fault: slow
      reason: *any-value
      help: describe the values in additionalProperties
