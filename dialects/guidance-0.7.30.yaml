format_version: 1
name: guidance
version: 0.7.30
extends: guidance@1.3.0
measured_on: llguidance 0.7.30

grammars:
  lark:
    max_rule_chain: 2780
    max_terminal_chain: 3090
    takes_token_wildcards: false
    options: [no_forcing, allow_invalid_utf8]

  bnf:
    max_nesting: 0
