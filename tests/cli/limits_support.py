"""Runs the program with little memory, so that a test fails where a machine would start to swap."""

import functools
import resource
import subprocess

from support import PROGRAM, ProgramTest

MEBIBYTE = 1024 * 1024
MANY = 100_000


def limit_to(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MEBIBYTE,) * 2)


@functools.cache
def starts_with(mebibytes):
    """A sanitizer reserves terabytes of addresses, so it starts under no limit."""
    command = [PROGRAM, "--version"]
    return not subprocess.run(
        command, capture_output=True, preexec_fn=limit_to(mebibytes)
    ).returncode


class LimitTest(ProgramTest):
    def execute(self, command, status, **options):
        if starts_with(1024):
            options.setdefault("preexec_fn", limit_to(1024))
        return super().execute(command, status, **options)

    def names(self):
        return sorted(path.name for path in self.directory.iterdir())
