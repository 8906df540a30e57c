"""`compare`. Python's re judges the witnesses."""

import json
import re

from support import ProgramTest


class CompareTest(ProgramTest):
    def compare(self, *arguments, status):
        result = self.rxcompat("compare", "--format=json", *arguments, status=status)
        return json.loads(result.stdout)

    def test_each_verdict_has_its_witnesses(self):
        cases = [
            ("on|once", "on(ce)?", "preserves", set()),
            ("", "a{0}", "preserves", set()),
            ("[a-z]+", "[a-z]{1,40}", "narrows", {"lost"}),
            ("-?[0-9]+", "[0-9]+", "narrows", {"lost"}),
            ("[0-9]+", r"\d+", "widens", {"gained"}),
            ("[a-c]", "[b-d]", "changes", {"lost", "gained"}),
        ]
        for old, new, verdict, kinds in cases:
            with self.subTest(old=old, new=new):
                status = int(verdict != "preserves")
                answer = self.compare("--", old, new, status=status)
                witnesses = answer.pop("witnesses")
                expected = {"format_version": 1, "context": "regex", "from": "python"}
                self.assertEqual(answer, {**expected, "old": old, "new": new, "verdict": verdict})
                self.assertEqual({witness["kind"] for witness in witnesses}, kinds)
                text = self.rxcompat("compare", "--", old, new, status=status).stdout
                self.assertEqual(text.splitlines()[0], verdict)
                for witness in witnesses:
                    matches = [bool(re.fullmatch(p, witness["text"])) for p in (old, new)]
                    self.assertEqual(matches, [witness["kind"] == k for k in ("lost", "gained")])
                    self.assertIn(f"= {witness['kind']}: {witness['text']}", text)

    def test_the_context_and_the_dialect_count(self):
        self.compare("a", "^a$", status=0)
        answer = self.compare("--context=schema", "a", "^a$", status=1)
        self.assertEqual((answer["verdict"], answer["from"]), ("narrows", "ecma"))
        value = json.loads(answer["witnesses"][0]["text"])
        self.assertTrue("a" in value and value != "a")
        self.compare("--from=ecma", "[0-9]", r"\d", status=0)

    def test_a_backreference_is_never_called_the_same_as_its_group(self):
        answer = self.compare(r"([a-z]+)\1", "([a-z]+)([a-z]+)", status=1)
        self.assertIn(answer["verdict"], ("unknown", "widens"))

    def test_an_invalid_pattern_is_shown_with_its_place(self):
        for name, patterns in (("old", ("ab[", "a")), ("new", ("a", "ab["))):
            result = self.rxcompat("compare", *patterns, status=2)
            self.assertEqual(result.stdout, "")
            self.assertIn(f"<{name} pattern>:1:3: error: ", result.stderr)
            self.assertRegex(result.stderr, r"\| ab\[\n +\|   \^ \w")
            answer = self.compare(*patterns, status=2)
            self.assertEqual((answer["verdict"], answer["in"]), ("invalid", name))
        self.assertIn("not UTF-8", self.rxcompat("compare", "a", b"\xff", status=2).stderr)

    def test_a_witness_cannot_control_the_terminal(self):
        text = self.rxcompat("compare", "a", "a|\x1b", status=1).stdout
        self.assertEqual(text, "widens\n    = gained: <U+001B>\n")
