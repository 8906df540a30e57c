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
        self.assertEqual([file for file, _, _ in found], ["t.json", "<mcp shop>"])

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
