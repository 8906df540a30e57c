"""Seeded schemas that lean on what the helpers rewrite: references, unions and open objects."""

import random
from typing import Any

Schema = dict[str, Any]

SCALARS: list[Schema] = [
    {"type": "string"},
    {"type": "string", "pattern": "^[a-z]+$", "maxLength": 9},
    {"type": "string", "format": "date"},
    {"type": "string", "format": "path"},
    {"type": "string", "enum": ["a", "b"]},
    {"type": "string", "const": "a"},
    {"type": "integer", "minimum": 1},
    {"type": "integer", "enum": [1, 2]},
    {"type": "number", "exclusiveMaximum": 2.5},
    {"type": "boolean"},
    {"type": ["string", "null"]},
    {"type": ["integer", "string"]},
    {"type": ["boolean"]},
]
RARE: list[Any] = [{}, True, {"type": "null"}, {"const": 1}, {"enum": [[1]]}, {"type": "object"}]
EXTRAS: list[Schema] = [{"description": "d"}, {"title": "t"}, {"default": None}, {"default": "x"}]
NAMES = ["A", "B", "C"]


def an_object(chance: random.Random, depth: int) -> Schema:
    names = chance.sample(["a", "b", "c", "d"], chance.randint(1, 3))
    schema: Schema = {
        "type": chance.choice(["object"] * 12 + [["object", "null"]]),
        "properties": {name: a_schema(chance, depth - 1) for name in names},
        "required": [name for name in names if chance.random() < 0.93],
    }
    if chance.random() < 0.3:
        schema["additionalProperties"] = chance.choice([False] * 6 + [True, {"type": "string"}])
    return schema


def a_schema(chance: random.Random, depth: int) -> Any:
    kinds = ["scalar"] * 7 + ["reference"] * 2
    if depth > 0:
        kinds += ["object", "object", "array", "array", "nullable", "union", "merged"]
    kind = chance.choice(kinds)
    schema: Schema
    if chance.random() < 0.03:
        return chance.choice(RARE)
    if kind == "scalar":
        schema = dict(chance.choice(SCALARS))
    elif kind == "reference":
        schema = {"$ref": f"#/$defs/{chance.choice(NAMES)}"}
    elif kind == "object":
        schema = an_object(chance, depth)
    elif kind == "array":
        schema = {"type": "array", "items": a_schema(chance, depth - 1)}
        schema.update(chance.choice([{}, {}, {"minItems": 1}, {"minItems": 2, "maxItems": 3}]))
    elif kind == "nullable":
        schema = {"anyOf": chance.sample([a_schema(chance, depth - 1), {"type": "null"}], 2)}
    elif kind == "union":
        branches = [a_schema(chance, depth - 1) for _ in range(chance.randint(1, 3))]
        schema = {chance.choice(["anyOf", "anyOf", "oneOf", "allOf"]): branches}
    else:
        schema = {"allOf": [an_object(chance, 0), a_definition(chance)]}
    return {**schema, **chance.choice(EXTRAS)} if chance.random() < 0.25 else schema


def a_definition(chance: random.Random) -> Schema:
    return chance.choice([an_object(chance, 0), {"$ref": f"#/$defs/{chance.choice(NAMES)}"}])


def add_tagged_union(chance: random.Random, root: Schema) -> None:
    mapping = {tag: f"#/$defs/{tag.title()}" for tag in ("cat", "dog")}
    for tag in mapping:
        kind = {"type": "string", "const": tag if chance.random() < 0.9 else "cat"}
        root["$defs"][tag.title()] = {"type": "object", "properties": {"kind": kind}}
    root["properties"]["pet"] = {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    }


def generate(count: int, seed: int) -> list[Schema]:
    chance = random.Random(seed)
    schemas = []
    for _ in range(count):
        root = an_object(chance, 2)
        root["$defs"] = {
            "A": an_object(chance, 1),
            "B": chance.choice([an_object(chance, 0), dict(chance.choice(SCALARS))]),
            "C": dict(chance.choice(SCALARS)),
        }
        if chance.random() < 0.1:
            add_tagged_union(chance, root)
        elif chance.random() < 0.1:
            reference = {"$ref": "#/$defs/A"}
            wrapper = chance.choice([reference, {"allOf": [reference]}, {"anyOf": [reference]}])
            root = {**wrapper, "$defs": root["$defs"]}
        schemas.append(root)
    return schemas
