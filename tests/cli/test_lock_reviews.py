"""What a person has put into the lock stays there, and stays with what it is about."""

import json
import random
import re

from lock_support import LockTest
from support import ROOT

# Written by rxcompat 0.1.0 for tools("a", "b") in t.json, and then reviewed.
RELEASED = ROOT / "tests/cli/test_lock_format_1.lock"


def schema(name, wording="old", more=()):
    """outlines ignores multipleOf, and groups no alternatives."""
    step = {"type": "integer", "multipleOf": 5}
    properties = {"n": step, "s": {"type": "string", "pattern": "on|once"}}
    properties |= {key: {"type": "boolean"} for key in more}
    return {"type": "object", "description": f"{wording} {name}", "properties": properties}


def tools(*names, wording="old", alike=False):
    """Unless they are `alike`, each has a property of its own."""
    return {
        "tools": [
            {"name": name, "inputSchema": schema(name, wording, () if alike else [name])}
            for name in names
        ]
    }


FORMS = {
    "chat": lambda n, s: {"type": "function", "function": {"name": n, "parameters": s}},
    "responses": lambda n, s: {"type": "function", "name": n, "parameters": s},
    "anthropic": lambda n, s: {"name": n, "input_schema": s},
    "mcp": lambda n, s: {"name": n, "inputSchema": s},
    "gemini": lambda n, s: {"name": n, "parametersJsonSchema": s},
    "bedrock": lambda n, s: {"toolSpec": {"name": n, "inputSchema": {"json": s}}},
    "string": lambda n, s: {"name": n, "input_schema": json.dumps(s)},
    "format": lambda n, s: {"type": "json_schema", "json_schema": {"name": n, "schema": s}},
}
FILES = {
    "t.json": lambda items: json.dumps({"tools": items}),
    "list.json": json.dumps,
    "t.jsonl": lambda items: "\n".join(map(json.dumps, items)),
    "t.py": lambda items: f"tools = {items!r}\n",
    "t.ts": lambda items: f"const tools = {json.dumps(items)};\n",
}


class ReviewTest(LockTest):
    def entries_of_lock(self):
        return re.split(r"(?m)^(?=      - )", self.lock_text())

    def review(self):
        """Decides every difference, with the name of its tool as the reason."""
        parts = self.entries_of_lock()
        for i, part in enumerate(parts[1:], 1):
            name = re.search(r"name: (\w+)", part)[1]
            parts[i] = part.replace("n: unreviewed", "n: preserves").replace("''", f"for {name}")
        self.write("rxcompat.lock", "".join(parts))

    def reasons(self):
        """Those of the decisions that hold, by tool."""
        found = {}
        for part in self.entries_of_lock()[1:]:
            reasons = re.findall(r"(?m)^ {12}reason: (.*)", part)
            found.setdefault(re.search(r"name: (\w+)", part)[1], set()).update(reasons)
        return found


class FailedExportTest(ReviewTest):
    def test_the_lock_is_left_as_it_is(self):
        good = json.dumps(tools("a"))
        outputs = ("", " \r\n", "\ufeff", good[:5], good[:-9], b"\xff\0\xfe", "<html>", "null")
        outputs += ("[]", "{}", '{"tools": []}', '{"error": {"code": 500}}', '{"title": "Gone"}')
        for name, path in (("t.json", "t.json"), ("t.json", "."), ("t.yaml", "."), ("t", "t")):
            self.lock_path.unlink(missing_ok=True)
            self.write(name, good)
            self.lock(path, "--to=outlines")
            self.review()
            reviewed = self.lock_text()
            for output in outputs:
                with self.subTest(name=name, path=path, output=output):
                    self.write(name, output)
                    self.assertRegex(self.lock(status=2).stderr, f"^{name}:")
                    self.lock("--check", status=2)
                    self.assertEqual(self.lock_text(), reviewed)
            self.write(name, good)
            self.assert_reviewed()
            (self.directory / name).unlink()

    def test_a_link_to_an_export_that_is_missing(self):
        self.write(".out/t.json", tools("a"))
        (self.directory / "t.json").symlink_to(".out/t.json")
        self.lock("t.json")
        (self.directory / ".out/t.json").unlink()
        self.assertIn("t.json", self.lock(status=2).stderr)

    def test_what_is_meant_is_dropped_and_printed(self):
        self.write("t.py", FILES["t.py"](tools("a")["tools"]))
        self.write("t.json", tools("b"))
        self.lock("--to=outlines")
        self.review()
        self.write("t.py", "\n")
        self.lock(status=2)
        self.lock("t.json")
        self.write("t.py", "tools = []\n")
        self.assertIn("preserves: for a", self.lock().stdout)
        self.write("t.json", "")
        self.write(".rxcompat.yaml", "exclude: [t.json]\n")
        self.assertIn("preserves: for b", self.lock().stdout)


class ToolTest(ReviewTest):
    def test_reordered_and_reworded_in_every_form(self):
        cases = [(form, "t.json") for form in FORMS] + [("chat", name) for name in FILES]
        for form, name in cases:
            with self.subTest(form=form, name=name):
                self.lock_path.unlink(missing_ok=True)
                self.write(name, FILES[name]([FORMS[form](n, schema(n)) for n in "abc"]))
                self.lock(name, "--to=outlines")
                self.review()
                self.write(name, FILES[name]([FORMS[form](n, schema(n, "new")) for n in "cab"]))
                self.rxcompat("check", name)
                self.assertEqual(self.kinds(), ["edited"] * 3)
                self.lock("--require-review")
                self.assertEqual(self.reasons(), {n: {f"for {n}"} for n in "abc"})

    def test_another_tool_gets_no_decision(self):
        for listed in (
            lambda name: [FORMS["mcp"](name, schema("a"))],
            lambda name: {"tools": {name: {"inputSchema": schema("a")}}},
        ):
            self.lock_path.unlink(missing_ok=True)
            self.write("t.json", listed("a"))
            self.lock("--to=outlines")
            self.review()
            self.write("t.json", listed("b"))
            self.rxcompat("check", status=1)
            self.assertIn("preserves: for a", self.lock().stdout)
            self.assertNotIn("for a", self.lock_text())

    def test_a_response_format_may_be_renamed(self):
        self.write("t.json", FORMS["format"]("a", schema("a")))
        self.lock("--to=outlines")
        self.review()
        self.write("t.json", FORMS["format"]("b", schema("a")))
        self.assert_reviewed()

    def test_properties_that_move_and_properties_that_stay(self):
        old = schema("a")
        self.write("t.json", [FORMS["mcp"]("a", old)])
        self.lock("--to=outlines")
        self.review()
        references = {key: {"$ref": f"#/$defs/{key}"} for key in old["properties"]}
        moved = {**old, "properties": references, "$defs": old["properties"]}
        self.write("t.json", [FORMS["chat"]("a", moved)])
        self.lock("--require-review")
        # The definitions are edited, and new ones take their former content.
        edited = json.loads(json.dumps(moved).replace("5", "7").replace("once", "only"))
        edited["properties"] |= {"n2": old["properties"]["n"], "s2": old["properties"]["s"]}
        self.write("t.json", [FORMS["chat"]("a", edited)])
        self.lock()
        self.assertEqual(self.reasons(), {"a": {"''"}})


class ReleasedLockTest(ReviewTest):
    def setUp(self):
        super().setUp()
        self.write("rxcompat.lock", RELEASED.read_bytes())

    def test_tools_are_known_by_their_schemas(self):
        edited = tools("a", "b")
        edited["tools"][0]["inputSchema"]["required"] = ["n"]
        self.write("t.json", tools("b", "a"))
        self.assert_reviewed()
        for now in (tools("a", "b"), tools("b", "a"), tools("b", "a", wording="new"), edited):
            with self.subTest(now):
                self.write("rxcompat.lock", RELEASED.read_bytes())
                self.write("t.json", now)
                self.rxcompat("check")
                self.lock("--require-review")
                self.assertEqual(self.reasons(), {"a": {"for a"}, "b": {"for b"}})

    def test_tools_that_cannot_be_told_apart_are_reviewed_again(self):
        self.write("t.json", tools("b", "a", wording="new", alike=True))
        self.lock()
        self.assertEqual(self.reasons(), {"a": {"''"}, "b": {"''"}})
        self.assertRegex(self.lock_text(), "(?s)reason: for a.*reason: for b")


class CommentTest(ReviewTest):
    def setUp(self):
        super().setUp()
        self.write("t.json", tools("a", "b"))
        self.lock("--to=outlines")
        self.review()

    def test_comments_follow_their_tools(self):
        def commented(text):
            text = re.sub(r"      - name: (\w)\n", r"      # above \1\n\g<0>", text)
            text = re.sub(r"(preserves)(\n +reason: for (\w))", r"\1 # beside \3\2", text)
            text = re.sub(r"( +)reason: for (\w)\n", r"\g<0>\1# below \2\n", text)
            text = text.replace("|-\n", "|- # block\n").replace("- outlines\n", "- outlines # to\n")
            return f"# top\n{text}# end\n"

        plain = self.lock_text()
        self.write("t.json", tools("b", "a", wording="new"))
        self.lock()
        expected = commented(self.lock_text())
        for encoding, ending in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
            with self.subTest(encoding):
                saved = commented(plain).rstrip().replace("\n", ending)
                self.write("rxcompat.lock", saved.encode(encoding))
                self.lock()
                written = self.lock_path.read_bytes()
                self.assertEqual(written, expected.replace("\n", ending).encode(encoding))

    def test_a_comment_on_what_is_gone_is_printed(self):
        self.write("rxcompat.lock", self.lock_text().replace("name: b", "name: b # ask Ann", 1))
        self.write("t.json", tools("a"))
        self.assertIn("# ask Ann", self.lock().stdout)
        self.assertNotIn("Ann", self.lock_text())

    def test_any_comment_is_kept_once_and_changes_no_value(self):
        texts = ["a #b", "a\n#b\nc", "a #b " * 500, "\ud800 #b"]
        self.inventory(*({"id": text, "pattern": "on|once", "reject": [text]} for text in texts))
        self.lock()
        self.decide(reason="'quoted'", count=1)
        self.decide(reason="see #12", count=1)
        self.decide(reason="|-\n              one\n              #two", count=1)
        lines = self.lock_text().splitlines()
        self.lock("--model=m")
        expected = self.lock_text()
        keys = [i for i, line in enumerate(lines) if re.match(r" *(- |\w+:)", line)]
        generator = random.Random(12)
        for _ in range(20):
            edited = list(lines)
            for i in generator.sample(keys, 30):
                if generator.random() < 0.5 and not re.search(r"\\$|reason: \w", lines[i]):
                    edited[i] += f" # note{i}"
                else:
                    edited[i] = " " * generator.choice([0, len(lines[i]) - len(lines[i].lstrip())])
                    edited[i] += f"# note{i}\n{lines[i]}"
            self.write("rxcompat.lock", "\n".join(edited))
            notes = re.findall(r"# note\d+", self.lock_text())
            self.lock("--model=m")
            self.assertCountEqual(re.findall(r"# note\d+", self.lock_text()), notes)
            self.assertEqual(re.sub(r"\s*# note\d+", "", self.lock_text()), expected)
