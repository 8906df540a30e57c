"""Holds what `rxcompat adapt` says of its result against the jsonschema package."""

from __future__ import annotations

import dataclasses
import functools
import json
import operator
import pathlib
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from conformance import FatalError
from conformance.audit import Program
from conformance.schema_witnesses import part_at
from conformance.validity import validator_for


@dataclasses.dataclass(frozen=True)
class Adaptation:
    original: Any
    adapted: Any
    relation: str
    changes: Sequence[dict[str, Any]]
    unenforced: Sequence[dict[str, Any]]

    def converted(self, document: Any) -> Any:
        """`document` once the application has undone the changes of its form."""
        asked = " ".join(check["message"] for check in self.unenforced)
        if _UNWRAP in asked and "no document meets" not in asked:
            document = document["value"]
        if not any(words in asked for words in (_DROP_NULLS, _MAKE_MAP, _ADD_LIST)):
            return document
        # Only the original's errors say which null stands for nothing, and which list for a map.
        holder = {"": json.loads(json.dumps(document))}
        validator = validator_for(self.original)
        while path := next(_convertible(validator.iter_errors(holder[""]), asked), ()):
            parent = functools.reduce(operator.getitem, path[:-1], holder)
            if isinstance(parent, dict) and path[-1] not in parent:
                parent[path[-1]] = []
            elif (value := parent[path[-1]]) is None:
                del parent[path[-1]]
            else:
                parent[path[-1]] = {pair["key"]: pair["value"] for pair in value}
        return holder[""]

    def unlisted_fault(self, document: Any) -> str | None:
        """Why the original refuses `document`, unless a listed check may refuse it too."""
        checks = [check for check in self.unenforced if not _is_conversion(check)]
        holders = {
            (id(part_at(self.original, check["pointer"].rpartition("/")[0])), check["keyword"])
            for check in checks
        }
        if any(keyword == "$ref" for _, keyword in holders):
            return None  # No error says which references led to it.
        listed = [part_at(self.original, check["pointer"]) for check in checks]
        wholes = {id(part) for whole in listed for part in _schemas_in(whole)}
        errors = list(validator_for(self.original).iter_errors(document))
        if not errors or any(_is_listed(error, holders, wholes) for error in errors):
            return None
        return f"{errors[0].validator} at {errors[0].json_path}"


def adapt(program: Program, schema: Any, target: str, *, narrow: bool) -> Adaptation:
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "schema.json")
        path.write_text(json.dumps(schema))
        options = ["--no-config", "--format=json", f"--to={target}", *["--narrow"] * narrow]
        run = program.run("adapt", *options, str(path))
    if run.returncode not in (0, 1):
        raise FatalError(f"adapt failed ({run.returncode}) on {schema}: {run.stderr.decode()}")
    answer = json.loads(run.stdout)
    fields = ("adapted", "relation", "changes", "unenforced")
    return Adaptation(schema, *(answer[name] for name in fields))


def objections(result: Adaptation, documents: Sequence[Any]) -> Iterator[str]:
    """Each way in which the documents, or its own witnesses, belie it."""
    old, new = validator_for(result.original), validator_for(result.adapted)
    for document in documents:
        was_valid, is_valid = old.is_valid(document), new.is_valid(document)
        if was_valid and not is_valid and result.relation in ("preserves", "widens"):
            yield f"{result.relation}, but loses {json.dumps(document)}"
        if is_valid and (fault := result.unlisted_fault(result.converted(document))):
            yield f"lets in {json.dumps(document)}, which fails {fault}"
    for check in result.unenforced:
        if check["witness"] is not None and old.is_valid(json.loads(check["witness"])):
            yield f"the witness {check['witness']} for {check['pointer']} is valid"


def _is_conversion(check: dict[str, Any]) -> bool:
    return any(words in check["message"] for words in (_UNWRAP, _DROP_NULLS, _MAKE_MAP, _ADD_LIST))


def _convertible(errors: Iterable[Any], asked: str) -> Iterator[tuple[Any, ...]]:
    for error in errors:
        path, value = ("", *error.absolute_path), error.instance
        is_pairs = (
            isinstance(value, list)
            and error.validator == "type"
            and "object" in error.validator_value
            and all(isinstance(pair, dict) and set(pair) == {"key", "value"} for pair in value)
        )
        if is_pairs or (value is None and len(path) > 1 and isinstance(path[-1], str)):
            yield path
        for name in error.validator_value if error.validator == "required" else ():
            if name not in value and f"'{name}' {_ADD_LIST}" in asked:
                yield (*path, name)
        yield from _convertible(error.context, asked)


def _schemas_in(value: object) -> Iterator[object]:
    if isinstance(value, dict) or value is False:
        yield value
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from _schemas_in(inner)


def _is_listed(error: Any, holders: set[tuple[int, str]], wholes: set[int]) -> bool:
    # What fails within `then` or `dependencies` is reported with its own keyword alone.
    steps = set(map(str, error.relative_schema_path))
    steps |= {"if"} if steps & {"then", "else"} else set()
    indirect = {keyword for _, keyword in holders if keyword in _APPLYING}
    return (
        (id(error.schema), error.validator) in holders
        or id(error.schema) in wholes
        or bool(steps & indirect)
        or (error.validator in _DEPENDING and bool(holders))
        or any(_is_listed(inner, holders, wholes) for inner in error.context)
    )


_UNWRAP, _DROP_NULLS, _MAKE_MAP = (
    "out of the member 'value'",
    "where null",
    "list of keys and values",
)
_ADD_LIST = "as an empty list"
_APPLYING = frozenset(
    "if allOf dependencies dependentSchemas propertyNames patternProperties additionalProperties "
    "properties items prefixItems additionalItems".split()
)
# These fail for what lies within them or beside them, and do not say what.
_DEPENDING = frozenset(
    (None, "contains", "minContains", "maxContains", "unevaluatedProperties", "unevaluatedItems")
)
