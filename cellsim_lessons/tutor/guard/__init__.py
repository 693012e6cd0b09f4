"""Calls a pupil's function under a budget, without signals or threads.

For the length of a call, the pupil's functions run a copy of their code in which every loop
reports to a `Budget`. A single long operation inside C, such as `sum(iter(int, 1))`, never
reports and cannot be stopped from here.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, redirect_stdout
from itertools import islice
from types import FunctionType
from typing import Any, NoReturn, TextIO

from ...common import limits
from ...common.errors import ENDLESS, TOO_SLOW, PupilError
from ...common.french import brief
from .budget import Budget, Stop
from .explain import explained, located
from .rewrite import Hook, with_ticks
from .walk import nested_code, reach

SLOW_OR_ENDLESS = (
    "Elle est très lente, ou ne s'arrête pas. Cette limite de temps dépend de l'ordinateur."
)
_MAX_PRINTED = 2000
_WRITE = 5  # the work of printing one piece of text
# Labs call from another thread than cells do, and a call swaps code and names that they share.
_ONE_AT_A_TIME = threading.RLock()


class Guarded:
    """`function`, raising a `PupilError` when it fails or one call outlasts its budget.

    A call that somebody is watching has `seconds`, by the clock. Any other is on trial: it has
    `work`, which is the same on every machine, and its pauses are skipped.

    `replace` stands in for global names of the function during each call. Afterwards,
    `printed` is the start of what the call printed, and `turns` counts its loop turns and calls.
    `hook` alters the code further, without adding or removing a function.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        seconds: float | None = None,
        replace: Mapping[str, object] | None = None,
        hook: Hook | None = None,
    ) -> None:
        if not callable(function):
            raise ValueError(
                f"Il faut une fonction, pas {brief(function)}. "
                "Donnez son nom seul, sans parenthèses ni arguments."
            )
        self.function, self.seconds = function, seconds
        self.work, self.most_printed = limits.WORK_PER_CALL, _MAX_PRINTED
        self.printed, self.turns = "", 0
        self.functions, reached, self.named = reach(function, replace or {})
        self._swaps = [(f, with_ticks(f.__code__, hook)) for f in self.functions]
        self._sourceless = {
            code for f, ticking in self._swaps if not ticking for code in nested_code(f.__code__)
        }
        self._namespace: dict[str, Any] = self.functions[0].__globals__ if self.functions else {}
        self._replace = dict(replace or {})
        self._pauses = [name for name, value in reached.items() if value is time.sleep]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with _ONE_AT_A_TIME, ExitStack() as undo:
            self._swap(undo)
            if self.seconds:
                budget = Budget(self.seconds, sourceless=self._sourceless, clock=time.monotonic)
            else:
                budget = Budget(limits.SECONDS_PER_CALL, self.work, self._sourceless)
            capture = _Capture(sys.stdout, budget, self.most_printed)
            try:
                with redirect_stdout(capture), budget:
                    result = self.function(*args, **kwargs)
                    if isinstance(result, Iterator):  # a generator only runs when it is read
                        result = _listed(result)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                files = {f.__code__.co_filename for f in self.functions}
                raise self._stopped(budget) or explained(error, files) from None
            finally:
                self.printed, self.turns = capture.text, budget.turns
            if failure := self._stopped(budget):  # the pupil's own `except` swallowed the stop
                raise failure
            return result

    def _swap(self, undo: ExitStack) -> None:
        for function, ticking in self._swaps:
            if ticking:
                undo.callback(setattr, function, "__code__", function.__code__)
                function.__code__ = ticking
        names = self._namespace
        # In a notebook, exit() ends the kernel and input() waits for ever.
        safe: dict[str, object] = {"input": no_input, "exit": sys.exit, "quit": sys.exit}
        for name in safe.keys() & names.keys():
            if isinstance(names[name], FunctionType) or not callable(names[name]):
                del safe[name]  # the pupil has taken this name for something else
        if not self.seconds:
            safe |= dict.fromkeys(self._pauses, _skip_pauses(undo))
        for name, value in (safe | self._replace).items():
            if name in names:
                undo.callback(names.__setitem__, name, names[name])
            else:
                undo.callback(names.pop, name, None)
            names[name] = value

    def _stopped(self, budget: Budget) -> PupilError | None:
        if not budget.culprit:
            return None
        stopped = f"La fonction a été arrêtée {budget.reason}."
        if budget.overrun == "time" and not self.seconds:
            return located(TOO_SLOW, f"{stopped} {SLOW_OR_ENDLESS}", *budget.culprit)
        advice = "Une boucle tourne sans doute sans fin : quand doit-elle s'arrêter ?"
        return located(ENDLESS, f"{stopped} {advice}", *budget.culprit)


def _skip_pauses(undo: ExitStack) -> Callable[[float], None]:
    """Until `undo`, `time.sleep` returns at once in this thread, as a pause takes no work."""
    sleep, owner = time.sleep, threading.get_ident()

    def skipped(seconds: float) -> None:
        if threading.get_ident() != owner:
            sleep(seconds)

    undo.callback(setattr, time, "sleep", sleep)
    vars(time)["sleep"] = skipped
    return skipped


def no_input(prompt: object = "") -> NoReturn:
    raise EOFError


def _listed(items: Iterator[Any]) -> list[Any]:
    found = list(islice(items, limits.ITEMS_YIELDED + 1))
    if len(found) > limits.ITEMS_YIELDED:
        raise Stop
    return found


class _Capture:
    """Keeps the start of what this thread prints, and lets the other threads print."""

    def __init__(self, stream: TextIO, budget: Budget, most: int) -> None:
        self.text, self._budget, self._most = "", budget, most
        self._stream, self._owner = stream, threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self._owner:
            return self._stream.write(text)
        self._budget.work += _WRITE
        self.text += text[: self._most - len(self.text)]
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() != self._owner:
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
