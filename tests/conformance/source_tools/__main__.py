"""Compares the findings on MCP tools, as read from source, with those on what the server lists."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from typing import Any

TARGETS = "--to=xgrammar,guidance,outlines,llama.cpp"
COLUMNS = ("tools", "findings", "equal", "partial", "different", "missing", "false")
Finding = tuple[str, ...]


def audit(program: str, *arguments: str) -> Any:
    command = [program, "audit", "--format=json", TARGETS, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def findings_by_name(report: dict[str, Any]) -> dict[str, set[Finding]]:
    """Notes too, but not those that say what was not judged. Flags are in the source alone."""
    found = defaultdict(set)
    placed = [(finding, finding, finding.get("target")) for finding in report["findings"]]
    placed += [
        (entry, finding, result["target"])
        for entry in report["entries"]
        for result in entry["results"]
        for finding in result["findings"]
    ]
    for place, finding, target in placed:
        if finding["rule"] not in ("not-analysable", "lost-flags"):
            about = (finding["rule"], finding.get("keyword") or "", finding["severity"], target)
            found[place.get("name")].add((*about, pointer_within(place)))
    return found


def pointer_within(place: dict[str, Any]) -> str:
    """Without the way to the schema, as from a list of tools."""
    pointer: str = place.get("pointer", "")
    return re.sub(r"^.*?/inputSchema|^/schemas/\d+/schema", "", pointer)


def judged_one_by_one(program: str, directory: str) -> dict[str, set[Finding]]:
    """A run over source reports a field that tools share once, so each schema is judged alone."""
    done = subprocess.run([program, "extract", directory], capture_output=True, check=True)
    whole = [item for item in json.loads(done.stdout)["schemas"] if not item.get("partial")]
    inventory = {"schemas": [{key: item[key] for key in ("id", "schema")} for item in whole]}
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(inventory, file)
        file.flush()
        report = audit(program, file.name)
    for place in (*report["findings"], *report["entries"]):
        place["name"] = place["id"].rpartition(":")[2]
    return findings_by_name(report)


def measure(program: str, directory: str, command: str) -> Counter[str]:
    listed = audit(program, "--mcp", command)
    source = audit(program, directory)
    real, reported = findings_by_name(listed), findings_by_name(source)
    ours = judged_one_by_one(program, directory)
    kinds = {finding[:-1] for findings in reported.values() for finding in findings}
    read = defaultdict(list)
    for constraint in source["constraints"]:
        read[constraint.get("name")].append(constraint)
    counts: Counter[str] = Counter()
    for name in (constraint["name"] for constraint in listed["constraints"]):
        difference = ours[name] ^ real[name] | {f for f in real[name] if f[:-1] not in kinds}
        if name not in read:
            outcome = "missing"
        elif any(constraint.get("partial") for constraint in read[name]):
            outcome = "partial"
        else:
            outcome = "different" if difference else "equal"
        false = reported[name] - real[name]
        counts.update({"tools": 1, outcome: 1, "findings": len(real[name]), "false": len(false)})
        if outcome != "equal" or false:
            shown = sorted(difference if outcome == "different" else false)
            print(f"  {outcome}: {name} {shown or ''}", file=sys.stderr)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rxcompat", default="build/rxcompat")
    parser.add_argument("packages", nargs="+", metavar="DIRECTORY=COMMAND")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    print("package", *COLUMNS, sep="\t")
    for given in options.packages:
        directory, _, command = given.partition("=")
        counts = measure(options.rxcompat, directory, command)
        name = directory.rpartition("node_modules/")[2]
        print(name, *(counts[column] for column in COLUMNS), sep="\t", flush=True)
        total.update(counts)
    print("all", *(total[column] for column in COLUMNS), sep="\t")
    return 1 if total["different"] or total["missing"] or total["false"] else 0


sys.exit(main())
