"""Repeating an experiment, its spread, and why a city freezes."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from ...schelling import City
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Mistake
from ...tutor.checker.signs import OVERWRITES, RETURN_IN_LOOP, without
from ...tutor.checker.values import same
from ._mistakes import flawed, ignores, with_advice
from ._oversights import DIVIDES_BY_CELLS, NO_EMPTY_TEST, oversight, twice
from ._tools import Rows, cells, grid, including, occupied, random_grids
from ._worlds import CityExercise
from .lesson_02 import cases_convenables, est_heureux, likenesses, ressemblance
from .lesson_04 import BY_CELLS, NO_AGENT

LESSON = "05-experiences"
RECALLED = ("ressemblance", "est_heureux", "cases_convenables")


def ressemblances_finales(taille: int, seuil: float, graines: Sequence[int]) -> list[float]:
    """Renvoie la liste des ressemblances finales, à raison d'une simulation par graine."""
    return [_experiment(taille, seuil, seed).mean_likeness for seed in graines]


def ecart_type(valeurs: Sequence[float]) -> float:
    """Renvoie l'écart type d'une liste non vide de nombres."""
    return math.sqrt(_squares(valeurs) / len(valeurs))


def est_bloquee(grille: Rows, seuil: float) -> bool:
    """Dit s'il reste des mécontents, sans qu'aucun d'eux puisse déménager."""
    colours = _unhappy_colours(grille, seuil)
    return bool(colours) and not any(cases_convenables(grille, c, seuil) for c in colours)


def part_entre_soi(grille: Rows) -> float:
    """Renvoie la part des agents qui ont des voisins, tous de leur couleur."""
    alike = [score == 1 for score in likenesses(grille)]
    return fmean(alike) if alike else 0


def _experiment(size: int, threshold: float, seed: int) -> City:
    city = City(City.random(size, seed=seed).grid, threshold, seed)
    city.run()
    return city


_UNSEEDED = Mistake(
    "ne transmet pas la graine aux deux fonctions",
    "Une même graine doit redonner le même résultat. Le hasard sert deux fois : pour créer la "
    "ville, puis pour choisir les déménagements.",
    lambda size, threshold, seeds: ressemblances_finales(size, threshold, range(len(seeds))),
    sign=without(r"graine=[\s\S]*graine="),
)


def _judge_series(case: Case, call: Call) -> Complaint:
    """Recognises a forgotten seed, whose random results no example of a mistake can match."""
    seeds, found = case[2], call.value
    if same(ressemblances_finales(*case), found):
        return None
    if not isinstance(found, list | tuple) or not all(isinstance(x, float) for x in found):
        return "On attend une liste de nombres : `resultat.ressemblance`, pour chaque résultat."
    if len(found) == len(seeds) and len(set(found)) > len(set(seeds)):
        return _UNSEEDED
    return "Ce ne sont pas les ressemblances finales que donnent ces graines."


def _without_strangers(grille: Rows) -> float:
    strangers = [ressemblance(grille, i, j, 3 - grille[i][j]) for i, j in occupied(grille)]
    return strangers.count(0) / max(len(strangers), 1)


def _squares(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


def _unhappy_colours(grille: Rows, seuil: float) -> list[int]:
    return [grille[i][j] for i, j in occupied(grille) if not est_heureux(grille, i, j, seuil)]


def _stuck(flaw: str, grille: Rows, seuil: float) -> bool:
    colours = _unhappy_colours(grille, seuil)
    if flaw == "empty":
        colours += [0 for row in grille if 0 in row]
    asked = {"first": colours[:1], "both": [1, 2], "red": [1]}.get(flaw, colours)
    trapped = [not cases_convenables(grille, colour, seuil) for colour in asked]
    if flaw == "unhappy":
        return bool(colours)
    return (bool(colours) or flaw == "happy") and (any(trapped) if flaw == "any" else all(trapped))


_STUCK = {
    "happy": Mistake(
        "déclare bloquée une ville où tout le monde est heureux",
        "Personne n'y bouge, mais c'est une autre fin : il faut au moins un mécontent.",
    ),
    "empty": Mistake(
        "prend les cases vides pour des mécontents",
        "Une case vide n'abrite personne : seul un agent peut être mécontent.",
    ),
    "unhappy": Mistake(
        "déclare la ville bloquée dès qu'il y a un mécontent",
        "Il faut encore qu'aucune case vide ne convienne à aucun d'eux.",
    ),
    "first": Mistake(
        "conclut dès le premier mécontent",
        "S'il ne peut pas bouger, un autre le peut peut-être : on ne répond `True` qu'après les "
        "avoir tous vus.",
        sign=RETURN_IN_LOOP,
    ),
    "any": Mistake(
        "se contente d'un seul mécontent sans solution",
        "Tant qu'un autre mécontent peut déménager, la ville n'est pas bloquée.",
    ),
    "both": Mistake(
        "tient compte des cases qui conviennent aux heureux",
        "Un agent heureux ne déménage pas : seules comptent les couleurs des mécontents.",
        sign=rf"ROUGE|VERT|\b1, [23]\b|grille, [12],|{without('est_heureux')}",
    ),
    "red": Mistake(
        "ne cherche une case que pour les rouges",
        "Chaque mécontent cherche une case pour sa propre couleur.",
    ),
}
_CITIES = [
    grid("12 10"),
    grid("110 112"),
    grid("11 00 22"),
    grid("1100 1002"),
    grid("2110 1111"),
    grid("1220 2222"),
    grid("2120 1222 2212"),
    *random_grids(5, [(3, 3), (3, 4), (4, 3), (4, 5)], (0, 1, 1, 1, 2, 2, 2)),
    grid("12 21"),
    grid("00 00"),
]

EXERCISES = [
    Exercise(
        ressemblances_finales,
        cases=including(
            [(10, 0.3, [4, 4]), (8, 0.5, [7]), (10, 0.4, [5, 3, 8]), (8, 0.3, [])],
            (8, 0.3, [11, 0]),
            (8, 0, [5, 4]),
        ),
        inputs=lambda pick: (pick.randint(4, 7), pick.share(), pick.choices(range(9), k=3)),
        hints=[
            "Écrivez d'abord une seule expérience, en deux lignes. La boucle vient ensuite.",
            "La même graine sert deux fois : nommez cet argument, `graine=...`, dans chacun des "
            "deux appels. La mesure cherchée se lit dans `resultat.ressemblance`.",
            "Le plan :\n"
            "partir d'une liste vide\n"
            "pour chaque graine :\n"
            "    créer la ville de cette taille, avec cette graine\n"
            "    la simuler avec le seuil et cette graine\n"
            "    ajouter la ressemblance du résultat à la liste",
        ],
        gaps="""
            mesures = []
            for graine in ...:
                depart = ville_au_hasard(..., graine=...)
                mesures.append(simuler(...).ressemblance)  # avec la même graine
            return mesures
        """,
        mistakes=[
            ignores(
                "seuil",
                "Sans autre indication, `simuler` prend un seuil de 0,3.",
                lambda n, s, seeds: ressemblances_finales(n, 0.3, seeds),
            ),
            ignores(
                "taille",
                "Sans autre indication, `ville_au_hasard` crée une ville de 40 cases de côté.",
                lambda n, s, seeds: ressemblances_finales(40, s, seeds),
            ),
            _UNSEEDED,
            Mistake(
                "donne la graine sans la nommer",
                "Sans `graine=` devant, `ville_au_hasard` prend son deuxième argument pour la "
                "part de cases vides.",
                lambda n, s, seeds: [City.random(n, k).mean_likeness for k in seeds],
                sign=r"ville_au_hasard\(\w+, [^=)]*\)",
            ),
            Mistake(
                "donne la même graine à toutes les expériences",
                "Chaque expérience a sa propre graine, prise dans la liste `graines`.",
                lambda n, s, seeds: ressemblances_finales(n, s, [1] * len(seeds)),
            ),
            Mistake(
                "renvoie les ressemblances de départ",
                "On attend celles de la fin : `.ressemblance`.",
                lambda n, s, seeds: [City.random(n, seed=k).mean_likeness for k in seeds],
            ),
            Mistake(
                "ne garde qu'une simulation",
                "La liste renvoyée doit contenir une ressemblance par graine.",
                lambda n, s, seeds: ressemblances_finales(n, s, seeds[:1]),
                lambda n, s, seeds: ressemblances_finales(n, s, seeds[-1:]),
            ),
        ],
        judge=_judge_series,
        may_use=("simuler", "ville_au_hasard"),
        notions=["likeness", "simulate"],
    ),
    Exercise(
        ecart_type,
        cases=including(
            [
                ([1, 5],),
                ([1, 2, 6],),
                ([2, 4, 4, 4, 5, 5, 7, 9],),
                ([0.75, 0.73, 0.78, 0.74],),
                ([3, 3, 3],),
                ([7],),
            ],
            *[([-1.0, -1.0, 0.0],), ([0.0, 2.5, 14.0, 1.75, -0.5],)],
            ([-6.0, -7.0, -2.0, -4.0, 1.0, 16.0, 0.0, 2.0],),
        ),
        inputs=lambda pick: (
            [pick.randint(-9, 20) / pick.choice((1, 4)) for _ in pick.grid(most=9)],
        ),
        hints=[
            "Il faut connaître la moyenne avant de calculer le moindre écart.",
            "`sum(valeurs) / len(valeurs)` est la moyenne, `x ** 2` un carré et `x ** 0.5` une "
            "racine carrée.",
            "Le plan :\n"
            "calculer la moyenne\n"
            "pour chaque valeur, ajouter à un total le carré de son écart à la moyenne\n"
            "diviser ce total par le nombre de valeurs\n"
            "renvoyer la racine carrée du quotient",
        ],
        gaps="""
            moyenne = ...
            total = 0
            for valeur in valeurs:
                total += ...  # le carré de l'écart à la moyenne
            return (...) ** 0.5  # la racine de la moyenne de ces carrés
        """,
        mistakes=[
            Mistake(
                "oublie la racine carrée",
                "La moyenne des carrés est la variance. L'écart type est sa racine.",
                lambda v: _squares(v) / len(v),
            ),
            Mistake(
                "oublie de diviser",
                "On prend la racine de la moyenne des carrés, et non de leur somme.",
                lambda v: math.sqrt(_squares(v)),
            ),
            Mistake(
                "ne prend pas la racine de tout le quotient",
                "La racine carrée se prend en dernier, sur le résultat de la division.",
                lambda v: math.sqrt(_squares(v)) / len(v),
                lambda v: _squares(v) / math.sqrt(len(v)),
            ),
            Mistake(
                "ne garde que le dernier écart",
                "Chaque carré doit s'ajouter au total, et non le remplacer.",
                lambda v: abs(v[-1] - fmean(v)) / math.sqrt(len(v)),
                sign=OVERWRITES,
            ),
            Mistake(
                "divise par le nombre de valeurs moins un",
                "Cette variante existe en statistique, mais l'énoncé demande une simple moyenne.",
                lambda v: math.sqrt(_squares(v) / (len(v) - 1)),
            ),
            Mistake(
                "fait la moyenne des distances à la moyenne",
                "On fait la moyenne des carrés, et la racine ne se prend qu'une fois, à la fin.",
                lambda v: fmean(abs(x - fmean(v)) for x in v),
            ),
            *with_advice(
                Mistake(
                    "divise par 2 au lieu de prendre la racine",
                    "La moitié d'un nombre n'est pas sa racine carrée.",
                    lambda v: _squares(v) / len(v) / 2,
                ),
                "Python lit `x ** 1 / 2` comme `(x ** 1) / 2`.",
                sign=r"\*\* 1 / 2",
            ),
        ],
        oversights=[
            oversight(
                "Aucune ligne ne prend de racine carrée.",
                lacks=r"sqrt|\*\* (?!2\b)|pow\(|stdev|std\(|hypot|dist\(|norm\(|\^ [0(]",
            ),
            oversight(
                "Python lit `x - m ** 2` comme `x - (m ** 2)` : l'écart n'est pas mis au carré.",
                has=r"(append\(|\+= )\w+(\[\w+\])? - \w+ \*\* 2",
            ),
        ],
    ),
    CityExercise(
        est_bloquee,
        cases=including(
            product(_CITIES, (0.5, 0.3, 0.75)),
            (grid("1220"), 0.3),
            (grid("1 2 0 1"), 0.3),
            *[(grid("1"), 0), (grid("1"), 1), (grid("2010"), 1), (grid("10 20"), 1)],
            *[(grid("021"), 0.1), (grid("10"), 0.25), (grid("1 0"), 0.4), (grid("11 01 20"), 0.6)],
            *[(grid("1 1 0 0"), 0.75), (grid("1 1 1 1"), 0.75), (grid("00 12 11"), 0.6)],
            *[(grid("000 012 002"), 1), (grid("222 222 210 222"), 0.6)],
            *[(grid("2"), 0.5), (grid("1 1 2"), 0.9), (grid("2211 0101"), 0.75)],
        ),
        inputs=lambda pick: (pick.grid(most=4), pick.share()),
        hints=[
            "Dans quels cas une ville n'est-elle pas bloquée ? Il y en a deux.",
            "Dès qu'un mécontent a une case convenable, la réponse est `False`. Sinon, il faut "
            "aller au bout, en retenant si l'on a croisé un mécontent.",
            "Le plan :\n"
            "pour chaque case occupée par un mécontent :\n"
            "    retenir qu'il y a un mécontent\n"
            "    si sa couleur a au moins une case convenable, renvoyer False\n"
            "à la fin, dire si l'on a vu un mécontent",
        ],
        gaps="""
            mecontent_vu = False
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ... and ...:  # un agent, et il est mécontent
                        mecontent_vu = True
                        if len(cases_convenables(...)) > 0:
                            return ...
            return ...
        """,
        mistakes=flawed(_stuck, _STUCK),
        bonus=True,
        points=0.5,
        notions=["city", "happy", "suitable"],
        oversights=[
            NO_EMPTY_TEST,
            oversight(
                "`cases_convenables` renvoie une liste, et une liste n'est jamais égale à 0.",
                has=r"(?<!len\()cases_convenables\([^()]*\) [=!]= 0",
            ),
        ],
    ),
    CityExercise(
        part_entre_soi,
        cases=including(
            [(rows,) for rows in (grid("112 012"), grid("1112 0112"), *_CITIES)],
            (grid("11202"),),
            (grid("2 2 1 0 1"),),
            *[(grid("222"),), (grid("1022"),), (grid("0 2 2"),), (grid("00 01"),)],
            (grid("000 010 100 002"),),
            *[(grid("0202"),), (grid("1 1 1 2"),), (grid("0 0 2 0 2"),)],
            (grid("02201 10100 11021 10000 10101"),),
        ),
        inputs=lambda pick: (pick.grid(),),
        hints=[
            "Que vaut la ressemblance d'un agent dont tous les voisins sont de sa couleur ?",
            "Elle vaut exactement 1. Un agent sans voisin, lui, a une ressemblance de 0.",
            "Le plan :\n"
            "pour chaque case occupée :\n"
            "    compter un agent\n"
            "    si sa ressemblance vaut 1, le compter aussi à part\n"
            "s'il n'y a aucun agent, renvoyer 0 ; sinon, le quotient",
        ],
        gaps="""
            agents = 0
            entre_soi = 0
            for i in range(len(grille)):
                for j in range(len(grille[0])):
                    if ...:
                        agents += 1
                        if ...:  # que vaut sa ressemblance, si tous ses voisins ont sa couleur ?
                            entre_soi += 1
            if agents == 0:
                return 0
            return ...
        """,
        mistakes=[
            BY_CELLS.like(lambda g: likenesses(g).count(1) / len(cells(g))),
            Mistake(
                "renvoie un nombre d'agents, et non une part",
                "Il reste à diviser par le nombre d'agents.",
                lambda g: likenesses(g).count(1),
            ),
            NO_AGENT.like(lambda g: likenesses(g).count(1) / len(likenesses(g))),
            Mistake(
                "compte aussi les agents isolés",
                "N'avoir aucun voisin de l'autre couleur ne suffit pas : il faut des voisins.",
                _without_strangers,
            ),
            Mistake(
                "se contente d'un seul voisin semblable",
                "Tous les voisins de l'agent doivent être de sa couleur.",
                lambda g: fmean([score > 0 for score in likenesses(g)] or [0]),
            ),
        ],
        bonus=True,
        points=0.5,
        notions=["city", "likeness"],
        oversights=[
            DIVIDES_BY_CELLS,
            NO_EMPTY_TEST,
            oversight(
                "Un seul voisin semblable rend la ressemblance `> 0`, or ils doivent l'être tous.",
                has=r"ressemblance\(.*\) > 0:",
                lacks=twice(r"ressemblance\(|voisines\("),
            ),
        ],
    ),
]
