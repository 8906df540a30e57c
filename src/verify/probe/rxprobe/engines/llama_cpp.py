"""llama.cpp's converter of schemas and its grammar sampler, from its shared libraries on Linux."""

from __future__ import annotations

import ctypes
import json
import os
import pathlib
import shutil
import signal
import struct
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

from rxprobe.decoder import VOCABULARY, Decoder
from rxprobe.engine import Backend
from rxprobe.engines.llama_values import NLOHMANN_JSON, Memory, Opaque, vocabulary_file
from rxprobe.protocol import TAG, Message, MissingError, RejectedError

UNPARSED = "it cannot parse its own grammar"
# A build from a shallow clone calls itself number 1. These are those of llama-cpp-python.
_BUILDS_BY_COMMIT = {"4227c9b": "b6170", "af6528e": "b9445", "f5e6915": "b12651"}
_CONVERT = "_Z22json_schema_to_grammar{}b"
_PARSE_JSON = "_ZN11common_json5parseERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
_ALL_TOKENS = b"".join(struct.pack("iff", token, 0, 0) for token in range(len(VOCABULARY)))
# By its last byte, a logit is still zero, or has become minus infinity.
_DIGIT_OF_LOGIT = bytes.maketrans(b"\x00\xff", b"10")
_POINTER = ctypes.c_void_p


def _directories() -> Iterator[pathlib.Path]:
    for entry in map(pathlib.Path, (*sys.path, sys.prefix)):
        yield from (entry / "llama_cpp/lib", entry / "lib")
    if server := shutil.which("llama-server"):
        programs = pathlib.Path(server).resolve().parent
        yield from (programs, programs.parent / "lib")


def _function(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function


def _in_child(work: Callable[[], bytes], seconds: float) -> bytes:
    """The libraries refuse by an exception, which ends a process that is not C++, or never end."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        child = os.fork()
        if not child:
            try:
                os.dup2(errors.fileno(), 2)
                signal.setitimer(signal.ITIMER_PROF, seconds)
                os.write(output.fileno(), work())
                os._exit(0)
            except Exception as error:
                os.write(2, f"what(): {error}".encode())
            os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        stream = errors if status else output
        stream.seek(0)
        said = stream.read()
    if not status:
        return said
    reason = said.decode(errors="replace").partition("what():")[2].strip()
    raise RejectedError("it never ends" if status == -signal.SIGPROF else reason or "it crashes")


class _Sampler(Decoder):
    """A sampler cannot go back, so a copy of the untouched one takes the tokens again."""

    def __init__(self, library: ctypes.CDLL, untouched: int) -> None:
        super().__init__()
        self._apply = _function(library, "llama_sampler_apply", None, _POINTER, _POINTER)
        self._accept = _function(library, "llama_sampler_accept", None, _POINTER, ctypes.c_int32)
        self._clone = _function(library, "llama_sampler_clone", _POINTER, _POINTER)
        self._free = _function(library, "llama_sampler_free", None, _POINTER)
        self._untouched = untouched
        self._sampler = self._clone(untouched)
        self._tokens: list[int] = []
        self._candidates = ctypes.create_string_buffer(len(_ALL_TOKENS))
        fields = (ctypes.addressof(self._candidates), len(VOCABULARY), -1, False)
        self._array = ctypes.create_string_buffer(struct.pack("PNq?7x", *fields))

    def __del__(self) -> None:
        self._free(self._sampler)
        self._free(self._untouched)

    def next_mask(self) -> int:
        self._candidates.raw = _ALL_TOKENS
        self._apply(self._sampler, self._array)
        return int(self._candidates.raw[7::12].translate(_DIGIT_OF_LOGIT)[::-1], 2)

    def feed(self, byte: int) -> bool:
        self._accept(self._sampler, byte)
        self._tokens.append(byte)
        return True

    def rewind(self, count: int) -> None:
        del self._tokens[-count:]
        self._free(self._sampler)
        self._sampler = self._clone(self._untouched)
        for token in self._tokens:
            self._accept(self._sampler, token)


class Adapter(Backend):
    def __init__(self) -> None:
        self.directory = directory = self.find_libraries()
        os.environ["GGML_NO_BACKTRACE"] = "1"  # Else each refusal starts a debugger.
        self._library = ctypes.CDLL(str(directory / "libllama.so"), os.RTLD_GLOBAL)
        self._common = ctypes.CDLL(str(directory / "libllama-common.so"), os.RTLD_LAZY)
        self._vocabulary = self._load_vocabulary()

    def find_libraries(self) -> pathlib.Path:
        for directory in _directories():
            if (directory / "libllama-common.so").exists():
                return directory
        raise MissingError("no libllama-common.so is beside llama-server or in llama_cpp")

    def _load_vocabulary(self) -> int:
        options = _function(self._library, "llama_model_default_params", Opaque)()
        # `vocab_only` is the first of the flags, before which a few pointers are null.
        flags = next(i for i in range(6, len(options.words)) if options.words[i])
        options.words[flags] |= 1
        load = _function(self._library, "llama_model_load_from_file", _POINTER, _POINTER, Opaque)
        with tempfile.NamedTemporaryFile(suffix=".gguf") as file:
            file.write(vocabulary_file())
            file.flush()
            model = load(os.fsencode(file.name), options)
        if not model:
            raise MissingError("libllama does not load a vocabulary of single bytes")
        return int(_function(self._library, "llama_model_get_vocab", _POINTER, _POINTER)(model))

    def version(self) -> Message:
        number = ctypes.c_int.in_dll(self._common, "LLAMA_BUILD_NUMBER").value
        commit = (ctypes.c_char_p.in_dll(self._common, "LLAMA_COMMIT").value or b"").decode()
        build = f"b{number}" if number > 1 else _BUILDS_BY_COMMIT.get(commit[:7])
        for record in self.directory.parent.glob("conda-meta/llama.cpp-*.json"):
            build = "b" + json.loads(record.read_text())["version"].rpartition(".")[2]
        if not build:
            raise MissingError(f"the build in {self.directory} does not know its number")
        return {"package": "llama.cpp", "version": build}

    def compile_regex(self, pattern: str) -> Decoder:  # noqa: ARG002
        raise ValueError("it takes no regex")

    def compile_schema(self, schema: str) -> Decoder:
        def convert_and_try() -> bytes:
            grammar = self.convert(schema)
            if not self._start(grammar):
                raise ValueError(UNPARSED)
            return grammar

        grammar = _in_child(convert_and_try, 0.1 + len(schema) / 2000)
        return _Sampler(self._library, self._start(grammar))

    def compile_grammar(self, text: str, syntax: str) -> Decoder:
        if syntax == TAG:
            raise ValueError("it takes no structural tags")
        grammar = text.encode()

        def try_once() -> bytes:
            if not grammar or not self._start(grammar):
                raise ValueError("it cannot parse the grammar")
            return b""

        _in_child(try_once, 0.5 + len(grammar) / 2000)
        return _Sampler(self._library, self._start(grammar))

    def _start(self, grammar: bytes) -> Any:
        start = _function(self._library, "llama_sampler_init_grammar", _POINTER, *[_POINTER] * 3)
        return start(self._vocabulary, grammar, b"root")

    def convert(self, schema: str) -> bytes:
        memory = Memory()
        if hasattr(self._common, _PARSE_JSON):
            parse = _function(self._common, _PARSE_JSON, Opaque, _POINTER)
            kind, value = "B5cxx11RK11common_json", bytes(parse(memory.keep(memory.string(schema))))
        else:
            kind, value = NLOHMANN_JSON, memory.json(json.loads(schema))
        convert = _function(self._common, _CONVERT.format(kind), Opaque, _POINTER, ctypes.c_bool)
        return ctypes.string_at(*convert(memory.keep(value), True).words[:2])
