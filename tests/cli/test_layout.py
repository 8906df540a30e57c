"""Includes point one way: down the order of the folders, and never in a ring."""

import graphlib
import re
import unittest
from collections import defaultdict

from support import ROOT

SRC = ROOT / "src"
ORDER = (
    "base document dialect result regex schema grammar sdk server extract check adapt report api "
    "project verify formats cli tools"
).split()


def includes():
    """Yields each file of src with each one that it includes, both relative to src."""
    for path in sorted(SRC.rglob("*")):
        if path.suffix in (".c", ".cc", ".h"):
            for name in re.findall(r'(?m)^#include "(.+)"', path.read_text(encoding="utf-8")):
                if (SRC / name).exists():
                    yield path.relative_to(SRC), (SRC / name).relative_to(SRC)


def rings(edges):
    """Lists rings that, once each is broken, leave the graph without any."""
    graph = defaultdict(list)
    for start, end in dict.fromkeys(edges):
        if start != end:
            graph[str(start)].append(str(end))
    found = []
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return found
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
            found.append(" -> ".join(ring))
            graph[ring[0]].remove(ring[1])


class LayoutTest(unittest.TestCase):
    maxDiff = None

    def test_rings_are_found(self):
        self.assertEqual(rings(["ab", "bc", "ac", "cc"]), [])
        self.assertEqual(rings(["ab", "bc", "ca", "cd"]), ["a -> b -> c -> a"])

    def test_a_folder_includes_only_from_those_before_it(self):
        folders = [
            (path, path.parts[0], other.parts[0])
            for path, other in includes()
            if len(path.parts) > 1 and len(other.parts) > 1
        ]
        self.assertEqual({own for _, own, _ in folders}, set(ORDER))
        late = [
            f"{path} -> {other}"
            for path, own, other in folders
            if ORDER.index(other) > ORDER.index(own)
        ]
        self.assertEqual(late, [])

    def test_subfolders_form_no_ring(self):
        edges = [(a.parent, b.parent) for a, b in includes() if a.parts[0] == b.parts[0]]
        self.assertEqual(rings(edges), [])

    def test_files_form_no_ring(self):
        edges = [(a.with_suffix(""), b.with_suffix("")) for a, b in includes()]
        self.assertEqual(rings(edges), [])
