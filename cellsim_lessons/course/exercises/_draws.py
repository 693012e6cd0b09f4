"""Judges a function that draws one cell, each candidate with the same chance."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Call, Case, Complaint, Mistake
from ...tutor.checker.values import frozen, is_cell
from ._tools import Rows, cells, unfair


def fair_draw(candidates: Callable[[Any], list[Cell]], wrong: Mistake) -> dict[str, Any]:
    """An exercise's judges and mistakes, for a uniform draw among `candidates(grid)`.

    `wrong` is the mistake of drawing another cell. With no candidate, None is expected.
    """

    def by_row(rows: Rows) -> Cell:
        found = candidates(rows)
        row = random.choice(list({i for i, _ in found}))
        return random.choice([(i, j) for i, j in found if i == row])

    constant = Mistake(
        "renvoie toujours la même case sur cet essai",
        "Chaque appel doit faire un nouveau tirage. Cherchez un `return` atteint trop tôt, un "
        "`random.seed` de trop, des bornes trop étroites, ou un test qui écarte de bonnes cases.",
        lambda rows: candidates(rows)[0],
    )
    forgets = Mistake(
        "ne tire jamais certaines cases",
        "Vérifiez vos bornes : les numéros commencent à 0, `randrange(n)` s'arrête déjà à n - 1, "
        "et il n'y a pas toujours autant de colonnes que de lignes.",
        lambda rows: random.choice([(i, j) for i, j in candidates(rows) if j < len(rows)]),
    )
    biased = Mistake(
        "favorise certaines cases",
        "Tous les candidats doivent avoir la même chance. Ce n'est plus vrai si l'on choisit "
        "d'abord une ligne, ou si l'on garde une partie d'un tirage raté.",
        by_row,
    )
    content = Mistake(
        "renvoie un nombre au lieu d'une position",
        "On attend un couple (ligne, colonne), et non le contenu de la case ou son rang.",
        lambda rows: rows[0][0],
    )

    def judge(case: Case, call: Call) -> Complaint:
        found, value = candidates(case[0]), call.value
        if not found:
            return None if value is None else "Il n'y a personne à tirer : on attend `None`."
        if isinstance(value, int):
            return content
        if not is_cell(value):
            return "Ici, une case au moins convient : on attend un couple (ligne, colonne)."
        if tuple(value) in found:
            return None
        if tuple(value) in cells(case[0]):
            return wrong
        return (
            f"La case {tuple(value)} est hors de la grille. Vérifiez les bornes du tirage, et "
            "l'ordre du couple : la ligne, puis la colonne."
        )

    def judge_draws(case: Case, calls: Sequence[Call]) -> Complaint:
        found, drawn = candidates(case[0]), [frozen(call.value) for call in calls]
        if not unfair(drawn, {cell: 1 / len(found) for cell in found}):
            return None
        if len(set(drawn)) == 1:
            return constant
        return biased if set(drawn) == set(found) else forgets

    mistakes = [wrong, content, constant, forgets, biased]
    return {"judge": judge, "judge_draws": judge_draws, "draws": 200, "mistakes": mistakes}
