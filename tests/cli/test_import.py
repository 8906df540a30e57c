"""--import, on the real Pydantic and Zod; and that source and export give one answer."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from support import ENVIRONMENT, PROGRAM, TIMEOUT, ProgramTest

MODULES = Path(sys.prefix, "node_modules")
PYTHON = f"--python={sys.executable}"
HEAD = "import re\nfrom pydantic import BaseModel, ConfigDict, Field, TypeAdapter\n"
# outlines ignores the bound.
RATING = HEAD + "class Rating(BaseModel):\n    stars: int = Field(le=5)\n"
DIGITS = HEAD + 'class Order(BaseModel):\n    code: str = Field(pattern=r"^\\d+$")\n'


class ImportTest(ProgramTest):
    def ids(self, *arguments, **options):
        return [each["id"] for each in self.report(*arguments, **options)["constraints"]]

    def answers(self, *arguments):
        """For each pattern, its dialect and the rules of its findings on each target."""
        return {
            each["pattern"]: (
                each["from"].partition("@")[0],
                [sorted(f["rule"] for f in result["findings"]) for result in each["results"]],
            )
            for each in self.report(*arguments)["entries"]
        }


class PythonTest(ImportTest):
    def test_a_package_is_the_models_that_its_modules_define(self):
        self.write("other.py", DIGITS)
        self.write("src/shop/__init__.py", "from .models import Rating as Stars\n")
        noise = "import os; print('{\"done\": true}'); os.write(1, b'{')\nfrom other import Order\n"
        self.write("src/shop/models.py", noise + RATING)
        self.write("src/shop/api/v1.py", DIGITS + "    class Line(BaseModel):\n        a: int\n")
        for name in "__main__", "tests/unit", "test_models", "conftest":
            self.write(f"src/shop/{name}.py", "raise SystemExit('never run')")
        everything = ["shop.api.v1:Order", "shop.api.v1:Order.Line", "shop.models:Rating"]
        self.assertEqual(self.ids(PYTHON, "--import=shop"), everything)
        self.assertEqual(self.ids(PYTHON, "--import=src/shop/models.py"), everything[2:])
        self.assertEqual(self.ids(PYTHON, "--import=shop.models:Order"), ["shop.models:Order"])
        for command in "check", "audit":
            result = self.rxcompat(command, PYTHON, "--import=shop.models", status=1)
            self.assertIn("Rating", result.stdout)
        self.assertEqual(list(self.directory.rglob("*.pyc")), [])

    def test_other_types_count_when_named(self):
        self.write(
            "m.py",
            HEAD + "import dataclasses, typing_extensions\n"
            "@dataclasses.dataclass\nclass A:\n    a: int\n"
            "class B(typing_extensions.TypedDict):\n    b: int\nC = TypeAdapter(list[A])\n",
        )
        names = ["m:A", "m:B", "m:C"]
        self.assertEqual(self.ids(PYTHON, *[f"--import={name}" for name in names]), names)

    def test_a_failure_is_named_and_never_clean(self):
        self.write("shop/good.py", RATING)
        self.write("shop/needs.py", "import no_such_package")
        self.write("shop/odd.py", HEAD + "import typing\nclass Odd(BaseModel): f: typing.Callable")
        self.write("empty.py", "")
        self.write("dies.py", "import os; os._exit(0)")
        self.write("hangs.py", "import time; time.sleep(200)")
        failures = {
            "shop": "(?s)shop.needs does not import.*no_such_package.*shop.odd:Odd has no schema",
            "shop.good:Missing": "Missing is not there",
            "shop.absent": "No module named 'shop.absent'",
            "absent": "finds no such module",
            "empty": "has no Pydantic model",
            "dies": "did not finish, but exited with status 0",
            ":Name": "expected PACKAGE",
        }
        for target, words in failures.items():
            for command in "check", "lock":
                result = self.rxcompat(command, PYTHON, f"--import={target}", status=2)
                self.assertRegex(result.stderr, words)
        self.assertFalse((self.directory / "rxcompat.lock").exists())
        self.assertIn("Rating", self.rxcompat("check", PYTHON, "--import=shop", status=2).stdout)
        result = self.rxcompat("check", PYTHON, "--import=hangs", "--timeout=.3", status=2)
        self.assertIn("within 0.3 seconds", result.stderr)

    def test_the_environment_of_the_project_wins_over_that_of_a_hook(self):
        self.write("m.py", RATING)
        scripts = {".venv": f'exec "{sys.executable}" "$@"', "active": "echo wrong one; exit 3"}
        for name, script in scripts.items():
            (self.directory / self.write(f"{name}/bin/python", f"#!/bin/sh\n{script}")).chmod(0o755)
        active = {**ENVIRONMENT, "VIRTUAL_ENV": "active", "PRE_COMMIT": "1"}
        self.assertEqual(self.ids("--import=m", env=active), ["m:Rating"])
        del active["PRE_COMMIT"]
        result = self.rxcompat("check", "--import=m", env=active, status=2)
        self.assertIn("wrong one", result.stderr)

    def test_a_signal_ends_all_that_was_started(self):
        for ending in signal.SIGINT, signal.SIGTERM:
            watched, held = os.pipe()
            self.addCleanup(os.close, watched)
            self.write(
                "m.py", f"import os, time\nos.fork()\nos.write({held}, b'.')\ntime.sleep(200)"
            )
            with subprocess.Popen(
                [PROGRAM, "check", PYTHON, "--import=m"],
                cwd=self.directory,
                pass_fds=[held],
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                os.close(held)
                self.assertEqual(os.read(watched, 1) + os.read(watched, 1), b"..")
                process.send_signal(ending)
            self.assertEqual(process.returncode, -ending)
            # The pipe ends once no process has it.
            self.assertEqual(select.select([watched], [], [], TIMEOUT / 3)[0], [watched])

    def test_a_lock_is_a_baseline_and_never_imports(self):
        self.write("m.py", RATING + "open('ran', 'w')")
        self.rxcompat("lock", PYTHON, "--import=m")
        self.rxcompat("check", PYTHON, "--import=m")
        (self.directory / "ran").unlink()
        self.assertIn("<import m> was not checked", self.rxcompat("lock", "--check").stderr)
        self.assertFalse((self.directory / "ran").exists())
        self.write("m.py", RATING.replace("5", "6"))
        self.rxcompat("lock", "--check", PYTHON, "--import=m", status=1)

    def test_each_pattern_has_the_validator_of_its_source(self):
        self.write(
            "m.py",
            DIGITS + '    word: str = Field(pattern=re.compile(r"^[a-z]\\w$", re.I))\n'
            '    inline: str = Field(pattern=re.compile(r"(?i)^b$"))\n'
            "class Old(BaseModel):\n"
            '    model_config = ConfigDict(regex_engine="python-re")\n'
            '    code: str = Field(pattern=r"^\\d$")\n    order: Order\n',
        )
        exported = self.answers(PYTHON, "--import=m")
        self.assertEqual([each[0] for each in exported.values()].count("python"), 3)
        self.assertEqual(exported["^\\d+$"][0], "rust")
        self.assertIn("lost-flags", exported["^[a-z]\\w$"][1][0])
        self.assertEqual(exported, self.answers("m.py"))

    def test_a_file_stays_ecma_but_says_how_to_clear_a_finding(self):
        # Rust's \d takes every digit, as that of outlines does. ECMA-262's is ASCII.
        self.write("m.py", DIGITS)
        code = "import json, m; print(json.dumps(m.Order.model_json_schema()))"
        self.write("m.json", self.execute([sys.executable, "-c", code], 0).stdout)
        for clean in ["m.py"], [PYTHON, "--import=m"], ["m.json", "--from=rust"]:
            self.rxcompat("check", "--to=outlines", *clean)
        output = self.rxcompat("check", "--to=outlines", "m.json", status=1).stdout
        self.assertRegex(output, "(?s)validator: ECMAScript.*--from rust")
        chosen = self.rxcompat("check", "--to=outlines", "--from=ecma", "m.json", status=1)
        self.assertNotIn("--from rust", chosen.stdout)
        schema = json.loads((self.directory / "m.json").read_text())
        for field in {"pattern": "^.$"}, {"title": "Something else"}:
            other = {**schema, "properties": {"code": {**schema["properties"]["code"], **field}}}
            result = self.rxcompat(
                "check", "--to=xgrammar,outlines", self.write("o.json", other), status=1
            )
            self.assertNotIn("--from rust", result.stdout)

    def test_a_finding_names_its_validator(self):
        self.write("m.py", DIGITS.replace("\\d", "\\w"))
        for given in ["m.py"], [PYTHON, "--import=m"]:
            output = self.rxcompat("check", "--to=xgrammar", *given, status=1).stdout
            self.assertRegex(output, "validator: Rust's regex.*Pydantic")


@unittest.skipUnless(shutil.which("node") and (MODULES / "zod").is_dir(), "needs Node.js and Zod")
class NodeTest(ImportTest):
    def setUp(self):
        super().setUp()
        (self.directory / "node_modules").symlink_to(MODULES)

    def test_a_directory_is_the_schemas_that_its_modules_export(self):
        head = (
            'import { z } from "zod";\nconsole.log(\'{"done": true}\'); setInterval(() => {}, 9);\n'
        )
        self.write("lib/order.mjs", head + "export const Order = z.object({a: z.int()}), n = 1;")
        self.write("lib/index.mjs", 'export * from "./order.mjs";')
        self.write("lib/old.cjs", 'exports.Old = require("zod").string().transform(Number);')
        self.write("lib/tool.mjs", head + "export const rate = {inputSchema: z.object({})};")
        self.write("lib/order.test.mjs", "throw 1")
        everything = ["lib/old.cjs:Old", "lib/order.mjs:Order", "lib/tool.mjs:rate"]
        self.assertEqual(self.ids("--import=lib"), everything)
        self.assertEqual(self.ids("--import=./lib/order:Order"), everything[1:2])

    def test_flags_are_lost_as_in_the_source(self):
        self.write(
            "m.mjs",
            'import { z } from "zod";\nexport const Order = z.object({'
            "a: z.array(z.string().regex(/^[a-z]$/i)), b: z.string().regex(/^\\d+$/).optional(),"
            "get next() { return Order.optional() }});",
        )
        exported = self.answers("--import=m.mjs")
        self.assertIn("lost-flags", exported["^[a-z]$"][1][0])
        self.assertEqual(exported, self.answers("m.mjs"))

    def test_a_failure_is_named_and_never_clean(self):
        failures = {
            'import { z } from "zod"; export const When = z.date();': "When has no schema",
            "process.exit(0)": "does not import: Error: it called process.exit",
            'import "no-such-package";': "no-such-package",
            "export const n = 1;": "has no Pydantic model, exported Zod schema",
        }
        for code, words in failures.items():
            result = self.rxcompat("check", "--import", self.write("m.mjs", code), status=2)
            self.assertIn(words, result.stderr)
        self.assertIn("as N", self.rxcompat("check", "--import=m.mjs:N", status=2).stderr)
