format_version: 1
name: xgrammar
version: 0.1.29
extends: xgrammar@0.2.3
measured_on: xgrammar 0.1.29

# The dot and every class that is not negated match one byte, (|a) is refused, and Jan|Jun|Jul
# allows Jal.
readers:
  main:
    sets:
      never-emitted: U+0000
    empty_branch: last-in-group
    faults: [byte-negation, byte-classes, crossed-branches, inlined-branches]
    unrolled_counts: 128
  quoted:
    like: main
    faults: [byte-negation, byte-classes, crossed-branches]

contexts:
  schema: {reader: quoted, match: whole, json: raw, ungrouped: true, self_contained: true}
  patternProperties:
    reader: quoted
    match: whole
    json: raw
    ungrouped: true
    self_contained: true
    runs_into_value: true
