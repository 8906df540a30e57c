format_version: 1
name: xgrammar
version: 0.1.29
extends: xgrammar@0.2.3
measured_on: xgrammar 0.1.29

# The dot and every class that is not negated match one byte, (|a) is refused, and Jan|Jun|Jul
# allows Jal.
readers:
  main:
    sets:
      never-emitted: U+0000
    empty_branch: last-in-group
    faults: [byte-negation, byte-classes, crossed-branches, inlined-branches]
    unrolled_counts: 128
  quoted:
    like: main
    faults: [byte-negation, byte-classes, crossed-branches]

contexts:
  schema: {reader: quoted, match: whole, json: raw, ungrouped: true, self_contained: true}
  patternProperties:
    reader: quoted
    match: whole
    json: raw
    ungrouped: true
    self_contained: true
    runs_into_value: true

grammars:
  bnf:
    escapes: '''"?\abfnrtv0exuU'
    never_emits_nul: true
    minus_one_count: false
    max_nesting: 0
    macros: [TagDispatch]
    dispatch_stops: true
  tags:
    formats:
      [const_string, json_schema, qwen_xml_parameter, any_text, grammar, regex, sequence, or, tag,
       triggered_tags, tags_with_separator]
    options: []
    takes_several_ends: false
    refuses_empty_texts: true
    refuses_text_options: true
    needs_xml_object: true
    ends_open_content: true

keywords:
  enum_is_regex: true
  rejects_empty_ranges: false
  lists:
    round: 200 255 256 360 365 500 999 1000 2048 4096 9999 10000 65535 2147483647 9007199254740991
  cases:
    empty-range:
      before: integer
      if:
        - minimum|exclusiveMinimum>maximum type=integer|number
        - minimum|exclusiveMinimum>exclusiveMaximum type=integer|number
      fault: rejected
      reason: no number is in range
    rough-range:
      before: number
      if:
        - maximum|exclusiveMaximum|exclusiveMinimum type=number
        - 'minimum!=0|1 type=number'
        - exclusiveMinimum|exclusiveMaximum minimum|maximum type=integer
        - maximum|exclusiveMaximum>109 !maximum=@round type=integer
        - minimum>1 maximum>109 type=integer
        - maximum|exclusiveMaximum<0 type=integer
        - minimum|exclusiveMinimum<0 minimum|exclusiveMinimum>-11 !maximum|exclusiveMaximum type=integer
        - minimum<-109 minimum>-2147483648 type=integer
        - minimum>1 minimum<10 !maximum|exclusiveMaximum type=integer
        - exclusiveMinimum>0 exclusiveMinimum<9 !maximum|exclusiveMaximum type=integer
      partly: '@bounds'
      reason: its ranges are approximate, and many let a number past the bound
      last: true
    raw-length:
      if: ['maxLength>0 maxLength<2147483648 type=string', minLength>0 type=string, minLength !maxLength type=string]
      fault: broken-json
      reason: a string with a length takes raw control characters, and no escapes
      witness: "\t"
    wide-names: null
    boolean-item: {if: prefixItems~false type=array, fault: rejected, reason: an item of a tuple cannot be false}
    too-few-names: null
    quoted-name:
      before: odd-names
      if: properties%quote type=object !patternProperties>0 !propertyNames
      fault: rejected
      reason: a name with a quote breaks the grammar that it writes
    raw-name:
      before: odd-names
      if: properties%backslash|control type=object !patternProperties>0 !propertyNames
      fault: broken-json
      reason: a name is written without its escapes
    odd-names: {if: properties type=object, shadowed: any}
    keys-beside-others: null
    several-keys: {if: patternProperties>1 type=object, partly: patternProperties, parses: properties required, closed: true, last: true}
    keys: {if: patternProperties>0 type=object, enforces: patternProperties, parses: properties required, closed: true, last: true}
    names-beside-properties: null
    names: {if: propertyNames !patternProperties>0 type=object, enforces: propertyNames, parses: properties required @others, last: true}
