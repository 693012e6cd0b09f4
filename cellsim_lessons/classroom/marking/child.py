"""The process that runs a pupil's code. It records what the code does, and judges nothing.

Each line in is a request. Each line out is the number of the statement that starts, an empty
line when the trials start, and then the observation.
"""

import ast
import json
import linecache
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, BinaryIO

from ... import catalogue, names_that
from ...checker.loans import own_version, stand_in
from ...checker.model import Call
from ...checker.observe import Observation, observe, seeded
from ...common.errors import PupilError
from ...guard.explain import explained
from ..sheets import exercise_of
from . import wire
from .statements import compiled

_DISPLAY_MODULES = {
    "IPython",
    "anywidget",
    "ipympl",
    "ipywidgets",
    "matplotlib",
    "mpl_toolkits",
    "pylab",
}
_MAX_FILE = 100_000_000


class _Nothing(ModuleType):
    """Stands for anything that displays: it accepts every call, and does nothing."""

    __all__ = ()
    __path__ = []  # noqa: RUF012

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return (lambda: None) if name == "get_ipython" else _NOTHING

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Any:
        return iter((self, self))  # figure, axes = plt.subplots()


_NOTHING = _Nothing("affichage")


class _NoDisplay(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_display = name.partition(".")[0] in _DISPLAY_MODULES
        return ModuleSpec(name, self, is_package=True) if is_display else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Nothing(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _answer(request: dict[str, Any], out: BinaryIO) -> Observation:
    exercise = exercise_of(request["name"], request["seal"])
    namespace: dict[str, Any] = {
        "__name__": "__main__",
        "display": _NOTHING,
        "get_ipython": _NOTHING,
    }

    def au_besoin(asked: Any, fichier: object = None) -> Any:
        """The parent has judged the earlier exercises already."""
        name = asked if isinstance(asked, str) else asked.__name__
        own, model = own_version(namespace.get(name)), catalogue.find(name)
        return stand_in(model, own) if model and (own is None or name in request["failed"]) else own

    kit = sys.modules["cellsim_lessons"]
    vars(kit).update(dict.fromkeys(names_that("displays"), _NOTHING), au_besoin=au_besoin)
    if request["lend"]:
        namespace.update(exercise.lent)
    pending = list(enumerate(request["steps"]))
    errors: dict[int, PupilError | None] = {}
    with seeded():
        while pending:
            for k, (source, rank, loan) in pending:
                _say(out, b"%d" % k)
                try:
                    errors[k] = None
                    if loan:
                        namespace[loan] = au_besoin(loan)
                    else:
                        filename, statements = _cell(request["sources"][source])
                        exec(compiled(statements[rank], filename), namespace)
                except BaseException as error:
                    errors[k] = explained(error)
            # A statement whose cell was moved up may work now.
            early = [step for step in pending if (e := errors[step[0]]) and e.kind == "NameError"]
            pending = early if len(early) < len(pending) else []
    _say(out, b"")
    try:
        if failure := errors.get(request["definition"]):
            return Observation([[Call(None, (), error=failure)]])
        return observe(exercise, namespace.get(exercise.name), request["lend"])
    finally:
        namespace.clear()


@cache
def _cell(source: str) -> tuple[str, list[ast.stmt]]:
    filename = f"<cellule {hash(source)}>"
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)  # the guard needs it
    return filename, ast.parse(source).body


def _say(out: BinaryIO, line: bytes) -> None:
    out.write(line + b"\n")
    out.flush()


def _limit(memory: int) -> None:
    """Where the system can, a huge allocation fails at its own line. The parent watches too."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_DATA: memory,
            resource.RLIMIT_FSIZE: _MAX_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (most, most))


def main() -> None:
    requests, out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    _limit(int(sys.argv[1]))
    sys.meta_path.insert(0, _NoDisplay())
    for line in requests:
        _say(out, wire.dumps(_answer(json.loads(line), out)))


if __name__ == "__main__":
    main()
