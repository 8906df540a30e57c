"""Every finding names its tool or model, in every format."""

import csv
import io
import json

from support import ProgramTest, without_routine_notes

LOOK_AHEAD = {"type": "string", "pattern": "^(?=a)[a-z]+$"}
ARGUMENTS = {"type": "object", "properties": {"a": LOOK_AHEAD}}
KEYWORD = {"type": "object", "properties": {"a": {"type": "array", "uniqueItems": True}}}


class NamesTest(ProgramTest):
    def names(self, file, text):
        """Of the patterns, which all have a finding."""
        output = self.rxcompat("check", "--format=concise", self.write(file, text), status=1).stdout
        return [line.split(": ")[2] for line in output.splitlines()]

    def test_each_format_names_the_tool_of_a_pattern_and_of_a_keyword(self):
        tools = [
            {"name": "first_tool", "inputSchema": ARGUMENTS},
            {"name": "second_tool", "inputSchema": KEYWORD},
        ]
        file = self.write("tools.json", json.dumps({"tools": tools}))
        for command, formats in (
            ("check", "text concise github sarif json"),
            ("audit", "text csv markdown html json"),
        ):
            for name in formats.split():
                with self.subTest(command=command, format=name):
                    output = self.rxcompat(command, f"--format={name}", file, status=1).stdout
                    # A snippet shows the file's own text, where the names are in double quotes.
                    for tool in ("first_tool", "second_tool"):
                        quoted = f"tool '{tool}'"
                        is_snippet = command == "check" and name == "text"
                        self.assertIn(quoted if is_snippet else tool, output)
        report = json.loads(self.rxcompat("check", "--format=json", file, status=1).stdout)
        self.assertEqual([entry["name"] for entry in report["entries"]], ["first_tool"])
        findings = without_routine_notes(report["findings"])
        self.assertEqual({finding["name"] for finding in findings}, {"second_tool"})
        rows = csv.DictReader(
            io.StringIO(self.rxcompat("audit", "--format=csv", file, status=1).stdout)
        )
        self.assertEqual(
            {(row["context"], row["name"]) for row in rows if row["severity"] != "note"},
            {("schema", "first_tool"), ("whole", "second_tool")},
        )
        self.assertIn("tool 'first_tool': ", self.rxcompat("fix", "--diff", file, status=1).stderr)

    def test_an_emitted_schema_has_the_name_of_its_class(self):
        self.assertEqual(set(self.names("a.json", {**ARGUMENTS, "title": "Pet"})), {"model 'Pet'"})
        for name in self.names("b.json", {**ARGUMENTS, "title": "A pet of ours"}):
            self.assertNotIn("'", name)

    def test_a_response_format_has_its_own_name(self):
        wanted = {"type": "json_schema", "json_schema": {"name": "pet", "schema": ARGUMENTS}}
        self.assertEqual(set(self.names("a.json", {"response_format": wanted})), {"schema 'pet'"})

    def test_a_schema_of_an_api_has_its_key(self):
        api = {"openapi": "3.1.0", "components": {"schemas": {"Pet": ARGUMENTS}}}
        self.assertEqual(set(self.names("api.json", api)), {"model 'Pet'"})

    def test_a_pydantic_field_has_the_name_of_its_class(self):
        source = (
            "from pydantic import BaseModel, Field\n"
            "class Pet(BaseModel):\n"
            "    a: str = Field(pattern='^(?=a)[a-z]+$')\n"
        )
        self.assertEqual(set(self.names("a.py", source)), {"model 'Pet'"})

    def test_a_zod_field_has_the_name_of_its_constant_or_tool(self):
        field = "z.string().regex(/^(?=a)[a-z]+$/)"
        for declaration, name in (
            (f"const Pet = z.object({{a: z.object({{b: {field}}})}});", "model 'Pet'"),
            (f"server.tool('feed', {{a: {field}}}, run);", "tool 'feed'"),
            (f"server.registerTool('feed', {{inputSchema: {{a: {field}}}}}, run);", "tool 'feed'"),
            (f"const feed = tool({{inputSchema: z.object({{a: {field}}})}});", "tool 'feed'"),
        ):
            with self.subTest(declaration):
                source = f"import {{z}} from 'zod';\nconst Other = z.number();\n{declaration}\n"
                self.assertEqual(set(self.names("a.ts", source)), {name})

    def test_a_name_stays_text_and_is_cut(self):
        tool = {"name": "\x1b[2J" + "é" * 5000, "inputSchema": ARGUMENTS}
        for name in self.names("a.json", [tool]):
            self.assertEqual(name, "tool '<U+001B>[2J" + "é" * 98 + "'")

    def test_a_key_within_a_request_is_no_name(self):
        body = {"model": "m", "messages": [], "structured_output": {"json": ARGUMENTS}}
        report = self.report(self.write("a.json", body), "--to=vllm/auto")
        self.assertEqual([finding.get("name") for finding in report["findings"]], [None])

    def test_a_faulty_choice_is_not_blamed_on_a_tool(self):
        tools = [{"type": "function", "function": {"name": "a", "parameters": KEYWORD}}]
        choice = {"type": "function", "function": {"name": "c"}}
        body = {"model": "m", "messages": [], "tools": tools, "tool_choice": choice}
        output = self.rxcompat("check", self.write("a.json", body), "--to=vllm", status=1).stdout
        self.assertIn("error[refused-request]: vLLM ", output)
