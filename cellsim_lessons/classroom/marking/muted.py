"""In the child: what draws, waits or installs does nothing."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

_MUTED = re.compile(
    r"(IPython|anywidget|ipympl|ipywidgets|matplotlib|mpl_toolkits|seaborn|plotly|tqdm|turtle"
    r"|tkinter|pygame|readline|webbrowser|PIL\.ImageShow|pip|piplite|micropip)(\.|$)"
)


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


def mute() -> None:
    sys.meta_path.insert(0, _Finder())
    vars(time)["sleep"] = lambda seconds: None
