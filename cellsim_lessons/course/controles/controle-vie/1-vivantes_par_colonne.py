"""Contrôle sur le jeu de la vie, après les leçons 7 et 8 : exercice 1.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 3
PALETTE = "vie"
RAPPEL = ["vivantes"]

ENONCE = """
Écrivez `vivantes_par_colonne(grille)`, qui renvoie la liste des nombres de cellules vivantes de
chaque colonne, de gauche à droite. La grille n'est pas forcément carrée.

Par exemple, `vivantes_par_colonne([[1, 0, 1], [1, 0, 0]])` renvoie `[2, 0, 1]`.
"""


def vivantes_par_colonne(grille):
    """Renvoie la liste des nombres de cellules vivantes de chaque colonne."""
    nombres = [0] * len(grille[0])
    for ligne in grille:
        for j in range(len(ligne)):
            nombres[j] += ligne[j]
    return nombres


def par_ligne(grille):
    return [sum(ligne) for ligne in grille]


EXERCICE = vivantes_par_colonne
CAS = [[[1]], [[1, 1], [0, 1]], [[1, 0, 1], [1, 0, 0]]]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 1], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [[[0]], [[0, 1, 1]], [[1], [0], [1]]]
CAS_SECRETS += [tirer(lignes, colonnes) for lignes in (2, 3, 5) for colonnes in (3, 4, 6)]

# Pour la page rendue à l'élève : pendant le contrôle, aucune erreur n'est nommée.
ERREURS = [("compte par ligne", "Dans `grille[i][j]`, la colonne est `j`.", par_ligne)]
