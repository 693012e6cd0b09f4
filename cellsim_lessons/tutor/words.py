"""`verifier`, `indice` and `au_besoin`."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from inspect import getdoc
from typing import Any

from ..common.errors import fail_under_test, plain_errors
from ..common.french import brief, suggestion
from ..common.message import HELP, NEUTRAL, Aside, Block, Code, Folded, Message
from ..common.notebook import IN_BROWSER, basthon_console, shell
from ..course import exercises as catalogue
from . import hints, lending, memory, stepping
from .checker.check import check
from .checker.feedback import Feedback
from .checker.loans import own_version, stand_in
from .checker.model import Exercise, Function
from .checker.observe import observe
from .checker.repair import search
from .checker.sealed import file_name
from .hosts import basthon, watch
from .hosts import ipython as kernel

File = str | os.PathLike[str] | None
_hints_given: Counter[str] = Counter()

kernel.load_ipython_extension(shell())
if basthon_console():
    basthon.equip(basthon_console())
if IN_BROWSER:
    watch.install()


class _Unfinished(Feedback):
    """Le résultat d'une vérification, pour une fonction qu'il reste à écrire."""

    def __init__(self, name: str, why: str, *blocks: Block) -> None:
        self.reussi = False
        Message.__init__(self, NEUTRAL, f"`{name}` n'est pas encore écrite{why}", blocks)


@plain_errors
def verifier(fonction: Function | str, fichier: File = None, *, indices: bool = True) -> Feedback:
    """Essaie votre fonction, et montre le plus petit essai qui échoue s'il y en a un.

    Donnez le nom de la fonction, sans parenthèses : verifier(ressemblance).
    `fichier` désigne un exercice ajouté par l'enseignant.
    Avec indices=False, aucun indice n'est proposé.
    """
    names = callers_names()
    exercise, function = find(fonction, fichier, names)
    memory.meet(exercise)
    memory.verified.add(exercise.name)
    # Tests that are only too weak have no failing call to replay.
    offer = () if exercise.judge_all else stepping.offer(exercise.name, fichier, names)
    feedback = _feedback(exercise, function, offer)
    if not feedback.reussi:
        fail_under_test(feedback)
        feedback.add(*hints.unfolding(exercise) if indices and not memory.examined(names) else ())
    return feedback.show()


def outdated_notice(exercise: Exercise, function: object) -> Feedback | None:
    if not (lost := memory.outdated(exercise, function)):
        return None
    return _Unfinished(
        lost.__name__,
        " pour Python : sa cellule a changé, et ne la définit plus. Corrigez l'erreur signalée "
        f"sous cette cellule, ou rétablissez sa ligne `def {lost.__name__}(…):`, puis "
        "exécutez-la à nouveau.",
    )


def _feedback(exercise: Exercise, function: object, offer: Iterable[Block]) -> Feedback:
    if (notice := outdated_notice(exercise, function)) is not None:
        return notice
    verdict = check(
        exercise, partial(observe, exercise, function), partial(search, exercise, function)
    )
    memory.note(exercise, function, verdict.passed)
    feedback = Feedback(verdict)
    if not verdict.written:
        return feedback
    if not verdict.passed and (gaps := [*hints.gaps_left(function)]):
        lines = "\n".join(f"{rank:>2}  {text}" for rank, text in gaps)
        return _Unfinished(
            exercise.name, " en entier : il reste des `...` à remplacer.", Code(lines)
        )
    if verdict.fault and not exercise.exam:
        feedback.add(*offer)
    # The kernel cannot see a cell that was edited and not run.
    if memory.is_from_an_earlier_cell(function) and (source := hints.source_of(function)):
        summary = "Vous l'avez modifiée ? Exécutez d'abord sa cellule. Voir le code vérifié"
        feedback.add(Folded(summary, [Code(source)]))
    return feedback


@plain_errors
def indice(fonction: Function | str, fichier: File = None) -> Message:
    """Donne un indice de plus à chaque appel, du coup de pouce à la fonction à compléter."""
    names = callers_names()
    exercise, _ = find(fonction, fichier, names)
    known = [] if memory.examined(names) else hints.hints_of(exercise)
    if not known:
        return Message(NEUTRAL, f"Il n'y a pas d'indice pour `{exercise.name}`.").show()
    _hints_given[exercise.name] = given = min(_hints_given[exercise.name] + 1, len(known))
    blocks: list[Block] = []
    for rank, (sentence, *outline) in enumerate(known[:given], 1):
        blocks += [f"{rank}. {sentence}", *outline]
    if given < len(known):
        blocks.append(Aside("Exécutez à nouveau cette cellule pour obtenir l'indice suivant."))
    else:
        blocks.append(Aside("C'est le dernier. Vous pouvez aussi continuer, et revenir plus tard."))
    return Message(HELP, f"Indice {given} sur {len(known)} pour `{exercise.name}`", blocks).show()


@plain_errors
def au_besoin(fonction: Function | str, fichier: File = None) -> Function:
    """Renvoie votre fonction si elle est juste, et sinon celle du cours, en le disant.

    ressemblance = au_besoin(ressemblance) permet de continuer la leçon.
    ressemblance = au_besoin("ressemblance") reprend une fonction d'une leçon précédente.
    """
    names = callers_names()
    exercise, function = find(fonction, fichier, names)
    # Another function of the course could be the answer under another name.
    set_here = [find(name, None, names)[0] for name in memory.examined(names)]
    if exercise.exam or (set_here and not any(exercise.name in one.lent for one in set_here)):
        raise ValueError(f"Dans ce contrôle, le cours ne prête pas {exercise.name}.")
    memory.meet(exercise)
    memory.lendable.add(exercise.name)
    own: Any = own_version(function)
    if own is None:
        summary = (getdoc(exercise.reference) or "").partition("\n")[0]
        Message(NEUTRAL, f"`{exercise.heading}`, version du cours. {summary}").show()
        return stand_in(exercise, None)
    if (state := memory.state(exercise, own)) != "right":
        fail_under_test(f"{exercise.name} {lending.NOT_YET[state]}")
        return lending.lend(exercise, own, state)
    lending.lend_helpers(exercise, own, getattr(own, "__globals__", names))
    return own  # type: ignore[no-any-return]


def callers_names() -> dict[str, Any]:
    return sys._getframe(3).f_globals  # past the public function and its `plain_errors`


def find(asked: object, file: File, namespace: Mapping[str, object]) -> tuple[Exercise, object]:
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
    if file is None:
        file = next((file_name(n) for n in names if n in memory.examined(namespace)), None)
    if file is not None:
        from .checker.teacher import load

        return load(file, names, catalogue.named), function
    for name in names:
        if exercise := catalogue.find(name):
            return exercise, function
    known = [exercise.name for exercise in catalogue.everything()]
    raise ValueError(
        f"Aucun exercice ne s'appelle « {names[0]} ».{suggestion(names[0], known)} "
        "Gardez à la fonction le nom que lui donne l'énoncé."
    )
