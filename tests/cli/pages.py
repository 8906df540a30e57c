"""Finds the commands in a man page, a Markdown page or a --help text."""

import re
from typing import NamedTuple, Optional

from support import ROOT

PROMPTED = r"(?m)^\$ ((?:.*[|;]\n)*.*)\n((?:(?!\$ ).*\n)*)"


class Example(NamedTuple):
    line: str
    # What the page shows of the output, in which a line of "..." stands for any others.
    shown: str = ""
    status: Optional[int] = None


def read_page(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    if name.startswith("man/"):
        for escape, plain in ((r"\(aq", "'"), (r"\(ha", "^"), (r"\&", ""), (r"\e", "\\")):
            text = text.replace(escape, plain)
    return text


def blocks(page):
    """The literal blocks of a man page, or the fenced ones of Markdown."""
    return re.findall(r"(?ms)^(?:\.Bd -literal|```)[^\n]*\n(.*?)^(?:\.Ed|```)$", page)


def block_starting(page, start):
    (block,) = (block for block in blocks(page) if block.startswith(start))
    return block


def examples_of_page(page):
    """The commands that run rxcompat. In a man page, a comment may give the exit status."""
    examples = [
        Example(line, status=int(status) if status else None)
        for status, line in re.findall(r'(?m)^(?:\.\\" status (\d)\n)?\.Dl \$ (.*)', page)
    ]
    for block in blocks(page):
        block = block.replace("./bootstrap run ", "rxcompat ")
        examples += [Example(*found) for found in re.findall(PROMPTED, block)]
        examples += map(Example, re.findall(r"(?m)^rxcompat .*", block))
    return [example for example in examples if "rxcompat " in example.line]


def examples_of_help(text):
    section = text.partition("\nExamples:\n")[2].partition("\n\n")[0]
    return [Example(line.strip()) for line in section.splitlines()]


def commands_of(overview):
    """The names that 'rxcompat --help' lists."""
    return re.findall(r"(?m)^  (\w+)", overview.partition("Commands:\n")[2].partition("\n\n")[0])
