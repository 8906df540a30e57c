"""Where grammars are found, and what becomes of the regexes and schemas in them."""

import json
import re
import unittest

from support import ProgramTest

GUIDANCE = "--to=guidance"
LONGEST_GRAMMAR = 16 << 20
PLAIN = 'start: "n=" NUMBER\nNUMBER: /[0-9]+/\n'
GREEDY = 'start: WORDS "STOP"\nWORDS: /[A-Z ]+/\n'
# llguidance has no look-around. The terminal allows b, c and the slash.
LOOKING = 'start: "<" NAME ">"\nNAME: /(?!a)[a-c\\/]/\n'
NEGATED = 'start: "v: " %json {"type": "string", "not": {"const": "x"}}\n'


def request(**fields):
    return {"model": "m", "messages": [], **fields}


def tag(grammar):
    return {"type": "structural_tag", "format": {"type": "grammar", "grammar": grammar}}


class GrammarTest(ProgramTest):
    def findings(self, *arguments):
        """The file, line, column and rule of each warning and error."""
        text = self.rxcompat("check", "--format=concise", "--fail-on=never", *arguments).stdout
        return re.findall(r"(?m)^(.+?):(\d+):(\d+): \w+\[(.+?)\]", text)

    def faults(self, *arguments):
        """The rule of each, with the rest of the line from its place on."""
        return [
            (rule, self.read(name).splitlines()[int(line) - 1][int(column) - 1 :])
            for name, line, column, rule in self.findings(*arguments)
        ]

    def read(self, name):
        return (self.directory / name).read_text(encoding="utf-8")

    def grammars(self, *arguments, **options):
        inventory = json.loads(self.rxcompat("extract", *arguments, **options).stdout)
        return [item["grammar"] for item in inventory.get("grammars", [])]

    def holders(self, grammar):
        """The same grammar under no, one and two layers of escapes."""
        body = request(structured_outputs={"grammar": grammar})
        block = "".join(f"      {line}\n" for line in grammar.splitlines())
        return [
            self.write("a.lark", grammar),
            self.write("b.json", body),
            self.write("c.json", {"body": json.dumps(body)}),
            self.write("d.yaml", f"grammars:\n  - grammar: |\n{block}"),
            self.write("e.py", f"G = r'''{grammar}'''\nStructuredOutputsParams(grammar=G)\n"),
            self.write("f.ts", f"llama.createGrammar({{grammar: {json.dumps(grammar)}}});\n"),
        ]


class FileTest(GrammarTest):
    def test_every_encoding_gives_the_same_place(self):
        crlf = LOOKING.replace("\n", "\r\n")
        for data in (LOOKING.encode("utf-8-sig"), crlf.encode("utf-16"), LOOKING[:-1].encode()):
            (finding,) = self.findings(GUIDANCE, self.write("g.LARK", data))
            self.assertEqual(finding, ("g.LARK", "2", "8", "lookaround"))

    def test_standard_input_is_told_by_its_text(self):
        for text in (PLAIN, NEGATED, "# digits\nroot ::= [0-9]+\n"):
            self.assertEqual(self.grammars("-", input=text), [text])
        self.assertEqual(self.entries("pattern", "-", input="start: 1\nguided_regex: a+\n"), ["a+"])

    def test_a_walk_skips_and_counts_the_grammars_of_other_tools(self):
        self.write("iso.ebnf", 'digit = "0" | "1";\n')
        self.write("calc.lark", GREEDY)
        self.write("calc.py", 'from lark import Lark\nLark.open("calc.lark")\n')
        self.write("mycalc.lark", PLAIN)
        self.write("ours.ebnf", 'root ::= "a"\n')
        self.assertEqual(self.grammars("."), [PLAIN, 'root ::= "a"\n'])
        self.assertEqual(self.report(".")["not_judged"]["foreign_grammar_files"], 2)
        self.assertEqual(self.grammars("calc.lark"), [GREEDY])
        self.rxcompat("check", GUIDANCE, "--force-exclude", "calc.lark")
        self.write("send.py", 'import vllm\nopen("calc.lark")\n')
        self.assertIn(GREEDY, self.grammars("."))

    def test_an_inventory_is_printed_and_read_back(self):
        item = {"id": "n", "accept": ["n=1", "n="], "prompt": "Count.", "grammar": PLAIN}
        tagged = {"id": "t", "structural_tag": tag('root ::= "a"')}
        given = {"schemas": [], "regexes": [], "grammars": [item], "structural_tags": [tagged]}
        self.write("i.json", given)
        self.assertEqual(json.loads(self.rxcompat("extract", "i.json").stdout), given)
        self.write("i.json", {"grammars": [item]})
        ((rule, place),) = self.faults(GUIDANCE, "i.json")
        self.assertTrue(rule.startswith("example-") and place.startswith('n="]'), (rule, place))
        self.write("i.json", {"grammars": [{"grammar": PLAIN, "acept": []}]})
        self.assertIn("'accept'", self.rxcompat("check", "i.json", status=2).stderr)


class CodeTest(GrammarTest):
    def test_calls_of_libraries(self):
        calls = """xgr.GrammarCompiler(t).compile_grammar(%s); c.compile_lark(%s)
xgr.Grammar.from_ebnf(%s); llguidance.grammar_from("lark", %s); M.grammar_from_lark(%s)
LlamaGrammar.from_string(%s); outlines.types.CFG(%s); GuidedDecodingParams(grammar=%s)
"""
        texts = [f'root ::= "{number}"' for number in range(8)]
        head = "import xgrammar as xgr, llguidance, llama_cpp, outlines\n"
        self.write("a.py", head + calls % tuple(map(repr, texts)))
        self.assertEqual(self.grammars("a.py"), texts)
        self.write("a.py", 'import nltk\ncompile_grammar("S -> NP")\nCFG("S -> NP")\n')
        self.assertEqual(self.grammars("a.py"), [])

    def test_another_root_is_not_judged(self):
        self.write(
            "a.py", "import xgrammar\nc.compile_grammar('s ::= \"a\"', root_rule_name='s')\n"
        )
        report = self.report("a.py")
        self.assertEqual((report["findings"], report["not_judged"]["runtime_constraints"]), ([], 1))

    def test_dedent_and_strip(self):
        lines = "".join(f"    {line}\n" for line in LOOKING.splitlines())
        code = f"import textwrap\nG = textwrap.dedent(r'''\n{lines}  ''').strip()\n"
        code += "StructuredOutputsParams(grammar=G)\n"
        self.assertEqual(self.grammars(self.write("a.py", code)), [LOOKING.strip()])
        self.assertEqual(self.faults(GUIDANCE, "a.py"), [("lookaround", "(?!a)[a-c\\/]/")])
        self.rxcompat("fix", GUIDANCE, "a.py", status=1)
        self.assertEqual(self.read("a.py"), code)

    def test_a_server_does_not_enforce_a_custom_tool(self):
        for syntax, definition in (("lark", LOOKING), ("regex", "(?!a)[a-c]")):
            given = {"syntax": syntax, "definition": definition}
            flat = {"type": "custom", "name": "f", "format": {"type": "grammar", **given}}
            inner = {"name": "f", "format": {"type": "grammar", "grammar": given}}
            self.write("r.json", {"model": "m", "input": "x", "tools": [flat]})
            self.write("c.json", request(tools=[{"type": "custom", "custom": inner}]))
            rules = [rule for rule, _ in self.faults(GUIDANCE, "r.json", "c.json")]
            self.assertEqual(rules, ["lookaround"] * 2)
            for server in ("--to=vllm", "--to=sglang"):
                rules = [rule for rule, _ in self.faults(server, "r.json")]
                self.assertEqual(rules, ["unconstrained-tool"])


class PartTest(GrammarTest):
    def test_a_regex_is_placed_and_fixed_through_every_layer(self):
        names = self.holders(LOOKING)
        found = self.faults(GUIDANCE, *names)
        self.assertEqual([(rule, at[:5]) for rule, at in found], [("lookaround", "(?!a)")] * 6)
        self.rxcompat("fix", GUIDANCE, *names)
        (fixed,) = set(self.grammars(*names))
        self.assertRegex(fixed, r'\Astart: "<" NAME ">"\nNAME: /([^/\\]|\\.)+/\n\Z')
        pattern = fixed.split("NAME: /")[1][:-2]
        self.assertEqual([c for c in "abcd/\\" if re.fullmatch(pattern, c)], list("bc/"))

    def test_a_grammar_within_a_tag_has_parts_too(self):
        nested = json.dumps(tag("start: /(?!a)[ab]/"))
        self.write("a.json", request(structured_outputs={"structural_tag": nested}))
        (entry,) = self.report("a.json")["entries"]
        self.assertTrue(self.read("a.json")[entry["column"] - 1 :].startswith("(?!a)[ab]/"))

    def test_flags_count_in_a_fix(self):
        self.rxcompat("fix", GUIDANCE, self.write("a.lark", "start: /(?!a)[a-c]/i\n"))
        _, pattern, flags = self.read("a.lark").strip().split("/")
        allowed = re.compile(pattern, re.I if flags == "i" else 0)
        self.assertEqual([c for c in "abcdABCD" if allowed.fullmatch(c)], list("bcBC"))

    def test_a_look_at_the_next_terminal_is_not_fixed_away(self):
        grammar = "start: /[ab](?!c)/ /[cd]/\n"
        result = self.rxcompat("fix", GUIDANCE, "--narrow", self.write("a.lark", grammar), status=1)
        self.assertIn("beside the terminal", result.stdout)
        self.assertEqual(self.read("a.lark"), grammar)

    def test_a_keyword_is_placed_through_every_layer(self):
        found = self.faults(GUIDANCE, *self.holders(NEGATED))
        self.assertEqual([at.lstrip('\\"')[:3] for _, at in found], ["not"] * 6)

    def test_patterns_and_keywords_of_a_schema_are_fixed(self):
        members = {
            "a": {"type": "string", "pattern": "^(?!a)[a-c]$"},
            "b": {"enum": [1, 2], "not": {"const": 1}},
        }
        schema = {"type": "object", "properties": members, "additionalProperties": False}
        names = self.holders(f'start: "v" %json {json.dumps(schema)} "." // end\n')
        self.rxcompat("fix", GUIDANCE, *names)
        (fixed,) = set(self.grammars(*names))
        text = fixed.removeprefix('start: "v" %json ').removesuffix(' "." // end\n')
        members = json.loads(text)["properties"]
        self.assertEqual([c for c in "abcd" if re.search(members["a"]["pattern"], c)], list("bc"))
        self.assertIn(members["b"], ({"enum": [2]}, {"const": 2}))

    def test_a_rule_that_nothing_uses_fails_nothing(self):
        self.write("a.lark", PLAIN + 'SPARE: /(?=a)b/\nspare: %json {"not": {"const": 1}}\n')
        self.assertEqual(self.faults(GUIDANCE, "a.lark"), [])

    def test_each_use_of_a_constant_has_its_parts(self):
        code = f"G = {LOOKING!r}\nf(guided_grammar=G)\nStructuredOutputsParams(grammar=G)\n"
        found = self.faults("--to=vllm/guidance", self.write("a.py", code))
        self.assertEqual(sorted(rule for rule, _ in found), ["ignored-field", "lookaround"])


class ResultTest(GrammarTest):
    def test_a_comment_of_the_grammar_ignores_a_finding(self):
        for sign in ("#", "//"):
            grammar = LOOKING.replace("NAME:", f"{sign} rxcompat: ignore[lookaround]\nNAME:")
            self.rxcompat("check", GUIDANCE, *self.holders(grammar))
        self.write("a.lark", 'start: "# rxcompat: ignore[lookaround]" /(?!a)[ab]/\n')
        self.rxcompat("check", GUIDANCE, "a.lark", status=1)

    def test_only_an_unknown_verdict_is_not_judged(self):
        self.assertEqual(
            self.report(GUIDANCE, self.write("a.lark", PLAIN))["not_judged"]["grammars"], 0
        )
        self.write("a.lark", PLAIN + "// " + "x" * LONGEST_GRAMMAR)
        self.assertEqual(self.report(GUIDANCE, "a.lark")["not_judged"]["grammars"], 1)
        table = self.rxcompat("audit", GUIDANCE, "--format=csv", "a.lark").stdout
        self.assertIn("unknown", table)
        self.assertNotIn("enforced", table)

    def test_a_lock_holds_a_finding_until_the_grammar_changes(self):
        self.write("a.lark", GREEDY)
        self.rxcompat("check", GUIDANCE, "a.lark", status=1)
        self.rxcompat("lock", GUIDANCE, "a.lark")
        self.write("a.lark", GREEDY.replace("\n", "\r\n"))
        self.rxcompat("lock", "--check")
        self.write("a.lark", GREEDY.replace("STOP", "END"))
        self.rxcompat("lock", "--check", status=1)

    def test_adapt_points_to_fix(self):
        result = self.rxcompat("adapt", self.write("a.lark", PLAIN), status=2)
        self.assertIn("rxcompat fix", result.stderr)

    def test_adapt_leaves_a_grammar_whose_part_has_a_fault(self):
        grammar = NEGATED.replace('"v: "', "/(?!a)[ab]/")
        self.write("r.json", request(structured_outputs={"grammar": grammar}))
        result = self.rxcompat("adapt", GUIDANCE, "r.json", status=1)
        self.assertEqual(result.stdout, self.read("r.json"))
        self.assertIn("check    /structured_outputs/grammar: ", result.stderr)


if __name__ == "__main__":
    unittest.main()
