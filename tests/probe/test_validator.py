"""The engine `jsonschema`. Expected values follow from the specifications."""

import http.server
import importlib.util
import json
import shutil
import threading
import unittest

import paths  # noqa: F401

from rxprobe.probe import Limits, Probe

needs_node = unittest.skipUnless(shutil.which("node"), "needs node")


@unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")
class ValidatorCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.probe = Probe(Limits(seconds=2))
        cls.addClassCleanup(cls.probe.close)

    def ask(self, schema, *texts, **fields):
        request = {"engine": "jsonschema", "context": "document", "source": "python"}
        return self.probe.ask(
            {**request, "pattern": json.dumps(schema), "texts": list(texts), **fields}
        )


class ValidatorTest(ValidatorCase):
    def validities(self, schema, *values, **fields):
        answer = self.ask(schema, *map(json.dumps, values), **fields)
        return " ".join(verdict["validity"] for verdict in answer["verdicts"])

    def test_json_is_strict(self):
        texts = ("NaN", "[-Infinity]", '"a\nb"', "{} x", "", "\ufeff1", "[1,]", '"\\x"', "01")
        verdicts = self.ask({}, *texts, " [1]\n")["verdicts"]
        self.assertEqual([v["validity"] for v in verdicts], ["not-json"] * len(texts) + ["valid"])

    def test_the_draft_follows_the_schema(self):
        old = {"minimum": 1, "exclusiveMinimum": True}
        self.assertEqual(self.validities(old, 1, 2), "invalid valid")
        beside = {"definitions": {"a": {}}, "$ref": "#/definitions/a", "type": "null"}
        self.assertEqual(self.validities(beside, 1), "invalid")
        draft7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
        self.assertEqual(self.validities({**draft7, **beside}, 1), "valid")
        self.assertIn("#/exclusiveMinimum", self.ask({**draft7, **old}, "1")["error"])

    def test_formats_and_decimal_multiples(self):
        self.assertEqual(self.validities({"format": "ipv4"}, "1.2.3.4", "1.2"), "valid invalid")
        self.assertEqual(self.validities({"multipleOf": 0.01}, 0.07, 0.075), "valid invalid")
        verdict = self.ask({"multipleOf": 2.5}, "40416363184373147.5")["verdicts"][0]
        self.assertEqual(verdict["validity"], "valid")

    def test_what_the_package_wrongly_refuses(self):
        template, pointer = {"format": "uri-template"}, {"format": "relative-json-pointer"}
        self.assertEqual(self.validities(template, "a{=2c}", "{a", "a b"), "valid invalid invalid")
        self.assertEqual(self.validities(pointer, "3010#", "1/a", "01"), "valid valid invalid")
        rest = {"$schema": "https://json-schema.org/draft/2019-09/schema"}
        rest["unevaluatedProperties"] = False
        self.assertEqual(self.validities(rest, {"a": 1}), "invalid")
        self.assertEqual(self.validities({**rest, "additionalProperties": {}}, {"a": 1}), "valid")

    @needs_node
    def test_every_pattern_is_read_by_the_source(self):
        digit = "\u0663"  # A digit for Python, and not for ECMAScript.
        keys = {"patternProperties": {r"^\d$": True}}
        root = {"$schema": "https://json-schema.org/draft/2020-12/schema", "pattern": r"^\d$"}
        for schema, value in (
            ({**root, "items": {"$ref": "#"}}, [digit]),
            ({"propertyNames": {"pattern": r"^\d$"}}, {digit: 1}),
            ({**keys, "additionalProperties": False}, {digit: 1}),
            ({**keys, "unevaluatedProperties": False}, {digit: 1}),
            ({"not": {"patternProperties": {r"^\d$": False}}}, {digit: 1}),
        ):
            self.assertEqual(self.validities(schema, value), "valid", schema)
            self.assertEqual(self.validities(schema, value, source="ecma"), "invalid", schema)
        self.assertEqual(self.validities({"pattern": r"\p{L}"}, "a", source="ecma"), "valid")

    def test_key_patterns_keep_their_own_groups(self):
        schema = {"patternProperties": {r"(a)\1": {}, r"(b)\1": {}}, "additionalProperties": False}
        self.assertEqual(self.validities(schema, {"bb": 1}, {"b": 1}), "valid invalid")

    def test_re_stands_in_for_a_missing_engine(self):
        patterns = self.ask({}, source="pcre2")["patterns"]
        self.assertEqual((patterns["package"], patterns["stands_in"]), ("python", True))
        self.assertEqual(self.validities({"pattern": "("}, "a"), "unchecked")

    def test_reasons_quote_the_schema_alone(self):
        item = {"properties": {"a/b": {"enum": [1]}}, "additionalProperties": False}
        schema = {"$defs": {"i": item}, "items": {"$ref": "#/$defs/i"}, "required": ["id"]}
        answer = self.ask(schema, '[{"a/b":"secret"}]', '[{"secret":1}]', '{"secret":1}', "secret")
        self.assertEqual(
            [verdict["reason"] for verdict in answer["verdicts"]],
            [
                "fails 'enum' at #/$defs/i/properties/a~1b/enum",
                "fails 'additionalProperties' at #/$defs/i/additionalProperties",
                "fails 'required' at #/required: \"id\" is missing",
                "expecting value at character 1",
            ],
        )

    def test_no_reference_is_fetched(self):
        asked = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)

        with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            self.addCleanup(server.shutdown)
            reference = {"$ref": f"http://127.0.0.1:{server.server_port}/a.json"}
            self.assertEqual(self.validities(reference, 1), "unchecked")
        self.assertEqual(asked, [])

    def test_what_never_ends_costs_one_answer(self):
        endless = self.ask({"pattern": "^(a+)+$"}, json.dumps("a" * 60 + "!"))
        self.assertEqual(endless["status"], "timeout")
        self.assertEqual(self.validities({"$ref": "#"}, 1), "unchecked")
        self.assertEqual(self.validities(False, 1), "invalid")
