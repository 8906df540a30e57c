"""Strings to try on a pattern: guesses at a match, and near misses. Always the same ones."""

from __future__ import annotations

import itertools
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from conformance.sketch import EDGES, Piece, Sketch, neighbours
from rxprobe.json_text import quote
from rxprobe.protocol import is_scalar_text

GUESSES = 16
MAX_VALUES = 130
MAX_CHARACTERS = 8000

T = TypeVar("T")


def sample_values(pattern: str) -> list[str]:
    """The most telling first."""
    rng = random.Random(json.dumps(pattern))
    sketches = [Sketch(pattern, nested_classes=nested) for nested in (False, True)]
    guesses = [sketches[index % 2].guess(rng) for index in range(GUESSES)]
    whole = list(dict.fromkeys(map(_join, guesses)))
    guesses.sort(key=len)
    changes = interleave([_substitutions(guesses), _surroundings(whole), _slips(whole, rng)])
    values: dict[str, None] = {}
    room = MAX_CHARACTERS
    for value in itertools.chain(whole, ["", pattern, pattern.replace("\\", "")], changes):
        if value not in values and len(value) <= room and is_scalar_text(value):
            values[value] = None
            room -= len(value)
        if len(values) == MAX_VALUES:
            break
    return list(values)


def sample_texts(values: Sequence[str], context: str) -> list[str]:
    """What a backend might emit for `values`: in JSON, good spellings and broken ones."""
    if context == "regex":
        return list(values)
    texts = []
    for index, value in enumerate(values):
        texts += [quote(value), f'"{value}"', json.dumps(value)]
        if index < 4 and value:
            escaped = f'"\\u{ord(value[0]):04X}{quote(value[1:])[1:]}' if value < "\uffff" else '""'
            texts += [f'"{value}', f'{value}"', value, escaped, quote(value).replace("/", "\\/")]
    return list(dict.fromkeys(texts))


def interleave(groups: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each group, then the second of each, and so on."""
    for row in itertools.zip_longest(*groups):
        yield from (item for item in row if item is not None)


def _join(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _substitutions(guesses: list[list[Piece]]) -> Iterator[str]:
    """For each token, a short guess with other characters in that token's place."""
    places: dict[str, tuple[str, str]] = {}
    for pieces in guesses:
        for index, piece in enumerate(pieces):
            if piece.text and piece.token not in places:
                places[piece.token] = (_join(pieces[:index]), _join(pieces[index + 1 :]))
    sets = [token for token in places if len(token) > 1 or token == "."]
    return interleave(_in_place(token, *places[token]) for token in sets or places)


def _in_place(token: str, before: str, after: str) -> Iterator[str]:
    return (before + text + after for text in interleave([EDGES, neighbours(token)]))


def _surroundings(guesses: list[str]) -> Iterator[str]:
    """Tells a search from a whole match, and one reading of `$` from another."""
    for guess in guesses[:3]:
        yield from (guess + "x", "x" + guess, guess + "\n", "\n" + guess, guess.swapcase())
        yield from (guess[:-1], guess * 2, guess + " ", "é" + guess, guess + "é", guess + '"')


def _slips(guesses: list[str], rng: random.Random) -> Iterator[str]:
    for _ in range(MAX_VALUES // 3):
        guess = rng.choice(guesses)
        place = rng.randint(0, len(guess))
        text = rng.choice(("", rng.choice(EDGES), rng.choice(guess or "a"), rng.choice(guesses)))
        yield guess[:place] + text + guess[place + rng.randint(0, 1) :]
