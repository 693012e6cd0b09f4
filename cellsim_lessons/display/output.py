"""Showing things in a notebook, through the plain `_repr_` protocols only."""

import io
import linecache
import os
import re
import sys
from collections.abc import Callable
from functools import wraps
from html import escape
from inspect import signature
from textwrap import fill
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar

from ..french import NBSP, suggestion

if TYPE_CHECKING:
    from matplotlib.figure import Figure

P = ParamSpec("P")
T = TypeVar("T")


def shell() -> Any:
    """The running IPython shell, or None. It never imports IPython."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython() if get_ipython else None


def fail_under_test(problem: object) -> None:
    """A pupil's failure is shown, never raised. In a corrigé under test, it must be an error."""
    if os.environ.get("CELLSIM_STRICT"):
        raise AssertionError(str(problem))


def prose(text: str) -> str:
    """Plain text as HTML, with French unbreakable spaces and `code` between backquotes."""
    parts = escape(text, quote=False).split("`")
    if len(parts) % 2 == 0:
        parts[-2:] = ["`".join(parts[-2:])]
    parts[::2] = [re.sub(r" (?=[:;?!»%])|(?<=«) ", NBSP, part) for part in parts[::2]]
    parts[1::2] = [f"<code>{part}</code>" for part in parts[1::2]]
    return "".join(parts).replace("\n", "<br>")


def plain_errors(function: Callable[P, T]) -> Callable[P, T]:
    """In a notebook, a ValueError shows as its message and the calling line, with no traceback."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            _check_call(function, args, kwargs)
            return function(*args, **kwargs)
        except ValueError as error:
            caller = sys._getframe(1)
            source = linecache.getline(caller.f_code.co_filename, caller.f_lineno).strip()
            # The notebook would break long lines in the middle of a word.
            lines = [fill(line, 88) for line in f"ValueError : {error}".splitlines()]
            lines.append(f"Ligne {caller.f_lineno} : {source}".rstrip(" :"))
            error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
            raise

    return wrapper


def _check_call(function: Callable[..., Any], args: Any, kwargs: Any) -> None:
    """Python's own complaint about the arguments would be in English."""
    expected = signature(function)
    try:
        expected.bind(*args, **kwargs)
    except TypeError:
        parameters = [p for p in expected.parameters.values() if p.name != "self"]
        names = [p.name for p in parameters if p.kind is not p.VAR_KEYWORD]
        unknown = [name for name in kwargs if name not in names and len(names) == len(parameters)]
        cause = (
            f"n'a pas de paramètre « {unknown[0]} ».{suggestion(unknown[0], names)}"
            if unknown
            else "n'a pas reçu les arguments attendus : il en manque, ou il y en a trop."
        )
        listed = f" Ses paramètres : {', '.join(names)}." if names else ""
        raise ValueError(f"{function.__name__} {cause}{listed}") from None


class Shown:
    """A result that shows at once, even inside a loop, and not again as its cell's value."""

    _shown_during: object = None

    def show(self) -> Self:
        if shell():
            self._publish()
            self._shown_during = _running_cell()
        return self

    def _ipython_display_(self) -> None:
        repeat = self._shown_during is not None and self._shown_during is _running_cell()
        self._shown_during = None
        if not repeat:
            self._publish()

    def _publish(self) -> None:
        from IPython.display import display

        bundle: dict[str, object] = {"text/plain": repr(self)}
        for kind, method in (("text/html", "_repr_html_"), ("image/png", "_repr_png_")):
            if hasattr(self, method):
                bundle[kind] = getattr(self, method)()
        display(bundle, raw=True)


def _running_cell() -> object:
    return getattr(getattr(shell(), "displayhook", None), "exec_result", None)


class Picture(Shown):
    """A matplotlib figure. pyplot never hears of it, so it needs no closing."""

    def __init__(self, figure: "Figure", description: str) -> None:
        self.figure, self._description = figure, description

    def __repr__(self) -> str:
        return f"<{self._description}>"

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.figure.savefig(png, format="png", dpi=100, facecolor="white", bbox_inches="tight")
        return png.getvalue()
