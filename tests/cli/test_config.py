""".rxcompat.yaml."""

import re

from support import ROOT, ProgramTest

CONFIG = ".rxcompat.yaml"
# A warning, leftmost-first, on outlines alone.
REQUEST = {"guided_regex": "on|once"}


class ConfigTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("a.json", "old/b.json", "old/keep/c.json"):
            self.write(name, REQUEST)

    def targets(self, *arguments, **options):
        return [
            ",".join(result["target"].split("@")[0] for result in results)
            for results in self.entries("results", *arguments, **options)
        ]

    def test_the_nearest_file_governs_wherever_the_run_starts(self):
        self.write(CONFIG, "targets: [rust, re2]")
        self.write("old/keep/.rxcompat.yml", "targets: ecma")
        self.assertEqual(self.targets(), ["rust,re2", "rust,re2", "ecma"])
        inner = self.directory / "old/keep"
        self.assertEqual(self.targets("../b.json", "-e", "a", cwd=inner), ["rust,re2", "ecma"])
        self.assertEqual(self.targets(inner / "c.json", cwd="/"), ["ecma"])

    def test_options_win(self):
        self.write(CONFIG, "source: rust\noverrides: [{paths: '*', targets: re2, fail-on: never}]")
        self.write("other.yaml", "targets: pcre2")
        self.assertEqual(self.targets("a.json"), ["re2"])
        self.assertEqual(self.targets("a.json", "--to=ecma"), ["ecma"])
        self.assertEqual(self.targets("a.json", "--config=other.yaml"), ["pcre2"])
        self.assertEqual(self.targets("a.json", "--no-config"), ["xgrammar,guidance,outlines"])
        self.assertRegex(self.entries("from", "a.json")[0], "^rust")
        self.assertRegex(self.entries("from", "a.json", "--from=ecma")[0], "^ecma")
        self.rxcompat("check", "--to=outlines")
        self.rxcompat("check", "--to=outlines", "--fail-on=warning", status=1)

    def test_include_and_exclude_hold_for_named_files_too(self):
        cases = {
            "exclude: [old/]": ["a.json"],
            "exclude: [old, '!keep']": ["a.json", "old/keep/c.json"],
            "include: [./old]\nexclude: ['**/c.json']": ["old/b.json"],
        }
        for text, files in cases.items():
            with self.subTest(text):
                self.write(CONFIG, text)
                self.assertEqual(self.entries("file"), files)
                named = self.entries("file", "a.json", "old/b.json", "old/keep/c.json")
                self.assertEqual(named, files)

    def test_rule_levels(self):
        for level, status in (("off", 0), ("note", 0), ("warning", 1), ("error", 1)):
            with self.subTest(level):
                self.write(CONFIG, f"targets: outlines\nrules: {{leftmost-first: {level}}}")
                shown = self.rxcompat("check", "a.json", "--notes", status=status).stdout
                expected = [] if level == "off" else [level]
                self.assertEqual(re.findall(r"(\w+)\[leftmost-first]", shown), expected)
                self.assertEqual(self.entries("results", "a.json")[0][0]["verdict"], "narrower")

    def test_later_overrides_win_in_every_format(self):
        self.write(
            CONFIG,
            "targets: guidance\noverrides:\n"
            "- {paths: old, targets: [outlines, xgrammar], rules: {leftmost-first: error}}\n"
            "- {paths: [old/keep/*.json], rules: {leftmost-first: off}}\n",
        )
        self.assertEqual(self.targets(), ["guidance", "outlines,xgrammar", "outlines,xgrammar"])
        shown = self.rxcompat("check", status=1).stdout
        self.assertEqual(re.findall(r"(?m)^(\S+?):.* error\[", shown), ["old/b.json"])
        for form in ("text", "csv", "markdown", "html"):
            table = self.rxcompat("audit", "--format", form, status=1).stdout
            for word in ("guidance", "outlines", "xgrammar", "narrower"):
                self.assertIn(word, table)

    def test_profiles_are_found_from_the_file(self):
        self.write("profiles/mine.yaml", "format_version: 1\nname: mine\nextends: ecma\n")
        self.write(CONFIG, "dialect-dirs: [profiles]\ntargets: mine")
        self.assertEqual(self.targets("b.json", cwd=self.directory / "old"), ["mine"])
        self.assertEqual(self.targets("a.json", "--to=mine,ecma"), ["mine,ecma"])

    def test_mistakes_have_a_place_and_advice(self):
        cases = {
            "target: [rust]": "1:1: error: unknown key 'target'; did you mean 'targets'?",
            "targets: [xgramar]": "1:11: error: unknown dialect 'xgramar'; did you mean 'xgrammar'",
            "source: pyton": "1:9: error: unknown dialect 'pyton'; did you mean 'python'",
            "rules: {dott: off}": "1:9: error: unknown rule 'dott'; did you mean 'dot'?",
            "rules: {dot: eror}": "1:14: error: unknown level 'eror'; did you mean 'error'?",
            "rules: {dot: off, dot: note}": "1:19: error: 'dot' is given twice",
            "rules: [dot]": "1:8: error: 'rules' must be a map",
            "targets: []": "1:10: error: 'targets' is empty",
            "overrides: [{path: a}]": "1:14: error: unknown key 'path'; did you mean 'paths'?",
            "overrides: [{source: rust}]": "1:13: error: this override has no 'paths'",
            "format_version: 2\nnew: 1": "1:17: error: this rxcompat reads only format_version 1",
            "dialect-dirs: none": "1:15: error: ",
            "- a": "1:1: error: a configuration is one map",
            "exclude: [*.json]": "1:11: error: invalid YAML",
        }
        for text, message in cases.items():
            with self.subTest(text):
                self.write(CONFIG, text)
                result = self.rxcompat("check", status=2)
                self.assertTrue(result.stderr.startswith(f"{CONFIG}:{message}"), result.stderr)
                self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
        self.assertIn(
            "gone: error: No such", self.rxcompat("check", "--config=gone", status=2).stderr
        )

    def test_a_faulty_file_further_down_is_reported_once(self):
        self.write("old/" + CONFIG, "zzz: 1")
        report = self.report(status=2)
        self.assertEqual([error["file"] for error in report["errors"]], ["old/" + CONFIG])
        self.assertEqual([entry["file"] for entry in report["entries"]], ["a.json"])

    def test_an_empty_file_and_the_example_of_the_manual(self):
        manual = (ROOT / "man/rxcompat-config.5").read_text(encoding="utf-8")
        example = re.search(r"(?ms)^format_version:.*?(?=^\.Ed)", manual).group()
        for text, targets in (("# later\n", 3), (example.replace(r"\(aq", "'"), 2)):
            self.write(CONFIG, text)
            self.assertEqual(len(self.entries("results", "a.json", CONFIG)[0]), targets)
