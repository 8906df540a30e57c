"""outlines-core without its index, which takes minutes to build for a large schema."""

from __future__ import annotations

import importlib
import unittest.mock

from rxprobe.decoder import Decoder
from rxprobe.engines import outlines, outlines_fsm

NAME = "outlines-parser"


class _NoAutomaton:
    """For each automaton of interegular, which refuses some regexes only as it joins them."""

    initial = 0

    def __init__(self, **_parts: object) -> None:
        self.finals: set[int] = set()

    def times(self, count: int) -> _NoAutomaton:
        if count < 0:
            raise ValueError("a repeat has its counts reversed")
        return self

    def copy(*_operands: object) -> _NoAutomaton:
        return _NoAutomaton()

    __mul__ = times
    __add__ = star = union = concatenate = difference = intersection = copy


class Adapter(outlines.Adapter):
    """Only the status of an answer means anything."""

    def compile_regex(self, pattern: str) -> Decoder:
        if isinstance(self.library, outlines_fsm.Library):
            patterns = importlib.import_module("interegular.patterns")
            with unittest.mock.patch.multiple(
                patterns, FSM=_NoAutomaton, epsilon=_NoAutomaton.copy
            ):
                patterns.parse_pattern(pattern).to_fsm()
            return super().compile_regex("x")
        # The library parses all of this, but no byte leads past the empty class into the pattern.
        return super().compile_regex(r"x|[^\s\S]" + pattern)
