"""In the child: what draws, waits, installs or reaches outside the working folder does nothing."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

_MUTED = re.compile(
    r"(IPython|anywidget|ipympl|ipywidgets|matplotlib|mpl_toolkits|seaborn|plotly|tqdm|turtle"
    r"|tkinter|pygame|webbrowser|PIL\.ImageShow|pip|piplite|micropip)(\.|$)"
)
_PROGRAMS = re.compile(r"subprocess\.Popen|os\.(system|exec|fork|forkpty|\w*spawn|startfile)")
_REMOVALS = {"os.remove": 1, "os.rmdir": 1, "os.rename": 2, "shutil.rmtree": 1}  # with their paths


class _Nothing(ModuleType):
    """Stands for anything that displays: it accepts every call, and does nothing."""

    __all__: Any = ()
    __path__ = []  # noqa: RUF012

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return (lambda: None) if name == "get_ipython" else NOTHING

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter((self, self))  # figure, axes = plt.subplots()

    def __await__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()


NOTHING = _Nothing("affichage")


class _Bar(_Nothing):
    """Stands for tqdm's bar, since the teacher's machine may not have tqdm."""

    def __init__(self, iterable: Iterable[Any] = (), *args: object, **kwargs: object) -> None:
        self._items = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    @staticmethod
    def write(*args: object, **kwargs: object) -> None:
        pass


class Shell(_Nothing):
    """What `get_ipython()` gives, and so where magics and shell lines end."""

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        if magic == "writefile":
            with open(
                line.split()[-1], "a" if "-a" in line.split() else "w", encoding="utf-8"
            ) as f:
                f.write(cell)


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name == "matplotlib.pylab":  # the real one, for the half of its names that are NumPy's
            return PathFinder.find_spec(name, [str(_matplotlib())])
        return ModuleSpec(name, self, is_package=True) if _MUTED.match(name) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Nothing(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ == "matplotlib.pyplot":
            source = (_matplotlib() / "pyplot.py").read_text(encoding="utf-8")
            vars(module)["__all__"] = re.findall(r"(?m)^def ([a-z]\w*)", source)
        if module.__name__.startswith("tqdm"):
            bars = {"tqdm": _Bar, "tqdm_notebook": _Bar, "trange": lambda *a, **_: _Bar(range(*a))}
            vars(module).update(bars, __all__=[*bars])
            vars(module).update(dict.fromkeys(("auto", "notebook"), module))


def _matplotlib() -> Path:
    spec = PathFinder.find_spec("matplotlib")
    return Path((spec and spec.origin) or "").parent


def mute(in_a_cell: Callable[[], bool]) -> None:
    """Mutes pauses, and a cell's programs and writes, which a function under check keeps.

    This keeps a forgotten line from doing harm on the teacher's machine. It is no sandbox.
    """
    sys.meta_path.insert(0, _Finder())
    folder = Path.cwd().resolve()
    vars(time)["sleep"] = lambda seconds: None

    def is_outside(path: Any) -> bool:
        if isinstance(path, int) or (name := os.fsdecode(path)) == os.devnull or ".pyc" in name:
            return False
        return not Path(name).resolve().is_relative_to(folder)

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if in_a_cell():
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            paths = arguments[: 1 if writes else _REMOVALS.get(event, 0)]
            if _PROGRAMS.fullmatch(event) or any(map(is_outside, paths)):
                raise PermissionError("cette instruction n'est pas exécutée pendant la correction")

    sys.addaudithook(refuse)
