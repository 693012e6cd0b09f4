"""A copy's environment variables, which hold nothing of the teacher's."""

import os
import sys
from pathlib import Path

_OF_THE_SYSTEM = ("SYSTEMROOT",)
_TO_START = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH")
_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def variables(folder: str) -> dict[str, str]:
    """In the parent: those with which a child starts, in its working `folder`."""
    # On Windows, conda's Python finds its own libraries through PATH.
    pythons = [one for one in os.get_exec_path() if Path(one).is_relative_to(sys.base_prefix)]
    return {
        **{name: os.environ[name] for name in _OF_THE_SYSTEM + _TO_START if name in os.environ},
        **dict.fromkeys(_FOLDERS, folder),
        **dict.fromkeys(_THREADS, "1"),
        "PATH": os.pathsep.join(pythons),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONHASHSEED": "0",
        "TERM": "dumb",  # or `help` would start a pager on Windows, where NUL is a terminal
    }


def forget_the_start() -> None:
    """In the child: these have done their job, and may name the teacher's folders."""
    for name in (*_TO_START, "PYTHONPATH"):
        os.environ.pop(name, None)
