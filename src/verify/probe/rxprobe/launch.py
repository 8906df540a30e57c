"""Starts the copy of the probe that is compiled into rxcompat.

The interpreter runs this file from standard input, whose next line maps the package's paths to
their text. They live in a temporary directory that goes away with rxcompat, however that ends.
"""

import sys

if sys.path[:1] == [""]:
    del sys.path[0]  # The user's working directory must not shadow any module.

import importlib
import json
import os
import pathlib
import select
import signal
import tempfile
import threading

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def _ignore_endings() -> None:
    for ending in ENDINGS:
        signal.signal(ending, lambda *_: None)


def _end(*_: object) -> None:
    _ignore_endings()  # A second signal must not cut the cleaning short.
    raise KeyboardInterrupt


def _end_with_reader() -> None:
    """A pipe that has lost its reader reports an error, even while an engine hangs."""
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
    watch = select.poll()
    watch.register(sys.stdout, select.POLLERR)
    watch.poll()
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(directory: str) -> int:
    for name, text in json.loads(sys.stdin.buffer.readline()).items():
        path = pathlib.Path(directory, "rxprobe", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    sys.path.insert(0, directory)
    cli = importlib.import_module("rxprobe.cli")
    greeting = {"python": sys.version.split()[0], "executable": sys.executable}
    # The interpreter's start-up files may have printed part of a line.
    print("\n" + json.dumps(greeting), flush=True)
    return int(cli.main())


def main() -> int:
    for ending in ENDINGS:
        signal.signal(ending, _end)
    with tempfile.TemporaryDirectory(prefix="rxcompat-") as directory:
        try:
            threading.Thread(target=_end_with_reader, daemon=True).start()
            return _serve(directory)
        finally:
            _ignore_endings()


if __name__ == "__main__":
    sys.exit(main())
