"""verify of grammars and structural tags, against a mock backend."""

import json
import sys
from pathlib import Path

from support import ENVIRONMENT, PROGRAM, ProgramTest

MOCK = Path(__file__).with_name("mock_xgrammar.py").read_text(encoding="utf-8")
BNF = 'root ::= "on" | "off"'
LARK = 'start: "on" | "off"'


class GrammarTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("site/xgrammar.py", MOCK)
        self.write("site/xgrammar-1.dist-info/METADATA", "Name: xgrammar\nVersion: 0.2.9\n")

    def verify(self, document, texts, *arguments, status, to="xgrammar"):
        environment = {**ENVIRONMENT, "PYTHONPATH": str(self.directory / "site")}
        if texts is not None:
            environment["MOCK_TEXTS"] = json.dumps(texts)
        if isinstance(document, str):
            document = {"structured_outputs": {"grammar": document}}
        command = [PROGRAM, "verify", "--python", sys.executable, "--to", to, *arguments]
        return self.execute([*command, self.write("g.json", document)], status, env=environment)

    def result(self, document, texts, *arguments, **options):
        report = self.verify(document, texts, "--format=json", *arguments, **options).stdout
        ((result,),) = [grammar["results"] for grammar in json.loads(report)["grammars"]]
        return result

    def test_a_walk_finds_a_text_that_the_grammar_lacks(self):
        result = self.result(BNF, ["on", "of"], status=1)
        expected = {"value": "of", "origin": "walk", "model": False, "backend": True}
        self.assertEqual((result["syntax"], result["disagreements"]), ("bnf", [expected]))

    def test_agreement(self):
        text = self.verify(LARK, ["on", "off"], status=0).stdout
        self.assertIn("xgrammar  on 1 grammar and 2 texts: 1 in agreement with the model.", text)

    def test_the_owners_examples(self):
        inventory = {"grammars": [{"grammar": BNF, "accept": ["off"], "reject": ["o"]}]}
        text = self.verify(inventory, ["on"], status=1).stdout
        self.assertIn("only the model allows:    off  [accept]\n", text)
        self.assertIn("cannot emit an accept example:  off\n", text)
        self.assertNotIn("reject", text)

    def test_acceptance_is_compared_both_ways(self):
        text = self.verify(BNF, None, status=1).stdout
        self.assertIn("only the backend rejects the grammar", text)
        undefined = "root ::= missing"
        self.assertIn("only the model rejects", self.verify(undefined, ["a"], status=1).stdout)
        self.assertEqual(self.result(undefined, None, status=0)["verdict"], "agree")

    def test_a_walk_enters_a_tag(self):
        content = {"type": "const_string", "value": "a"}
        tag = {"type": "tag", "begin": "<f>", "content": content, "end": "</f>"}
        request = {"response_format": {"type": "structural_tag", "format": tag}}
        result = self.result(request, ["<f>a</f>", "<f>b</f>"], status=1)
        self.assertEqual([each["value"] for each in result["disagreements"]], ["<f>b</f>"])

    def test_a_backend_that_never_answers(self):
        result = self.result(BNF, "forever", "--timeout=0.2", status=2)
        self.assertEqual((result["verdict"], result["status"]), ("unverified", "timeout"))

    def test_what_the_probe_cannot_do_is_not_tried(self):
        cases = (("vllm@0.24/xgrammar", LARK, "rewrites"), ("xgrammar", "start: <[1]>", "token"))
        for target, grammar, cause in cases:
            result = self.result(grammar, ["on", "off"], status=2, to=target)
            self.assertEqual((result["verdict"], result["status"]), ("unverified", "not-tried"))
            self.assertIn(cause, result["reason"])

    def test_a_server_picks_the_syntax(self):
        result = self.result('start: "::="', None, status=0, to="vllm@0.24/xgrammar")
        self.assertEqual((result["syntax"], result["model"]), ("bnf", "rejected"))
