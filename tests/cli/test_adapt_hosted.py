"""adapt and fix for the hosted APIs: the result is accepted, and is what it is said to be."""

import json
import subprocess

from support import ENVIRONMENT, PROGRAM, TIMEOUT
from test_adapt import INTEGER, STRING, AdaptTest, closed, needs_jsonschema

# isort: split
from conformance.adaptations import Adaptation, objections
from conformance.schema_documents import generate_documents
from conformance.schema_generator import generate_schemas
from conformance.validity import is_valid

NULL = {"type": "null"}


def record(**properties):
    return {**closed(**properties), "required": list(properties)}


def tools(schema):
    return {"tools": [{"name": "act", "inputSchema": schema}]}


def checks(answer):
    return [check["pointer"] for check in answer["unenforced"]]


class HostedTest(AdaptTest):
    def accepted(self, value, target, *options):
        """The answer of adapt, whose result `check` does not reject."""
        name = self.write("input.json", value)
        command = [PROGRAM, "adapt", "--format=json", f"--to={target}", *options, name]
        run = subprocess.run(
            command, capture_output=True, cwd=self.directory, env=ENVIRONMENT, timeout=TIMEOUT
        )
        answer = json.loads(run.stdout)
        self.assertEqual(run.returncode, int(bool(answer["unenforced"])))
        self.assertIs(answer["refused"], False)
        self.rxcompat("check", f"--to={target}", self.write("result.json", answer["adapted"]))
        return answer

    def assert_allows(self, schema, allowed, refused):
        self.assertEqual([one for one in allowed if not is_valid(schema, one)], [], schema)
        self.assertEqual([one for one in refused if is_valid(schema, one)], [], schema)


@needs_jsonschema
class Objects(HostedTest):
    def test_only_as_many_enums_go_as_the_limit_asks(self):
        # OpenAI takes 1,000 values. The largest enum goes first, and then those in front.
        fields = {f"f{i}": {**STRING, "enum": list("abcde")} for i in range(300)}
        answer = self.accepted(record(**fields, z={**STRING, "enum": list("abcdef")}), "openai")
        gone = ["z", *list(fields)[:100]]
        self.assertEqual(checks(answer), [f"/properties/{name}/enum" for name in gone])

    def test_an_open_object_is_closed_even_without_narrow(self):
        schema = {"type": "object", "properties": {"a": STRING}, "required": ["a"]}
        for target in ("openai", "anthropic"):
            answer = self.accepted(schema, target)
            self.assertEqual(answer["adapted"], record(a=STRING))
            self.assertEqual((answer["relation"], checks(answer)), ("narrows", []))

    def test_an_optional_member_takes_null_which_the_application_removes(self):
        answer = self.accepted({**closed(a=STRING, b={"enum": ["x"]}), "required": []}, "openai")
        self.assertEqual((answer["relation"], checks(answer)), ("changes", ["/properties"]))
        self.assertIn("remove 'a', 'b' where null", answer["unenforced"][0]["message"])
        self.assert_allows(
            answer["adapted"],
            [{"a": None, "b": None}, {"a": "", "b": "x"}],
            [{}, {"a": 1, "b": None}, {"a": None, "b": "y"}],
        )

    def test_only_an_undeclared_name_is_no_longer_required(self):
        schema = {**closed(name=STRING, age=INTEGER), "required": ["name", "agee"]}
        answer = self.accepted(schema, "openai")
        self.assert_allows(
            answer["adapted"], [{"name": "", "age": None}], [{"name": None, "age": 1}]
        )
        change = {"relation": "widens", "message": "no longer requires 'agee'"}
        self.assertIn({"pointer": "/required", **change}, answer["changes"])
        self.assertIn("'agee' left out", answer["unenforced"][0]["message"])

    def test_with_narrow_it_is_only_required(self):
        answer = self.accepted(closed(a=STRING), "openai", "--narrow")
        self.assertEqual((answer["adapted"], checks(answer)), (record(a=STRING), []))

    def test_one_that_takes_null_leaves_no_check(self):
        answer = self.accepted(closed(a={"anyOf": [STRING, NULL]}), "openai")
        self.assertEqual((answer["relation"], checks(answer)), ("narrows", []))

    def test_a_recursion_can_still_end_with_narrow(self):
        answer = self.accepted(closed(next={"$ref": "#"}), "openai", "--narrow")
        self.assert_allows(answer["adapted"], [{"next": {"next": None}}], [{"next": 1}])

    def test_a_map_becomes_a_list_of_pairs(self):
        answer = self.accepted(
            record(m={"type": "object", "additionalProperties": INTEGER}), "anthropic"
        )
        self.assertEqual((answer["relation"], checks(answer)), ("changes", ["/properties/m"]))
        self.assert_allows(
            answer["adapted"],
            [{"m": [{"key": "k", "value": 1}]}],
            [{"m": [{"key": "k", "value": ""}]}],
        )

    def test_branches_are_merged_before_they_are_closed(self):
        parts = [{"type": "object", "properties": {n: STRING}, "required": [n]} for n in "ab"]
        for target in ("openai", "anthropic"):
            adapted = self.accepted(record(v={"allOf": parts}), target)["adapted"]
            self.assert_allows(adapted, [{"v": {"a": "", "b": ""}}], [{"v": {"a": ""}}])


@needs_jsonschema
class Top(HostedTest):
    def test_a_list_is_wrapped_and_its_recursion_is_not(self):
        schema = {"type": "array", "items": {"anyOf": [STRING, {"$ref": "#"}]}}
        answer = self.accepted(schema, "openai")
        self.assertEqual((answer["relation"], checks(answer)), ("changes", [""]))
        self.assert_allows(
            answer["adapted"], [{"value": ["a", ["b"]]}], [{"value": [{"value": []}]}]
        )

    def test_a_union_of_objects_becomes_one(self):
        union = {"type": "object", "anyOf": [record(k=STRING, a=STRING), record(k=INTEGER)]}
        answer = self.accepted(tools(union), "anthropic")
        self.assertEqual(answer["relation"], "widens")
        self.assertIn("/tools/0/inputSchema/anyOf", checks(answer))
        self.assert_allows(
            answer["adapted"]["tools"][0]["inputSchema"],
            [{"k": "", "a": ""}, {"k": 1}],
            [{"a": ""}, {"k": None}, {"k": 1, "b": 1}],
        )


@needs_jsonschema
class Keywords(HostedTest):
    def test_a_list_gets_items(self):
        answer = self.accepted(tools(closed(ids={"type": "array"})), "openai")
        self.assertEqual(answer["adapted"], tools(closed(ids={"type": "array", "items": {}})))
        self.assertEqual(answer["relation"], "preserves")

    def test_a_description_survives_beside_a_reference(self):
        schema = {**record(a={"$ref": "#/$defs/s", "description": "d"}), "$defs": {"s": STRING}}
        answer = self.accepted(schema, "openai")
        self.assertEqual(answer["relation"], "preserves")
        self.assertEqual(answer["adapted"]["properties"]["a"]["description"], "d")

    def test_refused_bounds_are_left_to_the_application(self):
        answer = self.accepted(record(n={"type": "number", "minimum": 1}), "anthropic")
        self.assertEqual(
            (answer["relation"], checks(answer)), ("widens", ["/properties/n/minimum"])
        )
        self.assertRegex(
            answer["unenforced"][0]["message"], "^left out, as Anthropic .* would reject"
        )

    def test_a_constant_keeps_its_type(self):
        answer = self.accepted(record(k={**STRING, "const": "x"}), "gemini")
        self.assertEqual(answer["adapted"]["properties"]["k"], {**STRING, "enum": ["x"]})

    def test_recursion_ends_where_it_is_refused(self):
        answer = self.accepted(record(all={"type": "array", "items": {"$ref": "#"}}), "anthropic")
        self.assert_allows(answer["adapted"], [{"all": [{"all": [{"all": []}]}]}], [{"all": [1]}])

    def test_a_required_list_is_left_out_of_the_last_level(self):
        node = {"$ref": "#/$defs/n"}
        schema = {**node, "$defs": {"n": record(kids={"type": "array", "items": node})}}
        answer = self.accepted(schema, "anthropic")
        self.assertEqual(
            (answer["relation"], checks(answer)), ("changes", ["/$defs/n/properties/kids"])
        )
        deepest = {"kids": [{"kids": [{}]}]}
        self.assert_allows(answer["adapted"], [deepest], [{}, {"kids": [{}]}])
        fields = ("adapted", "relation", "changes", "unenforced")
        result = Adaptation(schema, *(answer[name] for name in fields))
        self.assertEqual(list(objections(result, [deepest])), [])
        del schema["$defs"]["n"]["additionalProperties"]
        self.assertEqual(len(checks(self.accepted(schema, "openai,anthropic"))), 1)

    def test_no_recursion_ends_in_a_boolean_schema(self):
        node = {"$ref": "#/$defs/n"}
        nodes = {"type": "array", "items": node}
        ends = [
            closed(v=STRING, k=node),
            closed(v=STRING, k=nodes),
            record(k={"anyOf": [nodes, NULL]}),
            record(k={**nodes, "type": ["array", "null"]}),
            record(k={"type": "array", "items": nodes}),
            {"anyOf": [STRING, nodes]},
            nodes,
        ]
        for end in ends:
            schema = {**record(top=node), "$defs": {"n": end}}
            for value, *options in (schema, "anthropic"), (tools(schema), "gemini", "--narrow"):
                with self.subTest(end=end, options=options):
                    text = json.dumps(self.accepted(value, *options)["adapted"])
                    self.assertNotRegex(text, '(?<!"additionalProperties":) (false|true)')

    def test_tools_that_are_not_strict_are_accepted_and_share_a_line(self):
        listed = [{"name": name, "inputSchema": closed(a=STRING)} for name in "abc"]
        self.assertEqual(len(checks(self.accepted({"tools": listed}, "openai"))), 3)
        run = self.rxcompat("adapt", "--to=openai", "input.json", status=1)
        line, summary = run.stderr.splitlines()
        self.assertRegex(line, "/tools/0/inputSchema and 2 more: OpenAI .* accepts this")
        self.assertIn("No hosted target refuses it.", summary)

    def test_a_refused_name_is_not_called_accepted(self):
        name = self.write("input.json", {"tools": [{"name": "a b", "inputSchema": closed()}]})
        run = self.rxcompat("adapt", "--format=json", "--to=openai", name, status=1)
        self.assertIs(json.loads(run.stdout)["refused"], True)

    def test_the_openapi_subset(self):
        schema = {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "type": "object",
            "properties": {
                "k": {"const": "x"},
                "r": {"$ref": "#/definitions/r"},
                "n": {"type": "integer", "exclusiveMinimum": 0},
                "f": {"type": "number", "exclusiveMaximum": 1},
            },
            "definitions": {"r": {"type": ["string", "integer"]}},
        }
        answer = self.accepted(tools(schema), "gemini")
        self.assertIn("/tools/0/inputSchema/properties/f/exclusiveMaximum", checks(answer))
        self.assert_allows(
            answer["adapted"]["tools"][0]["inputSchema"],
            [{"k": "x", "r": 1, "n": 1, "f": 0.5}, {"r": ""}],
            [{"k": "y"}, {"r": None}, {"n": 0}, {"f": 1.5}],
        )

    def test_a_refusal_that_is_left_is_named(self):
        name = self.write("input.json", record(**{f"m{i}": STRING for i in range(5001)}))
        run = self.rxcompat("adapt", "--to=openai", name, status=1)
        self.assertIn("no rewrite mends this", run.stderr)
        self.assertIn("A target still refuses it.", run.stderr)

    def test_generated_schemas_for_several_targets_at_once(self):
        targets = ("openai", "anthropic,xgrammar", "openai,anthropic,gemini")
        for i, case in enumerate(generate_schemas(24, 19)):
            with self.subTest(schema=case.schema):
                answer = self.accepted(case.schema, targets[i % 3], *["--narrow"] * (i % 2))
                fields = ("adapted", "relation", "changes", "unenforced")
                result = Adaptation(case.schema, *(answer[name] for name in fields))
                documents = generate_documents(result.adapted, 10, i, slips=0)
                documents += generate_documents(case.schema, 10, i, slips=0)
                self.assertEqual(list(objections(result, documents)), [])


class Fix(HostedTest):
    def test_a_file_is_narrowed_only_when_asked(self):
        schema = {"type": "object", "properties": {"a": STRING}}
        name = self.write("schema.json", schema)
        self.rxcompat("fix", "--to=openai", name, status=1)
        self.assertEqual(json.loads((self.directory / name).read_text()), schema)
        self.rxcompat("fix", "--narrow", "--to=openai", name)
        self.assertEqual(json.loads((self.directory / name).read_text()), record(a=STRING))
