"""The libraries that rxcompat links, as engines of the probe. library_driver.c runs them."""

from __future__ import annotations

import hashlib
import json
import os
import pathlib
import subprocess
from collections.abc import Sequence

from rxprobe.engine import Source
from rxprobe.protocol import Message, RejectedError, TimeLimitError

MODULES = {name: f"{__name__}.{name}" for name in ("pcre2", "re2", "oniguruma")}
# How the driver's path reaches the probe's workers.
DRIVER_VARIABLE = "RXCOMPAT_LIBRARY_DRIVER"
_MATCH, _LIMIT = "1", "2"


class Library(Source):
    name: str

    def __init__(self) -> None:
        self._path = pathlib.Path(os.environ[DRIVER_VARIABLE])
        self._driver = subprocess.Popen(
            [self._path, self.name], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._version = self._receive()

    def version(self) -> Message:
        # Answers are cached by version, and RE2 may not have one.
        build = hashlib.sha256(self._path.read_bytes()).hexdigest()
        return {"package": self.name, "version": self._version, "build": build}

    def match(self, pattern: str, values: Sequence[str], *, whole: bool) -> list[bool]:
        request = {"pattern": pattern, "mode": "whole" if whole else "search", "values": values}
        assert self._driver.stdin
        self._driver.stdin.write(json.dumps(request).encode() + b"\n")
        self._driver.stdin.flush()
        status, _, rest = self._receive().partition(" ")
        if status != "ok":
            raise RejectedError(rest)
        if _LIMIT in rest:
            raise TimeLimitError("it hit its limit")
        return [outcome == _MATCH for outcome in rest]

    def _receive(self) -> str:
        assert self._driver.stdout
        line = self._driver.stdout.readline()
        if not line:
            raise EOFError(f"the driver ended with status {self._driver.wait()}")
        return line.decode(errors="replace").removesuffix("\n")
