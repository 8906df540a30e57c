"""What the real engines say of one pattern on one target, with no help from rxcompat."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from conformance.oracle import Oracle, is_backend
from conformance.samples import sample_texts
from rxprobe.json_text import quote, unquote
from rxprobe.protocol import Case, Message, is_scalar_text

WALKS = 16
LOST_CANDIDATES = 6
# A backtracking source may hang on a long near miss, yet answer for short strings.
SHORT_VALUE = 16


class NoAnswerError(Exception):
    """An engine ran out of time, or failed on a pattern that it had compiled."""


@dataclasses.dataclass
class Survey:
    """`refusal` is `invalid` or `rejected`, with the engine's `error`; else see `differences`."""

    refusal: str | None = None
    error: str = ""
    differences: dict[str, str] = dataclasses.field(default_factory=dict)  # A text for each kind.
    emitted: list[str] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class Pair:
    """A case between two engines. Its methods may raise NoAnswerError."""

    oracle: Oracle
    case: Case
    source: str
    target: str

    def survey(self, values: Sequence[str]) -> Survey:
        """Looks for differences among `values` and the texts of random walks."""
        answer = self._ask(self.source)
        if answer["status"] != "ok":
            # After a move, a request that the new backend refuses too is still refused.
            target = self._ask(self.target) if is_backend(self.source) else {"status": "ok"}
            if target["status"] != "ok":
                return Survey("rejected", target["error"])
            return Survey("invalid", answer["error"])
        texts = sample_texts(values, self.case.context)
        answer = self._ask(self.target, texts=texts, walks=WALKS if is_backend(self.target) else 0)
        if answer["status"] != "ok":
            return Survey("rejected", answer["error"])
        emitted = [text for text, emits in zip(texts, answer["texts"]) if emits]
        emitted += answer.get("samples", [])
        return Survey(differences=self._differences(values, emitted), emitted=emitted)

    def is_invalid_for_author(self) -> bool:
        """Whether the source is a backend, and the context's default dialect refuses it."""
        author = "python" if self.case.context == "regex" else "ecma"
        return is_backend(self.source) and self._ask(author)["status"] != "ok"

    def refute(self, kind: str, text: str) -> str | None:
        """Why `text` is no witness of `kind`, or None if both engines confirm it."""
        value = self.value(text)
        if not is_scalar_text(text + (value or "")):
            return "it holds a lone surrogate"
        if (value is None) != (kind == "broken-json"):
            return "it is not one JSON string" if value is None else "it is well-formed"
        if kind == "lost":
            if self._labels(self.target, "values", [value])[0]:
                return f"{self.target} can emit that value"
        elif not self._labels(self.target, "texts", [text])[0]:
            return f"{self.target} cannot emit it"
        if value is not None and self._labels(self.source, "values", [value])[0] != (
            kind == "lost"
        ):
            return f"{self.source} {'refuses' if kind == 'lost' else 'accepts'} that value"
        return None

    def _differences(self, values: Sequence[str], emitted: list[str]) -> dict[str, str]:
        spelled = {self.value(text): text for text in sorted(emitted, key=len, reverse=True)}
        known = self.accepted(values)
        known |= self.accepted(
            [value for value in spelled if value is not None and value not in known]
        )
        unseen = sorted(
            (value for value in known if known[value] and value not in spelled), key=len
        )
        found = {
            "broken-json": self._own_faults([text for text in emitted if self.value(text) is None]),
            "gained": [spelled[value] for value in known if not known[value] and value in spelled],
            "lost": self._lost(unseen),
        }
        return {kind: min(texts, key=len) for kind, texts in found.items() if texts}

    def _lost(self, values: list[str]) -> list[str]:
        if self.case.context == "regex":
            return values
        for start in range(0, len(values), LOST_CANDIDATES):
            batch = values[start : start + LOST_CANDIDATES]
            labels = self._labels(self.target, "values", batch)
            if not all(labels):
                return [quote(value) for value, emits in zip(batch, labels) if not emits]
        return []

    def _own_faults(self, broken: list[str]) -> list[str]:
        """Between two backends, broken JSON that both emit is no difference."""
        if not is_backend(self.source):
            return broken
        shared = self._labels(self.source, "texts", broken)
        return [text for text, emits in zip(broken, shared) if not emits]

    def accepted(self, values: Sequence[str]) -> dict[str, bool]:
        """What the source says of each value, where it is sure."""
        values = [value for value in values if is_scalar_text(value)]
        try:
            answer = self._answer(self.source, "values", values)
        except NoAnswerError:
            values = [value for value in values if len(value) <= SHORT_VALUE]
            answer = self._answer(self.source, "values", values)
        unsure = {values[index] for index in answer.get("unsure", ())}
        labels = zip(values, answer["values"])
        return {value: label for value, label in labels if value not in unsure}

    def value(self, text: str) -> str | None:
        return text if self.case.context == "regex" else unquote(text)

    def _labels(self, engine: str, field: str, items: Sequence[str | None]) -> list[bool]:
        return list(self._answer(engine, field, items)[field])

    def _answer(self, engine: str, field: str, items: Sequence[str | None]) -> Message:
        if not items:
            return {field: []}
        answer = self._ask(engine, **{field: items})
        if answer["status"] != "ok":
            raise NoAnswerError(f"{engine}: {answer['error']}")
        return answer

    def _ask(self, engine: str, **fields: object) -> Message:
        answer = self.oracle.ask(engine, self.case, 1, **fields)
        if answer["status"] == "timeout":
            raise NoAnswerError(f"{engine}: {answer['error']}")
        return answer
