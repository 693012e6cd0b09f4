"""Plugs the tutor into Basthon, which Capytale runs: it has no IPython, and so no events.

Its console is an ordinary object, whose methods are called at the start and at each end of a cell.
"""

import linecache
import sys
from contextlib import ExitStack
from typing import Any

from .. import cells
from .flood import capped_streams


def equip(console: Any) -> None:
    # From the class, since a restart imports the kit anew and leaves the console as it was.
    own, undo = type(console), ExitStack()
    kernel: Any = sys.modules["basthon.kernel"]

    def before(source: str, filename: str) -> object:
        undo.close()
        cap = capped_streams(undo)
        undo.callback(setattr, kernel, "display_event", kernel.display_event)
        kernel.display_event = cap.limited(kernel.display_event)
        cells.before(source, None, console.globals)
        return own.runsource(console, source, filename)

    def after(error: BaseException | None) -> None:
        undo.close()
        cells.after("".join(linecache.getlines(console.filename)), None, console.globals, error)

    def succeeded(value: object) -> None:
        after(None)
        own.roll_out_history(console, value)

    def failed(error: Any) -> str:
        after(error)
        if hasattr(error, "_render_traceback_"):
            return "\n".join(error._render_traceback_()) + "\n"
        return str(own.formattraceback(console, error))

    def unreadable(error: Exception) -> str:
        after(error)
        return str(own.formatsyntaxerror(console, error))

    console.runsource, console.roll_out_history = before, succeeded
    console.formattraceback, console.formatsyntaxerror = failed, unreadable
