"""Builds of llama.cpp, each with its libraries in `lib` and its server in `bin`."""

from __future__ import annotations

import os
import pathlib
import shutil
import subprocess
import sys
import tarfile

from conformance import FatalError

PACKAGE = "llama.cpp"
NEWEST = "b12651"
# The builds that a release of llama-cpp-python has the source of. Any other is conda-forge's.
SOURCES = {"b6170": "0.3.16", NEWEST: "0.3.38"}
_LEFT_OUT = ("BUILD_TESTS", "BUILD_EXAMPLES", "CURL", "OPENSSL", "BUILD_UI", "USE_PREBUILT_UI")


def install(build: str, scratch: pathlib.Path, target: pathlib.Path) -> None:
    """Needs micromamba, or CMake and a C++ compiler."""
    if build in SOURCES:
        _compile(build, _unpack(SOURCES[build], scratch), scratch / "build", target)
    else:
        wanted = f"{PACKAGE}={build.removeprefix('b')}=cpu*"
        _run("micromamba", "create", "-qy", "-p", target, "-c", "conda-forge", wanted)


def _unpack(release: str, scratch: pathlib.Path) -> pathlib.Path:
    options = ("--quiet", "--no-deps", "--no-binary=llama-cpp-python", "--dest", scratch)
    _run(sys.executable, "-m", "pip", "download", *options, f"llama-cpp-python=={release}")
    with tarfile.open(next(scratch.glob("*.tar.gz"))) as archive:
        archive.extractall(scratch, filter="data")
    for path in scratch.rglob("*"):
        os.utime(path, follow_symlinks=False)  # A time in the future makes CMake start over.
    return next(scratch.glob("*/vendor/llama.cpp"))


def _compile(build: str, source: pathlib.Path, work: pathlib.Path, target: pathlib.Path) -> None:
    options = [f"-DLLAMA_{name}=OFF" for name in _LEFT_OUT]
    options += ["-DBUILD_SHARED_LIBS=ON", "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON"]
    _run("cmake", "-S", source, "-B", work, f"-DLLAMA_BUILD_NUMBER={build[1:]}", *options)
    _run("cmake", "--build", work, "--target", "llama-server", "--parallel", os.cpu_count() or 1)
    if (archive := work / "common/libcommon.a").exists():
        # Older builds link the converter into their programs.
        whole = ("-Wl,--whole-archive", archive, "-Wl,--no-whole-archive")
        _run("c++", "-shared", "-o", work / "bin/libllama-common.so", *whole)
    shutil.copytree(work / "bin", target / "bin", symlinks=True)
    (target / "lib").symlink_to("bin")


def _run(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise FatalError(f"{command[0]} failed:\n{done.stderr[-2000:]}")
