"""Finding constraints in Python source."""

import ast
import json
import warnings

from support import ProgramTest

IMPORTS = "import json, re; from pydantic import BaseModel, ConfigDict, Field\n"
FIELD = ("schema", "rust")
PYTHON_FIELD = ("schema", "python")
SCHEMA = ("schema", "ecma")
REGEX = ("regex", "python")


class PythonTest(ProgramTest):
    def read(self, source, *arguments, status=0):
        self.write("app.py", source)
        return self.report("app.py", "--to=guidance", *arguments, status=status)

    def found(self, source, status=0):
        """The pattern, context and source of each entry, then each run-time expression."""
        report = self.read(source, status=status)
        entries = [(e["pattern"], e["context"], e["from"].split("@")[0]) for e in report["entries"]]
        return entries + [finding["expression"] for finding in report["findings"]]

    def assert_each(self, kind, *sources):
        """Each source holds one constraint, the pattern a+."""
        for source in sources:
            with self.subTest(source):
                self.assertEqual(self.found(source), [("a+", *kind)])


class PlacesTest(PythonTest):
    def test_pydantic(self):
        self.assert_each(
            FIELD,
            IMPORTS + "class A(BaseModel):\n  x: str = Field('', pattern='a+')",
            "import pydantic as p\nx: Annotated[str, p.StringConstraints(pattern='a+')]",
            "from pydantic import (\n  constr as c,\n)\ndef f(x: c(pattern='a+')): pass",
            "import pydantic.fields\nF = pydantic.fields.Field\nF(pattern='a+')",
            "from pydantic import *\nField(**{'pattern': 'a+'})",
            "try:\n  from pydantic import Field\nexcept ImportError:\n  Field = 0\n"
            "Field(pattern='a+')",
            "import pydantic\nfrom .base import Field\n"
            "class A(pydantic.BaseModel): x = Field(pattern='a+')",
            IMPORTS + "class A:\n  x = Field(pattern=P)\n  y = Field(pattern=P)\nP: str = 'a+'",
        )

    def test_fields_that_python_validates(self):
        field = "x: str = Field(pattern='a+')\n"
        config = "ConfigDict(regex_engine='python-re')"
        sources = (
            "P = re.compile('a+')\nField(pattern=P)",
            f"class A(BaseModel):\n  {field}  model_config = {config}",
            f"class A(BaseModel):\n  model_config = {{'regex_engine': 'python-re'}}\n  {field}",
            f"class A(BaseModel, regex_engine='python-re'):\n  {field}",
            f"class A(BaseModel):\n  class Config:\n    regex_engine = 'python-re'\n  {field}",
            f"C = {config}\nclass A(BaseModel): model_config = C\nclass B(A):\n  {field}",
            f"@dataclass(config={config})\nclass A:\n  {field}",
            f"TypeAdapter(Annotated[str, Field(pattern='a+')], config={config})",
            f"T = Annotated[str, Field(pattern='a+')]\nclass A:\n  model_config = {config}\n  x: T",
            "Field(regex='a+')",
        )
        self.assert_each(PYTHON_FIELD, *(IMPORTS + source for source in sources))
        model = f"{IMPORTS}class A(BaseModel):\n  model_config = {config}\n"
        self.assert_each(
            FIELD,
            f"{model}class B(BaseModel):\n  {field}",
            f"{model}  class Inner(BaseModel):\n    {field}",
            f"{model}class B(A, regex_engine='rust-regex'):\n  {field}",
        )

    def test_a_look_ahead_in_a_field(self):
        self.write("app.py", IMPORTS + "Field(pattern='(?=a)a')")
        output = self.rxcompat("check", "app.py", status=1).stdout
        self.assertIn("app.py:2:16: error[invalid-pattern]", output)
        self.assertIn("Pydantic compiles it with Rust", output)

    def test_the_key_of_a_dict(self):
        source = "x: dict[Annotated[str, Field(pattern='k')], constr(pattern='v')]"
        self.assertEqual(self.found(IMPORTS + source), [("k", "key", "rust"), ("v", *FIELD)])

    def test_a_length_beside_the_pattern(self):
        self.write("app.py", IMPORTS + "Field(pattern='^a+$', min_length=None,\n  max_length=3)")
        (finding,) = self.report("app.py", "--to=outlines")["findings"]
        self.assertEqual(
            [finding[key] for key in ("keyword", "line", "column")], ["pattern", 2, 16]
        )
        (finding,) = self.report("app.py", "--to=xgrammar@0.2.8")["findings"]
        self.assertEqual(
            [finding[key] for key in ("keyword", "line", "column")], ["maxLength", 3, 3]
        )

    def test_regexes(self):
        self.assert_each(
            REGEX,
            "from vllm.sampling_params import StructuredOutputsParams as S\nS(regex='a+')",
            "GuidedDecodingParams.from_optional(regex='a+', json=None)",
            "client.create(guided_regex='a+')",
            "client.create(extra_body={'guided_regex': 'a+'})",
            "client.create(extra_body=dict(structured_outputs=dict(regex='a+')))",
            "client.create(extra_body={'regex': 'a+'})",
            "client.create(structured_outputs={'regex': 'a+'})",
            "options = dict(guided_regex='a+')",
            "body['guided_regex'] = 'a+'",
            "sampling_params['regex'] = 'a+'",
            "body['structured_outputs']['regex'] = 'a+'",
            "params.structured_outputs.regex = 'a+'",
            "request.guided_regex = 'a+'",
            "sampling_params = {'temperature': 0, 'regex': 'a+'}",
            "import outlines\noutlines.generate.regex(model, 'a+')",
            "from outlines.types import Regex\nmodel(prompt, Regex('a+'))",
            "from guidance import gen\nlm += f\"{gen('x', regex='a+')!r:>{w}} \"",
            'from guidance import gen\nlm += f"{gen("x", regex="a+")}"',
            "import guidance\nguidance.regex('a+')",
            "import sglang as sgl\ns += sgl.gen('x', regex='a+')",
        )

    def test_schemas(self):
        schema = "{'type': 'string', 'pattern': 'a+'}"
        self.assert_each(
            SCHEMA,
            f"S = {{'properties': {{'pattern': {schema}}}, 'required': ['pattern']}}",
            f"S = {schema}\nT = {{'type': 'array', 'items': S}}\nStructuredOutputsParams(json=T)",
            f"ALL = {{'mine': [{schema}]}}",
            f"S = {{'type': 'object', 'properties': {{k: {schema} for k in keys}}}}",
            "json_schema['pattern'] = 'a+'; rule['pattern'] = 'b'",
            "P = 'a+'\nS = dict(type='string', pattern=P)",
            "import json\ncreate(guided_json=json.dumps({'pattern': 'a+'}))",
            """S = '{"pattern": "a+"}'\nGuidedDecodingParams(json=S)""",
            """import json\nS = json.loads('{"pattern": "a+"}')\ncreate(guided_json=S)""",
            """import json\nS = '{"pattern": "a+"}'\n"""
            "tool = {'type': 'function', 'function': {'parameters': json.loads(S)}}",
            f"f(tools=[{{'type': 'function', 'function': {{'parameters': {schema}}}}}])",
        )

    def test_a_regex_in_a_file_that_cannot_be_decoded(self):
        report = self.read(b"from outlines.types import Regex  # caf\xe9\nRegex('a+')", status=2)
        self.assertIn("invalid UTF-8", report["errors"][0]["message"])

    def test_what_is_no_constraint(self):
        for source in (
            "",
            IMPORTS + "re.match('a+', x); re.compile(pattern='a+'); Field(pattern=None)",
            "from marshmallow import Field\nField(pattern='a+')",
            "def Field(pattern): pass\nField(pattern='a+')",
            IMPORTS + "def f(Field):\n  Field(pattern='a+')\nself.Field(pattern='a+')",
            "import guidance\ndef regex(p): pass\nregex('a+'); df.filter(regex='a+')",
            "rule = {'pattern': '*.py', 'type': 'glob', 'regex': 'a+'}; x = {'pattern': 'a+'}",
            "S = {'type': 'object', 'default': {'type': 'string', 'pattern': 'a+'}}",
            IMPORTS + "# Field(pattern='a+')\n'''Field(pattern='a+')'''",
            "def f(guided_regex='a+'): pass",
            "self.guided_regex = given; rule['regex'] = 'a+'; rule.regex = 'a+'; regex = 'a+'",
        ):
            with self.subTest(source):
                self.assertEqual(self.found(source), [])


class LiteralTest(PythonTest):
    # Each has a look-ahead, whose place is that of the last "(?=" or, failing that, of "\x28".
    LITERALS = (
        r"r'\d\'(?=a)'",
        r"'\\d\t\101\x41é\u00e9\U0001F600\d(?=a)'",
        r"'ab\x28?=a)'",
        "'''a\n  \"b'\n(?=a)'''",
        "'a\\\nb(?=a)'",
        "r'a\\\nb(?=a)'",
        "('a'  # first\n  R\"b\" u''\n  '(?=a)')",
        "'a' \\\n  'b' + ('(?=a)')",
        r"rf'\d{{2}}(?=a)'",
    )

    def test_values_and_places(self):
        for literal in self.LITERALS:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                value = eval(compile(ast.parse(literal, mode="eval"), "", "eval"))
            source = f"create(guided_regex={literal})\n"
            before = source[: max(source.rfind("(?="), source.rfind(r"\x28"))].split("\n")
            for newline in ("\n", "\r\n", "\r"):
                with self.subTest(literal=literal, newline=newline):
                    self.assertEqual(self.found(source.replace("\n", newline)), [(value, *REGEX)])
                    output = self.rxcompat("check", "app.py", "--to=guidance", status=1).stdout
                    place = f"app.py:{len(before)}:{len(before[-1]) + 1}"
                    self.assertIn(f"{place}: error[lookaround]", output)

    def test_a_place_in_json_in_a_string(self):
        source = r"""f(guided_json='{"pattern": "\\\\d(?=a)"}')"""
        self.write("app.py", source)
        output = self.rxcompat("check", "app.py", "--to=guidance", status=1).stdout
        self.assertIn(f"app.py:1:{source.index('(?=') + 1}: error[lookaround]", output)


class RunTimeTest(PythonTest):
    def test_expressions_are_listed(self):
        for expression in ("f'^{P}$'", "'^' + P", "build()", "'%s' % P", "m.P", "re.compile(x)"):
            with self.subTest(expression):
                source = f"{IMPORTS}P = 'a'\nField(pattern={expression})"
                self.assertEqual(self.found(source), [expression])

    def test_parts_of_schemas_are_listed(self):
        self.assertEqual(self.found("S = {'type': 'object', 'patternProperties': p}"), ["p"])
        text = """'{"pattern": "%s"}' % p"""
        self.assertEqual(self.found(f"body = {{'guided_json': {text}}}"), [text])

    def test_names_that_are_not_constant(self):
        for source in (
            "def f(P): return Field(pattern=P)",
            "P += 'b'\nField(pattern=P)",
            "if x: P = 'b'\nField(pattern=P)",
            "def f():\n  global P\n  P = g()\nField(pattern=P)",
            "[Field(pattern=P) for _, P in all]",
            "f = lambda x, P: Field(pattern=P)",
            "def f():\n  with g() as P:\n    {'type': 'string', 'pattern': P}",
        ):
            with self.subTest(source):
                self.assertEqual(self.found(f"{IMPORTS}P = 'a'\n{source}"), ["P"])

    def test_audit_lists_them_and_check_is_quiet(self):
        self.write("app.py", "create(guided_regex=build())")
        self.assertRegex(self.rxcompat("audit", "app.py").stdout, r"not analysable.*build\(\)")
        self.assertNotIn("build", self.rxcompat("check", "app.py").stdout)
        self.assertIn("note[not-analysable]", self.rxcompat("check", "--notes", "app.py").stdout)
        self.assertIn("run time", self.rxcompat("match", "app.py").stderr)
        report = json.loads(self.rxcompat("audit", "--format=json", "app.py").stdout)
        (finding,) = report["findings"]
        self.assertEqual(
            [finding[key] for key in ("rule", "severity", "line", "column")],
            ["not-analysable", "note", 1, 21],
        )
        self.assertEqual(report["entries"], [])


class FlagsTest(PythonTest):
    def test_flags_are_reported_where_they_may_matter(self):
        for arguments, is_lost in (
            ("'ab', re.I", True),
            ("'[0-_]', flags=re.IGNORECASE", True),
            ("'a b', re.X | re.U", True),
            ("'ab', FLAGS", True),
            ("'[0-9]-1', re.I", False),
            ("'ab', re.DOTALL | re.UNICODE", False),
            ("'ab', 0", False),
        ):
            with self.subTest(arguments):
                report = self.read(f"{IMPORTS}f(guided_regex=re.compile({arguments}).pattern)")
                (result,) = report["entries"][0]["results"]
                self.assertEqual(
                    (result["verdict"], [finding["rule"] for finding in result["findings"]]),
                    ("unknown", ["lost-flags"]) if is_lost else ("same", []),
                )


class FilesTest(PythonTest):
    SOURCE = IMPORTS + "class A(BaseModel):\n\tx: str = Field(\n\t\tpattern='é')\n"

    def test_ways_of_saving(self):
        for data in (
            self.SOURCE.encode("utf-8-sig"),
            self.SOURCE.encode("utf-16"),
            f"#!/bin/python\n# -*- coding: latin-1 -*-\n{self.SOURCE}".encode("latin-1"),
            f"# vim: fileencoding=euc_jp\n{self.SOURCE}".encode("euc_jp"),
        ):
            with self.subTest(data):
                self.assertEqual(self.found(data), [("é", *FIELD)])

    def test_a_syntax_error_is_named_and_the_rest_is_read(self):
        for fault, cause in (
            ("x = 'a", "string is never closed"),
            ("x = f(1,", "bracket is never closed"),
            ("x = 1)", "closes no"),
            ("x = \x1b", "control character"),
        ):
            with self.subTest(fault):
                source = f"{fault}\n{self.SOURCE}"
                self.assertEqual(self.found(source, status=2), [("é", *FIELD)])
                (error,) = self.read(source, status=2)["errors"]
                self.assertEqual(error["line"], 1)
                self.assertIn(cause, error["message"])
                self.assertEqual(self.found(f"re.sub(pattern, a, b)\n{fault}"), [])

    def test_deep_nesting(self):
        for opener in ("[", "{'a':", "f'{"):
            with self.subTest(opener):
                (error,) = self.read(self.SOURCE + opener * 100000, status=2)["errors"]
                self.assertIn("levels deep", error["message"])

    def test_constants_that_build_on_one_another(self):
        chain = "".join(f"A{i + 1} = {{'a': [A{i}], **A{i}, 'b': A{i}}}\n" for i in range(600))
        source = f"A0 = {{'type': 'string', 'pattern': 'a+'}}\n{chain}"
        self.assertEqual(set(self.found(source)), {("a+", *SCHEMA)})
        self.assertEqual(self.found("A = B\nB = A\nf(guided_regex=A)"), ["A"])

    def test_an_ignore_comment(self):
        line = "f(guided_regex='(?=a)a')"
        self.write("app.py", f"{line}  # rxcompat: ignore[lookaround]\n")
        self.rxcompat("check", "app.py", "--to=guidance")
        self.write("app.py", f"{line}, '# rxcompat: ignore[lookaround]'\n")
        self.rxcompat("check", "app.py", "--to=guidance", status=1)
