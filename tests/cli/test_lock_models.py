"""A lock keeps its decisions on models that are read whole, shared or left out.

Release 0.1.0, which read only the patterns of fields, wrote test_lock_models.lock for the shop.
Each of its differences was then given a reason of its own.
"""

import json
import re

from lock_support import LockTest
from shop_project import FILES, UNKNOWN_TOOL, edit, write_shop
from support import ROOT

RELEASED = (ROOT / "tests/cli/test_lock_models.lock").read_text(encoding="utf-8")
SEND = "OpenAI().chat.completions.parse(model='m', messages=[], response_format=%s)\n"


def reasons(text):
    return set(re.findall(r"reason \d+\.", text))


def reasons_on(text, pattern):
    """Those of each entry with this pattern, in the order of the lock."""
    entries = re.split(r"(?m)^      - ", text)
    return [reasons(entry) for entry in entries if f"pattern: '{pattern}'" in entry]


class ShopTest(LockTest):
    def setUp(self):
        super().setUp()
        write_shop(self)

    def unreviewed(self, *arguments):
        result = self.lock("--check", "--format=json", "--fail-on=never", *arguments)
        return json.loads(result.stdout)["unreviewed"]

    def shown(self, *arguments):
        """The source lines that check has something to say about."""
        result = self.rxcompat("check", "--format=concise", "--fail-on=never", *arguments)
        places = re.findall(r"(?m)^([^:]+):(\d+):", result.stdout)
        lines = {(self.directory / f).read_text().splitlines()[int(n) - 1] for f, n in places}
        return {re.search(r"\w+(?=:| =)", line)[0] for line in lines}


class UpgradeTest(ShopTest):
    def setUp(self):
        super().setUp()
        self.write("rxcompat.lock", RELEASED)

    def test_check_shows_only_what_the_release_could_not_read(self):
        self.assertEqual(self.shown(), {"stars", "SKU", "HEX"})
        self.assertEqual(self.shown("--all-models"), {"stars", "SKU", "HEX"})
        self.assertEqual(self.shown("orders.py"), {"stars", "SKU"})
        self.assertEqual(self.shown("tools.ts"), {"HEX"})
        self.assertEqual(self.shown("shared.py", "parts.ts", "signup.py"), set())

    def test_every_reason_is_kept(self):
        for arguments in ([], ["--all-models"], ["orders.py"], ["tools.ts"]):
            with self.subTest(arguments):
                self.write("rxcompat.lock", RELEASED)
                dropped = json.loads(self.lock("--format=json", *arguments).stdout)["dropped"]
                # The release took a Zod shape for a faulty JSON Schema.
                self.assertLessEqual({each["pointer"] for each in dropped}, {"/inputSchema"})
                lost = reasons(RELEASED) - reasons(self.lock_text())
                self.assertEqual(lost, reasons(json.dumps(dropped)))

    def test_only_new_findings_need_a_review(self):
        self.lock()
        about = {
            re.search(r"stars|sku|color|not-analysable|$", str(d))[0] for d in self.unreviewed()
        }
        self.assertEqual(about, {"stars", "sku", "color", "not-analysable"})
        self.lock("--check")
        self.assertIn("is up to date", self.lock().stdout)

    def test_each_model_inherits_the_reason_of_its_own_field(self):
        self.lock()
        for pattern, copies in (("^zip|ZIP$", 3), ("^ab|cd$", 3), ("^find|FIND$", 1)):
            expected = reasons_on(RELEASED, pattern) * copies
            self.assertEqual(reasons_on(self.lock_text(), pattern), expected)
        z, a = reasons_on(RELEASED, "^same|SAME$")
        self.assertEqual(reasons_on(self.lock_text(), "^same|SAME$"), [a, z, a, z])
        one, two = reasons_on(RELEASED, "^lo|LO$")
        self.assertEqual(reasons_on(self.lock_text(), "^lo|LO$"), [one, two] * 3)

    def test_a_model_that_is_left_out_keeps_its_decision_until_it_is_sent(self):
        self.lock()
        self.assertNotIn("Signup", str(self.unreviewed()))
        self.write(
            "send.py", "from openai import OpenAI\nfrom signup import Signup\n" + SEND % "Signup"
        )
        self.assertEqual(self.shown("signup.py"), set())
        self.lock()
        self.assertNotIn("Signup", str(self.unreviewed()))
        sent = self.lock_text()
        self.assertEqual(reasons_on(sent, "^user|USER$"), reasons_on(RELEASED, "^user|USER$"))
        (self.directory / "send.py").unlink()
        self.lock("--check")
        self.lock()
        self.assertEqual(self.lock_text(), sent)

    def test_a_file_of_such_models_is_no_drift_and_may_be_renamed(self):
        self.lock("--check", "signup.py")
        (self.directory / "signup.py").rename(self.directory / "forms.py")
        self.lock()
        self.assertIn("path: forms.py", self.lock_text())
        kept = reasons_on(self.lock_text(), "^user|USER$")
        self.assertEqual(kept, reasons_on(RELEASED, "^user|USER$"))

    def test_a_model_that_is_deleted_loses_its_entries(self):
        self.lock()
        edit(self, "signup.py", FILES["signup.py"], "import os\n")
        self.assertEqual(self.kinds(), ["removed"])


class SharingTest(ShopTest):
    def setUp(self):
        super().setUp()
        self.lock("--to=outlines")

    def test_one_decision_serves_every_model_that_has_the_keyword(self):
        def count():
            return [str(self.unreviewed()).count(text) for text in ("'maximum' at", "zipCode")]

        self.assertEqual(count(), [2, 3])
        text = self.lock_text()
        for mark in ("keyword: maximum", "pattern: '^zip|ZIP$'"):
            at = text.rindex(mark)
            text = text[:at] + text[at:].replace("unreviewed", "preserves", 1)
        self.write("rxcompat.lock", text)
        self.assertEqual(count(), [0, 0])
        self.lock()
        self.assertEqual(self.lock_text().count("decision: preserves"), 5)

    def test_a_new_subclass_brings_nothing_new(self):
        self.decide()
        self.write("orders.py", FILES["orders.py"] + "class Late(Order): ...\n" + SEND % "Late")
        self.assertEqual(self.shown(), set())
        self.lock()
        self.assert_reviewed()

    def test_a_pattern_that_is_written_again_is_new(self):
        self.decide()
        again = '    again: str = Field(pattern=r"^zip|ZIP$")\n'
        self.write("shared.py", FILES["shared.py"] + again)
        self.assertEqual(self.shown(), {"again"})
        self.lock()
        pointers = [d["pointer"] for d in self.unreviewed() if d["subject"] == "pattern"]
        self.assertEqual([pointer.split("/")[-2] for pointer in pointers], ["again"] * 3)

    def test_drift_names_the_file_that_has_the_pattern(self):
        edit(self, "shared.py", "^sku|SKU$", "^sku|SKUS$")
        places = {(d["file"], d["line"]) for d in self.drift() if d["subject"] == "pattern"}
        self.assertEqual(places, {("shared.py", 6)})

    def test_what_is_left_out_or_wholly_unknown_has_no_entry(self):
        self.assertNotIn("Signup", self.lock_text())
        self.write("more.ts", UNKNOWN_TOOL)
        self.assertEqual(self.report("more.ts")["not_judged"]["tools"], 1)
        self.lock("--check")

    def test_the_lock_records_all_models(self):
        self.assertEqual(set(self.kinds("--all-models")), {"setting", "added"})
        self.lock("--all-models")
        edit(self, "signup.py", "USER", "USERS")
        self.assertEqual(self.shown(), {"user"})
        self.assertIn("edited", self.kinds())
