"""Drawing an agent and an empty cell, deciding, moving."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from ...common.cells import Cell
from ...common.french import plural
from ...tutor.checker.model import Call, Case, Complaint, Mistake
from ...tutor.checker.values import frozen, is_cell, is_grid
from ._mistakes import flawed, ignores, with_advice, with_figures
from ._oversights import DRAWS, NO_EMPTY_TEST, oversight
from ._tools import Rows, cells, grid, including, is_unlikely, random_grids, transposed, unfair
from ._worlds import AGENTS, CityExercise, Picker
from .lesson_02 import est_heureux, ressemblance, too_strict

LESSON = "03-demenager"
RECALLED = ("ressemblance", "est_heureux")
_LENGTH = r"len\([^()]*\)"


def tirer_agent(grille: Rows) -> Cell:
    """Renvoie la case (ligne, colonne) d'un agent tiré au hasard."""
    return _draw(grille, occupied=True)


def tirer_case_vide(grille: Rows) -> Cell:
    """Renvoie une case vide (ligne, colonne) tirée au hasard."""
    return _draw(grille, occupied=False)


def veut_demenager(grille: Rows, i1: int, j1: int, i2: int, j2: int, seuil: float) -> bool:
    """Dit si l'agent de (i1, j1) est mécontent, et serait heureux dans la case vide (i2, j2)."""
    if est_heureux(grille, i1, j1, seuil):
        return False
    return ressemblance(grille, i2, j2, grille[i1][j1]) >= seuil


def tour(grille: Rows, seuil: float) -> bool:
    """Joue un tour en modifiant la grille, et dit si un agent a déménagé."""
    (i, j), (a, b) = tirer_agent(grille), tirer_case_vide(grille)
    if moves := veut_demenager(grille, i, j, a, b, seuil):
        grille[i][j], grille[a][b] = 0, grille[i][j]
    return moves


def chance_de_demenager(grille: Rows, seuil: float) -> float:
    """Renvoie la probabilité que le prochain tour donne un déménagement."""
    wishes = [veut_demenager(grille, *home, *visited, seuil) for home, visited in _pairs(grille)]
    return sum(wishes) / len(wishes) if wishes else 0


def _where(grille: Rows, occupied: bool) -> list[Cell]:
    return [(i, j) for i, j in cells(grille) if bool(grille[i][j]) == occupied]


def _pairs(grille: Rows) -> list[tuple[Cell, Cell]]:
    empty = _where(grille, False)
    return [(home, visited) for home in _where(grille, True) for visited in empty]


def _draw(grille: Rows, occupied: bool) -> Cell:
    """Blind draws are quickest. After 100 misses it draws from a list, so that it always ends."""
    columns = len(grille[0])
    for _ in range(100):
        i, j = divmod(random.randrange(len(grille) * columns), columns)
        if bool(grille[i][j]) == occupied:
            return i, j
    if found := _where(grille, occupied):
        return random.choice(found)
    raise ValueError(f"La ville n'a {'aucun agent' if occupied else 'aucune case vide'} à tirer.")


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
        "Ici, plusieurs cases conviennent : à chaque appel, toutes doivent avoir la même chance.",
        lambda rows: candidates(rows)[0],
    )
    forgets = Mistake(
        "ne tire jamais certaines cases",
        "Toutes les cases qui conviennent doivent avoir la même chance.",
        lambda rows: random.choice([(i, j) for i, j in candidates(rows) if j < len(rows)]),
    )
    biased = Mistake(
        "favorise certaines cases",
        "Toutes les cases qui conviennent doivent avoir la même chance, même quand une ligne ou "
        "une colonne en contient plus qu'une autre.",
        by_row,
    )
    content = Mistake(
        "renvoie une valeur au lieu d'une position",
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
            f"La case {tuple(value)} est hors de la grille. On attend un couple (ligne, colonne), "
            "et les numéros commencent à 0."
        )

    def judge_draws(case: Case, calls: Sequence[Call]) -> Complaint:
        found, drawn = candidates(case[0]), [frozen(call.value) for call in calls]
        suspects = unfair(drawn, {cell: 1 / len(found) for cell in found})
        if not suspects:
            return None
        if len(set(drawn)) == 1:
            return constant
        if missed := [cell for cell in suspects if cell not in drawn]:
            figures = f"En {len(drawn)} appels, la case {missed[0]} n'est jamais sortie."
            return with_figures(forgets, figures)
        cell = max(found, key=drawn.count)
        figures = (
            f"En {len(drawn)} appels, la case {cell} est sortie {drawn.count(cell)} fois, "
            f"au lieu de {len(drawn) // len(found)} environ."
        )
        return with_figures(biased, figures)

    mistakes = [wrong, content, constant, forgets, biased]
    return {"judge": judge, "judge_draws": judge_draws, "draws": 400, "mistakes": mistakes}


def lopsided(lone: str, crowd: str, other: str) -> list[str]:
    """The pictures on which the usual biased draws fail. Any cell but `other` may be drawn."""
    # Choosing a row first, or walking on from a miss, gives one cell half of the draws.
    rows = f"{lone}{other * 9} {other}{crowd * 9}"
    # A rounded float favours the centre.
    cross = f"{crowd}{other}{crowd} {other}{lone}{other} {crowd}{other}{crowd}"
    return [cross, rows, transposed(rows)]


def _drawn_within(occupied: bool, grille: Rows, rows: int, columns: int) -> Cell:
    while True:
        i, j = random.randrange(rows), random.randrange(columns)
        if bool(grille[i][j]) == occupied:
            return i, j


def _draw_exercise(occupied: bool, name: str, explanation: str) -> dict[str, Any]:
    """The judges and mistakes of either draw. The words are those of drawing the wrong kind."""

    def too_far(rows: Rows) -> Cell:
        return _drawn_within(occupied, rows, len(rows) + 1, len(rows[0]) + 1)

    wrong = Mistake(
        name, explanation, lambda g: random.choice(cells(g)), lambda g: _draw(g, not occupied)
    )
    parts = fair_draw(lambda rows: _where(rows, occupied), wrong)
    parts["mistakes"] += [
        Mistake(
            "tire un numéro trop grand",
            "`randint(0, n)` peut renvoyer n, alors que le dernier numéro est n - 1.",
            too_far,
            sign=rf"randint\(0, {_LENGTH}\)|^ +(\w+) = {_LENGTH}$[\s\S]*randint\(0, \1\)",
        ),
        Mistake(
            "tire un numéro trop grand",
            "La taille de la grille varie : ses dimensions se lisent sur la grille reçue.",
            too_far,
            sign=r"rand(range|int)\((0, )?\d+\)",
        ),
        Mistake(
            "confond le nombre de lignes et le nombre de colonnes",
            "La grille n'est pas toujours carrée : elle a `len(grille)` lignes, et "
            "`len(grille[0])` colonnes.",
            lambda g: _drawn_within(occupied, g, len(g[0]), len(g)),
        ),
    ]
    return parts


def _wish(flaw: str, grille: Rows, i1: int, j1: int, i2: int, j2: int, seuil: float) -> bool:
    colour, seen = grille[i1][j1], [row[:] for row in grille]
    if flaw == "gone":
        seen[i1][j1] = 0
    here = ressemblance(grille, i1, j1, colour)
    there = ressemblance(seen, i2, j2, {"empty": 0, "red": 1}.get(flaw, colour))
    return {
        "blind": here < seuil,
        "restless": there >= seuil,
        "or": here < seuil or there >= seuil,
        "better": here < seuil and there > here,
        "fixed": here < 0.3 <= there,
        "strict": here < seuil < there,
        "touchy": here <= seuil <= there,
        "happy": here >= seuil and there >= seuil,
    }.get(flaw, here < seuil <= there)


_WISHES = {
    "blind": Mistake("ne regarde pas la case visitée", "L'agent ne part que si elle lui convient."),
    "restless": Mistake("fait partir un agent heureux", "Un agent heureux reste où il est."),
    "or": Mistake(
        "se contente d'une condition sur deux",
        "Il faut les deux : l'agent est mécontent chez lui, et la case visitée lui convient.",
    ),
    "happy": Mistake(
        "ne fait partir que les agents heureux", "Ce sont les mécontents qui déménagent."
    ),
    "better": Mistake(
        "accepte toute case meilleure que l'ancienne",
        "Faire mieux ne suffit pas : la nouvelle ressemblance doit atteindre le seuil.",
    ),
    "fixed": ignores("seuil", "Le seuil ne vaut pas toujours 0,3."),
    "touchy": Mistake(
        "trouve mécontent un agent qui est juste au seuil",
        "Une ressemblance égale au seuil suffit pour être heureux, donc pour rester.",
    ),
    "red": Mistake(
        "croit que l'agent est toujours rouge", "Sa couleur se lit dans sa case, (i1, j1)."
    ),
    "gone": Mistake(
        "retire l'agent avant la visite",
        "Pendant la visite, il habite encore son ancienne case : si les deux cases se touchent, "
        "il se compte parmi les voisins.",
    ),
}


def _turn(flaw: str, grille: Rows, seuil: float) -> bool:
    pairs = _pairs(grille)
    wanted = [(a, b) for a, b in pairs if veut_demenager(grille, *a, *b, seuil)]
    (i, j), (a, b) = random.choice(wanted if flaw == "insists" and wanted else pairs)
    if flaw != "unasked" and ((i, j), (a, b)) not in wanted:
        return False
    if flaw == "first":
        (i, j), (a, b) = wanted[0]
    if flaw == "redraws":
        a, b = tirer_case_vide(grille)
    colour = grille[i][j]
    grille[i][j] = colour if flaw == "clones" else 0
    grille[a][b] = {"erases": 0, "repaints": 1}.get(flaw, colour)
    return flaw != "denies"


_UNASKED = Mistake(
    "déplace un agent qui ne veut pas de cette case",
    "Un agent ne part que s'il est mécontent, et s'il serait heureux dans la case où il arrive.",
)
_TURNS = {
    "clones": Mistake("dédouble l'agent", "Une fois l'agent parti, son ancienne case est vide."),
    "erases": Mistake(
        "fait disparaître l'agent",
        "Un agent qui déménage arrive dans une case vide, avec sa couleur : la ville garde tous "
        "ses habitants.",
    ),
    "repaints": Mistake("change la couleur de l'agent", "Il emporte sa couleur avec lui."),
    "unasked": _UNASKED,
    "redraws": _UNASKED,
    "denies": Mistake(
        "n'annonce pas le déménagement", "Quand un agent a déménagé, elle doit renvoyer `True`."
    ),
    "insists": Mistake(
        "fait déménager trop souvent",
        "Un tour, c'est un seul agent et une seule case vide, chacun tiré parmi tous avec la même "
        "chance. Si l'agent refuse, le tour est fini.",
    ),
}
_BOASTS = Mistake(
    "annonce un déménagement sans modifier la grille",
    "Elle renvoie `True`, or personne n'a bougé dans la grille reçue. C'est cette grille qui doit "
    "changer quand un agent déménage ; sinon, on attend `False`.",
    lambda g, s: tour([row[:] for row in g], s),
    lambda g, s: tour(g, s) or True,
)
_IDLE = Mistake(
    "fait déménager trop rarement",
    "Un tour tire une seule fois un agent, ligne et colonne ensemble, et une seule fois une case "
    "vide. Chaque fois que cet agent veut cette case, il y va.",
    lambda g, s: False,
)
_PARTIAL = Mistake(
    "favorise certains déménagements",
    "Tous les agents doivent avoir la même chance d'être tirés, et toutes les cases vides aussi.",
    partial(_turn, "first"),
)
_ONE_MOVE = "Un tour déplace un seul agent, vers une case vide."


def _judge_turn(case: Case, call: Call) -> Complaint:
    (before, threshold), after = case, call.after[0]
    if not is_grid(after) or cells(after) != cells(before):
        return "La grille doit rester une liste de listes de nombres, de la même taille."
    changed = [(i, j) for i, j in cells(before) if before[i][j] != after[i][j]]
    changed.sort(key=lambda cell: not before[cell[0]][cell[1]])  # the home first
    held = [before[i][j] for i, j in changed]
    if len(changed) == 1:
        i, j = changed[0]
        if not held[0]:
            return _TURNS["clones"]
        return _ONE_MOVE if after[i][j] else _TURNS["erases"]
    if changed:
        (i, j), (a, b) = changed[:2]
        if len(changed) > 2 or not held[0] or held[1] or after[i][j]:
            return _ONE_MOVE
        if after[a][b] != held[0]:
            return _TURNS["repaints"]
        if not veut_demenager(before, i, j, a, b, threshold):
            return _UNASKED
    if call.value not in (True, False):
        return "On attend `True` si un agent a déménagé, et `False` sinon."
    if call.value != bool(changed):
        return _TURNS["denies"] if changed else _BOASTS
    return None


def _judge_turns(case: Case, calls: Sequence[Call]) -> Complaint:
    before, threshold = case
    pairs = _pairs(before)
    wanted = [(a, b) for a, b in pairs if veut_demenager(before, *a, *b, threshold)]
    chance, moves = len(wanted) / len(pairs), Counter(call.value for call in calls)[True]
    if is_unlikely(moves, len(calls), chance):
        due = chance * len(calls)
        figures = (
            f"En {len(calls)} appels, on compte {plural(moves, 'déménagement')}, "
            f"au lieu de {round(due)} environ."
        )
        return with_figures(_TURNS["insists"] if moves > due else _IDLE, figures)
    # With the right number of moves, some agents or some cells may still take too many of them.
    for (i, j), count in Counter(cell for pair in wanted for cell in pair).items():
        changes = sum(call.after[0][i][j] != before[i][j] for call in calls)
        if is_unlikely(changes, len(calls), count / len(pairs)):
            return _PARTIAL
    return None


def _paired_off(grille: Rows, seuil: float) -> float:
    pairs = list(zip(_where(grille, True), _where(grille, False), strict=False))
    return sum(veut_demenager(grille, *a, *b, seuil) for a, b in pairs) / max(len(pairs), 1)


def _chance(over: Callable[[Rows], int], grille: Rows, seuil: float) -> float:
    return chance_de_demenager(grille, seuil) * len(_pairs(grille)) / over(grille)


def _visit(pick: Picker) -> Case:
    rows = pick.town()
    return rows, *pick.cell(rows, AGENTS), *pick.cell(rows, (0,)), pick.share()


_TOWNS = [
    grid("1201"),
    grid("21 21 01"),
    grid("120 122"),
    grid("10 02"),
    *random_grids(3, [(3, 3), (3, 4), (4, 3)], (0, 1, 1, 2, 2)),
    grid("120 211"),
]
# For a `tour` that makes its own draws: a biased one picks the same cell half of the time.
_LOPSIDED_TOWNS = [
    "0000000000001 1111111111100",  # the only unhappy agent is alone in its row
    "1212121212120 0000000000001",  # so is the empty cell that everybody wants
]

EXERCISES = [
    CityExercise(
        tirer_agent,
        cases=including(
            [(grid(g),) for g in ("10 02", "2000 1221", "10 00 02", "000 010 000")],
            (grid("10002010"),),
            (grid("2 0 0 1 0 1 0 2"),),
            *[(grid(picture),) for picture in lopsided("1", "2", "0")],
            (grid("0 1"),),
        ),
        inputs=lambda pick: (pick.grid(most=4, holding=[AGENTS]),),
        hints=[
            "Tirez une case quelconque. Que faire si elle est vide ?",
            "`random.randrange(len(grille))` tire un numéro de ligne. Une boucle `while` permet "
            "de recommencer tant que la case ne convient pas.",
            "Le plan :\n"
            "tirer une ligne et une colonne\n"
            "tant que cette case est vide :\n"
            "    tirer à nouveau une ligne et une colonne\n"
            "renvoyer le couple (ligne, colonne)",
        ],
        gaps="""
            i = random.randrange(len(grille))
            j = random.randrange(...)
            while ...:  # la case est vide : il faut recommencer
                i = ...
                j = ...
            return i, j
        """,
        **_draw_exercise(
            True,
            "renvoie une case vide",
            "À chaque appel, le couple (ligne, colonne) doit désigner une case occupée.",
        ),
        oversights=DRAWS,
    ),
    CityExercise(
        tirer_case_vide,
        cases=including(
            [(grid(g),) for g in ("01 20", "0121 0000", "01 21 20", "121 202 121")],
            (grid("01210220"),),
            (grid("0 2 1 1 0 2 2 0"),),
            *[(grid(picture),) for picture in lopsided("0", "0", "1")],
        ),
        inputs=lambda pick: (pick.grid(most=4, holding=[(0,)]),),
        hints=[
            "C'est presque `tirer_agent` : qu'est-ce qui change ?",
            "Cette fois, un tirage est raté quand la case est occupée, quelle que soit sa couleur.",
            "Le plan :\n"
            "tirer une ligne et une colonne\n"
            "tant que cette case est occupée :\n"
            "    tirer à nouveau une ligne et une colonne\n"
            "renvoyer le couple (ligne, colonne)",
        ],
        gaps="""
            i = ...  # une ligne au hasard
            j = ...  # une colonne au hasard
            while ...:
                i = ...
                j = ...
            return i, j
        """,
        **_draw_exercise(
            False,
            "renvoie une case occupée",
            "À chaque appel, le couple (ligne, colonne) doit désigner une case vide, sans agent "
            "rouge ni vert.",
        ),
        oversights=DRAWS,
    ),
    CityExercise(
        veut_demenager,
        cases=including(
            [
                (rows, *home, *visited, threshold)
                for rows in _TOWNS
                for home, visited in _pairs(rows)[:14]
                for threshold in (0.5, 0.3, 0.75)
            ],
            (grid("1 2 0 1"), 0, 0, 2, 0, 0.5),
            *[(grid("020"), 0, 1, 0, 0, 0), (grid("01 11"), 1, 1, 0, 0, 0.1)],
            *[(grid("12202"), 0, 1, 0, 3, 0.6), (grid("00 10"), 1, 0, 0, 1, 0.1)],
            *[(grid("2 1 0 0"), 1, 0, 3, 0, 1), (grid("0 0 0 1"), 3, 0, 2, 0, 0.9)],
            *[(grid("1 2 1 1 0"), 2, 0, 4, 0, 1), (grid("0 0 0 2"), 3, 0, 0, 0, 0.1)],
            *[(grid("0 2 1 0 0"), 2, 0, 3, 0, 0.3), (grid("10 12 20 01 12"), 1, 0, 3, 0, 0.3)],
            (grid("0201 1110 1200 1220"), 3, 2, 2, 3, 0.6),
            (grid("2210 0202 1000 2200 2020"), 0, 2, 4, 3, 0.9),
            *[(grid("022"), 0, 1, 0, 0, 1), (grid("1100"), 0, 1, 0, 3, 0.1)],
            *[(grid("00122"), 0, 3, 0, 0, 0.4), (grid("0212 2222 2122"), 2, 2, 0, 0, 1)],
            (grid("111 010 111 121 021"), 3, 2, 1, 0, 1),
            *[(grid("2100"), 0, 0, 0, 3, 0.5), (grid("2002"), 0, 0, 0, 2, 0.5)],
            (grid("000 000 002 001 001"), 3, 2, 1, 0, 1),
            (grid("201 100 021 000 121"), 2, 2, 2, 0, 0.6),
            (grid("002 100 100 210 111"), 3, 0, 2, 2, 0.1),
            (grid("22221 22101 20222 22022 22222"), 3, 4, 1, 3, 0.1),
            (grid("21020 20011 11021 12120 00020"), 3, 2, 3, 4, 0.25),
        ),
        inputs=_visit,
        hints=[
            "Il y a deux questions à poser : l'une sur la case de l'agent, l'autre sur la case "
            "qu'il visite.",
            "`est_heureux` répond à la première. Pour la seconde, la case est vide : donnez à "
            "`ressemblance` la couleur de l'agent.",
            "Le plan :\n"
            "si l'agent est heureux en (i1, j1), renvoyer False\n"
            "lire sa couleur\n"
            "dire si la ressemblance de cette couleur en (i2, j2) atteint le seuil",
        ],
        gaps="""
            if ...:  # il est heureux là où il est
                return False
            couleur = ...  # celle de l'agent
            return ressemblance(...) >= seuil
        """,
        mistakes=[
            *flawed(_wish, _WISHES),
            *too_strict(partial(_wish, "strict")),
            *with_advice(
                Mistake(
                    "lit la couleur dans la case vide",
                    "La case visitée est vide : la couleur qui compte est celle de l'agent.",
                    partial(_wish, "empty"),
                    sign=r"ressemblance\(.*\[i2\]\[j2\]|\w = \w+\[i2\]\[j2\]$",
                ),
                "`est_heureux` lit la couleur dans la case, et ne convient donc pas pour elle.",
                sign=r"est_heureux\(\w+, i2",
            ),
        ],
        notions=["city", "happy"],
    ),
    CityExercise(
        tour,
        cases=including(
            [
                (grid("21 21 01"), 0.5),
                (grid("121 102"), 0.3),
                (grid("110 122"), 0.3),
                (grid("120"), 0.75),
                (grid("021011"), 0.5),  # each unhappy agent wants one cell, and refuses the other
                (grid("1220 1202"), 0.75),
            ],
            (grid("1 2 0 1"), 0.5),
            (grid("0 2 0"), 0.9),
            (grid("2 2 0"), 0),
            (grid("21 10 00"), 0.9),
            (grid("200 001"), 0.25),
            (grid("2011111111111"), 0.5),  # the only unhappy agent is alone of its colour
            *[(grid(picture), 0.5) for picture in _LOPSIDED_TOWNS],
            *[(grid(transposed(picture)), 0.5) for picture in _LOPSIDED_TOWNS],
            *[(grid("20 00 00"), 1), (grid("221 222 110"), 0.3)],
        ),
        inputs=lambda pick: (pick.town(most=3), pick.share()),
        hints=[
            "Vos trois fonctions font presque tout le travail. `i1, j1 = tirer_agent(grille)` "
            "range la ligne et la colonne dans deux variables.",
            "Déménager, c'est modifier deux cases de la grille. Dans quel ordre, pour ne pas "
            "perdre la couleur ?",
            "Le plan :\n"
            "tirer un agent, puis une case vide\n"
            "si l'agent veut y déménager :\n"
            "    recopier sa couleur dans la case vide\n"
            "    vider son ancienne case\n"
            "    renvoyer True\n"
            "sinon, renvoyer False",
        ],
        gaps="""
            i1, j1 = ...  # un agent
            i2, j2 = ...  # une case vide
            if not veut_demenager(...):
                return False
            grille[i2][j2] = ...
            grille[i1][j1] = ...
            return ...
        """,
        mistakes=[*flawed(_turn, _TURNS), _BOASTS, _IDLE, _PARTIAL],
        in_place=True,
        judge=_judge_turn,
        draws=200,
        judge_draws=_judge_turns,
        notions=["city", "happy"],
        oversights=[
            oversight(
                "Un `return` renvoie la grille, or on attend `True` ou `False`.",
                has=r"return grille$",
            ),
            oversight("Aucune ligne n'écrit dans une case de la grille.", lacks=r"\]\)? [-+]?= "),
        ],
    ),
    CityExercise(
        chance_de_demenager,
        cases=including(
            product([*_TOWNS, grid("12 21"), grid("00 00")], (0.5, 0.3, 0.75)),
            (grid("1 2 0 1"), 0.5),
            *[(grid("00"), 0), (grid("10"), 0), (grid("2 0"), 1), (grid("202"), 1)],
            *[(grid("20"), 0.3), (grid("01"), 0.25), (grid("2010"), 0.5), (grid("0 1"), 0.25)],
            *[(grid("0 1 0 2"), 1), (grid("2 0 1 0"), 0.9), (grid("21"), 1)],
            *[(grid("0"), 0.25), (grid("2210 2202 1221 1120"), 0.9)],
        ),
        inputs=lambda pick: (pick.grid(most=4), pick.share()),
        hints=[
            "Avec 5 agents et 2 cases vides, combien de tirages différents un tour peut-il faire ?",
            "Dressez la liste des agents et celle des cases vides, puis essayez chaque agent "
            "avec chaque case.",
            "Le plan :\n"
            "dresser les deux listes ; si l'une est vide, renvoyer 0\n"
            "pour chaque agent, pour chaque case vide :\n"
            "    compter 1 s'il veut y déménager\n"
            "diviser par le nombre de couples essayés",
        ],
        gaps="""
            cases = [(i, j) for i in range(len(grille)) for j in range(len(grille[0]))]
            agents = [(i, j) for i, j in cases if ...]
            vides = [(i, j) for i, j in cases if ...]
            if ...:  # aucun tirage n'est possible
                return 0
            favorables = 0
            for i1, j1 in agents:
                for i2, j2 in vides:
                    if ...:
                        favorables += 1
            return favorables / ...  # le nombre de tirages possibles
        """,
        mistakes=[
            Mistake(
                "renvoie un nombre de couples, et non une probabilité",
                "Il reste à diviser par le nombre de couples possibles.",
                partial(_chance, lambda g: 1),
            ),
            Mistake(
                "n'essaie qu'une case vide par agent",
                "Chaque agent forme un couple avec chacune des cases vides.",
                _paired_off,
            ),
            Mistake(
                "se trompe sur le nombre de couples possibles",
                "Chaque agent peut être tiré avec chaque case vide : c'est un produit.",
                partial(_chance, lambda g: len(cells(g))),
                partial(_chance, lambda g: len(_where(g, True))),
            ),
            Mistake(
                "divise par zéro",
                "Sans agent ou sans case vide, il n'y a aucun couple : l'énoncé demande 0.",
                partial(_chance, lambda g: len(_pairs(g))),
            ),
        ],
        bonus=True,
        notions=["city", "happy"],
        oversights=[NO_EMPTY_TEST],
    ),
]
