"""A third colour, unequal groups, and any number of colours."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

from ...common.french import plural
from ...schelling import head_counts
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Mistake
from ...tutor.checker.signs import without
from ...tutor.checker.values import is_grid
from ._mistakes import flawed, with_advice, with_figures
from ._oversights import DEALS, HEAD_COUNTS, oversight, twice
from ._tools import Rows, cells, grid, in_rows, including, is_badly_shuffled, occupied, random_grids
from ._worlds import CityExercise, Picker
from .lesson_02 import est_heureux, ressemblance

LESSON = "06-trois-couleurs"
RECALLED = ("compter", "voisines", "ressemblance", "est_heureux", "tour", "ressemblance_moyenne")


def effectifs_tricolores(
    taille: int, vide: float, rouge: float, bleu: float
) -> tuple[int, int, int, int]:
    """Renvoie les effectifs (vides, rouges, verts, bleus) d'une ville carrée de cette taille."""
    return head_counts(taille, vide, rouge, bleu)


def ressemblance_au_hasard(nombres: Sequence[int]) -> float:
    """Renvoie la ressemblance moyenne à prévoir si des groupes de ces tailles sont mélangés."""
    return sum(size**2 for size in nombres) / sum(nombres) ** 2


def bilan_du_groupe(grille: Rows, couleur: int, seuil: float) -> tuple[float, float]:
    """Renvoie la ressemblance moyenne et la part de mécontents des agents de cette couleur."""
    group = [(i, j) for i, j in cells(grille) if grille[i][j] == couleur]
    size = max(len(group), 1)
    return (
        sum(ressemblance(grille, i, j, couleur) for i, j in group) / size,
        sum(not est_heureux(grille, i, j, seuil) for i, j in group) / size,
    )


def ville_multicolore(taille: int, vides: int, couleurs: int) -> Rows:
    """Renvoie une ville mélangée, dont les agents se partagent également entre les couleurs."""
    return _dealt("", taille, vides, couleurs)


def _counts(flaw: str, taille: int, vide: float, rouge: float, bleu: float) -> tuple[int, ...]:
    def whole(value: float, of: str = "") -> int:
        if flaw == "nearest":
            return round(value)
        return int(value if flaw in ("floats", of) else round(value, 6))

    agents = whole(taille**2 * (1 - vide), "agents")
    reds = whole(agents * rouge, "reds")
    blues = whole({"cells": taille**2, "rest": agents - reds}.get(flaw, agents) * bleu, "blues")
    greens = {"share": whole(agents * (1 - rouge - bleu)), "twice": agents - reds}.get(
        flaw, agents - reds - blues
    )
    return (taille**2 - agents, reds, *((blues, greens) if flaw == "order" else (greens, blues)))


_COUNTS = {
    "order": Mistake(
        "échange les verts et les bleus", "L'ordre est celui des valeurs : 0, 1, 2, 3."
    ),
    "twice": Mistake("oublie de retirer les bleus", "Les verts ne sont ni rouges ni bleus."),
    "cells": Mistake(
        "calcule les bleus sur le nombre de cases",
        "`bleu` est une part des agents, comme `rouge`.",
    ),
    "rest": Mistake(
        "calcule les bleus sur ce que laissent les rouges",
        "`bleu` est une part de tous les agents, comme `rouge`.",
    ),
    "share": Mistake(
        "perd des agents dans les arrondis",
        "Trois arrondis vers le bas peuvent laisser des agents de côté. Les verts prennent le "
        "reste : on les obtient par une soustraction.",
    ),
    "nearest": Mistake("arrondit au plus proche", "L'énoncé demande la partie entière."),
    "floats": Mistake(
        "tombe dans le piège des flottants",
        "`100 * 0.29` vaut 28.999999999999996, dont la partie entière est 28. Arrondissez "
        "chaque produit à 6 décimales avant d'en prendre la partie entière.",
    ),
}


def _report(flaw: str, grille: Rows, couleur: int, seuil: float) -> tuple[float, float]:
    agents = occupied(grille)
    group = [(i, j) for i, j in agents if grille[i][j] == couleur or flaw == "everybody"]
    scores = [ressemblance(grille, i, j, couleur) for i, j in group]
    unhappy = sum(score <= seuil if flaw == "strict" else score < seuil for score in scores)
    if not group and flaw != "crash":
        return 0, 0
    size = len(agents if flaw == "agents" else group)
    mean, part = sum(scores) / size, unhappy / size
    results = {"swapped": (part, mean), "happy": (mean, 1 - part), "count": (mean, unhappy)}
    results["population"] = mean, unhappy / len(agents)
    return results.get(flaw, (mean, part))


_REPORTS = {
    "agents": Mistake("divise par le nombre total d'agents", "On divise par l'effectif du groupe."),
    "population": Mistake(
        "rapporte les mécontents à toute la population",
        "Leur part se calcule sur l'effectif du groupe.",
    ),
    "everybody": Mistake(
        "compte aussi les agents des autres couleurs",
        "Ne gardez que les cases qui ont la couleur demandée.",
    ),
    "swapped": Mistake(
        "échange les deux résultats", "La ressemblance d'abord, les mécontents ensuite."
    ),
    "happy": Mistake("compte les heureux", "Le second résultat est la part des mécontents."),
    "count": Mistake(
        "renvoie un nombre de mécontents, et non une part",
        "Il reste à le diviser par l'effectif du groupe.",
    ),
    "strict": Mistake(
        "trouve mécontent un agent qui est juste au seuil",
        "Une ressemblance égale au seuil suffit pour être heureux.",
    ),
    "crash": Mistake(
        "divise par zéro", "Si personne n'a cette couleur, l'énoncé demande `(0, 0)`."
    ),
}


def _dealt(flaw: str, taille: int, vides: int, couleurs: int) -> Rows:
    agents = taille**2 - vides
    first = 0 if flaw == "zero" else 1
    colours = [first + k % couleurs for k in range(agents)]
    if flaw == "drawn":
        colours = random.choices(range(1, couleurs + 1), k=agents)
    values = [0] * vides + colours
    if flaw != "sorted":
        random.shuffle(values)
    return in_rows(values, taille)


_DEALS = {
    "zero": Mistake(
        "ne laisse pas le bon nombre de cases vides",
        "Seules les cases vides valent 0 : toutes les autres portent un numéro de 1 à `couleurs`.",
    ),
    "drawn": Mistake(
        "fait des groupes inégaux",
        "À chaque appel, toutes les couleurs doivent avoir le même nombre d'agents, à un près.",
    ),
    "sorted": Mistake(
        "ne mélange pas toute la ville",
        "Certaines dispositions sortent trop souvent, et d'autres trop peu. Toutes doivent avoir "
        "la même chance, pour les cases vides comme pour les couleurs.",
    ),
}


def _judge_city(case: Case, call: Call) -> Complaint:
    (size, empty, colours), city = case, call.value
    if not is_grid(city) or (len(city), len(city[0])) != (size, size):
        return f"On attend une liste de {size} listes de {size} nombres."
    counts: Counter[Any] = Counter(value for row in city for value in row)
    if not set(counts) <= set(range(colours + 1)):
        return f"Avec {plural(colours, 'couleur')}, les valeurs vont de 0 à {colours}."
    if counts[0] != empty:
        return with_figures(_DEALS["zero"], f"Il en faut {empty}, et non {counts[0]}.")
    groups = [counts[colour] for colour in range(1, colours + 1)]
    return _DEALS["drawn"] if max(groups) - min(groups) > 1 else None


def _judge_cities(case: Case, calls: Sequence[Call]) -> Complaint:
    return _DEALS["sorted"] if is_badly_shuffled([call.value for call in calls]) else None


def _three_shares(pick: Picker) -> Case:
    red = pick.randint(0, 100)
    return pick.randint(1, 40), pick.percent(), red / 100, pick.percent(100 - red)


def _room_for_colours(pick: Picker) -> Case:
    side = pick.randint(2, 4)
    return side, pick.randint(0, side), pick.randint(1, side * (side - 1))


_CITIES = [
    grid("13 33"),
    grid("120 331"),
    grid("11 20 23"),
    *random_grids(6, [(3, 4), (4, 3)], (0, 1, 1, 2, 2, 3, 3)),
    grid("12 10"),
]

EXERCISES = [
    Exercise(
        effectifs_tricolores,
        cases=including(
            [
                (10, 0.2, 0.5, 0.125),
                (10, 0.1, 0.333, 0.333),
                (5, 0.1, 0.4, 0.3),
                (10, 0, 0.5, 0.29),
                (10, 0, 0.57, 0.1),
                (40, 0.8, 0.5, 0.25),
                (40, 0.1, 0.333, 0.333),
                (30, 0.1, 0.5, 0),
                (4, 1, 0.5, 0.5),
            ],
            *[(3, 0.78, 0.52, 0.48), (28, 0.0, 0.45, 0.19), (36, 0.34, 0.0, 0.23)],
            (13, 0.75, 0.47, 0.45),
        ),
        inputs=_three_shares,
        hints=[
            "Commencez par le nombre d'agents : les rouges et les bleus en sont des parts.",
            "Trois nombres sont des parties entières : agents, rouges et bleus. Les deux autres "
            "s'obtiennent par soustraction.",
            "Le plan :\n"
            "calculer le nombre de cases, puis le nombre d'agents\n"
            "calculer les rouges, et de la même façon les bleus\n"
            "les verts sont les autres agents, les vides sont les autres cases\n"
            "renvoyer vides, rouges, verts, bleus",
        ],
        gaps="""
            cases = taille * taille
            agents = int(round(..., 6))
            rouges = int(round(..., 6))
            bleus = ...
            return ..., rouges, ..., bleus  # les verts sont les agents qui restent
        """,
        mistakes=[
            *flawed(_counts, _COUNTS),
            _COUNTS["floats"].like(*(partial(_counts, of) for of in ("agents", "reds", "blues"))),
        ],
        oversights=HEAD_COUNTS,
    ),
    Exercise(
        ressemblance_au_hasard,
        cases=including(
            [([30, 10],), ([50, 50],), ([20, 20, 20],), ([60, 30, 10],), ([5, 0, 2, 1],), ([9],)],
            ([1],),
        ),
        inputs=lambda pick: ([pick.randint(1, 11), *pick.grid(range(12))[0]],),
        hints=[
            "La part d'un groupe est son effectif divisé par l'effectif total.",
            "`sum(nombres)` donne le total. La liste peut contenir un nombre quelconque de "
            "groupes : il faut une boucle.",
            "Le plan :\n"
            "calculer l'effectif total\n"
            "pour chaque groupe :\n"
            "    calculer sa part, et en ajouter le carré au résultat",
        ],
        gaps="""
            total = ...  # le nombre d'agents
            somme = 0
            for nombre in nombres:
                somme += ...  # le poids du groupe, multiplié par sa ressemblance
            return somme
        """,
        mistakes=[
            Mistake(
                "suppose les groupes égaux",
                "Un grand groupe pèse deux fois : ses membres sont plus nombreux, et chacun a "
                "plus de semblables. C'est ce que dit le carré.",
                lambda sizes: 1 / len(sizes),
            ),
            Mistake(
                "oublie les carrés",
                "La somme des parts vaut toujours 1.",
                lambda sizes: 1.0,
                sign=without(r"\*|pow"),
            ),
            Mistake(
                "met au carré les effectifs au lieu des parts",
                "Divisez chaque effectif par le total avant de l'élever au carré.",
                lambda sizes: sum(n**2 for n in sizes),
                lambda sizes: sum(n**2 for n in sizes) / sum(sizes),
            ),
            *with_advice(
                Mistake(
                    "ne met au carré que le total",
                    "C'est la part tout entière qu'il faut élever au carré.",
                    lambda sizes: 1 / sum(sizes),
                ),
                "Python lit `a / b ** 2` comme `a / (b ** 2)`.",
                sign=r"/ (\w+|sum\(\w+\)) \*\* 2",
            ),
            Mistake(
                "calcule mal les parts",
                "On divise par le nombre total d'agents, et non par le nombre de groupes.",
                lambda sizes: sum((n / len(sizes)) ** 2 for n in sizes),
            ),
            Mistake(
                "ne regarde que deux groupes",
                "La liste peut en contenir un nombre quelconque.",
                lambda sizes: ressemblance_au_hasard([sizes[0], sizes[1]]),
            ),
            Mistake(
                "divise par le nombre de groupes",
                "La somme des carrés est déjà la moyenne cherchée.",
                lambda sizes: ressemblance_au_hasard(sizes) / len(sizes),
            ),
        ],
        notions=["likeness"],
        oversights=[
            oversight(
                "Le carré porte sur toute la somme, or chaque part doit être mise au carré.",
                has=r"return (sum\(\w+\)|\w+) \*\* 2$",
            )
        ],
    ),
    CityExercise(
        bilan_du_groupe,
        cases=including(
            product(_CITIES, (3, 1, 2), (0.5, 0.3, 0.75)),
            (grid("3313"), 3, 0.3),
            (grid("3 1 0 3 3"), 3, 0.5),
            *[(grid("0"), 1, 0), (grid("1 1"), 1, 1), (grid("0 2"), 2, 1), (grid("022"), 2, 1)],
            *[(grid("0332"), 2, 1), (grid("23323"), 3, 0), (grid("00 31"), 1, 1)],
            *[(grid("3 2 1"), 3, 0), (grid("2202 1113 1133"), 3, 0.6)],
            (grid("33323 33333 10333 30112"), 1, 0.9),
            *[(grid("20"), 1, 1), (grid("0 0 2"), 2, 0), (grid("3 0 1 3"), 1, 0.75)],
            *[(grid("2 0 1 1"), 3, 0.6), (grid("3031 2223"), 1, 1), (grid("112 221 331"), 2, 1)],
            *[(grid("01320 10111"), 1, 0), (grid("333 033 333 323"), 3, 0.4)],
            *[(grid("12300 02102 10200"), 2, 1), (grid("11300 00010 20010 30001 10002"), 1, 0.75)],
        ),
        inputs=lambda pick: (pick.grid(range(4)), pick.randint(1, 3), pick.share()),
        hints=[
            "Un seul parcours de la grille suffit, avec trois variables.",
            "Pour chaque case de la bonne couleur : un agent de plus, sa ressemblance dans une "
            "somme, et peut-être un mécontent de plus. `return a, b` renvoie un couple.",
            "Le plan :\n"
            "pour chaque case de cette couleur :\n"
            "    compter un agent, et ajouter sa ressemblance à la somme\n"
            "    s'il n'est pas heureux, compter un mécontent\n"
            "s'il n'y a aucun agent, renvoyer (0, 0)\n"
            "sinon, renvoyer les deux quotients",
        ],
        gaps="""
            membres, somme, mecontents = 0, 0, 0
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ...:  # un agent de ce groupe
                        membres += 1
                        somme += ...
                        if ...:
                            mecontents += 1
            if membres == 0:
                return 0, 0
            return ..., ...
        """,
        mistakes=flawed(_report, _REPORTS),
        notions=["city", "happy"],
        oversights=[
            oversight(
                "Aucune case n'est comparée à `couleur`, or seuls ses agents comptent.",
                has=r"^def \w+\(\w+, couleur\b",
                lacks=r"([=!]=|is|in) [(\[{]?couleur|couleur ([=!]=|is|in)|= couleur$"
                r"|(?<!compter)\((\w+, )?couleur\b(?!, seuil\):)",
            )
        ],
    ),
    CityExercise(
        ville_multicolore,
        cases=[
            *[(3, 3, 3), (3, 2, 4), (4, 2, 5), (2, 0, 1), (2, 2, 2)],
            (3, 1, 1),  # choosing a value first makes the empty cell come early
            # Each value twice: a biased way of placing agents leaves the last two together.
            (6, 2, 17),
            (12, 72, 2),  # large enough to show the slight bias of a shuffle made of swaps
        ],
        inputs=_room_for_colours,
        hints=[
            "Comme à la leçon 1 : un paquet de toutes les cases, mélangé, puis rangé en lignes.",
            "Quand `k` vaut 0, 1, 2, 3…, le reste `k % 3` vaut 0, 1, 2, 0… Voilà de quoi "
            "distribuer les couleurs à tour de rôle.",
            "Le plan :\n"
            "partir d'une liste qui contient les cases vides\n"
            "pour chaque agent, ajouter la couleur suivante, en revenant à 1 après la dernière\n"
            "mélanger la liste\n"
            "la découper en lignes",
        ],
        gaps="""
            paquet = [VIDE] * vides
            for k in range(...):  # une carte par agent
                paquet.append(...)  # les couleurs à tour de rôle, à partir de 1
            random.shuffle(paquet)
            return [[... for j in range(taille)] for i in range(taille)]
        """,
        mistakes=flawed(_dealt, _DEALS),
        bonus=True,
        judge=_judge_city,
        draws=300,
        judge_draws=_judge_cities,
        oversights=[
            oversight(
                "Des couleurs tirées une à une au hasard ne font pas des groupes égaux.",
                has=r"(append\(|\] = |\[)random\.randint\(1, couleurs\)",
            ),
            *DEALS,
            oversight(
                "`// couleurs` laisse de côté le reste de la division, et aucune ligne ne loge "
                "ces agents.",
                has=r"// couleurs",
                lacks=r"%|while |if |len\(|\bcouleurs \*|\* couleurs| -= |\+ \w+( - 1)?\) //"
                rf"|// couleurs \+|{twice('//')}",
            ),
        ],
    ),
]
