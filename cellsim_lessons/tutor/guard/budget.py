"""The time, work and memory that a pupil's code may use, and the search for the loop at fault."""

import builtins
import dis
import sys
import threading
import time
from collections.abc import Callable, Set
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, Literal

from ...common import limits
from ...common.french import number
from ...common.notebook import IN_BROWSER
from ..hosts.usage import memory_in_use
from .walk import is_library

TICK = "__cellsim_tick__"  # the name under which rewritten code calls `Budget.tick`
_LOOK_EVERY = 0.01
_TRACED_TURN = 10  # its work is unknown, and tracing makes it slow
_JUMPS_BACK = {code for name, code in dis.opmap.items() if "BACKWARD" in name}


class Stop(BaseException):
    """Not an `Exception`, so that a pupil's `except Exception` lets it through."""


def processor_time() -> float:
    """A clock that a busy machine does not stretch. A browser has none."""
    return time.monotonic() if IN_BROWSER else time.thread_time()


class Budget:
    """Counts ticks, and raises `Stop` at one that comes past the work, the time or the memory.

    While it is entered, all rewritten code ticks it, and so does the code in `sourceless`.
    """

    def __init__(
        self,
        seconds: float = float("inf"),
        work: int = sys.maxsize,
        sourceless: Set[CodeType] = frozenset(),
        clock: Callable[[], float] = processor_time,
    ) -> None:
        self.seconds, self.max_work, self.clock = seconds, work, clock
        self.turns = 0  # the loop turns and calls of the pupil's own code
        self.work = 0  # what these weigh, plus what is done on their behalf
        self.began = clock()
        self.next_look = time.monotonic() + _LOOK_EVERY  # the only clock that is quick to read
        self.overrun: Literal["work", "time", "memory"] | None = None
        self.culprit: tuple[CodeType, int] | None = None  # the loop that `look` has stopped
        self._sourceless, self._owner = sourceless, threading.get_ident()
        self._memory, self._stop_at = 0, 0.0
        self._depths: dict[FrameType, int] = {}  # the calls under way when it ran out
        self._suspect: tuple[int, int, CodeType] | None = None

    def __enter__(self) -> None:
        # An idle tick is left behind, as rewritten code can outlive its call in a closure.
        self._outer = getattr(builtins, TICK, lambda *cost: True), sys.gettrace()
        setattr(builtins, TICK, self.tick)
        if self._sourceless:
            sys._getframe().f_trace_opcodes = True  # 3.12 wants one frame to ask beforehand
            sys.settrace(self._trace)

    def __exit__(self, *error: object) -> None:
        setattr(builtins, TICK, self._outer[0])
        self._depths.clear()  # or the frames would keep all that a runaway call has made
        if self._sourceless:
            sys.settrace(self._outer[1])

    @property
    def reason(self) -> str:
        """The end of « La fonction a été arrêtée … »."""
        if self.overrun == "memory":
            return "parce qu'elle remplissait la mémoire"
        if self.overrun == "work":
            return f"après {number(self.turns)} tours de boucle ou appels"
        return f"après {number(self.seconds)} s de calcul"

    def is_late(self) -> bool:
        return self.clock() - self.began > self.seconds

    def is_spent(self) -> bool:
        """Whether something has run out. The time and the memory are read only now and then."""
        if self.overrun:
            return True
        if self.work > self.max_work:
            self.overrun = "work"
        elif (now := time.monotonic()) >= self.next_look:
            if self.is_late():
                self.overrun = "time"
            elif self._fills_memory():
                self.overrun = "memory"
            else:
                self.next_look = now + _LOOK_EVERY
        return self.overrun is not None

    def tick(self, work: int = 1, own: int = 1) -> bool:
        """Counts one loop turn or call. `own` is 0 for one that is not in the pupil's code."""
        self.turns += own
        self.work += work
        is_due = self.work > self.max_work or time.monotonic() >= self.next_look
        if is_due and threading.get_ident() == self._owner:
            frame = sys._getframe(1)
            self.look(sys._getframe(2) if frame.f_code is Budget._trace.__code__ else frame)
        return True

    def look(self, frame: FrameType, line: int = 0) -> None:
        """Once spent, waits a tenth longer: the loop at fault is the outermost that still turns."""
        if not self.is_spent():
            return
        used = self.work if self.overrun == "work" else self.clock() - self.began
        if not self._suspect:
            self._stop_at = 1.1 * used
            frames = _own_frames(frame)
            self._depths = {one: -height for height, one in enumerate(frames)}
            self._suspect = 0, line or frames[0].f_lineno or 0, frames[0].f_code
        elif frame in self._depths:
            place = self._depths[frame], line or frame.f_lineno or 0, frame.f_code
            if place[:2] < self._suspect[:2]:
                self._suspect = place
        if used >= self._stop_at:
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
            self.tick(_TRACED_TURN)
        return self._trace


def _own_frames(frame: FrameType) -> list[FrameType]:
    """The pupil's calls that are under way, innermost first, or else `frame` alone."""
    frames = [one for one, _ in walk_stack(frame) if not is_library(one.f_code.co_filename)]
    return frames or [frame]
