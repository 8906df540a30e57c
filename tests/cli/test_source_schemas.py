"""Schemas in source code that are held in strings, split into fragments or built by wrappers."""

import json

from support import ProgramTest
from test_silent_passes import as_saved

AHEAD = "^(?=a)a$"
SCHEMA = json.dumps({"type": "object", "properties": {"a": {"type": "string", "pattern": AHEAD}}})
PYDANTIC = "from pydantic import BaseModel, ConfigDict, Field\n"
ZOD = 'import { z } from "zod";\n'


class SourceTest(ProgramTest):
    def patterns(self, name, source):
        return self.entries("pattern", self.write(name, source))

    def assert_found(self, name, sources):
        for source in sources:
            for form, content in as_saved(source).items():
                with self.subTest(source=source, form=form):
                    self.assertEqual(self.patterns(name, content), [AHEAD])
                    self.rxcompat("check", "--to=guidance", name, status=1)

    def test_json_in_a_python_string(self):
        self.assert_found(
            "a.py",
            [
                f"S = '{SCHEMA}'",
                f"import json\ndef f():\n    return json.loads('{SCHEMA}')",
                f"import json\nS = '{SCHEMA}'\nf(guided_json=json.loads(S))",
                f"S = dedent('''\n    {SCHEMA}\n''')",
                f"S = '''\n{SCHEMA}\n'''.strip()",
                f"S = ('{SCHEMA[:9]}'\n     '{SCHEMA[9:]}')",
                f"""BODY = '{{"guided_regex": "{AHEAD}"}}'""",
            ],
        )

    def test_json_in_a_javascript_string(self):
        self.assert_found(
            "a.ts",
            [
                f"const s = `{SCHEMA}`;",
                f"const s = JSON.parse('{SCHEMA}');",
                f"const s = '{SCHEMA}';\nf({{guided_json: JSON.parse(s)}});",
            ],
        )

    def test_a_template_is_no_schema(self):
        for text in f"S = '{SCHEMA}' % x", f"S = '{SCHEMA}'.replace(a, b)", f"S = '{SCHEMA[:-1]}'":
            with self.subTest(text):
                self.assertEqual(self.patterns("a.py", text), [])
                self.rxcompat("check", "a.py")

    def test_a_broken_schema_that_is_parsed(self):
        broken = SCHEMA[:-1]
        for name, parser in ("a.py", "json.loads"), ("a.js", "JSON.parse"):
            self.write(name, f"s = {parser}('{broken}')")
            self.assertIn("[invalid-json]", self.rxcompat("check", name, status=1).stdout)

    def test_field_from_another_module(self):
        field = f"Field(pattern='{AHEAD}')"
        self.assert_found(
            "a.py",
            [
                f"from .base import Base, Field\nclass A(Base):\n    a: str = {field}",
                f"from app.base import Field\nCode = Annotated[str, {field}]",
                f"from app.base import Field\ndef tool(a: str = {field}): pass",
                f"from sqlmodel import Field\nCode = {field}",
                f"from sqlmodel import Field\nCode = Field(schema_extra={{'pattern': '{AHEAD}'}})",
            ],
        )

    def test_a_field_of_another_library(self):
        source = f"from marshmallow import Field\nCode = Annotated[str, Field(pattern='{AHEAD}')]"
        self.assertEqual(self.patterns("a.py", source), [])

    def test_zod_behind_a_wrapper(self):
        starts = [
            'z.string().brand<"Id">()',
            "(z.string() as any)",
            "trimmed(z.string())",
            "text().min(1)",
            "Id",
            "fields.text()",
        ]
        head = ZOD + 'import { Id, fields } from "./ids";\nconst text = () => z.string();\n'
        self.assert_found("a.ts", [f"{head}const a = {s}.regex(/{AHEAD}/);" for s in starts])

    def test_the_regex_of_another_library(self):
        head = ZOD + 'import Joi from "joi";\nimport { User } from "./db";\nconst t = Joi.string();'
        for start in "Joi.string()", "t", "User.find().where('a')", "query.where('a')":
            with self.subTest(start):
                self.assertEqual(self.patterns("a.ts", f"{head}{start}.regex(/{AHEAD}/);"), [])

    def fragments(self, fragment):
        model = PYDANTIC + f"EXTRA = {fragment}\n" + "class A(BaseModel):\n    "
        inline = PYDANTIC + "class A(BaseModel):\n    "
        return [
            model + "a: list[str] = Field(json_schema_extra=EXTRA)",
            inline + f"a: list[str] = Field(json_schema_extra={fragment})",
            inline + f"model_config = ConfigDict(json_schema_extra={fragment})",
            inline + f"model_config = {{'json_schema_extra': {fragment}}}",
            inline + f"class Config:\n        json_schema_extra = {fragment}",
        ]

    def test_a_fragment_is_no_whole_schema(self):
        fragment = {"items": {"type": "string"}, "minItems": 1}
        for source in self.fragments(fragment):
            with self.subTest(source):
                self.rxcompat("check", self.write("a.py", source))
        self.rxcompat("check", self.write("a.ts", f"{ZOD}z.array(x).meta({fragment});"))

    def test_the_patterns_of_a_fragment_are_judged(self):
        member = {"type": "string", "pattern": AHEAD}
        fragment = {"type": "object", "properties": {"b": member}}
        self.assert_found("a.py", self.fragments(fragment))

    def test_a_schema_built_at_run_time_is_counted(self):
        request = '{"type": "json_schema", "json_schema": {"name": "a", "schema": %s}}'
        tool = '{"type": "function", "function": {"name": "a", "parameters": %s}}'
        for name, source, count in [
            ("a.py", "f(response_format=" + request % "A.model_json_schema()" + ")", 1),
            ("a.py", "f(tools=[" + tool % "load()" + "])", 1),
            ("a.py", "StructuredOutputsParams(json=load())", 1),
            ("a.py", "from app import Order\nparse(response_format=Order)", 1),
            ("a.py", "StructuredOutputsParams(grammar=load())", 1),
            ("a.py", f"def g():\n    s = {SCHEMA}\n    f({request % 's'})", 0),
            ("a.ts", ZOD + "f(" + request % "z.toJSONSchema(A)" + ")", 1),
            ("a.ts", f"const s = {SCHEMA};\nf({request % 's'})", 0),
        ]:
            with self.subTest(source):
                counts = self.report(self.write(name, source))["not_judged"]
                self.assertEqual(counts["runtime_constraints"], count)

    def test_a_schema_nested_past_the_limit(self):
        source = "s = " + '{"type": "array", "items": ' * 600 + "{}" + "}" * 600
        for name in "a.py", "a.js":
            result = self.rxcompat("check", self.write(name, source + " # pattern"), status=2)
            self.assertIn("nested more than 512 levels", result.stderr)

    def test_the_result_of_a_tool_is_no_request(self):
        for source in [
            f"Tool(name='a', inputSchema=load(), outputSchema={SCHEMA})",
            f"OUT = {SCHEMA}\nT = {{'name': 'a', 'inputSchema': load(), 'outputSchema': OUT}}",
        ]:
            self.assertEqual(self.patterns("a.py", source), [])
        both = f"S = {SCHEMA}\nTool(name='a', inputSchema=S, outputSchema=S)"
        self.assertEqual(self.patterns("a.py", both), [AHEAD])

    def test_a_zod_shape_is_no_json_schema(self):
        self.write("a.ts", ZOD + 'server.registerTool("a", {inputSchema: {a: z.string(), b: Id}});')
        (tool,) = self.report("a.ts")["constraints"]
        self.assertEqual((tool["name"], tool["partial"]), ("a", True))

    def test_a_plain_fix_keeps_what_python_takes_for_a_digit(self):
        source = 'P = r"^\\d{3}$"\nS = {"type": "string", "pattern": P}\n'
        self.rxcompat("fix", "--fail-on=never", self.write("a.py", source))
        self.assertNotIn("[0-9]", (self.directory / "a.py").read_text())

    def test_a_lock_knows_a_tool_by_the_name_in_its_call(self):
        self.write("a.py", f"Tool(name='first', inputSchema={SCHEMA})")
        self.write("a.ts", f"registerTool('second', {{inputSchema: {SCHEMA}}})")
        self.rxcompat("lock")
        for name in "first", "second":
            self.assertIn(f": {name}\n", (self.directory / "rxcompat.lock").read_text())
