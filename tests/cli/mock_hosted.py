"""The hosted APIs on the loopback interface, in the shapes that their SDKs' types give."""

import json
from typing import ClassVar

from mock_server import Handler, MockServer


class Hosted(Handler):
    """A subclass has `say(text, end)`, where `end` is a key of its ENDS, and `error`."""

    def do_POST(self):  # noqa: N802
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.streams = self.body.get("stream") or self.path.endswith("alt=sse")
        self.server.paths.append(self.path)
        self.server.requests.append(self.body)
        self.server.authorizations.append({k.lower(): v for k, v in self.headers.items()})
        self.server.answer(self)

    def is_control(self):
        return '"ok"' in json.dumps(self.body)


class OpenAI(Hosted):
    ENDS: ClassVar = {"done": "stop", "cut": "length", "declined": "stop"}

    def error(self, status, message):
        error = {"message": message, "type": "invalid_request_error", "param": None, "code": None}
        self.document(status, {"error": error})

    def message(self, text, end):
        if end == "declined":
            return {"refusal": text}
        if "tools" not in self.body:
            return {"content": text}
        function = {"name": self.body["tools"][0]["function"]["name"], "arguments": text}
        return {"tool_calls": [{"index": 0, "id": "c", "type": "function", "function": function}]}

    def say(self, text, end="done"):
        def completion(kind, reason, **choice):
            choices = [{"index": 0, "finish_reason": reason, **choice}]
            return {"id": "c", "object": kind, "created": 1, "model": "m", "choices": choices}

        usage = {"completion_tokens": 7, "prompt_tokens": 1, "total_tokens": 8}
        if not self.streams:
            message = {"role": "assistant", "content": None, **self.message(text, end)}
            whole = completion("chat.completion", self.ENDS[end], message=message)
            self.document(200, {**whole, "usage": usage})
            return
        kind = "chat.completion.chunk"
        deltas = [{"role": "assistant"}, *(self.message(piece, end) for piece in text)]
        chunks = [completion(kind, None, delta=delta) for delta in deltas]
        chunks.append(completion(kind, self.ENDS[end], delta={}))
        chunks.append({**chunks[-1], "choices": [], "usage": usage})
        self.events(*map(json.dumps, chunks), "[DONE]")


class Anthropic(Hosted):
    ENDS: ClassVar = {"done": "end_turn", "cut": "max_tokens", "declined": "refusal"}

    def error(self, status, message):
        kind = {401: "authentication_error", 429: "rate_limit_error"}.get(status)
        error = {"type": kind or "invalid_request_error", "message": message}
        self.document(status, {"type": "error", "error": error})

    def named_events(self, *events):
        self.start(200, "text/event-stream")
        for event in events:
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def say(self, text, end="done"):
        calls = "tools" in self.body
        reason = "tool_use" if calls and end == "done" else self.ENDS[end]
        usage = {"input_tokens": 1, "output_tokens": 7}
        message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "usage": usage}
        thought = {"type": "thinking", "thinking": "Hm.", "signature": "s"}
        if calls:
            name = self.body["tools"][0]["name"]
            block = {"type": "tool_use", "id": "t", "name": name, "input": {}}
            filled = {**block, "input": json.loads(text)}
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in text]
        else:
            block = {"type": "text", "text": ""}
            filled = {**block, "text": text}
            deltas = [{"type": "text_delta", "text": piece} for piece in text]
        if not self.streams:
            self.document(200, {**message, "content": [thought, filled], "stop_reason": reason})
            return
        self.named_events(
            {"type": "message_start", "message": {**message, "content": []}},
            {"type": "ping"},
            {"type": "content_block_start", "index": 0, "content_block": block},
            *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
            {"type": "message_stop"},
        )


class Gemini(Hosted):
    ENDS: ClassVar = {"done": "STOP", "cut": "MAX_TOKENS", "declined": "SAFETY"}

    def error(self, status, message):
        name = "RESOURCE_EXHAUSTED" if status == 429 else "INVALID_ARGUMENT"
        self.document(status, {"error": {"code": status, "message": message, "status": name}})

    def say(self, text, end="done"):
        def response(parts, **rest):
            candidate = {"content": {"role": "model", "parts": parts}, **rest}
            return {"candidates": [candidate], "usageMetadata": {"candidatesTokenCount": 7}}

        parts = [{"text": "Hm.", "thought": True}]
        if "tools" in self.body:
            name = self.body["tools"][0]["functionDeclarations"][0]["name"]
            parts.append({"functionCall": {"name": name, "args": json.loads(text)}})
        else:
            parts += [{"text": piece} for piece in text]
        if not self.streams:
            self.document(200, response(parts, finishReason=self.ENDS[end]))
            return
        chunks = [response([part]) for part in parts[:-1]]
        self.events(*map(json.dumps, [*chunks, response(parts[-1:], finishReason=self.ENDS[end])]))


class MockApi(MockServer):
    """Its `authorizations` are all the headers of each request."""

    def speak(self, api):
        self.RequestHandlerClass = {"openai": OpenAI, "anthropic": Anthropic, "gemini": Gemini}[api]
        self.paths, self.requests, self.authorizations = [], [], []
