"""Holds what rxcompat says of whole schemas against what the real backends do with them."""

from __future__ import annotations

import collections
import dataclasses
import functools
import json
from collections.abc import Iterator, Sequence

from conformance.audit import Program
from conformance.oracle import Oracle
from conformance.schema_cases import SchemaCase
from conformance.schema_claims import Claim, claims
from conformance.schema_evidence import PATIENT, Conduct, observe
from conformance.validity import is_valid

BATCH = 100
_COLUMNS = "{:17} {:>7} {:>8} {:>11} {:>8} {:>8} {:>8} {:>8} {:>16} {:>9} {:>5}"
_HEADINGS = (
    "target schemas timeouts only-parsed rejected agree keywords agree wrongly-enforced"
    " witnesses false"
)


@dataclasses.dataclass(frozen=True)
class Point:
    """One thing that was compared: a `schema`, a `keyword` or a `witness`."""

    kind: str
    real: str
    objection: str | None = None


def check_schemas(
    oracle: Oracle,
    program: Program,
    cases: Sequence[SchemaCase],
    targets: Sequence[str],
    *,
    verbose: bool,
) -> float:
    """Prints each disagreement and the totals. Returns the lowest agreement, in percent."""
    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    audited = oracle.map(functools.partial(claims, program, targets=targets), batches)
    rows = [row for batch in audited for row in batch]
    totals = {}
    for column, target in enumerate(targets):
        claimed = [(case, row[column]) for case, row in zip(cases, rows)]
        compared = list(oracle.map(functools.partial(_compare, oracle, target), claimed))
        for case, points in zip(cases, compared):
            _print_case(case, target, points, verbose=verbose)
        totals[target] = [point for points in compared for point in points]
    print(_COLUMNS.format(*_HEADINGS.split()))
    for target, points in totals.items():
        print(_COLUMNS.format(target, *_totals(points)))
    kinds = ("schema", "keyword", "witness")
    return min(_agreement(points, kind) for points in totals.values() for kind in kinds)


def _compare(oracle: Oracle, target: str, claimed: tuple[SchemaCase, Claim]) -> list[Point]:
    case, claim = claimed
    real = observe(oracle, target, case)
    if real.is_only_parsed and not claim.accepted:
        real = observe(oracle, target, case, PATIENT)  # Only the index shows a dead end.
    points = [_acceptance(real, claim)]
    if real.status == "ok" and claim.accepted:
        points += _fates(case, real, claim)
        if not real.is_only_parsed:
            points += _witnesses(oracle, target, case, claim)
    return points


def _acceptance(real: Conduct, claim: Claim) -> Point:
    if real.status == "timeout":
        return Point("schema", "timeout")
    accepts = real.status == "ok"
    seen = "only-parsed" if real.is_only_parsed else "accepted" if accepts else "rejected"
    if claim.accepted is None:
        return Point("schema", seen, f"rxcompat has no answer: {claim.failure}")
    fails_late = real.error.startswith("while decoding") and claim.having("rejected")
    if claim.accepted == accepts or fails_late:
        return Point("schema", seen)
    if claim.accepted:
        return Point("schema", seen, f"says accepted, but it is {real.status}: {real.error}")
    places = ", ".join(claim.having("rejected"))
    return Point("schema", seen, f"says rejected at {places}, but it is {seen}")


def _fates(case: SchemaCase, real: Conduct, claim: Claim) -> Iterator[Point]:
    for keyword in case.keywords:
        if fate := real.fates.get(keyword.pointer):
            said = claim.fate(keyword)
            shown = real.leaks.get(keyword.pointer, f"none of {' '.join(keyword.breaking)}")
            objection = f"says {keyword.pointer} is {said}, but it emits {shown}"
            yield Point("keyword", fate, None if said == fate else objection)


def _witnesses(oracle: Oracle, target: str, case: SchemaCase, claim: Claim) -> Iterator[Point]:
    """Only the witness for a keyword of the root is a whole document."""
    for witness in claim.witnesses:
        pointer, text = f"/{witness.keyword}", witness.text
        if witness.pointer or witness.kind != "gained":
            continue
        answer = oracle.ask(target, case.case, PATIENT, texts=[text])
        if answer["status"] == "timeout":
            yield Point("witness", "timeout")
            continue
        emitted = answer["status"] == "ok" and answer["texts"][0]
        fault = _fault_of(case, text) if emitted else "cannot be emitted"
        yield Point("witness", "asked", fault and f"the witness {text} for {pointer} {fault}")


def _fault_of(case: SchemaCase, witness: str) -> str | None:
    try:
        document = json.loads(witness)
    except ValueError:
        return "is not JSON"
    return "is valid" if is_valid(case.schema, document) else None


def _print_case(case: SchemaCase, target: str, points: Sequence[Point], *, verbose: bool) -> None:
    for point in points:
        if point.objection:
            print(f"disagrees: {case.name} on {target}: {point.objection[:300]}")
        elif verbose and point.real == "timeout":
            print(f"timeout: {case.name} on {target}: a {point.kind}")


def _agreement(points: Sequence[Point], kind: str) -> float:
    answered = [point for point in points if point.kind == kind and point.real != "timeout"]
    return 100 - 100 * sum(bool(point.objection) for point in answered) / max(1, len(answered))


def _totals(points: Sequence[Point]) -> list[object]:
    kinds = collections.Counter(point.kind for point in points)
    seen = collections.Counter((point.kind, point.real) for point in points)
    wrong = collections.Counter((point.kind, point.real) for point in points if point.objection)
    return [
        kinds["schema"],
        *(seen["schema", real] for real in ("timeout", "only-parsed", "rejected")),
        f"{_agreement(points, 'schema'):.2f}%",
        kinds["keyword"],
        f"{_agreement(points, 'keyword'):.2f}%" if kinds["keyword"] else "-",
        wrong["keyword", "ignored"],
        seen["witness", "asked"],
        wrong["witness", "asked"],
    ]
