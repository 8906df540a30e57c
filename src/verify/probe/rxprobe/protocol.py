"""Requests and answers, and the checks that a request must pass."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

Message = dict[str, Any]

CONTEXTS = ("regex", "schema", "key")
# In this context the "pattern" is a whole JSON Schema, and the texts are whole documents.
DOCUMENT = "document"
# Here it is a regex between slashes in Lark, a grammar in that syntax, or a structural tag as JSON.
TERMINAL, LARK, BNF, TAG = GRAMMARS = ("terminal", "lark", "bnf", "structural_tag")
KEYWORDS = ("patternProperties", "propertyNames")


class ProbeError(Exception):
    """Ends a request with `status` in place of results."""

    status = "crashed"

    def answer(self) -> Message:
        return {"status": self.status, "error": str(self)}


class BadRequestError(ProbeError):
    status = "bad-request"


class RejectedError(ProbeError):
    status = "rejected"


class MissingError(ProbeError):
    status = "missing"


class TimeLimitError(ProbeError):
    status = "timeout"


@dataclasses.dataclass(frozen=True)
class Case:
    """A pattern and where it stands. `keyword` matters in the key context only."""

    pattern: str
    context: str = "regex"
    keyword: str = KEYWORDS[0]

    def fields(self) -> Message:
        keyword = {"keyword": self.keyword} if self.context == "key" else {}
        return {"context": self.context, **keyword, "pattern": self.pattern}


@dataclasses.dataclass(frozen=True)
class Request:
    engine: str
    case: Case | None  # None asks for the engine's version.
    texts: Sequence[str] = ()
    values: Sequence[str] = ()
    walks: int = 0
    seed: int = 0
    source: str = "ecma"  # The dialect in which jsonschema reads patterns.


def parse_request(message: object) -> Request:
    """Raises BadRequestError, naming the field, for anything outside the protocol."""
    if not isinstance(message, dict):
        raise BadRequestError("a request must be a JSON object")
    known = {"engine", "version", "context", "keyword", "pattern", "source"}
    for name in message.keys() - known - {"texts", "values", "walks", "seed"}:
        raise BadRequestError(f"unknown field '{name}'")
    engine = _string(message, "engine")
    if message.get("version"):
        return Request(engine, None)
    case = Case(
        _string(message, "pattern"),
        _choice(message, "context", (*CONTEXTS, DOCUMENT, *GRAMMARS)),
        _choice(message, "keyword", KEYWORDS),
    )
    texts, values = _strings(message, "texts"), _strings(message, "values")
    walks, seed = _count(message, "walks"), _count(message, "seed")
    source = _string(message, "source") if "source" in message else Request.source
    return Request(engine, case, texts, values, walks, seed, source)


def is_scalar_text(text: str) -> bool:
    """Whether `text` is free of lone surrogates."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _string(message: Message, name: str) -> str:
    value = message.get(name)
    if not isinstance(value, str):
        raise BadRequestError(f"'{name}' must be a string")
    return value


def _choice(message: Message, name: str, choices: Sequence[str]) -> str:
    value = message.get(name, choices[0])
    if value not in choices:
        raise BadRequestError(f"'{name}' must be one of {', '.join(choices)}")
    return str(value)


def _strings(message: Message, name: str) -> list[str]:
    items = message.get(name, [])
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise BadRequestError(f"'{name}' must be a list of strings")
    if not all(map(is_scalar_text, items)):
        raise BadRequestError(f"'{name}' holds a lone surrogate")
    return items


def _count(message: Message, name: str) -> int:
    value = message.get(name, 0)
    if type(value) is not int or value < 0:
        raise BadRequestError(f"'{name}' must be a whole number, zero or more")
    return value
