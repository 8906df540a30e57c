"""A backend as the installed vLLM sets it up for a tokenizer, with default options."""

from __future__ import annotations

import functools
import importlib
import json
import types
from collections.abc import Callable
from typing import Any

from conformance.tokens.paths import Masks, Tokens
from rxprobe.engine import schema_for
from rxprobe.protocol import Case, ProbeError, RejectedError

CLASSES = {
    "xgrammar": "XgrammarBackend",
    "guidance": "GuidanceBackend",
    "outlines": "OutlinesBackend",
}
_PACKAGE = "vllm.v1.structured_output"


class ServedBackend:
    def __init__(self, name: str, tokenizer: Any) -> None:
        options = types.SimpleNamespace(
            disable_any_whitespace=False, disable_additional_properties=False
        )
        config = types.SimpleNamespace(
            structured_outputs_config=options, model_config=None, speculative_config=None
        )
        module = importlib.import_module(f"{_PACKAGE}.backend_{name}")
        self._backend = getattr(module, CLASSES[name])(config, tokenizer, len(tokenizer))
        self._kinds = importlib.import_module(f"{_PACKAGE}.backend_types").StructuredOutputOptions
        torch = importlib.import_module("torch")
        self._bitmask = torch.zeros((1, (len(tokenizer) + 31) // 32), dtype=torch.int32)

    def compile(self, case: Case) -> Masks:
        """Raises RejectedError. The masks raise ProbeError if the backend gives up."""
        request = (self._kinds.REGEX, case.pattern)
        if case.context != "regex":
            request = (self._kinds.JSON, json.dumps(schema_for(case)))
        try:
            cursor = _Cursor(lambda: self._backend.compile_grammar(*request), self._bitmask)
        except Exception as error:
            raise RejectedError(str(error)) from error
        return functools.lru_cache(4096)(cursor.mask)


class _Cursor:
    """Starts over to go back, since vLLM lets a grammar take back only speculated tokens."""

    def __init__(self, start: Callable[[], Any], bitmask: Any) -> None:
        self._start = start
        self._bitmask = bitmask
        self._grammar = start()
        self._fed: Tokens = ()

    def mask(self, tokens: Tokens) -> int:
        if tokens[: len(self._fed)] != self._fed:
            self._grammar.reset()
            self._fed = ()
        taken = all(self._grammar.accept_tokens("", [token]) for token in tokens[len(self._fed) :])
        self._fed = tokens
        if taken:
            self._grammar.fill_bitmask(self._bitmask, 0)
        # guidance allows the end token after an error, which is not to pass for a match.
        error = self._grammar.ll_matcher.get_error() if hasattr(self._grammar, "ll_matcher") else ""
        if error and "NoExtension" not in error:
            raise ProbeError(error)
        if error or not taken:
            self._grammar, self._fed = self._start(), ()
            return 0
        return int.from_bytes(self._bitmask.numpy().tobytes(), "little")
