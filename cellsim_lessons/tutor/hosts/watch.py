"""Stops a plain cell that runs for ever, in a browser, where the stop button can do nothing.

Python 3.12's `sys.monitoring` reports the loop turns and calls of the pupil's code, and of no
other, without that code being changed.
"""

import dis
import sys
import time
from functools import lru_cache
from textwrap import fill
from types import CodeType
from typing import Any

from ...common import limits
from ...common.errors import ENDLESS, comfort
from ...common.notebook import running_cell
from ..guard.budget import TICK, Budget, Stop
from ..guard.explain import located
from ..guard.walk import is_library
from . import bursts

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


class _Watch:
    """Times the running cell, from the events of `sys.monitoring`."""

    def __init__(self) -> None:
        self._budget = Budget()
        self._cell: object = object()
        self._last = 0.0  # when the clock was last read
        self._pause = 0.0  # what the pupil has asked of `sleep` since
        self._stride = self._unexamined = 0

    def call(self, code: CodeType, at: int, function: object, argument: object) -> object:
        """A pause counts in full, however long, and the next turn is examined."""
        if function is not time.sleep or _is_not_the_pupils(code):
            return monitoring.DISABLE
        if isinstance(argument, int | float):
            self._pause += argument
            bursts.catch_up(argument)
        self._unexamined = 0
        return None

    def turn(self, code: CodeType, start: int, end: int = 0) -> object:
        if self._unexamined:  # most turns of a quick loop: reading the clock is slow in a browser
            self._unexamined -= 1
            return None
        if _is_not_the_pupils(code):
            return monitoring.DISABLE
        now, cell = time.monotonic(), running_cell()
        elsewhere = now - self._last - self._pause
        # Outside any cell, a pause tells one widget's callback from the next.
        if cell is not self._cell or (cell is None and elsewhere > _LONGEST_TURN / 2):
            self._budget, self._cell = Budget(clock=time.monotonic), cell
        else:
            self._budget.began += max(0, elsewhere - _LONGEST_TURN)
        # The stride grows slowly, so that it never passes over many slow turns.
        is_quick = now < self._last + 0.02 and not self._budget.overrun
        self._stride = self._unexamined = min(2 * self._stride + 1, _STRIDE) if is_quick else 0
        self._last, self._pause = now, 0
        if now >= self._budget.next_look:
            bursts.catch_up()
            try:
                with comfort():
                    self._budget.seconds = _seconds()
                    self._budget.look(sys._getframe(1), _heading(code, end, start) if end else 0)
            except Stop:
                raise _stopped(self._budget) from None
        return None


def _is_not_the_pupils(code: CodeType) -> bool:
    # "<string>" is what Python itself writes for a dataclass or a named tuple.
    generated = code.co_filename in ("<string>", "<exec>")
    return generated or is_library(code.co_filename) or TICK in code.co_names


def stop_endless_cells() -> None:
    watch, events = _Watch(), monitoring.events
    if not monitoring.get_tool(_TOOL):  # Basthon restarts by forgetting modules, and nothing else
        monitoring.use_tool_id(_TOOL, "cellsim")
    monitoring.register_callback(_TOOL, events.JUMP, watch.turn)
    monitoring.register_callback(_TOOL, events.PY_START, watch.turn)
    monitoring.register_callback(_TOOL, events.CALL, watch.call)
    monitoring.set_events(_TOOL, events.JUMP | events.PY_START | events.CALL)
