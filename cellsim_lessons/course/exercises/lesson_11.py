"""Life as a set of live (x, y) cells, with no edges."""

from collections import Counter
from collections.abc import Set
from functools import partial
from itertools import product
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.mistakes import REPEATS_A_ROW
from ...tutor.checker.model import Mistake
from ._life import BACKWARDS, CHARACTER_AS_CONDITION, CHARACTER_AS_NUMBER, IGNORES_THE_RULE
from ._mistakes import (
    NEIGHBOURHOOD,
    ONLY_DIAGONALS,
    STARTS_AT_ZERO,
    both,
    flawed,
    flawed_offsets,
    returns_early,
    with_advice,
)
from ._oversights import NEIGHBOURS, oversight
from ._tools import AROUND, Rows, cells, grid, including, random_grids
from ._worlds import LIFE, LifeExercise

LESSON = "11-univers-infini"


def cellules_vivantes(grille: Rows, gauche: int, haut: int) -> set[Cell]:
    """Renvoie l'ensemble des (x, y) vivants, grille[0][0] étant posée en (gauche, haut)."""
    return {(gauche + j, haut + i) for i, j in cells(grille) if grille[i][j]}


def compter_autour(vivantes: Set[Cell]) -> dict[Cell, int]:
    """Renvoie le dictionnaire {case: nombre de voisines vivantes}, sans les cases à 0."""
    return dict(Counter([(x + dx, y + dy) for x, y in vivantes for dx, dy in AROUND]))


def generation_infinie(vivantes: Set[Cell], birth: str, death: str) -> set[Cell]:
    """Renvoie un nouvel ensemble : les cellules vivantes à la génération suivante."""
    counts = dict.fromkeys(vivantes, 0) | compter_autour(vivantes)
    return {cell for cell, n in counts.items() if (death if cell in vivantes else birth)[n] == "1"}


def extraire_fenetre(vivantes: Set[Cell], coin: Cell, coin_oppose: Cell) -> Rows:
    """Renvoie la grille vue entre deux coins (x, y), inclus, donnés dans un ordre libre."""
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(coin, coin_oppose, strict=True))
    return [[int((x, y) in vivantes) for x in xs] for y in ys]


def rectangle_englobant(vivantes: Set[Cell]) -> tuple[Cell, Cell]:
    """Renvoie les coins haut gauche et bas droit du plus petit rectangle qui contient tout."""
    xs, ys = zip(*vivantes, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _placed(flaw: str, grille: Rows, gauche: int, haut: int) -> set[Cell]:
    if flaw == "square":
        grille = [[row[j] for j in range(len(grille))] for row in grille]
    return {
        {
            "transposed": (gauche + i, haut + j),
            "reversed": (haut + i, gauche + j),
            "crossed": (haut + j, gauche + i),
            "unmoved": (j, i),
            "backwards": (j - gauche, i - haut),
            "upward": (gauche + j, haut - i),
        }.get(flaw, (gauche + j, haut + i))
        for i, j in cells(grille)
        if (grille[i][j] or flaw == "all") and not (flaw == "first" and i)
    }


def _counted(flaw: str, vivantes: Set[Cell]) -> dict[Cell, int]:
    counts = Counter((x + dx, y + dy) for x, y in vivantes for dx, dy in flawed_offsets(flaw))
    return {
        cell: {"reset": 1, "late": n - 1}.get(flaw, n)
        for cell, n in counts.items()
        if {
            "live": cell in vivantes,
            "dead": cell not in vivantes,
            "positive": min(cell) >= 0,
        }.get(flaw, True)
    }


def flawed_generation(flaw: str, vivantes: Set[Cell], birth: str, death: str) -> set[Cell]:
    counts = compter_autour(vivantes)
    if flaw == "conway":
        birth, death = _LIFE
    if flaw == "swapped":
        birth, death = death, birth
    if flaw in ("text", "truthy"):
        birth = death = "111111111" if flaw == "truthy" else "000000000"
    found = set()
    for cell in counts if flaw in ("lonely", "lonely reborn") else {*counts, *vivantes}:
        n, alive = counts[cell] if flaw == "key" else counts.get(cell, 0), cell in vivantes
        born = birth[n] == "1" and (not alive or "reborn" in flaw) and flaw != "barren"
        stays = death[n] == ("0" if flaw == "backwards" else "1") or flaw == "immortal"
        if born or (stays and (alive or flaw == "ghost")):
            found.add(cell)
    return found


def _scans_a_rectangle(vivantes: Set[Cell], birth: str, death: str) -> set[Cell]:
    (left, top), (right, bottom) = rectangle_englobant(vivantes or {(0, 0)})
    right_answer = generation_infinie(vivantes, birth, death)
    xs, ys = range(left - 1, right + 2), range(top - 1, bottom + 2)
    return {(x, y) for x in xs for y in ys if (x, y) in right_answer}


def _boxed_from(large: int, vivantes: Set[Cell]) -> tuple[Cell, Cell]:
    xs, ys = zip(*vivantes, strict=True)
    return (min(large, *xs), min(large, *ys)), (max(-large, *xs), max(-large, *ys))


def flawed_window(flaw: str, vivantes: Set[Cell], coin: Cell, coin_oppose: Cell) -> Any:
    (left, top), (right, bottom) = {
        "ordered": (coin, coin_oppose),
        "pairs": sorted((coin, coin_oppose)),
    }.get(flaw, rectangle_englobant({coin, coin_oppose}))
    if flaw == "ordered x":
        left, right = coin[0], coin_oppose[0]
    if flaw == "ordered y":
        top, bottom = coin[1], coin_oppose[1]
    xs = range(left, right if flaw in ("open", "open x") else right + 1)
    ys = range(top, bottom if flaw in ("open", "open y") else bottom + 1)
    if flaw == "columns":
        return [[int((x, y) in vivantes) for y in ys] for x in xs]
    if flaw == "flat":
        return [int((x, y) in vivantes) for y in ys for x in xs]
    if flaw == "unmoved":
        xs, ys = range(len(xs)), range(len(ys))
    rows = [[0] * len(xs)] * len(ys) if flaw == "shared" else [[0] * len(xs) for _ in ys]
    for cell in vivantes:
        x, y = cell[::-1] if flaw == "reversed" else cell
        if flaw == "outside" or (x in xs and y in ys):
            rows[y - ys.start][x - xs.start] = 1
    return rows


_REVERSED = Mistake(
    "échange x et y",
    "Une cellule s'écrit (x, y) : d'abord la colonne, puis la ligne. C'est l'inverse de "
    "`grille[i][j]`.",
)
_PLACING = {
    "reversed": _REVERSED,
    "transposed": _REVERSED,
    "crossed": Mistake(
        "échange gauche et haut", "`gauche` est une valeur de x, `haut` une valeur de y."
    ),
    "unmoved": Mistake(
        "pose toujours la grille en (0, 0)",
        "La case `grille[0][0]` doit arriver en (gauche, haut), et les autres la suivre.",
    ),
    "backwards": Mistake(
        "décale dans le mauvais sens", "`grille[0][0]` doit arriver en (gauche, haut)."
    ),
    "upward": Mistake("fait monter y", "Ici, y augmente vers le bas, comme les numéros de ligne."),
    "all": Mistake(
        "garde aussi les cellules mortes", "Seules les cases qui valent 1 sont à garder."
    ),
    "first": returns_early("ne lit que la première ligne"),
    "square": NEIGHBOURHOOD["square"],
}
_COUNTING = {
    "centre": Mistake("compte la case centrale", "Une cellule n'est pas sa propre voisine."),
    "straight": NEIGHBOURHOOD["straight"],
    **ONLY_DIAGONALS,
    "short": NEIGHBOURHOOD["short"],
    "reset": Mistake(
        "remet le compte à 1 à chaque passage",
        "Une case peut toucher plusieurs cellules vivantes : chacune s'ajoute à son compte.",
    ),
    "late": Mistake(
        "compte une voisine de moins", "Une case rencontrée pour la première fois en a 1."
    ),
    "live": Mistake(
        "ne compte que pour les cellules vivantes",
        "Les cases mortes ont aussi besoin de leur compte : c'est là qu'ont lieu les naissances.",
    ),
    "dead": Mistake(
        "ne compte que pour les cases mortes",
        "Une cellule vivante a aussi besoin de son compte, pour savoir si elle survit.",
    ),
    "positive": Mistake(
        "écarte les coordonnées négatives", "L'univers n'a aucun bord : -1 est permis."
    ),
}
_COUNTING["short centre"] = both(_COUNTING["short"], _COUNTING["centre"], ", et ")
GENERATION_MISTAKES = {
    "lonely": Mistake(
        "oublie les cellules isolées",
        "Une cellule vivante sans voisine n'est pas dans le dictionnaire des comptes. Elle doit "
        'pourtant survivre si `death[0]` vaut `"1"`.',
    ),
    "reborn": Mistake(
        "applique la règle de naissance aux cellules vivantes",
        "`birth` ne concerne que les cases mortes. Le sort d'une cellule vivante ne dépend que "
        "de `death`.",
    ),
    "ghost": Mistake(
        "applique la règle de survie aux cases mortes",
        "`death` ne concerne que les vivantes. Le sort d'une case morte ne dépend que de `birth`.",
    ),
    "backwards": BACKWARDS,
    "swapped": Mistake(
        "échange birth et death", "`birth` concerne les mortes, `death` les vivantes."
    ),
    "barren": Mistake(
        "oublie les naissances",
        "Une case morte, donc absente de `vivantes`, naît quand `birth` le prévoit pour son "
        "nombre de voisines.",
    ),
    "immortal": Mistake(
        "ne fait mourir aucune cellule",
        "Une cellule vivante ne reste que si `death` la fait survivre.",
    ),
    "text": Mistake(
        "ne garde aucune cellule",
        '`birth[n]` et `death[n]` sont des caractères, et `"1"` n\'est pas égal à 1.',
        sign=CHARACTER_AS_NUMBER,
    ),
    "truthy": Mistake(
        'prend le caractère "0" pour vrai',
        'Tout texte non vide compte pour vrai, même `"0"` : comparez le caractère à `"1"`.',
        sign=CHARACTER_AS_CONDITION,
    ),
    "conway": Mistake(
        "ignore birth et death",
        "La règle n'est pas toujours celle de Conway.",
        sign=IGNORES_THE_RULE,
    ),
    "key": Mistake(
        "cherche une case absente du dictionnaire",
        "Une cellule isolée n'a pas de compte. `get` permet de prévoir une valeur par défaut.",
    ),
}
GENERATION_MISTAKES["lonely reborn"] = both(
    GENERATION_MISTAKES["lonely"], GENERATION_MISTAKES["reborn"], ", et "
)
WINDOW_MISTAKES = {
    "open": Mistake(
        "oublie la dernière ligne ou la dernière colonne",
        "Les deux coins font partie de la fenêtre.",
    ),
    "ordered": Mistake(
        "échoue quand le premier coin n'est pas en haut à gauche",
        "Les coins viennent dans n'importe quel ordre, pour x comme pour y.",
    ),
    "pairs": Mistake(
        "trie les coins au lieu de trier leurs coordonnées",
        "Le coin le plus à gauche n'est pas toujours le plus haut : traitez x et y séparément.",
    ),
    "columns": Mistake(
        "échange les lignes et les colonnes", "Une ligne de la grille réunit les cases de même y."
    ),
    "reversed": _REVERSED,
    "unmoved": Mistake(
        "regarde toujours à partir de (0, 0)",
        "La case `[0][0]` du résultat est le coin en haut à gauche de la fenêtre.",
    ),
    "flat": Mistake(
        "renvoie une seule liste, sans lignes",
        "Une grille est une liste de listes, avec une liste par valeur de y.",
    ),
    "outside": Mistake(
        "place aussi les cellules qui sont hors de la fenêtre",
        "L'univers continue au-delà de la fenêtre : ces cellules-là ne doivent pas être écrites.",
    ),
    "shared": REPEATS_A_ROW,
}
WINDOW_MISTAKES |= dict.fromkeys(("open x", "open y"), WINDOW_MISTAKES["open"])
WINDOW_MISTAKES |= dict.fromkeys(("ordered x", "ordered y"), WINDOW_MISTAKES["ordered"])

_LIFE = "000100000", "001100000"
_BLINKER, _CORNER = {(1, 2), (2, 2), (3, 2)}, {(1, 1), (2, 1), (1, 2)}
_GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}
_SOUPS = [cellules_vivantes(g, -3, -2) for g in random_grids(11, [(5, 6), (7, 6)], (0, 1, 1))]
_FULL = cellules_vivantes(grid("111 111 111"), 0, 0)
_FAR = _BLINKER | {(x + 10**6, y - 10**6) for x, y in _CORNER}
_RULES = [("001000000", "000000000"), ("000101010", "010101001"), ("010010101", "101010110")]

EXERCISES = [
    LifeExercise(
        cellules_vivantes,
        cases=including(
            [
                (rows, *corner)
                for rows in (grid("01 00"), grid("011 100"), grid("10 00 11"), grid("0"))
                for corner in ((0, 0), (3, 1), (-2, -4))
            ],
            (grid("101"), 2, -1),
            (grid("0 1 1"), -1, 2),
            *[(grid("011"), 3, 3), (grid("11110 00001"), 1, -3), (grid("111 010 000 100"), -2, 1)],
            *[(grid("1 1"), -3, 4), (grid("1 1 1 0"), -1, 1), (grid("10 00 11 11"), 6, 3)],
            *[(grid("1000 0101 1111"), -4, -1), (grid("11110 11110 10101 10111"), 1, -3)],
            (grid("01010 11001 00011 10111 00111"), -2, -2),
        ),
        inputs=lambda pick: (pick.grid(LIFE), *pick.point()),
        hints=[
            "Parcourez toutes les cases (i, j), et ne gardez que celles qui valent 1.",
            "Quand `j` augmente, on va vers la droite : c'est donc `j` qui donne x, et `i` qui "
            "donne y. Un ensemble vide s'écrit `set()`, et se remplit avec `add`.",
            "Le plan :\n"
            "partir d'un ensemble vide\n"
            "pour chaque ligne i, pour chaque colonne j :\n"
            "    si la cellule est vivante :\n"
            "        calculer x à partir de gauche, y à partir de haut, et ajouter (x, y)\n"
            "renvoyer l'ensemble",
        ],
        gaps="""
            vivantes = set()
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ...:
                        vivantes.add((..., ...))  # x suit les colonnes, y suit les lignes
            return vivantes
        """,
        mistakes=flawed(_placed, _PLACING),
        notions=["grid", "life", "universe"],
    ),
    LifeExercise(
        compter_autour,
        cases=including(
            product([{(2, 1)}, {(1, 1), (2, 1)}, _BLINKER, _GLIDER, set(), _FULL, *_SOUPS]),
            ({(5, -4)},),
            *[({(1, 0), (4, 1)},), ({(2, 3), (0, 3)},)],
            (cellules_vivantes(grid("0001 0000 1000 1000 0001"), 0, -2),),
        ),
        inputs=lambda pick: (pick.universe(),),
        hints=[
            "Ne cherchez pas les voisines de chaque case. Partez des cellules vivantes : chacune "
            "donne un point aux 8 cases qui l'entourent.",
            "La clé est le couple de la case voisine, et non celui de la cellule vivante. `get` "
            "fournit son compte, ou 0 si elle n'en a pas encore.",
            "Le plan :\n"
            "partir d'un dictionnaire vide\n"
            "pour chaque cellule vivante (x, y) :\n"
            "    pour chaque décalage dx, pour chaque décalage dy, sauf le centre :\n"
            "        ajouter 1 au compte de la case décalée\n"
            "renvoyer le dictionnaire",
        ],
        gaps="""
            comptes = {}
            for x, y in vivantes:
                for dx in (-1, 0, 1):
                    for dy in (-1, 0, 1):
                        if ...:  # pas la cellule elle-même
                            case = ...
                            comptes[case] = ...  # un de plus, en partant de 0
            return comptes
        """,
        mistakes=[
            *flawed(_counted, _COUNTING),
            Mistake(
                "lit un compte qui n'existe pas encore",
                "La première fois qu'une case reçoit un point, elle n'est pas dans le "
                "dictionnaire. `get` permet de prévoir une valeur par défaut.",
                lambda alive: {cell: dict[Cell, int]()[cell] + 1 for cell in alive},
            ),
            returns_early(
                "ne traite qu'une cellule vivante",
                lambda alive: next((compter_autour({cell}) for cell in alive), None),
            ),
            Mistake(
                "garde des cases dont le compte est 0",
                "Une case sans voisine vivante reste hors du dictionnaire, même si elle vit.",
                lambda alive: dict.fromkeys(alive, 0) | compter_autour(alive),
            ),
        ],
        notions=["universe", "around"],
        oversights=NEIGHBOURS,
    ),
    LifeExercise(
        generation_infinie,
        cases=including(
            [
                *((alive, *_LIFE) for alive in (_CORNER, _BLINKER, {(2, 1)}, _GLIDER, set())),
                ({(2, 1)}, "000100000", "100000000"),
                (_CORNER, *_RULES[0]),
                *(
                    (alive, *rule)
                    for alive in (_GLIDER, _FULL, *_SOUPS)
                    for rule in (_LIFE, *_RULES)
                ),
                ({(1, 1), (2, 1), (5, 3)}, *_RULES[2]),
                (_FAR, *_LIFE),
            ],
            (cellules_vivantes(grid("0100 0011 1000 0010 1011"), 0, -1), "000111010", "100000011"),
            (cellules_vivantes(grid("1001 0100 1011 0100 1011"), 0, 0), "010101110", "001011111"),
            (cellules_vivantes(grid("11111 10101 01111"), 0, 0), "010011100", "000000001"),
        ),
        inputs=lambda pick: (pick.universe(), *pick.rule(at_zero="0")),
        hints=[
            "À la génération suivante, une cellule vivante a survécu, ou bien elle vient de "
            "naître. Faites une boucle pour les survies, et une autre pour les naissances.",
            "Les survivantes sont à chercher dans `vivantes`, où une cellule isolée n'a pas de "
            "compte. Les naissances sont à chercher parmi les clés du dictionnaire.",
            "Le plan :\n"
            "calculer les comptes, et partir d'un ensemble vide\n"
            "pour chaque cellule vivante :\n"
            "    chercher son compte n, qui vaut 0 si elle n'est pas dans le dictionnaire\n"
            "    l'ajouter si death la fait survivre\n"
            "pour chaque case du dictionnaire :\n"
            "    l'ajouter si elle est morte et que birth la fait naître",
        ],
        gaps="""
            comptes = compter_autour(vivantes)
            suivantes = set()
            for case in vivantes:
                if death[...] == "1":  # une cellule isolée n'est pas dans comptes
                    suivantes.add(case)
            for case in ...:
                if ... and ...:  # elle est morte, et elle naît
                    suivantes.add(case)
            return suivantes
        """,
        mistakes=[
            *flawed(flawed_generation, GENERATION_MISTAKES),
            Mistake(
                "parcourt tout l'espace qui sépare les cellules",
                "Ici, deux motifs sont à un million de cases l'un de l'autre. N'examinez que les "
                "cellules vivantes et les cases du dictionnaire.",
                _scans_a_rectangle,
            ),
        ],
        notions=["universe", "conway"],
        defines=["rule"],
    ),
    LifeExercise(
        extraire_fenetre,
        cases=including(
            [
                ({(1, 0), (2, 0), (0, 1)}, (0, 0), (2, 1)),
                (_CORNER, (1, 1), (3, 2)),
                (_CORNER, (3, 2), (1, 1)),
                (_CORNER, (1, 2), (3, 1)),
                (_CORNER, (3, 1), (1, 2)),
                (_GLIDER, (0, 0), (2, 1)),
                (_GLIDER, (1, 1), (1, 1)),
                (set(), (0, 0), (1, 2)),
                (_SOUPS[0], (1, -1), (-2, 3)),
                (_SOUPS[1], (-4, 2), (0, -3)),
            ],
            *[(set(), (1, 0), (3, 0)), (set(), (-1, -4), (-4, -3)), ({(-2, 7)}, (-3, 0), (0, 2))],
            *[({(4, 4)}, (6, -2), (4, -1)), ({(3, 6), (3, 7)}, (2, 0), (6, 6))],
            *[({(1, 5), (2, 5)}, (4, 6), (-1, 1)), ({(4, 6), (5, 6), (5, 8)}, (-3, 1), (-2, 1))],
            ({(3, -2), (3, 2), (4, 1), (5, -1), (5, 1), (5, 2)}, (-2, 3), (0, 0)),
            (cellules_vivantes(grid("0111 0111 0111 1011"), 0, -1), (3, 0), (0, -3)),
            *[(set(), (4, 3), (6, 4)), (set(), (-2, 1), (-1, -2)), ({(4, 1)}, (1, 2), (-3, 3))],
            *[({(2, 0)}, (6, -2), (5, -3)), ({(-4, -1), (-4, 0), (-4, 1)}, (0, 0), (-1, -2))],
            (cellules_vivantes(grid("111 011 000 010"), 2, 6), (5, -4), (0, 0)),
            (cellules_vivantes(grid("011 000 000 101"), 3, -3), (-2, 5), (4, 3)),
            (cellules_vivantes(grid("0011 1011 0100 1001"), -4, 3), (3, -2), (4, 6)),
            (cellules_vivantes(grid("1001 0011 1011 1001"), -3, -2), (-2, -2), (-4, -1)),
            (cellules_vivantes(grid("1101 0000 0001 1011 1000"), 4, -4), (1, 1), (1, 0)),
            (cellules_vivantes(grid("10111 10011 11110 01110 11010"), 2, 1), (-1, -4), (5, 4)),
        ),
        inputs=lambda pick: (pick.universe(), pick.point(), pick.point()),
        hints=[
            "Commencez par trouver les quatre bords de la fenêtre, avec `min` et `max`.",
            "Une ligne de la grille correspond à une valeur de y. `(x, y) in vivantes` dit si "
            "une case vit. N'oubliez pas que `range` exclut sa borne de fin.",
            "Le plan :\n"
            "séparer chaque coin en x et y\n"
            "pour chaque y, du plus petit au plus grand inclus :\n"
            "    partir d'une ligne vide\n"
            "    pour chaque x, de même : ajouter 1 si la case vit, 0 sinon\n"
            "    ajouter cette ligne à la grille",
        ],
        gaps="""
            x1, y1 = coin
            x2, y2 = coin_oppose
            grille = []
            for y in range(min(y1, y2), ...):  # les deux coins sont inclus
                ligne = []
                for x in range(...):
                    ligne.append(1 if ... else 0)
                grille.append(ligne)
            return grille
        """,
        mistakes=flawed(flawed_window, WINDOW_MISTAKES),
        bonus=True,
        points=0.5,
        notions=["grid", "life", "universe"],
        oversights=[
            oversight(
                "Aucune ligne ne remet les deux coins dans l'ordre.",
                lacks=r"min\(|max\(|sort|[<>]|abs|rectangle_englobant",
            )
        ],
    ),
    LifeExercise(
        rectangle_englobant,
        cases=including(
            [
                *(
                    (alive,)
                    for alive in ({(1, 3), (4, 2)}, {(2, 1)}, {(-4, -1), (-2, -3)}, _GLIDER)
                ),
                *((alive,) for alive in (*_SOUPS, _FAR, {(10**12, -(10**12))})),
            ],
            *[({(3, 0)},), ({(0, -1)},), ({(1, 1), (1, 3)},), ({(-1, 1), (0, 1), (1, 1)},)],
            *[({(4, 0), (3, 0)},), ({(2, 3), (2, 2)},), ({(3, 1), (1, -1)},)],
            *[({(-1, -4), (-1, -3)},), (cellules_vivantes(grid("11111"), -1, 0),)],
            (cellules_vivantes(grid("011 101"), -3, 0),),
            (cellules_vivantes(grid("10 11 10"), 4, 4),),
            (cellules_vivantes(grid("10 11 01"), 1, 1),),
            (cellules_vivantes(grid("11 01 01"), 5, 3),),
            (cellules_vivantes(grid("10 11 11"), -1, 3),),
            (cellules_vivantes(grid("1 0 1 1 1"), 1, -4),),
            (cellules_vivantes(grid("111 110 100"), 6, 3),),
            (cellules_vivantes(grid("101 101 010"), 0, 3),),
            (cellules_vivantes(grid("001 011 110"), -4, -2),),
            (cellules_vivantes(grid("10110 11101 11101"), 3, 1),),
            (cellules_vivantes(grid("11010 11110 01011"), 1, 2),),
            (cellules_vivantes(grid("111 000 100 101 110"), -2, 6),),
            (cellules_vivantes(grid("00101 00000 10000 10101"), 1, 0),),
            (cellules_vivantes(grid("0111 0100 1001 1111 0111"), 0, 1),),
        ),
        inputs=lambda pick: (pick.universe(holding=[(1,)]),),
        hints=[
            "Les coins du rectangle ne sont pas forcément des cellules vivantes.",
            "Le bord gauche est le plus petit de tous les x. Et les trois autres bords ?",
            "Le plan :\n"
            "faire la liste des x, et celle des y\n"
            "renvoyer le couple de leurs minimums et le couple de leurs maximums",
        ],
        gaps="""
            abscisses = [x for x, y in vivantes]
            ordonnees = ...
            return (..., ...), (..., ...)
        """,
        mistakes=[
            Mistake(
                "compare des cellules au lieu de leurs coordonnées",
                "La cellule la plus à gauche n'est pas toujours la plus haute : traitez x et y "
                "séparément.",
                lambda alive: (min(alive), max(alive)),
            ),
            *with_advice(
                Mistake(
                    "englobe toujours la case (0, 0)",
                    "Le rectangle doit serrer les cellules au plus près, même quand elles sont "
                    "toutes du même côté de 0.",
                    lambda alive: rectangle_englobant({*alive, (0, 0)}),
                    lambda alive: (
                        rectangle_englobant(alive)[0],
                        rectangle_englobant({*alive, (0, 0)})[1],
                    ),
                ),
                "Un minimum ou un maximum qui part de 0 est alors faux.",
                sign=STARTS_AT_ZERO,
            ),
            Mistake(
                "suppose que les cellules sont près de l'origine",
                "Aucun nombre n'est assez grand pour servir de départ à un minimum ou à un "
                "maximum : partez des coordonnées d'une cellule.",
                *(partial(_boxed_from, 10**digits) for digits in range(2, 10)),
                *(partial(_boxed_from, 10**digits - 1) for digits in range(2, 10)),
            ),
            Mistake(
                "réunit les deux x, puis les deux y",
                "On attend deux coins, chacun de la forme (x, y).",
                lambda alive: tuple(zip(*rectangle_englobant(alive), strict=True)),
            ),
        ],
        bonus=True,
        points=0.5,
        notions=["universe"],
        oversights=[
            oversight(
                "Des bornes qui partent de 0 gardent 0 dans le rectangle, quoi qu'il arrive.",
                has=r"^    [\w, =]+ = \(?0\b[\s\S]*if \w+ [<>]",
                lacks=r"None|True|False|len\(|== 0|list\(|inf|next\(|break|for [\s\S]*for ",
            )
        ],
    ),
]
