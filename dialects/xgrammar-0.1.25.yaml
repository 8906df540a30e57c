format_version: 1
name: xgrammar
version: 0.1.25
extends: xgrammar@0.1.29
measured_on: xgrammar 0.1.25

# It reads patterns just as 0.1.29 does.
