"""The command line: JSON Lines for programs, or one pattern as a table for people."""

from __future__ import annotations

import argparse
import contextlib
import json
import sys

from rxprobe import engines, worker
from rxprobe.probe import Limits, Probe
from rxprobe.protocol import CONTEXTS, KEYWORDS, BadRequestError, Case, Message


def main() -> int:
    options = _parser().parse_args()
    if options.worker:
        return worker.run(options.worker, options.seconds, options.memory)
    with contextlib.closing(Probe(Limits(options.seconds, options.memory))) as probe:
        try:
            if options.pattern is not None:
                return _show(probe, options)
            _serve(probe)
        except (KeyboardInterrupt, BrokenPipeError):
            return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rxprobe",
        description="Ask real engines what a pattern allows. "
        "Without PATTERN, answer JSON Lines requests from standard input.",
    )
    add = parser.add_argument
    add("pattern", metavar="PATTERN", nargs="?")
    add("texts", metavar="TEXT", nargs="*", help="an exact emission: JSON text in schema and key")
    add("-c", "--context", choices=CONTEXTS, default=CONTEXTS[0])
    add("-k", "--keyword", choices=KEYWORDS, default=KEYWORDS[0])
    usual = ",".join(engines.BACKENDS + engines.SOURCES)
    add("-e", "--engines", default=usual, help="default: %(default)s")
    add("-v", "--value", action="append", default=[], help="a value, in any JSON spelling")
    add("-w", "--walks", type=int, default=0, help="random walks over each backend's masks")
    add("--seed", type=int, default=0)
    add("--seconds", type=_positive, default=Limits.seconds, help="processor time per request")
    add("--memory", type=int, default=Limits.megabytes, help="megabytes per engine")
    add("--worker", help=argparse.SUPPRESS)
    return parser


def _positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError("must be above 0 and below 1000000")
    return float(text)


def _serve(probe: Probe) -> None:
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.strip():
            continue
        try:
            message = json.loads(line)
        except (ValueError, RecursionError) as error:
            answer = BadRequestError(f"line {number} is not JSON: {error}").answer()
        else:
            answer = probe.ask(message)
        print(json.dumps(answer), flush=True)


def _show(probe: Probe, options: argparse.Namespace) -> int:
    case = Case(options.pattern, options.context, options.keyword)
    request = {
        **case.fields(),
        "texts": options.texts,
        "values": options.value,
        "seed": options.seed,
    }
    for name in options.engines.split(","):
        walks = options.walks if name in engines.BACKENDS else 0
        answer = probe.ask({**request, "engine": name, "walks": walks})
        if answer["status"] == BadRequestError.status:
            print(f"rxprobe: {answer['error']}", file=sys.stderr)
            return 2
        print(f"{name:9} {answer['status']:9} {_describe(request, answer)}".rstrip())
    return 0


def _describe(request: Message, answer: Message) -> str:
    if answer["status"] != "ok":
        return " ".join(answer["error"].split())
    asked = zip(request["texts"] + request["values"], answer["texts"] + answer["values"])
    words = [("+" if allowed else "-") + repr(text) for text, allowed in asked]
    if "samples" in answer:
        words += ["emits:", *map(repr, answer["samples"])]
    return " ".join(words)
