"""replay recognises each server and uses its fields. The mock's errors are the real servers'."""

import importlib.util
import json
import unittest

from mock_server import event
from replay_support import KEY, WITH_KEY, ReplayTest, facts, trials

SCHEMA = {"type": "object", "properties": {"a": {"type": "boolean"}}}
TAG = {"type": "structural_tag", "structures": [], "triggers": ["<f>"]}
GRAMMAR = 'root ::= "on"'
INPUTS = {
    "schema": {"structured_outputs": {"json": SCHEMA}},
    "json_object": {"response_format": {"type": "json_object"}},
    "regex": {"structured_outputs": {"regex": 'o"?n'}},
    "choice": {"structured_outputs": {"choice": ["on", "off"]}},
    "grammar": {"structured_outputs": {"grammar": GRAMMAR}},
    "structural_tag": {"response_format": TAG},
}
AS_OPENAI = {
    "schema": {
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "schema": SCHEMA},
        }
    },
    "json_object": INPUTS["json_object"],
}
AS_VLLM = {
    **INPUTS,
    **AS_OPENAI,
    "structural_tag": {
        "structured_outputs": {"structural_tag": json.dumps(TAG, separators=(",", ":"))}
    },
}
SETTINGS = ("model", "messages", "max_tokens", "stream", "temperature", "seed")
UNPARSED = {"type": "string", "pattern": r"^\d$"}


@unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")
class ServerTest(ReplayTest):
    def be_llama(self, build):
        self.server.owner, self.server.pages = "llamacpp", {"/props": {"build_info": build}}

    def be_ollama(self):
        self.server.owner, self.server.pages = "library", {"/api/version": {"version": "0.24.0"}}

    def schema(self, schema):
        return self.write("s.json", {"schemas": [{"schema": schema}]})

    def predictions(self, run):
        keys = ("target", "verdict", "unconstrained", "disagreement")
        return [tuple(map(each.get, keys)) for each in run["constraints"][0]["predictions"]]

    def assert_fields(self, expected, *arguments):
        """A kind that is not expected must not be sent at all."""
        self.server.answer = lambda reply: reply.error(400, "no")
        self.server.requests.clear()
        files = [self.write(f"{kind}.json", body) for kind, body in INPUTS.items()]
        run = self.record(*files, *arguments, status=1)
        bodies, sent = iter(self.server.requests), {}
        for constraint in run["constraints"]:
            for trial in constraint["trials"]:
                if trial["outcome"] != "unsupported":
                    body = next(bodies)
                    sent[constraint["kind"]] = {k: body[k] for k in body if k not in SETTINGS}
        self.assertEqual((sent, list(bodies)), (expected, []))
        self.assertEqual(len(run["constraints"]), len(INPUTS))
        return run["server"]["name"], run["server"]["version"]


class FieldTest(ServerTest):
    def test_vllm(self):
        self.server.version = "0.33.0"
        self.assertEqual(self.assert_fields(AS_VLLM), ("vllm", "0.33.0"))
        self.assertEqual(self.server.paths, ["/v1/models", "/version"])

    def test_an_old_vllm(self):
        self.server.version = "0.10.2"
        guided = {
            "schema": {"guided_json": SCHEMA},
            "json_object": INPUTS["json_object"],
            "regex": {"guided_regex": 'o"?n'},
            "choice": {"guided_choice": ["on", "off"]},
            "grammar": {"guided_grammar": GRAMMAR},
            "structural_tag": AS_VLLM["structural_tag"]["structured_outputs"],
        }
        self.assert_fields(guided)
        self.assertIs(self.record("choice.json", status=1)["settings"]["guided_fields"], True)

    def test_sglang(self):
        about = {"version": "1.0.1", "grammar_backend": "xgrammar"}
        self.server.owner, self.server.pages = "sglang", {"/server_info": about}
        own = {
            "regex": {"regex": 'o"?n'},
            "grammar": {"ebnf": GRAMMAR},
            "structural_tag": {"response_format": TAG},
        }
        self.assertEqual(self.assert_fields({**AS_OPENAI, **own}), ("sglang", "1.0.1"))
        self.says("on")
        names = {"xgrammar": "xgrammar", "llguidance": "guidance", "outlines": "outlines"}
        for about["grammar_backend"], name in names.items():
            ((target, *_),) = self.predictions(self.record("-e", "on"))
            self.assertRegex(target, rf"^sglang@1\.0/{name}@")
        about["grammar_backend"] = "none"
        self.assertEqual(self.predictions(self.record("-e", "on")), [])

    def test_llama_cpp(self):
        self.be_llama("b12651-f5e6915")
        found = self.assert_fields({**AS_OPENAI, "grammar": {"grammar": GRAMMAR}})
        self.assertEqual(found, ("llama.cpp", "b12651-f5e6915"))
        self.assertEqual(self.server.paths, ["/v1/models", "/props"])

    def test_ollama(self):
        self.be_ollama()
        self.assertEqual(self.assert_fields(AS_OPENAI), ("ollama", "0.24.0"))
        self.assertIn("/v1, ollama 0.24.0, model", self.replay("choice.json", status=1).stdout)

    def test_an_unknown_server_gets_those_of_vllm(self):
        self.server.pages = {"/version": {"version": "3.1"}}
        self.assertEqual(self.assert_fields(AS_VLLM), (None, "3.1"))
        self.assertIn("no profile recognises", self.replay("choice.json", status=1).stderr)

    def test_without_an_owner_the_path_of_the_version_decides(self):
        self.server.owner = None
        for path, name in (("/version", "vllm"), ("/api/version", "ollama")):
            self.server.pages = {path: {"version": "0.24.0"}}
            self.assertEqual(
                self.record("--to=outlines", self.schema(SCHEMA), status=1)["server"]["name"], name
            )

    def test_a_move_to_a_server_without_the_field_is_worse(self):
        self.replay("choice.json", "--save=before.json")
        self.be_ollama()
        text = self.replay("choice.json", "--save=after.json", status=1).stdout
        self.assertIn("not sent, as Ollama has no field for a choice", text)
        self.assertIn("predicted for ollama@0.24: rejected\n", text)
        compared = self.rxcompat("replay", "--compare", "before.json", "after.json", status=1)
        self.assertIn("2 worse", compared.stdout)


class FailureTest(ServerTest):
    def test_the_build_of_llama_cpp_is_predicted_for(self):
        builds = {
            "b6170-4227c9b": ["llama.cpp@b6170"],
            "b9230-0123abc": ["llama.cpp@b9222"],
            "b1-3c585b3": ["llama.cpp@b9222"],
            "b1-0123abc": [],
            "b0-unknown": [],
            "": [],
        }
        self.says("{}")
        for build, targets in builds.items():
            self.be_llama(build)
            found = self.predictions(self.record(self.schema({"type": "object"})))
            self.assertEqual([each[0] for each in found], targets, build)

    def test_a_refusal_with_status_500(self):
        unanchored = self.schema({"type": "string", "pattern": "a"})
        cases = (
            (lambda: self.be_llama("b6170-4227c9b"), "JSON schema conversion failed:\nPattern"),
            (self.be_ollama, "invalid JSON schema in format"),
        )
        for become, words in cases:
            become()
            self.server.answer = lambda reply, words=words: reply.error(500, words)
            run = self.record(unanchored, status=1)
            self.assertEqual(facts(trials(run)[0]), ("rejected", False, None, None, 500))
            self.assertEqual(self.predictions(run)[0][1:], ("rejected", False, None))
            self.server.owner, self.server.pages = "other", {}
            run = self.record(unanchored, status=1)
            self.assertEqual(trials(run)[0]["outcome"], "server-fault")

    def test_a_runner_that_stops_is_no_refusal(self):
        self.be_ollama()
        self.server.answer = lambda reply: reply.error(500, "model runner has unexpectedly stopped")
        run = self.record(self.schema(UNPARSED), status=1)
        self.assertEqual(facts(trials(run)[0]), ("server-fault", None, None, None, 500))

    def test_only_a_refusal_speaks_against_an_answer_with_no_constraint(self):
        self.be_llama("b9222-3c585b3")
        for text, status in (('"1"', 0), ("Hello!", 1)):
            self.says(text)
            run = self.record(self.schema(UNPARSED), status=status)
            self.assertEqual(self.predictions(run), [("llama.cpp@b9222", "rejected", True, None)])
        self.assertIn("answered with no constraint", self.replay("s.json", status=1).stdout)
        self.server.answer = lambda reply: reply.error(400, "no")
        self.assertEqual(
            self.predictions(self.record("s.json", status=1))[0][3], "the server rejected it"
        )

    def test_any_object_is_no_constraint_on_one_build(self):
        self.write("o.json", INPUTS["json_object"])
        self.says("{}")
        for build, is_free in (("b6170", False), ("b9222", True), ("b12651", False)):
            self.be_llama(build)
            found = self.predictions(self.record("o.json"))[0][1:3]
            self.assertEqual(found, ("wider" if is_free else "same", is_free))

    def test_an_output_in_an_error_is_kept_only_on_request(self):
        error = f"Failed to parse input at pos 22: Zoë has gout: {KEY}"
        self.server.answer = lambda reply: reply.fail(500, error)
        for owner in ("llamacpp", "a gateway"):
            self.server.owner = owner
            for flags in ([], ["--stream"]):
                run = self.record(self.schema(UNPARSED), *flags, status=1, env=WITH_KEY)
                self.assertEqual(facts(trials(run)[0]), ("interrupted", True, False, None, 500))
                self.assertNotIn("gout", json.dumps(run))
                run = self.record("s.json", "--keep-text", *flags, status=1, env=WITH_KEY)
                self.assertEqual(trials(run)[0]["output"], "Zoë has gout: [hidden]")
        failure = json.dumps({"error": {"message": error, "code": 500}})
        self.server.answer = lambda reply: reply.events(event("Well"), failure)
        self.assertNotIn("gout", self.replay("s.json", "--stream", status=1).stdout)


class OwnProfileTest(ServerTest):
    def profile(self, name, replay=None, **others):
        server = {"replay": replay} if replay else {}
        head = {"format_version": 1, "name": name, "kind": "server", "extends": "vllm@0.33"}
        self.write("own/p.yaml", json.dumps({**head, "server": server, **others}))
        return "--dialect-dir=own"

    def test_a_new_server_needs_only_a_profile(self):
        identity = {"owner": "acme", "version_path": "/about", "backend_member": "engine"}
        replay = {"identity": identity, "fields": {"choice": {"among": [1, "$json"]}}}
        option = self.profile("acme", replay, version="2.0")
        self.server.owner = "acme"
        about = {"version": "2.0.1", "engine": "lm-format-enforcer", "token": "hunter2"}
        self.server.pages = {"/about": about}
        self.assert_fields({"choice": {"among": [1, ["on", "off"]]}}, option)
        run = self.record("choice.json", option, status=1)
        self.assertEqual(self.predictions(run)[0][0], "acme@2.0/lmfe@0.11.3")
        self.assertNotIn("hunter2", json.dumps(run))
        about["engine"] = "none"
        self.assertEqual(self.predictions(self.record("choice.json", option, status=1)), [])
        refused = self.replay("choice.json", option, '--extra-body={"among": 1}', status=2)
        self.assertIn('cannot set "among"', refused.stderr)

    def test_a_fork_is_recognised_only_if_it_says_how(self):
        self.server.version = "0.33.0"
        self.assertEqual(self.assert_fields(AS_VLLM, self.profile("fork"))[0], "vllm")
        option = self.profile("fork", {"identity": {"owner": "vllm", "version_path": "/version"}})
        self.assertEqual(self.assert_fields(AS_VLLM, option)[0], "fork")

    def test_a_release_that_says_nothing_of_replay_gets_the_newest_fields(self):
        server = {"flag": "-b", "backends": {"xgrammar": {}}, "auto": [{"backend": "xgrammar"}]}
        head = {"format_version": 1, "name": "vllm", "version": "0.99", "kind": "server"}
        self.write("own/p.yaml", json.dumps({**head, "server": server}))
        self.server.version = "0.99.0"
        self.assert_fields(AS_VLLM, "--dialect-dir=own")

    def test_faults_in_a_profile(self):
        faults = {
            "'version_path' that starts with /": {"identity": {"version_path": ".invalid/v"}},
            "'x' is not a version": {"older_than": "x"},
            "is not one of": {"fields": {"regexp": {"a": "$text"}}},
            "one member": {"fields": {"regex": {"a": "$text", "b": 1}}},
            "regex needs one value that is $text": {"fields": {"regex": {"a": "$json"}}},
            "schema needs one value": {"fields": {"schema": {"a": ["$json", "$json"]}}},
            "choice needs one value": {"fields": {"choice": {"a": 1}}},
            "needs 'fields'": {"fields": {}},
        }
        for words, replay in faults.items():
            result = self.rxcompat("dialects", self.profile("fork", replay), status=2)
            self.assertIn(words, result.stderr)
