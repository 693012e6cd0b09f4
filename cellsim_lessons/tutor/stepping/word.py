"""`pas_a_pas`: which call to replay, and what to say around it."""

from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from inspect import signature, unwrap
from typing import Any

from ...common import limits
from ...common.errors import plain_errors
from ...common.french import brief
from ...common.message import HELP, Aside, Block, Code, Message
from .. import memory
from ..checker.check import check
from ..checker.failing_case import call_text
from ..checker.fault import Fault, Flaw
from ..checker.feedback import Feedback
from ..checker.loans import is_stand_in, own_version
from ..checker.model import Case, Exercise, Function
from ..checker.observe import accepts, observe, replacements
from ..coach import exercise_for, outdated_notice
from ..guard.walk import is_library
from ..words import File, callers_names, request_of
from .accesses import short
from .failure import look_of, steps_of
from .page import Steps
from .replay import replay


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
    look = look_of(exercise, arguments, [*signature(own).parameters])
    in_place_of_loan = {name: own} if own is not function else {}
    replace = replacements(own, in_place_of_loan, memory.course.kit)
    steps = replay(own, arguments, replace, limits.WORK_STEPPED)
    return Message(HELP, f"`{name}`, pas à pas", [*blocks, Steps(steps, look)])


def _smallest_failure(exercise: Exercise, function: object) -> Message:
    observed = cache(partial(observe, exercise, function))
    verdict = check(exercise, observed)
    if not verdict.passed and not verdict.fault:  # there is no call to replay
        return Feedback(verdict)
    lend = bool(verdict.fault or verdict.lent)
    calls = observed(lend).calls
    fault = verdict.fault or Fault(0, calls[0][0], Flaw.VALUE)
    steps = steps_of(verdict._replace(calls=calls), function, fault, lend)
    which = "le plus petit essai qui échoue" if verdict.fault else "elle est juste, voici un essai"
    blocks: list[Block] = [Code(call_text(exercise, fault)), steps]
    return Message(HELP, f"`{exercise.name}`, pas à pas : {which}", blocks)
