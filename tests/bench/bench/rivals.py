"""What other libraries take for the same patterns, once they are imported."""

from __future__ import annotations

import functools
import importlib
import json
from collections.abc import Callable, Sequence

from conformance.inventory import Entry, case_for
from rxprobe.engine import schema_for

Work = Callable[[], object]


def _constraint(entry: Entry) -> tuple[bool, str]:
    """Whether it is a regex, and its text."""
    if entry.form == "regex":
        return True, entry.pattern
    return False, json.dumps(schema_for(case_for(entry.pattern, entry.form)))


def _adapter(backend: str):
    return importlib.import_module(f"rxprobe.engines.{backend}").Adapter()


def compilations(backend: str, entries: Sequence[Entry]) -> list[Work]:
    adapter = _adapter(backend)
    return [
        functools.partial(adapter.compile_regex if is_regex else adapter.compile_schema, text)
        for is_regex, text in map(_constraint, entries)
    ]


def llguidance_alone(entries: Sequence[Entry]) -> Work:
    return _llguidance_on(list(map(_constraint, entries)))


def llguidance_on_schemas(schemas: Sequence[object]) -> Work:
    return _llguidance_on([(False, json.dumps(schema)) for schema in schemas])


def _llguidance_on(constraints: Sequence[tuple[bool, str]]) -> Work:
    """Only the library's own calls, without the probe's decoder around each matcher."""
    library = importlib.import_module("llguidance")
    matcher, tokenizer = library.LLMatcher, _adapter("guidance")._tokenizer

    def compile_all() -> None:
        for is_regex, text in constraints:
            read = matcher.grammar_from_regex if is_regex else matcher.grammar_from_json_schema
            matcher(tokenizer, read(text), log_level=0)

    return compile_all


def equivalence_checks(entries: Sequence[Entry]) -> list[Work]:
    """interegular proves each pattern equal to itself: one comparison, where an audit has three."""
    parse = importlib.import_module("interegular").parse_pattern

    def check(pattern: str) -> bool:
        # It knows no anchors.
        body = pattern.removeprefix("^").removesuffix("$")
        return parse(body).to_fsm().equivalent(parse(body).to_fsm())

    return [functools.partial(check, entry.pattern) for entry in entries]
