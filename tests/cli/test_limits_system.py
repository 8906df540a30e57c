"""Memory runs out, the disk fills, a reader goes away, the user interrupts."""

import fcntl
import itertools
import json
import os
import resource
import signal
import subprocess
import unittest

from limits_support import LimitTest, limit_to, starts_with
from mock_server import MockServer
from support import PROGRAM, TIMEOUT

FAULTY = json.dumps({"guided_regex": "on|once"})


class MemoryTest(LimitTest):
    def setUp(self):
        super().setUp()
        if not starts_with(1024):
            self.skipTest("this build needs unlimited addresses")
        self.least = next(size for size in itertools.count(8, 4) if starts_with(size))

    def assert_runs_out(self, *arguments):
        result = self.rxcompat(*arguments, status=2, preexec_fn=limit_to(self.least + 24))
        self.assertEqual(set(result.stderr.splitlines()), {"rxcompat: error: out of memory"})

    def test_in_a_proof(self):
        items = [{"pattern": f"(?=.*a.{{{count}}}$)[ab]*"} for count in range(30, 36)]
        small = [{"pattern": f"a{number}"} for number in range(100)]
        self.write("i.json", {"regexes": small + items})
        for command in ("check -j1", "check -j4", "audit", "fix", "lock"):
            with self.subTest(command):
                self.assert_runs_out(*command.split(), "--to=ecma")
                self.assertEqual(self.names(), ["i.json"])

    def test_in_the_yaml_library_it_is_no_syntax_error_to_pass_over(self):
        self.assert_runs_out("check", self.write("a.yaml", "---\n" + "[\n" * 240_000))

    def test_threads_reserve_little(self):
        self.write("i.json", {"regexes": [{"pattern": f"a{number}"} for number in range(3000)]})
        self.rxcompat("check", "-j8", preexec_fn=limit_to(self.least + 200))


class OutputTest(LimitTest):
    COMMANDS = ("check", "audit", "fix --diff", "fix -e a", "compare a b", "match -e a", "lock")
    COMMANDS += ("--version", "--help", "dialects", "explain")

    def setUp(self):
        super().setUp()
        self.write("a.json", FAULTY)

    def assert_each_fails(self, message, **options):
        for command in self.COMMANDS:
            with self.subTest(command):
                self.assertRegex(
                    self.rxcompat(*command.split(), status=2, **options).stderr, message
                )

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.assert_each_fails("cannot write the output: No space", stdout=full)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assert_each_fails(r"(?s)\A(?!.*(?:error|cannot write))", stdout=writer)

    def test_closed_output(self):
        self.assert_each_fails("cannot write the output", preexec_fn=lambda: os.close(1))
        self.rxcompat("lock", "--check")

    def test_no_message_lands_in_a_file_that_takes_the_place_of_a_closed_stream(self):
        self.rxcompat("fix", preexec_fn=lambda: [os.close(stream) for stream in (0, 2)])
        fixed = json.loads((self.directory / "a.json").read_text())
        self.assertEqual(fixed, {"guided_regex": "once|on"})

    def test_a_run_that_cannot_be_saved_leaves_the_old_one(self):
        server = MockServer()
        self.addCleanup(server.close)
        server.answer = lambda reply: reply.say("on")
        self.write("a.json", {"guided_choice": ["on", "off"]})
        command = ("replay", "--url", server.url, "--save=run.json", "a.json")
        self.rxcompat(*command, preexec_fn=None)
        before = (self.directory / "run.json").read_bytes()
        result = self.rxcompat(
            *command,
            status=2,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)),
        )
        self.assertIn("File too large", result.stderr)
        self.assertEqual((self.directory / "run.json").read_bytes(), before)
        self.assertEqual(self.names(), ["a.json", "run.json"])


@unittest.skipUnless(hasattr(fcntl, "F_NOTIFY"), "needs Linux")
class InterruptTest(LimitTest):
    def interrupt(self, ending, *arguments):
        """The kernel sends the signal at the worst moment: as the temporary file is created."""
        watch = os.open(self.directory, os.O_RDONLY)

        def arm():
            signal.signal(ending, signal.SIG_DFL)
            fcntl.fcntl(watch, fcntl.F_SETSIG, ending)
            fcntl.fcntl(watch, fcntl.F_NOTIFY, fcntl.DN_CREATE)

        options = {"cwd": self.directory, "preexec_fn": arm, "pass_fds": [watch]}
        try:
            result = subprocess.run(
                [PROGRAM, *arguments], capture_output=True, timeout=TIMEOUT, **options
            )
        except subprocess.SubprocessError as error:
            if isinstance(error, subprocess.TimeoutExpired):
                raise
            self.skipTest("the kernel does not watch directories")
        finally:
            os.close(watch)
        self.assertEqual(result.returncode, -ending)

    def test_fix_leaves_whole_files_and_no_other(self):
        items = [{"pattern": f"a{number}"} for number in range(50)]
        for ending, jobs in itertools.product((signal.SIGINT, signal.SIGTERM), ("-j1", "-j4")):
            with self.subTest(ending=ending, jobs=jobs):
                self.write("a.json", {"regexes": [*items, {"pattern": "on|once"}]})
                self.write("b.json", FAULTY)
                self.interrupt(ending, "fix", jobs)
                self.assertEqual(self.names(), ["a.json", "b.json"])
                saved = json.loads((self.directory / "a.json").read_text())
                self.assertEqual(saved, {"regexes": [*items, {"pattern": "once|on"}]})
                self.assertEqual((self.directory / "b.json").read_text(), FAULTY)

    def test_lock_leaves_a_whole_lock_and_no_other_file(self):
        for ending in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(ending):
                items = [{"pattern": f"{ending.name}{number}."} for number in range(50)]
                self.write("a.json", {"regexes": items})
                self.interrupt(ending, "lock", "-j4")
                self.assertEqual(self.names(), ["a.json", "rxcompat.lock"])
                self.rxcompat("lock", "--check")
