"""Generates modules of Pydantic models, to compare what is read with what Pydantic emits."""

import random

IMPORTS = """\
import dataclasses, datetime, decimal, enum, re, uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Dict, Generic, List, Literal, NamedTuple, NewType
from typing import Optional, TypeVar, Union

import annotated_types as at
import pydantic as p
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, RootModel
from pydantic import WithJsonSchema, conint, conlist, constr
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import NotRequired, TypeAliasType, TypedDict
"""
# The module `common`, which the others import.
COMMON = '''
T = TypeVar("T")
MOST = 2 * 10 + 1_000
CODE = r"^[a-z]{2}" "-[0-9]+$"
Id = NewType("Id", int)

def keep(value):
    return value

class Cat(BaseModel):
    kind: Literal["cat"]

class Dog(BaseModel):
    """A dog.

    It barks.
    """
    kind: Literal["dog", "puppy"] = "dog"

class Page(BaseModel, Generic[T]):
    items: list[T]
'''
COMMON = IMPORTS + COMMON

LIMITS = {
    "text": ("min_length=1", "max_length=MOST", "pattern=CODE", r"pattern=r'^\d+$'"),
    "number": ("ge=1", "le=5", "gt=-2", "lt=1e3", "multiple_of=5"),
    "sized": ("min_length=1", "max_length=3"),
    "other": (),
}
PLAIN = {
    "text": ("str", "str", "p.StrictStr", "constr(max_length=4)", "constr(pattern='a|b')"),
    "number": ("int", "float", "p.PositiveInt", "conint(lt=9)", "Id", "p.NonNegativeFloat"),
    "other": (
        *("bool", "Any", "bytes", "datetime.datetime", "datetime.date", "datetime.timedelta"),
        *("uuid.UUID", "p.UUID4", "p.HttpUrl", "p.AnyUrl", "p.SecretStr", "Path", "dict", "list"),
        *("decimal.Decimal", "Literal['a']", "Literal['a', 'b']", "Literal[1, 'x', None]"),
        *("Annotated[Cat | Dog, Field(discriminator='kind')]", "p.JsonValue", "Page[int]", "Page"),
        "Annotated[int, WithJsonSchema({'type': 'string', 'pattern': '^a'})]",
        *("Annotated[int, at.Gt(0), at.Le(7)]", "Annotated[str, at.Len(1, 3)]"),
        "Annotated[str, Field(pattern=re.compile('^(?=a).+$'))]",
    ),
}
CONTAINERS = (
    *("list[{}]", "List[{}]", "Sequence[{}]", "dict[str, {}]", "Mapping[str, {}]"),
    *("tuple[{}, ...]", "conlist({}, min_length=1)", "Dict[constr(pattern='^k'), {}]"),
)
CONFIGS = (
    *("extra='forbid'", "extra='allow'", "alias_generator=to_camel", "title='Other'"),
    *("json_schema_extra={'minProperties': 1}", "regex_engine='python-re'"),
)


class Module:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.types = []
        self.bases = []
        self.models = []
        self.lines = [IMPORTS, "from common import CODE, MOST, Cat, Dog, Id, Page, keep\n"]

    def sometimes(self, share):
        return self.random.random() < share

    def limits(self, family):
        choices = LIMITS[family]
        chosen = self.random.sample(choices, min(len(choices), self.random.randint(0, 2)))
        return list({limit.split("=")[0]: limit for limit in chosen}.values())

    def annotation(self, depth=0):
        """Its code, and the family of limits that it takes."""
        form = self.random.randrange(12 if depth < 3 else 5)
        if form < 4 or (form == 4 and not self.types):
            family = self.random.choice(list(PLAIN))
            return self.random.choice(PLAIN[family]), family
        if form == 4:
            return self.random.choice(self.types)
        inner, family = self.annotation(depth + 1)
        if form < 7:
            return self.random.choice(CONTAINERS).format(inner), "sized"
        if form == 7:
            return f"Optional[{inner}]", family
        if form == 8:
            other = self.random.choice(("int", "Cat", "None", "SkipJsonSchema[None]", "set[int]"))
            return f"Union[{inner}, {other}]", "other"
        if form == 9:
            return f"tuple[{inner}, str]", "other"
        items = [f"Field({', '.join(self.limits(family))})"]
        items += [self.random.choice(("AfterValidator(keep)", "BeforeValidator(keep)", "'note'"))]
        self.random.shuffle(items)
        return f"Annotated[{inner}, {', '.join(items[: self.random.randint(1, 2)])}]", family

    def field(self, name, has_defaults):
        code, family = self.annotation()
        if self.sometimes(0.15) and not set(code) & set("'\"\\"):
            code = f'"{code}"'
        if not has_defaults or self.sometimes(0.3):
            return f"{name}: {code}"
        if self.sometimes(0.3):
            return f"{name}: {code} = {self.random.choice(('None', '3', repr('x'), '-.5'))}"
        arguments = self.random.choice(([], ["..."], ["None"], ["default_factory=list"]))
        arguments += self.limits(family)
        for more in ("description='It.'", f"alias='{name}-x'", "json_schema_extra={'x-a': [1]}"):
            arguments += [more] * self.sometimes(0.15)
        return f"{name}: {code} = Field({', '.join(arguments)})"

    def add_class(self, header, has_defaults=True, more=()):
        names = self.random.sample(("id", "user_name", "n_2", "date", "tags", "a_b_c"), 3)
        body = [self.field(name, has_defaults) for name in names[: self.random.randint(1, 3)]]
        self.lines.append("\n    ".join([header, *more, *body]) + "\n")

    def add_model(self, name):
        base = self.random.choice(self.bases) if self.bases and self.sometimes(0.4) else "BaseModel"
        more = [f"model_config = ConfigDict({self.random.choice(CONFIGS)})"] * self.sometimes(0.3)
        more += ["LIMIT: ClassVar[int] = 1", "_own: int = 0"] * self.sometimes(0.1)
        more += [f"parent: Optional['{name}'] = None"] * self.sometimes(0.15)
        self.add_class(f"class {name}({base}):", more=more)
        self.bases.append(name)
        self.models.append(name)

    def add_definition(self, name):
        form = self.random.randrange(14)
        family = "other"
        if form == 0:
            base, first = self.random.choice((("str, enum.Enum", "'a'"), ("enum.IntEnum", "1")))
            second = "'b'" if "str" in base else "enum.auto()"
            self.lines.append(f"class {name}({base}):\n    A = {first}\n    B = {second}\n")
        elif form == 1:
            code, family = self.annotation()
            self.lines.append(f"{name} = {code}\n")
        elif form == 2:
            self.add_class(f"@dataclasses.dataclass\nclass {name}:", False)
        elif form == 3:
            total = self.random.choice(("", ", total=False"))
            self.add_class(f"class {name}(TypedDict{total}):", False, ["maybe: NotRequired[int]"])
        elif form == 4:
            self.lines.append(f"class {name}(RootModel[{self.annotation()[0]}]):\n    pass\n")
            self.models.append(name)
        elif form == 5:
            self.lines.append(f"{name} = TypeAliasType('{name}', {self.annotation()[0]})\n")
        elif form == 6:
            self.add_class(f"class {name}(NamedTuple):", False)
        else:
            self.add_model(name)
        self.types.append((name, family))


def generate(seed, size=8):
    """The source of a module, and the names of its models."""
    module = Module(seed)
    for number in range(size):
        module.add_definition(f"Thing{number}")
    return "\n".join(module.lines), module.models
