"""The course's versions: lent so that a lesson can go on, and never credited to the pupil."""

from collections.abc import Container, Iterable, Iterator
from functools import wraps
from inspect import unwrap
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from ..guard import Guarded
from ..guard.walk import names_used
from .model import Exercise, Function, Kit
from .watch import is_the_courses, loaded, runs

_REPLACED: WeakKeyDictionary[Function, object] = WeakKeyDictionary()


def stand_in(exercise: Exercise, replaced: object) -> Function:
    """The reference, remembering the pupil's function whose name it takes."""

    @wraps(exercise.reference)
    def lent(*args: Any, **kwargs: Any) -> Any:
        runs(exercise.name)
        return exercise.reference(*args, **kwargs)

    _REPLACED[lent] = own_version(replaced)
    return lent


def is_stand_in(function: object) -> bool:
    return any(function is lent for lent in list(_REPLACED))


def own_version(function: Any) -> object:
    """The pupil's function behind a stand-in (None if there was none), or `function` itself."""
    return _REPLACED[function] if is_stand_in(function) else function


def later(exercise: Exercise, names: Iterable[str]) -> list[str]:
    """Those of these exercises that the course sets after this one, and so may build on it."""
    earlier = set(_earlier(exercise))
    return [name for name in names if name not in earlier] if exercise.lesson else []


def lent_in_a_trial(exercise: Exercise) -> dict[str, Function]:
    """A test lists its loans for all of its exercises at once."""
    too_late = later(exercise, exercise.lent) if exercise.closed else []
    return {name: one for name, one in exercise.lent.items() if name not in too_late}


def allowed(exercise: Exercise, function: Function) -> set[str]:
    """The names of the course's references that an answer may run."""
    names = set(lent_in_a_trial(exercise))
    if not exercise.closed:
        names.update(_earlier(exercise) if exercise.lesson else _on_loan(function, exercise.kit))
    return names - {exercise.name, *exercise.may_not_use}


def _earlier(exercise: Exercise) -> Iterator[str]:
    """Loading a lesson loads all those before it."""
    for module in loaded(exercise.kit):
        for other in getattr(module, "EXERCISES", ()):
            if other.name == exercise.name:
                return
            yield other.name


def _on_loan(function: Function, kit: Kit) -> Iterator[str]:
    """What the notebook borrows in the open: a teacher's exercise has no place in the course."""
    for name, value in [*getattr(unwrap(function), "__globals__", {}).items()]:
        is_a_loan = isinstance(value, FunctionType) and value in _REPLACED
        if is_a_loan and value.__name__ == name and is_the_courses(unwrap(value), kit):
            yield name


def barred(exercise: Exercise, guarded: Guarded, replaced: Container[str]) -> str:
    """The name of an engine of the kit, or of an earlier exercise, that would do the work."""
    kit = exercise.kit
    permitted = {*kit.harmless, *kit.displays, *exercise.may_use, *exercise.lent}
    for function in guarded.functions:
        if is_the_courses(function, kit) and function.__name__ not in allowed(exercise, function):
            return function.__name__  # the guard would take it for the pupil's, and hide its run
        names = names_used(function.__code__)
        if (engines := names & kit.solves - permitted) and _imports(kit, function, names, replaced):
            return min(engines)
        if earlier := names.intersection(exercise.may_not_use):
            return min(earlier)
    for value in filter(callable, guarded.named):
        name, home = getattr(value, "__name__", ""), str(getattr(value, "__module__", ""))
        if home.startswith(kit.engines) and name not in permitted:
            return name
    return ""


def _imports(kit: Kit, function: Any, names: set[str], replaced: Container[str]) -> bool:
    """Whether a function imports a module of the kit, or finds one among the notebook's names."""
    found = [function.__globals__.get(name) for name in names if name not in replaced]
    modules = [value.__name__ for value in found if isinstance(value, ModuleType)]
    return any(name.partition(".")[0] == kit.package for name in (*names, *modules))
