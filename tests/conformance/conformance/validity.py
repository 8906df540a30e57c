"""Whether a document is valid under a schema, in the opinion of the jsonschema package."""

from __future__ import annotations

import functools
import importlib
import urllib.parse
from typing import Any


def is_valid(schema: Any, document: Any) -> bool:
    return bool(validator_for(schema).is_valid(document))


def validator_for(schema: Any) -> Any:
    """Formats are asserted."""
    validators = importlib.import_module("jsonschema.validators")
    kind = validators.validator_for(schema, default=_lenient())
    # A registry of our own keeps the package from fetching a remote reference.
    registry = importlib.import_module("referencing").Registry()
    return kind(schema, format_checker=_formats(), registry=registry)


@functools.cache
def _lenient() -> Any:
    """Draft 2020-12, with the older spellings that people use without naming their draft."""
    library = importlib.import_module("jsonschema")
    old, new = library.Draft7Validator.VALIDATORS, library.Draft202012Validator.VALIDATORS

    def items(validator: Any, value: Any, *rest: Any) -> Any:
        return (old if isinstance(value, list) else new)["items"](validator, value, *rest)

    spellings = {name: old[name] for name in ("dependencies", "additionalItems")}
    return library.validators.extend(library.Draft202012Validator, {**spellings, "items": items})


@functools.cache
def _formats() -> Any:
    library = importlib.import_module("jsonschema")
    checker = library.FormatChecker(())
    checker.checkers.update(library.Draft202012Validator.FORMAT_CHECKER.checkers)
    for name in ("iri", "iri-reference"):
        checker.checks(name)(functools.partial(_conforms_as_uri, checker, "u" + name[1:]))
    return checker


def _conforms_as_uri(checker: Any, name: str, value: object) -> bool:
    """RFC 3987 maps an IRI to a URI by escaping whatever is not ASCII."""
    if not isinstance(value, str):
        return True
    return bool(checker.conforms(urllib.parse.quote(value, bytes(range(128))), name))
