"""One line to write, to meet the checker."""

from ...tutor.checker.model import Case, Mistake
from ._mistakes import NEIGHBOURHOOD
from ._tools import Rows, cells, grid, including
from ._worlds import CityExercise, Picker

LESSON = "00-bienvenue"


def couleur_a_droite(grille: Rows, i: int, j: int) -> int:
    """Renvoie le contenu de la case située juste à droite de la case (i, j)."""
    return grille[i][j + 1]


def _left_of_an_edge(pick: Picker) -> Case:
    rows = pick.grid(shape=(pick.randint(1, 4), pick.randint(2, 5)))
    return rows, pick.randrange(len(rows)), pick.randrange(len(rows[0]) - 1)


EXERCISES = [
    CityExercise(
        couleur_a_droite,
        cases=including(
            [
                (rows, i, j)
                for rows in (grid("012 201 120"), grid("1201 2112"))
                for i, j in cells(rows)
                if j < len(rows[0]) - 1
            ],
            (grid("1202"), 0, 2),
            (grid("12 21 10 22"), 3, 0),
        ),
        inputs=_left_of_an_edge,
        hints=[
            "Quand on fait un pas vers la droite, change-t-on de ligne ou de colonne ?",
            "Dans `grille[i][j]`, `i` est la ligne et `j` la colonne. Les numéros de colonne "
            "augmentent vers la droite.",
            "Une ligne suffit :\n"
            "renvoyer le contenu de la case de la même ligne, dans la colonne suivante",
        ],
        gaps="""
            return grille[...][...]  # d'abord la ligne, puis la colonne
        """,
        mistakes=[
            Mistake(
                "regarde la case du dessous",
                "Le premier numéro est celui de la ligne : l'augmenter fait descendre.",
                lambda g, i, j: g[i + 1][j],
            ),
            Mistake(
                "regarde la case du dessus",
                "Le premier numéro est celui de la ligne : le diminuer fait monter.",
                lambda g, i, j: g[i - 1][j],
            ),
            Mistake(
                "regarde la case de gauche",
                "Les numéros de colonne augmentent vers la droite.",
                lambda g, i, j: g[i][j - 1],
            ),
            Mistake(
                "reste sur la case (i, j)",
                "C'est l'un des deux numéros qui doit changer, entre ses crochets.",
                lambda g, i, j: g[i][j],
                lambda g, i, j: g[i][j] + 1,
            ),
            NEIGHBOURHOOD["swapped"].like(lambda g, i, j: g[j + 1][i]),
            Mistake(
                "renvoie une position au lieu d'un contenu",
                "Il reste à lire ce que la grille contient à cet endroit.",
                lambda g, i, j: (i, j + 1),
            ),
        ],
    ),
]
