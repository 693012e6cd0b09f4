"""The ways of getting a cell's neighbours wrong, in the city as in Life.

Each flaw is a word, so that a pupil who makes two at once is still recognised.
"""

from functools import partial
from itertools import combinations

from ...common.cells import Cell
from ...tutor.checker.model import Function, Mistake
from ._tools import Rows

NEIGHBOURHOOD = {
    "centre": (
        "compte la case centrale",
        "Une case n'est pas sa propre voisine : le décalage (0, 0) est à écarter.",
    ),
    "wraps": (
        "laisse passer l'indice -1",
        "Python ne refuse pas `grille[-1]` : il y voit la dernière ligne. Une case du bord "
        "reçoit ainsi des voisines situées à l'autre bout de la grille.",
    ),
    "unbounded": (
        "sort de la grille",
        "Au bord, certaines des 8 cases n'existent pas : il faut les écarter avant de s'en servir.",
    ),
    "straight": ("oublie les diagonales", "Les 4 cases en diagonale sont aussi des voisines."),
    "diagonal": (
        "ne garde que les diagonales",
        "Pour écarter le centre, il suffit que l'un des deux décalages soit non nul. Votre "
        "condition l'exige des deux : relisez vos `and` et vos `or`.",
    ),
    "short": (
        "oublie les voisines du bas et de droite",
        "`range` s'arrête avant sa borne de fin : `range(-1, 1)` ne donne que -1 et 0.",
    ),
    "zero": ("oublie la ligne 0 et la colonne 0", "L'indice 0 est dans la grille."),
    "swapped": (
        "échange les lignes et les colonnes",
        "`i` est le numéro de la ligne, `j` celui de la colonne, toujours dans cet ordre.",
    ),
    "square": (
        "suppose la grille carrée",
        "`len(grille)` compte les lignes. Le nombre de colonnes est la longueur d'une ligne.",
    ),
}


def flawed_neighbours(flaws: set[str], grille: Rows, i: int, j: int) -> list[Cell]:
    rows, columns = len(grille), len(grille[0])
    if "swapped" in flaws:
        i, j = j, i
    if "square" in flaws:
        columns = rows
    steps = (-1, 0) if "short" in flaws else (-1, 0, 1)
    low = {"wraps": -1, "unbounded": -1, "zero": 1}
    first = next((value for flaw, value in low.items() if flaw in flaws), 0)
    return [
        (i + di, j + dj)
        for di in steps
        for dj in steps
        if (di or dj or "centre" in flaws)
        and not ("straight" in flaws and di and dj)
        and not ("diagonal" in flaws and not (di and dj))
        and min(i + di, j + dj) >= first
        and ("unbounded" in flaws or (i + di < rows and j + dj < columns))
    ]


def mistakes_from(flawed: Function, table: dict[str, tuple[str, str]]) -> list[Mistake]:
    """Each flaw alone, then with one of the commonest, so that a lone flaw is named first."""
    alone = [Mistake(*words, partial(flawed, {flaw})) for flaw, words in table.items()]
    common = [flaw for flaw in ("centre", "wraps", "straight", "empty") if flaw in table]
    return alone + [
        Mistake(
            f"{table[a][0]} et {table[b][0]}",
            f"{table[a][1]} {table[b][1]}",
            partial(flawed, {a, b}),
        )
        for a, b in combinations(common, 2)
    ]
