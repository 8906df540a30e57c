"""Threads share the files of a tree, and nothing that is printed or written shows it."""

import json
import os
import re

from support import ProgramTest

PACKAGES = 12
JOBS = ("-j1", "-j2", "-j5")

FIELDS = r"""from typing import Annotated
from pydantic import BaseModel, Field

Code = Annotated[str, Field(pattern=r"^\d{NUMBER}|x$")]

class Base(BaseModel):
    kind: str = Field(pattern="small|large")  # rxcompat: ignore[unanchored-pattern]
    note: str = Field(pattern="^a$")  # rxcompat: ignore[lookaround]
"""

MODELS = """from pydantic import BaseModel, Field
from .fields import Base, Code
from shop0.fields import Code as First

class Order(Base):
    code: Code
    first: First
    tags: set[str]

class Unsent(BaseModel):
    name: str = Field(pattern="^(?!x)NUMBER$")
"""

CLIENT = """from .models import Order

client.chat.completions.parse(model="m", messages=[], response_format=Order)
"""

ZOD = r"""import { z } from "zod";
export const Item = z.object({
  sku: z.string().regex(/^\w{NUMBER}.$/),
  size: z.number().multipleOf(3),
});
export const Unsent = z.object({ name: z.string().regex(/a|b/) });
"""

CALLER = """import { generateObject } from "ai";
import { Item } from "./item";
generateObject({ model, schema: Item.extend({}), prompt: "" });
"""


def schema_of(*patterns):
    fields = {f"f{i}": {"type": "string", "pattern": p} for i, p in enumerate(patterns)}
    tags = {"type": "array", "items": {"type": "string"}, "uniqueItems": True}
    return {"type": "object", "properties": {**fields, "tags": tags}}


class ThreadsTest(ProgramTest):
    def write_package(self, number):
        code = {
            "__init__.py": "",
            "fields.py": FIELDS,
            "models.py": MODELS,
            "client.py": CLIENT,
            "test_client.py": CLIENT,
            "item.ts": ZOD,
            "caller.ts": CALLER,
            "plain.py": "print(NUMBER)\n",
            "bundle.js": "if(a){b}" * 100,
            "schema.yaml": "type: object\nproperties:\n a: {type: string, pattern: 'on|oNUMBER'}\n",
            "answer.gbnf": 'root ::= "a" [0-9]{NUMBER}\n',
            "parser.lark": "expr: NUMBER\n",
        }
        for name, text in code.items():
            self.write(f"shop{number}/{name}", text.replace("NUMBER", str(number + 1)))
        schema = schema_of("^a.$", f"b{number}|c")
        self.write(f"shop{number}/schema.json", schema)
        tools = [{"type": "function", "function": {"name": n, "parameters": schema}} for n in "ab"]
        request = {"model": "m", "messages": [], "tools": tools, "tool_choice": "required"}
        self.write(f"shop{number}/requests.jsonl", (json.dumps(request) + "\n") * 2)
        parts = {"A": {"$ref": "#/components/schemas/B"}, "B": schema}
        self.write(f"shop{number}/api.json", {"openapi": "3.1.0", "components": {"schemas": parts}})
        dialect = ("pcre2", "re2", "outlines@0.2.99")[number % 3]
        self.write(f"shop{number}/list.json", {"regexes": [{"pattern": "a$", "from": dialect}]})

    def write_tree(self):
        self.write("pyproject.toml", "")
        for number in range(PACKAGES):
            self.write_package(number)
        self.write("shop3/.rxcompat.yaml", "targets: [outlines@0.2.99, llama.cpp]\n")
        self.write("shop7/.rxcompat.yaml", "targets: [openai]\n")

    def write_faults(self):
        self.write("shop1/broken.json", '{"pattern": "a",')
        self.write("shop2/unknown.json", {"regexes": [{"pattern": "a", "from": "perl7"}]})
        self.write("shop4/latin.json", b'{"pattern": "\xe9"}')
        self.write("shop5/.rxcompat.yaml", "targets: [nothing]\n")
        self.write("shop9/open.py", "from pydantic import Field\nField(pattern='a'\n")
        os.symlink("gone.json", self.directory / "shop6/link.json")

    def same_output(self, *arguments, status):
        """Both streams as one, so that their order counts too."""
        line = " ".join(("rxcompat", *arguments))
        first, *others = (self.shell(f"{line} {jobs} 2>&1", status).stdout for jobs in JOBS)
        for other in others:
            self.assertEqual(other, first)
        return first

    def test_reports_and_errors(self):
        self.write_tree()
        self.write_faults()
        text = self.same_output("check", "--notes", status=2)
        faults = ["shop1/broken.json", "shop2/unknown.json", "shop4/latin.json"]
        faults += ["shop5/.rxcompat.yaml", "shop6/link.json", "shop9/open.py"]
        errors = re.findall(r"^(?:rxcompat: error: )?(shop[^:]*):(?:[0-9:]* error:)? ", text, re.M)
        self.assertEqual(errors, faults)
        self.same_output("check", "--format=json", status=2)
        self.same_output("audit", "--from=vllm@0.11/auto", "--to=vllm@0.33/auto", status=2)
        self.same_output("extract", status=2)

    def test_what_is_found(self):
        self.write_tree()
        patterns = self.entries("pattern", "-j4")
        for number in range(1, PACKAGES + 1):
            self.assertIn(rf"^\d{{{number}}}|x$", patterns)
            self.assertIn(rf"^\w{{{number}}}.$", patterns)
            self.assertIn(f"on|o{number}", patterns)
            self.assertNotIn(f"^(?!x){number}$", patterns)

    def test_a_lock_and_its_baseline(self):
        self.write_tree()
        lock = self.directory / "rxcompat.lock"
        written = set()
        for jobs in JOBS:
            lock.unlink(missing_ok=True)
            self.rxcompat("lock", jobs)
            written.add(lock.read_text())
        self.assertEqual(len(written), 1)
        self.write("shop8/schema.json", schema_of("^a.$", "new|newer"))
        text = self.same_output("check", status=1)
        self.assertIn("new|newer", text)
        self.assertNotIn("shop2/schema.json", text)
        self.same_output("lock", "--check", status=1)

    def test_more_files_than_the_walk_gets_ahead_after_a_slow_one(self):
        self.write("a.json", schema_of(*(f"^{i}.{{{i}}}$" for i in range(40))))
        names = [f"b/{i:04}.json" for i in range(2100)]
        for name in names:
            self.write(name, {"regexes": [{"pattern": name[2:6]}]})
        found = self.entries("pattern", "--to=xgrammar", "-j3")
        self.assertEqual(found[40:], [name[2:6] for name in names])

    def test_more_imported_code_than_a_thread_keeps(self):
        count = 50
        for i in range(count):
            base = f"class Base(BaseModel):\n    a: str = Field(pattern='^{i}$')\n"
            self.write(f"b{i:02}.py", f"from pydantic import *\n{base}" + "a;" * 20000)
            self.write(f"a{i:02}.py", f"from b{i:02} import Base\nclass A(Base):\n    b: int\n")
        entries = self.report("--to=xgrammar", "-j2")["entries"]
        self.assertEqual(
            [(entry["file"], entry["pattern"]) for entry in entries],
            [(f"b{i:02}.py", f"^{i}$") for i in range(count)],
        )

    def test_operands_of_every_kind_keep_their_order(self):
        self.write("a.json", schema_of("a"))
        self.write("b/d.json", schema_of("d"))
        self.write("e.json", schema_of("e"))
        arguments = ("a.json", "-e", "b", "-", "b", "e.json", "-j3")
        found = self.entries("pattern", *arguments, input=json.dumps(schema_of("c")))
        self.assertEqual(found, list("abcde"))

    def test_piped_text_stands_in_for_its_file_in_every_other_file(self):
        model = "class {0}(BaseModel):\n    a: str = Field(pattern='^{0}$')\n"
        self.write("models.py", "from pydantic import *\n" + model.format("A") + model.format("B"))
        sender = "from models import {0}\nclient.chat.completions.parse(response_format={0})\n"
        self.write("app.py", sender.format("A"))
        for jobs in JOBS:
            arguments = ("--stdin-filename=app.py", "-", "models.py", "--to=xgrammar", jobs)
            entries = self.report(*arguments, input=sender.format("B"))["entries"]
            self.assertEqual([entry["pattern"] for entry in entries], ["^B$"])
