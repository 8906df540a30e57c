"""The worked migration prints what its page says, with a mock in place of the server."""

import importlib.util
import re
import shlex
import shutil
import sys
import unittest

from mock_server import MockServer
from support import ROOT, ProgramTest

PAGE = (ROOT / "docs/releasing.md").read_text(encoding="utf-8")


@unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")
class ReleasingTest(ProgramTest):
    def review(self):
        decision, reason = re.search(r"```yaml\n(.*)\n(.*)\n", PAGE).groups()
        lock = (self.directory / "rxcompat.lock").read_text(encoding="utf-8")
        lock = lock.replace("decision: unreviewed", decision).replace("reason: ''", reason)
        self.write("rxcompat.lock", lock)
        self.rxcompat("lock", "--check", "--require-review")

    def test_the_commands_in_order(self):
        shutil.copyfile(
            ROOT / "corpus/examples/migration/tickets.yaml", self.directory / "tickets.yaml"
        )
        server = MockServer()
        self.addCleanup(server.close)
        server.answer = lambda reply: reply.say('{"status": "open", "release": "2"}')
        address = f"{server.url} --python {shlex.quote(sys.executable)}"
        steps = re.findall(r"(?m)^\$ (rxcompat (\w+).*)\n((?:[^$`].*\n)*)", PAGE)
        self.assertEqual(len(steps), PAGE.count("\n$ "))
        for line, command, shown in steps:
            if command == "verify":  # It needs the real backend.
                continue
            needs_review = "--require-review" in line
            status = int(command == "check" or needs_review)
            output = self.shell(line.replace("http://127.0.0.1:8091", address), status).stdout
            for part in shown.split("...\n"):
                self.assertIn(part.rstrip("\n"), output, line)
            if needs_review:
                self.review()
