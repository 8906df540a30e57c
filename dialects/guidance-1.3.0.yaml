format_version: 1
name: guidance
version: 1.3.0
extends: guidance@1.7.6
measured_on: llguidance 1.3.0

# As in 1.7.6, but escaping a literal for JSON loses what follows it.
contexts:
  schema: &string
    reader: json
    match: search
    anchors: outermost
    leaks_quotes: true
    escapes_delete: true
    cuts_after_escapes: true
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
  lark: {max_terminal_chain: 3160}

keywords:
  lists:
    formats: date date-time duration email hostname ipv4 ipv6 time unknown uuid
  cases:
    format: {if: 'format!=@formats type=string', fault: rejected, reason: it does not know this format}
    merged-keys:
      before: typed
      if:
        - additionalProperties!=true $ref
        - additionalProperties!=true anyOf/patternProperties
        - additionalProperties!=true allOf/patternProperties
        - allOf/additionalProperties!=true allOf/patternProperties allOf>1
      fault: widened
      reason: in a merge, the patternProperties of one schema may pass the additionalProperties of another
      help: merge the schemas yourself
    keys-beside-properties: {before: one-optional-member, if: patternProperties properties>0 type=object, partly: patternProperties}
