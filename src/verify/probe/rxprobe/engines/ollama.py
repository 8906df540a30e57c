"""Ollama's copy of llama.cpp. It ships no libraries, so the conformance suite builds them."""

from __future__ import annotations

import pathlib
import sys

from rxprobe.engines import llama_cpp
from rxprobe.protocol import Message, MissingError


class Adapter(llama_cpp.Adapter):
    def find_libraries(self) -> pathlib.Path:
        for entry in map(pathlib.Path, sys.path):
            if (entry / "ollama-version").exists():
                return entry
        raise MissingError("Ollama has no library to ask; try a server with 'rxcompat replay'")

    def version(self) -> Message:
        return {"package": "ollama", "version": (self.directory / "ollama-version").read_text()}

    def convert(self, schema: str) -> bytes:
        """The grammar is cut off at the end of a buffer."""
        room = max(1 << 15, min(1 << 20, 4 * len(schema.encode())))
        return super().convert(schema)[: room - 1]
