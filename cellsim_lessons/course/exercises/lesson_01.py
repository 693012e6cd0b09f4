"""The grid, exact head counts, and a city shuffled fairly."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

from ...common.french import plural
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Function, Mistake
from ...tutor.checker.signs import STARTED_ONCE
from ...tutor.checker.values import is_grid
from ._mistakes import NEIGHBOURHOOD, ignores, returns_early, with_advice, with_figures
from ._oversights import DEALS, HEAD_COUNTS
from ._tools import Rows, cells, grid, in_rows, including, is_badly_shuffled, random_grids
from ._worlds import CITY, CityExercise, Picker

LESSON = "01-la-ville"
VIDE, ROUGE, VERT = 0, 1, 2


def grille_vide(lignes: int, colonnes: int) -> Rows:
    """Renvoie une grille de ces dimensions, dont toutes les cases sont vides."""
    return [[VIDE] * colonnes for _ in range(lignes)]


def compter(grille: Rows, valeur: int) -> int:
    """Renvoie le nombre de cases de la grille qui contiennent cette valeur."""
    return sum(row.count(valeur) for row in map(list, grille))


def effectifs(taille: int, vide: float, rouge: float) -> tuple[int, int, int]:
    """Renvoie le triplet (vides, rouges, verts) d'une ville carrée de cette taille."""
    agents = _floor(taille**2 * (1 - vide))
    reds = _floor(agents * rouge)
    return taille**2 - agents, reds, agents - reds


def creer_ville(taille: int, vide: float, rouge: float) -> Rows:
    """Renvoie une ville carrée aux effectifs exacts, dont les agents sont placés au hasard."""
    return in_rows(random.sample(_in_order(taille, vide, rouge), taille**2), taille)


def recenser(grille: Rows, cote: int, valeur: int) -> Rows:
    """Renvoie, pour chaque quartier de cote × cote cases, le nombre de cases de cette valeur."""
    counts = grille_vide(len(grille) // cote, len(grille[0]) // cote)
    for i, j in cells(grille):
        counts[i // cote][j // cote] += grille[i][j] == valeur
    return counts


def _floor(value: float) -> int:
    return int(round(value, 6))  # 1600 × (1 - 0.8) is 319.99999999999994


def _in_order(*case: Any) -> list[int]:
    return [value for value, count in enumerate(effectifs(*case)) for _ in range(count)]


def _counts(flaw: str, first: Function, second: Function, *case: float) -> Case:
    """Wrong head counts. `first` rounds the number of agents, and `second` that of a colour."""
    taille, vide, rouge = case
    size = taille if flaw == "side" else taille**2
    agents = size - first(size * vide) if flaw == "empties" else first(size * (1 - vide))
    reds = second((size if flaw == "of cells" else agents) * rouge)
    greens = second(agents * (1 - rouge)) if flaw == "greens" else agents - reds
    counts = size - agents, reds, size - reds if flaw == "rest" else greens
    return (agents, *counts[1:]) if flaw == "agents" else counts


def _drawn_by_cell(taille: int, vide: float, rouge: float) -> Rows:
    return in_rows(random.choices(_in_order(taille, vide, rouge), k=taille**2), taille)


def _emptied_afterwards(taille: int, vide: float, rouge: float) -> Rows:
    full = random.sample(_in_order(taille, 0, rouge), taille**2)
    for k in random.sample(range(taille**2), effectifs(taille, vide, rouge)[VIDE]):
        full[k] = VIDE
    return in_rows(full, taille)


def _overwritten(taille: int, vide: float, rouge: float) -> Rows:
    city = grille_vide(taille, taille)
    for colour in filter(None, _in_order(taille, vide, rouge)):
        random.choice(city)[random.randrange(taille)] = colour
    return city


def _shuffled_by_rows(taille: int, vide: float, rouge: float) -> Rows:
    rows = in_rows(_in_order(taille, vide, rouge), taille)
    return [random.sample(row, taille) for row in random.sample(rows, taille)]


_FLOATS = Mistake(
    "renvoie des flottants",
    "Les valeurs sont justes, mais `3.0` n'est pas un entier : Python refusera de s'en servir "
    "pour fabriquer une liste. Convertissez avec `int`.",
    lambda *case: tuple(map(float, effectifs(*case))),
)
_FLAT = Mistake(
    "renvoie une simple liste",
    "Il reste à ranger les valeurs en lignes : une grille est une liste de listes.",
    lambda *case: _in_order(*case),
)
_LOSES = Mistake(
    "perd des agents",
    "Chaque agent doit avoir sa propre case.",
    _overwritten,
)
_VARIES = Mistake(
    "donne des effectifs qui varient",
    "Le hasard ne choisit que les places : les effectifs sont les mêmes à chaque appel.",
    _drawn_by_cell,
    _emptied_afterwards,
)
_MISCOUNTS = Mistake(
    "ne respecte pas les effectifs",
    "La ville doit avoir exactement les effectifs que donne `effectifs`.",
    lambda taille, vide, rouge: creer_ville(taille, vide, 1 - rouge),
)
_FIXED = Mistake(
    "renvoie toujours la même ville",
    "Chaque appel doit placer les agents au hasard : toutes les dispositions ont la même chance "
    "de sortir.",
    lambda taille, vide, rouge: in_rows(_in_order(taille, vide, rouge), taille),
)
_UNFAIR = Mistake(
    "ne mélange qu'en partie",
    "Certaines dispositions sortent trop souvent, et d'autres trop peu. Toutes doivent avoir la "
    "même chance.",
    _shuffled_by_rows,
)


def _judge_city(case: Case, call: Call) -> Complaint:
    side, city = case[0], call.value
    if isinstance(city, list) and len(city) == side**2 and is_grid([city]):
        return _FLAT
    if not is_grid(city) or (len(city), len(city[0])) != (side, side):
        return f"On attend une grille de {side} lignes et {side} colonnes."
    if not {cell for row in city for cell in row} <= {VIDE, ROUGE, VERT}:
        return "Une case ne peut valoir que 0, 1 ou 2."
    return None


def _judge_cities(case: Case, calls: Sequence[Call]) -> Complaint:
    cities = [tuple(cell for row in call.value for cell in row) for call in calls]
    wanted = effectifs(*case)
    seen = Counter(tuple(map(city.count, (VIDE, ROUGE, VERT))) for city in cities)
    if wrong := next((counts for counts in seen if counts != wanted), None):
        fewer = all(reds <= wanted[ROUGE] and greens <= wanted[VERT] for _, reds, greens in seen)
        mistake = _MISCOUNTS if len(seen) == 1 else _LOSES if fewer else _VARIES
        figures = f"Il faut {_in_words(wanted)} ; un appel a donné {_in_words(wrong)}."
        return with_figures(mistake, figures)
    if not is_badly_shuffled([call.value for call in calls]):
        return None
    return _FIXED if len(set(cities)) == 1 else _UNFAIR


def _in_words(counts: Sequence[int]) -> str:
    empty, reds, greens = counts
    return (
        f"{plural(empty, 'case vide', 'cases vides')}, {plural(reds, 'rouge')} "
        f"et {plural(greens, 'vert')}"
    )


def _blocks(stride: int, rows: Rows, side: int, value: int) -> Rows:
    return [
        [
            compter([row[j * stride :][:side] for row in rows[i * stride :][:side]], value)
            for j in range(len(rows[0]) // side)
        ]
        for i in range(len(rows) // side)
    ]


def _whole_districts(pick: Picker) -> Case:
    side = pick.randint(1, 3)
    shape = side * pick.randint(1, 3), side * pick.randint(1, 3)
    return pick.grid(shape=shape), side, pick.choice(CITY)


_MISREADINGS = {
    "side": Mistake(
        "prend la taille pour le nombre de cases",
        "`taille` est le côté de la ville, qui est carrée.",
    ),
    "of cells": Mistake(
        "applique la part de rouges à toutes les cases",
        "`rouge` est une part des agents : les cases vides n'entrent pas dans ce calcul.",
    ),
    "empties": Mistake(
        "arrondit les cases vides au lieu des agents",
        "C'est du nombre d'agents que l'on prend la partie entière. Les cases vides sont "
        "celles qui restent.",
    ),
    "greens": Mistake(
        "perd un agent dans les arrondis",
        "Si rouges et verts sont tous deux arrondis vers le bas, le total n'y est plus. "
        "Les verts sont tous les agents qui ne sont pas rouges.",
    ),
    "rest": Mistake(
        "compte les cases vides parmi les verts",
        "Les verts sont le reste des agents, et non le reste des cases.",
    ),
    "agents": Mistake(
        "renvoie le nombre d'agents au lieu des cases vides",
        "Le triplet attendu est (vides, rouges, verts).",
    ),
}
_RED_ONLY = ignores("valeur", "Elle doit compter la valeur qu'on lui demande.")
_CITIES = [grid("12 11"), grid("120 021"), grid("10 21 02"), grid("22 22")]
_DISTRICTS = [
    (grid("1120 1022"), 2),
    (grid("12 01 22 20"), 2),
    (grid("120 021"), 1),
    *zip(random_grids(3, [(4, 4), (4, 6), (6, 9)], (0, 1, 2)), (2, 2, 3), strict=True),
]
_VALUES = ROUGE, VERT, VIDE

EXERCISES = [
    CityExercise(
        grille_vide,
        cases=[(2, 2), (2, 3), (3, 2), (1, 4), (4, 1), (1, 1), (5, 5)],
        inputs=lambda pick: (pick.randint(1, 7), pick.randint(1, 7)),
        hints=[
            "Commencez par une seule ligne : combien de cases contient-elle ?",
            "`[VIDE] * 3` fabrique une ligne de 3 cases. Ce calcul doit être refait pour chaque "
            "ligne, donc dans une boucle.",
            "Le plan :\n"
            "partir d'une liste vide\n"
            "répéter autant de fois qu'il faut de lignes :\n"
            "    fabriquer une nouvelle ligne, et l'ajouter à la liste\n"
            "renvoyer la liste",
        ],
        gaps="""
            grille = []
            for i in range(...):
                grille.append(...)  # une ligne neuve, faite de cases VIDE
            return grille
        """,
        mistakes=[
            Mistake(
                "échange les lignes et les colonnes",
                "La grille contient `lignes` listes, et chacune a `colonnes` cases.",
                lambda n, m: grille_vide(m, n),
            ),
            Mistake(
                "fabrique toujours une grille carrée",
                "Les deux paramètres servent : l'un compte les lignes, l'autre leurs cases.",
                lambda n, m: grille_vide(n, n),
                lambda n, m: grille_vide(m, m),
            ),
            _FLAT.like(lambda n, m: [0] * n * m, lambda n, m: [0] * m),
            returns_early("s'arrête après la première ligne", lambda n, m: grille_vide(1, m)),
            Mistake(
                "allonge toujours la même ligne",
                "Il faut repartir d'une nouvelle liste à chaque ligne, donc dans la boucle.",
                lambda n, m: [[0] * n * m] * n,
                sign=STARTED_ONCE,
            ),
        ],
    ),
    CityExercise(
        compter,
        cases=including(
            product([*_CITIES, *random_grids(1, [(3, 5), (5, 4)], (0, 1, 1, 2, 2))], _VALUES),
            (grid("11202"), VERT),
            (grid("2 2 1 0 1"), VERT),
            (grid("02222 20021 02220 22222"), 2),
        ),
        inputs=lambda pick: (pick.grid(), pick.choice(CITY)),
        hints=[
            "Il faut un compteur, et deux boucles imbriquées pour passer par toutes les cases.",
            "`for ligne in grille:` donne les lignes une à une. Une ligne se parcourt de même.",
            "Le plan :\n"
            "mettre un compteur à 0\n"
            "pour chaque ligne, pour chaque case de la ligne :\n"
            "    si la case contient la valeur, ajouter 1 au compteur\n"
            "renvoyer le compteur, une fois les deux boucles finies",
        ],
        gaps="""
            total = ...
            for ligne in grille:
                for case in ...:
                    if ...:  # c'est la valeur cherchée
                        total += 1
            return total
        """,
        mistakes=[
            returns_early("ne compte que la première ligne", lambda g, v: compter(g[:1], v)),
            Mistake(
                "ne compte que la dernière ligne",
                "Le compteur repart de 0 à chaque ligne : il ne doit être mis à 0 qu'une fois, "
                "avant les boucles.",
                lambda g, v: compter(g[-1:], v),
                sign=r"^ {8,}(\w+) = 0$[\s\S]*return \1$",
            ),
            Mistake(
                "répond toujours 0",
                "Les éléments de `grille` sont des lignes entières, et une ligne n'est jamais "
                "égale à la valeur cherchée : ce sont ses cases qu'il faut comparer.",
                lambda g, v: 0,
                sign=r"grille\.count\(|for (\w+) in grille:\s+if \1 ==|\bgrille\[\w+\] ==",
            ),
            NEIGHBOURHOOD["square"].like(
                lambda g, v: sum(r[j] == v for r in g for j in range(len(g)))
            ),
            _RED_ONLY.like(lambda g, v: compter(g, ROUGE)),
            *with_advice(
                Mistake(
                    "oublie la première ou la dernière case",
                    "Toutes les cases comptent, y compris celles des bords.",
                    lambda g, v: compter([row[:-1] for row in g[:-1]], v),
                    lambda g, v: compter([row[1:] for row in g[1:]], v),
                ),
                "`range(n)` va déjà de 0 à n - 1 : il n'y a rien à ajouter ni à retirer.",
                sign=r"range\((1, |.* - 1\))",
            ),
            Mistake(
                "compte une seule fois chaque ligne",
                "Une ligne peut contenir plusieurs fois la valeur : chacune de ces cases compte.",
                lambda g, v: sum(v in row for row in g),
            ),
            Mistake(
                "additionne les valeurs",
                "Chaque case trouvée compte pour 1, quel que soit son contenu.",
                lambda g, v: v * compter(g, v),
            ),
        ],
    ),
    Exercise(
        effectifs,
        cases=including(
            [
                *[(3, 0.25, 0.25), (3, 0, 0.5), (4, 0.25, 0.25), (5, 0.1, 0.3), (2, 1, 0.5)],
                *[(4, 0.5, 0), (4, 0.5, 1), (7, 0.3, 0.75), (30, 0.1, 0.5), (37, 0.271, 0.999)],
                # Products that floats leave just under a whole number, or just over.
                *[(5, 0.8, 0.5), (10, 0, 0.29), (10, 0.07, 0.5), (10, 0.55, 0.4), (40, 0.8, 0.5)],
            ],
            *[(32, 0.71, 0.57), (24, 0.88, 0.84)],
        ),
        inputs=lambda pick: (pick.randint(1, 40), pick.percent(), pick.percent()),
        hints=[
            "Calculez dans l'ordre : les cases, les agents, les rouges. Les vides et les verts "
            "s'en déduisent par soustraction.",
            "Il y a deux multiplications par une part, donc deux parties entières à prendre, "
            "chacune avec ce qu'indique l'énoncé.",
            "Le plan :\n"
            "cases : la taille au carré\n"
            "agents : la partie entière du produit cases × (1 − vide)\n"
            "rouges : la partie entière du produit agents × rouge\n"
            "renvoyer les cases sans agent, les rouges, et les autres agents",
        ],
        gaps="""
            cases = ...
            agents = ...  # la partie entière du produit cases × (1 - vide)
            rouges = ...  # de même, pour une part des agents
            return ..., rouges, ...
        """,
        mistakes=[
            Mistake(
                "tombe dans le piège des flottants",
                "Ici, un produit devrait tomber juste, mais Python le trouve à peine trop petit "
                "ou trop grand, et une unité se perd. `int` ne suffit donc pas : prenez chaque "
                "partie entière comme l'indique l'énoncé.",
                *(partial(_counts, "", *w) for w in ((int, int), (int, _floor), (_floor, int))),
                partial(_counts, "empties", math.ceil, math.ceil),
            ),
            Mistake(
                "arrondit au plus proche",
                "L'énoncé demande la partie entière : 6,75 agents donnent 6 agents, et non 7.",
                *(
                    partial(_counts, "", *w)
                    for w in ((round, round), (round, int), (_floor, round))
                ),
                partial(_counts, "empties", round, round),
            ),
            Mistake(
                "ne prend pas la partie entière",
                "Un effectif est un nombre entier : il n'y a pas de demi-agent.",
                *(
                    partial(_counts, "", *w)
                    for w in ((float, float), (_floor, float), (float, _floor))
                ),
            ),
            *(
                mistake.like(*(partial(_counts, flaw, way, way) for way in (_floor, int)))
                for flaw, mistake in _MISREADINGS.items()
            ),
            Mistake(
                "renvoie les effectifs dans le désordre",
                "Le triplet attendu est (vides, rouges, verts), comme les valeurs 0, 1 et 2.",
                lambda *case: [effectifs(*case)[k] for k in (ROUGE, VERT, VIDE)],
                lambda *case: [effectifs(*case)[k] for k in (VIDE, VERT, ROUGE)],
            ),
            Mistake(
                "renvoie la part de cases vides au lieu de leur nombre",
                "`vide` est une part. Les cases vides sont toutes celles qui n'ont pas d'agent.",
                lambda t, v, r: (v, *effectifs(t, v, r)[1:]),
            ),
            Mistake(
                "oublie les parenthèses autour de 1 - vide",
                "Python calcule un produit avant une soustraction.",
                lambda t, v, r: effectifs(t, v / t**2, r),
                sign=r"\* 1 - \w+|[^(]1 - \w+ \*",
            ),
            _FLOATS,
        ],
        manner=lambda case, call: _FLOATS if float in map(type, call.value) else None,
        oversights=HEAD_COUNTS,
    ),
    CityExercise(
        creer_ville,
        cases=[
            *[(2, 0.25, 0.5), (2, 0.25, 0.3), (2, 0.1, 0.75), (3, 0.25, 0.75), (4, 0.5, 0.25)],
            # Two empty cells and two greens: a biased way of placing agents leaves them together.
            (6, 0.05, 0.95),
            (12, 0.33, 0.5),  # large enough to show the slight bias of a shuffle made of swaps
        ],
        inputs=lambda pick: (pick.randint(2, 4), pick.choice((0.1, 0.25, 0.5)), pick.share()),
        hints=[
            "Pensez à un jeu de cartes : une carte par case, que l'on bat, puis que l'on étale.",
            "`[ROUGE] * 3 + [VERT] * 2` fabrique un paquet. `random.shuffle(paquet)` le mélange "
            "sur place et ne renvoie rien : n'écrivez pas `paquet = ` devant.",
            "Le plan :\n"
            "demander les trois effectifs\n"
            "fabriquer le paquet, puis le mélanger\n"
            "créer une grille vide\n"
            "pour chaque ligne i, pour chaque colonne j :\n"
            "    retirer une carte du paquet, et la poser en (i, j)\n"
            "renvoyer la grille",
        ],
        gaps="""
            vides, rouges, verts = effectifs(...)
            paquet = [VIDE] * vides + ...  # une carte par case
            random.shuffle(paquet)
            ville = grille_vide(...)
            for i in range(taille):
                for j in range(taille):
                    ville[i][j] = ...  # retirer une carte du paquet
            return ville
        """,
        mistakes=[_FLAT, _LOSES, _VARIES, _MISCOUNTS, _FIXED, _UNFAIR],
        judge=_judge_city,
        draws=300,
        judge_draws=_judge_cities,
        oversights=DEALS,
    ),
    CityExercise(
        recenser,
        cases=including(
            [(rows, side, value) for rows, side in _DISTRICTS for value in _VALUES],
            (grid("11202"), 1, ROUGE),
            (grid("2 2 1 0 1"), 1, ROUGE),
            *[(grid("1"), 1, 1), (grid("20 12 22 22 22 21"), 2, 2)],
        ),
        inputs=_whole_districts,
        hints=[
            "Avec des quartiers de côté 3, dans quelle rangée de quartiers tombe la ligne 7 ? "
            "Quelle opération le donne ?",
            "La case (i, j) appartient au quartier `(i // cote, j // cote)`. Une grille vide, "
            "plus petite que la ville, fournit un compteur à 0 par quartier.",
            "Le plan :\n"
            "créer la grille des compteurs\n"
            "pour chaque case de la ville :\n"
            "    si elle contient la valeur, ajouter 1 au compteur de son quartier\n"
            "renvoyer la grille des compteurs",
        ],
        gaps="""
            totaux = grille_vide(..., ...)  # une case par quartier
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ...:
                        totaux[...][...] += 1  # le quartier de la case (i, j)
            return totaux
        """,
        mistakes=[
            Mistake(
                "fait se chevaucher les quartiers",
                "D'un quartier au suivant, on avance de `cote` cases, et non d'une seule.",
                partial(_blocks, 1),
            ),
            Mistake(
                "compte partout le premier quartier",
                "Les cases lues doivent dépendre de la position du quartier.",
                partial(_blocks, 0),
            ),
            _RED_ONLY.like(lambda g, side, v: recenser(g, side, ROUGE)),
            NEIGHBOURHOOD["square"].like(
                lambda g, side, v: recenser([[r[j] for j in range(len(g))] for r in g], side, v)
            ),
            _FLAT.like(lambda *c: [n for row in recenser(*c) for n in row]),
        ],
        bonus=True,
        coloured_result=False,
    ),
]
