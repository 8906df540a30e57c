"""outlines-core without its index, which takes minutes to build for a large schema."""

from __future__ import annotations

from rxprobe.decoder import Decoder
from rxprobe.engines import outlines

NAME = "outlines-parser"


class Adapter(outlines.Adapter):
    """Only the status of an answer means anything."""

    def compile_regex(self, pattern: str) -> Decoder:
        # The library parses all of this, but no byte leads past the empty class into the pattern.
        return super().compile_regex(r"x|[^\s\S]" + pattern)
