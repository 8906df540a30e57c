"""The manual, the explanations and the examples say what the program does."""

import json
import math
import re

import construct_table
from pages import commands_of, read_page
from support import PROGRAM, ROOT, ProgramTest

OVERVIEW = read_page("man/rxcompat.1")
PAGES = {path.name: read_page(f"man/{path.name}") for path in ROOT.glob("man/*.[1-9]")}
PROFILE_MANUALS = "".join(
    PAGES[f"rxcompat-{name}.5"] for name in ("dialect", "keywords", "sdks", "grammars", "server")
)


def described_options(page):
    """The long options that have an item under OPTIONS, each with its short form or itself."""
    section = page.partition("\n.Sh OPTIONS\n")[2].partition("\n.Sh ")[0]
    options = {}
    for item in re.findall(r"(?m)^\.It (Fl .*)", section):
        for short, name in re.findall(r"(?:Fl (\w) (?:Ar \w+ )?, )?Fl (-[\w-]+)", item):
            options[name] = short or name
    return options


class ManualTest(ProgramTest):
    def test_each_command_has_a_page_with_just_its_options(self):
        commands = commands_of(self.rxcompat("-h").stdout)
        self.assertLessEqual({"check", "audit", "lock", "replay", "completion"}, set(commands))
        shared = described_options(OVERVIEW)
        for name in commands:
            with self.subTest(name):
                self.assertIn(f"\n.It Cm {name}\n", OVERVIEW)
                page = PAGES[f"rxcompat-{name}.1"]
                for heading in ("SYNOPSIS", "EXIT STATUS", "EXAMPLES"):
                    self.assertIn(f"\n.Sh {heading}\n", page)
                listed = "".join(re.findall(r"(?s)this command takes:\n(.*?) \.\n", page)).split()
                described = {option for option, spelling in shared.items() if spelling in listed}
                described |= {"-help", *described_options(page)}
                text = self.rxcompat(name, "-h").stdout
                taken = set(re.findall(r"(?m)^ {2,6}(?:-\w, )?-(-[\w-]+)", text))
                self.assertEqual(taken, described)

    def test_every_page_that_is_referred_to_exists(self):
        for name, page in PAGES.items():
            references = re.findall(r"Xr (rxcompat\S*) (\d)", page)
            self.assertLessEqual({".".join(parts) for parts in references}, set(PAGES), name)

    def test_every_member_of_the_json_output_is_described(self):
        lines = (
            "check corpus/examples --to vllm@0.33/auto,outlines",
            "audit corpus/examples",
            "fix --diff corpus/examples",
            "match -e 'a+?'",
            "compare a '('",
            "dialects",
            "explain dot",
        )
        for line in lines:
            pages = PAGES["rxcompat-json.5"] + PAGES[f"rxcompat-{line.split()[0]}.1"]
            described = set(" ".join(re.findall(r"(?m)^\.(?:It )?Ic (.*)", pages)).split())
            described |= set(re.findall(r"\\\(dq(\w+)\\\(dq: true", pages))
            members = set()
            output = self.shell(f"rxcompat {line} --format json || true", cwd=ROOT).stdout
            json.loads(output, object_hook=members.update)
            self.assertIn("format_version", members)
            self.assertEqual(members - described, set(), line)

    def test_every_key_of_a_lock_is_described(self):
        page = read_page("man/rxcompat-lock.5")
        source = (ROOT / "src/project/lock/read.c").read_text(encoding="utf-8")
        keys = set(re.findall(r'"([\w-]+)"', "".join(re.findall(r"NAMES\([^)]*\)", source))))
        self.assertLessEqual({"decision", "paths", "pattern"}, keys)
        described = " ".join(re.findall(r"(?m)^\.(?:It )?(?:Ic|Cm) (.*)", page)).split()
        self.assertEqual(keys - set(described), set())

    def test_limits_are_those_of_the_program(self):
        header = (ROOT / "src/base/limits.h").read_text(encoding="utf-8")
        defined = {
            name: math.prod(map(int, product.split("*")))
            for name, product in re.findall(r"(RX_\w+) = ([^,]+),", header)
        }
        figures = re.findall(r'\.\\" (RX_\w+)\n\.It ([\d,]+)', "".join(PAGES.values()))
        stated = [(name, int(figure.replace(",", ""))) for name, figure in figures]
        self.assertTrue(defined)
        self.assertCountEqual(stated, defined.items())


def words_under(macro):
    """The words on the lines of the profile manuals that use an mdoc macro."""
    lines = re.findall(rf"^\.(?:.*? )??{macro} (.*)", PROFILE_MANUALS, re.MULTILINE)
    return set(" ".join(lines).split())


def loader_source():
    paths = sorted(ROOT.glob("src/dialect/load_*.c"))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


class ProfileManualTest(ProgramTest):
    def test_every_key_of_the_loader_is_described(self):
        source = loader_source()
        keys = set(re.findall(r'\{"(\w+)", RX_FIELD_', source))
        keys |= set(re.findall(r'RX_OTHER_FIELD\("(\w+)', source))
        keys |= set(
            re.findall(r"(?m)^    (?:RX_FIELD\(rx_\w+, |FIELD\(|CHOICE\(|SEMANTICS\()(\w+)", source)
        )
        self.assertLessEqual({"extends", "match", "json", "anchors", "like", "fold"}, keys)
        self.assertEqual(keys - words_under("Ic"), set())

    def test_every_choice_of_the_loader_is_described(self):
        source = re.sub(r'"\s+"', "", loader_source())
        lists = re.findall(r'(?:\[\] =|CHOICE\(\w+,|CHOICE,|\.\w+\),)\s+"([a-z -]+)"[;),}]', source)
        choices = set(" ".join(lists).split())
        self.assertLessEqual({"raw-safe", "hex-braces", "word-end", "crlf", "search"}, choices)
        self.assertEqual(choices - words_under("Cm"), set())


class ExplainTest(ProgramTest):
    def test_every_rule_is_shown_by_its_example(self):
        listing = self.rxcompat("explain").stdout
        rules = json.loads(self.rxcompat("explain", "--format=json").stdout)["rules"]
        self.assertTrue(rules)
        for name in (rule["name"] for rule in rules):
            with self.subTest(name):
                self.assertRegex(listing, rf"(?m)^{name} ")
                explanation, _, example = self.rxcompat("explain", name).stdout.partition(
                    "\nExample:\n"
                )
                self.assertIn("What to do: ", explanation)
                output = self.shell(example.strip() + " --fail-on never").stdout
                self.assertIn(f"[{name}]: ", output)


class ExamplesTest(ProgramTest):
    def test_the_examples_show_faults_and_sound_patterns(self):
        report = self.report(ROOT / "corpus/examples", "--to=outlines")
        verdicts = {entry["pattern"]: entry["results"][0]["verdict"] for entry in report["entries"]}
        self.assertEqual(verdicts["small|large"], "broken-json")
        self.assertEqual(verdicts["on|once|daily"], "narrower")
        self.assertEqual(verdicts["^[A-Z]{3}$"], "same")
        self.assertIn(
            "/properties/coupon/pattern", [item["pointer"] for item in report["findings"]]
        )


class ConstructTableTest(ProgramTest):
    def test_the_table_is_that_of_the_profiles(self):
        page = read_page("docs/constructs.md")
        self.assertEqual(page, construct_table.render(PROGRAM))
