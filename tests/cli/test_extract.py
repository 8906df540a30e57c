"""What extract prints reads back to the findings of its source."""

import json
import shlex
import sys

from shop_project import write_shop
from support import ROOT, ProgramTest

LONE = """\
import re
from pydantic import constr
Name = constr(pattern='^a|b$', max_length=3)
StructuredOutputsParams(regex=re.compile('no', re.I))
"""
SPREAD = """\
S = {'type': 'object', 'properties': {'a': {'type': 'string'}, **more},
     'required': ['b'], 'additionalProperties': False}
"""


class ExtractTest(ProgramTest):
    def findings(self, *arguments):
        report = self.report(*arguments)
        found = {
            (f.get("keyword"), f["target"], f["rule"], f["severity"])
            for f in report["findings"]
            if "target" in f
        }
        for entry in report["entries"]:
            for result in entry["results"]:
                rules = tuple(finding["rule"] for finding in result["findings"])
                found.add(
                    (entry["pattern"], entry["from"], result["target"], result["verdict"], rules)
                )
        return found, report["not_judged"], {each.get("name") for each in report["unsent"]}

    def extract(self, *arguments):
        printed = self.rxcompat("extract", *arguments).stdout
        self.write("inventory.json", printed)
        self.assertEqual(self.rxcompat("extract", "inventory.json").stdout, printed)
        return json.loads(printed)

    def test_a_project_reads_back(self):
        write_shop(self)
        self.write("lone.py", LONE)
        paths = sorted(path.name for path in self.directory.iterdir())
        self.extract(*paths)
        for options in ([], ["--all-models"], ["--to=vllm/auto"]):
            with self.subTest(options):
                source = self.findings(*paths, *options)
                self.assertIn("lost-flags", str(source))
                self.assertEqual(self.findings("inventory.json", *options), source)

    def test_an_unknown_part_is_neither_a_finding_nor_clean(self):
        unknown = {"$expression": "make()"}
        members = {"a": unknown, "b": {"type": "string", "maxLength": unknown}, "$more": True}
        for schema in (unknown, {"type": "object", "properties": members}, {"type": "boolean"}):
            self.write("i.json", {"schemas": [{"schema": schema, "partial": True}], "regexes": []})
            output = self.rxcompat("check", "i.json", "--to=guidance").stdout
            self.assertIn("not fully judged: 1 model", output)

    def test_a_map_that_gains_members_stays_open(self):
        self.write("s.py", SPREAD)
        self.assertTrue(self.extract("s.py")["schemas"][0]["partial"])
        self.rxcompat("check", "inventory.json", "--to=guidance")

    def test_a_schema_brings_what_it_refers_to(self):
        stars = {"type": "integer", "maximum": 5}
        order = {"type": "object", "properties": {"n": {"$ref": "#/components/schemas/Stars"}}}
        api = {"openapi": "3.1.0", "components": {"schemas": {"Order": order, "Stars": stars}}}
        first = self.extract(self.write("api.json", api))["schemas"][0]
        self.assertEqual(first["schema"]["$defs"], {"Stars": stars})
        self.assertEqual(self.findings("inventory.json"), self.findings("api.json"))

    def test_the_tools_of_a_server_stay_tools(self):
        schema = {"type": "object", "properties": {"n": {"type": "integer", "maximum": 5}}}
        pages = self.write("pages.json", [[{"name": "rate", "inputSchema": schema}]])
        server = "--mcp=" + shlex.join([sys.executable, str(ROOT / "tests/cli/mock_mcp.py"), pages])
        (item,) = self.extract(server)["schemas"]
        self.assertEqual((item["name"], item["tool"], item["schema"]), ("rate", True, schema))
        self.assertEqual(
            self.findings("inventory.json", "--to=vllm"), self.findings(server, "--to=vllm")
        )

    def test_a_dialect_keeps_its_version(self):
        self.write("i.json", {"regexes": [{"pattern": "a", "from": "vllm@0.11/xgrammar"}]})
        self.extract("i.json")
        self.assertEqual(self.entries("from", "inventory.json"), self.entries("from", "i.json"))

    def test_a_wrong_value_is_an_error(self):
        faults = {
            "tool": "yes",
            "sent": 0,
            "partial": [],
            "validators": {"/nowhere": {"from": "rust"}},
        }
        items = [{key: value} for key, value in faults.items()]
        items += [
            {"validators": {"/pattern": each}} for each in ({"flags": "q"}, {"form": "rust"}, 1)
        ]
        for item in items:
            self.write("i.json", {"schemas": [{"schema": {"pattern": "a"}, **item}], "regexes": []})
            self.assertRegex(self.rxcompat("check", "i.json", status=2).stderr, r"i\.json:1:\d+")
