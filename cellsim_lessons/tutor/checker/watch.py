"""Tells which of the course's functions an answer has run, however it got hold of them.

For the length of a trial, each function of the modules that hold the references runs a code that
reports first. Nothing is imported for that: a module that the answer loads is fitted as it comes.
"""

import sys
import threading
from collections.abc import Collection, Container, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import isgeneratorfunction
from traceback import walk_stack
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..guard.walk import is_library
from .model import Kit

_ONE_AT_A_TIME = threading.RLock()  # each watch must put back the code that it found


@dataclass(eq=False)
class Watch:
    kit: Kit
    allowed: Container[str]
    spared: Collection[object]
    borrowed: str = ""  # the first function that ran and was not allowed
    _undo: ExitStack = field(default_factory=ExitStack)

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Python's import asks this while the watch lasts."""
        spec = PathFinder.find_spec(name, path) if _is_of_course(name, self.kit) else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec

    def fit(self, module: ModuleType) -> None:
        for function in [*vars(module).values()]:
            if not isinstance(function, FunctionType) or function.__globals__ is not vars(module):
                continue
            if function.__closure__ or isgeneratorfunction(function):  # `_forward` cannot fit them
                continue
            if function.__name__ in self.allowed or function in self.spared:
                continue
            code, defaults = function.__code__, function.__kwdefaults__
            self._undo.callback(_give, function, code, defaults)
            report = partial(_report, function, code, defaults)
            _give(function, _forward.__code__, {**(defaults or {}), "_to": report})


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for watch in _current.watches:
            watch.fit(module)


class _Current(threading.local):
    """A lab may call a loan from its own thread, which is not the answer's doing."""

    watches: tuple[Watch, ...] = ()


_current = _Current()


@contextmanager
def watching(kit: Kit, allowed: Container[str], spared: Collection[object] = ()) -> Iterator[Watch]:
    """Afterwards, `borrowed` names a reference or a loan that ran and is not in `allowed`.

    The allowed functions may call any other. `spared` holds those that are passed as arguments.
    """
    watch = Watch(kit, allowed, spared)
    with _ONE_AT_A_TIME, watch._undo as undo:
        undo.callback(setattr, _current, "watches", _current.watches)
        _current.watches = (*_current.watches, watch)
        sys.meta_path.insert(0, watch)
        undo.callback(sys.meta_path.remove, watch)
        for module in loaded(kit):
            watch.fit(module)
        yield watch


def is_watching() -> bool:
    return bool(_current.watches)


def loaded(kit: Kit) -> list[ModuleType]:
    """The modules of the course's exercises that are imported so far, in the course's order."""
    return [
        sys.modules[name] for name in sorted(n for n in [*sys.modules] if _is_of_course(n, kit))
    ]


def is_the_courses(function: object, kit: Kit) -> bool:
    return _is_of_course(getattr(function, "__globals__", {}).get("__name__"), kit)


def runs(name: str) -> None:
    """The course's function of that name is about to run, or a teacher's that is on loan."""
    for watch in _current.watches:
        if not watch.borrowed and name not in watch.allowed and not _course_is_calling(watch.kit):
            watch.borrowed = name


def _is_of_course(module: object, kit: Kit) -> bool:
    return str(module).startswith(f"{kit.exercises}.")


def _course_is_calling(kit: Kit) -> bool:
    for frame, _ in walk_stack(sys._getframe(1)):
        if frame.f_code is _forward.__code__:
            continue
        if _is_of_course(frame.f_globals.get("__name__"), kit):
            return True
        if not is_library(frame.f_code.co_filename):
            break
    return False


def _forward(*args: Any, _to: Any, **kwargs: Any) -> Any:
    """It runs among the global names of the function that it is given to, and so uses none."""
    return _to(args, kwargs)


def _report(function: FunctionType, code: CodeType, defaults: Any, args: Any, kwargs: Any) -> Any:
    runs(function.__name__)
    original = FunctionType(code, function.__globals__, None, function.__defaults__)
    original.__kwdefaults__ = defaults
    return original(*args, **kwargs)


def _give(function: FunctionType, code: CodeType, defaults: Any) -> None:
    function.__code__, function.__kwdefaults__ = code, defaults
