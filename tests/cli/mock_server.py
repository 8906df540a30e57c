"""An OpenAI-compatible server on the loopback interface that answers as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def event(content=None, finish_reason=None, **others):
    delta = others if content is None else {"content": content, **others}
    return json.dumps({"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})


class Handler(BaseHTTPRequestHandler):
    """Its public methods are the ways to answer the request in `body`."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        server = self.server
        server.paths.append(self.path)
        if self.path == "/version" and server.version:
            self.document(200, {"version": server.version})
        elif self.path in server.pages:
            self.document(200, server.pages[self.path])
        elif self.path == "/v1/models":
            server.list_models(self)
        else:
            self.error(404, "Not Found")

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.prompt = self.body["messages"][0]["content"]
        self.server.requests.append(self.body)
        self.server.authorizations.append(self.headers["Authorization"])
        self.server.answer(self)

    def start(self, status, content_type):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def document(self, status, value):
        self.page(status, json.dumps(value), "application/json")

    def page(self, status, text, content_type="text/plain"):
        self.start(status, content_type)
        self.wfile.write(text.encode())

    def error(self, status, message):
        self.document(status, {"error": {"message": message, "code": status}})

    def models(self):
        owner = "vllm" if self.server.version else self.server.owner
        self.document(200, {"data": [{"id": id, "owned_by": owner} for id in self.server.models]})

    def redirect(self, url):
        self.send_response(307)
        self.send_header("Location", url)
        self.end_headers()

    def raw(self, text, missing_bytes=0):
        self.send_response(200)
        self.send_header("Content-Length", len(text.encode()) + missing_bytes)
        self.end_headers()
        self.wfile.write(text.encode())

    def events(self, *events):
        self.start(200, "text/event-stream")
        for data in events:
            self.wfile.write(f"data: {data}\n\n".encode())

    def say(self, text, finish_reason="stop", **reasoning):
        """A stream has a character to an event, so that no piece is valid alone."""
        usage = {"completion_tokens": len(text or "")}
        if not self.body["stream"]:
            message = {"role": "assistant", "content": text, **reasoning}
            choice = {"message": message, "finish_reason": finish_reason}
            self.document(200, {"choices": [choice], "usage": usage})
            return
        events = [event("", role="assistant")]
        for pieces in zip(*reasoning.values()):
            events.append(event(**dict(zip(reasoning, pieces))))
        events += [*map(event, text or ""), event(None, finish_reason)]
        if (self.body.get("stream_options") or {}).get("include_usage"):
            events.append(json.dumps({"choices": [], "usage": usage}))
        self.events(*events, "[DONE]")

    def fail(self, status, message):
        """As vLLM does, which opens a stream before it reads the constraint."""
        error = {"error": {"message": message, "type": "Error", "param": None, "code": status}}
        if self.body["stream"]:
            self.events(json.dumps(error), "[DONE]")
        else:
            self.document(status, error)

    def hang(self):
        self.server.is_hanging.set()
        self.server.is_closing.wait()


class MockServer(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.list_models = Handler.models
        self.version = None  # With one, it is vLLM.
        self.owner, self.pages = "other", {}
        self.models = ["tiny"]
        self.answer = None
        self.paths, self.requests, self.authorizations = [], [], []
        self.is_hanging, self.is_closing = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.is_closing.set()
        self.shutdown()
        self.server_close()
