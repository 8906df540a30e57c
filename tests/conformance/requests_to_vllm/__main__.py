"""Compares the vLLM profiles with the installed vLLM, on generated requests.

`record` needs a Python that has vLLM, and neither weights nor a GPU. `compare` needs only rxcompat.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from . import answers
from .generate import Case
from .installed import Server

CLOSED = "guidance+disable_additional_properties"


def marks_in(constraint: Any, asks_for_object: bool) -> list[str]:
    text = " ".join(str(value) for value in vars(constraint).values())
    is_object = constraint.json_object or '"json_schema": {"type": "object"}' in text
    return answers.MARK.findall(text) + ["o"] * bool(asks_for_object and is_object)


def ask(server: Server, case: Case, columns: list[str], known: dict[str, list[str]]) -> list[str]:
    parameters, reply = server.send(*case)
    if parameters is None:
        if not reply.startswith("4"):
            print(f"not a client's error: {reply[:200]}: {json.dumps(case)}", file=sys.stderr)
        return ["refused"] * len(columns)
    constraint = parameters.structured_outputs
    if constraint is None:
        return ["free"] * len(columns)
    # Some parsers put the schema of any object in a tag by themselves.
    marks = marks_in(constraint, "json_object" in json.dumps(case.body))
    key = repr((constraint, marks))
    for column in columns if key not in known else []:
        backend, *switches = column.split("+")
        try:
            chosen = server.compile(parameters, backend, tuple(switches))[0]
            known.setdefault(key, []).append(answers.answer(chosen, marks))
        except Exception:
            known.setdefault(key, []).append("refused")
    return known[key]


def record(options: Any) -> int:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        release = re.sub(r"\.0$", "", server.version)
        columns = ["auto", *server.fixed_backends(), CLOSED]
        head = {"release": release, "columns": columns, "count": options.count}
        head.update(parsers=server.parsers(), levels=server.levels())
        known: dict[str, list[str]] = {}
        for seed in options.seed or [1]:
            cases = answers.cases_of({**head, "seed": seed})
            rows = [ask(server, case, columns, known) for case in cases]
            path = options.directory / f"vllm@{release}-{seed}.txt"
            answers.write(path, {**head, "seed": seed, "digest": answers.digest(cases)}, rows)
            print(path, flush=True)
    return 0


def compare(options: Any) -> int:
    status = 0
    for path in options.files:
        found = list(answers.disagreements(str(Path(options.rxcompat).resolve()), path))
        count = answers.read(path)[0]["count"]
        agreeing = count - len({line.split()[0] for line in found})
        print(*found, f"{path.name}: {agreeing} of {count} requests agree", sep="\n")
        status |= bool(found)
    return status


def main() -> int:
    parser = argparse.ArgumentParser(prog="vllm-requests", description=__doc__)
    commands = parser.add_subparsers(required=True)
    recording = commands.add_parser("record", help="write the answers of the installed vLLM")
    recording.add_argument("directory", type=Path)
    recording.add_argument("--seed", type=int, action="append", help="may be repeated (default: 1)")
    recording.add_argument("--count", type=int, default=2000)
    recording.set_defaults(run=record)
    comparing = commands.add_parser("compare", help="hold rxcompat to recorded answers")
    comparing.add_argument("files", type=Path, nargs="+")
    comparing.add_argument("--rxcompat", default="build/rxcompat")
    comparing.set_defaults(run=compare)
    options = parser.parse_args()
    return int(options.run(options))


if __name__ == "__main__":
    sys.exit(main())
