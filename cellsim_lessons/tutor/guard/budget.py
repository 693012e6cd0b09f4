"""The time, work and memory that a pupil's code may use, and the search for the loop at fault."""

import builtins
import dis
import sys
import threading
from collections.abc import Callable, Set
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Literal

from ...common import limits
from ...common.french import number
from ...common.notebook import IN_BROWSER
from ..hosts.usage import memory_in_use

TICK = "__cellsim_tick__"  # the name under which rewritten code calls `Budget.tick`
_LOOK_EVERY = 0.01
_JUMPS_BACK = {code for name, code in dis.opmap.items() if "BACKWARD" in name}


class Stop(BaseException):
    """Not an `Exception`, so that a pupil's `except Exception` lets it through."""


class Budget:
    """Counts ticks, and raises `Stop` at one that comes past the time, the work or the memory.

    While it is entered, all rewritten code ticks it, and so does the code in `sourceless`.
    """

    def __init__(
        self,
        seconds: float = float("inf"),
        work: int = sys.maxsize,
        sourceless: Set[CodeType] = frozenset(),
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.seconds, self.max_work, self.clock = seconds, work, clock or monotonic
        self.turns = 0  # the loop turns and calls of the pupil's own code
        self.work = 0  # the same, plus what is done on its behalf
        self.began = self.clock()
        self.next_look = self.began + _LOOK_EVERY
        self.overrun: Literal["time", "memory"] | None = None
        self.culprit: tuple[CodeType, int] | None = None  # the loop that `look` has stopped
        self._sourceless, self._owner = sourceless, threading.get_ident()
        self._memory, self._stop_at = 0, 0.0
        self._suspect: tuple[int, int, CodeType] | None = None

    def __enter__(self) -> None:
        # An idle tick is left behind, as rewritten code can outlive its call in a closure.
        self._outer = getattr(builtins, TICK, lambda: True), sys.gettrace()
        setattr(builtins, TICK, self.tick)
        if self._sourceless:
            sys._getframe().f_trace_opcodes = True  # 3.12 wants one frame to ask beforehand
            sys.settrace(self._trace)

    def __exit__(self, *error: object) -> None:
        setattr(builtins, TICK, self._outer[0])
        if self._sourceless:
            sys.settrace(self._outer[1])

    @property
    def reason(self) -> str:
        """The end of « La fonction a été arrêtée … »."""
        if self.overrun == "memory":
            return "parce qu'elle remplissait la mémoire"
        return f"après {number(self.seconds)} s de calcul"

    def is_late(self) -> bool:
        return self.clock() - self.began > self.seconds

    def is_spent(self) -> bool:
        """Whether the time or the memory has run out. They are read only now and then."""
        if not self.overrun and (now := self.clock()) >= self.next_look:
            if now - self.began > self.seconds:
                self.overrun = "time"
            elif self._fills_memory():
                self.overrun = "memory"
            else:
                self.next_look = now + _LOOK_EVERY
        return self.overrun is not None

    def tick(self, own: int = 1) -> bool:
        """Counts one loop turn or call. `own` is 0 for one that is not in the pupil's code."""
        self.turns += own
        self.work += 1
        if self.work > self.max_work:
            raise Stop
        if self.clock() >= self.next_look and threading.get_ident() == self._owner:
            frame = sys._getframe(1)
            self.look(sys._getframe(2) if frame.f_code is Budget._trace.__code__ else frame)
        return True

    def look(self, frame: FrameType, line: int = 0) -> None:
        """Once spent, waits a tenth longer: the loop at fault is the outermost that still turns."""
        if not self.is_spent():
            return
        now = self.clock()
        self._stop_at = self._stop_at or now + (now - self.began) / 10
        place = _depth(frame), line or frame.f_lineno or 0, frame.f_code
        if self._suspect is None or place[:2] < self._suspect[:2]:
            self._suspect = place
        if now >= self._stop_at:
            _, line, code = self._suspect
            self.culprit = self.culprit or (code, line)
            raise Stop

    def _fills_memory(self) -> bool:
        used, most = memory_in_use(), limits.MEMORY_PER_CALL
        self._memory = self._memory or used  # at the first look
        if IN_BROWSER:  # counted from there, each runaway call would add as much again to the tab
            return used > max(self._memory + most // 20, most)
        return used > self._memory + most

    def _trace(self, frame: FrameType, event: str, arg: object) -> Any:
        """The slow way to tick, for code whose source is lost."""
        if event == "call":
            if frame.f_code not in self._sourceless:
                return None
            frame.f_trace = self._trace  # 3.13 ignores the next line without it
            frame.f_trace_opcodes = True
        if event == "call" or frame.f_code.co_code[frame.f_lasti] in _JUMPS_BACK:
            self.tick()
        return self._trace


def _depth(frame: FrameType | None) -> int:
    depth = 0
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth
