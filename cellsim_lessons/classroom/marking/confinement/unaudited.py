"""What reaches outside the process with no audit event is made to raise one, or is put away."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from traceback import walk_stack
from types import SimpleNamespace
from typing import Any

# Python and the kit's own dependencies bring these, whose native code opens files or connections.
_MODULES = frozenset(
    """
    _cffi_backend _curses _dbm _gdbm _posixshmem _testcapi _testinternalcapi _tkinter
    debugpy pywintypes win32api win32file win32process zmq
    """.split()  # noqa: SIM905
)
_FUNCTIONS = {
    "_posixsubprocess": ("fork_exec",),
    "_multiprocessing": ("SemLock",),
    "_signal": ("pidfd_send_signal",),
    "signal": ("pidfd_send_signal",),
    "os": ("mkfifo", "mknod", "chroot"),
    os.name: ("mkfifo", "mknod", "chroot"),
}
_SQLITE_OK, _SQLITE_DENY, _SQLITE_ATTACH = 0, 1, 24


def is_barred(module: str) -> bool:
    return module.partition(".")[0] in _MODULES or module.startswith("psutil")


def close_gaps() -> None:
    for home, names in _FUNCTIONS.items():
        with suppress(ImportError):
            known = vars(import_module(home))
            known.update({name: _announcing(f"{home}.{name}") for name in names if name in known})
    with suppress(ImportError):  # a Python may be built without it
        import _sqlite3

        vars(_sqlite3)["connect"] = _connect
    if sys.platform != "linux":
        _keep_only_the_gauge()


def is_connecting() -> bool:
    return any(frame.f_code is _connect.__code__ for frame, _ in walk_stack(sys._getframe()))


def _announcing(event: str) -> Callable[..., None]:
    def announce(*arguments: object, **options: object) -> None:
        sys.audit(event)

    vars(announce)["SEM_VALUE_MAX"] = 1  # `multiprocessing` reads it of SemLock as it is imported
    return announce


def _connect(*arguments: Any, **options: Any) -> Any:
    """`sqlite3.connect`, for a database whose ATTACH and VACUUM INTO raise an event."""
    import _sqlite3

    factory = options.pop("factory", _sqlite3.Connection)
    connection = factory(*arguments, **options)
    connection.set_authorizer(_authorize)
    return connection


def _authorize(action: int, path: str | None, *details: object) -> int:
    if action == _SQLITE_ATTACH:
        try:
            sys.audit("sqlite3.attach", "file:" if path is None else path)  # None if computed
        except PermissionError:
            return _SQLITE_DENY
    return _SQLITE_OK


def _keep_only_the_gauge() -> None:
    """Without /proc, the limit on memory needs psutil, which can also read or end any process."""
    import psutil

    gauge = SimpleNamespace(memory_info=psutil.Process().memory_info)
    for name in [name for name in sys.modules if name.startswith("psutil")]:
        del sys.modules[name]
    sys.modules["psutil"] = SimpleNamespace(Process=lambda: gauge)  # type: ignore[assignment]
