"""Runs the program named by the RXCOMPAT environment variable in a scratch directory."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ["RXCOMPAT"]).resolve())
# Only a guard against a hang; no test measures time.
TIMEOUT = 300
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "NO_COLOR"},
    "TERM": "xterm",
}


def without_routine_notes(findings):
    return [
        f
        for f in findings
        if (f["rule"], f["severity"]) != ("lost-document", "note")
        and not f["reason"].startswith("with an escape in its name")
    ]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name)

    def write(self, name, content):
        """Writes bytes, text, or anything else as JSON. Returns the name."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def execute(self, command, status, **options):
        options = {"stdout": subprocess.PIPE, "cwd": self.directory, "env": ENVIRONMENT, **options}
        result = subprocess.run(
            command, stderr=subprocess.PIPE, encoding="utf-8", timeout=TIMEOUT, **options
        )
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def rxcompat(self, *arguments, status=0, **options):
        return self.execute([PROGRAM, *arguments], status, **options)

    def shell(self, line, status=0, **options):
        """Runs a command line as the documentation gives it."""
        script = f'rxcompat() {{ "$0" "$@"; }}; {line}'
        return self.execute(["sh", "-c", script, PROGRAM], status, **options)

    def report(self, *arguments, status=0, routine_notes=False, **options):
        """The JSON output of check. Findings do not change the status.

        The notes that nearly every schema gets are left out unless asked for.
        """
        arguments = ("check", "--format=json", "--fail-on=never", *arguments)
        report = json.loads(self.rxcompat(*arguments, status=status, **options).stdout)
        if not routine_notes:
            report["findings"] = without_routine_notes(report["findings"])
        return report

    def entries(self, field, *arguments, **options):
        return [entry[field] for entry in self.report(*arguments, **options)["entries"]]

    def assert_in_every_format(self, text, *arguments):
        formats = {"check": "text json concise github sarif", "audit": "text csv markdown html"}
        for command, names in formats.items():
            for name in names.split():
                with self.subTest(f"{command} {name}"):
                    result = self.rxcompat(command, *arguments, "--format", name, status=1)
                    self.assertIn(text, result.stdout)
