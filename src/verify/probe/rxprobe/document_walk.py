"""Samples whole documents that a backend can emit for a schema, by following its masks."""

from __future__ import annotations

import dataclasses
import json
import random
from collections.abc import Iterator

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.walk import choose_byte, well_formed_next

MAX_BYTES = 3000

_QUOTE, _BACKSLASH = b'"\\'
_SPACE = sum(1 << byte for byte in b" \t\n\r")
_CLOSERS = b'"}],'
_OPENERS = b'"{[-0123456789tfn,.e'


@dataclasses.dataclass(frozen=True)
class Hints:
    """Texts at the edges of a schema, which single random bytes would seldom spell."""

    names: list[bytes]
    values: list[bytes]
    patterns: bytes


def hints_of(schema: object) -> Hints:
    names, values = {"a", ""}, {"null", "true", "0", "0.5", '"a"', "[]", "{}"}
    patterns: set[str] = set()
    for key, value in _members(schema):
        if key in ("properties", "required", "dependentRequired") and isinstance(
            value, (dict, list)
        ):
            names.update(name for name in value if isinstance(name, str))
        elif key == "patternProperties" and isinstance(value, dict):
            patterns.update(value)
        elif key == "pattern" and isinstance(value, str):
            patterns.add(value)
        elif isinstance(value, (int, float)) and not isinstance(value, bool):
            values.update(json.dumps(value + step) for step in (-1, -0.5, 0, 0.5, 1))
    return Hints(
        [json.dumps(name, ensure_ascii=False).encode(errors="ignore") for name in sorted(names)],
        [value.encode() for value in sorted(values)],
        "".join(sorted(patterns)).encode(errors="ignore")[:400],
    )


def _members(value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from value.items()
    if isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _members(part)


class _Position:
    """Where a text stands in JSON's syntax, as far as it keeps to that."""

    def __init__(self) -> None:
        self.text = b""
        self.string_start: int | None = None
        self._is_escaped = False
        self._brackets = bytearray()
        self._last = 0

    def add(self, more: bytes) -> None:
        for byte in more:
            if self.string_start is not None:
                if byte == _QUOTE and not self._is_escaped:
                    self.string_start = None
                self._is_escaped = byte == _BACKSLASH and not self._is_escaped
            elif byte == _QUOTE:
                self.string_start = len(self.text)
            elif byte in b"{[":
                self._brackets.append(byte)
            elif byte in b"}]":
                del self._brackets[-1:]
            self._last = self._last if _SPACE >> byte & 1 else byte
            self.text += VOCABULARY[byte]

    def fitting(self, hints: Hints) -> list[bytes]:
        if self.string_start is not None or self._last not in b"\0{[,:":
            return []
        is_name = self._brackets.endswith(b"{") and self._last != ord(":")
        return hints.names if is_name else hints.values


def walk_document(decoder: Decoder, rng: random.Random, hints: Hints) -> str | None:
    """One text that ends with the end token, or None if the walk got lost."""
    position = _Position()
    wander = rng.choice((0, 8, 30, 100, 400))
    string_length = rng.choice((1, 2, 4, 12))
    while len(position.text) < MAX_BYTES:
        text = position.text
        mask = decoder.mask(text)
        well_formed = well_formed_next(text)
        allowed = mask & well_formed
        is_leaving = len(text) >= wander
        if position.string_start is None and allowed & ~_SPACE and rng.random() < 0.97:
            allowed &= ~_SPACE
        may_end = mask >> END_TOKEN & 1 and well_formed & 1
        if may_end and (not allowed & ~_SPACE or rng.random() < (0.6 if is_leaving else 0.3)):
            return text.decode()
        if not allowed:
            return None
        fitting = position.fitting(hints)
        hint = rng.choice(fitting) if fitting and rng.random() < 0.5 else None
        if hint and decoder.extend(text, hint):
            position.add(hint)
        elif not allowed & (allowed - 1):
            position.add(VOCABULARY[allowed.bit_length() - 1])
        elif position.string_start is None:
            position.add(VOCABULARY[_between_strings(allowed, rng, is_leaving=is_leaving)])
        else:
            inside = text[position.string_start + 1 :]
            is_long = len(inside) >= string_length
            byte = choose_byte(allowed, inside, hints.patterns, rng, leaving=is_long)
            position.add(VOCABULARY[byte])
    return None


def _between_strings(allowed: int, rng: random.Random, *, is_leaving: bool) -> int:
    for favoured, chance in ((_CLOSERS[1:3], 0.8 * is_leaving), (_CLOSERS, 0.4), (_OPENERS, 0.7)):
        choices = [byte for byte in favoured if allowed >> byte & 1]
        if choices and rng.random() < chance:
            return rng.choice(choices)
    return choose_byte(allowed, b"", b"", rng, leaving=False)
