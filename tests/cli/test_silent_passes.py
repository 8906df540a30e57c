"""Input that was not read, or not judged, never passes for clean."""

import json
import os

from support import ProgramTest

LOOKAHEAD = "^(?=.*\\d).{8,}$"
LOGIN = {"type": "string", "pattern": LOOKAHEAD}
OBJECT = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
REQUEST = {"model": "m", "messages": []}


def as_saved(text):
    """The ways in which editors and shells save one text."""
    return {
        "plain": (text + "\n").encode(),
        "no final newline": text.encode(),
        "BOM": (text + "\n").encode("utf-8-sig"),
        "CRLF": (text + "\n").replace("\n", "\r\n").encode(),
        "UTF-16": (text + "\n").encode("utf-16"),
    }


class UnreadTest(ProgramTest):
    def test_a_named_json_file_must_not_be_empty(self):
        for name in "a.json", "a.jsonl":
            for form, content in as_saved("").items():
                with self.subTest(f"{name} {form}"):
                    result = self.rxcompat("check", self.write(name, content), status=2)
                    self.assertIn(f"{name}:1:1: error: the file is empty", result.stderr)

    def test_nor_when_its_directory_is_named_too(self):
        self.rxcompat("check", ".", self.write("a.json", ""), status=2)

    def test_other_empty_files_pass(self):
        self.rxcompat("check", *(self.write(name, "") for name in ("a.py", "a.ts", "a.yaml")))
        self.write("a.json", "")
        self.assertIn("nothing was checked", self.rxcompat("check", ".").stdout)

    def test_a_schema_with_a_key_of_its_own_beside_a_scalar(self):
        self.write("a.json", {"version": "1", "Login": {**LOGIN, "remarks": "new"}})
        self.assertEqual(self.entries("pattern", "a.json"), [LOOKAHEAD])

    def test_a_named_json_file_that_holds_an_error_page(self):
        for text in "Internal Server Error", "<html>502</html>":
            self.rxcompat("check", self.write("a.json", text), status=2)

    def test_an_empty_schema_in_a_string(self):
        self.write("a.json", {**REQUEST, "structured_outputs": {"json": "{ }"}})
        self.assertIn("[empty-schema]", self.rxcompat("check", "a.json", status=1).stdout)

    def test_a_request_in_a_string(self):
        body = json.dumps({**REQUEST, "guided_json": LOGIN})
        self.assertEqual(self.entries("pattern", self.write("a.json", {"body": body})), [LOOKAHEAD])

    def test_settings_are_no_set_of_schemas(self):
        name = {"type": "string", "minLength": 1, "required": True}
        self.write("a.json", {"version": 1, "params": {"name": name, "login": LOGIN}})
        self.write("b.json", {"contributes": {"configuration": {"properties": {"a": LOGIN}}}})
        self.assertEqual(self.entries("pattern", "a.json", "b.json"), [])

    def test_a_named_file_past_the_nesting_limit(self):
        for name in "a.json", "a.yaml", "a.jsonl":
            with self.subTest(name):
                result = self.rxcompat("check", self.write(name, "[" * 600 + "]" * 600), status=2)
                self.assertIn("nested more than 512 levels", result.stderr)
        self.assertEqual(self.report(".")["not_judged"]["unparsed_files"], 3)

    def test_an_include_that_matches_no_file(self):
        self.write("schemas/a.json", LOGIN)
        self.write("b.py", "")
        for include in ["*.{json,yaml}"], ["shemas/"], ["*.py", "*.{json,yaml}"]:
            self.write(".rxcompat.yaml", "\ninclude: " + json.dumps(include))
            for path in ".", "schemas/a.json":
                with self.subTest(f"{include} {path}"):
                    error = self.rxcompat("check", path, status=2).stderr
                    self.assertRegex(error, r"\.rxcompat\.yaml:2:10: .*'include' matches no file")

    def test_an_include_may_match_only_files_that_the_hook_is_not_given(self):
        self.write(".hidden/a.json", LOGIN)
        self.write(".rxcompat.yaml", "include: [.hidden/, '*.yml']")
        self.rxcompat("check", self.write("b.json", LOGIN))


class UnseenSchemaTest(ProgramTest):
    def test_each_place_is_read(self):
        encoded = json.dumps(LOGIN)
        documents = [
            {"version": "1.0", "Login": LOGIN},
            {"meta": {"by": "export"}, "Login": LOGIN},
            {"schemas": {"Login": LOGIN}},
            {"version": 2, "data": {"models": {"Login": LOGIN, "Name": {"type": "string"}}}},
            {"schemas": [LOGIN]},
            [{"Login": LOGIN}],
            {"a": {"b": {"c": {"jsonSchema": LOGIN}}}},
            {"a": {"b": {"c": {"jsonSchema": {"name": "n", "schema": LOGIN}}}}},
            {"a": {"b": {"c": {"args_schema": {"pattern": LOOKAHEAD}}}}},
            {"a": {"b": {"c": {"schema": encoded}}}},
            {"a": {"b": {"c": {"name": "tool", "parameters": encoded}}}},
            {"Login": encoded},
            encoded,
        ]
        for document in documents:
            for form, content in as_saved(json.dumps(document, indent=1)).items():
                with self.subTest(f"{document} {form}"):
                    self.assertEqual(
                        self.entries("pattern", self.write("a.json", content)), [LOOKAHEAD]
                    )

    def test_references_in_a_wrapped_map_start_at_the_root(self):
        user = {"type": "object", "properties": {"tags": {"$ref": "#/schemas/Tags"}}}
        tags = {"type": "array", "items": {"type": "string"}, "uniqueItems": True}
        name = self.write("a.json", {"schemas": {"User": user, "Tags": tags}})
        findings = self.report(name, "--to=xgrammar")["findings"]
        self.assertEqual({found["pointer"] for found in findings}, {"/schemas/Tags/uniqueItems"})

    def test_a_string_that_is_not_json(self):
        for text in '{"type": "string"', "{'type': 'string'}", '{"type": "string",}', "", "Person":
            request = {**REQUEST, "structured_outputs": {"json": text}}
            sources = {
                "a.json": json.dumps(request),
                "a.py": "from vllm.sampling_params import StructuredOutputsParams as P\n"
                f"P(json={text!r})",
                "a.js": f"post({json.dumps(request)})",
            }
            for name, source in sources.items():
                with self.subTest(source):
                    with self.assertRaises(ValueError):
                        json.loads(text)
                    report = self.report(self.write(name, source), "--to=vllm/auto")
                    self.assertEqual([f["rule"] for f in report["findings"]], ["invalid-json"])
                    self.assertFalse(report["constraints"][0]["results"][0]["accepted"])
        self.assert_in_every_format("a.json", "a.json")

    def test_a_placeholder_is_not_such_a_string(self):
        for text in "{{ schema }}", "${SCHEMA}":
            self.rxcompat("check", self.write("a.json", {**REQUEST, "guided_json": text}))


class EmptySchemaTest(ProgramTest):
    def findings(self, document, name="a.json"):
        report = self.report(self.write(name, document), "--to=xgrammar")
        return [(found["rule"], found["witnesses"]) for found in report["findings"]]

    def test_an_answer_that_may_be_anything(self):
        schemas = [
            {},
            {"title": "Reply", "description": "The reply."},
            {"$ref": "#/$defs/A", "$defs": {"A": {}}},
            {"name": "reply", "schema": OBJECT},
            json.dumps({"name": "reply", "strict": True, "schema": OBJECT}),
        ]
        for schema in schemas:
            wrapper = {"type": "json_schema", "json_schema": {"name": "n", "schema": schema}}
            for field in (
                {"response_format": wrapper},
                {"structured_outputs": {"json": schema}},
                {"guided_json": schema},
                {"sampling_params": {"json_schema": schema}},
            ):
                for name, prefix in ("a.json", ""), ("a.js", "const body = "):
                    with self.subTest(f"{name} {field}"):
                        self.assertEqual(
                            self.findings(prefix + json.dumps({**REQUEST, **field}), name),
                            [("empty-schema", [{"kind": "gained", "text": "7"}])],
                        )

    def test_what_is_meant_to_be_open(self):
        tool = {"type": "function", "function": {"name": "now", "parameters": {}}}
        self.assertEqual(self.findings({**REQUEST, "tools": [tool]}), [])
        self.assertEqual(self.findings({**REQUEST, "guided_json": {"type": "object"}}), [])
        self.assertEqual(self.findings("f(guided_json={**base, 'title': 'a'})", "a.py"), [])


class SummaryTest(ProgramTest):
    def test_what_was_not_judged_is_counted(self):
        self.write("a.json", {**REQUEST, "guided_regex": "a"})
        self.write("b.gbnf", 'root ::= "a" #'.ljust(17 << 20))  # past the limit
        self.write("c.py", "f(guided_regex=prefix + 'a')")
        self.write("d.json", "{")
        self.write("e.py", "x = 1")
        self.assertEqual(
            self.rxcompat("check", "--to=guidance").stdout.partition(": ")[2],
            "no errors or warnings; 2 notes hidden (see --notes); not judged: 1 grammar, 1 pattern "
            "built at run time, 1 file that did not parse; no constraint recognised in 1 file.\n",
        )
        report = self.report()
        self.assertEqual(
            {kind: count for kind, count in report["not_judged"].items() if count},
            {"grammars": 1, "runtime_patterns": 1, "unparsed_files": 1},
        )
        self.assertEqual(report["files_without_constraints"], 1)
        for name in "text", "markdown", "html":
            self.assertIn("not judged: 1 grammar", self.rxcompat("audit", "--format", name).stdout)


class FalseAlarmTest(ProgramTest):
    def test_the_result_of_a_tool_is_no_request(self):
        tool = {"name": "t", "inputSchema": OBJECT, "outputSchema": LOGIN}
        self.rxcompat("check", self.write("a.json", {"tools": [tool]}))
        self.rxcompat("check", self.write("a.js", f"register({json.dumps(tool)})"))
        self.rxcompat("check", self.write("b.json", {**tool, "model": "m"}), status=1)

    def test_a_file_is_read_once(self):
        self.write("d/a.json", LOGIN)
        os.symlink("d/a.json", self.directory / "link.json")
        for command in "check", "audit":
            result = self.rxcompat(
                command, "--format=json", "d/a.json", "./d/a.json", "d", "link.json", status=1
            )
            self.assertEqual(len(json.loads(result.stdout)["entries"]), 1)
