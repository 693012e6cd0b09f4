"""Tries a program on one case, and says how near to right it comes."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ...guard.budget import Stop
from ..chance import seeded
from ..fault import Flaw, arguments, expected, fault_in
from ..model import Call, Exercise, Function
from ..observe import outcome
from ..values import fresh, frozen, same
from ..work import allowances
from .sandbox import Sandbox

RIGHT = 1.0
_SCORES = {Flaw.PROPERTY: 0.3, Flaw.DRAWS: 0.6}
_MANNER = 0.85  # the right values, but not as they should be
_CALL = 40  # the work around one call, in loop turns
_FIRST_DRAWS = 6


class Result(NamedTuple):
    score: float  # 0 for a crash, RIGHT for a pass
    first: Sequence[Any] = ()  # what its first draws gave
    crash: tuple[str, int] | None = None  # the function and the line


class Trial:
    def __init__(self, exercise: Exercise, sandbox: Sandbox, uses_chance: bool) -> None:
        self.exercise, self.sandbox = exercise, sandbox
        self._each_draw = replace(exercise, judge_draws=None) if exercise.judge else exercise
        self._seeded = seeded if uses_chance else nullcontext
        self._overheads = [_CALL + len(repr(case)) // 3 for case in arguments(exercise)]
        self._most = [work // 30 for work in allowances(exercise)]  # hundreds will be tried
        self._needs = [0] * len(exercise.cases)  # the most work that a good run took, by case

    def run(
        self, function: Function, rank: int, patient: bool = False, old: Result | None = None
    ) -> Result:
        """Unless `patient`, a run much longer than the good ones is taken for endless."""
        allowed = self._most[rank] if patient else 6000 + 3 * self._needs[rank]
        exercise, calls = self.exercise, []
        with self._seeded():
            for _ in range(exercise.draws):
                start = self.sandbox.work
                try:
                    calls.append(self._call(function, rank, allowed))
                except (Exception, Stop, SystemExit) as error:
                    if isinstance(error, Stop):  # the same cost, however soon it was seen
                        self.sandbox.work = self.sandbox.max_work
                    return Result(0, (), _place(error))
                if patient:
                    self._needs[rank] = max(self._needs[rank], self.sandbox.work - start)
                if len(calls) == min(_FIRST_DRAWS, exercise.draws):  # hundreds may be to come
                    if old and old.score < _MANNER and old.first == [call[:2] for call in calls]:
                        return old
                    if (
                        exercise.draws > 1
                        and exercise.judge
                        and fault_in(self._each_draw, rank, calls)
                    ):
                        break
        first = [call[:2] for call in calls[:_FIRST_DRAWS]]
        fault = fault_in(exercise, rank, calls)
        if not fault:
            return Result(RIGHT, first)
        if fault.flaw not in (Flaw.VALUE, Flaw.EFFECT):
            return Result(_SCORES.get(fault.flaw, _MANNER), first)
        model, call = expected(exercise, rank), fault.call
        if fault.flaw is Flaw.EFFECT:
            return Result(0.2 + 0.6 * _likeness(model.after[0], call.after[0]), first)
        return Result(0.2 + 0.6 * _likeness(model.value, call.value, exercise.unordered), first)

    def glance(self, function: Function, rank: int) -> None:
        """Runs only the start of a long call, since a watched program is slow."""
        with self._seeded(), suppress(Exception, Stop, SystemExit):
            for _ in range(min(self.exercise.draws, _FIRST_DRAWS)):
                self._call(function, rank, 6000)

    def _call(self, function: Function, rank: int, allowed: int) -> Call:
        sandbox, given = self.sandbox, fresh(self.exercise.cases[rank])
        sandbox.work += self._overheads[rank]
        sandbox.start(allowed)
        value = function(*given)
        if isinstance(value, Iterator):
            value = [item for item, _ in zip(value, range(allowed), strict=False)]
        return outcome(value, given, "", sandbox.turns)


def _place(error: BaseException) -> tuple[str, int] | None:
    """The function and the line of a crash. An endless loop has none: it stops anywhere."""
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    own = [(name[1:-1], line) for name, line in frames if name[1:-1].isidentifier()]
    return own[-1] if own and not isinstance(error, Stop) else None


def _likeness(model: Any, got: Any, unordered: bool = False) -> float:
    """From 0 to 1: the share of `got` that is right."""
    if model == got:
        return 1
    if isinstance(model, dict) and isinstance(got, dict):
        right = sum(_likeness(model[key], got[key]) for key in model if key in got)
        return right / max(len(model | got), 1)
    is_bag = isinstance(model, set) or (unordered and isinstance(model, list | tuple))
    if is_bag and isinstance(got, list | tuple | set):
        a, b = set(map(frozen, model)), set(map(frozen, got))
        return 0.2 + 0.8 * len(a & b) / max(len(a | b), len(got), 1)
    texts = isinstance(model, str) and isinstance(got, str) and len(model) > 1
    if texts or (isinstance(model, list | tuple) and isinstance(got, list | tuple)):
        right = sum(map(_likeness, model, got)) / max(len(model), len(got), 1)
        return 0.1 + (0.2 if len(model) == len(got) else 0) + 0.7 * right
    if same(model, got):
        return 1
    if isinstance(model, int | float) and isinstance(got, int | float) and abs(got) < 1e9:
        return 0.1 + 0.5 / (1 + abs(got - model) / (abs(model) + 0.5)) ** 2
    return 0
