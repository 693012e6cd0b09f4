"""Neighbours, likeness and happiness."""

from functools import partial
from itertools import product
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Function, Mistake
from ...tutor.checker.signs import unused
from ._mistakes import (
    NEIGHBOURHOOD,
    READS_NO_NEIGHBOUR,
    both,
    flawed,
    flawed_neighbours,
    ignores,
    returns_early,
    with_advice,
    with_pairs,
)
from ._oversights import NEIGHBOURS, NO_EMPTY_TEST, NO_ROW_LENGTH, READS_POSITIONS, oversight
from ._tools import Rows, at_each_cell, cells, grid, including, occupied, random_grids
from ._worlds import AGENTS, CityExercise, Picker

LESSON = "02-les-voisins"


def dans_la_grille(grille: Rows, i: int, j: int) -> bool:
    """Dit si la case (i, j) existe dans la grille."""
    return 0 <= i < len(grille) and 0 <= j < len(grille[0])


def voisines(grille: Rows, i: int, j: int) -> list[Cell]:
    """Renvoie la liste des cases (ligne, colonne) qui entourent la case (i, j)."""
    rows = range(max(i - 1, 0), min(i + 2, len(grille)))
    columns = range(max(j - 1, 0), min(j + 2, len(grille[0])))
    return [(a, b) for a in rows for b in columns if a != i or b != j]


def ressemblance(grille: Rows, i: int, j: int, couleur: int) -> float:
    """Renvoie la part des voisins de la case (i, j) qui sont de cette couleur."""
    around = [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b]]
    return around.count(couleur) / len(around) if around else 0


def est_heureux(grille: Rows, i: int, j: int, seuil: float) -> bool:
    """Dit si l'agent de la case (i, j) a une ressemblance au moins égale au seuil."""
    return ressemblance(grille, i, j, grille[i][j]) >= seuil


def cases_convenables(grille: Rows, couleur: int, seuil: float) -> list[Cell]:
    """Renvoie la liste des cases vides où un agent de cette couleur serait heureux."""
    empty = [(i, j) for i, j in cells(grille) if not grille[i][j]]
    return [(i, j) for i, j in empty if ressemblance(grille, i, j, couleur) >= seuil]


def flawed_likeness(flaw: str, grille: Rows, i: int, j: int, couleur: int) -> float:
    around = [grille[a][b] for a, b in flawed_neighbours(flaw, grille, i, j)]
    alike = around.count(grille[i][j] if "resident" in flaw else couleur)
    total = len(around) - around.count(0)
    if "eight" in flaw:
        total = 8
    if "empty" in flaw:
        total = len(around)
    if "other" in flaw:
        total -= alike
    if not total and "crash" not in flaw:
        return 1 if "alone" in flaw else 0
    return alike if "count" in flaw else alike // total if "floor" in flaw else alike / total


RATIO = {
    "crash": Mistake(
        "divise par zéro",
        "Quand aucune case voisine n'est occupée, l'énoncé demande de renvoyer 0.",
    ),
    "eight": Mistake(
        "divise par 8", "On divise par le nombre de voisins, qui est souvent inférieur à 8."
    ),
    "empty": Mistake(
        "compte les cases vides",
        "Une case vide n'abrite aucun voisin : elle n'entre pas dans le dénominateur.",
    ),
    "other": Mistake(
        "divise par le nombre de voisins de l'autre couleur",
        "Une part se calcule sur le total : tous les voisins, quelle que soit leur couleur.",
    ),
    "resident": ignores(
        "couleur",
        "C'est `couleur` que l'on cherche parmi les voisins, quel que soit le contenu de la case "
        "(i, j). Cette case peut être vide : c'est un logement que l'on visite.",
    ),
    "alone": Mistake("renvoie 1 quand il n'y a aucun voisin", "Dans ce cas, l'énoncé demande 0."),
    "count": Mistake(
        "renvoie un nombre de voisins, et non une part",
        "Il reste à diviser : le résultat est compris entre 0 et 1.",
    ),
    "floor": Mistake(
        "fait une division entière", "`//` jette les décimales, que `/` conserve.", sign="//"
    ),
}


def likenesses(grille: Rows) -> list[float]:
    """Each agent's likeness, for its own colour."""
    return [ressemblance(grille, i, j, grille[i][j]) for i, j in occupied(grille)]


def _inside(low: int, high: int, grille: Rows, i: int, j: int) -> bool:
    return low <= i < len(grille) + high and low <= j < len(grille[0]) + high


def _suitable(flaw: str, grille: Rows, couleur: int, seuil: float) -> list[Any]:
    found = []
    for i, j in cells(grille):
        score = ressemblance(grille, i, j, grille[i][j] if flaw == "resident" else couleur)
        suits = score > seuil if flaw == "strict" else score >= seuil
        if suits and (flaw == "occupied" or not grille[i][j]):
            found.append((i, j))
    return found


def too_strict(example: Function) -> list[Mistake]:
    """The mistake of wanting more than the threshold. Its name quotes `>` to those who wrote it."""
    why = "Une ressemblance exactement égale au seuil suffit pour être heureux."
    return [
        Mistake("écrit > au lieu de >=", why, example, sign=r" > seuil\b"),
        Mistake("refuse une ressemblance égale au seuil", why, example),
    ]


FIXED_THRESHOLD = ignores(
    "seuil", "Le seuil ne vaut pas toujours 0,3 : utilisez celui que la fonction reçoit."
)
_UNSWAPPED = {flaw: mistake for flaw, mistake in NEIGHBOURHOOD.items() if flaw != "swapped"}
_SMALL = [grid("12 21"), grid("120 012"), grid("10 21 02")]
_CITIES = [*_SMALL, *random_grids(2, [(3, 3), (3, 5), (5, 4)], (0, 1, 1, 2, 2))]

_NEGATIVE = Mistake(
    NEIGHBOURHOOD["wraps"].name,
    "Les numéros commencent à 0 : une ligne ou une colonne négative n'est pas dans la grille, "
    "même si Python accepte `grille[-1]`.",
    partial(_inside, -9, 0),
)
# Lesson 13 has pupils write the tests that unmask these.
REFUSES_FIRST = NEIGHBOURHOOD["zero"].like(partial(_inside, 1, 0))
REFUSES_LAST = Mistake(
    "refuse la dernière ligne et la dernière colonne",
    "Avec 3 lignes, la ligne 2 existe.",
    partial(_inside, 0, -1),
)
SUPPOSES_SQUARE = NEIGHBOURHOOD["square"].like(lambda g, i, j: 0 <= min(i, j) <= max(i, j) < len(g))
SKIPS_EMPTY = Mistake(
    "écarte les cases vides",
    "Une case voisine reste une case voisine, même vide : le tri viendra plus tard.",
    lambda g, i, j: [(a, b) for a, b in voisines(g, i, j) if g[a][b]],
)

EXERCISES = [
    CityExercise(
        dans_la_grille,
        cases=including(
            [
                (rows, i, j)
                for rows in _SMALL
                for i in (*range(len(rows) + 2), -1, -2)
                for j in (*range(len(rows[0]) + 2), -1)
            ],
            (grid("11202"), 0, 4),
            (grid("11202"), 1, 0),
            (grid("2 2 1 0 1"), 4, 0),
            (grid("2 2 1 0 1"), 0, 1),
            *[(grid("1"), 1, 1), (grid("1"), -1, 5), (grid("11"), -2, 1), (grid("0200"), -1, 3)],
            *[(grid("0 1 0 1"), 3, 3), (grid("220 000 222 200"), 3, 1)],
            (grid("0020 1102 0210 0200"), 2, 3),
        ),
        inputs=lambda pick: (pick.grid(most=4), pick.randint(-2, 5), pick.randint(-2, 5)),
        hints=[
            "Dans une grille de 3 lignes, quels sont les numéros de ligne permis ? Et de colonne ?",
            "Il y a `len(grille)` lignes, et `len(grille[0])` colonnes.",
            "Quatre comparaisons doivent être vraies à la fois :\n"
            "i n'est pas négatif, et il est plus petit que le nombre de lignes\n"
            "j n'est pas négatif, et il est plus petit que le nombre de colonnes",
        ],
        gaps="""
            return 0 <= i < ... and ...  # la ligne existe, et la colonne aussi
        """,
        mistakes=[
            _NEGATIVE,
            REFUSES_FIRST,
            Mistake(
                "accepte une ligne ou une colonne de trop",
                "Avec 3 lignes, les numéros sont 0, 1 et 2 : la ligne 3 n'existe pas.",
                partial(_inside, 0, 1),
            ),
            Mistake(
                "numérote à partir de 1",
                "Avec 3 lignes, les numéros sont 0, 1 et 2.",
                partial(_inside, 1, 1),
            ),
            REFUSES_LAST,
            NEIGHBOURHOOD["swapped"].like(lambda g, i, j: dans_la_grille(g, j, i)),
            SUPPOSES_SQUARE,
            both(SUPPOSES_SQUARE, _NEGATIVE).like(lambda g, i, j: max(i, j) < len(g)),
            Mistake(
                "se contente d'un seul index correct",
                "La ligne et la colonne doivent exister toutes les deux.",
                lambda g, i, j: 0 <= i < len(g) or 0 <= j < len(g[0]),
            ),
            Mistake(
                "lit la grille avant de savoir si la case existe",
                "Lire une ligne ou une case qui n'existe pas provoque une erreur. Pour une case "
                "hors de la grille, on attend `False`.",
                lambda g, i, j: g[i][j] in (0, 1, 2),
                sign=r"grille\[[ij]\]",
            ),
        ],
        oversights=[
            NO_ROW_LENGTH,
            oversight(
                "Aucun test n'écarte les numéros négatifs.",
                has=r"\bi [<>]",
                lacks=r"[<>]=? -?[01]\b|[01] [<>]|range|min\(|max\(|abs\(|%|\bin\b|[=!]= -",
            ),
        ],
    ),
    CityExercise(
        voisines,
        cases=including(
            at_each_cell(_CITIES[:5]),
            (grid("11202"), 0, 1),
            (grid("2 2 1 0 1"), 1, 0),
            (grid("1"), 0, 0),
            *[(grid("2 1 0 1"), 3, 0), (grid("1 0 2 1 2"), 2, 0)],
            (grid("122 012 100 112 221"), 0, 0),
            *[(grid("00 12 00 00"), 3, 0), (grid("02002 21202 12200 00222 00002"), 3, 1)],
        ),
        inputs=Picker.grid_and_cell,
        hints=[
            "Une voisine s'obtient en ajoutant -1, 0 ou 1 à `i`, et -1, 0 ou 1 à `j`.",
            "Deux boucles imbriquées donnent 9 cases. Écartez la case (i, j) elle-même, et "
            "celles que `dans_la_grille` refuse.",
            "Le plan :\n"
            "partir d'une liste vide\n"
            "pour chaque décalage di, pour chaque décalage dj :\n"
            "    si ce n'est pas le centre et que la case existe :\n"
            "        ajouter le couple (ligne, colonne) à la liste\n"
            "renvoyer la liste",
        ],
        gaps="""
            cases = []
            for di in (-1, 0, 1):
                for dj in ...:
                    if ... and dans_la_grille(...):  # pas le centre, et la case existe
                        cases.append(...)  # un couple (ligne, colonne)
            return cases
        """,
        mistakes=[
            *flawed(flawed_neighbours, with_pairs(_UNSWAPPED)),
            NEIGHBOURHOOD["swapped"].like(
                partial(flawed_neighbours, "swapped"),
                lambda g, i, j: [(b, a) for a, b in voisines(g, i, j)],
            ),
            Mistake(
                "renvoie les couleurs au lieu des positions",
                "On attend des couples (ligne, colonne), et non le contenu des cases.",
                lambda g, i, j: [g[a][b] for a, b in voisines(g, i, j)],
            ),
            Mistake(
                "renvoie les décalages au lieu des positions",
                "Il reste à ajouter chaque décalage à `i` et à `j`.",
                lambda g, i, j: [(a - i, b - j) for a, b in voisines(g, i, j)],
            ),
            Mistake(
                "confond la case et le décalage",
                "La case (i, j) correspond au décalage (0, 0), et non au décalage (i, j).",
                lambda g, i, j: [
                    (a, b) for a, b in [(i, j), *voisines(g, i, j)] if (a - i, b - j) != (i, j)
                ],
            ),
            SKIPS_EMPTY,
            returns_early(
                "s'arrête avant la fin de sa boucle",
                lambda g, i, j: [(a, b) for a, b in voisines(g, i, j) if a < i],
                lambda g, i, j: [(a, b) for a, b in voisines(g, i, j) if a < i and b < j],
                lambda g, i, j: voisines(g, i, j)[:1],
            ),
        ],
        unordered=True,
        notions=["city", "around"],
        oversights=NEIGHBOURS,
    ),
    CityExercise(
        ressemblance,
        cases=including(
            at_each_cell([grid("11 22"), grid("12 01"), grid("10 00"), *_CITIES], (1, 2)),
            (grid("11202"), 0, 1, 1),
            (grid("2 2 1 0 1"), 2, 0, 2),
            *[(grid("000"), 0, 1, 1), (grid("1001"), 0, 3, 2), (grid("0 0 0"), 2, 0, 1)],
            *[(grid("00120"), 0, 3, 1), (grid("0 0 0"), 1, 0, 1), (grid("2 2 0 2"), 3, 0, 1)],
            *[(grid("2 2 0 0 1"), 3, 0, 1), (grid("11120 00112"), 1, 4, 1)],
            (grid("120"), 0, 0, 2),
        ),
        inputs=lambda pick: (*pick.grid_and_cell(), pick.choice(AGENTS)),
        hints=[
            "Il faut deux compteurs : les voisins en tout, et les voisins de la bonne couleur.",
            "`for a, b in voisines(grille, i, j):` parcourt les cases voisines. La couleur de "
            "chacune est `grille[a][b]`, et 0 veut dire que personne n'y habite.",
            "Le plan :\n"
            "mettre les deux compteurs à 0\n"
            "pour chaque case voisine :\n"
            "    si elle est occupée, compter un voisin\n"
            "    si elle a la couleur cherchée, compter un semblable\n"
            "s'il n'y a aucun voisin, renvoyer 0 ; sinon, le quotient",
        ],
        gaps="""
            voisins = 0
            semblables = 0
            for a, b in voisines(...):
                if ...:  # la case (a, b) est habitée
                    voisins += 1
                if ...:  # elle a la couleur cherchée
                    semblables += 1
            if ...:  # on ne peut pas diviser
                return 0
            return ...
        """,
        mistakes=[
            *flawed(flawed_likeness, with_pairs(RATIO | NEIGHBOURHOOD)),
            Mistake(
                "ne trouve jamais de voisin semblable",
                "`voisines` donne des positions (ligne, colonne), et non des couleurs. La couleur "
                "de chacune se lit dans la grille.",
                lambda g, i, j, c: 0,
                sign=READS_NO_NEIGHBOUR,
            ),
            Mistake(
                "lit toujours la case (i, j)",
                "Dans la boucle, c'est la case voisine qu'il faut lire, avec ses propres index.",
                lambda g, i, j, c: float(g[i][j] == c),
                sign=r"\[i\]\[j\]",
            ),
        ],
        notions=["city", "likeness"],
        oversights=[READS_POSITIONS],
    ),
    CityExercise(
        est_heureux,
        cases=including(
            [
                (rows, i, j, threshold)
                for rows in (grid("11 20"), grid("10 00"), grid("211 011 020"), *_CITIES[:5])
                for i, j in occupied(rows)
                for threshold in (0.3, 0.5, 0.75, 0, 1)
            ],
            (grid("11202"), 0, 1, 0.5),
            (grid("2 2 1 0 1"), 2, 0, 0.3),
            (grid("202 101 102 020 110"), 3, 1, 0.9),
            *[(grid("1110"), 0, 2, 1), (grid("2 2 2"), 0, 0, 0.25), (grid("2 2 1 1"), 2, 0, 0.3)],
            (grid("001 000 200 110 012"), 3, 1, 0.1),
            (grid("20 00"), 0, 0, 0.5),
        ),
        inputs=lambda pick: (*pick.grid_and_cell(on=AGENTS), pick.share()),
        hints=[
            "`ressemblance` fait presque tout le travail. Quelle couleur faut-il lui donner ?",
            "La couleur de l'agent se lit dans la grille, à sa propre case.",
            "Le plan :\n"
            "lire la couleur de l'agent\n"
            "calculer la ressemblance de cette couleur en (i, j)\n"
            "renvoyer le résultat de sa comparaison avec le seuil",
        ],
        gaps="""
            return ressemblance(grille, i, j, ...) >= ...  # quelle est la couleur de l'agent ?
        """,
        mistakes=[
            *too_strict(lambda g, i, j, s: ressemblance(g, i, j, g[i][j]) > s),
            Mistake(
                "compare dans le mauvais sens",
                "Un agent est heureux quand sa ressemblance atteint ou dépasse le seuil.",
                lambda g, i, j, s: ressemblance(g, i, j, g[i][j]) <= s,
                lambda g, i, j, s: ressemblance(g, i, j, g[i][j]) < s,
            ),
            Mistake(
                "donne la même couleur à tous les agents",
                "Chaque agent compte les voisins de sa propre couleur : lisez-la dans la grille.",
                lambda g, i, j, s: ressemblance(g, i, j, 1) >= s,
                lambda g, i, j, s: ressemblance(g, i, j, 2) >= s,
                lambda g, i, j, s: ressemblance(g, i, j, 1) > s,
            ),
            Mistake(
                "donne à chaque agent la couleur opposée",
                "Un agent compte les voisins de sa propre couleur.",
                lambda g, i, j, s: ressemblance(g, i, j, 3 - g[i][j]) >= s,
            ),
            Mistake(
                "se contente de l'une ou l'autre des couleurs",
                "Seule compte la couleur de l'agent, qui se lit dans sa case.",
                lambda g, i, j, s: max(ressemblance(g, i, j, 1), ressemblance(g, i, j, 2)) >= s,
            ),
            FIXED_THRESHOLD.like(lambda g, i, j, s: est_heureux(g, i, j, 0.3)),
            Mistake(
                "renvoie la ressemblance",
                "On attend `True` ou `False` : il reste à comparer au seuil.",
                lambda g, i, j, s: ressemblance(g, i, j, g[i][j]),
            ),
        ],
        defines=["happy"],
    ),
    CityExercise(
        cases_convenables,
        cases=including(
            product([grid("10 02"), grid("100 002"), *_CITIES], (1, 2), (0.3, 0.5, 0.75)),
            (grid("11202"), 2, 0.5),
            (grid("2 2 1 0 1"), 1, 0.5),
            (grid("01 01"), 1, 0.5),
            *[(grid("1 0"), 2, 0), (grid("1 2 1 0"), 2, 0.5)],
            (grid("02000 10020"), 2, 0.1),
            *[(grid("100 000"), 1, 0.5), (grid("200 000"), 2, 0.5)],
        ),
        inputs=lambda pick: (pick.grid(), pick.choice(AGENTS), pick.share()),
        hints=[
            "Parcourez toutes les cases, et ne gardez que les cases vides qui conviennent.",
            "`est_heureux` lit la couleur dans la case, qui est vide ici. `ressemblance`, elle, "
            "reçoit la couleur en paramètre.",
            "Le plan :\n"
            "pour chaque ligne i, pour chaque colonne j :\n"
            "    si la case est vide et que la ressemblance de la couleur y atteint le seuil :\n"
            "        ajouter (i, j) à la liste",
        ],
        gaps="""
            cases = []
            for i in range(len(grille)):
                for j in range(...):
                    if ... and ...:  # la case est vide, et la ressemblance y suffit
                        cases.append(...)
            return cases
        """,
        mistakes=[
            *too_strict(partial(_suitable, "strict")),
            Mistake(
                "propose des cases occupées",
                "On ne peut emménager que dans une case vide.",
                partial(_suitable, "occupied"),
            ),
            *with_advice(
                ignores(
                    "couleur",
                    "Une case vide n'a pas de couleur : c'est `couleur` qui dit qui la visite.",
                    partial(_suitable, "resident"),
                ),
                "`est_heureux` lit la couleur dans la case, et ne convient donc pas ici.",
                sign=rf"est_heureux\([\s\S]*{unused('couleur')}",
            ),
        ],
        bonus=True,
        unordered=True,
        notions=["city", "likeness"],
        oversights=[NO_EMPTY_TEST],
    ),
]
