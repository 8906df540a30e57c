"""Writes the schemas that a Python package really emits, for `rxcompat --import`.

The program runs it in the user's own interpreter, as `python -c SOURCE TARGET NAME`, and it needs
only the standard library. import.c describes the lines that it writes to descriptor 3. The package
takes its models from describe_type, so that both read them alike.
"""

from __future__ import annotations

import functools
import importlib
import importlib.util
import json
import linecache
import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

Item = dict[str, Any]
Validators = dict[str, dict[str, str]]

RESULTS = 3
LEFT_OUT = re.compile(r"__main__|__pycache__|conftest|tests?|test_.*|.*_tests?")
FLAGS = {"I": re.I, "M": re.M, "S": re.S, "X": re.X, "A": re.A}


def send(item: Item) -> None:
    line = json.dumps(item) + "\n"
    with open(RESULTS, "w", encoding="ascii", closefd=False) as results:
        results.write(line)


def send_error(subject: str, error: BaseException) -> None:
    words = next(iter(str(error).strip().splitlines()), "")
    send({"error": f"{subject}: {type(error).__name__}: {words}"})


def has_code(directory: Path) -> bool:
    """A directory needs no __init__.py to be a package."""
    return any("node_modules" not in path.parts for path in directory.rglob("*.py"))


def locate(target: str) -> str | None:
    """Makes the target importable, and returns its dotted name. Runs none of its code."""
    path = Path(target)
    if (target.endswith(".py") and path.is_file()) or ("/" in target and has_code(path)):
        inner = path.resolve()
        inner = inner.parent if inner.name == "__init__.py" else inner.with_suffix("")
        root = inner.parent
        while (root / "__init__.py").is_file():
            root = root.parent
        sys.path.insert(0, str(root))
        return ".".join(inner.relative_to(root).parts)
    if not all(part.isidentifier() for part in target.split(".")):
        return None
    top = target.partition(".")[0]
    if Path("src", top).is_dir() or Path("src", f"{top}.py").is_file():
        sys.path.insert(1, os.path.abspath("src"))
    spec = importlib.util.find_spec(top)
    if spec is None or spec.origin is not None:
        return target if spec else None
    places = spec.submodule_search_locations or []
    return target if any(has_code(Path(place)) for place in places) else None


def submodule_names(package: ModuleType) -> list[str]:
    places = list(vars(package).get("__path__", []))
    names = {each.name for each in pkgutil.iter_modules(places)}
    for place in filter(os.path.isdir, places):
        directories = (each for each in Path(place).iterdir() if each.name.isidentifier())
        names.update(each.name for each in directories if each.is_dir() and has_code(each))
    return sorted(name for name in names if not LEFT_OUT.fullmatch(name))


def load(name: str, is_whole: bool) -> Iterator[ModuleType]:
    try:
        module = importlib.import_module(name)
    except BaseException as error:  # a script may call sys.exit
        send_error(f"{name} does not import in {sys.executable}", error)
        return
    yield module
    for inner in submodule_names(module) if is_whole else []:
        yield from load(f"{name}.{inner}", is_whole)


def descends(kind: type, package: str, *names: str) -> bool:
    """Unlike isinstance, this imports nothing and wakes no lazy object."""
    return any(
        base.__name__ in names and str(base.__module__).partition(".")[0] == package
        for base in kind.__mro__
    )


def is_class(value: object) -> bool:
    return issubclass(type(value), type)


def is_model(value: Any) -> bool:
    return is_class(value) and descends(value, "pydantic", "BaseModel")


def is_server(value: object) -> bool:
    kind = type(value)
    return descends(kind, "fastmcp", "FastMCP") or descends(
        kind, "mcp", "FastMCP", "MCPServer", "Server"
    )


def is_tool(value: object) -> bool:
    return descends(type(value), "langchain_core", "BaseTool")


def lost_flags(pattern: re.Pattern[str]) -> str:
    try:
        written = re.compile(pattern.pattern).flags
    except re.error:  # it needs re.VERBOSE to compile
        written = 0
    return "".join(letter for letter, flag in FLAGS.items() if pattern.flags & ~written & flag)


def validators_of(core_schema: object, engine: str | None = None) -> Validators:
    """The engine that Pydantic checks each pattern with, by the text of the pattern."""
    found: Validators = {}
    seen = set()
    waiting = [(core_schema, engine)]
    while waiting:
        node, engine = waiting.pop()
        if not isinstance(node, (dict, list, tuple)) or id(node) in seen:
            continue
        seen.add(id(node))
        if not isinstance(node, dict):
            waiting.extend((each, engine) for each in node)
            continue
        is_schema = isinstance(node.get("type"), str)
        if is_schema and isinstance(node.get("config"), dict):
            engine = node["config"].get("regex_engine")
        pattern = node.get("pattern") if is_schema else None
        if isinstance(pattern, re.Pattern):
            if not found.get(pattern.pattern, {}).get("flags"):
                found[pattern.pattern] = {"from": "python", "flags": lost_flags(pattern)}
        elif isinstance(pattern, str):
            is_python = node.get("regex_engine", engine) == "python-re"
            found.setdefault(pattern, {"from": "python" if is_python else "rust"})
        data = ("default", "metadata", "serialization", "expected") if is_schema else ()
        waiting.extend((value, engine) for key, value in node.items() if key not in data)
    return found


def describe_type(value: Any) -> Item:
    return {**schema_of_type(value), "library": "pydantic"}


@functools.lru_cache(maxsize=1)
def lines_of(module_name: str) -> list[str]:
    """Empty unless the module may take a schema from a model."""
    module = sys.modules.get(module_name)
    lines = linecache.getlines(getattr(module, "__file__", None) or "")
    return lines if any("schema(" in line for line in lines) else []


def uses_of(identity: str) -> Item:
    """The lines that name the model or strictness, each with the one before it."""
    module_name, _, name = identity.partition(":")
    lines = lines_of(module_name)
    found = [at for at, line in enumerate(lines) if name in line or "strict" in line]
    code = "".join(line for at in found for line in lines[max(at - 1, 0) : at + 1])
    return {"code": code} if code else {}


def schema_of_type(value: Any) -> Item:
    if is_model(value) and not hasattr(value, "model_json_schema"):
        return {"schema": value.schema(), "from": "python"}  # Pydantic 1
    if is_model(value):
        schema = value.model_json_schema()
        return {"schema": schema, "validators": validators_of(value.__pydantic_core_schema__)}
    adapt = importlib.import_module("pydantic").TypeAdapter
    adapter = value if isinstance(value, adapt) else adapt(value)
    schema = adapter.json_schema()
    engine = (getattr(adapter, "_config", None) or {}).get("regex_engine")
    return {"schema": schema, "validators": validators_of(adapter.core_schema, engine)}


def validators_of_arguments(owner: Any) -> Item:
    """`owner` is a model of a tool's arguments, its function, or None."""
    if owner is None:
        return {}
    try:
        adapter = importlib.import_module("pydantic").TypeAdapter(owner)
        return {"validators": validators_of(adapter.core_schema)}
    except Exception:  # an argument that the framework injects has no schema
        return {"is_pydantic": True}


async def list_low_level_tools(server: Any) -> list[Any]:
    mcp = importlib.import_module("mcp")
    if hasattr(server, "request_handlers"):
        request = mcp.types.ListToolsRequest
        handler = server.request_handlers.get(request)
        return list((await handler(request(method="tools/list"))).root.tools) if handler else []
    async with mcp.Client(server) as client:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return tools


async def list_tools(server: Any) -> list[tuple[Any, Any]]:
    """Each tool as MCP lists it, with what validates its arguments."""
    if descends(type(server), "fastmcp", "FastMCP"):
        if hasattr(server, "get_tools"):  # before version 3
            named = list((await server.get_tools()).items())
        else:
            named = [(tool.name, tool) for tool in await server.list_tools()]
        return [(tool.to_mcp_tool(name=name), getattr(tool, "fn", None)) for name, tool in named]
    if descends(type(server), "mcp", "Server"):
        return [(tool, None) for tool in await list_low_level_tools(server)]
    own = {tool.name: tool.fn_metadata.arg_model for tool in server._tool_manager.list_tools()}
    return [(tool, own.get(tool.name)) for tool in await server.list_tools()]


def describe(identity: str, value: Any) -> Iterator[Item]:
    if is_server(value):
        # Imported late, as it would double the time of `import rxcompat`.
        for tool, owner in importlib.import_module("asyncio").run(list_tools(value)):
            schema = tool.model_dump(mode="json", by_alias=True)["inputSchema"]
            head = {"id": f"{identity}.{tool.name}", "tool": tool.name, "schema": schema}
            yield {**head, **validators_of_arguments(owner)}
    elif is_tool(value):
        calling = importlib.import_module("langchain_core.utils.function_calling")
        schema = calling.convert_to_openai_tool(value)["function"]["parameters"]
        owner = value.args_schema if is_model(value.args_schema) else None
        head = {"id": identity, "tool": value.name, "schema": schema}
        yield {**head, **validators_of_arguments(owner)}
    else:
        yield {"id": identity, **describe_type(value), **uses_of(identity)}


def export(identity: str, value: object) -> None:
    try:
        for item in describe(identity, value):
            send(item)
    except BaseException as error:
        send_error(f"{identity} has no schema", error)


def members(owner: object, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The variables of a module, and those of the classes that are written in it."""
    for name, value in list(vars(owner).items()):
        if not name.startswith("__") and name.isidentifier():
            yield prefix + name, value
            if is_class(value) and value.__qualname__ == prefix + name:
                inner = members(value, f"{prefix}{name}.")
                yield from (each for each in inner if is_class(each[1]))


def is_mere_base(model: Any) -> bool:
    fields = model.model_fields if hasattr(model, "model_json_schema") else model.__fields__
    return not fields and bool(model.__subclasses__())


def export_package(package: str) -> None:
    found: dict[int, tuple[str, object]] = {}
    # A tool may be added to a server by any module, so all are loaded first.
    for module in list(load(package, is_whole=True)):
        for name, value in members(module):
            identity = f"{module.__name__}:{name}"
            if is_server(value) or is_tool(value):
                found.setdefault(id(value), (identity, value))
            elif is_model(value) and f"{value.__module__}.".startswith(f"{package}."):
                is_home = identity == f"{value.__module__}:{value.__qualname__}"
                if (is_home or id(value) not in found) and not is_mere_base(value):
                    found[id(value)] = identity, value
    for identity, value in sorted(found.values(), key=lambda each: each[0]):
        export(identity, value)


def export_named(module_name: str, name: str) -> None:
    for module in load(module_name, is_whole=False):
        value: object = module
        try:
            for part in name.split("."):
                value = getattr(value, part)
        except Exception as error:
            send_error(f"{module_name}:{name} is not there", error)
        else:
            export(f"{module_name}:{name}", value)


def main() -> None:
    os.set_inheritable(RESULTS, False)
    _, target, name = sys.argv
    sys.argv = [target]
    sys.path.insert(0, os.getcwd())
    module_name = locate(target)
    if module_name is None:
        send({"absent": f"{sys.executable} finds no such module"})
    elif name:
        export_named(module_name, name)
    else:
        export_package(module_name)
    send({"done": True})
    os._exit(0)  # the user's threads would keep it alive


if __name__ == "__main__":
    main()
