"""Gives what `rxcompat adapt` makes of each schema to the real backends."""

from __future__ import annotations

import collections
import functools
import json
from collections.abc import Iterator, Sequence

from conformance.adaptations import Adaptation, adapt, objections
from conformance.audit import Program
from conformance.oracle import Oracle
from conformance.schema_cases import SchemaCase
from conformance.schema_documents import generate_documents
from conformance.schema_walks import Walks
from conformance.validity import validator_for

DOCUMENTS = 30  # Of each kind, for one schema.

_FAILURES = ("refused", "invalid", "belied")
_COLUMNS = ("schemas", "flagged", "finished", "timeouts", "walked", "ordinary", "kept", *_FAILURES)

Event = tuple[str, str]


def walk_adapted(
    oracle: Oracle,
    program: Program,
    cases: Sequence[SchemaCase],
    targets: Sequence[str],
    walks: Walks,
) -> bool:
    """Prints each failure and the totals. Returns whether there was none."""
    totals = {}
    for target, narrow in ((target, narrow) for target in targets for narrow in (False, True)):
        way = target + " --narrow" * narrow
        totals[way] = collections.Counter[str]()
        work = functools.partial(_examine, oracle, program, (target, narrow), walks)
        for case, events in zip(cases, oracle.map(work, cases)):
            for name, detail in events:
                totals[way][name] += 1
                if detail:
                    print(f"{name}: {case.name} on {way}: {detail[:300]}", flush=True)
    print(f"{'target':28}", *(f"{name:>8}" for name in _COLUMNS))
    for way, counts in totals.items():
        print(f"{way:28}", *(f"{counts[name]:>8}" for name in _COLUMNS))
    return not any(counts[name] for counts in totals.values() for name in _FAILURES)


def _examine(
    oracle: Oracle, program: Program, way: tuple[str, bool], walks: Walks, case: SchemaCase
) -> list[Event]:
    """Pairs of a column that counts one more, and what to print."""
    target, narrow = way
    result = adapt(program, case.schema, target, narrow=narrow)
    events = [("schemas", ""), *_walk(oracle, target, walks, result)]
    if result.changes or result.unenforced:
        events += [("flagged", ""), *[("finished", "")] * (not result.unenforced)]
        events += _compare(result, walks.seed)
    return events


def _walk(oracle: Oracle, target: str, walks: Walks, result: Adaptation) -> Iterator[Event]:
    case = SchemaCase("", result.adapted).case
    answer = oracle.ask(target, case, walks=walks.count, seed=walks.seed)
    if answer["status"] == "timeout":
        yield "timeouts", "no answer in time"
        return
    if answer["status"] != "ok":
        yield "refused", " ".join(answer["error"].split())
        return
    for text in sorted(answer["samples"], key=len):
        yield "walked", ""
        try:
            fault = result.unlisted_fault(json.loads(text))
        except ValueError:
            fault = "JSON"
        if fault:
            yield "invalid", f"fails {fault}: {text}"
            return


def _compare(result: Adaptation, seed: int) -> Iterator[Event]:
    ordinary = generate_documents(result.original, DOCUMENTS, seed, slips=0)
    near = generate_documents(result.original, DOCUMENTS, seed, slips=0.05)
    if objection := next(objections(result, [*ordinary, *near]), None):
        yield "belied", objection
    if result.relation in ("narrows", "changes"):
        keeps = validator_for(result.adapted).is_valid
        for document in filter(validator_for(result.original).is_valid, ordinary):
            yield from [("ordinary", ""), *[("kept", "")] * keeps(document)]
