"""The table of who is happy, mean likeness, and drawing among the unhappy."""

import random
from functools import partial
from itertools import product

from ...common.cells import Cell
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Mistake
from ...tutor.checker.signs import OVERWRITES, REPEATED_ROW, without
from ._mistakes import NEIGHBOURHOOD, SECOND_NAME, flawed, flawed_neighbours, with_advice
from ._oversights import DIVIDES_BY_CELLS, NO_EMPTY_TEST, oversight, twice
from ._tools import Rows, cells, grid, including, occupied, random_grids
from ._worlds import CityExercise, Picker
from .lesson_02 import FIXED_THRESHOLD, est_heureux, likenesses, ressemblance, voisines
from .lesson_03 import fair_draw, lopsided

LESSON = "04-accelerer"
RECALLED = (
    "voisines",
    "ressemblance",
    "est_heureux",
    "tirer_agent",
    "tirer_case_vide",
    "veut_demenager",
    "tour",
)
Table = list[list[bool | None]]


def table_du_bonheur(grille: Rows, seuil: float) -> Table:
    """Renvoie la table qui vaut True pour un heureux, False pour un mécontent, None si vide."""
    return [
        [est_heureux(grille, i, j, seuil) if colour else None for j, colour in enumerate(row)]
        for i, row in enumerate(grille)
    ]


def ressemblance_moyenne(grille: Rows) -> float:
    """Renvoie la moyenne des ressemblances de tous les agents."""
    scores = likenesses(grille)
    return sum(scores) / len(scores) if scores else 0


def tirer_mecontent(table: Table) -> Cell | None:
    """Renvoie la case d'un mécontent tiré au hasard, ou None s'il n'y en a aucun."""
    return random.choice(found) if (found := _unhappy(table)) else None


def mettre_a_jour(table: Table, grille: Rows, i: int, j: int, seuil: float) -> None:
    """Recalcule dans la table la case (i, j) et ses voisines, et rien d'autre."""
    _refresh([(i, j), *voisines(grille, i, j)], table, grille, seuil)


def _refresh(places: list[Cell], table: Table, grille: Rows, seuil: float) -> None:
    for a, b in places:
        table[a][b] = est_heureux(grille, a, b, seuil) if grille[a][b] else None


def _unhappy(table: Table) -> list[Cell]:
    rows = [(i, row) for i, row in enumerate(table) if False in row]
    return [(i, j) for i, row in rows for j, mood in enumerate(row) if mood == 0]


def _table(picture: str) -> Table:
    """In the picture, `+` is a happy agent, `-` an unhappy one and `.` an empty cell."""
    return [[{"+": True, "-": False}.get(sign) for sign in row] for row in picture.split()]


def _repainted(
    changes: dict[bool | None, object], grille: Rows, seuil: float
) -> list[list[object]]:
    return [[changes.get(mood, mood) for mood in row] for row in table_du_bonheur(grille, seuil)]


def _overwritten(grille: Rows, seuil: float) -> object:
    for i, j in cells(grille):
        grille[i][j] = est_heureux(grille, i, j, seuil) if grille[i][j] else None  # type: ignore[assignment]
    return grille


def _mean(flaw: str, grille: Rows) -> float:
    agents = occupied(grille)
    scores = [ressemblance(grille, i, j, 1 if flaw == "red" else grille[i][j]) for i, j in agents]
    pairs = [(grille[i][j], grille[a][b]) for i, j in agents for a, b in voisines(grille, i, j)]
    if flaw == "pooled":
        scores = [own == other for own, other in pairs if other]
    count = {"cells": len(cells(grille)), "sum": 1}.get(flaw, len(scores))
    if flaw == "last":
        scores = scores[-1:]
    return sum(scores) / count if count or flaw == "crash" else 0


def _until_unhappy(table: Table) -> Cell:
    while True:
        i, j = random.choice(cells(table))
        if table[i][j] is False:
            return i, j


def _updated(flaw: str, table: Table, grille: Rows, i: int, j: int, seuil: float) -> None:
    block = [(i, j), *voisines(grille, i, j)]
    places = {
        "nothing": [],
        "centre": block[:1],
        "around": block[1:],
        "all": cells(grille),
        "wraps": [(i, j), *flawed_neighbours("wraps", grille, i, j)],
        "occupied": [(a, b) for a, b in block if grille[a][b]],
    }.get(flaw, block)
    _refresh(places, table, grille, seuil)
    if flaw == "emptied":
        table[i][j] = None
    if flaw == "scored":
        for a, b in block:
            table[a][b] = est_heureux(grille, a, b, seuil)


def _moved(before: Rows, home: Cell, new: Cell, seuil: float) -> list[Case]:
    """The two calls that follow a move, each with the table from before it."""
    after = [row[:] for row in before]
    after[home[0]][home[1]], after[new[0]][new[1]] = 0, before[home[0]][home[1]]
    return [(table_du_bonheur(before, seuil), after, *cell, seuil) for cell in (home, new)]


_CITIES = [
    grid("12 10"),
    grid("110 212"),
    grid("10 00 22"),
    *random_grids(4, [(3, 3), (3, 5), (5, 4)], (0, 1, 1, 2, 2)),
    grid("122 201"),
    grid("00 00"),
]
_SCORES_EMPTY = Mistake(
    "traite les cases vides comme des agents",
    "Une case vide n'est ni heureuse ni mécontente : dans la table, elle vaut `None`.",
)
_DRAW = fair_draw(
    _unhappy,
    Mistake(
        "renvoie une case où il n'y a pas de mécontent",
        "Le couple (ligne, colonne) doit désigner une case qui vaut `False` : ni `True`, ni "
        "`None`.",
        lambda t: random.choice([(i, j) for i, j in cells(t) if not t[i][j]]),
    ),
)
_GIVES_UP = Mistake(
    "renvoie None alors qu'il reste un mécontent",
    "`None` est réservé à la table qui ne contient aucun `False`, dans aucune de ses lignes.",
    lambda t: None,
)


def _judge_draw(case: Case, call: Call) -> Complaint:
    gives_up = call.value is None and _unhappy(case[0])
    return _GIVES_UP if gives_up else _DRAW["judge"](case, call)


def _any_table(pick: Picker) -> Case:
    """After a single move most of the table is still right, and would hide a stray write."""
    rows, i, j = pick.grid_and_cell()
    table = pick.grid((True, False, None), shape=(len(rows), len(rows[0])))
    return table, rows, i, j, pick.share()


def _all_stale(picture: str, seuil: float) -> list[Case]:
    """A call at each cell, with a table that is wrong everywhere: every write shows."""
    rows = grid(picture)
    table = _repainted({True: False, False: None, None: True}, rows, seuil)
    return [(table, rows, i, j, seuil) for i, j in cells(rows)]


BY_CELLS = Mistake(
    "divise par le nombre de cases",
    "Une case vide n'abrite personne : on divise par le nombre d'agents.",
)
NO_AGENT = Mistake("divise par zéro", "Dans une ville sans agent, l'énoncé demande de renvoyer 0.")
_MEANS = {
    "cells": BY_CELLS,
    "crash": NO_AGENT,
    "last": Mistake(
        "ne garde que la dernière ressemblance",
        "Chaque ressemblance doit s'ajouter à la somme, et non la remplacer.",
        sign=OVERWRITES,
    ),
    "sum": Mistake("renvoie la somme", "Il reste à diviser par le nombre d'agents."),
    "red": Mistake(
        "croit que tous les agents sont rouges",
        "Chaque agent compte les voisins de sa propre couleur.",
    ),
    "pooled": Mistake(
        "met tous les voisins dans un même total",
        "On attend la moyenne des ressemblances : chaque agent y pèse autant, qu'il ait "
        "un voisin ou huit.",
    ),
}
_UPDATES = {
    "scored": _SCORES_EMPTY,
    "centre": Mistake(
        "oublie les voisines",
        "Un départ ou une arrivée change aussi la ressemblance des voisins.",
        sign=without(r"voisines\(|range\("),
    ),
    "around": Mistake(
        "oublie la case (i, j)",
        "Elle ne fait pas partie de ses propres voisines, or c'est elle qui a changé.",
    ),
    "occupied": Mistake(
        "ne met pas à jour une case devenue vide",
        "Son ancien habitant figure encore dans la table : il faut y écrire `None`.",
    ),
    "emptied": Mistake(
        "traite toujours la case (i, j) comme vide",
        "Un agent peut aussi venir d'y arriver : elle se recalcule comme ses voisines.",
    ),
    "wraps": NEIGHBOURHOOD["wraps"],
    "nothing": Mistake(
        "laisse la table telle quelle",
        "`table = ...` ne change pas la liste reçue : il faut écrire dans ses cases.",
        sign="^ +table = ",
    ),
    "all": Mistake(
        "recalcule toute la table",
        "C'est ce qui coûte cher. Ne touchez qu'à la case (i, j) et à ses voisines.",
    ),
}

EXERCISES = [
    CityExercise(
        table_du_bonheur,
        cases=including(
            product(_CITIES, (0.5, 0.3, 0.75)),
            (grid("11202"), 0.5),
            (grid("2 2 1 0 1"), 0.5),
            (grid("12 12 11"), 0.5),
            *[(grid("1"), 1), (grid("20"), 0)],
            (grid("1"), 0),
        ),
        inputs=lambda pick: (pick.grid(), pick.share()),
        hints=[
            "Construisez la table comme une grille : une ligne après l'autre.",
            "`est_heureux` ne s'applique qu'à une case occupée. Testez d'abord si la case est "
            "vide.",
            "Le plan :\n"
            "partir d'une table vide\n"
            "pour chaque ligne i :\n"
            "    partir d'une nouvelle ligne vide\n"
            "    pour chaque colonne j, lui ajouter None ou le résultat de est_heureux\n"
            "    ajouter cette ligne à la table",
        ],
        gaps="""
            table = []
            for i in range(len(grille)):
                ligne = []
                for j in range(...):
                    if ...:  # personne n'habite ici
                        ligne.append(...)
                    else:
                        ligne.append(...)
                table.append(ligne)
            return table
        """,
        mistakes=[
            _SCORES_EMPTY.like(
                partial(_repainted, {None: False}),
                partial(_repainted, {None: True}),
            ),
            Mistake(
                "inverse les heureux et les mécontents",
                "`True` désigne un agent heureux.",
                partial(_repainted, {True: False, False: True}),
            ),
            *with_advice(
                Mistake(
                    "écrit dans la grille au lieu de construire une table",
                    "La ville doit rester intacte : la table est une nouvelle liste de listes.",
                    _overwritten,
                ),
                "Une affectation comme `table = grille` ne copie rien.",
                sign=SECOND_NAME,
            ),
            Mistake(
                "répète plusieurs fois la même ligne",
                "Chaque ligne de la table doit être une nouvelle liste. `[[None] * n] * m` n'en "
                "fabrique qu'une, vue m fois.",
                lambda g, s: [table_du_bonheur(g, s)[-1]] * len(g),
                sign=REPEATED_ROW,
            ),
            Mistake(
                "renvoie une seule liste, sans lignes",
                "La table a la forme de la grille : une liste par ligne.",
                lambda g, s: [mood for row in table_du_bonheur(g, s) for mood in row],
            ),
            Mistake(
                "saute les cases vides",
                "Elles gardent leur place dans la table, avec la valeur `None`.",
                lambda g, s: [[x for x in row if x is not None] for row in table_du_bonheur(g, s)],
            ),
            Mistake(
                "suppose la grille carrée",
                "`len(grille)` compte les lignes, et `len(grille[0])` les colonnes.",
                lambda g, s: [[row[j] for j in range(len(g))] for row in table_du_bonheur(g, s)],
            ),
            FIXED_THRESHOLD.like(lambda g, s: table_du_bonheur(g, 0.3)),
        ],
        coloured_result=False,
        defines=["table"],
        oversights=[NO_EMPTY_TEST],
    ),
    CityExercise(
        ressemblance_moyenne,
        cases=including(
            [(rows,) for rows in _CITIES],
            (grid("11202"),),
            (grid("2 2 1 0 1"),),
            (grid("00 11"),),
            *[(grid("1"),), (grid("110"),), (grid("1 1 1 0"),)],
        ),
        inputs=lambda pick: (pick.grid(),),
        hints=[
            "Une moyenne, c'est une somme divisée par un effectif.",
            "Pour chaque case occupée, appelez `ressemblance` avec la couleur de son habitant.",
            "Le plan :\n"
            "pour chaque ligne i, pour chaque colonne j :\n"
            "    si la case est occupée :\n"
            "        ajouter sa ressemblance à la somme, et compter un agent\n"
            "s'il n'y a aucun agent, renvoyer 0 ; sinon, le quotient",
        ],
        gaps="""
            somme = 0
            agents = 0
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ...:  # la case est habitée
                        somme += ressemblance(...)
                        agents += 1
            if ...:
                return 0
            return ...
        """,
        mistakes=flawed(_mean, _MEANS),
        notions=["city", "likeness"],
        oversights=[DIVIDES_BY_CELLS, NO_EMPTY_TEST],
    ),
    Exercise(
        tirer_mecontent,
        cases=including(
            [(_table(picture),) for picture in ("-+ .-", "-++. +---", "+. ++ .-", "++ .+")],
            (_table("-.++-.+-"),),
            (_table("- + . + - + . -"),),
            (_table("---- ----"),),
            *[(_table(picture),) for picture in lopsided("-", "-", "+")],
        ),
        inputs=lambda pick: (pick.grid((True, False, None), most=4),),
        hints=[
            "Plutôt que de tirer à l'aveugle, commencez par chercher tous les mécontents.",
            "Rangez leurs cases dans une liste : `random.choice` en tire une, à condition que la "
            "liste ne soit pas vide.",
            "Le plan :\n"
            "pour chaque ligne i, pour chaque colonne j :\n"
            "    si la table y vaut False, ajouter (i, j) à une liste\n"
            "si la liste est vide, renvoyer None\n"
            "sinon, renvoyer un de ses éléments au hasard",
        ],
        gaps="""
            candidats = []
            for i in range(len(table)):
                for j in range(len(table[0])):
                    if ...:  # False, mais pas None
                        candidats.append(...)
            if ...:  # tout le monde est heureux
                return None
            return ...
        """,
        mistakes=[
            # These come first, since the other examples also fail when there is nobody to draw.
            _GIVES_UP,
            Mistake(
                "cherche sans fin quand tout le monde est heureux",
                "Ici, il n'y a aucun mécontent à trouver : l'énoncé demande alors `None`.",
                _until_unhappy,
            ),
            Mistake(
                "tire dans une liste vide",
                "Quand il n'y a aucun mécontent, il faut renvoyer `None` avant de tirer.",
                lambda t: random.choice(_unhappy(t)),
                lambda t: _unhappy(t)[random.randint(0, len(_unhappy(t)) - 1)],
            ),
            *_DRAW["mistakes"],
        ],
        judge=_judge_draw,
        draws=_DRAW["draws"],
        judge_draws=_DRAW["judge_draws"],
        notions=["table"],
        oversights=[
            oversight(
                "Un test retient tout ce qui n'est pas `True`, donc aussi les `None`.",
                has=r"if (not (table\[.*\]|case)|.* (!=|is not) True)[:\]]",
                lacks=r"(!=|is not|==|is) None|(==|is) False",
            )
        ],
    ),
    CityExercise(
        mettre_a_jour,
        cases=including(
            [
                *_moved(grid("1120 1221"), (1, 0), (0, 3), 0.5),
                *_moved(grid("21201 12122 22110"), (1, 0), (0, 3), 0.3),
                *_moved(grid("122 212 121 102 221"), (1, 1), (3, 1), 0.5),
                *_moved(grid("1122 0212 1221"), (1, 2), (1, 0), 0.75),
            ],
            *_moved(grid("11202"), (0, 1), (0, 3), 0.5),
            *_moved(grid("2 2 1 0 1"), (1, 0), (3, 0), 0.5),
            *[(_table("-."), grid("01"), 0, 1, 1), (_table(". + +"), grid("2 0 1"), 0, 0, 0)],
            (_table("+. +."), grid("00 22"), 1, 1, 0.3),
            (_table("- - . -"), grid("1 2 2 0"), 3, 0, 0.5),
            (_table("..- ++."), grid("020 110"), 0, 1, 0.5),
            (_table("- . + +"), grid("2 2 0 2"), 2, 0, 0.75),
            (_table(". - . . ."), grid("1 0 0 0 0"), 1, 0, 1),
            (_table(".-+. .++."), grid("0200 0111"), 1, 3, 0.3),
            (_table("++++. .++++"), grid("01112 01111"), 0, 0, 0),
            *_all_stale("120 112 021", 0.5),
            *_all_stale("11220 11022 01212 22110", 1),
            *[(_table("-"), grid("2"), 0, 0, 1), (_table("+.+"), grid("202"), 0, 1, 1)],
            (_table("- . . - -"), grid("1 0 1 2 2"), 2, 0, 0.5),
        ),
        inputs=_any_table,
        hints=[
            "Neuf cases au plus sont concernées : `voisines` en donne huit.",
            "Chacune se recalcule comme dans `table_du_bonheur`, sans oublier qu'elle peut être "
            "vide.",
            "Le plan :\n"
            "pour chaque case parmi (i, j) et ses voisines :\n"
            "    si elle est vide dans la grille, écrire None dans la table\n"
            "    sinon, y écrire le résultat de est_heureux",
        ],
        gaps="""
            for a, b in [(i, j)] + ...:  # la case, puis ses voisines
                if ...:
                    table[a][b] = None
                else:
                    table[a][b] = ...
        """,
        mistakes=flawed(_updated, _UPDATES),
        bonus=True,
        in_place=True,
        notions=["city", "table"],
        oversights=[
            oversight(
                "Aucune ligne n'écrit dans la case (i, j), que `voisines` ne donne pas.",
                has=r"voisines\(grille, i, j\)",
                lacks=rf"\(i, j\)|\[i, j\]|\[i\]\[j\] =|range\((?!len\(\w+\)\))|{twice('def ')}",
            ),
            oversight(
                "Un test lit l'ancienne `table`, or seule `grille` dit si une case est vide.",
                has=r"if table\[.*\] ([=!]=|is|is not) (None|VIDE)",
                lacks=r"grille\[",
            ),
        ],
    ),
]
