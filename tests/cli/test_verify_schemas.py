"""verify on whole schemas. The mock backend emits the documents in a schema's `description`."""

import importlib.util
import json
import unittest

from test_verify import MockedTest

needs_jsonschema = unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")

ORDER = {
    "type": "object",
    "properties": {
        "status": {"type": "string", "enum": ["open", "done"]},
        "to": {"type": "object", "properties": {"zip": {"type": "integer"}}, "required": ["zip"]},
    },
    "required": ["status"],
}
VALID = '{"status":"open","to":{"zip":1}}'


class SchemaTest(MockedTest):
    def inventory(self, schema, *emitted, **examples):
        schema = {**schema, "description": "|".join(emitted)}
        return self.write("i.json", {"schemas": [{"id": "order", "schema": schema, **examples}]})

    def trial(self, name, *options, status=0):
        report = json.loads(self.verify("--format=json", name, *options, status=status).stdout)
        (trial,) = report["schemas"]
        return trial

    def outcomes(self, trial):
        pairs = zip(trial["cases"], trial["results"][0]["cases"])
        return {case["text"]: (case["origin"], result["outcome"]) for case, result in pairs}


@needs_jsonschema
class DerivedTest(SchemaTest):
    def test_negatives_come_from_the_first_valid_example_in_declared_order(self):
        accept = [{"status": "lost"}, {"to": {"zip": 1}, "status": "open"}]
        name = self.inventory(ORDER, VALID, accept=accept, reject=[{}, {"status": "done"}])
        trial = self.trial(name)
        expected = {
            VALID: ("accept", "emitted"),
            "{}": ("reject", "refused"),
            '{"to":{"zip":1}}': ("missing-field", "refused"),
            '{"status":"open","to":{}}': ("missing-field", "refused"),
            '{"status":"unknown","to":{"zip":1}}': ("unknown-value", "refused"),
            '{"status":987,"to":{"zip":1}}': ("wrong-type", "refused"),
            '{"status":"open","to":"unknown"}': ("wrong-type", "refused"),
            '{"status":"open","to":{"zip":"unknown"}}': ("wrong-type", "refused"),
        }
        self.assertEqual(self.outcomes(trial), expected)
        self.assertEqual(
            trial["left_out"],
            [
                "example 1 of 'accept', which fails 'enum' at #/properties/status/enum",
                "example 2 of 'reject', which is valid",
            ],
        )
        self.assertIn("1 of 1 valid example, refused 7 of 7 negatives", self.verify(name).stdout)
        self.assertEqual(self.verify(name, "--all").stdout.count("refuses a negative"), 7)

    def test_a_negative_that_gets_through_unforeseen_fails(self):
        leak = '{"to":{"zip":1}}'
        name = self.inventory({**ORDER, "examples": [json.loads(VALID)]}, VALID, leak)
        self.assertEqual(self.outcomes(self.trial(name, status=1))[VALID][0], "schema-example")
        self.assertIn(
            "lets a negative through, against the prediction  [missing-field at /status]\n"
            f"      {leak}\n      fails 'required' at #/required",
            self.verify(name, status=1).stdout,
        )

    def test_a_leak_without_a_prediction_is_not_verified(self):
        # The model does not say whether outlines can leave an object empty.
        name = self.inventory(ORDER, VALID, '{"status":"open","to":{}}', accept=[json.loads(VALID)])
        self.assertEqual(self.trial(name, status=1)["results"][0]["verdict"], "unverified")

    def test_a_foreseen_leak_is_shown_and_is_agreement(self):
        # outlines ignores the bounds of a number. The owner's example lacks the member.
        schema = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 5}}}
        cases = self.trial(self.inventory(schema, "{}", accept=[{}]), status=1)["cases"]
        (witness,) = (case for case in cases if case["origin"] == "witness")
        self.assertLess(json.loads(witness["text"])["n"], 5)
        name = self.inventory(schema, "{}", cases[witness["base"]]["text"], witness["text"])
        self.assertIn("lets a negative through, as predicted", self.verify(name).stdout)

    def test_refusals_prove_nothing_if_the_example_is_refused_too(self):
        name = self.inventory(ORDER, "{}")
        outcomes = set(self.outcomes(self.trial(name, status=1)).values())
        self.assertIn(("generated", "not-emitted"), outcomes)
        self.assertEqual({outcome for _, outcome in outcomes}, {"not-emitted", "inconclusive"})
        self.assertIn("cannot emit a valid example, against", self.verify(name, status=1).stdout)

    def test_their_number_is_limited(self):
        example = {f"k{number}": None for number in range(30)}
        properties = {name: {"type": "null"} for name in example}
        schema = {"type": "object", "properties": properties, "required": [*example]}
        name = self.inventory(schema, json.dumps(example, separators=",:"), accept=[example])
        trial = self.trial(name)
        self.assertEqual(len(trial["cases"]), 1 + 25 + 25)
        self.assertEqual(trial["left_out"], ["negatives past the first 25 of their kind: 10"])

    def test_references_are_followed_and_only_confirmed_negatives_stay(self):
        # Without `a`, the second branch still holds.
        first = {"type": "object", "properties": {"a": {"const": 1}}, "required": ["a"]}
        branches = [{"$ref": "#/$defs/first"}, {"type": "object", "maxProperties": 0}]
        name = self.inventory({"$defs": {"first": first}, "anyOf": branches}, "spin")
        cases = self.trial(name, "--timeout=1", status=2)["cases"]
        self.assertEqual(
            [c["text"] for c in cases][:3], ['{"a":1}', '{"a":987}', '{"a":"unknown"}']
        )
        self.assertNotIn("{}", [case["text"] for case in cases])

    def test_a_generated_example_avoids_members_that_exclude_each_other(self):
        properties = {"a": {"const": 1}, "b": {"const": 2}}
        choice = [{"required": ["a"]}, {"required": ["b"]}]
        schema = {"type": "object", "properties": properties, "oneOf": choice}
        first = self.trial(self.inventory(schema, "refuse"), status=1)["cases"][0]
        self.assertIn(first["text"], ('{"a":1}', '{"b":2}'))

    def test_a_schema_that_jsonschema_cannot_judge_says_so(self):
        name = self.inventory({"type": "null", "title": 1}, "null", accept=[None])
        (note,) = self.trial(name)["left_out"]
        self.assertIn("malformed at #/title", note)


class GivenTest(SchemaTest):
    def setUp(self):
        super().setUp()
        self.write("site/jsonschema.py", "raise ImportError('not here')")

    def test_the_owners_examples_need_no_jsonschema(self):
        name = self.inventory(
            ORDER, VALID, accept=[{"to": {"zip": 1}, "status": "open"}], reject=[1]
        )
        expected = {VALID: ("accept", "emitted"), "1": ("reject", "refused")}
        self.assertEqual(self.outcomes(self.trial(name)), expected)
        self.assertRegex(self.verify(name).stdout, "Derived negatives were left out.*pip install")

    def test_acceptance_is_compared_both_ways(self):
        text = self.verify(self.inventory(ORDER, "refuse"), status=1).stdout
        self.assertIn("only the backend rejects the schema: no, thanks <U+001B>[31m\n", text)
        text = self.verify(self.inventory({"not": {"type": "null"}}, "1"), status=1).stdout
        self.assertIn("only the model rejects the schema\n", text)
        text = self.verify(self.inventory({"not": {"type": "null"}}, "refuse")).stdout
        self.assertIn("rejects the schema, as predicted", text)
