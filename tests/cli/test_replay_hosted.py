"""replay against mocks of the hosted APIs."""

import importlib.util
import json
import sys
import unittest

from mock_hosted import MockApi
from replay_support import ReplayTest, facts, trials
from support import ENVIRONMENT

KEYS = {
    "OPENAI_API_KEY": "sk-proj-Qw7Er8Ty9Ui0Op1As2Df",
    "ANTHROPIC_API_KEY": "sk-ant-Zx3Cv4Bn5Mm6Lk7Jh8Gf",
    "GEMINI_API_KEY": "AIzaPo9Iu8Yt7Re6Wq5Mn4Bv",
    "RXCOMPAT_API_KEY": "own-Hj2Kl3Gf4Ds5",
}
APIS = ("openai", "anthropic", "gemini")
SCHEMA = {
    "type": "object",
    "properties": {"n": {"type": "integer"}},
    "required": ["n"],
    "additionalProperties": False,
}
OPEN = {key: value for key, value in SCHEMA.items() if key != "additionalProperties"}
GOOD = '{"n": 1}'
ADDRESSES = {
    "openai": ("/v1/chat/completions", "authorization", "Bearer " + KEYS["OPENAI_API_KEY"]),
    "anthropic": ("/v1/messages", "authorization", "Bearer " + KEYS["ANTHROPIC_API_KEY"]),
    "gemini": ("/v1beta/models/m:generateContent", "x-goog-api-key", KEYS["GEMINI_API_KEY"]),
}


@unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")
class HostedTest(ReplayTest):
    def use(self, api, answer=lambda reply: reply.say(GOOD), schema=SCHEMA):
        if not hasattr(self, "api"):
            self.other, self.server = self.server, MockApi()
            self.addCleanup(self.server.close)
        self.server.speak(api)
        self.api, self.server.answer = api, answer
        self.write("s.json", schema)

    def ask(self, *arguments, url=None, model=("--model", "m"), **options):
        common = ("--to", self.api, "--url", url or self.server.url, "--python", sys.executable)
        env = {**ENVIRONMENT, **KEYS}
        return self.rxcompat("replay", "s.json", *common, *model, *arguments, env=env, **options)

    def run_of(self, *arguments, **options):
        return json.loads(self.ask("--format=json", *arguments, **options).stdout)

    def in_turn(self, *answers):
        rest = iter(answers)
        return lambda reply: next(rest)(reply)

    def test_a_schema_goes_in_the_field_of_each_api_with_its_key_alone(self):
        answer = {"name": "answer", "strict": True, "schema": SCHEMA}
        bodies = {
            "openai": {
                "max_completion_tokens": 512,
                "response_format": {"type": "json_schema", "json_schema": answer},
            },
            "anthropic": {
                "max_tokens": 512,
                "output_config": {"format": {"type": "json_schema", "schema": SCHEMA}},
            },
            "gemini": {
                "generationConfig": {
                    "maxOutputTokens": 512,
                    "responseMimeType": "application/json",
                    "responseJsonSchema": SCHEMA,
                }
            },
        }
        for api, (path, header, key) in ADDRESSES.items():
            with self.subTest(api):
                self.use(api)
                run = self.run_of()
                self.assertEqual({facts(t) for t in trials(run)}, {("ok", True, True, True, 200)})
                self.assertEqual(trials(run)[0]["tokens"], 7)
                self.assertEqual(set(self.server.paths), {path})
                headers = self.server.authorizations[0]
                self.assertEqual(headers.pop(header), key)
                self.assertFalse([key for key in KEYS.values() if key in str(headers)])
                self.assertEqual("anthropic-version" in headers, api == "anthropic")
                shared = ("model", "messages", "contents", "stream")
                body = {k: v for k, v in self.server.requests[0].items() if k not in shared}
                self.assertEqual(body, bodies[api])

    def test_what_the_helper_of_an_sdk_makes_of_a_schema_is_sent(self):
        self.use("openai", schema={"type": "object", "properties": SCHEMA["properties"]})
        self.run_of("--sdk", "python")
        self.assertEqual(
            self.server.requests[0]["response_format"]["json_schema"]["schema"], SCHEMA
        )

    def test_a_listed_tool_is_sent_as_a_tool_and_its_streamed_call_is_validated(self):
        def answer(reply):
            reply.say(GOOD if len(reply.server.requests) == 1 else '{"n": "x"}')

        tools = {
            "openai": {"type": "function", "function": {"name": "count", "parameters": OPEN}},
            "anthropic": {"name": "count", "input_schema": OPEN},
            "gemini": {"functionDeclarations": [{"name": "count", "parameters": OPEN}]},
        }
        for api in APIS:
            with self.subTest(api):
                self.use(api, answer, {"tools": [{"name": "count", "inputSchema": OPEN}]})
                run = self.run_of("--stream", status=1)
                outcomes = [trial["outcome"] for trial in trials(run)]
                self.assertEqual(outcomes[:2], ["ok", "schema-violation"])
                body = self.server.requests[0]
                self.assertEqual(body["tools"], [tools[api]])
                self.assertIn("toolConfig" if api == "gemini" else "tool_choice", body)
                self.assertIsNone(run["constraints"][0]["predictions"][0]["disagreement"])

    def test_a_cut_a_models_refusal_and_a_rate_limit_say_nothing_against_the_schema(self):
        def limit_rate(reply):
            reply.error(429, "Slow down")

        answers = (lambda r: r.say("{", "cut"), lambda r: r.say("No", "declined"), limit_rate)
        for api, options in zip(APIS, ([], ["--stream"], ["--stream"])):
            with self.subTest(api):
                self.use(api, self.in_turn(*answers, lambda reply: reply.say(GOOD)))
                self.write("t.json", SCHEMA)
                run = self.run_of("t.json", *options, status=2)
                outcomes = [trial["outcome"] for trial in trials(run)]
                self.assertEqual(outcomes, ["interrupted", "declined", "rate-limited", "ok"])
                self.assertNotIn('"disagreement": "', json.dumps(run))

    def test_a_refusal_counts_only_if_a_plain_schema_is_taken(self):
        self.use("openai", lambda r: r.say("{}") if r.is_control() else r.error(400, "Bad schema"))
        output = self.ask("--save", "a.json", status=1).stdout
        self.assertIn("DISAGREES: the service rejected it", output)
        self.assertEqual(len(self.server.requests), 3)
        self.use("openai", lambda reply: reply.error(400, "This model has no json_schema"))
        run = self.run_of("--save", "b.json", status=1)
        self.assertEqual({facts(t) for t in trials(run)}, {("server-fault", None, None, None, 400)})
        self.assertIsNone(run["constraints"][0]["predictions"][0]["disagreement"])
        self.assertIn("changed", self.rxcompat("replay", "--compare", "a.json", "b.json").stdout)

    def test_the_rule_that_an_answer_speaks_against_is_shown(self):
        self.use("openai", schema=OPEN)
        output = self.ask().stdout
        self.assertIn("rejected  DISAGREES: the service accepted it", output)
        self.assertRegex(output, "speaks against the rule: .*additionalProperties")

    def test_a_refused_key_ends_the_run_and_is_hidden(self):
        for api, status in ("openai", 401), ("gemini", 400):
            with self.subTest(api):
                key = KEYS[f"{api.upper()}_API_KEY"]
                echo = f"API key not valid: {key}, {key[:6]}****{key[-4:]}, ...{key[-4:]}."
                self.use(api, lambda reply, status=status, echo=echo: reply.error(status, echo))
                done = self.ask("--save", "run.json", "--keep-text", status=2)
                self.assertIn("[hidden], [hidden], [hidden].", done.stderr)
                self.assertIn(f"read from {api.upper()}_API_KEY", done.stderr)
                everything = done.stdout + done.stderr + (self.directory / "run.json").read_text()
                self.assertNotIn(key[-4:], everything)
                self.assertNotIn(key[:6], everything)
                self.assertEqual(len(self.server.requests), 1)

    def test_no_redirect_is_followed(self):
        self.use("anthropic", lambda reply: reply.redirect(self.other.url + "/v1/messages"))
        self.assertIn("not followed", self.ask(status=2).stderr)
        self.assertEqual(self.other.paths + self.other.requests, [])

    def test_what_is_refused_before_anything_is_sent(self):
        self.use("gemini")
        url = self.server.url
        extra = '{"generationConfig": {"responseSchema": {}}}'
        for words, arguments, options in (
            # This too would reach the mock, and is not written as a loopback address.
            ("use https", [], {"url": url.replace("127.0.0.1", "0.0.0.0")}),
            ("no query", [], {"url": url + "?key=abcdefgh"}),
            ("--model", [], {"model": ()}),
            ("goes into the path", [], {"model": ("--model", "../m")}),
            ("only target", ["--to", "xgrammar"], {}),
            ("would replace", ["--extra-body", extra], {}),
        ):
            with self.subTest(words):
                self.assertIn(words, self.ask(*arguments, status=2, **options).stderr)
        self.assertEqual(self.server.paths, [])

    def test_settings_are_merged_and_no_child_gets_a_key(self):
        self.use("gemini")
        extra = '{"generationConfig": {"topK": 3}}'
        self.ask("--extra-body", extra, "--validate", "! env | grep _API_KEY=", "--stream")
        config = self.server.requests[0]["generationConfig"]
        self.assertEqual((config["topK"], config["responseJsonSchema"]), (3, SCHEMA))
        self.assertEqual(self.server.paths[0], "/v1beta/models/m:streamGenerateContent?alt=sse")

    def test_another_server_gets_no_vendors_key_whatever_is_configured(self):
        self.write(".rxcompat.yaml", "targets: [openai]")
        env = {**ENVIRONMENT, **KEYS, "RXCOMPAT_API_KEY": ""}
        run = self.record("choice.json", env=env)
        self.assertEqual(set(self.server.authorizations), {None})
        self.assertEqual(run["constraints"][0]["predictions"], [])
