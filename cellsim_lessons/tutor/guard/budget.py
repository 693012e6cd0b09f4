"""The clock that a guarded call reports to, and the search for the loop at fault."""

import builtins
import dis
import sys
import threading
from collections.abc import Set
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from ...common.errors import PupilError
from ...common.french import number
from . import memory
from .explain import ENDLESS, located

TICK = "__cellsim_tick__"
_LOOK_EVERY = 0.01
_JUMPS_BACK = {code for name, code in dis.opmap.items() if "BACKWARD" in name}


class Stop(BaseException):
    """Not an `Exception`, so that a pupil's `except Exception` lets it through."""


class Budget:
    """While entered, stops the calling thread at its first tick past the time or memory."""

    def __init__(self, seconds: float, sourceless: Set[CodeType]) -> None:
        self.turns = 0
        self.failure: PupilError | None = None
        self._seconds, self._sourceless = seconds, sourceless
        self._owner = threading.get_ident()
        self._start = monotonic()
        self._next_look = self._start + _LOOK_EVERY
        self._memory: int | None = None
        self._cause, self._stop_at = "", 0.0
        self._suspect: tuple[int, int, CodeType] | None = None

    def __enter__(self) -> None:
        self._outer = getattr(builtins, TICK), sys.gettrace()
        setattr(builtins, TICK, self._tick)
        if self._sourceless:
            sys._getframe().f_trace_opcodes = True  # 3.12 wants one frame to ask beforehand
            sys.settrace(self._trace)

    def __exit__(self, *error: object) -> None:
        setattr(builtins, TICK, self._outer[0])
        if self._sourceless:
            sys.settrace(self._outer[1])

    def _tick(self) -> bool:
        self.turns += 1
        if monotonic() >= self._next_look and threading.get_ident() == self._owner:
            frame = sys._getframe(1)
            self._look(sys._getframe(2) if frame.f_code is Budget._trace.__code__ else frame)
        return True

    def _trace(self, frame: FrameType, event: str, arg: object) -> Any:
        """The slow way to tick, for code whose source is lost."""
        if event == "call":
            if frame.f_code not in self._sourceless:
                return None
            frame.f_trace = self._trace  # 3.13 ignores the next line without it
            frame.f_trace_opcodes = True
        if event == "call" or frame.f_code.co_code[frame.f_lasti] in _JUMPS_BACK:
            self._tick()
        return self._trace

    def _look(self, frame: FrameType, line: int = 0) -> None:
        now = monotonic()
        if not self._cause:
            self._cause = self._overrun(now)
            if not self._cause:
                self._next_look = now + _LOOK_EVERY
                return
            self._stop_at = now + (now - self._start) / 10
        # Watch a little longer: the loop at fault is the outermost one that still turns.
        place = _depth(frame), line or frame.f_lineno or 0, frame.f_code
        if self._suspect is None or place[:2] < self._suspect[:2]:
            self._suspect = place
        if now >= self._stop_at:
            _, line, code = self._suspect
            self.failure = self.failure or located(ENDLESS, self._cause, code, line)
            raise Stop

    def _overrun(self, now: float) -> str:
        advice = (
            "Une boucle tourne sans doute sans fin : vérifiez que sa condition d'arrêt "
            "peut être atteinte."
        )
        if now - self._start > self._seconds:
            return f"La fonction a été arrêtée après {number(self._seconds)} s de calcul. {advice}"
        used = memory.in_use()
        self._memory = self._memory or used
        if memory.is_filling(self._memory, used):
            return f"La fonction a été arrêtée parce qu'elle remplissait la mémoire. {advice}"
        return ""


def _depth(frame: FrameType | None) -> int:
    depth = 0
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth


# Code with ticks can outlive its call, in a closure for instance.
setattr(builtins, TICK, lambda: True)
