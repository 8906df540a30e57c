"""The probe, with its answers kept on disk and one set of workers per thread."""

from __future__ import annotations

import concurrent.futures
import hashlib
import json
import pathlib
import sqlite3
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import rxprobe
from conformance import FatalError, libraries
from rxprobe import engines
from rxprobe.probe import Limits, Probe
from rxprobe.protocol import Case, Message

T = TypeVar("T")
R = TypeVar("R")


class Cache:
    """Answers by key. Several runs may share the file."""

    def __init__(self, path: pathlib.Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.Lock()
        self._table = sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)
        self._table.execute("PRAGMA journal_mode = WAL")
        self._table.execute("PRAGMA synchronous = OFF")
        self._table.execute(
            "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer BLOB)"
        )

    def fetch(self, question: object, compute: Callable[[], Message]) -> Message:
        key = hashlib.sha256(json.dumps(question).encode()).digest()[:16]
        with self._lock:
            row = self._table.execute("SELECT answer FROM answers WHERE key = ?", [key]).fetchone()
        if row:
            return dict(json.loads(zlib.decompress(row[0])))
        answer = compute()
        packed = zlib.compress(json.dumps(answer).encode())
        with self._lock:
            self._table.execute("REPLACE INTO answers VALUES (?, ?)", [key, packed])
        return answer

    def close(self) -> None:
        self._table.close()


class Oracle:
    def __init__(self, cache: Cache, limits: Limits, jobs: int) -> None:
        self._cache = cache
        self._limits = limits
        self._pool = concurrent.futures.ThreadPoolExecutor(jobs)
        self._probes: dict[int, Probe] = {}
        self._versions: dict[str, Message] = {}
        self._method = (_probe_digest(), limits.seconds, limits.megabytes)

    def version(self, engine: str) -> Message:
        if engine not in self._versions:
            self._versions[engine] = self._ask_probe({"engine": engine, "version": True})
        return self._versions[engine]

    def ask(self, engine: str, case: Case, **fields: object) -> Message:
        request = {"engine": engine, **case.fields(), **fields}
        question = (self._method, self.version(engine), request)
        return self._cache.fetch(question, lambda: self._ask_probe(request))

    def map(self, work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """Runs `work` on the threads; results keep their order."""
        for done, result in enumerate(self._pool.map(work, items), start=1):
            if sys.stderr.isatty():
                print(
                    f"{done}/{len(items)}" if done < len(items) else "\x1b[K",
                    end="\r",
                    file=sys.stderr,
                )
            yield result

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for probe in self._probes.values():
            probe.close()
        self._cache.close()

    def _ask_probe(self, request: Message) -> Message:
        thread = threading.get_ident()
        if thread not in self._probes:
            self._probes[thread] = Probe(self._limits, engines.MODULES | libraries.MODULES)
        answer = self._probes[thread].ask(request)
        if answer["status"] in ("missing", "bad-request") or (
            "version" in request and answer["status"] != "ok"
        ):
            raise FatalError(f"cannot ask {request['engine']}: {answer['error']}")
        return answer


def _probe_digest() -> str:
    """A change to the probe must not be hidden by its old answers."""
    paths = sorted(pathlib.Path(rxprobe.__file__).parent.rglob("*"))
    code = [path.read_bytes() for path in paths if path.suffix in (".py", ".js")]
    return hashlib.sha256(b"".join(code)).hexdigest()
