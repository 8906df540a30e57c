"""SGLang as a target. test_recorded_requests.py holds its profile to the real code."""

import json

from support import ProgramTest
from test_requests import PLAIN, STEP, answer, chat, said, tool

SGLANG = "--to=sglang"
IGNORED = [("ignored-field", "error")]
REFUSED = [("refused-request", "error")]


def holding(schema):
    return {**PLAIN, "properties": {"p": schema}}


def named(name):
    return {"type": "function", "function": {"name": name}}


def generate(**parameters):
    return {"text": "Go.", "sampling_params": {"max_new_tokens": 9, **parameters}}


class SglangTest(ProgramTest):
    def judge(self, content, *options, name="r.json"):
        self.write(name, content)
        has_target = any(option.startswith("--to=") for option in options)
        return self.report(name, *options, *([] if has_target else [SGLANG]))

    def faults(self, content, *options, name="r.json"):
        report = self.judge(content, *options, name=name)
        return [found for found in said(report) if found[1] != "note"]


class NameTest(SglangTest):
    def targets(self, *options):
        return [
            result["target"] for result in self.report("-e", "a", *options)["entries"][0]["results"]
        ]

    def test_alone_it_is_its_default_backend(self):
        self.assertEqual(self.targets(SGLANG), ["sglang@1.0/xgrammar@0.2.9"])
        self.assertEqual(self.targets("--to=sglang/outlines"), ["sglang@1.0/outlines@0.1.11"])
        self.assertRegex(self.targets("--to=sglang/llguidance")[0], "^sglang@1.0/guidance@")

    def test_it_has_no_auto(self):
        result = self.rxcompat("check", "-e", "a", "--to=sglang/auto", status=2)
        self.assertIn("it has xgrammar, guidance and outlines", result.stderr)
        words = self.rxcompat("completion", "bash").stdout
        self.assertIn("sglang/outlines", words)
        self.assertNotIn("sglang/auto", words)

    def test_a_pin_chooses_its_backends(self):
        self.write("requirements.txt", "sglang[all]==1.0.1\nllguidance==1.7.6\n")
        backends = ["xgrammar@0.2.9", "guidance@1.7.6", "outlines@0.1.11"]
        self.assertEqual(
            self.targets("--pins=requirements.txt"), [f"sglang@1.0/{name}" for name in backends]
        )


class KeywordTest(SglangTest):
    def is_refused(self, schema, backend):
        report = self.judge(chat(response_format=answer(schema)), f"--to=sglang/{backend}")
        return not report["constraints"][0]["results"][0]["accepted"]

    def test_each_backend_has_its_own_checks(self):
        bounded = holding({"type": "integer", "minimum": 1})
        for schema, expected in [(STEP, [True, False, True]), (bounded, [False, False, True])]:
            found = [self.is_refused(schema, name) for name in ("xgrammar", "guidance", "outlines")]
            self.assertEqual(found, expected)

    def test_checks_see_only_subschemas(self):
        data = {"type": "integer", "default": {"multipleOf": 2}}
        self.assertFalse(self.is_refused({**PLAIN, "properties": {"not": data}}, "xgrammar"))
        self.assertTrue(self.is_refused({**PLAIN, "$defs": {"Unused": STEP}}, "xgrammar"))

    def test_nul_is_refused_anywhere(self):
        self.assertTrue(self.is_refused({**PLAIN, "description": "a\0"}, "guidance"))

    def test_audit_names_the_flag(self):
        self.write("r.json", chat(response_format=answer(STEP)))
        self.assertIn(
            "--grammar-backend=llguidance",
            self.rxcompat("audit", "r.json", SGLANG, status=1).stdout,
        )


class FieldTest(SglangTest):
    def test_each_server_ignores_the_fields_of_the_other(self):
        for body, reader, other in [
            (chat(regex="[a-z]+"), SGLANG, "--to=vllm"),
            (chat(structured_outputs={"json": PLAIN}), "--to=vllm", SGLANG),
            (chat(guided_json=PLAIN), "--to=vllm@0.11", SGLANG),
        ]:
            with self.subTest(body):
                self.assertEqual(self.faults(body, reader), [])
                self.assertEqual(self.faults(body, other), IGNORED)

    def test_so_it_is_outside_a_whole_request(self):
        for source, reader, other in [
            ('Chat(extra_body={"regex": "a+"})', SGLANG, "--to=vllm"),
            ('def f(extra_body):\n    extra_body["regex"] = "a+"', SGLANG, "--to=vllm"),
            ('Chat(extra_body={"structured_outputs": {"regex": "a+"}})', "--to=vllm", SGLANG),
        ]:
            with self.subTest(source):
                self.assertEqual(self.faults(source, reader, name="a.py"), [])
                self.assertEqual(self.faults(source, other, name="a.py"), IGNORED)

    def test_an_empty_regex_constrains_nothing(self):
        self.assertEqual(self.faults(chat(regex="")), IGNORED)

    def test_sampling_parameters_count_only_in_its_own_api(self):
        self.assertEqual(self.faults(generate(json_schema=json.dumps(PLAIN))), [])
        self.assertEqual(self.faults(generate(json_schema=PLAIN)), REFUSED)
        self.assertEqual(self.faults(generate(regex="a", ebnf='root ::= "a"')), REFUSED)
        self.assertEqual(self.faults(chat(sampling_params={"regex": "a"})), IGNORED)

    def test_a_schema_that_python_dumps_is_a_string(self):
        source = (
            f'post(json={{"text": p, "sampling_params": {{"json_schema": json.dumps({PLAIN})}}}})'
        )
        self.assertEqual(self.faults("import json\n" + source, name="a.py"), [])

    def test_a_request_in_python_is_judged_whole(self):
        source = 'body = {"text": p, "sampling_params": {"regex": R, "ebnf": "root ::= x"}}'
        self.assertEqual(self.faults('R = "a"\n' + source, name="a.py"), REFUSED)

    def test_the_engine_takes_its_parameters_second(self):
        source = 'llm.generate(prompts, {"temperature": 0, "regex": r"(a)\\1"})'
        self.assertEqual(
            self.faults("import sglang\n" + source, name="a.py"), [("backreference", "error")]
        )

    def test_one_parser_drops_a_schema_that_is_not_strict(self):
        loose = answer(PLAIN)
        loose["json_schema"]["strict"] = False
        self.assertEqual(self.faults(chat(response_format=loose)), [])
        self.assertEqual(self.faults(chat(response_format=loose), "--tool-parser=kimi_k3"), IGNORED)

    def test_a_flat_schema_loses_a_property_named_strict(self):
        schema = {**PLAIN, "properties": {"strict": {"type": "boolean"}}}
        flat = {"type": "json_schema", "schema": schema}
        self.assertEqual(self.faults(chat(response_format=flat)), [("broken-keyword", "error")])
        self.assertEqual(self.faults(chat(response_format=answer(schema))), [])

    def test_a_move_that_loses_the_constraint_is_worse(self):
        for source, body in [
            ("vllm", chat(structured_outputs={"json": PLAIN})),
            ("ollama", chat(format=PLAIN)),
        ]:
            self.write("r.json", body)
            output = self.rxcompat("check", "r.json", f"--from={source}", SGLANG, status=1).stdout
            self.assertRegex(output, "worse: was served .* now unconstrained")


class ToolTest(SglangTest):
    def test_a_tool_that_nothing_constrains_is_still_validated(self):
        for part in (
            {"type": "string", "pattern": "^\\p{L}$"},
            {"type": "string", "required": True},
        ):
            body = chat(tool("f", holding(part), strict=False))
            self.assertIn(REFUSED[0], self.faults(body))
            self.assertEqual(self.faults(body, "--to=vllm"), [])

    def test_lists_in_a_tool_are_validated(self):
        for part, expected in [
            ({"required": ["a", "a"]}, REFUSED),
            ({"required": ["a", "b"]}, []),
            ({"type": ["string", "colour"]}, REFUSED),
            ({"type": ["str", "null"]}, []),
        ]:
            self.assertEqual(self.faults(chat(tool("f", holding(part), strict=False))), expected)

    def test_types_are_rewritten_only_in_tools(self):
        schema = holding({"type": "int32"})
        self.assertEqual(self.faults(chat(tool("f", schema))), [])
        self.assertEqual(self.faults(chat(tool("f", holding({"type": "internal"})))), REFUSED)
        self.assertNotEqual(self.faults(chat(response_format=answer(schema))), [])

    def test_a_choice_that_the_tag_does_not_enforce(self):
        unenforced = [("ignored-field", "warning")]
        one, two = tool("f", PLAIN), tool("g", PLAIN)
        self.assertEqual(self.faults(chat(one, tool_choice=named("f"))), [])
        self.assertEqual(self.faults(chat(one, two, tool_choice=named("f"))), unenforced)
        self.assertEqual(self.faults(chat(one, two, tool_choice="required")), [])
        self.assertEqual(
            self.faults(chat(one, tool_choice="required"), "--to=sglang/llguidance"), unenforced
        )

    def test_clashing_definitions_free_all_calls(self):
        kinds = ("integer", "boolean")
        tools = [tool(kind, {**PLAIN, "$defs": {"X": {"type": kind}}}) for kind in kinds]
        self.assertEqual(self.faults(chat(*tools)), [("unconstrained-tool", "warning")])
        self.assertEqual(self.faults(chat(*tools, tool_choice="required")), REFUSED)

    def test_a_named_tool_loses_a_reference_to_its_root(self):
        body = chat(tool("f", holding({"$ref": "#"})), tool_choice=named("f"))
        self.assertIn(("broken-keyword", "error"), self.faults(body, "--tool-parser=pythonic"))
        self.assertNotIn(("broken-keyword", "error"), self.faults(body))


class CommandTest(SglangTest):
    def test_fix_and_lock(self):
        self.write("r.json", chat(regex="[0-9]{3}(?=a)a"))
        self.rxcompat("check", "r.json", SGLANG, status=1)
        self.rxcompat("fix", "r.json", SGLANG)
        self.rxcompat("check", "r.json", SGLANG)
        self.rxcompat("lock", "r.json", SGLANG)
        self.rxcompat("lock", "--check", "r.json", SGLANG)
        self.write("r.json", chat(structured_outputs={"regex": "[0-9]{3}a"}))
        self.rxcompat("lock", "--check", "r.json", SGLANG, status=1)
