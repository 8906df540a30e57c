"""What `adapt` and `compare` return, and how it is copied out of the library."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Literal

from ._library import c, decode

Relation = Literal["preserves", "narrows", "widens", "changes", "unknown"]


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


def read_comparison(answer: int) -> Comparison:
    members = json.loads(c.rxc_answer_json(answer))
    return Comparison(
        relation=members["verdict"],
        witnesses={witness["kind"]: witness["text"] for witness in members["witnesses"]},
        reason=members.get("reason"),
        text=decode(c.rxc_answer_text(answer)),
    )
