"""Keywords beside branches, large combinations of schemas, and references by name."""

import json

from limits_support import LimitTest, limit_to, starts_with
from support import ProgramTest

NULL = {"type": "null"}
STRING = {"type": "string"}
INTEGER = {"type": "integer"}
STRINGS = {"type": "array", "items": STRING}
DRAFT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def branch_readers(schema):
    """The backends that read the branches and nothing beside them."""
    return ["xgrammar"] if "properties" in schema else ["xgrammar", "outlines"]


def object_of(**members):
    return {"type": "object", "properties": members}


def chain(length, last):
    """A walk that follows every reference meets `last` 2**length times."""
    links = {f"d{i}": {"allOf": [{"$ref": f"#/$defs/d{i + 1}"}] * 2} for i in range(length)}
    return {"$ref": "#/$defs/d0", "$defs": {**links, f"d{length}": last}}


class SchemaTest(ProgramTest):
    def findings(self, schema, target):
        """As (pointer, rule), notes included."""
        report = self.report(self.write("s.json", {**DRAFT, **schema}), "-j1", "--to", target)
        self.assertEqual(len(report["constraints"]), 1)
        return [(found["pointer"], found["rule"]) for found in report["findings"]]


class ImplicationTest(SchemaTest):
    def assert_lost(self, keyword, schema, targets=None):
        for target in targets or branch_readers(schema):
            with self.subTest(schema=schema, target=target):
                self.assertIn(f"/{keyword}", dict(self.findings(schema, target)))

    def test_what_every_branch_implies_is_clean(self):
        named = {**object_of(a=STRING), "required": ["a"]}
        for branch, beside in [
            (STRINGS, {"items": STRING}),
            (STRINGS, {"items": {"type": ["string", "integer"]}}),
            ({**STRINGS, "maxItems": 2}, {"maxItems": 3}),
            ({"enum": [2, 4]}, {"multipleOf": 2}),
            ({"$ref": "#/$defs/s"}, {"items": STRING, "$defs": {"s": STRINGS}}),
            (named, {"required": ["a"]}),
            (named, {"properties": {"a": STRING, "b": INTEGER}}),
            (named, {"additionalProperties": STRING}),
            (named, {"unevaluatedProperties": False}),
        ]:
            for target in branch_readers(beside):
                for choice in ("anyOf", "oneOf"):
                    with self.subTest(beside=beside, target=target, choice=choice):
                        schema = {choice: [branch, NULL], **beside}
                        # That `b` can never appear is another matter.
                        rules = {rule for _, rule in self.findings(schema, target)}
                        self.assertEqual(rules - {"lost-document"}, set())

    def test_a_server_that_chooses_finds_it_clean(self):
        schema = {"anyOf": [STRINGS, NULL], "items": STRING}
        self.assertEqual(self.findings(schema, "vllm/auto"), [])

    def test_what_one_branch_lets_through_is_lost(self):
        for branch, keyword, value in [
            ({"type": "array", "items": INTEGER}, "items", STRING),  # [0]
            ({**STRINGS, "prefixItems": [INTEGER]}, "items", STRING),  # [0]
            ({**STRINGS, "maxItems": 4}, "maxItems", 3),
            ({**INTEGER, "minimum": 0}, "exclusiveMinimum", 0),
            ({"enum": [2, 3]}, "multipleOf", 2),
            (object_of(a=STRING, b=STRING), "required", ["a"]),  # {"b": ""}
            (object_of(a=STRING), "properties", {"a": INTEGER}),
            ({"type": "object", "additionalProperties": STRING}, "properties", {"a": INTEGER}),
            # Only the `properties` beside it excuse a member.
            (
                {**object_of(a=STRING), "additionalProperties": False},
                "additionalProperties",
                False,
            ),
        ]:
            self.assert_lost(keyword, {"anyOf": [NULL, branch], keyword: value})

    def test_a_bare_type_is_any_value_of_it(self):
        """The real xgrammar 0.2.9 takes [1] and {"a": 1} for these."""
        for name, keyword, value in [
            ("array", "items", STRING),
            ("array", "unevaluatedItems", False),
            ("object", "properties", {"a": STRING}),
            ("object", "additionalProperties", STRING),
        ]:
            for branch in ({"type": name}, {"type": name, "title": "t"}, {"type": [name, "null"]}):
                self.assert_lost(keyword, {"anyOf": [branch, NULL], keyword: value})

    def test_a_bound_that_the_backend_ignores_implies_nothing(self):
        schema = {"anyOf": [{**INTEGER, "minimum": 5}, NULL], "minimum": 3}
        self.assertEqual(self.findings(schema, "xgrammar"), [])
        self.assert_lost("minimum", schema, ["outlines"])

    def test_a_repeated_keyword_that_is_lost_is_reported_in_the_branch(self):
        schema = {"anyOf": [{**STRINGS, "uniqueItems": True}, NULL], "uniqueItems": True}
        self.assert_lost("anyOf/0/uniqueItems", schema)

    def test_schemas_that_share_a_member_are_proved_apart(self):
        """The backend emits {"b": {"x": ""}}, which `b` forbids and `a` would allow."""
        name = self.write(
            "s.yaml",
            f"""
            $schema: {DRAFT["$schema"]}
            $defs:
              closed: &closed {{additionalProperties: false}}
              x: &x {json.dumps(object_of(x=STRING))}
            anyOf: [{{type: object, properties: {{a: *x, b: *x}}}}]
            properties:
              a: {{<<: *closed, properties: {{x: {{}}}}}}
              b: {{<<: *closed}}
            """,
        )
        findings = self.report(name, "--to=xgrammar")["findings"]
        self.assertEqual([found["pointer"] for found in findings], ["/properties"])

    def test_equal_constants_too_deep_to_compare_are_not_apart(self):
        deep = json.loads("[" * 60 + "]" * 60)
        self.assert_lost("oneOf", {"oneOf": [{"const": deep}, {"const": deep}]}, ["xgrammar"])


class SizeTest(SchemaTest, LimitTest):
    COUNT = 20_000

    def execute(self, command, status, **options):
        if starts_with(128):
            options.setdefault("preexec_fn", limit_to(128))
        return super().execute(command, status, **options)

    def test_a_chain_that_doubles_at_each_link(self):
        for length in (12, 100):
            self.assertEqual(self.findings(chain(length, object_of(a=STRING)), "guidance"), [])

    def test_a_contradiction_at_the_end_of_a_chain(self):
        schema = {**chain(100, STRING), **INTEGER}
        self.assertIn(("/$ref", "unsupported-keyword"), self.findings(schema, "guidance"))

    def test_a_search_that_is_cut_off_is_not_clean(self):
        schema = chain(30, {"const": "a"})
        schema = {"allOf": [{"$ref": schema.pop("$ref")}, {"const": "b"}], **schema}
        self.assertIn(("/allOf", "unproved"), self.findings(schema, "guidance"))

    def test_many_members_of_all_of(self):
        """The real llguidance 1.9.1 finds such schemas too large."""
        numbers = range(self.COUNT)
        definitions = {f"d{i}": object_of(**{f"p{i}": STRING}) for i in numbers}
        for name, schema in {
            "minimum": {"allOf": [{"minimum": i} for i in numbers]},
            "properties": {"allOf": list(definitions.values())},
            "enum": {"allOf": [{"enum": ["a", f"c{i}"]} for i in numbers]},
            "$ref": {
                "allOf": [{"$ref": f"#/$defs/{key}"} for key in definitions],
                "$defs": definitions,
            },
        }.items():
            with self.subTest(name):
                found = self.findings(schema, "guidance")
                self.assertIn(("/allOf", "unproved"), found)
                self.assertLessEqual(
                    set(found), {("/allOf", "unproved"), ("", "unsupported-keyword")}
                )
                self.assertIn("/allOf", dict(self.findings(schema, "xgrammar")))

    def test_a_contradiction_in_the_last_member(self):
        members = [{"enum": ["a", f"c{i}"]} for i in range(self.COUNT)]
        found = self.findings({"allOf": [*members, {"const": "b"}]}, "guidance")
        self.assertIn(("/allOf", "unsupported-keyword"), found)

    def test_where_the_real_backend_gives_up_merging(self):
        """llguidance 1.9.1 takes the first count of members, and not the second."""
        for member, taken, refused in [
            (lambda i: {"enum": ["a", f"c{i}"]}, 10, 15),
            (lambda i: {"minimum": i}, 500, 1000),
            (lambda i: object_of(**{f"p{i}": STRING}), 200, 320),
            (lambda i: object_of(**{f"p{i}_{j}": STRING for j in range(50)}), 30, 42),
        ]:
            for count, expected in ((taken, []), (refused, [("/allOf", "unproved")])):
                with self.subTest(count):
                    schema = {"allOf": [member(i) for i in range(count)]}
                    self.assertEqual(self.findings(schema, "guidance"), expected)

    def test_many_branches_beside_many_properties(self):
        """Steps are limited, so a proof that paired them all would end in a warning."""
        members = {f"p{i}": STRING for i in range(self.COUNT)}
        branches = [object_of(**{name: STRING}) for name in members]
        schema = {"anyOf": branches, "properties": members}
        self.assertEqual(self.findings(schema, "xgrammar"), [])
        branches.append(object_of(p0=INTEGER))
        self.assertEqual(self.findings(schema, "xgrammar"), [("/properties", "ignored-keyword")])


DIGIT = {"type": "string", "pattern": "^[0-9]$"}


class AnchorTest(ProgramTest):
    def contradicted(self, reference, definitions, **examples):
        schema = {**object_of(a=reference), "$defs": definitions}
        name = self.write("i.json", {"schemas": [{"schema": schema, **examples}]})
        return [
            finding["example"]["value"]
            for (result,) in self.entries("results", name, "--to=guidance")
            for finding in result["findings"]
            if finding["rule"] == "example-contradicted"
        ]

    def test_examples_reach_a_pattern_by_its_name(self):
        for reference, name in [
            ({"$ref": "#digit"}, {"$anchor": "digit"}),
            ({"$ref": "#d%69git"}, {"$anchor": "digit"}),
            ({"$ref": "#digit"}, {"$id": "#digit"}),
            ({"$dynamicRef": "#digit"}, {"$dynamicAnchor": "digit"}),
            ({"anyOf": [{"$ref": "#digit"}, NULL]}, {"$anchor": "digit"}),
        ]:
            with self.subTest(reference=reference, name=name):
                accept = [{"a": "1"}, {"a": "x"}]
                found = self.contradicted(reference, {"d": {**name, **DIGIT}}, accept=accept)
                self.assertEqual(found, ["x"])

    def test_a_rejected_example_that_the_target_takes(self):
        digit = {"$anchor": "digit", "type": "string", "pattern": r"^\d$"}
        schema = {**object_of(a={"$ref": "#digit"}), "$defs": {"d": digit}}
        name = self.write("i.json", {"schemas": [{"schema": schema, "reject": [{"a": "٣"}]}]})
        ((result,),) = self.entries("results", name, "--to=python")
        self.assertIn("example-gained", [found["rule"] for found in result["findings"]])

    def test_other_names_and_data_are_not_followed(self):
        definitions = {
            "d": {"$anchor": "digit", **DIGIT},
            "s": {"$anchor": "text", **STRING, "default": {"$anchor": "digit"}},
        }
        accept = [{"a": "x"}]
        self.assertEqual(self.contradicted({"$ref": "#text"}, definitions, accept=accept), [])
        self.assertEqual(self.contradicted({"$ref": "#digit"}, definitions, accept=accept), ["x"])
