"""Where a backend with a model's tokens differs from its recorded answer for single bytes."""

from __future__ import annotations

import contextlib
import dataclasses
import random
from collections.abc import Callable, Iterator

from conformance.tokens.paths import Masks, Walker, allows, find_tokens
from conformance.tokens.vocabulary import Vocabulary
from rxprobe.protocol import Case, Message, ProbeError, RejectedError

WALKS = 8
# In the order of the report; docs/conformance.md says what each means.
KINDS = ("status", "gives-up", "lost", "unusual", "gained", "walked", "split")


@dataclasses.dataclass
class Comparison:
    texts: int = 0
    unspellable: int = 0
    walks: int = 0
    differences: dict[str, list[str]] = dataclasses.field(default_factory=dict)

    def add(self, kind: str, text: str) -> None:
        self.differences.setdefault(kind, []).append(text)


def case_of(answer: Message) -> Case:
    return Case(answer["pattern"], answer["context"], answer.get("keyword", Case.keyword))


@dataclasses.dataclass(frozen=True)
class Comparer:
    """`emits` says whether the backend with single bytes emits a whole text."""

    vocabulary: Vocabulary
    walker: Walker
    compile: Callable[[Case], Masks]
    emits: Callable[[Case, bytes], bool]

    def compare(self, answer: Message) -> Comparison:
        """`answer` is a line of corpus/answers."""
        result = Comparison()
        try:
            masks = self.compile(case_of(answer))
        except RejectedError as error:
            if answer["status"] == "ok":
                result.add("status", f"rejected: {error}")
            return result
        if answer["status"] != "ok":
            result.add("status", "accepted")
            return result
        try:
            self._compare_texts(masks, answer, result)
            self._compare_walks(masks, case_of(answer), result)
        except ProbeError as error:
            result.add("gives-up", str(error))
        return result

    def _compare_texts(self, masks: Masks, answer: Message, result: Comparison) -> None:
        for text, expected in _labelled(answer):
            whole = f"{{{text}:1}}" if answer["context"] == "key" else text
            if not self.vocabulary.can_spell(whole.encode()):
                result.unspellable += 1
                continue
            result.texts += 1
            usual = self.vocabulary.usual_tokens(whole)
            as_usual = usual is not None and allows(masks, self.vocabulary, usual)
            found = as_usual or find_tokens(masks, self.vocabulary, whole.encode()) is not None
            if found != expected:
                result.add("gained" if found else "lost", text)
            elif found and usual is not None and not as_usual:
                result.add("unusual", text)

    def _compare_walks(self, masks: Masks, case: Case, result: Comparison) -> None:
        rng = random.Random(case.pattern)
        for _ in range(WALKS):
            tokens = self.walker.walk(masks, rng)
            if tokens is None:
                continue
            result.walks += 1
            text = self.vocabulary.spell(tokens)
            # A client receives U+FFFD for what is not UTF-8.
            received = text.decode(errors="replace")
            if not self.emits(case, text) and not self.emits(case, received.encode()):
                kind = "walked" if all(map(self._is_whole, tokens)) else "split"
                result.add(kind, received)

    def _is_whole(self, token: int) -> bool:
        """Whether the token is a single byte, or holds no part of a character."""
        spelling = self.vocabulary.spellings[token]
        with contextlib.suppress(UnicodeDecodeError):
            spelling.decode()
            return True
        return len(spelling) == 1


def _labelled(answer: Message) -> Iterator[tuple[str, bool]]:
    yield from ((text, True) for text in answer["accepts"])
    yield from ((text, False) for text in answer["refuses"])
