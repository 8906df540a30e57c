"""What a backend emits beyond a schema, and what it cannot emit.

Each backend named here was seen to emit, or to refuse, the witness that its row expects.
"""

import json

from support import ProgramTest

INTEGER, NULL, FLAG = {"type": "integer"}, {"type": "null"}, {"type": "boolean"}
XGRAMMAR, OLD_XGRAMMAR = "xgrammar@0.2.9", "xgrammar@0.1.29"
GUIDANCE, OUTLINES, LMFE = "guidance@1.9.1", "outlines@0.2.14", "lmfe@0.11.3"


def record(properties, **keywords):
    return {"type": "object", "properties": properties, **keywords}


def closed(properties, **keywords):
    return record(properties, required=list(properties), additionalProperties=False, **keywords)


def formatted(name, **keywords):
    return {"type": "string", "format": name, **keywords}


class DocumentTest(ProgramTest):
    def judge(self, schema, target, *options, **members):
        name = self.write("s.json", {"schemas": [{"schema": schema, **members}]})
        return self.report(name, f"--to={target}", *options, routine_notes=True)

    def found(self, *arguments, notes=False, **members):
        """The level, the keyword and the witnesses of each finding."""
        return [
            (f["severity"], f.get("keyword") or "", *(w["text"] for w in f["witnesses"]))
            for f in self.judge(*arguments, **members)["findings"]
            if notes or f["severity"] != "note"
        ]

    def assert_each(self, rows, **options):
        for target, schema, *expected in rows:
            with self.subTest(target=target, schema=schema):
                self.assertEqual(self.found(schema, target, **options), expected)

    def is_accepted(self, schema, target):
        return self.judge(schema, target)["constraints"][0]["results"][0]["accepted"]


class LongSearchTest(DocumentTest):
    def test_guidance_gives_up_on_some_patterns_with_lengths(self):
        for pattern, lengths, gives_up in (
            ("^[a-z]+@[a-z]+$", {"minLength": 100}, True),
            ("[a-f0-9]+", {"minLength": 50}, True),
            ("^[a-f0-9]{128}$", {"maxLength": 200}, True),
            (r"^\w+(-\w+)+$", {"maxLength": 100}, True),
            (r"^(?:\S+\s+){0,99}\S+$", {"maxLength": 5000}, True),
            ("^[a-f0-9]+$", {"minLength": 1000}, False),
            ("^[a-f0-9]{64}$", {"minLength": 64, "maxLength": 64}, False),
            ("^[a-z0-9]+(-[a-z0-9]+)*$", {"minLength": 8, "maxLength": 5000}, False),
        ):
            with self.subTest(pattern):
                found = self.found({"type": "string", "pattern": pattern, **lengths}, GUIDANCE)
                self.assertEqual(found, [("warning", "pattern")] * gives_up)


class WrongOutputTest(DocumentTest):
    def test_formats(self):
        self.assert_each(
            [
                (XGRAMMAR, formatted("date"), ("warning", "format", '"2023-02-31"')),
                (XGRAMMAR, formatted("ipv4"), ("warning", "format", '"01.1.1.1"')),
                (XGRAMMAR, formatted("json-pointer")),
                ("xgrammar@0.2.8", formatted("json-pointer"), ("error", "format", '"/""')),
                (GUIDANCE, formatted("date"), ("warning", "format", '"2023-02-29"')),
                (GUIDANCE, formatted("date", pattern="^[0-9]{4}-[0-9]{2}-01$")),
                (GUIDANCE, formatted("date", enum=["2023-01-01"])),
                (GUIDANCE, formatted("ipv4")),
                (OUTLINES, formatted("uri"), ("error", "format", '"http://a.co/""')),
                (OUTLINES, formatted("uuid")),
                (OUTLINES, formatted("uuid", pattern="^a$"), ("warning", "format", '"a"')),
            ]
        )

    def test_a_declared_member_that_passes_as_another(self):
        names = {"propertyNames": {"enum": ["a"]}}
        self.assert_each(
            [
                (
                    OLD_XGRAMMAR,
                    record({"a": NULL}, additionalProperties=True),
                    ("error", "properties", '{"a":0}'),
                ),
                (
                    OLD_XGRAMMAR,
                    record({"a": NULL}, required=["a"], additionalProperties=True),
                    ("warning", "properties", '{"a":null,"a":0}'),
                ),
                (OLD_XGRAMMAR, record({"a": FLAG}, additionalProperties=FLAG)),
                (XGRAMMAR, record({"a": NULL}, additionalProperties=True)),
                (
                    XGRAMMAR,
                    record({"é": NULL}, additionalProperties=True),
                    ("error", "properties", '{"é":0}'),
                ),
                (GUIDANCE, record({"é": NULL}, additionalProperties=True)),
                (
                    XGRAMMAR,
                    record({"a": NULL}, patternProperties={"^a$": INTEGER}),
                    ("error", "properties", '{"a":0}'),
                    ("error", "patternProperties", '{"a":null}'),
                ),
                (
                    XGRAMMAR,
                    {"type": "object", **names, "additionalProperties": False},
                    ("error", "additionalProperties", '{"a":0}'),
                ),
            ]
        )

    def test_names_lists_and_counts(self):
        counted = {"type": "object", "additionalProperties": NULL}
        twice = ("warning", "minProperties", '{"?":null,"?":null}')
        self.assert_each(
            [
                (OUTLINES, closed({'a"b': NULL}), ("error", "properties", '{"a"b":null}')),
                (XGRAMMAR, closed({'a"b': NULL})),
                (OUTLINES, {"enum": []}, ("error", "enum", "")),
                (XGRAMMAR, {"anyOf": []}, ("error", "anyOf", "")),
                (XGRAMMAR, {**counted, "minProperties": 2}, twice),
                (GUIDANCE, {**counted, "minProperties": 2}, twice),
                (GUIDANCE, {**counted, "minProperties": 1}),
            ]
        )

    def test_a_range_within_one_integer(self):
        def between(**bounds):
            return {"type": "number", **bounds}

        self.assert_each(
            [
                (
                    GUIDANCE,
                    between(exclusiveMinimum=0, maximum=0.5),
                    ("error", "exclusiveMinimum", "0"),
                ),
                (
                    GUIDANCE,
                    between(exclusiveMaximum=-1, minimum=-1.5),
                    ("error", "exclusiveMaximum", "-1"),
                ),
                (GUIDANCE, between(exclusiveMinimum=0, maximum=1)),
                (GUIDANCE, between(exclusiveMinimum=0.5, maximum=0.7)),
                (GUIDANCE, between(exclusiveMinimum=-1, maximum=-0.5)),
                (XGRAMMAR, between(exclusiveMinimum=0, maximum=0.5)),
                (GUIDANCE, {"enum": [2**53 + 1]}, ("warning", "enum")),
            ]
        )

    def test_a_tuple_in_a_draft_that_lacks_it(self):
        array = {"type": "array", "prefixItems": [FLAG], "items": NULL}
        old = {"$schema": "http://json-schema.org/draft-07/schema#", **array}
        self.assert_each([(XGRAMMAR, old, ("warning", "items", "[true]")), (XGRAMMAR, array)])

    def test_values_of_an_enum_that_run_into_one_another(self):
        crossed = {"enum": ["name", "b", "n"]}
        self.assert_each(
            [
                (OLD_XGRAMMAR, crossed, ("error", "enum", '"bame"')),
                (OLD_XGRAMMAR, {"enum": ["on", "once", "off"]}),
                (XGRAMMAR, crossed),
            ]
        )

    def test_the_loose_syntax_of_lmfe_is_said_once(self):
        self.assert_each(
            [
                (LMFE, closed({"a": INTEGER, "b": INTEGER}), ("warning", "type", "1e-2")),
                (LMFE, record({"a": NULL, "b": NULL}), ("warning", "type", '{"a":null,}')),
                (LMFE, closed({"a": NULL})),
            ]
        )

    def test_no_witness_goes_through_an_array_that_lmfe_fails_on(self):
        items = {"type": "array", "items": {"anyOf": [NULL, {"minimum": 1}]}}
        found = self.found(closed({"a": items}, **{"not": {"required": ["a"]}}), LMFE)
        self.assertIn(("warning", "not"), found)

    def test_one_of_is_clean_only_where_no_output_meets_two_branches(self):
        low, high = {**INTEGER, "maximum": 5}, {**INTEGER, "minimum": 2**53}
        first, second = (record({name: NULL}, required=[name]) for name in "ab")
        self.assert_each(
            [
                (XGRAMMAR, {"oneOf": [low, high]}),
                (XGRAMMAR, {"oneOf": [first, second]}),
                (XGRAMMAR, {"oneOf": [INTEGER, high]}, ("error", "oneOf", str(2**53))),
            ]
        )

    def test_a_keyword_with_a_finding_is_listed_once(self):
        result = self.judge({"type": "string", "maxLength": 3}, XGRAMMAR)["constraints"][0]
        listed = [(each["keyword"], each["status"]) for each in result["results"][0]["keywords"]]
        self.assertEqual(listed, [("maxLength", "faulty")])


class RefusalTest(DocumentTest):
    def test_an_empty_range(self):
        rows = [
            ({**INTEGER, "exclusiveMinimum": 0, "exclusiveMaximum": 1}, False),
            ({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}, True),
            ({"type": "number", "minimum": 1, "exclusiveMaximum": 1}, False),
            ({**INTEGER, "minimum": 1, "maximum": 4, "multipleOf": 5}, False),
            ({**INTEGER, "minimum": -5, "maximum": -1, "multipleOf": 5}, True),
        ]
        for target in (XGRAMMAR, GUIDANCE):
            for schema, expected in rows:
                with self.subTest(target=target, schema=schema):
                    self.assertEqual(self.is_accepted(schema, target), expected)

    def test_guidance_refuses_what_it_merges_into_nothing(self):
        short = {"$defs": {"s": {"maxLength": 2}}, "$ref": "#/$defs/s"}
        clash = {"allOf": [closed({"a": NULL}), closed({"b": NULL})]}
        rows = [
            (clash, False),
            (closed({"v": clash}), False),
            (record({"v": clash}), True),
            ({"anyOf": [clash, NULL]}, True),
            ({"allOf": [record({"a": NULL}, required=["a"]), record({"a": FLAG})]}, False),
            ({"allOf": [record({"a": NULL}), record({"a": FLAG})]}, True),
            ({"type": "string", "minLength": 3, **short}, False),
            ({"type": "string", "minLength": 2, **short}, True),
            (formatted("date", pattern="^x$"), False),
            (closed({"a": NULL}, patternProperties={"^a$": FLAG}), False),
            ({"type": "object", "additionalProperties": clash, "minProperties": 1}, False),
            (record({"a": NULL}, required=["b"], maxProperties=3), False),
        ]
        for schema, expected in rows:
            with self.subTest(schema=schema):
                self.assertEqual(self.is_accepted(schema, GUIDANCE), expected)

    def test_the_size_of_a_whole_schema(self):
        for count, expected in (
            (10_000, []),
            (16_000, [("warning", "")]),
            (17_000, [("error", "")]),
        ):
            with self.subTest(count):
                self.assertEqual(self.found({"anyOf": [NULL] * count}, GUIDANCE), expected)

    def test_a_refusal_stays_an_error_where_the_source_refuses_too(self):
        schema = {"type": "array", "uniqueItems": True}
        found = self.found(schema, GUIDANCE, "--from=guidance@1.7.6")
        self.assertEqual(found, [("error", "uniqueItems")])


class LostDocumentTest(DocumentTest):
    def test_a_harmless_loss_is_one_note(self):
        pair = {"a": NULL, "b": NULL}
        swapped = ("note", "properties", '{"b":null,"a":null}')
        self.assert_each(
            [
                (XGRAMMAR, record({"a": record(pair)}), ("note", "", '{"other":0}')),
                (XGRAMMAR, closed(pair), swapped),
                (GUIDANCE, closed(pair), swapped),
                (LMFE, closed(pair)),
                (XGRAMMAR, closed({"a": NULL})),
                (XGRAMMAR, {"type": "object", "title": "any"}),
                (XGRAMMAR, record({}), ("note", "", '{"other":0}')),
                (XGRAMMAR, {"type": "number", "minimum": 0}, ("note", "", "0.0000005")),
                (GUIDANCE, INTEGER, ("note", "type", "0.0")),
            ],
            notes=True,
        )

    def test_where_it_bites(self):
        branches = {"anyOf": [record({"b": NULL})]}
        self.assert_each(
            [
                (XGRAMMAR, {"type": "object", "maxProperties": 5}, ("warning", "", '{"other":0}')),
                (XGRAMMAR, {"type": "array", "maxItems": 5}, ("warning", "", "[0]")),
                (GUIDANCE, {"type": "array", "maxItems": 5}),
                (XGRAMMAR, record({"a": NULL}, **branches), ("warning", "", '{"a":null}')),
                (
                    OUTLINES,
                    record({"a": NULL}, anyOf=[record({"b": NULL}, required=["b"])]),
                    ("warning", "", '{"b":null}'),
                    ("error", "anyOf", "{}"),
                ),
                (GUIDANCE, record({"a": NULL}, **branches)),
                (XGRAMMAR, {"allOf": [{"type": "object"}]}, ("warning", "type", '{"a":0}')),
                (XGRAMMAR, {"anyOf": [{"type": "object"}, NULL]}),
                (OUTLINES, {"type": "number"}, ("warning", "", "0.5")),
            ]
        )

    def test_a_move_warns_only_of_what_the_old_backend_could_emit(self):
        schema = record({"a": NULL, "b": record({"c": NULL})})
        self.assertEqual(
            self.found(schema, XGRAMMAR, f"--from={GUIDANCE}"), [("warning", "", '{"other":0}')]
        )
        self.assertEqual(self.found(schema, XGRAMMAR, "--from=xgrammar@0.2.3"), [])
        self.assertEqual(self.found(schema, GUIDANCE, f"--from={XGRAMMAR}"), [])
        self.assertEqual(
            self.found(closed({"a": NULL, "b": NULL}), GUIDANCE, f"--from={LMFE}"),
            [("warning", "properties", '{"b":null,"a":null}')],
        )

    def test_the_examples_of_the_owner(self):
        schema = record({"a": FLAG, "b": FLAG})
        accept = [{"a": True}, {"b": True, "a": True}, {"z": 1}, {"a": 1}]
        swapped = ("warning", "", '{"b":true,"a":true}')
        self.assertEqual(
            self.found(schema, XGRAMMAR, accept=accept), [swapped, ("error", "", '{"z":1}')]
        )
        self.assertEqual(self.found(schema, GUIDANCE, accept=accept), [swapped])


class EscapedNameTest(ProgramTest):
    def witnesses(self, **keywords):
        file = self.write("s.json", {"type": "object", **keywords})
        findings = self.report("--to", "guidance", file, routine_notes=True)["findings"]
        faults = [each for each in findings if each["rule"] == "broken-keyword"]
        return [witness["text"] for each in faults for witness in each["witnesses"]]

    def test_on_guidance_it_passes_as_another_member(self):
        """llguidance 1.9.1 emits {"\\u0061":"x"} for both schemas."""
        for keyword, name in (("properties", "a"), ("patternProperties", "^a$")):
            with self.subTest(keyword):
                members = {keyword: {name: {"type": "integer"}}}
                (text,) = self.witnesses(**members)
                self.assertIn("\\u0061", text)
                self.assertNotIsInstance(json.loads(text)["a"], int)
                self.assertEqual(self.witnesses(**members, additionalProperties=False), [])
