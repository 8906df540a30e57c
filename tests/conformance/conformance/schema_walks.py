"""Looks for an invalid document where rxcompat calls a schema clean, and tries its witnesses."""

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
from conformance.schema_witnesses import CONFIRMED, UNCHECKED, judge_witness, validities
from conformance.schemas import BATCH

MOST_WITNESSES = 10  # Of one schema.

_COUNTS = ("schemas", "clean", "timeouts", "unwalked", "documents", "refused", "wrongly-clean")
_COLUMNS = (*_COUNTS, CONFIRMED, UNCHECKED, "false")
_FAILURES = ("refused", "wrongly-clean", "false")


@dataclasses.dataclass(frozen=True)
class Walks:
    count: int
    seed: int


def walk_schemas(
    oracle: Oracle,
    program: Program,
    cases: Sequence[SchemaCase],
    targets: Sequence[str],
    walks: Walks,
) -> bool:
    """Prints each failure and the totals. Returns whether there was none."""
    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    audited = oracle.map(functools.partial(claims, program, targets=targets), batches)
    rows = [row for batch in audited for row in batch]
    totals = {target: collections.Counter[str]() for target in targets}
    for column, target in enumerate(targets):
        claimed = [(case, row[column]) for case, row in zip(cases, rows)]
        work = functools.partial(_examine, oracle, target, walks)
        for case, events in zip(cases, oracle.map(work, claimed)):
            for name, detail in events:
                totals[target][name] += 1
                if name in _FAILURES:
                    print(f"{name}: {case.name} on {target}: {detail[:400]}")
                    if len(case.case.pattern) < 1000:
                        print(f"    {case.case.pattern}")
    print(f"{'target':17}", *(f"{name:>9}" for name in _COLUMNS))
    for target, counts in totals.items():
        print(f"{target:17}", *(f"{counts[name]:>{max(9, len(name))}}" for name in _COLUMNS))
    return not any(counts[name] for counts in totals.values() for name in _FAILURES)


def _examine(
    oracle: Oracle, target: str, walks: Walks, claimed: tuple[SchemaCase, Claim]
) -> list[tuple[str, str]]:
    """Pairs of a column that counts one more, and the details."""
    case, claim = claimed
    events = [("schemas", "")]
    if claim.accepted is None:
        return [*events, ("refused", f"rxcompat has no answer: {claim.failure}")]
    if claim.is_clean:
        events += [("clean", ""), *_walk(oracle, target, walks, case)]
    for witness in claim.witnesses[:MOST_WITNESSES] if claim.accepted else ():
        verdict = judge_witness(oracle, target, case.schema, witness)
        place = f"{witness.pointer}/{witness.keyword}"
        detail = f"the {witness.kind} witness {witness.text} for {place} {verdict}"
        events.append((verdict if verdict in (CONFIRMED, UNCHECKED) else "false", detail))
    return events


def _walk(oracle: Oracle, target: str, walks: Walks, case: SchemaCase) -> Iterator[tuple[str, str]]:
    answer = oracle.ask(target, case.case, walks=walks.count, seed=walks.seed)
    if answer["status"] != "ok":
        error = " ".join(answer["error"].split())
        yield "timeouts" if answer["status"] == "timeout" else "refused", error
        return
    texts = sorted(answer["samples"], key=len)
    judged = [
        (text, verdict)
        for text, verdict in zip(texts, validities(oracle, case.case, texts))
        if verdict["validity"] != UNCHECKED
    ]
    yield from [("documents", "")] * len(judged) or [("unwalked", "")]
    for text, verdict in judged:
        if verdict["validity"] != "valid":
            yield "wrongly-clean", f"{verdict['reason']}: {json.dumps(text, ensure_ascii=False)}"
            return
