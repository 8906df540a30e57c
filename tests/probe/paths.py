"""Importing this makes the packages under test importable."""

import pathlib
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "src/verify/probe"), str(ROOT / "tests/conformance")]
