"""Runs `rxcompat audit` on a batch of patterns."""

from __future__ import annotations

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


def audit(
    program: pathlib.Path, cases: Sequence[Case], source: str, targets: Sequence[str]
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
            f"{program} did not report on all {len(cases)} patterns (exit status "
            f"{run.returncode}):\n{run.stderr.decode(errors='replace')}"
        )
    return results


def _run(
    program: pathlib.Path, cases: Sequence[Case], source: str, targets: Sequence[str]
) -> subprocess.CompletedProcess[bytes]:
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        path.write_text(json.dumps(inventory_of(cases), indent=1))
        options = ["--format", "json", "--from", source, "--to", ",".join(targets)]
        try:
            return subprocess.run(
                [program.absolute(), "audit", *options, path], capture_output=True
            )
        except OSError as error:
            raise FatalError(f"cannot run {program}: {error.strerror}") from error


def inventory_of(cases: Sequence[Case]) -> Message:
    if cases[0].keyword == "propertyNames":
        return {"schemas": [{"schema": schema_for(case)} for case in cases]}
    return {"regexes": [{"pattern": case.pattern, "context": case.context} for case in cases]}
