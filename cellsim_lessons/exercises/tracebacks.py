"""Explains in French, under its traceback, an error raised by an ordinary notebook cell."""

from typing import Any

from ..display.output import shell
from ..guard.explain import explained, meaning
from .feedback import HELP, Message, error_blocks


def install() -> None:
    if ipython := shell():
        ipython.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    # The kit's own errors, which render themselves, are French sentences already.
    if isinstance(error, Exception) and not hasattr(error, "_render_traceback_") and meaning(error):
        Message(HELP, "Ce que veut dire cette erreur", [*error_blocks(explained(error))]).show()
