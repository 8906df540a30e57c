"""Commands, options and their mistakes."""

import json

from support import ROOT, ProgramTest


class HelpTest(ProgramTest):
    def test_version(self):
        self.assertRegex(self.rxcompat("--version").stdout, r"\Arxcompat \d+\.\d+\.\d+\n\Z")

    def test_every_command_has_help_that_fits_a_terminal(self):
        overview = self.rxcompat("--help").stdout
        commands = "check fix compare audit lock match verify replay dialects explain completion"
        for command in commands.split():
            with self.subTest(command):
                self.assertIn(f"\n  {command} ", overview)
                text = self.rxcompat(command, "--help").stdout
                self.assertTrue(text.startswith(f"Usage: rxcompat {command} "))
                self.assertLessEqual(max(map(len, (text + overview).splitlines())), 80)
                self.assertNotRegex(text, r"--[\w-]+ [A-Z]{3,}[a-z]")
                self.assertEqual(self.rxcompat(command, "-h").stdout, text)
                self.assertEqual(self.rxcompat("help", command).stdout, text)


class MistakeTest(ProgramTest):
    def test_each_mistake_is_named(self):
        cases = {
            "": "no command",
            "chekc": "did you mean 'check'?",
            "--verison": "did you mean '--version'?",
            "schema.json": "as in 'rxcompat check PATH'",
            "match": "nothing to check",
            "check --fromat=json": "did you mean '--format'?",
            "check -x": "unknown option '-x'",
            "check -e": "'-e' needs a value",
            "check -e a --to": "'--to' needs a value",
            "check -e a --notes=1": "--notes takes no value",
            "check -e a --context shema": "did you mean 'schema'?",
            "check -e a --format csv": "takes text, json, concise, github or sarif, not 'csv'",
            "audit -e a --format sarif": "takes text, json, csv, markdown or html, not 'sarif'",
            "match -e a --format xml": "--format takes text or json, not 'xml'",
            "check -e a --to xgramar": "did you mean 'xgrammar'?",
            "check -e a --from pyton": "did you mean 'python'?",
            "check -e a --to xgrammar,": "a name is missing",
            "check -e a --dialect-dir nowhere": "nowhere",
            "check -e a -s a": "unknown option '-s'",
            "match -e a --fail-on never": "unknown option '--fail-on'",
            "match -s a": "nothing to check",
            "verify -e a --timeout soon": "--timeout takes seconds",
            "verify -e a --timeout nan": "--timeout takes seconds",
            "check -e a --narrow": "unknown option '--narrow'",
            "fix - a.json": "must be the only input",
            "fix - --format json": "add --diff",
            "compare a": "give two patterns",
            "compare a b c": "unexpected argument 'c'",
            "compare a b --to xgrammar": "unknown option '--to'",
            "compare a b --from pyton": "did you mean 'python'?",
            "completion": "name a shell: bash, zsh or fish",
            "completion ksh": "name a shell: bash, zsh or fish",
            "dialects -e a": "unknown option '-e'",
            "dialects extra": "unexpected argument 'extra'",
            "explain ungrouped-alternaton": "did you mean 'ungrouped-alternation'?",
            "explain zzzzzz": "'rxcompat explain' lists the rules",
        }
        for line, message in cases.items():
            with self.subTest(line):
                result = self.rxcompat(*line.split(), status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")


class OptionTest(ProgramTest):
    def targets(self, *arguments):
        (results,) = self.entries("results", "-e", "a", *arguments)
        return [result["target"].split("@")[0] for result in results]

    def test_results_follow_the_order_of_targets(self):
        self.assertEqual(self.targets(), ["xgrammar", "guidance", "outlines"])
        self.assertEqual(
            self.targets("--to", "outlines, llguidance", "--to=rust"),
            ["outlines", "guidance", "rust"],
        )

    def test_an_unprofiled_version_gets_one_notice(self):
        result = self.rxcompat("check", "-e", "a", "--to", "outlines@99,outlines@99")
        self.assertEqual(len(result.stderr.splitlines()), 1)
        self.assertIn("99", result.stderr)

    def test_both_kinds_of_key_can_be_named(self):
        for context, keyword in (("key", "patternProperties"), ("propertyNames", "propertyNames")):
            (entry,) = self.report("-e", "a", "--context", context)["entries"]
            self.assertEqual((entry["context"], entry["keyword"]), ("key", keyword))

    def test_the_default_source_depends_on_the_context(self):
        for context, source in (("regex", "python"), ("schema", "ecma"), ("key", "ecma")):
            self.assertEqual(self.entries("from", "-e", "a", "--context", context), [source])

    def test_an_entry_wins_over_the_options_and_a_notice_says_so(self):
        own = {"pattern": "a", "context": "key", "from": "python"}
        name = self.write("i.json", {"regexes": [{"pattern": "a"}, own]})
        arguments = (name, "--context=schema", "--from=rust")
        self.assertEqual(self.entries("context", *arguments), ["schema", "key"])
        self.assertEqual(self.entries("from", *arguments), ["rust", "python"])
        self.assertIn("wins over", self.rxcompat("check", "--fail-on=never", *arguments).stderr)

    def test_inputs_keep_their_order(self):
        self.write("-s.json", {"pattern": "b"})
        self.write("-t.json", {"pattern": "c"})
        patterns = self.entries("pattern", "./-s.json", "-e", "-a", "-e", "", "--", "-t.json")
        self.assertEqual(patterns, ["b", "-a", "", "c"])

    def test_fail_on_sets_the_exit_status(self):
        # Python's \d takes Arabic digits and xgrammar's does not; outlines loses "once".
        patterns = [("a", "outlines"), (r"\d", "xgrammar"), ("on|once", "outlines"), ("(", "rust")]
        levels = {"note": 1, "warning": 2, "error": 3, "never": 4}
        for severity, (pattern, target) in enumerate(patterns):
            for level, threshold in levels.items():
                arguments = ("-e", pattern, "--to", target, "--fail-on", level)
                self.rxcompat("check", *arguments, status=int(severity >= threshold))
            self.rxcompat("audit", "-e", pattern, "--to", target, status=int(severity >= 2))


class DialectsTest(ProgramTest):
    def test_every_listed_name_can_be_used(self):
        text = self.rxcompat("dialects").stdout
        dialects = json.loads(self.rxcompat("dialects", "--format=json").stdout)["dialects"]
        kinds = {dialect["name"]: dialect["kind"] for dialect in dialects}
        self.assertEqual((kinds["ecma"], kinds["outlines"]), ("source", "backend"))
        for dialect in dialects:
            self.assertIn(f"\n  {dialect['id']} ", text)
            (results,) = self.entries("results", "-e", "a", "--to", dialect["id"])
            self.assertEqual(results[0]["target"], dialect["id"])

    def test_a_profile_of_the_user_is_listed(self):
        self.write("mine/python.yaml", (ROOT / "dialects/python.yaml").read_bytes())
        self.assertIn("mine/python.yaml", self.rxcompat("dialects", "--dialect-dir=mine").stdout)

    def test_a_bad_profile_is_reported_at_its_place(self):
        self.write("mine/bad.yaml", "name: [\n")
        result = self.rxcompat("dialects", "--dialect-dir=mine", status=2)
        self.assertRegex(result.stderr, r"mine/bad\.yaml:\d+:\d+: ")
