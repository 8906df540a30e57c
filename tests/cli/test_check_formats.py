"""The concise, github and sarif formats, and the progress line."""

import json
import os
import pty
import re
import subprocess
import time
from urllib.parse import unquote

from hostile import FILE, HIDDEN, IDS, LONG_PATTERN, LONG_WITNESS, PATTERNS, FormatTest
from support import ENVIRONMENT, PROGRAM, TIMEOUT

# No backend has look-behind. It spans columns 20 to 25 of line 2; the emoji is one column.
LOOKBEHIND = "regexes:\n  - {pattern: '😀abc(?<=c)d'}\n"


class EveryFormatTest(FormatTest):
    def test_hostile_text_is_inert(self):
        name = self.hostile_file()
        forms = {
            "check": "text json concise sarif",
            "audit": "text csv markdown html",
        }
        for command, names in forms.items():
            for form in names.split():
                with self.subTest(command=command, form=form):
                    self.assert_inert(self.output(command, form, name))
        self.assert_inert(self.rxcompat("match", "-s", "::x", "-s", "##[x]", name, status=1).stdout)
        self.assert_inert(self.rxcompat("check", "::no##[such]", status=2).stderr)

    def test_json_is_exact(self):
        patterns = self.entries("pattern", self.hostile_file())
        self.assertEqual(patterns[len(IDS) :], list(PATTERNS))

    def test_json_marks_an_ignored_pattern(self):
        (results,) = self.entries("results", self.write("s.json", HIDDEN))
        self.assertEqual([result.get("ignored") for result in results], [None, None, True])
        self.assertEqual(results[2]["verdict"], "wider")

    def test_the_status_does_not_depend_on_the_format(self):
        for form in ("concise", "github", "sarif"):
            self.rxcompat("check", "--format", form, "-e", "on|once", status=1)
            self.rxcompat("check", "--format", form, "-e", "once|on")


class ConciseTest(FormatTest):
    def test_one_cause_on_three_backends_is_one_line(self):
        (line,) = self.output("check", "concise", self.write("i.yaml", LOOKBEHIND)).splitlines()
        self.assertTrue(line.startswith("i.yaml:2:20: error[lookaround]: "), line)
        self.assertRegex(line, "xgrammar.*guidance.*outlines")

    def test_a_clean_run_prints_nothing(self):
        self.assertEqual(self.output("check", "concise", "-e", "abc"), "")


class GithubTest(FormatTest):
    def commands(self, *arguments, status=0):
        found = []
        for line in self.output("check", "github", *arguments, status=status).split("\n"):
            if line.lstrip().startswith("::"):
                level, properties, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
                pairs = (item.split("=", 1) for item in properties.split(","))
                found.append((level, {key: unquote(text) for key, text in pairs}, unquote(message)))
        return found

    def test_one_cause_on_three_backends_is_one_annotation(self):
        self.write("a,b:%41.yaml", LOOKBEHIND)
        ((level, properties, message),) = self.commands("./a,b:%41.yaml")
        self.assertEqual(level, "error")
        self.assertIn("lookaround", properties.pop("title"))
        place = {"line": "2", "endLine": "2", "col": "20", "endColumn": "26"}
        self.assertEqual(properties, {"file": "a,b:%41.yaml", **place})
        self.assertRegex(message, "(?s)xgrammar.*guidance.*outlines.*\nhelp: ")

    def test_hostile_text_adds_no_command(self):
        arguments = (self.hostile_file(), "--to=xgrammar")
        commands = self.commands(*arguments)
        self.assertEqual(
            len(commands), len(self.output("check", "concise", *arguments).splitlines())
        )
        ((_, _, message),) = self.commands("-e", "\r\n::error::%0A.", "--to=xgrammar", "--notes")
        self.assertIn("<U+000D><U+000A>::error::%0A<U+000A>", message)
        self.assert_inert(re.sub("(?m)^::", "x", self.output("check", "github", *arguments)))

    def test_a_note_is_a_notice(self):
        arguments = ("-e", r"\d", "--to=xgrammar")
        self.assertEqual(self.commands(*arguments), [])
        ((level, properties, _),) = self.commands(*arguments, "--notes")
        self.assertEqual((level, list(properties)), ("notice", ["title"]))

    def test_an_input_error_is_an_annotation(self):
        ((level, properties, _),) = self.commands("missing.json", status=2)
        self.assertEqual((level, properties["file"]), ("error", "missing.json"))


def place_of(item):
    return item["locations"][0]["physicalLocation"]


class SarifTest(FormatTest):
    def sarif(self, *arguments, status=0):
        log = json.loads(self.output("check", "sarif", *arguments, status=status))
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        return run

    def test_one_cause_on_three_backends_is_one_result(self):
        run = self.sarif(self.write("i.yaml", LOOKBEHIND))
        (result,) = run["results"]
        self.assertEqual((result["ruleId"], result["level"]), ("lookaround", "error"))
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], "lookaround")
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        region = {"startLine": 2, "startColumn": 20, "endLine": 2, "endColumn": 26}
        self.assertEqual(place_of(result)["region"], region)
        self.assertEqual(len(result["properties"]["targets"]), 3)

    def test_a_clean_run_has_no_results(self):
        run = self.sarif("-e", "abc")
        self.assertEqual(run["results"], [])
        self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_uris_are_relative_and_encoded(self):
        name = self.hostile_file()
        for path in (name, f"./{name}", self.directory.resolve() / name):
            uri = place_of(self.sarif(path)["results"][0])["artifactLocation"]["uri"]
            self.assertRegex(uri, r"\A(?:[A-Za-z0-9.]|%[0-9A-F]{2})+\Z")
            self.assertEqual(unquote(uri), FILE)

    def test_fingerprints_are_distinct_and_survive_moved_lines(self):
        def fingerprints(text, *arguments):
            results = self.sarif(self.write("i.yaml", text), *arguments)["results"]
            return [result["partialFingerprints"]["rxcompat/v1"] for result in results]

        text = LOOKBEHIND + LOOKBEHIND.split("\n")[1]
        before = fingerprints(text)
        self.assertEqual(len(set(before)), 2)
        self.assertEqual(fingerprints("# moved\n\n" + text, "--to=guidance"), before)

    def test_only_the_message_shortens_a_witness(self):
        (result,) = self.sarif("-e", LONG_PATTERN, "--to=xgrammar")["results"]
        self.assertIn("501 characters", result["message"]["text"])
        self.assertEqual(result["properties"]["targets"][0]["witnesses"][0]["text"], LONG_WITNESS)

    def test_a_message_has_no_placeholder_or_link(self):
        (result,) = self.sarif("-e", r"\{0\}\[a\]\(1\).", "--to=xgrammar")["results"]
        self.assertIn(r"{{0}}[a\](1)", result["message"]["text"])
        (result,) = self.sarif("-e", r"\[a\]\(https://b\).", "--to=xgrammar")["results"]
        self.assertIn(r"[a\](https://b)", result["message"]["text"])

    def test_a_fix_in_a_message_can_be_copied(self):
        (result,) = self.sarif("-e", r"[a-z](?:x|y)(?i:k)", "--to=xgrammar")["results"]
        self.assertIn("[a-z](?:x|y)", result["message"]["text"])

    def test_an_input_error_is_a_notification(self):
        (invocation,) = self.sarif("missing.json", status=2)["invocations"]
        (notification,) = invocation["toolExecutionNotifications"]
        self.assertFalse(invocation["executionSuccessful"])
        self.assertEqual(place_of(notification), {"artifactLocation": {"uri": "missing.json"}})


class ProgressTest(FormatTest):
    def slow_run(self, command, stderr):
        """Its input comes only once the run has become a long one."""
        arguments = [PROGRAM, command, "--format=json", "-e", "a", "missing", "/dev/stdin"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        with subprocess.Popen(arguments, cwd=self.directory, env=ENVIRONMENT, **pipes) as process:
            # The input error flushes the first entry, which shows that the run has started.
            os.read(process.stdout.fileno(), 1)
            time.sleep(0.6)
            return process.communicate(b'{"regexes": [{"pattern": "b"}]}', TIMEOUT)

    def test_a_long_run_shows_a_line_on_a_terminal_and_erases_it(self):
        for command in ("check", "audit"):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            stdout, _ = self.slow_run(command, theirs)
            os.write(theirs, b"END")
            shown = b""
            while not shown.endswith(b"END"):
                shown += os.read(ours, 4096)
            self.assertIn(b"Checked 1 pattern; now at ", shown)
            self.assertTrue(shown.endswith(b"\r\x1b[KEND"), shown)
            self.assertNotIn(b"Checked", stdout)

    def test_there_is_none_in_a_pipe(self):
        self.assertNotIn(b"Checked", self.slow_run("check", subprocess.PIPE)[1])
