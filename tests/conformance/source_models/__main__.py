"""Compares the findings on models and tools, as read from source, with those on what they emit."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

TARGETS = "--to=xgrammar,guidance,outlines,llama.cpp"
Finding = tuple[str, ...]


def run(program: str, *arguments: str) -> Any:
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def findings_by_name(report: dict[str, Any]) -> dict[str, set[Finding]]:
    """Each is without the names of definitions and the way to them, which inlining changes."""

    def summary(place: dict[str, Any], finding: dict[str, Any], target: str) -> Finding:
        steps = re.findall(r"/properties/([^/]*)", place["pointer"])
        about = (finding["rule"], finding.get("keyword") or "", finding["severity"], target)
        return (*about, steps[-1] if steps else "")

    found = defaultdict(set)
    for finding in report["findings"]:
        if finding["severity"] != "note" and "pointer" in finding:
            name = finding.get("name") or finding["id"]
            found[name].add(summary(finding, finding, finding["target"]))
    for entry in report["entries"]:
        for result in entry["results"]:
            found[entry.get("name") or entry["id"]] |= {
                summary(entry, finding, result["target"])
                for finding in result["findings"]
                if finding["severity"] != "note"
            }
    return found


def judge(program: str, items: list[dict[str, Any]], scratch: Path) -> dict[str, set[Finding]]:
    schemas = [
        {"id": item["id"], "from": "rust", "schema": {**item["schema"], "title": "no name"}}
        for item in items
    ]
    inventory = scratch / "inventory.json"
    inventory.write_text(json.dumps({"schemas": schemas}))
    report = run(program, "audit", "--format=json", TARGETS, str(inventory))
    for part in (*report["findings"], *report["entries"]):
        part.pop("name", None)
    return findings_by_name(report)


def false_findings(program: str, path: str, real: dict[str, set[Finding]], names: set[str]) -> int:
    """Those of a run over the source, on partial models too, that the emitted schemas lack."""
    by_name = defaultdict(set)
    for key, findings in real.items():
        by_name[key.rpartition(":")[2]] |= findings
    report = run(program, "audit", "--format=json", "--all-models", TARGETS, path)
    count = 0
    for name, findings in findings_by_name(report).items():
        for finding in findings - by_name[name] if name in names else ():
            print(f"  false: {name} {finding}", file=sys.stderr)
            count += 1
    return count


def measure(program: str, python: str, package: str, scratch: Path) -> Counter[str]:
    output = scratch / "emitted.json"
    emitter = Path(__file__).with_name("emit.py")
    subprocess.run([python, "-I", emitter, package, output], check=True, capture_output=True)
    emitted = json.loads(output.read_text())
    read = {item["id"]: item for item in run(program, "extract", emitted["path"])["schemas"]}
    # A function may be registered in another file than its own.
    tools = {key.rpartition(":")[2]: key for key, item in read.items() if item.get("tool")}
    for item in emitted["items"]:
        if item.get("tool") and item["id"] not in read:
            item["id"] = tools.get(item["id"].rpartition(":")[2], item["id"])
    real = judge(program, emitted["items"], scratch)
    ours = judge(program, [item for item in read.values() if not item.get("partial")], scratch)
    counts = Counter({"findings": sum(map(len, real.values()))})
    for item in emitted["items"]:
        key = item["id"]
        if key not in read:
            outcome = "missing"
        elif read[key].get("partial"):
            outcome = "partial"
        else:
            outcome = "equal" if ours[key] == real[key] else "different"
        counts.update([outcome, "tools" if item.get("tool") else "models"])
        if outcome != "equal":
            difference = ours[key] ^ real[key] if outcome == "different" else ""
            print(f"  {outcome}: {key} {difference}", file=sys.stderr)
    names = {item["id"].rpartition(":")[2] for item in emitted["items"]}
    counts["false"] = false_findings(program, emitted["path"], real, names)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rxcompat", default="build/rxcompat")
    parser.add_argument("packages", nargs="+", metavar="PYTHON:PACKAGE")
    options = parser.parse_args()
    columns = ("models", "tools", "findings", "equal", "partial", "different", "missing", "false")
    total: Counter[str] = Counter()
    print("package", *columns, sep="\t")
    for given in options.packages:
        python, _, package = given.rpartition(":")
        with tempfile.TemporaryDirectory() as scratch:
            counts = measure(options.rxcompat, python, package, Path(scratch))
        print(package, *(counts[column] for column in columns), sep="\t", flush=True)
        total.update(counts)
    print("all", *(total[column] for column in columns), sep="\t")
    return 1 if total["different"] or total["missing"] or total["false"] else 0


sys.exit(main())
