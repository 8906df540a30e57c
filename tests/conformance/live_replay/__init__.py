"""Runs `rxcompat replay` against a real server that has a real model."""
