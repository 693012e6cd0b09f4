"""The steps of the call that a check has seen fail."""

import os
from contextlib import suppress
from inspect import signature
from itertools import takewhile
from typing import Any

from ...common import limits
from ...common.errors import ENDLESS, TOO_SLOW, PupilError
from ...common.french import plural
from ...common.message import Block, Folded
from ...display.palette import NAMED, SET_COORDINATES, Coordinates
from .. import memory
from ..checker.chance import seeded
from ..checker.check import Verdict
from ..checker.fault import Fault, Flaw, expected
from ..checker.loans import own_version
from ..checker.model import Case, Exercise
from ..checker.observe import replacements
from ..checker.values import fresh, plain
from ..checker.work import weighed_engines
from ..guard import Guarded
from ..words import File
from .accesses import short
from .camera import GRID, shape_of
from .page import Look, Steps
from .recorder import Step
from .replay import replay, with_drawing


def folded_steps(verdict: Verdict, function: object, file: File) -> list[Block]:
    """What a wrong verdict opens on a click. Nothing, if the call cannot be replayed quickly."""
    fault = verdict.fault
    if not fault or (fault.call.error and fault.call.error.kind in (TOO_SLOW, "MemoryError")):
        return []
    try:
        steps = steps_of(verdict, function, fault, lend=True)
    except ValueError:  # its source is lost
        return []
    more = "" if file is None else f", fichier={os.fspath(file)!r}"
    in_text = f"Pour suivre cet essai ligne par ligne : pas_a_pas({verdict.exercise.name}{more})"
    return [Folded("Suivre cet essai pas à pas", [steps], [in_text])]


def steps_of(verdict: Verdict, function: object, fault: Fault, lend: bool) -> Steps:
    """Replays the call of `fault`, which is one of the verdict's."""
    exercise, error = verdict.exercise, fault.call.error
    own: Any = own_version(function)
    given = {exercise.name: own, **(exercise.lent if lend else {})}
    replace = weighed_engines(own, exercise.kit) | replacements(own, given, exercise.kit)
    made = (
        (case, call)
        for case, calls in zip(exercise.cases, verdict.calls, strict=False)
        for call in calls
    )
    case = exercise.cases[fault.rank]
    is_endless = error is not None and error.kind == ENDLESS
    with seeded():  # with the calls that came first, chance falls as it did in the check
        guarded = Guarded(own, replace=replace)
        for earlier, _ in takewhile(lambda pair: pair[1] is not fault.call, made):
            with suppress(PupilError):  # a pupil's tests are meant to fail on some cases
                guarded(*fresh(earlier))
        work = limits.WORK_REPLAYED if is_endless else limits.WORK_PER_CALL
        steps = replay(own, fresh(case), replace, work)
    if error and is_endless:
        steps[-1] = steps[-1]._replace(faults=[error.explanation])
    elif verdict.fault:
        steps[-1] = _with_the_fault(steps[-1], exercise, fault)
    return Steps(steps, look_of(exercise, case, [*signature(own).parameters]))


def _with_the_fault(last: Step, exercise: Exercise, fault: Fault) -> Step:
    words = fault.complaint
    if words is not None and not isinstance(words, str):
        words = f"Elle {words.name}."
    match fault.flaw:
        case Flaw.VALUE:
            value = expected(exercise, fault.rank).value
            last = with_drawing(last, "attendu", value)
            words = f"On attendait `{short(value, 120)}`."
        case Flaw.EFFECT:
            value = expected(exercise, fault.rank).after[0]
            last = with_drawing(last, "attendu", value)
            words = f"`{exercise.parameters[0]}` devrait maintenant valoir `{short(value, 120)}`."
        case Flaw.ALTERS:
            words = "Elle a modifié un argument, qui devait rester intact."
        case Flaw.SHARED_ROWS:
            words = "Plusieurs lignes de la grille sont une seule et même liste."
        case Flaw.DRAWS:
            words = f"Sur {plural(exercise.draws, 'appel')} comme celui-ci : {words}"
    return last._replace(faults=[*last.faults, words]) if words else last


def look_of(exercise: Exercise | None, arguments: Case, parameters: list[str]) -> Look:
    """A function that is no exercise takes the colours of the lesson, for its arguments."""
    met = [exercise] if exercise else reversed(memory.exercises.values())
    palette = next((one.palette for one in met if one.palette), "")
    has_grid = any(shape_of(plain(argument)) == GRID for argument in arguments)
    is_xy = exercise is not None and SET_COORDINATES.get(palette) is Coordinates.XY
    coloured = None if exercise and exercise.coloured_result else parameters
    return Look(NAMED.get(palette, ()), coloured, plane_is_xy=is_xy or not has_grid)
