"""`verifier`, `indice` and `au_besoin`."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from inspect import getdoc
from typing import Any

from .. import catalogue
from ..checker.check import Verdict, check
from ..checker.feedback import Feedback
from ..checker.loans import is_stand_in, own_version, stand_in
from ..checker.model import Exercise, Function
from ..checker.observe import observe
from ..common.errors import fail_under_test, plain_errors
from ..common.french import brief, suggestion
from ..common.message import HELP, NEUTRAL, Aside, Block, Code, Message
from . import tracebacks

File = str | os.PathLike[str] | None
_hints_given: Counter[str] = Counter()

tracebacks.install()


@plain_errors
def verifier(fonction: Function | str, fichier: File = None) -> Feedback:
    """Essaie votre fonction, et montre le plus petit essai qui échoue s'il y en a un.

    Donnez le nom de la fonction, sans parenthèses : verifier(ressemblance).
    `fichier` désigne un exercice ajouté par l'enseignant.
    """
    return Feedback(_check(*_find(fonction, fichier, _callers_names()))).show()


@plain_errors
def indice(fonction: Function | str, fichier: File = None) -> Message:
    """Donne un indice de plus à chaque appel, du coup de pouce au plan de la solution."""
    exercise, _ = _find(fonction, fichier, _callers_names())
    hints = exercise.hints
    if not hints:
        return Message(NEUTRAL, f"Il n'y a pas d'indice pour `{exercise.name}`.").show()
    _hints_given[exercise.name] = given = min(_hints_given[exercise.name] + 1, len(hints))
    blocks = [block for n, hint in enumerate(hints[:given], 1) for block in _hint(n, hint)]
    if given < len(hints):
        blocks.append(Aside("Exécutez à nouveau cette cellule pour obtenir l'indice suivant."))
    else:
        blocks.append(Aside("C'est le dernier. Vous pouvez aussi continuer, et revenir plus tard."))
    return Message(HELP, f"Indice {given} sur {len(hints)} pour `{exercise.name}`", blocks).show()


@plain_errors
def au_besoin(fonction: Function | str, fichier: File = None) -> Function:
    """Renvoie votre fonction si elle est juste, et sinon celle du cours, en le disant.

    ressemblance = au_besoin(ressemblance) permet de continuer la leçon.
    ressemblance = au_besoin("ressemblance") reprend une fonction d'une leçon précédente.
    """
    namespace = _callers_names()
    exercise, function = _find(fonction, fichier, namespace)
    own: Any = own_version(function)
    if own is None:
        summary = (getdoc(exercise.reference) or "").partition("\n")[0]
        Message(NEUTRAL, f"`{exercise.heading}`, version du cours. {summary}").show()
        return stand_in(exercise, None)
    verdict = _check(exercise, own)
    if verdict.passed:
        _warn_of_helpers(verdict, getattr(own, "__globals__", namespace))
        return own  # type: ignore[no-any-return]
    state = "juste" if verdict.written else "écrite"
    Message(
        NEUTRAL,
        f"Votre `{exercise.name}` n'est pas encore {state} : la suite utilise la version du "
        "cours. Pour reprendre la vôtre, exécutez à nouveau sa cellule.",
    ).show()
    return stand_in(exercise, own)


def _callers_names() -> dict[str, object]:
    return sys._getframe(3).f_globals  # past the public function and its `plain_errors`


def _check(exercise: Exercise, function: object) -> Verdict:
    verdict = check(exercise, partial(observe, exercise, function))
    if not verdict.passed:
        fail_under_test(Feedback(verdict))
    return verdict


def _warn_of_helpers(verdict: Verdict, namespace: Mapping[str, object]) -> None:
    for name in verdict.lent:
        helper, exercise = namespace.get(name), catalogue.find(name)
        if exercise and not is_stand_in(helper) and not _check(exercise, helper).passed:
            Message(
                NEUTRAL,
                f"Votre `{verdict.exercise.name}` est juste, mais elle appelle `{name}`, qui ne "
                f'l\'est pas encore. Pour continuer : `{name} = au_besoin("{name}")`.',
            ).show()


def _hint(rank: int, hint: str) -> Iterator[Block]:
    """A hint's lines after the first are an outline, whose indentation counts."""
    sentence, _, outline = hint.partition("\n")
    yield f"{rank}. {sentence}"
    if outline:
        yield Code(outline)


def _find(asked: object, file: File, namespace: Mapping[str, object]) -> tuple[Exercise, object]:
    """The exercise that `asked` names, and the pupil's function for it."""
    if isinstance(asked, str):
        names, function = [asked], namespace.get(asked)
    elif callable(asked):
        # A lambda or a renamed function goes by the variable that holds it.
        bound = [name for name, value in list(namespace.items()) if value is asked]
        names, function = [getattr(asked, "__name__", "?"), *bound], asked
    else:
        raise ValueError(
            f"Il faut une fonction, pas {brief(asked)}. Donnez son nom seul, sans parenthèses "
            "ni arguments, comme dans verifier(ressemblance)."
        )
    if file is not None:
        from ..checker.teacher import load

        return load(file, names, catalogue.named), function
    for name in names:
        if exercise := catalogue.find(name):
            return exercise, function
    known = [exercise.name for exercise in catalogue.everything()]
    raise ValueError(
        f"Aucun exercice ne s'appelle « {names[0]} ».{suggestion(names[0], known)} "
        "Gardez à la fonction le nom que lui donne l'énoncé."
    )
