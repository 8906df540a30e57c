"""LM Format Enforcer, through the token enforcer that vLLM asks for its masks.

It works on decoded tokens, so its vocabulary is one of characters: ASCII, a few others, and those
of the request. Its masks are then spelled out in bytes.
"""

from __future__ import annotations

import collections
import dataclasses
import functools
import importlib
import json
import logging
import types
from collections.abc import Callable, Hashable
from typing import Any

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.engine import Backend, installed
from rxprobe.protocol import DOCUMENT, Case, Message, RejectedError, Request

RECENT_PATTERNS = 64

_ALWAYS_KNOWN = "".join(map(chr, range(0x80))) + "\xa0\xe9\u0416\u0663\u2028\u4e2d\U0001f600"
# A string with a pattern stands in a property, as in nearly every schema. At the root it would be
# built before the tokenizer is known, and its dot would take only part of ASCII.
_BEFORE_STRING, _AFTER_STRING = '{"v":', "}"


class _RaiseLogged(logging.Handler):
    """The library logs what goes wrong while it decodes, and ends the text there."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]


def _string_state(parser: Any) -> Hashable | None:
    """All that decides the mask inside a string with a pattern; None anywhere else."""
    top = parser.object_stack[-1] if parser.object_stack else None
    regex = getattr(top, "regex_parser", None)
    if top is None or regex is None or top.seen_closing_quote or not top.seen_opening_quote:
        return None
    return id(regex.context), regex.current_state, parser.num_consecutive_whitespaces


@dataclasses.dataclass(frozen=True)
class _Frame:
    """Text around the emitted text, which the decoder supplies itself."""

    before: str = ""
    after: str = ""


class _Enforcer(Decoder):
    def __init__(self, enforcer: Any, characters: str, frame: _Frame) -> None:
        super().__init__()
        self._enforcer = enforcer
        self._characters = characters
        self._tokens = {character: token for token, character in enumerate(characters)}
        self._frame = frame
        self._text = b""
        self._next_bytes: dict[Hashable, dict[bytes, int]] = {}
        for length in range(len(frame.before) + 1):
            self._allowed(frame.before[:length])

    def _allowed(self, text: str) -> list[int]:
        tokens = [self._tokens[character] for character in text]
        try:
            allowed: list[int] = self._enforcer.get_allowed_tokens(tokens).allowed_tokens
        except MemoryError:
            raise
        except Exception as error:
            raise RejectedError(f"while decoding: {type(error).__name__}: {error}") from error
        return allowed

    def _spell(self, allowed: list[int]) -> dict[bytes, int]:
        """For each start of an allowed character, the bytes that may follow it."""
        key = tuple(allowed)
        if key not in self._next_bytes:
            masks = self._next_bytes[key] = collections.defaultdict(int)
            for token in allowed:
                spelled = self._characters[token : token + 1].encode()
                for length, byte in enumerate(spelled):
                    masks[spelled[:length]] |= 1 << byte
        return self._next_bytes[key]

    def _ends(self, text: str) -> bool:
        for character in self._frame.after:
            if self._tokens[character] not in self._allowed(text):
                return False
            text += character
        return len(self._characters) in self._allowed(text)

    def next_mask(self) -> int:
        whole = self._text.decode(errors="ignore")
        pending = self._text[len(whole.encode()) :]
        text = self._frame.before + whole
        mask = self._spell(self._allowed(text))[pending]
        if pending or not self._ends(text):
            return mask
        into_frame = sum(1 << ord(character) for character in self._frame.after[:1])
        return mask & ~into_frame | 1 << END_TOKEN

    def feed(self, byte: int) -> bool:
        self._text += VOCABULARY[byte]
        return True

    def rewind(self, count: int) -> None:
        self._text = self._text[:-count]


def _remembering(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    @functools.lru_cache(maxsize=RECENT_PATTERNS)
    def parse_once(pattern: str) -> Any:
        return types.SimpleNamespace(to_fsm=functools.cache(parse(pattern).to_fsm))

    return parse_once


def _with_enums(schema: Message) -> Message:
    """The library fails on a numeric `const`, which the schemas for keys use as a mark."""
    return {"enum": [schema["const"]]} if "const" in schema else schema


class Adapter(Backend):
    def __init__(self) -> None:
        self._library = importlib.import_module("lmformatenforcer")
        # The library's own hook for reusing a mask, which it leaves unused in schemas.
        self._library.JsonSchemaParser.cache_key = _string_state
        # Each request has its own vocabulary, so it compiles anew; the automaton is the dear part.
        interegular: Any = importlib.import_module("interegular")
        interegular.parse_pattern = _remembering(interegular.parse_pattern)
        logging.getLogger().addHandler(_RaiseLogged())
        self._characters = _ALWAYS_KNOWN
        self._context = DOCUMENT

    def version(self) -> Message:
        return installed("lm-format-enforcer")

    def answer(self, case: Case, request: Request) -> Message:
        wanted = "".join([_ALWAYS_KNOWN, case.pattern, *request.texts, *request.values])
        self._characters = "".join(
            character for character in dict.fromkeys(wanted) if not "\ud800" <= character < "\ue000"
        )
        self._context = case.context
        self._latest = None
        return super().answer(case, request)

    def compile_regex(self, pattern: str) -> Decoder:
        return self._start(self._library.RegexParser(pattern), _Frame())

    def compile_schema(self, schema: str) -> Decoder:
        frame = _Frame()
        parsed = json.loads(schema, object_hook=_with_enums if self._context == "key" else None)
        if self._context == "schema":
            frame = _Frame(_BEFORE_STRING, _AFTER_STRING)
            parsed = {"type": "object", "properties": {"v": parsed}, "required": ["v"]}
        parser = self._library.JsonSchemaParser
        # Shared by all requests, though each entry holds the vocabulary of the first.
        parser._Context.regex_parser_cache.clear()
        return self._start(parser(parsed), frame)

    def _start(self, parser: Any, frame: _Frame) -> Decoder:
        characters = self._characters
        vocabulary = self._library.TokenEnforcerTokenizerData(
            [(token, character, True) for token, character in enumerate(characters)],
            lambda tokens: "".join(characters[token] for token in tokens),
            eos_token_id=len(characters),
            use_bitmask=False,
            vocab_size=len(characters) + 1,
        )
        return _Enforcer(self._library.TokenEnforcer(vocabulary, parser), characters, frame)
