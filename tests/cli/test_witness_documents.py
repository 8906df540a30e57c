"""The whole document around a witness. The jsonschema package judges it."""

import json

from schema_oracle import is_right, is_valid, needs_jsonschema, schemas, witnesses_in
from support import ProgramTest

UNIQUE = {"type": "array", "items": {"type": "integer"}, "uniqueItems": True}


def holder(**members):
    return {"type": "object", "properties": members, "required": list(members)}


@needs_jsonschema
class WitnessDocumentTest(ProgramTest):
    def witnesses(self, schema, to="xgrammar"):
        self.write("s.json", json.dumps({"guided_json": schema}))
        return list(witnesses_in(self.check("s.json", to)))

    def check(self, path, to):
        result = self.rxcompat("check", "--format=json", "--fail-on=never", "--to", to, path)
        return json.loads(result.stdout)

    def gained(self, schema):
        return [witness for witness in self.witnesses(schema) if witness["kind"] == "gained"]

    def test_the_rest_of_the_document_is_valid(self):
        code = {"type": "string", "pattern": "^[A-Z]{3}$"}
        reference = {"$ref": "#/$defs/u"}
        cases = [
            (UNIQUE, ""),
            (holder(code=code, n={"type": "integer", "minimum": 7}, tags=UNIQUE), "/tags"),
            ({"type": "array", "minItems": 3, "items": holder(t=UNIQUE)}, "/0/t"),
            ({"type": "array", "prefixItems": [code, UNIQUE]}, "/1"),
            ({"anyOf": [holder(k={"const": 1}), holder(k={"const": 2}, t=UNIQUE)]}, "/t"),
            ({**holder(**{"a/b": reference}), "$defs": {"u": UNIQUE}}, "/a~1b"),
            ({**holder(a=code), "additionalProperties": UNIQUE}, "/b"),
            ({"type": "object", "patternProperties": {"^x-y$": UNIQUE}}, "/x-y"),
        ]
        for schema, pointer in cases:
            with self.subTest(schema=schema):
                witness = next(w for w in self.gained(schema) if w["text"] == "[0,0]")
                self.assertEqual(witness["pointer"], pointer)
                mended = json.loads(witness["document"].replace("[0,0]", "[0,1]"))
                self.assertTrue(is_valid(schema, mended))
                self.assertTrue(is_right(schema, witness))

    def test_a_value_that_another_branch_allows_has_no_document(self):
        found = self.gained(holder(t={"anyOf": [UNIQUE, {"type": "array"}]}))
        self.assertEqual(found, [{"kind": "gained", "text": "[0,0]"}])

    def test_patterns_of_values_and_of_names(self):
        for part in (
            {"type": "string", "pattern": "on"},
            {"type": "object", "propertyNames": {"pattern": "on"}},
            {"type": "object", "patternProperties": {"on": {"type": "integer"}}},
        ):
            with self.subTest(part=part):
                schema = holder(id={"type": "integer"}, part=part)
                self.write("s.json", json.dumps(schema))
                found = list(witnesses_in(self.check("s.json", "xgrammar")["entries"]))
                lost = [witness for witness in found if witness["kind"] == "lost"]
                self.assertTrue(lost)
                self.assertTrue(all(is_right(schema, witness) for witness in lost))

    def test_a_model_in_source(self):
        self.write(
            "m.py",
            "from pydantic import BaseModel\n"
            "class Order(BaseModel):\n    id: int\n    lines: list[set[int]]\n"
            "client.chat.completions.parse(response_format=Order)\n",
        )
        found = {w.get("document") for w in witnesses_in(self.check("m.py", "xgrammar"))}
        self.assertIn('{"id":0,"lines":[[0,0]]}', found)

    def test_text_shows_it_only_for_a_deep_witness(self):
        for schema, is_shown in ((holder(t=UNIQUE), False), (holder(a=holder(t=UNIQUE)), True)):
            self.write("s.json", json.dumps(schema))
            text = self.rxcompat("check", "--to=xgrammar", "s.json", status=1).stdout
            self.assertEqual("in document" in text, is_shown)
        self.assertIn('= in document: {"a":{"t":[0,0]}}', text)

    def test_generated_schemas(self):
        total = with_document = 0
        for schema in schemas(150, seed=4):
            for witness in self.witnesses(schema, "xgrammar,outlines,llama.cpp"):
                total += witness["kind"] != "broken-json"
                if "document" in witness:
                    with_document += 1
                    self.assertTrue(is_right(schema, witness), (schema, witness))
        self.assertGreater(with_document, total * 0.6)
