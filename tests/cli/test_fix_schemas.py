"""What `fix` does to the keywords of a schema file. The jsonschema package judges the meaning."""

import codecs
import itertools
import json
from textwrap import dedent

import jsonschema
from support import ProgramTest

# Xgrammar ignores an allOf of several schemas, and guidance enforces what these merge into.
TO = "--to=xgrammar,guidance"
MERGED = {"type": "integer", "minimum": 1, "maximum": 9}
SPLIT = {"allOf": [{"type": "integer", "minimum": 1}, {"maximum": 9}]}
# Xgrammar cannot keep items apart, so only a list of at most one is safe.
UNIQUE = {"type": "array", "items": {"type": "integer"}, "uniqueItems": True}
PIECES = [None, True, 0, 1, 5, 9, 10, 1.5, "", "a", [], [1], [1, 1], [1, 2], {}]
SPLIT_YAML = "allOf: [{type: integer, minimum: 1}, {maximum: 9}]"


def holder(**properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


def allowed(schema):
    validator = jsonschema.validators.validator_for(schema)(schema)
    documents = PIECES + [{"a": a, "b": b} for a, b in itertools.product(PIECES, repeat=2)]
    documents += [{name: piece} for name in "ab" for piece in PIECES]
    return {json.dumps(d) for d in documents if validator.is_valid(d)}


class SchemaCase(ProgramTest):
    def read(self, name):
        return (self.directory / name).read_bytes()

    def fixed(self, name, content, *options, status=0):
        """The file's bytes after `fix`, which a second run must leave."""
        self.output = self.rxcompat("fix", TO, *options, self.write(name, content), status=status)
        after = self.read(name)
        self.rxcompat("fix", TO, *options, name, status=status)
        self.assertEqual(self.read(name), after)
        return after

    def fixed_value(self, schema, *options, status=0):
        return json.loads(self.fixed("s.json", schema, *options, status=status))

    def assert_becomes(self, name, before, after, *options, status=0):
        result = self.fixed(name, dedent(before), *options, status=status)
        self.assertEqual(result.decode(), dedent(after))

    def assert_left(self, name, content, reason, *options, status=1):
        before = self.read(self.write(name, content))
        self.assertEqual(self.fixed(name, content, *options, status=status), before)
        self.assertIn(reason, self.output.stdout)


class MeaningTest(SchemaCase):
    def test_exact_rewrites_allow_the_same_documents(self):
        for inner in (
            SPLIT,
            {"type": "integer", "anyOf": [{"maximum": 0}, {"minimum": 9}]},
            {"type": "integer", "enum": [1, 5, "a"], "minimum": 2},
            {"allOf": [{"$ref": "#/$defs/n"}, {"maximum": 5}]},
        ):
            with self.subTest(inner):
                before = {**holder(a=inner), "$defs": {"n": {"type": "integer"}}}
                after = self.fixed_value(before)
                self.assertNotEqual(after, before)
                self.assertEqual(allowed(after), allowed(before))
                self.assertEqual(after["$defs"], before["$defs"])
                self.rxcompat("check", TO, "s.json")

    def test_no_constraint_is_dropped(self):
        after = self.fixed_value(holder(a=SPLIT, b=UNIQUE), status=1)
        self.assertEqual(after, holder(a=MERGED, b=UNIQUE))

    def test_narrowing_is_only_on_request(self):
        before = holder(a=UNIQUE)
        self.assertLess(allowed(self.fixed_value(before, "--narrow")), allowed(before))
        self.assertIn("rewrote (narrows): /properties/a/uniqueItems: ", self.output.stdout)

    def test_patterns_and_keywords_are_fixed_in_one_run(self):
        before = holder(a={"type": "string", "pattern": r"^\d{6}$"}, b=SPLIT)
        after = self.fixed_value(before, "--to=outlines")
        self.assertNotIn("allOf", after["properties"]["b"])
        self.assertEqual(allowed(after), allowed(before))
        self.assertEqual(after["properties"]["a"]["pattern"], "^[0-9]{6}$")

    def test_a_keyword_of_a_later_schema_is_fixed_with_a_pattern_of_the_first(self):
        def tools(pattern, number):
            schemas = holder(a={"type": "string", "pattern": pattern}), holder(a=number)
            return {"tools": [{"name": f"t{i}", "inputSchema": s} for i, s in enumerate(schemas)]}

        after = self.fixed_value(tools("^(?=a)[ab]$", SPLIT))
        pattern = after["tools"][0]["inputSchema"]["properties"]["a"]["pattern"]
        self.assertNotIn("(?=", pattern)
        self.assertEqual(after, tools(pattern, MERGED))
        self.assertEqual(self.fixed_value(tools("^(?=a)[ab]$", SPLIT), "--fail-on=never"), after)
        left = r"^([a-z]+)-\1$"
        self.assertEqual(self.fixed_value(tools(left, SPLIT), status=1), tools(left, MERGED))

    def test_a_rewrite_that_brings_a_finding_is_not_made(self):
        # Xgrammar passes over this allOf, and would refuse the backreference once it read that.
        schema = holder(a={"allOf": [{"type": "string"}, {"pattern": r"^([a-z]+)-\1$"}]})
        output = self.rxcompat(
            "fix", "--to=xgrammar", self.write("s.json", schema), status=1
        ).stdout
        self.assertIn(
            "not rewritten: /properties/a/allOf: the new form would have a finding", output
        )
        self.assertEqual(json.loads(self.read("s.json")), schema)

    def test_a_pattern_that_a_rewrite_frees_is_narrowed_in_the_same_run(self):
        branches = [{"type": "string", "pattern": "^a.*$"}, {"type": "string", "const": "b"}]
        before = holder(a={"type": "string", "oneOf": branches})
        after = self.fixed_value(before, "--narrow")
        self.assertEqual(allowed(after), allowed(before))
        self.assertNotRegex('a"', after["properties"]["a"]["anyOf"][0]["pattern"])
        self.assertNotIn("left", self.output.stdout)

    def test_a_description_or_an_unknown_format_is_not_lost(self):
        first, second = ({**s, "description": f"{s}"} for s in SPLIT["allOf"])
        self.assert_left(
            "s.json", holder(a={"allOf": [first, second]}), "description would be lost"
        )
        unknown = {"type": "string", "format": "part-number"}
        self.assert_left("s.json", holder(a=unknown), "format would be lost")

    def test_several_documents_keep_their_keywords(self):
        self.assert_left("s.jsonl", 2 * (json.dumps(holder(a=SPLIT)) + "\n"), "nothing to fix")


class ReferenceTest(SchemaCase):
    def test_ids_references_and_their_siblings_stay(self):
        def schema(a):
            b = {"$ref": "#/properties/c", "type": "string"}
            c = {"$id": "http://example.com/c", "type": "null"}
            return {"$schema": "http://json-schema.org/draft-07/schema#", **holder(a=a, b=b, c=c)}

        self.assertEqual(self.fixed_value(schema(SPLIT)), schema(MERGED))

    def test_what_a_reference_leads_to_is_not_moved(self):
        schema = holder(a=SPLIT, b={"$ref": "#/properties/a/allOf/0"})
        self.assert_left("s.json", schema, "a reference can lead to")

    def test_a_reference_from_another_file_counts(self):
        self.write("other.yaml", "items:\n  $ref: ./s.json#/properties/a/allOf/0\n")
        self.assert_left("s.json", holder(a=SPLIT), "a reference can lead to")
        self.write("other.yaml", "items:\n  $ref: ./s.json#/properties/a\n")
        self.assertEqual(self.fixed_value(holder(a=SPLIT)), holder(a=MERGED))

    def test_a_definition_that_is_negated_somewhere_is_not_narrowed(self):
        def schema(**more):
            return {**holder(a={"$ref": "#/$defs/u"}), "$defs": {"u": UNIQUE, **more}}

        negated = schema(unused={"not": {"$ref": "#/$defs/u"}})
        self.assert_left("s.json", negated, "may widen", "--narrow")
        self.assertNotEqual(self.fixed_value(schema(), "--narrow"), schema())
        self.write("middle.json", {"items": {"$ref": "s.json#/$defs/u"}})
        self.write("other.json", {"not": {"$ref": "middle.json"}})
        self.assert_left("s.json", schema(), "may widen", "--narrow")

    def test_narrowing_a_component_widens_none_that_negates_it(self):
        name = "#/components/schemas/"
        schemas = {"u": UNIQUE, "n": {"type": "array", "not": {"$ref": f"{name}u"}}}
        before = {"openapi": "3.1.0", "components": {"schemas": schemas}}
        after = self.fixed_value(before, "--narrow", "--fail-on=never")
        for key in schemas:
            old, new = (allowed({**d, "$ref": name + key}) for d in (before, after))
            self.assertLessEqual(new, old)


class PolicyTest(SchemaCase):
    def test_an_ignored_finding_causes_no_rewrite(self):
        ignored = {"$comment": "rxcompat: ignore[ignored-keyword]", **SPLIT}
        self.assertEqual(self.fixed_value(holder(a=ignored, b=SPLIT)), holder(a=ignored, b=MERGED))

    def test_a_rule_that_is_off_or_a_note_causes_none(self):
        for level in ("'off'", "note"):
            self.write(".rxcompat.yaml", f"rules:\n  ignored-keyword: {level}\n")
            after = self.fixed_value(
                holder(a=SPLIT, b={"type": "string", "maxLength": 5}), status=1
            )
            self.assertEqual(after["properties"]["a"], SPLIT)

    def test_a_decision_of_the_lock_holds(self):
        self.write("s.json", holder(a=SPLIT))
        self.rxcompat("lock", TO, "s.json")
        self.rxcompat("decide", "ignored-keyword", "--as=moved", "--reason=checked afterwards")
        self.assertEqual(self.fixed_value(holder(a=SPLIT)), holder(a=SPLIT))
        self.assertEqual(self.fixed_value(holder(a=SPLIT), "--no-lock"), holder(a=MERGED))


class StyleTest(SchemaCase):
    def test_json_keeps_its_indentation_separators_and_line_ends(self):
        styles = [{"indent": 4}, {"indent": "\t"}, {"indent": 0}, {}, {"separators": (",", ":")}]
        for style, end in itertools.product(styles, ("\n", "\r\n")):
            with self.subTest(style=style, end=end):
                before, after = (
                    json.dumps(holder(a=a), **style).replace("\n", end).encode()
                    for a in (SPLIT, MERGED)
                )
                self.assertEqual(self.fixed("s.json", before), after)

    def test_the_encoding_and_its_mark_stay(self):
        before, after = (
            json.dumps({"title": "é😀", **holder(a=a)}, indent=2, ensure_ascii=False)
            for a in (SPLIT, MERGED)
        )
        for mark, name in ((codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")):
            result = self.fixed("s.json", mark + before.encode(name))
            self.assertEqual(result, mark + after.encode(name))

    def test_comments_spellings_and_trailing_commas_survive(self):
        self.assert_becomes(
            "s.jsonc",
            """\
            { // top
              "description": "caf\\u00e9",
              "allOf": [
                {
                  /* whole */
                  "type": "integer",
                  "minimum": 1e0, // least
                },
                {"maximum": 9},
              ],
              "title":   "t",
            }
            """,
            """\
            { // top
              "description": "caf\\u00e9",
              /* whole */
              "type": "integer",
              "minimum": 1e0, // least
              "maximum": 9,
              "title":   "t",
            }
            """,
        )

    def test_yaml_moves_blocks_with_their_comments(self):
        self.assert_becomes(
            "s.yaml",
            """\
            ---
            # An order.
            type: array

            items:
                allOf:
                -   type: object
                    properties:
                        # first
                        a: {type: 'null'}  # the a
                    required: [a]
                -   properties:
                        b:
                            type: "boolean" # the b
                            description: >
                                folded
                                text
                title: x
            """,
            """\
            ---
            # An order.
            type: array

            items:
                type: object
                properties:
                    # first
                    a: {type: 'null'}  # the a
                    b:
                        type: "boolean" # the b
                        description: >
                            folded
                            text
                required: [a]
                title: x
            """,
            "--fail-on=never",
        )

    def test_yaml_in_brackets_and_after_a_dash(self):
        head = "type: array\nitems: false\nminItems: 2\nprefixItems:\n"
        self.assert_becomes(
            "s.yaml",
            f"{head}- {SPLIT_YAML}\n- {{ {SPLIT_YAML} }}",
            f"{head}- type: integer\n  minimum: 1\n  maximum: 9\n"
            "- { type: integer, minimum: 1, maximum: 9 }",
        )

    def test_a_comment_or_an_anchor_keeps_only_its_own_schema(self):
        head = "type: object\nadditionalProperties: false\nproperties:\n"
        for kept, reason in (
            (f"  a:\n    {SPLIT_YAML} # both\n", "a comment would be lost"),
            (f"  a: &a\n    {SPLIT_YAML}\n  c: *a\n", "YAML anchor"),
            ("  c: &c {type: integer}\n  a:\n    allOf: [*c, {maximum: 9}]\n", "YAML anchor"),
            (f"  c: &c {{type: integer}}\n  a:\n    {SPLIT_YAML}\n    <<: *c\n", "YAML anchor"),
        ):
            with self.subTest(kept):
                self.assert_becomes(
                    "s.yaml",
                    f"{head}{kept}  b: {{{SPLIT_YAML}}}\n",
                    f"{head}{kept}  b: {{type: integer, minimum: 1, maximum: 9}}\n",
                    status=1,
                )
                self.assertRegex(self.output.stdout, f"not rewritten: /properties/a/.*{reason}")

    def test_a_schema_in_a_string_stays_one(self):
        before, after = (json.dumps(holder(a=a)) for a in (SPLIT, MERGED))
        self.assertEqual(self.fixed_value({"guided_json": before}), {"guided_json": after})
        for form in ("guided_json: '{}'\n", "guided_json: |\n  {}\nmodel: m\n"):
            self.assert_becomes("r.yaml", form.format(before), form.format(after))

    def test_adapt_prints_yaml_as_yaml_unless_a_comment_would_be_lost(self):
        text = f"# top\ntype: array\nitems:\n  {SPLIT_YAML}"
        self.assertEqual(
            self.rxcompat("adapt", TO, self.write("s.yaml", text + "\n")).stdout,
            "# top\ntype: array\nitems:\n  type: integer\n  minimum: 1\n  maximum: 9\n",
        )
        output = self.rxcompat("adapt", TO, self.write("s.yaml", text + " # both\n")).stdout
        self.assertEqual(json.loads(output), {"type": "array", "items": MERGED})


class OutputTest(SchemaCase):
    def test_the_diff_has_the_patterns_and_the_keywords_and_writes_nothing(self):
        text = json.dumps(holder(a={"type": "string", "pattern": "^(?=a)[ab]$"}, b=SPLIT), indent=2)
        wanted = self.fixed("s.json", text)
        diff = self.rxcompat("fix", TO, "--diff", self.write("s.json", text), status=1)
        self.assertIn("s.json:9:7: would rewrite (exact): /properties/b/allOf: ", diff.stderr)
        self.assertEqual(self.read("s.json"), text.encode())
        self.shell("patch -p1", input=diff.stdout)
        self.assertEqual(self.read("s.json"), wanted)

    def test_standard_input_goes_to_standard_output(self):
        result = self.rxcompat("fix", TO, "-", input=json.dumps(holder(a=SPLIT)))
        self.assertEqual(result.stdout, json.dumps(holder(a=MERGED)))
        self.assertIn("Checked 1 file: fixed 1.", result.stderr)

    def test_json_lists_what_is_rewritten_and_what_is_not(self):
        schema = holder(a=SPLIT, b={"type": "string", "format": "part-number"})
        self.write("s.json", json.dumps(schema, indent=1))
        report = json.loads(self.rxcompat("fix", TO, "--format=json", "s.json", status=1).stdout)
        self.assertEqual(
            [(r["line"], r["pointer"], r["kind"], r["fix_status"]) for r in report["rewrites"]],
            [
                (5, "/properties/a/allOf", "preserves", "applied"),
                (17, "/properties/b/format", None, "left"),
            ],
        )
