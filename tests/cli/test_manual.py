"""The manual, the explanations and the examples say what the program does."""

import json
import math
import re

import construct_table
from support import PROGRAM, ROOT, ProgramTest

MANUAL = (ROOT / "man/rxcompat.1").read_text(encoding="utf-8")
PROFILE_MANUAL = (ROOT / "man/rxcompat-dialect.5").read_text(encoding="utf-8")
PROFILE_MANUALS = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("man/*.5"))
EXAMPLE = r'(?m)^\.\\" status (\d)\n\.Dl \$ (.*)'


def plain(roff):
    return roff.replace(r"\(aq", "'").replace(r"\(ha", "^").replace(r"\e", "\\")


class ManualTest(ProgramTest):
    def test_examples_end_with_the_stated_status(self):
        examples = re.findall(EXAMPLE, MANUAL)
        self.assertEqual(len(examples), MANUAL.count("\n.Dl $ "))
        self.assertTrue(examples)
        for status, line in examples:
            with self.subTest(line):
                self.assertEqual(self.shell(plain(line), int(status), cwd=ROOT).stderr, "")

    def test_the_inventory_example_is_read(self):
        text = re.search(r"^regexes:.*?(?=^\.Ed)", MANUAL, re.MULTILINE | re.DOTALL).group()
        self.assertEqual(self.entries("id", self.write("i.yaml", plain(text))), ["order"])

    def test_every_option_of_every_command_is_described(self):
        listing = self.rxcompat("-h").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
        commands = re.findall(r"(?m)^  (\w+)", listing)
        self.assertLessEqual({"check", "audit", "lock", "replay", "completion"}, set(commands))
        for name in commands:
            with self.subTest(name):
                self.assertIn(f"\n.It Cm {name}", MANUAL)
                own = ROOT / f"man/rxcompat-{name}.1"
                pages = MANUAL + (own.read_text(encoding="utf-8") if own.exists() else "")
                items = "\n".join(re.findall(r"(?m)^\.It .*", pages))
                options = re.findall(
                    r"(?m)^ +(?:-\w, )?--([\w-]+)", self.rxcompat(name, "-h").stdout
                )
                self.assertIn("help", options)
                self.assertEqual(set(options) - set(re.findall(r"Fl -([\w-]+)", items)), set())

    def test_the_lock_examples_end_with_the_stated_status(self):
        page = (ROOT / "man/rxcompat-lock.1").read_text(encoding="utf-8")
        examples = re.findall(EXAMPLE, page)
        self.assertEqual(len(examples), page.count("\n.Dl $ "))
        self.assertTrue(examples)
        self.write("schemas/size.json", {"type": "string", "pattern": "small|large"})
        for status, line in examples:
            self.assertEqual(self.shell(plain(line), int(status)).stderr, "")

    def test_the_sample_lock_is_that_of_its_pattern(self):
        page = (ROOT / "man/rxcompat-lock.5").read_text(encoding="utf-8")
        self.write("rxcompat.lock", plain(re.search(r"(?ms)^format_version:.*?(?=^\.Ed)", page)[0]))
        self.write("api.yaml", {"regexes": [{"id": "repeat", "pattern": "on|once"}]})
        self.rxcompat("lock", "--check", "--require-review")

    def test_every_key_of_a_lock_is_described(self):
        page = (ROOT / "man/rxcompat-lock.5").read_text(encoding="utf-8")
        source = (ROOT / "src/lock/read.c").read_text(encoding="utf-8")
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
        stated = {
            name: int(figure.replace(",", ""))
            for name, figure in re.findall(r'\.\\" (RX_\w+)\n\.It ([\d,]+)', MANUAL)
        }
        self.assertTrue(defined)
        self.assertEqual(stated, defined)


def words_under(macro):
    """The words on the lines of the profile manuals that use an mdoc macro."""
    lines = re.findall(rf"^\.(?:.*? )??{macro} (.*)", PROFILE_MANUALS, re.MULTILINE)
    return set(" ".join(lines).split())


def loader_source():
    paths = sorted(ROOT.glob("src/dialect/load_*.c"))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


class ProfileManualTest(ProgramTest):
    def test_the_example_profile_changes_what_it_says(self):
        text = re.search(r"(?ms)^format_version:.*?(?=^\.Ed)", PROFILE_MANUAL).group()
        self.write("profiles/patched.yaml", plain(text))
        line = plain(re.search(r"(?m)^\.Dl \$ (.*)", PROFILE_MANUAL).group(1))
        self.assertIn("no differences", self.shell(line).stdout)
        self.assertIn("[dot]", self.shell(line.replace("patched", "xgrammar"), 1).stdout)
        # As a source, its \h is a blank in a class too, where xgrammar reads a letter.
        arguments = ("--dialect-dir=profiles", "--from=patched", "--to=xgrammar", "-e", r"[\h]")
        ((result,),) = self.entries("results", *arguments)
        witnesses = {witness["kind"]: witness["text"] for witness in result["witnesses"]}
        self.assertEqual(witnesses["gained"], "h")
        self.assertIn(witnesses["lost"], (" ", "\t"))

    def test_every_key_of_the_loader_is_described(self):
        source = loader_source()
        keys = set(re.findall(r'\{"(\w+)", RX_FIELD_', source))
        keys |= set(
            re.findall(
                r"(?m)^    (?:FIELD|CHOICE|OTHER|HANDLING|SEMANTICS)\((?:rx_\w+, )?(\w+)", source
            )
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
        page = (ROOT / "docs/constructs.md").read_text(encoding="utf-8")
        self.assertEqual(page, construct_table.render(PROGRAM))
