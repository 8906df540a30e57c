"""xgrammar, with the options that vLLM passes by default."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import json
import sys
import types
from typing import Any

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.engine import Backend, installed
from rxprobe.protocol import BNF, LARK, Message


class _Placeholder:
    def __init__(self, *_arguments: object, **_options: object) -> None:
        pass


class _StandIn(types.ModuleType):
    """Satisfies an import that xgrammar needs only for tensors and real tokenizers."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Placeholder


def _import_xgrammar() -> Any:
    # tvm_ffi adapts itself to torch if it finds one, so it must not meet a stand-in.
    with contextlib.suppress(ImportError):
        importlib.import_module("tvm_ffi")
    for name in ("torch", "transformers"):
        if name not in sys.modules and importlib.util.find_spec(name) is None:
            sys.modules[name] = _StandIn(name)
    return importlib.import_module("xgrammar")


class _Matcher(Decoder):
    def __init__(self, matcher: Any, bitmask: Any) -> None:
        super().__init__()
        self._matcher = matcher
        self._bitmask = bitmask

    def next_mask(self) -> int:
        self._matcher.fill_next_token_bitmask(self._bitmask)
        return int.from_bytes(self._bitmask.tobytes(), "little")

    def feed(self, byte: int) -> bool:
        return bool(self._matcher.accept_token(byte))

    def rewind(self, count: int) -> None:
        self._matcher.rollback(count)


class Adapter(Backend):
    def __init__(self) -> None:
        self._library = library = _import_xgrammar()
        tokenizer = library.TokenizerInfo(VOCABULARY, stop_token_ids=[END_TOKEN])
        self._compiler = library.GrammarCompiler(tokenizer, max_threads=1, cache_enabled=False)
        shape = library.get_bitmask_shape(1, len(VOCABULARY))
        self._bitmask = importlib.import_module("numpy").zeros(shape, dtype="int32")

    def version(self) -> Message:
        return installed("xgrammar")

    def compile_regex(self, pattern: str) -> Decoder:
        return self._start(self._compiler.compile_regex(pattern))

    def compile_schema(self, schema: str) -> Decoder:
        return self._start(self._compiler.compile_json_schema(schema, any_whitespace=True))

    def compile_grammar(self, text: str, syntax: str) -> Decoder:
        if syntax == BNF:
            return self._start(self._compiler.compile_grammar(text))
        if syntax == LARK:
            if not hasattr(self._compiler, "compile_lark"):
                raise ValueError("it does not read Lark")
            return self._start(self._compiler.compile_lark(text))
        tag = json.loads(text)
        if "structures" not in tag:
            return self._start(self._compiler.compile_structural_tag(text))
        items = [
            self._library.StructuralTagItem(
                begin=each["begin"], schema=json.dumps(each["schema"]), end=each["end"]
            )
            for each in tag["structures"]
        ]
        return self._start(self._compiler.compile_structural_tag(items, tag["triggers"]))

    def _start(self, grammar: Any) -> Decoder:
        return _Matcher(self._library.GrammarMatcher(grammar), self._bitmask)
