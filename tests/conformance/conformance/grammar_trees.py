"""Grammars as trees: their texts in Lark and in EBNF, and what they mean, without rxcompat."""

from __future__ import annotations

import dataclasses
import json
import random

from rxprobe.protocol import BNF, LARK

# A few characters, so that terminals often run into one another.
CHARACTERS = "aaabbbcc01 ,()\n#éβ\"'\\"
# For each type, documents that every backend emits.
DOCUMENTS = {"boolean": ["true"], "integer": ["0", "10"], "array": ["[]"], "object": ["{}"]}
_TYPES = {"boolean": bool, "integer": int, "array": list, "object": dict}


@dataclasses.dataclass(frozen=True)
class Node:
    """`text` is that of a literal, the members of a class, a rule's name or a type of JSON."""

    kind: str  # text, class, not-class, dot, json, rule, sequence, choice or repeat
    text: str = ""
    children: tuple[Node, ...] = ()
    least: int = 0
    most: int | None = None


@dataclasses.dataclass
class Tree:
    """In Lark, a rule with an upper-case name is a terminal."""

    syntax: str
    rules: dict[str, Node]
    lazy: frozenset[str] = frozenset()
    ignored: Node | None = None

    @property
    def start(self) -> str:
        return "start" if self.syntax == LARK else "root"

    def write(self) -> str:
        sign = ":" if self.syntax == LARK else " ::="
        lines = [
            f"{name}{'[lazy]' * (name in self.lazy)}{sign} {self._spell(body, 0)}"
            for name, body in self.rules.items()
        ]
        if self.ignored:
            lines.append(f"%ignore {self._spell(self.ignored, 2)}")
        return "\n".join(lines) + "\n"

    def _spell(self, node: Node, binding: int) -> str:
        if node.kind in ("sequence", "choice"):
            own = int(node.kind == "sequence")
            text = (" " if own else " | ").join(self._spell(c, own + 1) for c in node.children)
            return f"({text})" if binding > own else text
        if node.kind == "repeat":
            marks = {(0, None): "*", (1, None): "+", (0, 1): "?"}
            counts = f"{{{node.least},{'' if node.most is None else node.most}}}"
            text = self._spell(node.children[0], 3) + marks.get((node.least, node.most), counts)
            return f"({text})" if binding > 2 else text
        if node.kind == "json":
            return "%json " + json.dumps({"type": node.text})
        if node.kind in ("text", "rule"):
            return node.text if node.kind == "rule" else json.dumps(node.text, ensure_ascii=False)
        members = node.text.replace("\\", "\\\\").replace("\n", "\\n")
        pattern = "." if node.kind == "dot" else f"[{'^' * (node.kind != 'class')}{members}]"
        return pattern if self.syntax == BNF else f"/{pattern}/"

    def sample(self, rng: random.Random) -> str | None:
        """None if the derivation grows too long."""
        text, left = "", [(Node("rule", self.start), False)]
        for _ in range(200):
            if not left:
                return text
            node, is_inside = left.pop()
            is_terminal = not node.children and (node.kind != "rule" or self._is_terminal(node))
            if self.ignored and is_terminal and not is_inside and text and rng.random() < 0.3:
                left += [(node, True), (self.ignored, True)]
            elif node.kind == "rule":
                left.append((self.rules[node.text], is_inside or is_terminal))
            elif node.children:
                left += [(child, is_inside) for child in reversed(_pick(node, rng))]
            else:
                text += _pick_text(node, rng)
        return None

    def _is_terminal(self, reference: Node) -> bool:
        return self.syntax == LARK and (reference.text.isupper() or reference.text in self.lazy)

    def allows(self, text: str) -> bool:
        """By the least sets of ends that each rule has from each offset."""
        ends: dict[tuple[str, int], set[int]] = {(self.start, 0): set()}

        def skip(offsets: set[int]) -> set[int]:
            while self.ignored and not (more := follow(self.ignored, offsets, True)) <= offsets:
                offsets = offsets | more
            return offsets

        def follow(node: Node, offsets: set[int], is_inside: bool) -> set[int]:
            if node.kind == "sequence":
                for child in node.children:
                    offsets = follow(child, offsets, is_inside)
                return offsets
            if node.kind == "choice":
                return {end for c in node.children for end in follow(c, offsets, is_inside)}
            if node.kind == "repeat":
                found: set[int] = set()
                for count in range(node.least + len(text) + 1):
                    found |= offsets if count >= node.least else set()
                    if count == node.most or not offsets:
                        break
                    offsets = follow(node.children[0], offsets, is_inside)
                return found
            if node.kind == "rule" and not self._is_terminal(node):
                return {end for at in offsets for end in ends.setdefault((node.text, at), set())}
            offsets = offsets if is_inside else skip(offsets)
            if node.kind != "rule":
                return {end for at in offsets for end in self._ends_of_leaf(node, text, at)}
            each = [sorted(follow(self.rules[node.text], {at}, True)) for at in offsets]
            return {end for own in each for end in (own[:1] if node.text in self.lazy else own)}

        before = None
        while before != (before := (len(ends), sum(map(len, ends.values())))):
            for name, at in list(ends):
                ends[name, at] = ends[name, at] | follow(self.rules[name], {at}, False)
        return len(text) in skip(ends[self.start, 0])

    def _ends_of_leaf(self, node: Node, text: str, at: int) -> list[int]:
        if node.kind == "text":
            return [at + len(node.text)] * text.startswith(node.text, at)
        if node.kind == "json":
            return [end for end in range(at, len(text) + 1) if _is_json(text[at:end], node.text)]
        excluded = "\n" * (self.syntax == LARK) if node.kind == "dot" else node.text
        return [at + 1] * (at < len(text) and (text[at] in excluded) == (node.kind == "class"))


def _is_json(text: str, kind: str) -> bool:
    try:
        value = json.loads(text)
    except ValueError:
        return False
    return text == text.strip() and type(value) is _TYPES[kind]


def _pick(node: Node, rng: random.Random) -> list[Node]:
    if node.kind == "repeat":
        most = node.least + 2 if node.most is None else node.most
        return [node.children[0]] * rng.randint(node.least, most)
    return list(node.children) if node.kind == "sequence" else [rng.choice(node.children)]


def _pick_text(node: Node, rng: random.Random) -> str:
    if node.kind in ("text", "json"):
        return node.text if node.kind == "text" else rng.choice(DOCUMENTS[node.text])
    is_class = node.kind == "class"
    return rng.choice([each for each in CHARACTERS + "zα" if (each in node.text) == is_class])
