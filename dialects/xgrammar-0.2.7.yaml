format_version: 1
name: xgrammar
version: 0.2.7
extends: xgrammar@0.2.8
measured_on: xgrammar 0.2.7

# Classes go wrong beyond ASCII: [^а-я] still takes Cyrillic, and [一-龥] loses U+9000 to U+9F7F.
readers:
  main:
    faults: [byte-negation, cut-ranges]
  automaton:
    faults: [cut-sets]
