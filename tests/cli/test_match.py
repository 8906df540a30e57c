"""match: its columns, its samples and its exit status."""

import json
import re

from support import ROOT, ProgramTest


class MatchTest(ProgramTest):
    def entry(self, *arguments, status):
        output = self.rxcompat("match", "--format=json", *arguments, status=status).stdout
        (entry,) = json.loads(output)["entries"]
        return entry

    def answers(self, pattern, text, *arguments, status):
        entry = self.entry("-e", pattern, "-s", text, "--only-given", *arguments, status=status)
        (sample,) = entry["samples"]
        return dict(zip((engine["name"] for engine in entry["engines"]), sample["results"]))

    def texts(self, origin, *arguments, status):
        samples = self.entry(*arguments, status=status)["samples"]
        return [sample["text"] for sample in samples if sample["origin"] == origin]


class MatrixTest(MatchTest):
    def test_each_column_says_what_it_is(self):
        engines = self.entry("-e", "abc", status=0)["engines"]
        self.assertEqual(
            [(engine["name"], engine["kind"]) for engine in engines],
            [(name, "library") for name in ("pcre2", "re2", "oniguruma")]
            + [(name, "model") for name in ("python", "xgrammar", "guidance", "outlines")],
        )
        self.assertRegex(engines[0]["version"], r"^10\.\d+")
        text = self.rxcompat("match", "-e", "abc", "-s", "abc").stdout
        self.assertRegex(text, r"STRING( +library){3}( +model){4} +FROM\n +abc( +match){7} +option")

    def test_disagreements_come_first_and_agreement_is_summarised(self):
        first, *rest = self.entry("-e", "on|once", "-s", "on", status=1)["samples"]
        self.assertEqual((first["text"], first["results"]), ("once", ["match"] * 6 + ["no-match"]))
        self.assertEqual({sample["verdict"] for sample in rest}, {"agree"})
        short = self.rxcompat("match", "-e", "on|once", status=1).stdout
        self.assertIn(f"agree on {len(rest)} more strings, of which they match 1.", short)
        self.assertLess(len(short.splitlines()), 15)
        full = self.rxcompat("match", "-e", "on|once", "--all", status=1).stdout
        self.assertGreater(len(full.splitlines()), len(rest))

    def test_a_regex_matches_the_whole_and_a_schema_searches(self):
        self.assertEqual(set(self.answers("b", "abc", status=0).values()), {"no-match"})
        answers = self.answers("b", "abc", "--context=schema", status=1)
        refusing = [name for name, answer in answers.items() if answer == "no-match"]
        self.assertEqual(refusing, ["xgrammar", "outlines"])

    def test_not_compiling_is_no_answer_and_a_disagreement(self):
        answers = self.answers("(?=a)a", "a", status=1)
        self.assertEqual((answers["pcre2"], answers["re2"]), ("match", "did-not-compile"))
        text = self.rxcompat("match", "-e", "(?=a)a", status=1).stdout
        self.assertRegex(text, r"re2 .*\(library\): did not compile: ")
        self.assertEqual(self.entry("-e", "(", status=1)["verdict"], "invalid")

    def test_a_limit_is_no_answer_and_no_agreement(self):
        arguments = ("-e", "(a|aa)+[bc]", "-s", "a" * 80, "--only-given")
        entry = self.entry(*arguments, status=1)
        self.assertEqual(entry["verdict"], "undecided")
        self.assertEqual(entry["samples"][0]["results"][:2], ["limit", "no-match"])
        self.assertRegex(self.rxcompat("match", *arguments, status=1).stdout, r"\? a+…a+ +limit")

    def test_a_model_may_not_know(self):
        answers = self.answers(r"(a)\1", "aa", status=1)
        self.assertEqual((answers["pcre2"], answers["python"]), ("match", "unknown"))

    def test_what_longer_tokens_allow_is_no_disagreement(self):
        self.assertEqual(
            self.answers("once|on", "once", status=0)["outlines"], "tokenizer-dependent"
        )

    def test_users_text_cannot_control_the_terminal(self):
        output = self.rxcompat(
            "match", "-e", "\x1b[2J(", "-e", "a", "-s", "\x1b[H ", status=1
        ).stdout
        self.assertNotIn("\x1b", output)
        self.assertIn("<U+001B>[H<U+0020>", output)

    def test_unreadable_input_does_not_stop_the_rest(self):
        self.assertIn(
            "1 in agreement", self.rxcompat("match", "no.json", "-e", "a", status=2).stdout
        )


class SampleTest(MatchTest):
    def test_generated_strings_match_and_others_just_miss(self):
        for pattern in (r"[A-C]{3}-[0-9]{2,4}", r"(?=.*[0-9])(?!a)[a-z0-9]{6}", r"([a-z]{2})-\1"):
            with self.subTest(pattern):
                status = int("(" in pattern)
                generated = self.texts("generated", "-e", pattern, status=status)
                self.assertGreater(len(generated), 5)
                self.assertTrue(all(re.fullmatch(pattern, text) for text in generated))
                near = self.texts("near-miss", "-e", pattern, status=status)
                self.assertGreater(sum(not re.fullmatch(pattern, text) for text in near), 10)
        near = self.texts("near-miss", "-e", "a{3,5}", status=0)
        self.assertLessEqual({"aa", "aaaaaa", "aaa\n", "AAA"}, set(near))

    def test_the_seed_is_fixed_for_each_pattern(self):
        output = self.rxcompat("match", "--format=json", "-e", "[a-z]+", "-e", "[a-z]+").stdout
        for entry in json.loads(output)["entries"]:
            self.assertEqual(entry["samples"], self.entry("-e", "[a-z]+", status=0)["samples"])

    def test_a_pattern_that_the_source_refuses_still_gets_matches(self):
        entry = self.entry("-e", r"id-\p{Lu}", status=1)
        self.assertEqual(entry["engines"][3]["status"], "did-not-compile")
        self.assertIn("match", [sample["results"][0] for sample in entry["samples"]])

    def test_huge_repeats_are_not_spelled_out(self):
        pattern = "((a{0}){1000}){1000}b{60000}"
        self.assertEqual(self.texts("generated", "-e", pattern, "--to=python", status=1), [])

    def test_examples_and_witnesses_are_values(self):
        item = {"pattern": r"^\d$", "context": "schema", "accept": ["5"], "reject": ['"5"']}
        name = self.write("i.json", {"regexes": [item]})
        found = [self.texts(origin, name, status=1) for origin in ("accept", "reject", "witness")]
        self.assertEqual(found, [["5"], ['"5"'], ["٣"]])

    def test_the_whole_corpus_is_built_in(self):
        expected = set()
        for path in (ROOT / "corpus/samples").iterdir():
            lines = path.read_text(encoding="utf-8").split("\n")[:-1]
            expected.update(map(json.loads, lines) if path.suffix == ".jsonl" else lines)
        self.assertLessEqual({"", "\r\n", "\0", '"', "中文"}, expected)
        samples = self.entry("-e", "qqq", status=0)["samples"]
        self.assertEqual(expected - {sample["text"] for sample in samples}, set())

    def test_a_file_gives_the_same_samples_however_it_was_saved(self):
        files = {
            "plain.txt": "é \n007\n",
            "windows.TXT": "\ufeffé \r\n\r\n007\r\n\x1a",
            "mac": "é \r \t\r007\r007",
            "wide.txt": "é \r\n007".encode("utf-16"),
            "list.json": ["é ", "007"],
            "lines.jsonl": '"\\u00e9 "\n"007"\n',
            "list.yaml": "- 'é '\n- 007\n",
        }
        for name, content in files.items():
            with self.subTest(name):
                arguments = ("-e", "q", "--only-given", "--samples", self.write(name, content))
                self.assertEqual(self.texts("file", *arguments, status=0), ["é ", "007"])

    def test_a_bad_file_is_refused_at_its_place(self):
        files = {
            "latin.txt": (b"a\ncaf\xe9\n", ":2:4: "),
            "empty.txt": ("\n", "no sample"),
            "nested.json": ('["a", {}]', ":1:7: error: a sample must be a string, not a map"),
            "cut.json": ('["a", "b', "cut.json:1:"),
            "half.json": ('["\\ud800"]', "lone surrogate"),
            "many.txt": ("a\n" * 100001, ":100001:1: error: more than 100000 samples"),
        }
        for name, (content, message) in files.items():
            with self.subTest(name):
                arguments = ("match", "-e", "a", "--samples", self.write(name, content))
                self.assertIn(message, self.rxcompat(*arguments, status=2).stderr)
        self.assertIn("UTF-8", self.rxcompat("match", "-e", "a", "-s", b"\xff", status=2).stderr)
