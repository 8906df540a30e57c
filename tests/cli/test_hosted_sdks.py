"""What the vendors' SDKs do to a schema. The expected schemas are those of the real helpers."""

import importlib.util
import json
import sys

from support import ProgramTest

STRING = {"type": "string"}
NULL = {"type": "null"}
CLOSED = {"additionalProperties": False}
NODE = {"$ref": "#/$defs/Node"}
RAISES = None


def having(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def optional(**properties):
    return {"type": "object", "properties": properties}


def recursive(reference):
    return {**having(a=NODE), "$defs": {"Node": having(next=reference)}}


CASES = {
    ("openai", "python"): [
        (optional(a={**STRING, "default": None}), {**having(a=STRING), **CLOSED}),
        (
            {**having(a={"$ref": "#/$defs/S", "title": "t"}), "$defs": {"S": STRING}},
            {**having(a={**STRING, "title": "t"}), **CLOSED, "$defs": {"S": STRING}},
        ),
        (having(a={"allOf": [STRING]}), {**having(a=STRING), **CLOSED}),
        (recursive({**NODE, "title": "t"}), RAISES),
        (having(a=True), RAISES),
    ],
    ("openai", "typescript"): [
        (optional(a=STRING), RAISES),
        (optional(a=NULL), {**having(a=NULL), **CLOSED}),
        ({"allOf": [having(a=STRING), having(b=NULL)]}, {**having(a=STRING, b=NULL), **CLOSED}),
        ({"allOf": [having(a=STRING), having(a=NULL)]}, RAISES),
        ({"type": "array", "items": STRING}, RAISES),
        (having(a={"type": "object", "additionalProperties": STRING}), RAISES),
    ],
    ("anthropic", "python"): [
        ({"type": "integer", "minimum": 1}, {"type": "integer", "description": "{minimum: 1}"}),
        (
            {"type": "object", "additionalProperties": STRING},
            {"type": "object", "properties": {}, **CLOSED},
        ),
        ({"oneOf": [STRING, NULL]}, {"anyOf": [STRING, NULL]}),
        ({**STRING, "enum": ["a"]}, {"enum": ["a"]}),
        (having(a={}), RAISES),
    ],
    ("anthropic", "typescript"): [
        (
            {**STRING, "format": "date", "pattern": "^2"},
            {**STRING, "format": "date", "description": '{pattern: "^2"}'},
        ),
        (
            {"type": ["array", "null"], "items": STRING},
            {"type": ["array", "null"], "description": '{items: {"type":"string"}}'},
        ),
    ],
    # The real ones write types in upper case.
    ("gemini", "python"): [
        (recursive(NODE), having(a=having(next={}))),
        ({"anyOf": [STRING, NULL], "title": "t"}, {**STRING, "nullable": True, "title": "t"}),
        ({**STRING, "const": "a"}, {**STRING, "enum": ["a"]}),
        ({"type": "integer", "exclusiveMinimum": 0}, RAISES),
        ({"type": "object", "additionalProperties": STRING}, RAISES),
    ],
    ("gemini", "typescript"): [
        ({"anyOf": [STRING, NULL], "title": "t"}, {**STRING, "nullable": True}),
        (
            {"type": ["string", "integer", "null"]},
            {"anyOf": [STRING, {"type": "integer"}], "nullable": True},
        ),
        ({**having(a=STRING), **CLOSED}, having(a=STRING)),
        (having(a=NULL), RAISES),
    ],
}

MODEL = """\
from pydantic import BaseModel, Field

class Order(BaseModel):
    code: str = Field(pattern="^[A-Z]{3}$")
    count: int = Field(ge=1)
    note: str | None = None

client.messages.parse(output_format=Order)
"""
OPEN_MODEL = """\
from pydantic import BaseModel, Field

class Order(BaseModel):
    count: int = Field(gt=1)

"""
BOUNDED = {**having(code={**STRING, "pattern": "^[A-Z]{3}$"}), **CLOSED}


class SdkTest(ProgramTest):
    def findings(self, *arguments):
        """Those about keywords and about patterns that are more than notes."""
        report = self.report(*arguments)
        results = [result for entry in report["entries"] for result in entry["results"]]
        found = report["findings"] + [f for result in results for f in result["findings"]]
        return [f for f in found if f["severity"] != "note"]

    def test_sends_what_the_real_helpers_send(self):
        for (vendor, language), cases in CASES.items():
            items = [{"id": str(i), "schema": case[0]} for i, case in enumerate(cases)]
            name = self.write("all.json", {"schemas": items})
            report = self.report(name, "--to", vendor, "--sdk", language)
            self.assertEqual(len(report["constraints"]), len(cases))
            for constraint, (schema, expected) in zip(report["constraints"], cases):
                with self.subTest(vendor=vendor, language=language, schema=schema):
                    result = constraint["results"][0]
                    self.assertEqual(result["sdk"]["sent"], expected)
                    self.assertEqual(result["sdk"]["raises"], expected is RAISES)
                    self.assertFalse(expected is RAISES and result["accepted"])

    def test_a_model_goes_through_the_helper_of_its_language(self):
        self.write("m.py", MODEL)
        self.assertEqual(self.findings("m.py", "--to=openai"), [])
        self.assertTrue(self.findings("m.py", "--to=openai", "--sdk=none"))
        found = {f["keyword"]: f for f in self.findings("m.py", "--to=anthropic")}
        self.assertEqual({k: f["line"] for k, f in found.items()}, {"pattern": 4, "minimum": 5})
        self.assertIn("anthropic 2.25.0 for Python moves 'minimum'", found["minimum"]["message"])
        self.assertLess(json.loads(found["minimum"]["witnesses"][0]["text"]), 1)

    def test_a_zod_model_that_the_helper_refuses(self):
        self.write(
            "m.ts",
            'import { z } from "zod";\nconst A = z.object({ a: z.string().optional() });\n'
            'client.parse({ response_format: zodResponseFormat(A, "a") });\n',
        )
        (finding,) = self.findings("m.ts", "--to=openai")
        self.assertIn("for TypeScript raises", finding["message"])
        self.assertEqual(finding["reason"], "'a' is optional, and cannot be null")

    def accepts(self, *arguments):
        constraints = self.report(*arguments)["constraints"]
        self.assertTrue(constraints)
        return all(result["accepted"] for each in constraints for result in each["results"])

    def test_an_imported_model_is_judged_like_its_source(self):
        if not importlib.util.find_spec("pydantic"):
            self.skipTest("needs pydantic")
        for use, expected in (("", True), ("schema = Order.model_json_schema()\n", False)):
            self.write("orders.py", OPEN_MODEL + use)
            options = ["--import=orders:Order", f"--python={sys.executable}"]
            self.assertEqual(self.accepts("--to=openai", *options), expected)

    def test_the_use_of_a_model_decides_on_the_helper(self):
        """OpenAI refuses an open object where it is strict, and Gemini's helper raises for gt."""
        taken = "Order.model_json_schema()"
        raw = f"client.responses.create(text={{'format': {{'strict': True, 'schema': {taken}}}}})\n"
        helper = "client.responses.parse(text_format=Order)\n"
        gemini = "client.models.generate_content(config={'%s': " + taken + "})\n"
        for target, use, expected in (
            ("openai", raw, False),
            ("openai", raw + helper, False),
            ("openai", "# " + raw + helper, True),
            ("openai", f"client.responses.create(tools=[{{'parameters': {taken}}}])\n", True),
            ("gemini", gemini % "response_json_schema", True),
            ("gemini", gemini % "response_schema", False),
        ):
            for own, other in ((use, ""), ("", "from orders import Order\n" + use)):
                with self.subTest(target=target, own=own, other=other):
                    self.write("orders.py", OPEN_MODEL + own)
                    self.write("app.py", other)
                    found = self.accepts("orders.py", "--all-models", f"--to={target}")
                    self.assertEqual(found, expected)

    def test_the_use_of_a_zod_model_decides_on_the_helper(self):
        """Anthropic refuses a minimum, which its helper takes out."""
        head = 'import { z } from "zod";\nconst A = z.object({ a: z.number().min(1) });\n'
        raw = "api.messages.create({ output_config: { format: { schema: z.toJSONSchema(A) } } });"
        helper = "client.messages.parse({ output_config: { format: zodOutputFormat(A) } });"
        for use, expected in ((helper, True), (raw, False), (helper + raw, False)):
            self.write("m.ts", head + use)
            self.assertEqual(self.accepts("m.ts", "--all-models", "--to=anthropic"), expected, use)

    def test_the_bounds_that_zod_gives_an_integer_are_no_fault(self):
        for checks, expected in (("", []), (".max(9)", ["maximum"])):
            model = f"const A = z.object({{ a: z.number().int(){checks} }});\n"
            self.write("m.ts", 'import { z } from "zod";\n' + model)
            found = self.findings("m.ts", "--all-models", "--to=anthropic,openai,gemini")
            self.assertEqual([f["keyword"] for f in found], expected)

    def test_a_moved_pattern_has_no_findings_of_its_own(self):
        self.write("s.json", {**having(a={**STRING, "pattern": "^(?!a)\\b.$"}), **CLOSED})
        found = self.findings("s.json", "--to=anthropic", "--sdk=python")
        self.assertEqual([f["rule"] for f in found], ["constraint-dropped"])

    def test_a_map_is_left_no_member(self):
        self.write("s.json", having(a={"type": "object", "additionalProperties": STRING}))
        (finding,) = self.findings("s.json", "--to=anthropic", "--sdk=typescript")
        self.assertEqual(finding["pointer"], "/properties/a/additionalProperties")
        self.assertEqual((finding["rule"], finding["severity"]), ("closed-object", "error"))

    def test_a_member_made_required_is_harmless_if_it_can_be_null(self):
        for member, count in ((STRING, 1), ({"type": ["string", "null"]}, 0)):
            self.write("s.json", optional(a=member))
            self.assertEqual(len(self.findings("s.json", "--to=openai", "--sdk=python")), count)

    def test_plain_json_gets_one_note(self):
        self.write("s.json", BOUNDED)
        for options, count in (([], 1), (["--sdk=none"], 0)):
            report = self.report("s.json", "--to=anthropic", *options)
            notes = [f for f in report["findings"] if "the SDK" in f["message"]]
            self.assertEqual([f["severity"] for f in notes], ["note"] * count)
            self.assertNotIn("sdk", report["constraints"][0]["results"][0])

    def test_references_that_multiply_are_not_called_clean(self):
        refer = [{"$ref": f"#/$defs/d{i}"} for i in range(41)]
        definitions = {f"d{i}": having(a=refer[i + 1], b=refer[i + 1]) for i in range(40)}
        self.write("s.json", {**having(a=refer[0]), "$defs": {**definitions, "d40": STRING}})
        found = self.findings("s.json", "--to=gemini", "--sdk=python")
        self.assertEqual([f["rule"] for f in found], ["unproved"])

    def test_the_choice_is_configured_and_locked(self):
        self.write("s.json", BOUNDED)
        self.rxcompat("lock", "s.json", "--to=anthropic", "--sdk=none")
        self.rxcompat("lock", "--check")
        self.assertIn("SDK", self.rxcompat("lock", "--check", "--sdk=python", status=1).stdout)
        self.write("c.yaml", "sdk: python\n")
        self.rxcompat("check", "s.json", "--to=anthropic", "--config=c.yaml", status=1)

    def test_adapt_and_fix_end(self):
        self.write("s.json", BOUNDED)
        for command in ("adapt", "fix"):
            self.rxcompat(command, "s.json", "--to=anthropic", "--sdk=python", status=1)
