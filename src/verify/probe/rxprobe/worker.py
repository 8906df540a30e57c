"""The child process that holds one engine, so that a crash or a hang costs one answer."""

from __future__ import annotations

import contextlib
import json
import os
import resource
import signal
import sys
from typing import TextIO

from rxprobe import engines
from rxprobe.engine import Engine
from rxprobe.protocol import Message, MissingError, ProbeError, parse_request

MAX_ERROR_LENGTH = 500


def run(module: str, seconds: float, megabytes: int) -> int:
    """Sends one line when the engine has loaded, then one for each request."""
    # Libraries print; only this copy of standard output may reach the parent.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    _limit(resource.RLIMIT_CORE, 0)
    try:
        engine = engines.load(module)
    except Exception as error:
        _send(answers, MissingError(f"{type(error).__name__}: {error}").answer())
        return 1
    _limit(resource.RLIMIT_DATA, megabytes << 20)
    _send(answers, {"status": "ok"})
    for line in sys.stdin.buffer:
        # SIGPROF ends the process even inside native code, and a busy machine does not hasten it.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        answer = _answer(engine, json.loads(line))
        signal.setitimer(signal.ITIMER_PROF, 0)
        _send(answers, answer)
    return 0


def _answer(engine: Engine, message: object) -> Message:
    try:
        request = parse_request(message)
        fields = engine.answer(request.case, request) if request.case else engine.version()
    except ProbeError as error:
        return error.answer()
    except BaseException as error:  # A Rust panic is not an Exception.
        return ProbeError(f"{type(error).__name__}: {error}").answer()
    return {"status": "ok", **fields}


def _send(answers: TextIO, answer: Message) -> None:
    if "error" in answer:
        answer["error"] = answer["error"][:MAX_ERROR_LENGTH].encode(errors="replace").decode()
    print(json.dumps(answer), file=answers, flush=True)


def _limit(kind: int, amount: int) -> None:
    # Refused where a tighter limit is already in force, and on systems without this one.
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(kind, (amount, amount))
