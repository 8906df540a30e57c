"""No file hangs a reader, and none that holds constraints passes unread."""

import json
import os
import subprocess

from limits_support import MANY, LimitTest
from support import PROGRAM, TIMEOUT

REQUEST = {"guided_regex": "a"}
# What stands before and after a value, in a file that ends with a faulty pattern.
JSON_FRAME = (b'{"x": ', b', "guided_regex": "(a"}')
FRAMES = {
    "a.json": JSON_FRAME,
    "a.jsonl": JSON_FRAME,
    "a.yaml": (b"x: ", b"\nguided_regex: (a\n"),
    "a.py": (b"x = ", b'\nr = {"guided_regex": "(a"}\n'),
    "a.tsx": (b"x = ", b'\nr = {guided_regex: "(a"}\n'),
}
NOT_TEXT = {
    "binary": bytes(range(255, -1, -1)) * 40,
    "NUL": b"a\0",
    "Latin-1": b'"caf\xe9"',
    "surrogate": b'"\xed\xa0\x80"',
}
# The files that steer a run, each with a command that reads it.
SETTINGS = {
    ".rxcompat.yaml": "check",
    "rxcompat.lock": "check",
    "profiles/x.yaml": "check --dialect-dir=profiles",
    "pins.txt": "check --pins=pins.txt",
    "saved.run": "replay --compare saved.run saved.run",
    "samples.jsonl": "match -e a --samples=samples.jsonl",
}


def bomb(leaf, frame="[{}]", key="anchors"):
    """YAML in which *a30 stands for 9^30 leaves."""
    lines = [f"a{i + 1}: &a{i + 1} " + frame.format(", ".join([f"*a{i}"] * 9)) for i in range(30)]
    return "\n  ".join([f"{key}:", f"a0: &a0 {leaf}", *lines]) + "\n"


class InputTest(LimitTest):
    def test_open_brackets_hide_no_constraint(self):
        for name, (before, after) in FRAMES.items():
            for bracket in (b"[", b"{", b"("):
                # JavaScript is read on past them, and to YAML a parenthesis is text.
                is_read = name == "a.tsx" or (name, bracket) == ("a.yaml", b"(")
                with self.subTest(name=name, bracket=bracket):
                    self.write(name, before + bracket * MANY + after)
                    result = self.rxcompat("check", name, status=1 if is_read else 2)
                    self.assertIn(name + ":", result.stdout if is_read else result.stderr)

    def test_what_is_not_text_hides_no_constraint(self):
        for kind, content in NOT_TEXT.items():
            for name, (before, after) in FRAMES.items():
                self.write(name, before + content + after)
            for command in ("check", "audit", "fix", "match", "lock"):
                with self.subTest(kind=kind, command=command):
                    errors = self.rxcompat(command, ".", status=2).stderr
                    for name in FRAMES:
                        self.assertIn(name + ":1:", errors)
                    self.assertEqual(self.names(), sorted(FRAMES))

    def test_a_binary_file_without_constraints_passes_but_not_in_a_pipe(self):
        self.rxcompat("check", self.write("a.json", NOT_TEXT["binary"]))
        self.assertIn("NUL", self.rxcompat("check", "/dev/stdin", input="abc\0", status=2).stderr)

    def test_a_broken_file_that_may_hold_constraints_is_an_error(self):
        files = {
            "list.json": '[{"type": "string"},',
            "comment.jsonc": '// a\n{"type": "object",',
            "latin1.json": b'{"title": "caf\xe9", "type": "integer"}',
            "apart.json": '{"pattern"\n: "a"',
            "sglang.json": '{"regex": "a", "messages": [',
            "gemini.json": '{"responseSchema": {',
            "comment.js": "/* a\nz.string().regex(/a/)",
            "template.ts": "x = `a${b}\nr = {guided_regex: 'a'}",
            "type.yaml": "type: integer\nminimum: [",
            "keyword.yaml": "uniqueItems: true\nitems: [",
            "deep.yaml": "schemas:\n- schema: {type: array, default: "
            + "[" * 600
            + "]" * 600
            + "}",
            "latin1.py": b"# caf\xe9\nf(regex = 'a')",
        }
        for name, content in files.items():
            self.write(name, content)
        errors = self.report(".", status=2)["errors"]
        self.assertCountEqual([error["file"] for error in errors], files)

    def test_a_broken_file_of_another_kind_is_none(self):
        self.write("chart.yaml", "{{- if .x }}\ntype: object\nmaxItems: {{ .n }}\n{{- end }}\n")
        self.write("workflow.yml", "inputs: {a: {type: string}\n")
        self.write("prometheus.yml", "relabel_configs: [{regex: a}\n")
        self.write("open.js", "r = 1 /* a")
        self.write("notes.md", "# a\n`b`: c\n\ntype: object\n")
        self.assertEqual(self.rxcompat("check", *self.names()).stderr, "")

    def test_yaml_that_stays_open_over_many_lines(self):
        for line in ("[\n", '"a"\n'):
            self.write("a.yaml", "guided_regex: a\n---\n[\n" + line * 600_000)
            self.assertIn("the limit in YAML", self.rxcompat("check", status=2).stderr)

    def test_as_much_yaml_in_small_values_is_read(self):
        self.write("a.yaml", "x:\n" + ("- '" + ".," * 500 + "'\n") * 600 + "guided_regex: a\n")
        self.assertEqual(self.entries("pattern"), ["a"])

    def test_many_idle_comments_are_each_reported(self):
        self.write("a.py", "# rxcompat: ignore[unproved]\n" * 3000)
        self.assertEqual(len(self.report()["findings"]), 3000)
        self.assertEqual(self.rxcompat("check", status=1).stdout.count("[unused-ignore]"), 3000)

    def test_alias_bombs(self):
        schema = bomb("{type: string, pattern: 'a.'}", "{{anyOf: [{}]}}")
        self.write("a.yaml", schema + "guided_json: *a30\n")
        self.write("b.yaml", bomb("x") + "guided_json: {enum: *a30, pattern: 'a.'}\n")
        self.write("c.yaml", bomb("{k: v}", "{{<<: [{}]}}") + "guided_regex: 'a.'\n")
        self.assertEqual(set(self.entries("file")), {"a.yaml", "b.yaml", "c.yaml"})
        for command in ("check --to=vllm/auto,lmfe", "audit", "match .", "fix --diff --narrow"):
            with self.subTest(command):
                self.rxcompat(*command.split(), status=1)
        self.assertIn("too large to lock", self.rxcompat("lock", status=2).stderr)

    def test_an_anchor_counts_where_an_alias_announces_it(self):
        text = (
            "shared: {s: &s {type: string, pattern: a}}\nx: {guided_json: *s}\ny: {guided_json: *s}"
        )
        self.assertEqual(self.entries("pattern", self.write("a.yaml", text)), ["a"])
        code = "S = {'pattern': 'a'}\nr = {'shared': S, 'guided_json': S}"
        self.assertEqual(self.entries("pattern", self.write("a.py", code)), ["a"])

    def test_circles_of_references(self):
        definitions = {
            "a": {"$ref": "#/$defs/b"},
            "b": {
                "allOf": [{"$ref": "#/$defs/a"}, {"$ref": "#"}],
                "extends": {"$ref": "#/$defs/b"},
            },
            "c": {"oneOf": [{"$ref": "#/$defs/c"}, {"type": "string", "pattern": "(a"}]},
        }
        members = {name: {"$ref": f"#/$defs/{name}"} for name in definitions}
        self.write("a.json", {"type": "object", "properties": members, "$defs": definitions})
        for command in ("check --to=vllm/auto,lmfe", "audit", "fix"):
            with self.subTest(command):
                self.assertIn("valid", self.rxcompat(*command.split(), status=1).stdout)
        self.rxcompat("lock")
        self.rxcompat("lock", "--check")


class SettingsTest(LimitTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", REQUEST)
        (self.directory / "profiles").mkdir()

    def assert_each_is_refused(self, make):
        for name, command in SETTINGS.items():
            with self.subTest(name):
                path = self.directory / name
                make(path)
                try:
                    self.assertIn(name, self.rxcompat(*command.split(), status=2).stderr)
                finally:
                    path.unlink()

    def test_damaged_files(self):
        contents = {"[": b"[" * MANY, "{": b"{" * MANY, "bomb": bomb("x").encode(), **NOT_TEXT}
        for kind, content in contents.items():
            with self.subTest(kind):
                self.assert_each_is_refused(lambda path, content=content: path.write_bytes(content))

    def test_links_that_loop_or_lead_to_a_device(self):
        self.assert_each_is_refused(lambda path: path.symlink_to(path.name))
        self.assert_each_is_refused(lambda path: path.symlink_to("/dev/zero"))

    def test_pipes_without_a_writer(self):
        """Each is given a moment to find one, so they wait side by side."""
        commands = {**SETTINGS, "b.json": "fix b.json", ".gitignore": "check"}
        children = {}
        for number, (name, command) in enumerate(commands.items()):
            home = (self.directory / self.write(f"{number}/a.json", REQUEST)).parent
            (home / "profiles").mkdir()
            os.mkfifo(home / name)
            pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            children[name] = subprocess.Popen(
                [PROGRAM, *command.split()], cwd=home, text=True, **pipes
            )
            self.addCleanup(children[name].kill)
        for name, child in children.items():
            with self.subTest(name):
                errors = child.communicate(timeout=TIMEOUT)[1]
                self.assertEqual(child.returncode, 0 if name == ".gitignore" else 2)
                self.assertEqual("nothing was written" in errors, name != ".gitignore")

    def test_a_damaged_gitignore_hides_nothing(self):
        for content in (b"[" * MANY, b"*a" * MANY + b"b", b"**/" * MANY + b"b", *NOT_TEXT.values()):
            self.write(".gitignore", content)
            self.assertEqual(self.entries("file"), ["a.json"])

    def test_a_bomb_under_a_known_key(self):
        self.write(".rxcompat.yaml", bomb("x", key="rules") + "exclude: *a30\noverrides: *a30\n")
        self.assertRegex(self.rxcompat("check", status=2).stderr, "yaml:1:1: .* 100000 values")

    def test_profiles_that_extend_one_another(self):
        for name, parent in ("ab", "ba"):
            profile = {"format_version": 1, "name": name, "version": "1", "extends": f"{parent}@1"}
            self.write(f"profiles/{name}.yaml", json.dumps(profile))
        errors = self.rxcompat("check", "--dialect-dir=profiles", status=2).stderr
        self.assertRegex(errors, r"profiles/[ab]\.yaml:1:\d+: .*(itself|circle|one another)")
