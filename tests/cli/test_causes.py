"""The text of `check` explains a recurring cause once, and lists its places."""

import re

from support import ProgramTest


def tool(name, **value):
    return {"name": name, "inputSchema": {"type": "object", "properties": {"v": value}}}


class CausesTest(ProgramTest):
    def check(self, *arguments):
        return self.rxcompat("check", *arguments, status=1).stdout

    def test_one_explanation_has_every_place(self):
        for name in "a", "b":
            tools = [tool(f"{name}{n}", type="integer", maximum=n) for n in range(1, 21)]
            self.write(f"{name}.json", {"tools": tools})
        text = self.check("--to=outlines")
        self.assertEqual(text.count("error[ignored-keyword]"), 1)
        self.assertEqual(text.count("= help:"), 1)
        self.assertIn(": 40 errors", text)
        place = r"(?m)^ *(\w+\.json:\d+:\d+): (?:error\S+ )?(tool '\w+')"
        concise = re.findall(place, self.check("--to=outlines", "--format=concise"))
        self.assertEqual(len(concise), 40)
        self.assertEqual(re.findall(place, text), concise)
        self.assertIn("tool 'b7'  = can emit: 8\n", text)
        self.assertIn("tool 'b1'\n", text)

    def test_only_the_changed_words_of_a_help_are_repeated(self):
        for length in 5, 70:
            self.write(f"{length}.json", {"type": "string", "maxLength": length})
        text = self.check("--to=xgrammar")
        self.assertEqual(text.count("in place of the lengths"), 1)
        self.assertRegex(text, r"\n +70\.json:1:\d+  = help: … \S+\{0,70\}\S+ …\n")

    def test_other_keywords_and_levels_stay_apart(self):
        self.write("a.json", {"type": "integer", "minimum": 1})
        self.write("b.json", {"type": "integer", "maximum": 1})
        self.write("c/a.json", {"type": "integer", "minimum": 1})
        self.write("c/.rxcompat.yaml", "rules: {ignored-keyword: warning}")
        self.write("d.json", {"type": "integer", "minimum": 1})
        starts = re.findall(r"(?m)^( *\S+\.json):", self.check("--to=outlines"))
        self.assertEqual(starts, ["a.json", "      d.json", "b.json", "c/a.json"])

    def test_only_the_same_pattern_is_one_cause(self):
        for name, pattern in {"a": "on|once", "b": "to|top", "c": "on|once"}.items():
            self.write(f"{name}.json", {"guided_regex": pattern})
        text = self.check("--to=outlines")
        self.assertEqual(re.findall(r"(?m)^( *\w)\.json:", text), ["a", "      c", "b"])
        self.assertIn("would mend 3 patterns", text)

    def test_no_place_is_lost_in_a_long_report(self):
        tools = [tool(f"t{n}", type="integer", maximum=1) for n in range(6000)]
        text = self.check("--to=outlines", self.write("a" * 200 + ".json", {"tools": tools}))
        self.assertEqual(re.findall(r"tool 't(\d+)'", text), [str(n) for n in range(6000)])
        self.assertEqual(text.count("error[ignored-keyword]"), 2)
