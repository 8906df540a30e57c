"""outlines-core, with the options that vLLM passes by default; or outlines 0.1."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Hashable
from typing import Any

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.engine import Backend, installed, schema_for
from rxprobe.engines import outlines_fsm
from rxprobe.protocol import DOCUMENT, Case, Message


class _IndexCursor(Decoder):
    """Reads the index as vLLM's `Guide` does, but keeps the states, so that equal ones merge."""

    def __init__(self, index: Any) -> None:
        super().__init__()
        self._index = index
        self._states = [index.get_initial_state()]
        self._state_masks: dict[int, int] = {}

    def next_mask(self) -> int:
        state = self._states[-1]
        if state not in self._state_masks:
            tokens = self._index.get_allowed_tokens(state) or ()
            self._state_masks[state] = sum(1 << token for token in tokens)
        return self._state_masks[state]

    def feed(self, byte: int) -> bool:
        state = self._index.get_next_state(self._states[-1], byte)
        if state is not None:
            self._states.append(state)
        return state is not None

    def rewind(self, count: int) -> None:
        del self._states[-count:]

    def identity(self, prefix: bytes) -> Hashable | None:
        return int(self._states[-1]) if self.seek(prefix) else None


class _Library:
    def __init__(self, core: Any) -> None:
        self.schemas = importlib.import_module("outlines_core.json_schema")
        tokens = {VOCABULARY[byte]: [byte] for byte in range(END_TOKEN)}
        vocabulary = core.Vocabulary(END_TOKEN, tokens)
        # Schemas that differ only in a keyword that outlines ignores share one slow regex.
        self._index = functools.lru_cache(4)(lambda regex: core.Index(regex, vocabulary))

    def version(self) -> Message:
        return installed("outlines-core")

    def compile(self, regex: str) -> Decoder:
        return _IndexCursor(self._index(regex))


class Adapter(Backend):
    def __init__(self) -> None:
        core = importlib.import_module("outlines_core")
        self.library = _Library(core) if hasattr(core, "Index") else outlines_fsm.Library()

    def version(self) -> Message:
        return self.library.version()

    def compile(self, case: Case) -> Decoder:
        if case.context == "schema" and isinstance(self.library, outlines_fsm.Library):
            case = Case(outlines_fsm.enclosed(schema_for(case)), DOCUMENT)
        return super().compile(case)

    def compile_regex(self, pattern: str) -> Decoder:
        return self.library.compile(pattern)

    def compile_schema(self, schema: str) -> Decoder:
        return self.compile_regex(self.library.schemas.build_regex_from_schema(schema))
