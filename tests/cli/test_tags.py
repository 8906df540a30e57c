"""Structural tags. What is refused, and which texts pass, was asked of the real backends."""

import json

from support import ProgramTest

NEW, OLD, OLDEST = "xgrammar@0.2.9", "xgrammar@0.2.3", "xgrammar@0.1.29"
GUIDANCE = "guidance@1.9.1"
TEXT = {"type": "any_text"}
FLAG = {"type": "boolean"}
WORD = {"type": "const_string", "value": "a"}


def structures(triggers, *begins, schema=FLAG, end="</f>"):
    made = [{"begin": begin, "schema": schema, "end": end} for begin in begins]
    return {"triggers": triggers, "structures": made}


def of(kind, **members):
    return {"format": {"type": kind, **members}}


def triggered(trigger, **members):
    tags = [{"begin": trigger + ">", "content": WORD, "end": "."}]
    return of("triggered_tags", triggers=[trigger], tags=tags, **members)


TOOLS = structures(["<function="], "<function=a>", "<function=ab>", "<function=c>")
NESTED = structures(["<a", "x<ab"], "<a>", "x<ab>")
NAMED_TOKEN = of("token", token="<x>")

# The target, the tag, and a part of the reason.
REFUSED = [
    (NEW, structures(["<f"], "<g>"), "none of the triggers"),
    (GUIDANCE, structures(["<f"], "<g>"), "none of the triggers"),
    (NEW, structures(["<f", "<g"], "<f>"), "no tag begins with"),
    (NEW, structures(["<f", "<f="], "<f=a>"), "two triggers"),
    (NEW, structures(["<f"]), "`structures` needs a list"),
    (GUIDANCE, structures(["<f"], "<f>", schema=True), "must be an object"),
    (GUIDANCE, structures(["<f a>"], "<f a>"), "special token"),
    (GUIDANCE, {"format": TEXT}, "`format`"),
    (NEW, of("text"), "no such type"),
    (NEW, of("tag", begin="<", content=TEXT, end=""), "must not be empty"),
    (NEW, of("repeat", min=3, max=2, content=WORD), "`max` needs"),
    (NEW, {"format": {"pattern": "a"}}, "no `type`"),
    (OLD, of("json_schema", json_schema={}, style="gemma"), "no such style"),
    (OLDEST, of("star", content=WORD), "this release"),
    (OLDEST, of("sequence", elements=[TEXT, WORD]), "must be the last"),
    (OLDEST, of("or", elements=[TEXT, WORD]), "or none"),
    (OLDEST, of("any_text", excludes=["a"]), "no member but"),
    (OLDEST, of("qwen_xml_parameter", json_schema=FLAG), "XML parameters"),
]

# The target, the tag, texts that it emits, and texts that it does not.
TEXTS = [
    (NEW, TOOLS, ["", "a<function=ab>true</f>b"], ["<function=", "<function=a>1</f>"]),
    (GUIDANCE, TOOLS, ["", "a<function=ab>true</f>b"], ["<function=", "<function=a>1</f>"]),
    (NEW, NESTED, ["x<a", "x<ab>true</f>"], ["x<a>true</f><a"]),
    (GUIDANCE, NESTED, ["x<a>true</f>"], ["x<a", "x<ab>true</f>"]),
    (NEW, triggered("aab"), ["aaab>a."], ["aaab"]),
    (OLD, triggered("aab"), ["aaab"], ["aab"]),
    (NEW, triggered("<f", at_least_one=True), ["<f>a.x"], ["", "x<f>a."]),
    (NEW, triggered("<f", stop_after_first=True), ["x", "x<f>a."], ["<f>a.x"]),
    (NEW, of("tag", begin="(", content=TEXT, end="]]"), ["(a]]", "(]]]"], ["(]]a]]"]),
    (OLDEST, of("tag", begin="(", content=TEXT, end="]]"), ["(a]]"], ["(]]]"]),
    (NEW, of("dispatch", rules=[["<", WORD]], loop=False), ["x", "x<a"], ["<ax", "<b"]),
    (NEW, {"format": {"content": {"value": "a"}}}, ["", "a"], ["aa"]),
]

# The target, the tag, and the rules of its findings.
FINDINGS = [
    (NEW, TOOLS, []),
    (OLDEST, TOOLS, []),
    (GUIDANCE, TOOLS, []),
    (NEW, of("sequence", elements=[TEXT, WORD]), []),
    (NEW, triggered("<call", excludes=["<think>"]), []),
    (NEW, triggered("<call", excludes=["ca"]), ["dead-trigger"]),
    (NEW, of("tag", begin="(", content=triggered("<)")["format"], end=")"), ["dead-trigger"]),
    (GUIDANCE, NESTED, ["dead-trigger"]),
    (GUIDANCE, structures(["<f", "<g"], "<f>"), ["dead-trigger"]),
    (GUIDANCE, structures(["<f>"], "<f>"), ["special-token", "unproved"]),
    (NEW, NESTED, ["misread-grammar"]),
    (NEW, of("repeat", min=2, max=2, content={**TEXT, "excludes": ["é"]}), ["unproved"]),
    (OLDEST, triggered("<f", excludes=["x"]), ["misread-grammar", "unproved"]),
    ("vllm@0.36/guidance", structures(["<f"], "<f>"), ["misread-grammar", "unproved"]),
    ("sglang@1.0/guidance", structures(["<f"], "<f>"), []),
    ("sglang@1.0/xgrammar", structures(["<f"], "<f>", schema=None), []),
    ("sglang@1.0/xgrammar", NAMED_TOKEN, ["special-token"]),
    ("vllm@0.36/xgrammar", NAMED_TOKEN, ["refused-grammar"]),
]


class TagTest(ProgramTest):
    def findings(self, target, tag):
        body = {"response_format": {"type": "structural_tag", **tag}}
        return self.report(self.write("r.json", body), f"--to={target}")["findings"]

    def test_refusals(self):
        for target, tag, reason in REFUSED:
            with self.subTest(target=target, tag=tag):
                found = [f for f in self.findings(target, tag) if f["rule"] == "refused-grammar"]
                self.assertEqual(len(found), 1)
                self.assertIn(reason, found[0]["reason"])

    def test_findings(self):
        for target, tag, rules in FINDINGS:
            with self.subTest(target=target, tag=tag):
                self.assertEqual(sorted({f["rule"] for f in self.findings(target, tag)}), rules)

    def test_texts(self):
        def faults(target, tag, accept, reject):
            entry = {"id": "t", "structural_tag": tag, "accept": accept, "reject": reject}
            report = self.report(
                self.write("i.json", {"structural_tags": [entry]}), f"--to={target}"
            )
            return sum(f["rule"].startswith("example-") for f in report["findings"])

        for target, tag, emitted, others in TEXTS:
            with self.subTest(target=target, tag=tag):
                self.assertEqual(faults(target, tag, emitted, others), 0)
                self.assertEqual(faults(target, tag, others, emitted), len(emitted + others))

    def test_a_part_built_at_run_time_is_not_refused(self):
        for members in ('"triggers": found, "structures": made', "**rest", '"format": {"type": t}'):
            with self.subTest(members):
                code = f'create(response_format={{"type": "structural_tag", {members}}})\n'
                report = self.report(self.write("a.py", code), f"--to={NEW}")
                self.assertEqual({f["severity"] for f in report["findings"]} - {"note"}, set())

    def test_aliases_do_not_multiply_the_work(self):
        nested = f"&a0 {json.dumps(WORD)}"
        for level in range(1, 40):
            nested = f"&a{level} {{type: sequence, elements: [{nested}, *a{level - 1}]}}"
        body = f"response_format: {{type: structural_tag, format: {nested}}}\n"
        report = self.report(self.write("r.yaml", body), f"--to={NEW}")
        self.assertEqual([f["rule"] for f in report["findings"]], ["not-analysable"])
