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
    max_size: 0
    unequal_properties: as-equal
    sets:
      unconstrained: U+0008-U+000A U+000C U+000D U+0020-U+007E U+00A0-U+10FFFF

contexts:
  regex: &automaton
    match: whole
    leftmost_first: true
    stops_after_match: true
    anchors: not-first
    slow_states: 50000
    slow_token_states: 2000
    rejects_unicode_boundaries: true
    rejects_dead_ends: true
  schema:
    <<: *automaton
    json: raw
    ungrouped: true
    strips_anchors: true
  patternProperties: {action: drop}
  propertyNames: {action: drop}

grammars: {}

keywords:
  boolean_schemas: reject
  references: paths
  follows_own_id: true
  pastes_names: true
  has_early_tuples: true
  member_order: declared
  max_reference_depth: 4
  lists:
    formats: date date-time email time uri uuid
    types: 'null boolean integer number string array object'
  cases:
    odd-properties: {if: 'properties!:map', fault: rejected, reason: this must be an object}
    never-null:
      if: type~null properties
      fault: narrowed
      reason: beside 'properties' it emits only objects; use anyOf
      witness: 'null'
    properties: {if: properties, type: object, enforces: properties, partly: required, closed: true, last: true}
    odd-branches: {if: 'allOf|anyOf|oneOf!:list', fault: rejected, reason: branches must be a list}
    no-branches:
      if: [allOf<1, anyOf<1 !allOf, oneOf<1 !allOf|anyOf]
      fault: broken-json
      reason: &nothing for an empty list it emits nothing at all
      emits: ''
    all-of: {if: allOf>1, fault: broken-json, reason: the branches are written one after another}
    one-branch: {if: allOf, enforces: allOf, last: true}
    any-of: {if: anyOf, enforces: anyOf, last: true}
    one-of: {if: oneOf, partly: oneOf, last: true}
    tuple: {if: prefixItems, type: array, enforces: prefixItems, closed: true, whole_tuple: true, last: true}
    empty-enum: {if: 'enum:list enum<1', fault: broken-json, reason: *nothing, emits: ''}
    anchored-names:
      if: [enum%anchor, const%anchor !enum]
      fault: rejected
      reason: the names in such an object are pasted into its regex, where $ and ^ leave a dead end
    pasted-names:
      if: [enum%operator|quote|backslash|control, const%operator|quote|backslash|control !enum]
      fault: broken-json
      reason: the names in such an object are pasted into its regex, which they can also break
    enum: {if: enum, enforces: enum, last: true}
    const: {if: const, enforces: const, last: true}
    reference: {if: $ref, enforces: $ref, last: true}
    ungrouped-anything:
      if: '!*'
      under: [properties, additionalProperties, prefixItems]
      fault: broken-json
      reason: the alternatives for an empty schema are pasted without a group; list the types
    anything: {if: '!*', last: true}
    untyped: {if: ['type!:string|list', '!type'], fault: rejected, reason: a schema that is not empty needs a type}
    no-types: {if: 'type:list type<1', fault: broken-json, reason: *nothing, emits: '', last: true}
    typed: {type: own}
    unknown-type: {if: 'type!=@types', fault: rejected, reason: there is no such type}

    empty-length: {if: minLength>maxLength type=string, fault: rejected, reason: no string has such a length}
    long: {if: minLength|maxLength>200 type=string, fault: slow, reason: 'each length gets states of its own, and every token is tried in each'}
    long-at-root:
      if: minLength|maxLength>15 type=string
      under: [root]
      fault: slow
      reason: for a string that is the whole document, the time doubles with each character
    lengths: {if: minLength|maxLength type=string, enforces: minLength maxLength, last: true}
    pattern: {if: 'pattern:string type=string', enforces: pattern, last: true}
    unknown-format: {if: 'format!=@formats format:string type=string', fault: rejected, reason: it does not know this format}
    loose-date:
      if: format=date type=string
      fault: widened
      reason: every month has 31 days, and a year may have any script's digits
      emits: '"2023-02-31"'
      help: &validate validate the output, or in place of the format give a pattern
    loose-date-time:
      if: format=date-time type=string
      fault: widened
      reason: every month has 31 days, and the offset may be missing
      emits: '"2023-02-31T12:00:00Z"'
      help: *validate
    raw-time:
      if: format=time type=string
      fault: broken-json
      reason: in place of the decimal point it takes a backslash and any character
      emits: '"12:00:00\.5Z"'
    raw-email:
      if: format=email type=string
      fault: broken-json
      reason: the quotes around a name are not escaped
      emits: '""a"@b.co"'
    raw-uri:
      if: format=uri type=string
      fault: broken-json
      reason: it takes raw quotes, backslashes and control characters
      emits: '"http://a.co/""'
    format: {if: format type=string, enforces: format, last: true}

    integer: {if: type=integer, plain_numbers: true}
    whole-document: {if: type=number, under: [root], max_decimals: 0}

    no-items: {if: maxItems<1 type=array, enforces: maxItems, closed: true, last: true}
    empty-array: {if: minItems>maxItems type=array, fault: rejected, reason: no array has such a length}
    odd-items: {if: 'items!:map type=array', fault: rejected, reason: this must be one schema object}
    array: {if: type=array, enforces: items minItems maxItems, last: true}

    no-members: {if: maxProperties<1 type=object, enforces: maxProperties, closed: true, last: true}
    no-others:
      if: 'additionalProperties!:map !additionalProperties=true type=object'
      fault: rejected
      reason: without 'properties', this must be true or a schema object
    one-member: {if: minProperties<2 type=object, enforces: minProperties}
    object: {if: type=object, enforces: additionalProperties, last: true}
