"""What `adapt` and `compare` return, and how it is copied out of the library."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from ._library import c, decode

Relation = Literal["preserves", "narrows", "widens", "changes", "unknown"]


class Note(TypedDict):
    """A finding that no rewrite removes, and that lets no invalid output through."""

    pointer: str
    message: str


class Change(Note):
    relation: Relation


class Unenforced(Note):
    """A check that the application must still make."""

    keyword: str
    witness: str | None
    """JSON text that would slip through."""
    witness_pointer: str | None


@dataclass(frozen=True)
class Adaptation:
    """As a str, it is what `rxcompat adapt` says of its changes. It is true if it is `ok`."""

    adapted: Any
    """A new value of the same kind; for a model, its schema."""
    relation: Relation
    changes: list[Change]
    unenforced: list[Unenforced]
    notes: list[Note]
    notices: tuple[str, ...]
    text: str = field(repr=False)
    refused: bool = False
    """A hosted target still refuses it."""

    @property
    def ok(self) -> bool:
        """The targets enforce all of it."""
        return not self.unenforced

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@dataclass(frozen=True)
class Comparison:
    """As a str, it is what `rxcompat compare` prints. It is true if it is `ok`."""

    relation: Relation
    witnesses: dict[str, str]
    """The "lost" one is allowed only by the old, and the "gained" one only by the new."""
    reason: str | None
    """Why the relation is unknown."""
    text: str = field(repr=False)

    @property
    def ok(self) -> bool:
        return self.relation == "preserves"

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def read_adaptation(answer: int, notices: tuple[str, ...]) -> Adaptation:
    members = json.loads(c.rxc_answer_json(answer))
    return Adaptation(
        adapted=members["adapted"],
        relation=members["relation"],
        changes=members["changes"],
        unenforced=members["unenforced"],
        notes=members["notes"],
        refused=members.get("refused", False),
        notices=notices,
        text=decode(c.rxc_answer_text(answer)),
    )


def read_comparison(answer: int) -> Comparison:
    members = json.loads(c.rxc_answer_json(answer))
    return Comparison(
        relation=members["verdict"],
        witnesses={witness["kind"]: witness["text"] for witness in members["witnesses"]},
        reason=members.get("reason"),
        text=decode(c.rxc_answer_text(answer)),
    )
