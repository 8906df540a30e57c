"""Lark grammars. What each release takes, and each text, was put to the real backend."""

import json

from support import ProgramTest

TARGETS = ("guidance@1.9.1", "guidance@1.7.6", "guidance@0.7.30", "xgrammar@0.2.9")
GUIDANCE, XGRAMMAR = TARGETS[0], TARGETS[-1]


def nested(depth):
    return "start: " + "(" * depth + '"a"' + ")" * depth


def chain(length):
    rules = "".join(f'r{i}: "a" r{i + 1}\n' for i in range(length))
    return f'start: r0\n{rules}r{length}: "b"'


# For each of TARGETS, + if it takes the grammar.
ACCEPTANCE = [
    ("++++", '?start: a\n!a: "a" -> alias'),
    ("++++", 'start: "a"\r\n  | "b" // c\r\n# d\r\n'),
    ("++++", "%import common (INT, WS)\n%import common.CNAME -> N\nstart: N INT\n%ignore WS"),
    ("++++", 'start: "a"{2,} ["b"] "0".."9"~2 "k"i /x/is |'),
    ("++++", 'start: %json {"type": "null"} %regex {"substring_chunks": ["a", "b"]}'),
    ("++++", 'start: %lark {\nstart: a\na: "x"\n} a\na: "y"'),
    ("++++", 'start: a b\na[lazy]: /[a-z]*/ ";"\nb[suffix="!", capture="n"]: /.*/'),
    ("++++", "start: <[1-5,7]>"),
    ("++++", nested(28)),
    ("----", 'root: "a"'),
    ("----", "start: missing"),
    ("----", 'start: "a"\nstart: "b"'),
    ("----", 'start: A\nA: "a" B\nB: A?'),
    ("----", 'start: A\nA: a\na: "a"'),
    ("----", "start: A\nA: %json {}"),
    ("----", "start: 'a'"),
    ("----", r'start: "\d"'),
    ("----", r'start: "\ud800"'),
    ("----", 'start: "a\tb"'),
    ("----", '\ufeffstart: "a"'),
    ("----", 'start.2: "a"'),
    ("----", 'start: "a"\n%declare B'),
    ("----", 'start: "a"\n%import python.NAME'),
    ("----", 'start: t{"a"}\nt{x}: x'),
    ("----", 'start: "b".."a"'),
    ("----", 'start: "a"{3,2}'),
    ("----", 'start: "a"*?'),
    ("----", 'start: "a"\n  "b"'),
    ("----", "start: /a/l"),
    ("----", "start: /(a/"),
    ("----", 'start: %json {"type": "null",}'),
    ("----", 'start: %regex {"pattern": "a"}'),
    ("----", "start: @other"),
    ("----", "start: <[5-1]>"),
    ("----", 'start: a\na[stop_capture="s"]: "a"'),
    ("----", 'start: a\na[suffix="x"]: b\nb: "b"'),
    ("----", nested(201)),
    ("+++-", 'start: "a"\nunused: missing /(/'),
    ("+++-", 'start: A\nA: /[a-z]+/ & ~"if"'),
    ("+++-", 'start: "a"\n%llguidance {"no_forcing": true, "other": 1}'),
    ("+++-", 'start: p::0\np::_: "a" p::set_bit(0) %if bit_clear(0) | ""'),
    ("+++-", 'start: %regex {"substring_words": "a b"}'),
    ("+++-", 'start: "é"i'),
    ("+++-", "start: /a b/x"),
    ("+++-", "start: /(?i)a/"),
    ("+++-", 'start: a\na[lazy]: /(ab)+/ "c"'),
    ("+++-", 'start: a\na[stop=""]: /a+/'),
    ("+++-", "start: a\na: a?"),
    ("+---", r'start: "\x41"'),
    ("+---", "start: a\na[max_tokens=0]: missing"),
    ("+--+", 'start: "a"~2..3'),
    ("++-+", "start: <[^7]>"),
    ("---+", 'start: "a"\n  // c\n  | "b"'),
    ("---+", 'start: ("a"\n)'),
    ("---+", 'start: myRule\nmyRule: "a"'),
    ("---+", 'start: "a"{0}'),
    ("---+", 'start: "a"?b\nb: "b"'),
    ("---+", 'start: %lark { start: "a" }'),
    ("---+", 'start: a\na[max_tokens=5]: b\nb: "b"'),
    ("---+", 'start: a\na[max_chars=5]: "a"'),
    ("---+", 'start: "a"\n%grammar_options {"allow_initial_skip": true}'),
    ("---+", 'start: a\ra: "a"'),
    ("---+", nested(29)),
    ("---+", chain(3000)),
]

# The grammar, the text at the place of its refusal, and words of the reason.
CAUSES = [
    ('start: "a" missing "b"', "missing", "missing is not defined"),
    ('start: A\nA: "a" B\nB: "b" A?', "A?", "leads back to itself"),
    ('start: myRule\nmyRule: "a"', "myRule:", "several names"),
    ('start: "a"\n  // c\n  | "b"', '| "b"', "has ended the rule"),
    (r'start: "a\db"', r"\db", "no such escape"),
    ('start: %json {"type": nil}', "nil", "invalid JSON"),
    ('start: a\na: "a"\na: "b"', 'a: "b"', "already defined"),
]

# A backend reads these otherwise than they were meant.
MISREADINGS = [
    (XGRAMMAR, 'start: "a"?B\nB: "b"', ("lost", "b")),
    (XGRAMMAR, 'start: head "."\nhead[suffix="!"]: /.*/s', ("gained", ".")),
    (GUIDANCE, 'start: "a" "b"\n%ignore " "', ("lost", " ab")),
]

READ_AS_MEANT = [
    '%import common.SIGNED_NUMBER -> N\nstart: "[" [N ("," N)*] "]"',
    'start: "select"i " " "0".."9"{1,3}',
    'start: head "."\nhead[lazy]: /[a-z]*/ "!"',
    'start: "<" %regex {"substring_chars": "abc"} ">"',
    'start: %lark {\nstart: a\na: "x"\n} a\na: "y"',
]


class LarkTest(ProgramTest):
    def audit(self, grammars, *targets):
        lines = [json.dumps({"structured_outputs": {"grammar": each}}) for each in grammars]
        name = self.write("requests.jsonl", "\n".join(lines))
        arguments = ("audit", "--format=json", "--fail-on=never", "--to", ",".join(targets), name)
        return json.loads(self.rxcompat(*arguments).stdout)

    def test_each_release_takes_what_the_real_one_takes(self):
        report = self.audit([grammar for _, grammar in ACCEPTANCE], *TARGETS)
        found = [each["results"] for each in report["constraints"] if each["kind"] == "grammar"]
        self.assertEqual(len(found), len(ACCEPTANCE))
        for (expected, grammar), results in zip(ACCEPTANCE, found):
            with self.subTest(grammar[:80]):
                self.assertEqual("".join("-+"[each["accepted"]] for each in results), expected)

    def test_a_refusal_has_its_place_and_cause(self):
        names = [self.write(f"{i}.lark", case[0]) for i, case in enumerate(CAUSES)]
        findings = self.report("--to", GUIDANCE, *names)["findings"]
        for name, (grammar, place, reason) in zip(names, CAUSES):
            with self.subTest(grammar):
                (found,) = [each for each in findings if each["file"] == name]
                rest = grammar.split("\n")[found["line"] - 1][found["column"] - 1 :]
                self.assertEqual(rest[: len(place)], place)
                self.assertIn(reason, found["reason"])

    def test_a_misreading_has_a_witness(self):
        for target, grammar, (kind, text) in MISREADINGS:
            with self.subTest(grammar):
                (found,) = self.audit([grammar], target)["findings"]
                self.assertEqual(found["rule"], "misread-grammar")
                self.assertIn({"kind": kind, "text": text}, found["witnesses"])

    def test_what_is_read_as_meant_has_no_finding(self):
        self.assertEqual(self.audit(READ_AS_MEANT, GUIDANCE, XGRAMMAR)["findings"], [])

    def test_what_is_not_modelled_is_not_called_clean(self):
        grammars = ['start: a\na[stop="x"]: /a*/', "start: a\na[max_tokens=3]: /a/", "start: <[7]>"]
        findings = self.audit(grammars, GUIDANCE, XGRAMMAR)["findings"]
        self.assertEqual([each["rule"] for each in findings], ["unproved"] * 6)

    def test_a_dot_between_slashes_takes_a_line_feed_only_under_s(self):
        entries = self.audit(["start: /a.b/ /a.b/s /[0-9].,/i"], GUIDANCE, XGRAMMAR)["entries"]
        verdicts = [result["verdict"] for each in entries for result in each["results"]]
        self.assertEqual(verdicts, ["same"] * 6)
