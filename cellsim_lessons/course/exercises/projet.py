"""The two tools that every project needs. The automaton itself is marked by the teacher."""

from ...tutor.checker.model import Exercise, Mistake
from ...tutor.checker.signs import unused
from ._mistakes import NEIGHBOURHOOD, READS_NO_NEIGHBOUR, flawed, flawed_neighbours
from ._oversights import NEIGHBOURS, READS_POSITIONS
from ._tools import Rows, at_each_cell, cells, grid, including, random_grids

LESSON = "projet"
RECALLED = ("voisines",)


def voisines_valant(grille: Rows, i: int, j: int, etat: int) -> int:
    """Renvoie le nombre de voisines de la case (i, j) qui sont dans cet état."""
    return _count("", grille, i, j, etat)


def part_des_cases(grille: Rows, etat: int) -> float:
    """Renvoie la part des cases de la grille qui sont dans cet état, entre 0 et 1."""
    return sum(row.count(etat) for row in grille) / len(cells(grille))


def _count(flaw: str, grille: Rows, i: int, j: int, etat: int) -> int:
    return [grille[a][b] for a, b in flawed_neighbours(flaw, grille, i, j)].count(etat)


_GRIDS = [
    *map(grid, ("12", "1 1", "2", "11 20", "0120", "3 0 3", "012 221", "111 121 111")),
    *random_grids(15, [(4, 3)], (0, 1, 2, 3)),
]

EXERCISES = [
    Exercise(
        voisines_valant,
        cases=including(
            at_each_cell(_GRIDS, range(4)),
            (grid("20 12 22 11 12"), 2, 1, 2),
        ),
        inputs=lambda pick: (*pick.grid_and_cell(), pick.randint(0, 3)),
        hints=[
            "`voisines(grille, i, j)` donne des positions. Leur état se lit dans la grille.",
            "Un compteur suffit : il augmente quand une voisine est dans l'état cherché.",
            "Le plan :\n"
            "mettre un compteur à 0\n"
            "pour chaque voisine (a, b) :\n"
            "    si son état est le bon, compter 1 de plus",
        ],
        gaps="nombre = 0\n"
        "for a, b in ...:\n"
        "    if ...:  # cette voisine est dans l'état cherché\n"
        "        nombre += ...\n"
        "return nombre",
        mistakes=[
            *flawed(_count, NEIGHBOURHOOD, "centre", "wraps", "straight"),
            Mistake(
                "ignore le paramètre `etat`",
                "L'état cherché n'est pas toujours 1.",
                lambda g, i, j, etat: voisines_valant(g, i, j, 1),
                sign=unused("etat"),
            ),
            Mistake(
                "cherche l'état parmi des positions",
                "`voisines` renvoie des couples `(ligne, colonne)`. L'état de chacune de ces "
                "cases se lit dans la grille.",
                lambda g, i, j, etat: 0,
                sign=READS_NO_NEIGHBOUR,
            ),
            Mistake(
                "additionne les états",
                "Chaque voisine qui convient compte pour 1, quel que soit le numéro de son état.",
                lambda g, i, j, etat: etat * voisines_valant(g, i, j, etat),
            ),
        ],
        notions=["grid", "around"],
        oversights=[*NEIGHBOURS, READS_POSITIONS],
    ),
    Exercise(
        part_des_cases,
        cases=[(rows, state) for rows in _GRIDS for state in (1, 2, 0, 3)],
        inputs=lambda pick: (pick.grid(), pick.randint(0, 3)),
        hints=[
            "Comptez les cases qui sont dans cet état, puis divisez par le nombre de cases.",
            "`ligne.count(etat)` compte dans une ligne. La grille n'est pas forcément carrée.",
            "Le plan :\n"
            "additionner ce que l'on compte dans chaque ligne\n"
            "diviser par le nombre de lignes multiplié par le nombre de colonnes",
        ],
        gaps="nombre = 0\nfor ligne in grille:\n    nombre += ...\nreturn nombre / ...",
        mistakes=[
            NEIGHBOURHOOD["square"].like(
                lambda g, etat: sum(row.count(etat) for row in g) / len(g) ** 2
            ),
            Mistake(
                "renvoie un nombre de cases, et non une part",
                "Il reste à diviser : le résultat est compris entre 0 et 1.",
                lambda g, etat: sum(row.count(etat) for row in g),
            ),
        ],
        notions=["grid"],
    ),
]
