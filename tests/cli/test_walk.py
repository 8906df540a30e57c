"""What a walk leaves out."""

import itertools
import os
import shutil
import subprocess
import unittest

from support import ProgramTest

REQUEST = {"guided_regex": "a"}
# fmt: off
RULES = (
    "a.json", "/a.json", "a", "a/", "/a/", "b.json/", "a/b.json", "/a/b", "*.json\n!b.json",
    "a/\n!a/b.json", "a/*\n!a/b.json", "a/**", "a/**\n!a/**/\n!b.json", "**/b", "**/b/a.json",
    "a/**/a.json", "**/a/**/b.json", "*/a.json", "?**/b.json", "**", "*\n!*/\n!a.json", "?.json",
    "[!a].json", "[^b].json", "[[:upper:]].json", "[a-b]/", "#c.json", "\\#c.json", "a.json  ",
    "a.json\r\nb\r\n", "\ufeffa.json", " a.json", "!a.json\na.json", "/", "!", "d\\ ", "a/**/",
)
# fmt: on
PLACES = (".gitignore", "a/.gitignore", ".git/info/exclude")


class WalkTest(ProgramTest):
    def files(self, *arguments, **options):
        return self.entries("file", "--to=python", *arguments, **options)

    def test_no_path_is_the_working_directory(self):
        self.assertEqual(self.files(), [])
        self.write("d/a.json", REQUEST)
        self.assertEqual(self.files(), ["d/a.json"])
        self.assertEqual(self.files("."), ["d/a.json"])

    def test_installed_packages_are_left_out(self):
        for directory in ("env", "conda", "x/node_modules/p", "lib/site-packages", "venv"):
            self.write(f"{directory}/a.json", REQUEST)
        self.write("env/pyvenv.cfg", "")
        self.write("conda/conda-meta/history", "")
        self.assertEqual(self.files(), ["venv/a.json"])
        self.assertEqual(self.files("env"), ["env/a.json"])

    def test_what_is_named_is_read(self):
        self.write(".gitignore", b"# caf\xe9\nout/\n")
        self.write("out/a.json", REQUEST)
        self.assertEqual(self.files(), [])
        for named in "out/a.json", "out":
            self.assertEqual(self.files(named), ["out/a.json"])

    def test_rules_end_at_the_root_of_a_repository(self):
        self.write(".gitignore", "*.json\n")
        self.write("inner/.git", "gitdir: ../.store/worktrees/w\n")
        self.write(".store/worktrees/w/commondir", "../..\n")
        self.write(".store/info/exclude", "b.json\n")
        for name in ("a.json", "inner/d/a.json", "inner/d/b.json"):
            self.write(name, REQUEST)
        self.assertEqual(self.files(), ["inner/d/a.json"])
        self.assertEqual(self.files("inner/d"), ["inner/d/a.json"])

    def git(self, *arguments, **options):
        command = ["git", "-c", f"core.excludesFile={os.devnull}", *arguments]
        clean = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return subprocess.run(
            command, cwd=self.directory, env=clean, capture_output=True, text=True, **options
        ).stdout

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_the_same_files_as_git(self):
        self.git("init", check=True)
        directories = ("", "a/", "b/", "a/a/", "a/b/", "a/b/a/", "ab/", "d /")
        names = ("a.json", "b.json", "C.json", "#c.json")
        paths = [self.write(d + name, REQUEST) for d in directories for name in names]
        cases = [{place: rules} for place in PLACES for rules in RULES]
        layers = itertools.permutations(("*.json", "!a.json", "b/\n!b.json"))
        cases += [dict(zip(PLACES, rules)) for rules in layers]
        for case in cases:
            with self.subTest(case):
                for place in PLACES:
                    self.write(place, case.get(place, ""))
                ignored = self.git("check-ignore", "-z", "--stdin", input="\0".join(paths))
                kept = set(paths) - set(ignored.split("\0"))
                self.assertEqual(set(self.files()), kept)
                inside = {path[2:] for path in kept if path.startswith("a/")}
                if inside:
                    self.assertEqual(set(self.files(cwd=self.directory / "a")), inside)
