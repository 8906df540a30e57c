"""JSON Pointers, as RFC 6901 has them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any


def pointer_of(steps: Iterable[object]) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


def places(value: Any, pointer: str = "") -> Iterator[tuple[str, Any]]:
    """`value` and all that it holds, each with its pointer."""
    yield pointer, value
    if isinstance(value, (dict, list)):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(item, pointer + pointer_of([step]))
