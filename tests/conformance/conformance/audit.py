"""Runs `rxcompat audit` on a batch of patterns."""

from __future__ import annotations

import dataclasses
import json
import pathlib
import subprocess
import tempfile
from collections.abc import Sequence

from conformance import FatalError
from rxprobe.engine import schema_for
from rxprobe.protocol import Case, Message

# Stands in for the results of a pattern that rxcompat died on. No evidence agrees with it.
CRASH = {"verdict": "crash", "witnesses": []}


@dataclasses.dataclass(frozen=True)
class Program:
    """rxcompat, and the options that it gets with every command."""

    path: pathlib.Path
    options: Sequence[str] = ()

    def run(self, command: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        line = [str(self.path.absolute()), command, *self.options, *arguments]
        try:
            return subprocess.run(line, capture_output=True)
        except OSError as error:
            raise FatalError(f"cannot run {self.path}: {error.strerror}") from error


def audit(
    program: Program, cases: Sequence[Case], source: str, targets: Sequence[str]
) -> list[list[Message]]:
    """For each case, a result per target. The cases share one context and keyword."""
    run = _run(program, cases, source, targets)
    if run.returncode < 0:
        if len(cases) == 1:
            return [[CRASH for _ in targets]]
        halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
        return [results for half in halves for results in audit(program, half, source, targets)]
    try:
        results = [list(entry["results"]) for entry in json.loads(run.stdout)["entries"]]
    except (ValueError, KeyError, TypeError):
        results = []
    if [len(each) for each in results] != [len(targets)] * len(cases):
        raise FatalError(
            f"{program.path} did not report on all {len(cases)} patterns (exit status "
            f"{run.returncode}):\n{run.stderr.decode(errors='replace')}"
        )
    return results


def _run(
    program: Program, cases: Sequence[Case], source: str, targets: Sequence[str]
) -> subprocess.CompletedProcess[bytes]:
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        path.write_text(json.dumps(inventory_of(cases), indent=1))
        options = ["--format", "json", "--from", source, "--to", ",".join(targets)]
        return program.run("audit", *options, str(path))


def inventory_of(cases: Sequence[Case]) -> Message:
    if cases[0].keyword == "propertyNames":
        return {"schemas": [{"schema": schema_for(case)} for case in cases]}
    return {"regexes": [{"pattern": case.pattern, "context": case.context} for case in cases]}
