"""Calls the installed library through ctypes, with the types that its header declares."""

import ctypes
import re
from types import SimpleNamespace

from installed import ROOT, SHARED

REGEX, SCHEMA, REQUEST = range(3)
GRAMMAR = 5
BAD_OPTION, BAD_INPUT = 2, 3
SEVERITIES = ["none", "note", "warning", "error"]
TYPES = {
    "void": None,
    "bool": ctypes.c_bool,
    "size_t": ctypes.c_size_t,
    "const char *": ctypes.c_char_p,
    **dict.fromkeys(["rxc_status", "rxc_severity", "rxc_input"], ctypes.c_int),
}


class RefusedError(Exception):
    pass


class Library:
    def __init__(self):
        self.c = ctypes.CDLL(str(SHARED))
        header = (ROOT / "src/rxcompat.h").read_text()
        for result, name, parameters in re.findall(r"(?m)^(\w.*?) ?(rxc_\w+)\(([^)]*)\);", header):
            kinds = re.findall(r"(\w[^,]*?) ?\b\w+(?:,|$)", parameters.replace("void", ""))
            getattr(self.c, name).restype = TYPES.get(result, ctypes.c_void_p)
            getattr(self.c, name).argtypes = [TYPES.get(kind, ctypes.c_void_p) for kind in kinds]
        for name in ("rxc_finding_witness", "rxc_finding_fix"):
            getattr(self.c, name).restype = ctypes.c_void_p

    def make(self, function, *arguments):
        made, message = ctypes.c_void_p(1), ctypes.c_char_p()
        status = function(*arguments, ctypes.byref(made), ctypes.byref(message))
        assert bool(status) == (made.value is None) == (message.value is not None)
        if status:
            raise RefusedError(status, message.value.decode())
        return made

    def items(self, function, owner):
        found = []
        while item := function(owner, len(found)):
            found.append(item)
        return found

    def fields(self, kind, owner, names, **more):
        for name in names.split():
            value = getattr(self.c, f"rxc_{kind}_{name}")(owner)
            value = value.decode() if isinstance(value, bytes) else value
            more[name] = SEVERITIES[value] if name == "severity" else value
        return SimpleNamespace(**more)

    def text(self, function, *arguments):
        length = ctypes.c_size_t()
        data = function(*arguments, ctypes.byref(length))
        return data and ctypes.string_at(data, length.value).decode()

    def finding(self, found):
        witnesses = {
            kind: self.text(self.c.rxc_finding_witness, found, kind.encode())
            for kind in ("gained", "lost", "broken-json", "no such kind")
        }
        return self.fields(
            "finding",
            found,
            "rule severity line column start end pointer message reason help fix_kind",
            fix=self.text(self.c.rxc_finding_fix, found),
            witnesses={kind: text for kind, text in witnesses.items() if text is not None},
        )

    def result(self, found):
        findings = list(map(self.finding, self.items(self.c.rxc_result_finding, found)))
        return self.fields("result", found, "target backend verdict severity", findings=findings)

    def constraint(self, found):
        results = list(map(self.result, self.items(self.c.rxc_constraint_result, found)))
        return self.fields("constraint", found, "kind name pointer", results=results)

    def check(self, kind, text, **options):
        """Reads the report only once its context is gone."""
        pairs = [(name.strip("_").replace("_", "-"), value) for name, value in options.items()]
        words = [None if word is None else word.encode() for pair in pairs for word in pair]
        context = self.make(self.c.rxc_context_new, (ctypes.c_char_p * (len(words) + 1))(*words))
        notices = [text.decode() for text in self.items(self.c.rxc_context_notice, context)]
        data = text if isinstance(text, bytes) else text.encode()
        try:
            report = self.make(self.c.rxc_check, context, kind, data + b"(unread", len(data))
        finally:
            self.c.rxc_context_free(context)
        constraints = list(map(self.constraint, self.items(self.c.rxc_report_constraint, report)))
        read = self.fields("report", report, "is_clean", constraints=constraints, notices=notices)
        self.c.rxc_report_free(report)
        return read
