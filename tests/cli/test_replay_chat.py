"""What replay makes of streams and reasoning, and what a user may add to its requests."""

import json

from mock_server import event
from replay_support import CHOICE, ReplayTest, facts, trials

MODES = ([], ["--stream"])
OPENING = event("", role="assistant")


class StreamTest(ReplayTest):
    def first(self, answer, *arguments):
        self.server.answer = answer
        return trials(self.record("choice.json", "--stream", *arguments, status=1))[0]

    def test_an_error_event_gives_what_its_status_gives(self):
        self.server.version = "0.33.0"
        for code, outcome in ((400, "rejected"), (422, "rejected"), (500, "server-fault")):
            self.server.answer = lambda reply, code=code: reply.fail(code, "no such regex")
            plain, streamed = (self.record("choice.json", *mode, status=1) for mode in MODES)
            self.assertEqual(streamed["constraints"], plain["constraints"])
            accepted = False if outcome == "rejected" else None
            self.assertEqual(facts(trials(streamed)[0]), (outcome, accepted, None, None, code))

    def test_a_refusal_is_read_however_it_is_spelled(self):
        error = {"message": "no", "code": 400}
        for text in (
            f"data: {OPENING}\n\ndata: {json.dumps({'error': error})}\n\n",
            f"data: {json.dumps({'object': 'error', **error})}\n\n",
            f"data: {json.dumps({'error': {**error, 'code': '400'}})}\n\n",
            f"error: {json.dumps(error)}\n\n",
            json.dumps({"error": error}),
        ):
            with self.subTest(text):
                trial = self.first(lambda reply, text=text: reply.raw(text))
                self.assertEqual(facts(trial), ("rejected", False, None, None, 400))
                self.assertEqual(trial["message"], "no")

    def test_a_stream_that_fails_before_any_text_was_not_accepted(self):
        for answer in (
            lambda r: r.events(),
            lambda r: r.events("[DONE]"),
            lambda r: r.events(OPENING),
            lambda r: r.events(OPENING, json.dumps({"error": {"message": "no", "code": None}})),
            lambda r: r.raw(f"data: {OPENING}\n\nda", missing_bytes=9),
        ):
            self.assertEqual(facts(self.first(answer)), ("server-fault", None, None, None, 200))
        stalled = self.first(lambda r: (r.events(), r.hang()), "--timeout=0.3")
        self.assertEqual(facts(stalled), ("timeout", None, False, None, 200))

    def test_an_error_after_some_text_is_no_refusal_and_no_answer(self):
        error = json.dumps({"error": {"message": "no", "code": 400}})
        for begun in (event("on"), event(reasoning="hm"), event("on", "stop")):
            trial = self.first(lambda reply, begun=begun: reply.events(begun, error, "[DONE]"))
            self.assertEqual(facts(trial), ("interrupted", True, False, None, 200))

    def test_tokens_are_counted(self):
        for mode in MODES:
            self.assertEqual(trials(self.record("choice.json", *mode))[0]["tokens"], 2)


class ReasoningTest(ReplayTest):
    def test_it_is_kept_on_request_and_never_validated(self):
        for names in (["reasoning"], ["reasoning_content"], ["reasoning", "reasoning_content"]):
            fields = dict.fromkeys(names, "Well, hm")
            self.server.answer = lambda reply, fields=fields: reply.say("on", **fields)
            for mode in MODES:
                trial = trials(self.record("choice.json", "--keep-text", *mode))[0]
                self.assertEqual((trial["reasoning"], trial["output"]), ("Well, hm", "on"))
        self.assertIn("= reasoning: Well, hm", self.replay("choice.json", "--keep-text").stdout)
        self.assertNotIn("Well", self.replay("choice.json", "--format=json").stdout)

    def test_an_answer_that_is_all_reasoning_says_so(self):
        for reason, outcome, words in (
            ("length", "interrupted", "token limit while reasoning"),
            ("stop", "schema-violation", "all its text as reasoning"),
        ):
            self.server.answer = lambda r, reason=reason: r.say(None, reason, reasoning="on")
            for mode in MODES:
                trial = trials(self.record("choice.json", *mode, status=1))[0]
                self.assertEqual(trial["outcome"], outcome)
                self.assertIn(words, trial["message"])


class ExtraBodyTest(ReplayTest):
    def test_its_fields_are_sent_saved_and_compared(self):
        extra = {"chat_template_kwargs": {"enable_thinking": False}, "temperature": 0.6, "seed": 7}
        self.replay("choice.json", "--save=a.json", "--extra-body={}")
        run = self.record("choice.json", "--save=b.json", "--extra-body", json.dumps(extra))
        plain, _, first, second = self.server.requests
        self.assertEqual(first, {**plain, **extra, **CHOICE})
        self.assertLessEqual(extra.items(), second.items())
        settings = run["settings"]
        self.assertEqual(json.loads(settings["extra_body"]), extra)
        self.assertEqual((settings["temperature"], settings["seed"]), (0.6, 7))
        text = self.rxcompat("replay", "--compare", "a.json", "b.json").stdout
        self.assertIn("differ in --extra-body: none before", text)

    def test_it_can_replace_the_stream_options(self):
        self.replay("choice.json", "--stream", '--extra-body={"stream_options": null}')
        self.assertIsNone(self.server.requests[0]["stream_options"])

    def test_what_is_refused_says_why_before_anything_is_sent(self):
        cases = {
            "": "one JSON object",
            "[1]": "one JSON object",
            "{} {}": "one JSON object",
            '{"a": False}': "not JSON, at character 7",
            '{"a": NaN}': "a number that JSON lacks",
            '{"seed": -1}': '"seed" must be',
            '{"temperature": "hot"}': '"temperature" must be',
            '{"model": "m"}': "use --model",
            '{"max_completion_tokens": 1}': "use --max-tokens",
            '{"stream_options": {}}': "needs --stream",
            '{"extra_body": {}}': "the object that it holds",
        }
        for name in ("response_format", "structured\\u005foutputs", "guided_regex", "tools"):
            cases[f'{{"top_k": 1, "{name}": null}}'] = "replace the constraint under test"
        for text, words in cases.items():
            with self.subTest(text):
                result = self.replay("choice.json", "--extra-body", text, status=2)
                self.assertIn(words, result.stderr)
        twice = self.replay("choice.json", "--extra-body={}", "--extra-body={}", status=2)
        self.assertIn("given twice", twice.stderr)
        self.assertEqual(self.server.paths, [])
