"""Whole constraints: how they are found, and what is said of their keywords.

The backends' answers are those of the real packages: outlines-core 0.2.14 compiles multipleOf and
drops it, llguidance enforces it and refuses uniqueItems.
"""

import csv
import io
import json

from support import ProgramTest

STEP = {"type": "integer", "multipleOf": 5}
UNIQUE = {"type": "array", "items": {"type": "integer"}, "uniqueItems": True}
OUTLINES = "--to=outlines@0.2.14"
CHAT = {"model": "m", "messages": []}


def holding(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


class FindingTest(ProgramTest):
    def found(self, name, content, *members):
        report = self.report(self.write(name, content), "--to=vllm@0.11/auto")
        members = members or ("kind", "pointer")
        return [tuple(item.get(key) for key in members) for item in report["constraints"]]

    def test_every_kind_of_request(self):
        requests = [
            {"guided_regex": "a"},
            {"guided_json": json.dumps(STEP)},
            {"guided_choice": ["a"]},
            {"structured_outputs": {"grammar": 'start: "a"', "json": None, "choice": None}},
            {"structured_outputs": {"json_object": True}},
            {"response_format": {"type": "json_object"}},
            {"response_format": {"type": "json_schema", "json_schema": {"schema": {}}}},
            {"response_format": {"type": "text"}},
        ]
        lines = "\n".join(json.dumps({**CHAT, **request}) for request in requests)
        self.assertEqual(
            self.found("r.jsonl", lines, "line", "kind", "field"),
            [
                (1, "regex", "guided_regex"),
                (2, "schema", "guided_json"),
                (3, "choice", "guided_choice"),
                (4, "grammar", "grammar"),
                (5, "json_object", "json_object"),
                (6, "json_object", "response_format"),
                (7, "schema", "schema"),
            ],
        )

    def test_a_structural_tag_and_its_parts(self):
        parts = [{"type": "regex", "pattern": "a"}, {"type": "json_schema", "json_schema": STEP}]
        tag = {"type": "structural_tag", "format": {"type": "sequence", "elements": parts}}
        at = "/structured_outputs/structural_tag"
        self.assertEqual(
            self.found("r.json", {"structured_outputs": {"structural_tag": json.dumps(tag)}}),
            [
                ("structural_tag", at),
                ("regex", at + "/format/elements/0/pattern"),
                ("schema", at + "/format/elements/1/json_schema"),
            ],
        )
        self.assertEqual(self.entries("pattern", "r.json"), ["a"])

    def test_each_definition_is_a_schema_if_there_is_nothing_else(self):
        definitions = {"$defs": {"a": STEP, "b": {}}}
        self.assertEqual(
            self.found("s.json", definitions), [("schema", "/$defs/a"), ("schema", "/$defs/b")]
        )
        self.assertEqual(
            self.found("s.json", {**definitions, "$ref": "#/$defs/a"}), [("schema", "")]
        )

    def test_a_bare_keyword_is_a_schema_but_other_files_of_a_directory_are_not(self):
        self.write("d/step.json", {"multipleOf": 5})
        self.write("d/tsconfig.json", {"extends": "../base.json"})
        self.write("d/empty.json", {})
        self.write("d/cli.js", "yargs.option('n', {type: 'array', alias: 'x'})")
        files = [item["file"] for item in self.report("d")["constraints"]]
        self.assertEqual(files, ["d/step.json"])
        self.assertEqual(len(self.report("d/empty.json")["constraints"]), 1)

    def test_keyword_arguments_and_constants_of_python(self):
        code = (
            f"STEP = {STEP}\n"
            "create(guided_json=STEP)\n"
            "create(guided_json=Model.model_json_schema(), guided_choice=None)\n"
            "StructuredOutputsParams(choice=['a'])\n"
        )
        self.assertEqual(
            self.found("a.py", code, "line", "kind", "field"),
            [(1, "schema", "guided_json"), (3, "schema", "guided_json"), (4, "choice", "choice")],
        )

    def test_a_broken_schema_without_patterns_is_an_error(self):
        self.write("s.json", '{"type": "object", "properties": {')
        self.assertIn("s.json:1:", self.rxcompat("check", "s.json", status=2).stderr)
        self.rxcompat("check", self.write("package.json", '{"type": "module", '))

    def test_plain_regexes_are_listed_only_for_an_auto(self):
        self.assertEqual(self.report("-e", "a")["constraints"], [])
        self.assertEqual(len(self.report("-e", "a", "--to=vllm@0.33/auto")["constraints"]), 1)


class KeywordTest(ProgramTest):
    def test_the_json_of_an_ignored_keyword(self):
        self.write("i.yaml", "schemas:\n- id: s\n  schema:\n    type: integer\n    multipleOf: 5")
        report = self.report("i.yaml", "--to=outlines@0.2.14,guidance@1.9.1")
        (finding,) = report["findings"]
        pointer = "/schemas/0/schema/multipleOf"
        expected = {
            **{"file": "i.yaml", "line": 5, "column": 5, "pointer": pointer, "status": "ignored"},
            **{"keyword": "multipleOf", "target": "outlines@0.2.14", "rule": "ignored-keyword"},
        }
        self.assertEqual({key: finding[key] for key in expected}, expected)
        self.assertNotEqual(json.loads(finding["witnesses"][0]["text"]) % 5, 0)
        (constraint,) = report["constraints"]
        self.assertEqual(
            [(result["accepted"], result["keywords"][1:]) for result in constraint["results"]],
            [
                (True, [{"pointer": pointer, "keyword": "multipleOf", "status": status}])
                for status in ("ignored", "enforced")
            ],
        )

    def test_a_shared_definition_is_reported_once_at_its_own_place(self):
        schemas = {"A": holding(b={"$ref": "#/components/schemas/B"}), "B": UNIQUE}
        self.write("api.json", {"openapi": "3.1.0", "components": {"schemas": schemas}})
        report = self.report("api.json", "--to=guidance")
        self.assertEqual(
            [(item["pointer"], item["status"]) for item in report["findings"]],
            [("/components/schemas/B/uniqueItems", "rejected")],
        )
        self.assertEqual([c["results"][0]["accepted"] for c in report["constraints"]], [False] * 2)

    def test_past_the_limit_on_references_each_schema_is_still_judged(self):
        count = 600
        ring = {
            f"S{i}": holding(
                n=STEP, next={"$ref": f"#/definitions/S{(i + 1) % count}/properties/n"}
            )
            for i in range(count)
        }
        ring["S0"]["properties"].update({name: {"$ref": f"#/definitions/{name}"} for name in ring})
        for schema in ring.values():
            schema["properties"]["hub"] = {"$ref": "#/definitions/S0"}
        report = self.report(self.write("s.json", {"definitions": ring}), "--to=guidance")
        self.assertEqual([finding["rule"] for finding in report["findings"]], ["unproved"])
        first, *_, last = report["constraints"]
        self.assertEqual((first.get("partial"), last.get("partial")), (None, True))
        pointers = [item["pointer"] for item in last["results"][0]["keywords"]]
        self.assertIn(f"/definitions/S{count - 1}/properties/n/multipleOf", pointers)

    def test_the_place_within_a_string(self):
        line = json.dumps({"structured_outputs": {"json": json.dumps(STEP)}})
        (finding,) = self.report(self.write("r.json", line), OUTLINES)["findings"]
        self.assertEqual(finding["column"], line.index("multipleOf") + 1)

    def test_every_format_has_it(self):
        self.write("s.json", STEP)
        self.assert_in_every_format("multipleOf", "s.json", OUTLINES)

    def test_audit_counts_schemas_without_patterns(self):
        self.write("s.json", [STEP, UNIQUE, {"type": "boolean"}, {"type": "null"}])
        output = self.rxcompat("audit", "s.json", "--to=guidance", status=1).stdout
        self.assertRegex(output, r"whole +rejected +schema: uniqueItems\n")
        self.assertRegex(output, r"enforced +3 +75%\n +ignored +0 +0%\n +rejected +1 +25%\n")
        output = self.rxcompat("audit", "s.json", "--to=guidance", "--format=csv", status=1).stdout
        (row,) = (r for r in csv.DictReader(io.StringIO(output)) if r["verdict"] != "narrowed")
        self.assertEqual((row["id"], row["verdict"]), ("/1/uniqueItems", "rejected"))

    def test_text_says_one_fault_once_for_each_schema(self):
        self.write("s.json", json.dumps(holding(a=STEP, b=STEP, c=STEP), indent=1))
        output = self.rxcompat("check", "s.json", OUTLINES, status=1).stdout
        self.assertEqual(output.count("error["), 1)
        self.assertIn("= also at: 10:5, 14:5\n", output)
        self.assertIn(": 3 errors; 1 note hidden", output)

    def test_comments_and_levels(self):
        comment = "rxcompat: ignore[ignored-keyword]"
        self.write("a.yaml", f"type: integer\nmultipleOf: 5  # {comment}\n")
        self.write("b.json", {**STEP, "$comment": comment})
        report = self.report("a.yaml", "b.json", OUTLINES)
        self.assertEqual((report["findings"], len(report["suppressed"])), ([], 2))
        self.write("c.json", STEP)
        self.rxcompat("check", "c.json", OUTLINES, status=1)
        self.write(".rxcompat.yaml", "rules: {ignored-keyword: warning}")
        self.rxcompat("check", "c.json", OUTLINES, "--fail-on=error")

    def test_a_pattern_that_the_backend_never_reads(self):
        cases = [
            ({"type": "string", "pattern": "^(?!b)a$", "enum": ["a"]}, "same"),
            ({"type": "string", "pattern": "^(?!b)a$", "enum": ["a", "b"]}, "wider"),
            ({"type": "string", "not": {"type": "string", "pattern": "^(?!b)a$"}}, "wider"),
            ({"type": "object", "patternProperties": {"^a$": STEP}}, "narrower"),
        ]
        for schema, verdict in cases:
            with self.subTest(schema):
                ((result,),) = self.entries("results", self.write("s.json", schema), OUTLINES)
                self.assertEqual((result["ignored"], result["verdict"]), (True, verdict))
                self.assertLessEqual(
                    {f["rule"] for f in result["findings"]}, {"constraint-dropped"}
                )

    def test_and_which_no_rewrite_would_help_is_left_alone(self):
        self.write("s.json", {"type": "string", "format": "uri", "pattern": "^http://.+"})
        output = self.rxcompat("fix", "s.json", "--to=xgrammar@0.2.8", "--narrow", status=1).stdout
        self.assertIn("fixed 0, left 1", output)

    def test_a_grammar_is_judged(self):
        self.write("r.json", {"structured_outputs": {"grammar": 'root ::= "a"'}})
        output = self.rxcompat("check", "r.json", "--to=xgrammar,guidance", "--notes").stdout
        self.assertNotRegex(output, "not-analysable|not judged")


class MoveTest(ProgramTest):
    """outlines drops a pattern beside a length, and guidance enforces both."""

    def result(self, pattern, source, target):
        name = self.write("s.json", {"type": "string", "pattern": pattern, "maxLength": 4})
        report = self.report(name, f"--from={source}", f"--to={target}")
        return report["entries"][0]["results"][0]

    def test_a_pattern_that_both_drop_is_no_change(self):
        result = self.result("^a+$", "outlines@0.2.11", "outlines@0.2.14")
        self.assertEqual((result["verdict"], result["ignored"]), ("same", True))

    def test_one_that_takes_effect_at_last_is_held_to_what_was_meant(self):
        self.assertEqual(self.result(r"^\d+$", "outlines", "guidance")["verdict"], "same")
        self.assertEqual(self.result("^(?!a)", "outlines", "guidance")["verdict"], "rejected")

    def test_a_dropped_key_pattern_keeps_its_witness(self):
        result = self.report("--context=key", "-e", "^a$", OUTLINES)["entries"][0]["results"][0]
        self.assertEqual(result["witnesses"], [{"kind": "lost", "text": '"a"'}])
