"""Makes up structural tags of both forms, and texts that they may or may not allow."""

from __future__ import annotations

import json
import random
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
# A format, and a function that makes a text which it probably allows.
Part = tuple[Json, Callable[[], str]]

TRIGGERS = ["<f=", "<call ", "[T]", "<<", "<a", "x<ab", "aab", "é:", "<t>\n<f", "``", "<tool>"]
NAMES = ["", "a>", "ab>", "b", "b1", "get>", "\n", "è"]
ENDS = ["</f>", "</f>", ".", "\n</t>", "```", "", " ", "1", "<a", "é", "]]>"]
EXCLUDES = ["<think>", "ab", "<f", "=", "</", "b<", "<f=x", "é"]
WORDS = ["a", "b", "x", " ", "<", "hi", "\n", "é", "è", "`", "1", "]"]
SCHEMAS: list[tuple[Any, list[str]]] = [
    ({"const": "k"}, ['"k"']),
    ({"type": "boolean"}, ["true", "false"]),
    ({"type": "integer"}, ["1", "20"]),
    ({"type": "object", "properties": {"n": {"type": "null"}}, "required": ["n"]}, ['{"n":null}']),
]
REGEXES = [("[a-c]+", ["a", "cab"]), ("[0-9]{1,2}", ["1", "42"]), ("x?", ["", "x"])]
ODD_VALUES: list[Any] = [None, True, False, 0, -1, 2, 1.5, "", "x", [], [""], ["x"], [1], {}]
FIELDS = (
    "type value json_schema style any_order max_whitespace_cnt excludes max_tokens max_chars "
    "grammar syntax pattern elements begin content end triggers tags at_least_one "
    "stop_after_first separator min max token exclude_tokens trigger_tokens rules loop"
).split()
TYPES = (
    "const_string json_schema any_text sequence or tag triggered_tags tags_with_separator "
    "optional plus star repeat qwen_xml_parameter grammar regex token exclude_token any_tokens "
    "token_triggered_tags dispatch token_dispatch text"
).split()
STYLES = ["json", "qwen_xml", "glm_xml", "cohere_xml", "gemma", "xml"]


class _Maker:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.words = list(WORDS)

    def some(self, pool: list[str], most: int) -> list[str]:
        """Free text will hold these, and their starts."""
        chosen = self.rng.sample(pool, self.rng.randint(1, most))
        for word in chosen:
            self.words += [word, word[:-1], word[: self.rng.randint(0, len(word))]]
        return chosen

    def free_text(self) -> str:
        return "".join(self.rng.choices(self.words, k=self.rng.choice([0, 0, 1, 1, 2, 3])))

    def any_of(self, parts: list[Part]) -> str:
        return self.rng.choice(parts)[1]()

    def schema(self) -> Part:
        schema, documents = self.rng.choice(SCHEMAS)
        return {"type": "json_schema", "json_schema": schema}, lambda: self.rng.choice(documents)

    def leaf(self) -> Part:
        rng = self.rng
        kind = rng.randrange(11)
        if kind < 2:
            word = rng.choice(WORDS)
            return {"type": "const_string", "value": word}, lambda: word
        if kind < 5:
            return self.schema()
        if kind == 5:
            pattern, texts = rng.choice(REGEXES)
            return {"type": "regex", "pattern": pattern}, lambda: rng.choice(texts)
        if kind == 6:
            grammar = 'root ::= "(" root ")" | "g"'
            return {"type": "grammar", "grammar": grammar}, lambda: rng.choice(["g", "(g)"])
        if kind == 7:
            return {"type": "any_text", "excludes": self.some(EXCLUDES, 3)}, self.free_text
        return {"type": "any_text"}, self.free_text

    def tag(self, begin: str, content: Part, most_ends: int = 1) -> Part:
        ends = self.some(ENDS, most_ends)
        end = ends if len(ends) > 1 else ends[0]
        made = {"type": "tag", "begin": begin, "content": content[0], "end": end}
        return made, lambda: begin + content[1]() + self.rng.choice(ends)

    def among_text(self, parts: list[Part]) -> Callable[[], str]:
        def text() -> str:
            count = self.rng.choice([0, 1, 1, 1, 2])
            start = "".join(self.free_text() + self.any_of(parts) for _ in range(count))
            return start + self.free_text()

        return text

    def triggered(self, content: Callable[[], Part]) -> Part:
        rng = self.rng
        triggers = self.some(TRIGGERS, rng.choice([1, 2, 3]))
        starts = triggers[: rng.choice([1, 3, 3, 3])] + rng.choices(triggers, k=rng.randrange(2))
        tags = [self.tag(start + rng.choice(NAMES), content()) for start in starts]
        made = {"type": "triggered_tags", "triggers": triggers, "tags": [tag for tag, _ in tags]}
        return made, self.among_text(tags)

    def with_options(self, part: Part, *flags: str) -> Part:
        for flag in flags:
            if self.rng.random() < 0.3:
                part[0][flag] = self.rng.random() < 0.7
        if "separator" not in part[0] and self.rng.random() < 0.3:
            part[0]["excludes"] = self.some(EXCLUDES, 2)
        return part

    def format(self, depth: int) -> Part:
        rng = self.rng
        kind = rng.randrange(12) if depth else 11
        if kind < 3:
            part = self.triggered(lambda: self.format(depth - 1))
            return self.with_options(part, "at_least_one", "stop_after_first")
        if kind < 5:
            return self.tag(rng.choice(TRIGGERS), self.format(depth - 1), rng.choice([1, 1, 2]))
        if kind > 9:
            return self.leaf()
        parts = [self.format(depth - 1) for _ in range(rng.randint(1, 2))]
        formats = [made for made, _ in parts]
        if kind == 5:
            return {"type": "sequence", "elements": formats}, lambda: "".join(p[1]() for p in parts)
        if kind == 6:
            return {"type": "or", "elements": formats}, lambda: self.any_of(parts)
        if kind == 7:
            return self.separated([self.tag(rng.choice(TRIGGERS), part) for part in parts])
        if kind == 8:
            made = {
                "type": rng.choice(["optional", "plus", "star", "repeat"]),
                "content": formats[0],
            }
            bounds = {}
            if made["type"] == "repeat":
                bounds = {"min": rng.randrange(3), "max": rng.choice([-1, 2, 3])}
            return {**made, **bounds}, lambda: "".join(
                parts[0][1]() for _ in range(rng.randrange(4))
            )
        return self.dispatch(parts)

    def separated(self, tags: list[Part]) -> Part:
        separator = self.rng.choice([",", "\n", ".", ""])
        made = {"type": "tags_with_separator", "tags": [t for t, _ in tags], "separator": separator}

        def text() -> str:
            return separator.join(self.any_of(tags) for _ in range(self.rng.randrange(3)))

        return self.with_options((made, text), "at_least_one", "stop_after_first")

    def dispatch(self, parts: list[Part]) -> Part:
        def after(trigger: str, part: Part) -> Part:
            return {"rule": [trigger, part[0]]}, lambda: trigger + part[1]()

        rules = [after(self.some(TRIGGERS, 1)[0], part) for part in parts]
        made = {"type": "dispatch", "rules": [rule["rule"] for rule, _ in rules]}
        return self.with_options((made, self.among_text(rules)), "loop")

    def altered(self, text: str) -> str:
        at = self.rng.randint(0, len(text))
        return text[:at] + self.free_text() + text[at + self.rng.randrange(2) :]


def generate(rng: random.Random) -> tuple[str, list[str]]:
    """A tag as JSON, and texts that are worth trying on it."""
    maker = _Maker(rng)
    tag: Json = {"type": "structural_tag"}
    if rng.random() < 0.35:
        made, text = maker.triggered(maker.schema)
        tag["triggers"] = made["triggers"]
        tag["structures"] = [
            {"begin": each["begin"], "schema": each["content"]["json_schema"], "end": each["end"]}
            for each in made["tags"]
        ]
    else:
        tag["format"], text = maker.format(rng.choice([1, 2, 2, 3]))
    texts = [text() for _ in range(10)]
    texts += [maker.altered(each) for each in texts[:6]]
    return json.dumps(tag), sorted(set(texts))


def _collections(value: Any) -> list[Any]:
    """Schemas have a generator of their own, so they are not entered."""
    if isinstance(value, dict):
        inner = [part for key, part in value.items() if key not in ("schema", "json_schema")]
    elif isinstance(value, list):
        inner = value
    else:
        return []
    return [value, *(found for part in inner for found in _collections(part))]


def _token_format(rng: random.Random) -> Json:
    token = {"type": "token", "token": 65}
    tag = {"begin": token, "content": {"type": "any_tokens"}, "end": token}
    formats: list[Json] = [
        token,
        tag,
        {"type": "exclude_token", "exclude_tokens": [66]},
        {"type": "token_triggered_tags", "trigger_tokens": [rng.choice([65, 66])], "tags": [tag]},
        {"type": "token_dispatch", "rules": [[66, token]]},
    ]
    return rng.choice(formats)


def mutate(rng: random.Random, tag: str) -> str:
    """The tag with one member or item dropped, added or changed. It is still a JSON object."""
    root = json.loads(tag)
    chosen = rng.choice(_collections(root))
    keys: list[Any] = list(chosen) if isinstance(chosen, dict) else list(range(len(chosen)))
    kind = rng.randrange(8)
    if keys and kind < 2:
        del chosen[rng.choice(keys)]
    elif keys and kind < 4:
        chosen[rng.choice(keys)] = rng.choice(ODD_VALUES + TRIGGERS[:4] + [_token_format(rng)])
    elif isinstance(chosen, list):
        chosen.append(rng.choice(chosen + TRIGGERS[:2]))
    elif kind == 4:
        chosen["type"] = rng.choice(TYPES)
    elif kind == 5 and "json_schema" in chosen:
        chosen["style"] = rng.choice(STYLES)
    elif kind == 5 and "content" in chosen:
        chosen["content"] = _token_format(rng)
    else:
        chosen[rng.choice(FIELDS)] = rng.choice(ODD_VALUES)
    return json.dumps(root)
