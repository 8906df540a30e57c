"""Stands in for xgrammar. Whatever the grammar, it emits the texts in the variable MOCK_TEXTS.

Without that it refuses. If it is "forever", it compiles the grammar and never gives a mask.
"""

import array
import json
import os
import sys
import types

END_TOKEN = 256
sys.modules["numpy"] = types.SimpleNamespace(zeros=lambda *_, **__: array.array("B"))


def get_bitmask_shape(*_):
    return None


def TokenizerInfo(*_, **__):  # noqa: N802
    return None


class GrammarCompiler:
    def __init__(self, *_, **__):
        pass

    def compile_grammar(self, _text):
        if "MOCK_TEXTS" not in os.environ:
            raise RuntimeError("no such syntax")
        return json.loads(os.environ["MOCK_TEXTS"])

    compile_lark = compile_structural_tag = compile_grammar


class GrammarMatcher:
    def __init__(self, texts):
        self.texts = texts
        self.taken = b""

    def fill_next_token_bitmask(self, bitmask):
        while self.texts == "forever":
            pass
        texts = [text.encode() for text in self.texts]
        rests = [text[len(self.taken) :] for text in texts if text.startswith(self.taken)]
        mask = sum({1 << (rest[0] if rest else END_TOKEN) for rest in rests})
        bitmask[:] = array.array("B", mask.to_bytes(36, "little"))

    def accept_token(self, byte):
        self.taken += bytes([byte])
        return True

    def rollback(self, count):
        self.taken = self.taken[:-count]
