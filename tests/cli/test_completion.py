"""Each completion script, in its real shell if that is installed."""

import os
import pty
import re
import select
import shutil
import subprocess
import unittest

from support import ENVIRONMENT, TIMEOUT, ProgramTest

# What is typed before Tab, and what the line must then be.
CASES = {
    "ch": "check",
    "help aud": "help audit",
    "check --fail": "check --fail-on",
    "check --format sa": "check --format sarif",
    "check --format=gi": "check --format=github",
    "check --format c": "check --format concise",
    "audit --format c": "audit --format csv",
    "match --format c": "match --format c",
    "check --context sc": "check --context schema",
    "check --from pyt": "check --from python",
    "check --to xgrammar,llg": "check --to xgrammar,llguidance",
    "check --to=xgrammar,llg": "check --to=xgrammar,llguidance",
    "check --to guidance@1.9": "check --to guidance@1.9.1",
    "check --to vllm@0.33/a": "check --to vllm@0.33/auto",
    "check --notes my": r"check --notes my\ schema.json",
    r"check my\ s": r"check my\ schema.json",
    "check --dialect-dir pro": "check --dialect-dir profiles",
    "check -e my": "check -e my",
    "explain leftm": "explain leftmost-first",
    "completion z": "completion zsh",
}


def needs(shell):
    return unittest.skipUnless(shutil.which(shell), f"{shell} is not installed")


class CompletionTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("my schema.json", "profiles/a.yaml"):
            self.write(name, "")
        self.environment = {**ENVIRONMENT, "HOME": str(self.directory), "TERM": "dumb"}

    def script(self, shell, name):
        return self.write(name, self.rxcompat("completion", shell).stdout)

    def read_until(self, terminal, pattern):
        seen = ""
        while not re.search(pattern, seen):
            self.assertTrue(select.select([terminal], [], [], TIMEOUT)[0], seen)
            seen += os.read(terminal, 4096).decode()
        return re.search(pattern, seen)

    def type_into(self, command, setup):
        """`setup` makes Control-T print the line between << and >>."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        shell = subprocess.Popen(
            command, cwd=self.directory, env=self.environment, start_new_session=True, **streams
        )
        os.close(theirs)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        os.write(ours, f"{setup}; PS1=rea''dy\n".encode())
        self.read_until(ours, "ready")
        for typed, expected in CASES.items():
            with self.subTest(typed):
                os.write(ours, f"rxcompat {typed}\t\x14".encode())
                line = self.read_until(ours, "<<rxcompat (.*)>>").group(1)
                self.assertEqual(line.rstrip(" =/,"), expected)

    @needs("bash")
    def test_bash(self):
        show = 'show() { echo "<<$READLINE_LINE>>"; READLINE_LINE=; }; bind -x \'"\\C-t": show\''
        self.type_into(["bash", "--norc", "-i"], f". ./{self.script('bash', 'script')}; {show}")

    @needs("zsh")
    def test_zsh(self):
        start = "autoload compinit; compinit -u -D"
        show = 'show() { print -r "<<$BUFFER>>"; BUFFER=; }; zle -N show; bindkey ^T show'
        name = self.script("zsh", "site/_rxcompat")
        for load in (f"fpath+=($PWD/site); {start}", f'{start}; eval "$(<{name})"'):
            self.type_into(["zsh", "-f", "-i"], f"bindkey -e; {load}; {show}")

    @needs("fish")
    def test_fish(self):
        program = f"source {self.script('fish', 'script')}; complete -C $argv[1]"
        for typed, expected in CASES.items():
            with self.subTest(typed):
                command = ["fish", "-c", program, f"rxcompat {typed}"]
                lines = self.execute(command, 0, env=self.environment).stdout.splitlines()
                word = re.split(r"(?<!\\) ", expected)[-1].replace("\\", "")
                offers = [line.split("\t")[0].rstrip("/") for line in lines]
                self.assertEqual(offers[:1], [] if typed == expected else [word])

    def test_every_option_of_every_command_is_offered(self):
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.rxcompat("--help").stdout)
        helps = "".join(self.rxcompat(command, "--help").stdout for command in commands)
        options = set(re.findall(r"(?m)^  (?:-\w, | {4})--([\w-]+)", helps))
        self.assertLessEqual({"to", "python"}, options)
        for shell in ("bash", "zsh", "fish"):
            script = self.rxcompat("completion", shell).stdout
            self.assertEqual(options - set(re.findall(r"(?:--|-l )([\w-]+)", script)), set())
