"""Looks for any JSON spelling of a value that a backend can emit."""

from __future__ import annotations

import collections
from collections.abc import Hashable

from rxprobe.decoder import Decoder
from rxprobe.json_text import spellings

# Spellings multiply with each character. Where a backend hides its state, prefixes that agree in
# position, length and mask are taken to be alike, and only a few of them are followed.
MAX_ALIKE = 4
MAX_DEAD_ENDS = 3000


def find_spelling(decoder: Decoder, value: str, before: bytes, after: bytes) -> tuple[bool, bool]:
    """Returns (found, certain) for a spelling of `value` between `before` and `after`."""
    start = decoder.extend(b"", before + b'"')
    if start is None:
        return False, True
    visits: collections.Counter[Hashable] = collections.Counter()
    certain = True
    pending = [(start, b"", 0)]
    for _ in range(len(value) + MAX_DEAD_ENDS):
        if not pending:
            return False, certain
        base, spelling, position = pending.pop()
        prefix = decoder.extend(base, spelling)
        if prefix is None:
            continue
        mask = decoder.mask(prefix)
        state = decoder.identity(prefix)
        key = (position, len(prefix), mask) if state is None else (position, state)
        visits[key] += 1
        if visits[key] > (MAX_ALIKE if state is None else 1):
            certain = certain and state is not None
        elif position < len(value):
            options = reversed(spellings(value[position]))
            pending += [(prefix, each, position + 1) for each in options if mask >> each[0] & 1]
        elif decoder.finishes(prefix, b'"' + after):
            return True, True
    return False, False
