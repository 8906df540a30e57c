"""The csv, markdown and html formats."""

import csv
import io
import re
from html.parser import HTMLParser

from hostile import FILE, HIDDEN, IDS, LONG_PATTERN, PATTERNS, FormatTest

SHOWN_IDS = [name.replace("##[", "##<U+005B>") for name in IDS]
CONFIGURATION = "targets: [guidance]\noverrides: [{paths: [b.yaml], targets: [outlines]}]"
RUNTIME = "from pydantic import Field\nx = Field(pattern=build())\n"


class PerPathTest(FormatTest):
    """The second file has other targets than the first, and a comment that is not needed."""

    def setUp(self):
        super().setUp()
        self.write(".rxcompat.yaml", CONFIGURATION)
        self.write("a.yaml", "regexes: [{pattern: on|once}]")
        self.write(
            "b.yaml", "regexes:\n  - pattern: on|once\n  - pattern: x # rxcompat: ignore[dot]"
        )

    def test_a_verdict_stays_under_its_target(self):
        text = self.output("audit", "markdown", ".")
        cells = [row[3:] for row in markdown_rows(text, "Patterns")[:2]]
        self.assertEqual(cells, [["same", "not checked"], ["not checked", "narrower (warning)"]])
        self.assertEqual(markdown_rows(text, "Totals")[0][2:], ["1 (100%)", "1 (50%)"])
        headings = re.findall(r"CONTEXT +(\w+)@\S+ +PATTERN", self.output("audit", "text", "."))
        self.assertEqual(headings, ["guidance", "outlines"])

    def test_every_format_shows_a_finding_about_a_file(self):
        for form in ("text", "json", "concise", "github", "sarif"):
            self.assertRegex(self.output("check", form, "."), r'(?<!"id": ")unused-ignore')
        for form in ("text", "csv", "markdown", "html"):
            self.assertIn("unused-ignore", self.output("audit", form, "."))


class CsvTest(FormatTest):
    def rows(self, *arguments):
        return list(
            csv.DictReader(io.StringIO(self.output("audit", "csv", *arguments)), strict=True)
        )

    def test_a_row_for_each_pattern_and_target(self):
        rows = self.rows("-e", "on|once", "-e", "a")
        self.assertEqual([row["id"] for row in rows], ["e1"] * 3 + ["e2"] * 3)
        fields = ("pattern", "verdict", "severity", "rules", "lost", "gained")
        self.assertEqual(
            [rows[2][field] for field in fields],
            ["on|once", "narrower", "warning", "leftmost-first", "once", ""],
        )

    def test_no_field_is_a_formula_and_each_can_be_restored(self):
        rows = self.rows(self.hostile_file(), "--to=xgrammar")
        for row in rows:
            for value in row.values():
                self.assertNotRegex(value, r"\A[-=+@\s]")
        self.assertEqual([row["id"].removeprefix("'") for row in rows[: len(IDS)]], SHOWN_IDS)
        patterns = [row["pattern"].removeprefix("'") for row in rows[len(IDS) :]]
        self.assertEqual(patterns, list(PATTERNS.values()))
        self.assertEqual(rows[0]["file"], FILE.replace("\n", "<U+000A>"))

    def test_a_witness_is_whole_and_an_empty_one_is_named(self):
        (row,) = self.rows("-e", LONG_PATTERN, "--to=xgrammar")
        self.assertEqual(row["gained"], "a" * 500 + "<U+000A>")
        (row,) = self.rows("-e", "", "--to=python")
        self.assertEqual(row["pattern"], "<empty string>")

    def test_what_has_no_verdict_is_never_same(self):
        rows = self.rows(self.write("s.json", HIDDEN), self.write("m.py", RUNTIME), "--to=outlines")
        self.assertEqual([row["verdict"] for row in rows], ["ignored", "not analysable"])

    def test_no_patterns_leave_the_heading(self):
        output = self.output("audit", "csv", self.write("i.yaml", "regexes: []"))
        self.assertRegex(output, r"\Aid,file,.*,message,name\n\Z")


def markdown_rows(text, title):
    section = text.split(f"## {title}\n\n")[1].split("\n\n")[0]
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in section.splitlines()]
    return [[cell.strip() for cell in row] for row in rows[2:]]


class MarkdownTest(FormatTest):
    def test_totals_matrix_and_findings(self):
        text = self.output("audit", "markdown", "-e", "on|once", "-e", "a")
        totals = {row[0]: row[2:] for row in markdown_rows(text, "Totals")}
        self.assertEqual(totals["same"], ["2 (100%)", "2 (100%)", "1 (50%)"])
        row = markdown_rows(text, "Patterns")[0]
        self.assertEqual(row[2:], [r"`on\|once`", "same", "same", "narrower (warning)"])
        self.assertIn("\n  - cannot emit: `once`\n", text)

    def test_hostile_text_stays_in_its_cell_and_its_code_span(self):
        text = self.output("audit", "markdown", self.hostile_file(), "--to=xgrammar")
        rows = markdown_rows(text, "Patterns")
        self.assertEqual([len(row) for row in rows], [4] * (len(IDS) + len(PATTERNS)))
        self.assertTrue(rows[IDS.index("`a``|b")][0].endswith(r" ``` `a``\|b ```"))
        self.assertTrue(rows[IDS.index("a\\|b")][0].endswith(r" <code>a\\\|b</code>"))
        prose = re.sub(r"\\.|(`+).*?(?<!`)\1(?!`)|</?code>", "", text)
        self.assertNotRegex(prose, r"[<\[`]")

    def test_an_ignored_pattern_is_not_same(self):
        text = self.output("audit", "markdown", self.write("s.json", HIDDEN), "--to=outlines")
        self.assertEqual(markdown_rows(text, "Patterns")[0][3], "**ignored** (error)")

    def test_an_input_error_is_listed(self):
        self.assertIn("- `missing`: ", self.output("audit", "markdown", "missing", status=2))


class Page(HTMLParser):
    """Each element as (tag, attributes, pieces of its text). Tags must be balanced."""

    def __init__(self, text):
        super().__init__()
        self.elements, self.open = [], []
        self.feed(text)
        assert not self.open, self.open

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs), []))
        if tag not in ("meta", "input"):
            self.open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        for element in self.open:
            element[2].append(data)

    def texts(self, wanted):
        return ["".join(pieces) for tag, _, pieces in self.elements if tag == wanted]

    def marked(self, wanted):
        return [a for tag, a, _ in self.elements if tag == wanted and "data-verdict" in a]


class HtmlTest(FormatTest):
    def page(self, *arguments, status=0):
        return Page(self.output("audit", "html", *arguments, status=status))

    def test_chart_and_matrix(self):
        page = self.page("-e", "on|once", "-e", "a", "--to=guidance,outlines")
        verdicts = [cell["data-verdict"] for cell in page.marked("td")]
        self.assertEqual(verdicts, ["same", "narrower", "same", "same"])
        bars = [bar["title"] for bar in page.marked("div")]
        self.assertEqual(bars, ["same: 2", "same: 1", "narrower: 1"])
        self.assertIn("once", page.texts("code"))

    def test_hostile_text_is_text_and_nothing_is_loaded(self):
        page = self.page(self.hostile_file())
        self.assertLessEqual({*SHOWN_IDS, *PATTERNS.values()}, set(page.texts("code")))
        self.assertIn("<U+202E>", page.texts("mark"))
        self.assertEqual(len(page.texts("script")), 1)
        for tag, attributes, _ in page.elements:
            self.assertNotIn(tag, ("img", "u", "link"))
            self.assertFalse({"src", "href"} & set(attributes))
        self.assertNotRegex(page.texts("style")[0], r"url\(|@import")

    def test_a_long_audit_keeps_every_finding(self):
        name = self.write("i.json", {"regexes": [{"pattern": "a."}] * 1002})
        page = self.page(name, "--to=xgrammar")
        self.assertEqual((len(page.texts("li")), len(page.texts("noscript"))), (1002, 2))

    def test_a_long_witness_is_shortened(self):
        page = self.page("-e", LONG_PATTERN, "--to=xgrammar")
        self.assertLess(max(map(len, page.texts("code"))), 160)

    def test_what_has_no_verdict_is_never_same(self):
        page = self.page(self.write("s.json", HIDDEN), self.write("m.py", RUNTIME), "--to=outlines")
        # The last cell is that of the whole schema.
        for tag, more in (("td", ["ignored"]), ("div", [])):
            verdicts = [item["data-verdict"] for item in page.marked(tag)]
            self.assertEqual(verdicts, ["ignored", "not analysable", *more])

    def test_an_input_error_is_listed(self):
        (item,) = self.page("<missing>", status=2).texts("li")
        self.assertTrue(item.startswith("<missing>: "))
