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

from ...common.french import number
from ...common.notebook import running_cell
from ..guard import memory
from ..guard.budget import TICK, Budget, Stop
from ..guard.walk import is_library

SECONDS = 30
SETTING = "DUREE_MAX"  # a notebook's variable, for a cell that needs longer
# Time spent elsewhere between two turns counts for no more: one long sweep is no endless loop.
_LONGEST_TURN = 1.0
_STRIDE = 100
_TOOL = 4  # neither a debugger's, nor coverage's, nor a profiler's


class _CellBudget(Budget):
    def __init__(self) -> None:
        super().__init__(SECONDS, frozenset())
        self.cell, self.last_look = running_cell(), self._start

    def _overrun(self, now: float) -> str:
        self._start += max(0, now - self.last_look - _LONGEST_TURN)
        self.last_look = now
        asked = getattr(sys.modules["__main__"], SETTING, None)
        seconds = asked if isinstance(asked, int | float) and asked > 0 else SECONDS
        if now - self._start > seconds:
            return (
                f"La cellule a été arrêtée après {number(seconds)} s de calcul : une boucle tourne "
                "sans doute sans fin. Si le calcul est seulement long, écrivez "
                f"{SETTING} = {round(4 * seconds)} au début de la cellule."
            )
        used = memory.in_use()
        self._memory = self._memory or used
        if memory.is_filling(self._memory, used):
            return (
                "La cellule a été arrêtée parce qu'elle remplissait la mémoire : une boucle "
                "tourne sans doute sans fin."
            )
        return ""


@lru_cache(maxsize=64)
def _heading(code: CodeType, top: int, bottom: int) -> int:
    """The line of the loop between two offsets. A `while True` leaves only a NOP, just above."""
    while code.co_code[top - 2] == dis.opmap["NOP"]:
        top -= 2
    lines = (line for start, end, line in code.co_lines() if line and top < end and start <= bottom)
    return min(lines, default=0)


def install() -> None:
    monitoring: Any = getattr(sys, "monitoring", None)
    if not monitoring:
        return
    budget, unexamined, last = _CellBudget(), 0, 0.0

    def tick(code: CodeType, start: int, end: int = 0) -> object:
        nonlocal budget, unexamined, last
        if unexamined:  # most turns of a quick loop: reading the clock is slow in a browser
            unexamined -= 1
            return None
        # "<string>" is what Python itself writes for a dataclass or a named tuple.
        generated = code.co_filename in ("<string>", "<exec>")
        if generated or is_library(code.co_filename) or TICK in code.co_names:
            return monitoring.DISABLE
        now, cell = monotonic(), running_cell()
        # Outside any cell, a pause tells one widget's callback from the next.
        if cell is not budget.cell or (cell is None and now > last + _LONGEST_TURN / 2):
            budget = _CellBudget()
        unexamined, last = _STRIDE * (now < last + 0.02 and not budget._cause), now
        if now >= budget._next_look:
            try:
                budget._look(sys._getframe(1), _heading(code, end, start) if end else 0)
            except Stop:
                error: Any = budget.failure
                lines = [fill(line, 88) for line in str(error).splitlines()]
                error._render_traceback_ = lambda: lines
                raise error.with_traceback(None) from None
        return None

    if not monitoring.get_tool(_TOOL):  # Basthon restarts by forgetting modules, and nothing else
        monitoring.use_tool_id(_TOOL, "cellsim")
    for event in (monitoring.events.JUMP, monitoring.events.PY_START):
        monitoring.register_callback(_TOOL, event, tick)
    monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
