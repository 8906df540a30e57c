"""Tool functions in Python. The schemas are those of mcp 2.4, fastmcp 4.2, langchain-core 1.9,
pydantic-ai 2.85 and openai-agents 0.30, without titles and descriptions."""

import json

from support import ProgramTest

HEAD = """\
import enum
from typing import Annotated
from pydantic import BaseModel, Field
class Size(enum.Enum):
    BIG = "big"
class Query(BaseModel):
    text: str
"""
SIGNATURE = "(n: Annotated[int, Field(ge=1)], free, size: Size = Size.BIG): pass\n"
SIZE = {"enum": ["big"], "type": "string"}
N = {"minimum": 1, "type": "integer"}
REFERRING = {"$ref": "#/$defs/Size", "default": "big"}
INLINED = {**SIZE, "default": "big"}
CLOSED = {"additionalProperties": False}
DEFINED = {"$defs": {"Size": SIZE}}


def parameters(size, free=None, **more):
    properties = {"n": N, "free": free or {}, "size": size}
    return {"type": "object", "properties": properties, "required": ["n", "free"], **more}


MCP = "from mcp.server.mcpserver import MCPServer\nmcp = MCPServer('a')\n"
OF_MCP = parameters(REFERRING, {"type": "string"}, **DEFINED)
FRAMEWORKS = {
    MCP + "@mcp.tool()": OF_MCP,
    "import fastmcp\nmcp = fastmcp.FastMCP()\n@mcp.tool": parameters(INLINED, **CLOSED),
    "from langchain_core.tools import tool\n@tool": parameters(INLINED),
    "from pydantic_ai import Agent\nagent = Agent()\n@agent.tool_plain": parameters(
        REFERRING, **CLOSED, **DEFINED
    ),
    "from agents import function_tool\n@function_tool": parameters(
        INLINED, **CLOSED, **DEFINED, required=["n", "free", "size"]
    ),
    "import agents\n@agents.function_tool(strict_mode=False)": parameters(REFERRING, **DEFINED),
}


def without_notes(pairs):
    return {key: value for key, value in pairs if key not in ("title", "description")}


class ToolTest(ProgramTest):
    def tools(self, source):
        self.write("app.py", HEAD + source)
        output = self.rxcompat("extract", "app.py").stdout
        items = json.loads(output, object_pairs_hook=without_notes)["schemas"]
        return {item["id"].partition(":")[2]: item for item in items if item.get("tool")}

    def test_each_framework(self):
        for decorator, schema in FRAMEWORKS.items():
            with self.subTest(decorator):
                tool = self.tools(f"{decorator}\nasync def find{SIGNATURE}")["find"]
                self.assertEqual(tool["schema"], schema)
                self.assertNotIn("partial", tool)

    def test_registered_by_a_call(self):
        self.write("other.py", f"{HEAD}def find{SIGNATURE}")
        for call in "mcp.add_tool(find)", "mcp.tool()(find)", "mcp.tool(name='find')(other.find)":
            with self.subTest(call):
                tools = self.tools(f"{MCP}import other\nfrom other import find\n{call}\n")
                self.assertEqual(tools["find"]["schema"], OF_MCP)

    def test_what_the_framework_passes_is_left_out(self):
        for parameter in (
            "ctx: Context",
            "ctx: Context | None = None",
            "ctx: RunContext[int]",
            "state: Annotated[dict, InjectedState]",
            "db: Database = Depends(connect)",
        ):
            with self.subTest(parameter):
                tool = self.tools(f"{MCP}@mcp.tool('named')\ndef f(a: int, {parameter}): pass\n")
                self.assertEqual(list(tool["named"]["schema"]["properties"]), ["a"])

    def test_a_single_model_is_unwrapped_by_pydantic_ai(self):
        source = "from pydantic_ai import Agent\ndef f(q: Query): pass\nAgent(tools=[f])\n"
        self.assertEqual(self.tools(source)["f"]["schema"]["required"], ["text"])

    def test_what_is_not_known_is_counted(self):
        for source in (
            MCP + "for f in FUNCTIONS:\n    mcp.add_tool(f)\n",
            MCP + "@mcp.tool()\ndef f(**options): pass\n",
            "from somewhere import tool\n@tool\ndef f(a: int): pass\n",
        ):
            with self.subTest(source):
                report = self.report(self.write("app.py", source))
                self.assertEqual(report["not_judged"]["tools"], 1)

    def test_a_finding_names_the_tool(self):
        self.write("app.py", f"{HEAD}{MCP}@mcp.tool()\ndef find{SIGNATURE}")
        output = self.rxcompat("check", "--to=outlines", status=1).stdout
        self.assertIn("app.py:11:34: error[ignored-keyword]: tool 'find'", output)
