"""The library does what its header says, and agrees with the program."""

import json
import os
import unittest

from binding import BAD_INPUT, BAD_OPTION, GRAMMAR, REGEX, REQUEST, SCHEMA, Library, RefusedError
from installed import IS_SANITIZED, ROOT, SHARED, run

LOOKAHEAD = {"type": "string", "pattern": "^(?!admin)[a-z]+$"}
UNIQUE = {"type": "array", "items": {"type": "boolean"}, "uniqueItems": True}


def tool(name, **properties):
    parameters = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"type": "function", "function": {"name": name, "parameters": parameters}}


@unittest.skipIf(IS_SANITIZED or not SHARED.exists(), "Python cannot load this build")
class Contract(unittest.TestCase):
    def setUp(self):
        self.check = Library().check

    def only_result(self, kind, text, **options):
        (constraint,) = self.check(kind, text, **options).constraints
        (result,) = constraint.results
        return result

    def assert_refused(self, status, message, *arguments, **options):
        with self.assertRaises(RefusedError) as caught:
            self.check(*arguments, **options)
        self.assertEqual(caught.exception.args[0], status)
        self.assertRegex(caught.exception.args[1], message)

    def test_a_regex_has_a_witness_and_a_fix(self):
        result = self.only_result(REGEX, "on|once", to="outlines@0.2.14")
        (finding,) = result.findings
        self.assertEqual((result.verdict, result.severity), ("narrower", "warning"))
        self.assertEqual((finding.rule, finding.witnesses), ("leftmost-first", {"lost": "once"}))
        self.assertEqual(finding.fix_kind, "preserves")
        self.assertTrue(self.check(REGEX, finding.fix, to="outlines@0.2.14").is_clean)

    def test_a_place_counts_bytes_and_characters_of_the_input(self):
        text = '{"type": "string",\n "title": "é", "pattern": "^\\u0061(?!b).$"}'
        (finding,) = self.only_result(SCHEMA, text, to="outlines@0.2.14").findings
        self.assertEqual(text.encode()[finding.start : finding.end], b"(?!b)")
        self.assertEqual(finding.column, text.splitlines()[1].index("(") + 1)
        self.assertEqual((finding.line, finding.pointer), (2, "/pattern"))

    def test_a_byte_order_mark_is_passed_over_as_in_a_file(self):
        text = json.dumps(LOOKAHEAD)
        marked = b"\xef\xbb\xbf" + text.encode()
        for kind in (SCHEMA, REQUEST):
            (finding,) = self.only_result(kind, marked, to="outlines@0.2.14").findings
            self.assertEqual(marked[finding.start : finding.end], b"(?!admin)")
            self.assertEqual((finding.line, finding.column), (1, text.index("(") + 1))
        result = self.only_result(REGEX, "\ufeffon|\ufeffonce", to="outlines@0.2.14")
        self.assertEqual(result.findings[0].witnesses, {"lost": "\ufeffonce"})

    def test_a_schema_is_the_same_only_if_keywords_and_patterns_are(self):
        verdicts = {
            "same": {"type": "boolean"},
            "wider": UNIQUE,
            "rejected": {"type": "object", "properties": {"a": UNIQUE, "b": LOOKAHEAD}},
            "invalid": {"type": "string", "pattern": "("},
        }
        for verdict, schema in verdicts.items():
            report = self.check(SCHEMA, json.dumps(schema), to="outlines@0.2.14")
            (constraint,) = report.constraints
            self.assertEqual(constraint.results[0].verdict, verdict)
            self.assertEqual(report.is_clean, verdict == "same")

    def test_a_tool_is_judged_as_the_server_is_started(self):
        text = json.dumps(
            {"model": "m", "messages": [], "tools": [tool("f", a={"type": "boolean"})]}
        )
        self.assertFalse(self.check(REQUEST, text, to="vllm@0.36").is_clean)
        self.assertTrue(
            self.check(REQUEST, text, to="vllm@0.36", tool_strict_level="parameter").is_clean
        )
        result = self.only_result(REQUEST, text, to="vllm@0.36", tool_parser="none")
        self.assertEqual(result.verdict, "rejected")
        self.assert_refused(BAD_OPTION, "mean 'hermes'", REQUEST, text, tool_parser="hermez")
        options = {"to": "vllm", "server_option": "disable_any_whitespace"}
        self.assert_refused(BAD_OPTION, "does not start", REQUEST, text, **options)

    def test_a_schema_is_one_constraint_whatever_it_looks_like(self):
        for schema in ({}, {"$defs": {"a": UNIQUE, "b": LOOKAHEAD}}, {"minimum": 1, "x-y": 2}):
            (constraint,) = self.check(SCHEMA, json.dumps(schema)).constraints
            self.assertEqual((constraint.kind, constraint.pointer), ("schema", ""))
            self.assertEqual(len(constraint.results), 3)

    def test_each_tool_is_a_constraint(self):
        tools = [tool("plain", a={"type": "boolean"}), tool("named", a=LOOKAHEAD)]
        for request, prefix in ((tools, ""), ({"messages": [], "tools": tools}, "/tools")):
            report = self.check(REQUEST, json.dumps(request), to="guidance@1.7.6")
            self.assertEqual(
                [(c.name, c.pointer, c.results[0].verdict) for c in report.constraints],
                [
                    ("plain", f"{prefix}/0/function/parameters", "same"),
                    ("named", f"{prefix}/1/function/parameters", "rejected"),
                ],
            )

    def test_what_was_not_judged_is_not_clean(self):
        report = self.check(GRAMMAR, 'root ::= "a" #'.ljust(17 << 20), to="xgrammar")
        self.assertEqual(report.constraints[0].results[0].verdict, "unknown")
        self.assertFalse(report.is_clean)

    def test_a_grammar_is_the_same_only_if_its_regexes_are(self):
        for regex, verdict in (("[ab]", "same"), ("(?!a)[ab]", "rejected")):
            report = self.check(GRAMMAR, f"start: /{regex}/", to="guidance")
            self.assertEqual(report.constraints[0].results[0].verdict, verdict)
            self.assertEqual(report.is_clean, verdict == "same")

    def test_bad_input(self):
        self.assert_refused(BAD_INPUT, "^2:1: ", SCHEMA, '{"type":\n}')
        self.assert_refused(BAD_INPUT, "^1:1: ", SCHEMA, "type: string")
        self.assert_refused(BAD_INPUT, "^1:3: invalid UTF-8", SCHEMA, b'{"\xff": 1}')
        self.assert_refused(BAD_INPUT, "^1:3: a NUL", REQUEST, "{}\0")
        self.assert_refused(BAD_INPUT, "^1:2: .*UTF-8", REGEX, b"a\xff")
        self.assert_refused(BAD_INPUT, "^1:13: .*string", SCHEMA, '{"pattern": 1}')
        self.assert_refused(BAD_INPUT, "empty", SCHEMA, "")
        self.assert_refused(BAD_INPUT, "^1:4: .*one", SCHEMA, "{} {}")
        self.assert_refused(BAD_INPUT, "object", SCHEMA, "[]")
        self.assert_refused(BAD_INPUT, "keyword", SCHEMA, json.dumps({"tools": [tool("a")]}))
        self.assert_refused(BAD_INPUT, "no constraint", REQUEST, '{"messages": []}')
        self.assert_refused(BAD_INPUT, "no constraint", REQUEST, "[]")
        self.assert_refused(BAD_INPUT, "kind of input", 99, "a")

    def test_bad_options(self):
        self.assert_refused(BAD_OPTION, "^to: .*did you mean 'xgrammar'", REGEX, "a", to="xgramar")
        self.assert_refused(BAD_OPTION, "^to: .*missing", REGEX, "a", to="")
        self.assert_refused(BAD_OPTION, "^from: .*missing", REGEX, "a", from_=None)
        self.assert_refused(BAD_OPTION, "^tokenizer: .*or tekken", REGEX, "a", tokenizer="x")
        self.assert_refused(BAD_OPTION, "^colour: ", REGEX, "a", colour="never")

    def test_a_version_that_stands_in_is_noticed(self):
        (notice,) = self.check(REGEX, "a", to="xgrammar@9.9").notices
        self.assertIn("xgrammar 9.9", notice)

    def assert_agrees_with_the_program(self, pattern, **options):
        flags = [f"--{name.strip('_').replace('_', '-')}={v}" for name, v in options.items()]
        done = run(os.environ["RXCOMPAT"], "check", "--format=json", *flags, "-e", pattern)
        report = json.loads(done.stdout)
        (entry,) = report["entries"]
        (constraint,) = self.check(REGEX, pattern, **options).constraints
        for theirs, ours in zip(entry["results"], constraint.results, strict=True):
            self.assertEqual(ours.backend, theirs["target"])
            self.assertEqual(ours.target, theirs.get("requested", ours.backend))
            self.assertEqual((ours.verdict, ours.severity), (theirs["verdict"], theirs["severity"]))
            # The program lists the findings on keywords apart.
            beside = [f for f in report["findings"] if f["target"] == theirs["target"]]
            findings = theirs["findings"] + beside
            apart = {(f["rule"], f["message"]) for f in beside}
            listed = sorted(ours.findings, key=lambda f: (f.rule, f.message) in apart)
            self.assertEqual(
                [(f.rule, f.message, f.reason, f.help) for f in listed],
                [(f["rule"], f["message"], f["reason"], f["help"]) for f in findings],
            )

    def test_options_mean_what_the_flags_do(self):
        self.assert_agrees_with_the_program(r"\d+\h", from_="pcre2")
        self.assert_agrees_with_the_program(r"[^a]b", context="schema")
        self.assert_agrees_with_the_program(r"\p{Greek}", to="vllm", from_="rust")
        self.assert_agrees_with_the_program("(?=a)a", to="vllm", auto_policy="fixed")
        self.assert_agrees_with_the_program(".+", to="vllm@0.33/xgrammar", tokenizer="tekken")

    def test_every_profile_survives_its_conversion(self):
        names = [path.stem.replace("-", "@") for path in sorted(ROOT.glob("dialects/*.yaml"))]
        for pattern in (r"\w\s.|a*?", r"^[[:alpha:]]\b$", r"(?i)k{,2}"):
            for context in ("regex", "schema"):
                self.assert_agrees_with_the_program(pattern, to=",".join(names), context=context)
