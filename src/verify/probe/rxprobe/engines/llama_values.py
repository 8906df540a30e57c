"""The values that llama.cpp's libraries take, laid out as on a 64-bit system with libstdc++."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Sequence
from typing import Any

from rxprobe.decoder import END_TOKEN

# The name of nlohmann::ordered_json within a symbol.
NLOHMANN_JSON = (
    "RKN8nlohmann16json_abi_v3_12_010basic_jsonINS0_11ordered_mapESt6vectorNSt7__cxx1112basic_"
    "stringIcSt11char_traitsIcESaIcEEEblmdSaNS0_14adl_serializerES3_IhSaIhEEvEE"
)
_NULL, _OBJECT, _ARRAY, _STRING, _BOOLEAN, _INTEGER, _UNSIGNED, _FLOAT = range(8)


class Opaque(ctypes.Structure):
    """Room for any structure that is passed or returned by value."""

    _fields_ = (("words", ctypes.c_uint64 * 32),)


class Memory:
    """Builds constant C++ values, and owns what they point to."""

    def __init__(self) -> None:
        self._blocks: list[Any] = []

    def keep(self, content: bytes) -> int:
        """The address of a copy."""
        self._blocks.append(ctypes.create_string_buffer(content))
        return ctypes.addressof(self._blocks[-1])

    def string(self, text: str) -> bytes:
        encoded = text.encode()
        return struct.pack("QQQ8x", self.keep(encoded), len(encoded), len(encoded))

    def json(self, value: object) -> bytes:
        if isinstance(value, dict):
            members = [self.string(key) + self.json(member) for key, member in value.items()]
            return struct.pack("QQ", _OBJECT, self._vector(members))
        if isinstance(value, list):
            return struct.pack("QQ", _ARRAY, self._vector(list(map(self.json, value))))
        if isinstance(value, str):
            return struct.pack("QQ", _STRING, self.keep(self.string(value)))
        if value is None or isinstance(value, bool):
            return struct.pack("QQ", _NULL if value is None else _BOOLEAN, bool(value))
        if isinstance(value, int) and -(1 << 63) <= value < 1 << 64:
            return struct.pack("QQ", _INTEGER if value < 0 else _UNSIGNED, value % (1 << 64))
        return struct.pack("Qd", _FLOAT, value)

    def _vector(self, items: Sequence[bytes]) -> int:
        content = b"".join(items)
        start = self.keep(content)
        return self.keep(struct.pack("QQQ", start, start + len(content), start + len(content)))


def vocabulary_file() -> bytes:
    """A GGUF file with no weights, whose tokens are the 256 bytes and an end token."""
    number, text, array, byte_token, control_token = 4, 8, 9, 6, 3

    def sized(words: str) -> bytes:
        return struct.pack("<Q", len(words)) + words.encode()

    count = END_TOKEN + 1
    names = [f"<0x{byte:02X}>" for byte in range(END_TOKEN)] + ["</s>"]
    kinds = [byte_token] * END_TOKEN + [control_token]
    fields = {
        "general.architecture": struct.pack("<I", text) + sized("llama"),
        "tokenizer.ggml.model": struct.pack("<I", text) + sized("llama"),
        "tokenizer.ggml.tokens": struct.pack("<IIQ", array, text, count)
        + b"".join(map(sized, names)),
        "tokenizer.ggml.token_type": struct.pack(f"<IIQ{count}i", array, 5, count, *kinds),
    }
    for role in ("bos", "eos", "unknown"):
        fields[f"tokenizer.ggml.{role}_token_id"] = struct.pack("<II", number, END_TOKEN)
    head = b"GGUF" + struct.pack("<IQQ", 3, 0, len(fields))
    content = head + b"".join(sized(key) + value for key, value in fields.items())
    return content + bytes(-len(content) % 32)
