"""What `rxcompat audit` says of whole schemas."""

from __future__ import annotations

import dataclasses
import json
import pathlib
import re
import tempfile
from collections.abc import Sequence

from conformance import FatalError
from conformance.audit import Program
from conformance.schema_cases import Keyword, SchemaCase
from rxprobe.protocol import Message


@dataclasses.dataclass(frozen=True)
class Witness:
    pointer: str  # To the schema object that it is a value for.
    keyword: str
    kind: str
    text: str


@dataclasses.dataclass
class Claim:
    """Of one schema on one target. Pointers start at the schema."""

    accepted: bool | None  # None if rxcompat gave no answer; `failure` then says why.
    failure: str = ""
    statuses: list[tuple[str, str]] = dataclasses.field(default_factory=list)
    witnesses: list[Witness] = dataclasses.field(default_factory=list)  # Those about keywords.
    is_clean: bool = True  # It has no error and no warning.

    def having(self, status: str) -> list[str]:
        return [pointer for pointer, each in self.statuses if each == status]

    def fate(self, keyword: Keyword) -> str:
        """A keyword is also ignored with whatever holds it, leads to it or is part of it."""
        places = [keyword.pointer, *keyword.via]
        ignored = any(_overlap(one, other) for one in self.having("ignored") for other in places)
        return "ignored" if ignored else "enforced"


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")


def claims(
    program: Program, cases: Sequence[SchemaCase], targets: Sequence[str]
) -> list[list[Claim]]:
    """For each case, a claim per target."""
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        path.write_text(json.dumps({"schemas": [{"schema": case.schema} for case in cases]}))
        run = program.run("audit", "--format", "json", "--to", ",".join(targets), str(path))
    complaint = run.stderr.decode(errors="replace").strip()
    if run.returncode < 0 or (run.returncode > 1 and str(path) in complaint):
        if len(cases) == 1:
            return [[Claim(None, complaint or f"signal {-run.returncode}") for _ in targets]]
        halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
        return [row for half in halves for row in claims(program, half, targets)]
    try:
        return _read_report(json.loads(run.stdout), len(cases), len(targets))
    except (ValueError, KeyError, TypeError) as error:
        raise FatalError(
            f"{program.path} did not report on the schemas (exit status {run.returncode}, "
            f"{error!r}):\n{complaint}"
        ) from error


def _read_report(report: Message, cases: int, targets: int) -> list[list[Claim]]:
    rows = [[Claim(None, "it is not in the report")] * targets for _ in range(cases)]
    by_target = {}
    for constraint in report["constraints"]:
        index, _ = _locate(constraint["pointer"])
        rows[index] = [_read_result(result) for result in constraint["results"]]
        for result, claim in zip(constraint["results"], rows[index]):
            by_target[index, result["target"]] = claim
    for entry in report["entries"]:
        index, _ = _locate(entry["pointer"])
        for result in entry["results"]:
            by_target[index, result["target"]].is_clean &= result["severity"] in ("none", "note")
    for finding in report["findings"]:
        index, pointer = _locate(finding["pointer"])
        claim = by_target[index, finding["target"]]
        claim.is_clean &= finding["severity"] == "note"
        if "status" in finding:
            keyword = finding.get("keyword") or ""
            holder = pointer.rpartition("/")[0] if keyword else pointer
            claim.witnesses += [
                Witness(holder, keyword, each["kind"], each["text"])
                for each in finding["witnesses"]
            ]
    return rows


def _read_result(result: Message) -> Claim:
    statuses = [(_locate(each["pointer"])[1], each["status"]) for each in result["keywords"]]
    return Claim(result["accepted"], statuses=statuses)


def _locate(pointer: str) -> tuple[int, str]:
    """Which schema of the inventory, and where in it."""
    found = re.fullmatch(r"/schemas/(\d+)(?:/schema)?(.*)", pointer, re.DOTALL)
    if not found:
        raise ValueError(f"'{pointer}' is in no schema")
    return int(found[1]), found[2]
