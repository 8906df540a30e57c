"""What `check` returns, and how it is copied out of the library."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._input import Input
from ._library import c, counted_text, decode, items

Severity = Literal["note", "warning", "error"]

_SEVERITIES: dict[int, Severity] = {1: "note", 2: "warning", 3: "error"}
_WITNESS_KINDS = ("broken-json", "gained", "lost")


class Document(NamedTuple):
    text: str
    """JSON."""
    pointer: str
    """To the value at fault in it."""


@dataclass(frozen=True)
class Result:
    """The verdict on one constraint for one target."""

    kind: str
    name: str
    """Of its tool or model; may be empty."""
    pointer: str
    target: str
    backend: str
    """The target, or what its `auto` picks."""
    verdict: str


@dataclass(frozen=True)
class Finding:
    """One fault on one target."""

    rule: str
    severity: Severity
    name: str
    """Of its tool or model; may be empty."""
    pointer: str
    """Of the pattern or keyword."""
    target: str
    backend: str
    message: str
    reason: str
    help: str
    witnesses: dict[str, str] = field(hash=False)
    """Texts that show it, by their kind: "gained", "lost" or "broken-json"."""
    documents: dict[str, Document] = field(hash=False)
    """In a schema, those witnesses as whole documents, where one was found."""
    fix: str | None
    """A pattern to put in place of the whole one, proved on all the targets."""
    fix_kind: str | None
    """With a fix, "preserves" or "narrows"."""


@dataclass(frozen=True, repr=False)
class Report:
    """As text, it is what `rxcompat check` prints. It is true if it is `ok`."""

    ok: bool
    """All was judged, and nothing is worse than a note."""
    findings: list[Finding]
    results: list[Result]
    notices: tuple[str, ...]
    """Each says that a target's version has no profile, and which one stands in."""
    text: str

    def __bool__(self) -> bool:
        return self.ok

    # pytest shows the message of an assertion with repr.
    def __repr__(self) -> str:
        return self.text.rstrip("\n")


def _by_kind(accessor: Callable[..., int | None], found: int) -> dict[str, str]:
    texts = {kind: counted_text(accessor, found, kind.encode()) for kind in _WITNESS_KINDS}
    return {kind: text for kind, text in texts.items() if text is not None}


def _finding(found: int, result: Result, given: Input) -> Finding:
    documents = _by_kind(c.rxc_finding_document, found)
    pointers = _by_kind(c.rxc_finding_document_pointer, found)
    fix = counted_text(c.rxc_finding_fix, found)
    return Finding(
        rule=decode(c.rxc_finding_rule(found)),
        severity=_SEVERITIES[c.rxc_finding_severity(found)],
        name=result.name,
        pointer=given.pointer(decode(c.rxc_finding_pointer(found))),
        target=result.target,
        backend=result.backend,
        message=decode(c.rxc_finding_message(found)),
        reason=decode(c.rxc_finding_reason(found)),
        help=decode(c.rxc_finding_help(found)),
        witnesses=_by_kind(c.rxc_finding_witness, found),
        documents={
            kind: Document(text, pointers.get(kind, "")) for kind, text in documents.items()
        },
        fix=fix,
        fix_kind=None if fix is None else decode(c.rxc_finding_fix_kind(found)),
    )


def read_report(report: int, given: Input, notices: tuple[str, ...], notes: bool) -> Report:
    results = []
    findings = []
    for constraint in items(c.rxc_report_constraint, report):
        for handle in items(c.rxc_constraint_result, constraint):
            result = Result(
                kind=decode(c.rxc_constraint_kind(constraint)),
                name=decode(c.rxc_constraint_name(constraint)),
                pointer=given.pointer(decode(c.rxc_constraint_pointer(constraint))),
                target=decode(c.rxc_result_target(handle)),
                backend=decode(c.rxc_result_backend(handle)),
                verdict=decode(c.rxc_result_verdict(handle)),
            )
            results.append(result)
            findings += [
                _finding(found, result, given)
                for found in items(c.rxc_result_finding, handle)
                if c.rxc_finding_severity(found) > (0 if notes else 1)
            ]
    text = decode(c.rxc_report_text(report))
    return Report(c.rxc_report_is_clean(report), findings, results, notices, text)
