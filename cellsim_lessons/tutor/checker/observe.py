"""Runs a function on an exercise's cases and records what it did, without judging it."""

import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from inspect import signature
from time import monotonic
from types import FunctionType
from typing import NamedTuple

from ...common.errors import PupilError
from ...common.french import number
from ..guard import Guarded
from ..guard.explain import ENDLESS
from ..guard.walk import globals_used
from ..notebook.stubs import is_stub
from . import signs
from .loans import borrowed, own_version
from .mistakes import common_mistakes
from .model import Call, Case, Exercise, Function, Kit
from .source import sources
from .values import fresh, has_shared_rows, is_shallow_copy, plain

SECONDS_PER_CALL = 2.0
SECONDS_IN_ALL = 15.0
TOO_SLOW = "trop lente"
# Each further case would take as long to end in the same way.
RUNAWAYS = (ENDLESS, TOO_SLOW, "MemoryError", "RecursionError")


class Observation(NamedTuple):
    """Plain data, so that one process can observe and another judge."""

    calls: Sequence[Sequence[Call]] = ()  # by case; cut short after an endless loop
    written: bool = True
    fits: bool = True  # it accepts the exercise's arguments
    borrowed: str = ""  # the kit's function that does the work in its place
    lent: tuple[str, ...] = ()  # the earlier exercises that it calls
    signs: tuple[str, ...] = ()  # those that its source shows, of the mistakes it may have made


def observe(exercise: Exercise, function: object, lend: bool = True) -> Observation:
    """With `lend`, the kit's versions stand in for the earlier exercises."""
    function = own_version(function)
    if not callable(function) or (
        isinstance(function, FunctionType) and is_stub(function.__code__)
    ):
        return Observation(written=False)
    lent = {exercise.name: function, **(exercise.lent if lend else {})}
    guarded = Guarded(function, SECONDS_PER_CALL, replacements(function, lent, exercise.kit))
    if name := borrowed(exercise, guarded, lent):
        return Observation(borrowed=name)
    if not _accepts(function, exercise.cases):
        return Observation(fits=False)
    used = {name for f in guarded.functions for name in globals_used(f.__code__)}
    trees = [source.tree for source in sources(function, lent).values()]
    mistakes = [*exercise.mistakes, *common_mistakes(exercise)]
    return Observation(
        record(guarded, exercise.cases, exercise.draws),
        lent=tuple(name for name in exercise.lent if name in used),
        signs=signs.read(trees, exercise.parameters, [m.sign for m in mistakes if m.sign]),
    )


def replacements(function: object, lent: Mapping[str, object], kit: Kit) -> dict[str, object]:
    """What stands in for the notebook's names while `function` is tried."""
    namespace = getattr(function, "__globals__", {})
    # Left in a function while debugging, these would show something at each of hundreds of calls.
    showing = {*kit.displays, "display"}
    muted = {name: _nothing for name in showing if _is_imported(namespace.get(name), namespace)}

    def au_besoin(asked: object, fichier: object = None) -> object:
        """Called by the function under check, the real one would start a check in the check."""
        return lent.get(asked, namespace.get(asked)) if isinstance(asked, str) else asked

    return {**lent, **muted, "au_besoin": au_besoin}


def record(guarded: Guarded, cases: Sequence[Case], draws: int) -> list[list[Call]]:
    by_case: list[list[Call]] = []
    deadline = monotonic() + SECONDS_IN_ALL
    with seeded():
        for case in cases:
            calls: list[Call] = []
            by_case.append(calls)
            while len(calls) < draws and not (calls and calls[-1].error):
                call = _call(guarded, case)
                if monotonic() > deadline and not call.error:
                    call = call._replace(error=_too_slow())
                calls.append(call)
                if call.error and call.error.kind in RUNAWAYS:
                    return by_case
    return by_case


def _call(guarded: Guarded, case: Case) -> Call:
    arguments = fresh(case)
    try:
        value = guarded(*arguments)
    except PupilError as error:
        # Without its traceback, which would keep all that the call allocated.
        bare = PupilError(*error.args)
        return Call(None, (), guarded.printed, bare)
    return outcome(value, arguments, guarded.printed, guarded.turns)


def outcome(value: object, arguments: Case, printed: str, turns: int) -> Call:
    shared = any(map(has_shared_rows, (value, *arguments)))
    after = tuple(map(plain, arguments))
    shallow = any(is_shallow_copy(value, argument) for argument in arguments)
    return Call(plain(value), after, printed, None, shared, turns, shallow)


@contextmanager
def seeded() -> Iterator[None]:
    """The same draws at every check, and the notebook's own chance left as it was."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(1971)
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(1971)
        yield


def _too_slow() -> PupilError:
    return PupilError(
        TOO_SLOW,
        f"Les essais ont été arrêtés après {number(SECONDS_IN_ALL)} s en tout. Cherchez un "
        "calcul refait inutilement dans une boucle, ou une pause oubliée.",
    )


def _accepts(function: Function, cases: Sequence[Case]) -> bool:
    try:
        parameters = signature(function)
    except (TypeError, ValueError):  # a built-in: its calls will tell
        return True
    try:
        for count in {len(case) for case in cases}:
            parameters.bind(*range(count))
    except TypeError:
        return False
    return True


def _is_imported(value: object, namespace: Mapping[str, object]) -> bool:
    return value is None or (
        callable(value) and getattr(value, "__globals__", None) is not namespace
    )


def _nothing(*args: object, **kwargs: object) -> None:
    pass
