"""Writes docs/constructs.md from the profiles. The argument is the program."""

import json
import pathlib
import subprocess
import sys
import tempfile

REGEXES = [
    r"\d",
    r"\w",
    r"\s",
    r"\S",
    ".",
    "[^а-я]",
    "on|once",
    "a+?",
    r"[0-9]+(\.[0-9]+)?",
    "^abc$",
    r"\Aab\Z",
    r"\x41B",
    "(?i)ab",
    "(?P<x>a)",
    "a{,2}",
    r"\bab",
    "(?!b)[ab]",
    r"(a|b)\1",
]
PATTERNS = [
    "^abc$",
    "abc",
    "^abc",
    "^(cat|dog)$",
    "^cat$|^dog$",
    r"^\d$",
    r"^\w$",
    r"^\p{L}$",
    "^.$",
    '^[^,"]$',
    "^[а-я]$",
    "^a(bc+)?$",
    "^(?!b)[ab]$",
]
INTEGERS = {"type": "array", "items": {"type": "integer"}}
MEMBERS = {"type": "object", "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}}}
OPEN = {"type": "object", "additionalProperties": {"type": "integer"}}
NODE = {"type": "object", "properties": {"next": {"$ref": "#/$defs/n"}}}
KEYWORDS = [
    ("minimum", "of an integer", {"type": "integer", "minimum": 10}),
    ("maximum", "of a number", {"type": "number", "maximum": 1, "minimum": 0}),
    ("minimum", "without a type", {"minimum": 10}),
    ("multipleOf", "of an integer", {"type": "integer", "multipleOf": 5}),
    ("multipleOf", "of a number", {"type": "number", "multipleOf": 0.5}),
    ("maxLength", "", {"type": "string", "maxLength": 5}),
    ("maxLength", "beside a pattern", {"type": "string", "pattern": "^a+$", "maxLength": 5}),
    ("pattern", "beside a length", {"type": "string", "pattern": "^a+$", "maxLength": 5}),
    ("pattern", "beside a format", {"type": "string", "pattern": "^2.+$", "format": "date"}),
    ("format", "`date`", {"type": "string", "format": "date"}),
    ("format", "`uri`", {"type": "string", "format": "uri"}),
    ("format", "`ipv4`", {"type": "string", "format": "ipv4"}),
    ("format", "`iri`", {"type": "string", "format": "iri"}),
    ("maxItems", "", {**INTEGERS, "maxItems": 3}),
    ("uniqueItems", "", {**INTEGERS, "uniqueItems": True}),
    ("contains", "", {**INTEGERS, "contains": {"const": 1}}),
    ("patternProperties", "", {"type": "object", "patternProperties": {"^x$": {"type": "null"}}}),
    ("propertyNames", "", {**OPEN, "propertyNames": {"type": "string", "pattern": "^x+$"}}),
    ("maxProperties", "", {**OPEN, "maxProperties": 2}),
    ("minProperties", "beside optional ones", {**MEMBERS, "minProperties": 1}),
    ("dependentRequired", "", {**MEMBERS, "dependentRequired": {"a": ["b"]}}),
    ("allOf", "of two", {"allOf": [MEMBERS, {**MEMBERS, "required": ["a"]}]}),
    ("oneOf", "disjoint", {"oneOf": [{"type": "string"}, {"type": "integer"}]}),
    ("oneOf", "overlapping", {"oneOf": [{"type": "number"}, {"type": "integer"}]}),
    ("not", "", {"type": "integer", "not": {"const": 0}}),
    ("if", "", {**MEMBERS, "if": {"required": ["a"]}, "then": {"required": ["b"]}}),
    ("$ref", "recursive", {"$defs": {"n": NODE}, "$ref": "#/$defs/n"}),
]

HEAD = """# Constructs by backend

Generated from the profiles by `python3 tests/cli/construct_table.py build/rxcompat`. Neighbouring
versions that agree throughout a table share a column. A dot means the same texts, or an enforced
keyword; a verdict in brackets is only a note.
"""


def run(program, *arguments):
    done = subprocess.run([program, *arguments, "--format=json"], capture_output=True, check=False)
    return json.loads(done.stdout)


def verdict(result):
    name = {"same": "·", "broken-json": "broken JSON"}.get(result["verdict"], result["verdict"])
    return f"({name})" if result["severity"] == "note" else name


def fate(report, identity, keyword, target):
    findings = [
        finding
        for finding in report["findings"]
        if (finding.get("id"), finding.get("target")) == (identity, target)
    ]
    constraint = next(each for each in report["constraints"] if each["id"] == identity)
    result = next(each for each in constraint["results"] if each["target"] == target)
    statuses = {each["status"] for each in result["keywords"] if each["keyword"] == keyword}
    if not result["accepted"] or "rejected" in statuses:
        return "rejected"
    own = [finding for finding in findings if finding.get("keyword") == keyword]
    for finding in own:
        if finding["rule"] == "broken-keyword" and finding["severity"] != "note":
            return "broken JSON" if "broken JSON" in finding["message"] else "in part"
    if "ignored" not in statuses:
        return "·"
    in_part = any(" a part of " in each["message"] or "$ref" in each["pointer"] for each in own)
    return "in part" if in_part else "ignored"


def table(title, labels, columns):
    """`columns` has the cells of each target."""
    merged = []
    for target, cells in columns.items():
        name, version = target.split("@")
        if merged and merged[-1][0] == name and merged[-1][2] == cells:
            merged[-1][1].append(version)
        else:
            merged.append((name, [version], cells))
    heads = [f"{name} {' to '.join(dict.fromkeys([v[0], v[-1]]))}" for name, v, _ in merged]
    rows = [["", *heads], ["---"] * (len(heads) + 1)]
    rows += [[label, *(cells[i] for _, _, cells in merged)] for i, label in enumerate(labels)]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return f"\n## {title}\n\n" + "\n".join(lines) + "\n"


def render(program):
    dialects = run(program, "dialects")["dialects"]
    measured = [each for each in dialects if each["evidence"] == "measured"]
    targets = [each["id"] for each in measured if each["kind"] == "backend"]
    inventory = {
        "regexes": [{"pattern": each} for each in REGEXES]
        + [{"pattern": each, "context": "schema"} for each in PATTERNS],
        "schemas": [{"id": str(i), "schema": case[2]} for i, case in enumerate(KEYWORDS)],
    }
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        path.write_text(json.dumps(inventory))
        report = run(program, "audit", "--no-config", "--to", ",".join(targets), str(path))

    def patterns(title, texts, first):
        entries = report["entries"][first : first + len(texts)]
        columns = {t: [verdict(e["results"][i]) for e in entries] for i, t in enumerate(targets)}
        return table(title, [f"`{text}`" for text in texts], columns)

    fates = {
        target: [fate(report, str(i), case[0], target) for i, case in enumerate(KEYWORDS)]
        for target in targets
    }
    return (
        HEAD
        + patterns("Regexes, written for Python", REGEXES, 0)
        + patterns("Patterns in a schema", PATTERNS, len(REGEXES))
        + table("Keywords", [f"`{case[0]}` {case[1]}".strip() for case in KEYWORDS], fates)
    )


if __name__ == "__main__":
    page = pathlib.Path(__file__).parents[2] / "docs/constructs.md"
    page.write_text(render(sys.argv[1]), encoding="utf-8")
