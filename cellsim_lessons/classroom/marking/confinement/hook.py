"""The audit hook, and its list of what a copy may do. An event that is not listed is refused."""

import linecache
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from os.path import abspath, isdir, normcase, realpath
from traceback import walk_stack
from typing import Any

from ....tutor.guard.walk import is_library
from . import unaudited
from .refusals import ACTS, MAX_REFUSALS, READ, SYSTEM, WRITE, Refusal, act_of

# These stay inside the process, or only announce acts that raise events of their own.
_HARMLESS = frozenset(
    """
    array.__new__ builtins.breakpoint builtins.id builtins.input builtins.input/result
    code.__new__ compile exec function.__new__ marshal.dumps marshal.load marshal.loads
    mmap.__new__ object.__delattr__ object.__getattr__ object.__setattr__ pickle.find_class
    gc.get_objects gc.get_referents gc.get_referrers pdb.Pdb time.sleep
    sys._current_exceptions sys._current_frames sys._getframe sys._getframemodulename
    sys.excepthook sys.unraisablehook sys.monitoring.register_callback sys.setprofile sys.settrace
    sys.set_asyncgen_hook_finalizer sys.set_asyncgen_hook_firstiter
    sys.set_asyncgen_hooks_finalizer sys.set_asyncgen_hooks_firstiter
    _thread.start_joinable_thread _thread.start_new_thread
    cpython.PyThreadState_Clear cpython.PyThreadState_New
    os.putenv os.unsetenv socket.gethostname sqlite3.connect/handle
    msvcrt.get_osfhandle ctypes.create_string_buffer ctypes.create_unicode_buffer
    glob.glob glob.glob/2 os.fwalk os.walk pathlib.Path.glob pathlib.Path.rglob pathlib.Path.walk
    shutil.copyfile shutil.copymode shutil.copystat shutil.copytree shutil.make_archive
    shutil.move shutil.unpack_archive tempfile.mkdtemp tempfile.mkstemp
    """.split()  # noqa: SIM905
)
# These are allowed on some paths: what each does to its first arguments.
_ON_PATHS = {
    **dict.fromkeys(("os.listdir", "os.scandir", "os.getxattr", "os.listxattr"), (READ,)),
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.truncate"), (WRITE,)),
    **dict.fromkeys(("os.chmod", "os.chflags", "os.utime", "os.setxattr"), (WRITE,)),
    "shutil.rmtree": (WRITE,),  # on Windows it would first be refused as a mere listing
    "os.rename": (WRITE, WRITE),
    "_winapi.CopyFile2": (READ, WRITE),
}
# A descriptor was judged as it was opened, which is enough for these. It is not for `os.chmod`.
_ON_DESCRIPTORS = {"open", "os.listdir", "os.scandir", "os.truncate"}
_ONLY_READING = sum(
    getattr(os, name, 0) for name in ("O_CLOEXEC", "O_NONBLOCK", "O_BINARY", "O_NOINHERIT")
)


class Hook:
    """`report` hears of each refusal once, even if the copy then catches the error."""

    def __init__(
        self, readable: Iterable[str], folder: str, report: Callable[[Refusal], None]
    ) -> None:
        self._libraries = _prefixes(readable)
        self._own = _prefixes([folder])
        self._report = report
        self._reported: set[Refusal] = set()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _HARMLESS:
            return
        for act, target in self._breaches(event, arguments):
            self._tell(act, target[:200])
            words = f"pendant la correction, une copie ne peut pas {ACTS[act]}."
            raise (ImportError if event == "import" else PermissionError)(words)

    def _breaches(self, event: str, arguments: tuple[Any, ...]) -> Iterator[tuple[str, str]]:
        """Each act that the event is not allowed, with its target."""
        match event, arguments:
            case _, (int(), *_) if event in _ON_DESCRIPTORS:
                pass
            case "open", (os.devnull, *_):
                pass
            case "open", (path, mode, flags):
                yield from self._opening(os.fsdecode(path), mode, flags)
            case _ if event in _ON_PATHS:
                yield from self._handling(event, arguments)
            case "os.chdir", (path,):
                if isinstance(path, int) or not self._may(WRITE, os.fsdecode(path)):
                    yield READ, str(path)
            case "import", (name, native, *_):
                if unaudited.is_barred(name) or (native and not self._is_installed(native)):
                    yield SYSTEM, f"import {name}"
            case "os.add_dll_directory" | "ctypes.dlopen", (path,):
                if path and not self._is_installed(path):
                    yield SYSTEM, f"{event} {path}"
            case "sqlite3.connect" | "sqlite3.attach", (path,):
                yield from self._database(event, os.fsdecode(path))
            case _ if event.startswith("socket.") and _is_making_a_pair():
                pass
            case _:
                yield act_of(event), event

    def _opening(self, path: str, mode: str | None, flags: int) -> Iterator[tuple[str, str]]:
        writes = flags & ~_ONLY_READING or set(mode or "").intersection("wax+")
        act = WRITE if writes else READ
        # `os.open`, which has no mode, does not say from which folder's descriptor a path starts.
        # So a copy gets descriptors only for its own folders, and may not climb out of them.
        may = self._may(WRITE, path) or (self._may(act, path) and not isdir(path))
        if not may or (mode is None and _climbs(path)):
            yield act, path

    def _handling(self, event: str, arguments: tuple[Any, ...]) -> Iterator[tuple[str, str]]:
        for act, given in zip(_ON_PATHS[event], arguments, strict=False):
            if isinstance(given, int):
                yield act, event
                continue
            path = os.fsdecode(given or os.curdir)
            if not self._may(act, path) or (act == WRITE and _climbs(path)):
                yield act, path
        # Landlock keeps descriptors of the libraries, and lets their modes and dates be changed.
        if event in ("os.chmod", "os.utime") and arguments[-1] != -1:
            yield WRITE, event

    def _database(self, event: str, path: str) -> Iterator[tuple[str, str]]:
        if event == "sqlite3.connect" and not unaudited.is_connecting():
            yield SYSTEM, "sqlite3.Connection"
        elif path.startswith("file:") or not (path == ":memory:" or self._may(WRITE, path)):
            yield WRITE, path

    def _may(self, act: str, path: str) -> bool:
        return _is_in(path, self._own + self._libraries if act == READ else self._own)

    def _is_installed(self, path: str) -> bool:
        """Native code may come from the libraries, but not from a file that the copy wrote."""
        return _is_in(os.fsdecode(path), self._libraries)

    def _tell(self, act: str, target: str) -> None:
        line = ""
        for frame, number in walk_stack(sys._getframe()):
            file = frame.f_code.co_filename
            if not is_library(file):
                line = linecache.getline(file, number) if file in linecache.cache else ""
                break
            if frame.f_code.co_name == "<module>" and frame.f_globals["__name__"] != "__main__":
                return  # a library looks around as it is imported, which is not the pupil's doing
        refusal = Refusal(act, target, line.strip()[:200])
        if refusal not in self._reported and len(self._reported) < MAX_REFUSALS:
            self._reported.add(refusal)
            self._report(refusal)


def _prefixes(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple({_prefix(form(path)) for path in {*paths} for form in (abspath, realpath)})


def _prefix(path: str) -> str:
    return os.path.join(normcase(path), "")


def _is_in(path: str, prefixes: tuple[str, ...]) -> bool:
    """As it is written first, since Windows would connect to a share in order to follow links."""
    return all(_prefix(form(path)).startswith(prefixes) for form in (abspath, realpath))


def _climbs(path: str) -> bool:
    return os.pardir in path.split("/")


def _is_making_a_pair() -> bool:
    """asyncio wakes itself through two sockets that are joined only to each other."""
    pair = getattr(sys.modules.get("socket"), "socketpair", None)
    code = getattr(pair, "__code__", None)
    return any(frame.f_code is code for frame, _ in walk_stack(sys._getframe()))
