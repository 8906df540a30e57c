import contextlib
import importlib.util
import io
import json
import subprocess
import types
import unittest

import paths
from test_run import DirectoryTest
from toys import ListBackend, ToyOracle

from conformance import FatalError
from conformance.schema_cases import Keyword, SchemaCase, read_schemas
from conformance.schema_claims import Claim
from conformance.schema_evidence import PATIENT, observe
from conformance.schemas import check_schemas
from conformance.validity import is_valid

# The last of these is the least likely to be installed for some other reason.
HAS_VALIDATOR = all(map(importlib.util.find_spec, ("yaml", "jsonschema", "isoduration")))
SHORT = SchemaCase(
    "short",
    {"type": "string", "maxLength": 1},
    ['"a"'],
    [Keyword("/maxLength", (), ['"ab"', '"abc"'])],
)


class StatusOracle(ToyOracle):
    def __init__(self, statuses):
        self.statuses = statuses

    def ask(self, engine, _case, patience=1):
        return {"status": self.statuses.get((engine, patience)) or self.statuses[engine]}


def program(accepted=True, status=None, witness=None):
    """Stands in for an rxcompat that says this of /maxLength."""

    def run(*arguments):
        place = {"pointer": "/schemas/0/schema/maxLength", "status": status}
        result = {"target": arguments[-2], "accepted": accepted, "keywords": [place]}
        finding = {**place, "target": arguments[-2], "keyword": "maxLength", "severity": "error"}
        finding["witnesses"] = [{"kind": "gained", "text": witness}]
        report = {
            "constraints": [{"pointer": "/schemas/0/schema", "results": [result]}],
            "entries": [],
            "findings": [finding] if witness else [],
        }
        return subprocess.CompletedProcess(arguments, 0, json.dumps(report).encode(), b"")

    return types.SimpleNamespace(run=run)


def check(oracle, rxcompat, case=SHORT, target="toy"):
    output = io.StringIO()
    with contextlib.redirect_stdout(output):
        lowest = check_schemas(oracle, rxcompat, [case], [target], verbose=False)
    return lowest, " ".join(output.getvalue().split())


class FateTest(unittest.TestCase):
    def test_the_documents_decide(self):
        for emitted, fates in [
            (['"a"'], {"/maxLength": "enforced"}),
            (['"a"', '"abc"'], {"/maxLength": "ignored"}),
            (['"ab"'], {"/maxLength": "ignored"}),
            (["1"], {}),
        ]:
            self.assertEqual(
                observe(ToyOracle(toy=ListBackend(emitted)), "toy", SHORT).fates, fates
            )

    def test_a_keyword_is_ignored_with_what_holds_it_or_leads_to_it(self):
        keyword = Keyword("/$defs/a/max", ["/items/$ref"], [])
        for pointer, fate in [
            ("/$defs/a/max", "ignored"),
            ("/$defs/a", "ignored"),
            ("/items", "ignored"),
            ("/$defs/a/maxLength", "enforced"),
            ("/$defs/b/max", "enforced"),
        ]:
            self.assertEqual(Claim(True, statuses=[(pointer, "ignored")]).fate(keyword), fate)


class CheckTest(unittest.TestCase):
    def test_a_wrong_fate_is_shown_with_its_document(self):
        oracle = ToyOracle(toy=ListBackend(['"a"', '"ab"']))
        lowest, output = check(oracle, program())
        self.assertEqual(lowest, 0)
        self.assertIn('says /maxLength is enforced, but it emits "ab"', output)
        self.assertIn("toy 1 0 0 0 100.00% 1 0.00% 1 0 0", output)
        self.assertEqual(check(oracle, program(status="ignored"))[0], 100)

    def test_acceptance(self):
        refusing, accepting = ToyOracle(toy=ListBackend()), ToyOracle(toy=ListBackend(['"a"']))
        self.assertIn("says accepted, but it is rejected", check(refusing, program())[1])
        self.assertEqual(check(refusing, program(False, "rejected"))[0], 100)
        self.assertIn("rejected at /maxLength", check(accepting, program(False, "rejected"))[1])

    def test_a_time_out_is_in_no_percentage(self):
        lowest, output = check(StatusOracle({"toy": "timeout"}), program(), SchemaCase("s", {}))
        self.assertEqual(lowest, 100)
        self.assertIn("toy 1 1 0 0 ", output)

    def test_outlines_gets_more_time_only_when_parsing_does_not_settle_it(self):
        oracle = StatusOracle(
            {"outlines-parser": "ok", "outlines": "timeout", ("outlines", PATIENT): "rejected"}
        )
        for accepted, row in [(True, "1 0 1 0 100.00%"), (False, "1 0 0 1 100.00%")]:
            _, output = check(oracle, program(accepted), SchemaCase("s", {}), "outlines")
            self.assertIn(row, output)

    @unittest.skipUnless(HAS_VALIDATOR, "needs jsonschema")
    def test_a_witness_is_emitted_and_invalid(self):
        oracle = ToyOracle(toy=ListBackend(['"a"', '"ab"']))
        for witness, fault in [('"a"', "is valid"), ('"xy"', "cannot be emitted")]:
            _, output = check(oracle, program(status="ignored", witness=witness))
            self.assertIn(f"{witness} for /maxLength {fault}", output)
        self.assertEqual(check(oracle, program(status="ignored", witness='"ab"'))[0], 100)


class InputTest(DirectoryTest):
    def test_schemas_are_found_in_request_bodies(self):
        path = self.directory / "requests.jsonl"
        lines = [
            {"structured_outputs": {"json": '{"const": 1}'}},
            {"structured_outputs": {"regex": "a", "json": None}},
            {"body": {"tools": [{"function": {"parameters": {"const": 2}}}]}},
        ]
        path.write_text("\n".join(map(json.dumps, lines)) + "\n\n")
        self.assertEqual(
            [(case.name, case.schema) for case in read_schemas([self.directory])],
            [("requests.jsonl:1", {"const": 1}), ("requests.jsonl:3", {"const": 2})],
        )
        path.write_text("{}\n{")
        with self.assertRaisesRegex(FatalError, "requests.jsonl:2"):
            read_schemas([path])


@unittest.skipUnless(HAS_VALIDATOR, "needs PyYAML and jsonschema")
class CorpusTest(unittest.TestCase):
    def test_each_document_is_what_it_is_listed_as(self):
        cases = read_schemas([paths.ROOT / "corpus/keywords"])
        self.assertEqual(len({case.name for case in cases}), len(cases))
        for case in cases:
            for text in case.valid:
                self.assertTrue(is_valid(case.schema, json.loads(text)), (case.name, text))
            for keyword in case.keywords:
                relaxed = without(case.schema, keyword.pointer)
                for document in map(json.loads, keyword.breaking):
                    self.assertFalse(is_valid(case.schema, document), (case.name, document))
                    self.assertTrue(is_valid(relaxed, document), (case.name, document))


def without(schema, pointer):
    *path, last = [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]
    copy = holder = json.loads(json.dumps(schema))
    for step in path:
        holder = holder[int(step) if isinstance(holder, list) else step]
    del holder[last]
    return copy
