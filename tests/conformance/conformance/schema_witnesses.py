"""Puts the witness of a finding about a keyword to the real backend and to jsonschema."""

from __future__ import annotations

import json
from typing import Any

from conformance.oracle import Oracle
from conformance.schema_claims import Witness
from conformance.validity import is_valid
from rxprobe.protocol import DOCUMENT, Case, Message

CONFIRMED, UNCHECKED = "confirmed", "unchecked"

_SHARED = ("$schema", "$id", "id", "$defs", "definitions")
_VALIDITIES = {"gained": "invalid", "lost": "valid", "broken-json": "not-json"}


def validities(oracle: Oracle, case: Case, texts: list[str]) -> list[Message]:
    answer = oracle.ask("jsonschema", case, texts=texts)
    return list(answer.get("verdicts", [{"validity": UNCHECKED}] * len(texts)))


def judge_witness(oracle: Oracle, target: str, schema: Any, witness: Witness) -> str:
    """CONFIRMED, UNCHECKED or an objection.

    The schema object of the finding is tried as a whole schema, and then as a member of one.
    """
    part = part_at(schema, witness.pointer)
    if not isinstance(part, dict) or (witness.pointer and _needs_its_place(part)):
        return UNCHECKED
    if witness.pointer.endswith("/propertyNames"):
        part = {"type": "string", **part}
    shared = {key: schema[key] for key in _SHARED if key in schema}
    verdict = _judge(oracle, target, shared | part, witness.kind, witness.text)
    if verdict != CONFIRMED and witness.pointer.endswith("/allOf/0"):
        verdict = _judge(oracle, target, {**shared, "allOf": [part]}, witness.kind, witness.text)
    if verdict != CONFIRMED and witness.pointer:
        holder = {**shared, "type": "object", "properties": {"v": part}, "required": ["v"]}
        if _judge(oracle, target, holder, witness.kind, f'{{"v":{witness.text}}}') == CONFIRMED:
            return CONFIRMED
    return verdict


def _judge(oracle: Oracle, target: str, schema: Any, kind: str, text: str) -> str:
    case = Case(json.dumps(schema), DOCUMENT)
    answer = oracle.ask(target, case, texts=[text])
    validity = validities(oracle, case, [text])[0]["validity"]
    if answer["status"] != "ok" or validity == UNCHECKED:
        return UNCHECKED
    if answer["texts"][0] == (kind == "lost"):
        return "can be emitted" if kind == "lost" else "cannot be emitted"
    if (kind, validity) == ("gained", "valid") and not is_valid(schema, json.loads(text)):
        return CONFIRMED  # By a keyword of an older draft, in a schema that names none.
    return CONFIRMED if validity == _VALIDITIES[kind] else f"is {validity}"


def part_at(schema: Any, pointer: str) -> Any:
    for step in pointer.split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        schema = schema[int(name) if isinstance(schema, list) else name]
    return schema


def _needs_its_place(value: object) -> bool:
    """Whether it refers to anything but a definition."""
    if isinstance(value, list):
        return any(map(_needs_its_place, value))
    if not isinstance(value, dict):
        return False
    reference = value.get("$ref")
    if isinstance(reference, str) and not reference.startswith(("#/$defs/", "#/definitions/")):
        return True
    return any(map(_needs_its_place, value.values()))
