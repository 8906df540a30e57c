"""The command `tokenizers`: compares each recorded answer, and asks rxcompat about what differs."""

from __future__ import annotations

import collections
import contextlib
import functools
import json
import multiprocessing
import os
import pathlib
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection

from conformance import FatalError
from conformance.audit import Program, audit
from conformance.inventory import case_for
from conformance.tokens.compare import KINDS, Comparer, Comparison, case_of
from conformance.tokens.paths import Walker
from conformance.tokens.served import CLASSES, ServedBackend
from conformance.tokens.vocabulary import load_tokenizer, vocabulary_of
from rxprobe import engines
from rxprobe.decoder import Decoder
from rxprobe.engine import Backend
from rxprobe.protocol import Case, Message

DEFAULT_TOKENIZERS = ("openai-community/gpt2", "google-t5/t5-small+bytes")
# Any other difference can hide behind a `same`. A model can still emit an `unusual` text.
_HARMLESS = {"unusual"}


def check_tokenizers(
    program: Program,
    answers_of: Callable[[str], list[Message]],
    tokenizers: Sequence[str],
    backends: Sequence[str],
    seconds: float,
) -> bool:
    """False if something differs for a pattern that rxcompat calls `same`."""
    for name in set(backends) - CLASSES.keys():
        raise FatalError(f"'{name}' is not one of {', '.join(CLASSES)}; vLLM pins the version")
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # Its threads would not survive a fork.
    # That limit is on the clock, so a busy machine would change the answers.
    os.environ["VLLM_REGEX_COMPILATION_TIMEOUT_S"] = "0"
    wrongly_same = 0
    for name in tokenizers or DEFAULT_TOKENIZERS:
        try:
            tokenizer = load_tokenizer(name)
        except ImportError as error:
            raise FatalError(
                f"this needs an interpreter with vLLM, after --python: {error}"
            ) from None
        except (OSError, ValueError) as error:
            raise FatalError(f"cannot load {name}: {error}") from error
        vocabulary = vocabulary_of(tokenizer)
        for backend in backends:
            bytewise = engines.load(engines.MODULES[backend])
            assert isinstance(bytewise, Backend)
            target = f"{backend}@{bytewise.version()['version']}"
            answers = answers_of(target)
            try:
                served = ServedBackend(backend, tokenizer)
            except ValueError as error:
                print(f"{name} on {target}: the backend refuses this tokenizer: {error}")
                continue
            emits = functools.partial(_emits, functools.lru_cache(1)(bytewise.compile))
            comparer = Comparer(vocabulary, Walker(vocabulary), served.compile, emits)
            results = zip(answers, compare_each(comparer, answers, seconds))
            wrongly_same += _report(program, name, target, results)
    return wrongly_same == 0


def _emits(compile_case: Callable[[Case], Decoder], case: Case, text: bytes) -> bool:
    return compile_case(case).finishes(b"", text)


def read_answers(directory: pathlib.Path, forms: Sequence[str], dialect: str) -> list[Message]:
    """With those that it inherits, and without time-outs."""
    text = (directory / f"{dialect}.jsonl").read_text(encoding="utf-8")
    header, *own = map(json.loads, text.splitlines())
    inherited = read_answers(directory, forms, header["extends"]) if "extends" in header else []
    answers = {case_of(answer): answer for answer in [*inherited, *own]}
    return [
        answer
        for case, answer in answers.items()
        if answer["status"] != "timeout"
        and any(case == case_for(case.pattern, form) for form in forms)
    ]


def compare_each(
    comparer: Comparer, answers: Sequence[Message], seconds: float
) -> Iterator[Comparison | None]:
    """None for a time-out. The work is done in forks, as loading vLLM again takes long."""
    context = multiprocessing.get_context("fork")
    done = 0
    while done < len(answers):
        reader, writer = context.Pipe(duplex=False)
        child = context.Process(
            target=_work, args=(comparer, answers[done:], seconds, writer), daemon=True
        )
        child.start()
        writer.close()
        with reader, contextlib.suppress(EOFError):
            while True:
                result = reader.recv()
                done += 1
                yield result
        child.join()
        if done < len(answers):
            if child.exitcode == -signal.SIGPROF:
                yield None
            else:
                died = {"status": [f"died with status {child.exitcode}"]}
                yield Comparison(differences=died if answers[done]["status"] == "ok" else {})
            done += 1


def _work(comparer: Comparer, answers: Sequence[Message], seconds: float, out: Connection) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # The libraries log each refusal.
    for answer in answers:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        out.send(comparer.compare(answer))


def _report(
    program: Program,
    tokenizer: str,
    target: str,
    results: Iterator[tuple[Message, Comparison | None]],
) -> int:
    totals: collections.Counter[str] = collections.Counter()
    for answer, result in results:
        case = case_of(answer)
        place = f"{tokenizer} {target} {case.keyword if case.context == 'key' else case.context}"
        totals["cases"] += 1
        if result is None:
            totals["timeouts"] += 1
            print(f"timeout: {place}: {case.pattern!a}", flush=True)
            continue
        totals.update(texts=result.texts, unspellable=result.unspellable, walks=result.walks)
        totals.update(result.differences.keys())
        if not result.differences:
            continue
        source = "python" if case.context == "regex" else "ecma"
        said = audit(program, [case], source, [target])[0][0]
        totals["said-same"] += (
            said["verdict"] == "same" and not result.differences.keys() <= _HARMLESS
        )
        for kind, texts in result.differences.items():
            verdict = f"{said['verdict']}/{said.get('severity')}"
            shown = min(texts, key=len)[:100]
            print(f"{kind}: {place} says {verdict}: {case.pattern!a}: {shown!a}", flush=True)
    names = ("cases", "timeouts", "texts", "unspellable", "walks", *KINDS, "said-same")
    counts = ", ".join(f"{totals[name]} {name}" for name in names)
    print(f"{tokenizer} on {target}: {counts}", flush=True)
    return totals["said-same"]
