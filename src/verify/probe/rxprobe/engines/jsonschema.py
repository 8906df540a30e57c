"""The jsonschema package, which judges whole documents."""

from __future__ import annotations

import json

from rxprobe import engines
from rxprobe.engine import Engine, Source, installed
from rxprobe.engines import python
from rxprobe.protocol import DOCUMENT, BadRequestError, Case, Message, RejectedError, Request
from rxprobe.validator import NotJsonError, Validator, read_strictly


class Adapter(Engine):
    def __init__(self) -> None:
        self._sources: dict[str, Source | None] = {}
        self._latest: tuple[tuple[str, str], Validator] | None = None
        self._version = installed("jsonschema")

    def version(self) -> Message:
        return self._version

    def answer(self, case: Case, request: Request) -> Message:
        if case.context != DOCUMENT:
            raise BadRequestError(f"jsonschema takes only the context '{DOCUMENT}'")
        real = self._source(request.source)
        source = real or python.Adapter()
        key = (case.pattern, request.source)
        try:
            if self._latest is None or self._latest[0] != key:
                self._latest = None  # Even one that fails to start puts the last out of use.
                self._latest = (key, Validator(json.loads(case.pattern), source))
        except ValueError as error:
            raise RejectedError(f"the schema is not JSON: {error}") from None
        return {
            "patterns": {**source.version(), "stands_in": real is None},
            "verdicts": [judge(self._latest[1], text) for text in request.texts],
        }

    def _source(self, name: str) -> Source | None:
        if name not in self._sources:
            try:
                engine = engines.load(engines.MODULES[name]) if name in engines.SOURCES else None
            except (ImportError, OSError, EOFError, ValueError):
                engine = None
            self._sources[name] = engine if isinstance(engine, Source) else None
        return self._sources[name]


def judge(validator: Validator, text: str) -> Message:
    try:
        fault = validator.fault(read_strictly(text))
    except NotJsonError as error:
        return {"validity": "not-json", "reason": str(error)}
    except RejectedError as error:
        return {"validity": "unchecked", "reason": str(error)}
    except (RecursionError, ValueError):
        return {"validity": "unchecked", "reason": "it is nested too deeply, or has a huge number"}
    return {"validity": "invalid", "reason": fault} if fault else {"validity": "valid"}
