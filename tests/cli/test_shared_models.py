"""What the commands say of models that are left out, partly unknown, or spread over files."""

import csv
import json
import re

from shop_project import UNKNOWN_TOOL, edit, write_shop
from support import ProgramTest

TO = "--to=outlines"
PYTHON = ("orders.py", "shared.py", "signup.py")


class ShopTest(ProgramTest):
    def setUp(self):
        super().setUp()
        write_shop(self)

    def audit(self, name, *paths):
        return self.rxcompat("audit", TO, "--fail-on=never", "--format", name, *paths).stdout

    def told(self, *arguments):
        output = self.rxcompat(
            "check", TO, "--format=concise", "--fail-on=never", *arguments
        ).stdout
        return re.findall(r"(?m)^([^:]+):(\d+):\d+: \w+\[([\w-]+)\]", output)


class LeftOutTest(ShopTest):
    def test_a_setting_checks_all_models(self):
        self.rxcompat("check", TO, "signup.py", "--fail-on=note")
        self.rxcompat("check", TO, "signup.py", "--all-models", status=1)
        self.write(".rxcompat.yaml", {"all-models": True})
        self.rxcompat("check", TO, "signup.py", status=1)
        override = {"paths": ["signup.py"], "all-models": False}
        self.write(".rxcompat.yaml", {"all-models": True, "overrides": [override]})
        self.rxcompat("check", TO, "signup.py")
        self.rxcompat("check", TO, "signup.py", "--all-models", status=1)
        self.write(".rxcompat.yaml", {"all-models": "all"})
        self.assertIn("all-models", self.rxcompat("check", status=2).stderr)

    def test_no_command_passes_over_one_in_silence(self):
        clause = "left out 1 model that reaches no LLM (see --all-models)"
        self.assertEqual(
            self.rxcompat("check", "signup.py").stdout, f"Nothing was checked; {clause}.\n"
        )
        for command in ("fix", "match", "lock", "check --format=sarif", "audit --format=csv"):
            result = self.rxcompat(*command.split(), "signup.py")
            self.assertIn(clause, result.stdout + result.stderr, command)
        self.assertIn(
            "^user|USER$", self.rxcompat("match", "signup.py", "--all-models", status=1).stdout
        )

    def test_each_is_listed(self):
        for name in ("text", "markdown", "html"):
            listed = self.audit(name).partition("Left out")[2]
            self.assertRegex(listed, r"signup\.py:4:7.*Signup.* reaches no LLM", name)
        rows = csv.DictReader(self.audit("csv").splitlines())
        unsent = [(r["file"], r["line"], r["name"]) for r in rows if r["verdict"] == "unsent"]
        expected = [
            ("orders.py", 32, "Form"),
            ("signup.py", 4, "Signup"),
            ("tools.ts", 8, "Settings"),
        ]
        self.assertEqual(unsent, [(file, str(line), name) for file, line, name in expected])
        for report in (self.report(), json.loads(self.audit("json"))):
            self.assertEqual(
                [(u["file"], u["line"], u["name"]) for u in report["unsent"]], expected
            )
        line = "signup.py:4:7: model 'Signup' reaches no LLM"
        self.assertIn(line, self.rxcompat("check", "--notes", "signup.py").stdout)
        self.assertIn(
            line, self.rxcompat("check", "--notes", "--format=concise", "signup.py").stderr
        )

    def test_audit_says_why_a_model_is_not_fully_judged(self):
        for name in ("text", "markdown", "html", "csv"):
            self.assertRegex(
                self.audit(name), r"orders\.py.{1,2}28.7.*Rush.*make\(\).* at 29.?:31", name
            )

    def test_each_is_counted_as_what_it_is(self):
        self.write("more.ts", UNKNOWN_TOOL)
        self.write("alias.py", "from pydantic import constr\nName = constr(pattern='a')\n")
        counts = {kind: count for kind, count in self.report()["not_judged"].items() if count}
        expected = {"models": 1, "tools": 1, "unsent_models": 3, "unsent_patterns": 1}
        self.assertEqual(counts, {**expected, "runtime_patterns": 1})
        self.assertIn(
            "; not fully judged: 1 model and 1 tool (see --notes); "
            "left out 3 models and 1 pattern that reach no LLM",
            self.rxcompat("check", status=1).stdout,
        )

    def test_an_unknown_pattern_is_not_said_to_be_ignored(self):
        self.assertEqual([told for told in self.told() if told[:2] == ("orders.py", "29")], [])


class OtherFileTest(ShopTest):
    def test_each_finding_is_told_once_however_the_files_are_named(self):
        alternation = ("ungrouped-alternation", "whole-match")
        expected = [("shared.py", line, rule) for line in ("6", "15") for rule in alternation]
        expected += [("shared.py", line, "constraint-dropped") for line in ("7", "11")]
        for paths in ([], ["orders.py"], ["shared.py", "orders.py"], ["./orders.py", "shared.py"]):
            told = [(f.removeprefix("./"), *rest) for f, *rest in self.told(*paths)]
            self.assertCountEqual(
                [each for each in told if each[0] == "shared.py"], expected, paths
            )

    def test_a_pattern_is_counted_once(self):
        patterns = self.entries("pattern", TO, *PYTHON)
        written = "lo|LO lo|LO zip|ZIP id|ID sku|SKU ab|cd yes find|FIND".split()
        self.assertCountEqual(patterns, [f"^{each}$" for each in written])

    def test_every_format_names_the_file(self):
        for name in ("text", "markdown", "html"):
            output = self.audit(name, "orders.py")
            self.assertIn("shared.py:15:32", output, name)
            self.assertNotIn("orders.py:15:32", output, name)
        self.assertIn("  * shared.py:11:24: ", self.audit("text", "orders.py"))
        self.assertIn('"shared.py",15,32,', self.audit("csv", "orders.py"))

        def check(*arguments):
            return self.rxcompat("check", "orders.py", *arguments, status=1).stdout

        self.assertIn("file=shared.py,line=15,", check(TO, "--format=github"))
        results = json.loads(check(TO, "--format=sarif"))["runs"][0]["results"]
        places = [result["locations"][0]["physicalLocation"] for result in results]
        places = {(p["artifactLocation"]["uri"], p["region"]["startLine"]) for p in places}
        self.assertEqual({line for uri, line in places if uri == "shared.py"}, {6, 7, 11, 15})
        moves = json.loads(check(TO, "--from=guidance", "--format=json"))["migration"]
        worst = next(move["added"] for move in moves if move["name"] == "Order")
        self.assertIn((worst["file"], worst["line"]), places)

    def test_a_comment_serves_the_models_that_import_from_its_file(self):
        comment = "  # rxcompat: ignore[ungrouped-alternation, whole-match]"
        edit(self, "shared.py", 'SKU$"', 'SKU$"' + comment)
        for paths in ([], ["orders.py"], ["shared.py"]):
            self.assertEqual([t for t in self.told(*paths) if t[:2] == ("shared.py", "6")], [])
        edit(self, "orders.py", "Field(pattern=SKU)", "''")
        self.assertIn(("shared.py", "6", "unused-ignore"), self.told("shared.py"))


class FixTest(ProgramTest):
    BASE = "from pydantic import *\nclass B(BaseModel):\n    a: str = Field(pattern='%s')\n"
    USER = "from pydantic import Field\nfrom m import B\nclass U(B):\n    b: %s\n"

    def setUp(self):
        super().setUp()
        self.write("m.py", self.BASE % "^a$|^b$")
        self.write("a.py", self.USER % "str = Field(pattern='^c$|^d$')")
        self.write("z.py", self.USER % "bool")

    def text(self, name):
        return (self.directory / name).read_text(encoding="utf-8")

    def test_an_imported_pattern_is_fixed_once_in_its_own_file(self):
        told = self.rxcompat("check", TO, status=1).stdout
        self.assertNotIn("by hand", told)
        self.assertIn("would mend 2 patterns", told)
        diff = self.rxcompat("fix", TO, "--diff", status=1).stdout
        self.assertEqual(re.findall(r"(?m)^\+\+\+ \S*?(\w+\.py)", diff), ["a.py", "m.py"])
        output = self.rxcompat("fix", TO).stdout
        self.assertEqual(
            re.findall(r"(?m)^(\w+\.py):.*: (fixed|left)", output),
            [("a.py", "fixed"), ("m.py", "fixed")],
        )
        self.assertEqual(self.text("z.py"), self.USER % "bool")
        self.rxcompat("check", TO)

    def test_a_file_outside_the_run_is_left(self):
        for arguments in (["a.py", "z.py"], ["--exclude=m.py"]):
            self.assertIn("by hand", self.rxcompat("check", TO, *arguments, status=1).stdout)
            output = self.rxcompat("fix", TO, *arguments, status=1).stdout
            self.assertEqual(re.findall(r"(?m)^m\.py:.*?: (fixed|left)", output), ["left"])
            self.assertEqual(self.text("m.py"), self.BASE % "^a$|^b$")

    def test_a_pattern_of_the_library_is_never_edited(self):
        code = 'import { z } from "zod/v4";\n'
        code += 'export const A = z.object({ a: z.string().startsWith("x") });\n'
        self.write("a.ts", code)
        output = self.rxcompat("fix", TO, "--narrow", "a.ts", status=1).stdout
        self.assertIn("the library writes this pattern", output)
        self.assertEqual(self.text("a.ts"), code)
