"""What `fix` applies, leaves and says, and how `check` offers fixes. Python's re judges them."""

import itertools
import json
import os
import re
import resource

from support import ProgramTest

# Outlines' \d takes any script's digits, and ECMA-262's only these.
DIGITS, PLAIN_DIGITS = r"^\d{6}$", "^[0-9]{6}$"
# Backends cannot emit the quotes and backslashes that this allows.
ANYTHING = "^.+$"
REPEATED = r"^([a-z]+)-\1$"


def string(pattern, **keywords):
    return {"type": "string", "pattern": pattern, **keywords}


def schema(*patterns):
    return {"type": "object", "properties": {f"p{i}": string(p) for i, p in enumerate(patterns)}}


def language(pattern, alphabet, longest, match=re.search):
    tuples = (t for n in range(longest + 1) for t in itertools.product(alphabet, repeat=n))
    return {text for text in map("".join, tuples) if match(pattern, text)}


class FixCase(ProgramTest):
    def read(self, name):
        return (self.directory / name).read_text(encoding="utf-8")

    def patterns(self, name):
        return [value["pattern"] for value in json.loads(self.read(name))["properties"].values()]

    def assert_left(self, name, content, reason, *options, status=1):
        before = self.read(self.write(name, content))
        self.assertIn(reason, self.rxcompat("fix", name, *options, status=status).stdout)
        self.assertEqual(self.read(name), before)


class PatternTest(FixCase):
    def fixed(self, pattern, *options, status=0):
        output = self.rxcompat("fix", "-e", pattern, *options, status=status).stdout
        self.assertEqual(output.count("\n"), 1)
        return output.removesuffix("\n")

    def test_standard_output_is_just_the_pattern(self):
        new = self.fixed("on|once")
        self.assertEqual(language(new, "once", 5, re.fullmatch), {"on", "once"})
        self.shell("""rxcompat check -e "$(rxcompat fix -e 'on|once')" """)

    def test_a_pattern_that_is_left_is_printed_unchanged(self):
        self.assertEqual(self.fixed("[a-z]\x1b"), "[a-z]\x1b")
        for pattern in (ANYTHING, REPEATED, "("):
            self.assertEqual(self.fixed(pattern, "--context=schema", status=1), pattern)

    def test_narrowing_gives_up_the_text_that_it_names(self):
        result = self.rxcompat("fix", "--narrow", "--context=schema", "-e", ANYTHING)
        new = result.stdout.strip()
        lost = json.loads(re.search(r'= gives up: (".*")', result.stderr).group(1))
        self.assertTrue(re.search(ANYTHING, lost) and not re.search(new, lost))
        self.assertRegex("café", new)

    def test_an_open_end_is_anchored_only_on_request(self):
        padded = self.fixed("^[ab]{2}", "--context=schema", "--narrow")
        self.assertEqual(language(padded, "abc", 4), language("^[ab]{2}", "abc", 4))
        anchored = self.fixed("^[ab]{2}", "--context=schema", "--anchor")
        self.assertEqual(language(anchored, "abc", 4), {"aa", "ab", "ba", "bb"})
        text = self.rxcompat("check", "--context=schema", "-e", "^[ab]{2}", status=1).stdout
        self.assertIn("fix --anchor", text)

    def test_a_prefix_a_suffix_or_a_part_is_never_anchored(self):
        meant = {
            "^https?://": "https://example.com/a",
            "^https?://[a-z]+": "https://example.com/a",
            "^/api/v[0-9]+": "/api/v1/users",
            "https?://": "https://example.com/a",
            "^[a-z]+://": "ftp://example.com",
            "^(?:GET|POST) ": "GET /",
            "^http|^ftp": "ftp://a",
            "^ORD": "ORD-1",
            "^[A-Z]": "Paris",
            r"\.pdf$": "a.pdf",
            r"\.[a-z]+$": "a.pdf",
            r"\.png|\.jpg": "a.png",
            r"@[a-z]+\.com": "me@example.com",
            "@": "me@example.com",
            "[A-Z]": "passWord",
            r"\S": "not blank",
            "error": "an error here",
        }
        for pattern, value in meant.items():
            with self.subTest(pattern):
                self.assertRegex(
                    value, self.fixed(pattern, "--context=schema", "--anchor", "--narrow")
                )
                for command in ("check", "fix"):
                    result = self.rxcompat(command, "--context=schema", "-e", pattern, status=1)
                    self.assertNotIn("--anchor", result.stdout + result.stderr)

    def test_what_can_describe_a_whole_value_is_anchored(self):
        meant = {"^cat|dog$": "dog", "M|F": "F", "#[0-9a-f]{6}": "#00ff00", "-?[0-9]+": "-1"}
        for pattern, value in meant.items():
            with self.subTest(pattern):
                anchored = self.fixed(pattern, "--context=schema", "--anchor")
                self.assertRegex(value, anchored)
                self.assertNotRegex(f"x{value}", anchored)

    def test_anchor_allows_no_other_narrowing(self):
        self.assertEqual(self.fixed("^a.", "--context=schema", "--anchor", status=1), "^a.")


class FileTest(FixCase):
    def test_each_kind_is_applied_when_asked_for_and_only_once(self):
        name = self.write("s.json", schema(DIGITS, ANYTHING, "^a$"))
        text = self.rxcompat("fix", name, status=1).stdout
        self.assertEqual(self.patterns(name), [PLAIN_DIGITS, ANYTHING, "^a$"])
        self.assertRegex(text, r"s\.json:1:\d+: fixed \(preserves\): " + re.escape(PLAIN_DIGITS))
        self.assertIn("left: the fix needs --narrow", text)
        self.assertIn("Checked 3 patterns in 1 file: fixed 1, left 1.", text)
        self.assertIn("fixed (narrows): ", self.rxcompat("fix", "--narrow", name).stdout)
        self.rxcompat("check", name)
        before = (self.directory / name).stat().st_ino, self.read(name)
        self.assertIn("nothing to fix", self.rxcompat("fix", "--narrow", name).stdout)
        self.assertEqual(((self.directory / name).stat().st_ino, self.read(name)), before)

    def test_the_status_is_about_what_is_left(self):
        self.rxcompat("fix", self.write("a.json", schema(DIGITS)))
        self.rxcompat("fix", self.write("a.json", schema(DIGITS)), "--diff", status=1)
        self.rxcompat("fix", "a.json", "--diff", "--fail-on=never", status=1)
        self.write("b.json", schema(REPEATED, DIGITS))
        self.rxcompat("fix", "b.json", "a.json", status=1)
        self.rxcompat("fix", "b.json", "--diff", "--fail-on=never")
        self.assertEqual(self.patterns("b.json"), [REPEATED, PLAIN_DIGITS])

    def test_a_finding_that_outlives_the_fix_fails(self):
        contradicted = {"pattern": "on|once", "reject": ["on"]}
        self.rxcompat("fix", self.write("i.json", {"regexes": [contradicted]}), status=1)

    def test_a_diff_is_alone_on_standard_output_and_writes_nothing(self):
        before = json.dumps(string(DIGITS), indent=1) + "\n"
        name = self.write("s.json", before)
        os.symlink(name, self.directory / "link.json")
        result = self.rxcompat("fix", "--diff", name, "./s.json", "link.json", ".", status=1)
        self.assertEqual(self.read(name), before)
        changed = [line for line in result.stdout.splitlines()[2:] if line[0] not in " @"]
        self.assertEqual(changed, [r'- "pattern": "^\\d{6}$"', '+ "pattern": "^[0-9]{6}$"'])
        self.assertIn("would fix 1.", result.stderr)
        colored = self.rxcompat("fix", "--diff", "--color=always", name, status=1).stdout
        self.assertEqual(re.sub("\x1b.*?m", "", colored), result.stdout)

    def test_standard_input_is_passed_on(self):
        cases = [
            (json.dumps(string(DIGITS)), json.dumps(string(PLAIN_DIGITS)), 0),
            ("\ufeffname: no pattern here\n", None, 0),
            (json.dumps(string(DIGITS)) + "{", None, 2),
            ("{", None, 2),
            ("", None, 2),
        ]
        for given, expected, status in cases:
            with self.subTest(given):
                output = self.rxcompat("fix", "-", input=given, status=status).stdout
                self.assertEqual(output, expected or given)

    def test_standard_input_never_writes_the_file_that_it_stands_for(self):
        code = "from vllm import X\nX(guided_regex='on|once')\n"
        arguments = ("fix", "-", "--stdin-filename", self.write("a.py", code))
        self.assertNotEqual(self.rxcompat(*arguments, input=code).stdout, code)
        self.assertEqual(self.read("a.py"), code)
        self.write(".rxcompat.yaml", "exclude: [a.py]\n")
        self.assertEqual(self.rxcompat(*arguments, input=code).stdout, code)

    def test_lengths_are_folded_into_each_pattern_that_has_them(self):
        properties = {f"p{n}": string("^[ab]+$", maxLength=n) for n in (2, 3)}
        name = self.write("s.json", {"type": "object", "properties": properties})
        self.rxcompat("fix", name)
        self.assertNotIn("maxLength", self.read(name))
        for longest, pattern in zip((2, 3), self.patterns(name)):
            self.assertEqual(language(pattern, "abc", 5), language("^[ab]+$", "abc", longest))

    def test_lengths_stay_for_a_target_that_enforces_them(self):
        name = self.write("s.json", string("^(?!b)[ab]+$", maxLength=3))
        self.rxcompat("fix", "--to=guidance", name)
        fixed = json.loads(self.read(name))
        self.assertEqual(fixed["maxLength"], 3)
        self.assertEqual(language(fixed["pattern"], "ab", 5), language("^a[ab]*$", "ab", 5))

    def test_a_failed_write_is_trouble_and_is_not_called_fixed(self):
        def forbid_writing():
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        name = self.write("s.json", schema(DIGITS))
        result = self.rxcompat("fix", name, status=2, preexec_fn=forbid_writing)
        self.assertIn("error: s.json: ", result.stderr)
        self.assertIn("fixed 0, left 1.", result.stdout)
        self.assertEqual(self.patterns(name), [DIGITS])

    def test_json_says_what_became_of_each_entry(self):
        name = self.write("s.json", schema(DIGITS, ANYTHING, REPEATED, "^a$"))
        for options, first in ((["--diff"], "would-apply"), ([], "applied")):
            output = self.rxcompat("fix", "--format=json", name, *options, status=1).stdout
            statuses = [entry["fix_status"] for entry in json.loads(output)["entries"]]
            self.assertEqual(statuses, [first, "needs-narrow", "left", "not-needed"])


class ModelTest(FixCase):
    ZOD = "import { z } from 'zod';\nexport const A = z.object({\n  a: z.string()%s,\n});\n"
    PYDANTIC = "from pydantic import BaseModel, Field\nclass M(%s):\n    a: str = Field(%s)\n"

    def test_a_zod_field_takes_its_flags_and_lengths_into_the_pattern(self):
        cases = {
            ".regex(/^#[0-9a-f]{6}$/i)": ".regex(/^#[0-9a-fA-F]{6}$/)",
            ".regex(new RegExp('^[a-c-]$', 'i'))": ".regex(new RegExp('^[a-cA-C-]$'))",
            ".regex(/^no$/giu)": ".regex(/^[Nn][Oo]$/gu)",
            ".min(2).max(5).regex(/^[a-z]+$/i)": ".regex(/^[a-zA-Z]{2,5}$/)",
            "\n    .regex(/^[/)]+$/, ')')\n    .length(3)": "\n    .regex(/^[/)]{3}$/, ')')",
            " // why\n    .nonempty()\n    .regex(/^a*$/)": " // why\n    .regex(/^a+$/)",
            ".min(2, 'short').regex(/^a+$/)": ".min(2, 'short').regex(/^a{2,}$/)",
        }
        for old, new in cases.items():
            with self.subTest(old):
                name = self.write("a.ts", self.ZOD % old)
                self.rxcompat("fix", "--all-models", "--to=xgrammar", name)
                self.assertEqual(self.read(name), self.ZOD % new)

    def test_a_pydantic_field_keeps_its_lengths_if_a_setting_could_take_their_place(self):
        def fixed(bases):
            self.write("m.py", self.PYDANTIC % (bases, "max_length=5, pattern='^a+$'"))
            self.rxcompat("fix", "--all-models", "--to=xgrammar", "m.py")
            return self.read("m.py").splitlines()[-1].split("= ")[1]

        kept = "Field(max_length=5, pattern='^a{1,5}$')"
        self.assertEqual(fixed("BaseModel"), "Field(pattern='^a{1,5}$')")
        self.assertEqual(fixed("BaseModel, Unseen"), kept)
        self.write("sub.py", "from m import M\nclass Sub(M, str_max_length=3): pass\n")
        self.assertEqual(fixed("BaseModel"), kept)

    def test_a_keyword_gets_the_call_to_adapt(self):
        python = (self.PYDANTIC % ("BaseModel", "multiple_of=3")).replace("str", "int")
        zod = self.ZOD.replace("string()%s", "number().multipleOf(3)")
        for name, code, call in (
            ("m.py", python, 'rxcompat.adapt(M, to="outlines@0.2.14")'),
            ("a.ts", zod, "rxcompat adapt --to outlines@0.2.14"),
        ):
            options = ("--all-models", "--to=outlines@0.2.14", self.write(name, code))
            self.assertIn(call, self.rxcompat("check", *options, status=1).stdout)


class LeftAloneTest(FixCase):
    def test_what_is_suppressed(self):
        ignored = string(DIGITS, **{"$comment": "rxcompat: ignore[digit-class]"})
        self.assert_left("a.json", ignored, "nothing to fix", status=0)
        self.write(".rxcompat.yaml", "rules: {digit-class: note}\n")
        self.assert_left("b.json", string(DIGITS), "nothing to fix", status=0)

    def test_an_invalid_pattern(self):
        self.assert_left("s.json", string("(a"), "not valid")

    def test_a_file_with_an_error(self):
        lines = json.dumps(string(DIGITS)) + '\n{"pattern": \n'
        self.assert_left("s.jsonl", lines, "the file has an error", status=2)

    def test_a_pattern_whose_flags_are_lost(self):
        code = 'import { z } from "zod";\nz.string().regex(/^[a-f]\\d$/im);\n'
        self.assert_left("a.ts", code, "left: its flags", "--narrow")

    def test_a_narrowing_that_would_widen_the_schema(self):
        schema = {"oneOf": [string(ANYTHING), {"type": "null"}]}
        self.assert_left("s.json", schema, "left", "--narrow")

    def test_lengths_beside_a_pattern_that_others_share(self):
        text = "type: object\nproperties:\n  a: {type: string, pattern: &p '^a+$'}\n"
        text += "  b: {type: string, pattern: *p, maxLength: 3}\n"
        self.assert_left("s.yaml", text, "write ^a{1,3}$")

    def test_a_constant_that_is_also_searched_with(self):
        text = 'P = r"(?P<a>on|once)"\nStructuredOutputsParams(regex=P)\nre.search(P, text)\n'
        self.assert_left("s.py", text, "also uses")

    def test_a_named_string_that_serves_anything_else(self):
        python = "import re\nfrom pydantic import Field\nP = '^(a)$|^b$'\nx = Field(pattern=P)\n"
        zod = "import { z } from 'zod';\nconst P = /^(a)$|^b$/;\nz.string().regex(P);\n"
        member = zod.replace("P = /", "ALL = { p: /").replace("/;", "/ };").replace("(P", "(ALL.p")
        anchor = "type: object\nproperties:\n  a: {type: string, pattern: &p '^(a)$|^b$'}\n"
        cases = [
            ("a.py", python, "R = re.compile(P)\nR.match(v).group(1)", "Q = P\nf(Q)", "L = [P]"),
            ("a.py", python, "re.sub(pattern=P, repl=r, string=s)", "re.compile(P, re.X).match(v)"),
            ("a.ts", zod, "v.replace(P, '$1');", "const Q = P;\nv.split(Q);"),
            ("a.ts", zod, "z.templateLiteral([Part, '-']);"),
            ("a.ts", member, "ALL.p.exec(v);"),
            ("a.yaml", anchor, "  b: {const: *p}", "x-router: *p"),
        ]
        for name, head, *uses in cases:
            for use in uses:
                with self.subTest(use):
                    self.assert_left(name, f"{head}{use}\n", "left: ")
            self.rxcompat("fix", self.write(name, head))

    def test_but_not_one_that_is_only_exported_or_tested_with(self):
        python = "from pydantic import Field\n__all__ = ['P']\n# P is a code.\nP = '^a$|^b$'\n"
        self.rxcompat("fix", self.write("a.py", python + "x = Field(\n    pattern=P,\n)\n"))
        zod = "import { z } from 'zod';\nconst P = /^a$|^b$/;\nz.string().regex(P, 'no');\n"
        self.rxcompat("fix", self.write("a.ts", zod + "P.test(v);\nexport { P };\n"))

    def test_lengths_that_another_file_may_override(self):
        field = "Field(max_length=5, pattern='^[a-z]+$')"
        code = f"from pydantic import BaseModel, Field\nSlug = Annotated[str, {field}]\n"
        for use in ("", "class M(BaseModel):\n  x: Slug\n"):
            self.assert_left("m.py", code + use, "write ^[a-z]{1,5}$", "--narrow")

    def test_lengths_that_are_no_plain_numbers_or_apply_to_another_text(self):
        head = "import { z } from 'zod';\nconst N = 5;\nconst R = /^b+$/;\nz.string()"
        for chain in (".max(N).regex(/^a+$/)", ".max(5).trim().regex(/^a+$/)", ".max(5).regex(R)"):
            self.assert_left("a.ts", f"{head}{chain};\n", "left: ", "--narrow")

    def test_flags_that_a_copy_of_the_regex_would_not_have(self):
        head = "import { z } from 'zod';\nconst R = /^a$/i;\nz.string().regex(R);\n"
        for copy in ("new RegExp(R, 'g')", "new RegExp(R.source)"):
            self.assert_left("a.ts", f"{head}const C = {copy};\nC.test(v);\n", "also uses")

    def test_a_search_that_pydantic_1_holds_to_the_start(self):
        code = "from pydantic.v1 import Field\nx = Field(regex='ab')\n"
        self.assert_left("m.py", code, "may validate with python", "--narrow")

    def test_a_fix_that_gives_up_only_a_control_character(self):
        self.assert_left("s.json", string(r"^[a\x01]$|^b$"), "needs --narrow")

    def test_but_not_a_look_ahead_that_pydantic_refuses(self):
        head = "from pydantic import BaseModel, Field\nclass M(BaseModel):\n    n: str = "
        self.write("m.py", head + 'Field(pattern=r"^(?!0)[0-9]{2}$")\n')
        self.rxcompat("fix", "m.py")
        self.assertIn('r"^[1-9][0-9]$"', str(self.read("m.py")))

    def test_keys_that_would_become_one(self):
        for other, reason in ((PLAIN_DIGITS, "as a key"), (r"^[\d]{6}$", "one key twice")):
            keys = {DIGITS: {"type": "string"}, other: {"minLength": 1}}
            content = {"type": "object", "patternProperties": keys}
            self.assert_left("s.json", content, reason, "--to=rust")

    def test_a_shared_string_that_is_right_in_one_place(self):
        uses = "regexes:\n- {pattern: &p '^\\d$', from: %s}\n- {pattern: *p, from: %s}\n"
        for sources in (("ecma", "rust"), ("rust", "ecma")):
            self.assert_left("i.yaml", uses % sources, "also used", "--to=rust")

    def test_a_shared_string_that_must_not_narrow_in_one_place(self):
        head = "type: object\nproperties:\n"
        files = {
            "string.yaml": head + "  a: {pattern: &p '^.+$'}\n  b: {not: {pattern: *p}}\n",
            "schema.yaml": head + "  a: &s {pattern: '^.+$'}\n  b: {not: *s}\n",
            "string.py": "P = '^.+$'\nS = {'type': 'object', 'properties': "
            "{'a': {'type': 'string', 'pattern': P}, 'b': {'not': {'pattern': P}}}}\n",
            "schema.py": "A = {'type': 'string', 'pattern': '^.+$'}\n"
            "S = {'type': 'object', 'properties': {'b': {'not': A}}}\n",
            "schema.js": "const A = {type: 'string', pattern: '^.+$'};\n"
            "const S = {type: 'object', properties: {b: {not: A}}};\n",
        }
        for name, content in files.items():
            with self.subTest(name):
                self.assert_left(name, content, "left", "--narrow")

    def test_but_not_a_shared_string_on_which_all_agree(self):
        text = "properties:\n  a: {type: string, pattern: &p '%s'}\n"
        text += "  b: {type: string, pattern: *p}\ntype: object\n"
        name = self.write("s.yaml", text % DIGITS)
        self.assertIn("would mend 1 pattern.", self.rxcompat("check", name, status=1).stdout)
        self.assertIn("fixed 1.", self.rxcompat("fix", name).stdout)
        self.assertEqual(self.read(name), text % PLAIN_DIGITS)


class OfferTest(FixCase):
    def setUp(self):
        super().setUp()
        self.name = self.write("s.json", schema(DIGITS, ANYTHING, REPEATED, "^a$"))

    def test_text_has_one_offer_for_each_faulty_pattern(self):
        text = self.rxcompat("check", self.name, status=1).stdout
        labels = re.findall(r"(?m)^ += (fix \(\w+\)|gives up|no fix): ", text)
        self.assertEqual(labels, ["fix (preserves)", "fix (narrows)", "gives up", "no fix"])
        self.assertIn(f"= fix (preserves): {PLAIN_DIGITS}\n\n", text)
        self.assertIn("would mend 1 pattern, and 'rxcompat fix --narrow' 1 more.\n", text)

    def test_json(self):
        exact, narrow, none, clean = self.report(self.name)["entries"]
        self.assertTrue(exact["fix"].pop("summary"))
        expected = {"kind": "preserves", "pattern": PLAIN_DIGITS, "folds_lengths": False}
        self.assertEqual(exact["fix"], {**expected, "witnesses": []})
        (witness,) = narrow["fix"]["witnesses"]
        self.assertEqual((narrow["fix"]["kind"], witness["kind"]), ("narrows", "lost"))
        self.assertNotRegex(json.loads(witness["text"]), narrow["fix"]["pattern"])
        self.assertEqual((none["fix"], clean["fix"], clean["fix_obstacle"]), (None, None, None))
        self.assertIn("application", none["fix_obstacle"])

    def test_the_replacements_of_sarif_do_what_fix_does(self):
        line = json.dumps({"title": "é😀", **schema(DIGITS, ANYTHING)}, ensure_ascii=False)
        self.write(self.name, line)
        log = json.loads(self.rxcompat("check", "--format=sarif", self.name, status=1).stdout)
        kinds, replacements = set(), set()
        for result in log["runs"][0]["results"]:
            (fix,) = result["fixes"]
            (change,) = fix["artifactChanges"]
            self.assertEqual(change["artifactLocation"]["uri"], self.name)
            kinds.add(fix["description"]["text"].split(":")[0])
            for item in change["replacements"]:
                start, end = (item["deletedRegion"][k] - 1 for k in ("startColumn", "endColumn"))
                replacements.add((start, end, item["insertedContent"]["text"]))
        self.assertEqual(kinds, {"preserves", "narrows"})
        for start, end, text in sorted(replacements, reverse=True):
            line = line[:start] + text + line[end:]
        self.rxcompat("fix", "--narrow", self.name)
        self.assertEqual(self.read(self.name), line)

    def test_a_fix_cannot_control_the_terminal(self):
        name = self.write("e.json", {"regexes": [{"pattern": "\x1b|on|once"}]})
        self.assertNotIn("\x1b", self.rxcompat("check", name, status=1).stdout)
        self.assertNotIn("\x1b", self.rxcompat("fix", name).stdout)
