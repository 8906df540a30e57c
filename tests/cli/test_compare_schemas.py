"""`compare --schemas`. The jsonschema package judges its witnesses and its proofs."""

import copy
import json
import random
import subprocess

from schema_oracle import is_valid, needs_jsonschema, schemas, value_at
from support import PROGRAM, ProgramTest

INTEGER, STRING = {"type": "integer"}, {"type": "string"}
CLOSED = {"additionalProperties": False}
KINDS = {"preserves": [], "narrows": ["lost"], "widens": ["gained"], "changes": ["gained", "lost"]}
SCALARS = [None, True, 0, 1, -1, 2, 3, 5, 10, 100, 0.5, 1.5, "", "a", "b", "id", "x1", "123", "Abc"]
NAMES = ["a", "b", "id", "name", "x1", "x_y", "tags", "n", "123", "Kind", "type"]


def holder(**members):
    return {"type": "object", "properties": members, "required": list(members)}


def pet(kind):
    return holder(kind={"const": kind}, age=INTEGER)


def tree(leaf, name):
    kids = {"type": "array", "items": {"$ref": f"#/$defs/{name}"}}
    return {"$ref": f"#/$defs/{name}", "$defs": {name: holder(leaf=leaf, kids=kids)}}


def text(pattern, **more):
    return {**STRING, "pattern": pattern, **more}


def numbers(low, high, **more):
    return {**INTEGER, "minimum": low, "maximum": high, **more}


PETS = [pet(f"p{i}") for i in range(40)]
EQUAL = [
    ({"allOf": [holder(a=INTEGER), holder(b=STRING)]}, holder(b=STRING, a=INTEGER)),
    ({"$ref": "#/$defs/n", "maximum": 5, "$defs": {"n": numbers(1, 9)}}, numbers(1, 5)),
    (
        {**holder(a=INTEGER), "anyOf": [{"required": ["b"]}, {"required": ["c"]}]},
        {"anyOf": [holder(a=INTEGER, b={}), holder(a=INTEGER, c={})]},
    ),
    ({"oneOf": PETS}, {"anyOf": PETS[::-1]}),
    (text("^[a-z]+$", minLength=2, maxLength=40), text("^[a-z]{2,40}$")),
    ({**STRING, "format": "uuid"}, text("^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$")),
    (numbers(-6, 7, multipleOf=3), {"enum": [6, 3, 0, -3, -6]}),
    (numbers(0.1, 0.35, type="number", multipleOf=0.1), {"enum": [0.1, 0.2, 0.3]}),
    ({**INTEGER, "exclusiveMaximum": 2**63}, {**INTEGER, "maximum": 2**63 - 1}),
    ({**INTEGER, "allOf": [{"multipleOf": 4}, {"multipleOf": 6}]}, {**INTEGER, "multipleOf": 12}),
    (
        {"type": "object", "dependentRequired": {"a": ["b"]}},
        {"type": "object", "anyOf": [{"properties": {"a": False}}, {"required": ["a", "b"]}]},
    ),
    (
        {**holder(k={"enum": ["x", "y"]}), "if": holder(k={"const": "x"}), "then": holder(n={})},
        {"anyOf": [holder(k={"const": "x"}, n={}), holder(k={"const": "y"})]},
    ),
    (tree(numbers(1, 2), "a"), tree({"enum": [1, 2]}, "b")),
    (
        {"type": "object", "propertyNames": {"enum": ["a"]}, "additionalProperties": INTEGER},
        {"type": "object", "properties": {"a": INTEGER}, **CLOSED},
    ),
    ({"allOf": [holder(a={})], "unevaluatedProperties": False}, {**holder(a={}), **CLOSED}),
    ({"prefixItems": [INTEGER], "items": False}, {"items": INTEGER, "maxItems": 1}),
    ({"type": "boolean", "title": "T"}, {"enum": [True, False]}),
]
NARROWED = [
    (holder(a=holder(n=numbers(0, 9))), holder(a=holder(n=numbers(0, 8))), "/a/n"),
    ({"anyOf": [INTEGER, numbers(1, 2)]}, {"oneOf": [INTEGER, numbers(1, 2)]}, ""),
    ({"type": "array"}, {"type": "array", "uniqueItems": True}, ""),
    (holder(a=STRING), {**holder(a=STRING), **CLOSED}, "/b"),
    (holder(a=STRING), holder(a={**STRING, "format": "email"}), "/a"),
    (tree(INTEGER, "a"), tree({**INTEGER, "minimum": 0}, "a"), "/leaf"),
    ({"type": "number"}, {"type": "number", "multipleOf": 0.01}, ""),
    ({**STRING, "maxLength": 5000}, {**STRING, "maxLength": 4999}, ""),
    ({"type": "object"}, {"type": "object", "patternProperties": {"^x$": INTEGER}}, "/x"),
    (True, False, ""),
]


def subschemas(schema):
    if isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            if key in ("properties", "patternProperties", "$defs", "definitions"):
                value = list(value.values())
            if key not in ("enum", "const", "default", "dependentRequired", "dependencies"):
                for part in value if isinstance(value, list) and key != "required" else [value]:
                    yield from subschemas(part)


def mutated(schema, rng):
    schema = copy.deepcopy(schema)
    part = rng.choice([part for part in subschemas(schema) if part] or [schema])
    key = rng.choice([key for key in part if key[0] != "$" and key != "definitions"] or [None])
    value, way = part.get(key), rng.random()
    if key is None or way < 0.15:
        part.update(rng.choice([CLOSED, {"minimum": 1}, {"maxLength": 2}, {"required": ["a"]}]))
    elif way < 0.35:
        part["allOf"] = [*part.get("allOf", []), {key: part.pop(key)}]
    elif key in ("anyOf", "oneOf") and way < 0.8:
        part["oneOf" if key == "anyOf" else "anyOf"] = part.pop(key)
    elif type(value) is int and key != "const" and way < 0.8:
        part[key] = value + 1
    elif isinstance(value, list) and len(value) > 1 and way < 0.8:
        part[key] = rng.sample(value, rng.randint(1, len(value)))
    else:
        del part[key]
    return schema


def instance(schema, root, rng, depth=0):
    """Often valid, and often just not."""
    if not isinstance(schema, dict) or depth > 5 or rng.random() < 0.05:
        return rng.choice([*SCALARS, [], {}])
    branches = [b for key in ("anyOf", "oneOf", "allOf") for b in schema.get(key, [])]
    branches += [value_at(root, schema["$ref"][1:])] if "$ref" in schema else []
    if branches and rng.random() < 0.7:
        return instance(rng.choice(branches), root, rng, depth + 1)
    if schema.get("enum") or "const" in schema:
        return rng.choice(schema.get("enum") or [schema["const"]])
    kind = schema.get("type", ["object", "array", "number", "string"])
    kind = rng.choice(kind) if isinstance(kind, list) else kind
    if kind == "object":
        declared, required = schema.get("properties", {}), schema.get("required", [])
        names = [*required, *(n for n in declared if rng.random() < 0.5)]
        names += rng.sample(NAMES, rng.choice((0, 0, 1, 2)))
        others = schema.get("additionalProperties")
        return {n: instance(declared.get(n, others), root, rng, depth + 1) for n in names}
    if kind == "array":
        items = schema.get("items")
        first = items if isinstance(items, list) else schema.get("prefixItems", [])
        parts = [*first, items, items, items][: rng.randint(0, 4)]
        return [instance(part, root, rng, depth + 1) for part in parts]
    if kind in ("number", "integer"):
        bounds = [value for key, value in schema.items() if key.lower().endswith("imum")]
        near = rng.choice([0, 1, 10, *(bound for bound in bounds if abs(bound) < 1e9)])
        return round(near + rng.choice((0, 0, 1, -1, 0.5, 2)), 7)
    return {"null": None, "boolean": rng.random() < 0.5}.get(kind, rng.choice(SCALARS[12:]))


@needs_jsonschema
class CompareSchemasTest(ProgramTest):
    def compare(self, old, new):
        paths = [self.write(name, json.dumps(s)) for name, s in (("o.json", old), ("n.json", new))]
        command = [PROGRAM, "compare", "--schemas", "--format=json", *paths]
        result = subprocess.run(command, capture_output=True, text=True, cwd=self.directory)
        answer = json.loads(result.stdout)
        self.assertEqual(
            result.returncode, {"preserves": 0, "invalid": 2}.get(answer["verdict"], 1)
        )
        kinds = [witness["kind"] for witness in answer["witnesses"]]
        self.assertEqual(kinds, KINDS.get(answer["verdict"], kinds))
        for witness in answer["witnesses"]:
            document = json.loads(witness["document"])
            value_at(document, witness["pointer"])
            expected = [witness["kind"] == kind for kind in ("lost", "gained")]
            self.assertEqual([is_valid(s, document) for s in (old, new)], expected, answer)
        return answer

    def test_rewrites_are_proved(self):
        for old, new in EQUAL:
            with self.subTest(old=old, new=new):
                self.assertEqual(self.compare(old, new)["verdict"], "preserves")

    def test_a_difference_has_its_document_and_pointer(self):
        for wide, narrow, pointer in NARROWED:
            for old, new, verdict in ((wide, narrow, "narrows"), (narrow, wide, "widens")):
                with self.subTest(old=old, new=new):
                    answer = self.compare(old, new)
                    self.assertEqual(answer["verdict"], verdict)
                    self.assertEqual(answer["witnesses"][0]["pointer"], pointer)

    def test_a_witness_has_the_format_that_it_must(self):
        names = "date time date-time duration email hostname ipv4 ipv6 uri uri-reference uuid"
        for name in [*names.split(), "json-pointer", "relative-json-pointer"]:
            for pattern in (
                "",
                "[A-Z]",
                "^[0-9]+$",
                "-",
                "29",
                ":60",
                "^0000",
                "[%#~]",
                "::.*:.*:",
            ):
                with self.subTest(format=name, pattern=pattern):
                    self.compare({**STRING, "format": name}, {"not": text(pattern)})
        leap_day = {**text("^2023-02-29"), "format": "date-time"}
        self.assertEqual(self.compare(leap_day, False)["verdict"], "preserves")

    def test_what_is_not_proved_is_unknown(self):
        for old, new in (
            ({"$ref": "other.json"}, {"$ref": "other.json"}),
            (text(r"^(a+)\1$"), text("^(aa)+$")),
            ({"$schema": "http://json-schema.org/draft-03/schema#", "divisibleBy": 2}, {}),
        ):
            with self.subTest(old=old):
                answer = self.compare(old, new)
                self.assertEqual(answer["verdict"], "unknown")
                self.assertTrue(answer["reason"])

    def test_what_is_no_schema_is_invalid(self):
        tool = {"name": "f", "parameters": holder(a=INTEGER)}
        for bad in ([], {"type": "int"}, {"minimum": "1"}, {"items": 3}, text("("), tool):
            with self.subTest(bad=bad):
                answer = self.compare({}, bad)
                self.assertEqual((answer["verdict"], answer["in"]), ("invalid", "new"))

    def test_files_and_text(self):
        self.write("o.yaml", "type: object\nproperties: {n: {type: integer, maximum: 3}}\n")
        self.write("bad.json", "{")
        new = json.dumps({"type": "object", "properties": {"n": {**INTEGER, "maximum": 2}}})
        result = self.rxcompat("compare", "--schemas", "o.yaml", "-", input=new, status=1)
        self.assertEqual(result.stdout, 'narrows\n    = lost: {"n":3}\n    = at: /n\n')
        for name in ("bad.json", "missing.json"):
            self.assertIn(
                name, self.rxcompat("compare", "--schemas", "o.yaml", name, status=2).stderr
            )

    def test_no_document_contradicts_a_proof(self):
        rng = random.Random(17)
        cases = schemas(300, seed=17)
        decided = 0
        for old in cases:
            new = mutated(old, rng)
            with self.subTest(old=old, new=new):
                verdict = self.compare(old, new)["verdict"]
                decided += verdict in KINDS
                for _ in range(20 if verdict in ("preserves", "narrows", "widens") else 0):
                    root = rng.choice((old, new))
                    document = instance(root, root, rng)
                    before, after = is_valid(old, document), is_valid(new, document)
                    if before != after:
                        self.assertEqual(verdict, "narrows" if before else "widens", document)
        self.assertGreater(decided, len(cases) * 0.9)
