"""What a real backend does with a whole schema, with no help from rxcompat."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping

from conformance import outlines_parser
from conformance.oracle import Oracle, engine_of
from conformance.schema_cases import SchemaCase
from rxprobe.protocol import Message

# As multiples of the run's time limit.
HASTY, PATIENT = 0.2, 6


@dataclasses.dataclass(frozen=True)
class Conduct:
    status: str  # ok, rejected, crashed or timeout
    error: str = ""
    is_only_parsed: bool = False  # It is `ok` on the strength of outlines_parser.
    # By pointer, `enforced` or `ignored`. A keyword is absent where the documents show neither.
    fates: Mapping[str, str] = dataclasses.field(default_factory=dict)
    leaks: Mapping[str, str] = dataclasses.field(default_factory=dict)  # A text for each `ignored`.


def observe(oracle: Oracle, target: str, case: SchemaCase, patience: float = HASTY) -> Conduct:
    """`patience` is for the index that outlines builds of a schema that has no documents."""
    if case.texts:
        return _with_fates(case, oracle.ask(target, case.case, PATIENT, texts=case.texts))
    if engine_of(target) != "outlines":
        return _conduct(oracle.ask(target, case.case))
    parsed = oracle.ask(target.replace("outlines", outlines_parser.NAME), case.case)
    if parsed["status"] != "ok":
        return _conduct(parsed)
    indexed = oracle.ask(target, case.case, patience)
    if indexed["status"] == "timeout":
        return Conduct("ok", is_only_parsed=True)
    return _conduct(indexed)


def _conduct(answer: Message) -> Conduct:
    return Conduct(answer["status"], " ".join(answer.get("error", "").split()))


def _with_fates(case: SchemaCase, answer: Message) -> Conduct:
    if answer["status"] != "ok":
        return _conduct(answer)
    emitted = {text for text, emits in zip(case.texts, answer["texts"]) if emits}
    fates, leaks = {}, {}
    for keyword in case.keywords:
        if leaked := [text for text in keyword.breaking if text in emitted]:
            fates[keyword.pointer], leaks[keyword.pointer] = "ignored", leaked[0]
        elif keyword.breaking and emitted.intersection(case.valid):
            fates[keyword.pointer] = "enforced"
    return Conduct("ok", fates=fates, leaks=leaks)
