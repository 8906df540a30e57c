"""A walk skips tests and minified code, and says so; --exclude leaves out more."""

import json
import re
import shlex

from lock_support import FAULTY, LockTest
from support import ROOT

DOCUMENT = {"guided_regex": FAULTY}
PYTHON = f'body = {{"guided_regex": "{FAULTY}"}}\n'
SCRIPT = f'const body = {{guided_regex: "{FAULTY}"}};\n'
PACKED = "".join(f"function f{i}(a){{return a.map(b=>b+{i})}}" for i in range(60))
TESTS = {
    "tests/a.json": DOCUMENT,
    "tests/deep/helper.py": PYTHON,
    "src/test/a.json": DOCUMENT,
    "src/__tests__/a.ts": SCRIPT,
    "src/__mocks__/a.js": SCRIPT,
    "e2e/a.ts": SCRIPT,
    "src/test_a.py": PYTHON,
    "src/a_test.py": PYTHON,
    "conftest.py": PYTHON,
    "src/a.test.ts": SCRIPT,
    "src/a.spec.js": SCRIPT,
}
MINIFIED = {"static/a.min.js": SCRIPT, "bin/cli.mjs": SCRIPT + PACKED}
REAL = {
    "api.spec.yaml": DOCUMENT,
    "openapi.spec.json": DOCUMENT,
    "spec/order.json": DOCUMENT,
    "test_order.json": DOCUMENT,
    "contest/latest.py": PYTHON,
    "src/testing/attest.py": PYTHON,
    "dist/index.js": SCRIPT + PACKED.replace("}", "}\n"),
    "dist/prompt.js": SCRIPT + f'const prompt = "{"Say it; then stop => done. " * 200}";',
    "dist/data.js": SCRIPT + f"const data = {json.dumps(['(ab){2}'] * 300)};",
    "one_line.json": {**DOCUMENT, "prompt": PACKED},
}
ALL = {**TESTS, **MINIFIED, **REAL}


class SkippedFilesTest(LockTest):
    def setUp(self):
        super().setUp()
        for name, content in ALL.items():
            self.write(name, content)

    def files(self, *arguments, **options):
        return set(self.entries("file", "--to=outlines", *arguments, **options))

    def test_a_walk_reads_only_the_application(self):
        self.assertEqual(self.files(), set(REAL))

    def test_what_is_skipped_is_counted_and_listed(self):
        counts = self.report()["not_judged"]
        self.assertEqual((counts["test_files"], counts["minified_files"]), (11, 2))
        for command in "check", "audit":
            result = self.rxcompat(command, status=1)
            self.assertIn("not judged: 11 test files, 2 minified files", result.stdout)
            self.assertEqual(result.stderr, "")
        listed = re.findall(r"skipped (\S+): ", self.rxcompat("check", "--notes", status=1).stderr)
        self.assertCountEqual(listed, [*TESTS, *MINIFIED])
        for line in "check --format=concise", "fix --diff", "lock", "match":
            result = self.shell(f"rxcompat {line} . || true")
            self.assertIn("skipped 11 test files and 2 minified files", result.stderr)

    def test_what_is_named_is_read(self):
        self.assertEqual(self.files(*ALL), set(ALL))
        self.write("tests/test_b.py", PYTHON)
        inside = {"tests/a.json", "tests/deep/helper.py", "tests/test_b.py"}
        self.assertEqual(self.files("tests"), inside)
        for operands in (".", "tests"), ("tests", "."):
            self.assertEqual(self.files(*operands), {*REAL, *inside})
        self.assertEqual(self.files(".", "tests/deep"), {*REAL, "tests/deep/helper.py"})

    def test_the_name_of_the_checkout_does_not_count(self):
        self.write("e2e/b.test.ts", SCRIPT)
        self.assertEqual(self.files(cwd=self.directory / "e2e"), {"a.ts"})

    def test_a_link_among_the_tests_hides_nothing(self):
        self.write("zones/a.json", DOCUMENT)
        (self.directory / "tests/zones").symlink_to("../zones")
        self.assertEqual(self.files(), {*REAL, "zones/a.json"})

    def test_include_names_them(self):
        self.write(".rxcompat.yaml", "include: ['*', tests/, '*.test.ts', bin/cli.mjs]")
        named = {"tests/a.json", "tests/deep/helper.py", "src/a.test.ts", "bin/cli.mjs"}
        self.assertEqual(self.files(), {*REAL, *named})
        self.assertEqual(self.files("--force-exclude", *ALL), {*REAL, *named})
        self.write(".rxcompat.yaml", "include: [src/, bin/, '*.py']")
        self.assertEqual(self.files(), {"contest/latest.py", "src/testing/attest.py"})

    def test_the_hooks_agree_with_a_walk(self):
        hooks = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
        entries = re.findall(r"entry: rxcompat (.*)", hooks)
        self.assertEqual(len(entries), 3)
        for entry in entries:
            command, *options = shlex.split(entry)
            common = ["--format=concise"] if command == "check" else ["--diff"]
            walk = self.rxcompat(command, *common, status=1)
            hook = self.rxcompat(command, *common, *options, *sorted(ALL), status=1)
            self.assertIn("api.spec.yaml", walk.stdout)
            self.assertCountEqual(hook.stdout.splitlines(), walk.stdout.splitlines())
            self.assertIn("skipped 11 test files and 2 minified files", hook.stderr)

    def test_exclude_is_read_as_the_configuration_reads_it(self):
        cases = {
            ("dist",): {"dist/index.js", "dist/prompt.js", "dist/data.js"},
            ("./spec/", "*.py"): {"spec/order.json", "contest/latest.py", "src/testing/attest.py"},
            ("dist/", "!index.js"): {"dist/prompt.js", "dist/data.js"},
            ("/order.json",): set(),
        }
        for globs, gone in cases.items():
            options = [f"--exclude={glob}" for glob in globs]
            configuration = self.write(".other.yaml", {"exclude": globs})
            self.assertEqual(self.files(*options), set(REAL) - gone)
            self.assertEqual(self.files(*options, *REAL), set(REAL) - gone)
            self.assertEqual(self.files("--config", configuration), set(REAL) - gone)

    def test_the_lock_records_exclude(self):
        self.lock("--to=outlines")
        self.lock("--exclude=./data.js", "--exclude=*.py", cwd=self.directory / "dist")
        self.assertIn("  exclude:\n    - /dist/data.js\n    - '*.py'\n", self.lock_text())
        self.assertNotIn("path: dist/data.js", self.lock_text())
        self.lock("--check")
        self.lock("--check", cwd=self.directory / "spec")
        self.assertEqual(self.files("dist"), {"dist/index.js", "dist/prompt.js"})

    def test_a_lock_from_before_keeps_every_decision(self):
        # A walk used to read them all, and so recorded only the directory.
        self.lock("--to=outlines", ".", *ALL)
        self.write(
            "rxcompat.lock",
            re.sub(r"paths:\n(    - .*\n)+", "paths:\n    - '.'\n", self.lock_text()),
        )
        self.decide()
        before = self.lock_text()
        self.assertEqual(before.count("reason: because"), len(ALL))
        self.write("tests/a.json", {"guided_regex": "edited"})
        self.assert_reviewed()
        self.write("new.json", DOCUMENT)
        for operands in (), (".",), ("src",):
            self.lock(*operands)
            self.assertEqual(self.lock_text().count("reason: because"), len(ALL))
        (self.directory / "conftest.py").unlink()
        self.assertEqual(self.kinds(), ["removed"])

    def test_a_named_test_stays_among_the_paths_of_the_lock(self):
        self.lock("--to=outlines", ".", "tests", "bin/cli.mjs", "conftest.py", "spec")
        paths = "paths:\n    - '.'\n    - bin/cli.mjs\n    - conftest.py\n    - tests\n  to:"
        self.assertIn(paths, self.lock_text())
        self.write("tests/a.json", {"guided_regex": "edited"})
        self.assertIn("edited", self.kinds())
