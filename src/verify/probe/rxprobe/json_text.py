"""The ways to write a value as a JSON string, and to read one back."""

from __future__ import annotations

import functools
import itertools
import json

_SHORT_ESCAPES = dict(zip('"\\/\b\f\n\r\t', '"\\/bfnrt'))


def quote(value: str) -> str:
    """The usual spelling, which escapes only what it must."""
    return json.dumps(value, ensure_ascii=False)


def unquote(text: str) -> str | None:
    """The value of `text`, or None unless it is one JSON string, perhaps amid whitespace."""
    if not text.lstrip(" \t\n\r").startswith('"'):
        return None
    try:
        return str(json.loads(text))
    except ValueError:
        return None


@functools.lru_cache(maxsize=4096)
def spellings(character: str) -> tuple[bytes, ...]:
    """Every way to write `character` inside a JSON string, the usual one first."""
    found = []
    if character >= " " and character not in '"\\':
        found.append(character)
    if character in _SHORT_ESCAPES:
        found.append("\\" + _SHORT_ESCAPES[character])
    digits = character.encode("utf-16-be").hex()
    for cased in itertools.product(*(dict.fromkeys((digit, digit.upper())) for digit in digits)):
        units = ("".join(cased[start : start + 4]) for start in range(0, len(cased), 4))
        found.append("".join("\\u" + unit for unit in units))
    return tuple(spelling.encode() for spelling in found)
