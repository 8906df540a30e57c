import contextlib
import io
import json
import pathlib
import re
import sys
import tempfile
import unittest

import paths  # noqa: F401
from toys import ListBackend, ToyOracle

from conformance.__main__ import main
from conformance.check import plan
from conformance.generate import generate
from conformance.inventory import Entry
from conformance.oracle import Cache
from conformance.record import choose, record
from conformance.samples import sample_values

# Calls every pattern the same on every target, and dies on the pattern `die`.
FAKE_RXCOMPAT = """
import json, os, sys
patterns = [entry["pattern"] for entry in json.load(open(sys.argv[-1]))["regexes"]]
if "die" in patterns:
    os.kill(os.getpid(), 9)
print(json.dumps({"entries": [{"results": [{"verdict": "same"}]} for _ in patterns]}))
"""


class DirectoryTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = pathlib.Path(directory.name)


class CommandTest(DirectoryTest):
    def check(self, inventory, *options, program=FAKE_RXCOMPAT):
        fake, path = self.directory / "rxcompat", self.directory / "inventory.json"
        fake.write_text(f"#!{sys.executable}\n{program}")
        fake.chmod(0o755)
        path.write_text(inventory)
        output = io.StringIO()
        arguments = [f"--rxcompat={fake}", f"--cache={self.directory}/cache", "--to=python", "-j2"]
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            status = main([*arguments, *options, str(path)])
        return status, " ".join(output.getvalue().split())

    def test_totals_evidence_and_exit_status(self):
        inventory = json.dumps({"regexes": [{"pattern": each} for each in ("a", "(", "die", "b")]})
        status, output = self.check(inventory)
        self.assertEqual(status, 1)
        self.assertIn("says same: /(/ python refuses the pattern", output)
        self.assertIn("says crash: /die/", output)
        self.assertIn("python regex 4 0 50.00% 0.00% 2 1 ", output)
        self.assertEqual(self.check(inventory, "--min-agreement=50")[0], 0)

    def test_a_short_report_is_fatal(self):
        status, output = self.check('{"regexes": [{"pattern": "a"}]}', program="print('{}')")
        self.assertEqual(status, 2)
        self.assertIn("did not report on all 1 patterns", output)

    def test_bad_inventories(self):
        for inventory, fault in [
            ("{", "line 1"),
            ("[]", "not an inventory"),
            ('{"regexes": []}', "no patterns"),
            ('{"regexes": [{"pattern": 1}]}', "/regexes/0"),
        ]:
            status, output = self.check(inventory)
            self.assertEqual(status, 2)
            self.assertIn(fault, output)


class RecordTest(DirectoryTest):
    def test_backends_record_emissions_and_sources_values(self):
        oracle = ToyOracle(outlines=ListBackend(['"a"', '"a']))
        cases = [(r"^a\Z", "schema"), (r"^a\Z", "propertyNames")]
        with contextlib.redirect_stdout(io.StringIO()):
            record(oracle, cases, ["outlines", "python"], self.directory, 20)
        header, schema, key = self.lines("outlines@1.0.jsonl")
        self.assertEqual(header, {"dialect": "outlines@1.0", "measured_on": "toy 1.0"})
        self.assertCountEqual(schema["accepts"], ['"a"', '"a'])
        self.assertEqual((key["context"], key["keyword"]), ("key", "propertyNames"))
        _, source = self.lines("python.jsonl")
        self.assertEqual((source["accepts"], len(set(source["refuses"]))), (["a"], 10))

    def test_a_rare_disagreement_is_kept(self):
        self.assertEqual(choose(list("abcde"), [0, 0, 0, 0, 1], 3), ["a", "e", "b"])

    def lines(self, name):
        return map(json.loads, (self.directory / name).read_text().splitlines())


class CacheTest(DirectoryTest):
    def test_answers_outlast_a_run(self):
        for offered in ("first", "second"):
            with contextlib.closing(Cache(self.directory / "cache")) as cache:
                self.assertEqual(cache.fetch("same", lambda x=offered: {"x": x}), {"x": "first"})
                self.assertEqual(cache.fetch(offered, lambda x=offered: {"x": x}), {"x": offered})


class InputsTest(unittest.TestCase):
    def test_any_source_is_one_that_parses_or_else_the_target(self):
        oracle = ToyOracle(ecma=ListBackend(), rust=ListBackend())
        entries = [Entry("", pattern, "schema", "any") for pattern in "a("]
        jobs = [(job.source, job.targets) for job in plan(oracle, entries, ["x", "y"])]
        self.assertEqual(jobs, [("python", ("x", "y")), ("x", ("x",)), ("y", ("y",))])

    def test_patterns_are_distinct_and_follow_the_seed(self):
        patterns = generate(500, 1)
        self.assertEqual(len(set(patterns)), 500)
        self.assertEqual(generate(50, 1), patterns[:50])
        self.assertNotEqual(generate(50, 2), patterns[:50])

    def test_samples_fall_on_both_sides(self):
        for pattern in (r"[A-F]{3}-\d{40}", r"(?:ab|[^\w\s])+\.(x|y)\1", r"(?i)[\u0430-\u044f]+@"):
            matched = {bool(re.fullmatch(pattern, value)) for value in sample_values(pattern)}
            self.assertEqual(matched, {True, False}, pattern)

    def test_samples_try_edge_characters_in_place(self):
        self.assertLessEqual({"a\nb", 'a"b', "a😀b"}, set(sample_values("a.b")))

    def test_any_text_can_be_sampled(self):
        for pattern in [*generate(300, 3), "(" * 5000, "((a{9999}){9999}){9999}", "\ud800", "\\"]:
            self.assertIn("", sample_values(pattern))
