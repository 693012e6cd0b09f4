"""Contrôle sur le modèle de Schelling, après les leçons 1 à 3 : exercice 4.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 5
PALETTE = "ville"
RAPPEL = ["voisines", "ressemblance", "est_heureux"]
EN_PLACE = True

ENONCE = """
L'agent de la case (i, j) cherche un logement, qu'il soit heureux ou non. Il visite les cases vides
ligne par ligne, de haut en bas et de gauche à droite, et s'installe dans **la première** où la
ressemblance de sa couleur est supérieure ou égale au seuil. Pendant ses visites, il habite encore
son ancienne case : il peut donc compter parmi les voisins de la case visitée.

Écrivez `reloger(grille, i, j, seuil)`, qui le déplace dans la grille reçue et renvoie `True`. Si
aucune case ne convient, elle ne change rien et renvoie `False`. Vous pouvez appeler `ressemblance`.

Par exemple, avec `reloger(grille, 0, 0, 0.5)`, `[[1, 2, 0, 1, 0]]` devient `[[0, 2, 1, 1, 0]]`.
"""


def reloger(grille, i, j, seuil):
    """Déplace l'agent dans la première case vide qui lui convient, et dit s'il y en avait une."""
    couleur = grille[i][j]
    for a in range(len(grille)):
        for b in range(len(grille[0])):
            if grille[a][b] == 0 and ressemblance(grille, a, b, couleur) >= seuil:
                grille[a][b] = couleur
                grille[i][j] = 0
                return True
    return False


def trop_exigeante(grille, i, j, seuil):
    return reloger(grille, i, j, seuil + 0.001)


EXERCICE = reloger
CAS = [([[1, 2, 0]], 0, 0, 0.5), ([[1, 2, 0, 1, 0]], 0, 0, 0.5), ([[2, 0], [1, 2]], 0, 0, 0.6)]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 1, 2], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [([[1, 2]], 0, 0, 0), ([[2], [0]], 0, 0, 1), ([[0, 1, 2], [0, 2, 2]], 1, 2, 0.5)]
CAS_SECRETS += [
    ([[1], [0]], 0, 0, 1),
    ([[2], [1], [1]], 2, 0, 0.6),
    ([[0], [1], [0], [2], [2]], 3, 0, 0.5),
    ([[0, 2], [1, 0]], 0, 1, 1),
    ([[0, 0, 0], [0, 2, 0]], 1, 1, 0),
    ([[1, 1], [1, 1], [1, 2], [1, 1], [2, 1]], 3, 1, 0),
    ([[1, 2, 1, 2, 1], [2, 1, 1, 1, 1], [1, 1, 2, 2, 1]], 1, 3, 0.9),
]
CAS_SECRETS += [
    (ville, i, j, seuil)
    for ville in (tirer(3, 4), tirer(5, 3), tirer(4, 4))
    for i, j in [(0, 2), (1, 0), (2, 1)]
    for seuil in (0.3, 0.5, 0.8)
    if ville[i][j] != 0
]

ERREURS = [
    ("refuse une ressemblance égale au seuil", "Atteindre le seuil suffit.", trop_exigeante),
]

QUESTIONS = [
    (
        "Au seuil 0,3, la simulation se termine sur des quartiers d'une seule couleur. Un élève en "
        "conclut que chaque agent refuse de vivre près de l'autre couleur. Que lui répondez-vous ?",
        "C'est faux : au seuil 0,3, un agent accepte que 70 % de ses voisins soient de l'autre "
        "couleur (1 point). La séparation est un effet d'ensemble que personne n'a cherché : "
        "chaque déménagement peut en provoquer d'autres (1 point).",
        2,
    ),
]
