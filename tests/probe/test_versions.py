import contextlib
import io
import json
import unittest.mock

import paths  # noqa: F401
from test_run import DirectoryTest
from toys import ListBackend, ToyOracle

from conformance import FatalError
from conformance.oracle import Cache, Oracle
from conformance.record import record
from rxprobe.probe import Limits
from rxprobe.protocol import Case

# As much of outlines-core as the probe needs to be refused in its name.
PACKAGE = """
def Vocabulary(*_):
    pass
def Index(*_):
    raise ValueError("refused by {version}")
"""

# The guide of outlines-core 0.1 for a regex that takes é only as one token, and è only in bytes.
OLD_GUIDE = """
import types
class RegexGuide:
    initial_state = 0
    @classmethod
    def from_regex(cls, _regex, tokenizer):
        guide = cls()
        guide.moves = {0: {tokenizer.vocabulary["\\xe9"]: 2, 0xC3: 1}, 1: {0xA8: 2}, 2: {256: -1}}
        return guide
    def get_next_instruction(self, state):
        return types.SimpleNamespace(tokens=list(self.moves[state]))
    def get_next_state(self, state, token):
        return self.moves.get(state, {}).get(token, -1)
"""
INTEREGULAR = """
import types
REFlags = int
def parse_pattern(regex):
    return types.SimpleNamespace(get_alphabet=lambda _flags: regex)
"""


class VersionTest(DirectoryTest):
    def setUp(self):
        super().setUp()
        self.install("default", "1.0")
        settings = {"PYTHONPATH": str(self.directory / "default")}
        patch = unittest.mock.patch.dict("os.environ", settings)
        patch.start()
        self.addCleanup(patch.stop)
        self.oracle = Oracle(Cache(self.directory / "cache"), Limits(), 1, self.directory)
        self.addCleanup(self.oracle.close)

    def install(self, name, version):
        files = {
            "outlines_core/__init__.py": PACKAGE.format(version=version),
            "outlines_core/json_schema.py": "",
            f"outlines_core-{version}.dist-info/METADATA": f"Version: {version}\n",
        }
        self.write_package(name, files)

    def write_package(self, name, files):
        for file, text in files.items():
            path = self.directory / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def test_each_version_answers_for_itself(self):
        self.install("outlines-core-2.0", "2.0")
        for dialect, version in [
            ("outlines", "1.0"),
            ("outlines@2.0", "2.0"),
            ("outlines@1.0", "1.0"),
        ]:
            self.assertEqual(self.oracle.ask(dialect, Case("a"))["error"], f"refused by {version}")

    def test_outlines_0_1_has_its_own_version_and_whole_characters(self):
        files = {
            "outlines_core/__init__.py": "",
            "outlines_core/fsm/guide.py": OLD_GUIDE,
            "outlines_core/fsm/json_schema.py": "",
            "interegular.py": INTEREGULAR,
            "outlines-0.1.11.dist-info/METADATA": "Version: 0.1.11\n",
        }
        self.write_package("outlines-0.1.11", files)
        self.assertEqual(self.oracle.version("outlines@0.1.11")["package"], "outlines")
        answer = self.oracle.ask("outlines@0.1.11", Case("é"), texts=["é", "è", "ê", "éé", ""])
        self.assertEqual(answer["texts"], [True, True, False, False, False])

    def test_another_version_is_never_taken_for_it(self):
        self.install("outlines-core-2.0", "2.1")
        with self.assertRaisesRegex(FatalError, "holds version 2.1, not 2.0"):
            self.oracle.version("outlines@2.0")
        with self.assertRaisesRegex(FatalError, "not a version"):
            self.oracle.version("outlines@../x")


class VersionedOracle(ToyOracle):
    def version(self, engine):
        return {"package": "toy", "version": engine.partition("@")[2]}


class PickyBackend(ListBackend):
    def compile_regex(self, pattern):
        if pattern == "b":
            raise ValueError("no such syntax")
        return super().compile_regex(pattern)


class RecordTest(DirectoryTest):
    def test_a_version_records_only_what_differs_from_its_base(self):
        engines = {"outlines@0.2.14": ListBackend(["a"]), "outlines@0.2.11": PickyBackend(["a"])}
        cases = [("a", "regex"), ("b", "regex")]
        with contextlib.redirect_stdout(io.StringIO()):
            record(VersionedOracle(**engines), cases, list(engines), self.directory, 20)
        lines = (self.directory / "outlines@0.2.11.jsonl").read_text().splitlines()
        header, only = map(json.loads, lines)
        self.assertEqual(header["extends"], "outlines@0.2.14")
        self.assertEqual((only["pattern"], only["status"]), ("b", "rejected"))
