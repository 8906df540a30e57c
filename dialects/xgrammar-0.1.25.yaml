format_version: 1
name: xgrammar
version: 0.1.25
extends: xgrammar@0.1.29
measured_on: xgrammar 0.1.25

# The dot and every class that is not negated match one byte.
readers:
  main:
    faults: [byte-negation, byte-classes]
