"""Grammars of any number of rules, in shapes that strain different parts of the analysis."""

from __future__ import annotations

SHAPES = ("chain", "wide", "tree", "recursive")
_START_AND_SIGN = {"lark": ("start", ":"), "gbnf": ("root", " ::=")}


def _body(shape: str, number: int, count: int) -> str:
    word = f'"w{number};"'
    if shape == "tree":
        children = [f"r{child}" for child in (2 * number + 1, 2 * number + 2) if child < count]
        return f"{word} ({' | '.join(children)})" if children else word
    if shape == "wide" or number == count - 1:
        return word
    chain = f"{word} r{number + 1}"
    return f'{chain} | "(" r0 ")" | "."' if shape == "recursive" else chain


def grammar_of(shape: str, syntax: str, count: int) -> str:
    """`syntax` is the extension of its file."""
    start, sign = _START_AND_SIGN[syntax]
    first = " | ".join(f"r{number}" for number in range(count if shape == "wide" else 1))
    rules = [f"r{number}{sign} {_body(shape, number, count)}\n" for number in range(count)]
    return f"{start}{sign} {first}\n{''.join(rules)}"
