"""The course's versions: lent so that a lesson can go on, and never credited to the pupil."""

from collections.abc import Container
from functools import wraps
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from ..course import Course
from ..guard import Guarded
from ..guard.walk import names_used
from .model import Exercise, Function, Kit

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


def borrowed(exercise: Exercise, guarded: Guarded, replaced: Container[str]) -> str:
    """The name of the course's function that would do the exercise for the pupil, if any."""
    kit = exercise.kit
    allowed = {*kit.harmless, *kit.displays, *exercise.may_use, *exercise.lent}
    for function in guarded.functions:
        names = names_used(function.__code__)
        modules = _kit_modules(kit, function, names, replaced)
        if modules and (engines := names & {*kit.solves, exercise.name} - allowed):
            return min(engines)
        if barred := names.intersection(exercise.may_not_use):
            return min(barred)
        if modules and exercise.closed and (route := _route_to_references(kit, names, modules)):
            return route
    for value in filter(callable, guarded.named):
        name, home = getattr(value, "__name__", ""), str(getattr(value, "__module__", ""))
        if is_stand_in(value) or home.startswith(f"{kit.exercises}."):
            if name == exercise.name or (exercise.closed and name not in allowed):
                return name
        elif home.startswith(kit.engines) and name not in allowed:
            return name
    return ""


def _kit_modules(kit: Kit, function: Any, names: set[str], replaced: Container[str]) -> list[str]:
    """The kit's modules that a function imports, or finds among the notebook's names."""
    found = [function.__globals__.get(name) for name in names if name not in replaced]
    modules = [value.__name__ for value in found if isinstance(value, ModuleType)]
    modules += [value.address.partition(":")[0] for value in found if isinstance(value, Course)]
    return [name for name in (*names, *modules) if name.partition(".")[0] == kit.package]


def _route_to_references(kit: Kit, names: set[str], modules: list[str]) -> str:
    """The name through which a function could fetch a reference as it runs, if it uses one."""
    room = kit.exercises.rpartition(".")[0]  # which also holds the `Course`
    short = room.rpartition(".")[2]
    if any(module == room or module.startswith(kit.exercises) for module in modules):
        return short
    return min(names & {"au_besoin", short}, default="")
