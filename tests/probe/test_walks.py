"""The walk over whole documents, and the generator of schemas."""

import json
import random
import unittest

import paths  # noqa: F401

from conformance.schema_generator import generate_schemas
from rxprobe.decoder import END_TOKEN, Decoder
from rxprobe.document_walk import hints_of, walk_document


class Listed(Decoder):
    """Emits just these texts."""

    def __init__(self, texts):
        super().__init__()
        self.texts, self.text = [text.encode() for text in texts], b""

    def next_mask(self):
        rests = [text[len(self.text) :] for text in self.texts if text.startswith(self.text)]
        return sum({1 << (rest[0] if rest else END_TOKEN) for rest in rests})

    def feed(self, byte):
        self.text += bytes([byte])
        return True

    def rewind(self, count):
        self.text = self.text[:-count]


class WalkTest(unittest.TestCase):
    def test_it_reaches_every_text_broken_ones_included(self):
        texts = {'{"a":1}', '{"a":1,}', '{"a"b":[]}', '"é"', "1", "10"}
        decoder, rng, hints = Listed(texts), random.Random(1), hints_of({"required": ["a"]})
        self.assertEqual({walk_document(decoder, rng, hints) for _ in range(300)}, texts)

    def test_a_dead_end_gives_no_text(self):
        self.assertIsNone(walk_document(Listed([]), random.Random(1), hints_of({})))


class GeneratorTest(unittest.TestCase):
    def test_a_schema_depends_only_on_the_seed_and_its_index(self):
        self.assertEqual(generate_schemas(20, 1), generate_schemas(40, 1)[:20])
        first, second = ([case.schema for case in generate_schemas(20, seed)] for seed in (1, 2))
        self.assertNotEqual(first, second)

    def test_the_rarer_keywords_turn_up(self):
        text = json.dumps([case.schema for case in generate_schemas(2000, 1)])
        for keyword in ("maxContains", "dependentSchemas", "unevaluatedItems", "else", "not"):
            self.assertIn(f'"{keyword}":', text)
