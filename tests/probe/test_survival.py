import os
import sys
import unittest
from unittest import mock

from paths import ROOT

from rxprobe.probe import Limits, Probe

MODULES = {"unruly": "unruly_engine", "absent": "no_such_engine"}


class SurvivalTest(unittest.TestCase):
    def setUp(self):
        environment = mock.patch.dict(os.environ, PYTHONPATH=str(ROOT / "tests/probe"))
        environment.start()
        self.addCleanup(environment.stop)

    def survive(self, pattern, seconds=30, engine="unruly"):
        """The answer to `pattern`, once the probe has shown that it still works."""
        probe = Probe(Limits(seconds, megabytes=256), MODULES)
        self.addCleanup(probe.close)
        answer = probe.ask({"engine": engine, "pattern": pattern})
        after = probe.ask({"engine": "unruly", "pattern": "a", "texts": ["a"]})
        self.assertEqual(after, {"status": "ok", "texts": [True], "values": []})
        return f"{answer['status']}: {answer.get('error')}"

    def test_signal(self):
        self.assertRegex(self.survive("segfault"), "^crashed: .*Segmentation")

    def test_exit(self):
        self.assertRegex(self.survive("exit"), "^crashed: .*status 3")

    def test_panic(self):
        self.assertEqual(self.survive("panic"), "crashed: Panic: index out of range")

    @unittest.skipUnless(sys.platform == "linux", "other systems do not enforce the limit")
    def test_memory(self):
        self.assertRegex(self.survive("allocate"), "^crashed: MemoryError")

    def test_busy_hang(self):
        self.assertRegex(self.survive("spin", seconds=0.2), "^timeout")

    def test_idle_hang(self):
        self.assertRegex(self.survive("sleep", seconds=0.2), "^timeout")

    def test_printing_does_not_reach_the_protocol(self):
        self.assertEqual(self.survive("print"), "ok: None")

    def test_missing_engine(self):
        self.assertRegex(self.survive("a", engine="absent"), "^missing: .*no_such_engine")
