"""The answers of a release to generated requests, and those of rxcompat. Needs no server.

An answer is "refused", "free", or the backend and the marks of all that it is held to, as in
"xgrammar:1,3". The mark of `json_object` is "o". It is "unparsed" if the server runs without a
grammar that it could not parse.
"""

from __future__ import annotations

import collections
import hashlib
import json
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from . import generate_local, generate_sglang
from .generate import Case, generate

MARK = re.compile(r"mark(\d+)x")


def answer(backend: str, marks: Iterable[str]) -> str:
    listed = ",".join(sorted(set(marks)))
    return f"{backend}:{listed}" if listed else "free"


def digest(cases: list[Case]) -> str:
    return hashlib.sha256(json.dumps(cases).encode()).hexdigest()[:16]


def cases_of(head: dict[str, Any]) -> list[Case]:
    if "apis" in head:
        return generate_local.generate(head["seed"], head["count"], head["parsers"], head["apis"])
    make = generate_sglang.generate if head["target"].startswith("sglang") else generate
    return make(head["seed"], head["count"], head["parsers"], head["levels"])


def write(directory: Path, head: dict[str, Any], cases: list[Case], rows: list[list[str]]) -> None:
    """A line of JSON, then for each request an answer per column; "=" repeats the one before."""
    path = directory / f"{head['target']}-{head['seed']}.txt"
    lines = [json.dumps({**head, "digest": digest(cases)})]
    for row in rows:
        lines.append(" ".join("=" if i and a == row[i - 1] else a for i, a in enumerate(row)))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(path, flush=True)


def read(path: Path) -> tuple[dict[str, Any], list[list[str]]]:
    first, *lines = path.read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines]
    for row in rows:
        for index, word in enumerate(row):
            row[index] = row[index - 1] if word == "=" else word
    return json.loads(first), rows


def marks_at(body: Any, found: dict[str, Any]) -> list[str]:
    for step in found["pointer"].split("/")[1:]:
        if not isinstance(body, str):
            body = body[int(step) if isinstance(body, list) else step]
    return ["o"] if found["kind"] == "json_object" else MARK.findall(json.dumps(body))


def answer_in(report: list[dict[str, Any]], body: Any, column: int) -> str:
    results = [(found, found["results"][column]) for found in report]
    if results and all(result.get("runs_unconstrained") for _, result in results):
        return "unparsed"
    if not all(result["accepted"] for _, result in results):
        # One refused constraint must take all the others with it.
        return "refused" if not any(result["accepted"] for _, result in results) else "mixed"
    held = [
        (found, result["target"].split("/")[-1].split("@")[0])
        for found, result in results
        if not result.get("ignored") and not result.get("partly_ignored")
        if found["kind"] != "request"
    ]
    backends = "+".join(sorted({backend for _, backend in held}))
    return answer(backends, (mark for found, _ in held for mark in marks_at(body, found)))


def check(rxcompat: str, cases: list[Case], flags: list[str]) -> list[list[dict[str, Any]]]:
    """For each request, its constraints. All have the parser and the level of the first."""
    flags = [*flags, "--format=json", "--no-config", f"--tool-parser={cases[0].parser}"]
    flags += [f"--tool-strict-level={cases[0].level}"] if cases[0].level else []
    with tempfile.TemporaryDirectory() as directory:
        lines = "".join(json.dumps(case.body) + "\n" for case in cases)
        Path(directory, "requests.jsonl").write_text(lines, encoding="utf-8")
        command = [rxcompat, "check", *flags, "requests.jsonl"]
        run = subprocess.run(command, capture_output=True, check=False, cwd=directory)
    if not run.stdout:
        raise RuntimeError(f"{command}: {run.stderr.decode()}")
    reports: list[list[dict[str, Any]]] = [[] for _ in cases]
    for found in json.loads(run.stdout)["constraints"]:
        reports[found["line"] - 1].append(found)
    return reports


def disagreements(rxcompat: str, path: Path) -> Iterator[str]:
    head, rows = read(path)
    cases = cases_of(head)
    if digest(cases) != head["digest"]:
        raise ValueError(f"{path} was recorded for other requests; record it again")
    groups = collections.defaultdict(list)
    for index, case in enumerate(cases):
        groups[case.parser, case.level].append(index)
    plain = [column for column in head["columns"] if "+" not in column]
    runs = [plain] + [[column] for column in head["columns"] if "+" in column]
    for indexes in groups.values():
        for columns in runs:
            targets = (f"{head['target']}/{column.split('+')[0]}".rstrip("/") for column in columns)
            flags = [f"--server-option={option}" for option in columns[0].split("+")[1:]]
            reports = check(
                rxcompat, [cases[i] for i in indexes], [f"--to={','.join(targets)}", *flags]
            )
            for index, report in zip(indexes, reports):
                for at, column in enumerate(columns):
                    real = rows[index][head["columns"].index(column)]
                    ours = answer_in(report, cases[index].body, at)
                    if ours != real:
                        case = json.dumps(cases[index])
                        yield f"{index} {column}: really {real}, we {ours}: {case}"
