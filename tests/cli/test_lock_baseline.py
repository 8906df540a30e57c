"""With a lock, `check` hides what it records and nothing else."""

from lock_support import FAULTY, LockTest


def schema(**steps):
    """outlines ignores multipleOf."""
    properties = {name: {"type": "integer", "multipleOf": step} for name, step in steps.items()}
    return {"type": "object", "properties": properties}


class BaselineTest(LockTest):
    def shown(self, *arguments):
        return self.rxcompat("check", "--format=concise", *arguments, status=1).stdout.splitlines()

    def test_what_is_recorded_is_hidden_and_counted(self):
        self.inventory(FAULTY)
        self.lock()
        self.assertIn("the lock holds 1 finding", self.rxcompat("check").stdout)
        for name in ("concise", "github", "sarif"):
            self.assertNotIn("a.yaml", self.rxcompat("check", "--format", name).stdout)
        ((result,),) = self.entries("results", "--to=outlines")
        self.assertEqual((result["verdict"], result["findings"]), ("narrower", []))
        self.assertEqual([item["rule"] for item in result["suppressed"]], ["leftmost-first"])
        self.assertEqual(len(self.shown("--no-lock")), 1)
        self.rxcompat("audit", status=1)

    def test_a_new_or_edited_pattern_is_shown(self):
        self.inventory(FAULTY)
        self.lock()
        self.decide()
        for items in ([FAULTY, "x|xy"], [FAULTY, FAULTY], ["on|once|a"]):
            with self.subTest(items):
                self.inventory(*items)
                self.assertEqual(len(self.shown()), 1)

    def test_the_new_one_of_two_equal_patterns_is_shown(self):
        old = "  - {id: old, pattern: on|once}\n"
        self.write("a.yaml", "regexes:\n" + old)
        self.lock()
        self.write("a.yaml", "regexes:\n" + old.replace("old", "new") + old)
        (line,) = self.shown()
        self.assertIn("a.yaml:2:", line)

    def test_the_same_pattern_elsewhere_is_shown(self):
        self.inventory(FAULTY)
        self.lock()
        self.assertEqual(len(self.shown("-e", FAULTY)), 1)
        self.assertEqual(len(self.shown(self.inventory(FAULTY, name="b.yaml"))), 1)
        self.inventory({"pattern": FAULTY, "context": "schema"})
        self.assertIn("ungrouped-alternation", "".join(self.shown("a.yaml")))

    def test_a_new_target_is_shown(self):
        self.inventory(FAULTY)
        self.lock("--to=xgrammar")
        self.rxcompat("check")
        self.assertEqual(len(self.shown("--to=outlines")), 1)

    def test_a_new_broken_example_is_shown(self):
        self.inventory({"pattern": "on|once|only", "accept": ["once"]})
        self.lock()
        self.inventory({"pattern": "on|once|only", "accept": ["once", "only"]})
        (line,) = self.shown()
        self.assertIn("[example-lost]", line)

    def test_a_raised_level_is_shown(self):
        self.inventory(FAULTY)
        self.write(".rxcompat.yaml", "rules: {leftmost-first: note}\n")
        self.lock()
        self.write(".rxcompat.yaml", "rules: {leftmost-first: error}\n")
        self.assertEqual(len(self.shown()), 1)

    def test_only_the_new_keyword_of_an_edited_schema_is_shown(self):
        self.write("s.json", schema(a=5))
        self.lock("--to=outlines")
        for edited, name in ((schema(b=5, a=5), "b"), (schema(a=7), "a")):
            with self.subTest(edited):
                self.write("s.json", edited)
                pointers = [finding["pointer"] for finding in self.report()["findings"]]
                self.assertEqual(pointers, [f"/properties/{name}/multipleOf"])
                self.assertEqual(len(self.shown()), 1)
        self.write("s.json", {**schema(a=5), "title": "Step"})
        self.rxcompat("check")

    def test_a_faulty_subschema_stays_hidden_when_another_is_edited(self):
        # outlines rejects a Boolean subschema, which has no keyword to blame.
        faulty = {"type": "object", "properties": {"a": False}}
        self.write("s.json", faulty)
        self.lock("--to=outlines")
        self.shown("--no-lock")
        self.write("s.json", {**faulty, "title": "New"})
        self.rxcompat("check")

    def test_order_dependence(self):
        self.inventory("a")
        self.lock("--to=vllm@0.33/auto")
        # vLLM gives multipleOf to guidance, and the rest to xgrammar.
        self.write("s.json", schema(a=5))
        self.assertIn("[order-dependence]", self.shown()[0])
        self.lock("--require-review", status=1)
        self.rxcompat("check")
        self.lock("a.yaml")
        self.lock("--check")

    def test_standard_input_under_the_name_of_a_locked_file(self):
        self.inventory(FAULTY)
        self.lock()
        text = (self.directory / "a.yaml").read_text(encoding="utf-8")
        self.rxcompat("check", "-", "--stdin-filename=a.yaml", input=text)
        self.rxcompat("check", "-", input=text, status=1)

    def test_fix_leaves_only_what_has_a_decision(self):
        self.inventory(FAULTY, "x|xy")
        self.lock()
        self.decide(count=1)
        self.rxcompat("fix")
        self.assertEqual(self.entries("pattern"), [FAULTY, "xy|x"])

    def test_fix_has_the_targets_of_the_lock(self):
        self.inventory("a.b", "x|xy")
        self.lock("--to=vllm@0.33/xgrammar")
        self.decide(count=1)
        self.rxcompat("fix")
        self.assertEqual(self.entries("pattern"), ["a.b", "x|xy"])
