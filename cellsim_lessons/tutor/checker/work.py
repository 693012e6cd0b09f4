"""How much work a call may do, and copies of the course's functions that count theirs."""

import builtins
from functools import lru_cache, wraps
from types import FunctionType
from typing import Any

from ...common import limits
from ..guard.budget import TICK, Budget
from ..guard.rewrite import with_ticks
from ..guard.walk import globals_used, reach
from .chance import seeded
from .model import Exercise, Function, Kit
from .values import fresh

_ENGINE_CALL = 500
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


def weighed_engines(function: object, kit: Kit) -> dict[str, object]:
    """Stand-ins for the kit's engines that `function` calls, as these do not count their work."""
    return {
        name: _weighed(value, weight_of(value, kit))
        for name, value in reach(function).names.items()
        if isinstance(value, FunctionType) and str(value.__module__).startswith(kit.engines)
        if value.__name__ not in kit.displays
    }


def weight_of(engine: FunctionType, kit: Kit) -> int:
    return kit.slow.get(engine.__name__, _ENGINE_CALL)


def _weighed(engine: FunctionType, weight: int) -> Function:
    @wraps(engine)
    def weighed(*args: Any, **kwargs: Any) -> Any:
        getattr(builtins, TICK)(weight, 0)
        return engine(*args, **kwargs)

    return weighed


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
