"""Stops a plain cell that runs for ever, in a browser, where the stop button can do nothing.

Python 3.12's `sys.monitoring` reports the loop turns and calls of the pupil's code, and of no
other, without that code being changed.
"""

import dis
import sys
from functools import lru_cache
from textwrap import fill
from time import monotonic
from types import CodeType
from typing import Any

from ...common import limits
from ...common.errors import ENDLESS, comfort
from ...common.notebook import running_cell
from ..guard.budget import TICK, Budget, Stop
from ..guard.explain import located
from ..guard.walk import is_library

monitoring: Any = getattr(sys, "monitoring", None)
SETTING = "DUREE_MAX"  # a notebook's variable, for a cell that needs longer
# Time spent elsewhere between two turns counts for no more: one long sweep is no endless loop.
_LONGEST_TURN = 1.0
_STRIDE = 100
_TOOL = 4  # neither a debugger's, nor coverage's, nor a profiler's


@lru_cache(maxsize=64)
def _heading(code: CodeType, top: int, bottom: int) -> int:
    """The line of the loop between two offsets. A `while True` leaves only a NOP, just above."""
    while code.co_code[top - 2] == dis.opmap["NOP"]:
        top -= 2
    lines = (line for start, end, line in code.co_lines() if line and top < end and start <= bottom)
    return min(lines, default=0)


def _seconds() -> float:
    asked = getattr(sys.modules["__main__"], SETTING, None)
    return asked if isinstance(asked, int | float) and asked > 0 else limits.SECONDS_PER_CELL


def _stopped(budget: Budget) -> Exception:
    assert budget.culprit
    text = f"La cellule a été arrêtée {budget.reason} : une boucle tourne sans doute sans fin."
    if budget.overrun == "time":
        longer = f"{SETTING} = {round(4 * budget.seconds)}"
        text += f" Si le calcul est seulement long, écrivez {longer} au début de la cellule."
    error = located(ENDLESS, text, *budget.culprit)
    lines = [fill(line, 88) for line in str(error).splitlines()]
    error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
    return error


def stop_endless_cells() -> None:
    budget, watched, unexamined, last = Budget(), object(), 0, 0.0

    def tick(code: CodeType, start: int, end: int = 0) -> object:
        nonlocal budget, watched, unexamined, last
        if unexamined:  # most turns of a quick loop: reading the clock is slow in a browser
            unexamined -= 1
            return None
        # "<string>" is what Python itself writes for a dataclass or a named tuple.
        generated = code.co_filename in ("<string>", "<exec>")
        if generated or is_library(code.co_filename) or TICK in code.co_names:
            return monitoring.DISABLE
        now, cell = monotonic(), running_cell()
        # Outside any cell, a pause tells one widget's callback from the next.
        if cell is not watched or (cell is None and now > last + _LONGEST_TURN / 2):
            budget, watched = Budget(), cell
        else:
            budget.began += max(0, now - last - _LONGEST_TURN)
        if now < last + 0.02 and not budget.overrun:
            unexamined = _STRIDE
        last = now
        if now >= budget.next_look:
            try:
                with comfort():
                    budget.seconds = _seconds()
                    budget.look(sys._getframe(1), _heading(code, end, start) if end else 0)
            except Stop:
                raise _stopped(budget) from None
        return None

    if not monitoring.get_tool(_TOOL):  # Basthon restarts by forgetting modules, and nothing else
        monitoring.use_tool_id(_TOOL, "cellsim")
    for event in (monitoring.events.JUMP, monitoring.events.PY_START):
        monitoring.register_callback(_TOOL, event, tick)
    monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
