"""Makes requests from a seed, in the Chat, Responses and Messages forms.

Each constraint has a mark of its own, such as "mark3x", by which it is found again in what a server
compiles. Only `random()` is used, whose numbers are the same in every version of Python.
"""

from __future__ import annotations

import copy
import json
import random
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Json = dict[str, Any]

PLAIN: list[Json] = [
    {"type": "integer"},
    {"type": "boolean"},
    {"type": "string"},
    {"type": "string", "enum": ["a", "b"]},
    {"type": "string", "pattern": "^[a-z]{2}$"},
    {"type": "string", "format": "date"},
    {"type": "string", "maxLength": 3},
    {"type": "integer", "minimum": 1, "maximum": 9},
    {"type": "array", "items": {"type": "integer"}},
    {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    {"type": "object", "properties": {"n": {"type": "boolean"}}, "required": ["n"]},
]
# The server or some backend refuses each of these.
AWKWARD: list[Json] = [
    {"type": "number", "multipleOf": 0.5},
    {"type": ["integer", "null"], "multipleOf": 2},
    {"type": "array", "items": {"type": "integer"}, "uniqueItems": True},
    {"type": "string", "format": "colour"},
    {"type": "string", "pattern": "^[a-z]+$", "maxLength": 4},
    {"type": "string", "pattern": "^(a)\\1$"},
    {"type": "string", "pattern": "^a\\b$"},
    {"type": "array", "items": {"type": "string", "pattern": "^(a)\\1$"}},
    {"type": "integer", "not": {"const": 3}},
    {"type": "integer", "minimum": 5, "maximum": 1},
    {"allOf": [{"type": "integer"}, {"type": "integer", "minimum": 0}]},
    {
        "type": "object",
        "properties": {"n": {"type": "integer"}},
        "patternProperties": {"^x$": {"type": "integer"}},
    },
    {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n", "other"]},
    {"$ref": "#/$defs/Item"},
]
REGEX_ENDS = ["", "[0-9]+", "(a|b)", "(?=a)a", "(a)\\1", "\\b", "$"]
REGEX_STARTS = ["", "", "", "^", "(?:[^,]+$|", "(?:a+?$|", "(?:a?$|", "(?:(?:a|b?)$|"]


class Case(NamedTuple):
    api: str
    body: Json
    parser: str
    level: str | None


class Maker:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random
        self.marks = 0

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def chance(self, share: float) -> bool:
        return self.random() < share

    def mark(self) -> str:
        self.marks += 1
        return f"mark{self.marks}x"

    def schema(self) -> Json:
        properties = {
            f"p{index}": copy.deepcopy(self.pick(AWKWARD if self.chance(0.12) else PLAIN))
            for index in range(self.pick([1, 1, 2, 3]))
        }
        schema: Json = {"title": self.mark(), "type": "object", "properties": properties}
        if self.chance(0.6):
            schema["required"] = list(properties)
        if self.chance(0.5):
            schema["additionalProperties"] = False
        if self.chance(0.25):
            holder = self.pick(["$defs", "$defs", "$defs", "definitions"])
            schema[holder] = {"Item": self.pick([PLAIN[0], PLAIN[0], PLAIN[1], AWKWARD[0]])}
            properties["item"] = {"$ref": f"#/{holder}/Item"}
        return schema

    def tool(self, api: str, name: str) -> Json:
        function: Json = {"name": name}
        if api == "messages" or not self.chance(0.06):
            function["input_schema" if api == "messages" else "parameters"] = self.schema()
        strict = self.pick([True, True, True, False, None, None])
        if strict is not None:
            function["strict"] = strict
        if api != "chat":
            return function if api == "messages" else {"type": "function", **function}
        beside = {"strict": True} if strict is None and self.chance(0.1) else {}
        return {"type": "function", "function": function, **beside}

    def tool_choice(self, api: str, names: list[str]) -> Any:
        name = "absent" if not names or self.chance(0.06) else self.pick(names)
        kind = self.pick(
            ["auto"] * 6 + ["required"] * 6 + ["named"] * 6 + ["none", "allowed", "odd"]
        )
        if api == "messages":
            words = {"required": "any", "named": "tool", "allowed": "auto", "odd": "required"}
            choice: Json = {"type": words.get(kind, kind)}
            choice.update({"name": name} if kind == "named" else {})
            choice.update({"disable_parallel_tool_use": True} if self.chance(0.2) else {})
            return choice
        nested = {"type": "function", "function": {"name": name}}
        flat = {"type": "function", "name": name}
        if kind == "allowed":
            allowed = {"mode": self.pick(["auto", "required"])}
            if api == "chat":
                return {"type": "allowed_tools", "allowed_tools": {**allowed, "tools": [nested]}}
            return {"type": "allowed_tools", **allowed, "tools": [flat]}
        if kind == "odd":
            return self.pick([None, "any", flat if api == "chat" else nested])
        return kind if kind != "named" else nested if api == "chat" else flat

    def add_tools(self, api: str, body: Json) -> None:
        names = [f"tool{index}" for index in range(self.pick([1, 1, 1, 2, 2, 2, 3, 3, 4]))]
        if api != "messages" and self.chance(0.03):
            names = []
        if names or self.chance(0.6):
            other = {"chat": "responses", "responses": "chat"}.get(api, api)
            form = other if self.chance(0.02) else api
            body["tools"] = [self.tool(form, name) for name in names]
        if names and api == "responses" and self.chance(0.05):
            body["tools"].append({"type": "web_search_preview"})
        if self.chance(0.8):
            body["tool_choice"] = self.tool_choice(api, names)
        if api != "messages" and self.chance(0.25):
            body["parallel_tool_calls"] = self.chance(0.3)

    def tag(self) -> Json:
        begin = f"<call={self.mark()}>"
        schema = {"type": "object", "properties": {"n": {"type": "integer"}}}
        if self.chance(0.5):
            structures = [{"begin": begin, "schema": schema, "end": "</>"}]
            return {"type": "structural_tag", "structures": structures, "triggers": ["<call="]}
        content = {"type": "json_schema", "json_schema": schema}
        shape = {"type": "tag", "begin": begin, "content": content, "end": "</>"}
        return {"type": "structural_tag", "format": shape}

    def constraint(self, kind: str) -> Any:
        if kind == "json":
            schema = self.schema()
            return self.pick([schema] * 9 + [json.dumps(schema), json.dumps(schema)[:-1], True])
        if kind == "regex":
            start = self.pick(REGEX_STARTS)
            return start + self.mark() + self.pick(REGEX_ENDS) + ")" * start.startswith("(")
        if kind == "choice":
            other = self.pick(["b", "b", 'q"\\', "one\ntwo", "a\tb", "a\rb", "é"])
            return self.pick([[self.mark(), other]] * 6 + [[], "a"])
        if kind == "grammar":
            mark = self.mark()
            ebnf = f'root ::= "{mark}" | "no"'
            return self.pick([ebnf, ebnf, ebnf, f'start: "{mark}"', f"start: /{mark}+/", "", " \n"])
        return json.dumps(self.tag()) if kind == "structural_tag" else not self.chance(0.15)

    def options(self) -> Json:
        kinds = ["json", "json", "json", "regex", "choice", "grammar", "json_object"]
        kinds += ["structural_tag"]
        chosen = [self.pick(kinds) for _ in range(self.pick([1] * 14 + [0, 2]))]
        options = {kind: self.constraint(kind) for kind in chosen}
        extras: list[Json] = [{"disable_any_whitespace": True}, {"whitespace_pattern": " ?"}]
        extras += [{"disable_additional_properties": True}, {"grammer": "x"}, {"choice": None}]
        return {**(self.pick(extras) if self.chance(0.2) else {}), **options}

    def response_format(self) -> Json:
        kind = self.pick(
            ["schema"] * 10 + ["json_object", "json_object", "text", "tag", "wrong"] * 2
        )
        if kind in ("json_object", "text"):
            return {"type": kind}
        if kind == "tag":
            return self.tag()
        named = {"name": "answer", "schema": self.schema()}
        wrong: list[Json] = [named, {"json_schema": {**named, "schema": None}}]
        wrong += [{"json_schema": {"schema": named["schema"]}}, {"type": "json"}]
        wrong += [
            {"json_schema": named["schema"]},
            {"type": "json_object", "schema": self.schema()},
        ]
        shape = self.pick(wrong) if kind == "wrong" else {"json_schema": named}
        return {"type": "json_schema", **shape}

    def text_format(self) -> Json:
        named = {"type": "json_schema", "name": "answer", "schema": self.schema()}
        wrong: list[Json] = [{"type": "json_schema", "json_schema": named}]
        wrong += [{"type": "json_schema", "schema": named["schema"]}]
        return self.pick([named] * 10 + [{"type": "json_object"}, {"type": "text"}, *wrong])

    def add_answer(self, api: str, body: Json) -> None:
        if api == "messages":
            body["output_config"] = {"format": {"type": "json_schema", "schema": self.schema()}}
            return
        way = self.pick(["format"] * 5 + ["options"] * 5 + ["unread"] * 2)
        if way == "options":
            body["structured_outputs"] = self.options()
        elif way == "format" and api == "chat":
            body["response_format"] = self.response_format()
        elif way == "format":
            body["text"] = {"format": self.text_format()}
        else:
            kinds = {"guided_json": "json", "guided_regex": "regex", "guided_choice": "choice"}
            kinds.update(guided_grammer="grammar", regex="regex", structural_tag="structural_tag")
            name = self.pick([*kinds, "structured_output", "response_fromat"])
            body[name] = self.constraint(kinds[name]) if name in kinds else {"json": self.schema()}

    def case(self, parsers: Sequence[str], levels: Sequence[str]) -> Case:
        api = self.pick(["chat", "chat", "chat", "responses", "responses", "messages"])
        body: Json = {"model": "m", "messages": [{"role": "user", "content": "Go."}]}
        if api == "responses":
            body = {"model": "m", "input": "Go."}
        elif api == "messages":
            body["max_tokens"] = 9
        has_tools = self.chance(0.75)
        if has_tools:
            self.add_tools(api, body)
        for _ in range(self.pick([0, 0, 0, 0, 0, 1, 1, 1, 2] if has_tools else [1, 1, 1, 2])):
            self.add_answer(api, body)
        common = [name for name in ("none", "hermes", "hermes", "glm47") if name in parsers]
        parser = self.pick(common if self.chance(0.25) else parsers)
        level = self.pick(levels) if levels and self.chance(0.25) else None
        return Case(api, body, parser, level)


def generate(seed: int, count: int, parsers: Sequence[str], levels: Sequence[str]) -> list[Case]:
    return [Maker(f"{seed} {index}").case(parsers, levels) for index in range(count)]
