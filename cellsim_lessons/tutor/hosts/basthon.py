"""Plugs the tutor into Basthon, which Capytale runs: it has no IPython, and so no events.

Its console is an ordinary object, whose methods are called at the start and at each end of a cell.
Its page runs the cells that wait even after an error, so resuming needs no patch.
"""

import linecache
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from inspect import unwrap
from typing import Any

from ...common.errors import comfort
from ...common.notebook import Shown, basthon_kernel, running_cell
from .. import cells, lending
from .flood import cap_output


def hook_cells() -> None:
    kernel, undo = basthon_kernel(), ExitStack()
    console = kernel._console

    def before(source: str, *more: object) -> None:
        undo.close()
        with comfort():
            cap_output(undo, kernel, "display_event")
        cells.before(source, None, console.globals)

    def after(error: BaseException | None) -> None:
        undo.close()
        cells.after("".join(linecache.getlines(console.filename)), None, console.globals, error)

    def failed(error: Any) -> str | None:
        after(error)
        if hasattr(error, "_render_traceback_"):
            return "\n".join(error._render_traceback_()) + "\n"
        return None

    _precede(console, "roll_out_history", lambda value: after(None))
    _precede(console, "formattraceback", failed)
    _precede(console, "formatsyntaxerror", after)
    _precede(console, "runsource", before)  # last, as it starts what the others end
    lending.hold()  # for the cell that is importing us


def _precede(console: Any, method: str, hook: Callable[..., object]) -> None:
    """Calls `hook` before each call of `method`, or in its place if `hook` returns something."""
    # From the class, since a restart imports the kit anew and leaves the console as it was.
    own = getattr(type(console), method)

    def patched(*args: object, **kwargs: object) -> object:
        with comfort():
            if answer := hook(*args, **kwargs):
                return answer
        return own(console, *args, **kwargs)

    setattr(console, method, patched)


def record_asserts() -> None:
    """As Basthon itself does for `input`, it changes each cell's tree before it is compiled."""
    runner = sys.modules["pyodide.console"].CodeRunner
    plain = unwrap(runner.compile)  # a restart leaves the earlier patch in place

    @wraps(plain)
    def compile(self: Any, *args: object, **kwargs: object) -> object:
        with comfort():
            self.ast = cells.recorded(self.ast)
        return plain(self, *args, **kwargs)

    runner.compile = compile


def show_once() -> None:
    """Basthon ignores `_ipython_display_`, and wants its pictures as text."""
    kernel = basthon_kernel()
    plain = unwrap(kernel.format_repr)

    @wraps(plain)
    def format_repr(value: object) -> object:
        if not isinstance(value, Shown):
            return plain(value)
        with comfort():
            if value is kernel._console.globals.get("_") and value._shown_during is running_cell():
                return None
        return value._bundle()

    kernel.format_repr = format_repr
