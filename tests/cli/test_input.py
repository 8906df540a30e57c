"""Files and directories, good and bad."""

import os

from support import ProgramTest

JSON = '{\n"title": "é", "pattern": "^é\\\\d$"\n}\n'
YAML = "title: é\npattern: >-\n  ^é\\d$\n"


class FileTest(ProgramTest):
    def test_files_as_people_save_them(self):
        for name, text, place in (("s.JSON", JSON, (2, 27)), ("s.yml", YAML, (3, 3))):
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
                for newline in ("\n", "\r\n", "\r"):
                    with self.subTest(name=name, encoding=encoding, newline=newline):
                        self.write(name, text.replace("\n", newline).encode(encoding))
                        (entry,) = self.report(name, "--to=ecma")["entries"]
                        self.assertEqual(entry["pattern"], r"^é\d$")
                        self.assertEqual((entry["line"], entry["column"]), place)

    def test_a_pipe_may_hold_json_or_yaml(self):
        for text in (JSON, YAML, r"{pattern: '^é\d$'}"):
            self.assertEqual(self.entries("pattern", "/dev/stdin", input=text), [r"^é\d$"])

    def test_several_documents_in_one_file(self):
        self.write("a.jsonl", '{"pattern": "a"}\n{"pattern": "b"}\n')
        self.write("b.yaml", "pattern: c\n---\nregexes: [{pattern: d}]\n---\n")
        self.assertEqual(self.entries("pattern", "."), ["a", "b", "c", "d"])

    def test_bad_input_is_reported_and_the_rest_is_checked(self):
        self.write("good.json", {"pattern": "a"})
        self.write("syntax.json", '{\n  "pattern": "\\d"}')
        self.write("syntax.yaml", "pattern: a\nb: *c\n")
        self.write("latin1.json", b'{\n"caf\xe9": 1, "pattern": "a"}')
        self.write("nul.yaml", b"pattern: a\n\0")
        self.write("dialect.yaml", "regexes:\n- {pattern: a, from: pyton}")
        os.truncate(self.directory / self.write("huge.json", ""), 257 * 1024 * 1024)
        os.mkfifo(self.directory / "fifo.json")
        expected = {
            "missing.json": ": error: No such file",
            "syntax.json": ":2:15: error: invalid JSON",
            "syntax.yaml": ":2:4: error: invalid YAML",
            "latin1.json": ":2:5: error: invalid UTF-8",
            "nul.yaml": ":2:1: error: a NUL byte",
            "dialect.yaml": ":2:22: error: unknown dialect 'pyton'",
            "huge.json": ": error: larger than 256 MiB",
            "fifo.json": ": error: nothing was written",
            "/dev/null": ": error: a device",
        }
        result = self.rxcompat("check", *expected, "good.json", status=2)
        lines = result.stderr.splitlines()
        self.assertEqual(len(lines), len(expected), lines)
        for line, (name, message) in zip(lines, expected.items()):
            self.assertTrue(line.startswith(name + message), line)
        self.assertIn("Checked 1 pattern", result.stdout)
        self.assertIn("Some input was not checked", result.stdout)

        report = self.report(*expected, "good.json", status=2)
        self.assertEqual([error["file"] for error in report["errors"]], list(expected))
        self.assertEqual([entry["file"] for entry in report["entries"]], ["good.json"])

    def test_a_pattern_on_the_command_line_must_be_utf8(self):
        result = self.rxcompat("check", "-e", b"a\xff", status=2)
        self.assertIn(":1:2: error: the pattern is not valid UTF-8", result.stderr)

    def test_a_schema_without_patterns_is_clean(self):
        result = self.rxcompat("check", self.write("s.json", {"type": "boolean"}))
        self.assertRegex(result.stdout, r"^Checked 1 schema in 1 file .*: no differences\.\n$")


class DirectoryTest(ProgramTest):
    def test_files_are_read_in_order_and_once(self):
        for name in ("d/b.json", "d/a/z.YAML", "d/B.json", "d/.git/c.json", "d/c.txt"):
            self.write(name, {"pattern": "a"})
        os.symlink("..", self.directory / "d/a/loop")
        os.symlink("self", self.directory / "d/self")
        os.mkfifo(self.directory / "d/pipe.json")
        self.assertEqual(self.entries("file", "d/"), ["d/B.json", "d/a/z.YAML", "d/b.json"])

    def test_a_broken_link_to_a_schema_is_an_error(self):
        os.symlink("nowhere", self.directory / "gone.json")
        self.assertIn("gone.json: error: ", self.rxcompat("check", ".", status=2).stderr)
