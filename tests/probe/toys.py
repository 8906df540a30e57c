"""Small stand-ins for backends, whose languages are known by construction."""

import json

from rxprobe.decoder import END_TOKEN, Decoder
from rxprobe.engine import Backend
from rxprobe.engines import python
from rxprobe.protocol import ProbeError, parse_request


class ListDecoder(Decoder):
    """Emits exactly the texts that it is given."""

    def __init__(self, texts):
        super().__init__()
        self.texts = [text if isinstance(text, bytes) else text.encode() for text in texts]
        self.taken = b""

    def next_mask(self):
        rests = [text[len(self.taken) :] for text in self.texts if text.startswith(self.taken)]
        return sum({1 << (rest[0] if rest else END_TOKEN) for rest in rests})

    def feed(self, byte):
        self.taken += bytes([byte])
        return True

    def rewind(self, count):
        self.taken = self.taken[:-count]


class ListBackend(Backend):
    """Emits `texts` whatever the pattern, or refuses every pattern if there are none."""

    def __init__(self, texts=None):
        self.texts = texts
        self.schema = None

    def version(self):
        return {"package": "toy", "version": "1.0"}

    def compile_regex(self, _pattern):
        if self.texts is None:
            raise ValueError("no such syntax")
        return ListDecoder(self.texts)

    def compile_schema(self, schema):
        self.schema = json.loads(schema)
        return self.compile_regex(schema)


def answer(engine, **fields):
    request = parse_request({"engine": "toy", **fields})
    try:
        return {"status": "ok", **engine.answer(request.case, request)}
    except ProbeError as error:
        return error.answer()


class ToyOracle:
    """Answers in this process, from Python's `re` and the engines that it is given."""

    def __init__(self, **engines):
        self.engines = {"python": python.Adapter(), **engines}

    def version(self, engine):
        return self.engines[engine].version()

    def ask(self, engine, case, _patience=1, **fields):
        return answer(self.engines[engine], **case.fields(), **fields)

    def map(self, work, items):
        return map(work, items)
