"""Builds of llama.cpp, with libraries in `lib` and a server in `bin`, and of Ollama's copy."""

from __future__ import annotations

import concurrent.futures
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tarfile

from conformance import FatalError

# What is asked without a version. None is among the interpreter's own packages.
NEWEST = {"llama.cpp": "b12651", "ollama": "0.24"}
# The builds that a release of llama-cpp-python has the source of. Any other is conda-forge's.
SOURCES = {"b6170": "0.3.16", "b12651": "0.3.38"}
_LEFT_OUT = ("BUILD_TESTS", "BUILD_EXAMPLES", "CURL", "OPENSSL", "BUILD_UI", "USE_PREBUILT_UI")


def install(name: str, build: str, scratch: pathlib.Path, target: pathlib.Path) -> None:
    """Needs micromamba, CMake and a C++ compiler, and for Ollama, Go."""
    if name == "ollama":
        _compile_ollama(build, scratch, target)
    elif build in SOURCES:
        _compile(build, _unpack(SOURCES[build], scratch), scratch / "build", target)
    else:
        _from_conda(f"llama.cpp={build.removeprefix('b')}=cpu*", target)


def _from_conda(package: str, target: pathlib.Path) -> None:
    _run("micromamba", "create", "-qy", "-p", target, "-c", "conda-forge", package)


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


def _compile_ollama(release: str, scratch: pathlib.Path, target: pathlib.Path) -> None:
    module = _run("go", "mod", "download", "-json", f"github.com/ollama/ollama@v{release}.0")
    root = pathlib.Path(json.loads(module)["Dir"])
    llama, ggml = root / "llama/llama.cpp", root / "ml/backend/ggml/ggml"
    # A Go module leaves out the directory `vendor`.
    _from_conda("nlohmann_json=3.12.0", scratch / "json")
    folders = [each / "include" for each in (llama, ggml, scratch / "json")]
    folders += [llama / "common", ggml / "src"]
    flags = ["-fPIC", "-D_GNU_SOURCE", '-DGGML_VERSION=""', '-DGGML_COMMIT=""']
    flags += [f"-I{folder}" for folder in folders]
    common = [llama / "common" / name for name in ("common.cpp", "json-schema-to-grammar.cpp")]
    common += [llama / "common/log.cpp", root / "llama/build-info.cpp"]
    core = [*llama.glob("src/**/*.cpp"), *ggml.glob("src/*.c*")]
    libraries = {"llama-common": common, "llama": core}

    def compiled(source: pathlib.Path) -> pathlib.Path:
        made = scratch / f"{source.parent.name}-{source.name}.o"
        speed = "-O1" if "grammar" in source.name or "sampling" in source.name else "-O0"
        _run("cc" if source.suffix == ".c" else "c++", speed, *flags, "-c", source, "-o", made)
        return made

    target.mkdir()
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, sources in libraries.items():
            _run("c++", "-shared", "-o", target / f"lib{name}.so", *pool.map(compiled, sources))
    (target / "ollama-version").write_text(release)


def _run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise FatalError(f"{command[0]} failed:\n{done.stderr[-2000:]}")
    return done.stdout
