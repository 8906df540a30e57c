"""Reads whole schemas: the cases of corpus/keywords, schema files and request bodies."""

from __future__ import annotations

import dataclasses
import json
import pathlib
from collections.abc import Iterator, Sequence
from typing import Any

from conformance import FatalError
from conformance.inventory import files_under, load
from rxprobe.protocol import DOCUMENT, Case

# Where a request body holds a schema; `*` is each item of a list.
_PLACES = (
    "structured_outputs/json",
    "guided_json",
    "response_format/json_schema/schema",
    "text/format/schema",
    "tools/*/function/parameters",
    "tools/*/parameters",
)


@dataclasses.dataclass(frozen=True)
class Keyword:
    pointer: str
    via: Sequence[str]  # Other keywords that it depends on, such as a `$ref` that leads to it.
    breaking: Sequence[str]  # JSON texts that break this keyword and no other.


@dataclasses.dataclass(frozen=True)
class SchemaCase:
    name: str
    schema: Any
    valid: Sequence[str] = ()
    keywords: Sequence[Keyword] = ()

    @property
    def case(self) -> Case:
        return Case(json.dumps(self.schema), DOCUMENT)

    @property
    def texts(self) -> list[str]:
        return [*self.valid, *(text for keyword in self.keywords for text in keyword.breaking)]


def read_schemas(paths: Sequence[pathlib.Path]) -> list[SchemaCase]:
    files = [file for path in paths for file in files_under(path, ".jsonl")]
    cases = [case for file in files for case in _read_file(file)]
    if not cases:
        raise FatalError("there are no schemas")
    return cases


def _read_file(path: pathlib.Path) -> list[SchemaCase]:
    if path.suffix == ".jsonl":
        return list(_read_requests(path))
    document = load(path)
    if not isinstance(document, dict) or list(document) != ["cases"]:
        return [SchemaCase(path.name, document)]
    try:
        return [_read_case(item) for item in document["cases"]]
    except (KeyError, TypeError) as error:
        raise FatalError(f"{path}: a case is malformed: {error!r}") from error


def _read_case(item: Any) -> SchemaCase:
    keywords = [
        Keyword(each["pointer"], each.get("via", ()), _spell(each["breaking"]))
        for each in item["keywords"]
    ]
    return SchemaCase(item["id"], item["schema"], _spell(item["valid"]), keywords)


def _spell(documents: Sequence[object]) -> list[str]:
    return [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in documents]


def _read_requests(path: pathlib.Path) -> Iterator[SchemaCase]:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            request = json.loads(line) if line.strip() else None
            for start in ("", "body/", "extra_body/"):
                for place in _PLACES:
                    for found in _follow(request, (start + place).split("/")):
                        schema = json.loads(found) if isinstance(found, str) else found
                        yield SchemaCase(f"{path.name}:{number}", schema)
        except ValueError as error:
            raise FatalError(f"{path}:{number}: {error}") from error


def _follow(value: object, path: Sequence[str]) -> Iterator[object]:
    if not path:
        yield value
    elif isinstance(value, list) and path[0] == "*":
        for item in value:
            yield from _follow(item, path[1:])
    elif isinstance(value, dict) and value.get(path[0]) is not None:
        yield from _follow(value[path[0]], path[1:])
