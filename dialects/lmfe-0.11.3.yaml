format_version: 1
name: lmfe
version: 0.11.3
kind: backend
aliases: [lm-format-enforcer, lm_format_enforcer]
description: LM Format Enforcer, which vLLM 0.35 removes
measured_on: lm-format-enforcer 0.11.3, interegular 0.3.3

readers:
  # The parser of interegular.
  main:
    unicode: 14
    sets:
      digit: 0-9
      word: 0-9 A-Z _ a-z
      space: U+0009-U+000D U+0020
      letter: Letter
      unconstrained: Any but U+000A U+000D
      # The upper and lower case of these make no pair, as with ß and the Kelvin sign.
      unfolded:
        U+00B5 U+00DF U+0130-U+0131 U+0149 U+017F U+01C5 U+01C8 U+01CB U+01F0 U+01F2 U+0345 U+0390
        U+03B0 U+03C2 U+03D0-U+03D1 U+03D5-U+03D6 U+03F0-U+03F1 U+03F4-U+03F5 U+0587 U+1C80-U+1C88
        U+1E96-U+1E9B U+1E9E U+1F50 U+1F52 U+1F54 U+1F56 U+1F80-U+1FAF U+1FB2-U+1FB4 U+1FB6-U+1FB7
        U+1FBC U+1FBE U+1FC2-U+1FC4 U+1FC6-U+1FC7 U+1FCC U+1FD2-U+1FD3 U+1FD6-U+1FD7 U+1FE2-U+1FE4
        U+1FE6-U+1FE7 U+1FF2-U+1FF4 U+1FF6-U+1FF7 U+1FFC U+2126 U+212A-U+212B U+FB00-U+FB06
        U+FB13-U+FB17
      name-start: 0-9 A-Z _ a-z
      name-rest: 0-9 A-Z _ a-z
    lone_bracket: true
    lone_brace: true
    escapes:
      all: literal
      non-ascii: literal-outside letter
      a-zA-Z89: reject
      '0': octal 2 3
      1-7: octal 3 3
      d: set digit
      D: not-set digit
      s: set space
      S: not-set space
      w: set word
      W: not-set word
      a: char U+0007
      f: char U+000C
      'n': char U+000A
      r: char U+000D
      t: char U+0009
      v: char U+000B
      x: hex 2 2
    class_escapes:
      1-7: octal 1 3
      '89': literal
      b: char U+0008
    empty_class: empty
    no_minimum: always
    empty_braces: true
    stacked_quantifiers: true
    quantifier_slots: true
    groups:
      '(?': flags
      '(?)': reject
      '(?:': plain
      '(?P<': named
      '(?=': ahead
      '(?!': not-ahead
    duplicate_names: true
    flags: {i: ignore-case, s: dot-all}
    flag_placement: overall
    flag_lists: no-lone-dash
    faults: [merged-negations, padded-ahead]

contexts:
  regex: {match: whole, anchors: none, determinizes: true, slow_states: 5000}
  # As in a property. In a string at the root of a schema, the dot and negated classes take only
  # the printable ASCII characters other than | and ~.
  schema:
    match: whole
    json: raw
    omits_quotes: true
    strips_anchors: each
    anchors: none
    drops_empty: true
    skips_leading_spaces: true
    max_spaces: 12
    determinizes: true
    slow_states: 5000
  patternProperties: {action: drop}
  propertyNames: {action: drop, json: raw}

grammars: {}

keywords:
  references: names
  boolean_schemas: reject
  fails_lazily: true
  unsatisfiable: accept
  cases:
    odd-value:
      if:
        - 'required|enum|allOf|anyOf|oneOf!:list'
        - 'type!:string|list'
        - 'title|description|format|pattern!:string|null'
        - 'properties|patternProperties!:map'
        - 'additionalProperties!:map|boolean'
        - 'allOf|anyOf|oneOf^boolean'
        - 'patternProperties^boolean'
      fault: malformed
      reason: this value is of the wrong kind
    self: {if: self, fault: malformed, reason: this key clashes with the arguments of its parser}
    any-of: {if: anyOf>0, enforces: anyOf, last: true}
    all-of: {if: allOf>1, partly: allOf, reason: it merges only the members of the branches, last: true}
    one-branch: {if: allOf>0, enforces: allOf, last: true}
    odd-const: {if: 'const!:string', fault: rejected, reason: it takes only a string here}
    raw-constant:
      if: [const&control|quote|backslash, enum&control|quote|backslash !pattern !oneOf type=string, enum&control|quote|backslash !oneOf !type]
      fault: broken-json
      reason: a constant is written without its escapes
    const: {if: const, enforces: const, last: true}
    pattern-and-length:
      if: pattern minLength|maxLength>0 type=string
      fault: rejected
      reason: a pattern cannot stand beside a length
    empty-length: {if: minLength>maxLength type=string, fault: rejected, reason: no string has such a length}
    pattern: {if: pattern type=string, type: string, enforces: pattern, last: true}
    odd-enum: {if: 'enum^number|boolean|null|list|map type=string', fault: rejected, reason: it takes only strings here}
    string-enum: {if: enum>0 type=string, enforces: enum, last: true}
    raw-string:
      if: type=string !maxLength<1 !minLength>0
      fault: broken-json
      level: warning
      once: syntax
      reason: any string without a pattern takes raw control characters
      witness: "\x01"
      help: &repair validate the output, or use another backend
    raw-long-string:
      if: type=string minLength>0
      fault: broken-json
      level: warning
      once: syntax
      reason: past its least length a string takes raw control characters, and before it the text can end
      help: *repair
    endless-string:
      if: maxLength<1 type=string
      fault: broken-json
      reason: an empty string need not end with a quote
    string: {if: type=string, type: string, enforces: minLength maxLength, last: true}
    one-of-references:
      if: oneOf^reference
      type: object
      partly: oneOf
      enforces: properties required
      reason: each branch is read as a plain object, without following its reference
      last: true
    one-of-others:
      if: [oneOf/type!=object, oneOf/enum|const|anyOf|oneOf|allOf]
      type: object
      partly: oneOf
      enforces: properties required
      reason: each branch is read as a plain object, whatever its type
      last: true
    one-of: {if: oneOf>0, type: object, partly: oneOf, enforces: properties required, last: true}
    raw-name:
      if: properties%control|quote type=object
      fault: broken-json
      reason: a name is written without its escapes
    trailing-comma:
      if: [type=object properties>required required>0, type=object properties>1 !required>0, type=object !properties]
      fault: broken-json
      level: warning
      once: syntax
      reason: wherever another member may follow, a comma may come before the closing brace
      emits: '{@members,}'
      help: *repair
    object: {if: properties type=object, type: object, enforces: properties required, closed: true, last: true}
    dictionary: {if: 'type=object', type: object, enforces: required}
    values: {if: 'additionalProperties:map type=object', enforces: additionalProperties}
    open-values: {if: additionalProperties=true type=object, fault: crashes, reason: leave this out to allow any value}
    any-values: {if: type=object, last: true}
    reference: {if: $ref !type, enforces: $ref, last: true}
    mixed-enum:
      if: ['enum^null|list|map', 'enum^string enum^number|boolean']
      fault: rejected
      reason: the values must be all strings or all numbers
    python-boolean:
      if: enum^boolean
      fault: broken-json
      reason: in an enum, true and false are written as in Python
    enum: {if: enum>0, enforces: enum, last: true}
    tuple: {if: ['items:list items>0 type=array', items=true type=array], fault: rejected, reason: this must be one schema object}
    items: {if: 'items:map items>0 type=array', enforces: items}
    most-items: {if: maxItems>0 type=array, enforces: maxItems}
    usual-length: {if: 'type=array !maxItems>0 !minItems>19', max_items: 20}
    any-items:
      if: type=array !items>0 !minItems>1
      fault: broken-json
      level: warning
      once: syntax
      reason: any string without a pattern takes raw control characters
      emits: "[\"\t\"]"
      help: *repair
    many-of-any-items:
      if: type=array !items>0 minItems>1
      fault: broken-json
      level: warning
      once: syntax
      reason: any string without a pattern takes raw control characters
      help: *repair
    array: {if: type=array, type: array, enforces: minItems, last: true}
    listed-string:
      if: 'type~string type:list'
      fault: broken-json
      level: warning
      once: syntax
      reason: any string without a pattern takes raw control characters
      emits: "\"\t\""
      help: *repair
    listed-object:
      if: 'type~object type:list'
      fault: broken-json
      level: warning
      once: syntax
      reason: wherever another member may follow, a comma may come before the closing brace
      emits: '{"a":0,}'
      help: *repair
    listed-array:
      if: 'type~array type:list'
      fault: broken-json
      level: warning
      once: syntax
      reason: any string without a pattern takes raw control characters
      emits: "[\"\t\"]"
      help: *repair
    bare-point:
      if: type~number
      fault: broken-json
      level: warning
      once: syntax
      reason: in any number, an exponent may follow the decimal point at once
      emits: '0.e1'
      help: *repair
    exponent:
      if: type~integer
      fault: widened
      once: syntax
      reason: any integer may have a negative exponent
      emits: '1e-2'
      help: *repair
    several-types: {if: 'type:list', type: own, last: true}
    simple: {if: type=null|boolean|integer|number, type: own, last: true}
    untyped: {if: [type, '!type'], fault: rejected, reason: a schema needs a type that it knows}
