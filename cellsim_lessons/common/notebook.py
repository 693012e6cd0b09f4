"""Showing things in a notebook, through the plain `_repr_` protocols only."""

import sys
from typing import Any, Self


def shell() -> Any:
    """The running IPython shell, or None. It never imports IPython."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython() if get_ipython else None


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
