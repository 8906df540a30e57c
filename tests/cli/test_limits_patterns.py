"""A pattern past a limit is refused or unknown, in every command."""

import json

from limits_support import MANY, LimitTest

SOURCES = ["ecma", "python", "rust", "pcre2", "re2", "oniguruma"]
BACKENDS = ["xgrammar", "guidance", "outlines", "lmfe"]
OLD = ["xgrammar@0.1.25", "guidance@0.7.30", "outlines@0.1.11", "outlines@0.2.11"]
EVERYWHERE = "--to=" + ",".join([*SOURCES, *BACKENDS, *OLD, "vllm/auto"])
BEYOND = {
    "groups": "(" * MANY,
    "closed groups": "(" * 301 + "a" + ")" * 301,
    "classes": "[" * MANY,
    "length": "a" * (MANY + 1),
    "cube": "((a{1000}){1000}){1000}",
    "optional cube": "((a{0,1000}){0,1000}){0,1000}",
    "count": "a{0,1000001}",
    "required text": "é{40000}è{40000}",
    "33 bits": "a{4294967297}",
    "65 bits": "a{0,18446744073709551617}",
}


class PatternTest(LimitTest):
    def inventory(self, pattern, contexts=("regex", "schema", "key"), **members):
        items = [{"pattern": pattern, "context": context, **members} for context in contexts]
        return self.write("i.json", {"regexes": items})

    def results(self, *arguments):
        output = self.rxcompat("audit", "--format=json", "--fail-on=never", *arguments).stdout
        return [result for entry in json.loads(output)["entries"] for result in entry["results"]]

    def verdicts(self, *arguments):
        return [result["verdict"] for result in self.results(*arguments)]


class BeyondTest(PatternTest):
    def test_no_target_or_context_passes(self):
        for name, pattern in BEYOND.items():
            with self.subTest(name):
                verdicts = set(self.verdicts(EVERYWHERE, self.inventory(pattern)))
                self.assertLessEqual(verdicts, {"unknown", "invalid", "rejected"})

    def test_no_source_passes(self):
        for name, pattern in BEYOND.items():
            items = [{"pattern": pattern, "from": source} for source in SOURCES + BACKENDS]
            # RE2 takes a count of ten digits for text.
            items = [item for item in items if item["from"] != "re2" or "bits" not in name]
            with self.subTest(name):
                verdicts = self.verdicts("--to=ecma", self.write("i.json", {"regexes": items}))
                self.assertLessEqual(set(verdicts), {"unknown", "invalid", "rejected"})

    def test_no_command_passes(self):
        for name in ("groups", "length", "cube", "33 bits"):
            with self.subTest(name):
                path = self.directory / self.inventory(BEYOND[name], ["schema"])
                before = path.read_bytes()
                self.rxcompat("check", "--no-lock", path, status=1)
                self.rxcompat("fix", "--no-lock", "--narrow", path, status=1)
                self.assertEqual(path.read_bytes(), before)
                self.rxcompat("lock", path)
                self.rxcompat("lock", "--check", "--require-review", status=1)
                self.rxcompat("match", "--to=guidance", "-s", "a", path, status=1)

    def test_counts_that_differ_beyond_32_bits_are_not_equal(self):
        arguments = ("compare", "--from=ecma", "a{4294967296}", "a{4294967297}")
        self.assertRegex(self.rxcompat(*arguments, status=1).stdout, "^unknown")

    def test_a_rejection_is_still_told(self):
        """PCRE2 counts to 65,535, and RE2 to 1,000."""
        verdicts = self.verdicts("--to=pcre2,re2,guidance", "-e", "a{1000000}")
        self.assertEqual(verdicts, ["rejected", "rejected", "unknown"])

    def test_open_braces_and_posix_classes(self):
        braces = self.inventory("{" * MANY, ["regex"])
        self.assertEqual(self.verdicts("--to=rust", braces), ["rejected"])
        self.assertIn("limit for a fix", self.rxcompat("fix", "--to=rust", braces, status=1).stdout)
        classes = self.inventory("[[:" * (MANY // 3), ["regex"])
        self.assertEqual(self.verdicts("--from=re2", "--to=re2", classes), ["invalid"])

    def test_an_automaton_that_doubles_with_each_round(self):
        pattern = "(a|b)*a(a|b){40}"
        for result in self.results("--to=outlines,lmfe", "-e", pattern):
            self.assertIn("slow-compile", [finding["rule"] for finding in result["findings"]])
        self.assertEqual(self.verdicts("--to=guidance,xgrammar", "-e", pattern), ["same"] * 2)
        self.assertEqual(len(self.results(EVERYWHERE, self.inventory(pattern))), 3 * 15)
        self.rxcompat("fix", "--narrow", "-e", pattern, status=1)
        result = self.rxcompat("compare", pattern, "(a|b)*b(a|b){40}", status=1)
        self.assertRegex(result.stdout, "^changes")

    def test_nul_and_lone_surrogates(self):
        for pattern in ("a\0b", "\ud800", "[\udc00-\udfff]a"):
            with self.subTest(ascii(pattern)):
                name = self.inventory(pattern)
                self.assertEqual(len(self.results(EVERYWHERE, name)), 3 * 15)
                self.rxcompat("lock", name)
                self.rxcompat("lock", "--check")
        # No Rust string can hold a surrogate.
        name = self.inventory("\ud800", ["regex"])
        self.assertEqual(self.verdicts("--no-lock", "--to=guidance", name), ["rejected"])


class WithinTest(PatternTest):
    def test_real_sizes_are_proved(self):
        words = "|".join(f"w{number:04}x" for number in range(800))
        for pattern in (words, "[a-z]{1,65536}", "é{65536}", "a{150000}", "(a{1,1000}b){1,1000}"):
            with self.subTest(pattern[:20]):
                self.assertEqual(
                    self.verdicts("--to=guidance,xgrammar", "-e", pattern), ["same"] * 2
                )

    def test_where_guidance_gives_up(self):
        """llguidance 1.9.1 fails within 1,000 letters on each that is unknown, and on no other."""
        expected = {
            "[a-z]{1000}": "unknown",
            "[a-z]{1,1000}x": "unknown",
            "^[a-y]*[a-z]{1000}$": "unknown",
            "^(a{1,1000}){1,1000}$": "unknown",
            "[a-z]{400}": "same",
            "^[a-z]{1000}": "same",
            "-[a-z]{1000}": "same",
        }
        found = {
            pattern: self.verdicts("--to=guidance", self.inventory(pattern, ["schema"]))[0]
            for pattern in expected
        }
        self.assertEqual(found, expected)

    def doubted(self, target, context, patterns):
        """Those that are unknown, each for one warning."""
        items = [{"pattern": pattern, "context": context} for pattern in patterns]
        results = self.results(f"--to={target}", self.write("i.json", {"regexes": items}))
        for result in results:
            rules = [(each["rule"], each["severity"]) for each in result["findings"]]
            self.assertEqual(rules.count(("unproved", "warning")), result["verdict"] == "unknown")
        return [each for each, result in zip(patterns, results) if result["verdict"] == "unknown"]

    def test_where_guidance_gives_up_with_the_tokens_of_a_model(self):
        """With GPT-2's tokens, llguidance 1.9.1 fails on the first list, and not on the second."""
        cases = {
            "key": (
                [".{128}", ".{64}", "^.{0,10000}$", "^a.{0,512}$", "^.*a.{12}$", "a" + "." * 12],
                [".{16}", "^.{1,256}$", "^[a-z]{1,5000}$", "^.{1000}$", "[0-9a-f]{40}"],
            ),
            "schema": (
                [".{512}", "[a-m].{16}", "[a-m][a-z]{96}$", r"^e(\S+\s*){128}x"],
                ["^.{128}", "^.{0,10000}$", "https?://.{1,200}", r"^(\S+\s+){0,199}\S+$"],
            ),
            "regex": (
                [".*[a-m].{32}.*", "[a-z]+(.{3}){0,80}[a-m]"],
                ["[a-m].{32}", "[a-z]+.{0,80}"],
            ),
        }
        for context, (fails, works) in cases.items():
            with self.subTest(context):
                self.assertEqual(self.doubted("guidance", context, fails + works), fails)

    def test_where_guidance_goes_through_a_count_beside_another_branch(self):
        """llguidance 1.9.1 fails on a key that starts with #^."""
        pattern = (
            r"(?:.{2}|c\s)(?:\${2}\\|\d|\-*.{1,3})+(?:.|[^a-c\S]?c),"
            r"|(#\^|0[^aa!-~]?#)(#{129,}|)|(?:[K\u0080-\uffff=]_{2,}){0}"
        )
        self.assertEqual(self.doubted("guidance", "key", [pattern, "[a-z]{128}"]), [pattern])

    def test_where_a_large_repeat_of_xgrammar_shares_its_start(self):
        """xgrammar 0.2.9 emits acac, cca, bca and cbab for these, which they forbid."""
        leaks = [
            "^((a|c)*c{1,130}c{1,130})$",
            "^([a-c]{2}|[a-c]c{0,130})$",
            "^([a-c]{1,130}[ab][ab]+|a[ab]{1,130}a*)$",
            "^(c([ab]a{0,130}|[ab]{2})|b)$",
        ]
        apart = ["^[a-z][a-z0-9]{0,255}$", "^(a:[a-z]{1,200}|b:[0-9]+)$", "^(-?[0-9]{1,200})?$"]
        self.assertEqual(self.doubted("xgrammar", "schema", leaks + apart), leaks)

    def test_where_python_raises_an_internal_error(self):
        """CPython 3.11.7 does so for the first on ":яFяA::9"."""
        patterns = [r"(?::(я[^a-za-éа-я]){2}|\w?){1,2}+", "(ab){1,2}+"]
        self.assertEqual(self.doubted("python", "regex", patterns), patterns[:1])

    def test_where_outlines_is_slow_with_the_tokens_of_a_model(self):
        """With GPT-2's tokens, its index takes about a millisecond for each state."""
        for pattern, is_slow in ((r"\w{1,64}", True), ("[a-z]{5000}", True), ("[a-z]{200}", False)):
            (result,) = self.results("--to=outlines", "-e", pattern)
            rules = [finding["rule"] for finding in result["findings"]]
            self.assertEqual("slow-compile" in rules, is_slow, pattern)

    def test_where_pydantic_refuses_a_size(self):
        """pydantic-core 2.50 takes these 209, about 2,000 and about 10,000 times."""
        for item, fits, too_many in ((r"\w", 200, 255), (r"\d", 1500, 2500), (".", 7500, 65536)):
            patterns = [f"--regex={item}{{1,{count}}}" for count in (fits, too_many)]
            self.assertEqual(
                self.verdicts("--from=rust", "--to=rust", *patterns), ["same", "invalid"]
            )
