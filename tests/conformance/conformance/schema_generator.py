"""Random schemas: as Pydantic and Zod write them, and with any keywords side by side."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any

from conformance.schema_cases import SchemaCase

Schema = dict[str, Any]

_TYPES = ("string", "integer", "number", "boolean", "null", "array", "object")
_NAMES = ("a", "b", "id", "name", "x1", "x_y", "tags", "user-name", "Kind", "n")
_ODD_NAMES = ('say "hi"', "a\\b", "a.b", "a b", "é", "", "a/b", "tab\t", "(x", "a+", "$v", "名")
_FORMATS = (
    "date time date-time duration email hostname ipv4 ipv6 uri uri-reference uuid json-pointer "
    "relative-json-pointer uri-template regex binary password"
).split()
_PATTERNS = ("^[a-z]+$", "^[0-9]{3}$", "^x[0-9]$", "^[A-Z][a-z]{1,4}$", "^(a|b|id)$", "^x_[a-z]+$")
_NUMBERS = (0, 0, 1, 1, 2, 3, 5, 10, 18, 100, 120, 255, 1000, -1, -5, -90, -180, 2**53 - 1)
_FRACTIONS = (0.5, 0.1, 0.01, 1.5, -0.5, 2.25, 99.99, 1e-7, 1.0, 0.1234567, 1e20)
_SCALARS = ("a", "b", "red", "", "on", "once", 0, 1, 2, 10, -1, 1.5, True, False, None)
_ODD_VALUES = (*_ODD_NAMES, "line\n", 1.0, 1e-7, 1e20, 2**63, [], [1, "a"], {}, {"a": 1}, {"a.": 1})
_DRAFTS = (
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
)


def generate_schemas(count: int, seed: int) -> list[SchemaCase]:
    """A schema depends only on the seed and its index."""
    return [
        SchemaCase(f"seed{seed}/{index}", _Maker(random.Random(f"{seed}/{index}")).document())
        for index in range(count)
    ]


class _Maker:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._definitions: Schema = {}
        self._has_old_keywords = False
        self._home = rng.choice(("$defs", "$defs", "definitions"))

    def document(self) -> Schema:
        style = self._pick(("pydantic", "zod", "free", "free", "free"))
        schema = self._free(self._pick((0, 1, 1, 2))) if style == "free" else self._model(style, 2)
        if self._definitions:
            schema[self._home] = self._definitions
        if self._has_old_keywords:
            schema["$schema"] = _DRAFTS[0]
        elif self._chance(0.6 if style == "zod" else 0.1):
            schema["$schema"] = self._pick(_DRAFTS[2:] if "prefixItems" in str(schema) else _DRAFTS)
        return schema

    def _pick(self, choices: Sequence[Any]) -> Any:
        return self._rng.choice(choices)

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _some(self, choices: Sequence[Any], least: int, most: int) -> list[Any]:
        return self._rng.sample(choices, min(len(choices), self._rng.randint(least, most)))

    def _names(self, least: int, most: int) -> list[str]:
        odd = self._some(_ODD_NAMES, 1, 1) if self._chance(0.08) else []
        return self._some(_NAMES, least, most) + odd

    def _value(self) -> Any:
        return self._pick(_ODD_VALUES if self._chance(0.15) else _SCALARS)

    def _old(self, keywords: Schema) -> Schema:
        self._has_old_keywords = True
        return keywords

    def _define(self, schema: Schema) -> Schema:
        name = f"D{len(self._definitions)}"
        self._definitions[name] = schema
        return {"$ref": f"#/{self._home}/{name}"}

    def _model(self, style: str, depth: int, tag: str | None = None) -> Schema:
        fields = {name: self._field(style, depth - 1) for name in self._names(1, 3)}
        required = [name for name in fields if self._chance(0.7)]
        if tag:
            fields = {"type": {"const": tag, "type": "string"}, **fields}
            required.insert(0, "type")
        model: Schema = {"type": "object", "properties": fields}
        if required:
            model["required"] = required
        if self._chance(0.8 if style == "zod" else 0.3):
            model["additionalProperties"] = self._pick((False, False, False, False, True, {}))
        return {**model, "title": "Model"} if style == "pydantic" else model

    def _field(self, style: str, depth: int) -> Schema:
        if depth < 0 or self._chance(0.55):
            return self._plain_field(style)
        is_zod = style == "zod"

        def inner() -> Schema:
            return self._field(style, depth - 1)

        def model(tag: str | None = None) -> Schema:
            made = self._model(style, depth, tag)
            return made if is_zod else self._define(made)

        names = {"propertyNames": {"type": "string"}} if is_zod else {}
        kinds: list[Callable[[], Schema]] = [
            model,
            lambda: {"allOf": [model(), model()] if is_zod else [model()], "description": "d"},
            lambda: {**model(), "description": "d"},
            lambda: {"anyOf": [inner(), {"type": "null"}], "default": None},
            lambda: {"anyOf": [inner(), inner()]},
            lambda: {self._pick(("oneOf", "anyOf")): [model("cat"), model("dog")]},
            lambda: {"type": "array", "items": inner()},
            lambda: {"type": "array", "items": inner(), **self._counts("Items")},
            lambda: {"type": "array", "items": inner(), "uniqueItems": True},
            lambda: {"type": "array", "items": {"$ref": "#"}},
            lambda: (
                {"type": "array", "prefixItems": [inner(), inner()]}
                | ({} if is_zod else {"minItems": 2, "maxItems": 2})
            ),
            lambda: {"type": "object", **names, "additionalProperties": inner()},
            lambda: {
                "type": "object",
                "additionalProperties": inner(),
                **self._counts("Properties"),
            },
            lambda: (
                {"type": "object", "additionalProperties": inner()}
                | {"propertyNames": {"enum": self._names(1, 3)}}
            ),
            lambda: {"type": "object", "patternProperties": {self._pick(_PATTERNS): inner()}},
            lambda: self._pick(
                ({"type": "object"}, {"type": "array", "items": {}}, {"title": "T"})
            ),
        ]
        return dict(self._pick(kinds)())

    def _plain_field(self, style: str) -> Schema:
        kind = self._pick(("string", "string", "integer", "number", "boolean", "enum"))
        if kind == "enum":
            listed = {"enum": self._names(1, 3), "type": "string"}
            return self._define(listed) if style == "pydantic" and self._chance(0.5) else listed
        field: Schema = {"type": [kind, "null"] if style == "zod" and self._chance(0.1) else kind}
        if style == "zod" and kind == "integer":
            field.update(minimum=1 - 2**53, maximum=2**53 - 1)
        return field | (self._keywords_for(kind, 0) if self._chance(0.4) else {})

    def _counts(self, what: str) -> Schema:
        counts = {
            f"min{what}": self._pick((0, 1, 1, 2, 3)),
            f"max{what}": self._pick((0, 1, 2, 3, 5)),
        }
        return dict(self._some(list(counts.items()), 1, 2))

    def _child(self, depth: int) -> Any:
        if self._chance(0.06):
            return self._pick((True, False, {}))
        if depth < 0 or self._chance(0.4):
            return {"type": self._pick(_TYPES[:5])}
        return self._free(depth)

    def _free(self, depth: int, kind: str | None = None) -> Schema:
        kind = kind or self._pick((*_TYPES, "object", "object", "object", "array", "number"))
        schema: Schema = {}
        if self._chance(0.88):
            schema["type"] = list({kind: 0, self._pick(_TYPES): 0}) if self._chance(0.12) else kind
        if self._chance(0.85):
            schema.update(self._keywords_for(kind, depth - 1))
        if self._chance(0.12):
            listed = [self._value() for _ in range(self._pick((0, 1, 2, 2, 3, 3, 4)))]
            schema = schema if self._chance(0.5) else {}
            schema.update({"enum": listed} if self._chance(0.7) else {"const": self._value()})
        if depth > 0 and self._chance(0.4):
            schema = (schema if self._chance(0.6) else {}) | self._applicator(kind, depth - 1)
        return schema

    def _applicator(self, kind: str, depth: int) -> Schema:
        def branch() -> Schema:
            made = self._free(depth, kind if self._chance(0.75) else None)
            return self._define(made) if self._chance(0.25) else made

        keyword = self._pick(
            ("allOf", "allOf", "anyOf", "anyOf", "oneOf", "$ref", "$ref", "not", "if")
        )
        if keyword == "$ref":
            return self._define(branch())
        if keyword == "not":
            return {"not": branch()}
        if keyword == "if":
            return {name: branch() for name in ["if", *self._some(("then", "else"), 1, 2)]}
        return {keyword: [branch() for _ in range(self._pick((1, 2, 2, 3)))]}

    def _keywords_for(self, kind: str, depth: int) -> Schema:
        def child() -> Any:
            return self._child(depth)

        def bound(name: str) -> Callable[[], Schema]:
            is_fraction = self._chance(0.35 if kind == "number" else 0.05)
            return lambda: {name: self._pick(_FRACTIONS if is_fraction else _NUMBERS)}

        declared = self._names(1, 3)
        options: list[Callable[[], Schema]] = []
        if kind == "string":
            options = [
                lambda: self._counts("Length"),
                lambda: {"pattern": self._pick(_PATTERNS)},
                lambda: {"format": self._pick(_FORMATS)},
            ]
        elif kind in ("integer", "number"):
            options = [
                *map(bound, ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")),
                lambda: {"multipleOf": self._pick((1, 2, 3, 5, 10, 0.5, 0.01, 2.5))},
            ]
        elif kind == "array":
            options = [
                *[lambda: {"items": child()}] * 4,
                *[lambda: {"prefixItems": [child() for _ in declared]}] * 2,
                *[lambda: self._counts("Items")] * 3,
                lambda: self._old(
                    {"items": [child() for _ in declared], "additionalItems": child()}
                ),
                lambda: (
                    {"contains": child()} | (self._counts("Contains") if self._chance(0.4) else {})
                ),
                lambda: {"uniqueItems": self._chance(0.7)},
                lambda: {"unevaluatedItems": child()},
            ]
        elif kind == "object":
            return self._object_keywords(declared, child)
        return _merged(self._some(options, 1, self._pick((1, 2, 3))))

    def _object_keywords(self, declared: list[str], child: Callable[[], Any]) -> Schema:
        def others() -> Any:
            return self._pick((False, False, True)) if self._chance(0.6) else child()

        def names() -> Schema:
            kinds = (
                {"pattern": self._pick(_PATTERNS)},
                {"maxLength": 2},
                {"enum": self._names(1, 3)},
            )
            return dict(self._pick(kinds)) | ({"type": "string"} if self._chance(0.5) else {})

        options: list[Callable[[], Schema]] = [
            *[lambda: {"required": self._some(declared, 1, 3)}] * 4,
            *[lambda: {"additionalProperties": others()}] * 5,
            *[lambda: {"patternProperties": {p: child() for p in self._some(_PATTERNS, 1, 2)}}] * 2,
            *[lambda: self._counts("Properties")] * 2,
            *[lambda: {"propertyNames": names()}] * 2,
            lambda: {"required": self._names(1, 2)},
            lambda: {"unevaluatedProperties": others()},
            lambda: {"dependentRequired": {declared[0]: self._names(1, 1)}},
            lambda: self._old({"dependencies": {declared[0]: self._names(1, 1)}}),
            lambda: {"dependentSchemas": {declared[0]: {"required": self._names(1, 1)}}},
        ]
        members = {"properties": {name: child() for name in declared}} if self._chance(0.7) else {}
        return members | _merged(self._some(options, 0, 4))


def _merged(options: Sequence[Callable[[], Schema]]) -> Schema:
    return {key: value for option in options for key, value in option().items()}
