"""A project whose models share fields across files."""

FILES = {
    "shared.py": """\
import re
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

SKU = r"^sku|SKU$"
Code = Annotated[str, StringConstraints(pattern=r"^ab|cd$", max_length=8)]


class Base(BaseModel):
    ident: str = Field(pattern=r"^id|ID$", min_length=2, max_length=9)


class Address(BaseModel):
    zip: str = Field(pattern=r"^zip|ZIP$", alias="zipCode")
""",
    "orders.py": """\
import re
from typing import Annotated

from mcp.server.fastmcp import FastMCP
from openai import OpenAI
from pydantic import BaseModel, Field

from shared import SKU, Address, Base, Code

LOCAL = r"^lo|LO$"
mcp = FastMCP("shop")


class Line(BaseModel):
    one: str = Field(pattern=LOCAL)
    two: str | None = Field(None, pattern=LOCAL, max_length=5)


class Order(Base):
    sku: str = Field(pattern=SKU)
    code: Code
    to: Address
    lines: list[Line]
    word: str = Field(pattern=re.compile(r"^yes$", re.IGNORECASE))
    stars: int = Field(ge=1, le=5)


class Rush(Order):
    late: str = Field(pattern=make())


class Form(BaseModel):
    name: str = Field(pattern=r"^form|FORM$")


@mcp.tool()
def find(text: Annotated[str, Field(pattern=r"^find|FIND$")]): ...


OpenAI().chat.completions.parse(model="m", messages=[], response_format=Rush)
""",
    "signup.py": """\
from pydantic import BaseModel, Field


class Signup(BaseModel):
    user: str = Field(pattern=r"^user|USER$")
""",
    "parts.ts": """\
import { z } from "zod";

export const HEX = /^hex|HEX$/;
export const Slug = z.string().regex(/^slug|SLUG$/);
export const Owner = z.object({
  z: z.string().regex(/^same|SAME$/),
  a: z.string().regex(/^same|SAME$/),
});
""",
    "tools.ts": """\
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { HEX, Owner, Slug } from "./parts.js";

const server = new McpServer({ name: "shop", version: "1" });
const Tag = z.string().regex(/^tag|TAG$/).max(7);
const Item = z.object({ tag: Tag, word: z.string().regex(/^yes$/i) });
const Settings = z.object({ host: z.string().regex(/^host|HOST$/) });
server.registerTool(
  "add",
  { inputSchema: { item: Item, other: Tag, note: z.string().min(2).regex(/^note|NOTE$/) } },
  () => ({ content: [] }),
);
server.tool("own", { owner: Owner, slug: Slug, color: z.string().regex(HEX) }, () => ({}));
Settings.parse(process.env);
""",
}

UNKNOWN_TOOL = """\
import { z } from "zod";
server.registerTool("t", { inputSchema: make(z) }, run);
"""


def write_shop(test):
    for name, text in FILES.items():
        test.write(name, text)


def edit(test, name, old, new):
    text = (test.directory / name).read_text(encoding="utf-8")
    test.assertIn(old, text)
    test.write(name, text.replace(old, new))
