"""Makes random grammars, and spoils grammars at random."""

from __future__ import annotations

import random
from collections.abc import Sequence

from conformance.grammar_trees import CHARACTERS, DOCUMENTS, Node, Tree
from rxprobe.protocol import LARK

_COUNTS = ((0, None), (1, None), (0, 1), (0, None), (1, None), (2, 2), (1, 3), (2, None))
_FRAGMENTS = (
    *"\"'\\()[]{}|*+?.,-_^~!&/#:<>=@% \t\n\r0aAé",
    *("::=", "..", "//", "->", "\\x4", "\\u00e9", "\\d", "{2,1}", "{3000}", "~2", '""', "[]"),
    *("root", "start", "\n|", "%ignore ", "%import common.INT\n", '"a"i', "[lazy]", "/a/i"),
)


def generate(rng: random.Random, syntax: str) -> Tree:
    is_lark = syntax == LARK
    tree = Tree(syntax, {})
    names = [tree.start, *(f"r{number}" for number in "abc"[: rng.randint(0, 3)])]
    terminals = [f"T{number}" for number in range(rng.randint(0, 3) * is_lark)]
    lazy = ["head"] * (is_lark and rng.random() < 0.1)
    is_recursive, has_json = rng.random() < 0.4, is_lark and rng.random() < 0.15
    for index, name in enumerate(names):
        called = [*(names if is_recursive else names[index + 1 :]), *terminals, *lazy]
        tree.rules[name] = _node(rng, called, 3 - bool(index), has_json=has_json)
    for index, name in enumerate(terminals):
        tree.rules[name] = _node(rng, terminals[index + 1 :], 2)
    for name in lazy:
        tree.rules[name] = Node("sequence", children=(_node(rng, [], 1), _text(rng)))
    tree.lazy = frozenset(lazy)
    if is_lark and rng.random() < 0.25:
        blanks = Node("repeat", children=(Node("class", " \n"),), least=1)
        tree.ignored = rng.choice([Node("text", " "), Node("class", " \n"), blanks, _text(rng)])
    return tree


def _text(rng: random.Random) -> Node:
    return Node("text", "".join(rng.choices(CHARACTERS, k=rng.choice((1, 1, 2, 3)))))


def _node(rng: random.Random, names: Sequence[str], depth: int, *, has_json: bool = False) -> Node:
    kinds = ["text"] * 6 + ["class"] * 3 + ["not-class"] + ["dot"] * (rng.random() < 0.3)
    kinds += ["rule"] * 7 * bool(names) + ["json"] * 4 * has_json
    kind = rng.choice(kinds + ["sequence", "sequence", "choice", "repeat"] * 4 * depth)
    if kind in ("sequence", "choice", "repeat"):
        count = 1 if kind == "repeat" else rng.choice((2, 2, 3))
        children = tuple(_node(rng, names, depth - 1, has_json=has_json) for _ in range(count))
        return Node(kind, "", children, *rng.choice(_COUNTS))
    if kind in ("class", "not-class"):
        return Node(kind, "".join(sorted(set(rng.choices(CHARACTERS, k=rng.randint(1, 4))))))
    if kind in ("rule", "json"):
        return Node(kind, rng.choice(names if kind == "rule" else list(DOCUMENTS)))
    return _text(rng) if kind == "text" else Node(kind)


def mutate(rng: random.Random, text: str, fragments: Sequence[str] = _FRAGMENTS) -> str:
    """Adds, drops or repeats a little."""
    at = rng.randint(0, len(text))
    end = min(len(text), at + rng.choice((1, 1, 2, 5)))
    added = rng.choice(fragments)
    middle = rng.choice([added + text[at:end], added, "", text[at:end] * 2])
    return text[:at] + middle + text[end:]
