"""Reads one version of the Unicode Character Database, in the file format of UAX #44."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from pathlib import Path

# A set of code points: bit N is set if code point N is a member.
CodePoints = int

BINARY_PROPERTY_FILES = (
    "PropList",
    "DerivedCoreProperties",
    "emoji/emoji-data",
    "extracted/DerivedBinaryProperties",
)


def span(first: int, last: int) -> CodePoints:
    return (1 << (last + 1)) - (1 << first)


def union(sets: Iterable[CodePoints]) -> CodePoints:
    return reduce(or_, sets, 0)


def set_of(code_points: Iterable[int]) -> CodePoints:
    return union(1 << code_point for code_point in code_points)


ANY = span(0, 0x10FFFF)
ASCII = span(0, 0x7F)


@dataclass(frozen=True)
class Property:
    """A binary property, or one value of an enumerated one."""

    members: CodePoints
    short_name: str
    long_name: str
    other_name: str = ""


class Database:
    """Each family of properties is a dictionary by long name."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.categories = self._read_categories()
        self.scripts = self._read_scripts()
        self.script_extensions = self._read_script_extensions()
        self.binary = self._read_binary()
        self.case_variants = self._read_case_variants()
        widths = self._sets("EastAsianWidth")
        self.wide = widths["W"] | widths["F"]

    def _rows(self, file: str) -> list[list[str]]:
        text = (self._directory / f"{file}.txt").read_text(encoding="utf-8")
        lines = (line.partition("#")[0].strip() for line in text.splitlines())
        return [[field.strip() for field in line.split(";")] for line in lines if line]

    def _sets(self, file: str) -> dict[str, CodePoints]:
        """The code points of each value in the second field, which may list several."""
        sets: dict[str, CodePoints] = defaultdict(int)
        for code_points, values, *rest in self._rows(file):
            if rest:
                continue  # a mapping or an enumerated property, among binary ones
            ends = code_points.split("..")
            for value in values.split():
                sets[value] |= span(int(ends[0], 16), int(ends[-1], 16))
        return dict(sets)

    def _value_names(self, property_name: str) -> list[list[str]]:
        return [row[1:] for row in self._rows("PropertyValueAliases") if row[0] == property_name]

    def _read_categories(self) -> dict[str, Property]:
        sets = self._sets("extracted/DerivedGeneralCategory")
        groups = {name[0]: union(sets[n] for n in sets if n[0] == name[0]) for name in sets}
        sets |= groups | {"LC": sets["Lu"] | sets["Ll"] | sets["Lt"]}
        return {names[1]: Property(sets[names[0]], *names) for names in self._value_names("gc")}

    def _read_scripts(self) -> dict[str, Property]:
        sets = self._sets("Scripts")
        sets["Unknown"] = ANY & ~union(sets.values())
        # This leaves out Katakana_Or_Hiragana, which has no members; regex engines refuse it.
        return with_names(sets, self._value_names("sc"))

    def _read_script_extensions(self) -> dict[str, Property]:
        sets = self._sets("ScriptExtensions")
        listed = union(sets.values())
        return {
            name: replace(script, members=script.members & ~listed | sets.get(script.short_name, 0))
            for name, script in self.scripts.items()
        }

    def _read_binary(self) -> dict[str, Property]:
        # The only one of the normalization properties that a regex can name.
        nfkc = "Changes_When_NFKC_Casefolded"
        sets = {nfkc: self._sets("DerivedNormalizationProps")[nfkc]}
        for file in BINARY_PROPERTY_FILES:
            sets |= self._sets(file)
        properties = with_names(sets, self._rows("PropertyAliases"))
        assigned = ANY & ~self.categories["Unassigned"].members
        for name, members in (("Any", ANY), ("ASCII", ASCII), ("Assigned", assigned)):
            properties[name] = Property(members, name, name)
        return properties

    def _read_case_variants(self) -> set[tuple[int, int]]:
        """Every ordered pair of different characters with the same simple case folding."""
        by_folding: dict[int, set[int]] = {}
        for character, status, mapping, *_ in self._rows("CaseFolding"):
            if status in ("C", "S"):
                folded = int(mapping, 16)
                by_folding.setdefault(folded, {folded}).add(int(character, 16))
        return {(a, b) for group in by_folding.values() for a in group for b in group if a != b}


def with_names(sets: dict[str, CodePoints], aliases: Iterable[list[str]]) -> dict[str, Property]:
    """Joins sets, by long name, to rows of aliases."""
    return {names[1]: Property(sets[names[1]], *names) for names in aliases if names[1] in sets}
