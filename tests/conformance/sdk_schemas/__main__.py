"""Compares, for each SDK, whether its helper raises, and the schema that it gives."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from .generate import generate

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[2] / "build"
VENDORS = ["openai", "anthropic", "gemini"]
PYPI = ["openai==3.77.0", "anthropic==2.25.0", "google-genai==3.12.0"]
NPM = ["openai@7.82.1", "@anthropic-ai/sdk@1.25.0", "@google/genai@3.12.0"]


def install(directory: Path) -> None:
    stamp = directory / "installed"
    if stamp.exists() and stamp.read_text().split() == PYPI + NPM:
        return
    directory.mkdir(parents=True, exist_ok=True)
    subprocess.run([sys.executable, "-m", "venv", directory / "py"], check=True)
    subprocess.run([directory / "py/bin/python", "-m", "pip", "install", "-q", *PYPI], check=True)
    subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", directory, *NPM], check=True)
    stamp.write_text("\n".join(PYPI + NPM))


def output_of(command: list[Any], given: str = "") -> Any:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def real_answers(directory: Path, vendor: str, language: str, schemas: list[Any]) -> Any:
    if language == "python":
        command = [directory / "py/bin/python", "-I", HERE / "helpers.py", vendor]
    else:
        command = ["node", HERE / "helpers.cjs", vendor, directory]
    return output_of(command, json.dumps(schemas))


def predictions(program: Path, vendor: str, language: str, schemas: list[Any]) -> list[Any]:
    """The `sdk` of each result."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "schemas.json"
        items = [{"id": str(i), "schema": schema} for i, schema in enumerate(schemas)]
        file.write_text(json.dumps({"schemas": items}))
        options = [
            "--no-config",
            "--fail-on=never",
            "--format=json",
            f"--to={vendor}",
            f"--sdk={language}",
        ]
        report = output_of([program, "audit", *options, file])
    found = {item["id"]: item["results"][0].get("sdk") for item in report["constraints"]}
    return [found.get(str(i)) for i in range(len(schemas))]


def comparable(value: Any) -> Any:
    """Without descriptions, and with types in lower case and numbers as JavaScript has them."""
    if isinstance(value, list):
        return [comparable(item) for item in value]
    if isinstance(value, dict):
        return {
            key: item.lower() if key == "type" and isinstance(item, str) else comparable(item)
            for key, item in value.items()
            if key != "description" or not isinstance(item, str)
        }
    return ("number", float(value)) if type(value) in (int, float) else value


def difference(real: Any, ours: Any, at: str = "") -> str:
    if isinstance(real, dict) and isinstance(ours, dict) and real.keys() == ours.keys():
        return next(difference(real[k], ours[k], f"{at}/{k}") for k in real if real[k] != ours[k])
    return f"at '{at}': it gives {real!s:.300}, and not {ours!s:.300}"


def judge(real: Any, ours: Any) -> tuple[str, str]:
    if ours is None or (ours["sent"] is None and not ours["raises"]):
        return "not judged", "rxcompat does not say"
    if "error" in real:
        return ("both raise", "") if ours["raises"] else ("wrong", real["error"])
    if ours["raises"]:
        return "wrong", "it does not raise"
    expected, predicted = comparable(real["sent"]), comparable(ours["sent"])
    if expected == predicted:
        return "same schema", ""
    return "wrong", difference(expected, predicted)


def main() -> int:
    parser = argparse.ArgumentParser(prog="sdks", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="schemas, or folders of them")
    parser.add_argument("--generate", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--to", choices=VENDORS, action="append")
    parser.add_argument("--program", type=Path, default=BUILD / "rxcompat")
    parser.add_argument("--sdks", type=Path, default=BUILD / "conformance/sdks", metavar="DIR")
    options = parser.parse_args()
    files = [f for p in options.paths for f in (sorted(p.glob("*.json")) if p.is_dir() else [p])]
    made = generate(options.generate, options.seed)
    schemas = [json.loads(file.read_bytes()) for file in files] + made
    names = [file.name for file in files] + [json.dumps(schema) for schema in made]
    if not schemas:
        parser.error("give schemas, or --generate")
    directory = options.sdks.resolve()
    install(directory)
    wrong = 0
    for vendor in options.to or VENDORS:
        for language in ("python", "typescript"):
            counts: Counter[str] = Counter()
            real = real_answers(directory, vendor, language, schemas)
            ours = predictions(options.program, vendor, language, schemas)
            for name, answer, prediction in zip(names, real, ours):
                outcome, detail = judge(answer, prediction)
                counts[outcome] += 1
                if detail and counts[outcome] <= 3:
                    print(f"  {outcome}: {name}\n    {detail}")
            print(f"{vendor} {language}:", ", ".join(f"{n} {k}" for k, n in sorted(counts.items())))
            wrong += counts["wrong"]
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
