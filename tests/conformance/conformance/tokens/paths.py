"""Follows a backend's masks over tokens of any length."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from conformance.tokens.vocabulary import Vocabulary

Tokens = tuple[int, ...]
# The tokens allowed after some that were allowed in their turn, one bit each.
Masks = Callable[[Tokens], int]

MAX_TOKENS = 24


def allows(masks: Masks, vocabulary: Vocabulary, tokens: Sequence[int]) -> bool:
    whole = (*tokens, vocabulary.end)
    return all(masks(whole[:index]) >> token & 1 for index, token in enumerate(whole))


def find_tokens(masks: Masks, vocabulary: Vocabulary, text: bytes) -> Tokens | None:
    """Some tokens that spell `text` and may then end. Each offset is left from only once."""
    pending: list[tuple[int, Tokens]] = [(0, ())]
    left = set()
    while pending:
        offset, tokens = pending.pop()
        if offset in left:
            continue
        left.add(offset)
        mask = masks(tokens)
        if offset == len(text) and mask >> vocabulary.end & 1:
            return tokens
        pending += [
            (offset + len(vocabulary.spellings[token]), (*tokens, token))
            for token in vocabulary.starts(text, offset)
            if mask >> token & 1
        ]
    return None


class Walker:
    """Picks a kind of token and then a token, so that the rare kinds get their turn."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._any = self._those(lambda _: True) & ~(1 << vocabulary.end)
        self._quotes = self._those(lambda spelling: b'"' in spelling)
        self._kinds = [
            self._any,
            self._any & self._those(lambda spelling: not spelling),
            self._those(lambda spelling: len(spelling) == 1 and spelling.isascii()),
            self._those(lambda spelling: len(spelling) > 1 and spelling.isalnum()),
            self._those(lambda spelling: b"\\" in spelling or b"\n" in spelling),
            self._those(lambda spelling: not spelling.isascii()),
            self._quotes,
        ]

    def _those(self, test: Callable[[bytes], bool]) -> int:
        bits = "".join("01"[test(spelling)] for spelling in self._vocabulary.spellings)
        return int(bits[::-1], 2)

    def walk(self, masks: Masks, rng: random.Random, start: Tokens = ()) -> Tokens | None:
        """Tokens from `start` on after which the text may end, or None if the walk got lost."""
        tokens, found = start, None
        wander = rng.choice((0, 1, 2, 4, 8))
        for length in range(MAX_TOKENS):
            mask = masks(tokens)
            if mask >> self._vocabulary.end & 1:
                found = tokens
                if length >= wander:
                    break
            kinds = [kind & mask for kind in self._kinds if kind & mask]
            if not kinds:
                break
            leaves = length >= wander and mask & self._quotes and rng.random() < 0.5
            tokens += (_any_bit(mask & self._quotes if leaves else rng.choice(kinds), rng),)
        return found


def _any_bit(bits: int, rng: random.Random) -> int:
    low, width = 0, bits.bit_length()
    while width > 1:
        half = width // 2
        lower, upper = bits & (1 << half) - 1, bits >> half
        if upper and (not lower or rng.random() < 0.5):
            bits, low, width = upper, low + half, width - half
        else:
            bits, width = lower, half
    return low
