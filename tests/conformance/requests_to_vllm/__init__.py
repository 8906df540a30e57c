"""Compares the vLLM profiles with the installed vLLM, on generated requests."""
