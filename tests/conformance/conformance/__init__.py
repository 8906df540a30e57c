"""Checks rxcompat against the real engines, and records their answers."""

import pathlib

ROOT = pathlib.Path(__file__).resolve().parents[3]


class FatalError(Exception):
    """The run cannot go on; the message says why."""
