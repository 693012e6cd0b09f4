"""`pas_a_pas`: which call to replay, and what to say around it."""

from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from inspect import signature, unwrap
from itertools import takewhile
from typing import Any

from ...common.errors import PupilError, plain_errors
from ...common.french import brief, plural
from ...common.message import HELP, Aside, Block, Code, Message
from ...display.palette import NAMED, SET_COORDINATES, Coordinates
from .. import memory
from ..checker.check import check
from ..checker.failing_case import call_text
from ..checker.fault import Fault, Flaw, expected
from ..checker.feedback import Feedback
from ..checker.loans import is_stand_in, own_version
from ..checker.model import Case, Exercise, Function
from ..checker.observe import accepts, observe, replacements, seeded
from ..checker.values import fresh, plain
from ..coach import exercise_for, outdated_notice
from ..guard import Guarded
from ..guard.walk import is_library
from ..words import File, callers_names, request_of
from .accesses import short
from .camera import GRID, shape_of
from .page import Look, Steps
from .recorder import Step
from .replay import replay, with_drawing


@plain_errors
def pas_a_pas(fonction: Function | str, *arguments: object, fichier: File = None) -> Message:
    """Rejoue un appel ligne par ligne, avec ses variables et les cases lues ou écrites.

    pas_a_pas(voisines) rejoue le plus petit essai qui échoue.
    pas_a_pas(voisines, grille, 0, 2) rejoue voisines(grille, 0, 2), sur une copie des arguments.
    `fichier` désigne un exercice ajouté par l'enseignant.
    """
    names = callers_names()
    function: Any = names.get(fonction) if isinstance(fonction, str) else fonction
    if not callable(function) and (arguments or not isinstance(fonction, str)):
        raise ValueError(
            f"Il faut une fonction, pas {brief(fonction)}. Donnez son nom seul, puis ses "
            "arguments s'il y a lieu : pas_a_pas(voisines, grille, 0, 2)."
        )
    try:
        exercise = exercise_for(request_of(fonction, fichier, names))
    except ValueError:
        if fichier is not None or not callable(function):
            raise
        return _any_call(function, arguments, None).show()
    if (notice := outdated_notice(exercise, function)) is not None:
        return notice.show()
    if arguments:
        return _any_call(function, arguments, exercise).show()
    return _smallest_failure(exercise, function).show()


def _any_call(function: Function, arguments: Case, exercise: Exercise | None) -> Message:
    name, own = getattr(function, "__name__", "f"), own_version(function)
    code = getattr(unwrap(own), "__code__", None) if callable(own) else None
    if not callable(own) or code is None or is_library(code.co_filename):
        raise ValueError(
            f"pas_a_pas suit les fonctions que vous avez écrites avec def, et « {name} » n'en est "
            "pas une."
        )
    if not accepts(own, [arguments]):
        wanted = ", ".join([name, *signature(own).parameters])
        file = " Pour un exercice de votre enseignant, ajoutez plutôt fichier=…"
        raise ValueError(
            f"Donnez les arguments de « {name} » après son nom : pas_a_pas({wanted}). Il y en a "
            f"ici {len(arguments)}.{'' if arguments else file}"
        )
    blocks: list[Block] = [Code(f"{name}({', '.join(short(one, 100) for one in arguments)})")]
    if is_stand_in(function):
        blocks.append(Aside("C'est votre version qui est rejouée, et non celle du cours."))
    with suppress(TypeError):  # such as an open file, which cannot be copied
        arguments = deepcopy(arguments)
    look = _look(exercise, arguments, [*signature(own).parameters])
    in_place_of_loan = {name: own} if own is not function else {}
    steps = replay(own, arguments, replacements(own, in_place_of_loan, memory.course.kit))
    return Message(HELP, f"`{name}`, pas à pas", [*blocks, Steps(steps, look)])


def _smallest_failure(exercise: Exercise, function: object) -> Message:
    observed = cache(partial(observe, exercise, function))
    verdict = check(exercise, observed)
    if not verdict.passed and not verdict.fault:  # there is no call to replay
        return Feedback(verdict)
    lend = bool(verdict.fault or verdict.lent)
    calls = observed(lend).calls
    fault = verdict.fault or Fault(0, calls[0][0], Flaw.VALUE)
    own: Any = own_version(function)
    given = {exercise.name: own, **(exercise.lent if lend else {})}
    replace = replacements(own, given, exercise.kit)
    made = (
        (case, call) for case, some in zip(exercise.cases, calls, strict=False) for call in some
    )
    with seeded():  # with the calls that came first, chance falls as it did in the check
        guarded = Guarded(own, replace=replace)
        for case, _ in takewhile(lambda pair: pair[1] is not fault.call, made):
            with suppress(PupilError):  # a pupil's tests are meant to fail on some cases
                guarded(*fresh(case))
        steps = replay(own, fresh(exercise.cases[fault.rank]), replace)
    if verdict.fault:
        steps[-1] = _with_the_fault(steps[-1], exercise, fault)
    look = _look(exercise, exercise.cases[fault.rank], [*signature(own).parameters])
    which = "le plus petit essai qui échoue" if verdict.fault else "elle est juste, voici un essai"
    blocks: list[Block] = [Code(call_text(exercise, fault)), Steps(steps, look)]
    return Message(HELP, f"`{exercise.name}`, pas à pas : {which}", blocks)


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


def _look(exercise: Exercise | None, arguments: Case, parameters: list[str]) -> Look:
    """A function that is no exercise takes the colours of the lesson, for its arguments."""
    met = [exercise] if exercise else reversed(memory.exercises.values())
    palette = next((one.palette for one in met if one.palette), "")
    has_grid = any(shape_of(plain(argument)) == GRID for argument in arguments)
    is_xy = exercise is not None and SET_COORDINATES.get(palette) is Coordinates.XY
    coloured = None if exercise and exercise.coloured_result else parameters
    return Look(NAMED.get(palette, ()), coloured, plane_is_xy=is_xy or not has_grid)
