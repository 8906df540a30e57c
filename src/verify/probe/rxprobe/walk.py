"""Samples texts that a backend can emit, by following its token masks at random."""

from __future__ import annotations

import functools
import itertools
import json
import random
from collections.abc import Iterator

from rxprobe.decoder import END_TOKEN, VOCABULARY, Decoder
from rxprobe.json_text import unquote

MAX_BYTES = 300


def _bits(*ranges: tuple[int, int]) -> int:
    return sum((2 << high) - (1 << low) for low, high in ranges)


_FIRST_BYTES = _bits((0x00, 0x7F), (0xC2, 0xF4))
# These would lead a walk out of its key and into the rest of the object.
_AROUND_KEY = sum(1 << byte for byte in b" \t\n\r:")
_CONTINUATION = _bits((0x80, 0xBF))
_SECOND_BYTES = {
    0xE0: _bits((0xA0, 0xBF)),
    0xED: _bits((0x80, 0x9F)),
    0xF0: _bits((0x90, 0xBF)),
    0xF4: _bits((0x80, 0x8F)),
}
# A walk picks a group and then a byte, so that the rare bytes that break things get their turn.
_GROUPS = (
    _bits((0x00, 0xFF)),
    _bits((0x20, 0x7E)),
    _bits((0x30, 0x39)),
    _bits((0x41, 0x5A), (0x61, 0x7A)),
    _bits((0x20, 0x2F), (0x3A, 0x40), (0x5B, 0x60), (0x7B, 0x7E)),
    _bits((0x00, 0x1F), (0x7F, 0x7F)),
    _bits((0x0A, 0x0A), (0x22, 0x22), (0x5C, 0x5C)),
    _bits((0x80, 0xFF)),
)


def walk(
    decoder: Decoder, rng: random.Random, hint: bytes, frame: tuple[bytes, bytes]
) -> str | None:
    """One text emitted inside `frame`, or None if the walk got lost.

    The bytes of `hint`, the pattern, are favoured: they are the likely way out of a loop.
    """
    before, after = frame
    prefix = decoder.extend(b"", before)
    if prefix is None:
        return None
    wander = rng.choice((0, 1, 2, 4, 8, 16))
    found = None
    for length in range(MAX_BYTES):
        text = prefix[len(before) :]
        well_formed = well_formed_next(text)
        whole_key = bool(after) and text.endswith(b'"') and unquote(text.decode()) is not None
        if well_formed == _FIRST_BYTES and decoder.finishes(prefix, after):
            found = text.decode()
            if length >= wander or whole_key:
                break
        allowed = decoder.mask(prefix) & well_formed
        if after and (whole_key or not text):
            allowed &= ~_AROUND_KEY
        if not allowed:
            break
        prefix += VOCABULARY[choose_byte(allowed, text, hint, rng, leaving=length >= wander)]
    return found


def walk_tags(decoder: Decoder, rng: random.Random, tag: str, count: int) -> list[str | None]:
    """Chance seldom spells a trigger in free text, so walks also start with each tag's `begin`."""
    starts = ["", *_begins(json.loads(tag))]
    found: list[str | None] = []
    for start in itertools.islice(itertools.cycle(starts), count):
        rest = walk(decoder, rng, tag.encode(errors="ignore"), (start.encode(), b""))
        found.append(None if rest is None else start + rest)
    return found


def _begins(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("begin"), str):
            yield value["begin"]
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _begins(part)


def choose_byte(
    allowed: int, text: bytes, hint: bytes, rng: random.Random, *, leaving: bool
) -> int:
    if leaving and allowed >> ord('"') & 1 and rng.random() < 0.3:
        return ord('"')
    if rng.random() < (0.7 if leaving else 0.3):
        for overlap in (2, 1, 0):
            tail = text[len(text) - overlap :]
            hinted = [byte for byte in _followers(hint, tail) if allowed >> byte & 1]
            if hinted and rng.random() < 0.8:
                return rng.choice(hinted)
    group = rng.choice([group for group in _GROUPS if group & allowed])
    return rng.choice(_members(group & allowed))


@functools.lru_cache(maxsize=1024)
def _followers(hint: bytes, tail: bytes) -> list[int]:
    hint = hint.replace(b"\\", b"")
    return sorted({byte for index, byte in enumerate(hint) if hint.endswith(tail, 0, index)})


@functools.lru_cache(maxsize=1024)
def _members(mask: int) -> list[int]:
    return [byte for byte in range(END_TOKEN) if mask >> byte & 1]


def well_formed_next(text: bytes) -> int:
    """The bytes that keep `text` well-formed UTF-8; some backends allow more."""
    for seen, byte in enumerate(reversed(text[-3:]), start=1):
        if byte >= 0xC0:
            size = 2 + (byte >= 0xE0) + (byte >= 0xF0)
            if seen == 1:
                return _SECOND_BYTES.get(byte, _CONTINUATION)
            return _CONTINUATION if seen < size else _FIRST_BYTES
    return _FIRST_BYTES
