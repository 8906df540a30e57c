"""Real Pydantic and real Zod accept and refuse the same values before and after a plain fix.

Each model is also used as another file could use it, which fix is not shown. The environment
variable SEED gives other models.
"""

import contextlib
import json
import os
import random
import re
import shutil
import sys
import unittest
from pathlib import Path

from support import ProgramTest

try:
    import pydantic
    from pydantic_core import SchemaError
except ImportError:
    pydantic = None

SEED = int(os.environ.get("SEED", "1"))
PYDANTIC_MODELS, ZOD_SCHEMAS = 2000, 500
# ./bootstrap installs it beside the Python packages.
ZOD = Path(sys.prefix, "node_modules", "zod")

# Each with texts that it matches in some engine.
ATOMS = {
    "[a-z]": "akz",
    "[A-Z]": "AKS",
    "[0-9]": "07",
    "[a-c-]": "a-",
    r"\d": "07٣",
    r"[\da-f]": "0a٣",
    r"\w": "a_é",
    r"[a\x01]": "a\x01",
    r"[a\xa0]": "a\xa0",
    "[é😀]": "é😀",
    "😀": "😀",
    "(?:on|once)": ["on", "once"],
    "(?:a(b*c)?)": ["a", "ac", "abbc"],
    "k": "k",
    "-": "-",
}
RARE_ATOMS = {".": 'a"😀', r"\s": " \n\x1c", "[^a]": "b\n😀"}
REPEATS = {"": (1, 1), "+": (1, 7), "*": (0, 4), "?": (0, 1), "{2}": (2, 2), "{1,3}": (1, 3)}
FRAMES = ["^%s$", "^%s$", "^%s$|^none$", "(^%s$)", "^(?:%s$|none$)", "^%s(b*c)?$", "^%s"]
LOOKING = ["^(?!0)%s$", "^(?!.*--)%s$", r"^(?=\w)%s$", "^(?=.{1,4}$)%s$"]
STRANGERS = ["", "\n", " ", "a", "0", "A", "-", "٣", "😀", "\u212a", "ſ", '"', "bc", "aaaaaa"]


def pattern_and_values(rng, frames):
    atoms = ATOMS if rng.random() < 0.9 else {**ATOMS, **RARE_ATOMS}
    parts = [(rng.choice([*atoms]), rng.choice([*REPEATS])) for _ in range(rng.randint(1, 2))]
    values = ["none", "1234567890", "abcdefg"]
    for _ in range(12):
        value = "".join(
            rng.choice(atoms[atom])
            for atom, repeat in parts
            for _ in range(rng.randint(*REPEATS[repeat]))
        )
        other = rng.choice(STRANGERS)
        values += [value, value + other, other + value, value.swapcase(), f" {value} "]
    return rng.choice(frames) % "".join(map("".join, parts)), values


def lengths(rng, low, high):
    return [f % rng.randint(*r) for f, r in ((low, (1, 3)), (high, (3, 6))) if rng.random() < 0.4]


PYTHON_HEAD = """import re
from typing import Annotated
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, constr
from pydantic import v1
from project import Base
"""
CONFIGS = [
    "",
    "str_max_length=4",
    "str_min_length=3",
    "str_strip_whitespace=True",
    "str_to_lower=True",
    "regex_engine='python-re'",
    "regex_engine='rust-regex'",
]
# Each defines T, the type of the field.
TYPES = [
    "T = Annotated[str, Field({arguments})]",
    "T = Annotated[str, StringConstraints({arguments})]",
    "T = constr({arguments})",
    "T = Annotated[Annotated[str, Field(max_length=2, pattern='^a$')], Field({arguments})]",
]
FIELDS = [
    "str = Field(%s)",
    "str | None = Field(None, description='a (b', %s)",
    "Annotated[str, Field(%s)]",
    "Annotated[str, StringConstraints(%s)] | None = None",
    "constr(%s)",
    "T = Field(%s)",
    "Annotated[T, Field(%s)]",
    "Annotated[str, Field(%s)] = Field(max_length=2)",
]
OTHER_FILE = """
class Sub(M):
    model_config = ConfigDict({config})
class Overriding(BaseModel):
    x: Annotated[T, Field({override})]
"""
OVERRIDES = ["max_length=10", "min_length=0", "pattern='^[0-9]+$'"]


def python_model(rng):
    """Its source, that of another file which uses it, and values to try."""
    frames = FRAMES + LOOKING[:2] + ["(?i)^%s$", r"\A%s\z", "^(?P<part>%s)$|^none$"]
    pattern, values = pattern_and_values(rng, frames)
    literal = f'r"{pattern}"'
    written = rng.choice([literal] * 4 + ["P", "P", f"re.compile({literal})"])
    lines = [f"P = {literal}"] if written == "P" else []
    if lines and rng.random() < 0.3:
        use = rng.choice(["re.compile(P).match(v)", "re.search(P, v)", "re.match(P, v)"])
        lines.append(f"def also(v):\n    found = {use}\n    return found and found.groups()")
    arguments = ", ".join([f"pattern={written}", *lengths(rng, "min_length=%d", "max_length=%d")])
    if rng.random() < 0.05:
        old = arguments.replace("pattern=", "regex=")
        lines.append(f"class M(v1.BaseModel):\n    x: str = v1.Field({old})")
        return "\n".join(lines) + "\n", "", values
    is_alias = rng.random() < 0.5
    lines.append(rng.choice(TYPES).format(arguments=arguments) if is_alias else "T = str")
    lines.append(f"class M({rng.choice(['BaseModel', 'BaseModel', 'Base'])}):")
    lines.append(f"    model_config = ConfigDict({rng.choice(CONFIGS)})")
    lines.append("    x: T" if is_alias else f"    x: str = Field({arguments})")
    other = OTHER_FILE.format(config=rng.choice(CONFIGS), override=rng.choice(OVERRIDES))
    return "\n".join(lines) + "\n", other, values


def pydantic_verdicts(source, other, values):
    """By name, for each model that can be built."""

    class Base(pydantic.BaseModel):
        model_config = pydantic.ConfigDict(regex_engine="python-re")

    def verdict(model, value):
        try:
            return model(x=value).x
        except ValueError:
            return None

    names = {"Base": Base, "__name__": __name__}
    with contextlib.suppress(SchemaError, re.error, ValueError):
        exec(source.replace("from project import Base", "") + other, names)
    models = [name for name in ("M", "Sub", "Overriding") if name in names]
    verdicts = {name: [verdict(names[name], value) for value in values] for name in models}
    if "also" in names and models:
        with contextlib.suppress(re.error):
            verdicts["also"] = [names["also"](value) for value in values]
    return verdicts


def zod_schema(rng):
    pattern, values = pattern_and_values(rng, FRAMES + LOOKING)
    flags = rng.choice(["", "", "", "u", "u", "g", "i", "iu", "m", "s"])
    regex = rng.choice([f"/{pattern}/{flags}", f"new RegExp({json.dumps(pattern)}, '{flags}')"])
    is_named = rng.random() < 0.3
    lines = ["const { z } = require('zod');", *([f"const R = {regex};"] if is_named else [])]
    checks = [f".regex({'R' if is_named else regex})", *lengths(rng, ".min(%d)", ".max(%d)")]
    checks += rng.choice([[], [], [".trim()"], [".toLowerCase()"]])
    rng.shuffle(checks)
    lines.append(f"exports.schema = z.string(){''.join(checks)};")
    if is_named and rng.random() < 0.3:
        lines.append("exports.also = (v) => v.match(R);")
    return "\n".join(lines) + "\n", values


ZOD_VERDICTS = """
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(Object.entries(cases).map(([name, values]) => {
    const { schema, also } = require(`./${name}`);
    const uses = [schema, schema.trim().max(5), schema.refine((v) => v.length % 2)];
    return values.map((v) => [...uses.map((use) => use.safeParse(v).data ?? null), also?.(v)]);
})));
"""


class ValidationTest(ProgramTest):
    def fix_all(self, sources, *options):
        """The sources that a plain fix changes, as they then are."""
        for name, source in sources.items():
            self.write(name, source)
        self.rxcompat("fix", "--fail-on=never", ".", *options)
        after = {name: (self.directory / name).read_text(encoding="utf-8") for name in sources}
        edited = {name: source for name, source in after.items() if source != sources[name]}
        print(f"fix edited {len(edited)} of {len(sources)}", file=sys.stderr)
        self.assertGreater(len(edited), len(sources) // 10)
        return edited

    @unittest.skipUnless(pydantic, "needs Pydantic")
    def test_pydantic(self):
        rng = random.Random(SEED)
        models = {f"m{i}.py": python_model(rng) for i in range(PYDANTIC_MODELS)}
        edited = self.fix_all({name: PYTHON_HEAD + model[0] for name, model in models.items()})
        seen = set()
        for name, new in edited.items():
            old, other, values = models[name]
            before = pydantic_verdicts(PYTHON_HEAD + old, other, values)
            after = pydantic_verdicts(new, other, values)
            for use, verdicts in before.items():
                changed = [v for v, a, b in zip(values, verdicts, after[use]) if a != b]
                self.assertFalse(changed, f"{use} of\n{old}{other}became\n{new}")
                seen.update((use, verdict is None) for verdict in verdicts)
        for use in ("M", "Sub", "Overriding"):
            self.assertLessEqual({(use, True), (use, False)}, seen)

    @unittest.skipUnless(pydantic, "needs Pydantic")
    def test_pydantic_fields_that_lose_their_lengths(self):
        rng = random.Random(SEED)
        head = PYTHON_HEAD.replace("from project import Base\n", "")
        models = {}
        for i in range(PYDANTIC_MODELS // 5):
            pattern, values = pattern_and_values(rng, FRAMES)
            arguments = [f'pattern=r"{pattern}"', *lengths(rng, "min_length=%d", "max_length=%d")]
            rng.shuffle(arguments)
            field = rng.choice(FIELDS) % rng.choice([", ", ",\n        "]).join(arguments)
            alias = "T = Annotated[str, Field(min_length=4, max_length=4)]\n"
            models[f"m{i}.py"] = f"{head}{alias}class M(BaseModel):\n    x: {field}\n", values
        edited = self.fix_all({name: source for name, (source, _) in models.items()})
        for name, new in edited.items():
            old, values = models[name]
            other = "class Sub(M):\n    model_config = ConfigDict(str_strip_whitespace=True)\n"
            before = pydantic_verdicts(old, other, values)
            self.assertEqual(before, pydantic_verdicts(new, other, values), f"{old}became\n{new}")
        cut = [name for name, new in edited.items() if new.count("_length") == 2]
        self.assertGreater(sum(models[name][0].count("_length") > 2 for name in cut), 20)

    @unittest.skipUnless(shutil.which("node") and ZOD.is_dir(), "needs Node.js and Zod")
    def test_zod(self):
        rng = random.Random(SEED)
        edited = self.compare_zod({f"s{i}.cjs": zod_schema(rng) for i in range(ZOD_SCHEMAS)})
        for part in (".min(", ".max(", "/i)", ", 'i')"):
            self.assertTrue(any(part in old and part not in new for old, new in edited), part)

    @unittest.skipUnless(shutil.which("node") and ZOD.is_dir(), "needs Node.js and Zod")
    def test_the_other_cases_are_those_of_javascript(self):
        points = (*range(0x41, 0x530), *range(0x1C80, 0x1C89), *range(0x1E00, 0x2130))
        values = [chr(point) for point in points]
        classes = ["a-z", "K-S", "À-Þ", "ß-ÿ", "Ā-ž", "µ", "Ά-Ω", "ΐ-ώ", "а-я", "Ѐ-ӿа"]
        source = "const { z } = require('zod');\nexports.schema = z.string().regex(/^[%s]$/%s);\n"
        schemas = {
            f"s{i}{flags}.cjs": (source % (members, flags), values)
            for i, members in enumerate(classes)
            for flags in ("i", "iu")
        }
        self.assertEqual(len(self.compare_zod(schemas, "--to=guidance")), len(schemas))

    def compare_zod(self, schemas, *options):
        """Each edited source, as it was and as it is."""
        cases = json.dumps({name: values for name, (_, values) in schemas.items()})

        def verdicts():
            environment = {**os.environ, "NODE_PATH": str(ZOD.parent)}
            result = self.execute(["node", "-e", ZOD_VERDICTS], 0, input=cases, env=environment)
            return dict(zip(schemas, json.loads(result.stdout)))

        sources = {self.write(name, source): source for name, (source, _) in schemas.items()}
        before = verdicts()
        edited = self.fix_all(sources, *options)
        after = verdicts()
        for name, new in edited.items():
            old, values = schemas[name]
            changed = [v for v, a, b in zip(values, before[name], after[name]) if a != b]
            self.assertFalse(changed, f"\n{old}became\n{new}")
        seen = {verdict[0] is None for name in edited for verdict in before[name]}
        self.assertEqual(seen, {True, False})
        return [(sources[name], new) for name, new in edited.items()]
