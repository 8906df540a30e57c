"""Calls librxcompat, which lies beside this file. ctypes releases the GIL for each call."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import itertools
import os
from collections.abc import Callable, Iterator
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

from ._errors import InputError, OptionError

REGEX, SCHEMA, REQUEST, JSON, EXPORT, GRAMMAR = range(6)
_NO_MEMORY, _BAD_OPTION = 1, 2
_MOST_CONTEXTS = 32

_TEXT = (c_char_p, c_size_t)
_MADE = (c_void_p, c_void_p)
_ITEM = (c_void_p, c_void_p, c_size_t)
# By name: the result, then the parameters.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "context_new": (c_int, c_void_p, *_MADE),
    "check": (c_int, c_void_p, c_int, *_TEXT, *_MADE),
    "adapt": (c_int, c_void_p, c_int, *_TEXT, *_MADE),
    "compare": (c_int, c_void_p, c_int, *_TEXT, *_TEXT, *_MADE),
    "context_notice": (c_char_p, c_void_p, c_size_t),
    "report_is_clean": (c_bool, c_void_p),
    "finding_severity": (c_int, c_void_p),
    "finding_fix": (c_void_p, c_void_p, c_void_p),
    **dict.fromkeys(["report_constraint", "constraint_result", "result_finding"], _ITEM),
    **dict.fromkeys(
        ["finding_witness", "finding_document", "finding_document_pointer"],
        (c_void_p, c_void_p, c_char_p, c_void_p),
    ),
    **dict.fromkeys(["context_free", "report_free", "answer_free"], (None, c_void_p)),
    **dict.fromkeys(
        """report_text constraint_kind constraint_name constraint_pointer result_target
        result_backend result_verdict finding_rule finding_pointer finding_message finding_reason
        finding_help finding_fix_kind answer_json answer_text""".split(),
        (c_char_p, c_void_p),
    ),
}


def _load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "librxcompat.so"))
    except OSError as error:
        raise ImportError(f"rxcompat cannot load its library: {error}") from error
    for name, (result, *parameters) in _SIGNATURES.items():
        function = getattr(library, f"rxc_{name}")
        function.restype, function.argtypes = result, parameters
    return library


c = _load()
# Found through the library, so it belongs to the malloc that the library has.
c.free.restype, c.free.argtypes = None, [c_void_p]


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogatepass")


def items(accessor: Callable[[int, int], Any], owner: int) -> Iterator[Any]:
    return itertools.takewhile(bool, (accessor(owner, index) for index in itertools.count()))


def counted_text(accessor: Callable[..., int | None], *arguments: object) -> str | None:
    """For text that may be missing, or hold NUL."""
    length = c_size_t()
    address = accessor(*arguments, ctypes.byref(length))
    return decode(ctypes.string_at(address, length.value)) if address else None


def _call(function: Callable[..., int], result: c_void_p, *arguments: object) -> int:
    message = c_char_p()
    try:
        status = function(*arguments, ctypes.byref(result), ctypes.byref(message))
        if result.value:
            return result.value
        if status == _NO_MEMORY:
            raise MemoryError("rxcompat ran out of memory, or could not start a thread")
        words = (message.value or b"").decode("utf-8", "replace")
        raise OptionError(words) if status == _BAD_OPTION else InputError(words)
    finally:
        if message:
            c.free(message)


@contextlib.contextmanager
def made_by(
    function: Callable[..., int], free: Callable[[c_void_p], None], *arguments: object
) -> Iterator[int]:
    result = c_void_p()
    try:
        yield _call(function, result, *arguments)
    finally:
        free(result)


class Context:
    """It never changes and has no lock, so threads may share it, and it survives a fork.

    A call must keep a reference to it, as the cache may drop its own at any time.
    """

    def __init__(self, options: tuple[bytes, ...]) -> None:
        self._free = c.rxc_context_free  # the module may be gone at exit
        self.handle = c_void_p()
        address = _call(c.rxc_context_new, self.handle, (c_char_p * (len(options) + 1))(*options))
        self.notices = tuple(map(decode, items(c.rxc_context_notice, address)))

    def __del__(self) -> None:
        self._free(self.handle)


_cached_context = functools.lru_cache(_MOST_CONTEXTS)(Context)


def _spell(name: str, value: object) -> bytes:
    if isinstance(value, bool) and name in ("narrow", "notes"):
        return b"yes" if value else b"no"
    is_list = isinstance(value, (list, tuple)) and name in ("to", "server-option")
    words: Any = value if is_list else [value]
    if not all(isinstance(word, str) and word.isprintable() for word in words):
        raise OptionError(f"{name}: {value!r} is not a name")
    return ",".join(words).encode()


def context_for(**options: object) -> Context:
    """Those that are None keep their defaults."""
    spelled: list[bytes] = []
    for keyword, value in options.items():
        if value is not None:
            name = keyword.rstrip("_").replace("_", "-")
            spelled += name.encode(), _spell(name, value)
    return _cached_context(tuple(spelled))
