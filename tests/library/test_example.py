"""The example of rxcompat(3) builds against an installed library, and runs wherever it is put."""

import json
import platform
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from installed import (
    IS_SANITIZED,
    LIBRARIES,
    ROOT,
    SHARED,
    STATIC,
    build,
    output_of,
    run,
    write_example,
)

SCHEMA = json.dumps(
    {
        "type": "object",
        "properties": {
            "zip": {"type": "string", "pattern": r"^\d{5}$"},
            "user": {"type": "string", "pattern": "^(?!admin)[a-z]+$"},
            "ratio": {"type": "number", "minimum": 0.25, "maximum": 0.75},
            "tags": {"type": "array", "items": {"$ref": "#/$defs/tag"}, "uniqueItems": True},
        },
        "$defs": {"tag": {"enum": ["a", "b"]}},
    }
)
REQUEST = json.dumps(
    {
        "structured_outputs": {"regex": r"[[:digit:]]+\p{L}|a*?b"},
        "tools": [
            {"type": "function", "function": {"name": "f", "parameters": json.loads(SCHEMA)}}
        ],
    }
)
# Its dialect is not among those that the context has loaded.
INVENTORY = json.dumps({"regexes": [{"id": "a", "pattern": r"\pL", "from": "rust"}]})
CAN_REPLACE_MALLOC = platform.libc_ver()[0] == "glibc" and not IS_SANITIZED


class Example(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.directory = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.directory)
        cls.source = write_example(cls.directory)
        cls.stress = build(
            ROOT / "tests/library/stress.c",
            cls.directory / "stress",
            *(f"-I{cls.directory}", "-pthread", *["-DREPLACE_MALLOC"] * CAN_REPLACE_MALLOC),
            static=not SHARED.exists(),
        )

    def assert_is_report(self, printed):
        self.assertRegex(printed, r"(?m)^outlines@\S+: rejected$")
        self.assertRegex(printed, r"(?m)^  /properties/user/pattern: .*\[lookaround\]$")
        self.assertIn("    write ^[0-9]{5}$ (preserves)\n", printed)

    def assert_builds_and_runs(self, static):
        program = build(self.source, self.directory / "example", "-std=c99", static=static)
        self.assertEqual("librxcompat" in output_of("ldd", program), not static)
        done = run(program, SCHEMA)
        self.assertEqual((done.returncode, done.stderr), (1, ""))
        self.assert_is_report(done.stdout)
        self.assertEqual(run(program, '{"type": "boolean"}').returncode, 0)
        self.assertEqual(run(program, '{"type": ').returncode, 2)

    @unittest.skipUnless(SHARED.exists(), "no shared library")
    def test_shared(self):
        self.assert_builds_and_runs(static=False)

    @unittest.skipUnless(STATIC.exists(), "no static library")
    def test_static(self):
        self.assert_builds_and_runs(static=True)

    def test_eight_threads_share_a_context(self):
        for request in (REQUEST, INVENTORY):
            self.assert_is_report(output_of(self.stress, "threads", SCHEMA, request))

    @unittest.skipUnless(CAN_REPLACE_MALLOC, "needs glibc's own malloc")
    def test_each_allocation_fails_in_turn(self):
        self.assert_is_report(output_of(self.stress, "memory", SCHEMA, REQUEST))

    @unittest.skipUnless(CAN_REPLACE_MALLOC, "needs glibc's own malloc")
    def test_each_allocation_fails_in_turn_on_bad_input(self):
        printed = output_of(self.stress, "memory", '{"type": ', "tools: [1, 2]")
        self.assertRegex(printed, r"^1:\d+: ")

    @unittest.skipUnless(CAN_REPLACE_MALLOC, "needs glibc's own malloc")
    def test_each_allocation_fails_in_turn_while_a_check_loads_a_profile(self):
        self.assertIn("same", output_of(self.stress, "memory", '{"type": "null"}', INVENTORY))

    @unittest.skipUnless(CAN_REPLACE_MALLOC, "needs glibc's own malloc")
    def test_each_allocation_fails_in_turn_while_adapting_and_comparing(self):
        unique = '{"type": "array", "uniqueItems": true}'
        for old, new in ((unique, '{"type": "array"}'), ("on|once", "on|once|one")):
            printed = output_of(self.stress, "answers", old, new)
            self.assertRegex(printed, r'"changes": \[\{')
            self.assertRegex(printed, r"(?m)^widens$")

    def test_long_chain_of_references_on_a_small_stack(self):
        chain = {f"d{i}": {"$ref": f"#/$defs/d{i + 1}"} for i in range(450)}
        chain["d450"] = {"type": "string", "pattern": "^(?!admin)[a-z]+$"}
        schema = json.dumps({"$ref": "#/$defs/d0", "$defs": chain})
        self.assertIn("/$defs/d450/pattern: ", output_of(self.stress, "stack", schema))

    def test_locale_with_a_decimal_comma(self):
        # Turkish also has its own idea of the case of i.
        locale = "tr_TR.ISO-8859-9"
        made = shutil.which("localedef") and run(
            "localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.directory / locale
        )
        if not made or made.returncode:
            self.skipTest("needs localedef and the sources of locales")
        printed = output_of(self.stress, "locale", SCHEMA, LOCPATH=self.directory, LC_ALL=locale)
        self.assert_is_report(printed)
        fractions = '{"type": "number", "minimum": 0.75, "maximum": 0.25}'
        printed = output_of(self.stress, "locale", fractions, LOCPATH=self.directory, LC_ALL=locale)
        self.assertIn("rejected", printed)


@unittest.skipIf(IS_SANITIZED, "a sanitizer adds names")
class Names(unittest.TestCase):
    def names(self, *arguments):
        listed = output_of("nm", "--format=posix", *arguments)
        return set(re.findall(r"(?m)^([\w.]+)\S* [A-Za-z]\b", listed))

    def test_just_the_functions_of_the_header_are_exported(self):
        declared = set(re.findall(r"\b(rxc_\w+)\(", (ROOT / "src/rxcompat.h").read_text()))
        libraries = [(SHARED, "-D"), (STATIC, "-g")]
        self.assertTrue(SHARED.exists() or STATIC.exists(), LIBRARIES)
        for library, flag in libraries:
            if library.exists():
                with self.subTest(library.name):
                    self.assertEqual(self.names(flag, "--defined-only", library), declared)

    @unittest.skipUnless(SHARED.exists(), "no shared library")
    def test_nothing_is_imported_that_acts_on_the_process(self):
        imported = self.names("-D", "--undefined-only", SHARED)
        self.assertIn("realloc", imported)
        banned = "abort exit _exit _Exit getenv mallopt setlocale sigaction signal stderr stdout"
        self.assertFalse(imported & {*banned.split(), "printf", "puts", "perror"})
        self.assertEqual([name for name in imported if re.match("rx_|pcre|onig|curl", name)], [])
