"""outlines 0.1, as SGLang calls it. Its `RegexGuide` is that of outlines-core 0.1, on interegular.

It can refuse the bytes of a character that the regex names, and still take that character as one
token. So the vocabulary has both: the 256 bytes, and each such character whole.
"""

from __future__ import annotations

import collections
import functools
import importlib
import json
import sys
import types
from collections.abc import Hashable, Iterable
from importlib import metadata
from typing import Any

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.engine import installed
from rxprobe.protocol import Message

_DEAD = -1


def enclosed(string: Message) -> str:
    """A schema with the same texts, in which the string is a part, as it nearly always is. In one
    that is the whole schema, a look-ahead could reach past the end, and would not be refused."""
    return json.dumps({"allOf": [string, {"allOf": []}]})


class _Tokenizer:
    def __init__(self, characters: Iterable[str]) -> None:
        self.tokens: list[bytes | str] = [*VOCABULARY, *characters]
        self.vocabulary = {token: number for number, token in enumerate(self.tokens)}
        self.eos_token_id = END_TOKEN
        self.special_tokens = {VOCABULARY[END_TOKEN]}

    def convert_token_to_string(self, token: bytes | str) -> str:
        return token if isinstance(token, str) else token.decode(errors="replace")


class _Cursor(Decoder):
    """A position is the state that single bytes lead to, the state before the character that is
    under way, and the bytes of that character so far."""

    def __init__(self, guide: Any, tokenizer: _Tokenizer) -> None:
        super().__init__()
        self._guide = guide
        self._tokenizer = tokenizer
        self._positions = [(guide.initial_state, guide.initial_state, b"")]
        self._allowed: dict[int, tuple[int, dict[bytes, int]]] = {_DEAD: (0, {})}

    def _masks_at(self, state: int) -> tuple[int, dict[bytes, int]]:
        """That of the single bytes; and for each start of a whole character, of its next byte."""
        if state not in self._allowed:
            single = 0
            spelled: dict[bytes, int] = collections.defaultdict(int)
            for token in self._guide.get_next_instruction(state).tokens:
                if token <= END_TOKEN:
                    single |= 1 << token
                    continue
                encoded = str(self._tokenizer.tokens[token]).encode()
                for length, byte in enumerate(encoded):
                    spelled[encoded[:length]] |= 1 << byte
            self._allowed[state] = single, spelled
        return self._allowed[state]

    def next_mask(self) -> int:
        state, before, pending = self._positions[-1]
        return self._masks_at(state)[0] | self._masks_at(before)[1].get(pending, 0)

    def feed(self, byte: int) -> bool:
        if not self.next_mask() >> byte & 1:
            return False
        state, before, pending = self._positions[-1]
        state, pending = self._guide.get_next_state(state, byte), pending + VOCABULARY[byte]
        if len(pending) < 1 + sum(pending[0] >= first for first in (0xC0, 0xE0, 0xF0)):
            self._positions.append((state, before, pending))
            return True
        if state == _DEAD:
            state = self._guide.get_next_state(before, self._tokenizer.vocabulary[pending.decode()])
        self._positions.append((state, state, b""))
        return True

    def rewind(self, count: int) -> None:
        del self._positions[-count:]

    def identity(self, prefix: bytes) -> Hashable | None:
        return self._positions[-1] if self.seek(prefix) else None


class Library:
    def __init__(self) -> None:
        # The guide needs PyTorch only to wrap lists of tokens, and this process has no other use
        # for it.
        torch: Any = types.ModuleType("torch")
        torch.tensor = lambda tokens, **_options: tokens
        sys.modules.setdefault("torch", torch)
        self._guides = importlib.import_module("outlines_core.fsm.guide")
        self._interegular = importlib.import_module("interegular")
        self.schemas = importlib.import_module("outlines_core.fsm.json_schema")
        self._guide = functools.lru_cache(4)(self._build)

    def version(self) -> Message:
        """Later releases of outlines also use this core, but their numbers are those of others."""
        try:
            outer = installed("outlines")
        except metadata.PackageNotFoundError:
            return installed("outlines-core")
        return outer if outer["version"].startswith("0.1.") else installed("outlines-core")

    def compile(self, regex: str) -> Decoder:
        return _Cursor(*self._guide(regex))

    def _build(self, regex: str) -> tuple[Any, _Tokenizer]:
        symbols = self._interegular.parse_pattern(regex).get_alphabet(self._interegular.REFlags(0))
        named = [symbol for symbol in symbols if isinstance(symbol, str) and not symbol.isascii()]
        tokenizer = _Tokenizer(sorted(named))
        return self._guides.RegexGuide.from_regex(regex, tokenizer), tokenizer
