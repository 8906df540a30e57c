"""Code inside other files: notebooks, and the scripts of Vue and Svelte components."""

import json

from support import ProgramTest

MODEL = "from pydantic import BaseModel, Field\nclass Order(BaseModel):\n"
REQUEST = 'extra_body = {"regex": "on|once"}'  # outlines can never generate "once"
ZOD = 'import { z } from "zod";\nconst Order = z.object({ a: z.string().regex(/^(?=a)\\w+$/) })\n'


def cell(source, kind="code", **more):
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more}


def notebook(*cells, language="python", indent=1):
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=indent)


def place(text, wanted):
    before = text[: text.index(wanted)].split("\n")
    return len(before), len(before[-1]) + 1


class NotebookTest(ProgramTest):
    def patterns(self, *cells, **options):
        return self.entries("pattern", self.write("n.ipynb", notebook(*cells, **options)))

    def test_a_finding_is_at_its_place_on_disk_in_every_layout(self):
        code = f'x = 1\nnote = "é\\t😀"; {REQUEST}'
        whole = {**cell(""), "source": code}
        for text in notebook(cell(code)), notebook(whole), notebook(cell(code), indent=None):
            self.write("n.ipynb", text)
            (entry,) = self.report("--to=outlines")["entries"]
            self.assertEqual((entry["line"], entry["column"]), place(text, "on|once"))
            self.assertIn(REQUEST, self.rxcompat("check", "--to=outlines", status=1).stdout)

    def test_cells_share_their_names(self):
        cells = cell("P = 'a+'"), cell(MODEL + "    a: str = Field(pattern=P)")
        self.assertEqual(self.patterns(*cells), ["a+"])

    def test_only_python_is_read(self):
        shown = {"data": {"application/json": {"guided_regex": "output"}}}
        cells = [
            cell("f(guided_regex='prose')", "markdown"),
            cell("%%bash\nf(guided_regex='shell') it's ("),
            cell("!echo it's ( \\\n  guided_regex='line'\nif x:\n    %cd (\ny = !ls '\nf?"),
            cell("%%time\nf(guided_regex='timed')", outputs=[shown]),
            cell('f(guided_regex="""a\n%b\n!c""")\nn = (1\n  % 2, f(guided_regex="after"))'),
        ]
        self.assertEqual(self.patterns(*cells), ["timed", "a\n%b\n!c", "after"])
        self.assertEqual(self.patterns(cell(REQUEST), language="R"), [])

    def test_an_ignore_comment_covers_one_line_of_code(self):
        code = f"# rxcompat: ignore[leftmost-first]\n{REQUEST}\n\n{REQUEST}"
        text = notebook(cell(code), indent=None)
        arguments = "check", "--to=outlines", "--format=concise", self.write("n.ipynb", text)
        found = self.rxcompat(*arguments, status=1).stdout.splitlines()
        places = [line.split(": ")[0] for line in found if "warning[" in line]
        self.assertEqual(places, [f"n.ipynb:1:{text.rindex('on|once') + 1}"])

    def test_fix_says_why_it_leaves_a_notebook_alone(self):
        text = notebook(cell(REQUEST))
        result = self.rxcompat("fix", "--to=outlines", self.write("n.ipynb", text), status=1)
        self.assertIn("notebooks are not edited", result.stdout)
        self.assertEqual((self.directory / "n.ipynb").read_text(), text)
        piped = self.rxcompat("fix", "-", "--stdin-filename=n.ipynb", input=text, status=1)
        self.assertEqual(piped.stdout, text)

    def test_a_broken_notebook_is_not_clean_and_keeps_its_lock(self):
        text = notebook(cell(MODEL + "    a: str = Field(pattern='a')"))
        self.rxcompat("lock", self.write("n.ipynb", text))
        self.rxcompat("check", self.write("n.ipynb", text[:-9]), status=2)
        self.rxcompat("lock", self.write("n.ipynb", text[:20]), status=2)


class ComponentTest(ProgramTest):
    def test_scripts_are_read_and_markup_is_not(self):
        shown = "<script>f({guided_regex: 'shown'})</script>"
        markups = {
            "c.vue": f"<template><template #a>é it's</template><pre>{shown}</pre></template>",
            "c.svelte": f"<p>é it's {{a < b}}</p>{{@html `{shown}`}}",
        }
        for name, markup in markups.items():
            text = (
                f"<!-- {shown} -->\n{markup}\n<script src='a.js' />\n"
                '<script type="application/ld+json">{"guided_regex": "data"}</script>\n'
                "<script>const P = 'first' // last</script>"
                '<script setup lang="ts" generic="T extends A<B>">\n'
                f"const n = <number>m; f({{guided_regex: P}})\n{ZOD}</script>"
                "<style>a {}</style>"
            )
            found = self.report(self.write(name, text))["entries"]
            self.assertEqual(
                [(each["pattern"], (each["line"], each["column"])) for each in found],
                [(each, place(text, each)) for each in ("first", "^(?=a)\\w+$")],
            )
        self.assertEqual(len(self.report()["entries"]), 4)

    def test_fix_and_ignore_comments(self):
        text = "<p>é</p>\n<script>\n%s\nf({guided_regex: '%s'})\n</script>\n"
        ignored = text % ("// rxcompat: ignore[leftmost-first]", "on|once")
        self.rxcompat("check", "--to=outlines", self.write("c.svelte", ignored))
        self.rxcompat("fix", "--to=outlines", self.write("c.vue", text % ("", "on|once")))
        self.assertEqual((self.directory / "c.vue").read_text(), text % ("", "once|on"))


class AddedOptionsTest(ProgramTest):
    def test_options_that_a_method_adds(self):
        lines = [
            "extra_body.update(regex='a')",
            "extra_body.update({'regex': 'a'})",
            "self.extra_body.setdefault('regex', 'a')",
            "extra_body.update(guided_regex='a')",
            "extra_body.update(structured_outputs={'regex': 'a'})",
            "kwargs['extra_body'].update(top_k=1, regex='a')",
            "kwargs.setdefault('extra_body', {'regex': 'a'})",
            "kwargs.setdefault('extra_body', {}).update(regex='a')",
            "body.setdefault('guided_regex', 'a')",
            "other.setdefault('s', {'type': 'string', 'pattern': 'a'})",
            "other.update(s={'type': 'string', 'pattern': 'a'})",
            "GuidedDecodingParams(regex='a')",
            "vllm.sampling_params.GuidedDecodingParams(None, 'a')",
            "GuidedDecodingParams.from_optional(json={'type': 'string', 'pattern': 'a'})",
            "GuidedDecodingParams(**{'regex': 'a'})",
        ]
        for line in lines:
            self.assertEqual(self.entries("pattern", self.write("a.py", line)), ["a"], line)
        self.write("a.py", "rules.update(regex='a')\nrules.setdefault('regex', 'a')\n(a)")
        self.assertEqual(self.entries("pattern", "a.py"), [])
