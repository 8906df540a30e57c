"""Sends requests through the installed vLLM, in this process and with no socket.

Its own application, request models, serving layer, parsers, validation and backends run. Only the
engine is replaced: it keeps the sampling parameters that it is given, and generates nothing. The
model is a configuration without weights, and a tokenizer of single bytes.
"""

from __future__ import annotations

import asyncio
import contextlib
import copy
import importlib
import json
import logging
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from . import answers
from .generate import Case

PATHS = {"chat": "/v1/chat/completions", "responses": "/v1/responses", "messages": "/v1/messages"}
OPTIONS = {"lmfe": "lm-format-enforcer"}
BACKENDS = {
    "xgrammar": ("backend_xgrammar", "XgrammarBackend"),
    "guidance": ("backend_guidance", "GuidanceBackend"),
    "outlines": ("backend_outlines", "OutlinesBackend"),
    "lm-format-enforcer": ("backend_lm_format_enforcer", "LMFormatEnforcerBackend"),
}


def find(name: str, *modules: str) -> Any:
    """From the first of vLLM's modules that has it, as releases move things about."""
    for module in modules:
        try:
            return getattr(importlib.import_module(f"vllm.{module}"), name)
        except (ImportError, AttributeError):
            continue
    raise LookupError(name)


def marker_tokens(sources: list[Path]) -> list[str]:
    """A parser refuses a tokenizer that lacks its markers, so all in their source are added."""
    names = ("tool_calls", "tool_call", "tool_sep", "arg_key", "arg_value")
    found = {f"<{slash}{name}>" for name in names for slash in ("", "/")}
    for source in sources:
        for path in source.glob("**/*.py"):
            text = path.read_text(encoding="utf-8")
            found.update(re.findall(r"""["'](<[^\s<>"'\\{]{3,}>|\[[A-Z_/]{4,}\])["']""", text))
    return sorted(found)


def write_model(folder: Path, sources: list[Path], markers: Sequence[str] = ()) -> None:
    tokenizers = importlib.import_module("tokenizers")
    alphabet = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    vocabulary = {character: index for index, character in enumerate(alphabet)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, []))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = tokenizers.decoders.ByteLevel()
    tokenizer.add_tokens([*marker_tokens(sources), *markers])
    importlib.import_module("transformers").PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<end>", chat_template="go"
    ).save_pretrained(folder)
    sizes = {"hidden_size": 64, "num_attention_heads": 1, "num_hidden_layers": 1}
    config = {"architectures": ["LlamaForCausalLM"], "model_type": "llama", **sizes}
    # With single bytes, a prompt that shows a few tools is longer than the default.
    config["max_position_embeddings"] = 16384
    config["vocab_size"] = tokenizer.get_vocab_size() + 1
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def replace_harmony_vocabulary() -> None:
    """gpt-oss would download it to write the prompt and read the reply; no constraint needs it."""
    encoding = mock.MagicMock()
    encoding.render_conversation_for_completion.return_value = [1]
    encoding.stop_tokens_for_assistant_actions.return_value = []
    harmony: Any = importlib.import_module("openai_harmony")
    harmony.load_harmony_encoding = lambda _name: encoding
    harmony.StreamableParser = type("Reader", (), {"__init__": lambda *_arguments, **_named: None})


class Engine:
    errored = False

    def __init__(self, config: Any) -> None:
        self.vllm_config = config
        self.model_config = config.model_config
        self.renderer = find("renderer_from_config", "renderers")(config)
        self.input_processor = find("InputProcessor", "v1.engine.input_processor")(
            config, self.renderer
        )
        self.given: Any = None

    async def is_tracing_enabled(self) -> bool:
        return False

    def check_admission(self, *_arguments: object, **_named: object) -> None:
        pass

    def generate(self, _prompt: object, parameters: Any, *_rest: object, **_named: object) -> None:
        self.given = parameters
        raise ValueError("the request has reached the engine")


class Server:
    def __init__(self, folder: Path) -> None:
        os.environ.update(HF_HUB_OFFLINE="1", VLLM_NO_USAGE_STATS="1", VLLM_TARGET_DEVICE="cpu")
        # A time limit would make the answers depend on the machine.
        os.environ.update(VLLM_LOGGING_LEVEL="CRITICAL", VLLM_REGEX_COMPILATION_TIMEOUT_S="0")
        os.environ.setdefault("VLLM_CACHE_ROOT", str(folder / "cache"))
        logging.disable()
        replace_harmony_vocabulary()
        platforms: Any = importlib.import_module("vllm.platforms")
        platforms._current_platform = find("UnspecifiedPlatform", "platforms.interface")()
        platforms._current_platform.device_type = "cpu"
        root = Path(importlib.import_module("vllm").__path__[0])
        write_model(folder, [root / name for name in ("tool_parsers", "parser", "reasoning")])
        self.folder = folder
        self.version: str = importlib.import_module("vllm").__version__
        model = find("ModelConfig", "config")(model=str(folder), served_model_name="m")
        self.engine = Engine(find("VllmConfig", "config")(model_config=model))
        self.loop = asyncio.new_event_loop()
        self.flags = find(
            "make_arg_parser",
            "entrypoints.common.cli_args",
            "entrypoints.launchers.cli_args",
            "entrypoints.openai.cli_args",
        )(find("FlexibleArgumentParser", "utils.argparse_utils")())
        build = find("build_app", "entrypoints.launchers.app", "entrypoints.openai.api_server")
        self.app = build(self.flags.parse_args([]), ("generate",))
        self.states: dict[tuple[str, str | None], Any] = {}
        self.backends: dict[tuple[str, tuple[str, ...]], Any] = {}

    def parsers(self) -> list[str]:
        """Those that can run without a package or a tokenizer of their model's own."""
        names = find("ToolParserManager", "tool_parsers").list_registered()
        tools = [{"type": "function", "function": {"name": "f"}}]
        body = {"model": "m", "messages": [{"role": "user", "content": "Go."}], "tools": tools}
        usable = ["none"]
        for name in names:
            with contextlib.suppress(Exception):
                usable += [name] if self.send("chat", body, name, None)[0] else []
        return list(dict.fromkeys(usable))

    def levels(self) -> list[str]:
        has_levels = hasattr(self.flags.parse_args([]), "tool_strict_level")
        return ["auto", "function", "parameter"] if has_levels else []

    def fixed_backends(self) -> list[str]:
        literal = find("StructuredOutputsBackend", "config.structured_outputs")
        names = {option: name for name, option in OPTIONS.items()}
        return [names.get(name, name) for name in literal.__args__ if name != "auto"]

    def application(self, parser: str, level: str | None) -> Any:
        # Only gpt-oss has this parser, and vLLM treats that model in a way of its own.
        model_type = "gpt_oss" if parser == "openai" else "llama"
        self.engine.model_config.hf_config.model_type = model_type
        # Its parser keeps the level in a class that all servers of a process share.
        if (parser, level) not in self.states or parser == "openai":
            words = ["--model", str(self.folder), "--served-model-name", "m"]
            if parser != "none":
                words += ["--enable-auto-tool-choice", "--tool-call-parser", parser]
            if level:
                words += ["--tool-strict-level", level]
            flags = self.flags.parse_args(words)
            old = "entrypoints.openai.api_server"
            state = type(self.app.state)()
            start = find("init_app_state", "entrypoints.launchers.api_server.app_state", old)
            self.loop.run_until_complete(start(self.engine, state, flags, ("generate",)))
            self.states[parser, level] = state
        self.app.state = self.states[parser, level]
        return self.app

    def send(self, api: str, body: Any, parser: str, level: str | None) -> tuple[Any, str]:
        """The sampling parameters that reach the engine, or None; and the server's reply."""
        httpx = importlib.import_module("httpx")
        transport = httpx.ASGITransport(self.application(parser, level), raise_app_exceptions=False)
        client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        self.engine.given = None
        reply = self.loop.run_until_complete(client.post(PATHS[api], json=body))
        return self.engine.given, f"{reply.status_code} {reply.text}"

    def compile(
        self, parameters: Any, backend: str, switches: tuple[str, ...] = ()
    ) -> tuple[str, Any]:
        """The backend that gets the constraint, and its grammar. Raises what vLLM raises."""
        parameters = copy.deepcopy(parameters)
        config = copy.copy(self.engine.vllm_config)
        config.structured_outputs_config = find("StructuredOutputsConfig", "config")(
            backend=OPTIONS.get(backend, backend), **dict.fromkeys(switches, True)
        )
        tokenizer = self.engine.renderer.tokenizer
        parameters.verify(config.model_config, None, config.structured_outputs_config, tokenizer)
        chosen = parameters.structured_outputs._backend
        if (chosen, switches) not in self.backends:
            module, name = BACKENDS[chosen]
            self.backends[chosen, switches] = find(name, f"v1.structured_output.{module}")(
                config, tokenizer=tokenizer, vocab_size=config.model_config.get_vocab_size()
            )
        key = find("get_structured_output_key", "v1.structured_output.request")
        grammar = self.backends[chosen, switches].compile_grammar(
            *key(parameters.structured_outputs)
        )
        if getattr(grammar, "printed_error", False):
            raise ValueError("the matcher is in an error state")
        return {option: name for name, option in OPTIONS.items()}.get(chosen, chosen), grammar


def marks_in(constraint: Any, asks_for_object: bool) -> list[str]:
    text = " ".join(str(value) for value in vars(constraint).values())
    is_object = constraint.json_object or '"json_schema": {"type": "object"}' in text
    return answers.MARK.findall(text) + ["o"] * bool(asks_for_object and is_object)


def ask(server: Server, case: Case, columns: list[str], known: dict[str, list[str]]) -> list[str]:
    parameters, reply = server.send(*case)
    if parameters is None:
        if not reply.startswith("4"):
            print(f"not a client's error: {reply[:200]}: {json.dumps(case)}", file=sys.stderr)
        return ["refused"] * len(columns)
    constraint = parameters.structured_outputs
    if constraint is None:
        return ["free"] * len(columns)
    # Some parsers put the schema of any object in a tag by themselves.
    marks = marks_in(constraint, "json_object" in json.dumps(case.body))
    key = repr((constraint, marks))
    for column in columns if key not in known else []:
        backend, *switches = column.split("+")
        try:
            chosen = server.compile(parameters, backend, tuple(switches))[0]
            known.setdefault(key, []).append(answers.answer(chosen, marks))
        except Exception:
            known.setdefault(key, []).append("refused")
    return known[key]


def record(options: Any, folder: Path) -> None:
    server = Server(folder)
    columns = ["auto", *server.fixed_backends(), "guidance+disable_additional_properties"]
    head = {"target": "vllm@" + re.sub(r"\.0$", "", server.version), "columns": columns}
    head.update(count=options.count, parsers=server.parsers(), levels=server.levels())
    known: dict[str, list[str]] = {}
    for seed in options.seed or [1]:
        cases = answers.cases_of({**head, "seed": seed})
        rows = [ask(server, case, columns, known) for case in cases]
        answers.write(options.directory, {**head, "seed": seed}, cases, rows)
