"""The kit's versions: lent so that a lesson can go on, and never credited to the pupil."""

from collections.abc import Container
from functools import wraps
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from ... import names_that
from ..guard import Guarded
from ..guard.walk import names_used
from .model import Exercise, Function

_KIT = __name__.partition(".")[0]
_SOLVERS = tuple(f"{_KIT}.{room}" for room in ("life", "schelling", "course.vocabulary"))
_CATALOGUE = f"{_KIT}.course.exercises"
_ENGINES = names_that("solves") | {"City", "Rule", "Universe", "evolve"}
_HARMLESS = names_that("harmless") | names_that("displays")
_REPLACED: WeakKeyDictionary[Function, object] = WeakKeyDictionary()


def stand_in(exercise: Exercise, replaced: object) -> Function:
    """The reference, remembering the pupil's function whose name it takes."""

    @wraps(exercise.reference)
    def lent(*args: Any, **kwargs: Any) -> Any:
        return exercise.reference(*args, **kwargs)

    _REPLACED[lent] = own_version(replaced)
    return lent


def is_stand_in(function: object) -> bool:
    return any(function is lent for lent in list(_REPLACED))


def own_version(function: Any) -> object:
    """The pupil's function behind a stand-in (None if there was none), or `function` itself."""
    return _REPLACED[function] if is_stand_in(function) else function


def borrowed(exercise: Exercise, guarded: Guarded, lent: Container[str]) -> str:
    """The name of the kit's function that would do the exercise for the pupil, if any."""
    allowed = {*_HARMLESS, *exercise.may_use, *exercise.lent}
    for function in guarded.functions:
        names = names_used(function.__code__)
        found = [function.__globals__.get(name) for name in names if name not in lent]
        modules = [value.__name__ for value in found if isinstance(value, ModuleType)]
        engines = names & (_ENGINES | {exercise.name}) - allowed
        if engines and any(name.partition(".")[0] == _KIT for name in (*names, *modules)):
            return min(engines)
        if barred := names.intersection(exercise.may_not_use):
            return min(barred)
        if exercise.closed and (route := _route_to_the_course(names, modules)):
            return route
    for value in filter(callable, guarded.named):
        name, home = getattr(value, "__name__", ""), str(getattr(value, "__module__", ""))
        if is_stand_in(value) or home.startswith(_CATALOGUE):
            if name == exercise.name or (exercise.closed and name not in allowed):
                return name
        elif home.startswith(_SOLVERS) and name not in allowed:
            return name
    return ""


def _route_to_the_course(names: set[str], modules: list[str]) -> str:
    """How a function's own body could fetch a reference, which no name of the notebook holds."""
    homes = [name for name in (*names, *modules) if name.partition(".")[0] == _KIT]
    if any(home.startswith(_CATALOGUE) for home in homes):
        return "catalogue"
    return min(names & {"au_besoin", "course"}, default="") if homes else ""
