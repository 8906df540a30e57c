"""What fix does to a file. The languages' own parsers say what the edited file means."""

import ast
import json
import os
import resource
import shutil
import unittest

from support import ProgramTest

try:
    import yaml
except ImportError:
    yaml = None

# Its fix has quotes of both kinds, a slash and backslashes.
PATTERN = "^'/é.+$"
SCHEMA = json.dumps({"type": "string", "pattern": PATTERN}, ensure_ascii=False)
FIX = ("fix", "--narrow", "--to=xgrammar")


class FixFileTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.fixed = self.rxcompat(*FIX, "--context=schema", "-e", PATTERN).stdout[:-1]
        self.assertIn('"', self.fixed)

    def read(self, name):
        return (self.directory / name).read_bytes()

    def fix(self, name, content):
        self.rxcompat(*FIX, self.write(name, content))
        result = self.read(name)
        self.rxcompat(*FIX, name)
        self.assertEqual(self.read(name), result)
        return result

    def fixed_schema(self):
        return json.dumps({"type": "string", "pattern": self.fixed}, ensure_ascii=False)


class Styles(FixFileTest):
    def test_json_in_a_string_stays_ascii(self):
        request = json.dumps({"guided_json": json.dumps(json.loads(SCHEMA))})
        result = json.loads(self.fix("a.json", request).decode("ascii"))
        self.assertEqual(result["guided_json"], json.dumps(json.loads(self.fixed_schema())))

    @unittest.skipUnless(yaml, "needs PyYAML")
    def test_yaml(self):
        for scalar in (PATTERN, "'^''/é.+$'", '"^\'\\/\\xE9\\\n  .+$"', f"|-\n  {PATTERN}"):
            with self.subTest(scalar):
                result = self.fix("a.yaml", f"type: string\npattern: &p {scalar}\n# end")
                self.assertEqual(yaml.safe_load(result)["pattern"], self.fixed)
                self.assertIn(f"&p {scalar[0]}".encode(), result)
        result = self.fix("a.yaml", f"{{type: string, pattern: {PATTERN}}}")
        self.assertEqual(yaml.safe_load(result)["pattern"], self.fixed)

    def test_python(self):
        literals = (f'r"{PATTERN}"', f"r'''{PATTERN}'''", ascii(PATTERN), '("^\'/"\n r"é.+$")')
        for literal in literals:
            with self.subTest(literal):
                code = f"S = {{'type': 'string', 'pattern': {literal}}}\n"
                value = ast.parse(self.fix("a.py", code)).body[0].value
                self.assertEqual(ast.literal_eval(value)["pattern"], self.fixed)

    @unittest.skipUnless(shutil.which("node"), "needs Node.js")
    def test_javascript(self):
        literals = (f'"{PATTERN}"', f"`{PATTERN}`", f"String.raw`{PATTERN}`", "/^'\\/é.+$/.source")
        for literal in literals:
            with self.subTest(literal):
                self.fix(
                    "a.js", f"console.log(JSON.stringify({{type: 'string', pattern: {literal}}}))"
                )
                pattern = json.loads(self.execute(["node", "a.js"], 0).stdout)["pattern"]
                self.assertEqual(pattern.replace("\\/", "/"), self.fixed)


class Saving(FixFileTest):
    def test_encoding_mark_and_line_ends_are_kept(self):
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            for frame in ("\ufeff// 😀\r\n{}\r\n", "\n{}"):
                with self.subTest(encoding=encoding, frame=frame):
                    result = self.fix("a.json", frame.format(SCHEMA).encode(encoding))
                    self.assertEqual(result, frame.format(self.fixed_schema()).encode(encoding))

    def test_a_coding_line_is_obeyed(self):
        frame = "# coding: latin-1\nS = {}\n"
        result = self.fix("a.py", frame.format(SCHEMA).encode("latin-1"))
        self.assertEqual(result, frame.format(self.fixed_schema()).encode("latin-1"))

    def test_a_link_stays_and_its_target_keeps_its_mode(self):
        target = self.directory / self.write("real/a.json", SCHEMA)
        target.chmod(0o751)
        (self.directory / "link.json").symlink_to("real/a.json")
        self.rxcompat(*FIX, "link.json")
        self.assertTrue((self.directory / "link.json").is_symlink())
        self.assertEqual(target.read_bytes().decode(), self.fixed_schema())
        self.assertEqual(target.stat().st_mode & 0o777, 0o751)

    def test_a_link_is_not_followed_out_of_the_paths_given(self):
        self.write("outside/a.json", SCHEMA)
        self.write("outside/more/b.json", SCHEMA)
        self.write("project/z.json", SCHEMA)
        project = self.directory / "project"
        (project / "a.json").symlink_to("../outside/a.json")
        (project / "more").symlink_to("../outside/more")
        (project / "inside.json").symlink_to("z.json")
        diff = self.rxcompat(*FIX, "--diff", cwd=project, status=1).stdout
        self.assertEqual(diff.count("+++ "), 1)
        for paths in ([], ["."], [str(project)]):
            text = self.rxcompat(*FIX, *paths, cwd=project, status=1).stdout
            self.assertEqual(text.count("left: a link leads"), 2)
        self.assertEqual(self.read("project/z.json").decode(), self.fixed_schema())
        for name in ("outside/a.json", "outside/more/b.json"):
            self.assertEqual(self.read(name).decode(), SCHEMA)
        self.rxcompat(*FIX, "project", "outside")
        self.assertEqual(self.read("outside/more/b.json").decode(), self.fixed_schema())

    def test_hard_links_stay_one_file(self):
        shrinks = '{"type": "string", "pattern": "^a+$", "maxLength": 5}'
        os.link(self.directory / self.write("a.json", ""), self.directory / "b.json")
        for content in (SCHEMA, shrinks):
            expected = self.fix("c.json", content)
            self.assertNotEqual(expected.decode(), content)
            self.fix("a.json", content)
            self.assertEqual(self.read("b.json"), expected)
        self.assertEqual((self.directory / "a.json").stat().st_nlink, 2)
        self.assertEqual(sorted(os.listdir(self.directory)), ["a.json", "b.json", "c.json"])

    def assert_untouched(self, cause, **options):
        before = self.read("a.json")
        self.assertIn(f"a.json: {cause}", self.rxcompat(*FIX, "a.json", status=2, **options).stderr)
        self.assertEqual(self.read("a.json"), before)
        self.assertEqual(os.listdir(self.directory), ["a.json"])

    def test_a_read_only_file_is_refused(self):
        (self.directory / self.write("a.json", SCHEMA)).chmod(0o444)
        self.assert_untouched("the file is read-only")

    def test_a_failed_write_leaves_the_file_whole(self):
        self.write("a.json", SCHEMA)
        self.assert_untouched(
            "File too large", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))
        )


class Diff(FixFileTest):
    def check_applies(self, *tool):
        lines = [f"{SCHEMA},", *["{},"] * 6, f"{SCHEMA},", *["{},"] * 7, f"{SCHEMA}]"]
        for name, mark, end in (("a.json", "", "\n"), ('d/a b".json', "\ufeff", "\r\n")):
            with self.subTest(name):
                content = f"{mark}[{end.join(lines)}"
                expected = self.fix(name, content)
                self.write(name, content)
                with open(self.directory / "diff", "wb") as diff:
                    self.rxcompat(*FIX, "--diff", f"./{name}", status=1, stdout=diff)
                self.assertEqual(self.read(name), content.encode())
                self.assertIn(b"\n@@ -1,11 +1,11 @@\n", self.read("diff"))
                self.assertIn(b"\n@@ -13,4 +13,4 @@\n", self.read("diff"))
                self.execute([*tool, "diff"], 0)
                self.assertEqual(self.read(name), expected)

    def test_its_paths_have_no_dot_and_no_repeated_slash(self):
        self.write("d/a.json", SCHEMA)
        diff = self.rxcompat(*FIX, "--diff", "d/.//a.json", status=1).stdout
        self.assertEqual(diff.splitlines()[:2], ["--- a/d/a.json", "+++ b/d/a.json"])

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_git_applies_it(self):
        self.check_applies("git", "apply")

    @unittest.skipUnless(shutil.which("patch"), "needs patch")
    def test_patch_applies_it(self):
        self.check_applies("patch", "-p1", "--binary", "-i")
