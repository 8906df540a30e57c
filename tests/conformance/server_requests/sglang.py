"""Sends requests through the installed SGLang, in this process and with no socket.

Its own application, request models, serving layer, parsers, tokenizer manager, checks and backends
run. Only the scheduler is replaced: it keeps the sampling parameters that it is sent, and generates
nothing. The model is a configuration without weights, and a tokenizer of single bytes.
"""

from __future__ import annotations

import asyncio
import contextlib
import importlib
import json
import logging
import os
import sys
from pathlib import Path
from typing import Any
from unittest import mock

from . import answers
from .generate import Case
from .vllm import write_model

PATHS = {
    "chat": "/v1/chat/completions",
    "completions": "/v1/completions",
    "responses": "/v1/responses",
    "messages": "/v1/messages",
    "generate": "/generate",
    "native": "/api/chat",
}
BACKENDS = {"xgrammar": "xgrammar", "guidance": "llguidance", "outlines": "outlines"}
LEVELS = ["auto", "function", "parameter"]
# The profile says of these only that what they compile is unknown.
UNMODELLED = ["beam", "ernie55", "inkling", "inkling2", "kimi_k3"]
# A parser has these only within longer strings, and its model's tokenizer has them as tokens.
INNER_MARKERS = ["<|action_start|>", "<|plugin|>"]
KEYS = {"json_schema": "json", "regex": "regex", "ebnf": "ebnf", "structural_tag": "structural_tag"}


def load(module: str) -> Any:
    return importlib.import_module(f"sglang.srt.{module}")


class Server:
    def __init__(self, folder: Path) -> None:
        os.environ.update(HF_HUB_OFFLINE="1", LLGUIDANCE_LOG_LEVEL="0")
        os.environ.update(OUTLINES_CACHE_DIR=str(folder / "cache"))
        logging.disable()
        root = Path(importlib.import_module("sglang").__path__[0], "srt")
        write_model(folder, [root / "function_call", root / "parser"], INNER_MARKERS)
        self.version: str = importlib.import_module("sglang").__version__
        self.context = load("runtime_context")
        self.flags = load("server_args").ServerArgs(
            model_path=str(folder), served_model_name="m", device="cpu"
        )
        self.context.publish(self.flags, role="tokenizer")
        self.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        self.given: Any = None
        self.manager = self.start_manager()
        self.templates = load("parser.template_manager").TemplateManager()
        self.templates.initialize_templates(self.manager, model_path=str(folder))
        self.http = load("entrypoints.http_server")
        self.http.set_global_state(self.http._GlobalState(self.manager, self.templates, {}))
        self.states: dict[tuple[str, str], Any] = {}
        self.backends: dict[str, Any] = {}
        self.refusals: dict[tuple[tuple[str, str], str], str | None] = {}

    def start_manager(self) -> Any:
        def keep(_manager: object, request: Any, *_rest: object, **_named: object) -> None:
            self.given = request.sampling_params
            raise ValueError("the request has reached the scheduler")

        def skip(*_arguments: object, **_named: object) -> None:
            pass

        replaced = {"_send_one_request": keep, "tokenizer_ipc_name": None}
        replaced.update(init_ipc_channels=skip, auto_create_handle_loop=skip)
        replaced.update(send_to_scheduler=mock.MagicMock())
        real = load("managers.tokenizer_manager").TokenizerManager
        manager = type("Manager", (real,), replaced)(self.flags, mock.MagicMock())
        manager.max_req_len = manager.max_req_input_len = manager.model_config.context_len
        return manager

    def application(self, parser: str, backend: str) -> Any:
        self.context.get_context().override(
            "test",
            tool_call_parser=None if parser == "none" else parser,
            grammar_backend=BACKENDS[backend],
        )
        if (parser, backend) not in self.states:
            parts = self.manager, self.templates
            state = self.states[parser, backend] = type(self.http.app.state)()
            state.openai_serving_chat = self.manager.serving_chat_class(*parts)
            state.openai_serving_completion = self.http.OpenAIServingCompletion(*parts)
            state.anthropic_serving = self.http.AnthropicServing(state.openai_serving_chat)
            state.ollama_serving = self.http.OllamaServing(self.manager)
            responses = load("entrypoints.openai.serving_responses").OpenAIServingResponses
            state.openai_serving_responses = responses(*parts)
        self.http.app.state = self.states[parser, backend]
        return self.http.app

    def send(self, case: Case, backend: str) -> tuple[Any, str]:
        """The sampling parameters that reach the scheduler, or None; and the server's reply."""
        httpx = importlib.import_module("httpx")
        os.environ["SGLANG_TOOL_STRICT_LEVEL"] = str(LEVELS.index(case.level or "auto"))
        app = self.application(case.parser, backend)
        transport = httpx.ASGITransport(app, raise_app_exceptions=False)
        client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        self.given = None
        reply = self.loop.run_until_complete(client.post(PATHS[case.api], json=case.body))
        return self.given, f"{reply.status_code} {reply.text}"

    def parsers(self) -> list[str]:
        """Those that can run without a package or a tokenizer of their model's own."""
        names = load("function_call.function_call_parser").FunctionCallParser.ToolCallParserEnum
        tools = [{"type": "function", "function": {"name": "f"}}]
        body = {"model": "m", "messages": [{"role": "user", "content": "Go."}], "tools": tools}
        usable = []
        for name in ["none", *(name for name in names if name not in UNMODELLED)]:
            with contextlib.suppress(Exception):
                usable += [name] if self.send(Case("chat", body, name, None), "xgrammar")[0] else []
        return usable

    def refusal(self, key: tuple[str, str], backend: str) -> str | None:
        """Why the backend takes no such constraint. The scheduler aborts on any exception too."""
        grammars = load("constrained.base_grammar_backend")
        if backend not in self.backends:
            self.application("none", backend)
            config = self.manager.model_config
            self.backends[backend] = grammars.create_grammar_backend(
                self.flags, self.manager.tokenizer, config.vocab_size, config.hf_eos_token_id
            )
        if (key, backend) not in self.refusals:
            try:
                grammar = self.backends[backend]._init_value_dispatch(key, False)
            except ImportError:
                raise
            except Exception as error:
                grammar = grammars.InvalidGrammarObject(repr(error))
            is_invalid = isinstance(grammar, grammars.InvalidGrammarObject)
            self.refusals[key, backend] = repr(grammar) if is_invalid else None
        return self.refusals[key, backend]


def key_of(parameters: Any) -> tuple[str, str] | None:
    texts = {kind: getattr(parameters, name) for name, kind in KEYS.items()}
    return next(((kind, text) for kind, text in texts.items() if text is not None), None)


def ask(server: Server, case: Case, backend: str) -> str:
    parameters, reply = server.send(case, backend)
    if parameters is None:
        if not reply.startswith("4"):
            print(f"not a client's error: {reply[:200]}: {json.dumps(case)}", file=sys.stderr)
        return "refused"
    key = key_of(parameters)
    if key and server.refusal(key, backend):
        return "refused"
    text = key[1] if key else ""
    marks = ["o"] if text == '{"type": "object"}' else answers.MARK.findall(text)
    return answers.answer(backend, marks)


def record(options: Any, folder: Path) -> None:
    server = Server(folder)
    head = {"target": f"sglang@{server.version}", "columns": list(BACKENDS)}
    head.update(count=options.count, parsers=server.parsers(), levels=LEVELS)
    for seed in options.seed or [1]:
        cases = answers.cases_of({**head, "seed": seed})
        rows = [[ask(server, case, backend) for backend in BACKENDS] for case in cases]
        answers.write(options.directory, {**head, "seed": seed}, cases, rows)
