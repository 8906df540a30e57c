"""Holds the profiles of servers to what each real release made of generated requests."""

import sys
import unittest
from pathlib import Path

from support import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "conformance"))

from server_requests import answers  # noqa: E402

# docs/accuracy.md says what these are.
KNOWN_DISAGREEMENTS = {"llama.cpp@b9222-1.txt": 1, "llama.cpp@b6170-1.txt": 23}


class RecordedRequestsTest(unittest.TestCase):
    def test_refusal_backend_and_what_is_constrained_agree(self):
        paths = sorted((ROOT / "corpus" / "answers" / "requests").glob("*.txt"))
        self.assertGreaterEqual(len(paths), 3)
        for path in paths:
            with self.subTest(path.name):
                found = list(answers.disagreements(str(PROGRAM), path))
                self.assertEqual(len(found), KNOWN_DISAGREEMENTS.get(path.name, 0), found[:3])
