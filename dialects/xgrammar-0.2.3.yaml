format_version: 1
name: xgrammar
version: 0.2.3
extends: xgrammar@0.2.7
measured_on: xgrammar 0.2.3

readers:
  main:
    sets:
      characters: Any but U+D800-U+DFFF
      bracket/space: U+0009-U+000D U+0020 U+00A0 [
    escapes:
      S: not-set bracket/space
    class_escapes:
      S: text \x00-\x08\x0E-\x1F\x21-\x9F\xA1-\U0010FFFF
    ends_at_nul: true

# There is no second reader yet: the grammar of the pattern is pasted between quotes.
contexts:
  schema: {match: whole, json: raw, ungrouped: true, self_contained: true}
  patternProperties:
    {match: whole, json: raw, ungrouped: true, self_contained: true, runs_into_value: true}

grammars:
  tags:
    options: [any_text.excludes, triggered_tags.excludes, json_schema.style, json_schema.any_order]
    styles: [json, qwen_xml, minimax_xml, deepseek_xml, glm_xml]
    max_depth: 0
    search: restarting
  lark: null

  bnf:
    attributes: false
    macros: [TagDispatch, Token, ExcludeToken, TokenTagDispatch]

keywords:
  cases:
    multiple: null
    no-branches: {if: [anyOf<1, oneOf<1 !anyOf], fault: rejected, reason: there must be a branch}
    whole-tuple: {before: array, if: prefixItems type=array, whole_tuple: true}
    wide-names:
      before: odd-names
      if: ['properties%non-ascii type=object @others:map !patternProperties>0 !propertyNames', properties%non-ascii type=object @others=true !patternProperties>0 !propertyNames]
      fault: rejected
      reason: beside other members, a declared name must be ASCII
    names-when-closed: null
    names: {if: propertyNames !properties>0 !patternProperties>0 type=object, enforces: propertyNames, parses: '@others', last: true}
