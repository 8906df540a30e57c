"""Only the Python models that may reach an LLM count."""

from support import ProgramTest

MODEL = """\
from pydantic import BaseModel, Field
class Order(BaseModel):
    count: int = Field(ge=1)
"""
CALL = "client.chat.completions.create(model='m', messages=[])\n"
NAMED = "from shop.models import Order\n"


class ReachTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write(".git/HEAD", "")
        self.write("src/shop/__init__.py", "")
        self.write("src/shop/models.py", MODEL)
        self.write("llm.py", CALL)

    def assert_counts(self, counts):
        """A hook, which names one file, agrees with a walk, from whichever directory."""
        for path, directory in (".", "."), ("src/shop/models.py", "."), ("models.py", "src/shop"):
            report = self.report(path, "--to=outlines", cwd=self.directory / directory)
            files = [f["file"] for f in report["findings"] if f["keyword"] == "minimum"]
            self.assertEqual(any(name.endswith("models.py") for name in files), counts, path)
            self.assertTrue(counts or report["not_judged"]["unsent_models"], path)

    def assert_each(self, counts, *sources):
        for source in sources:
            with self.subTest(source):
                self.write("app.py", source + "\n")
                self.assert_counts(counts)

    def test_sent(self):
        self.assert_each(
            True,
            NAMED + "client.parse(response_format=Order)",
            NAMED + "schema = Order.model_json_schema()",
            "from shop.models import Order as O\nask(O)",
            "import shop.models\nask(shop.models.Order)",
            "from shop import models as m\nask(m.Order)",
            "from shop.models import *\nask(Order)",
            NAMED + "A = list[Order]\nB = {'a': A}\nask(B['a'])",
            NAMED + "class Child(Order): pass\nask(Child)",
            NAMED
            + "from pydantic import BaseModel\nclass A(BaseModel):\n  a: 'list[Order]'\nask(A)",
            NAMED + "def go(a, kind):\n  ask(kind)\ngo(1, Order)",
            NAMED + "def go(kind=Order):\n  ask(kind)",
            NAMED + "@mcp.tool()\ndef find(order: Order): pass",
            NAMED + "def find(order: Order): pass\nregister(find)",
            NAMED + "class S:\n  def find(self, order: Order): pass\nregister(S().find)",
            NAMED + "@marvin.fn\ndef guess() -> Order: pass",
        )

    def test_in_doubt(self):
        self.assert_each(
            True,
            NAMED + "def kind():\n  return Order",
            NAMED + "from typing import cast\nask(cast(type, Order))",
            NAMED + "get = lambda: Order",
            NAMED + "class Step:\n  output = Order",
            NAMED + "self.kind = Order",
            NAMED + "KINDS['a'] = Order",
            NAMED + "for kind in [Order]: pass",
            NAMED + "def go(*kinds): pass\ngo(Order)",
            NAMED + "import functools\nf = functools.partial(ask, Order)\nf()",
            NAMED + "K = None\ndef set_up():\n  global K\n  K = Order",
            "from shop import models\nask(getattr(models, name))",
            "import importlib\nm = importlib.import_module('shop.models')",
            "ask(load().Order)",
            "ask(load('shop.models:Order'))",
            "try:\n  from other import Order\nexcept ImportError:\n  " + NAMED + "ask(Order)",
            NAMED + "class S:\n  def find(self, o: Order): pass\nregister(getattr(S(), 'find'))",
            "def schema_at(path, name):\n  return getattr(importlib.import_module(path), name)",
            "def mend(old):\n  return client.parse(response_format=type(old))",
            "def mend(old):\n  return llm.with_structured_output(old.__class__)",
            "def mend(old):\n  return ask(type(old).model_json_schema())",
            "from pydantic import BaseModel\nask(BaseModel.__subclasses__())",
            NAMED
            + "from atomic_agents import AtomicAgent\nagent = AtomicAgent[str, Order](config)",
            NAMED + "class A:\n  def run(self): ask(self.__orig_class__)\na = A[Order]()",
            NAMED + "class A:\n  def run(self): ask(self.__orig_bases__)\nclass B(A[Order]): pass",
            NAMED + "class Step:\n  kinds = dict(a=Order)",
            NAMED + "from pydantic import *\nclass Step:\n  adapter = TypeAdapter(Order)",
            NAMED
            + "from pydantic import *\nclass S(BaseModel):\n  out: type = Field(default=Order)",
            "import sys\nfrom .lost.models import Order as O\nask(O)",
        )

    def test_not_sent(self):
        self.assert_each(
            False,
            "",
            NAMED + "__all__ = ['Order']",
            NAMED + "order = Order(count=1)\nsave(Order.model_validate(data))",
            NAMED + "def total(order: Order) -> Order:\n  x: Order = order\ntotal(1)",
            NAMED + "if isinstance(x, Order): pass",
            NAMED + "@app.post('/', response_model=Order)\ndef create(order: Order): pass",
            NAMED + "def load(kind):\n  return kind.model_validate(1)\nload(Order)",
            NAMED
            + "from pydantic import TypeAdapter\nA = TypeAdapter(list[Order])\nA.dump_json(1)",
            NAMED + "from pydantic import BaseModel\nclass A(BaseModel):\n  a: list[Order]",
            NAMED + "@mcp.tool()\ndef find() -> Order: pass",
            "from pydantic import BaseModel\nclass Order(BaseModel): pass\nask(Order)",
            "from openai.types import Order\nask(Order)",
            NAMED + "class Orders:\n  def create(self, order: Order): pass\naudit('create')",
            "log(f'Order: {number}')\nredirect('/Order')",
            "from fastapi import APIRouter\nrouter = APIRouter(tags=['Order'])",
            NAMED + "def create(order: Order): pass\napp.add_api_route('/', create)",
            NAMED + "@app.post('/')\n@limiter.limit('1/s')\ndef create(order: Order): pass",
            NAMED + "from pydantic import *\n"
            "class A(BaseModel):\n  a: Order = Field(default_factory=Order)",
            NAMED + "from pydantic import *\nclass Page(BaseModel): pass\npage = Page[Order]()",
            "def __getattr__(name):\n  return getattr(importlib.import_module(LAZY[name]), name)",
            "Agent(output_type=type(None))",
            "app.mount(getattr(importlib.import_module(path), 'router'))",
            "print('Order the parts')  # ask(Order)",
        )

    def test_a_class_that_gives_itself_away(self):
        method = "    @classmethod\n    def m(cls):\n        "
        for source, counts in (
            (MODEL + method + "ask(cls)", True),
            (MODEL + method + "return cls(count=1)", False),
            (MODEL + "    def m(self): ask(type(self))", True),
            (MODEL.replace("class ", "@register\nclass "), True),
            (MODEL + "ask(globals()[name])", True),
            (
                "import pydantic\n"
                "class Base(pydantic.BaseModel): pass\nask(Base.__subclasses__())\n"
                + MODEL.replace("(BaseModel)", "(Base)"),
                True,
            ),
        ):
            with self.subTest(source):
                self.write("src/shop/models.py", source + "\n")
                self.assert_counts(counts)

    def test_the_schema_of_a_model_is_built_at_run_time_only_if_it_is_changed(self):
        call = "client.create(model='m', extra_body={'structured_outputs': {'json': schema}})"
        for change, count in ("", 0), ("schema['type'] = kind", 1), ("tighten(schema)", 1):
            with self.subTest(change):
                source = f"{NAMED}schema = Order.model_json_schema()\n{change}\n{call}\n"
                self.write("app.py", source)
                report = self.report("--to=guidance")
                self.assertEqual(report["not_judged"]["runtime_constraints"], count)

    def test_through_a_package(self):
        self.write("src/shop/__init__.py", "from .models import Order as Purchase\n")
        self.assert_each(True, "import shop\nask(shop.Purchase)")
        self.assert_each(False, "import shop\nshop.Purchase()")

    def test_all_count_in_a_project_that_calls_no_llm(self):
        for source in "", "# " + CALL:
            self.write("llm.py", source)
            self.assert_counts(True)

    def test_a_lone_field_goes_with_what_it_is_part_of(self):
        alias = "from pydantic import constr\nCode = constr(pattern='a|b')\n"
        self.write("codes.py", alias)
        self.assertEqual(self.entries("pattern", "codes.py"), [])
        self.write("app.py", "from codes import Code\n@mcp.tool()\ndef find(code: Code): pass\n")
        self.assertEqual(self.entries("pattern", "codes.py"), ["a|b"])
