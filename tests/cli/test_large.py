"""Large input: nothing is left out, and memory stays small."""

import csv
import io
import json
import resource
import unittest
from pathlib import Path

from support import ENVIRONMENT, PROGRAM, ProgramTest

# A sanitizer reserves terabytes of addresses.
IS_SANITIZED = any(name in Path(PROGRAM).read_bytes() for name in (b"__asan_init", b"__tsan_init"))
ADDRESS_SPACE = 64 * 1024 * 1024
# outlines ignores it.
STEPPED = {"type": "integer", "multipleOf": 5}
DIGITS = {"type": "string", "pattern": r"^\d$"}


def object_of(schema, count):
    return {"type": "object", "properties": {f"f{i}": schema for i in range(count)}}


def pointers(count, keyword):
    return [f"/properties/f{i}/{keyword}" for i in range(count)]


@unittest.skipIf(IS_SANITIZED, "a sanitizer needs more address space")
class MemoryTest(ProgramTest):
    def confined(self, *arguments, status=1, target="outlines"):
        def confine():
            resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))

        arguments = (*arguments, "--to", target, *([] if arguments[0] == "adapt" else ["-j1"]))
        return self.rxcompat(*arguments, status=status, preexec_fn=confine).stdout

    def test_a_finding_on_every_field(self):
        count = 20_000
        name = self.write("s.json", object_of(STEPPED, count))
        self.assertIn(f"{count} ignored", self.confined("audit", name))
        self.assertIn(f": {count} errors", self.confined("check", name))
        self.assertEqual(self.confined("check", name, "--format=concise").count("\n"), count)
        self.assertEqual(self.confined("check", name, "--format=github").count("::error"), count)
        self.assertIn(f"{count + 1} findings", self.confined("audit", name, "--format=html"))

        expected = ["", *pointers(count, "multipleOf")]  # First the note on undeclared members.
        report = json.loads(self.confined("check", name, "--format=json"))
        self.assertEqual([found["pointer"] for found in report["findings"]], expected)
        keywords = report["constraints"][0]["results"][0]["keywords"]
        self.assertEqual([keyword["pointer"] for keyword in keywords], expected)
        results = json.loads(self.confined("check", name, "--format=sarif"))["runs"][0]["results"]
        self.assertEqual([result["properties"]["pointer"] for result in results], expected[1:])
        rows = list(csv.reader(io.StringIO(self.confined("audit", name, "--format=csv"))))
        self.assertEqual([row[0] for row in rows[1:]], expected)

    def test_a_pattern_on_every_field(self):
        count = 20_000
        name = self.write("s.json", object_of({**DIGITS, "maxLength": 3}, count))
        self.assertIn(f"would mend {count} patterns", self.confined("check", name))
        page = self.confined("audit", name, "--format=html")
        self.assertEqual(page.count(" · schema · from "), count)

    def test_a_server_looks_at_every_field(self):
        count = 20_000
        name = self.write("s.json", object_of(STEPPED, count))
        output = self.confined("check", name, target="vllm@0.11/xgrammar")
        self.assertIn("rejects multipleOf before it reaches xgrammar", output)
        self.assertIn(f": {count} errors", output)

    def test_a_few_rewrites_among_many_fields(self):
        groups = {f"g{i}": object_of({"type": "string", "title": "t"}, 100) for i in range(800)}
        groups["g7"]["properties"]["f3"] = {**STEPPED, "minimum": 0, "maximum": 10}
        name = self.write("s.json", {"type": "object", "properties": groups})
        groups["g7"]["properties"]["f3"] = {"type": "integer", "enum": [0, 5, 10]}
        expected = {"type": "object", "properties": groups}
        self.assertEqual(json.loads(self.confined("adapt", name, status=0)), expected)
        self.confined("fix", name, status=0)
        self.assertEqual((self.directory / name).read_text(), json.dumps(expected))

    def test_a_lock_with_a_finding_on_every_field(self):
        count = 40_000
        self.confined("lock", self.write("s.json", object_of(STEPPED, count)), status=0)
        lock = (self.directory / "rxcompat.lock").read_text()
        self.assertEqual(lock.count("keyword: multipleOf"), count)

    def test_distinct_patterns_in_one_schema(self):
        fields = {f"f{i}": {"type": "string", "pattern": f"^n{i}[a-z]$"} for i in range(10_000)}
        name = self.write("s.json", {"type": "object", "properties": fields})
        self.assertIn("Checked 10000 patterns", self.confined("check", name, status=0))


class LongCollectionTest(ProgramTest):
    """Long lists and maps are searched through an index."""

    COUNT = 2000

    def findings(self, schema, target):
        report = self.report(self.write("s.json", schema), "--to", target)
        return [(found["pointer"], found["status"]) for found in report["findings"]]

    def test_a_required_name_that_is_not_allowed(self):
        schema = {**object_of({"type": "null"}, self.COUNT), "additionalProperties": False}
        schema["required"] = list(schema["properties"])
        self.assertEqual(self.findings(schema, "guidance"), [])
        schema["required"].append("other")
        self.assertEqual(self.findings(schema, "guidance"), [("/required", "rejected")])

    def test_an_enum_tells_a_number_from_its_text(self):
        values = [*range(self.COUNT), *map(str, range(self.COUNT))]
        for kind, last in (("string", "0"), ("integer", 0)):
            schema = {"type": "object", "required": ["a"]}
            schema["properties"] = {"a": {"type": kind, "enum": values, "const": last}}
            self.assertEqual(self.findings(schema, "guidance"), [])

    def test_references_among_many_definitions(self):
        count = self.COUNT
        schema = {
            "type": "object",
            "properties": {f"f{i}": {"$ref": f"#/$defs/d{i}"} for i in range(0, count, 2)},
            "$defs": {f"d{i}": STEPPED for i in range(count)},
        }
        expected = [(f"/$defs/d{i}/multipleOf", "ignored") for i in range(0, count, 2)]
        self.assertEqual(self.findings(schema, "outlines"), expected)


class SharedRootTest(ProgramTest):
    def test_many_schemas_that_refer_to_one_another(self):
        def document(number):
            schemas = {f"S{i}": object_of(number, 1) for i in range(count)}
            for i in range(count):
                name = f"S{i - 1}" if i % 10 == 9 else "Leaf"
                schemas[f"S{i}"]["properties"]["r"] = {"$ref": f"#/components/schemas/{name}"}
            return {"openapi": "3.1.0", "components": {"schemas": {**schemas, "Leaf": number}}}

        count = 1000
        name = self.write("api.json", document({**STEPPED, "minimum": 0, "maximum": 10}))
        expected = document({"type": "integer", "enum": [0, 5, 10]})
        self.assertEqual(json.loads(self.rxcompat("adapt", name, "--to=outlines").stdout), expected)
        self.rxcompat("fix", name, "--to=outlines")
        self.assertEqual(json.loads((self.directory / name).read_text()), expected)


class WaitingOutputTest(ProgramTest):
    def test_it_is_the_same_without_room_for_a_temporary_file(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))

        name = self.write("s.json", object_of(STEPPED, 8000))
        temporary = self.directory / "temporary"
        temporary.mkdir()
        usual = self.report(name, "--to=outlines", env={**ENVIRONMENT, "TMPDIR": str(temporary)})
        self.assertEqual([f["pointer"] for f in usual["findings"]], pointers(8000, "multipleOf"))
        self.assertEqual(list(temporary.iterdir()), [])
        for options in ({"env": {**ENVIRONMENT, "TMPDIR": "missing"}}, {"preexec_fn": fill_disk}):
            self.assertTrue(self.report(name, "--to=outlines", **options) == usual)


class LongStringTest(ProgramTest):
    def test_places_within_a_schema_in_a_string(self):
        schema = json.dumps(object_of({**STEPPED, "title": "é'\n"}, 100), ensure_ascii=False)
        lines = schema.replace("}, ", "},\n   ")
        files = {
            "a.json": json.dumps({"guided_json": schema}),
            "single.yaml": "guided_json: '" + lines.replace("'", "''") + "'\n",
            "literal.yaml": f"guided_json: |\n  {lines}\n",
            "folded.yaml": "guided_json: >\n  " + lines.replace("\n   ", "\r\n\r\n  ") + "\n",
        }
        for name, text in files.items():
            expected = [
                (number, column)
                for number, line in enumerate(text.split("\n"), 1)
                for column in range(1, len(line))
                if line.startswith("multipleOf", column - 1)
            ]
            findings = self.report(self.write(name, text), "--to=outlines")["findings"]
            self.assertEqual([(f["line"], f["column"]) for f in findings], expected, name)

    def test_many_fixes_in_one_string_take_several_runs(self):
        # Each fix counts the whole string, so 83 come within the limit of 16 MiB.
        schema = {**object_of(DIGITS, 85), "description": ""}
        schema["description"] = "x" * (200_000 - len(json.dumps(schema)))
        name = self.write("a.json", {"guided_json": json.dumps(schema)})
        entries = self.report(name, "--to=outlines")["entries"]
        self.assertEqual(
            [entry["fix_obstacle"] is None for entry in entries], [True] * 83 + [False] * 2
        )


class LargeLockTest(ProgramTest):
    def refusal(self, schema):
        errors = self.rxcompat("lock", self.write("s.json", schema), status=2).stderr
        self.assertFalse((self.directory / "rxcompat.lock").exists())
        return errors

    def test_a_schema_past_the_limit(self):
        errors = self.refusal({**object_of(DIGITS, 1), "description": "x" * 17_000_000})
        self.assertEqual(errors.count("too large to lock"), 1)

    def test_a_schema_of_many_lines_or_a_long_one_is_read_back(self):
        # In the lock, each item has a comma and a line of its own.
        for bulk in ({"examples": [0] * 300_000}, {"description": "a" * 1_100_000}):
            self.rxcompat("lock", self.write("s.json", {**object_of(DIGITS, 1), **bulk}))
            self.rxcompat("lock", "--check")

    def test_a_schema_of_many_lines_with_a_long_one_and_a_hidden_character(self):
        schema = {**object_of(DIGITS, 1), "examples": [0] * 300_000, "title": "a\u00a0" * 2000}
        self.rxcompat("lock", self.write("s.json", schema))
        self.rxcompat("lock", "--check")
        self.write("s.json", {**schema, "title": "a " * 2000})
        self.assertIn("the schema was edited", self.rxcompat("lock", "--check", status=1).stdout)
