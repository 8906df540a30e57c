"""Comments that suppress findings."""

import json
import re

from support import ProgramTest

IGNORE = "rxcompat: ignore[lookaround]"
PATTERN = "^(?=a)a$"
SCHEMA = {"$comment": IGNORE, "type": "string", "pattern": PATTERN}


class IgnoreTest(ProgramTest):
    def shown(self, name, text, status):
        """The line and rule of each message. @ is the pattern, and ~ the comment's text."""
        self.write(name, text.replace("@", PATTERN).replace("~", IGNORE))
        output = self.rxcompat("check", "--to=guidance", name, status=status).stdout
        return re.findall(r"(?m)^\S+?:(\d+):\d+: \w+\[([\w-]+)]", output)

    def test_every_form_in_every_kind_of_file(self):
        cases = [
            ("a.yaml", "pattern: '@'  # ~\n"),
            ("a.yaml", "# ~ checked in the handler\r\npattern: '@'\r\n"),
            ("a.yaml", "#~\npattern:\n  '@'\n"),
            ("a.yaml", "pattern: >-  # ~\n  @\n"),
            ("a.yaml", "pattern: '@'\n$comment: '~'\n"),
            ("a.json", '{"pattern": "@"} // ~'),
            ("a.json", '{/* ~ */\n"pattern": "@"}'),
            ("a.json", json.dumps(SCHEMA)),
            ("a.json", json.dumps({"guided_json": json.dumps(SCHEMA)})),
            ("a.json", '{"regexes": [{"pattern": "@", "$comment": "~"}]}'),
            ("a.py", "import llm\nllm.ask(  # ~\n  guided_regex='@')\n"),
            ("a.py", "import llm\nllm.ask(guided_regex='@')  # noqa # ~\n"),
            ("a.py", f"SCHEMA = {SCHEMA}\n"),
            ("a.ts", "import {z} from 'zod';\n// ~\nz.string().regex(/@/);\n"),
            ("a.js", "import {z} from 'zod';\nz.string().regex(/@/ /* ~ */);\n"),
        ]
        for name, text in cases:
            with self.subTest(text):
                self.assertEqual(self.shown(name, text, 0), [])
                self.assertEqual(len(self.entries("pattern", name)), 1)

    def test_text_in_a_string_is_no_comment(self):
        cases = [
            ("a.yaml", "title: 'a # ~'\npattern: '@'\n"),
            ("a.yaml", "{title: a#rxcompat:ignore,\n pattern: '@'}\n"),
            ("a.json", '{"title": "// ~",\n"pattern": "@"}'),
            ("a.py", "import llm\nllm.ask('# ~', guided_regex='@')\n"),
            ("a.js", "import {z} from 'zod'; `// ~`;\nz.string().regex(/@/);\n"),
        ]
        for name, text in cases:
            with self.subTest(text):
                self.assertEqual(self.shown(name, text, 1), [("2", "lookaround")])
        block = "title: |\n  # ~\npattern: '@'\n"
        self.assertEqual(self.shown("a.yaml", block, 1), [("3", "lookaround")])

    def test_a_comment_covers_one_pattern(self):
        text = "regexes:\n- pattern: '@'  # ~\n- pattern: '@'\n"
        self.assertEqual({line for line, _ in self.shown("a.yaml", text, 1)}, {"3"})
        self.assertEqual(
            self.shown("a.yaml", "# ~\n\npattern: '@'\n", 1),
            [("3", "lookaround"), ("1", "unused-ignore")],
        )

    def test_the_verdict_stays(self):
        self.write("a.json", SCHEMA)
        report = self.rxcompat("check", "a.json", "--to=guidance", "--format=json").stdout
        (result,) = json.loads(report)["entries"][0]["results"]
        self.assertEqual((result["verdict"], result["findings"]), ("rejected", []))
        self.assertEqual([finding["rule"] for finding in result["suppressed"]], ["lookaround"])

    def test_the_summary_does_not_claim_sameness(self):
        output = self.rxcompat("check", self.write("a.json", SCHEMA), "--to=guidance").stdout
        self.assertIn(": no errors or warnings; findings on 1 pattern suppressed.", output)

    def test_a_finding_on_a_keyword(self):
        self.write(
            "a.yaml",
            "pattern: a|b  # rxcompat: ignore[constraint-dropped]\nmaxLength: 3\ntype: string",
        )
        self.assertNotIn("[", self.rxcompat("check", "a.yaml", "--to=outlines").stdout)
        report = self.report("a.yaml", "--to=outlines,guidance")
        self.assertEqual(report["findings"], [])
        suppressed = [
            [(f["rule"], f["keyword"], f["severity"]) for f in result["suppressed"]]
            for result in report["entries"][0]["results"]
        ]
        self.assertEqual(suppressed, [[("constraint-dropped", "pattern", "none")], []])

    def test_faulty_comments_are_reported(self):
        cases = {
            "ignore[lookaround, dot]": "1:33: warning[unused-ignore]: there is no 'dot' finding",
            "ignore[lookarond]": "unknown rule 'lookarond'; did you mean 'lookaround'?",
            "ignore": "this comment ignores nothing",
            "ignore[]": "this comment ignores nothing",
            "ignore[lookaround": "this comment ignores nothing",
            "disable[lookaround]": "this comment ignores nothing",
        }
        for text, message in cases.items():
            with self.subTest(text):
                self.write("a.yaml", f"#  rxcompat: {text}\npattern: '{PATTERN}'\n")
                self.assertIn(message, self.rxcompat("check", "--to=guidance", status=1).stdout)

    def test_unused_comments_have_a_level_too(self):
        self.write("a.yaml", f"# {IGNORE}\n# rxcompat: a linter\ntype: string\n")
        self.assertEqual([f["rule"] for f in self.report()["findings"]], ["unused-ignore"])
        self.rxcompat("check", status=1)
        self.write(".rxcompat.yaml", "rules: {unused-ignore: off}")
        self.assertNotIn("unused", self.rxcompat("check").stdout)
