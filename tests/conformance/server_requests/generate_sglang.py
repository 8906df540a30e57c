"""Makes requests for SGLang, in its own fields and in those of other servers."""

from __future__ import annotations

import copy
import json
from collections.abc import Sequence

from .generate import Case, Json, Maker

# What its checks tell apart, and what its check of every tool rewrites or refuses.
EDGES: list[Json] = [
    {"type": "string", "format": "date", "pattern": "^2"},
    {"format": "colour"},
    {"type": "integer", "format": "int32"},
    {"type": ["string", "null"], "format": "uuid", "maxLength": 36},
    {"type": "array", "items": {"type": "integer"}, "uniqueItems": False},
    {"type": "object", "properties": {"not": {"type": "integer"}, "if": {"type": "boolean"}}},
    {"type": "integer", "default": {"multipleOf": 2}, "x-note": {"minimum": 1}},
    {"oneOf": [{"type": "integer"}, {"type": "boolean"}]},
    {"type": "object", "properties": {"n": {"type": "integer"}}, "additionalProperties": True},
    {"type": "array", "prefixItems": [{"type": "integer"}], "minItems": 1},
    {"type": "string", "description": "a\0b"},
    {"type": "string", "pattern": "^\\p{L}$"},
    {"type": "string", "pattern": "^(?<a>b)$"},
    {"type": "int32"},
    {"type": "VARCHAR(9)"},
    {"type": "colour"},
    {"type": ["integer", "colour"]},
    {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n", "n"]},
    {"type": "integer", "required": True},
    {"type": "integer", "description": None},
    {"type": "integer", "minimum": 0, "exclusiveMinimum": True},
]
APIS = ["chat"] * 8 + ["responses"] * 3 + ["messages", "generate"] * 2 + ["completions"] * 2
APIS += ["native"]


class SglangMaker(Maker):
    def schema(self) -> Json:
        schema = super().schema()
        if self.chance(0.15):
            schema["properties"]["edge"] = copy.deepcopy(self.pick(EDGES))
        return schema

    def response_format(self) -> Json:
        shape = super().response_format()
        if "name" in shape.get("json_schema", {}) and self.chance(0.4):
            shape["json_schema"]["strict"] = self.chance(0.5)
        return shape

    def own_field(self, names: Sequence[str]) -> Json:
        name = self.pick(names)
        if name in ("json_schema", "guided_json"):
            schema = self.schema()
            return {name: self.pick([json.dumps(schema)] * 8 + [json.dumps(schema)[:-1], schema])}
        return {name: self.constraint("grammar" if name == "ebnf" else name)}

    def add_answer(self, api: str, body: Json) -> None:
        own = ["json_schema", "regex", "regex", "ebnf"]
        if api == "generate":
            names = own * 3 + ["json_schema"] * 4 + ["structural_tag"] * 3 + ["guided_json"]
            holder = body if self.chance(0.05) else body["sampling_params"]
            holder.update(self.own_field(names))
        elif api == "native":
            body["format"] = self.pick([self.schema()] * 4 + ["json", "yaml"])
        elif api == "messages" and "tools" not in body:
            # With nothing but a field of its own, this would be a Chat request to the letter.
            super().add_answer(api, body)
        elif self.chance({"chat": 0.35, "completions": 0.6}.get(api, 0.1)):
            body.update(self.own_field(own))
        elif api == "messages" or self.chance(0.25):
            super().add_answer("chat" if api == "completions" else api, body)
        elif api == "responses":
            body["text"] = {"format": self.text_format()}
        else:
            body["response_format"] = self.response_format()

    def case(self, parsers: Sequence[str], levels: Sequence[str]) -> Case:
        api = self.pick(APIS)
        chat = {"model": "m", "messages": [{"role": "user", "content": "Go."}]}
        bodies: dict[str, Json] = {
            "responses": {"model": "m", "input": "Go."},
            "messages": {**chat, "max_tokens": 9},
            "completions": {"model": "m", "prompt": "Go."},
            "generate": {"text": "Go.", "sampling_params": {"max_new_tokens": 9}},
            "native": {**chat, "stream": False, "options": {"num_predict": 9}},
        }
        body = bodies.get(api, chat)
        has_tools = api not in ("completions", "generate") and self.chance(0.7)
        if has_tools:
            self.add_tools("chat" if api == "native" else api, body)
        for _ in range(self.pick([0, 0, 0, 0, 0, 1, 1] if has_tools else [1, 1, 1, 1, 2])):
            self.add_answer(api, body)
        common = ["none", "hermes", "qwen", "qwen3_coder", "glm47"]
        parser = self.pick(common if self.chance(0.3) else parsers)
        return Case(api, body, parser, self.pick(levels) if self.chance(0.25) else None)


def generate(seed: int, count: int, parsers: Sequence[str], levels: Sequence[str]) -> list[Case]:
    return [SglangMaker(f"{seed} {index}").case(parsers, levels) for index in range(count)]
