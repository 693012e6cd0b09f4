"""Contrôle sur le modèle de Schelling, après les leçons 1 à 3 : exercice 2.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 4
PALETTE = "ville"
RAPPEL = ["dans_la_grille", "voisines"]

ENONCE = """
Écrivez `voisins_differents(grille, i, j)`, qui renvoie le nombre de voisins de l'agent de la case
(i, j) qui n'ont pas sa couleur. Cette case n'est jamais vide, et une case vide n'abrite aucun
voisin. Vous pouvez appeler `voisines`.

Par exemple, `voisins_differents([[1, 2], [0, 2]], 0, 0)` renvoie 2.
"""


def voisins_differents(grille, i, j):
    """Renvoie le nombre de voisins qui n'ont pas la couleur de l'agent de la case (i, j)."""
    nombre = 0
    for a, b in voisines(grille, i, j):
        if grille[a][b] != 0 and grille[a][b] != grille[i][j]:
            nombre += 1
    return nombre


def compte_les_vides(grille, i, j):
    return sum(grille[a][b] != grille[i][j] for a, b in voisines(grille, i, j))


def compte_les_verts(grille, i, j):
    return sum(grille[a][b] == 2 for a, b in voisines(grille, i, j))


EXERCICE = voisins_differents
CAS = [([[1, 1]], 0, 0), ([[1, 2, 1]], 0, 0), ([[1, 2], [0, 2]], 0, 0)]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 1, 1, 2, 2], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [([[2, 1]], 0, 0), ([[2], [0]], 0, 0), ([[1], [2], [1]], 1, 0)]
CAS_SECRETS += [
    (ville, i, j)
    for ville in (tirer(3, 4), tirer(5, 3))
    for i in range(len(ville))
    for j in range(len(ville[0]))
    if ville[i][j] != 0
]

# Pour la page rendue à l'élève : pendant le contrôle, aucune erreur n'est nommée.
ERREURS = [
    ("compte les cases vides", "Une case vide n'abrite aucun voisin.", compte_les_vides),
    ("suppose que l'agent est rouge", "Sa couleur se lit dans sa case.", compte_les_verts),
]
