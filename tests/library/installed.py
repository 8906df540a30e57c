"""Builds programs against the copy of the library that `make check-library` has installed."""

import os
import re
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGE = Path(os.environ["STAGE"])
(LIBRARIES,) = (path.parents[1] for path in STAGE.rglob("rxcompat.pc"))
COMPILER = shlex.split(os.environ["COMPILER"])
IS_SANITIZED = any(word.startswith("-fsanitize") for word in COMPILER)
SHARED = LIBRARIES / "librxcompat.so"
PACKAGE = STAGE.with_name("python")
STATIC = LIBRARIES / "librxcompat.a"


def run(*command, **environment):
    return subprocess.run(
        command,
        env={**os.environ, "LD_LIBRARY_PATH": str(LIBRARIES), **environment},
        capture_output=True,
        encoding="utf-8",
    )


def output_of(*command, **environment):
    done = run(*command, **environment)
    assert done.returncode == 0, f"{command[0]} exited with {done.returncode}:\n{done.stderr}"
    return done.stdout


def write_example(directory):
    page = (ROOT / "man/rxcompat.3").read_text()
    (code,) = re.findall(r"(?ms)^\.Bd -literal[^\n]*\n(#include.*?)^\.Ed$", page)
    (directory / "example.c").write_text(code.replace(r"\e", "\\"))
    return directory / "example.c"


def build(source, program, *flags, static=False):
    found = output_of(
        *("pkg-config", "--cflags", "--libs", *["--static"] * static, "rxcompat"),
        PKG_CONFIG_PATH=str(LIBRARIES / "pkgconfig"),
        PKG_CONFIG_SYSROOT_DIR=str(STAGE),
        PKG_CONFIG_ALLOW_SYSTEM_CFLAGS="1",
        PKG_CONFIG_ALLOW_SYSTEM_LIBS="1",
    ).split()
    if static:
        found = [str(STATIC) if word == "-lrxcompat" else word for word in found]
    output_of(*COMPILER, "-Wall", "-Wextra", "-Werror", *flags, source, "-o", program, *found)
    return program
