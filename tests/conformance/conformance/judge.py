"""Decides whether one of rxcompat's results agrees with the real engines."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterator, Sequence

from conformance.evidence import NoAnswerError, Pair, Survey
from rxprobe.protocol import Message

_VERDICT_BY_KINDS = {
    frozenset[str](): "same",
    frozenset({"lost"}): "narrower",
    frozenset({"gained"}): "wider",
    frozenset({"lost", "gained"}): "different",
}


class Outcome(enum.Enum):
    AGREES = "agrees"
    DISAGREES = "disagrees"
    UNKNOWN = "unknown"
    TIMEOUT = "timeout"


@dataclasses.dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    verdict: str
    reasons: Sequence[str] = ()


def judge(pair: Pair, values: Sequence[str], result: Message) -> Judgement:
    verdict = result["verdict"]
    reasons = []
    try:
        # One at a time, so that a time-out does not hide what was found before it.
        survey = pair.survey(values)
        for reason in _objections(pair, survey, result):
            reasons.append(reason)
    except NoAnswerError as error:
        if not reasons:
            return Judgement(Outcome.TIMEOUT, verdict, [str(error)])
    if reasons:
        return Judgement(Outcome.DISAGREES, verdict, reasons)
    if verdict == "unknown":
        return Judgement(Outcome.UNKNOWN, verdict, list(_missed(survey, result)))
    return Judgement(Outcome.AGREES, verdict)


def _missed(survey: Survey, result: Message) -> Iterator[str]:
    kinds = {witness["kind"] for witness in result.get("witnesses", [])}
    for kind, text in survey.differences.items():
        if kind not in kinds:
            yield f"missed {kind}: {text!r}"


def _objections(pair: Pair, survey: Survey, result: Message) -> Iterator[str]:
    verdict = result["verdict"]
    if survey.refusal:
        if verdict != survey.refusal:
            engine = pair.source if survey.refusal == "invalid" else pair.target
            yield f"{engine} refuses the pattern: {' '.join(survey.error.split())}"
        return
    if verdict == "invalid" and pair.is_invalid_for_author():
        return
    if verdict in ("invalid", "rejected"):
        yield f"{pair.source if verdict == 'invalid' else pair.target} accepts the pattern"
        return
    witnesses = result.get("witnesses", [])
    kinds = frozenset(witness["kind"] for witness in witnesses)
    if verdict != "unknown":
        if verdict != _VERDICT_BY_KINDS.get(kinds, "broken-json"):
            yield f"the verdict does not follow from its witnesses ({', '.join(sorted(kinds))})"
        yield from _missed(survey, result)
    for witness in witnesses:
        if why := pair.refute(witness["kind"], witness["text"]):
            yield f"false {witness['kind']} witness {witness['text']!r}: {why}"
