"""replay shows and saves no secret, and no text that it was not asked to keep."""

import base64
import html
import json
import random
import sys
from urllib.parse import quote, quote_plus

from replay_support import KEY, WITH_KEY, ReplayTest, trials
from support import ENVIRONMENT

ODD_KEY = 'sk-Zq7/Xw+9"Lm\\Pé%41 Rt&5😀Vb=='
BASE64_KEY = "Ab3/Cd5+Ef7/Gh9+Jk2/Lm4="
ESCAPES = (
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1].replace("/", "\\/"),
    lambda text: "".join(f"\\u{ord(c):04X}" if c.isascii() else c for c in text),
    lambda text: quote(text, safe=""),
    lambda text: "".join(f"%{byte:02x}" for byte in text.encode()),
    lambda text: html.escape(text).replace("/", "&#x2F;").replace("=", "&#61;"),
    lambda text: repr(text.encode())[2:-1],
    quote_plus,
)


def with_key(key):
    return {**ENVIRONMENT, "RXCOMPAT_API_KEY": key}


class PrivacyTest(ReplayTest):
    def everything(self, *arguments, url=None, **options):
        """All that is printed and saved."""
        url = url or self.server.url
        arguments = (
            "replay",
            "--url",
            url,
            "--python",
            sys.executable,
            "--save=run.json",
            *arguments,
        )
        result = self.rxcompat(*arguments, status=1, **options)
        return result.stdout + result.stderr + (self.directory / "run.json").read_text()

    def test_the_key_is_sent_and_never_kept(self):
        self.server.answer = lambda reply: (
            reply.say(KEY, KEY) if "long" in reply.prompt else reply.error(500, f"bad {KEY}")
        )
        text = self.everything("choice.json", "--keep-text", f"--validate=: {KEY}", env=WITH_KEY)
        self.assertNotIn(KEY, text)
        self.assertEqual(self.server.authorizations, [f"Bearer {KEY}"] * 2)

    def test_credentials_in_the_url_are_never_kept(self):
        secret = "ann:hunter2hunter2"
        self.server.answer = lambda reply: (
            reply.say(secret) if "long" in reply.prompt else reply.error(500, secret)
        )
        url = self.server.url.replace("//", f"//{secret}@")
        text = self.everything("choice.json", "--keep-text", url=url)
        self.assertNotIn("hunter2", text)
        basic = base64.b64encode(secret.encode()).decode()
        self.assertNotIn(basic, text)
        self.assertEqual(self.server.authorizations, [f"Basic {basic}"] * 2)

    def test_a_key_in_the_query_is_sent_and_never_kept(self):
        self.server.answer = lambda reply: reply.error(500, f"at {reply.path}")
        text = self.everything("choice.json", "--model=m", url=f"{self.server.url}/v1?key={KEY}")
        self.assertIn("at /v1/chat/completions?key=[hidden]", text)
        self.assertNotIn(KEY, text)

    def test_prompts_and_outputs_are_kept_only_on_request(self):
        prompt = 'Patient "Zoë Quill"\nhas a rare illness, namely gout'
        self.write("i.json", {"regexes": [{"pattern": "[a-z]+", "prompt": prompt}]})
        self.server.answer = lambda reply: (
            reply.say("confidential")
            if "long" in reply.prompt
            else reply.error(400, f"cannot take {reply.prompt} in {json.dumps(reply.body)}")
        )
        arguments = ("i.json", "--validate=cat; exit 3")
        plain, kept = self.everything(*arguments), self.everything(*arguments, "--keep-text")
        for word in ("Quill", "gout", "confidential"):
            self.assertNotIn(word, plain)
            self.assertIn(word, kept)
        self.assertIn("cannot take [prompt]", plain)
        self.assertIn("status 3: confidential", kept)

    def test_kept_text_is_shown_line_by_line(self):
        self.says("a\n  b\n")
        text = self.everything("choice.json", "--keep-text")
        self.assertIn("    = output:\n      | a\n      |   b\n      |\n", text)

    def test_the_servers_text_stays_text(self):
        self.server.models = ["m\x1b[2J"]
        self.server.answer = lambda reply: (
            reply.say("\x1b[2J", "\x1b[2J")
            if "long" in reply.prompt
            else reply.error(400, "\x1b]0")
        )
        self.assertNotIn("\x1b", self.everything("choice.json", "--keep-text"))


class SpellingTest(ReplayTest):
    def assert_shown(self, key, cases):
        """Each text comes once as an error page, and once as streamed reasoning and output."""
        texts = list(cases)

        def answer(reply):
            text = texts[int(reply.prompt.split()[0])]
            if "long" in reply.prompt:
                reply.say(text, "length", reasoning=text)
            else:
                reply.page(500, text)

        self.server.answer = answer
        regexes = [{"pattern": "on", "prompt": str(i)} for i in range(len(texts))]
        arguments = (self.write("i.json", {"regexes": regexes}), "--keep-text", "--stream")
        run = self.record(*arguments, status=1, env=with_key(key))
        for text, constraint in zip(texts, run["constraints"]):
            error, cut = constraint["trials"]
            shown = [error["message"], cut["reasoning"], cut["output"]]
            self.assertEqual(shown, [cases[text]] * 3, text)

    def test_escapes_are_seen_through_in_any_order(self):
        chance = random.Random(12)
        stacks = [[escape] for escape in ESCAPES]
        stacks += [chance.choices(ESCAPES, k=depth) for depth in (2, 3) for _ in range(20)]
        for key in (ODD_KEY, BASE64_KEY, "a/b+c"):
            cases = {}
            for stack in stacks:
                text = key
                for escape in stack:
                    text = escape(text)
                cases[f"bad ({text}) at a%2Fb"] = "bad ([hidden]) at a%2Fb"
            self.assert_shown(key, cases)

    def test_a_key_that_is_cut_is_hidden(self):
        cases = {f"got {BASE64_KEY[:n]}": "got [hidden]" for n in range(4, len(BASE64_KEY))}
        cases[f"{BASE64_KEY[-5:]} it is"] = "[hidden] it is"
        cases[f"got {quote(BASE64_KEY[2:12], safe='')}... here"] = "got [hidden]... here"
        self.assert_shown(BASE64_KEY, cases)

    def test_the_words_of_a_stand_in_key_stay(self):
        texts = ("'id' is a required property", "required", "invalid token")
        self.assert_shown("token-not-required", {text: text for text in texts})
        self.assert_shown("password", {"a password!": "a [hidden]!"})

    def test_the_limit_on_a_message_leaves_no_part(self):
        self.server.answer = lambda reply: reply.error(500, "x" * 590 + quote(BASE64_KEY) + "y" * 9)
        run = self.record("choice.json", status=1, env=with_key(BASE64_KEY))
        self.assertEqual(trials(run)[0]["message"], "x" * 590 + "[hidden]yy…")

    def test_what_the_server_says_of_itself(self):
        echo, env = quote(BASE64_KEY, safe=""), with_key(BASE64_KEY)
        self.server.version = f"0.33.0+{echo}"
        self.server.models = [f"org/{BASE64_KEY}"]
        self.server.answer = lambda reply: reply.say("on", echo)
        extra = "--extra-body=" + json.dumps({"user": BASE64_KEY})
        text = self.replay("choice.json", extra, "--save=run.json", status=1, env=env).stdout
        self.assertIn("vllm 0.33.0+[hidden], model org/[hidden]", text)
        self.assertNotIn("Cd5", text + (self.directory / "run.json").read_text())
        sent = self.server.requests[0]
        self.assertEqual((sent["model"], sent["user"]), (f"org/{BASE64_KEY}", BASE64_KEY))
        self.server.models = ["a", echo]
        self.assertIn("a, [hidden]", self.replay("choice.json", status=2, env=env).stderr)
        self.server.list_models = lambda reply: reply.page(401, echo)
        self.assertIn("401: [hidden];", self.replay("choice.json", status=2, env=env).stderr)

    def test_hiding_changes_no_verdict(self):
        self.server.version = "0.33.0"
        self.says("vllm")
        run = self.record("-e", "vllm", "--keep-text", env=with_key("vllm"))
        self.assertEqual(
            [(t["outcome"], t["output"]) for t in trials(run)], [("ok", "[hidden]")] * 2
        )
        self.assertEqual(run["constraints"][0]["predictions"][0]["target"], "vllm@0.33/auto")
