"""Reads the CAS of a teacher's file, where a lone argument may be written without its tuple."""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

from ...common.french import brief, plural
from ..guard import Guarded
from .model import Case, Function
from .observe import record
from .values import is_literal, plain, spelling

SIMPLE = "des nombres, des textes, des listes, des tuples, des ensembles ou des dictionnaires"
_MAX_CASES = 1000


def cases_of(given: Mapping[str, Any], reference: Function) -> tuple[list[Case], list[Case]]:
    """The visible cases and the secret ones."""
    written = [*given["CAS"], *given["CAS_SECRETS"]]
    cases = _read("CAS", given["CAS"], reference, written)
    if not given["CAS_SECRETS"]:
        return cases, []
    secrets = others(_read("CAS_SECRETS", given["CAS_SECRETS"], reference, written), cases)
    if not secrets:
        raise ValueError("Tous les essais de CAS_SECRETS sont dans CAS, que l'élève reçoit.")
    return cases, secrets


def others(cases: Sequence[Case], known: Sequence[Case]) -> list[Case]:
    """The cases that are not among the `known` ones."""
    spellings = set(map(spelling, known))
    return [case for case in cases if spelling(case) not in spellings]


def _read(
    setting: str, given: Sequence[Any], reference: Function, written: Sequence[Any]
) -> list[Case]:
    parameters = signature(reference).parameters.values()
    fewest, most = sum(p.default is p.empty for p in parameters), len(parameters)
    if not 0 < len(given) <= _MAX_CASES:
        raise ValueError(f"{setting} doit contenir de 1 à {_MAX_CASES} essais, pas {len(given)}.")
    # A tuple of the wrong length for a lone parameter can only be that argument itself.
    bare = [one for one in written if isinstance(one, tuple) and not fewest <= len(one) <= most]
    cases = []
    for rank, case in enumerate(given, 1):
        where = f"L'essai n° {rank} de {setting}"
        if not is_literal(case) or plain(case) != case:
            raise ValueError(f"{where} ne peut contenir que {SIMPLE}.")
        if not isinstance(case, tuple):
            is_alone = fewest <= 1 <= most
        elif most == 1 and len(case) == 1:
            is_alone = _is_the_argument(case, bare, reference, where)
        else:
            is_alone = most == 1 and len(case) not in range(fewest, 2)
        if is_alone:
            case = (case,)
        if not isinstance(case, tuple) or not fewest <= len(case) <= most:
            least = f"{fewest} à " if fewest < most else ""
            raise ValueError(
                f"{where} doit être un tuple de {least}{plural(most, 'argument')}, entre "
                f"parenthèses, pas {brief(case)}."
            )
        cases.append(case)
    return cases


def _is_the_argument(case: Case, bare: Sequence[Case], reference: Function, where: str) -> bool:
    """Whether a tuple of one item is itself the lone argument, as the `bare` cases are."""
    [item] = case
    if not bare and not isinstance(item, tuple):
        return False
    if any(other and _depth(other) == _depth(case) for other in bare):
        return True
    takes_item, takes_tuple = _runs(reference, item), _runs(reference, case)
    if bare and takes_item != takes_tuple:
        return takes_tuple
    if not takes_tuple or (takes_item and (not bare or isinstance(item, list))):
        return False
    raise ValueError(
        f"{where} peut se lire de deux façons : l'argument est-il {brief(case)}, ou "
        f"{brief(item)} ? Écrivez tous les essais sous la forme (argument,), soit ici "
        f"{brief((case,))} dans le premier cas."
    )


def _depth(value: object) -> int:
    if not isinstance(value, list | tuple):
        return 0
    return 1 + max(map(_depth, value), default=0)


def _runs(reference: Function, argument: object) -> bool:
    [[call]] = record(Guarded(reference), [(argument,)], 1)
    return call.error is None
