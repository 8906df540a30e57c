format_version: 1
name: guidance
version: 0.7.30
extends: guidance@1.3.0
measured_on: llguidance 0.7.30

grammars:
  lark:
    takes_token_wildcards: false
    options: [no_forcing, allow_invalid_utf8]

  bnf:
    max_nesting: 0
