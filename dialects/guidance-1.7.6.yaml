format_version: 1
name: guidance
version: 1.7.6
extends: guidance@1.9.1
measured_on: llguidance 1.7.6
