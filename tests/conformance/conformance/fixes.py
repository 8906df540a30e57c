"""Runs `rxcompat fix --narrow` on an inventory, and puts each new pattern to the real engines."""

from __future__ import annotations

import collections
import dataclasses
import functools
import json
import pathlib
import tempfile
import unicodedata
from collections.abc import Sequence

from conformance import FatalError
from conformance.audit import Program, inventory_of
from conformance.check import Job, batches
from conformance.evidence import NoAnswerError, Pair
from conformance.oracle import Oracle
from conformance.samples import sample_values
from rxprobe.protocol import Message

KINDS = ("preserves", "narrows", "none")


@dataclasses.dataclass(frozen=True)
class Change:
    """A flagged pattern, the fix that `check` offered, and what `check` says once it is made."""

    job: Job
    fix: Message | None
    after: Message

    @property
    def kind(self) -> str:
        return str(self.fix["kind"]) if self.fix else "none"


def check_fixes(oracle: Oracle, program: Program, jobs: Sequence[Job], *, verbose: bool) -> bool:
    """Prints the shares, and every fix that an engine refutes. True if there is none."""
    fixed = oracle.map(functools.partial(_fix_batch, program), list(batches(jobs)))
    changes = [change for batch in fixed for change in batch]
    made = [change for change in changes if change.fix]
    outcomes: collections.Counter[str] = collections.Counter()
    for change, (outcome, why) in zip(made, oracle.map(functools.partial(_confirm, oracle), made)):
        outcomes[outcome] += 1
        if outcome == "refuted" or (why and verbose):
            old, new = json.dumps(change.job.entry.pattern), json.dumps(change.after["pattern"])
            print(f"{outcome}: {change.job.entry.name}: {old} -> {new}: {why}")
    counts = collections.Counter(change.kind for change in changes)
    counts["clean afterwards"] = sum(not _is_flagged(change.after) for change in changes)
    print(f"{len(changes)} of {len(jobs)} patterns are flagged")
    for kind in (*KINDS, "clean afterwards"):
        print(f"  {kind}: {counts[kind]} ({100 * counts[kind] / max(len(changes), 1):.1f}%)")
    print(
        "fixes: " + ", ".join(f"{outcomes[o]} {o}" for o in ("confirmed", "refuted", "timed out"))
    )
    return not outcomes["refuted"]


def _fix_batch(program: Program, jobs: list[Job]) -> list[Change]:
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        path.write_text(json.dumps(inventory_of([job.case for job in jobs]), indent=1))
        options = ["--from", jobs[0].source, "--to", ",".join(jobs[0].targets), str(path)]

        def run(*command: str) -> bytes:
            done = program.run(*command, *options)
            if done.returncode not in (0, 1):
                raise FatalError(f"{program.path} failed:\n{done.stderr.decode(errors='replace')}")
            return done.stdout

        before = json.loads(run("check", "--format", "json"))["entries"]
        run("fix", "--narrow")
        after = json.loads(run("check", "--format", "json"))["entries"]
    return [
        Change(job, old["fix"], new)
        for job, old, new in zip(jobs, before, after)
        if _is_flagged(old)
    ]


def _is_flagged(entry: Message) -> bool:
    findings = [finding for result in entry["results"] for finding in result["findings"]]
    return any(finding["severity"] != "note" for finding in findings)


def _is_ordinary(value: str) -> bool:
    """Whether losing `value` is surely more than a note."""
    return all(
        " " <= character <= "~" or unicodedata.category(character) in ("Ll", "Lu")
        for character in value
    )


def _confirm(oracle: Oracle, change: Change) -> tuple[str, str | None]:
    entry = dataclasses.replace(change.job.entry, pattern=change.after["pattern"])
    values = list(
        dict.fromkeys(sample_values(change.job.entry.pattern) + sample_values(entry.pattern))
    )
    new_pairs = dataclasses.replace(change.job, entry=entry).pairs(oracle)
    old = change.job.pairs(oracle)[0]
    late = None
    for new in new_pairs:
        try:
            if why := _refute(change, old, new, values):
                return "refuted", why
        except NoAnswerError as error:
            late = str(error)
    return ("timed out" if late else "confirmed"), late


def _refute(change: Change, old: Pair, new: Pair, values: list[str]) -> str | None:
    survey = new.survey(values)
    if survey.refusal:
        return f"it is {survey.refusal} on {new.target}: {survey.error}"
    for kind, text in survey.differences.items():
        result = change.after["results"][change.job.targets.index(new.target)]
        if kind != "lost" or not any(each["kind"] == "lost" for each in result["witnesses"]):
            return f"on {new.target}, {json.dumps(text)} is {kind}"
    given_up = [new.value(each["text"]) or "" for each in (change.fix or {})["witnesses"]]
    emitted = [new.value(text) or "" for text in survey.emitted]
    values = list(dict.fromkeys(values + emitted + given_up))
    before, after = old.accepted(values), new.accepted(values)
    for value in before.keys() & after.keys():
        if after[value] and not before[value]:
            return f"it lets in {json.dumps(value)}"
        lost = before[value] and not after[value]
        if change.kind == "preserves" and lost and _is_ordinary(value):
            return f"it loses {json.dumps(value)}"
        if value in given_up and not (before[value] and value not in emitted):
            return f"it does not give up {json.dumps(value)}"
    return None
