"""Just past a limit of rxcompat-limits(7), a reader or a command says so."""

import json
import sys

from limits_support import MEBIBYTE, LimitTest
from replay_support import ReplayTest, trials


class ReaderTest(LimitTest):
    def assert_refused(self, words, *arguments):
        self.assertIn(words, self.rxcompat(*arguments, status=2).stderr)

    def test_tokens_of_python(self):
        self.write("a.py", "r = {'guided_regex': 'a'}\nx = " + "-" * 10_000_002 + "1\n")
        self.assert_refused("more than 5000000 tokens", "check")

    def test_values_that_requests_repeat(self):
        shared = "s: &s {type: object, default: [" + "0," * 100_000 + "]}\n"
        self.write("a.yaml", shared + "x:\n" + "- {model: m, messages: [], guided_json: *s}\n" * 42)
        self.assert_refused("repeat more than 4000000 values", "check", "--to=lmfe")

    def test_pointers(self):
        members = {f"m{i}": {"pattern": "a"} for i in range(300)}
        schema = {"type": "object", "properties": {"n" * MEBIBYTE: {"properties": members}}}
        self.write("a.json", schema)
        self.assert_refused("take more than 268435456 bytes", "adapt", "a.json")

    def test_values_of_adapt(self):
        self.write("a.json", {"type": "array", "default": [0] * 1_000_000})
        self.assert_refused("more than 1000000 values", "adapt", "a.json")

    def test_height_of_a_grammar(self):
        body = "(" * 1101 + '"a"' + ' "b")' * 1101
        for name, head in {"a.lark": "start: ", "a.gbnf": "root ::= "}.items():
            found = self.report("--to=xgrammar", self.write(name, head + body))["findings"]
            self.assertEqual(len(found), 1)
            self.assertRegex(found[0]["reason"], "nest|deep")

    def test_values_of_a_configuration(self):
        self.write("a.json", {"guided_regex": "a"})
        start = "exclude: &p [" + "x," * 1000 + "]\noverrides:\n"
        self.write(".rxcompat.yaml", start + "- paths: *p\n" * 98)
        self.rxcompat("check")
        self.write(".rxcompat.yaml", start + "- paths: *p\n" * 99)
        self.assert_refused("2:1: error: this brings the file to more than 100000 values", "check")

    def test_requirements_that_include_one_another(self):
        for number in range(100):
            self.write(f"{number}.txt", f"-r {number + 1}.txt\n")
        self.write("100.txt", "xgrammar==0.2.9\n")
        self.rxcompat("check", "-ea", "--pins=1.txt")
        words = "99.txt:1:1: cannot include '100.txt': more than 100 files"
        self.assert_refused(words, "check", "-ea", "--pins=0.txt")

    def test_versions_for_init(self):
        self.write("a.sh", "".join(f"run vllm/vllm-openai:v0.33.{i}\n" for i in range(51)))
        self.assertRegex(self.rxcompat("init").stdout, r"v0\.33\.50\b.*\s?.*50 others came first")

    def test_a_page_of_an_mcp_server(self):
        command = f"head -c {17 * MEBIBYTE} /dev/zero"
        self.assert_refused("wrote more than 16777216 bytes", "check", "--mcp", command)

    def test_a_schema_of_an_import(self):
        model = f"class A(BaseModel):\n    a: str = 'a' * {17 * MEBIBYTE}\n"
        self.write("big.py", "from pydantic import BaseModel\n" + model)
        words = "more than 16777216 bytes"
        self.assert_refused(words, "check", "--import=big", "--python", sys.executable)


class ServerTest(ReplayTest):
    def test_a_constraint_is_not_sent(self):
        self.write("a.json", {"structured_outputs": {"choice": ["a" * (16 * MEBIBYTE)]}})
        found = self.record("a.json", "choice.json")["constraints"]
        self.assertEqual([each["skipped"] for each in found], ["it is larger than 16 MiB", None])

    def test_an_answer_is_not_read(self):
        self.says("a" * (64 * MEBIBYTE))
        found = trials(self.record("choice.json", status=1))
        self.assertIn("longer than 67108864 bytes", json.dumps(found))
