"""Routes each request to its engine's worker, and replaces workers that die or hang."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Mapping

from rxprobe import engines
from rxprobe.protocol import BadRequestError, Message, ProbeError, TimeLimitError, parse_request

START_SECONDS = 120  # Importing PyTorch from a cold disk is slow.
WAIT_FACTOR = 10  # For a worker that hangs without using the processor.


@dataclasses.dataclass(frozen=True)
class Limits:
    """Processor time for one request, and memory for one engine."""

    seconds: float = 10
    megabytes: int = 4096


class Probe:
    """Answers one request at a time. Close it to end its workers.

    Packages in the directory `packages` take the place of the installed ones.
    """

    def __init__(
        self,
        limits: Limits,
        modules: Mapping[str, str] = engines.MODULES,
        packages: str | None = None,
    ) -> None:
        self._packages = packages
        self._limits = limits
        self._modules = modules
        self._workers: dict[str, _Worker] = {}
        self._missing: dict[str, Message] = {}

    def ask(self, message: object) -> Message:
        """Never raises: whatever goes wrong is the answer's status."""
        try:
            name = parse_request(message).engine
            if name not in self._modules:
                raise BadRequestError(f"unknown engine '{name}'; use {', '.join(self._modules)}")
        except BadRequestError as error:
            return error.answer()
        try:
            answer = self._ask_worker(name, message)
        except ProbeError as error:
            answer = error.answer()
        if answer["status"] in ("crashed", "timeout", "missing") and name in self._workers:
            self._workers.pop(name).stop()
        return answer

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].stop()

    def _ask_worker(self, name: str, message: object) -> Message:
        if name not in self._workers and name not in self._missing:
            self._workers[name] = _Worker(self._modules[name], self._limits, self._packages)
            greeting = self._workers[name].receive(START_SECONDS)
            if greeting["status"] != "ok":
                self._missing[name] = greeting
        if name in self._missing:
            return self._missing[name]
        self._workers[name].send(message)
        return self._workers[name].receive(self._limits.seconds * WAIT_FACTOR)


class _Worker:
    def __init__(self, module: str, limits: Limits, packages: str | None) -> None:
        self._seconds = limits.seconds
        options = [
            f"--worker={module}",
            f"--seconds={limits.seconds}",
            f"--memory={limits.megabytes}",
        ]
        settings = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        if packages:
            path = (packages, settings.get("PYTHONPATH"))
            settings["PYTHONPATH"] = os.pathsep.join(filter(None, path))
        self._process = subprocess.Popen(
            [sys.executable, os.path.dirname(os.path.abspath(__file__)), *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=settings,
            start_new_session=True,  # So that stop() reaches the engine's own children.
        )

    def send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # receive() tells how the worker died.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float) -> Message:
        assert self._process.stdout
        pipe = self._process.stdout.fileno()
        deadline = time.monotonic() + seconds
        line = bytearray()
        while not line.endswith(b"\n"):
            if not select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeLimitError(f"no answer in {seconds:g} s")
            chunk = os.read(pipe, 1 << 16)
            if not chunk:
                raise self._cause_of_death()
            line += chunk
        return dict(json.loads(line))

    def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        with contextlib.suppress(BrokenPipeError), self._process:
            pass  # Leaving the block closes the pipes and collects the process.

    def _cause_of_death(self) -> ProbeError:
        status = self._process.wait()
        if status == -signal.SIGPROF:
            return TimeLimitError(f"no answer in {self._seconds:g} s of processor time")
        if status < 0:
            return ProbeError(f"the engine died: {signal.strsignal(-status)}")
        return ProbeError(f"the engine exited with status {status}")
