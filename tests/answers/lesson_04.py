import random

import numpy as np

from cellsim_lessons.course.exercises.lesson_02 import est_heureux, ressemblance


def table_du_bonheur(grille, seuil):
    table = np.full(np.shape(grille), None)
    for i, j in np.argwhere(grille):
        table[i, j] = ressemblance(grille, i, j, grille[i][j]) >= seuil
    return table


def ressemblance_moyenne(grille):
    return np.mean([ressemblance(grille, i, j, grille[i][j]) for i, j in np.argwhere(grille)] or 0)


def tirer_mecontent(table):
    while any(False in row for row in table):
        i, j = random.randint(0, len(table) - 1), random.randint(0, len(table[0]) - 1)
        if table[i][j] is False:
            return [i, j]


def mettre_a_jour(table, grille, i, j, seuil):
    for a, b in np.ndindex(np.shape(grille)):
        if abs(a - i) < 2 and abs(b - j) < 2:
            table[a][b] = int(est_heureux(grille, a, b, seuil)) if grille[a][b] else None
    return table


WRONG = [
    """
# oublie les voisines
def mettre_a_jour(table, grille, i, j, seuil):
    table[i][j] = est_heureux(grille, i, j, seuil) if grille[i][j] else None
""",
    """
# laisse la table telle quelle
def mettre_a_jour(table, grille, i, j, seuil):
    table = table_du_bonheur(grille, seuil)
""",
]
