"""The build backend (PEP 517) behind `pip install` and `make wheel`.

The wheel puts the native program on the path, with the libraries that it needs in a directory
beside it. The Python package holds its own libraries, as no fixed path leads from there to those.
"""

from __future__ import annotations

import base64
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

import rxcompat_libraries as libraries

ROOT = Path(__file__).resolve().parents[2]
LIBRARY_DIRECTORY = "lib/rxcompat"
SOURCES = [
    *".ci .clang-format .clang-tidy .pre-commit-hooks.yaml Makefile.am README.md bootstrap".split(),
    *"CHANGELOG.md CONTRIBUTING.md configure.ac pyproject.toml".split(),
    *"corpus dialects docs man src tests".split(),
]
SUMMARY = "Tells what structured-output backends make of schemas, tools, regexes and grammars"


def _version() -> str:
    found = re.search(r"AC_INIT\(\[rxcompat\], \[(.+?)\]", (ROOT / "configure.ac").read_text())
    if not found:
        raise SystemExit("configure.ac names no version")
    return found[1]


def _metadata() -> bytes:
    fields = (
        f"Metadata-Version: 2.1\nName: rxcompat\nVersion: {_version()}\nSummary: {SUMMARY}\n"
        "Requires-Python: >=3.9\nDescription-Content-Type: text/markdown\n\n"
    )
    return fields.encode() + (ROOT / "README.md").read_bytes()


def _copy_sources(target: Path) -> None:
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy2(ROOT / name, target / name)


def _link_flags(run_path: str) -> str:
    # An old-style run path also serves the libraries' own dependencies.
    own = rf" -s -Wl,--disable-new-dtags -Wl,-rpath,\$$ORIGIN{run_path}"
    return os.environ.get("LDFLAGS", "") + (own if sys.platform == "linux" else "")


def _compile(scratch: Path) -> tuple[Path, Path]:
    """Returns the program and the package.

    It builds in a copy, so that a checkout stays clean and two installs cannot race.
    """
    _copy_sources(scratch)
    environment = {"CFLAGS": "-O2", "CXXFLAGS": "-O2", **os.environ, "BOOTSTRAP_SUDO": "no"}
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):
        environment.pop(name, None)
    environment["LDFLAGS"] = _link_flags(f"/../{LIBRARY_DIRECTORY}")
    make = ["make", "-s", "-C", "build", f"-j{os.cpu_count() or 1}", f"LDFLAGS={_link_flags('')}"]
    for command in (["sh", "bootstrap", "build"], [*make, "python-package"]):
        if subprocess.run(command, cwd=scratch, env=environment).returncode:
            raise SystemExit("rxcompat could not be built; the cause is above")
    return scratch / "build/rxcompat", scratch / "build/python/rxcompat"


def _platform_tag(portable: bool) -> str:
    tag = re.sub(r"[-.]", "_", sysconfig.get_platform())
    library, version = platform.libc_ver()
    if portable and library == "glibc":
        return tag.replace("linux", "manylinux_" + "_".join(version.split(".")[:2]), 1)
    return tag


def _write_wheel(path: Path, files: dict[str, bytes], record: str) -> None:
    lines = []
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        lines.append(f"{name},sha256={digest},{len(content)}\n")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in {**files, record: "".join([*lines, f"{record},,\n"]).encode()}.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if "/scripts/" in name else 0o100644) << 16
            wheel.writestr(member, content, zipfile.ZIP_DEFLATED)


def _build(directory: Path, portable: bool) -> str:
    """A portable wheel is meant for other machines, so it must carry every library's notice."""
    stem = f"rxcompat-{_version()}"
    data, info = f"{stem}.data", f"{stem}.dist-info"
    tag = f"py3-none-{_platform_tag(portable)}"
    with tempfile.TemporaryDirectory(prefix="rxcompat-") as scratch:
        program, package = _compile(Path(scratch))
        files = {f"{data}/scripts/rxcompat": program.read_bytes()}
        needed = libraries.needed_by(program)
        own = {path.name: path for path in sorted(package.iterdir())}
        # The program needs these too, so their notices are among its own.
        own.update(libraries.needed_by(package / "librxcompat.so"))
        files.update({f"rxcompat/{name}": path.read_bytes() for name, path in own.items()})
    if portable and not needed:
        raise SystemExit("a wheel that carries its libraries can only be made on Linux")
    for page in sorted((ROOT / "man").glob("*.[!3]")):
        files[f"{data}/data/share/man/man{page.suffix[1:]}/{page.name}"] = page.read_bytes()
    notices = {"Unicode": (ROOT / "src/base/unicode/LICENSE-UNICODE").read_bytes()}
    for name, library in needed.items():
        files[f"{data}/data/{LIBRARY_DIRECTORY}/{name}"] = library.read_bytes()
        notices[name] = libraries.notice_of(library)
        if portable and not notices[name]:
            raise SystemExit(f"{library}: its package has no licence notice on this machine")
    files.update({f"{info}/licenses/{name}.txt": text for name, text in notices.items() if text})
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: rxcompat_build\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    directory.mkdir(parents=True, exist_ok=True)
    _write_wheel(directory / f"{stem}-{tag}.whl", files, f"{info}/RECORD")
    return f"{stem}-{tag}.whl"


def build_wheel(
    wheel_directory: str,
    config_settings: object = None,  # noqa: ARG001
    metadata_directory: object = None,  # noqa: ARG001
) -> str:
    return _build(Path(wheel_directory), portable=False)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:  # noqa: ARG001
    stem = f"rxcompat-{_version()}"
    with tempfile.TemporaryDirectory(prefix="rxcompat-") as scratch:
        _copy_sources(Path(scratch))
        (Path(scratch) / "PKG-INFO").write_bytes(_metadata())
        with tarfile.open(Path(sdist_directory) / f"{stem}.tar.gz", "w:gz") as archive:
            archive.add(scratch, stem)
    return f"{stem}.tar.gz"


if __name__ == "__main__":
    print(Path(sys.argv[1]) / _build(Path(sys.argv[1]), portable=True))
