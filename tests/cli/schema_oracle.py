"""The jsonschema package as the judge of documents, on generated schemas."""

import importlib.util
import json
import sys
import unittest
from fractions import Fraction

from support import ROOT

sys.path[:0] = [str(ROOT / "tests" / "conformance"), str(ROOT / "src/verify/probe")]

from conformance import validity  # noqa: E402
from conformance.schema_generator import generate_schemas  # noqa: E402

needs_jsonschema = unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")


class Exact(float):
    """The package divides floats, so that 0.07 would be no multiple of 0.01."""

    def __rtruediv__(self, other):
        return Fraction(repr(other)) / Fraction(repr(self))


def is_valid(schema, document):
    return validity.is_valid(json.loads(json.dumps(schema), parse_float=Exact), document)


def schemas(count, seed):
    """Without those whose keywords are of a draft that they do not name."""
    return [
        case.schema
        for case in generate_schemas(count, seed)
        if "2019-09" not in case.schema.get("$schema", "") or "prefixItems" not in str(case.schema)
    ]


def value_at(document, pointer):
    for step in pointer.split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        document = document[int(name) if isinstance(document, list) else name]
    return document


def witnesses_in(report):
    if isinstance(report, dict):
        yield from report.get("witnesses", [])
        report = [value for key, value in report.items() if key != "fix"]
    for part in report if isinstance(report, list) else []:
        yield from witnesses_in(part)


def is_right(schema, witness):
    """Whether the document of a witness of `check` holds it, and is valid just if it is lost."""
    document, text = json.loads(witness["document"]), json.loads(witness["text"])
    name = witness["pointer"].rpartition("/")[2].replace("~1", "/").replace("~0", "~")
    holds_it = text in (value_at(document, witness["pointer"]), name)
    return holds_it and is_valid(schema, document) == (witness["kind"] == "lost")
