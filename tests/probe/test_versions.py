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
