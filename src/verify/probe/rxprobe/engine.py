"""What the two kinds of engine, sources and backends, make of a request."""

from __future__ import annotations

import abc
import json
import random
import re
from collections.abc import Sequence

from rxprobe.decoder import Decoder
from rxprobe.document_walk import hints_of, walk_document
from rxprobe.json_text import unquote
from rxprobe.protocol import (
    DOCUMENT,
    GRAMMARS,
    LARK,
    TAG,
    TERMINAL,
    BadRequestError,
    Case,
    Message,
    RejectedError,
    Request,
)
from rxprobe.search import find_spelling
from rxprobe.walk import walk, walk_tags


class Engine(abc.ABC):
    @abc.abstractmethod
    def version(self) -> Message:
        """The fields `package` and `version`."""

    @abc.abstractmethod
    def answer(self, case: Case, request: Request) -> Message:
        """The fields of an `ok` answer. Raises a ProbeError for any other status."""


class Source(Engine):
    """An engine that an application validates with."""

    @abc.abstractmethod
    def match(self, pattern: str, values: Sequence[str], *, whole: bool) -> list[bool]:
        """Whether each value matches as a whole, or else contains a match."""

    def answer(self, case: Case, request: Request) -> Message:
        if request.walks:
            raise BadRequestError("only a backend has token masks to walk")
        whole = case.context in ("regex", TERMINAL)
        decoded = [text if whole else unquote(text) for text in request.texts]
        readable = [value for value in decoded if value is not None]
        results = iter(self.match(case.pattern, [*readable, *request.values], whole=whole))
        texts = [value is not None and next(results) for value in decoded]
        return {"texts": texts, "values": list(results)}


class Backend(Engine):
    """An engine that constrains a model's tokens."""

    _latest: tuple[Case, Decoder] | None = None

    @abc.abstractmethod
    def compile_regex(self, pattern: str) -> Decoder:
        """Raises the library's own exception if it refuses."""

    @abc.abstractmethod
    def compile_schema(self, schema: str) -> Decoder:
        """The same for a JSON Schema, given as JSON text."""

    def compile_grammar(self, text: str, syntax: str) -> Decoder:  # noqa: ARG002
        """The same for one of the last three of GRAMMARS."""
        raise ValueError("it takes no grammars")

    def answer(self, case: Case, request: Request) -> Message:
        decoder = self.compile(case)
        before, after = frame = (b"{", b":1}") if case.context == "key" else (b"", b"")
        # Kept again only on success, as a failure may leave the decoder unusable.
        self._latest = None

        def emits(text: str) -> bool:
            return decoder.finishes(b"", before + text.encode() + after)

        answer: Message = {"texts": [emits(text) for text in request.texts]}
        if case.context in ("regex", DOCUMENT, *GRAMMARS):
            answer["values"] = [emits(value) for value in request.values]
        else:
            searches = [find_spelling(decoder, value, before, after) for value in request.values]
            answer["values"] = [found for found, _ in searches]
            if unsure := [index for index, (_, certain) in enumerate(searches) if not certain]:
                answer["unsure"] = unsure
        if request.walks:
            rng = random.Random(request.seed)
            if case.context == DOCUMENT:
                hints = hints_of(json.loads(case.pattern))
                walked = [walk_document(decoder, rng, hints) for _ in range(request.walks)]
            elif case.context == TAG:
                walked = walk_tags(decoder, rng, case.pattern, request.walks)
            else:
                hint = case.pattern.encode(errors="ignore")
                walked = [walk(decoder, rng, hint, frame) for _ in range(request.walks)]
            answer["samples"] = [text for text in dict.fromkeys(walked) if text is not None]
        self._latest = (case, decoder)
        return answer

    def compile(self, case: Case) -> Decoder:
        """Raises RejectedError if the backend refuses."""
        if self._latest and self._latest[0] == case:
            return self._latest[1]
        try:
            if case.context == "regex":
                return self.compile_regex(case.pattern)
            if case.context == DOCUMENT:
                return self.compile_schema(case.pattern)
            if case.context == TERMINAL:
                return self.compile_grammar(lark_for(case.pattern), LARK)
            if case.context in GRAMMARS:
                return self.compile_grammar(case.pattern, case.context)
            return self.compile_schema(json.dumps(schema_for(case)))
        except MemoryError:
            raise
        except Exception as error:
            raise RejectedError(str(error).strip() or type(error).__name__) from error


def lark_for(pattern: str) -> str:
    """The grammar of one terminal. A leading group of flags goes behind the slashes."""
    flags = re.match(r"\(\?([imsux]+)\)", pattern)
    body = pattern[flags.end() :] if flags else pattern
    body = re.sub(r"(?s)\\.|/", lambda found: "\\/" if found[0] == "/" else found[0], body)
    return f"start: /{body}/{flags[1] if flags else ''}\n"


def schema_for(case: Case) -> Message:
    """The schema that holds the pattern. In the key context, `{KEY:1}` shows that KEY matched."""
    string = {"type": "string", "pattern": case.pattern}
    if case.context == "schema":
        return string
    if case.keyword == "propertyNames":
        # With values of any type, outlines would take many seconds over every pattern.
        return {"type": "object", "propertyNames": string, "additionalProperties": {"const": 1}}
    return {
        "type": "object",
        "patternProperties": {case.pattern: {"const": 1}},
        "additionalProperties": {"const": 0},
    }


def installed(package: str) -> Message:
    """The version answer for an engine that is a Python package."""
    from importlib import metadata  # noqa: PLC0415 (slow to import, and seldom needed)

    return {"package": package, "version": metadata.version(package)}
