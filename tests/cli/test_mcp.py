"""--mcp, on a server that follows the specification's stdio transport."""

import os
import select
import shlex
import sys

from support import ROOT, TIMEOUT, ProgramTest


def tool(name, member):
    schema = {"type": "object", "properties": {"v": member}, "additionalProperties": False}
    return {"name": name, "inputSchema": schema}


SOUND = tool("sound", {"type": "boolean"})
BOUNDED = tool("rate", {"type": "integer", "maximum": 5})  # outlines ignores the bound


class McpTest(ProgramTest):
    def command(self, pages, *fault):
        name = self.write(f"pages{len(list(self.directory.iterdir()))}.json", pages)
        return shlex.join([sys.executable, str(ROOT / "tests/cli/mock_mcp.py"), name, *fault])

    def findings(self, *arguments):
        found = self.report("--to=outlines", *arguments)["findings"]
        return [(each["file"], each["line"], each["rule"]) for each in found]

    def test_every_page_is_checked_and_no_file_is(self):
        command = self.command([[SOUND], [], [SOUND, BOUNDED]])
        self.assertEqual(self.findings("--mcp", command), [("<mcp shop>", 3, "ignored-keyword")])
        self.assertIn("rate", self.rxcompat("audit", "--mcp", command, status=1).stdout)

    def test_servers_and_files_go_together(self):
        commands = [f"--mcp={self.command([[each]])}" for each in (SOUND, BOUNDED)]
        found = self.findings(*commands, self.write("t.json", BOUNDED))
        self.assertEqual([file for file, _, _ in found], ["t.json", "<mcp shop #2>"])

    def test_a_fix_is_shown_but_not_promised(self):
        command = self.command([[tool("f", {"type": "string", "pattern": "^\\d+$"})]])
        output = self.rxcompat("check", "--mcp", command, "--to=llama.cpp", status=1).stdout
        self.assertIn("^[0-9]+$", output)
        self.assertNotIn("would mend", output)

    def test_a_failed_export_is_never_clean(self):
        failures = {
            "listed no tools": self.command([[]]),
            "exited with status 1: TOKEN is not set": self.command([], "crash"),
            "refused tools/list: no ": self.command([], "refuse"),
            "one cursor twice": self.command([[SOUND]], "loop"),
            "tool 2 without an inputSchema": self.command([[SOUND, {"name": "f"}]]),
            "without a list of tools": self.command([None]),
            "status 0: Error: gone": r"printf 'Error: gone\n    at f\n\nNode.js v20\n' >&2",
            "did not answer initialize, and exited with status 127": "no-such-program-here",
        }
        for words, command in failures.items():
            result = self.rxcompat("check", "--mcp", f"KEY=secret {command}", status=2)
            self.assertIn(words, result.stderr)
            self.assertNotRegex(result.stdout + result.stderr, "secret|\x1b")

    def test_nothing_outlives_the_time_limit(self):
        watched, held = os.pipe()
        self.addCleanup(os.close, watched)
        command = f"sleep 200 & {self.command([], 'hang')}"
        result = self.rxcompat("check", "--mcp", command, "--timeout=.3", status=2, pass_fds=[held])
        os.close(held)
        self.assertIn("within 0.3 seconds", result.stderr)
        # The pipe ends once no process has it.
        self.assertEqual(select.select([watched], [], [], TIMEOUT / 3)[0], [watched])

    def test_a_configuration_cannot_run_a_server(self):
        self.write(".rxcompat.yaml", "format_version: 1\nmcp: touch ran\n")
        self.rxcompat("check", self.write("t.json", SOUND), status=2)
        self.assertFalse((self.directory / "ran").exists())

    def decide(self):
        lock = self.directory / "rxcompat.lock"
        lock.write_text(lock.read_text().replace("decision: unreviewed", "decision: preserves"))
        return lock

    def test_a_lock_keeps_decisions_and_never_runs_the_server(self):
        server = f"--mcp=touch ran; KEY=secret {self.command([[SOUND, BOUNDED]])}"
        self.write("elsewhere.json", BOUNDED)
        self.rxcompat("lock", "--to=outlines", server)
        self.rxcompat("lock", "--check", "--require-review", server, status=1)
        lock = self.decide()
        decided = lock.read_text()
        self.assertNotRegex(decided, "secret|elsewhere")
        (self.directory / "ran").unlink()
        for plain in ["lock"], ["lock", "--check"]:
            self.assertIn("<mcp shop> was not checked", self.rxcompat(*plain).stderr)
            self.assertEqual(lock.read_text(), decided)
        self.rxcompat("lock", "elsewhere.json")
        self.assertFalse((self.directory / "ran").exists())
        self.assertEqual(lock.read_text().count("preserves"), decided.count("preserves"))
        self.decide()
        self.assertEqual(self.rxcompat("lock", "--check", "--require-review", server).stderr, "")
        self.assertIn("nothing new", self.rxcompat("check", server, "elsewhere.json").stdout)
        (self.directory / "below").mkdir()
        self.rxcompat("check", server.replace("pages", "../pages"), cwd=self.directory / "below")
        grown = self.command([[tool("new", {"type": "number", "maximum": 1}), SOUND, BOUNDED]])
        self.rxcompat("lock", "--check", "--mcp", grown, status=1)
        output = self.rxcompat("check", "--mcp", grown, status=1).stdout
        self.assertEqual(("'new'" in output, "'rate'" in output), (True, False))

    def test_a_lock_tells_servers_of_one_name_apart_by_their_tools(self):
        other = tool("count", {"type": "integer", "minimum": 1})
        first, second = (f"--mcp={self.command([[each]])}" for each in (BOUNDED, other))
        self.rxcompat("lock", "--to=outlines", first)
        self.rxcompat("lock", second)
        self.decide()
        for given in [second], [first], [second, first]:
            self.rxcompat("lock", "--check", "--require-review", *given)
            self.rxcompat("check", *given)

    def test_the_validator_is_pydantic_where_the_tools_show_it(self):
        def dialect(pattern, *options, member=None, **more):
            listed = tool("f", {"type": "string", "pattern": pattern, **(member or {})})
            (found,) = self.entries("from", "--mcp", self.command([[{**listed, **more}]]), *options)
            return found.partition("@")[0]

        titled = {"title": "V"}
        self.assertEqual(dialect("a"), "ecma")
        self.assertEqual(dialect("a", member={"title": "The value"}), "ecma")
        self.assertEqual(dialect("a", member=titled), "rust")
        self.assertEqual(dialect("a", _meta={"fastmcp": {"tags": []}}), "rust")
        wrapped = {"properties": {"result": {"type": "string"}}, "type": "object"}
        self.assertEqual(dialect("a", outputSchema=wrapped), "rust")
        self.assertEqual(dialect("(?=a)a", member=titled), "python")
        self.assertEqual(dialect("a", "--from=ecma", member=titled), "ecma")
