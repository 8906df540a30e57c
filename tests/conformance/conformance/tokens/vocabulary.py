"""What each token of a model's tokenizer stands for, worked out without any backend."""

from __future__ import annotations

import dataclasses
import importlib
import json
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rxprobe.protocol import Message

# After a tokenizer's name: its pieces with a token for each byte, arranged as Llama 2 has them.
WITH_BYTES = "+bytes"
_SPACE = "\u2581"
_BYTE_PIECE = re.compile("<0x([0-9A-F]{2})>")


@dataclasses.dataclass
class Vocabulary:
    """`spellings` has the bytes of each token, which are none for a special one."""

    spellings: Sequence[bytes]
    end: int
    encode: Callable[[str], list[int]]

    def __post_init__(self) -> None:
        self._tokens: dict[bytes, list[int]] = {}
        for token, spelling in enumerate(self.spellings):
            self._tokens.setdefault(spelling, []).append(token)
        self._longest = max(map(len, self.spellings))

    def starts(self, text: bytes, offset: int) -> Iterator[int]:
        """The tokens that `text` can go on with at `offset`, shortest first."""
        for end in range(offset + 1, min(len(text), offset + self._longest) + 1):
            yield from self._tokens.get(text[offset:end], ())

    def can_spell(self, text: bytes) -> bool:
        reached = {0}
        for offset in range(len(text)):
            if offset in reached:
                reached |= {offset + len(self.spellings[t]) for t in self.starts(text, offset)}
        return len(text) in reached

    def spell(self, tokens: Sequence[int]) -> bytes:
        return b"".join(self.spellings[token] for token in tokens)

    def usual_tokens(self, text: str) -> list[int] | None:
        """The tokens that the model has learnt for `text`; None if they spell something else."""
        tokens = self.encode(text)
        return tokens if self.spell(tokens) == text.encode() else None


def load_tokenizer(name: str) -> Any:
    """From the model hub or a directory, as vLLM loads it."""
    load = importlib.import_module("vllm.tokenizers").get_tokenizer
    tokenizer = load(name.removesuffix(WITH_BYTES))
    if not name.endswith(WITH_BYTES):
        return tokenizer
    layout = with_byte_fallback(json.loads(tokenizer.backend_tokenizer.to_str()))
    changed = importlib.import_module("transformers").PreTrainedTokenizerFast(
        tokenizer_object=importlib.import_module("tokenizers").Tokenizer.from_str(
            json.dumps(layout)
        ),
        **tokenizer.special_tokens_map,
    )
    with tempfile.TemporaryDirectory() as directory:
        changed.save_pretrained(directory)
        return load(directory)


def with_byte_fallback(layout: Message) -> Message:
    """`layout` is the content of a tokenizer.json."""
    model = layout["model"]
    if model["type"] != "Unigram" or model.get("byte_fallback"):
        raise ValueError(f"{WITH_BYTES} needs a unigram tokenizer that has no byte tokens")
    pieces = [*model["vocab"], *([f"<0x{byte:02X}>", -100.0] for byte in range(256))]
    steps = [
        {"type": "Replace", "pattern": {"String": _SPACE}, "content": " "},
        {"type": "ByteFallback"},
        {"type": "Fuse"},
        {"type": "Strip", "content": " ", "start": 1, "stop": 0},
    ]
    marks = [
        {"type": "Prepend", "prepend": _SPACE},
        {"type": "Replace", "pattern": {"String": " "}, "content": _SPACE},
    ]
    return {
        **layout,
        "model": {**model, "vocab": pieces, "byte_fallback": True},
        "normalizer": {"type": "Sequence", "normalizers": marks},
        "pre_tokenizer": None,
        "decoder": {"type": "Sequence", "decoders": steps},
    }


def vocabulary_of(tokenizer: Any) -> Vocabulary:
    backend = tokenizer.backend_tokenizer
    layout = json.loads(backend.to_str())
    is_byte_level = "ByteLevel" in json.dumps(layout["decoder"])
    spell = spell_byte_level if is_byte_level else spell_piece
    spellings = [b""] * len(tokenizer)
    for piece, token in backend.get_vocab(with_added_tokens=False).items():
        spellings[token] = spell(piece)
    for added in layout["added_tokens"]:
        spellings[added["id"]] = b"" if added["special"] else added["content"].encode()

    def encode(text: str) -> list[int]:
        if is_byte_level:
            return list(backend.encode(text, add_special_tokens=False).ids)
        # The text follows a prompt, so it gets no space in front.
        return [token.id for token in backend.model.tokenize(text.replace(" ", _SPACE))]

    return Vocabulary(spellings, tokenizer.eos_token_id, encode)


def spell_piece(piece: str) -> bytes:
    byte = _BYTE_PIECE.fullmatch(piece)
    return bytes.fromhex(byte[1]) if byte else piece.replace(_SPACE, " ").encode()


_UNPRINTABLE = bytes([*range(0x21), *range(0x7F, 0xA1), 0xAD])


def spell_byte_level(piece: str) -> bytes:
    """A printable byte stands for itself, and the others are numbered from U+0100."""
    return bytes(code if code < 0x100 else _UNPRINTABLE[code - 0x100] for code in map(ord, piece))
