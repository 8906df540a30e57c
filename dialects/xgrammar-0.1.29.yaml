format_version: 1
name: xgrammar
version: 0.1.29
extends: xgrammar@0.2.3
measured_on: xgrammar 0.1.29

readers:
  main:
    empty_branch: last-in-group
