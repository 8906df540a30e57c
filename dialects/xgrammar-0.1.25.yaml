format_version: 1
name: xgrammar
version: 0.1.25
extends: xgrammar@0.1.29
measured_on: xgrammar 0.1.25

# Counts are not written out yet, so fewer alternatives run into one another.
readers:
  main: {unrolled_counts: 0}
  quoted: {unrolled_counts: 0}
