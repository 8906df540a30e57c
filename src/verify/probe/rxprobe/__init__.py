"""Asks real regex engines and structured-output backends what a pattern allows.

The protocol is described in docs/conformance.md.
"""
