"""Conway's rule, live neighbours and the next generation."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from math import comb
from random import Random, randint, random, sample

from ...tutor.checker.mistakes import REPEATS_A_ROW, TRANSPOSES
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Mistake
from ._life import DIES_WITH_THREE, GRIDS, NO_BIRTHS, STEP_MISTAKES, flawed_step
from ._mistakes import (
    NEIGHBOURHOOD,
    flawed,
    flawed_neighbours,
    flawed_offsets,
    returns_early,
    with_advice,
    with_pairs,
)
from ._oversights import NEIGHBOURS, NO_CHANCE, SKIPS_THE_EDGE, oversight
from ._tools import Rows, at_each_cell, grid, in_rows, including, is_unlikely, unfair
from ._worlds import LIFE, LifeExercise

LESSON = "07-jeu-de-la-vie"
RECALLED = ("dans_la_grille",)


def etat_suivant(etat: int, n: int) -> int:
    """Renvoie le prochain état (0 ou 1) d'une cellule qui a n voisines vivantes."""
    return 1 if n == 3 or (n == 2 and etat == 1) else 0


def compter_voisines(grille: Rows, i: int, j: int) -> int:
    """Renvoie le nombre de cellules vivantes autour de la case (i, j), avec des bords morts."""
    total = -grille[i][j]
    for a in range(max(i - 1, 0), min(i + 2, len(grille))):
        for b in range(max(j - 1, 0), min(j + 2, len(grille[0]))):
            total += grille[a][b]
    return total


def generation_suivante(grille: Rows) -> Rows:
    """Renvoie une nouvelle grille : la génération suivante, avec des bords morts."""
    return [
        [etat_suivant(state, compter_voisines(grille, i, j)) for j, state in enumerate(row)]
        for i, row in enumerate(grille)
    ]


def grille_au_hasard(lignes: int, colonnes: int, densite: float) -> Rows:
    """Renvoie une grille dont chaque cellule est vivante avec la probabilité `densite`."""
    return [[int(random() < densite) for _ in range(colonnes)] for _ in range(lignes)]


def generation_sur_tore(grille: Rows) -> Rows:
    """Renvoie une nouvelle grille : la génération suivante, sur un tore."""
    framed = [[row[-1], *row, row[0]] for row in (grille[-1], *grille, grille[0])]
    return [row[1:-1] for row in generation_suivante(framed)[1:-1]]


def _rule(birth: Container[int], survival: Container[int]) -> Callable[[int, int], int]:
    return lambda etat, n: int(n in (survival if etat else birth))


def _count(flaw: str, grille: Rows, i: int, j: int) -> int:
    if "torus" in flaw:
        return _count_on_torus("", grille, i, j)
    if "slices" in flaw:
        return sum(sum(row[j - 1 : j + 2]) for row in grille[i - 1 : i + 2]) - grille[i][j]
    if "global" in flaw:
        return _count("", grid("00000 00000 01110 00000 00000"), i, j)
    if "own" in flaw:
        return grille[i][j] * len(flawed_neighbours("", grille, i, j))
    if "offset" in flaw:
        block = flawed_neighbours("centre", grille, i, j)
        return sum(grille[a][b] for a, b in block if (a - i, b - j) != (i, j))
    around = [grille[a][b] for a, b in flawed_neighbours(flaw, grille, i, j)]
    if "minus" in flaw:
        return sum(around) + grille[i][j] - 1
    if "early" in flaw:
        return sum(grille[a][b] for a, b in flawed_neighbours("", grille, i, j) if a < i)
    return len(around) if "all" in flaw else around.count(0 if "dead" in flaw else 1)


def _count_on_torus(flaw: str, grille: Rows, i: int, j: int) -> int:
    rows, columns = len(grille), len(grille[0])
    if "square" in flaw:
        columns = rows
    if "swapped" in flaw:
        rows, columns = columns, rows
    return sum(grille[(i + di) % rows][(j + dj) % columns] for di, dj in flawed_offsets(flaw))


def misplayed_step(flaw: str, grille: Rows) -> Rows:
    return flawed_step(flaw, grille, compter_voisines, etat_suivant)


def miscounted_step(flaw: str, grille: Rows) -> Rows:
    return flawed_step("", grille, partial(_count, flaw), etat_suivant)


def _step_on_torus(flaw: str, grille: Rows) -> Rows:
    return flawed_step(flaw, grille, partial(_count_on_torus, flaw), etat_suivant)


_COUNT = {
    "minus": Mistake(
        "retire 1 même quand la cellule centrale est morte",
        "Une cellule morte n'a rien ajouté à la somme : il n'y a alors rien à retirer.",
    ),
    "all": Mistake(
        "compte aussi les cellules mortes", "Seules les voisines qui valent 1 comptent."
    ),
    "dead": Mistake("compte les cellules mortes", "Une cellule vivante vaut 1, une morte vaut 0."),
    "torus": Mistake(
        "relie les bords opposés",
        "Ici les bords sont morts : au-delà de la grille, il n'y a aucune cellule vivante.",
    ),
    "slices": Mistake(
        "fait commencer une tranche à -1",
        "Une tranche qui commence à -1 part de la fin de la liste : au bord, partez de 0.",
    ),
    "global": Mistake(
        "compte dans barre, et non dans la grille reçue",
        "`barre` n'est qu'un exemple. La fonction doit lire son paramètre `grille`.",
        sign=r"\bbarre\b",
    ),
    "own": Mistake(
        "lit toujours la case centrale",
        "Dans la boucle, c'est l'état de la voisine qu'il faut lire, et non `grille[i][j]`.",
        sign=r"\[i\]\[j\]",
    ),
    "offset": Mistake(
        "confond décalage et position",
        "Le centre a pour position (i, j), mais pour décalage (0, 0).",
    ),
    "early": returns_early("s'arrête avant la fin de sa boucle"),
}

_ALL_ALIVE = Mistake(
    "fait vivre toutes les cellules quand la densité est nulle",
    "`densite` est la part des cellules vivantes : avec 0, toutes sont mortes.",
    lambda lignes, colonnes, densite: grille_au_hasard(lignes, colonnes, 1 - densite),
)
_COIN = Mistake(
    "ne respecte pas la densité",
    "La part des cellules vivantes doit être proche de `densite`, quelle que soit sa valeur.",
    lambda lignes, colonnes, _: [[randint(0, 1) for _ in range(colonnes)] for _ in range(lignes)],
    lambda lignes, colonnes, densite: grille_au_hasard(lignes, colonnes, densite**2),
    lambda lignes, colonnes, _: grille_au_hasard(lignes, colonnes, 0),
)
_ONE_DRAW = Mistake(
    "utilise le même tirage pour plusieurs cellules",
    "Des lignes entières, ou des colonnes, sont toujours identiques. Il faut un tirage par "
    "cellule.",
    lambda lignes, colonnes, d: [row * colonnes for row in grille_au_hasard(lignes, 1, d)],
    lambda lignes, colonnes, d: [list(row) for row in grille_au_hasard(1, colonnes, d) * lignes],
)


def _always_the_same(lignes: int, colonnes: int, densite: float) -> Rows:
    draw = Random(1).random
    return [[int(draw() < densite) for _ in range(colonnes)] for _ in range(lignes)]


_SEEDED = Mistake(
    "renvoie toujours la même grille",
    "Chaque appel doit faire de nouveaux tirages, un par cellule.",
    _always_the_same,
)


def _exact_share(lignes: int, colonnes: int, densite: float) -> Rows:
    total = lignes * colonnes
    alive = sample(range(total), round(total * densite))
    return in_rows([int(k in alive) for k in range(total)], colonnes)


_TIED = Mistake(
    "ne tire pas chaque cellule à part",
    "Chaque cellule est vivante avec la probabilité `densite`, quels que soient sa place et "
    "l'état des autres. Le nombre de vivantes varie donc d'un appel à l'autre.",
    _exact_share,
)


def _judge_soup(case: Case, call: Call) -> Complaint:
    (rows, columns, _), soup = case, call.value
    widths = [len(row) for row in soup]
    if widths == [rows] * columns != [columns] * rows:
        return TRANSPOSES
    if widths != [columns] * rows:
        return f"On attend {rows} lignes de {columns} cellules."
    if any(cell not in (0, 1) for row in soup for cell in row):
        return "Chaque cellule doit valoir 0 ou 1."
    return None


def _judge_soups(case: Case, calls: Sequence[Call]) -> Complaint:
    rows, columns, density = case
    soups = [tuple(map(tuple, call.value)) for call in calls]
    packs = [[cell for row in soup for cell in row] for soup in soups]
    alive, total = sum(map(sum, packs)), len(soups) * rows * columns
    is_off = is_unlikely(alive, total, density)
    if not is_off and _are_independent(packs, density):
        return None
    if 0 < alive < total:
        if len(set(soups)) == 1:
            return _SEEDED
        same_rows = rows > 1 and all(len(set(s)) == 1 for s in soups)
        same_columns = columns > 1 and all(len(set(zip(*s, strict=True))) == 1 for s in soups)
        if same_rows or same_columns:
            return _ONE_DRAW
    if density == 0 and alive == total:
        return _ALL_ALIVE
    return _COIN if is_off else _TIED


def _are_independent(packs: Sequence[Sequence[int]], density: float) -> bool:
    """Whether each cell lives as often as it should, and the population varies as it should."""
    if any(is_unlikely(sum(cell), len(packs), density) for cell in zip(*packs, strict=True)):
        return False
    size = len(packs[0])
    chances = {n: comb(size, n) * density**n * (1 - density) ** (size - n) for n in range(size + 1)}
    return not unfair([sum(pack) for pack in packs], chances)


_TORI = [grid("0000 0000 1101"), grid("0100 0100 0000 0100"), *GRIDS[1:-3]]
JOINS_EDGES = _COUNT["torus"].like(generation_sur_tore)

EXERCISES = [
    Exercise(
        etat_suivant,
        cases=[(state, n) for n in range(9) for state in (1, 0)],
        inputs=lambda pick: (pick.choice(LIFE), pick.randint(0, 8)),
        hints=[
            "Traitez à part la cellule vivante et la cellule morte.",
            "Il n'y a que deux façons d'être vivante à la génération suivante : survivre, ou "
            "naître. Dans tous les autres cas, la réponse est 0.",
            "Le plan :\n"
            "si la cellule est vivante et que n vaut 2 ou 3, renvoyer 1\n"
            "si elle est morte et que n vaut 3, renvoyer 1\n"
            "sinon, renvoyer 0",
        ],
        gaps="""
            if etat == 1 and (...):  # elle survit
                return 1
            if ...:  # elle naît
                return 1
            return ...
        """,
        mistakes=[
            Mistake(
                "fait naître une cellule qui n'a que 2 voisines",
                "Avec 2 voisines, rien ne change : une cellule vivante survit, une morte reste "
                "morte.",
                _rule((2, 3), (2, 3)),
            ),
            Mistake(
                "fait mourir une cellule qui a 2 voisines",
                "2 voisines ne suffisent pas pour naître, mais elles suffisent pour survivre.",
                _rule((3,), (3,)),
            ),
            DIES_WITH_THREE.like(_rule((3,), (2,))),
            NO_BIRTHS.like(_rule((), (2, 3))),
            Mistake(
                "fait naître une cellule qui a plus de 3 voisines",
                "Pour une naissance, il faut exactement 3 voisines.",
                _rule(range(3, 9), (2, 3)),
            ),
            Mistake(
                "oublie la mort par étouffement",
                "À partir de 4 voisines, une cellule vivante meurt.",
                _rule((3,), range(2, 9)),
                _rule((3,), (2, 3, 4)),
                _rule(range(3, 9), range(2, 9)),
                _rule(range(3, 9), (2, 3, 4)),
            ),
            Mistake(
                "oublie la mort par isolement",
                "Avec 0 ou 1 voisine, une cellule vivante meurt.",
                _rule((3,), range(4)),
                _rule((3,), (1, 2, 3)),
            ),
            *with_advice(
                Mistake(
                    "ne change jamais l'état",
                    "Une cellule vivante peut mourir, et une morte peut naître.",
                    _rule((), range(9)),
                ),
                "Seul sur sa ligne, `etat == …` compare, et ne modifie rien.",
                sign="^ +etat ==",
            ),
            Mistake(
                "contient un test toujours vrai",
                "Python lit `n == 2 or 3` comme `(n == 2) or 3`, et 3 compte pour vrai : de "
                "chaque côté d'un `or`, il faut une comparaison entière.",
                _rule((3,), range(9)),
                _rule(range(9), range(9)),
                sign=r"(==|!=) \w+ or \d\b(?! [=!<>])",
            ),
        ],
        defines=["conway"],
    ),
    LifeExercise(
        compter_voisines,
        cases=including(
            at_each_cell([grid("11 01"), grid("001 101"), grid("111 111 111"), *GRIDS[:5]]),
            (grid("1110"), 0, 1),
            (grid("0 1 1 1"), 3, 0),
            *[(grid("01111"), 0, 3), (grid("1 1 1 1 1"), 2, 0), (grid("11 10 01 00 10"), 0, 0)],
            *[(grid("1"), 0, 0), (grid("0"), 0, 0), (grid("11"), 0, 0), (grid("1111 1101"), 0, 3)],
            *[(grid("00101 11000"), 1, 4), (grid("100 010 010 110"), 3, 0)],
            (grid("1111 1111 1101 0111 1011"), 2, 0),
        ),
        inputs=lambda pick: pick.grid_and_cell(LIFE),
        hints=[
            "Une voisine s'obtient en ajoutant -1, 0 ou 1 à `i`, et -1, 0 ou 1 à `j`.",
            "Les cellules valent 0 ou 1 : les compter, c'est les additionner. Avant de lire une "
            "case, vérifiez avec `dans_la_grille` qu'elle existe.",
            "Le plan :\n"
            "mettre un compteur à 0\n"
            "pour chaque décalage di, pour chaque décalage dj :\n"
            "    si ce n'est pas le centre et que la case existe :\n"
            "        ajouter sa valeur au compteur\n"
            "renvoyer le compteur",
        ],
        gaps="""
            n = 0
            for di in (-1, 0, 1):
                for dj in ...:
                    if ... and dans_la_grille(...):  # pas le centre, et la case existe
                        n += ...  # 1 si cette voisine est vivante
            return n
        """,
        mistakes=flawed(_count, with_pairs(NEIGHBOURHOOD | _COUNT)),
        notions=["grid", "life", "around"],
        oversights=NEIGHBOURS,
    ),
    LifeExercise(
        generation_suivante,
        cases=including(
            [(rows,) for rows in GRIDS],
            (grid("111 111 111"),),
            (grid("1 0 1"),),
            (grid("0"),),
        ),
        inputs=lambda pick: (pick.grid(LIFE),),
        hints=[
            "Il faut deux grilles : on lit dans l'ancienne, on écrit dans la nouvelle.",
            "Construisez la nouvelle grille ligne par ligne, avec `append`. Pour chaque case, "
            "`compter_voisines` donne le `n` dont `etat_suivant` a besoin.",
            "Le plan :\n"
            "partir d'une grille sans aucune ligne\n"
            "pour chaque ligne i :\n"
            "    partir d'une ligne vide\n"
            "    pour chaque colonne j, lui ajouter le prochain état de la case (i, j)\n"
            "    ajouter cette ligne à la nouvelle grille\n"
            "renvoyer la nouvelle grille",
        ],
        gaps="""
            nouvelle = []
            for i in range(len(grille)):
                ligne = []
                for j in range(...):
                    ligne.append(etat_suivant(..., ...))  # son état, et ses voisines vivantes
                nouvelle.append(...)
            return nouvelle
        """,
        mistakes=[
            *flawed(misplayed_step, STEP_MISTAKES),
            *flawed(miscounted_step, with_pairs(NEIGHBOURHOOD), "centre", "wraps", "centre wraps"),
            JOINS_EDGES,
            Mistake(
                "échange les arguments de etat_suivant",
                "`etat_suivant` reçoit d'abord l'état de la cellule, puis son nombre de voisines.",
                lambda g: flawed_step("", g, compter_voisines, lambda e, n: etat_suivant(n, e)),
                sign=r"etat_suivant\([^\[\n]*, (etat|\w+\[)",
            ),
        ],
        notions=["grid", "life", "conway"],
        defines=["dead_edges"],
        oversights=[SKIPS_THE_EDGE],
    ),
    LifeExercise(
        grille_au_hasard,
        cases=including(
            [(2, 3, 0), (3, 2, 1), (4, 5, 0.5), (5, 8, 0.3), (6, 6, 0.8)],
            (1, 4, 1),
            (4, 1, 0),
            (5, 2, 1),
            (3, 3, 0.4),
            (2, 2, 0.5),  # so few cells that a tie between them shows in the population
            (8, 8, 0.04),  # which a draw among ten numbers cannot give
            (5, 1, 0.75),
        ),
        inputs=lambda pick: (pick.randint(1, 6), pick.randint(1, 6), pick.share()),
        hints=[
            "`random.random()` est inférieur à 0,3 dans 30 % des cas.",
            "Pour chaque cellule, tirez un nouveau nombre et comparez-le à `densite`.",
            "Le plan :\n"
            "répéter autant de fois qu'il y a de lignes :\n"
            "    partir d'une ligne vide\n"
            "    pour chaque colonne : ajouter 1 si le tirage est inférieur à la densité, 0 sinon\n"
            "    ajouter cette ligne à la grille",
        ],
        gaps="""
            tirage = []
            for i in range(...):
                ligne = [0] * ...
                for j in range(colonnes):
                    if ...:  # un tirage, comparé à la densité
                        ligne[j] = 1
                tirage.append(ligne)
            return tirage
        """,
        mistakes=[
            _ALL_ALIVE,
            _COIN,
            _ONE_DRAW,
            _SEEDED,
            _TIED,
            TRANSPOSES.like(
                lambda lignes, colonnes, densite: grille_au_hasard(colonnes, lignes, densite)
            ),
            REPEATS_A_ROW.like(
                lambda lignes, colonnes, densite: grille_au_hasard(1, colonnes, densite) * lignes
            ),
        ],
        judge=_judge_soup,
        draws=120,
        judge_draws=_judge_soups,
        oversights=[
            NO_CHANCE,
            oversight(
                "Seules les cellules vivantes sont ajoutées à leur ligne : les mortes manquent.",
                has=r"append\(1\)",
                lacks=r"append\((0|VIDE|MORTE)|else|\[0\]|\] = ",
            ),
        ],
    ),
    LifeExercise(
        generation_sur_tore,
        cases=including(
            [(rows,) for rows in _TORI if min(len(rows), len(rows[0])) >= 3],
            (grid("111 111 111"),),
            *[(grid("0000 1010 0000"),), (grid("000 111 110 001"),)],
            *[(grid("111 000 000 100"),), (grid("110 101 000 101 000"),)],
            (grid("00001 00000 01000 00000 00010"),),
        ),
        inputs=lambda pick: (pick.grid(LIFE, least=3),),
        hints=[
            "Seul le comptage change : sur un tore, toutes les cases ont 8 voisines.",
            "Avec 5 lignes, `5 % 5` vaut 0 et `-1 % 5` vaut 4 : le reste ramène tout numéro de "
            "ligne dans la grille. Faites de même avec le nombre de colonnes.",
            "Le plan :\n"
            "pour chaque case (i, j) :\n"
            "    additionner ses 8 voisines, en ramenant ligne et colonne dans la grille\n"
            "    écrire son prochain état dans une nouvelle grille",
        ],
        gaps="""
            lignes, colonnes = len(grille), len(grille[0])
            nouvelle = [[0] * colonnes for i in range(lignes)]
            for i in range(lignes):
                for j in range(colonnes):
                    n = -grille[i][j]  # car les deux boucles comptent aussi le centre
                    for di in (-1, 0, 1):
                        for dj in (-1, 0, 1):
                            n += grille[...][...]  # avec %, pour revenir par l'autre bord
                    nouvelle[i][j] = ...
            return nouvelle
        """,
        mistakes=[
            Mistake(
                "garde des bords morts",
                "Sur un tore, une case du bord a aussi des voisines sur le bord opposé.",
                generation_suivante,
            ),
            Mistake(
                "ne relie les bords que dans un sens",
                "L'index -1 mène bien à la dernière ligne, mais après la dernière, il faut "
                "aussi revenir à la ligne 0. De même pour les colonnes.",
                partial(miscounted_step, "wraps"),
            ),
            *flawed(_step_on_torus, NEIGHBOURHOOD, "centre", "square", "swapped"),
            *flawed(
                _step_on_torus,
                STEP_MISTAKES,
                *("second name", "in place", "shallow", "shared", "no rows"),
            ),
            Mistake(
                STEP_MISTAKES["no rows"].name,
                "`%` passe avant `+` et `-` : Python lit `i + 1 % n` comme `i + (1 % n)`.",
                partial(_step_on_torus, "no rows"),
                sign=r"(\[| = |, )\w+ [+-] \w+ % ",
            ),
        ],
        bonus=True,
        notions=["grid", "life", "conway"],
        oversights=NEIGHBOURS,
    ),
]
