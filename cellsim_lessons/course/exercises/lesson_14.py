"""Districts: a flood fill by recursion, then with a stack, then with a queue."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from ...common.cells import Cell
from ...tutor.checker.model import Case, Mistake
from ...tutor.checker.signs import RETURN_IN_LOOP
from ._mistakes import NEIGHBOURHOOD, flawed, with_advice
from ._oversights import NO_EMPTY_TEST, SAME_START, oversight
from ._tools import CORNERS, SIDES, Rows, cells, grid, including, occupied, random_grids
from ._worlds import AGENTS, CityExercise, Picker

LESSON = "14-les-quartiers"
RECALLED = ("dans_la_grille",)


def cases_liees(grille: Rows, i: int, j: int) -> list[Cell]:
    """Renvoie la liste des cases de même couleur qui touchent la case (i, j) par un côté."""
    return _linked("", grille, i, j)


def explorer(vues: set[Cell], grille: Rows, i: int, j: int) -> None:
    """Ajoute à l'ensemble `vues` toutes les cases du quartier de (i, j)."""
    vues.update(_distances(grille, i, j))


def tailles_des_quartiers(grille: Rows) -> list[int]:
    """Renvoie la liste des nombres d'habitants des quartiers de la ville."""
    return _sizes("", grille)


def quartier_avec_pile(grille: Rows, i: int, j: int) -> set[Cell]:
    """Renvoie l'ensemble des cases du quartier de (i, j), sans appel récursif."""
    return set(_distances(grille, i, j))


def eloignement(grille: Rows, i: int, j: int) -> int:
    """Renvoie le nombre de pas qui séparent (i, j) de la case la plus lointaine de son quartier."""
    return max(_distances(grille, i, j).values())


def _linked(flaw: str, grille: Rows, i: int, j: int) -> list[Cell]:
    steps: Sequence[Cell] = {"corners": SIDES + CORNERS, "forward": SIDES[1::2]}.get(flaw, SIDES)
    least = -1 if flaw == "wraps" else 0
    found = []
    for a, b in ((i + di, j + dj) for di, dj in steps):
        inside = flaw == "unbounded" or (least <= a < len(grille) and least <= b < len(grille[0]))
        if inside and (grille[a][b] if flaw == "any" else grille[a][b] == grille[i][j]):
            found.append((a, b))
    return found


def _distances(
    grille: Rows, i: int, j: int, take: Callable[[deque[Cell]], Cell] = deque.popleft
) -> dict[Cell, int]:
    found, waiting = {(i, j): 0}, deque([(i, j)])
    while waiting:
        cell = take(waiting)
        for other in cases_liees(grille, *cell):
            if other not in found:
                found[other] = found[cell] + 1
                waiting.append(other)
    return found


def _sizes(flaw: str, grille: Rows) -> list[int]:
    seen: set[Cell] = set()
    sizes = []
    for i, j in cells(grille):
        if (grille[i][j] or flaw == "empty") and ((i, j) not in seen or flaw == "again"):
            district = _distances(grille, i, j)
            seen.update(district)
            sizes.append(len(seen if flaw == "total" else district))
    return sizes


def _recursive(marks: bool, vues: set[Cell], grille: Rows, i: int, j: int) -> set[Cell]:
    vues.add((i, j))
    for cell in cases_liees(grille, i, j):
        if not marks or cell not in vues:
            _recursive(marks, vues, grille, *cell)
    return vues


def _one_branch(vues: set[Cell], grille: Rows, i: int, j: int) -> None:
    vues.add((i, j))
    if unseen := [cell for cell in cases_liees(grille, i, j) if cell not in vues]:
        _one_branch(vues, grille, *unseen[0])


def _near(grille: Rows, i: int, j: int) -> set[Cell]:
    return {(i, j), *cases_liees(grille, i, j)}


_NEAR = Mistake(
    "s'arrête aux cases les plus proches",
    "Les cases liées ont elles-mêmes des cases liées, qu'il faut visiter à leur tour.",
)
_CITIES = [
    *map(grid, ("1", "11", "12", "1 1", "111", "11 21", "10 01", "121 101", "1 2 2 0 1")),
    *map(grid, ("111 121 111", "1121 0221 1101", "1112 2012 1110")),
    *random_grids(14, [(4, 5), (5, 4)], (0, 1, 1, 1, 2, 2)),
]
_AGENTS = [(rows, i, j) for rows in _CITIES for i, j in occupied(rows)]
# Longer than the deepest recursion that IPython allows.
_AVENUE = ([[1] * 4000], 0, 0)


def _elsewhere(grille: Rows, i: int, j: int) -> set[Cell]:
    """The districts of the other colours, which earlier explorations may have left in `vues`."""
    return {(a, b) for a, b in cells(grille) if grille[a][b] not in (0, grille[i][j])}


def _exploration(pick: Picker) -> Case:
    agent = pick.grid_and_cell(on=AGENTS)
    return pick.choice((set(), _elsewhere(*agent))), *agent


_LINKS = {
    "wraps": NEIGHBOURHOOD["wraps"],
    "corners": Mistake(
        "compte les diagonales",
        "Ici, deux cases qui ne se touchent que par un coin ne sont pas liées.",
    ),
    "any": Mistake("accepte les deux couleurs", "Une case liée a la couleur de la case (i, j)."),
    "forward": Mistake("oublie le haut et la gauche", "Une case a 4 côtés."),
}
_SIZES = {
    "empty": Mistake(
        "fait des quartiers avec les cases vides", "Une exploration ne part que d'une case occupée."
    ),
    "again": Mistake(
        "compte un quartier une fois par habitant",
        "Un agent déjà vu appartient à un quartier déjà compté.",
    ),
    "total": Mistake(
        "additionne les tailles au fur et à mesure",
        "Chaque taille ne compte que les habitants de son quartier, sans ceux des précédents.",
    ),
}

EXERCISES = [
    CityExercise(
        cases_liees,
        cases=including(
            _AGENTS,
            *[(grid("21122"), 0, 3), (grid("020 222"), 0, 1), (grid("02 22 11 22"), 1, 1)],
            (grid("01 01 00 02 11"), 4, 1),
        ),
        inputs=lambda pick: pick.grid_and_cell(on=AGENTS),
        hints=[
            "Il n'y a que 4 cases à essayer : au-dessus, en dessous, à gauche et à droite.",
            "Demandez à `dans_la_grille` si une case existe avant de lire sa couleur.",
            "Le plan :\n"
            "pour chacune des 4 cases :\n"
            "    si elle existe et a la couleur de (i, j), l'ajouter à la liste",
        ],
        gaps="cases = []\n"
        "for a, b in [(i - 1, j), ...]:  # les quatre côtés\n"
        "    if ... and ...:  # la case existe, et elle a la même couleur\n"
        "        cases.append(...)\n"
        "return cases",
        mistakes=[
            *flawed(_linked, _LINKS),
            *with_advice(
                Mistake(
                    NEIGHBOURHOOD["unbounded"].name,
                    "Au bord, certaines des 4 cases n'existent pas, et n'ont donc pas de couleur.",
                    partial(_linked, "unbounded"),
                ),
                "Un `and` se lit de gauche à droite : le vôtre lit la case avant de savoir si elle "
                "existe.",
                sign=r"\]\[.* and .*dans_la_grille",
            ),
        ],
        unordered=True,
        oversights=[
            oversight(
                "Aucune ligne ne compare la couleur de la voisine à celle de la case (i, j).",
                has=r"grille, i, j\)[\s\S]*!= (VIDE|0)",
                lacks=r"\[i\]\[j\]|\] == |\w = grille\[",
            )
        ],
    ),
    CityExercise(
        explorer,
        cases=including(
            [
                *((set(), *agent) for agent in _AGENTS[:40]),
                *((_elsewhere(*agent), *agent) for agent in _AGENTS[40:]),
            ],
            (set(), grid("10 11"), 1, 0),
        ),
        inputs=_exploration,
        hints=[
            "Supposez que `explorer` marche déjà : sur quelles cases voudriez-vous l'appeler ?",
            "Deux cases liées s'appelleraient l'une l'autre sans fin. `vues` l'empêche, à "
            "condition d'y mettre la case avant de faire les appels.",
            "Le plan :\n"
            "ajouter (i, j) aux cases vues\n"
            "pour chaque case liée :\n"
            "    si elle n'a pas été vue, l'explorer",
        ],
        gaps="vues.add(...)\n"
        "for a, b in ...:\n"
        "    if ...:  # cette case n'a pas encore été vue\n"
        "        explorer(...)",
        mistakes=[
            _NEAR.like(lambda vues, *agent: vues.update(_near(*agent))),
            Mistake(
                "revient sans fin sur ses pas",
                "Une case est liée à celle d'où l'on vient : pour que les appels s'arrêtent, "
                "chacune ne doit être explorée qu'une fois.",
                partial(_recursive, False),
                sign=r"^ +(return )?explorer\((?!vues, grille, i, j\))",
            ),
            Mistake(
                "ne suit qu'une des cases liées",
                "Un `return` dans la boucle quitte la fonction avant d'avoir essayé les autres.",
                _one_branch,
                sign=RETURN_IN_LOOP,
            ),
            Mistake(
                "remplace `vues` par un autre ensemble",
                "Après `vues = …`, ce nom ne désigne plus l'ensemble reçu, qui reste tel quel. "
                "C'est à celui-ci qu'il faut ajouter les cases.",
                lambda vues, g, i, j: None,
                sign=r"^ +vues = ",
            ),
        ],
        in_place=True,
        notions=["city", "district"],
        oversights=[
            oversight(
                "Aucune ligne ne regarde si une case est déjà vue.",
                has=r"^ +(return )?explorer\(",
                lacks=r"if | - |while |filter|difference",
            )
        ],
    ),
    CityExercise(
        tailles_des_quartiers,
        cases=[(rows,) for rows in (*_CITIES[:5], grid("0"), *_CITIES[5:], grid("00 00"))],
        inputs=lambda pick: (pick.grid(),),
        hints=[
            "Parcourez la ville. Un agent que l'on n'a pas encore vu habite un nouveau quartier.",
            "Gardez le même ensemble `vues` du début à la fin : de combien grandit-il pendant "
            "un appel à `explorer` ?",
            "Le plan :\n"
            "pour chaque case occupée qui n'a pas été vue :\n"
            "    noter le nombre de cases vues\n"
            "    explorer à partir d'elle\n"
            "    ajouter à la liste le nombre de cases gagnées",
        ],
        gaps="vues = set()\n"
        "tailles = []\n"
        "for i in range(...):\n"
        "    for j in range(...):\n"
        "        if ... and ...:  # un agent, pas encore vu\n"
        "            avant = len(vues)\n"
        "            explorer(...)\n"
        "            tailles.append(...)\n"
        "return tailles",
        mistakes=[
            *flawed(_sizes, _SIZES),
            Mistake(
                "renvoie le nombre de quartiers",
                "On attend une liste, avec la taille de chacun.",
                lambda grille: len(tailles_des_quartiers(grille)),
            ),
        ],
        unordered=True,
        notions=["city", "district"],
        oversights=[
            NO_EMPTY_TEST,
            oversight(
                "`explorer` ne renvoie rien : elle remplit l'ensemble qu'elle reçoit.",
                has=r"(\w = |len\()explorer\(",
                lacks="def explorer",
            ),
            oversight(
                "La taille ajoutée compte toutes les cases vues, quartiers précédents compris.",
                has=r"^    (?P<s>\w+) = set\(\)$(?![\s\S]*\b(?P=s)( =|\.clear))"
                r"[\s\S]*append\(len\((?P=s)\)\)",
                lacks=" - ",
            ),
        ],
    ),
    CityExercise(
        quartier_avec_pile,
        cases=including(
            [*_AGENTS, _AVENUE],
            (grid("01111"), 0, 3),
            (grid("1 0 0 2"), 3, 0),
            (grid("0 0 0 1 1"), 3, 0),
            (grid("222 222"), 0, 2),
            (grid("22 21 22 12"), 1, 0),
            (grid("200 222 222 220"), 1, 1),
            (grid("010 001 112 122"), 3, 1),
            (grid("120 111 101 112 122"), 0, 0),
            (grid("12121 01111 20011"), 2, 3),
            (grid("22222 20222 22122 02122"), 0, 2),
            (grid("0120 0000 0000 0000 2022"), 4, 3),
        ),
        inputs=lambda pick: pick.grid_and_cell(on=AGENTS),
        hints=[
            "La pile contient les cases trouvées dont on n'a pas encore regardé les cases liées.",
            "Notez une case dans `vues` au moment où vous l'empilez : elle ne le sera qu'une fois.",
            "Le plan :\n"
            "mettre (i, j) dans la pile et dans les cases vues\n"
            "tant que la pile n'est pas vide :\n"
            "    dépiler une case\n"
            "    noter et empiler ses cases liées qui n'ont pas été vues",
        ],
        gaps="vues = {(i, j)}\n"
        "pile = [(i, j)]\n"
        "while ...:\n"
        "    a, b = ...  # dépiler\n"
        "    for case in ...:\n"
        "        if ...:  # jamais vue\n"
        "            vues.add(...)\n"
        "            pile.append(...)\n"
        "return vues",
        mistakes=[
            _NEAR.like(_near),
            Mistake(
                "empile trop d'appels",
                "Ce quartier est trop long pour une fonction récursive : il faut une boucle.",
                lambda *agent: _recursive(True, set(), *agent),
            ),
        ],
        may_not_use=["explorer"],  # the one lent to the check is not recursive
        notions=["city", "district"],
        oversights=[SAME_START],
    ),
    CityExercise(
        eloignement,
        cases=including(
            [*_AGENTS, (grid("111 111 111"), 0, 0), (grid("1111 1001 1111"), 1, 0)],
            (grid("11111 11102"), 0, 2),
            (grid("111 211 111 121 111"), 0, 2),
        ),
        inputs=lambda pick: pick.grid_and_cell(on=AGENTS),
        hints=[
            "Avec une file à la place de la pile, les cases sortent de la plus proche à la plus "
            "lointaine.",
            "Reprenez `quartier_avec_pile`, et remplacez l'ensemble des cases vues par un "
            "dictionnaire, qui donne la distance de chacune.",
            "Le plan :\n"
            "la case de départ est à la distance 0\n"
            "tant que la file n'est pas vide :\n"
            "    sortir la plus ancienne case\n"
            "    ses cases liées encore inconnues sont un pas plus loin\n"
            "renvoyer la plus grande distance",
        ],
        gaps="distances = {(i, j): 0}\n"
        "file = [(i, j)]\n"
        "while ...:\n"
        "    a, b = ...  # la plus ancienne\n"
        "    for case in ...:\n"
        "        if ...:  # encore inconnue\n"
        "            distances[case] = ...\n"
        "            file.append(case)\n"
        "return ...",
        mistakes=[
            Mistake(
                "se sert d'une pile",
                "Une pile mène à une case par un chemin quelconque, et pas toujours par le plus "
                "court. Il faut sortir d'abord la case la plus ancienne.",
                lambda g, i, j: max(_distances(g, i, j, deque.pop).values()),
                sign=r"\.pop\(\)",
            ),
            Mistake(
                "compte un pas de trop",
                "La case de départ est à la distance 0.",
                lambda *agent: eloignement(*agent) + 1,
            ),
            Mistake(
                "ne tient pas compte des détours",
                "Les pas se font de case liée en case liée, sans sortir du quartier.",
                lambda g, i, j: max(abs(a - i) + abs(b - j) for a, b in _distances(g, i, j)),
            ),
            Mistake(
                "compte des cases, et non des pas",
                "Plusieurs cases peuvent être à la même distance : chacune est à un pas de plus "
                "que celle d'où l'on vient.",
                lambda *agent: len(_distances(*agent)),
                lambda *agent: len(_distances(*agent)) - 1,
            ),
        ],
        bonus=True,
        notions=["city", "district"],
        oversights=[SAME_START],
    ),
]
