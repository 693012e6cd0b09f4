"""Contrôle sur le modèle de Schelling, après les leçons 1 à 3 : exercice 1.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 3
PALETTE = "ville"
RAPPEL = ["compter"]

ENONCE = """
Écrivez `part_de_rouges(grille)`, qui renvoie le nombre d'agents rouges divisé par le nombre
d'agents de la ville. S'il n'y a aucun agent, le résultat est 0. La grille n'est pas forcément
carrée.

Par exemple, `part_de_rouges([[1, 2, 0], [2, 0, 2]])` renvoie 0,25.
"""


def part_de_rouges(grille):
    """Renvoie la part des agents qui sont rouges."""
    agents = 0
    rouges = 0
    for ligne in grille:
        for case in ligne:
            if case != 0:
                agents += 1
            if case == 1:
                rouges += 1
    if agents == 0:
        return 0
    return rouges / agents


EXERCICE = part_de_rouges
CAS = [[[1, 2]], [[1, 1], [0, 1]], [[1, 2, 0], [2, 0, 2]]]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 1, 2], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [[[0, 0]], [[2], [0]], [[2], [2], [1]], [[1, 2, 2]]]
CAS_SECRETS += [[[0, 1]], [[0], [1], [1]], [[0, 0], [1, 0], [0, 0]]]
CAS_SECRETS += [tirer(lignes, colonnes) for lignes in (2, 3, 5) for colonnes in (3, 4, 6)]

QUESTIONS = [
    (
        "On exécute `grille = [[0] * 2] * 3`, puis `grille[0][1] = 1`. Combien la ville "
        "compte-t-elle alors de rouges ? Expliquez.",
        "Trois (1 point). Les trois lignes sont une seule et même liste, vue trois fois : changer "
        "une case change toute sa colonne (1 point).",
        2,
    ),
]
