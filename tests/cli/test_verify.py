"""verify, against a mock backend."""

import contextlib
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from support import ENVIRONMENT, PROGRAM, TIMEOUT, ProgramTest

MOCK = Path(__file__).with_name("mock_outlines.py").read_text(encoding="utf-8")


class MockedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.install("0.2.14")
        self.write("site/outlines_core.py", MOCK)
        # The real ones may be installed.
        for name in ("xgrammar", "llguidance"):
            self.write(f"site/{name}.py", "raise ImportError('not here')")
        self.temporary = self.directory / "temporary"
        self.temporary.mkdir()
        self.environment = {
            **ENVIRONMENT,
            "PYTHONPATH": str(self.directory / "site"),
            "TMPDIR": str(self.temporary),
        }
        self.command = [PROGRAM, "verify", "--python", sys.executable]

    def install(self, version):
        metadata = f"Name: outlines-core\nVersion: {version}\n"
        self.write("site/outlines_core-1.dist-info/METADATA", metadata)

    def verify(self, *arguments, status=0):
        return self.execute([*self.command, *arguments], status, env=self.environment)

    def results(self, *arguments, status):
        report = json.loads(self.verify("--format=json", *arguments, status=status).stdout)
        return [result for entry in report["entries"] for result in entry["results"]]


class ReplayTest(MockedTest):
    def test_agreement_with_a_backend_missing(self):
        result = self.verify("-e", "yes|no")
        self.assertIn("outlines-core 0.2.14, profile outlines@0.2.14\n", result.stdout)
        self.assertIn("xgrammar  missing: ImportError: not here\n", result.stdout)
        self.assertRegex(result.stdout, r"outlines  on \d{3} strings: 1 in agreement")
        self.assertEqual(result.stderr, "")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_witness_that_the_backend_refutes(self):
        (result,) = self.results("-e", "on|once", "--only-given", status=1)
        expected = {"value": "once", "origin": "witness", "model": False, "backend": True}
        self.assertEqual((result["verdict"], result["disagreements"]), ("disagree", [expected]))
        text = self.verify("-e", "on|once", status=1).stdout
        self.assertIn("only the backend allows:  once  [witness]", text)

    def test_a_broken_json_witness_is_replayed_as_it_stands(self):
        (result,) = self.results("--context=schema", "-e", "^a.$", "--only-given", status=1)
        texts = [each["text"] for each in result["disagreements"] if "text" in each]
        # The dot takes a bare quote or backslash, which the mock does not emit.
        self.assertTrue({'"a""', '"a\\"'} & set(texts), texts)

    def test_given_samples_and_examples_are_replayed(self):
        items = [{"pattern": "[ab]", "accept": [letter]} for letter in "ab"]
        name = self.write("i.json", {"regexes": items})
        found = [
            [(each["value"], each["origin"], each["backend"]) for each in result["disagreements"]]
            for result in self.results(name, "-s", "[ab]", "--only-given", status=1)
        ]
        literal = ("[ab]", "option", True)
        self.assertEqual(found, [[(letter, "accept", False), literal] for letter in "ab"])

    def test_a_pattern_without_any_string_is_not_verified(self):
        result = self.verify("--to=outlines", "-e", "a", "--only-given", status=2)
        self.assertIn("no string was given for this pattern\n", result.stdout)
        self.assertIn("outlines  on 0 strings: 1 not verified.\n", result.stdout)
        self.assertIn("nothing was verified", result.stderr)
        items = [{"pattern": "a", "accept": ["a"]}, {"pattern": "b"}]
        results = self.results(self.write("i.json", {"regexes": items}), "--only-given", status=1)
        self.assertEqual([each["verdict"] for each in results], ["agree", "unverified"])

    def test_acceptance_is_compared_both_ways(self):
        text = self.verify("-e", "refuse", "-e", "(?=a)", status=1).stdout
        self.assertIn("only the backend rejects the pattern: no, thanks <U+001B>[31m\n", text)
        self.assertIn("only the model rejects the pattern: ", text)

    def test_the_nearest_profile_stands_in_with_a_notice(self):
        for version, nearest in (("99.1", True), ("0.2.14+cpu", False)):
            self.install(version)
            result = self.verify("--format=json", "--to=outlines", "-e", "a")
            (backend,) = json.loads(result.stdout)["backends"]
            self.assertEqual((backend["version"], backend["nearest"]), (version, nearest))
            self.assertEqual("using the nearest" in result.stderr, nearest)

    def test_the_profile_follows_the_installed_version(self):
        profile = "format_version: 1\nname: outlines\nversion: 0.0.1\nextends: outlines@0.2.14\n"
        self.write("mine/old.yaml", profile + "measured_on: a mock\n")
        self.install("0.0.1")
        (result,) = self.results("--dialect-dir=mine", "-e", "a", status=0)
        self.assertEqual(result["target"], "outlines@0.0.1")

    def test_a_moved_program_works_and_the_working_directory_shadows_nothing(self):
        self.command[0] = shutil.copy(PROGRAM, self.directory / "moved program")
        self.write("json.py", "raise SystemExit('shadowed')")
        self.write(
            "site/sitecustomize.py", "import sys\nsys.argv[0] == '-c' and print('hi', end='')"
        )
        self.verify("-e", "a")


class SurvivalTest(MockedTest):
    def test_the_run_goes_on_after_every_kind_of_failure(self):
        words = ("crash", "(crash", "spin", "hang", "orphan", "fine")
        arguments = [f"--regex={word}" for word in words]
        results = self.results(
            "--to=outlines", "--timeout=0.3", "--only-given", "-sfine", *arguments, status=1
        )
        self.assertEqual(
            [(result["status"], result["verdict"]) for result in results],
            [
                ("crashed", "disagree"),
                ("crashed", "agree"),
                ("timeout", "unverified"),
                ("timeout", "unverified"),
                ("probe-failed", "unverified"),
                ("ok", "agree"),
            ],
        )

    def test_a_backend_that_dies_while_loading(self):
        self.write("site/llguidance.py", "import os\nos._exit(3)")
        self.assertRegex(self.verify("-e", "a").stdout, "guidance  unusable: .* status 3\n")

    def test_verifying_nothing_is_no_success(self):
        self.assertIn("--to", self.verify("--to=outlines,guidance", "-e", "a", status=2).stderr)
        for arguments in (
            ["--timeout=0.3", "-e", "spin"],
            ["--timeout=0.3", self.write("s.json", {"type": "null", "description": "spin"})],
            [self.write("i.json", {"regexes": []})],
        ):
            self.assertIn("nothing was verified", self.verify(*arguments, status=2).stderr)
        self.write("site/outlines_core.py", "raise ImportError")
        self.assertIn("--python", self.verify("-e", "a", status=2).stderr)
        self.assertEqual(self.results("-e", "a", status=2), [])

    def test_a_broken_interpreter_is_named_with_the_cause(self):
        scripts = {
            "echo 'no encodings' >&2; exit 1": "exited with status 1: no encodings",
            "exec yes": "printed something that is no answer",
            "echo '{\"python\": oops'": "printed something that is no answer",
        }
        for script, cause in scripts.items():
            (self.directory / self.write("venv/bin/python", f"#!/bin/sh\n{script}\n")).chmod(0o755)
            self.assertIn(cause, self.verify("--python=venv", "-e", "a", status=2).stderr)
        result = self.verify("--python=./a; touch b", "-e", "a", status=2)
        self.assertIn("cannot run './a; touch b'", result.stderr)

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_an_interruption_keeps_the_output_and_leaves_nothing_behind(self):
        pid = self.directory / "pid"
        # A terminal signals the whole group, and a supervisor only the program.
        for send, ending in ((os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)):
            with subprocess.Popen(
                [*self.command, "--timeout=100", "-e", "on|once", "-e", "hang"],
                cwd=self.directory,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                # A shell has its background jobs ignore this signal.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                self.wait_until(pid.exists)
                send(process.pid, ending)
                output = process.stdout.read().decode()
            self.assertEqual(process.returncode, -ending)
            self.assertTrue(output.endswith("once  [witness]\n\n"), output)
            self.wait_until(lambda: not any(self.temporary.iterdir()))
            self.assertRaises(ProcessLookupError, os.kill, int(pid.read_text()), 0)
            pid.unlink()

    def test_progress_goes_to_a_terminal_and_is_erased(self):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        command = [*self.command, "-e", "a", "--format=json"]
        options = {"env": self.environment, "stdout": subprocess.PIPE, "timeout": TIMEOUT}
        result = subprocess.run(command, stderr=writer, check=True, **options)
        os.close(writer)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(reader, 4096):
                shown += chunk
        self.assertIn(b"\r\x1b[KVerifying pattern 1 on outlines", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[K"))
        self.assertEqual(len(json.loads(result.stdout)["entries"]), 1)
