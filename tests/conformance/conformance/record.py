"""Writes the engines' answers to files that `make check` replays with no engine installed."""

from __future__ import annotations

import collections
import functools
import json
import pathlib
import re
from collections.abc import Sequence

from conformance import ROOT
from conformance.inventory import case_for
from conformance.oracle import Oracle, engine_of, is_backend
from conformance.samples import interleave, sample_texts, sample_values
from conformance.schema_cases import SchemaCase
from conformance.schema_evidence import observe
from rxprobe.json_text import unquote
from rxprobe.protocol import Case, Message, is_scalar_text

WALKS = 8
_MEMBERS = re.compile(":.*,", re.DOTALL)
CHARACTERS_PER_TEXT = 40  # On average; a long text takes the room of several.


def record(
    oracle: Oracle,
    cases: Sequence[tuple[str, str]],
    engines: Sequence[str],
    directory: pathlib.Path,
    texts_per_case: int,
) -> None:
    """`cases` are pairs of a pattern and a form."""
    headers = {engine: _header(oracle, engine) for engine in engines}
    lines: dict[str, list[Message]] = {headers[engine]["dialect"]: [] for engine in engines}
    work = functools.partial(_record_case, oracle, engines, texts_per_case)
    for answers in oracle.map(work, [case_for(*case) for case in cases]):
        for engine, line in answers.items():
            lines[headers[engine]["dialect"]].append(line)
    for header in headers.values():
        own, base = lines[header["dialect"]], _base_of(header["dialect"])
        if base in lines:
            changed = [line for line, inherited in zip(own, lines[base]) if line != inherited]
            _write(directory, {**header, "extends": base}, changed)
        else:
            _write(directory, header, own)


def _base_of(dialect: str) -> str | None:
    """The version of the same backend that a built-in profile extends."""
    profile = ROOT / "dialects" / f"{dialect.replace('@', '-')}.yaml"
    text = profile.read_text(encoding="utf-8") if profile.exists() else ""
    found = re.search(rf"^extends: ({re.escape(engine_of(dialect))}@\S+)$", text, re.MULTILINE)
    return found[1] if found else None


def record_keywords(
    oracle: Oracle, cases: Sequence[SchemaCase], targets: Sequence[str], directory: pathlib.Path
) -> None:
    for target in targets:
        lines = list(oracle.map(functools.partial(_record_schema, oracle, target), cases))
        _write(directory, _header(oracle, target), lines)


def _record_schema(oracle: Oracle, target: str, case: SchemaCase) -> Message:
    conduct = observe(oracle, target, case)
    fates = {"keywords": conduct.fates} if conduct.fates else {}
    return {"id": case.name, "status": conduct.status, **fates}


def _write(directory: pathlib.Path, header: Message, lines: Sequence[Message]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / f"{header['dialect']}.jsonl"
    path.write_text(
        "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in (header, *lines))
    )
    statuses = collections.Counter(line["status"] for line in lines)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    print(f"{path}: {counts or 'no cases of its own'}")


def choose(texts: Sequence[str], signatures: Sequence[object], count: int) -> list[str]:
    """Up to `count` texts, spread over the signatures, which say who accepts a text."""
    groups = collections.defaultdict(list)
    for text, signature in zip(texts, signatures):
        groups[signature].append(text)
    chosen: list[str] = []
    room = count * CHARACTERS_PER_TEXT
    for text in interleave(groups.values()):
        if len(chosen) < count and (len(text) <= room or len(chosen) < 2):
            chosen.append(text)
            room -= len(text)
    return chosen


def _header(oracle: Oracle, engine: str) -> Message:
    installed = oracle.version(engine)
    dialect = f"{engine_of(engine)}@{installed['version']}" if is_backend(engine) else engine
    return {"dialect": dialect, "measured_on": f"{installed['package']} {installed['version']}"}


def _record_case(
    oracle: Oracle, engines: Sequence[str], count: int, case: Case
) -> dict[str, Message]:
    answers = {name: oracle.ask(name, case, walks=WALKS) for name in engines if is_backend(name)}
    texts = sample_texts(sample_values(case.pattern), case.context)
    walked = [text for answer in answers.values() for text in answer.get("samples", ())]
    texts = list(dict.fromkeys(texts + sorted(walked, key=len)))
    for name in engines:
        if name not in answers or answers[name]["status"] == "ok":
            answers[name] = oracle.ask(name, case, texts=texts)
    labels = [answer["texts"] for answer in answers.values() if answer["status"] == "ok"]
    signatures = list(zip(*labels))
    lines = {}
    for name, answer in answers.items():
        if is_backend(name) or case.context != "key":
            shown: Sequence[str | None] = texts
            if case.context != "regex":
                shown = _bare(texts, case) if is_backend(name) else _values(texts)
            lines[name] = {
                **case.fields(),
                "status": answer["status"],
                **_split(shown, answer.get("texts", ()), signatures, count),
            }
    return lines


def _bare(texts: Sequence[str], case: Case) -> list[str | None]:
    """None for each text that takes in the JSON around the string, which is no part of a model:
    white space outside its quotes, or further members of the object that holds a key."""

    def is_bare(text: str) -> bool:
        inner = text.strip(" \t\n\r")
        if inner != text and len(inner) > 1 and inner[0] == inner[-1] == '"':
            return False
        return case.context != "key" or not _MEMBERS.search(text)

    return [text if is_bare(text) else None for text in texts]


def _values(texts: Sequence[str]) -> list[str | None]:
    """The value of each JSON text, or None where it has none or an earlier text had it."""
    seen = set()
    values = []
    for value in map(unquote, texts):
        values.append(value if value not in seen and is_scalar_text(value or "") else None)
        seen.add(value)
    return values


def _split(
    texts: Sequence[str | None], labels: Sequence[bool], signatures: Sequence[object], count: int
) -> Message:
    sides = {}
    for side, wanted in (("accepts", True), ("refuses", False)):
        rows = [
            (text, signature)
            for text, label, signature in zip(texts, labels, signatures)
            if label == wanted and text is not None
        ]
        sides[side] = choose([row[0] for row in rows], [row[1] for row in rows], count // 2)
    return sides
