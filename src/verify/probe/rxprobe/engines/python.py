"""The `re` module of the interpreter that runs the probe."""

from __future__ import annotations

import platform
import re
import warnings
from collections.abc import Sequence

from rxprobe.engine import Source
from rxprobe.protocol import Message, RejectedError


class Adapter(Source):
    def version(self) -> Message:
        return {"package": "python", "version": platform.python_version()}

    def match(self, pattern: str, values: Sequence[str], *, whole: bool) -> list[bool]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                regex = re.compile(pattern)
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            raise RejectedError(str(error)) from error
        find = regex.fullmatch if whole else regex.search
        return [find(value) is not None for value in values]
