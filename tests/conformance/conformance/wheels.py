"""Other versions of the backends, each installed in a directory of its own when first needed."""

from __future__ import annotations

import pathlib
import re
import subprocess
import sys
import tempfile

from conformance import FatalError, llama_builds

# A profile that has the version of another package than its siblings, and all that it needs.
_OTHER_PACKAGES = {("outlines-core", "0.1.11"): ("outlines", ["outlines-core==0.1.26"])}


def install(package: str, version: str, parent: pathlib.Path) -> pathlib.Path:
    """The directory to import that version from. Several runs may share `parent`."""
    if not re.fullmatch(r"b?[0-9][0-9a-z.]*", version):
        raise FatalError(f"'{version}' is not a version of {package}")
    package, needs = _OTHER_PACKAGES.get((package, version), (package, []))
    directory = parent.absolute() / f"{package}-{version}"
    if directory.is_dir():
        return directory
    print(f"conformance: installing {package} {version} into {directory}", file=sys.stderr)
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        staged = pathlib.Path(scratch, "target")
        options = ["--quiet", "--no-deps", "--target", str(staged), f"{package}=={version}"]
        if package in llama_builds.NEWEST:
            llama_builds.install(package, version, staged.parent.absolute(), staged.absolute())
        elif subprocess.run([sys.executable, "-m", "pip", "install", *options, *needs]).returncode:
            raise FatalError(f"pip could not install {package} {version}")
        try:
            staged.rename(directory)  # In one step, so that no run meets half an installation.
        except OSError:
            if not directory.is_dir():
                raise
    return directory
