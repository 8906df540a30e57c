"""What the tests of the lock file share."""

import json

from support import ProgramTest

# outlines stops at the first alternative that matches, so it never emits "once".
FAULTY = "on|once"
UNDECIDED = "decision: unreviewed\n            reason: ''"


class LockTest(ProgramTest):
    @property
    def lock_path(self):
        return self.directory / "rxcompat.lock"

    def lock_text(self):
        return self.lock_path.read_text(encoding="utf-8")

    def inventory(self, *items, name="a.yaml"):
        """Each item is a pattern, or a whole entry."""
        entries = [{"pattern": item} if isinstance(item, str) else item for item in items]
        return self.write(name, json.dumps({"regexes": entries}, indent=1))

    def lock(self, *arguments, **options):
        return self.rxcompat("lock", *arguments, **options)

    def decide(self, decision="narrows on purpose", reason="because", count=-1):
        """Edits the lock as a person would. `reason` is YAML."""
        text = self.lock_text()
        self.assertIn(UNDECIDED, text)
        decided = f"decision: {decision}\n            reason: {reason}"
        self.write("rxcompat.lock", text.replace(UNDECIDED, decided, count))

    def drift(self, *arguments, **options):
        """The changes that --check fails on, and does not write."""
        before = self.lock_path.read_bytes()
        result = self.lock("--check", "--format=json", *arguments, status=1, **options)
        self.assertEqual(self.lock_path.read_bytes(), before)
        return json.loads(result.stdout)["drift"]

    def kinds(self, *arguments):
        return [change["kind"] for change in self.drift(*arguments)]

    def assert_reviewed(self, *arguments, **options):
        self.lock("--check", "--require-review", *arguments, **options)
