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

    def test_however_the_list_is_put_together(self):
        head = f"from langchain.agents import create_agent\ndef find{SIGNATURE}"
        self.write("kit.py", f"{HEAD}def find{SIGNATURE}ALL = [find]\n")
        for code in (
            "Chat().bind_tools([find])",
            "create_agent(model, [find] + more)",
            "create_agent(model, tools=(*more, find) if wanted else None)",
            "tools = []\ntools.append(find)\nllm.bind_tools(tools)\nToolNode(tools)",
            "def get():\n  return [find]\nllm.bind_tools(get())",
            "class A:\n  def a(self): self.kit = [find]\n  def b(self): llm.bind_tools(self.kit)",
            f"class A:\n  def find(self, {SIGNATURE[1:]}  def b(): llm.bind_tools([self.find])",
            "import kit\nllm.bind_tools(kit.ALL)",
            "from langchain_core.tools import BaseTool\n"
            f"class T(BaseTool):\n  name: str = 'find'\n  def _run(self, {SIGNATURE[1:]}",
        ):
            with self.subTest(code):
                tools = self.tools(f"{head}{code}\n")
                self.assertEqual(list(tools), ["find"])
                self.assertEqual(tools["find"]["schema"], parameters(INLINED))

    def test_outputs_and_toolsets_of_pydantic_ai(self):
        head = (
            "import dataclasses\nfrom pydantic_ai import Agent, FunctionToolset, NativeOutput\n"
            "@dataclasses.dataclass\nclass Count:\n  n: Annotated[int, Field(ge=1)]\n"
            "def count(n: Annotated[int, Field(ge=1)]): pass\n"
        )
        for code in (
            "Agent(output_type=[Count, str])",
            "Agent(output_type=NativeOutput(Count))",
            "Agent[None, Count](output_type=Count)",
            "Agent(output_type=count)",
            "Agent[None, str](tools=[count])",
            "FunctionToolset([count])",
            "FunctionToolset().add_function(count)",
        ):
            with self.subTest(code):
                self.write("app.py", f"{HEAD}{head}{code}\n")
                items = json.loads(self.rxcompat("extract").stdout, object_pairs_hook=without_notes)
                (found,) = [i for i in items["schemas"] if i["id"].lower() == "app.py:count"]
                self.assertEqual(found["schema"]["properties"], {"n": N})

    def test_the_settings_of_a_tool_class_are_no_model(self):
        source = (
            "from langchain_core.tools import BaseTool\n"
            "class T(BaseTool):\n  retries: int = Field(ge=1)\n  args_schema: type = Query\n"
            "  def _run(self, **given): pass\n"
        )
        report = self.report("--to=outlines", self.write("app.py", HEAD + source))
        self.assertEqual([f for f in report["findings"] if f["keyword"] == "minimum"], [])
        self.assertEqual((report["not_judged"]["models"], report["not_judged"]["tools"]), (0, 0))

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
            "@kernel_function\ndef f(a: int): pass\n",
            "from llama_index.core.tools import FunctionTool\n"
            "def f(a: int): pass\nFunctionTool.from_defaults(fn=f)\n",
            "from somewhere import tool\n@tool\ndef f(a: int): pass\n",
        ):
            with self.subTest(source):
                report = self.report(self.write("app.py", source))
                self.assertEqual(report["not_judged"]["tools"], 1)

    def test_a_finding_names_the_tool(self):
        self.write("app.py", f"{HEAD}{MCP}@mcp.tool()\ndef find{SIGNATURE}")
        output = self.rxcompat("check", "--to=outlines", status=1).stdout
        self.assertIn("app.py:11:34: error[ignored-keyword]: tool 'find'", output)
