"""Random patterns over every construct: mostly short and valid somewhere, some of them mangled."""

from __future__ import annotations

import random
import string

_LITERALS = [*"aaaabbbcx01AK_- ,:/\"'#&~=<é", "ß", "я", "中", "😀", "\n", "\t"]
_SHORTHANDS = [rf"\{letter}" for letter in "ddwwssDWS"]
_ESCAPES = r"\. \\ \- \/ \$ \^ \[ \] \( \) \{ \* \+ \? \| \n \r \t \f \v \x41 \x22 \u00e9".split()
_ODD_ESCAPES = [
    *(f"\\{character}" for character in string.ascii_letters + string.punctuation + " é"),
    *r"\0 \1 \2 \8 \07 \101 \400 \o{101} \cA \cj \c1 \k<n> \N{U+41} \Qa.\E".split(),
    *r"\x4 \x00 \x5c \x7f \xe9 \x{41} \x{1F600} \x{110000} \u004 \u2028 \u{e9} \u{1F600}".split(),
    *r"\uD83D \uDE00 \uD83D\uDE00 \U0001F600".split(),
]
_PROPERTIES = [
    *r"\pL \PN \p{Lu} \P{Ll} \p{Nd} \p{Zs} \p{lu} \p{^Lu} \p{gc=Nd} \p{Greek} \p{Nope}".split(),
    *r"\p{Script=Cyrillic} \p{scx=Han} \p{White_Space} \p{ASCII} \p{Any}".split(),
]
_RANGES = r"a-c a-z A-Z 0-9 b-x !-~ A-z а-я \x00-\x1f \x20-\x7e \u0080-\uffff 😀-😎 a-é".split()
_ODD_MEMBERS = [
    *r"- ] [ ^ . $ | && -- ~~ || z-a \w-a a-\d +-- [:alpha:] [:^digit:] [:space:]".split(),
    *r"[:upper:] [:punct:] [:word:] [:nope:] [.a.]".split(),
]
_ANCHORS = ["^", "$"]
_ODD_ANCHORS = r"\b \b \B \A \z \Z \< \> \b{start} \b{end} (?#x) (?P=n) (?1)".split()
_GROUPS = ["(", "(", "(?:"]
_ODD_GROUPS = "(?= (?! (?= (?! (?<= (?<! (?> (?<n> (?P<n> (?P<m> (?'n' (?| (?(1)".split()
_FLAGS = "i i i s s m x U u a R is im -i -s -u i-u".split()
_REPEATS = "* + ? * + ? {2} {0,2} {1,3} {2,} {0} {1}".split()
_ODD_REPEATS = [
    *"*? +? ?? {1,2}? {2}? *+ ++ ?+ {1,2}+ ** +* {2}{2} {2}* {,2} {,} {} {3,1} {02} {2".split(),
    *["{1, 2}", "{ 2 }"],
]
_SYNTAX = '\\\\()[]{}|*+?^$.-,:=!<>#&" 019abdPx'

# What only PCRE2, RE2 or Oniguruma has.
_LIBRARY_ATOMS = [
    *r"\h \H \v \V \R \N \O \X \K \G \C \y \e \E \Q \Q]\E \Qa|b\E \Q\E \xc3\xa9 \303\251".split(),
    *r"\x{61} \C-a \M-a \c? \p{Xan} \p{L&} \p{Alnum} \p{Word} \P{^Han} \p{C} ss st".split(),
    *r"\g1 \g{-1} \g<1> \g<n> \g'0' \k'n' \k{n} \k<-1> (?R) (?-1) (?&n) (?P>n) (?C1)".split(),
    *r"(*FAIL) (*F) (*ACCEPT) (*COMMIT) (*PRUNE) (*SKIP) (*THEN) (*:m) [[:<:]] [[:>:]]".split(),
    *r"[Kk] [Aa] [[:lower:]] [[:^print:]] [[:graph:][:cntrl:]] [\x80-\xff] a{2,1} (?i)".split(),
]
_LIBRARY_GROUPS = [
    *"(?| (?~ (?~|a| (?* (*pla: (*nlb: (*atomic: (*sr: (?<= (?<! (?> (?<n> (?i:".split(),
    *"(?(<n>) (?(R) (?(DEFINE) (?(?=a) (?(a) (?^: (?xx: (?n: (?J: (?W: (?P: (?y{g}:".split(),
]
_LIBRARY_OPENINGS = "(*UCP) (*UCP)(?i) (*UTF) (*CRLF) (?i) (?i) (?xx) (?D) (?S) (?P) (?I)".split()


def generate(count: int, seed: int, *, libraries: bool = False) -> list[str]:
    """`count` distinct patterns; a longer run from the same seed begins with the same ones.

    With `libraries`, they also hold the constructs of the linked libraries.
    """
    rng = random.Random(seed)
    patterns: dict[str, None] = {}
    while len(patterns) < count:
        patterns[(_LibraryWriter if libraries else _Writer)(rng).pattern()] = None
    return list(patterns)


class _Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        # One odd construct often gets a whole pattern rejected, so most patterns have few.
        self._oddness = rng.choice((0.0, 0.08, 0.15, 0.4))

    def pattern(self) -> str:
        text = self._alternation(self._rng.choice((0, 1, 1, 2)))
        start, end = self._rng.choice((("", ""),) * 4 + (("^", "$"),) * 4 + (("^", ""), ("", "$")))
        flags = f"(?{self._rng.choice(_FLAGS)})" if self._odd() else ""
        text = flags + start + text + end
        return self._mangle(text) if self._rng.random() < 0.12 else text

    def _odd(self) -> bool:
        return self._rng.random() < self._oddness

    def _pick(self, usual: list[str], odd: list[str]) -> str:
        return self._rng.choice(odd if self._odd() else usual)

    def _alternation(self, depth: int) -> str:
        branches = self._rng.choice((1, 1, 1, 1, 1, 2, 2, 3))
        return "|".join(self._sequence(depth) for _ in range(branches))

    def _sequence(self, depth: int) -> str:
        length = self._rng.choices((0, 1, 2, 3, 4), (1, 9, 8, 3, 1))[0]
        return "".join(self._item(depth) for _ in range(length))

    def _item(self, depth: int) -> str:
        if self._rng.random() < 0.03 + self._oddness / 5:
            return self._rng.choice(_ANCHORS * 3 + (_ODD_ANCHORS if self._oddness else []))
        atom = self._group(depth) if depth and self._rng.random() < 0.3 else self._atom()
        if self._rng.random() < 0.65:
            return atom
        if len(atom) == 1 and self._rng.random() < 0.02:
            return atom + self._rng.choice(("{40}", "{0,130}", "{129,}"))
        return atom + self._pick(_REPEATS, _ODD_REPEATS)

    def _group(self, depth: int) -> str:
        opening = self._pick(_GROUPS, _ODD_GROUPS)
        if self._odd():
            opening = self._rng.choice(("(?{}:", "(?{}:", "((?{})")).format(
                self._rng.choice(_FLAGS)
            )
        return f"{opening}{self._alternation(depth - 1)})"

    def _atom(self) -> str:
        roll = self._rng.random()
        if roll < 0.08:
            return "."
        return self._class() if roll < 0.3 else self._character()

    def _character(self) -> str:
        roll = self._rng.random()
        if roll < 0.62:
            return self._rng.choice(_LITERALS)
        if roll < 0.78:
            return self._pick(_SHORTHANDS, _PROPERTIES)
        return self._pick(_ESCAPES, _ODD_ESCAPES)

    def _class(self) -> str:
        members = "".join(self._member() for _ in range(self._rng.choice((1, 1, 2, 2, 3))))
        return f"[{self._rng.choice(('', '', '^'))}{members}]"

    def _member(self) -> str:
        if self._odd():
            operator = self._rng.choice(("", "&&", "--", "~~"))
            return operator + self._class() if self._odd() else self._rng.choice(_ODD_MEMBERS)
        return self._rng.choice(_RANGES) if self._rng.random() < 0.4 else self._character()

    def _mangle(self, text: str) -> str:
        place = self._rng.randint(0, len(text))
        inserted = self._rng.choice(("", self._rng.choice(_SYNTAX), self._rng.choice(_SYNTAX)))
        return text[:place] + inserted + text[place + self._rng.randint(not inserted, 1) :]


class _LibraryWriter(_Writer):
    def pattern(self) -> str:
        return (self._rng.choice(_LIBRARY_OPENINGS) if self._own() else "") + super().pattern()

    def _own(self) -> bool:
        return self._rng.random() < self._oddness / 2

    def _group(self, depth: int) -> str:
        if self._own() or self._own():
            return f"{self._rng.choice(_LIBRARY_GROUPS)}{self._alternation(depth - 1)})"
        return super()._group(depth)

    def _character(self) -> str:
        return self._rng.choice(_LIBRARY_ATOMS) if self._own() else super()._character()
