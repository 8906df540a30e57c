"""Guesses at ordinary documents for a schema, and near misses. A validator has the last word."""

from __future__ import annotations

import contextlib
import json
import random
import urllib.parse
from typing import Any

from conformance.sketch import Sketch

_DEEPEST = 7
_WORDS = ("a", "id", "Ann", "name", "red", "x1", "two words", "Zoë", "order-17", "A short note.")
_ANY = (
    None,
    True,
    False,
    0,
    1,
    2,
    -1,
    7,
    12,
    0.5,
    "",
    "a",
    "b",
    "ab",
    [],
    [1],
    [1, 1],
    {},
    {"a": 1},
)
_FORMATS = {
    "date": ("2024-02-29", "1999-12-31"),
    "time": ("09:30:00Z", "23:59:59.5+02:00"),
    "date-time": ("2024-05-01T09:30:00Z", "1999-12-31T23:59:59.25-05:00"),
    "duration": ("P3D", "PT1H30M"),
    "email": ("ann@example.com", "a.b+c@mail.example.org"),
    "hostname": ("example.com", "db-1"),
    "ipv4": ("192.0.2.1",),
    "ipv6": ("2001:db8::1",),
    "uri": ("https://example.com/a/b?c=1", "urn:isbn:0451450523", "http://example.org"),
    "uri-reference": ("https://example.com/a", "../a.png", "#top"),
    "uuid": ("123e4567-e89b-12d3-a456-426614174000",),
}
_HINTS = {
    "object": ("properties", "required", "patternProperties", "additionalProperties"),
    "array": ("items", "prefixItems", "contains", "minItems", "uniqueItems"),
    "string": ("pattern", "format", "minLength", "maxLength"),
    "number": ("minimum", "maximum", "multipleOf", "exclusiveMinimum", "exclusiveMaximum"),
}


def generate_documents(schema: Any, count: int, seed: object, *, slips: float) -> list[Any]:
    """Each value is any other with the probability `slips`. No document comes twice."""
    maker = _Maker(schema, random.Random(str(seed)), slips)
    texts = dict.fromkeys(json.dumps(maker.value(schema, 0)) for _ in range(count))
    return list(map(json.loads, texts))


def _is_plain(text: str) -> bool:
    """Beyond this, the patterns of Python, and so of jsonschema, are not those of JSON Schema."""
    return text.isascii() and text.isprintable()


def _merged(first: dict[str, Any], second: Any) -> dict[str, Any]:
    both = dict(first)
    for key, value in second.items() if isinstance(second, dict) else ():
        if key == "properties" and key in both:
            own = both[key]
            both[key] = own | {n: {"allOf": [own.get(n, {}), s]} for n, s in value.items()}
        elif key == "required" and isinstance(value, list) and isinstance(both.get(key), list):
            both[key] = [*both[key], *value]
        else:
            both[key] = value
    return both


class _Maker:
    def __init__(self, root: Any, rng: random.Random, slips: float) -> None:
        self._root = root
        self._rng = rng
        self._slips = slips

    def value(self, schema: Any, depth: int) -> Any:
        if self._rng.random() < self._slips or depth > 2 * _DEEPEST:
            return self._rng.choice(_ANY)
        flat = self._flat(schema, 0)
        if "const" in flat or flat.get("enum"):
            return flat["const"] if "const" in flat else self._rng.choice(flat["enum"])
        hinted = [name for name, keys in _HINTS.items() if flat.keys() & keys]
        kind = flat.get("type") or hinted
        kind = self._rng.choice(kind) if isinstance(kind, list) and kind else kind
        if kind == "object":
            return self._object(flat, depth)
        if kind == "array":
            return self._array(flat, depth)
        if kind == "string":
            return self._string(flat)
        if kind in ("number", "integer"):
            return self._number(flat, is_whole=kind == "integer")
        return None if kind == "null" else self._rng.choice((True, False) if kind else _ANY)

    def _flat(self, schema: Any, depth: int) -> dict[str, Any]:
        if not isinstance(schema, dict) or depth > _DEEPEST:
            return {}
        parts = [self._target(schema.get("$ref")), *schema.get("allOf", ())]
        parts += [self._rng.choice(schema[key]) for key in ("anyOf", "oneOf") if schema.get(key)]
        if "if" in schema:
            cases = ("if", "then"), ("else",)
            parts += map(schema.get, self._rng.choice(cases))
        flat = dict(schema)
        for part in parts:
            flat = _merged(flat, self._flat(part, depth + 1))
        return flat

    def _target(self, reference: object) -> Any:
        with contextlib.suppress(LookupError, TypeError, ValueError):
            if isinstance(reference, str):
                found = self._root
                for step in urllib.parse.unquote(reference.partition("#")[2]).split("/")[1:]:
                    name = step.replace("~1", "/").replace("~0", "~")
                    found = found[int(name) if isinstance(found, list) else name]
                return found
        return None

    def _object(self, schema: dict[str, Any], depth: int) -> dict[str, Any]:
        declared = schema.get("properties", {})
        required = schema.get("required") if isinstance(schema.get("required"), list) else []
        chance = min(0.6, 4 / (len(declared) + 1)) * (depth < _DEEPEST)
        members = {
            name: declared.get(name, schema.get("additionalProperties"))
            for name in (*declared, *(required or ()))
            if self._rng.random() < (1 - self._slips if name in (required or ()) else chance)
        }
        for pattern, inner in schema.get("patternProperties", {}).items():
            if self._rng.random() < chance:
                members[self._string({"pattern": pattern})] = inner
        rest = schema.get("additionalProperties")
        is_map = isinstance(rest, dict) or not (declared or "patternProperties" in schema)
        if self._rng.random() < (chance if is_map else 2 * self._slips):
            members.setdefault(self._string(self._flat(schema.get("propertyNames"), 0)), rest)
        return {name: self.value(inner, depth + 1) for name, inner in members.items()}

    def _array(self, schema: dict[str, Any], depth: int) -> list[Any]:
        items = schema.get("items")
        first = items if isinstance(items, list) else schema.get("prefixItems", [])
        rest = schema.get("additionalItems") if isinstance(items, list) else items
        count = min(schema.get("minItems", len(first)), 20) + self._near(0, 2 * (depth < _DEEPEST))
        count = min(count, schema.get("maxItems", count) + self._near(0, 0))
        rest = schema.get("contains") if rest is None else rest
        return [self.value(first[i] if i < len(first) else rest, depth + 1) for i in range(count)]

    def _string(self, schema: dict[str, Any]) -> str:
        if "pattern" in schema:
            pieces = Sketch(schema["pattern"], nested_classes=False).guess(self._rng)
            return "".join(piece.text for piece in pieces if _is_plain(piece.text))
        if schema.get("format") in _FORMATS:
            return str(self._rng.choice(_FORMATS[schema["format"]]))
        text = self._rng.choice(_WORDS).ljust(min(schema.get("minLength", 0), 300), "x")
        return text[: schema.get("maxLength", len(text)) + self._near(0, 0)]

    def _number(self, schema: dict[str, Any], *, is_whole: bool) -> float:
        keys = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
        bounds = [schema[key] for key in keys if type(schema.get(key)) in (int, float)] or [0]
        step = schema.get("multipleOf", 1 if is_whole else self._rng.choice((1, 0.5)))
        near: float = (self._rng.choice(bounds) // step + self._rng.randint(-3, 3)) * step
        return int(near) if is_whole else round(near, 6)

    def _near(self, low: int, high: int) -> int:
        if self._rng.random() < self._slips:
            return self._rng.choice((low - 1, high + 1))
        return self._rng.randint(low, high)
