"""outlines 0.1.11, where the recorded answers cannot show what it does.

The expected values are those of outlines-core 0.1.26 with interegular 0.3.3.
"""

from support import ProgramTest

TARGET = "--to=outlines@0.1.11"
INTEGER = {"type": "integer"}


class PatternTest(ProgramTest):
    def verdict(self, pattern, context="regex"):
        arguments = ("-e", pattern, f"--context={context}", TARGET)
        ((result,),) = self.entries("results", *arguments)
        return result["verdict"]

    def test_a_named_character_beside_all_others_depends_on_the_tokenizer(self):
        for pattern in ("é.", "[^é]*é"):
            self.assertEqual(self.verdict(pattern), "unknown", pattern)
        for pattern in ("é+", "[^é]+", "a."):
            self.assertEqual(self.verdict(pattern), "same", pattern)

    def test_a_range_over_the_surrogates_is_refused(self):
        self.assertEqual(self.verdict("[\ud7ff-\ue000]"), "rejected")
        self.assertEqual(self.verdict("[\ud7fe-\ud7ff]"), "same")

    def test_a_pattern_in_a_schema_touches_its_quotes(self):
        verdicts = {
            "^a(?![^b])$": "rejected",  # It sees the closing quote, so nothing matches.
            "^(?!abc)a$": "rejected",  # It reaches past that quote.
            "^a(?!b)$": "same",
            "^{}$": "broken-json",  # The opening quote is repeated no times.
        }
        for pattern, verdict in verdicts.items():
            self.assertEqual(self.verdict(pattern, "schema"), verdict, pattern)


class SchemaTest(ProgramTest):
    def rules(self, properties, required):
        schema = {"type": "object", "properties": properties, "required": required}
        report = self.report(self.write("s.json", schema), "--from=python", TARGET)
        return [f["rule"] for f in report["findings"] if f["severity"] != "note"]

    def test_a_flag_without_a_group_reaches_the_names(self):
        flags = {"^(?i)ab$": 1, "^(?si)ab$": 1, "^(?i:ab)$": 0, r"^(\(?i)$": 0, "^(?s)i$": 0}
        for pattern, count in flags.items():
            rules = self.rules({"v": {"type": "string", "pattern": pattern}}, ["v"])
            self.assertEqual(rules.count("broken-keyword"), count, pattern)

    def test_many_members_are_slow_if_none_is_required(self):
        members = dict.fromkeys("abcdefgh", INTEGER)
        self.assertEqual(self.rules(members, []), ["slow-compile"])
        self.assertEqual(self.rules(members, ["a"]), [])

    def test_a_list_of_types_is_refused(self):
        nullable = {"type": ["integer", "null"]}
        self.assertEqual(self.rules({"v": nullable}, []), ["unsupported-keyword"])

    def test_an_empty_enum_is_refused_only_as_the_whole_schema(self):
        self.assertEqual(self.rules({"v": {"enum": []}}, ["v"]), ["broken-keyword"])
        whole = self.write("e.json", {"type": "string", "enum": []})
        findings = self.report(whole, TARGET)["findings"]
        self.assertIn("unsupported-keyword", [finding["rule"] for finding in findings])
