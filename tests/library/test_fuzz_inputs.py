"""The harness of the library passes on its kept inputs, with any compiler."""

import tempfile
import unittest
from pathlib import Path

from installed import ROOT, SHARED, build, run

MAIN = r"""
#include "whole/library.c"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)argv[i], strlen(argv[i]));
    }
}
"""


class KeptInputs(unittest.TestCase):
    def test_no_property_is_broken(self):
        fuzz = ROOT / "tests/fuzz"
        inputs = [path.read_bytes() for path in sorted(fuzz.glob("inputs/library/*"))]
        self.assertTrue(inputs)
        with tempfile.TemporaryDirectory() as name:
            source = Path(name, "main.c")
            source.write_text(MAIN)
            program = build(source, Path(name, "main"), f"-I{fuzz}", static=not SHARED.exists())
            done = run(program, *inputs)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
