"""In the child: shuts a copy in its working folder, for the rest of the process's life.

An audit hook refuses and reports, on every system. It is Python, in the copy's own process, so
native code escapes it and a pupil can tamper with it. On Linux, Landlock holds in those cases too.
"""

import os
import sys
from collections.abc import Callable

from . import environment, landlock, places, unaudited
from .hook import Hook
from .refusals import Refusal


def confine(report: Callable[[Refusal], None]) -> None:
    """No thread may have started yet: Landlock binds only this one, and those that it starts."""
    folder = os.getcwd()
    unaudited.close_gaps()
    sys.path[:] = filter(places.is_library, sys.path)
    readable = places.readable()
    sys.path.append(folder)  # for a module that a cell writes
    # Bytecode that a copy could write would run in its classmates' processes.
    sys.dont_write_bytecode, sys.pycache_prefix = True, None
    environment.forget_the_start()
    landlock.restrict(readable, [folder, os.devnull])
    sys.addaudithook(Hook(readable, folder, report).hear)
