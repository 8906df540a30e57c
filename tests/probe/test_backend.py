import json
import unittest

import paths  # noqa: F401
from toys import ListBackend, ListDecoder, answer

from rxprobe.decoder import END_TOKEN
from rxprobe.json_text import spellings
from rxprobe.search import find_spelling


class SpellingsTest(unittest.TestCase):
    def test_every_spelling_is_listed(self):
        self.assertEqual(spellings("a"), (b"a", rb"\u0061"))
        self.assertEqual(spellings('"'), (rb"\"", rb"\u0022"))
        self.assertEqual(spellings("\n"), (rb"\n", rb"\u000a", rb"\u000A"))
        self.assertEqual(spellings("/"), (b"/", rb"\/", rb"\u002f", rb"\u002F"))
        # Raw, or D83D DE00 with four letters in either case.
        self.assertEqual(len(set(spellings("😀"))), 1 + 2**4)

    def test_every_spelling_reads_back(self):
        for character in [*map(chr, range(0x100)), "\uffff", "😀", "\U0010ffff"]:
            for spelling in spellings(character):
                self.assertEqual(json.loads(b'"' + spelling + b'"'), character)


class BackendTest(unittest.TestCase):
    def test_texts_are_exact_and_values_take_any_spelling(self):
        backend = ListBackend(['"ab"', '"\\u0061c"', '"\\uD83d\\udE00\\/"', '"\n"'])
        values = ["ac", "😀/", "ab", "a", "\n"]
        texts = ['"ac"', '"\\u0061c"', '"ab', '"\n"']
        reply = answer(backend, pattern="", context="schema", texts=texts, values=values)
        self.assertEqual(reply["texts"], [False, True, False, True])
        self.assertEqual(reply["values"], [True, True, True, False, False])
        self.assertNotIn("unsure", reply)

    def test_a_search_that_is_cut_short_says_so(self):
        class Endless(ListDecoder):
            def next_mask(self):
                return (1 << END_TOKEN) - 1

        self.assertEqual(find_spelling(Endless([]), "ab", b"", b""), (False, True))
        self.assertEqual(find_spelling(Endless([]), "z" * 40, b"", b""), (False, False))

    def test_a_byte_in_the_mask_must_also_be_taken(self):
        class Fickle(ListDecoder):
            def feed(self, byte):
                return byte != ord("b") and super().feed(byte)

        decoder = Fickle(["ab", "ac"])
        self.assertEqual([decoder.finishes(b"", text) for text in (b"ab", b"ac")], [False, True])

    def test_a_key_must_get_the_subschema(self):
        backend = ListBackend(['{"a":1}', '{"b":0}', '{"b":0,"a":1}'])
        reply = answer(backend, pattern="P", context="key", values=["a", "b"], walks=30)
        self.assertEqual(backend.schema["patternProperties"], {"P": {"const": 1}})
        self.assertEqual((reply["values"], reply["samples"]), ([True, False], ['"a"']))

    def test_refusal(self):
        reply = answer(ListBackend(), pattern="a")
        self.assertEqual(reply, {"status": "rejected", "error": "no such syntax"})

    def test_walks_find_every_well_formed_text_and_repeat_with_the_seed(self):
        texts = ["", "a", "ab", "é😀", "\x00\n"]
        backend = ListBackend([*texts, b"\xed\xa0\x80", b"\xc0\x80", b"\xc3"])
        samples = answer(backend, pattern="", walks=200, seed=1)["samples"]
        self.assertCountEqual(samples, texts)
        self.assertEqual(answer(backend, pattern="", walks=200, seed=1)["samples"], samples)
