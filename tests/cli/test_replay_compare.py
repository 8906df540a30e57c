"""replay --compare says what changed between two saved runs."""

import json

from support import ROOT, ProgramTest

# Saved by the first release with this format. Later releases must go on reading it.
FIXTURE = ROOT / "tests/cli/test_replay_format_1.json"


class CompareRunsTest(ProgramTest):
    """The fixture has the regexes `code`, which is ok, and `word`, which is rejected."""

    def setUp(self):
        super().setUp()
        self.after = json.loads(FIXTURE.read_text(encoding="utf-8"))
        self.code, self.word = self.after["constraints"]

    def compare(self, *arguments, status=0):
        after = self.write("after.json", self.after)
        return self.rxcompat("replay", "--compare", FIXTURE, after, *arguments, status=status)

    def changes(self, status=0):
        report = json.loads(self.compare("--format=json", status=status).stdout)
        return [(item["change"], item["id"], item["trial"]) for item in report["changes"]]

    def test_moving_and_renaming_change_nothing(self):
        self.after["constraints"].reverse()
        self.code.update(id="word", pointer=self.word["pointer"], line=90, file="./i.yaml")
        self.word.update(id="other", pointer="/regexes/0/pattern")
        text = self.compare().stdout
        self.assertIn("Trials: 0 worse, 4 unchanged.", text)
        self.assertNotIn("warning", text)

    def test_worse_better_and_changed(self):
        self.word["trials"][0].update(outcome="ok")
        self.word["trials"][1].update(outcome="server-fault")
        rest = [("better", "word", "ordinary"), ("changed", "word", "long")]
        self.assertEqual(self.changes(), rest)
        self.code["trials"][1].update(outcome="interrupted", message="cut\x1b[2J")
        self.assertEqual(self.changes(1), [("worse", "code", "long"), *rest])
        text = self.compare(status=1).stdout
        self.assertIn("long: ok -> interrupted", text)
        self.assertNotIn("\x1b", text)

    def test_an_edited_constraint_is_matched_by_its_id(self):
        self.code.update(content="[0-9]{4}", pointer="/regexes/7/pattern")
        self.code["trials"][0].update(outcome="timeout")
        self.assertEqual(self.changes(1), [("worse", "code", "ordinary")])
        self.assertIn("edited between the runs", self.compare(status=1).stdout)

    def test_another_file_holds_other_constraints(self):
        self.code["file"] = "other.yaml"
        kinds = [change for change, _, _ in self.changes()]
        self.assertEqual(kinds, ["added", "added", "missing", "missing"])

    def test_runs_with_nothing_in_common_do_not_pass(self):
        self.code["file"] = self.word["file"] = "other.yaml"
        self.assertIn("no trial in common", self.compare(status=2).stdout)

    def test_a_new_witness_is_worse_only_if_it_breaks_out(self):
        trial = {**self.code["trials"][0], "name": "gained", "witness": "12x"}
        self.code["trials"].append(trial)
        self.assertEqual(self.changes(), [("added", "code", "gained")])
        trial.update(outcome="schema-violation", valid=False)
        self.assertEqual(self.changes(1), [("worse", "code", "gained")])

    def test_other_settings_and_partial_runs_are_warned_of(self):
        self.after["settings"]["max_tokens"] = 9
        self.after.update(whole=False, model="other")
        self.code["trials"][1]["outcome"] = "not-run"
        text = self.compare(status=2).stdout
        for words in ("--max-tokens: 512 before, 9 after", "--model", "the run after is partial"):
            self.assertIn(words, text)
        self.assertEqual(self.changes(2), [("missing", "code", "long")])

    def test_a_damaged_or_newer_file_is_refused(self):
        text = FIXTURE.read_text(encoding="utf-8")
        cases = {
            text[:200]: "damaged",
            "": "damaged",
            "[]": "format_version",
            '{"format_version": 1, "entries": []}': '"whole" must be',
            '{"format_version": 2}': "newer rxcompat",
            text.replace("512", "null"): '"max_tokens" must be',
            text.replace('"ok"', '"fine"'): '"outcome" must be',
            text.replace('"trials": [', '"trials": [7, '): '"name" must be',
            text.replace('"long"', '"ordinary"'): "listed twice",
        }
        for self.after, cause in cases.items():
            with self.subTest(cause):
                self.assertRegex(self.compare(status=2).stderr, rf"after\.json:\d+:\d+: .*{cause}")

    def test_a_run_that_a_shell_redirected_in_another_encoding_is_read(self):
        text = FIXTURE.read_text(encoding="utf-8").replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            self.after = text.encode(encoding)
            self.assertIn("0 worse, 4 unchanged", self.compare().stdout)

    def test_it_takes_two_files(self):
        self.assertIn("two", self.rxcompat("replay", "--compare", FIXTURE, status=2).stderr)
