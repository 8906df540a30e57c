format_version: 1
name: xgrammar
version: 0.2.7
extends: xgrammar@0.2.8
measured_on: xgrammar 0.2.7
