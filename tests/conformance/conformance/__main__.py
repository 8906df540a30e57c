"""The command line of tests/conformance/run."""

from __future__ import annotations

import argparse
import contextlib
import dataclasses
import functools
import os
import pathlib
import sys
from collections.abc import Sequence

from conformance import ROOT, FatalError, grammars, libraries, llama_builds
from conformance.adapted_walks import walk_adapted
from conformance.audit import Program
from conformance.check import check, plan, warm
from conformance.fixes import check_fixes
from conformance.generate import generate
from conformance.inventory import FORMS, Entry, read_entries
from conformance.oracle import Cache, Oracle, profiled_backends
from conformance.record import record, record_keywords
from conformance.schema_cases import read_schemas
from conformance.schema_generator import generate_schemas
from conformance.schema_walks import Walks, walk_schemas
from conformance.schemas import check_schemas
from conformance.summary import print_summary
from conformance.tokens.run import check_tokenizers, read_answers
from conformance.tokens.served import CLASSES
from rxprobe.engines import BACKENDS, SOURCES
from rxprobe.probe import Limits

COMMANDS = (
    "check",
    "fixes",
    "record",
    "warm",
    "schemas",
    "record-schemas",
    "walk-schemas",
    "adapt-schemas",
    "grammars",
    "tokenizers",
)


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    command = options.inputs.pop(0) if options.inputs and options.inputs[0] in COMMANDS else "check"
    if (
        command.startswith("record")
        and not options.out
        and (options.inputs or options.generate or options.contexts)
    ):
        parser.error(f"{command} needs --out when it is given inputs or contexts")
    if command == "record" and options.to and not options.out:
        parser.error(
            "record needs --out with --to, as the files of corpus/answers build on one another"
        )
    driver = options.driver or options.rxcompat.with_name("library-driver")
    os.environ[libraries.DRIVER_VARIABLE] = str(driver.absolute())
    try:
        if command == "tokenizers":
            return _run_on_tokenizers(options)
        oracle = Oracle(
            Cache(options.cache), Limits(options.seconds), options.jobs, options.packages
        )
        with contextlib.closing(oracle):
            program = Program(options.rxcompat, options.passed_on)
            if command == "grammars":
                return _run_on_grammars(options, oracle, program)
            run = _run_on_schemas if command.endswith("schemas") else _run_on_patterns
            return run(command, options, oracle, program)
    except (FatalError, OSError) as error:
        print(f"conformance: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _run_on_tokenizers(options: argparse.Namespace) -> int:
    program = Program(options.rxcompat, options.passed_on)
    backends = options.to or list(CLASSES)
    answers = functools.partial(read_answers, options.answers, options.contexts or FORMS)
    agrees = check_tokenizers(program, answers, options.inputs, backends, options.seconds)
    return 0 if agrees else 1


def _run_on_grammars(options: argparse.Namespace, oracle: Oracle, program: Program) -> int:
    cases = grammars.read_grammars(list(map(pathlib.Path, options.inputs)))
    cases += grammars.generate_grammars(options.generate, options.seed)
    if not cases:
        raise FatalError("there are no grammars")
    targets = options.to or grammars.TARGETS
    for target in targets:
        oracle.version(target)
    return 0 if grammars.check_grammars(oracle, program, cases, targets) else 1


def _run_on_schemas(
    command: str, options: argparse.Namespace, oracle: Oracle, program: Program
) -> int:
    paths = list(map(pathlib.Path, options.inputs))
    cases = generate_schemas(options.generate, options.seed)
    if paths or not cases:
        cases += read_schemas(paths or [ROOT / "corpus/keywords"])
    targets = options.to or profiled_backends()
    if command == "record-schemas":
        record_keywords(oracle, cases, targets, options.out or ROOT / "corpus/answers/keywords")
        return 0
    for target in targets:
        if "@" not in target:
            raise FatalError(f"'{target}' needs a version here, as in NAME@VERSION")
        oracle.version(target)  # Installed here, so that no thread tries again after a failure.
    walks = Walks(options.walks, options.seed)
    if command == "adapt-schemas":
        return 0 if walk_adapted(oracle, program, cases, targets, walks) else 1
    if command == "walk-schemas":
        return 0 if walk_schemas(oracle, program, cases, targets, walks) else 1
    return _status(check_schemas(oracle, program, cases, targets, verbose=options.verbose), options)


def _run_on_patterns(
    command: str, options: argparse.Namespace, oracle: Oracle, program: Program
) -> int:
    entries = _entries(options, command)
    if command == "record":
        cases = list(dict.fromkeys((entry.pattern, entry.form) for entry in entries))
        directory = options.out or ROOT / "corpus/answers"
        record(
            oracle, cases, options.to or [*profiled_backends(), *SOURCES], directory, options.texts
        )
        return 0
    from_wheels = [name for name in BACKENDS if name not in llama_builds.NEWEST]
    jobs = plan(oracle, entries, options.to or from_wheels)
    if command == "warm":
        warm(oracle, jobs)
        return 0
    if command == "fixes":
        return 0 if check_fixes(oracle, program, jobs, verbose=options.verbose) else 1
    return _status(print_summary(check(oracle, program, jobs), verbose=options.verbose), options)


def _status(lowest: float, options: argparse.Namespace) -> int:
    if lowest < options.min_agreement:
        print(f"conformance: agreement is under {options.min_agreement:g}%", file=sys.stderr)
        return 1
    return 0


def _entries(options: argparse.Namespace, command: str) -> list[Entry]:
    """One entry for each pattern in each context asked for."""
    own = not options.inputs and not options.generate
    listed = read_entries(
        [ROOT / "corpus/constructs"] if own else list(map(pathlib.Path, options.inputs))
    )
    if own:
        listed = [dataclasses.replace(entry, source="any") for entry in listed]
    frame = "^{}$" if options.anchored else "{}"
    made = [
        Entry(f"seed{options.seed}/{index}", frame.format(pattern), source="any")
        for index, pattern in enumerate(
            generate(options.generate, options.seed, libraries=options.library_syntax)
        )
    ]
    if not listed and not made:
        raise FatalError("there are no patterns")
    every_form = command == "record" or not options.inputs
    return [
        dataclasses.replace(entry, form=form, source=options.source or entry.source)
        for entry in listed + made
        for form in options.contexts or (FORMS if every_form else [entry.form])
    ]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tests/conformance/run",
        usage="%(prog)s [check|fixes|record|warm] [OPTION...] [INVENTORY...]\n"
        "       %(prog)s [record-|walk-|adapt-]schemas [OPTION...] [SCHEMAS...]\n"
        "       %(prog)s grammars [OPTION...] [GRAMMARS...]\n"
        "       %(prog)s tokenizers --python PATH [OPTION...] [TOKENIZER...]",
        description="check: compare rxcompat with the real engines. fixes: put its fixes to them. "
        "record: write their answers. warm: fill the cache without rxcompat. "
        "The default inventory is corpus/constructs. "
        "schemas and record-schemas check and record whole schemas, by default corpus/keywords. "
        "walk-schemas: look for an invalid document where rxcompat calls a schema clean. "
        "adapt-schemas: put what adapt makes of each schema to the backends. "
        "grammars: check grammars and structural tags. "
        "tokenizers: check the recorded answers with the tokenizers of models, inside vLLM.",
    )
    add, path = parser.add_argument, pathlib.Path
    add("inputs", metavar="INVENTORY", nargs="*", help="a file, or a directory of them")
    add("--python", metavar="PATH", help="an interpreter with the engines, in place of a new venv")
    add("--rxcompat", metavar="PATH", type=path, default=ROOT / "build/rxcompat")
    add("--driver", metavar="PATH", type=path, help="default: library-driver beside rxcompat")
    add("--contexts", metavar="LIST", type=_forms, help=f"of {','.join(FORMS)}")
    add("--to", metavar="LIST", type=lambda text: text.split(","), help="the engines to compare")
    add("--from", metavar="NAME", dest="source", help="a dialect, or 'any' that parses the pattern")
    add(
        "--generate",
        metavar="N",
        type=_positive,
        default=0,
        help="use N random patterns, schemas or grammars",
    )
    add("--library-syntax", action="store_true", help="generate the libraries' own constructs too")
    add("--anchored", action="store_true", help="put ^ and $ around each generated pattern")
    add("--seed", metavar="S", type=int, default=0)
    add("--walks", metavar="N", type=_positive, default=40, help="per clean schema; default: 40")
    add("--min-agreement", metavar="PERCENT", type=float, default=99, help="default: 99")
    add("-v", "--verbose", action="store_true", help="also list unknown results and time-outs")
    add("--out", metavar="DIR", type=path, help="where to record; default: corpus/answers")
    add("--answers", metavar="DIR", type=path, default=ROOT / "corpus/answers")
    add("--texts", metavar="N", type=_positive, default=20, help="texts to record per case")
    add("--seconds", metavar="N", type=_positive, default=5, help="processor time per request")
    add("--cache", metavar="FILE", type=path, default=ROOT / "build/conformance/answers.sqlite")
    add(
        "--packages",
        metavar="DIR",
        type=path,
        default=ROOT / "build/conformance/packages",
        help="where to install each backend that is named as NAME@VERSION",
    )
    add(
        "--dialect-dir",
        metavar="DIR",
        dest="passed_on",
        type="--dialect-dir={}".format,
        action="append",
        default=[],
        help="passed on to rxcompat",
    )
    add("-j", "--jobs", metavar="N", type=_positive, default=min(os.cpu_count() or 1, 8))
    return parser


def _forms(text: str) -> list[str]:
    for form in text.split(","):
        if form not in FORMS:
            raise argparse.ArgumentTypeError(f"'{form}' is not one of {', '.join(FORMS)}")
    return text.split(",")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above zero")
    return int(text)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
