"""What is proved of the texts of a grammar. Each witness was put to the real backend."""

from support import ProgramTest

ARITHMETIC = """start: sum
sum: sum "+" product | product
product: product "*" factor | factor
factor: "(" sum ")" | NUMBER
NUMBER: /[0-9]+/
"""
LISTS = """root ::= value
value ::= ("[" ws (value ("," ws value)*)? "]" | [0-9]+) ws
ws ::= [ \\n]*
"""


class GrammarTest(ProgramTest):
    def results(self, target, *items):
        """For each grammar its verdict, and the rule, level and witnesses of each finding."""
        items = [each if isinstance(each, dict) else {"grammar": each} for each in items]
        report = self.report("--to", target, self.write("g.json", {"grammars": items}))
        wholes = [each for each in report["constraints"] if each["kind"] == "grammar"]
        return [
            (
                whole["results"][0]["verdict"],
                [
                    (f["rule"], f["severity"], *(w["text"] for w in f["witnesses"]))
                    for f in report["findings"]
                    if f["pointer"].split("/")[2] == str(index)
                ],
            )
            for index, whole in enumerate(wholes)
        ]

    def assert_results(self, target, cases):
        for (grammar, *expected), found in zip(cases, self.results(target, *(c[0] for c in cases))):
            with self.subTest(grammar):
                self.assertEqual(found, (expected[0], expected[1:]))

    def test_a_lexer_that_loses_nothing(self):
        grammars = [
            ARITHMETIC,
            LISTS,
            "start: WORD+\nWORD: /[a-z]+/",
            'start: /a+/ "b" | "aa" "c"',
            # Another way of cutting the text always does.
            'start: /a+/ "a" | /a+/',
            'start: "x: " %json {"type": "object"} "\\nEND"',
            'start: /[α-γ]+/ "я"',
            'start: head "c"\nhead[lazy]: /a.*b/',
        ]
        self.assert_results("guidance", [(each, "same") for each in grammars])

    def test_a_terminal_that_takes_too_much(self):
        rule = "greedy-terminal"
        cases = [
            ('start: TEXT "END"\nTEXT: /[A-Za-z ]+/', "narrower", (rule, "error", "aEND")),
            ('start: "a" "bc" | "abd"', "narrower", (rule, "warning", "abc")),
            # The two share their first byte.
            ('start: /[α-γ]+/ "δ"', "narrower", (rule, "error", "αδ")),
            ('start: /(.|\\n)+/ %json {"type": "object"}', "narrower", (rule, "error", "a{}")),
            (
                'root ::= "(" root ")" | word "s"\nword ::= [a-z]+',
                "narrower",
                (rule, "error", "as"),
            ),
            (
                'start: x "c" | "abef"\nx[lazy]: /a.*b/',
                "narrower",
                (rule, "note", "abef"),
            ),
        ]
        self.assert_results("guidance", cases)

    def test_a_large_count_in_a_terminal(self):
        rule = "greedy-terminal"
        cases = [
            ('root ::= "{" text "}"\ntext ::= "\\"" [^"]{1,65536} "\\""', "same"),
            ('start: DIGITS "."\nDIGITS: /[0-9]/~65536', "same"),
            ('start: WORD "ab"\nWORD: /[a-z]/~1..65536', "narrower", (rule, "warning", "aab")),
            # Only the count keeps the first from taking the digit.
            ('start: DIGITS "1"\nDIGITS: /[0-9]/~5000', "same"),
        ]
        self.assert_results("guidance", cases)
        # A space avoids the loss, which only the least count shows.
        grammar = 'start: A A\nA: /a/~2..5000\n%ignore " "'
        ((_, found),) = self.results("guidance", grammar)
        self.assertEqual({each[1] for each in found if each[0] == rule}, {"note"})

    def test_ignored_text(self):
        (_, swallowed), (_, separable) = self.results(
            "guidance",
            'start: "a" (" " "b" | "c")\n%ignore " "',
            'start: "get" NAME "from" NAME\nNAME: /[a-z]+/\n%ignore " "',
        )
        self.assertIn(("greedy-terminal", "warning", "a b"), swallowed)
        self.assertIn(("greedy-terminal", "note", "getafroma"), separable)
        self.assertEqual({level for _, level, *_ in separable}, {"note"})

    def test_what_is_not_let_off_as_a_note(self):
        words = " | ".join(f'"w{number}"' for number in range(2500))
        cases = {
            'start: row*\nrow: F ("," F)* "\\r\\n"\nF: /[^,\\n]+/': "greedy-terminal",
            'start: "-" | ("\\r" | "A: ") /[a-z ]+/ " done"': "greedy-terminal",
            'start: "get" N "from" ";"\nN: /[a-z][a-z, ]*/\n%ignore /\\s+/': "greedy-terminal",
            'start: text "END"\ntext[lazy]: /[A-Za-z ]+/': "greedy-terminal",
            'start: text "END"\ntext[lazy]: /[a-z]*/': "greedy-terminal",
            f"start: {words}": "refused-grammar",
        }
        for rule, (_, findings) in zip(cases.values(), self.results("guidance", *cases)):
            self.assertIn(rule, [name for name, level, *_ in findings if level != "note"])
        fine = [(f"start: W\nW: {words}", "same")]
        deep = [('root ::= "a" root | "b"', "narrower", ("refused-grammar", "note"))]
        self.assert_results("guidance", fine + deep)

    def test_a_backend_without_a_lexer_has_every_text(self):
        grammars = [ARITHMETIC, LISTS, 'start: TEXT "END"\nTEXT: /[A-Za-z ]+/']
        self.assert_results("xgrammar", [(each, "same") for each in grammars])

    def test_what_no_search_settles_is_unknown(self):
        # Nothing is lost, as each text of the first branch is also one of the second.
        grammar = 'start: "(" start ")" | /a+/ "a" | /a+/'
        self.assert_results("guidance", [(grammar, "unknown", ("unproved", "note"))])

    def test_rules_without_a_text_or_a_use(self):
        cases = [
            ('root ::= "(" root ")"', "unknown", ("empty-rule", "error")),
            ('root ::= "b" | "a" x\nx ::= y\ny ::= "c" y', "unknown", ("empty-rule", "warning")),
            ('root ::= "a"\nother ::= "b"', "same", ("unused-rule", "note")),
        ]
        self.assert_results("llama.cpp", cases)

    def test_a_conversion_that_changes_the_texts(self):
        dot = ('root ::= "a" . "b"', "narrower", ("misread-grammar", "error", "a\nb"))
        self.assert_results("guidance", [dot])
        ((verdict, findings),) = self.results("vllm@0.24/xgrammar", 'start: "a" [b]\nb: "c"')
        self.assertEqual(verdict, "different")
        self.assertEqual({findings[0][:2]}, {("misread-grammar", "error")})
        self.assertIn("ab", findings[0])

    def test_a_plain_call_to_a_server(self):
        source = 'requests.post(url, json={"prompt": "x", "grammar": "root ::= missing"})\n'
        report = self.report("--to", "llama.cpp", self.write("call.py", source))
        self.assertEqual([each["rule"] for each in report["findings"]], ["refused-grammar"])

    def test_examples(self):
        tool = 'start: "f" %json {"type": "array", "items": {"type": "integer"}} "."'
        results = self.results(
            "guidance",
            {"grammar": ARITHMETIC, "accept": ["1+2*(3+4)", "((5))"], "reject": ["1+", "(1"]},
            {"grammar": tool, "accept": ["f[1, 20]."], "reject": ['f["a"].', "f[1]"]},
            {"grammar": ARITHMETIC, "accept": ["1-2"]},
            {"grammar": 'start: "a" "bc" | "abd"', "accept": ["abc", "abd"]},
        )
        found = [[each for each in row if each[0].startswith("example")] for _, row in results]
        contradicted, lost = ("example-contradicted", "error"), ("example-lost", "error", "abc")
        self.assertEqual(found, [[], [], [contradicted], [lost]])

    def test_a_long_chain_of_rules_needs_no_deep_stack(self):
        count = 2000
        rules = "".join(f'r{i}: "(" r{i + 1} ")" | "k{i};"\n' for i in range(count))
        grammar = f'start: r0\n{rules}r{count}: "[" start "]"\n'
        self.assertEqual(self.results("guidance", grammar), [("same", [])])
