"""How much work a call may do, and copies of the course's functions that count theirs."""

from functools import lru_cache
from types import FunctionType
from typing import Any

from ...common import limits
from ..guard.budget import Budget
from ..guard.rewrite import with_ticks
from ..guard.walk import globals_used
from .chance import seeded
from .model import Exercise, Kit
from .values import fresh

_copies: dict[FunctionType, FunctionType] = {}


def counted(function: Any, kit: Kit) -> Any:
    """A reference or one of its helpers, ticking the running `Budget`. Other values are kept."""
    if not isinstance(function, FunctionType) or function.__closure__:
        return function
    if not str(function.__module__).startswith(f"{kit.exercises}."):
        return function
    if function not in _copies:
        code = with_ticks(function.__code__, own=0) or function.__code__
        names = dict(function.__globals__)
        _copies[function] = copy = FunctionType(code, names, None, function.__defaults__)
        copy.__kwdefaults__ = function.__kwdefaults__
        for name in globals_used(code) & names.keys():
            names[name] = counted(names[name], kit)
    return _copies[function]


def allowances(exercise: Exercise) -> list[int]:
    """For each case, the work after which a call is taken to have no end."""
    if not exercise.lesson or exercise.judge_all:
        # A teacher's reference may be sealed, or do with a formula what takes a pupil a loop.
        return [limits.WORK_PER_CALL] * len(exercise.cases)
    return [limits.WORK_AT_LEAST + limits.TIMES_THE_REFERENCE * one for one in needs(exercise)]


@lru_cache(maxsize=128)
def needs(exercise: Exercise) -> list[int]:
    """The work of the reference on each case."""
    reference, found = counted(exercise.reference, exercise.kit), []
    with seeded():
        for case in exercise.cases:
            budget = Budget()
            with budget:
                reference(*fresh(case))
            found.append(budget.work)
    return found
