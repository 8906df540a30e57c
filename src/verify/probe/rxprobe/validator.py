"""The jsonschema package, with its patterns read by a real engine and with no way to fetch."""

from __future__ import annotations

import fractions
import functools
import importlib
import json
import re
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

from rxprobe.engine import Source
from rxprobe.pointers import places, pointer_of
from rxprobe.protocol import ProbeError, RejectedError

jsonschema: Any = importlib.import_module("jsonschema")

# What `$schema` may hold. Without one of these, the first draft that takes the schema counts.
DRAFTS = {
    "2020-12": jsonschema.Draft202012Validator,
    "2019-09": jsonschema.Draft201909Validator,
    "draft-07": jsonschema.Draft7Validator,
    "draft-06": jsonschema.Draft6Validator,
    "draft-04": jsonschema.Draft4Validator,
    "draft-03": jsonschema.Draft3Validator,
}
KEYWORD_MODULES = ("_keywords", "_legacy_keywords", "_validators", "_legacy_validators", "_utils")

# The package's checkers refuse some valid texts, so these follow RFC 6570 and the pointer's draft.
_NAME_PART = r"(?:\w|%[0-9A-Fa-f]{2})+"
_VARIABLE = rf"{_NAME_PART}(?:\.{_NAME_PART})*(?::[1-9]\d{{0,3}}|\*)?"
_EXPRESSION = rf"\{{[+#./;?&=,!@|]?{_VARIABLE}(?:,{_VARIABLE})*\}}"
FORMAT_GRAMMARS = {
    "uri-template": rf'(?:[^\0- "%<>\\^`{{|}}\x7f-\x9f]|%[0-9A-Fa-f]{{2}}|{_EXPRESSION})*',
    "relative-json-pointer": r"(?:0|[1-9]\d*)(?:#|(?:/(?:[^/~]|~[01])*)*)",
}


class NotJsonError(Exception):
    """Its message quotes nothing of the text."""


class _Decimal(float):
    """Keeps the digits that a float loses, for `multipleOf`."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return super().__repr__() if "e" in self._text.lower() else self._text


def read_strictly(text: str) -> Any:
    def refuse(_name: str) -> None:
        raise NotJsonError("it holds a number that JSON lacks")

    try:
        return json.loads(text, parse_float=_Decimal, parse_constant=refuse)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise NotJsonError(f"{cause[0].lower()}{cause[1:]} at character {error.pos + 1}") from None


def _read_patterns_with(search: Callable[[str, str], bool]) -> None:
    """Replaces `re` within the package.

    A subclass would not do: the package leaves it at each `$schema`, and has `re` in its helpers.
    """

    def additional(instance: Any, schema: Any) -> Iterator[str]:
        # The package joins the patterns into one, which renumbers their groups.
        patterns = schema.get("patternProperties", {})
        for name in instance:
            if name not in schema.get("properties", {}) and not any(
                search(pattern, name) for pattern in patterns
            ):
                yield name

    stand_ins = {
        "re": types.SimpleNamespace(**{**vars(re), "search": search}),
        "find_additional_properties": additional,
    }
    for module in filter(None, (sys.modules.get(f"jsonschema.{n}") for n in KEYWORD_MODULES)):
        vars(module).update({name: new for name, new in stand_ins.items() if name in vars(module)})


def _multiple_of(validator: Any, step: Any, instance: Any, _schema: Any) -> Iterator[Any]:
    """In decimal, as the package's floats find that 0.07 is no multiple of 0.01."""
    if validator.is_type(instance, "number") and (
        fractions.Fraction(repr(instance)) % fractions.Fraction(repr(step))
    ):
        yield jsonschema.ValidationError("not a multiple")


def _fits(grammar: str, value: object) -> bool:
    return not isinstance(value, str) or bool(re.fullmatch(grammar, value, re.ASCII))


def _unevaluated(validator: Any, value: Any, instance: Any, schema: Any) -> Iterator[Any]:
    """In draft 2019-09 the package overlooks that `additionalProperties` leaves nothing over."""
    if "additionalProperties" not in schema:
        yield from _OWN_UNEVALUATED(validator, value, instance, schema)


_OWN_UNEVALUATED = DRAFTS["2019-09"].VALIDATORS["unevaluatedProperties"]
DRAFTS["2019-09"].VALIDATORS["unevaluatedProperties"] = _unevaluated


def _offline(draft: Any, schema: Any) -> dict[str, Any]:
    """The arguments that keep a validator from fetching references."""
    if "referencing" in sys.modules:
        return {"registry": sys.modules["referencing"].Registry()}

    def refuse(_uri: str) -> None:
        raise LookupError

    resolver = jsonschema.RefResolver.from_schema(schema, id_of=draft.ID_OF)
    resolver.resolve_remote = refuse
    return {"resolver": resolver}


def _draft_for(schema: Any) -> Any:
    declared = str(schema.get("$schema")) if isinstance(schema, dict) else ""
    drafts = [draft for name, draft in DRAFTS.items() if name in declared] or [*DRAFTS.values()]
    faults = []
    for draft in drafts:
        meta = draft(draft.META_SCHEMA, **_offline(draft, draft.META_SCHEMA))
        fault = next(meta.iter_errors(schema), None)
        if fault is None:
            return draft
        faults.append(fault)
    raise RejectedError(f"the schema is malformed at #{pointer_of(faults[0].absolute_path)}")


class Validator:
    """Only the newest one of a process may be used. Raises RejectedError for a malformed schema."""

    def __init__(self, schema: Any, source: Source) -> None:
        @functools.lru_cache(maxsize=4096)
        def search(pattern: str, value: str) -> bool:
            return source.match(pattern, [value], whole=False)[0]

        def is_regex(value: object) -> bool:
            return not isinstance(value, str) or source.match(value, [], whole=False) == []

        _read_patterns_with(lambda pattern, value: bool(re.search(pattern, value)))
        draft = _draft_for(schema)
        _read_patterns_with(search)
        for each in DRAFTS.values():
            if "multipleOf" in each.VALIDATORS:
                each.VALIDATORS["multipleOf"] = _multiple_of
        formats = jsonschema.FormatChecker(())
        formats.checkers.update(DRAFTS["2020-12"].FORMAT_CHECKER.checkers)
        for name, grammar in FORMAT_GRAMMARS.items():
            formats.checks(name)(functools.partial(_fits, grammar))
        formats.checks("regex", raises=RejectedError)(is_regex)
        self._pointers = {id(value): pointer for pointer, value in places(schema)}
        self._validator = draft(schema, format_checker=formats, **_offline(draft, schema))

    def fault(self, instance: Any) -> str | None:
        """Why it is invalid, in words that quote only the schema. Raises ProbeError if unsure."""
        error = jsonschema.exceptions.best_match(self._errors(instance))
        if error is None:
            return None
        holder = self._pointers.get(id(error.schema)) if isinstance(error.schema, dict) else None
        if holder is None:
            place = pointer_of(error.absolute_schema_path)
        else:
            place = holder + pointer_of([error.validator])
        reason = f"fails '{error.validator or 'false'}' at #{place}"
        if error.validator == "required" and isinstance(error.validator_value, list):
            missing = next(name for name in error.validator_value if name not in error.instance)
            reason += f": {json.dumps(missing, ensure_ascii=False)} is missing"
        return reason

    def _errors(self, instance: Any) -> list[Any]:
        try:
            return list(self._validator.iter_errors(instance))
        except RejectedError as error:
            raise RejectedError(f"a pattern is refused: {error}") from None
        except ProbeError:
            raise
        except Exception as error:  # Its message may quote the instance.
            kind = type(error).__name__
            if "Referencing" in kind or "RefResolution" in kind:
                raise RejectedError("a '$ref' leads to nothing within the schema") from None
            raise RejectedError(f"jsonschema gave up with {kind}") from None
