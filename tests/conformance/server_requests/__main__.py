"""Compares the profiles of servers with the real ones, on generated requests.

`record` needs the server, and neither weights nor a GPU. `compare` needs only rxcompat.
"""

from __future__ import annotations

import argparse
import contextlib
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

from . import answers, local

_APIS = ["chat", "chat", "chat", "chat", "responses", "messages"]


def record_local(options: Any, folder: Path) -> None:
    is_ollama = options.target.startswith("ollama")
    server = (local.Ollama if is_ollama else local.LlamaServer)(options.program, folder)
    apis = options.api or _APIS + ["native"] * 5 * is_ollama
    head = {"target": options.target, "columns": [""], "count": options.count}
    head.update(parsers=server.parsers, apis=apis)
    with contextlib.closing(server):
        for seed in options.seed or [1]:
            cases = answers.cases_of({**head, "seed": seed})
            order = sorted(range(len(cases)), key=lambda index: cases[index].parser)
            found = {index: [server.ask(cases[index])] for index in order}
            rows = [row for _, row in sorted(found.items())]
            answers.write(options.directory, {**head, "seed": seed}, cases, rows)


def record(options: Any) -> int:
    with tempfile.TemporaryDirectory() as folder:
        if options.program:
            record_local(options, Path(folder))
        else:
            module = importlib.import_module(f"{__package__}.{options.target}")
            module.record(options, Path(folder))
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
    parser = argparse.ArgumentParser(prog="server-requests", description=__doc__)
    commands = parser.add_subparsers(required=True)
    recording = commands.add_parser("record", help="write the answers of a real server")
    recording.add_argument("target", help="a server in this Python, or that of --program, with @")
    recording.add_argument("directory", type=Path)
    recording.add_argument("--seed", type=int, action="append", help="may be repeated (default: 1)")
    recording.add_argument("--program", type=Path, help="llama-server or ollama")
    recording.add_argument("--api", action="append", help="with --program; may be repeated")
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
