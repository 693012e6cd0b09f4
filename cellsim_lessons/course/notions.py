"""The definitions that the « Rappel » of a homework may give."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..tutor.assignment import Assignment


class Notion(NamedTuple):
    cues: str  # a pattern that a statement matches when it needs the text
    text: str
    told: str = "(?!)"  # one that it matches when it says as much itself


_NOTIONS = [
    Notion(
        r"\bgrille\b",
        "Une grille est une liste de listes : `grille[i][j]` est la case de la ligne `i` et de la "
        "colonne `j`, numérotées à partir de 0.",
    ),
    Notion(
        r"\A(?=.*\bgrille\b).*(\bville\b|VIDE)",
        "Dans une ville, une case vaut 0 si elle est vide. Sinon, un **agent** y habite, et elle "
        "porte sa couleur : 1 pour rouge, 2 pour vert, 3 pour bleu.",
    ),
    Notion(
        r"\A(?=.*\b(grille|tableau)\b).*\bvie\b",
        "Dans le jeu de la vie, chaque case abrite une **cellule**, qui vaut 1 si elle est vivante "
        "et 0 si elle est morte.",
    ),
    Notion(
        r"\(x, y\)|\(vivantes",
        "Dans un univers infini, on ne garde que l'ensemble des cellules vivantes `(x, y)`, avec x "
        "vers la droite et y vers le bas.",
    ),
    Notion(
        r"voisin|ressemblance|heureux|mécontent|déménager|génération",
        "Les **voisines** d'une case sont les cases qui la touchent par un côté ou par un coin : "
        "il y en a 8 au plus.",
    ),
    Notion(
        r"\bvoisins?\b|ressemblance|heureux|mécontent|déménager",
        "Les **voisins** d'un agent sont les habitants des cases voisines.",
    ),
    Notion(
        r"ressemblance|heureux|mécontent|déménager",
        "La **ressemblance** d'un agent est la part de ses voisins qui ont sa couleur, ou 0 s'il "
        "n'a pas de voisin.",
    ),
    Notion(
        r"heureux|mécontent|déménager",
        "Un agent est **heureux** si sa ressemblance est supérieure ou égale au **seuil**, et "
        "**mécontent** sinon.",
        r"\*\*heureux",
    ),
    Notion(
        r"case convenable",
        "Une case **convenable** est une case vide où la ressemblance de l'agent atteint le seuil.",
    ),
    Notion(
        r"table du bonheur",
        "La **table du bonheur** a la forme de la grille. Elle contient `True` pour un agent "
        "heureux, `False` pour un mécontent et `None` pour une case vide.",
        r"Écrivez `table_du_bonheur",
    ),
    Notion(
        r"`(cases_liees|explorer)`",
        "Deux cases sont **liées** si elles ont la même couleur et se touchent par un côté. Un "
        "**quartier** réunit les agents que l'on atteint en passant de case liée en case liée.",
    ),
    Notion(
        r"`simuler`",
        "`ville_au_hasard(taille, graine=1)` crée une ville. `simuler(ville, seuil, graine=1)` la "
        "mène à son terme, et `.ressemblance` donne la ressemblance moyenne de son résultat.",
    ),
    Notion(
        r"\A(?!.*birth).*génération|Conway",
        "À chaque **génération**, toutes les cellules changent en même temps. Avec la règle de "
        "Conway, une morte naît si elle a 3 voisines vivantes, et une vivante survit si elle en a "
        "2 ou 3.",
        r"Écrivez `etat_suivant",
    ),
    Notion(r"bords morts", "Avec des **bords morts**, rien ne vit hors de la grille.", r"au-delà"),
    Notion(
        r"birth",
        "Une règle tient en deux chaînes de 9 caractères. Une cellule morte qui a `n` voisines "
        'vivantes naît si `birth[n]` vaut `"1"` ; une vivante survit si `death[n]` vaut `"1"`.',
        r"indexées par|`birth\[n\]`",
    ),
    Notion(
        r"`evoluer`",
        "`evoluer(grille)` renvoie la génération suivante dans une nouvelle grille, et "
        "`evoluer(grille, 10)` avance de 10 générations.",
    ),
    Notion(
        r"période",
        "La **période** d'un motif est le nombre de générations qu'il met à reprendre sa forme.",
        r"Écrivez `periode\(",
    ),
    Notion(
        r"taquin",
        "Une **position** du taquin est un tuple de lignes, où 0 désigne le trou. Le taquin est "
        "**rangé** quand ses pièces se lisent dans l'ordre, avec le trou en dernier.",
    ),
]


def recalled(assignments: Sequence[Assignment]) -> list[str]:
    """A teacher's exercise is of the course's world only if it takes one of its palettes."""
    texts = [
        f"{one.statement}\n{one.exercise.palette}"
        for one in assignments
        if one.exercise.lesson or one.exercise.palette
    ]
    return [
        notion.text
        for notion in _NOTIONS
        if any(re.search(notion.cues, text, re.DOTALL) for text in texts)
        and not any(re.search(notion.told, text) for text in texts)
    ]
