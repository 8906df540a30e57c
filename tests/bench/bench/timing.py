"""Wall time and peak memory, with the sides of a ratio taking turns."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import signal
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence


@dataclasses.dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int = 0


def run(*command: object, stdin: bytes | None = None) -> Cost:
    """The whole process. Findings are no failure."""
    start = time.perf_counter()
    result = subprocess.run(
        list(map(str, command)), input=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    seconds = time.perf_counter() - start
    if result.returncode not in (0, 1):
        raise RuntimeError(f"{command}: status {result.returncode}: {result.stderr.decode()}")
    return Cost(seconds)


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True).stdout


def run_for_memory(*command: object) -> Cost:
    """Through time(1), as a child of this process would start with its parent's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        cost = run("time", "--quiet", "--format=%M", "--output", report.name, *command)
        return Cost(cost.seconds, int(report.read()) * 1024)


def call(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def in_turns(rounds: int, *sides: Callable[[], Cost]) -> Sequence[Cost]:
    """The median time and the highest peak of each side."""
    costs = zip(*([side() for side in sides] for _ in range(rounds)))
    return [
        Cost(statistics.median(c.seconds for c in each), max(c.peak_bytes for c in each))
        for each in costs
    ]


def _report_times(works: Sequence[Callable[[], object]], limit: float, pipe: int) -> None:
    for work in works:
        signal.setitimer(signal.ITIMER_REAL, limit)
        start = time.perf_counter()
        with contextlib.suppress(Exception):
            work()
        os.write(pipe, struct.pack("d", time.perf_counter() - start))


def call_in_child(works: Sequence[Callable[[], object]], limit: float) -> list[float | None]:
    """Seconds until each returns or raises; None for one that crashes or passes the limit."""
    times: list[float | None] = []
    while len(times) < len(works):
        reader, writer = os.pipe()
        child = os.fork()
        if not child:
            try:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                _report_times(works[len(times) :], limit, writer)
            finally:
                os._exit(0)
        os.close(writer)
        with os.fdopen(reader, "rb") as answers:
            times += [seconds for (seconds,) in struct.iter_unpack("d", answers.read())]
        os.waitpid(child, 0)
        if len(times) < len(works):
            times.append(None)
    return times
