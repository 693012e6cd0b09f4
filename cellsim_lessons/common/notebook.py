"""Showing things in a notebook: Jupyter's, or Basthon's, which has no IPython."""

import sys
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, Self

from .errors import comfort

IN_BROWSER = sys.platform == "emscripten"


def shell() -> Any:
    """The running IPython shell, or None. It never imports IPython."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython() if get_ipython else None


def basthon_kernel() -> Any:
    """The module that runs the cells in Basthon and Capytale, or None."""
    return sys.modules.get("basthon.kernel")


def in_notebook() -> bool:
    return bool(shell() or basthon_kernel())


@comfort()
def running_cell() -> object:
    """An object that stays the same for as long as one run of a cell lasts, or None."""
    if basthon_kernel():
        return basthon_kernel()._console.filename
    return getattr(getattr(shell(), "displayhook", None), "exec_result", None)


def about_cell() -> Mapping[str, Any]:
    """What the page sent along with the running cell. JupyterLab sends `cellId`; others may not."""
    kernel: Any = getattr(shell(), "kernel", None)
    if hasattr(kernel, "get_parent"):
        with comfort():
            return kernel.get_parent().get("metadata") or {}
    return {}


class Shown:
    """A result that shows at once, even inside a loop, and not again as its cell's value."""

    _shown_during: object = None

    def show(self) -> Self:
        if in_notebook():
            self._publish()
            self._shown_during = running_cell()
        return self

    def _ipython_display_(self) -> None:
        repeat = self._shown_during is not None and self._shown_during is running_cell()
        self._shown_during = None
        if not repeat:
            self._publish()

    def _publish(self) -> None:
        if basthon_kernel():
            basthon_kernel().display(self._bundle(), raw=True)
        else:
            from IPython.display import display

            display(self._bundle(), raw=True)

    def _bundle(self) -> dict[str, str]:
        bundle = {"text/plain": repr(self)}
        if hasattr(self, "_repr_html_"):
            bundle["text/html"] = self._repr_html_()
        if hasattr(self, "_repr_png_"):
            bundle["image/png"] = b64encode(self._repr_png_()).decode()
        return bundle
