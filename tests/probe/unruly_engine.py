"""An engine that misbehaves as its pattern says."""

import os
import signal
import time

from rxprobe.engine import Source


class Panic(BaseException):
    pass


class Adapter(Source):
    def version(self):
        return {"package": "unruly", "version": "1"}

    def match(self, pattern, values, *, whole):
        if pattern == "segfault":
            os.kill(os.getpid(), signal.SIGSEGV)
        if pattern == "exit":
            os._exit(3)
        if pattern == "panic":
            raise Panic("index out of range")
        if pattern == "print":
            os.write(1, b"noise\n")
        if pattern == "allocate":
            bytearray(1 << 30)
        if pattern == "sleep":
            time.sleep(3600)
        while pattern == "spin":
            pass
        return [whole for _ in values]
