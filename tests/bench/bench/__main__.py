"""Measures rxcompat beside the real backends. Exits with 1 if a goal is missed."""

from __future__ import annotations

import argparse
import contextlib
import functools
import importlib
import json
import os
import pathlib
import sys
import tempfile

from bench import grammars, rivals, timing, workloads
from conformance import FatalError
from conformance.inventory import read_entries

ROOT = pathlib.Path(__file__).resolve().parents[3]
STANDARD_LIBRARY = pathlib.Path(os.__file__).parent
MEGABYTE = 1_000_000
COMMANDS = ("audit", "check")
EACH_COMMAND = (("check",), ("audit",), ("extract",), ("fix", "--diff"), ("lock",), ("adapt",))
ADAPTED_TO = ("xgrammar", "guidance", "outlines", "llama.cpp")
GRAMMAR_TARGETS = {"lark": ("xgrammar", "guidance"), "gbnf": ("xgrammar", "guidance", "llama.cpp")}


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: pathlib.Path) -> None:
        self.options = options
        self.scratch = scratch
        self.entries = read_entries(options.inventory)
        self.inventory = scratch / "inventory.json"
        self.inventory.write_bytes(workloads.inventory_of(self.entries))
        self.has_missed = False

    def rxcompat(self, *arguments: object, measure=timing.run):
        command = (self.options.rxcompat, *arguments, "--no-config", "--no-lock")
        return functools.partial(measure, *command)

    def show(self, work: str, figures: str, value: float, goal: float | None = None) -> None:
        missed = goal is not None and value > goal
        verdict = "" if goal is None else f"{'MISSES' if missed else 'within'} {goal:g}"
        print(f"{work:48}{figures:34}{value:8.2f}  {verdict}".rstrip(), flush=True)
        self.has_missed |= missed

    def show_ratio(self, work: str, own: timing.Cost, other: timing.Cost, goal=None) -> None:
        figures = f"{own.seconds * 1000:,.1f} / {other.seconds * 1000:,.1f} ms"
        self.show(work, figures, own.seconds / other.seconds, goal)

    def audit(self) -> None:
        threaded, single, llguidance = timing.in_turns(
            15,
            self.rxcompat("audit", self.inventory, "--jobs=2"),
            self.rxcompat("audit", self.inventory, "--jobs=1"),
            functools.partial(timing.call, rivals.llguidance_alone(self.entries)),
        )
        self.show_ratio("audit on two threads / llguidance compiling", threaded, llguidance, 0.3)
        self.show_ratio("  on one thread", single, llguidance, 0.5)

    def start(self) -> None:
        own, python = timing.in_turns(
            41,
            self.rxcompat("check", self.options.schema),
            functools.partial(timing.run, sys.executable, "-c", "import llguidance"),
        )
        self.show_ratio("check of a schema / import llguidance", own, python, 0.1)

    def _schemas(self) -> list[object]:
        paths = sorted(self.options.schemas.glob("*.json"))
        if not paths:
            raise RuntimeError(f"{self.options.schemas} has no JSON file")
        return [json.loads(path.read_bytes()) for path in paths]

    def schemas(self) -> None:
        own, llguidance = timing.in_turns(
            7,
            self.rxcompat("check", self.options.schemas, "--jobs=1"),
            functools.partial(timing.call, rivals.llguidance_on_schemas(self._schemas())),
        )
        self.show_ratio("check of schemas / llguidance compiling", own, llguidance, 0.2)

    def _install_ruff(self) -> pathlib.Path:
        pins = (ROOT / ".ci/requirements.txt").read_text().split()
        pin = next(pin for pin in pins if pin.startswith("ruff=="))
        timing.run(sys.executable, "-m", "pip", "install", "--target", self.scratch / "ruff", pin)
        return self.scratch / "ruff/bin/ruff"

    def tree(self) -> None:
        ruff_program = self.options.ruff or self._install_ruff()
        for number, source in enumerate(self.options.tree or [STANDARD_LIBRARY]):
            tree = self.scratch / f"tree{number}"
            workloads.copy_python_files(tree, source, 5000)
            two, one = (self.rxcompat("check", tree, f"--jobs={jobs}") for jobs in (2, 1))
            ruff = functools.partial(timing.run, ruff_program, "check", "--no-cache", tree)
            work = f"check of 5,000 files of {source.name} / ruff"
            self.show_ratio(work, *timing.in_turns(5, two, ruff), 1)
            self.show_ratio("  on two threads / on one", *timing.in_turns(11, two, one), 1 / 1.7)

    def counts(self) -> None:
        for name, text in workloads.COUNTED.items():
            files = {count: self.scratch / f"count{count}.json" for count in (65_536, 256)}
            for count, path in files.items():
                path.write_text(text.replace("N", str(count)))
            large, small = timing.in_turns(15, *(self.rxcompat("check", f) for f in files.values()))
            self.show_ratio(f"65,536 / 256 in {name}", large, small, 3)
            large, small = self._scale("check", *files.values())
            self.show("  peak memory", "", large.peak_bytes / small.peak_bytes, 3)
            report = self.rxcompat(
                "check", files[65_536], "--notes", "--format=json", measure=timing.output
            )()
            self.show("  findings that are unproved", "", report.count('"unproved"'), 0)

    def _run_alone(self, command: tuple[str, ...], path: pathlib.Path) -> timing.Cost:
        lock = self.scratch / "bench.lock"
        lock.unlink(missing_ok=True)
        place = ("--lock", lock) if command[0] == "lock" else ()
        return timing.run_for_memory(self.options.rxcompat, *command, *place, path)

    def commands(self) -> None:
        # Each has a directory, as `fix` also reads the files that may refer to it.
        files = {size: self.scratch / str(size) / "schema.json" for size in (5_000_000, 500_000)}
        for size, path in files.items():
            path.parent.mkdir()
            workloads.write_large_schema(path, self.entries, size, on_one_line=False)
        for command in EACH_COMMAND:
            sides = (functools.partial(self._run_alone, command, path) for path in files.values())
            large, small = timing.in_turns(self.options.large_rounds, *sides)
            self.show_ratio(f"{command[0]} of 5 MB / of 0.5 MB", large, small, 12)
            self.show("  peak memory / file", "", large.peak_bytes / 5 / MEGABYTE, 10)

    def adapt(self) -> None:
        # The package that `make python-package` has put beside the program.
        sys.path.insert(0, str(self.options.rxcompat.parent / "python"))
        adapt = importlib.import_module("rxcompat").adapt
        schemas = self._schemas()

        def adapt_all(target: str, narrow: bool) -> None:
            for schema in schemas:
                with contextlib.suppress(ValueError):
                    adapt(schema, to=target, narrow=narrow)

        ways = [(target, narrow) for target in ADAPTED_TO for narrow in (False, True)]
        works = [rivals.llguidance_on_schemas(schemas)]
        works += [functools.partial(adapt_all, *way) for way in ways]
        llguidance, *costs = timing.in_turns(3, *(functools.partial(timing.call, w) for w in works))
        for (target, narrow), own in zip(ways, costs):
            work = "  with narrow" if narrow else f"adapt to {target} / llguidance compiling"
            self.show_ratio(work, own, llguidance, 1)

    def _scale(self, command: str, large: pathlib.Path, small: pathlib.Path):
        sides = (self.rxcompat(command, f, measure=timing.run_for_memory) for f in (large, small))
        return timing.in_turns(self.options.large_rounds, *sides)

    def many(self) -> None:
        files = {count: self.scratch / f"{count}.json" for count in (100_000, 10_000)}
        for count, path in files.items():
            workloads.write_distinct_patterns(path, self.entries, count)
        for command in COMMANDS:
            large, small = self._scale(command, *files.values())
            self.show_ratio(f"{command} of 100,000 patterns / of 10,000", large, small, 12)
            self.show("  peak memory, MB", "", large.peak_bytes / MEGABYTE, 200)

    def large(self) -> None:
        files = {size: self.scratch / f"{size}.json" for size in (50, 5)}
        for layout in ("indented", "one line"):
            for size, path in files.items():
                workloads.write_large_schema(
                    path, self.entries, size * MEGABYTE, on_one_line=layout == "one line"
                )
            for command in COMMANDS:
                large, small = self._scale(command, *files.values())
                self.show_ratio(f"{command} of 50 MB / of 5 MB, {layout}", large, small, 12)
                figures = f"{large.peak_bytes / MEGABYTE:.0f} / 50 MB"
                self.show("  peak memory / file", figures, large.peak_bytes / 50 / MEGABYTE, 10)

    def grammars(self) -> None:
        for syntax, targets in GRAMMAR_TARGETS.items():
            files = {count: self.scratch / f"{count}.{syntax}" for count in (10_000, 1_000)}
            for shape in grammars.SHAPES:
                for count, path in files.items():
                    path.write_text(grammars.grammar_of(shape, syntax, count))
                for target in targets:
                    sides = (self.rxcompat("check", f, "--to", target) for f in files.values())
                    large, small = timing.in_turns(self.options.large_rounds, *sides)
                    work = f"10,000 / 1,000 rules, {shape}.{syntax}, {target}"
                    self.show_ratio(work, large, small, 12)

    def slowest(self) -> None:
        def check(entry):
            return functools.partial(
                self.rxcompat("check", "-"), stdin=workloads.inventory_of([entry])
            )

        suspects = sorted(self.entries, key=lambda entry: check(entry)().seconds)[-10:]
        costs = timing.in_turns(5, *map(check, suspects))
        cost, entry = max(zip(costs, suspects), key=lambda pair: pair[0].seconds)
        self.show("check of the slowest pattern, ms", entry.name, cost.seconds * 1000, 100)

    def others(self) -> None:
        (own,) = timing.in_turns(5, self.rxcompat("audit", self.inventory))
        limit = self.options.seconds
        works = {
            f"{name} compiling": rivals.compilations(name, self.entries)
            for name in ("xgrammar", "guidance", "outlines")
        }
        works["interegular comparing"] = rivals.equivalence_checks(self.entries)
        for name, each in works.items():
            times = timing.call_in_child(each, limit)
            total = sum(seconds for seconds in times if seconds is not None)
            figures = f"{total:.2f} s, and {times.count(None)} unfinished"
            self.show(f"{name} / audit", figures, total / own.seconds)


PARTS = (
    "audit",
    "schemas",
    "tree",
    "counts",
    "start",
    "adapt",
    "many",
    "large",
    "commands",
    "grammars",
    "slowest",
    "others",
)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    add = parser.add_argument
    add("inventory", nargs="*", type=pathlib.Path, default=[ROOT / "corpus/constructs"])
    add("--rxcompat", type=pathlib.Path, default=ROOT / "build/rxcompat")
    add("--python", help="an interpreter that has the backends")
    add("--schema", type=pathlib.Path, default=ROOT / "corpus/examples/order.json")
    add("--schemas", type=pathlib.Path, default=ROOT / "corpus/examples", help="a directory")
    add("--tree", type=pathlib.Path, action="append", help="of Python; may be repeated")
    add("--ruff", type=pathlib.Path, help="in place of the version that .ci pins")
    add("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    add("--large-rounds", type=int, default=3, help="runs of each large input (3)")
    add("--seconds", type=float, default=2, help="for one pattern in another library (2)")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(options, pathlib.Path(scratch))
            print(f"{len(bench.entries):,} patterns, {os.cpu_count()} processors", flush=True)
            for part in options.only or PARTS:
                getattr(bench, part)()
    except (FatalError, ImportError, OSError, RuntimeError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return int(bench.has_missed)


sys.exit(main())
