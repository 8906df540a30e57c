"""`decide` records one decision for all the differences of a rule."""

import json
import shlex
import sys

from lock_support import LockTest
from support import ROOT

# outlines ignores bounds on numbers, and the other default targets enforce them.
BOUNDS = {"type": "integer", "minimum": 1, "maximum": 5}
MOVED = "decision: moved to application validation"


class DecideTest(LockTest):
    def setUp(self):
        super().setUp()
        for name in "a/one.json", "a/two.json", "ab/three.json":
            self.write(name, BOUNDS)
        self.output = self.lock(".").stdout

    def run_decide(self, *arguments, **options):
        return self.rxcompat("decide", *arguments, **options)

    def unreviewed(self):
        items = json.loads(self.lock("--check", "--format=json").stdout)["unreviewed"]
        return sorted((item["file"], item["message"].split("'")[1]) for item in items)

    def test_one_command_reviews_a_rule(self):
        self.assertIn("Unreviewed: 6 ignored-keyword.\n'rxcompat decide RULE", self.output)
        reason = "checked: by 'Pydantic' #12\nand logged"
        output = self.run_decide("ignored-keyword", "--as=moved", "--reason", reason).stdout
        self.assertIn("for 6 differences in rxcompat.lock.\nUnreviewed: none.", output)
        before = self.lock_text()
        self.assertEqual((before.count(MOVED), before.count("by 'Pydantic' #12")), (6, 6))
        self.assert_reviewed()
        self.assertNotIn("decide", self.lock().stdout)
        whole = "--as=moved to application validation"
        output = self.run_decide("ignored-keyword", whole, "--reason", reason).stdout
        self.assertIn("6 had it already", output)
        self.assertEqual(self.lock_text(), before)

    def test_a_keyword_and_a_path_narrow_it(self):
        self.run_decide("ignored-keyword:minimum", "--as=moved", "a")
        self.run_decide("ignored-keyword", "--as=moved", "two.json", cwd=self.directory / "a")
        left = [
            ("a/one.json", "maximum"),
            ("ab/three.json", "maximum"),
            ("ab/three.json", "minimum"),
        ]
        self.assertEqual(self.unreviewed(), left)

    def test_a_target_narrows_it(self):
        self.lock("--to=outlines@0.2.11,vllm@0.33/outlines")
        before = self.lock_text()
        counts = {"outlines-core": 12, "outlines@0.2.11": 6, "vllm": 6, "vllm@0.33/outlines": 6}
        for target, count in counts.items():
            self.write("rxcompat.lock", before)
            self.run_decide("ignored-keyword", "--as=moved", "--to", target)
            self.assertEqual(self.lock_text().count(MOVED), count, target)
        self.run_decide("ignored-keyword", "--as=moved", "--to=vllm@0.35", status=2)

    def test_what_a_person_wrote_is_kept_unless_asked(self):
        self.decide("preserves", "mine", count=1)
        self.decide("unreviewed", "ask Ann", count=1)
        text = self.lock_text().replace("\nfiles:", "\n# a remark\nfiles:").replace("\n", "\r\n")
        self.write("rxcompat.lock", text)
        output = self.run_decide("ignored-keyword", "--as=moved").stdout
        self.assertRegex(output, r"for 4 differences.*\nLeft 2 differences .*--overwrite")
        for kept in b"reason: mine\r\n", b"reason: ask Ann\r\n", b"# a remark\r\nfiles:":
            self.assertIn(kept, self.lock_path.read_bytes())
        self.run_decide("ignored-keyword", "--as=narrows", status=1)
        self.run_decide("ignored-keyword", "--as=unreviewed", "--overwrite")
        self.assertEqual(len(self.unreviewed()), 6)

    def test_a_difference_with_another_rule_is_left(self):
        self.write("size.json", {"type": "string", "pattern": "small|large"})
        self.lock("--to=outlines")
        before = self.lock_text()
        output = self.run_decide("whole-match", "--as=narrows", status=1).stdout
        self.assertRegex(output, "Left 1 difference with other rules.*name ungrouped-alternation")
        self.assertEqual(self.lock_text(), before)
        output = self.run_decide("whole-match,ungrouped-alternation", "--as=narrows").stdout
        self.assertIn("'narrows on purpose' for 1 difference", output)

    def test_it_reads_only_the_lock(self):
        self.write("a/one.json", '{"pattern": ')
        self.assertIn("for 6 differences", self.run_decide("ignored-keyword", "--as=moved").stdout)

    def test_the_entries_of_a_server_are_decided_without_it(self):
        schema = {"type": "object", "properties": {"v": BOUNDS}, "additionalProperties": False}
        pages = self.write(".pages", [[{"name": "rate", "inputSchema": schema}]])
        server = shlex.join([sys.executable, str(ROOT / "tests/cli/mock_mcp.py"), pages])
        self.lock("--mcp", f"touch .ran; {server}")
        (self.directory / ".ran").unlink()
        output = self.run_decide("ignored-keyword", "--as=narrows", "<mcp shop>").stdout
        self.assertIn("for 2 differences", output)
        output = self.run_decide("ignored-keyword", "--as=moved", "--overwrite").stdout
        self.assertIn("for 8 differences", output)
        self.assertFalse((self.directory / ".ran").exists())
        self.assert_reviewed("--mcp", server)

    def test_mistakes_change_nothing(self):
        before = self.lock_text()
        cases = {
            "ignored-keywords --as=moved": "did you mean 'ignored-keyword'",
            "dot --as=moved": "matches 'dot'; unreviewed: 6 ignored-keyword",
            "ignored-keyword:maxLength --as=moved": "no difference",
            "ignored-keyword: --as=moved": "a keyword is missing",
            "ignored-keyword --as=moved --to=xgrammar": "no difference",
            "ignored-keyword --as=moved a b": "no entries for 'b'",
            "ignored-keyword --as=fine": "--as takes",
            "ignored-keyword": "--as",
            "--as=moved": "give a rule",
            "ignored-keyword --as=moved --lock=other.lock": "other.lock: no such lock",
        }
        for line, message in cases.items():
            with self.subTest(line):
                self.assertIn(message, self.run_decide(*line.split(), status=2).stderr)
                self.assertEqual(self.lock_text(), before)
