format_version: 1
name: guidance
version: 1.3.0
extends: guidance@1.7.6
measured_on: llguidance 1.3.0
