"""Targets behind vLLM. Its answers are those of each release's own request validation."""

import json

from support import ProgramTest

AUTO = "--to=vllm@0.33/auto"
PLAIN = {"type": "object", "properties": {"name": {"type": "string"}}}
STEP = {"type": "integer", "multipleOf": 5}


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def groups(report):
    (finding,) = (item for item in report["findings"] if item["rule"] == "order-dependence")
    return {
        group["target"].split("/")[1].split("@")[0]: [item["id"] for item in group["requests"]]
        for group in finding["groups"]
    }


class OrderTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("d/plain.json", PLAIN)
        self.write("d/step.json", STEP)

    def test_a_plain_schema_beside_multiple_of_depends_on_the_order(self):
        report = self.report("d", AUTO)
        self.assertEqual(rules(report), ["order-dependence"])
        self.assertEqual(
            groups(report), {"xgrammar": ["d/plain.json#"], "guidance": ["d/step.json#"]}
        )
        output = self.rxcompat("check", "d", AUTO, status=1).stdout
        self.assertTrue(output.startswith("d/step.json:1:1: error[order-dependence]: "), output)
        self.assertRegex(output, "if xgrammar is first, .* guidance .* 400")
        self.assertRegex(output, "if guidance is first, .* xgrammar .* 400")
        self.assertRegex(output, "falls back to guidance: .*multipleOf")

    def test_a_fixed_policy_makes_it_a_plain_rejection(self):
        (finding,) = self.report("d", AUTO, "--auto-policy=fixed")["findings"]
        self.assertEqual((finding["keyword"], finding["status"]), ("multipleOf", "rejected"))

    def test_with_tekken_added_nothing_is_left(self):
        options = ("d", AUTO, "--auto-policy=fixed", "--tokenizer=tekken")
        self.assertEqual(self.report(*options)["findings"], [])
        self.rxcompat("check", *options)

    def test_the_configuration_has_the_same_keys(self):
        self.write(".rxcompat.yaml", "targets: vllm@0.33\nauto-policy: fixed\ntokenizer: tekken")
        self.rxcompat("check", "d")
        self.rxcompat("check", "d", "--tokenizer=other", status=1)
        self.write(".rxcompat.yaml", "tokenizer: teken")
        self.assertIn("did you mean 'tekken'", self.rxcompat("check", "d", status=2).stderr)

    def test_the_rule_can_be_turned_off(self):
        self.write("d/.rxcompat.yaml", "rules: {order-dependence: off}")
        self.rxcompat("check", "d", AUTO)

    def test_every_format_has_it(self):
        self.assert_in_every_format("which request comes first", "d", AUTO)

    def test_a_rejected_request_takes_no_part(self):
        self.write("d/step.json", {"type": "array", "uniqueItems": True})
        self.assertEqual(rules(self.report("d", AUTO)), ["unsupported-keyword"])

    def test_a_choice_counts(self):
        self.write("d/plain.json", {"structured_outputs": {"choice": ["a"]}})
        self.assertEqual(rules(self.report("d", AUTO)), ["order-dependence"])

    def test_the_fields_of_a_model_are_one_request(self):
        model = (
            "from pydantic import BaseModel, Field\n"
            "class A(BaseModel):\n"
            "    a: str = Field(pattern='^a+$')\n"
            "    b: str = Field(pattern='^b+$', max_length=4)\n"
        )
        self.assertEqual(rules(self.report(self.write("m.py", model), AUTO)), [])
        self.write("m.py", model + "class B(BaseModel):\n    a: str = Field(pattern='^a+$')\n")
        self.assertEqual(groups(self.report("m.py", AUTO)), {"guidance": ["A"], "xgrammar": ["B"]})


class ResolutionTest(ProgramTest):
    def test_a_pattern_is_judged_where_its_request_goes(self):
        text = {"type": "string", "pattern": "^a$"}
        self.write("s.json", [text, {"type": "object", "properties": {"a": text, "n": STEP}}])
        self.assertEqual(
            [(r["target"], r["requested"]) for (r,) in self.entries("results", "s.json", AUTO)],
            [
                ("vllm@0.33/xgrammar@0.2.8", "vllm@0.33/auto"),
                ("vllm@0.33/guidance@1.7.6", "vllm@0.33/auto"),
            ],
        )

    def test_it_is_fixed_there_too(self):
        text = {"type": "string", "pattern": "a"}
        self.write("s.json", {"type": "object", "properties": {"a": text, "n": STEP}})
        self.rxcompat("check", "s.json", "--to=xgrammar@0.2.8", status=1)
        self.assertIn("nothing to fix", self.rxcompat("fix", "s.json", AUTO).stdout)

    def test_a_field_that_the_release_ignores(self):
        self.write("a.py", "CODE = 'a.b'\ncreate(guided_regex=CODE)\n")
        report = self.report("a.py", AUTO)
        (finding,) = report["findings"]
        self.assertEqual(
            (finding["rule"], finding["line"], finding["column"]), ("ignored-field", 2, 8)
        )
        (result,) = report["entries"][0]["results"]
        self.assertEqual(
            (result["ignored"], result["verdict"], result["findings"]), (True, "wider", [])
        )
        self.assertEqual(rules(self.report("a.py", "--to=vllm@0.11/auto")), [])

    def test_a_constant_is_still_judged_if_another_field_takes_it(self):
        code = "CODE = 'a.b'\ncreate(guided_regex=CODE)\nStructuredOutputsParams(regex=CODE)\n"
        self.assertIn(
            "[dot]", self.rxcompat("check", self.write("a.py", code), AUTO, status=1).stdout
        )

    def test_special_tokens(self):
        arguments = ("-e", r"[\[\]A-Z_]+", "--to=vllm@0.33/xgrammar")
        self.rxcompat("check", *arguments)
        output = self.rxcompat("check", *arguments, "--tokenizer=tekken", status=1).stdout
        self.assertIn("[special-token]", output)

    def test_match_runs_the_backend_that_is_chosen(self):
        output = self.rxcompat("match", "-e", "a", AUTO, "--format=json").stdout
        names = [engine["name"] for engine in json.loads(output)["entries"][0]["engines"]]
        self.assertEqual([name for name in names if name in ("xgrammar", "guidance")], ["xgrammar"])

    def test_dialects_lists_servers(self):
        servers = json.loads(self.rxcompat("dialects", "--format=json").stdout)["servers"]
        (release,) = (server for server in servers if server["id"] == "vllm@0.33")
        self.assertIn("xgrammar@0.2.8", release["backends"])
        self.assertIn("\nServers:\n  sglang@1.0 ", self.rxcompat("dialects").stdout)


class AdviceTest(ProgramTest):
    def advice(self, *arguments):
        result = self.rxcompat("audit", "--format=json", "--fail-on=never", *arguments)
        return json.loads(result.stdout)["recommendation"]

    def test_among_all_the_backends_of_the_server(self):
        advice = self.advice(self.write("s.json", [PLAIN, STEP]), "--to=vllm@0.33/xgrammar")
        self.assertEqual(
            [advice[key] for key in ("target", "served", "requests", "flag")],
            ["vllm@0.33/guidance@1.7.6", 2, 2, "--structured-outputs-config.backend=guidance"],
        )

    def test_a_tie_goes_to_the_favourite(self):
        advice = self.advice("-e", "a", "--to=vllm@0.33/outlines")
        self.assertEqual(advice["target"], "vllm@0.33/xgrammar@0.2.8")

    def test_among_the_targets_without_a_server(self):
        advice = self.advice("-e", "on|once", "--to=outlines@0.2.14,xgrammar@0.2.8")
        self.assertEqual((advice["target"], advice["served"]), ("xgrammar@0.2.8", 1))
        self.assertTrue(advice["flag"].endswith("=xgrammar"))

    def test_every_format_for_people_ends_with_it(self):
        for name in ("text", "markdown", "html"):
            with self.subTest(name):
                output = self.rxcompat("audit", "-e", "a", AUTO, "--format", name).stdout
                self.assertRegex(output, r"backend=xgrammar(</\w+>|\n)*$")


class SplitCharacterTest(ProgramTest):
    def rules(self, pattern, *options):
        ((result,),) = self.entries("results", "-e", pattern, *options)
        return [finding["rule"] for finding in result["findings"]]

    def test_two_parts_may_stand_for_a_character_that_is_too_few_or_excluded(self):
        for pattern in (".{4}", "[^−]+;", "a.*;|b[^\n]{2,}"):
            self.assertIn("split-character", self.rules(pattern, "--to=vllm@0.36/outlines"))

    def test_it_does_no_harm_where_any_one_character_would_do(self):
        for pattern in (".+", "[^,]{1,40};", "[a-z]{4}", "a.b"):
            self.assertNotIn("split-character", self.rules(pattern, "--to=vllm@0.36/outlines"))

    def test_it_takes_that_server_and_that_kind_of_tokenizer(self):
        for options in (["--to=outlines"], ["--to=vllm@0.36/outlines", "--tokenizer=tekken"]):
            self.assertNotIn("split-character", self.rules(".{4}", *options))
