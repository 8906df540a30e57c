"""The Python package, as `make python-package` lays it out."""

import collections
import concurrent.futures
import copy
import ctypes
import dataclasses
import json
import os
import re
import sys
import tempfile
import threading
import types
import unittest
import warnings
from pathlib import Path

from installed import IS_SANITIZED, PACKAGE, ROOT, SHARED, run

CAN_LOAD = SHARED.exists() and not IS_SANITIZED
if CAN_LOAD:
    sys.path.insert(0, str(PACKAGE))
    import rxcompat
try:
    import pydantic
except ImportError:
    pydantic = None

OUTLINES = "outlines@0.2.14"
XGRAMMAR = "xgrammar@0.2.9"
GUIDANCE = "guidance@1.7.6"
BOOLEAN = {"type": "boolean"}
LOOKAHEAD = {"type": "string", "pattern": "^(?!admin)[a-z]+$"}
UNIQUE = {"type": "array", "items": BOOLEAN, "uniqueItems": True}
needs_pydantic = unittest.skipUnless(pydantic, "needs Pydantic")


def record(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def tool(name, **properties):
    return {"type": "function", "function": {"name": name, "parameters": record(**properties)}}


def model(pattern, **config):
    field = str, pydantic.Field(pattern=pattern)
    return pydantic.create_model("Order", code=field, __config__={"extra": "forbid", **config})


def program(*arguments, **files):
    """What the program prints, with each of `files` as NAME.json in its directory."""
    with tempfile.TemporaryDirectory() as directory:
        for name, value in files.items():
            text = json.dumps(value, ensure_ascii=False)
            Path(directory, f"{name}.json").write_text(text, encoding="utf-8")
        line = 'cd "$0" && exec "$@"'
        return run("sh", "-c", line, directory, os.environ["RXCOMPAT"], *arguments).stdout


@unittest.skipUnless(CAN_LOAD, "Python cannot load this build")
class PackageTest(unittest.TestCase):
    maxDiff = None


class Check(PackageTest):
    def test_a_pattern(self):
        report = rxcompat.check("on|once", to=[XGRAMMAR, OUTLINES])
        (finding,) = report.findings
        self.assertFalse(report.ok or report)
        self.assertEqual([result.verdict for result in report.results], ["same", "narrower"])
        self.assertEqual((finding.rule, finding.severity), ("leftmost-first", "warning"))
        self.assertEqual((finding.target, finding.witnesses), (OUTLINES, {"lost": "once"}))
        self.assertEqual(finding.fix_kind, "preserves")
        mended = rxcompat.check(finding.fix, to=f"{XGRAMMAR},{OUTLINES}")
        self.assertEqual((mended.ok, bool(mended), mended.findings), (True, True, []))

    def test_text_that_is_not_ascii_or_holds_nul(self):
        for letter in "é\0😀":
            (finding,) = rxcompat.check(f"{letter}|{letter}b", to=OUTLINES, notes=True).findings
            self.assertEqual(finding.witnesses, {"lost": f"{letter}b"})

    def test_each_kind_of_json(self):
        named = tool("f", a=LOOKAHEAD)
        listed = {"name": "f", "inputSchema": record(a=LOOKAHEAD)}
        values = {
            "": types.MappingProxyType(record(a=LOOKAHEAD)),
            "/function/parameters": named,
            "/inputSchema": listed,
            "/1/function/parameters": (tool("g", a=BOOLEAN), named),
            "/tools/0/function/parameters": {"messages": [], "tools": [named]},
        }
        for prefix, value in values.items():
            (finding,) = rxcompat.check(value, to=GUIDANCE).findings
            self.assertEqual(finding.pointer, f"{prefix}/properties/a/pattern")
            self.assertEqual((finding.rule, finding.name), ("lookaround", "f" if prefix else ""))

    def test_a_witness_in_a_whole_document(self):
        report = rxcompat.check(record(a=BOOLEAN, b=UNIQUE), to=XGRAMMAR)
        document = report.findings[0].documents["gained"]
        value = json.loads(document.text)
        self.assertEqual((document.pointer, list(value)), ("/b", ["a", "b"]))
        self.assertLess(len(set(value["b"])), len(value["b"]))

    def test_a_schema_need_not_look_like_one(self):
        for schema in ({}, {"minimum": 1}, {"description": "anything"}):
            (result,) = rxcompat.check(schema, to=GUIDANCE).results
            self.assertEqual((result.kind, result.pointer), ("schema", ""))

    def test_notes_are_there_if_asked_for(self):
        schema = record(a=BOOLEAN, b=BOOLEAN)
        self.assertEqual(rxcompat.check(schema, to=XGRAMMAR).findings, [])
        report = rxcompat.check(schema, to=XGRAMMAR, notes=True)
        self.assertTrue(report.ok)
        self.assertEqual({finding.severity for finding in report.findings}, {"note"})

    def test_a_grammar(self):
        self.assertTrue(rxcompat.check(rxcompat.Grammar('start: "a" /[0-9]/'), to=GUIDANCE).ok)
        (finding,) = rxcompat.check(rxcompat.Grammar("start: /(?!a)[ab]/"), to=GUIDANCE).findings
        self.assertEqual((finding.rule, finding.pointer), ("lookaround", "/start/0"))

    def test_what_was_not_judged_is_not_ok(self):
        free = {"model": "m", "messages": [], "tools": [tool("f", a=BOOLEAN)]}
        for value in (free, rxcompat.Grammar('root ::= "a" #'.ljust(17 << 20))):
            report = rxcompat.check(value, to="vllm@0.36")
            self.assertFalse(report.ok)
            self.assertIn("not judged", str(report))
        self.assertTrue(rxcompat.check(free, to="vllm@0.36", tool_strict_level="parameter").ok)

    def test_requests_that_are_sound_only_apart(self):
        schemas = BOOLEAN, {"type": "integer", "multipleOf": 5}
        requests = [{"messages": [], "structured_outputs": {"json": each}} for each in schemas]
        for request in requests:
            self.assertTrue(rxcompat.check(request, to="vllm@0.33").ok)
        report = rxcompat.check(requests, to="vllm@0.33")
        self.assertFalse(report.ok)
        self.assertEqual([finding.rule for finding in report.findings], ["order-dependence"])
        self.assertEqual(report.text, program("check", "--to=vllm@0.33", ".", input=requests))

    def test_the_text_is_that_of_the_program(self):
        lengths = {"type": "string", "pattern": "^[a-z]+$", "maxLength": 5}
        values = [
            record(a=LOOKAHEAD, é=UNIQUE, c=lengths, d={"type": "string", "pattern": r"^\d$"}),
            [tool("f", a=LOOKAHEAD), tool("g", a=LOOKAHEAD, b=UNIQUE)],
            BOOLEAN,
        ]
        choices = [
            ({}, []),
            ({"to": "vllm", "notes": True}, ["--to=vllm", "--notes"]),
            ({"to": "vllm", "from_": "vllm@0.11"}, ["--to=vllm", "--from=vllm@0.11"]),
        ]
        for value in values:
            for options, flags in choices:
                printed = program("check", *flags, "input.json", input=value)
                self.assertEqual(f"{rxcompat.check(value, **options)}\n", printed)
        printed = program("check", "--context=schema", "-e", "a|b")
        report = rxcompat.check("a|b", context="schema")
        self.assertEqual(f"{report!r}\n", printed.replace("<command line>", "<pattern>"))

    def test_a_version_that_stands_in_is_noticed(self):
        (notice,) = rxcompat.check("a", to="xgrammar@9.9").notices
        self.assertIn("xgrammar 9.9", notice)


@needs_pydantic
class Models(PackageTest):
    def rules(self, value):
        return [finding.rule for finding in rxcompat.check(value, to=GUIDANCE).findings]

    def test_a_finding_points_into_the_schema(self):
        order = model(LOOKAHEAD["pattern"], regex_engine="python-re")
        (finding,) = rxcompat.check(order, to=GUIDANCE).findings
        self.assertEqual((finding.name, finding.pointer), ("Order", "/properties/code/pattern"))

    def test_a_pattern_is_read_by_the_engine_that_validates_it(self):
        # Rust has a class of letters here, and the others a class of its characters before a "]".
        pattern = "^[[:lower:]]$"
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            pythons = model(pattern, regex_engine="python-re"), model(re.compile(pattern))
        self.assertEqual(model(pattern)(code="a").code, "a")
        self.assertEqual(self.rules(model(pattern)), [])
        for order in pythons:
            self.assertRaises(pydantic.ValidationError, order, code="a")
            self.assertNotEqual(self.rules(order), [])

    def test_other_types_that_pydantic_takes(self):
        plain = dataclasses.make_dataclass("Plain", [("tags", set[bool])])
        for value in (plain, pydantic.TypeAdapter(set[bool])):
            self.assertEqual(self.rules(value), ["unsupported-keyword"])

    def test_a_class_without_a_schema(self):
        with self.assertRaisesRegex(rxcompat.InputError, "no schema for Thread"):
            rxcompat.check(threading.Thread)


class Adapt(PackageTest):
    def test_an_exact_rewrite(self):
        steps = {"type": "integer", "minimum": 0, "maximum": 10, "multipleOf": 5}
        result = rxcompat.adapt(record(a=steps), to=["llama.cpp", XGRAMMAR])
        self.assertEqual(result.adapted["properties"]["a"]["enum"], [0, 5, 10])
        self.assertEqual((result.relation, result.unenforced, result.ok), ("preserves", [], True))
        self.assertTrue(result.changes[0]["pointer"].startswith("/properties/a/"))

    def test_what_is_dropped_is_listed(self):
        schema = {"type": "array", "uniqueItems": True}
        result = rxcompat.adapt(schema, to=XGRAMMAR)
        (check,) = result.unenforced
        self.assertEqual((result.adapted, result.relation), ({"type": "array"}, "widens"))
        self.assertEqual((check["pointer"], check["keyword"]), ("/uniqueItems", "uniqueItems"))
        items = list(map(json.dumps, json.loads(check["witness"])))
        self.assertLess(len(set(items)), len(items))
        self.assertFalse(result)
        self.assertIn("/uniqueItems", str(result))

    def test_the_result_is_that_of_the_program(self):
        named = tool("f", a=LOOKAHEAD, b=UNIQUE)
        for value in (record(a=LOOKAHEAD), named, [named], {"messages": [], "tools": [named]}):
            for narrow in (False, True):
                flags = ["--format=json", f"--to={GUIDANCE}", *["--narrow"] * narrow]
                printed = json.loads(program("adapt", *flags, "input.json", input=value))
                del printed["format_version"]
                result = rxcompat.adapt(value, to=GUIDANCE, narrow=narrow)
                self.assertEqual({key: getattr(result, key) for key in printed}, printed)

    def test_values_survive(self):
        values = [10**40 + 1, -(2**63) - 1, 1.0, -0.0, 0.1, 1e300, 5e-324, "é\0😀", "\ud800", None]
        for last in (BOOLEAN, {"type": "array", "uniqueItems": True}):
            schema = {"x-z": values, **record(z=BOOLEAN, a=last), "description": "last"}
            adapted = rxcompat.adapt(schema, to=XGRAMMAR).adapted
            self.assertEqual(repr(adapted["x-z"]), repr(values))
            self.assertEqual(list(adapted), list(schema))
            self.assertEqual(list(adapted["properties"]), ["z", "a"])
            self.assertIsNot(adapted["x-z"], values)

    def test_a_schema_need_not_look_like_one(self):
        for schema in ({}, {"description": "anything"}):
            self.assertEqual(rxcompat.adapt(schema, to=GUIDANCE).adapted, schema)

    def test_what_was_not_judged_is_not_ok(self):
        free = {"model": "m", "messages": [], "tools": [tool("f", a=BOOLEAN)]}
        self.assertFalse(rxcompat.adapt(free, to="vllm@0.36").ok)

    def test_a_pattern(self):
        self.assertEqual(rxcompat.adapt("on", to=OUTLINES).changes, [])
        result = rxcompat.adapt("on|once", to=OUTLINES)
        self.assertEqual((result.relation, result.ok, len(result.changes)), ("preserves", True, 1))
        self.assertEqual(re.match(result.adapted, "once")[0], "once")
        self.assertTrue(re.fullmatch(result.adapted, "on"))

    def test_a_pattern_narrows_only_if_asked_to(self):
        options = {"to": OUTLINES, "context": "schema"}
        pattern = '^[a"]$'
        kept = rxcompat.adapt(pattern, **options)
        self.assertEqual((kept.adapted, kept.relation, kept.ok), (pattern, "preserves", False))
        self.assertRaises(ValueError, json.loads, kept.unenforced[0]["witness"])
        narrowed = rxcompat.adapt(pattern, narrow=True, **options)
        self.assertEqual((narrowed.relation, narrowed.ok), ("narrows", True))
        self.assertEqual(re.findall(f"(?m){narrowed.adapted}", 'a\n"'), ["a"])

    def test_a_pattern_without_a_fix_is_listed(self):
        result = rxcompat.adapt(r"(a+)b\1", to=GUIDANCE)
        self.assertEqual((result.adapted, result.ok), (r"(a+)b\1", False))
        self.assertRaisesRegex(rxcompat.InputError, "^1:2: ", rxcompat.adapt, "a(")

    @needs_pydantic
    def test_each_pattern_of_a_model_keeps_its_engine(self):
        class Order(pydantic.BaseModel, extra="forbid"):
            rust: str = pydantic.Field(pattern="^[[:lower:]&&[a-c]]$")
            python: str = pydantic.Field(pattern=re.compile("^(?!a)[a-c]$"))

        result = rxcompat.adapt(Order, to=XGRAMMAR, narrow=True)
        self.assertEqual(result.unenforced, [])
        for name, allowed in {"rust": ["a", "b", "c"], "python": ["b", "c"]}.items():
            pattern = result.adapted["properties"][name]["pattern"]
            self.assertEqual([text for text in "abcd:&" if re.search(pattern, text)], allowed)
        self.assertEqual(
            {change["pointer"] for change in result.changes},
            {"/properties/rust/pattern", "/properties/python/pattern"},
        )


class Compare(PackageTest):
    def test_patterns(self):
        cases = [
            ("a|ab", "ab?", "preserves", {}),
            ("a|b", "a", "narrows", {"lost": "b"}),
            ("a", "a|b", "widens", {"gained": "b"}),
            ("a", "é", "changes", {"lost": "a", "gained": "é"}),
        ]
        for old, new, relation, witnesses in cases:
            found = rxcompat.compare(old, new)
            self.assertEqual((found.relation, found.witnesses), (relation, witnesses))
            self.assertEqual(bool(found), relation == "preserves")
            self.assertEqual(f"{found}\n", program("compare", old, new))

    def test_options(self):
        self.assertTrue(rxcompat.compare("a", "^a$").ok)
        self.assertEqual(rxcompat.compare("a", "^a$", context="schema").relation, "narrows")
        self.assertTrue(rxcompat.compare(r"\d", "[0-9]", from_="ecma").ok)
        self.assertEqual(rxcompat.compare("[0-9]", r"\d", from_="python").relation, "widens")

    def test_schemas(self):
        old, new = record(a={"enum": [1, 2]}), record(a={"const": 1})
        found = rxcompat.compare(old, new)
        self.assertEqual(found.relation, "narrows")
        self.assertEqual(json.loads(found.witnesses["lost"]), {"a": 2})
        self.assertEqual(
            f"{found}\n", program("compare", "--schemas", "a.json", "b.json", a=old, b=new)
        )
        self.assertEqual(rxcompat.compare(new, old).relation, "widens")
        self.assertTrue(rxcompat.compare(new, record(a={"enum": [1]})).ok)

    @needs_pydantic
    def test_models(self):
        digit, ascii_digit = model(r"^\d$"), model("^[0-9]$")
        found = rxcompat.compare(ascii_digit, digit)
        self.assertEqual(found.relation, "widens")
        digit.model_validate_json(found.witnesses["gained"])
        self.assertRaises(ValueError, ascii_digit.model_validate_json, found.witnesses["gained"])
        self.assertTrue(rxcompat.compare(digit, digit.model_json_schema()).ok)
        self.assertRaises(rxcompat.InputError, rxcompat.compare, digit, {"messages": []})

    @needs_pydantic
    def test_models_with_one_schema_that_validate_otherwise(self):
        for pattern in (re.compile("^a$"), re.compile("^a$", re.IGNORECASE)):
            self.assertEqual(model(pattern)(code="a\n").code, "a\n")
            self.assertFalse(rxcompat.compare(model("^a$"), model(pattern)).ok)

    def test_what_cannot_be_decided_is_not_ok(self):
        found = rxcompat.compare(r"(a+)b\1", r"(a+)b(?:\1)")
        self.assertEqual((found.relation, found.ok), ("unknown", False))
        self.assertTrue(found.reason)

    def test_bad_input(self):
        cases = [("(", "a", "^old: 1:1: "), ("a", "a\ud800", "^new: 1:2: "), ("a", {}, "pattern")]
        cases += [({}, {"messages": []}, "^new: "), ({"type": "strng"}, {}, "^old: 1:")]
        cases += [([], {}, "^old: "), (tool("f"), tool("g"), "^old: ")]
        for old, new, message in cases:
            self.assertRaisesRegex(rxcompat.InputError, message, rxcompat.compare, old, new)


class BadInput(PackageTest):
    def test_values(self):
        ring = {}
        ring["not"] = ring
        deep = {}
        for _ in range(5000):
            deep = {"not": deep}
        values = [None, 1, b"a", "\ud800", [], {"messages": []}, {"pattern": 1}, ring, deep]
        values += [{"const": each} for each in ({1}, float("nan"), b"a", {(1, 2): 3})]
        values += [{"type": "function", "function": {"name": "f"}}]
        for number, value in enumerate(values):
            with self.subTest(number):
                self.assertRaises(rxcompat.InputError, rxcompat.check, value)
                self.assertRaises(rxcompat.InputError, rxcompat.adapt, value)
        self.assertTrue(issubclass(rxcompat.InputError, ValueError))

    def test_options(self):
        for to in ("xgramar", "", [], [1], 1, "xgrammar\0outlines", "\ud800"):
            self.assertRaisesRegex(rxcompat.OptionError, "^to: ", rxcompat.check, "a", to=to)
        self.assertRaisesRegex(ValueError, "tekken", rxcompat.check, "a", tokenizer="x")
        options = {"to": "vllm", "server_option": ["disable_any_whitespace"]}
        self.assertRaisesRegex(ValueError, "does not start", rxcompat.check, "a", **options)


class Process(PackageTest):
    def test_the_argument_is_not_changed(self):
        schema = collections.OrderedDict(record(b=LOOKAHEAD, a=UNIQUE))
        before = copy.deepcopy(schema)
        rxcompat.check(schema)
        self.assertTrue(rxcompat.adapt(schema).changes)
        self.assertEqual(json.dumps(schema), json.dumps(before))

    def test_the_gil_is_released(self):
        self.assertFalse(rxcompat._library.c.rxc_check._flags_ & ctypes._FUNCFLAG_PYTHONAPI)

    def test_a_context_is_kept(self):
        context_for = rxcompat._library.context_for
        self.assertIs(context_for(to=["re2", "rust"]), context_for(to="re2,rust", tokenizer=None))

    def test_threads_while_the_cache_drops_contexts(self):
        def witnesses(number):
            to = [XGRAMMAR] * (number % 40) + [OUTLINES]
            (finding,) = rxcompat.check(f"{number}|{number}b", to=to).findings
            return finding.witnesses

        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            found = list(pool.map(witnesses, range(100)))
        self.assertEqual(found, [{"lost": f"{number}b"} for number in range(100)])

    def test_fork_and_exit_while_a_thread_is_in_the_library(self):
        script = """if True:
            import os, signal, threading, rxcompat
            def work():
                while True:
                    rxcompat.check("^.{0,50}$", context="schema")
            threading.Thread(target=work, daemon=True).start()
            for _ in range(10):
                ok = rxcompat.check("[a-z]").ok
                if not os.fork():
                    signal.alarm(60)
                    os._exit(not rxcompat.check("[a-z]") or rxcompat.check("a|ab", "outlines").ok)
                assert ok and os.wait()[1] == 0
        """
        done = run(sys.executable, "-Wignore", "-c", script, PYTHONPATH=str(PACKAGE))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_version_is_that_of_the_program(self):
        self.assertIn(rxcompat.__version__, program("--version").split())


@needs_pydantic
class Manual(PackageTest):
    def test_the_examples_run(self):
        """A page is one module. Its tests are called, and a `# value` states an expression's."""
        for name in ("README.md", "docs/python.md"):
            page = (ROOT / name).read_text(encoding="utf-8")
            code = "\n".join(re.findall(r"(?ms)^```python\n(.*?)^```$", page))
            code, count = re.subn(r"(?m)^(\w[^=\n]*?) +# (.+)$", r"expect(\1, \2)", code)
            module = {"__name__": "example", "expect": self.assertEqual}
            exec(compile(code, name, "exec"), module)
            tests = [value for key, value in module.items() if key.startswith("test_")]
            self.assertTrue(count or tests, name)
            for test in tests:
                test()
