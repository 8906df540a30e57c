"""What `lock` writes, and the drift that `lock --check` finds."""

import json
import os
import re

from lock_support import FAULTY, LockTest
from support import ROOT

STEP = {"type": "object", "properties": {"n": {"type": "integer", "multipleOf": 5}}}
MODEL = """from pydantic import BaseModel, Field
class Order(BaseModel):
    code: str = Field(pattern="^[a-z]+$", max_length=5)
"""


class WritingTest(LockTest):
    def test_it_records_the_whole_release(self):
        entry = {"id": "freq", "pattern": FAULTY, "accept": ["once"], "reject": ["twice"]}
        self.write("a.yaml", {"regexes": [entry], "schemas": [{"schema": STEP, "accept": [{}]}]})
        self.lock("--to=vllm@0.33/outlines", "--model=Qwen/Qwen3-8B", "--revision=0123")
        lines = {line.strip() for line in self.lock_text().splitlines()}
        expected = {
            *("format_version: 1", "model: Qwen/Qwen3-8B", "revision: '0123'"),
            *("server: vllm@0.33", "backend: outlines@0.2.14", "pattern: 'on|once'"),
            *('"multipleOf": 5', "- '{}'", "- once", "- twice", "verdict: narrower"),
            *("lost: once", "decision: unreviewed", "reason: ''"),
            f"profiles: {self.rxcompat('--version').stdout.splitlines()[0]}",
        }
        self.assertEqual(expected - lines, set())

    def test_the_bytes_do_not_depend_on_how_paths_are_given(self):
        self.inventory(FAULTY, name="x/a.yaml")
        self.write("y/b.json", STEP)
        self.lock("x", "y")
        expected = self.lock_text()
        self.assertNotIn(self.directory.name, expected)
        for cwd, paths in (
            (".", ("y/", "./x")),
            (".", (self.directory / "y", "y/../x", "x/a.yaml", "x")),
            ("x", ("--lock=../rxcompat.lock", "../y", ".")),
        ):
            with self.subTest(paths):
                self.lock_path.unlink()
                self.lock(*paths, cwd=self.directory / cwd)
                self.assertEqual(self.lock_text(), expected)

    def test_the_examples_lock_cleanly(self):
        examples = ROOT / "corpus/examples"
        self.lock(examples)
        first = self.lock_text()
        self.rxcompat("check", "--fail-on=note", examples)
        self.assertIn("is up to date", self.lock().stdout)
        self.assertEqual(self.lock_text(), first)

    def test_a_later_run_needs_no_options_from_any_directory(self):
        self.inventory(r"\d", name="x/a.yaml")
        self.inventory(FAULTY, name="elsewhere/b.yaml")
        self.lock("x", "--to=outlines@0.2.11", "--from=ecma", "--context=schema", "--model=m")
        first = self.lock_text()
        self.lock("--check", cwd=self.directory / "elsewhere")
        self.lock(cwd=self.directory / "x")
        self.assertEqual(self.lock_text(), first)

    def test_files_outside_the_paths_keep_their_entries(self):
        self.inventory(FAULTY)
        self.lock("a.yaml")
        self.decide()
        self.lock(self.inventory("b", name="b.yaml"))
        self.assert_reviewed()
        self.inventory("c", name="b.yaml")
        self.lock("--check", "a.yaml")
        self.assertEqual(self.kinds(), ["edited"])

    def test_the_configuration_names_the_lock_and_the_model(self):
        self.write(".rxcompat.yaml", "lock: release.yaml\nmodel: m\nrevision: 1.10\n")
        self.write("s.json", STEP)
        self.lock()
        text = (self.directory / "release.yaml").read_text(encoding="utf-8")
        self.assertIn("model: m\nrevision: '1.10'\n", text)
        self.assertFalse(self.lock_path.exists())
        self.lock("--check")
        self.assertEqual(len(self.report()["constraints"]), 1)

    def test_the_lock_is_no_input(self):
        self.inventory(FAULTY)
        self.lock("a.yaml")
        first = self.lock_text()
        self.lock("a.yaml", "rxcompat.lock")
        self.assertEqual(self.lock_text(), first)
        self.assertEqual(self.entries("pattern", "rxcompat.lock"), [])
        self.inventory("b")
        self.assertIn("edited", self.kinds("rxcompat.lock"))

    def test_a_directory_with_its_own_lock_is_left_out(self):
        self.inventory(FAULTY, name="part/a.yaml")
        self.lock(cwd=self.directory / "part")
        self.inventory("b")
        self.assertIn("part/rxcompat.lock", self.lock().stderr)
        self.assertNotIn(FAULTY, self.lock_text())
        self.rxcompat("check")

    def test_what_cannot_be_read_again_is_refused(self):
        os.mkfifo(self.directory / "pipe")
        for path in ("-", "/dev/stdin", "pipe"):
            with self.subTest(path):
                self.assertIn("records files", self.lock(path, status=2, input="{}").stderr)
        self.assertFalse(self.lock_path.exists())

    def test_check_needs_a_lock(self):
        self.assertIn("no such lock", self.lock("--check", status=2).stderr)
        self.assertIn("gone.lock", self.rxcompat("check", "--lock=gone.lock", status=2).stderr)


class DriftTest(LockTest):
    def test_moved_lines_change_nothing(self):
        items = [FAULTY, "[a-c]", {"id": "x", "pattern": "x|xy"}]
        self.inventory(*items)
        self.write("s.json", STEP)
        self.lock()
        self.decide()
        self.inventory(*reversed(items))
        self.write("s.json", json.dumps(STEP, indent=4, sort_keys=True))
        self.assert_reviewed()
        self.rxcompat("check")

    def test_an_edit_is_proved_with_witnesses(self):
        old = "[a-c]{2}"
        self.inventory(old)
        self.lock()
        for new, effect, kinds in (
            ("[a-b]{2}", "narrower", {"lost"}),
            ("[a-d]{2}", "wider", {"gained"}),
            ("[b-d]{2}", "different", {"lost", "gained"}),
            ("[abc][abc]", "equivalent", set()),
            ("(", "invalid", set()),
        ):
            with self.subTest(new):
                self.inventory(new)
                edit = self.drift()[0]
                found = (edit["kind"], edit["before"], edit["after"], edit["effect"])
                self.assertEqual(found, ("edited", old, new, effect))
                self.assertEqual({witness["kind"] for witness in edit["witnesses"]}, kinds)
                for witness in edit["witnesses"]:
                    allows, refuses = (old, new) if witness["kind"] == "lost" else (new, old)
                    self.assertTrue(re.fullmatch(allows, witness["text"]))
                    self.assertFalse(re.fullmatch(refuses, witness["text"]))

    def test_the_text_says_where_and_how(self):
        self.write("a.yaml", "regexes:\n  - {id: x, pattern: a}\n")
        self.lock()
        self.write("a.yaml", "regexes:\n  - pattern: c\n  - {id: x, pattern: a|b}\n")
        output = self.lock("--check", status=1).stdout
        self.assertIn("a.yaml:3:22: edited: the pattern was edited to be wider [x]", output)
        self.assertRegex(output, r"now allows: +b\n")
        self.assertIn("a.yaml:2:14: added: ", output)
        self.lock("--check", "--fail-on=never")

    def test_two_ids_that_swap_patterns_are_both_edited(self):
        self.inventory({"id": "x", "pattern": "a"}, {"id": "y", "pattern": "b"})
        self.lock()
        self.inventory({"id": "x", "pattern": "b"}, {"id": "y", "pattern": "a"})
        self.assertEqual(self.kinds(), ["edited", "edited"])

    def test_patterns_and_files_that_come_and_go(self):
        self.inventory("a", "b")
        self.inventory("c", name="gone.yaml")
        self.lock()
        self.inventory("a")
        self.inventory("d", name="new.yaml")
        (self.directory / "gone.yaml").unlink()
        self.assertCountEqual(
            [(change["kind"], change["file"]) for change in self.drift()],
            [("removed", "a.yaml"), ("removed", "gone.yaml"), ("added", "new.yaml")],
        )
        self.lock()
        self.lock("--check")

    def test_a_named_file_that_is_deleted(self):
        self.lock(self.inventory("a"))
        (self.directory / "a.yaml").unlink()
        self.assertEqual(self.kinds(), ["removed"])

    def test_a_schema_and_examples(self):
        self.write("s.json", {"type": "string", "enum": ["a"]})
        self.inventory({"pattern": "[ab]", "accept": ["a"]})
        self.lock()
        self.write("s.json", {"type": "string", "enum": ["b"]})
        self.inventory({"pattern": "[ab]", "reject": ["c"]})
        self.assertEqual(self.kinds(), ["examples", "examples", "edited"])
        self.assertRegex(self.lock().stdout, r'before: +"a"\n.*after: +"b"\n')

    def test_what_goes_with_a_pattern_in_code(self):
        zod = "import {z} from 'zod';\nconst a = z.string().regex(/^a$/i);\n"
        self.write("m.py", MODEL)
        self.write("z.ts", zod)
        self.lock("--to=guidance")
        self.write("m.py", "\n\n" + MODEL)
        self.lock("--check")
        self.write("m.py", MODEL.replace("5", "6"))
        self.write("z.ts", zod.replace("/i", "/m"))
        whole, *patterns = [
            (edit["before"], edit["after"]) for edit in self.drift() if edit["kind"] == "edited"
        ]
        self.assertEqual(whole[0].replace("5", "6"), whole[1])
        self.assertEqual(patterns, [("maxLength 5", "maxLength 6"), ("flags i", "flags m")])

    def test_pins(self):
        self.inventory("a.b")
        self.write("pins.txt", "xgrammar==0.2.8\n")
        self.lock("--pins=pins.txt", "--to=xgrammar")
        self.decide()
        self.write("pins.txt", "xgrammar==0.2.9\n")
        (pin,) = self.drift()
        found = (pin["kind"], pin["before"], pin["after"])
        self.assertEqual(found, ("pin", "xgrammar@0.2.8", "xgrammar@0.2.9"))
        self.lock()
        self.assert_reviewed()
        self.write("pins.txt", "xgrammar==0.2.77\n")
        self.assertEqual(self.kinds(), ["pin"])
        # The dot of this release is one byte, so it loses all but ASCII.
        self.write("pins.txt", "xgrammar==0.1.25\n")
        self.assertEqual(self.kinds(), ["pin", "verdict"])
        self.rxcompat("check", status=1)
        self.lock("--require-review", status=1)

    def test_versions_outlive_their_pins(self):
        self.inventory("a")
        for pins in ("xgrammar==0.2.3\n", "vllm==0.24.0\n"):
            with self.subTest(pins):
                self.lock_path.unlink(missing_ok=True)
                self.lock("--pins", self.write("pins.txt", pins))
                (self.directory / "pins.txt").unlink()
                self.assertIn("pins.txt, which is gone", self.lock("--check").stderr)

    def test_pins_from_a_pipe_are_not_read_again(self):
        self.inventory("a")
        self.lock("--pins=/dev/stdin", input="xgrammar==0.2.3\n")
        self.assertNotIn("stdin", self.lock_text())
        self.lock("--check")
        self.assertEqual(
            self.drift("--pins=/dev/stdin", input="xgrammar==0.2.9\n")[0]["kind"], "pin"
        )

    def test_settings(self):
        self.inventory("a")
        self.lock("--to=xgrammar", "--model=m", "--revision=1")
        self.assertEqual(self.kinds("--revision=2"), ["model"])
        self.assertEqual(self.kinds("--to=xgrammar,guidance"), ["target"])
        self.assertEqual(self.kinds("--from=ecma"), ["setting"])
        self.assertEqual(self.kinds("--tokenizer=tekken"), ["setting"])
        self.lock("--check", "--tokenizer=other", "--auto-policy=fallback")

    def test_a_verdict_that_the_profiles_no_longer_give(self):
        self.inventory(FAULTY)
        self.lock()
        self.write("rxcompat.lock", self.lock_text().replace("verdict: narrower", "verdict: same"))
        (change,) = self.drift()
        self.assertEqual((change["kind"], change["target"]), ("verdict", "outlines@0.2.14"))
        self.assertEqual(change["witnesses"], [{"kind": "lost", "text": "once"}])


class DecisionTest(LockTest):
    def setUp(self):
        super().setUp()
        self.inventory(FAULTY)
        self.lock()

    def test_every_decision_survives_and_passes_the_review(self):
        fresh = self.lock_text()
        self.assertIn("unreviewed: ", self.lock("--check", "--require-review", status=1).stdout)
        for decision in ("preserves", "narrows on purpose", "moved to application validation"):
            with self.subTest(decision):
                self.write("rxcompat.lock", fresh)
                self.decide(decision)
                self.assertIn("Wrote", self.lock("--model=m").stdout)
                self.assertRegex(self.lock_text(), f"decision: {decision}\n +reason: because\n")
                self.assert_reviewed()

    def test_the_level_that_needs_a_review(self):
        self.assert_reviewed("--fail-on=error")
        self.assert_reviewed("--fail-on=warning", status=1)

    def test_an_edit_reopens_the_review_and_keeps_the_reason(self):
        self.decide()
        for pattern in ("on|once|a", "on|once|b"):
            self.inventory(pattern)
            self.lock("--require-review", status=1)
            previous = r"previous:\n +decision: narrows on purpose\n +reason: because\n"
            self.assertRegex(self.lock_text(), previous)

    def test_a_renamed_file_keeps_its_decisions_but_a_copy_has_none(self):
        self.decide()
        (self.directory / "a.yaml").rename(self.directory / "b.yaml")
        self.assertEqual(self.kinds(), ["renamed"])
        self.lock("--require-review")
        self.inventory(FAULTY, name="c.yaml")
        self.lock("--require-review", status=1)

    def test_no_decision_is_dropped_in_silence(self):
        self.decide()
        decided = self.lock_text()
        for pattern, arguments in ((FAULTY, ["--to=guidance"]), ("once", []), (None, [])):
            with self.subTest(pattern):
                self.write("rxcompat.lock", decided)
                self.inventory(*[pattern] if pattern else [])
                self.assertIn("narrows on purpose: because", self.lock(*arguments).stdout)
                self.assertNotIn("because", self.lock_text())

    def test_the_review_pages(self):
        reason = "<script>alert(1)</script> | [a](b) `c`\nsecond\x1b"
        self.decide(reason=json.dumps(reason))
        self.lock("--model=<b>m</b>")
        page = self.rxcompat("audit", "--format=html", status=1).stdout
        self.assertIn("<b>narrows on purpose</b></td><td>&lt;script&gt;alert(1)", page)
        self.assertNotIn("<b>m</b>", page)
        markdown = self.rxcompat("audit", "--format=markdown", status=1).stdout
        (row,) = (line for line in markdown.splitlines() if "narrows on purpose" in line)
        self.assertIn("second", row)
        self.assertEqual(len(re.findall(r"(?<!\\)\|", row)), 6)
        self.assertNotRegex(row, r"(?<!\\)(<script|\[a\]\(b\)|`c`)")
        self.assertNotIn("\x1b", page + markdown)

    def test_the_pages_show_no_stale_decision(self):
        self.decide()
        self.inventory("on|once|a")
        for name in ("markdown", "html"):
            page = self.rxcompat("audit", "--format", name, status=1).stdout
            self.assertIn("1 change since", page)
            self.assertIn("1 difference, 1 unreviewed", page)
            self.assertIn("Before it changed: narrows on purpose: because", page)
        page = self.rxcompat("audit", "--format=markdown", "--no-lock", status=1).stdout
        self.assertNotIn("Release review", page)
