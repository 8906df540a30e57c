"""adapt: each rule on a small case, and all of them against jsonschema on generated schemas."""

import importlib.util
import json
import sys
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "tests" / "conformance"))

from conformance.adaptations import adapt, objections
from conformance.audit import Program
from conformance.schema_documents import generate_documents
from conformance.schema_generator import generate_schemas
from conformance.validity import is_valid

TARGETS = ("xgrammar", "guidance", "outlines", "llama.cpp")
STRING, INTEGER = {"type": "string"}, {"type": "integer"}
MULTIPLE = {**INTEGER, "minimum": 0, "maximum": 10, "multipleOf": 5}
needs_jsonschema = unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")


def closed(**properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


class AdaptTest(ProgramTest):
    def adapted(self, value, target, *options, status=0):
        name = self.write("input.json", value)
        run = self.rxcompat(
            "adapt", "--format=json", f"--to={target}", *options, name, status=status
        )
        return json.loads(run.stdout)

    def assert_rewritten(self, schema, target, relation, allowed=(), refused=()):
        """Nothing is left to check, and the result has no finding."""
        answer = self.adapted(schema, target, *["--narrow"] * (relation == "narrows"))
        self.assertEqual(answer["relation"], relation)
        self.assertNotEqual(answer["adapted"], schema)
        self.rxcompat("check", f"--to={target}", self.write("result.json", answer["adapted"]))
        for document in allowed:
            self.assertTrue(is_valid(answer["adapted"], document), (document, answer["adapted"]))
        for document in refused:
            self.assertFalse(is_valid(answer["adapted"], document), (document, answer["adapted"]))
        return answer["adapted"]


@needs_jsonschema
class ExactTest(AdaptTest):
    def test_all_of_and_the_siblings_of_a_reference_are_merged(self):
        schema = {
            "$defs": {"count": {"type": "integer", "minimum": 1}},
            **closed(
                a={"$ref": "#/$defs/count", "maximum": 5}, b={"allOf": [INTEGER, {"minimum": 7}]}
            ),
        }
        for target in ("xgrammar", "llama.cpp"):
            refused = [{"a": 0}, {"a": 6}, {"b": 6}]
            self.assert_rewritten(schema, target, "preserves", [{"a": 5, "b": 7}], refused)

    def test_a_reference_is_not_merged_into_what_it_leads_to(self):
        schema = closed(v=INTEGER, next={"$ref": "#", "required": ["v"]})
        answer = self.adapted(schema, "xgrammar", status=1)
        self.assertLess(len(json.dumps(answer["adapted"])), 10 * len(json.dumps(schema)))
        self.assertRegex(answer["unenforced"][0]["pointer"], "^/properties/next/")
        self.assertTrue(is_valid(answer["adapted"], {"next": {"v": 1, "next": {"v": 2}}}))

    def test_siblings_go_into_each_branch(self):
        schema = {
            **closed(a=INTEGER, b=INTEGER),
            "anyOf": [{"required": ["a"]}, {"required": ["b"]}],
        }
        self.assert_rewritten(
            schema, "xgrammar", "preserves", [{"a": 1}, {"b": 1}], [{}, {"a": ""}]
        )

    def test_one_of_loses_the_values_of_two_branches(self):
        schema = {"oneOf": [{"enum": ["a", "b"]}, {"enum": ["b", "c"]}]}
        self.assert_rewritten(schema, "guidance", "preserves", ["a", "c"], ["b"])

    def test_branches_are_told_apart_by_their_patterns(self):
        schema = {**STRING, "oneOf": [{"pattern": "^[a-z]+$"}, {"pattern": "^[a-z]+:[0-9]$"}]}
        self.assert_rewritten(schema, "guidance", "preserves", ["a", "a:1"], ["a:", 1])

    def test_lengths_go_into_the_pattern(self):
        schema = {**STRING, "pattern": "^[a-z]+$", "minLength": 2, "maxLength": 4}
        self.assert_rewritten(schema, "xgrammar", "preserves", ["ab", "abcd"], ["a", "abcde"])

    def test_a_date_keeps_to_the_calendar(self):
        schema = {**STRING, "format": "date"}
        allowed, refused = ["2024-02-29", "2000-02-29"], ["2023-02-29", "1900-02-29", "2024-04-31"]
        self.assert_rewritten(schema, "llama.cpp", "preserves", allowed, refused)

    def test_a_small_range_becomes_an_enum(self):
        schema = {**INTEGER, "exclusiveMinimum": -10, "maximum": 12, "multipleOf": 5}
        adapted = self.assert_rewritten(schema, "outlines", "preserves")
        self.assertEqual(adapted["enum"], [-5, 0, 5, 10])

    def test_conditions_are_spelled_out(self):
        base = closed(kind={"enum": ["card", "cash"]}, number=INTEGER)
        allowed = [{"kind": "card", "number": 1}, {"number": 1}]
        needs = {**base, "dependentRequired": {"kind": ["number"]}}
        self.assert_rewritten(needs, "xgrammar", "preserves", allowed, [{"kind": "cash"}])
        card = {"properties": {"kind": {"const": "card"}}, "required": ["kind"]}
        cases = {**base, "if": card, "then": {"required": ["number"]}}
        allowed += [{"kind": "cash"}]
        self.assert_rewritten(cases, "guidance", "preserves", allowed, [{"kind": "card"}])

    def test_a_few_names_become_members(self):
        schema = {
            "type": "object",
            "patternProperties": {"^(gz|raw)$": INTEGER},
            "additionalProperties": False,
        }
        self.assert_rewritten(
            schema, "outlines", "preserves", [{"gz": 1}], [{"xz": 1}, {"raw": ""}]
        )

    def test_a_reference_to_the_root_gets_a_definition(self):
        schema = closed(n=INTEGER, next={"$ref": "#"})
        allowed, refused = [{"next": {"next": {"n": 1}}}], [{"next": {"next": {"n": ""}}}]
        self.assert_rewritten(schema, "llama.cpp", "preserves", allowed, refused)

    def test_what_a_schema_evaluates_stays_as_it_is(self):
        for inner in ({}, {"required": ["b"]}, {"propertyNames": {"enum": ["b"]}}):
            schema = {
                "$defs": {"X": {"type": "object", **inner}},
                **closed(a={"$ref": "#/$defs/X", "unevaluatedProperties": False}),
            }
            for target in TARGETS:
                result = adapt(Program(Path(PROGRAM)), schema, target, narrow=False)
                self.assertEqual(list(objections(result, [{"a": {"b": 1}}, {"a": {}}, {}])), [])

    def test_a_branch_that_nothing_meets_is_taken_out(self):
        schema = closed(a={"anyOf": [{"not": {}}, STRING]})
        self.assert_rewritten(schema, "xgrammar", "preserves", [{"a": ""}], [{"a": 1}])

    def test_a_tool_keeps_its_type(self):
        schema = {
            **closed(a=INTEGER, b=INTEGER),
            "anyOf": [{"required": ["a"]}, {"required": ["b"]}],
        }
        self.assertEqual(self.assert_rewritten(schema, "xgrammar", "preserves")["type"], "object")

    def test_a_condition_on_a_free_string_keeps_the_other_strings(self):
        schema = {
            **closed(land=STRING, zip=INTEGER),
            "required": ["land"],
            "if": {"properties": {"land": {"const": "U.S"}}},
            "then": {"required": ["zip"]},
        }
        allowed = [{"land": "U.S", "zip": 1}, {"land": "UxS"}, {"land": ""}]
        self.assert_rewritten(schema, "guidance", "preserves", allowed, [{"land": "U.S"}])


@needs_jsonschema
class NarrowTest(AdaptTest):
    def test_it_narrows_only_when_asked(self):
        schema = {"type": "array", "items": INTEGER, "uniqueItems": True}
        self.assertEqual(self.adapted(schema, "xgrammar", status=1)["relation"], "widens")
        self.assert_rewritten(schema, "xgrammar", "narrows", [[1]], [[1, 1]])

    def test_the_counts_of_a_pattern_share_its_length(self):
        schema = {**STRING, "pattern": "^[a-z]+:[a-z]+:[a-z]+:[a-z]+$", "maxLength": 203}
        allowed = [":".join(["a" * 50] * 4)]
        self.assert_rewritten(schema, "xgrammar", "narrows", allowed, [allowed[0] + "a"])

    def test_a_length_keeps_ordinary_text(self):
        schema = {**STRING, "maxLength": 12}
        self.assert_rewritten(schema, "xgrammar", "narrows", ["", "Zoë 中文, ok"], ["a" * 13])

    def test_it_says_which_members_it_gave_up(self):
        tags = {
            "type": "object",
            "patternProperties": {"^x": STRING},
            "additionalProperties": False,
        }
        (change,) = self.adapted(closed(tags=tags), "outlines", "--narrow")["changes"]
        self.assertEqual(change["pointer"], "/properties/tags/patternProperties")
        self.assertIn("given up", change["message"])
        # An empty document would be of no use.
        self.assertEqual(self.adapted(tags, "outlines", "--narrow", status=1)["relation"], "widens")


@needs_jsonschema
class CheckTest(AdaptTest):
    def test_a_check_has_a_whole_document_that_slips_through(self):
        schema = {
            **closed(n=INTEGER, ids={"type": "array", "uniqueItems": True}),
            "required": ["n"],
        }
        answer = self.adapted(schema, "xgrammar", status=1)
        (check,) = answer["unenforced"]
        self.assertEqual(check["pointer"], "/properties/ids/uniqueItems")
        self.assertEqual((check["keyword"], check["witness_pointer"]), ("uniqueItems", "/ids"))
        self.assertFalse(is_valid(schema, json.loads(check["witness"])))
        self.assertTrue(is_valid(answer["adapted"], json.loads(check["witness"])))

    def test_a_condition_whose_cases_cannot_be_held_is_dropped_alone(self):
        base = {"type": "object", "properties": {"a": INTEGER, "b": INTEGER}}
        answer = self.adapted({**base, "dependentRequired": {"a": ["b"]}}, "llama.cpp", status=1)
        self.assertEqual(answer["adapted"], base)
        self.assertEqual([c["pointer"] for c in answer["unenforced"]], ["/dependentRequired"])
        self.assertIn("ignores 'dependentRequired'", answer["unenforced"][0]["message"])

    def test_branches_that_overlap_stay_a_union(self):
        branches = [
            {"type": "object", "properties": {"k": {"const": "a"}}},
            {"type": "object", "properties": {"k": {"const": "b"}, "n": STRING}, "required": ["n"]},
        ]
        answer = self.adapted({"oneOf": branches}, "xgrammar", status=1)
        self.assertEqual(answer["adapted"], {"anyOf": branches})
        for check in answer["unenforced"]:
            if check["witness"]:
                self.assertTrue(is_valid(answer["adapted"], json.loads(check["witness"])))

    def test_a_type_stays_where_the_target_writes_it_badly(self):
        answer = self.adapted(closed(a=STRING), "lmfe", status=1)
        self.assertEqual(answer["adapted"], closed(a=STRING))

    def test_a_schema_that_no_document_meets_is_not_clean(self):
        schema = {"title": "T", "allOf": [STRING, INTEGER]}
        for target in TARGETS:
            answer = self.adapted(schema, target, status=1)
            self.assertEqual(answer["adapted"]["title"], "T")


class InputTest(AdaptTest):
    def test_what_is_clean_comes_back_byte_for_byte(self):
        text = '{ "type":   "boolean" }\n'
        self.assertEqual(self.rxcompat("adapt", "-", input=text).stdout, text)

    def test_descriptions_and_the_order_of_keys_survive(self):
        schema = closed(z={"description": "Zoë's", **MULTIPLE, "title": "Z"}, a=STRING)
        members = self.adapted(schema, "llama.cpp")["adapted"]["properties"]
        self.assertEqual(list(members), ["z", "a"])
        self.assertEqual(list(members["z"])[:3], ["description", "type", "title"])
        self.assertEqual(members["z"]["description"], "Zoë's")

    def test_a_tool_list_and_a_request_stay_what_they_are(self):
        tools = [{"name": "pick", "description": "d", "inputSchema": closed(n=MULTIPLE)}]
        answer = self.adapted({"tools": tools}, "llama.cpp")
        tools[0]["inputSchema"] = closed(n={**INTEGER, "enum": [0, 5, 10]})
        self.assertEqual(answer["adapted"], {"tools": tools})
        request = {"model": "m", "structured_outputs": {"json": json.dumps(MULTIPLE)}}
        adapted = self.adapted(request, "outlines")["adapted"]
        self.assertEqual(json.loads(adapted["structured_outputs"]["json"])["enum"], [0, 5, 10])

    def test_bad_input_is_refused_with_its_cause(self):
        self.write("dir/a.json", INTEGER)
        for name, text, cause in (
            ("cut.json", '{"type": "integer",', "cut.json:1:"),
            (
                "two.yaml",
                "type: integer\n---\ntype: string\n",
                "two.yaml:3:1: error: a second document",
            ),
            ("other.json", '{"name": "x"}', "no schema"),
            ("binary.json", "a\0\0\0\0b", "binary.json:1:"),
            ("model.py", "x = 1\n", "give JSON or YAML"),
        ):
            run = self.rxcompat("adapt", self.write(name, text), status=2)
            self.assertIn(cause, run.stderr)
            self.assertEqual(run.stdout, "")
        self.assertIn("give one file", self.rxcompat("adapt", "dir", status=2).stderr)
        self.assertIn("gone.json", self.rxcompat("adapt", "gone.json", status=2).stderr)


@needs_jsonschema
class PropertyTest(unittest.TestCase):
    def test_no_generated_document_belies_a_result(self):
        relations = set()
        for index, case in enumerate(generate_schemas(400, seed=17)):
            target, narrow = TARGETS[index % 4], index // 4 % 2 == 0
            result = adapt(Program(Path(PROGRAM)), case.schema, target, narrow=narrow)
            if not result.changes:
                continue
            relations.add(result.relation)
            documents = [
                document
                for schema in (case.schema, result.adapted)
                for document in generate_documents(schema, 25, index, slips=0.1)
            ]
            with self.subTest(schema=json.dumps(case.schema), target=target, narrow=narrow):
                self.assertEqual(list(objections(result, documents)), [])
                self.assertTrue(narrow or result.relation in ("preserves", "widens"))
        self.assertEqual(relations, {"preserves", "narrows", "widens", "changes"})
