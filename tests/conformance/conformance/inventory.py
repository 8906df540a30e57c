"""Reads the `regexes` of inventory files."""

from __future__ import annotations

import dataclasses
import importlib
import json
import pathlib
from collections.abc import Iterator, Sequence
from typing import Any

from conformance import FatalError
from rxprobe.protocol import CONTEXTS, Case

# The key context has two forms; plain `key` is patternProperties.
FORMS = (*CONTEXTS, "propertyNames")


@dataclasses.dataclass(frozen=True)
class Entry:
    name: str
    pattern: str
    form: str = "regex"
    source: str | None = None


def case_for(pattern: str, form: str) -> Case:
    return Case(pattern, form) if form in CONTEXTS else Case(pattern, "key", form)


def read_entries(paths: Sequence[pathlib.Path]) -> list[Entry]:
    return [entry for path in paths for file in files_under(path) for entry in _read_file(file)]


def files_under(path: pathlib.Path, *more_suffixes: str) -> list[pathlib.Path]:
    if not path.is_dir():
        return [path]
    suffixes = (".json", ".yaml", ".yml", *more_suffixes)
    return sorted(file for file in path.rglob("*") if file.suffix in suffixes)


def load(path: pathlib.Path) -> Any:
    try:
        parse = json.loads if path.suffix == ".json" else importlib.import_module("yaml").safe_load
        return parse(path.read_bytes())
    except Exception as error:
        raise FatalError(f"{path}: {error}") from error


def _read_file(path: pathlib.Path) -> Iterator[Entry]:
    document = load(path)
    if not isinstance(document, dict) or not isinstance(document.get("regexes"), list):
        raise FatalError(f"{path}: not an inventory: it has no list called 'regexes'")
    for index, item in enumerate(document["regexes"]):
        if not isinstance(item, dict) or not isinstance(item.get("pattern"), str):
            raise FatalError(f"{path}: /regexes/{index}: 'pattern' must be a string")
        form = item.get("context", "regex")
        if form not in CONTEXTS:
            raise FatalError(f"{path}: /regexes/{index}: unknown context '{form}'")
        name = str(item.get("id", f"{path.stem}/{index}"))
        yield Entry(name, item["pattern"], form, item.get("from"))
