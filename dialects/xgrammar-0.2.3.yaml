format_version: 1
name: xgrammar
version: 0.2.3
extends: xgrammar@0.2.7
measured_on: xgrammar 0.2.3

contexts:
  schema: {match: whole, json: raw, ungrouped: true}
