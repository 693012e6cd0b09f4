"""Contrôle sur le jeu de la vie, après les leçons 7 et 8 : exercice 2.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 4
PALETTE = "vie"
RAPPEL = ["dans_la_grille"]

ENONCE = """
La fonction `voisines_en_croix(grille, i, j)` doit renvoyer le nombre de cellules vivantes parmi
celles qui touchent la case (i, j) **par un côté**. Hors de la grille, tout est mort. La grille
n'est pas forcément carrée. Le code fourni est faux : corrigez-le. Il peut contenir plusieurs
erreurs.

Par exemple, `voisines_en_croix([[1, 1], [1, 1]], 1, 1)` doit renvoyer 2.
"""

DEBUT = """
nombre = 0
for a, b in [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]:
    if a < len(grille) and b < len(grille):
        nombre = grille[a][b]
return nombre
"""


def voisines_en_croix(grille, i, j):
    """Renvoie le nombre de cellules vivantes qui touchent la case (i, j) par un côté."""
    nombre = 0
    for a, b in [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]:
        if 0 <= a < len(grille) and 0 <= b < len(grille[0]):
            nombre += grille[a][b]
    return nombre


def passe_les_bords(grille, i, j):
    croix = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    return sum(grille[a][b] for a, b in croix if a < len(grille) and b < len(grille[0]))


EXERCICE = voisines_en_croix
CAS = [
    ([[1, 1], [1, 1]], 1, 1),
    ([[0, 1, 0], [1, 1, 0], [0, 1, 1]], 1, 1),
    ([[1, 0, 1], [0, 0, 0], [1, 0, 0]], 0, 0),
]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 1], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [([[1]], 0, 0), ([[1, 0, 1]], 0, 1), ([[1], [0], [1]], 1, 0)]
CAS_SECRETS += [([[1, 0, 1, 0], [1, 1, 1, 1]], 1, 2), ([[0, 1], [0, 1], [1, 1], [1, 1]], 2, 1)]
CAS_SECRETS += [
    (monde, i, j)
    for monde in (tirer(3, 5), tirer(4, 3))
    for i in range(len(monde))
    for j in range(len(monde[0]))
]

ERREURS = [
    (
        "lit de l'autre côté de la grille",
        "Pour Python, l'index -1 est le dernier.",
        passe_les_bords,
    ),
]
