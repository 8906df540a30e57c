"""Input whose text would be markup, a formula or a command if a format let it through."""

from support import ProgramTest

FILE = "::a b,%41#`é<u>|\n::x.json"
IDS = [
    "=1+1",
    "<script>alert(1)</script>",
    '"><img src=x>&amp;',
    "`a``|b",
    "a\\|b",
    "[x](y) *z*",
    "##[error]x",
    "::error::x",
    "'@x",
]
# Each with how it must be shown. The dot makes xgrammar differ, and so gives a witness.
PATTERNS = {
    "</td></script><b>.": "</td></script><b>.",
    "-@=.": "-@=.",
    "`x`(?:a|b\\|c).": "`x`(?:a|b\\|c).",
    "\x1b\x00\u202e\r\n::error::%0A.": "<U+001B><U+0000><U+202E><U+000D><U+000A>::error::%0A.",
    "##[e].": "##<U+005B>e].",
    "\ud800.": "<U+D800>.",
    " <U+0041>. ": "<U+0020><U+003C>U+0041>.<U+0020>",
}
LONG_PATTERN = "a{500}."
LONG_WITNESS = "a" * 500 + "\n"
HIDDEN = {"type": "string", "pattern": "^[a-z]+$", "maxLength": 5}


class FormatTest(ProgramTest):
    def hostile_file(self):
        entries = [{"id": name, "pattern": "a."} for name in IDS]
        return self.write(FILE, {"regexes": entries + [{"pattern": text} for text in PATTERNS]})

    def output(self, command, form, *arguments, status=0):
        arguments = (command, "--format", form, "--fail-on=never", *arguments)
        return self.rxcompat(*arguments, status=status).stdout

    def assert_inert(self, output):
        """Nothing in it acts on a terminal or in a CI log."""
        self.assertNotRegex(output, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
        self.assertNotRegex(output, r"(?m)^\s*::|##\[")
