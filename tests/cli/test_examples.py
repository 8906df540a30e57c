"""An entry's accept and reject examples are a contract."""

from support import ProgramTest

RULES = ("example-lost", "example-gained", "example-contradicted")


class ContractTest(ProgramTest):
    def findings(self, item, target, section="regexes"):
        """Those about examples, as (rule, severity, value)."""
        name = self.write("i.json", {section: [item]})
        return [
            (finding["rule"], finding["severity"], finding["example"]["value"])
            for (result,) in self.entries("results", name, "--to", target)
            for finding in result["findings"]
            if "example" in finding
        ]

    def test_kept_examples_are_clean(self):
        item = {"pattern": "[0-9]{3}", "accept": ["007"], "reject": ["7", ""]}
        self.rxcompat("check", "--fail-on=note", self.write("i.json", {"regexes": [item]}))

    def test_a_lost_example_is_an_error_at_its_place(self):
        self.write("i.yaml", "regexes:\n- pattern: on|once\n  accept: ['on', once]\n")
        output = self.rxcompat("check", "--fail-on=error", "i.yaml", status=1).stdout
        self.assertRegex(output, r"(?m)^i.yaml:3:18: error\[example-lost\]: outlines \S+ cannot")
        self.assertIn("['on', once]\n    | " + " " * 17 + "^^^^ ", output)
        table = self.rxcompat("audit", "--fail-on=error", "i.yaml", status=1).stdout
        self.assertIn("narrower!", table)
        self.assertRegex(table, r"! 3:18: error\[example-lost\]: outlines .*: once\n")

    def test_the_example_is_the_witness_in_json_text(self):
        item = {"pattern": r"^\d+$", "context": "schema", "reject": ["12٣"]}
        name = self.write("i.json", {"regexes": [item]})
        ((kept, broken),) = self.entries("results", name, "--to=guidance,outlines")
        self.assertEqual(kept["findings"], [])
        self.assertEqual((broken["verdict"], broken["severity"]), ("wider", "error"))
        self.assertEqual(broken["findings"][0]["rule"], "example-gained")
        self.assertEqual(broken["findings"][0]["witnesses"], [{"kind": "gained", "text": '"12٣"'}])

    def test_examples_are_values_and_not_json_text(self):
        item = {"pattern": '^a"b$', "context": "schema", "accept": ['a"b'], "reject": [r"a\"b"]}
        self.assertEqual(self.findings(item, "guidance"), [])

    def test_a_contradiction_is_one_message(self):
        item = {"pattern": "abc", "context": "schema", "accept": ["ab"], "reject": ["xabc"]}
        self.assertEqual(
            [(rule, value) for rule, _, value in self.findings(item, "xgrammar")],
            [(RULES[2], "ab"), (RULES[0], "ab"), (RULES[2], "xabc")],
        )
        output = self.rxcompat("check", "i.json", status=1).stdout
        self.assertEqual([output.count(f"[{rule}]") for rule in RULES], [0, 0, 2])
        self.assertRegex(output, r'can emit: +"xabc"  \[guidance')

    def test_a_loss_that_depends_on_the_tokenizer_is_a_note(self):
        item = {"pattern": "once|on", "accept": ["once"]}
        self.assertEqual(self.findings(item, "outlines"), [("example-lost", "note", "once")])

    def test_undecided_is_no_pass(self):
        item = {"pattern": r"(a)\1", "accept": ["aa"]}
        self.assertEqual(self.findings(item, "guidance"), [("unproved", "warning", "aa")])
        item = {"pattern": "a", "reject": ["\ud800"]}
        self.assertIn(("unproved", "warning", "\ud800"), self.findings(item, "guidance"))

    def test_entries_with_one_pattern_keep_their_own_examples(self):
        items = [
            {"pattern": "on|once", "accept": accept} for accept in (["once"], ["on"], ["once"])
        ]
        results = self.entries("results", self.write("i.json", {"regexes": items}), "--to=outlines")
        self.assertEqual([each["severity"] for (each,) in results], ["error", "warning", "error"])

    def test_patterns_that_share_examples_are_each_reported(self):
        self.write("i.yaml", "regexes: [{pattern: a, accept: &x [c]}, {pattern: b, accept: *x}]")
        output = self.rxcompat("check", "i.yaml", status=1).stdout
        self.assertEqual(output.count("[example-contradicted]"), 2)

    def test_an_instance_of_a_schema_gives_the_strings_that_the_pattern_governs(self):
        digits = {"type": "string", "pattern": r"^\d$"}
        reference = {"$ref": "#/$defs/d"}
        governed = [
            (digits, "x"),
            ({"properties": {"a": digits}}, {"a": "x", "b": "y"}),
            ({"properties": {"a": {}}, "additionalProperties": digits}, {"a": "y", "b": "x"}),
            ({"prefixItems": [{}], "items": reference, "$defs": {"d": digits}}, ["y", "x", 5]),
            ({"anyOf": [digits, {"type": "null"}]}, "x"),
            ({"allOf": [{"$ref": "#"}, digits]}, "x"),
            ({"propertyNames": digits}, {"x": "y"}),
        ]
        for schema, instance in governed:
            with self.subTest(schema):
                found = self.findings({"schema": schema, "accept": [instance]}, "ecma", "schemas")
                self.assertEqual(found, [(RULES[2], "error", "x"), (RULES[0], "error", "x")])
        for schema in ({"anyOf": [digits, {"type": "string"}]}, {"not": digits}, {"if": digits}):
            self.assertEqual(
                self.findings({"schema": schema, "accept": ["x"]}, "ecma", "schemas"), []
            )

    def test_an_instance_may_be_rejected_for_another_reason(self):
        digits = {"type": "string", "pattern": r"^\d+$"}
        item = {"schema": {**digits, "maxLength": 1}, "reject": ["12"]}
        self.assertEqual(self.findings(item, "guidance", "schemas"), [])
        schema = {"properties": {"a": digits}, "required": ["b"]}
        item = {"schema": schema, "reject": [{"a": "1"}, {"a": "٣", "b": 0}]}
        self.assertEqual(self.findings(item, "outlines", "schemas"), [(RULES[1], "error", "٣")])
