import json
import pathlib
import random
import tempfile
import unittest

import paths  # noqa: F401

from conformance.tokens.compare import Comparer
from conformance.tokens.paths import Walker, find_tokens
from conformance.tokens.run import compare_each, read_answers
from conformance.tokens.vocabulary import Vocabulary, spell_byte_level, spell_piece
from rxprobe.protocol import ProbeError, RejectedError

SPELLINGS = [b"a", b"b", b"c", b"ab", b"bc", b"x\xc3", b"\xa9", b""]
A, B, C, AB, BC, X_AND_HALF, HALF, END = range(len(SPELLINGS))
VOCABULARY = Vocabulary(SPELLINGS, END, lambda text: [AB, C] if text == "abc" else [])


def masks_of(*sequences):
    """The masks of a backend that allows just these sequences of tokens."""

    def masks(tokens):
        whole = [(*each, END) for each in sequences]
        return sum({1 << each[len(tokens)] for each in whole if each[: len(tokens)] == tokens})

    return masks


def comparer(compile_case, emitted=(b"abc",)):
    return Comparer(VOCABULARY, Walker(VOCABULARY), compile_case, lambda _, text: text in emitted)


def answer(pattern="p", status="ok", accepts=("abc",), refuses=("ab", "z")):
    texts = {"accepts": list(accepts), "refuses": list(refuses)}
    return {"context": "regex", "pattern": pattern, "status": status, **texts}


class SpellingTest(unittest.TestCase):
    def test_byte_level(self):
        self.assertEqual(spell_byte_level("ĠaĊ"), b" a\n")
        self.assertEqual(spell_byte_level("âĢĻ"), "\u2019".encode())
        self.assertEqual(spell_byte_level("ĀġŃ"), b"\x00\x7f\xad")

    def test_pieces(self):
        self.assertEqual(spell_piece("▁é"), " é".encode())
        self.assertEqual(spell_piece("<0x0A>"), b"\n")


class PathsTest(unittest.TestCase):
    def test_a_dead_end_is_left(self):
        masks = masks_of((AB, A), (A, BC))
        self.assertEqual(find_tokens(masks, VOCABULARY, b"abc"), (A, BC))
        self.assertIsNone(find_tokens(masks, VOCABULARY, b"ab"))

    def test_walks_reach_all_and_only_what_is_allowed(self):
        sequences = {(AB, A), (A, BC), (X_AND_HALF, HALF)}
        walker, rng = Walker(VOCABULARY), random.Random(1)
        self.assertEqual({walker.walk(masks_of(*sequences), rng) for _ in range(50)}, sequences)


class CompareTest(unittest.TestCase):
    def differences(self, *sequences):
        found = comparer(lambda _: masks_of(*sequences)).compare(answer()).differences
        return {kind: set(texts) for kind, texts in found.items()}

    def test_each_kind(self):
        self.assertEqual(self.differences((AB, C)), {})
        self.assertEqual(self.differences((A, BC)), {"unusual": {"abc"}})
        self.assertEqual(
            self.differences((AB,)), {"lost": {"abc"}, "gained": {"ab"}, "walked": {"ab"}}
        )
        self.assertEqual(self.differences((X_AND_HALF, HALF)), {"lost": {"abc"}, "split": {"xé"}})

    def test_what_cannot_be_spelled_is_counted_apart(self):
        result = comparer(lambda _: masks_of((AB, C))).compare(answer())
        self.assertEqual((result.texts, result.unspellable), (2, 1))

    def test_refusals_and_failures(self):
        def refuse(_):
            raise RejectedError("no")

        def fail(_):
            raise ProbeError("out of fuel")

        self.assertEqual(comparer(refuse).compare(answer(status="rejected")).differences, {})
        self.assertIn("status", comparer(refuse).compare(answer()).differences)
        self.assertIn("status", comparer(masks_of).compare(answer(status="rejected")).differences)
        self.assertIn("gives-up", comparer(lambda _: fail).compare(answer()).differences)

    def test_a_hang_costs_one_case(self):
        def compile_case(case):
            while case.pattern == "hangs":
                pass
            return masks_of((AB, C))

        answers = [answer(), answer("hangs"), answer()]
        results = list(compare_each(comparer(compile_case), answers, 0.5))
        self.assertEqual([each and each.texts for each in results], [2, None, 2])

    def test_answers_are_inherited(self):
        files = {
            "b@2": [{}, answer("p"), answer("q"), answer("r", "timeout")],
            "b@1": [{"extends": "b@2"}, answer("q", "rejected")],
        }
        with tempfile.TemporaryDirectory() as name:
            directory = pathlib.Path(name)
            for dialect, lines in files.items():
                (directory / f"{dialect}.jsonl").write_text("\n".join(map(json.dumps, lines)))
            found = read_answers(directory, ["regex"], "b@1")
            self.assertEqual(read_answers(directory, ["schema"], "b@1"), [])
        self.assertEqual(found, [answer("p"), answer("q", "rejected")])
