"""Runs a function on an exercise's cases and records what it did, without judging it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import signature, unwrap
from types import FunctionType
from typing import NamedTuple

from ...common import limits
from ...common.errors import ENDLESS, TOO_SLOW, PupilError
from ...common.french import number
from ..guard import SLOW_OR_ENDLESS, Guarded
from ..guard.budget import Budget
from ..guard.walk import globals_used, reach
from ..notebook.stubs import gap_lines, is_stub
from . import signs
from .chance import seeded
from .facts import facts
from .finding import Suspect
from .forbidden import used_by
from .loans import allowed, barred, lent_in_a_trial, own_version
from .mistakes import common_mistakes
from .model import Call, Case, Exercise, Function, Kit
from .source import Source, source_of, sources
from .values import fresh, has_shared_rows, is_shallow_copy, plain
from .watch import watching
from .work import allowances, counted, weighed_engines

# After one of these errors the check ends, as each further case would take as long to fail.
RUNAWAYS = (ENDLESS, TOO_SLOW, "MemoryError", "RecursionError")
_TOO_SLOW = "Les essais ont été arrêtés après {} s de calcul en tout. " + SLOW_OR_ENDLESS


class Observation(NamedTuple):
    """Plain data, so that one process can observe and another judge."""

    calls: Sequence[Sequence[Call]] = ()  # by case; cut short after an endless loop
    written: bool = True
    fits: bool = True  # it accepts the exercise's arguments
    borrowed: str = ""  # the kit's function that does the work in its place
    lent: tuple[str, ...] = ()  # the earlier exercises that it calls
    signs: tuple[str, ...] = ()  # the signs of mistakes that its source shows
    gaps: tuple[str, ...] = ()  # its lines that still hold a `...`, each after its number
    facts: tuple[Suspect, ...] = ()  # what is wrong at sight
    forbidden: str = ""  # what it uses of the teacher's INTERDITS, and where


def observe(exercise: Exercise, function: object, lend: bool = True) -> Observation:
    """Tries `function`. With `lend`, the course's versions stand in for earlier exercises."""
    function = own_version(function)
    if not callable(function):
        return Observation(written=False)
    source = source_of(unwrap(function))
    if isinstance(function, FunctionType) and is_stub(function.__code__, source and source.tree):
        return Observation(written=False)
    given = {exercise.name: function, **(lent_in_a_trial(exercise) if lend else {})}
    replaced = replacements(function, given, exercise.kit)
    del replaced["au_besoin"]  # under a watch, the real one lends at once
    guarded = Guarded(function, replace=replaced)
    if name := barred(exercise, guarded, given):
        return Observation(borrowed=name)
    if not accepts(function, exercise.cases):
        return Observation(fits=False)
    used = {name for f in guarded.functions for name in globals_used(f.__code__)}
    found = sources(function, given)
    trees = [one.tree for one in found.values()]
    wanted = [one.sign for one in (*exercise.mistakes, *common_mistakes(exercise)) if one.sign]
    if len(found) == len(guarded.functions):  # else what it seems to lack may be in a helper
        wanted += [one.sign for one in exercise.oversights]
    breach = used_by(function, exercise.forbidden, {exercise.name, *exercise.lent})
    # Only now, since a stand-in would have hidden an engine from `barred`.
    if engines := weighed_engines(function, exercise.kit):
        guarded = Guarded(function, replace=engines | replaced)
    work = allowances(exercise)
    passed = {value for case in exercise.cases for value in case if callable(value)}
    spared = [part for value in passed for part in reach([value]).values if callable(part)]
    with watching(exercise.kit, allowed(exercise, function), spared) as watch:
        calls = record(guarded, exercise.cases, exercise.draws, work)
    if watch.borrowed:
        return Observation(borrowed=watch.borrowed)
    return Observation(
        calls,
        lent=tuple(name for name in exercise.lent if name in used),
        signs=signs.read(trees, exercise.parameters, wanted),
        gaps=_gaps(source) if source else (),
        facts=facts(found, exercise),
        forbidden=breach.explanation if breach else "",
    )


def _gaps(source: Source) -> tuple[str, ...]:
    return tuple(f"{line:>2}  {source.line(line)}" for line in gap_lines(source.tree))


def replacements(function: object, given: Mapping[str, object], kit: Kit) -> dict[str, object]:
    """What stands in for the notebook's names while `function` is tried."""
    namespace = getattr(function, "__globals__", {})
    # Left in a function while debugging, these would show something at each of hundreds of calls.
    showing = {*kit.displays, "display"}
    muted = {name: nothing for name in showing if _is_imported(namespace.get(name), namespace)}

    given = {name: counted(value, kit) for name, value in given.items()}

    def au_besoin(asked: object, fichier: object = None) -> object:
        """Replaces the real one, which would start a check inside this call."""
        return given.get(asked, namespace.get(asked)) if isinstance(asked, str) else asked

    return {**given, **muted, "au_besoin": au_besoin}


def record(
    guarded: Guarded, cases: Sequence[Case], draws: int, work: Sequence[int] = ()
) -> list[list[Call]]:
    """The calls of each case. `work` is what one call may do, by case, if not the guard's own."""
    by_case: list[list[Call]] = []
    budget = Budget(limits.SECONDS_PER_CHECK)
    with seeded():
        for rank, case in enumerate(cases):
            if work:
                guarded.work = work[rank]
            calls: list[Call] = []
            by_case.append(calls)
            while len(calls) < draws and not (calls and calls[-1].error):
                call = _call(guarded, case)
                if budget.is_late() and not call.error:
                    why = _TOO_SLOW.format(number(budget.seconds))
                    call = call._replace(error=PupilError(TOO_SLOW, why))
                calls.append(call)
                if call.error and call.error.kind in RUNAWAYS:
                    return by_case
    return by_case


def _call(guarded: Guarded, case: Case) -> Call:
    arguments = fresh(case)
    try:
        value = guarded(*arguments)
    except PupilError as error:
        # A copy has no traceback, which would keep all that the call allocated.
        return Call(None, (), guarded.printed, replace(error))
    return outcome(value, arguments, guarded.printed, guarded.turns)


def outcome(value: object, arguments: Case, printed: str, turns: int) -> Call:
    shared = any(map(has_shared_rows, (value, *arguments)))
    after = tuple(map(plain, arguments))
    shallow = any(is_shallow_copy(value, argument) for argument in arguments)
    return Call(plain(value), after, printed, None, shared, turns, shallow)


def accepts(function: Function, cases: Sequence[Case]) -> bool:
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


def nothing(*args: object, **kwargs: object) -> None:
    pass
