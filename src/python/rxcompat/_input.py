"""Turns a caller's value into the text that the library reads."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _exporter
from ._errors import InputError
from ._library import EXPORT, GRAMMAR, JSON, REGEX

_MODEL_POINTER = "/exports/0/schema"


@dataclass(frozen=True)
class Grammar:
    """The text of a grammar in Lark, EBNF or GBNF, for `check`. A plain str is a regex."""

    text: str


class Input(NamedTuple):
    kind: int
    text: bytes

    def pointer(self, within_text: str) -> str:
        """The same place in the caller's value; of a model, in its schema."""
        return within_text.removeprefix(_MODEL_POINTER) if self.kind == EXPORT else within_text

    def as_export(self) -> Input:
        """For JSON that is to stand beside a model."""
        if self.kind == EXPORT:
            return self
        return Input(EXPORT, b'{"exports": [{"validators": {}, "schema": %b}]}' % self.text)


def _as_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a value of type {type(value).__name__}")


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_json)


def _encode(value: object) -> bytes:
    try:
        # A lone surrogate becomes the escape that JSON has for it.
        return _ENCODER.encode(value).encode("utf-8", "backslashreplace")
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON: {error}") from error


def _export(model: Any) -> dict[str, Any]:
    name = getattr(model, "__name__", "")
    try:
        return {"exports": [{"id": name, **_exporter.describe_type(model)}]}
    except Exception as error:  # the model's own hooks may raise anything
        raise InputError(f"Pydantic gives no schema for {name or 'it'}: {error}") from error


def read(value: object) -> Input:
    if isinstance(value, str):
        return Input(REGEX, value.encode("utf-8", "surrogatepass"))
    if isinstance(value, Grammar) and isinstance(value.text, str):
        return Input(GRAMMAR, value.text.encode("utf-8", "surrogatepass"))
    if isinstance(value, (Mapping, list, tuple)):
        return Input(JSON, _encode(value))
    if isinstance(value, type) or _exporter.descends(type(value), "pydantic", "TypeAdapter"):
        return Input(EXPORT, _encode(_export(value)))
    raise InputError(
        f"expected a str, a dict, a list or a Pydantic class, and not {type(value).__name__}"
    )
