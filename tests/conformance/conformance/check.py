"""Puts every pattern to rxcompat and to the real engines, and has each result judged."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import functools
from collections.abc import Iterator, Sequence

from conformance.audit import Program, audit
from conformance.evidence import NoAnswerError, Pair
from conformance.inventory import Entry, case_for
from conformance.judge import Judgement, judge
from conformance.oracle import Oracle, is_backend
from conformance.samples import sample_values
from rxprobe.engines import SOURCES
from rxprobe.protocol import Case, Message

BATCH = 250


@dataclasses.dataclass(frozen=True)
class Job:
    """`source` and `targets` are dialects as rxcompat takes them, perhaps with a version."""

    entry: Entry
    source: str
    targets: tuple[str, ...]

    @property
    def case(self) -> Case:
        return case_for(self.entry.pattern, self.entry.form)

    def pairs(self, oracle: Oracle) -> list[Pair]:
        return [Pair(oracle, self.case, self.source, target) for target in self.targets]


@dataclasses.dataclass(frozen=True)
class Row:
    job: Job
    target: str
    judgement: Judgement


def plan(oracle: Oracle, entries: Sequence[Entry], targets: Sequence[str]) -> list[Job]:
    """An entry's source may be `any`: one that parses the pattern, else each target itself."""

    def jobs_for(entry: Entry) -> list[Job]:
        default = "python" if entry.form == "regex" else "ecma"
        if entry.source != "any":
            return [Job(entry, entry.source or default, tuple(targets))]
        for source in (default, *SOURCES):
            if oracle.ask(source, case_for(entry.pattern, entry.form))["status"] == "ok":
                return [Job(entry, source, tuple(targets))]
        return [Job(entry, target, (target,)) for target in targets]

    return [job for jobs in oracle.map(jobs_for, entries) for job in jobs]


def warm(oracle: Oracle, jobs: Sequence[Job]) -> None:
    """Fills the cache with every answer that does not depend on rxcompat."""

    def survey(job: Job) -> None:
        values = sample_values(job.entry.pattern)
        for pair in job.pairs(oracle):
            with contextlib.suppress(NoAnswerError):
                pair.survey(values)

    list(oracle.map(survey, jobs))


def check(oracle: Oracle, program: Program, jobs: Sequence[Job]) -> list[Row]:
    audited = oracle.map(functools.partial(_audit_batch, program), list(batches(jobs)))
    results = {job: results for batch in audited for job, results in batch}

    def rows_for(job: Job) -> list[Row]:
        values = sample_values(job.entry.pattern)
        return [
            Row(job, pair.target, judge(_as_profiled(pair, result), values, result))
            for pair, result in zip(job.pairs(oracle), results[job])
        ]

    return [row for rows in oracle.map(rows_for, jobs) for row in rows]


def batches(jobs: Sequence[Job]) -> Iterator[list[Job]]:
    alike = collections.defaultdict(list)
    for job in jobs:
        alike[job.entry.form, job.source, job.targets].append(job)
    for group in alike.values():
        yield from (group[start : start + BATCH] for start in range(0, len(group), BATCH))


def _audit_batch(program: Program, jobs: list[Job]) -> list[tuple[Job, list[Message]]]:
    cases = [job.case for job in jobs]
    return list(zip(jobs, audit(program, cases, jobs[0].source, jobs[0].targets)))


def _as_profiled(pair: Pair, result: Message) -> Pair:
    """A backend without a version stands for the version that rxcompat took."""
    if "@" in pair.target or not is_backend(result.get("target", "")):
        return pair
    source = result["target"] if pair.source == pair.target else pair.source
    return dataclasses.replace(pair, source=source, target=result["target"])
