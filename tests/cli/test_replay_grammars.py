"""replay of grammars and structural tags, against the mock server."""

import json

from replay_support import ReplayTest, facts, trials

NESTED = 'root ::= "(" root ")" | "on"'
SCHEMA = {"type": "string", "pattern": "^a+$"}
TAG = {
    "type": "structural_tag",
    "structures": [{"begin": "<f>", "schema": SCHEMA, "end": "</f>"}],
    "triggers": ["<f"],
}


class GrammarTest(ReplayTest):
    def grammar(self, text):
        return self.write("g.json", {"structured_outputs": {"grammar": text}})

    def outcome(self, name, answer, status):
        self.says(answer)
        return trials(self.record(name, status=status))[0]["outcome"]

    def test_an_answer_is_judged_by_the_grammar(self):
        for text in (NESTED, 'start: "(" start ")" | /o[a-z]/'):
            self.assertEqual(self.outcome(self.grammar(text), "((on))", 0), "ok")
            self.assertEqual(self.server.requests[-1]["structured_outputs"], {"grammar": text})
            self.assertEqual(self.outcome("g.json", "((on)", 1), "schema-violation")

    def test_an_answer_is_judged_by_the_tag_and_its_schema(self):
        name = self.write("t.json", {"response_format": TAG})
        self.assertEqual(self.outcome(name, 'So: <f>"aa"</f>.', 0), "ok")
        self.assertEqual(self.outcome(name, 'So: <f>"ab"</f>.', 1), "schema-violation")

    def test_an_answer_that_is_cut_is_not_judged(self):
        self.server.answer = lambda reply: reply.say("((o", "length")
        first = trials(self.record(self.grammar(NESTED), status=1))[0]
        self.assertEqual(facts(first), ("interrupted", True, False, None, 200))

    def test_a_special_token_may_be_left_out_of_the_text(self):
        self.assertEqual(self.outcome(self.grammar('start: <think> "on"'), "on", 1), "unchecked")

    def test_a_witness_is_asked_for(self):
        self.server.answer = lambda reply: reply.say(reply.prompt.splitlines()[-1])
        name = self.grammar('start: WORD "s"\nWORD: /a[as]*/')
        run = self.record(name, "--to=guidance", status=1)
        (lost,) = [trial for trial in trials(run) if trial["name"] == "lost"]
        self.assertRegex(lost["witness"], "^a[as]*s$")
        self.assertEqual((lost["outcome"], lost["appeared"]), ("ok", True))

    def test_a_part_counts_in_the_prediction(self):
        # xgrammar leaves multipleOf out for numbers.
        schema = {"type": "number", "multipleOf": 0.5}
        tag = {**TAG, "structures": [{"begin": "<f>", "schema": schema, "end": "</f>"}]}
        self.says("<f>0.1</f>")
        run = self.record(self.write("t.json", {"response_format": tag}), "--to=xgrammar", status=1)
        ((prediction,),) = [each["predictions"] for each in run["constraints"]]
        self.assertEqual((prediction["verdict"], prediction["disagreement"]), ("wider", None))
        self.assertIn("gained", [trial["name"] for trial in trials(run)])

    def test_a_refusal_is_predicted(self):
        run = self.record(self.grammar('start: "on"'), "--to=llama.cpp")
        (prediction,) = run["constraints"][0]["predictions"]
        self.assertEqual(prediction["verdict"], "rejected")
        self.assertEqual(prediction["disagreement"], "the server accepted it")

    def test_runs_are_compared(self):
        before = self.record(self.grammar(NESTED))
        self.says("off")
        self.write("after.json", self.record("g.json", status=1))
        unchecked = json.loads(json.dumps(before))
        for trial in trials(unchecked):
            trial.update(outcome="unchecked", valid=None, validator=None)
        for run in (before, unchecked):
            self.write("before.json", run)
            arguments = ("--compare", "before.json", "after.json", "--format=json")
            changes = json.loads(self.rxcompat("replay", *arguments, status=1).stdout)["changes"]
            self.assertEqual([each["change"] for each in changes], ["worse", "worse"])
