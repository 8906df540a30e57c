import importlib.util
import json
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

from paths import ROOT

PACKAGE = ROOT / "src/verify/probe/rxprobe"


def run(*arguments, stdin=b"", package=PACKAGE):
    return subprocess.run([sys.executable, package, *arguments], input=stdin, capture_output=True)


def converse(*requests, package=PACKAGE):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    output = run(stdin=b"\n".join(lines), package=package).stdout
    return [json.loads(line) for line in output.splitlines()]


class ProtocolTest(unittest.TestCase):
    def test_json_contexts_search_the_decoded_text(self):
        texts = ['"xa"', '"\\u0061"', ' "a"\n', '"b"', '"a', '"a"a"', '["a"]']
        request = {"engine": "python", "pattern": "a", "texts": texts, "values": ["xa", "b"]}
        expected = {"status": "ok", "texts": [True] * 3 + [False] * 4, "values": [True, False]}
        answers = converse({**request, "context": "schema"}, {**request, "context": "key"})
        self.assertEqual(answers, [expected, expected])

    def test_a_bad_request_names_its_fault_and_the_next_is_answered(self):
        good = {"engine": "python", "pattern": "a"}
        faults = [
            (b"{", "line 1"),
            (b'"\xff"', "line 2"),
            ([], "object"),
            ({"engine": "python"}, "'pattern'"),
            ({**good, "engine": "perl"}, "'perl'"),
            ({**good, "context": "body"}, "'context'"),
            ({**good, "text": ["a"]}, "'text'"),
            ({**good, "texts": "a"}, "'texts'"),
            ({**good, "values": ["\ud800"]}, "surrogate"),
            ({**good, "seed": -1}, "'seed'"),
            ({**good, "walks": 1}, "backend"),
        ]
        *answers, last = converse(*(request for request, _ in faults), b"\r", good)
        self.assertEqual([each["status"] for each in answers], ["bad-request"] * len(faults))
        for answer, (_, word) in zip(answers, faults):
            self.assertIn(word, answer["error"])
        self.assertEqual(last["status"], "ok")

    def test_an_installed_copy_tells_its_version(self):
        with tempfile.TemporaryDirectory() as directory:
            copy = shutil.copytree(PACKAGE, pathlib.Path(directory, "rxprobe"))
            [answer] = converse({"engine": "python", "version": True}, package=copy)
        self.assertEqual(answer["version"], sys.version.split()[0])

    def test_one_shot_form(self):
        output = run("-e", "python", "a+", "aa", "b").stdout
        self.assertEqual(output.split(), [b"python", b"ok", b"+'aa'", b"-'b'"])


class WholeMatchTest(unittest.TestCase):
    def check(self, engine, *more):
        cases = [
            ("a|ab", ["a", "ab", "abc", "xa", "a\n"], [True, True, False, False, False]),
            ("a+?", ["aa"], [True]),
            ("a)|(b", [], None),
            *more,
        ]
        requests = [{"engine": engine, "pattern": case[0], "texts": case[1]} for case in cases]
        answers = converse(*requests)
        self.assertEqual([each.get("texts") for each in answers], [case[2] for case in cases])
        self.assertEqual(answers[2]["status"], "rejected")

    def test_python(self):
        self.check("python", ("(?x)a # note", ["a", "ab"], [True, False]))

    @unittest.skipUnless(shutil.which("node"), "needs Node")
    def test_ecma_falls_back_from_the_unicode_flag(self):
        self.check("ecma", ("-.", ["-😀"], [True]), (r"\-.", ["-😀", "-\u00e9"], [False, True]))

    @unittest.skipUnless(importlib.util.find_spec("pydantic_core"), "needs pydantic-core")
    def test_rust(self):
        self.check("rust", ("(?x)a # note", ["a", "ab", "a\n"], [True, False, False]))
