"""Checks, adapts and compares what constrains an LLM's output, in this process.

Each function takes a regex as a str; a JSON Schema, a request body or a tool as a dict; a list of
tools; or a Pydantic class. None of them changes its argument, and each releases the GIL while it
works. The keywords are the flags of the program, and None stands for a flag's default.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Union

from . import _input
from ._answers import (
    Adaptation,
    Change,
    Comparison,
    Note,
    Relation,
    Unenforced,
    read_adaptation,
    read_comparison,
)
from ._errors import InputError, OptionError
from ._input import Grammar
from ._library import REGEX, c, context_for, decode, made_by
from ._report import Document, Finding, Report, Result, Severity, read_report

__all__ = [
    "Adaptation",
    "Change",
    "Comparison",
    "Document",
    "Finding",
    "Grammar",
    "InputError",
    "Note",
    "OptionError",
    "Relation",
    "Report",
    "Result",
    "Severity",
    "Unenforced",
    "adapt",
    "check",
    "compare",
]
__version__: str = decode(c.rxc_version())


class _TypeAdapter(Protocol):
    def json_schema(self) -> dict[str, Any]: ...


_Schema = Union[Mapping[str, Any], type, _TypeAdapter]
_Constraint = Union[str, _Schema, Sequence[Mapping[str, Any]]]
_Names = Union[str, Sequence[str], None]


def check(
    constraint: _Constraint | Grammar,
    to: _Names = None,
    *,
    notes: bool = False,
    from_: str | None = None,
    context: str | None = None,
    auto_policy: str | None = None,
    tokenizer: str | None = None,
    tool_parser: str | None = None,
    tool_strict_level: str | None = None,
    server_option: _Names = None,
    sdk: str | None = None,
) -> Report:
    """Finds where the targets allow other texts than the constraint does, as `rxcompat check`.

    It also takes a `Grammar`. With `notes`, the findings and the text have the notes too.
    """
    shared = context_for(
        to=to,
        notes=bool(notes),
        from_=from_,
        context=context,
        auto_policy=auto_policy,
        tokenizer=tokenizer,
        tool_parser=tool_parser,
        tool_strict_level=tool_strict_level,
        server_option=server_option or None,
        sdk=sdk,
    )
    given = _input.read(constraint)
    arguments = shared.handle, given.kind, given.text, len(given.text)
    with made_by(c.rxc_check, c.rxc_report_free, *arguments) as report:
        return read_report(report, given, shared.notices, notes)


def adapt(
    constraint: _Constraint,
    to: _Names = None,
    *,
    narrow: bool = False,
    from_: str | None = None,
    context: str | None = None,
    auto_policy: str | None = None,
    tokenizer: str | None = None,
    tool_parser: str | None = None,
    tool_strict_level: str | None = None,
    server_option: _Names = None,
    sdk: str | None = None,
) -> Adaptation:
    """Rewrites the constraint so that the targets accept and enforce it, as `rxcompat adapt`.

    With `narrow`, a rewrite may refuse valid documents where no exact one exists.
    """
    shared = context_for(
        to=to,
        narrow=bool(narrow),
        from_=from_,
        context=context,
        auto_policy=auto_policy,
        tokenizer=tokenizer,
        tool_parser=tool_parser,
        tool_strict_level=tool_strict_level,
        server_option=server_option or None,
        sdk=sdk,
    )
    given = _input.read(constraint)
    arguments = shared.handle, given.kind, given.text, len(given.text)
    with made_by(c.rxc_adapt, c.rxc_answer_free, *arguments) as answer:
        return read_adaptation(answer, shared.notices)


def compare(
    old: str | _Schema,
    new: str | _Schema,
    *,
    from_: str | None = None,
    context: str | None = None,
) -> Comparison:
    """Says what an edit does to the texts that a pattern or a schema allows."""
    shared = context_for(from_=from_, context=context)
    before, after = _input.read(old), _input.read(new)
    if (before.kind == REGEX) != (after.kind == REGEX):
        raise InputError("a pattern cannot be compared with a schema")
    if before.kind != after.kind:
        before, after = before.as_export(), after.as_export()
    texts = before.text, len(before.text), after.text, len(after.text)
    with made_by(c.rxc_compare, c.rxc_answer_free, shared.handle, before.kind, *texts) as answer:
        return read_comparison(answer)
