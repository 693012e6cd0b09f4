"""The process that runs a pupil's code: its limits, and its line to the parent."""

import ctypes
import faulthandler
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from ...common import limits
from . import wire
from .confinement import confine
from .kernel import Kernel

_PR_SET_PDEATHSIG = 1


class _Line:
    """One JSON value per line, each way. The process ends when the parent's end closes."""

    def __init__(self) -> None:
        self._orders: SimpleQueue[bytes] = SimpleQueue()
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(self._nowhere, stream)

    def first(self) -> Any:
        """The first order, for which no thread is needed. The others come after `open`."""
        order = json.loads(self._in.readline())
        self._wind()
        return order

    def open(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()

    def say(self, message: object) -> None:
        self._out.write(wire.dumps(message) + b"\n")
        self._out.flush()
        self._wind()

    def hear(self) -> Any:
        faulthandler.cancel_dump_traceback_later()
        order = json.loads(self._orders.get())
        self._wind()
        return order

    def _listen(self) -> None:
        for line in self._in:
            self._orders.put(line)
        os._exit(0)

    def _wind(self) -> None:
        """Sets a timer that ends the process. It is in C, since a call in C blocks `_listen`."""
        faulthandler.dump_traceback_later(limits.SECONDS_ORPHANED, exit=True, file=self._nowhere)


def _limit() -> None:
    """Where the system can, a huge allocation fails at its own line. The parent watches too."""
    if sys.platform != "win32":
        import resource

        caps = {
            resource.RLIMIT_DATA: limits.MEMORY_PER_COPY,
            resource.RLIMIT_FSIZE: limits.BYTES_PER_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in caps.items():
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (most, most))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def main(course: str, parents_limits: str) -> None:
    """`course` is the address of the course, and `parents_limits` is in JSON."""
    vars(limits).update(json.loads(parents_limits))
    line = _Line()
    _limit()
    kernel = Kernel(resolve_name(course), line.say, line.hear)
    order = line.first()
    kernel.preload(order)
    confine(report=line.say)
    line.open()
    kernel.watch_the_time()
    try:
        while True:
            kernel.replay(order)
            order = line.hear()
    finally:
        os._exit(1)  # without waiting for the pupil's threads


if __name__ == "__main__":
    main(*sys.argv[1:])
