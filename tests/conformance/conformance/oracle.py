"""The probe, with its answers kept on disk and one set of workers per thread."""

from __future__ import annotations

import concurrent.futures
import contextlib
import dataclasses
import hashlib
import json
import pathlib
import re
import sqlite3
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import rxprobe
from conformance import ROOT, FatalError, libraries, llama_builds, outlines_parser, wheels
from rxprobe import engines
from rxprobe.engines import BACKENDS, SOURCES
from rxprobe.probe import Limits, Probe
from rxprobe.protocol import Case, Message

T = TypeVar("T")
R = TypeVar("R")

MODULES = engines.MODULES | libraries.MODULES | {outlines_parser.NAME: outlines_parser.__name__}
_ONLY_ROUTING = ("__main__", "cli", "launch", "probe")


@dataclasses.dataclass(frozen=True)
class _Installation:
    version: Message
    digest: str
    directory: str | None = None  # None for the interpreter's own packages.


class Cache:
    """Answers by key. Several runs may share the file."""

    def __init__(self, path: pathlib.Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.Lock()
        self._table = sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)
        # SQLite does not wait for this lock; the run that holds it makes the change for both.
        with contextlib.suppress(sqlite3.OperationalError):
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
    """An engine is named as a dialect is. A backend with a version is that very version."""

    def __init__(self, cache: Cache, limits: Limits, jobs: int, packages: pathlib.Path) -> None:
        self._cache = cache
        self._limits = limits
        self._packages = packages
        self._pool = concurrent.futures.ThreadPoolExecutor(jobs)
        self._probes: dict[tuple[int, str | None, Limits], Probe] = {}
        self._installations: dict[str, _Installation] = {}
        self._installing = threading.RLock()

    def version(self, dialect: str) -> Message:
        return self._installation(dialect).version

    def ask(self, dialect: str, case: Case, patience: float = 1, **fields: object) -> Message:
        """`patience` multiplies the time limit."""
        installed = self._installation(dialect)
        request = {"engine": engine_of(dialect), **case.fields(), **fields}
        limits = dataclasses.replace(self._limits, seconds=self._limits.seconds * patience)
        method = (installed.digest, limits.seconds, limits.megabytes)
        question = (method, installed.version, request)
        return self._cache.fetch(
            question, lambda: self._ask_probe(request, installed.directory, limits)
        )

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

    def _installation(self, dialect: str) -> _Installation:
        with self._installing:
            if dialect not in self._installations:
                self._installations[dialect] = self._install(dialect)
            return self._installations[dialect]

    def _install(self, dialect: str) -> _Installation:
        engine, _, wanted = dialect.partition("@")
        request = {"engine": engine, "version": True}
        if not wanted and engine in llama_builds.NEWEST:
            return self._installation(f"{engine}@{llama_builds.NEWEST[engine]}")
        if not wanted:
            return _Installation(
                self._ask_probe(request, None, self._limits), _probe_digest(engine)
            )
        package = engine
        if engine not in llama_builds.NEWEST:
            default = self._installation(engine)
            if default.version["version"] == wanted or engine in (*SOURCES, *libraries.MODULES):
                return default
            package = default.version["package"]
        directory = str(wheels.install(package, wanted, self._packages))
        version = self._ask_probe(request, directory, self._limits)
        if version["version"] != wanted:
            raise FatalError(f"{directory} holds version {version['version']}, not {wanted}")
        return _Installation(version, _probe_digest(engine), directory)

    def _ask_probe(self, request: Message, directory: str | None, limits: Limits) -> Message:
        key = threading.get_ident(), directory, limits
        if key not in self._probes:
            self._probes[key] = Probe(limits, MODULES, directory)
        answer = self._probes[key].ask(request)
        if answer["status"] in ("missing", "bad-request") or (
            "version" in request and answer["status"] != "ok"
        ):
            raise FatalError(f"cannot ask {request['engine']}: {answer['error']}")
        return answer


def engine_of(dialect: str) -> str:
    return dialect.partition("@")[0]


def is_backend(dialect: str) -> bool:
    return engine_of(dialect) in BACKENDS


def profiled_backends() -> list[str]:
    """Each version of a backend that rxcompat has a built-in profile for."""
    files = [file for name in BACKENDS for file in sorted(ROOT.glob(f"dialects/{name}-*.yaml"))]
    return [file.stem.replace("-", "@", 1) for file in files]


def _probe_digest(engine: str) -> str:
    """A change to the code that answers for `engine` must not be hidden by its old answers."""
    package = pathlib.Path(rxprobe.__file__).parent
    shared = [path for path in package.glob("*.py") if path.stem not in _ONLY_ROUTING]
    own = list(package.glob(f"engines/{re.split('[-.]', engine)[0]}*.*"))
    if engine == outlines_parser.NAME:
        own.append(pathlib.Path(outlines_parser.__file__))
    code = [path.read_bytes() for path in sorted([*shared, *own])]
    return hashlib.sha256(b"".join(code)).hexdigest()
