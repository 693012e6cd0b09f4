"""`verifier` and `au_besoin`, which are the same in a lesson and in marking but for their judge."""

import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, cast

from ..common.errors import plain_errors
from ..common.french import brief
from .checker.feedback import Feedback
from .checker.forbidden import checked
from .checker.loans import own_version, stand_in
from .checker.model import Exercise, Function
from .checker.watch import is_watching

File = str | os.PathLike[str] | None


class Request(NamedTuple):
    """What a cell hands to one of the tutor's words."""

    names: list[str]  # those that the function goes by, its own first
    function: object  # None if the notebook has none of that name
    file: File  # a teacher's exercise file
    namespace: dict[str, Any]
    forbidden: tuple[str, ...] | None = None  # in marking, only the manifest's count


class Judge(Protocol):
    """In a lesson it is the `Coach`. In marking it is the `Kernel`, which asks its parent."""

    def exercise(self, request: Request) -> Exercise: ...

    def feedback(self, exercise: Exercise, request: Request, with_hints: bool) -> Feedback: ...

    def must_lend(self, exercise: Exercise, request: Request) -> bool: ...


judge = cast(Judge, None)  # `start` or marking sets it, before any cell can call a word


@plain_errors
def verifier(
    fonction: Function | str,
    fichier: File = None,
    *,
    indices: bool = True,
    interdits: Sequence[str] | None = None,
) -> Feedback:
    """Essaie votre fonction, et montre le plus petit essai qui échoue s'il y en a un.

    Donnez le nom de la fonction, sans parenthèses : verifier(ressemblance).
    `fichier` désigne un exercice ajouté par l'enseignant.
    Avec indices=False, aucun indice n'est proposé.
    `interdits` liste ce dont la fonction doit se passer, comme ["sorted", "in"].
    """
    request = request_of(fonction, fichier, callers_names())
    if interdits is not None:
        request = request._replace(forbidden=checked(interdits))
    return judge.feedback(judge.exercise(request), request, indices)


@plain_errors
def au_besoin(fonction: Function | str, fichier: File = None) -> Function:
    """Renvoie votre fonction si elle est juste, et sinon celle du cours, en le disant.

    ressemblance = au_besoin(ressemblance) permet de continuer la leçon.
    ressemblance = au_besoin("ressemblance") reprend une fonction d'une leçon précédente.
    """
    request = request_of(fonction, fichier, callers_names())
    exercise = judge.exercise(request)
    own: Any = own_version(request.function)
    # In a trial, the judge would start a check inside that check.
    if is_watching() or judge.must_lend(exercise, request._replace(function=own)):
        return stand_in(exercise, own)
    return own  # type: ignore[no-any-return]


def callers_names() -> dict[str, Any]:
    return sys._getframe(3).f_globals  # past the public function and its `plain_errors`


def request_of(asked: object, file: File, namespace: dict[str, Any]) -> Request:
    if isinstance(asked, str):
        return Request([asked], namespace.get(asked), file, namespace)
    if not callable(asked):
        raise ValueError(
            f"Il faut une fonction, pas {brief(asked)}. Donnez son nom seul, sans parenthèses "
            "ni arguments, comme dans verifier(ressemblance)."
        )
    # A lambda or a renamed function goes by the variable that holds it.
    bound = [name for name, value in list(namespace.items()) if value is asked]
    return Request([getattr(asked, "__name__", "?"), *bound], asked, file, namespace)
