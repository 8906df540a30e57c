"""llguidance, with the options that vLLM passes by default."""

from __future__ import annotations

import importlib
import json
from typing import Any

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.engine import Backend, installed
from rxprobe.protocol import BNF, TAG, Message, ProbeError


class _ByteTokenizer:
    eos_token_id = END_TOKEN
    bos_token_id = None
    tokens = VOCABULARY
    special_token_ids = (END_TOKEN,)

    def __call__(self, text: bytes) -> list[int]:
        return list(text)


class _Matcher(Decoder):
    """An error is final for llguidance, so a dead end is left by way of an untouched copy."""

    def __init__(self, matcher: Any) -> None:
        super().__init__()
        self._untouched = matcher
        self._matcher = matcher.deep_copy()
        self._tokens: list[int] = []

    def next_mask(self) -> int:
        mask = int.from_bytes(self._matcher.compute_bitmask(), "little")
        return 0 if self._at_dead_end() else mask

    def feed(self, byte: int) -> bool:
        self._matcher.consume_token(byte)
        if self._at_dead_end():
            return False
        self._tokens.append(byte)
        return True

    def rewind(self, count: int) -> None:
        del self._tokens[-count:]
        if not self._matcher.rollback(count):
            self._replay()

    def _at_dead_end(self) -> bool:
        if not self._matcher.is_error():
            return False
        error = self._matcher.get_error()
        # After a rollback, a mask can hold a byte that is then refused.
        if "NoExtension" not in error and "doesn't satisfy the grammar" not in error:
            raise ProbeError(f"failed while decoding: {error}")
        self._replay()
        return True

    def _replay(self) -> None:
        self._matcher = self._untouched.deep_copy()
        self._matcher.consume_tokens(self._tokens)


class Adapter(Backend):
    def __init__(self) -> None:
        self._library = library = importlib.import_module("llguidance")
        self._tokenizer = library.LLTokenizer(library.TokenizerWrapper(_ByteTokenizer()))

    def version(self) -> Message:
        return installed("llguidance")

    def compile_regex(self, pattern: str) -> Decoder:
        return self._start(self._library.grammar_from("regex", pattern))

    def compile_schema(self, schema: str) -> Decoder:
        options = {"whitespace_flexible": True}
        return self._start(self._library.LLMatcher.grammar_from_json_schema(schema, options))

    def compile_grammar(self, text: str, syntax: str) -> Decoder:
        if syntax == TAG:
            return self._start(self._tag_grammar(json.loads(text)))
        if syntax == BNF:
            text = importlib.import_module("llguidance.gbnf_to_lark").gbnf_to_lark(text)
        return self._start(self._library.LLMatcher.grammar_from_lark(text))

    def _tag_grammar(self, tag: Message) -> str:
        """Each structure goes with the first trigger that starts it, as the servers have it."""
        parts = []
        for structure in tag["structures"]:
            begin, schema = structure["begin"], json.dumps(structure["schema"])
            triggers = [trigger for trigger in tag["triggers"] if begin.startswith(trigger)]
            if not triggers:
                raise ValueError(f"no trigger starts {begin!r}")
            parts.append(
                self._library.StructTag(
                    trigger=triggers[0], begin=begin, grammar=schema, end=structure["end"]
                )
            )
        return str(self._library.StructTag.to_grammar(parts))

    def _start(self, grammar: str) -> Decoder:
        matcher = self._library.LLMatcher(self._tokenizer, grammar, log_level=0)
        if matcher.is_error():
            raise ValueError(matcher.get_error())
        return _Matcher(matcher)
