"""The lock keeps any text, and a damaged one is refused and left as it is."""

import json
import resource
import signal
import unittest

from lock_support import FAULTY, LockTest

try:
    import yaml
except ImportError:
    yaml = None

TEXTS = (
    *("no", "null", "~", "1e3", "0x1F", "2026-01-01", "<<", "- a", "a: b", "a #b", "&a", "!a"),
    *("it's", '"', "\\", "%41", " a", "a ", "a\n", "\na", "a\n\n  b", "a \nb", "a\r\nb", "a\tb"),
    *("a\n---\n...", "a\n=======\nb", "\0", "\x1b[31m", "\x85", "\u2028", "\ufeff", "é😀"),
    "a b" * 800,
)


class TextTest(LockTest):
    def lock_texts(self):
        self.inventory(*({"id": f"{i:02}", "pattern": FAULTY} for i in range(len(TEXTS))))
        self.lock("--to=outlines")
        for text in TEXTS:
            self.decide(reason=json.dumps(text, ensure_ascii="😀" not in text), count=1)
        self.lock("--model=m")

    def test_reasons_survive(self):
        self.lock_texts()
        self.inventory()
        dropped = json.loads(self.lock("--format=json").stdout)["dropped"]
        reasons = [item["before"].removeprefix("narrows on purpose: ") for item in dropped]
        self.assertEqual(reasons, list(TEXTS))

    @unittest.skipUnless(yaml, "needs PyYAML")
    def test_another_reader_finds_the_same_reasons(self):
        self.lock_texts()
        (file,) = yaml.safe_load(self.lock_text())["files"]
        self.assertEqual([entry["results"][0]["reason"] for entry in file["entries"]], list(TEXTS))

    def test_patterns_ids_and_paths_survive(self):
        texts = (*TEXTS[:-1], "", "\ud800")
        items = ({"id": f"{text}.", "pattern": text, "reject": [text]} for text in texts)
        self.inventory(*items, name="a: #b\n'.json")
        self.lock("--to=guidance")
        self.lock("--check")
        self.rxcompat("check")
        self.assertNotRegex(self.lock_text(), "[\0-\t\v-\x1f\x85\u2028\ufeff]")

    def test_a_long_witness_is_cut_short(self):
        self.write("a.json", {"guided_json": {"type": "string", "pattern": "^.{0,100000}$"}})
        self.lock()
        self.assertLess(len(self.lock_text()), 4000)
        self.assertRegex(self.lock_text(), r"… \(\d{6} bytes, hash")
        self.lock("--check")

    def test_reasons_as_people_type_them(self):
        self.inventory(FAULTY)
        self.lock()
        fresh = self.lock_text()
        for typed, written in (
            ("see ticket #12", "'see ticket #12'"),
            ("#12", "'#12'"),
            ("'quoted' # a comment", "quoted"),
            ("1.10", "'1.10'"),
            (">-\n              one\n              two", "one two"),
            (
                "|-\n              a: b\n              #c",
                "|-\n              a: b\n              #c",
            ),
        ):
            with self.subTest(typed):
                self.write("rxcompat.lock", fresh)
                self.decide(reason=typed)
                self.lock("--model=m")
                self.assertIn(f"reason: {written}\n", self.lock_text())

    def test_a_lock_as_editors_save_it(self):
        self.write("s.json", {"type": "string", "pattern": "a|b"})
        self.lock()
        self.decide()
        text = self.lock_text()
        for encoding, ending in (("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("utf-16", "\r\n")):
            with self.subTest(encoding):
                saved = f"# Mine.\n{text}".replace("\n", ending).encode(encoding)
                self.write("rxcompat.lock", saved)
                self.lock("--require-review")
                self.assertEqual(self.lock_path.read_bytes(), saved)
                self.lock("--require-review", "--model=m")
                written = self.lock_path.read_bytes().decode(encoding)
                self.assertEqual(written.replace(f"model: m{ending}", "").encode(encoding), saved)


class DamageTest(LockTest):
    def setUp(self):
        super().setUp()
        self.inventory(FAULTY)
        self.lock()
        self.good = self.lock_text()

    def test_a_damaged_lock_is_refused_and_kept(self):
        good = self.good
        for text, cause in (
            ("", "no 'format_version'"),
            ("[1]", "no 'format_version'"),
            (good[: good.index("\nfiles:")], "cut short"),
            (good.replace("version: 1", "version: 2\nnew: 1"), "needs a later rxcompat"),
            (good.replace("end_of", "<<<<<<< HEAD\n=======\n>>>>>>> b\nend_of"), "merge conflict"),
            (good.replace("n: unreviewed", "n: preserve"), "did you mean 'preserves'"),
            (good.replace("reason: ''", "reson: a"), "did you mean 'reason'"),
            (good.replace("reason: ''", "decision: preserves"), "given twice"),
            (good.replace("reason: ''", "reason: [a]"), "must be text"),
            (good.replace("reason: ''", "reason: 'it's'"), "write 'reason: |-'"),
            (good.replace("verdict: narrower", "verdict:"), "'verdict' is missing"),
            (good + "---\n" + good, "one YAML document"),
        ):
            with self.subTest(cause):
                self.write("rxcompat.lock", text)
                error = self.lock(status=2).stderr
                self.assertRegex(error, r"^rxcompat.lock:\d+:\d+: error: ")
                self.assertIn(cause, error)
                self.assertEqual(self.lock_text(), text)

    def test_no_command_passes_over_it(self):
        self.write("rxcompat.lock", self.good[:-20])
        for command in ("lock --check", "check", "audit", "fix"):
            with self.subTest(command):
                self.assertIn("rxcompat.lock:", self.rxcompat(*command.split(), status=2).stderr)
        self.rxcompat("check", "--no-lock", status=1)

    def test_another_file_is_never_overwritten(self):
        self.lock("--lock=a.yaml", status=2)
        self.assertEqual(self.entries("pattern"), [FAULTY])
        self.assertIn("directory does not exist", self.lock("--lock=no/x", status=2).stderr)

    def test_unreadable_input_writes_nothing(self):
        self.write("a.yaml", "regexes: [{pattern: 'a")
        self.assertIn("not written", self.lock(status=2).stderr)
        self.assertEqual(self.lock_text(), self.good)

    def test_a_failed_write_leaves_the_old_lock_and_nothing_else(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        result = self.lock("--model=m", status=2, preexec_fn=fill_the_disk)
        self.assertIn("not written", result.stderr)
        self.assertEqual(self.lock_text(), self.good)
        names = [path.name for path in self.directory.iterdir()]
        self.assertCountEqual(names, ["a.yaml", "rxcompat.lock"])
