"""A model that always prefers its tokens in one order, so that its output shows what is allowed.

Its first token is `~`, with which no JSON starts, and white space comes last.
"""

from __future__ import annotations

import math
import struct
from pathlib import Path

FREE = "~"
_WIDTH = 32
_MARKERS = ["</s>", "<|im_start|>", "<|im_end|>", "<tool_call>", "</tool_call>"]
_NUMBER, _SIGNED, _FLOAT, _FLAG, _TEXT, _ARRAY = 4, 5, 6, 7, 8, 9
_CONTROL, _OWN, _BYTE = 3, 4, 6


def _sized(text: str) -> bytes:
    return struct.pack("<Q", len(text.encode())) + text.encode()


def _field(value: object) -> bytes:
    if isinstance(value, str):
        return struct.pack("<I", _TEXT) + _sized(value)
    if isinstance(value, list):
        kind = _TEXT if isinstance(value[0], str) else _SIGNED
        items = map(_sized, value) if kind == _TEXT else (struct.pack("<i", n) for n in value)
        return struct.pack("<IIQ", _ARRAY, kind, len(value)) + b"".join(items)
    if isinstance(value, bool):
        return struct.pack("<I?", _FLAG, value)
    if isinstance(value, float):
        return struct.pack("<If", _FLOAT, value)
    return struct.pack("<II", _NUMBER, value)


def write(path: Path) -> None:
    order = dict.fromkeys([ord(FREE), *range(0x21, 0x100), *range(0x21)])
    tokens = [f"<0x{byte:02X}>" for byte in order] + _MARKERS
    fields: dict[str, object] = {
        "general.architecture": "llama",
        "general.file_type": 0,
        "llama.context_length": 16384,
        "llama.embedding_length": _WIDTH,
        "llama.feed_forward_length": _WIDTH,
        "llama.block_count": 1,
        "llama.attention.head_count": 1,
        "llama.attention.head_count_kv": 1,
        "llama.attention.layer_norm_rms_epsilon": 1e-5,
        "tokenizer.ggml.model": "llama",
        "tokenizer.ggml.add_space_prefix": False,
        "tokenizer.ggml.tokens": tokens,
        "tokenizer.ggml.token_type": [_BYTE] * len(order) + [_CONTROL] * 3 + [_OWN] * 2,
    }
    for role in ("bos", "eos", "unknown"):
        fields[f"tokenizer.ggml.{role}_token_id"] = len(order)
    shapes = {"token_embd": [_WIDTH, len(tokens)], "output_norm": [_WIDTH]}
    shapes["output"] = shapes["token_embd"]
    shapes.update({f"blk.0.{name}_norm": [_WIDTH] for name in ("attn", "ffn")})
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        shapes[f"blk.0.{name}"] = [_WIDTH, _WIDTH]
    content = b"GGUF" + struct.pack("<IQQ", 3, len(shapes), len(fields))
    content += b"".join(_sized(key) + _field(value) for key, value in fields.items())
    weights: list[float] = []
    for name, shape in shapes.items():
        content += _sized(f"{name}.weight")
        content += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, 0, 4 * len(weights))
        for index in range(math.prod(shape)):
            weights.append(-(index // _WIDTH) if name == "output" else "blk" not in name)
    content += bytes(-len(content) % 32)
    path.write_bytes(content + struct.pack(f"<{len(weights)}f", *weights))
