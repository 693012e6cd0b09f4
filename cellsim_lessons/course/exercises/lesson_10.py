"""One generation of Life with whole arrays, and no loop over the cells."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...tutor.checker.model import Call, Case, Function, Mistake
from ...tutor.checker.signs import OVERWRITES, without
from ._life import BACKWARDS, CHARACTER_AS_NUMBER, DIES_WITH_THREE, FORGETS_EIGHT, GRIDS, NO_BIRTHS
from ._mistakes import (
    NEIGHBOURHOOD,
    ONLY_DIAGONALS,
    SECOND_NAME,
    USES_RANGE,
    flawed,
    flawed_offsets,
    with_advice,
)
from ._oversights import NEIGHBOURS, NUMPY_RULE, oversight
from ._tools import AROUND, grid, including, random_grids
from ._worlds import LIFE, LifeExercise

LESSON = "10-numpy"
RECALLED = ("compter_voisines", "generation_suivante")

Array = NDArray[Any]
_MAX_TURNS = 150  # ample for loops over the offsets and the counts, even nested


def ajouter_bordure(tableau: Array) -> Array:
    """Renvoie un nouveau tableau : celui-ci, entouré d'une bordure de zéros."""
    return np.pad(tableau, 1)


def table_des_voisines(tableau: Array) -> Array:
    """Renvoie le tableau des nombres de voisines vivantes, avec des bords morts."""
    return _summed(ajouter_bordure(tableau), AROUND)


def generation_numpy(tableau: Array) -> Array:
    """Renvoie un nouveau tableau : la génération suivante, avec des bords morts."""
    return _conway(tableau, table_des_voisines(tableau))


def tore_numpy(tableau: Array) -> Array:
    """Renvoie un nouveau tableau : la génération suivante, sur un tore."""
    return _conway(tableau, _summed(np.pad(tableau, 1, mode="wrap"), AROUND))


def regle_numpy(tableau: Array, birth: str, death: str) -> Array:
    """Renvoie un nouveau tableau : la génération suivante selon birth et death, bords morts."""
    fates = np.array([list(map(int, birth)), list(map(int, death))])
    return np.array(fates[np.array(tableau, dtype=int), table_des_voisines(tableau)])


def _summed(framed: Array, offsets: list[tuple[int, int]]) -> Array:
    rows, columns = framed.shape
    total = np.zeros((rows - 2, columns - 2), dtype=int)
    for di, dj in offsets:
        total = total + framed[1 + di : rows - 1 + di, 1 + dj : columns - 1 + dj]
    return total


def _conway(cells: Array, counts: Array) -> Array:
    return np.where(counts == 2, cells, counts == 3)


def _bordered(rows: int, columns: int, start: int, tableau: Array) -> Array:
    framed = np.zeros((rows, columns), dtype=int)
    framed[start : start + tableau.shape[0], start : start + tableau.shape[1]] = tableau
    return framed


def _counted(flaw: str, tableau: Array) -> Array:
    offsets = {"wrong slice": [*AROUND[1:], (0, 0)], "last": AROUND[-1:], "seven": AROUND[:-1]}
    return _summed(ajouter_bordure(tableau), offsets.get(flaw, flawed_offsets(flaw)))


def _ruled(rule: Callable[[Array, Array], Any], tableau: Array) -> Any:
    return rule(tableau, table_des_voisines(tableau))


def _summed_into_a_slice(tableau: Array) -> Array:
    framed, (rows, columns) = ajouter_bordure(tableau), tableau.shape
    total = framed[:rows, :columns]
    for di, dj in AROUND[1:]:
        total += framed[1 + di : rows + 1 + di, 1 + dj : columns + 1 + dj]
    return total


def _in_place(tableau: Array) -> Array:
    tableau[:] = generation_numpy(tableau)
    return tableau


def _with_loops(right: Function) -> Mistake:
    return _LOOPS.like(lambda *case: [[int(cell) for cell in row] for row in right(*case)])


def _one_condition(example: Function) -> tuple[Mistake, Mistake]:
    mistake = Mistake(
        "prend tout un tableau pour une seule condition",
        "Python attend ici un seul `True` ou `False`. Case par case, une condition est un masque, "
        "et les masques se combinent avec `&` (et), `|` (ou) et `~` (non).",
        example,
    )
    advice = "`&` et `|` passent avant `==` : chaque comparaison doit avoir ses parenthèses."
    return with_advice(mistake, advice, sign=r"[=!<>]= \w+ [&|] ")


def _manner(case: Case, call: Call) -> Mistake | None:
    return _LOOPS if call.turns > _MAX_TURNS else None


def _whole_numbers(case: Case, call: Call) -> Mistake | None:
    """Refuses floats, which would break a right `total += tranche` in the next exercise."""
    return _FLOATS if isinstance(call.value[0][0], float) else _manner(case, call)


_FLOATS = Mistake(
    "renvoie des nombres à virgule",
    "Les valeurs sont les bonnes, mais on attend des entiers : un tableau de `dtype=int`.",
    lambda t: 1.0 * ajouter_bordure(t),
)
_LOOPS = Mistake(
    "parcourt le tableau avec une boucle Python",
    "NumPy n'est rapide que s'il traite tout le tableau d'un coup : remplacez les boucles sur les "
    "lignes ou sur les cases par des tranches ou des masques.",
)
_TORUS = Mistake(
    "relie les bords opposés", "Ici les bords sont morts : ce qui entre par un bord vaut 0."
)
_LARGE = random_grids(10, [(12, 16), (160, 3)], (0, 1))  # too many cells or rows to loop over
_ARRAYS = [(np.array(rows),) for rows in (*GRIDS, *_LARGE)]
_FULL = (np.array(grid("111 111 111")),)
_RULES = [("000100000", "001100000"), ("001000000", "000000000"), ("100101010", "010101001")]
_loop_free = partial(LifeExercise, manner=_manner, may_not_use=RECALLED)
_COUNTING = {
    "centre": NEIGHBOURHOOD["centre"],
    "wrong slice": Mistake(
        "écarte la mauvaise tranche",
        "Avec la bordure, le tableau de départ commence en (1, 1), et non en (0, 0).",
    ),
    "seven": Mistake(
        "oublie une des 8 voisines", "Il faut une tranche pour chacune des 8 directions."
    ),
    "straight": Mistake(
        "oublie les diagonales",
        "Il y a 8 tranches à additionner, dont 4 décalées en ligne et en colonne.",
    ),
    **ONLY_DIAGONALS,
    "short": Mistake(
        "oublie les voisines du bas et de droite",
        "`range` s'arrête avant sa borne de fin.",
        sign=USES_RANGE,
    ),
    "last": Mistake(
        "ne garde que la dernière tranche",
        "Chaque tranche s'ajoute au total, sans le remplacer.",
        sign=OVERWRITES,
    ),
}

EXERCISES = [
    _loop_free(
        ajouter_bordure,
        cases=[(np.array(grid("110 011")),), *_ARRAYS],
        inputs=lambda pick: (np.array(pick.grid(LIFE)),),
        hints=[
            "Fabriquez d'abord un tableau de zéros assez grand, puis recopiez l'autre au milieu.",
            "`lignes, colonnes = tableau.shape` donne les dimensions. La bordure ajoute une ligne "
            "en haut et une en bas, et de même pour les colonnes.",
            "Le plan :\n"
            "créer un tableau de zéros, avec 2 lignes et 2 colonnes de plus\n"
            "affecter le tableau reçu à la tranche qui laisse de côté les quatre bords\n"
            "renvoyer le grand tableau",
        ],
        gaps="""
            lignes, colonnes = tableau.shape
            grand = np.zeros((..., ...), dtype=int)
            grand[..., ...] = tableau  # deux tranches, qui laissent la bordure
            return grand
        """,
        mistakes=[
            Mistake(
                "n'ajoute qu'une ligne et qu'une colonne",
                "La bordure fait tout le tour : il faut 2 lignes et 2 colonnes de plus.",
                lambda t: ajouter_bordure(t)[1:, 1:],
                lambda t: ajouter_bordure(t)[:-1, :-1],
            ),
            Mistake(
                "recopie le tableau dans un coin",
                "La ligne 0 et la colonne 0 appartiennent à la bordure.",
                lambda t: _bordered(t.shape[0] + 2, t.shape[1] + 2, 0, t),
            ),
            Mistake(
                "ne recopie pas le tableau",
                "Son résultat ne contient que des zéros : les cases reçues doivent s'y trouver, "
                "au milieu.",
                lambda t: ajouter_bordure(0 * t),
                sign=without(r"\] = tableau"),
            ),
            *with_advice(
                Mistake(
                    "recopie le tableau dans une tranche d'une autre taille",
                    "La tranche qui reçoit le tableau doit avoir exactement ses dimensions.",
                    lambda t: _bordered(len(t), len(t[0]), 1, t),
                ),
                "Elle s'écrit `t[a:b, c:d]`, avec une seule paire de crochets.",
                sign=r":[^\[\]\n]*\]\[",
            ),
            Mistake(
                "efface le tour du tableau au lieu de l'agrandir",
                "Toutes les cases reçues sont conservées : la bordure s'ajoute autour.",
                lambda t: t * np.pad(np.ones_like(t), 1)[2:, 2:] * np.pad(t * 0 + 1, 1)[:-2, :-2],
            ),
            _FLOATS,
            _with_loops(ajouter_bordure),
        ],
        manner=_whole_numbers,
        notions=["life"],
    ),
    _loop_free(
        table_des_voisines,
        cases=including(
            [(np.array(grid("0000 0100 0000")),), _FULL, *_ARRAYS],
            (np.array(grid("11 11")),),
            (np.array(grid("1")),),
        ),
        inputs=lambda pick: (np.array(pick.grid(LIFE)),),
        hints=[
            "Ajoutez la bordure, puis découpez 8 tranches de la taille du tableau de départ, une "
            "par voisine. Il reste à les additionner.",
            "Une tranche commence à la ligne 0, 1 ou 2, et à la colonne 0, 1 ou 2. Celle qui "
            "commence à la ligne `a` s'arrête avant la ligne `a + lignes`.",
            "Le plan :\n"
            "ajouter la bordure, et créer un total rempli de zéros, de la taille de départ\n"
            "pour chaque ligne de début a, pour chaque colonne de début b :\n"
            "    si ce n'est pas la tranche du milieu, l'ajouter au total\n"
            "renvoyer le total",
        ],
        gaps="""
            lignes, colonnes = tableau.shape
            grand = ...
            total = np.zeros((lignes, colonnes), dtype=int)
            for a in range(3):
                for b in range(3):
                    if ...:  # pas le centre
                        total = total + grand[a : ..., b : ...]
            return total
        """,
        mistakes=[
            *flawed(_counted, _COUNTING),
            _TORUS.like(lambda t: _summed(np.pad(t, 1, mode="wrap"), AROUND)),
            Mistake(
                "additionne des tableaux de tailles différentes",
                "Le total et les 8 tranches doivent tous avoir les dimensions du tableau reçu.",
                lambda t: t + ajouter_bordure(t),
            ),
            Mistake(
                "fait la somme dans l'une des tranches",
                "Une tranche n'est pas une copie : `+=` modifie alors le grand tableau, et fausse "
                "les tranches suivantes. Partez d'un total rempli de zéros.",
                _summed_into_a_slice,
            ),
            _with_loops(table_des_voisines),
        ],
        coloured_result=False,
        notions=["life", "around", "dead_edges"],
        oversights=NEIGHBOURS,
    ),
    _loop_free(
        generation_numpy,
        cases=including(_ARRAYS, _FULL),
        inputs=lambda pick: (np.array(pick.grid(LIFE)),),
        hints=[
            "Décrivez par un masque les cellules qui naissent, et par un autre celles qui "
            "survivent.",
            "`&` se lit « et », `|` se lit « ou ». Chaque comparaison doit avoir ses propres "
            "parenthèses.",
            "Le plan :\n"
            "calculer la table des voisines\n"
            "premier masque : les cases qui ont 3 voisines\n"
            "second masque : les cellules vivantes qui en ont 2\n"
            "réunir les deux masques, et convertir en entiers",
        ],
        gaps="""
            comptes = ...
            vivantes = (...) | ((...) & (...))  # 3 voisines, ou bien vivante avec 2 voisines
            return vivantes.astype(int)
        """,
        mistakes=[
            *_one_condition(partial(_ruled, lambda t, n: n == 3 or n == 2)),
            Mistake(
                "fait naître une cellule qui n'a que 2 voisines",
                "Avec 2 voisines, une cellule vivante survit, mais une morte ne naît pas.",
                partial(_ruled, lambda t, n: (n == 2) | (n == 3)),
            ),
            Mistake(
                "fait mourir une cellule qui a 2 voisines",
                "2 voisines ne suffisent pas pour naître, mais suffisent pour survivre.",
                partial(_ruled, lambda t, n: n == 3),
            ),
            DIES_WITH_THREE.like(partial(_ruled, lambda t, n: n + t == 3)),
            NO_BIRTHS.like(partial(_ruled, lambda t, n: t * _conway(t, n))),
            Mistake(
                "ne fait survivre aucune cellule",
                "Une cellule vivante survit avec 2 voisines, et aussi avec 3.",
                partial(_ruled, lambda t, n: (t == 0) & (n == 3)),
            ),
            Mistake(
                "ne garde aucune cellule",
                "Votre `&` demande à la fois 2 et 3 voisines, ce qu'aucune case ne peut avoir.",
                partial(_ruled, lambda t, n: 0 * t),
                sign=r"== [23]\) & \(\w+ == [23]\)",
            ),
            *with_advice(
                Mistake(
                    "modifie le tableau reçu",
                    "On attend un nouveau tableau : celui qu'elle reçoit doit rester intact.",
                    _in_place,
                ),
                "Une affectation comme `b = tableau` ne copie rien, contrairement à "
                "`tableau.copy()`.",
                sign=SECOND_NAME,
            ),
            _with_loops(generation_numpy),
        ],
        notions=["life", "conway", "dead_edges"],
        oversights=[NUMPY_RULE],
    ),
    _loop_free(
        tore_numpy,
        cases=including(
            [
                (np.array(grid("0000 0000 1101")),),
                *(case for case in _ARRAYS if min(case[0].shape) >= 3),
            ],
            _FULL,
        ),
        inputs=lambda pick: (np.array(pick.grid(LIFE, least=3)),),
        hints=[
            "Seul le comptage change. Plus besoin de bordure : `np.roll` fait revenir d'un côté "
            "ce qui sort de l'autre.",
            "Le nombre de voisines est la somme de 8 copies du tableau, décalées de -1, 0 ou 1 "
            "ligne, et de -1, 0 ou 1 colonne.",
            "Le plan :\n"
            "pour chaque décalage di, pour chaque décalage dj, sauf le centre :\n"
            "    ajouter au total le tableau décalé\n"
            "appliquer les mêmes masques que dans generation_numpy",
        ],
        gaps="""
            comptes = -tableau  # car les deux boucles comptent aussi le centre
            for di in (-1, 0, 1):
                for dj in (-1, 0, 1):
                    comptes = comptes + np.roll(..., axis=(0, 1))
            return (...).astype(int)  # la règle, case par case
        """,
        mistakes=[
            Mistake(
                "garde des bords morts",
                "Sur un tore, une case du bord a aussi des voisines sur le bord opposé.",
                generation_numpy,
            ),
            NEIGHBOURHOOD["centre"].like(
                lambda t: _conway(t, t + _summed(np.pad(t, 1, mode="wrap"), AROUND))
            ),
            Mistake(
                "renvoie les nombres de voisines",
                "Le comptage est juste. Il reste à appliquer la règle, avec des masques.",
                lambda t: _summed(np.pad(t, 1, mode="wrap"), AROUND),
            ),
            Mistake(
                "appelle np.roll sans axis",
                "Sans `axis`, `np.roll` met toutes les lignes bout à bout avant de décaler.",
                lambda t: _conway(t, np.sum([np.roll(t, step) for step in AROUND], axis=0)),
            ),
            *_one_condition(partial(_ruled, lambda t, n: n == 3 or n == 2)),
            _with_loops(tore_numpy),
        ],
        bonus=True,
        points=0.5,
        notions=["life", "conway"],
        oversights=[
            *NEIGHBOURS,
            NUMPY_RULE,
            oversight(
                "Sans `axis`, `np.roll` décale le tableau comme s'il tenait sur une seule ligne.",
                has=r"roll\(\w+, (-?\w+|\([^()]*\))\)",
            ),
        ],
    ),
    _loop_free(
        regle_numpy,
        cases=including(
            [(*case, *rule) for case in (*_ARRAYS[:5], _FULL, *_ARRAYS[5:]) for rule in _RULES],
            (np.array(grid("10")), "110110110", "111001001"),
            (np.array(grid("10 11 10")), "000000000", "000101011"),
            (np.array(grid("1 1 0 1 0")), "010010101", "101110011"),
            (np.array(grid("0")), "011001000", "110111110"),
            (np.array(grid("11 11")), "001100000", "100001011"),
        ),
        inputs=lambda pick: (np.array(pick.grid(LIFE)), *pick.rule()),
        hints=[
            "`birth[n]` demande un seul entier `n`, et non un tableau. Traitez ensemble toutes "
            "les cases qui ont 0 voisine, puis celles qui en ont 1, et ainsi de suite.",
            "Pour un nombre n, un masque désigne les cases mortes qui ont n voisines, et un "
            "autre les vivantes. `resultat[masque] = 1` écrit dans toutes ces cases à la fois.",
            "Le plan :\n"
            "calculer la table des voisines, et créer un résultat rempli de zéros\n"
            "pour chaque n de 0 à 8 :\n"
            '    si birth[n] vaut "1", faire naître les mortes qui ont n voisines\n'
            '    si death[n] vaut "1", faire survivre les vivantes qui ont n voisines',
        ],
        gaps="""
            comptes = ...
            resultat = np.zeros(tableau.shape, dtype=int)
            for k in range(9):
                resultat[(...) & (...)] = int(birth[k])  # les mortes qui ont k voisines
                resultat[...] = ...
            return resultat
        """,
        mistakes=[
            BACKWARDS.like(
                lambda t, b, d: regle_numpy(t, b, d.translate(str.maketrans("01", "10")))
            ),
            Mistake(
                "applique la règle de naissance aux cellules vivantes",
                "`birth` ne concerne que les cases mortes.",
                lambda t, b, d: regle_numpy(t, b, b) | regle_numpy(t, b, d),
            ),
            Mistake(
                "applique la règle de survie aux cases mortes",
                "`death` ne concerne que les cellules vivantes.",
                lambda t, b, d: regle_numpy(t, d, d) | regle_numpy(t, b, d),
            ),
            Mistake(
                "ne traite qu'un cas quand birth[n] et death[n] valent tous deux 1",
                "Un même nombre de voisines peut faire naître et faire survivre : `elif` ne "
                "convient pas ici.",
                lambda t, b, d: regle_numpy(t, b, d) & ~(t & regle_numpy(t, b, b)),
                lambda t, b, d: regle_numpy(t, b, d) & (t | ~regle_numpy(t, d, d)),
                sign=r"\belif\b",
            ),
            FORGETS_EIGHT.like(lambda t, b, d: regle_numpy(t, b[:8] + "0", d[:8] + "0")),
            Mistake(
                "ne garde aucune cellule",
                '`birth[n]` et `death[n]` sont des caractères, et `"1"` n\'est pas égal à 1.',
                lambda t, b, d: 0 * t,
                sign=CHARACTER_AS_NUMBER,
            ),
            *_one_condition(lambda t, b, d: t == 0 and t == 1),
            _with_loops(regle_numpy),
        ],
        bonus=True,
        points=0.5,
        notions=["life", "around", "dead_edges"],
        defines=["rule"],
    ),
]
