"""Explains in French, under its traceback, an error raised by an ordinary notebook cell."""

import re
from typing import Any

from .. import catalogue
from ..common.message import HELP, Message, error_blocks
from ..common.notebook import shell
from ..guard.explain import explained, meaning


def install() -> None:
    if ipython := shell():
        ipython.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    if isinstance(error, SyntaxError):
        _leave_blank(result.info.raw_cell, shell().user_ns)
    # The kit's own errors, which render themselves, are French sentences already.
    if isinstance(error, Exception) and not hasattr(error, "_render_traceback_") and meaning(error):
        Message(HELP, "Ce que veut dire cette erreur", [*error_blocks(explained(error))]).show()


def _leave_blank(cell: str, names: dict[str, object]) -> None:
    """An exercise that Python could not read counts as not written, so the lesson can go on."""
    for name in re.findall(r"(?m)^\s*def\s+(\w+)", cell):
        if name not in names and catalogue.find(name):

            def blank(*args: object, **kwargs: object) -> None: ...

            blank.__name__ = name
            names[name] = blank
