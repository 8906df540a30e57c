"""A forgiving reading of a pattern, good enough to guess at strings that match it.

It shares nothing with rxcompat and decides nothing: the real engines label every guess.
"""

from __future__ import annotations

import dataclasses
import functools
import random
import re
import warnings

from rxprobe.protocol import is_scalar_text

# Characters on which engines disagree, the most telling first.
EDGES = (
    '\n"\\٣é\u00a0\r\t\u2028\x00😀_ aA0-/\x0b\x1c\x85\ufeffя\u0301\x7f\x0c\x08\x07\x1b\x01'
    "Zz9ÉßſKİıΣς²Ⅷ中\u3000\u200d‿𝟘\x80ÿĀ\uffff\U0010ffff.,:&[]^${}"
)
MAX_PIECES = 1500
MAX_DEPTH = 50

_CODE = r"u[dD][89abAB]\w\w\\u\w{4}|x\w\w|u\w{4}|U\w{8}|\d{1,3}"
_ESCAPE = rf"\\(?:[pPxuUNo]\{{[^}}]*\}}|[pPc]\w|{_CODE}|k<\w+>|.)"
_FLAT_CLASS = r"\[\^?\]?(?:\\.|[^\]\\])*\]"
_NESTED_CLASS = rf"\[\^?\]?(?:\\.|{_FLAT_CLASS}|[^\[\]\\])*\]"
_OPEN = r"\((?:\?(?:<?[=!]|P?<\w+>|[a-zA-Z-]*:|[>|]))?"
_SILENT = r"\(\?(?:[a-zA-Z-]+|#[^)]*)\)"
_REPEAT = r"[*+?]|\{ *\d{1,9} *\}|\{ *\d{0,9} *, *\d{0,9} *\}"
_REFERENCE = re.compile(r"\\[1-9]|\\k<\w+>|\(\?P=\w+\)")
_NUMBERED = re.compile(r"\\[xuU]\{([0-9a-fA-F]+)\}|\\[xuU]([0-9a-fA-F]+)")
_ZERO_WIDTH = {"^", "$", *(f"\\{letter}" for letter in "AbBGKzZ")}


@dataclasses.dataclass
class _Item:
    token: str
    branches: list[list[_Item]] | None = None  # Set for a group.
    low: int = 1
    high: int = 1


@dataclasses.dataclass(frozen=True)
class Piece:
    """What one token of the pattern gave to a guess."""

    token: str
    text: str


class Sketch:
    def __init__(self, pattern: str, *, nested_classes: bool) -> None:
        classes = f"{_NESTED_CLASS}|{_FLAT_CLASS}" if nested_classes else _FLAT_CLASS
        tokens = rf"{_SILENT}|\(\?P=\w+\)|{_OPEN}|{_ESCAPE}|{classes}|(?:{_REPEAT})[?+]?|."
        self._branches = _parse(re.findall(tokens, pattern, re.DOTALL))

    def guess(self, rng: random.Random) -> list[Piece]:
        pieces: list[Piece] = []
        _Guesser(rng, pieces).sequence(rng.choice(self._branches))
        return pieces


def _parse(tokens: list[str]) -> list[list[_Item]]:
    stack: list[list[list[_Item]]] = [[[]]]
    for token in tokens:
        sequence = stack[-1][-1]
        if re.fullmatch(_SILENT, token):
            continue
        if token == "|":
            stack[-1].append([])
        elif token == ")" and len(stack) > 1:
            stack.pop()
        elif re.fullmatch(_OPEN, token) and len(stack) < MAX_DEPTH:
            stack.append([[]])
            sequence.append(_Item(token, stack[-1]))
        elif sequence and (repeat := re.match(_REPEAT, token)):
            low, high = _bounds(repeat.group())
            sequence[-1].low *= low
            sequence[-1].high *= high
        else:
            sequence.append(_Item(token))
    return stack[0]


def _bounds(repeat: str) -> tuple[int, int]:
    counts = {"*": "0,", "+": "1,", "?": "0,1"}.get(repeat, repeat[1:-1]).replace(" ", "")
    first, comma, second = counts.partition(",")
    low = int(first or 0)
    return low, max(low, int(second or low + 3)) if comma else low


class _Guesser:
    def __init__(self, rng: random.Random, pieces: list[Piece]) -> None:
        self._rng = rng
        self._pieces = pieces
        self._captured = ""
        self._fuel = 2 * MAX_PIECES

    def sequence(self, items: list[_Item]) -> None:
        for item in items:
            low, high = item.low, item.high
            count = self._rng.choice((low, low, min(low + 1, high), min(low + 2, high)))
            if self._rng.random() < 0.15:
                count = high
            if self._rng.random() < 0.04 and (low, high) != (1, 1):
                count = self._rng.choice((low - 1, high + 1))
            for _ in range(count):
                self._fuel -= 1
                if self._fuel < 0 or len(self._pieces) > MAX_PIECES:
                    return
                self._once(item)

    def _once(self, item: _Item) -> None:
        if item.branches is None:
            self._pieces.append(Piece(item.token, self._text(item.token)))
        elif not item.token.endswith(("=", "!")) or self._rng.random() < 0.3:
            start = len(self._pieces)
            self.sequence(self._rng.choice(item.branches))
            self._captured = "".join(piece.text for piece in self._pieces[start:])[:MAX_PIECES]

    def _text(self, token: str) -> str:
        if token in _ZERO_WIDTH:
            return token[-1] if self._rng.random() < 0.08 else ""
        if _REFERENCE.fullmatch(token):
            return self._captured
        members = _members(token)
        plain = [member for member in members if member.isascii() and member.isalnum()]
        return self._rng.choice(plain if plain and self._rng.random() < 0.7 else members)


@functools.lru_cache(maxsize=4096)
def neighbours(token: str) -> list[str]:
    """Other readings of `token`: the characters in it, those next to them, its plain text."""
    points = [ord(character) for character in token]
    for braced, bare in _NUMBERED.findall(token):
        points += [int(digits, 16) for digits in (braced, bare[:2], bare[:4], bare) if digits]
    named = [point for point in points if point < 0x110000]
    near = [point + step for point in named for step in (-1, 1) if 0 <= point + step < 0x110000]
    found = [token.replace("\\", ""), token, *map(chr, named)]
    found += [*(chr(point).swapcase() for point in named), *map(chr, near)]
    return [text for text in dict.fromkeys(found) if is_scalar_text(text)]


@functools.lru_cache(maxsize=4096)
def _members(token: str) -> list[str]:
    if len(token) == 1 and token != ".":
        return [token]
    candidates = [*neighbours(token), *EDGES, *"bcxy15BF"]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            regex = re.compile(token)
    except (re.error, ValueError, OverflowError):
        return candidates
    return [text for text in candidates if regex.fullmatch(text)] or candidates
