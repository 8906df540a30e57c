"""Runs in the interpreter of an installed package. Writes what its models and tools really emit."""

import asyncio
import importlib
import inspect
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any


def modules_of(package: ModuleType) -> Iterator[ModuleType]:
    top = Path(package.__path__[0])
    for path in sorted(top.rglob("*.py")):
        parts = [part for part in path.relative_to(top).with_suffix("").parts if part != "__init__"]
        if not any(part == "__main__" or part.startswith(("test", "conftest")) for part in parts):
            try:
                yield importlib.import_module(".".join([package.__name__, *parts]))
            except (Exception, SystemExit):  # an optional dependency is missing
                continue


def tools_of(server: Any) -> list[Any]:
    """Its own functions, whatever a subclass would hide of them."""
    library = next(
        base for base in type(server).__mro__ if base.__module__.startswith(("mcp.", "fastmcp."))
    )
    if library.__module__.startswith("mcp."):
        return list(server._tool_manager.list_tools())
    return [tool for tool in asyncio.run(library.list_tools(server)) if hasattr(tool, "fn")]


def emitted_by(module: ModuleType) -> Iterator[dict[str, Any]]:
    for name, value in list(vars(module).items()):
        bases = {base.__name__ for base in type(value).__mro__}
        is_model = "ModelMetaclass" in bases and name.isidentifier()
        if is_model and (value.__module__, value.__name__) == (module.__name__, name):
            try:
                schema = value.model_json_schema()
            except Exception:  # it has no schema, so it cannot be sent
                continue
            yield {"id": f"{inspect.getfile(module)}:{name}", "schema": schema}
        elif bases & {"FastMCP", "MCPServer"}:
            for tool in tools_of(value):
                path = inspect.getfile(inspect.unwrap(tool.fn))
                yield {"id": f"{path}:{tool.name}", "tool": True, "schema": tool.parameters}


def main(name: str, output: str) -> None:
    package = importlib.import_module(name)
    items = {item["id"]: item for module in modules_of(package) for item in emitted_by(module)}
    Path(output).write_text(json.dumps({"path": package.__path__[0], "items": [*items.values()]}))
    os._exit(0)  # an import may have started threads


if __name__ == "__main__":
    main(*sys.argv[1:])
