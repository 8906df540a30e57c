"""What check and audit print."""

import os
import pty
import re

from support import ENVIRONMENT, ROOT, ProgramTest

ORDER = '{\n\t"title": "注文", "pattern": "\\u0073mall|large"\n, "type": "string"}\n'
HIDDEN = '{"type": "string", "pattern": "^[a-z]+$",\n "maxLength": 3}'


class TextTest(ProgramTest):
    def test_the_caret_is_under_the_construct_in_the_file(self):
        result = self.rxcompat("check", self.write("o.json", ORDER), "--to=outlines", status=1)
        heading, source, caret = result.stdout.splitlines()[:3]
        self.assertRegex(
            heading, r"^o\.json:2:39: error\[ungrouped-alternation\]: model '注文': outlines "
        )
        self.assertEqual(source, '  2 |     "title": "注文", "pattern": "\\u0073mall|large"')
        # Each of the two ideographs takes two columns.
        self.assertEqual(caret.index("^"), source.rindex("|") + 2)
        self.assertRegex(result.stdout, r"\n    = can emit: +\S")
        self.assertIn("\n    = help: ", result.stdout)

    def test_a_lost_text_is_shown(self):
        output = self.rxcompat("check", "-e", "on|once", status=1).stdout
        self.assertIn("= cannot emit:  once\n", output)
        self.assertTrue(output.endswith(": 1 warning.\n'rxcompat fix' would mend 1 pattern.\n"))

    def test_a_gained_newline_is_spelt_out(self):
        output = self.rxcompat("check", "-e", "a.b", "--to=xgrammar", status=1).stdout
        self.assertIn("= can emit:     a<U+000A>b ", output)

    def test_a_clean_run_prints_one_line(self):
        output = self.rxcompat("check", "-e", "yes|no").stdout
        self.assertRegex(output, r"\AChecked 1 pattern against .*: no differences\.\n\Z")

    def test_a_run_with_only_a_note_prints_one_line(self):
        # outlines goes on from "on" only with a token that holds both further letters.
        output = self.rxcompat("check", "-e", "once|on").stdout
        self.assertRegex(output, r"\AChecked 1 .*: no errors or warnings; 1 note hidden .*\n\Z")

    def test_the_worst_message_of_a_pattern_comes_first(self):
        output = self.rxcompat("check", "--context=schema", "-e", r"^\d.$", status=1).stdout
        levels = re.findall(r" (error|warning)\[", output)
        self.assertEqual(set(levels), {"error", "warning"})
        self.assertEqual(levels, sorted(levels))

    def test_broken_json_is_told_from_a_forbidden_value(self):
        arguments = ("check", "--context=schema", "-e", "^[^/]+$", "--to=outlines")
        output = self.rxcompat(*arguments, status=1).stdout
        self.assertEqual(output.count("= can emit: "), 2)
        self.assertEqual(output.count("(broken JSON)"), 1)

    def test_a_witness_of_pattern_properties_is_about_the_subschema(self):
        arguments = ("check", "--context=key", "-e", "a", "--to=xgrammar")
        output = self.rxcompat(*arguments, status=1).stdout
        self.assertRegex(output, r'cannot emit:  ".+"  \(as a key with this subschema\)\n')

    def test_an_ignored_pattern_has_no_other_fault_on_that_target(self):
        # Alone, outlines rejects this pattern. Beside a length it compiles the schema.
        self.write("s.json", {"type": "string", "pattern": "^a", "maxLength": 3})
        output = self.rxcompat("check", "s.json", "--to=outlines", status=1).stdout
        self.assertEqual(re.findall(r"\[([a-z-]+)\]: ", output), ["constraint-dropped"])

    def test_an_ignored_pattern_is_still_invalid(self):
        self.write("s.json", {"type": "string", "pattern": "(", "maxLength": 3})
        output = self.rxcompat("check", "s.json", "--to=outlines", status=1).stdout
        self.assertIn("error[invalid-pattern]", output)

    def test_one_cause_is_one_message(self):
        for pattern in ("(", "a(?=b)b"):
            output = self.rxcompat("check", "-e", pattern, status=1).stdout
            self.assertEqual(output.count("error["), 1, output)

    def test_an_aliased_pattern_is_reported_once(self):
        self.write(
            "s.yaml", "anyOf:\n- {type: string, pattern: &p '('}\n- {type: string, pattern: *p}\n"
        )
        self.assertEqual(self.rxcompat("check", "s.yaml", status=1).stdout.count("error["), 1)
        self.assertEqual(self.entries("line", "s.yaml"), [2, 2])

    def test_notes_are_counted_until_asked_for(self):
        arguments = ("check", "-e", r"\d", "--to=xgrammar")
        hidden = self.rxcompat(*arguments).stdout
        self.assertNotIn("note[", hidden)
        self.assertIn("1 note hidden", hidden)
        self.assertIn("note[", self.rxcompat(*arguments, "--notes").stdout)
        self.assertIn("note[", self.rxcompat(*arguments, "--fail-on=note", status=1).stdout)

    def test_a_keyword_that_hides_the_pattern_is_named(self):
        self.write("s.json", HIDDEN)
        output = self.rxcompat("check", "s.json", "--to=outlines", status=1).stdout
        self.assertRegex(output, r"^s\.json:1:21: error\[.*\n.*\n.*'maxLength'")

    def test_no_text_of_the_user_controls_the_terminal(self):
        evil = "\x1b[2J\x9b\x07\u202e"
        self.write(f"d/{evil}.json", {"regexes": [{"id": evil, "pattern": evil + "\\" + evil}]})
        self.write("d/key.json", {"regexes": [{evil: 1}, {"pattern": "a", "from": evil}]})
        self.write("d/raw.json", '{"pattern": "\x9b\u202e("}')
        for command in ("check", "audit"):
            for form in ("text", "json"):
                result = self.rxcompat(command, "d", evil, "--format", form, status=2)
                self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x9b\x07\u202e]")


class ColorTest(ProgramTest):
    def on_terminal(self, *arguments, **variables):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        environment = {**ENVIRONMENT, **variables}
        self.rxcompat("check", "-e", "(", *arguments, status=1, stdout=writer, env=environment)
        return os.read(reader, 4096)

    def test_colour_is_for_terminals_that_want_it(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertIn(b"\x1b[", self.on_terminal(NO_COLOR=""))
        self.assertIn(b"\x1b[", self.on_terminal("--color=always", NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_terminal(TERM="dumb"))
        self.assertNotIn(b"\x1b", self.on_terminal("--color=never"))
        self.assertNotIn(b"\x1b", self.on_terminal("--format=json", "--color=always"))

    def test_colour_changes_no_text(self):
        for command in ("check", "audit"):
            arguments = (command, ROOT / "corpus/examples")
            plain = self.rxcompat(*arguments, status=1).stdout
            colored = self.rxcompat(*arguments, "--color=always", status=1).stdout
            self.assertNotEqual(colored, plain)
            self.assertEqual(re.sub(r"\x1b\[[\d;]+m", "", colored), plain)


class TableTest(ProgramTest):
    def rows(self, *arguments, status):
        output = self.rxcompat("audit", *arguments, status=status).stdout
        return [" ".join(line.split()) for line in output.splitlines()]

    def test_rows_and_totals(self):
        self.write(
            "i.yaml", "regexes:\n- pattern: on|once\n  id: x\n- pattern: a\n- pattern: \\d\n"
        )
        rows = self.rows("i.yaml", "--to=xgrammar,outlines", status=1)
        self.assertEqual(rows[0], "i.yaml")
        self.assertEqual(rows[2], "2:12 x regex same narrower on|once")
        self.assertEqual(rows[3], "4:12 regex same same a")
        self.assertTrue(rows[4].startswith("5:12 regex (narrower) "), rows[4])
        self.assertIn("Totals for 3 patterns in 1 file", rows)
        self.assertIn("narrower 1 33% 1 33%", rows)
        self.assertIn("warning 0 0% 1 33%", rows)

    def test_an_ignored_pattern_is_marked(self):
        rows = self.rows(self.write("s.json", HIDDEN), "--to=outlines", status=1)
        self.assertEqual(rows[2], "1:1 whole 1 ignored schema: pattern")
        self.assertRegex(rows[3], r"^1:32 schema ignored\* ")
        self.assertIn("ignored* 1 100%", rows)
        self.assertIn("same 0 0%", rows)
        self.assertIn("error 1 100%", rows)

    def test_no_row_of_a_long_table_is_lost(self):
        self.write("s.json", {"anyOf": [{"pattern": "^a$"}] * 4500})
        rows = self.rows("s.json", "--to=ecma", status=0)
        self.assertEqual(sum(row.endswith(" same ^a$") for row in rows), 4500)


class JsonTest(ProgramTest):
    def test_the_documented_members(self):
        self.write(
            "api.yaml", "regexes:\n  - {id: order, pattern: '^ORD-\\d{6}$', context: schema}"
        )
        report = self.report("api.yaml", "--to=outlines@0.2.14")
        (entry,) = report.pop("entries")
        self.assertEqual(set(report.pop("not_judged").values()), {0})
        self.assertEqual(
            report,
            {
                "format_version": 1,
                "files_without_constraints": 0,
                "constraints": [],
                "findings": [],
                "suppressed": [],
                "unsent": [],
                "errors": [],
            },
        )
        (result,) = entry.pop("results")
        place = {"file": "api.yaml", "line": 2, "column": 27, "pointer": "/regexes/0/pattern"}
        reading = {"pattern": r"^ORD-\d{6}$", "context": "schema", "from": "ecma"}
        self.assertEqual(entry.pop("fix")["pattern"], "^ORD-[0-9]{6}$")
        self.assertIsNone(entry.pop("fix_obstacle"))
        self.assertEqual(entry, {"id": "order", **place, **reading})
        self.assertEqual((result["target"], result["verdict"]), ("outlines@0.2.14", "wider"))
        (witness,) = result["witnesses"]
        self.assertEqual(witness["kind"], "gained")
        self.assertRegex(witness["text"], r'^"ORD-\d{6}"$')
        self.assertFalse(witness["text"].isascii())
        (finding,) = result["findings"]
        self.assertEqual(
            (finding["rule"], finding["severity"], finding["span"]),
            ("digit-class", "warning", [5, 7]),
        )

    def test_a_hidden_pattern_is_a_top_level_finding(self):
        (finding,) = self.report(self.write("s.json", HIDDEN), "--to=outlines")["findings"]
        self.assertEqual(
            [finding[key] for key in ("id", "keyword", "line", "column", "severity")],
            ["s.json#/pattern", "pattern", 1, 21, "error"],
        )

    def test_any_pattern_comes_back_unchanged(self):
        patterns = ["\0", '"\\\\', "[\ud800-\udbff]", "\U0001f600\u2028\x7f"]
        self.write("i.json", {"regexes": [{"pattern": pattern} for pattern in patterns]})
        self.assertEqual(self.entries("pattern", "i.json"), patterns)

    def test_a_file_name_that_is_not_utf8(self):
        (error,) = self.report(b"caf\xe9.json", status=2)["errors"]
        self.assertEqual(error["file"], "caf\ufffd.json")

    def test_a_repeated_pattern_is_judged_in_each_context(self):
        regexes = [{"pattern": "a|b", "context": name} for name in ("regex", "schema", "regex")]
        results = self.entries(
            "results", self.write("i.json", {"regexes": regexes}), "--to=outlines"
        )
        self.assertEqual([only["verdict"] for (only,) in results], ["same", "broken-json", "same"])
