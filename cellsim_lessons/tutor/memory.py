"""What the tutor remembers until the kernel restarts.

Python keeps a function after its cell has been broken, renamed or deleted. Such a function is
*outdated*: it may no longer be on the screen, so no verdict is about it. What happened to its cell
is recorded, and the pupil is told that instead.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache, partial
from inspect import unwrap
from types import FunctionType
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from ..common.errors import PupilError
from .checker.check import check
from .checker.loans import own_version
from .checker.model import Exercise
from .checker.observe import observe
from .course import Course
from .guard.snapshot import snapshot
from .guard.walk import reach


class State(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNWRITTEN = auto()
    UNTRIED = auto()  # the module of a handout has no cases for what it only lends
    # In the other states, there is no function to try.
    NOT_RUN = auto()
    OVERWRITTEN = auto()  # its name now holds a number, a list…
    BROKEN = auto()  # its cell stopped before defining it
    DROPPED = auto()  # its cell ran again, and did not define it
    REMOVED = auto()  # its cell was cut or deleted. The page never says that this was undone.


class Outdated(NamedTuple):
    name: str  # of an exercise, or of a helper of its own
    state: State
    error: PupilError | None = None  # what broke its cell


NO_HINTS = "SANS_INDICES"  # handouts store this name

course = cast(Course, None)  # `start` sets it
exercises: dict[str, Exercise] = {}  # those that the pupil has met, and those that they may call
verified: set[str] = set()  # given to `verifier`
lendable: set[str] = set()  # given to `au_besoin`
forbidden: dict[str, tuple[str, ...]] = {}  # by exercise, the last `interdits` of `verifier`
defined_by: dict[str, set[str]] = {}  # by cell id, the functions that its last run tried to define
_homes: WeakKeyDictionary[FunctionType, str | None] = WeakKeyDictionary()  # their cells' ids
_outdated: WeakKeyDictionary[FunctionType, Outdated] = WeakKeyDictionary()
_right: dict[Exercise, object] = {}  # the `_version` of each answer that passed


def exam_exercises(names: Mapping[str, object]) -> list[str]:
    """The exercises of a test, which its notebook lists. The course must not speak for them."""
    listed = names.get("CONTROLE")
    return listed if isinstance(listed, list) else []


def gives_hints(names: Mapping[str, object]) -> bool:
    """A test has none, nor has a notebook that was handed out with `--sans-indices`."""
    return not exam_exercises(names) and names.get(NO_HINTS) is not True


def meet(exercise: Exercise) -> None:
    """From now on, the tutor watches the cells that call this exercise or those before it."""
    exercises.update({name: course.named(name) for name in exercise.lent})
    exercises[exercise.name] = exercise


def as_set(exercise: Exercise) -> Exercise:
    """The exercise with the words that its cell forbids, so that every word judges it alike."""
    words = forbidden.get(exercise.name)
    return _forbidding(exercise, words) if words else exercise


@lru_cache(maxsize=128)  # exercises are compared by identity
def _forbidding(exercise: Exercise, words: tuple[str, ...]) -> Exercise:
    return replace(exercise, forbidden=(*exercise.forbidden, *words))


def pupils_function(value: object) -> FunctionType | None:
    """The function that the pupil wrote, behind a loan or a decorator."""
    own = own_version(value)
    inner = unwrap(own) if callable(own) else None
    return inner if isinstance(inner, FunctionType) else None


def functions_of(cell_id: str | None) -> list[FunctionType]:
    return [function for function, home in list(_homes.items()) if home and home == cell_id]


def outdate(values: Iterable[object], why: State) -> None:
    for function in filter(None, map(pupils_function, values)):
        _outdated[function] = Outdated(function.__name__, why)


def record_failure(values: Iterable[object], cell_id: str | None, error: PupilError) -> None:
    """Of these functions, those that a failed cell has left outdated now wait for that cell."""
    for function in filter(None, map(pupils_function, values)):
        if function in _outdated:
            _outdated[function] = Outdated(function.__name__, State.BROKEN, error)
            _homes[function] = cell_id


def record_cell(values: Iterable[object], cell_id: str | None) -> None:
    """Records the cell that has just defined these functions."""
    for function in filter(None, map(pupils_function, values)):
        _homes.setdefault(function, cell_id)


def is_from_an_earlier_cell(value: object) -> bool:
    function = pupils_function(value)
    return function is not None and function in _homes


def outdated(exercise: Exercise, function: object) -> Outdated | None:
    """What happened to `function` or to a helper of its own, if it is outdated."""
    return next((_outdated[f] for f in _parts(exercise, function) if f in _outdated), None)


def absence(value: object) -> State:
    """The state of an exercise whose name holds this value, which is not a function."""
    return State.NOT_RUN if value is None else State.OVERWRITTEN


def record_verdict(exercise: Exercise, function: object, passed: bool) -> None:
    _right.pop(exercise, None)
    if passed and _parts(exercise, function):
        _right[exercise] = _version(exercise, function)


def state(exercise: Exercise, function: object) -> State:
    """An answer that was found right is not tried again until it changes."""
    if not callable(own := own_version(function)):
        return absence(own)
    if lost := outdated(exercise, function):
        return lost.state
    if not exercise.cases:
        return State.UNTRIED
    exercise = as_set(exercise)
    if exercise in _right and _right[exercise] == _version(exercise, function):
        return State.RIGHT
    verdict = check(exercise, partial(observe, exercise, function))
    record_verdict(exercise, function, verdict.passed)
    if verdict.passed:
        return State.RIGHT
    return State.WRONG if verdict.written else State.UNWRITTEN


def _version(exercise: Exercise, function: object) -> object:
    """It changes with the function, with its own helpers and with the variables that they read."""
    own = own_version(function)
    digest, _ = snapshot(own, {**exercise.lent, exercise.name: own})
    return _parts(exercise, function), digest


def _parts(exercise: Exercise, function: object) -> list[FunctionType]:
    """The pupil's function and its helpers, without the exercises that a check lends."""
    return reach(own_version(function), {exercise.name, *exercise.lent}).functions
