"""Whole Pydantic models, read from source, against what Pydantic itself emits."""

import importlib.util
import json
import re
import sys
import unittest

import pydantic_sources
from support import ProgramTest

needs_pydantic = unittest.skipUnless(importlib.util.find_spec("pydantic"), "needs pydantic")
IMPORTS = "from typing import *\nfrom pydantic import BaseModel, ConfigDict, Field\n"
EMIT = """
import importlib, json, sys, warnings
warnings.simplefilter("ignore")
sys.path[:0] = sys.argv[1:2]
found = {}
for name in sys.argv[2:]:
    path, model = name.split(":")
    module = importlib.import_module(path.removesuffix(".py").replace("/", "."))
    found[name] = getattr(module, model).model_json_schema()
print(json.dumps(found))
"""


class ModelTest(ProgramTest):
    def emitted(self, names, path="."):
        result = self.execute([sys.executable, "-B", "-c", EMIT, path, *names], 0)
        return json.loads(result.stdout)

    def extracted(self, *paths):
        schemas = json.loads(self.rxcompat("extract", *paths).stdout)["schemas"]
        return {item["id"]: item for item in schemas}

    def places(self, *arguments):
        """Where outlines, which enforces no bound on a number, has a finding."""
        findings = self.report("--to=outlines", *arguments)["findings"]
        return sorted(f"{f['file']}:{f['line']}:{f['column']}" for f in findings if f["keyword"])


@needs_pydantic
class AgreementTest(ModelTest):
    def assert_as_emitted(self, *names):
        read = self.extracted()
        for name, schema in self.emitted(names).items():
            with self.subTest(name):
                self.assertEqual(read[name]["schema"], schema)
                self.assertNotIn("partial", read[name])

    def generate(self, seeds):
        names = []
        for seed in seeds:
            source, models = pydantic_sources.generate(seed)
            names += [f"{self.write(f'm{seed}.py', source)}:{model}" for model in models]
        return names

    def test_generated_models(self):
        self.write("common.py", pydantic_sources.COMMON)
        emitted = self.emitted(self.generate(range(30)))
        read = self.extracted()
        for name, schema in emitted.items():
            with self.subTest(name):
                # A class that borrows two configurations is defined once for each.
                text = re.sub(r"(Thing\d)__\d+", r"\1", json.dumps(read[name]["schema"]))
                self.assertEqual(json.loads(text), schema)

    def test_what_is_unknown_causes_no_finding(self):
        self.write(".outside/common.py", pydantic_sources.COMMON)
        emitted = self.emitted(self.generate(range(40, 55)), ".outside")
        items = [{"id": name, "from": "rust", "schema": s} for name, s in emitted.items()]
        self.write(".emitted.json", {"schemas": items})

        def findings(path, model_of):
            report = self.report(path, "--to=xgrammar,guidance,outlines,llama.cpp")
            return report, {
                (model_of(f), f["rule"], f["keyword"], f["target"])
                for f in report["findings"]
                if f["severity"] != "note" and model_of(f) in emitted
            }

        _, real = findings(".emitted.json", lambda finding: finding["id"])
        report, ours = findings(".", lambda finding: f"{finding['file']}:{finding.get('name')}")
        self.assertEqual(ours - real, set())
        self.assertGreater(len(ours), 20)
        self.assertGreater(report["not_judged"]["models"], 20)

    def test_imports(self):
        self.write("shop/__init__.py", "from .limits import *\nfrom .item import Item as Part\n")
        self.write("shop/limits.py", "MOST = 5\nclass Sizes:\n    LEAST = 1\n")
        self.write(
            "shop/item.py",
            IMPORTS + "from . import limits\nimport shop.limits as same\n"
            "if TYPE_CHECKING:\n    from .sub.order import Order\n"
            "Count = Annotated[int, Field(ge=same.Sizes.LEAST, le=limits.MOST)]\n"
            "class Item(BaseModel, extra='forbid'):\n    count: Count\n",
        )
        self.write(
            "shop/sub/order.py",
            IMPORTS + "import shop\nfrom .. import MOST, Part\nfrom ..item import Count\n"
            "class Order(Part):\n"
            "    items: 'list[shop.item.Item]' = Field(max_length=MOST)\n"
            "    count: Optional[Count] = None\n",
        )
        self.assert_as_emitted("shop/item.py:Item", "shop/sub/order.py:Order")

    def test_later_words_on_fields_and_configuration(self):
        self.write(
            "m.py",
            IMPORTS
            + """
class Closed:
    extra = "forbid"
class Inherits(BaseModel):
    a: int = Field(ge=1)
    a = Field(ge=5)
    class Config(Closed):
        title = "Heir"
class ByName(BaseModel):
    model_config = ConfigDict(validate_by_alias=False, validate_by_name=True)
    a: int = Field(alias="b")
""",
        )
        self.assert_as_emitted("m.py:Inherits", "m.py:ByName")

    def test_what_changes_a_class_makes_it_not_fully_judged(self):
        loosen = "cls.model_fields['a'].default = 1; cls.model_rebuild(force=True)"
        for source in (
            f"def loose(cls): {loosen}; return cls\n@loose\nclass M(BaseModel):\n  a: int\n",
            "class M(BaseModel):\n  a: int\n" + loosen.replace("cls", "M"),
            "class B(BaseModel):\n  @classmethod\n"
            f"  def __pydantic_init_subclass__(cls): {loosen}\nclass M(B):\n  a: int\n",
            "class Meta(type(BaseModel)):\n  def __new__(m, n, b, d):\n"
            "    return super().__new__(m, n, b, {**d, 'a': 1})\n"
            "class M(BaseModel, metaclass=Meta):\n  a: int\n",
            "F = {'a': Field(1, ge=1)}\nclass M(BaseModel):\n  a: int = F['a']\n",
            "class M(BaseModel):\n  a: int = Field(1, ge=1) if __name__ else 1\n",
        ):
            with self.subTest(source):
                self.write("m.py", IMPORTS + source)
                read = self.extracted()["m.py:M"]
                self.assertNotEqual(read["schema"], self.emitted(["m.py:M"])["m.py:M"])
                self.assertTrue(read["partial"])

    def test_classes(self):
        self.write(
            "m.py",
            "from __future__ import annotations\nimport enum, datetime\n"
            + IMPORTS
            + """
T = TypeVar("T")
class Level(enum.Enum):
    LOW = 1
    HIGH = 2
    TOP = enum.auto()
    def describe(self): return 1
class Stamped:
    at: datetime.time
class Left(BaseModel):
    a: int = 1
    model_config = {"extra": "allow"}
class Right(BaseModel):
    a: str
    b: Literal[Level.LOW.value, "x"]
    class Config:
        extra = "forbid"
class Both(Left, Right, Stamped):
    class Inner(BaseModel):
        more: Optional[Self] = None
    date: datetime.date = Field(alias="day")
    inner: Inner
    level: Level = Level.HIGH
    if TYPE_CHECKING:
        hint: int
class Box(BaseModel, Generic[T]):
    value: T
class Numbers(Box[List[int]]):
    pass
""",
        )
        self.assert_as_emitted("m.py:Both", "m.py:Box", "m.py:Numbers")


class PlaceTest(ModelTest):
    def setUp(self):
        super().setUp()
        self.write("base.py", IMPORTS + "class Base(BaseModel):\n    a: int = Field(ge=1)\n")
        child = "from base import Base\nclass Child(Base):\n    b: int = Field(le=5)\n"
        self.write("child.py", IMPORTS + child)

    def test_a_finding_points_at_its_field_once(self):
        for paths in ["."], ["child.py"], ["child.py", "base.py"]:
            with self.subTest(paths):
                self.assertEqual(self.places(*paths), ["base.py:4:20", "child.py:5:20"])

    def test_a_comment_in_the_imported_file(self):
        field = "    a: int = Field(ge=1)  # rxcompat: ignore[ignored-keyword]\n"
        self.write("base.py", IMPORTS + "class Base(BaseModel):\n" + field)
        self.assertEqual(self.places("child.py"), ["child.py:5:20"])


class UnknownTest(ModelTest):
    def test_each_is_counted(self):
        for body in (
            "class A(BaseModel):\n    a: other.Type",
            "class A(other.Base):\n    a: int",
            "class A(BaseModel):\n    a: int = Field(le=other.MOST)",
            "class A(BaseModel):\n    a: int = Field(**other.LIMITS)",
            "class A(BaseModel):\n    a: int = other.field()",
            "class A(BaseModel):\n    a: Annotated[int, other.Check()]",
            "class A(BaseModel):\n    a: Literal[other.NAMES]",
            "class A(BaseModel):\n    a: int = Field(json_schema_extra=other.edit)",
            "class A(BaseModel):\n    model_config = other.CONFIG",
            "class A(BaseModel):\n    if other.FLAG:\n        a: int",
            "class A(BaseModel):\n    def __get_pydantic_json_schema__(cls): pass",
            "class A(BaseModel):\n    def model_json_schema(cls): pass",
            "MOST = 1\nMOST = 2\nclass A(BaseModel):\n    a: int = Field(le=MOST)",
            "E = {}\n"
            "E['minimum'] = 1\nclass A(BaseModel):\n    a: int = Field(json_schema_extra=E)",
            "from pydantic import v1\nclass A(v1.BaseModel):\n    a: int",
            "from pydantic import create_model\nA = create_model('A', **other.FIELDS)",
            "B = C\nC = B\nclass A(BaseModel):\n    a: B",
            "B = list['B']\nclass A(BaseModel):\n    a: B",
        ):
            with self.subTest(body):
                self.write("m.py", f"{IMPORTS}import other\n{body}\n")
                report = self.report("m.py", "--to=guidance")
                self.assertEqual(report["not_judged"]["models"], 1)
                self.assertEqual({f["rule"] for f in report["findings"]}, {"not-analysable"})

    def test_the_rest_is_judged(self):
        self.write("m.py", IMPORTS + "class A(BaseModel):\n    a: Gone\n    b: int = Field(ge=1)\n")
        self.assertEqual(self.places("m.py"), ["m.py:5:20"])

    def test_a_pinned_release_that_emits_something_else(self):
        self.write("m.py", IMPORTS + "import decimal\nclass A(BaseModel):\n  a: decimal.Decimal\n")
        for version, count in ("2.14.4", 0), ("2.12.5", 1), ("1.10.2", 1):
            with self.subTest(version):
                self.write("requirements.txt", f"pydantic=={version}\n")
                self.assertEqual(self.report("m.py")["not_judged"]["models"], count)

    def test_types_that_build_on_one_another(self):
        aliases = "".join(f"A{i + 1} = tuple[A{i}, A{i}]\n" for i in range(60))
        chain = "".join(f"class B{i + 1}(B{i}): pass\n" for i in range(300))
        for source in (
            f"A0 = int\n{aliases}class A(BaseModel):\n    a: A60\n",
            f"class B0(BaseModel):\n    a: int\n{chain}",
            "T = TypeVar('T')\nclass A(BaseModel, Generic[T]):\n    a: 'A[list[T]]'\n",
        ):
            with self.subTest(source[:20]):
                report = self.report(self.write("m.py", IMPORTS + source), "--to=guidance")
                self.assertGreater(report["not_judged"]["models"], 0)


class UseTest(ModelTest):
    def test_a_type_is_a_model_where_a_schema_is_made_of_it(self):
        head = (
            IMPORTS + "import pydantic\nclass A(TypedDict):\n    a: Annotated[int, Field(ge=1)]\n"
        )
        self.assertEqual(self.places(self.write("m.py", head)), [])
        for use in (
            "pydantic.TypeAdapter(A).json_schema()",
            "Agent('m', output_type=list[A])",
            "llm.with_structured_output(A)",
        ):
            with self.subTest(use):
                self.assertEqual(self.places(self.write("m.py", head + use)), ["m.py:5:29"])

    def test_the_schema_of_a_known_model_is_not_built_at_run_time(self):
        for use in "f(response_format=A)", "StructuredOutputsParams(json=A.model_json_schema())":
            self.write("m.py", f"{IMPORTS}class A(BaseModel):\n    a: int\n{use}")
            self.assertFalse(any(self.report("m.py")["not_judged"].values()), use)
