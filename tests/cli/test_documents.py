"""Where constraints stand in JSON and YAML, and where they do not."""

import json

from support import ProgramTest

SCHEMA = {"type": "object", "properties": {"id": {"type": "string", "pattern": "a"}}}
INNER = "/properties/id/pattern"
FUNCTION = {"name": "f", "parameters": SCHEMA}

OPENAPI_3 = """\
openapi: 3.1.0
info: {title: t, x-logs: {schema: {pattern: no}}}
paths:
  /orders/{id}:
    parameters:
      - {name: id, in: path, schema: {pattern: path}, example: {schema: {pattern: no}}}
    post:
      requestBody:
        content:
          application/json:
            schema: {propertyNames: {$ref: '#/components/schemas/Key'}}
            examples: {one: {value: {type: string, pattern: no}}}
      responses:
        default:
          headers: {x-request-id: {schema: {pattern: header}}}
      callbacks:
        done: {'{$url}': {post: {parameters: [{schema: {pattern: callback}}]}}}
components:
  parameters:
    schema: {name: schema, in: query, schema: {pattern: shared}}
  schemas:
    Key: {pattern: key}
    example: {properties: {pattern: {pattern: model, default: {pattern: no}}}}
"""
OPENAPI_2 = """\
swagger: "2.0"
schemes: [https]
paths:
  /a:
    get:
      parameters:
        - {name: a, in: query, type: string, pattern: query}
        - {name: b, in: query, type: array, items: {type: string, pattern: item}}
        - {name: c, in: body, schema: {pattern: body}}
      responses:
        200: {headers: {ETag: {type: string, pattern: header}}}
definitions:
  Order: {pattern: model}
"""
UNRELATED = {
    "ci.yml": "on: push\njobs: {a: {steps: [{uses: x, with: {pattern: 'dist-*'}}]}}\n",
    "logging.yaml": "level: info\npattern: '%d [%p'\n",
    "appender.yaml": "type: console\npattern: '%d [%p'\n",
    "properties.yaml": "name: x\nproperties: {logging: {pattern: '%d [%p'}}\n",
    "hooks.yaml": "repos: [{repo: local, hooks: [{id: a, pattern: '(?=', types: [text]}]}]\n",
    "rule.yaml": "id: no-eval\ndescription: d\npattern: eval(...)\n",
    "rules.yaml": "- {id: a, pattern: '(?='}\n- {pattern: '*.py'}\n",
    "prometheus.yml": "relabel_configs: [{regex: '(?=', action: drop}]\n",
    "scanner.yaml": "title: t\nregexes: ['(?=']\n",
    "switches.yaml": "features: {guided_regex: true}\n",
    "database.yaml": "schemas: [public]\n",
    "list.yaml": "kind: List\nitems: [{pattern: '*'}]\n",
    "tasks.jsonc": '// c\n{"tasks": [{"problemMatcher": {"pattern": {"regexp": "("}}}],}',
    "editor.json": '{"$schema": "https://example.com/s.json", "pattern": "**/*.js"}',
    "package.json": '{"name": "x", "type": "module", "dependencies": {"pattern": "^1.0"}}',
    "helm.yaml": "{{- if .Values.x }}\nkind: {{ include 'a' . | quote }}: x\n{{- end }}\n",
    "latin1.json": b'{"caf\xe9": 1}',
    "empty.json": "",
    "number.json": "1",
}


class PlaceTest(ProgramTest):
    def found(self, *arguments, **options):
        entries = self.report("--to=ecma", *arguments, **options)["entries"]
        return [
            (e["pointer"], e["pattern"], e["context"], e["from"].split("@")[0]) for e in entries
        ]

    def test_every_place_of_a_schema(self):
        pointers = """
            /structured_outputs/json /guided_json /json_schema /sampling_params/json_schema
            /extra_body/structured_outputs/json /body/response_format/json_schema/schema
            /response_format/json_schema/schema /text/format/schema /output_config/format/schema
            /tools/0/input_schema /result/tools/0/inputSchema /0/inputSchema /input_schema
            /tools/0/toolSpec/inputSchema/json /params/tools/0/input_schema /0 /Order
        """.split()
        for pointer in pointers:
            with self.subTest(pointer):
                value = SCHEMA
                for key in reversed(pointer.split("/")[1:]):
                    value = [value] if key == "0" else {key: value}
                self.assertEqual(
                    self.found(self.write("r.json", value)),
                    [(pointer + INNER, "a", "schema", "ecma")],
                )

    def test_tools_of_both_openai_apis(self):
        tools = [{"type": "function", "function": FUNCTION}, {"type": "function", **FUNCTION}]
        self.assertEqual(
            self.entries("pointer", self.write("r.json", {"tools": tools})),
            ["/tools/0/function/parameters" + INNER, "/tools/1/parameters" + INNER],
        )

    def test_every_place_of_a_regex(self):
        requests = {
            "/structured_outputs/regex": {"structured_outputs": {"regex": "a", "json": None}},
            "/guided_regex": {"guided_regex": "a", "structured_outputs": {"regex": None}},
            "/extra_body/regex": {"extra_body": {"regex": "a"}},
            "/sampling_params/regex": {"text": "t", "sampling_params": {"regex": "a"}},
            "/body/regex": {"body": {"model": "m", "messages": [], "regex": "a"}},
        }
        for pointer, request in requests.items():
            with self.subTest(pointer):
                self.assertEqual(
                    self.found(self.write("r.json", request)), [(pointer, "a", "regex", "python")]
                )

    def test_types_in_capitals(self):
        tool = {"name": "f", "parameters": {"type": "STRING", "pattern": "a"}}
        self.assertEqual(self.entries("pattern", self.write("t.json", [tool])), ["a"])

    def test_openapi(self):
        found = self.found(self.write("3.yaml", OPENAPI_3))
        self.assertEqual(
            [entry[1] for entry in found], ["path", "header", "callback", "shared", "key", "model"]
        )
        self.assertEqual(found[4], ("/components/schemas/Key/pattern", "key", "key", "ecma"))
        self.assertEqual(
            self.entries("pattern", self.write("2.YML", OPENAPI_2)),
            ["query", "item", "body", "header", "model"],
        )

    def test_a_caret_goes_through_both_layers_of_escapes(self):
        schema = json.dumps({"title": 'é"', "pattern": r"^\.é(?=x)x$"})
        line = json.dumps({"structured_outputs": {"json": schema}})
        output = self.rxcompat("check", self.write("r.json", line), "--to=guidance", status=1)
        self.assertIn(f"r.json:1:{line.index('(?=') + 1}: error[lookaround]", output.stdout)
        self.assertEqual(self.entries("pattern", "r.json"), [r"^\.é(?=x)x$"])

    def test_a_schema_in_a_yaml_block(self):
        self.write("r.yaml", 'guided_json: |\n  {"type": "string",\n   "pattern": "a"}\n')
        (entry,) = self.report("r.yaml")["entries"]
        self.assertEqual((entry["line"], entry["column"]), (3, 16))

    def test_a_fault_within_a_string_has_its_place(self):
        line = json.dumps({"guided_json": '{"pattern": oops}'})
        result = self.rxcompat("check", self.write("r.json", line), status=1)
        self.assertIn(f"r.json:1:{line.index('oops') + 1}: error[invalid-json]", result.stdout)

    def test_a_broken_line_of_a_batch_costs_no_other(self):
        line = json.dumps({"custom_id": "1", "body": {"guided_regex": "a"}})
        for name in ("b.JSONL", "b.ndjson"):
            self.write(name, "\r\n".join([line, line[:-2], "", "a log line", line]))
            report = self.report(name, status=2)
            self.assertEqual([entry["line"] for entry in report["entries"]], [1, 5])
            self.assertEqual([error["line"] for error in report["errors"]], [2])

    def test_a_record_that_is_cut_before_its_constraint(self):
        line = json.dumps({"body": {"prompt": "p", "guided_regex": "a"}})
        report = self.report(self.write("b.jsonl", line + "\n" + line[:20]), status=2)
        self.assertEqual([error["line"] for error in report["errors"]], [2])

    def test_aliases_are_entered_once(self):
        text = "x: &a {guided_regex: a}\n" + "y: &b [*a, *a]\nz: &a [*b, *b]\n" * 50
        self.assertEqual(self.entries("pattern", self.write("r.yaml", text)), ["a"])


class UnrelatedTest(ProgramTest):
    def test_other_files_pass_quietly_named_or_not(self):
        for name, content in UNRELATED.items():
            self.write(name, content)
        for path in sorted({*UNRELATED, "."} - {"empty.json"}):
            with self.subTest(path):
                result = self.rxcompat("check", path)
                self.assertRegex(result.stdout, r"\AFound 0 patterns, so nothing was checked.*\n\Z")
                self.assertEqual(result.stderr, "")

    def test_notes_say_what_did_not_parse(self):
        result = self.rxcompat("check", "--notes", self.write("a.json", "{"))
        self.assertIn("skipped a.json:1:2: invalid JSON", result.stderr)


class StandardInputTest(ProgramTest):
    def test_json_and_yaml(self):
        for text in ('{"guided_regex": "a"}', "---\nkind: x\n---\nguided_regex: a\n"):
            self.assertEqual(self.entries("file", "-", input=text), ["<stdin>"])

    def test_a_name_gives_the_kind_and_the_settings(self):
        self.write("d/.rxcompat.yaml", "targets: rust\nexclude: old.json\n")
        text = '{"guided_regex": "a"}'
        (entry,) = self.report("-", "--stdin-filename=d/new/r.json", input=text)["entries"]
        self.assertEqual((entry["file"], len(entry["results"])), ("d/new/r.json", 1))
        self.assertEqual(self.entries("file", "-", "--stdin-filename=d/old.json", input=text), [])

    def test_a_failed_producer_does_not_pass(self):
        for text, message in (("", "the input is empty"), ('{"type": ', "invalid JSON")):
            self.assertIn(message, self.rxcompat("check", "-", input=text, status=2).stderr)
