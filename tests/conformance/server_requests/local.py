"""Asks a real llama-server or Ollama, started on the loopback address with a tiny model."""

from __future__ import annotations

import abc
import json
import os
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from . import answers, tiny_model
from .generate import Case

PATHS = {"chat": "/v1/chat/completions", "responses": "/v1/responses", "messages": "/v1/messages"}
PATHS.update(native="/api/chat", completions="/v1/completions")

_TURNS = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content or '' }}CALLS<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
_LISTED = "{% for tool in tools or [] %}{{ tool.function.name }}\n{% endfor %}"
_EACH_CALL = "{% for c in m.tool_calls or [] %}<tool_call>\nCALL\n</tool_call>{% endfor %}"
_AS_JSON = '{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}'
# A chat template for each kind of tool parser.
TEMPLATES = {
    "hermes": _LISTED + _TURNS.replace("CALLS", _EACH_CALL.replace("CALL", _AS_JSON)),
    "none": _TURNS.replace("CALLS", ""),
}


class Server(abc.ABC):
    """Restarts when a request has ended it. Close it."""

    parsers: tuple[str, ...]

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.model, self.log = folder / "model.gguf", folder / "log"
        tiny_model.write(self.model)
        self.port = 0
        self.parser: str | None = None
        self.process: subprocess.Popen[bytes] | None = None

    @abc.abstractmethod
    def start(self) -> None:
        """Sets `process`, which listens on `port`."""

    @abc.abstractmethod
    def held(self, case: Case, reply: str) -> str:
        """The answer for a request that was served."""

    def run(self, *arguments: object, **variables: str) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            command = [str(self.program), *map(str, arguments)]
            return subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | variables)

    def send(self, path: str, body: object = None) -> tuple[int, str]:
        data = None if body is None else json.dumps(body).encode()
        address = f"http://127.0.0.1:{self.port}{path}"
        request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(request, timeout=20) as reply:
                return reply.status, reply.read().decode(errors="replace")
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode(errors="replace")
        except OSError as error:
            return 0, str(error)

    def wait_for(self, path: str) -> None:
        while self.send(path)[0] != 200:
            if not self.process or self.process.poll() is not None:
                raise RuntimeError(f"{self.program} ended:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.05)

    def ask(self, case: Case) -> str:
        if not self.process or case.parser != self.parser:
            self.close()
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
            self.parser = case.parser
            self.start()
        os.truncate(self.log, 0)
        status, reply = self.send(PATHS[case.api], case.body)
        time.sleep(0.02)  # A thread of its own writes the log, which must not reach the next case.
        if not status:
            self.close()
        # llama-server can fail on its own output, once it has generated that freely.
        is_served = status == 200 or "Failed to parse input" in reply
        return self.held(case, reply) if is_served else "refused"

    def has_failed_to_parse(self) -> bool:
        log = self.log.read_text(errors="replace")
        return "error parsing grammar" in log or "left recursion" in log

    def close(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(5)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()
        self.process = None


def _marks_of(text: str, case: Case) -> list[str]:
    """A grammar without marks is that of any object."""
    marks = answers.MARK.findall(text)
    return marks or ["o"] * bool(re.search(r'"json(_object)?"', json.dumps(case.body)))


class LlamaServer(Server):
    parsers = tuple(TEMPLATES)

    def start(self) -> None:
        template = self.folder / "template.jinja"
        template.write_text(TEMPLATES[str(self.parser)])
        options = ["-m", self.model, "--host", "127.0.0.1", "--port", self.port, "-t", 1, "-np", 1]
        options += ["--jinja", "--chat-template-file", template, "--slots", "--poll", 0, "-n", 1]
        self.process = self.run(*options, LLAMA_SERVER_SLOTS_DEBUG="1")
        self.wait_for("/health")

    def held(self, case: Case, reply: str) -> str:  # noqa: ARG002
        slot: dict[str, Any] = json.loads(self.send("/slots")[1])[0]
        if self.has_failed_to_parse():
            return "unparsed"
        grammar = slot["params"]["grammar"]
        is_answer = not re.search(r"tool\d", grammar)
        marks = _marks_of(grammar, case) if is_answer else answers.MARK.findall(grammar)
        return answers.answer("llama.cpp", marks if grammar else [])


class Ollama(Server):
    parsers = ("hermes",)
    template = '"{{ .Tools }}{{ range .Messages }}.{{ end }}"'

    def start(self) -> None:
        variables = {"HOME": str(self.folder), "OLLAMA_HOST": f"127.0.0.1:{self.port}"}
        variables.update(OLLAMA_MODELS=str(self.folder / "models"), OLLAMA_NO_CLOUD="1")
        self.process = self.run("serve", **variables)
        self.wait_for("/api/version")
        lines = [f"FROM {self.model}", f"TEMPLATE {self.template}"]
        lines += ["PARAMETER num_thread 1", "PARAMETER repeat_penalty 1"]
        (self.folder / "Modelfile").write_text("\n".join(lines))
        self.run("create", "m", "-f", self.folder / "Modelfile", **variables).wait()

    def held(self, case: Case, reply: str) -> str:
        text = re.findall(r'"(?:content|text)":"((?:[^"\\]|\\.)*)"', reply)[0]
        if not text.startswith(tiny_model.FREE):
            return answers.answer("ollama", _marks_of(text, case))
        return "unparsed" if self.has_failed_to_parse() else "free"
