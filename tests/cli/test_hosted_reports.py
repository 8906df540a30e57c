"""Public reports of a schema that a hosted API refused, each rewritten as a small input.

The error that each report quotes says which keyword is at fault.
"""

import json
import subprocess
from collections import namedtuple

from support import PROGRAM, TIMEOUT, ProgramTest

TEXT = {"type": "string"}
NUMBER = {"type": "number"}
REFUSALS = ("unsupported-keyword", "lookaround", "unicode-property")


def closed(**members):
    return {
        "type": "object",
        "properties": members,
        "required": list(members),
        "additionalProperties": False,
    }


def plain(**members):
    return {"type": "object", "properties": members}


def array(items=TEXT, **more):
    return {"type": "array", "items": items, **more}


def tool(schema):
    return {"tools": [{"name": "run", "inputSchema": schema}]}


def answer(schema):
    return schema


def tagged(name):
    return closed(kind={"type": "string", "enum": [name]})


# `date` is None where the copy that was read has none. `pointer` is relative to the schema.
# `narrows`: adapt gets --narrow, as an exact form may not exist.
Report = namedtuple(
    "Report", "target link date error form schema pointer narrows", defaults=[False]
)

A = "/properties/a"
PAIR = [NUMBER, NUMBER]
EITHER = {**plain(a=TEXT, b=TEXT), "anyOf": [{"required": ["a"]}, {"required": ["b"]}]}
DESCRIBED = {**closed(a={"$ref": "#/$defs/A", "description": "first"}), "$defs": {"A": tagged("x")}}
BRANCH = closed(left={"anyOf": [TEXT, {"$ref": "#/$defs/A"}]})

REPORTS = [
    Report(
        "openai",
        "https://github.com/vercel/ai/issues/6484",
        "2025-05-26",
        "to be an array including every key in properties",
        answer,
        {**closed(a=TEXT, b=TEXT), "required": ["a"]},
        "/properties",
        True,
    ),
    Report(
        "openai",
        "https://github.com/TanStack/ai/issues/186",
        "2025-12-25",
        "'additionalProperties' is required to be supplied and to be false",
        answer,
        closed(a={"anyOf": [{**plain(b=TEXT), "required": ["b"]}, TEXT]}),
        A + "/anyOf/0/type",
        True,
    ),
    Report(
        "openai",
        "https://github.com/clay-good/OpenLore/issues/52",
        "2026-04-03",
        "schema must be a JSON Schema of 'type: \"object\"', got 'type: \"array\"'",
        answer,
        array(),
        "/type",
    ),
    Report(
        "openai",
        "https://github.com/openai/openai-agents-js/issues/1138",
        "2026-03-27",
        "'oneOf' is not permitted",
        answer,
        closed(a={"oneOf": [tagged("x"), tagged("y")]}),
        A + "/oneOf",
    ),
    Report(
        "openai",
        "https://github.com/makenotion/notion-mcp-server/issues/102",
        "2025-08-07",
        "'allOf' is not permitted",
        answer,
        closed(a={"allOf": [TEXT, {"type": "string", "maxLength": 9}]}),
        A + "/allOf",
    ),
    Report(
        "openai",
        "https://github.com/1jehuang/jcode/issues/687",
        "2026-07-31",
        "'uniqueItems' is not permitted",
        answer,
        closed(a=array(uniqueItems=True)),
        A + "/uniqueItems",
        True,
    ),
    Report(
        "openai",
        "https://github.com/can1357/oh-my-pi/issues/209",
        "2026-02-28",
        "'propertyNames' is not permitted",
        answer,
        closed(a={**closed(b=TEXT), "propertyNames": TEXT}),
        A + "/propertyNames",
    ),
    Report(
        "openai",
        "https://github.com/cyanheads/git-mcp-server/issues/47",
        "2026-05-06",
        "'uri' is not a valid format",
        answer,
        closed(a={**TEXT, "format": "uri"}),
        A + "/format",
        True,
    ),
    Report(
        "openai",
        "https://github.com/defog-ai/defog/pull/244",
        "2026-03-13",
        "$ref cannot have keywords {'description'}",
        answer,
        DESCRIBED,
        A + "/$ref",
    ),
    Report(
        "openai",
        "https://github.com/can1357/oh-my-pi/issues/211",
        "2026-02-28",
        "schema must have a 'type' key",
        answer,
        closed(a=array({})),
        A + "/items",
        True,
    ),
    Report(
        "openai",
        "https://github.com/pydantic/pydantic-ai/pull/7333",
        "2026-08-10",
        "array schema missing items",
        answer,
        closed(a={"type": "array", "prefixItems": PAIR, "minItems": 2, "maxItems": 2}),
        A + "/type",
    ),
    Report(
        "openai",
        "https://github.com/existential-birds/daydream/issues/304",
        "2026-08-05",
        "regex lookaround is not supported",
        answer,
        closed(a={**TEXT, "pattern": "^(?!/)[a-z/]+$"}),
        A + "/pattern",
    ),
    Report(
        "openai",
        "https://github.com/kchanis1223/-SKALA-KVCache_Report_Agent/pull/61",
        "2026-09-22",
        "\\n is not allowed in string literals for structured outputs",
        answer,
        closed(a={**TEXT, "enum": ["one", "two\nlines"]}),
        A + "/enum",
        True,
    ),
    Report(
        "openai",
        "https://github.com/openclaw/clawpatch/issues/60",
        "2026-05-17",
        "schema must have a 'type' key",
        answer,
        closed(a={"enum": ["x", "y"]}),
        A + "/enum",
    ),
    Report(
        "openai",
        "https://github.com/dotnet/extensions/issues/6918",
        "2025-10-14",
        "reference can only point to definitions defined at the top level of the schema",
        answer,
        closed(b=tagged("x"), a={"$ref": "#/properties/b"}),
        A + "/$ref",
    ),
    Report(
        "openai",
        "https://github.com/spacelift-io/spacectl/issues/402",
        "2026-03-18",
        "array schema missing items",
        tool,
        plain(a={"type": "array"}),
        A + "/type",
    ),
    Report(
        "openai",
        "https://github.com/inboxapi/cli/issues/106",
        "2026-05-06",
        "object schema missing properties",
        tool,
        {"type": "object"},
        "/type",
    ),
    Report(
        "openai",
        "https://github.com/cecli-dev/cecli/issues/281",
        "2025-12-19",
        "not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level",
        tool,
        {**plain(a=TEXT, b=TEXT), "oneOf": EITHER["anyOf"]},
        "/oneOf",
        True,
    ),
    Report(
        "openai",
        "https://github.com/vercel/ai/issues/2271",
        "2024-07-14",
        "is not of type 'object', 'boolean'",
        tool,
        plain(a=array(PAIR, minItems=2, maxItems=2)),
        A + "/items",
    ),
    Report(
        "openai",
        "https://github.com/agigante80/actual-mcp-server/issues/293",
        "2026-07-15",
        "is not a 'regex'",
        tool,
        plain(a={**TEXT, "pattern": "^\\p{Lu}+$"}),
        A + "/pattern",
    ),
    Report(
        "anthropic",
        "https://github.com/agentjido/req_llm/issues/302",
        "2025-12-28",
        "For 'integer' type, property 'minimum' is not supported",
        answer,
        closed(a={"type": "integer", "minimum": 1}),
        A + "/minimum",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/ghostlobster/memorize-everything/issues/93",
        "2026-05-01",
        "'minItems' values other than 0 or 1 are not supported",
        answer,
        closed(a=array(minItems=8)),
        A + "/minItems",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/agentjido/req_llm/pull/707",
        "2026-05-19",
        "For 'array' type, property 'maxItems' is not supported",
        answer,
        closed(a=array(maxItems=3)),
        A + "/maxItems",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/BerriAI/litellm/pull/33981",
        "2026-07-20",
        "For 'array' type, property 'uniqueItems' is not supported",
        answer,
        closed(a=array(uniqueItems=True)),
        A + "/uniqueItems",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/vercel/ai/issues/12876",
        "2026-02-26",
        "Schema type 'oneOf' is not supported",
        answer,
        closed(a={"oneOf": [tagged("x"), tagged("y")]}),
        A + "/oneOf",
    ),
    Report(
        "anthropic",
        "https://github.com/veryfront/veryfront-code/pull/3921",
        "2026-08-21",
        "'additionalProperties' must be explicitly set to false",
        answer,
        plain(a=TEXT),
        "/type",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/BerriAI/litellm/issues/35808",
        "2026-08-04",
        "'additionalProperties: true' is not supported",
        answer,
        {**closed(a=TEXT), "additionalProperties": True},
        "/additionalProperties",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/BerriAI/litellm/issues/37881",
        "2026-08-21",
        "Enum value 'low' does not match declared type '['string', 'null']'",
        answer,
        closed(a={"type": ["string", "null"], "enum": ["low", "high", None]}),
        A + "/enum",
    ),
    Report(
        "anthropic",
        "https://github.com/elie222/inbox-zero/issues/2323",
        "2026-04-20",
        "Schemas contains too many optional parameters",
        answer,
        {**closed(**{f"a{n}": TEXT for n in range(25)}), "required": []},
        "",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/vercel/ai/pull/17268",
        "2026-07-15",
        "Schemas contains too many parameters with union types",
        answer,
        closed(**{f"a{n}": {"type": ["string", "null"]} for n in range(17)}),
        "",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/dearlordylord/huly-mcp/issues/66",
        "2026-05-26",
        "input_schema does not support oneOf, allOf, or anyOf at the top level",
        tool,
        EITHER,
        "/anyOf",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/beautyfree/appstore-connect-mcp/issues/2",
        "2026-04-13",
        "Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
        tool,
        plain(**{"a": TEXT, "filter[id]": TEXT}),
        "/properties",
        True,
    ),
    Report(
        "anthropic",
        "https://github.com/hyperdxio/hyperdx/pull/2925",
        "2026-08-17",
        "It must match JSON Schema draft 2020-12",
        tool,
        plain(a=array(PAIR, minItems=2, maxItems=2)),
        A + "/items",
    ),
    Report(
        "anthropic",
        "https://github.com/Dokploy/mcp/issues/74",
        "2026-08-16",
        "It must match JSON Schema draft 2020-12",
        tool,
        plain(a={"type": "integer", "minimum": 0, "exclusiveMinimum": True}),
        A + "/exclusiveMinimum",
    ),
    Report(
        "gemini",
        "https://github.com/ahmadrosid/nakama/issues/292",
        "2026-08-17",
        'Unknown name "exclusiveMinimum"',
        tool,
        plain(a={"type": "integer", "exclusiveMinimum": 0}),
        A + "/exclusiveMinimum",
    ),
    Report(
        "gemini",
        "https://github.com/felinics/Memoh/issues/620",
        "2026-06-12",
        'Unknown name "additionalProperties"',
        tool,
        closed(a=TEXT),
        "/additionalProperties",
    ),
    Report(
        "gemini",
        "https://github.com/zed-industries/zed/issues/44875",
        "2025-12-15",
        'Unknown name "const"',
        tool,
        plain(a={"anyOf": [{**TEXT, "const": "x"}, NUMBER]}),
        A + "/anyOf/0/const",
    ),
    Report(
        "gemini",
        "https://github.com/router-for-me/CLIProxyAPI/issues/97",
        "2025-10-07",
        'Unknown name "$schema"',
        tool,
        {"$schema": "http://json-schema.org/draft-07/schema#", **plain(a=TEXT)},
        "/$schema",
    ),
    Report(
        "gemini",
        "https://github.com/pydantic/pydantic-ai/issues/1598",
        "2025-04-28",
        'Unknown name "$ref"',
        tool,
        {**plain(a={"$ref": "#/$defs/A"}), "$defs": {"A": TEXT}},
        A + "/$ref",
    ),
    Report(
        "gemini",
        "https://github.com/zed-industries/zed/issues/53919",
        None,
        "Proto field is not repeating, cannot start list",
        tool,
        plain(a={"type": ["string", "null"]}),
        A + "/type",
    ),
    Report(
        "gemini",
        "https://github.com/diegosouzapw/OmniRoute/pull/760",
        "2026-03-29",
        "enum: only allowed for STRING type",
        tool,
        plain(a={"type": "integer", "enum": [0, 1, 2]}),
        A + "/enum",
    ),
    Report(
        "gemini",
        "https://github.com/cline/cline/issues/7926",
        None,
        "items: missing field",
        tool,
        plain(a={"type": "array"}),
        A + "/type",
        True,
    ),
    Report(
        "gemini",
        "https://github.com/iBUHub/AIStudioToAPI/issues/154",
        "2026-05-05",
        "required[0]: property is not defined",
        tool,
        {**plain(a=TEXT), "required": ["b"]},
        "/required",
        True,
    ),
    Report(
        "gemini",
        "https://github.com/juspay/juspay-mcp/pull/132",
        "2026-05-27",
        "a ref loop of required fields was found",
        answer,
        {**closed(a={"$ref": "#/$defs/A"}), "$defs": {"A": BRANCH}},
        "/$defs/A/properties/left/anyOf/1/$ref",
        True,
    ),
]
# What the documents say is taken, some of which older reports show as refused.
TAKEN = [
    ("openai", closed(a={**TEXT, "default": "x", "minLength": 1, "pattern": "^[a-z]+$"})),
    ("openai", closed(a=array(minItems=2), b={**NUMBER, "exclusiveMinimum": 0})),
    (
        "openai",
        closed(a=array({"$ref": "#"}), b={"type": ["string", "null"], "enum": ["\t", None]}),
    ),
    ("openai", tool(plain(a={"oneOf": [TEXT, NUMBER]}, b={**TEXT, "format": "uri"}, c={}))),
    ("anthropic", {**closed(a={**TEXT, "format": "uri"}, b=array(minItems=1)), "required": []}),
    ("anthropic", array({"anyOf": [TEXT, {"enum": [1, None]}], "description": "either"})),
    ("anthropic", tool(plain(a={**TEXT, "pattern": "^(?!x)", "maxLength": 3}, b={"$ref": "#"}))),
    ("gemini", closed(a={"type": ["string", "null"]}, b=array({"$ref": "#"}))),
    (
        "gemini",
        tool(plain(a={**TEXT, "nullable": True, "pattern": "^a"}, b={**NUMBER, "minimum": 0})),
    ),
]


class ReportTest(ProgramTest):
    def errors(self, target, inputs):
        """For each input, the places of its errors, relative to its schema."""
        names = [self.write(f"{n}.json", value) for n, value in enumerate(inputs)]
        report = self.report(f"--to={target}", *names)
        self.assertCountEqual([each["file"] for each in report["constraints"]], names)
        found = {name: {} for name in names}
        of_patterns = [
            {**entry, **finding}
            for entry in report["entries"]
            for finding in entry["results"][0]["findings"]
        ]
        for finding in report["findings"] + of_patterns:
            if finding["severity"] == "error":
                place = finding["pointer"].removeprefix("/tools/0/inputSchema")
                found[finding["file"]][place] = finding["rule"]
        return list(found.values())

    def adapted(self, report):
        command = [PROGRAM, "adapt", f"--to={report.target}", *["--narrow"] * report.narrows, "-"]
        text = json.dumps(report.form(report.schema))
        run = subprocess.run(command, input=text, capture_output=True, text=True, timeout=TIMEOUT)
        # With 1, the application has checks left to make.
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return json.loads(run.stdout)

    def each_report(self, make_input):
        for target in ("openai", "anthropic", "gemini"):
            reports = [report for report in REPORTS if report.target == target]
            yield from zip(reports, self.errors(target, map(make_input, reports)))

    def test_each_is_refused_where_its_error_says(self):
        for report, errors in self.each_report(lambda report: report.form(report.schema)):
            with self.subTest(report.link, error=report.error):
                self.assertIn(errors.get(report.pointer), REFUSALS, errors)

    def test_each_passes_after_adapt(self):
        for report, errors in self.each_report(self.adapted):
            with self.subTest(report.link, error=report.error):
                self.assertEqual(errors, {})

    def test_what_the_services_take_is_not_refused(self):
        for target, value in TAKEN:
            with self.subTest(target, value=value):
                self.assertEqual(self.errors(target, [value]), [{}])

    def test_the_older_openai_refuses_what_it_took_later(self):
        (errors,) = self.errors("openai@2025-03-22", [TAKEN[0][1]])
        self.assertEqual(set(errors), {A + "/default", A + "/minLength", A + "/pattern"})
