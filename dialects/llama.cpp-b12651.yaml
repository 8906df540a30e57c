format_version: 1
name: llama.cpp
version: b12651
kind: backend
extends: llama.cpp@b9222
measured_on: llama.cpp b12651, from llama-cpp-python 0.3.38

readers:
  main:
    translation: checked
    escapes: {'-': literal}
    groups: {'(?': reject}
    max_count: 2000
    max_count_product: 2000

contexts:
  schema: {match: whole, json: raw, strips_anchors: true, unanchored: drop}

grammars:
  bnf:
    escapes: '"\[]-nrtxuU'
    tokens: lists
    max_count_product: 2000
    drops_large_maximum: true
    max_nesting: 256
    max_chain: 256

keywords:
  looks_up_first: false
  all_of: members-or-one
  rounds_bounds: true
  cases:
    odd-format: {if: 'format!:string !$ref !oneOf !anyOf !const !enum', fault: rejected, reason: &odd this value is of the wrong kind}
    no-branches: {if: [oneOf<1, anyOf<1 !oneOf, 'type:list type<1'], fault: rejected, reason: the list is empty}
    empty-enum: {if: ['enum!:list', enum<1], fault: rejected, reason: this must be a list that is not empty}
    odd-members:
      before: odd-names
      if: ['properties!:map type=object', 'additionalProperties!:map|boolean type=object']
      fault: rejected
      reason: *odd
    odd-names:
      if: properties%backslash|quote|control additionalProperties!=false type=object
      fault: broken-json
      reason: beside other members, the declared names are pasted into the grammar, which they can also break
      help: forbid other members
    odd-items:
      if: ['items:boolean type=array', 'minItems|maxItems!:integer !items:list !prefixItems type=array']
      fault: rejected
      reason: *odd
    no-array:
      if: [minItems>maxItems maxItems>1 items type=array, minItems>maxItems maxItems>1 !prefixItems type=array]
      fault: unparsed
      reason: the minimum is above the maximum
    long-array:
      if: [minItems>2001 items type=array, minItems>2001 !prefixItems type=array,
           maxItems>1997 maxItems<2002 !minItems>0 items type=array,
           maxItems>1997 maxItems<2002 !minItems>0 !prefixItems type=array]
      fault: unparsed
      reason: a count must stay below about 2000
    endless-array:
      before: array
      if: [maxItems>2001 items type=array, maxItems>2001 !prefixItems type=array]
      enforces: items minItems
      parses: maxItems
      reason: &endless a maximum above 2000 is read as none
      last: true
    array: {if: [items type=array, '!prefixItems type=array'], enforces: items minItems maxItems, last: true}
    untyped-string: {if: [pattern|minLength|maxLength !type, format=@formats !type], type: string}
    odd-length: {before: pattern, if: 'minLength|maxLength!:integer type=string', fault: rejected, reason: *odd}
    no-string: {if: minLength>maxLength maxLength>0 type=string, fault: unparsed, reason: the minimum is above the maximum}
    long-string: {if: minLength>2000 type=string, fault: unparsed, reason: a least length cannot be above 2000}
    endless-string:
      before: lengths
      if: maxLength>2000 type=string
      enforces: minLength
      parses: maxLength
      reason: *endless
      last: true
    empty-schema: null

server:
  runs_unparsed: false
  replay: {unenforced: []}
  ignores:
    any-object: {fields: [response_format, text.format], when: response_format.type|text.format.type=json_object json_schema, reason: json_schema takes its place, help: send only one of the two}
    flat-schema: {when: [response_format.json_schema response_format.type=json_schema], reason: response_format.json_schema takes its place}
    replaced-schema: {when: response_format.type|text.format.type=json_schema}
  fields:
    responses: '@own @format text.format text.format.schema'
  refusals:
    unknown-text-format: {when: text.format.type!=text|json_object|json_schema, apis: [responses], reason: such a type of format}
  tools:
    kinds:
      json: {yields_when: &any-object response_format.type|text.format.type=json_schema}
      xml: {yields_when: *any-object}
