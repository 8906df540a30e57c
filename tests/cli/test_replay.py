"""replay sends each constraint once, tells the outcomes apart, and saves the run."""

import importlib.util
import json
import os
import pty
import re
import shutil
import signal
import ssl
import subprocess
import sys
import unittest

from mock_server import MockServer, event
from replay_support import CHOICE, KEY, WITH_KEY, ReplayTest, facts, trials
from support import ENVIRONMENT, PROGRAM, ROOT, TIMEOUT

SCHEMA = {
    "type": "object",
    "properties": {"status": {"enum": ["open", "shut"]}},
    "required": ["status"],
}
VALID = '{"status": "open"}'
needs_jsonschema = unittest.skipUnless(importlib.util.find_spec("jsonschema"), "needs jsonschema")


class OutcomeTest(ReplayTest):
    def assert_outcomes(self, cases, *arguments):
        """Each case is a schema of its own, which the server knows by the prompt."""
        schemas = [{"id": name, "schema": SCHEMA, "prompt": name} for name in cases]
        self.server.answer = lambda reply: cases[reply.prompt.split("\n")[0]][0](reply)
        self.server.requests.clear()
        run = self.record(self.write("i.json", {"schemas": schemas}), *arguments, status=1)
        found = {item["id"]: [facts(t) for t in item["trials"]] for item in run["constraints"]}
        self.assertEqual(found, {name: [case[1]] * 2 for name, case in cases.items()})
        # Once for each trial, and never without the constraint.
        sent = [body["response_format"]["json_schema"]["schema"] for body in self.server.requests]
        self.assertEqual(sent, [SCHEMA] * 2 * len(cases))
        return {item["id"]: item["trials"][0] for item in run["constraints"]}

    @needs_jsonschema
    def test_every_outcome_with_and_without_a_stream(self):
        cut = ("interrupted", True, False, None, 200)
        cases = {
            "fine": (lambda r: r.say(VALID), ("ok", True, True, True, 200)),
            "400": (lambda r: r.error(400, "no enum"), ("rejected", False, None, None, 400)),
            "500": (lambda r: r.error(500, "engine dead"), ("server-fault", None, None, None, 500)),
            "429": (lambda r: r.error(429, "busy"), ("server-fault", None, None, None, 429)),
            "length": (lambda r: r.say(VALID, "length"), cut),
            "abort": (lambda r: r.say(VALID, "abort"), cut),
            "error": (lambda r: r.say(VALID, "error"), cut),
            "html": (lambda r: r.raw("<p>hi</p>"), ("server-fault", None, None, None, 200)),
            "hangs up": (lambda _: None, ("server-fault", None, None, None, None)),
            "prose": (lambda r: r.say("Sure!"), ("invalid-json", True, True, False, 200)),
            "wrong": (lambda r: r.say("{}"), ("schema-violation", True, True, False, 200)),
            "shut": (
                lambda r: r.say('{"status": "shut"}'),
                ("business-rule", True, True, True, 200),
            ),
        }
        for flags in ([], ["--stream"]):
            with self.subTest(flags):
                first = self.assert_outcomes(cases, "--validate=grep -q open", *flags)
                self.assertIn("no enum", first["400"]["message"])
                self.assertIn("engine dead", first["500"]["message"])
                for reason in ("length", "abort", "error"):
                    self.assertEqual(first[reason]["finish_reason"], reason)
                self.assertIn("jsonschema", first["fine"]["validator"])

    @needs_jsonschema
    def test_a_stream_that_fails_is_not_validated(self):
        cut = ("interrupted", True, False, None, 200)
        failure = json.dumps({"error": {"message": "grammar failed"}})
        cases = {
            "broken": (lambda r: r.events(event(VALID)), cut),
            "event": (lambda r: r.events(event(VALID), failure, "[DONE]"), cut),
            "named": (lambda r: r.raw(f"data: {event(VALID)}\n\nevent: error\ndata: no\n\n"), cut),
            "garbled": (lambda r: r.events(event(VALID), "{", event(None, "stop")), cut),
            "short": (lambda r: r.raw(f"data: {event(VALID)}\n\nda", missing_bytes=9), cut),
        }
        first = self.assert_outcomes(cases, "--stream")
        self.assertIn("grammar failed", first["event"]["message"])

    def test_a_stream_is_read_however_it_is_spelled(self):
        first, last = event("o"), event("n", "stop")
        plain = f"data: {first}\n\ndata: {last}\n\ndata: [DONE]\n\n"
        spellings = (
            "\ufeff" + plain,
            plain.replace("\n", "\r\n"),
            plain.replace("data: ", ": ping\n\nid: 1\ndata:"),
            plain.replace('"choices":', '"choices":\ndata: '),
            f"data: {first}\n\ndata: {last}",
        )
        for text in spellings:
            with self.subTest(text):
                self.server.answer = lambda reply, text=text: reply.raw(text)
                run = self.record("choice.json", "--stream", "--keep-text")
                self.assertEqual(trials(run)[0]["output"], "on")

    def test_a_stream_that_stalls_was_accepted_and_times_out(self):
        self.server.answer = lambda r: (
            r.say("on") if "long" in r.prompt else (r.events(event("on")), r.hang())
        )
        run = self.record("choice.json", "--stream", "--timeout=1", status=1)
        self.assertEqual(facts(trials(run)[0]), ("timeout", True, False, None, 200))

    def test_a_time_out(self):
        self.server.answer = lambda reply: reply.hang()
        run = self.record("choice.json", "--timeout=1", status=1)
        expected = [("timeout", None, False, None, None)] * 2
        self.assertEqual([facts(trial) for trial in trials(run)], expected)

    def test_a_regex_must_match_all_of_the_output(self):
        self.says("123")
        run = self.record("-e", r"\d{3}", "-e", r"\d{2}", "-e", "(", status=1)
        outcomes = [trial["outcome"] for trial in trials(run)]
        self.assertEqual(outcomes, ["ok"] * 2 + ["schema-violation"] * 2 + ["unchecked"] * 2)

    def test_a_field_that_is_ignored_gets_a_hint(self):
        self.assertNotIn("help:", self.replay("choice.json").stdout)
        self.says("Certainly!")
        text = self.replay("choice.json", status=1).stdout
        self.assertIn("may ignore structured_outputs", text)
        self.assertIn("Ran 2 trials of 1 constraint: 2 schema-violation.", text)

    def test_the_business_rule_gets_the_output_and_the_id_but_no_key(self):
        self.write("i.json", {"regexes": [{"id": "a;b", "pattern": "on"}]})
        rule = 'echo "$RXCOMPAT_ID $RXCOMPAT_TRIAL ${RXCOMPAT_API_KEY-none} $(cat)" >> log'
        self.replay("i.json", "--validate", rule, env=WITH_KEY)
        log = (self.directory / "log").read_text()
        self.assertEqual(log, "a;b ordinary none on\na;b long none on\n")

    def test_a_business_rule_that_hangs_fails(self):
        self.server.answer = lambda reply: reply.say("off" if "long" in reply.prompt else "on")
        rule = "grep -q on || sleep 600"
        run = self.record("choice.json", "--validate", rule, "--timeout=1", status=1)
        self.assertEqual(trials(run)[1]["outcome"], "business-rule")
        self.assertIn("did not end", trials(run)[1]["message"])


class RequestTest(ReplayTest):
    def sent_schema(self, *arguments):
        self.server.answer = lambda reply: reply.error(400, "no")
        run = self.record(*arguments, status=1)
        return run, self.server.requests[0]["response_format"]["json_schema"]["schema"]

    def test_all_trials_share_their_settings(self):
        self.replay("choice.json", "--max-tokens=7")
        ordinary, long = self.server.requests
        self.assertNotEqual(ordinary.pop("messages"), long.pop("messages"))
        expected = {"model": "tiny", "temperature": 0, "seed": 0, "max_tokens": 7, "stream": False}
        self.assertEqual([ordinary, long], [{**expected, **CHOICE}] * 2)

    def test_only_an_old_vllm_gets_guided_fields(self):
        self.write("old.json", {"guided_choice": ["on", "off"]})
        for version, is_old in (("0.10.2", True), ("0.12.0+cpu", False), ("0.1.dev1", False)):
            with self.subTest(version):
                self.server.version = version
                result = self.replay("old.json")
                body = self.server.requests[-1]
                self.assertEqual("guided_choice" in body, is_old)
                self.assertEqual("structured_outputs" in body, not is_old)
                self.assertEqual("guided_*" in result.stderr, not is_old)
                self.assertNotIn("DISAGREES", result.stdout)

    @needs_jsonschema
    def test_a_field_becomes_a_string_schema_and_what_is_computed_is_skipped(self):
        code = (
            "from pydantic import BaseModel, Field\n"
            "A = Field(pattern='^a+$', max_length=3)\n"
            "B = Field(pattern=make())\n"
        )
        run, schema = self.sent_schema(self.write("m.py", code))
        self.assertEqual(schema, {"type": "string", "pattern": "^a+$", "maxLength": 3})
        self.assertIn("run time", run["constraints"][1]["skipped"])
        self.assertEqual(len(self.server.requests), 2)

    @needs_jsonschema
    def test_the_known_patterns_of_a_model_with_an_unknown_part_are_tried(self):
        base = "from pydantic import BaseModel, Field\nclass B(BaseModel):\n"
        self.write("b.py", base + "    a: str = Field(pattern='^a+$', max_length=3)\n")
        code = "from b import B, Field\nclass M(B):\n    b: str = Field(pattern=make())\n"
        run, schema = self.sent_schema(self.write("m.py", code))
        self.assertEqual(schema, {"type": "string", "pattern": "^a+$", "maxLength": 3})
        whole, pattern = run["constraints"]
        self.assertIn("run time", whole["skipped"])
        self.assertEqual((pattern["file"], pattern["line"]), ("b.py", 3))

    @needs_jsonschema
    def test_an_openapi_schema_brings_what_it_refers_to(self):
        def to(name):
            return {"$ref": f"#/components/schemas/{name}"}

        schemas = {
            "Order": {"properties": {"default": to("Item"), "next": to("Order")}},
            "Item": {"properties": {"code": to("Code")}, "default": to("Unused")},
            "Code": {"type": "string", "pattern": "^a$"},
            "Unused": {"type": "integer"},
        }
        api = {"openapi": "3.1.0", "components": {"schemas": schemas}}
        _, schema = self.sent_schema(self.write("api.json", api))
        item = {"properties": {"code": {"$ref": "#/$defs/Code"}}, "default": to("Unused")}
        expected = {
            "properties": {"default": {"$ref": "#/$defs/Item"}, "next": {"$ref": "#"}},
            "$defs": {"Item": item, "Code": schemas["Code"]},
        }
        self.assertEqual(schema, expected)

    def test_the_model_is_the_only_one_or_must_be_named(self):
        self.server.models = ["big", "small"]
        self.assertIn("big, small", self.replay("choice.json", status=2).stderr)
        self.assertEqual(self.server.requests, [])
        run = self.record("choice.json", "--model=small", "--revision=abc")
        self.assertEqual((run["model"], run["revision"]), ("small", "abc"))
        self.assertEqual(self.server.requests[0]["model"], "small")

    def test_the_configuration_names_the_model_and_its_revision(self):
        self.write(".rxcompat.yaml", "model: big\nrevision: abc\n")
        run = self.record("choice.json")
        self.assertEqual((run["model"], run["revision"]), ("big", "abc"))
        run = self.record("choice.json", "--model=small")
        self.assertEqual((run["model"], run["revision"]), ("small", None))


class ConnectionTest(ReplayTest):
    def other_server(self, **options):
        other = MockServer(**options)
        self.addCleanup(other.close)
        return other

    def test_a_redirect_is_not_followed(self):
        other = self.other_server()
        self.server.answer = lambda reply: reply.redirect(other.url + reply.path)
        run = self.record("choice.json", status=1)
        self.assertEqual(facts(trials(run)[0]), ("server-fault", None, None, None, 307))
        self.server.list_models = self.server.answer
        self.assertIn("redirects", self.replay("choice.json", status=2).stderr)
        self.assertEqual(other.paths + other.requests, [])

    def test_no_proxy_is_used(self):
        other = self.other_server()
        proxies = dict.fromkeys(("http_proxy", "all_proxy", "ALL_PROXY"), other.url)
        self.replay("choice.json", env={**ENVIRONMENT, **proxies, "no_proxy": "", "NO_PROXY": ""})
        self.assertEqual(other.paths + other.requests, [])

    def test_a_refused_key_ends_the_run(self):
        self.server.list_models = lambda reply: reply.error(401, f"bad {KEY}")
        message = self.replay("choice.json", status=2, env=WITH_KEY).stderr
        self.assertIn("401: bad [hidden]; the key is read from RXCOMPAT_API_KEY", message)
        self.assertEqual(self.server.requests, [])

    def test_the_url_may_name_the_api_or_the_endpoint(self):
        for path in ("/", "/v1", "/v1/", "/v1/chat/completions"):
            run = self.record("choice.json", "--url", self.server.url + path)
            self.assertEqual(run["server"]["url"], self.server.url + "/v1")

    def test_a_bad_url_is_refused_and_not_shown(self):
        address = self.server.url.removeprefix("http://")
        for url in (
            f"http://{address}/hunter2@{address}",
            f"ann:hunter2@{address}",
            "file:///hunter2",
        ):
            message = self.replay("choice.json", "--url", url, status=2).stderr
            self.assertIn("--url", message)
            self.assertNotIn("hunter2", message)
        self.assertEqual(self.server.paths, [])

    @unittest.skipUnless(shutil.which("openssl"), "needs openssl to make a certificate")
    def test_a_certificate_must_be_trusted(self):
        self.shell(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
            "-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.directory / "cert.pem", self.directory / "key.pem")
        self.server = self.other_server(tls=tls)
        self.says("on")
        self.assertIn("certificate", self.replay("choice.json", status=2).stderr)
        self.replay("choice.json", env={**ENVIRONMENT, "SSL_CERT_FILE": "cert.pem"})

    @unittest.skipUnless(sys.platform == "linux", "needs LD_LIBRARY_PATH")
    def test_only_replay_needs_libcurl(self):
        for name in ("libcurl.so.4", "libcurl-gnutls.so.4"):
            self.write(f"lib/{name}", "no library")
        env = {**ENVIRONMENT, "LD_LIBRARY_PATH": str(self.directory / "lib")}
        self.assertIn("install libcurl4", self.replay("choice.json", status=2, env=env).stderr)
        self.rxcompat("check", "-e", "on", env=env)

    def test_a_missing_interpreter_is_named_before_anything_is_sent(self):
        message = self.replay("-e", "on", "--python=./gone", status=2).stderr
        self.assertIn("gone", message)
        self.assertEqual(self.server.requests, [])


class PredictionTest(ReplayTest):
    # outlines stops at the first alternative that matches, and so loses "once".
    LOSES = ("-e", "on|once", "--to=outlines")

    def test_a_witness_is_asked_for(self):
        run = self.record(*self.LOSES)
        witness = trials(run)[2]
        self.assertEqual((witness["name"], witness["witness"]), ("lost", "once"))
        self.assertIs(witness["appeared"], False)
        self.assertTrue(self.server.requests[2]["messages"][0]["content"].endswith("\nonce"))
        (prediction,) = run["constraints"][0]["predictions"]
        self.assertEqual((prediction["verdict"], prediction["disagreement"]), ("narrower", None))

    def test_a_lost_witness_that_shows_up_disagrees(self):
        self.says("once")
        text = self.replay(*self.LOSES).stdout
        self.assertIn("narrower  DISAGREES", text)
        self.assertIn("asked for, and seen: once", text)

    @needs_jsonschema
    def test_a_witness_is_found_within_a_document_in_any_spelling(self):
        schema = {"type": "object", "properties": {"n": {"type": "string", "pattern": r"^\d$"}}}

        def repeat(reply):
            last = reply.prompt.split("\n")[-1]
            reply.say(json.dumps({"n": json.loads(last) if last[0] == '"' else "1"}))

        self.server.answer = repeat
        run = self.record(self.write("s.json", schema), "--to=outlines", status=1)
        (gained,) = (trial for trial in trials(run) if trial["name"] == "gained")
        self.assertEqual((gained["outcome"], gained["appeared"]), ("schema-violation", True))
        self.assertIsNone(run["constraints"][0]["predictions"][0]["disagreement"])

    def test_vllm_is_predicted_by_its_version(self):
        self.assertEqual(self.record("choice.json")["constraints"][0]["predictions"], [])
        self.server.version = "0.33.0"
        self.server.answer = lambda reply: reply.error(400, "no")
        run = self.record("choice.json", status=1)
        self.assertEqual(run["server"]["version"], "0.33.0")
        (prediction,) = run["constraints"][0]["predictions"]
        self.assertEqual(prediction["target"], "vllm@0.33/auto")
        self.assertIn("rejected", prediction["disagreement"])

    def test_configured_targets_come_before_the_servers_auto(self):
        self.write("own/.rxcompat.yaml", "targets: [outlines@0.2.14]\n")
        for name in ("own/i.json", "i.json"):
            self.write(name, {"regexes": [{"pattern": "on|once"}]})
        own = [("outlines@0.2.14", "narrower")]
        for self.server.version, other in ((None, []), ("0.33.0", [("vllm@0.33/auto", "same")])):
            run = self.record("i.json", "own/i.json")
            found = [
                [(p["target"], p["verdict"]) for p in c["predictions"]] for c in run["constraints"]
            ]
            self.assertEqual(found, [other, own])


class SavingTest(ReplayTest):
    def saved(self):
        return json.loads((self.directory / "run.json").read_text())

    def test_what_is_printed_is_what_is_saved_and_it_is_no_input(self):
        run = self.record("choice.json", "--save", self.directory / "run.json")
        self.assertEqual(run, self.saved())
        self.assertEqual((run["format_version"], run["whole"]), (1, True))
        self.assertEqual(len(self.record(".")["constraints"]), 1)

    def test_an_interrupted_run_keeps_what_it_has(self):
        self.server.answer = lambda r: r.hang() if "long" in r.prompt else r.say("on")
        command = [PROGRAM, "replay", "--url", self.server.url, "--save=run.json", "choice.json"]
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(ending):
                self.server.is_hanging.clear()
                pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
                with subprocess.Popen(command, cwd=self.directory, text=True, **pipes) as child:
                    while not self.server.is_hanging.wait(0.05):
                        self.assertIsNone(child.poll())
                    child.send_signal(ending)
                    text, _ = child.communicate(timeout=TIMEOUT)
                self.assertEqual(child.returncode, -ending)
                self.assertEqual("The run is partial" in text, ending != signal.SIGKILL)
                self.assertIs(self.saved()["whole"], False)
                self.assertEqual([t["outcome"] for t in trials(self.saved())], ["ok", "not-run"])

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [PROGRAM, "replay", "--url", self.server.url, "choice.json"]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": terminal}
        subprocess.run(
            command, cwd=self.directory, env=ENVIRONMENT, timeout=TIMEOUT, check=True, **pipes
        )
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 4096)
        self.assertIn(b"Trial 2 of 2 (long): choice.json", shown)

    def test_unreadable_input_makes_the_run_partial(self):
        self.assertIs(self.record("choice.json", "gone.json", status=2)["whole"], False)

    def test_a_place_that_cannot_be_written_is_refused_first(self):
        for path in ("no/such/run.json", "."):
            self.assertIn("--save", self.replay("choice.json", "--save", path, status=2).stderr)
        self.assertEqual(self.server.paths, [])
        self.replay("choice.json", "--save=./choice.json", status=2)
        self.assertEqual(json.loads((self.directory / "choice.json").read_text()), CHOICE)
        self.assertEqual(self.server.requests, [])

    def test_a_run_that_cannot_start_leaves_the_earlier_one(self):
        self.write("run.json", {"earlier": True})
        schema = self.write("i.json", {"schemas": [{"schema": SCHEMA}]})
        self.write("site/jsonschema.py", "raise ImportError('not here')")
        env = {**ENVIRONMENT, "PYTHONPATH": f"site{os.pathsep}{ROOT / 'src/verify/probe'}"}
        result = self.replay(schema, "--save=run.json", status=2, env=env)
        self.assertIn("pip install jsonschema", result.stderr)
        self.assertIn("nothing to send", self.replay(self.write("e.py", ""), status=2).stderr)
        self.assertIn("--url", self.rxcompat("replay", "choice.json", status=2).stderr)
        self.assertEqual(self.server.requests, [])
        self.server.close()
        self.replay("choice.json", "--save=run.json", status=2)
        self.assertEqual(self.saved(), {"earlier": True})


class ManualTest(ReplayTest):
    def test_every_saved_key_is_described(self):
        manual = (ROOT / "man/rxcompat-replay.1").read_text(encoding="utf-8")
        text = self.replay(*PredictionTest.LOSES, "--keep-text", "--format=json").stdout
        for key in set(re.findall(r'"(\w+)": ', text)):
            self.assertRegex(manual, rf"\bIc .*\b{key}\b")
