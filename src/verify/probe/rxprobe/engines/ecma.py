"""Node's `RegExp`, through ecma.js."""

from __future__ import annotations

import json
import pathlib
import subprocess
from collections.abc import Sequence

from rxprobe.engine import Source
from rxprobe.protocol import Message, ProbeError, RejectedError, TimeLimitError

# The worker's own limit on processor time cannot see Node's.
MATCH_MILLISECONDS = 3000


class Adapter(Source):
    def __init__(self) -> None:
        script = pathlib.Path(__file__).with_suffix(".js")
        self._node = subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._version = self._receive()["version"]

    def version(self) -> Message:
        return {"package": "node", "version": self._version}

    def match(self, pattern: str, values: Sequence[str], *, whole: bool) -> list[bool]:
        request = {
            "pattern": pattern,
            "values": values,
            "whole": whole,
            "timeout": MATCH_MILLISECONDS,
        }
        assert self._node.stdin
        self._node.stdin.write(json.dumps(request).encode() + b"\n")
        self._node.stdin.flush()
        reply = self._receive()
        if "error" in reply:
            kinds = {"rejected": RejectedError, "timeout": TimeLimitError}
            raise kinds.get(reply["status"], ProbeError)(reply["error"])
        return list(reply["matches"])

    def _receive(self) -> Message:
        assert self._node.stdout
        line = self._node.stdout.readline()
        if not line:
            raise EOFError(f"node ended with status {self._node.wait()}")
        return dict(json.loads(line))
