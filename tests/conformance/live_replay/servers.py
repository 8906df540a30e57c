"""The real servers with a real model, on the loopback address and one thread."""

from __future__ import annotations

import contextlib
import socket
from collections.abc import Iterator
from pathlib import Path

from server_requests import local

_CONTEXT = 512
_CHATML = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


class LlamaServer(local.LlamaServer):
    def start(self) -> None:
        options = ["-m", self.model, "--host", "127.0.0.1", "--port", self.port, "-c", _CONTEXT]
        self.process = self.run(*options, "-t", 1, "-np", 1, "--poll", 0, "--jinja")
        self.wait_for("/health")


class Ollama(local.Ollama):
    template = f'"""{_CHATML}"""'


@contextlib.contextmanager
def serving(server: local.Server, model: Path) -> Iterator[str]:
    """Gives its URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        server.port = free.getsockname()[1]
    server.model = model
    with contextlib.closing(server):
        server.start()
        yield f"http://127.0.0.1:{server.port}"
