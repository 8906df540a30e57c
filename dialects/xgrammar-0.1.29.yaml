format_version: 1
name: xgrammar
version: 0.1.29
extends: xgrammar@0.2.3
measured_on: xgrammar 0.1.29

# The dot and every class that is not negated match one byte, and (|a) is refused.
readers:
  main:
    sets:
      never-emitted: U+0000
    empty_branch: last-in-group
    faults: [byte-negation, byte-classes]
