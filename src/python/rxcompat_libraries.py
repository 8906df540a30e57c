"""Finds the shared libraries that a wheel has to carry, and their licence notices."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from pathlib import Path

# The manylinux standard counts on every system to have these.
_ON_EVERY_SYSTEM = re.compile(r"(ld-|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.)")


def _output(*command: str) -> str:
    """Empty if the program is missing or fails."""
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout


def needed_by(program: Path) -> dict[str, Path]:
    """The files by the names that the loader asks for; none except on Linux."""
    listing = _output("ldd", str(program)) if sys.platform == "linux" else ""
    return {
        name: Path(path)
        for name, path in re.findall(r"^\s*(\S+) => (/.+) \(0x", listing, re.MULTILINE)
        if not _ON_EVERY_SYSTEM.match(name)
    }


def _notice_files(library: Path) -> list[Path]:
    # By name, as /lib and /usr/lib are one directory but the package lists only one of them.
    owner = _output("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
    if owner:
        return [Path("/usr/share/doc", owner.split(":")[0], "copyright")]
    return [Path(line) for line in _output("rpm", "-qf", "--licensefiles", str(library)).split()]


def notice_of(library: Path) -> bytes:
    """From the library's Debian or RPM package, with any shared licence text that it refers to."""
    files = [path for path in _notice_files(library.resolve()) if path.is_file()]
    text = b"\n".join(path.read_bytes() for path in files)
    cited = sorted(set(re.findall(rb"/usr/share/common-licenses/[\w.+-]*\w", text)))
    shared = [Path(name.decode()) for name in cited]
    return b"\n".join([text, *(path.read_bytes() for path in shared if path.is_file())])
