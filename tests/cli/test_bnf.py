"""EBNF and GBNF. What is accepted, and each witness, was asked of the real engines."""

import json

from support import ProgramTest

TARGETS = [
    "xgrammar@0.2.9",
    "xgrammar@0.1.29",
    "guidance@1.9.1",
    "llama.cpp@b12651",
    "llama.cpp@b9222",
    "llama.cpp@b6170",
]
CONVERTING = "vllm@0.24/xgrammar"

# With a mark for each target: + if it accepts. A crash or a hang is a refusal.
ACCEPTANCE = [
    ('root ::= "a" [b-c]+ | ("d" "e")?', "++++++"),
    ('a ::= "x"', "------"),
    ("root ::= a", "------"),
    ('root ::= "a"\nroot ::= "b"', "--++++"),
    ('root ::= "a" |', "--++++"),
    ('root ::= "a"\n  | "b"', "++----"),
    ('root ::= "a" b ::= "c"', "------"),
    ('root ::= a_b\na_b ::= "x"', "+++---"),
    ('root ::= 1a\n1a ::= "x"', "---+++"),
    ('root ::= true\ntrue ::= "x"', "--++++"),
    ('root ::= a-b aB\na-b ::= "x"\naB ::= "y"', "++-+++"),
    ("root ::= .", "--++++"),
    ("root ::= 'a'", "------"),
    ('root ::= ("a"', "------"),
    ('root ::= "a\nb"', "---+++"),
    (r'root ::= "\["', "---+++"),
    (r'root ::= "\/"', "+-----"),
    (r"root ::= [\-]", "++-+--"),
    (r"root ::= [\d]", "------"),
    (r'root ::= "\u00e9"', "++-+++"),
    (r'root ::= "\x4"', "++----"),
    ('root ::= [z-a] | "a"', "---+++"),
    ("root ::= [^]", "++-+++"),
    ('root ::= "a"+?', "---+++"),
    ('root ::= ("a"+)?', "++-+++"),
    ('root ::= ("a"?)*', "++-++-"),
    ('root ::= ("a" | "")*', "+++---"),
    ('root ::= "a"{0}', "++-+++"),
    ('root ::= "a"{3,2}', "-----+"),
    ('root ::= "a"{2,-1}', "+-----"),
    ('root ::= "a"{2000}', "++++-+"),
    ('root ::= "a"{2001}', "+++--+"),
    ('root ::= ("a"{0,50} "b"){50}', "+++--+"),
    ('root ::= root "a" | "b"', "+++---"),
    ('root ::= a root "x" | "y"\na ::= b\nb ::= ""', "+++---"),
    ('root ::= "a"\nb ::= b{2}', "-++---"),
    ("root ::= <[65]>", "---++-"),
    ("root ::= <[65-66]>", "---+--"),
    ('root ::= a "b"\na ::= "a" (= "b")', "++----"),
    ('root ::= a "b"\na ::= "a" (= "b" | "c")', "------"),
    ('root[capture] ::= "a"', "+-----"),
    ('root[capture=""] ::= "a"', "------"),
    ('root ::= Regex("a+")', "+-----"),
    ('root ::= Regex("(")', "------"),
    ("root ::= Token(65)", "+-----"),
    ('root ::= TagDispatch(("<a>", a))\na ::= "x"', "++----"),
    ('root ::= TagDispatch(("<a>", a), excludes=("<",))\na ::= "x"', "------"),
]

# The text from the caret on, and words of the reason.
REFUSALS = {
    "xgrammar@0.2.9": [
        ('root ::= "a" missing', "missing", "no rule of this name"),
        (r"root ::= [a\d]", r"\d]", "no such escape"),
        ('root ::= "a" ("b" "c"', '("b" "c"', "not closed"),
    ],
    "guidance@1.9.1": [(r'root ::= "a" "\u00e9"', r'"\u00e9"', "leading zeros")],
    "llama.cpp@b12651": [
        ('root ::= "b" | root "a"', 'root "a"', "left recursion"),
        ('root ::= "a"\n| "b"', '| "b"', "ended with the line before"),
        ('root ::= "a"{2001}', "{2001}", "at most 2000"),
    ],
    CONVERTING: [
        ('start: "a" /b+/', "/b+/", "a regex"),
        ('start: "a#b"', '#b"', "for a comment"),
        ('start: "a" -> b', "-> b", "an alias"),
        ('start: root\nroot: "a"', 'root: "a"', "of its own"),
    ],
}

# Texts that the target emits though they were not meant (gained), or cannot emit (lost).
WITNESSES = {
    "xgrammar@0.2.9": [
        (r'root ::= "\x41b"', {("lost", "Ab"), ("gained", "\u041b")}),
        ("root ::= [^a]+", {("gained", "")}),
        ('root ::= "[" (root ("," root)*)? "]" | [0-9]+', set()),
    ],
    "xgrammar@0.2.7": [('root ::= ("a"{2}){1,2}', {("gained", "aaa")})],
    "xgrammar@0.1.29": [
        ('root ::= "Jan" | "Jun" | "Jul"', {("gained", "Jal")}),
        ("root ::= [a\u00e9]", {("lost", "\u00e9")}),
    ],
    "guidance@1.9.1": [
        ("root ::= .", {("lost", "\n")}),
        ('root ::= word "a"\nword ::= [ab]+', {("lost", "aa")}),
        ('root ::= all\nall ::= word "a"\nword ::= [ab]+', set()),
    ],
    "llama.cpp@b12651": [('root ::= "a"{0,2001}', {("gained", "a" * 2002)})],
    CONVERTING: [
        ('start: "a" [b]\nb: "c"', {("lost", "a"), ("gained", "ab")}),
        ('?start: "a" b // one\n  | b\nb: "c"+', set()),
    ],
}


class BnfTest(ProgramTest):
    def judge(self, target, grammars):
        """For each grammar, its line of the file, whether it is accepted, and its findings."""
        fields = [{"grammar": grammar} for grammar in grammars]
        if not target.startswith("llama.cpp"):
            fields = [{"structured_outputs": field} for field in fields]
        lines = [json.dumps({"model": "m", "messages": [], **field}) for field in fields]
        name = self.write("requests.jsonl", "\n".join(lines))
        arguments = ("audit", "--format=json", "--fail-on=never", "--to", target, name)
        report = json.loads(self.rxcompat(*arguments).stdout)
        self.assertEqual(len(report["constraints"]), len(grammars))
        return [
            (
                line,
                constraint["results"][0]["accepted"],
                [f for f in report["findings"] if f["line"] == constraint["line"]],
            )
            for line, constraint in zip(lines, report["constraints"])
        ]

    def test_each_target_accepts_what_the_real_one_does(self):
        for index, target in enumerate(TARGETS):
            judged = self.judge(target, [grammar for grammar, _ in ACCEPTANCE])
            for (grammar, marks), (_, accepted, _) in zip(ACCEPTANCE, judged):
                with self.subTest(target=target, grammar=grammar):
                    self.assertEqual(accepted, marks[index] == "+")

    def test_a_refusal_has_its_place_and_cause(self):
        for target, cases in REFUSALS.items():
            judged = self.judge(target, [case[0] for case in cases])
            for (grammar, rest, words), (line, _, findings) in zip(cases, judged):
                with self.subTest(target=target, grammar=grammar):
                    (found,) = [f for f in findings if f["rule"] == "refused-grammar"]
                    self.assertEqual(line[found["column"] - 1 :].rstrip("}"), json.dumps(rest)[1:])
                    self.assertIn(words, found["reason"])

    def test_a_changed_meaning_has_witnesses(self):
        for target, cases in WITNESSES.items():
            judged = self.judge(target, [case[0] for case in cases])
            for (grammar, expected), (_, _, findings) in zip(cases, judged):
                with self.subTest(target=target, grammar=grammar):
                    found = {(w["kind"], w["text"]) for f in findings for w in f["witnesses"]}
                    self.assertEqual(found, expected)
                    self.assertEqual(bool(findings), bool(expected))

    def test_limits_on_nesting_and_on_chains(self):
        def nested(depth):
            return "root ::= " + '"a" ("b" | ' * depth + '"c"' + ")" * depth

        def chain(length):
            links = "".join(f"r{i} ::= r{i + 1}\n" for i in range(1, length))
            return f'root ::= r1\n{links}r{length} ::= "a"'

        for target, grammars in [
            ("guidance@1.9.1", [nested(28), nested(29)]),
            ("llama.cpp@b12651", [nested(256), nested(257)]),
            ("llama.cpp@b12651", [chain(256), chain(257)]),
        ]:
            with self.subTest(target=target):
                self.assertEqual([each[1] for each in self.judge(target, grammars)], [True, False])
