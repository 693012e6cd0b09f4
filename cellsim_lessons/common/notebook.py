"""Showing things in a notebook: Jupyter's, or Basthon's, which has no IPython."""

import sys
from base64 import b64encode
from collections.abc import Mapping
from functools import wraps
from inspect import unwrap
from typing import Any, Self

IN_BROWSER = sys.platform == "emscripten"


def shell() -> Any:
    """The running IPython shell, or None. It never imports IPython."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython() if get_ipython else None


def basthon_console() -> Any:
    """What runs the cells in Basthon and Capytale, or None."""
    return getattr(sys.modules.get("basthon.kernel"), "_console", None)


def in_notebook() -> bool:
    return bool(shell() or basthon_console())


def running_cell() -> object:
    """The same object for as long as one run of a cell lasts, or None."""
    if console := basthon_console():
        return console.filename
    return getattr(getattr(shell(), "displayhook", None), "exec_result", None)


def about_cell() -> Mapping[str, Any]:
    """What the page sent along with the running cell. JupyterLab sends `cellId`; others may not."""
    kernel = getattr(shell(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    return request.get("metadata") or {}


def publish(bundle: Mapping[str, object]) -> None:
    if basthon_console():
        sys.modules["basthon.kernel"].display(dict(bundle), raw=True)
    else:
        from IPython.display import display

        display(bundle, raw=True)


class Shown:
    """A result that shows at once, even inside a loop, and not again as its cell's value."""

    _shown_during: object = None

    def show(self) -> Self:
        if in_notebook():
            self._publish()
            self._shown_during = running_cell()
        if basthon_console():
            _teach_basthon()
        return self

    def _ipython_display_(self) -> None:
        repeat = self._shown_during is not None and self._shown_during is running_cell()
        self._shown_during = None
        if not repeat:
            self._publish()

    def _publish(self) -> None:
        publish(self._bundle())

    def _bundle(self) -> dict[str, str]:
        bundle = {"text/plain": repr(self)}
        if hasattr(self, "_repr_html_"):
            bundle["text/html"] = self._repr_html_()
        if hasattr(self, "_repr_png_"):
            bundle["image/png"] = b64encode(self._repr_png_()).decode()
        return bundle


def _teach_basthon() -> None:
    """Basthon ignores `_ipython_display_`, and wants its pictures as text."""
    kernel: Any = sys.modules["basthon.kernel"]
    plain = unwrap(kernel.format_repr)

    @wraps(plain)
    def format_repr(value: object) -> object:
        if not isinstance(value, Shown):
            return plain(value)
        is_cells_value = value is basthon_console().globals.get("_")
        return None if is_cells_value and value._shown_during is running_cell() else value._bundle()

    kernel.format_repr = format_repr
