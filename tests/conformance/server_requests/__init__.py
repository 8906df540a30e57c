"""Compares the profiles of servers with the real ones, on generated requests."""
