"""One module per engine, named after its dialect and holding a class called `Adapter`."""

from __future__ import annotations

import importlib

from rxprobe.engine import Engine

BACKENDS = ("xgrammar", "guidance", "outlines", "lmfe", "llama.cpp", "ollama")
SOURCES = ("python", "ecma", "rust")
MODULES = {
    name: f"{__name__}.{name.replace('.', '_')}" for name in (*BACKENDS, *SOURCES, "jsonschema")
}


def load(module: str) -> Engine:
    """Raises if the engine is not installed or does not start."""
    engine: Engine = importlib.import_module(module).Adapter()
    return engine
