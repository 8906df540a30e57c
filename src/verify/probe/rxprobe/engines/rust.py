"""Rust's `regex` crate, as Pydantic runs it."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Sequence
from typing import Any

from rxprobe.engine import Source, installed
from rxprobe.protocol import Message, RejectedError


class Adapter(Source):
    def __init__(self) -> None:
        self._library = importlib.import_module("pydantic_core")
        self._validator = functools.lru_cache(maxsize=4)(self._compile)

    def version(self) -> Message:
        return installed("pydantic-core")

    def match(self, pattern: str, values: Sequence[str], *, whole: bool) -> list[bool]:
        # The bare pattern decides what is valid: a wrapper would repair `a)|(b`.
        validator = self._validator(pattern)
        if whole:
            try:
                validator = self._validator(rf"\A(?:{pattern})\z")
            except RejectedError:
                # The pattern ends in a `(?x)` comment, which swallowed the wrapper's end.
                validator = self._validator(f"\\A(?:{pattern}\n)\\z")
        return [validator.isinstance_python(value) for value in values]

    def _compile(self, pattern: str) -> Any:
        schema = {"type": "str", "pattern": pattern, "regex_engine": "rust-regex"}
        try:
            return self._library.SchemaValidator(schema)
        except (self._library.SchemaError, UnicodeError) as error:
            raise RejectedError(str(error)) from error
