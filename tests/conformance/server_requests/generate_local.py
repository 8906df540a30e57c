"""Makes requests for llama.cpp and Ollama. A mark is a member's name, as no grammar has titles."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from .generate import PLAIN, Case, Json, Maker

# Some build refuses each of these, or writes a grammar for it that does not parse.
AWKWARD: list[object] = [
    {"type": "string", "pattern": "^\\d+$"},
    {"type": "string", "pattern": "^[a-z\\-]+$"},
    {"type": "string", "pattern": "[a-z]+"},
    {"type": "string", "pattern": "^(a|)*$"},
    {"type": "string", "maxLength": 2000},
    {"type": "string", "minLength": 2500},
    {"type": "array", "items": {"type": "string", "pattern": "^\\w$"}},
    {"type": "array", "items": {"type": "integer"}, "maxItems": 3000},
    {"type": "array", "items": True},
    {"type": "number", "multipleOf": 0.5},
    {"type": "text"},
    {"description": "anything"},
    {"$ref": "#/$defs/Missing"},
    {"$ref": "#"},
    {"enum": "a"},
    {"type": "string", "description": 7},
    {"type": "object", "properties": {"n": {"type": "integer", "required": True}}},
    {"anyOf": [{"type": "integer"}, True]},
    True,
]


class LocalMaker(Maker):
    def schema(self) -> Json:
        mark = self.mark()
        properties: Json = {mark: {"type": "integer"}}
        for index in range(self.pick([0, 1, 1, 2, 3])):
            kinds: Sequence[object] = AWKWARD if self.chance(0.2) else PLAIN
            properties[f"p{index}"] = copy.deepcopy(self.pick(kinds))
        schema: Json = {"type": "object", "properties": properties}
        schema["required"] = list(properties) if self.chance(0.6) else [mark]
        if self.chance(0.5):
            schema["additionalProperties"] = False
        if self.chance(0.2):
            schema["$defs"] = {"Item": self.pick([PLAIN[0], PLAIN[1], PLAIN[4]])}
            properties["item"] = {"$ref": "#/$defs/Item"}
        if self.chance(0.02):
            schema["type"] = ["object"]
        return schema

    def tool(self, api: str, name: str) -> Json:
        tool = super().tool(api, name)
        tool.get("function", tool).update({"description": "Do."} if self.chance(0.95) else {})
        return tool

    def add_answer(self, api: str, body: Json) -> None:
        way = self.pick(["usual"] * 8 + ["json_schema", "grammar", "other"] * (api != "messages"))
        if way == "json_schema":
            body["json_schema"] = self.schema()
        elif way == "grammar":
            body["grammar"] = f'root ::= "{self.mark()}"'
        elif way == "other":
            name = self.pick(["guided_json", "structured_outputs", "regex", "format"])
            others = {"structured_outputs": {"json": self.schema()}, "regex": self.mark()}
            body[name] = others.get(name) or self.schema()
        elif api == "native":
            body["format"] = self.pick([self.schema()] * 8 + ["json", "json", "", "yaml"])
        elif api == "chat":
            body["response_format"] = self.response_format()
        elif api == "responses":
            body["text"] = {"format": self.text_format()}
        else:
            body["output_config"] = {"format": {"type": "json_schema", "schema": self.schema()}}

    def local_case(self, parsers: Sequence[str], apis: Sequence[str]) -> Case:
        api = self.pick(apis)
        body: Json = {"model": "m", "messages": [{"role": "user", "content": "Go."}]}
        if api == "responses":
            body = {"model": "m", "input": "Go.", "max_output_tokens": 12, "temperature": 0}
        elif api == "native":
            body.update(stream=False, options={"num_predict": 12, "temperature": 0})
        else:
            body.update(max_tokens=12, temperature=0)
        has_tools = self.chance(0.55)
        if has_tools:
            self.add_tools("chat" if api == "native" else api, body)
        for _ in range(self.pick([0, 0, 0, 1] if has_tools else [1, 1, 1, 1, 2])):
            self.add_answer(api, body)
        return Case(api, body, self.pick([parsers[0], parsers[0], *parsers]), None)


def generate(seed: int, count: int, parsers: Sequence[str], apis: Sequence[str]) -> list[Case]:
    return [LocalMaker(f"{seed} {index}").local_case(parsers, apis) for index in range(count)]
