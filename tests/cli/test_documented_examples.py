"""The examples in the README, docs/, man/ and --help run, and print what their page shows."""

import importlib.util
import os
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from mock_server import MockServer
from pages import block_starting, commands_of, examples_of_help, examples_of_page, read_page
from support import ENVIRONMENT, PROGRAM, ROOT, ProgramTest

# The files that the examples name.
PROJECT = {
    "schemas/size.json": {"type": "string", "pattern": "small|large"},
    "order.ts": "const Order = z.object({ sku: z.string().regex(/^[a-z]{3}$/i) });\n",
    "values.txt": "small\n",
    "requirements.txt": "vllm==0.33.0\n",
    "uv.lock": '[[package]]\nname = "vllm"\nversion = "0.33.0"\n',
    "profiles/patched.yaml": block_starting(read_page("man/rxcompat-dialect.5"), "format_version"),
}
MODULES = {
    ".site/outlines_core.py": read_page("tests/cli/mock_outlines.py"),
    ".site/outlines_core-1.dist-info/METADATA": "Name: outlines-core\nVersion: 0.2.14\n",
    ".site/shop.py": 'import sys; sys.argv[1:] = [".site/pages"]\n'
    + read_page("tests/cli/mock_mcp.py"),
    ".site/billing/models.py": "import pydantic\nclass Order(pydantic.BaseModel): count: int\n",
    ".site/pages": [[{"name": "order", "inputSchema": {"type": "object"}}]],
    # jsonschema would take seconds to load this checker of a format that no example has.
    ".site/rfc3987_syntax.py": "raise ImportError",
}
# What Pydantic 2.12.5 and Zod 4.1.13 printed for the models of docs/finding-patterns.md.
EMITTED = {
    "python": r'{"properties": {"total": {"anyOf": [{"type": "number"}, {"pattern": '
    r'"^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$", "type": "string"}], "title": "Total"}}, '
    r'"required": ["total"], "title": "Invoice", "type": "object"}',
    "node": r'{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",'
    r'"properties":{"email":{"type":"string","format":"email","pattern":"^(?!\\.)(?!.*\\.\\.)'
    r"([A-Za-z0-9_'+\\-\\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\\-]*\\.)+[A-Za-z]{2,}$"
    r'"}},"required":["email"],"additionalProperties":false}',
}
SHELLS = {"bash": "", "zsh": "autoload -U compinit; compinit -D -u; ", "fish": ""}
MIGRATION = "docs/releasing.md"


class ExampleTest(ProgramTest):
    """Runs examples in a small project, with mocks in place of a server and of outlines."""

    def setUp(self):
        super().setUp()
        self.scratch = self.directory
        self.server = MockServer()
        self.addCleanup(self.server.close)
        self.server.answer = lambda reply: reply.say('{"status": "open", "release": "2"}')

    def start_project(self, files):
        self.directory = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, content in {**MODULES, **files}.items():
            self.write(name, content)
        for name, program in {"rxcompat": PROGRAM, "python": sys.executable}.items():
            path = self.directory / self.write(
                f".venv/bin/{name}", f'#!/bin/sh\nexec {shlex.quote(program)} "$@"\n'
            )
            path.chmod(0o755)
        path.with_name("python3").symlink_to("python")
        self.environment = {
            **ENVIRONMENT,
            "PATH": f"{path.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(self.directory / ".site"),
        }

    def adapt(self, line):
        """The line as it can run here, or None if it needs what is not installed."""
        if " replay " in line and not importlib.util.find_spec("jsonschema"):
            return None
        if re.search(" verify .*--to xgrammar", line) and not importlib.util.find_spec("xgrammar"):
            self.assertRegex(self.shell(line, 2, env=self.environment).stdout, "xgrammar +missing")
            return None
        for shell, start_up in SHELLS.items():
            if f" completion {shell}" in line:
                return shutil.which(shell) and f"{shell} -c {shlex.quote(start_up + line)}"
        for program, schema in EMITTED.items():
            if line.startswith(f"{program} "):
                return f"printf %s {shlex.quote(schema)} |{line.rpartition('|')[2]}"
        return re.sub(r"--url \S+", f"--url {self.server.url}", line)

    def run_example(self, example):
        """Without a stated status, it may have findings but no trouble."""
        line = self.adapt(example.line)
        if not line:
            return
        if example.status is None:
            result = self.shell(f"{line}\n[ $? -le 1 ]", env=self.environment)
            self.assertNotIn("error:", result.stderr)
        else:
            result = self.shell(line, example.status, env=self.environment)
            self.assertEqual(result.stderr, "")
        parts = (re.escape(part.rstrip("\n")) for part in example.shown.split("...\n"))
        self.assertRegex(result.stdout, "(?s)" + ".*".join(parts), line)

    def run_in_order(self, source, examples):
        self.start_project(PROJECT)
        if any("corpus/" in example.line for example in examples):
            shutil.copytree(
                ROOT / "corpus/examples",
                self.directory / "corpus/examples",
                copy_function=shutil.copyfile,
            )
        for example in examples:
            with self.subTest(source=source, line=example.line):
                self.run_example(example)

    def test_the_pages(self):
        paths = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("man/*.[157]")]
        names = sorted({str(path.relative_to(ROOT)) for path in paths} - {MIGRATION})
        found = {name: examples_of_page(read_page(name)) for name in names}
        for name, examples in found.items():
            prompted = re.findall(r"(?m)^(?:\.Dl )?\$ (rxcompat .*)", read_page(name))
            self.assertLessEqual(set(prompted), {example.line for example in examples})
            self.run_in_order(name, examples)
        for name in names:
            if name == "README.md" or name.endswith(".1"):
                self.assertTrue(found[name], name)

    def test_the_help_texts(self):
        overview = self.rxcompat("--help").stdout
        texts = {name: self.rxcompat(name, "--help").stdout for name in commands_of(overview)}
        for name, text in {"overview": overview, **texts}.items():
            examples = examples_of_help(text)
            self.assertTrue(examples, name)
            self.run_in_order(name, examples)

    def test_the_worked_migration(self):
        page = read_page(MIGRATION)
        self.start_project({"tickets.yaml": read_page("corpus/examples/migration/tickets.yaml")})
        examples = examples_of_page(page)
        self.assertEqual(len(examples), page.count("\n$ "))
        for example in examples:
            needs_review = "--require-review" in example.line
            fails = needs_review or example.line.startswith("rxcompat check")
            self.run_example(example._replace(status=int(fails)))
            if needs_review:
                self.review(*block_starting(page, "decision:").splitlines())

    def review(self, decision, reason):
        lock = (self.directory / "rxcompat.lock").read_text(encoding="utf-8")
        lock = lock.replace("decision: unreviewed", decision).replace("reason: ''", reason)
        self.write("rxcompat.lock", lock)
        self.rxcompat("lock", "--check", "--require-review")


class SampleFileTest(ProgramTest):
    def write_sample(self, name, page, start="format_version"):
        return self.write(name, block_starting(read_page(f"man/{page}"), start))

    def test_the_inventory(self):
        name = self.write_sample("i.yaml", "rxcompat-input.5", "regexes:")
        self.assertEqual(self.entries("id", name), ["order"])

    def test_the_configuration(self):
        self.write_sample(".rxcompat.yaml", "rxcompat-config.5")
        for name in ("a.json", "legacy/b.json", "tests/fixtures/c.json", "d.generated.json"):
            self.write(name, {"type": "string", "pattern": r"^\d$"})
        targets = [
            [result["target"].partition("@")[0] for result in results]
            for results in self.entries("results")
        ]
        self.assertEqual(targets, [["xgrammar", "guidance"], ["outlines"]])
        self.rxcompat("check", "--fail-on=note")

    def test_the_ignore_comment(self):
        line = block_starting(read_page("man/rxcompat-config.5"), "pattern:")
        self.rxcompat("check", self.write("a.yaml", f"type: string\n{line}"))

    def test_the_lock(self):
        self.write_sample("rxcompat.lock", "rxcompat-lock.5")
        self.write("api.yaml", {"regexes": [{"id": "repeat", "pattern": "on|once"}]})
        self.rxcompat("lock", "--check", "--require-review")

    def test_the_dialect_profile(self):
        self.write_sample("profiles/patched.yaml", "rxcompat-dialect.5")
        for target, verdict in (("patched", "same"), ("xgrammar", "wider")):
            arguments = ("--dialect-dir=profiles", "--to", target, "-e", "a.b")
            self.assertEqual(self.entries("results", *arguments)[0][0]["verdict"], verdict)
        # As a source, its \h is a blank in a class too, where xgrammar reads a letter.
        arguments = ("--dialect-dir=profiles", "--from=patched", "--to=xgrammar", "-e", r"[\h]")
        ((result,),) = self.entries("results", *arguments)
        witnesses = {witness["kind"]: witness["text"] for witness in result["witnesses"]}
        self.assertEqual(witnesses["gained"], "h")
        self.assertIn(witnesses["lost"], (" ", "\t"))

    def results_on(self, targets, schema):
        arguments = ("--dialect-dir=profiles", "--to", targets, self.write("s.json", schema))
        return self.report(*arguments)["constraints"][0]["results"]

    def test_the_keyword_profile(self):
        self.write_sample("profiles/next.yaml", "rxcompat-keywords.5")
        schema = {"type": "string", "pattern": "^a+$", "maxLength": 2}
        statuses = [
            {item["keyword"]: item["status"] for item in result["keywords"]}["maxLength"]
            for result in self.results_on("xgrammar@0.2.9,xgrammar@9.0", schema)
        ]
        self.assertEqual(statuses, ["ignored", "enforced"])

    def test_the_server_profile(self):
        self.write_sample("profiles/fork.yaml", "rxcompat-server.5")
        release, fork = self.results_on("vllm@0.33,ourvllm", {"type": "integer", "multipleOf": 5})
        self.assertIn("/guidance", release["target"])
        self.assertIn("/xgrammar", fork["target"])
        self.assertTrue(fork["accepted"])


class FixTableTest(ProgramTest):
    def test_each_row_is_the_fix_that_is_offered(self):
        page = read_page("docs/fixing.md").replace(r"\|", "|")
        rows = re.findall(r"(?m)^\| `(.*)` \| (\w+) \| `(.*)` \| (\w+) \|$", page)
        self.assertTrue(rows)
        items = [{"pattern": before, "context": context} for before, context, _, _ in rows]
        fixes = self.entries("fix", self.write("i.json", {"regexes": items}))
        offered = [(fix["pattern"], fix["kind"]) for fix in fixes]
        self.assertEqual(offered, [(after, kind) for _, _, after, kind in rows])
