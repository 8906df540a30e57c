"""Holds the vLLM profiles to what each release's own code made of generated requests."""

import sys
import unittest
from pathlib import Path

from support import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "conformance"))

from requests_to_vllm import answers  # noqa: E402


class RecordedRequestsTest(unittest.TestCase):
    def test_refusal_backend_and_what_is_constrained_agree(self):
        paths = sorted((ROOT / "corpus" / "answers" / "requests").glob("*.txt"))
        self.assertGreaterEqual(len(paths), 3)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(list(answers.disagreements(str(PROGRAM), path))[:3], [])
