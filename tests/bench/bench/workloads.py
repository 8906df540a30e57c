"""Large inputs, made from the patterns of an inventory."""

from __future__ import annotations

import itertools
import json
import pathlib
import shutil
from collections.abc import Sequence

from conformance.inventory import Entry

FIELDS_PER_GROUP = 100
# N stands for the count.
COUNTED = {
    "maxLength": '{"type": "string", "maxLength": N}',
    "minLength": '{"type": "string", "minLength": N}',
    "maxLength and a pattern": '{"type": "string", "maxLength": N, "pattern": "^[a-z]+$"}',
    "maxItems": '{"type": "array", "items": {"type": "integer"}, "maxItems": N}',
    **{
        pattern: json.dumps({"type": "string", "pattern": pattern})
        for pattern in ("^[a-z]{1,N}$", "^.{0,N}$", "^.{N}$", r"^\S{1,N}$", "^(?=.{1,N}$)[a-z]+$")
    },
    **{
        f"the regex {pattern}": json.dumps({"regexes": [{"pattern": pattern, "context": "regex"}]})
        for pattern in (".{0,N}", r"\w{1,N}")
    },
}


def inventory_of(entries: Sequence[Entry]) -> bytes:
    items = [
        {"pattern": e.pattern, "context": e.form, **({"from": e.source} if e.source else {})}
        for e in entries
    ]
    return json.dumps({"regexes": items}, indent=1).encode()


def write_distinct_patterns(path: pathlib.Path, entries: Sequence[Entry], count: int) -> None:
    """The entries in turn, each made distinct by a number at its start."""
    distinct = []
    for number, entry in zip(range(count), itertools.cycle(entries)):
        anchor = "^" if entry.pattern.startswith("^") else ""
        pattern = f"{anchor}n{number:06}{entry.pattern[len(anchor) :]}"
        distinct.append(Entry("", pattern, entry.form, entry.source))
    path.write_bytes(inventory_of(distinct))


def write_large_schema(
    path: pathlib.Path, entries: Sequence[Entry], size: int, *, on_one_line: bool
) -> None:
    """Groups of fields, of which one in five has a pattern and one a keyword that is ignored."""
    patterns = itertools.cycle(entry.pattern for entry in entries)
    style = {"separators": (",", ":")} if on_one_line else {"indent": 2}

    def field(number: int) -> object:
        if number % 5 == 0:
            return {"type": "string", "description": "Some text", "pattern": next(patterns)}
        return [
            {"type": "integer", "minimum": 0, "multipleOf": 5},
            {"type": "string", "enum": ["open", "pending", "closed"]},
            {"type": "array", "items": {"type": "number"}},
            {"type": "object", "properties": {"on": {"type": "boolean"}}, "required": ["on"]},
        ][number % 5 - 1]

    groups: list[str] = []
    while size > 0:
        fields = {f"field{number}": field(number) for number in range(FIELDS_PER_GROUP)}
        group = json.dumps({"type": "object", "properties": fields}, **style)
        groups.append(f'"group{len(groups)}":{group}')
        size -= len(groups[-1])
    path.write_text(f'{{"type":"object","properties":{{{",".join(groups)}}}}}')


def copy_python_files(tree: pathlib.Path, source: pathlib.Path, count: int) -> None:
    """Those of `source` but its tests, in as many copies as it takes."""
    names = [path.relative_to(source) for path in sorted(source.rglob("*.py"))]
    names = [
        name for name in names if "test" not in str(name) and "site-packages" not in name.parts
    ]
    if not names:
        raise RuntimeError(f"{source} has no Python file")
    for number, name in zip(range(count), itertools.cycle(names)):
        copy = tree / f"copy{number // len(names)}" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, copy)
