import itertools
import random

import numpy as np

from cellsim_lessons.course.exercises.lesson_02 import ressemblance


def tirer_agent(ville):
    return random.choice(np.argwhere(ville))


def tirer_case_vide(grille):
    places = [[i, j] for i, row in enumerate(grille) for j, value in enumerate(row) if not value]
    random.shuffle(places)
    return places.pop()


def veut_demenager(grille, i1, j1, i2, j2, seuil):
    here, there = (ressemblance(grille, *cell, grille[i1][j1]) for cell in ((i1, j1), (i2, j2)))
    return int(here < seuil <= there)


def tour(grille, seuil):
    a, b = tirer_case_vide(grille)
    i, j = tirer_agent(grille)
    if not veut_demenager(grille, i, j, a, b, seuil):
        return 0
    grille[i][j], grille[a][b] = grille[a][b], grille[i][j]
    return 1


def chance_de_demenager(grille, seuil):
    pairs = itertools.product(np.argwhere(grille), np.argwhere(np.array(grille) == 0))
    return np.mean([veut_demenager(grille, *a, *b, seuil) for a, b in pairs] or [0])


WRONG = [
    """
# lit la couleur dans la case vide
def veut_demenager(grille, i1, j1, i2, j2, seuil):
    return not est_heureux(grille, i1, j1, seuil) and est_heureux(grille, i2, j2, seuil)
""",
    """
# lit la couleur dans la case vide
def veut_demenager(grille, i1, j1, i2, j2, seuil):
    if est_heureux(grille, i1, j1, seuil):
        return False
    return ressemblance(grille, i2, j2, grille[i2][j2]) >= seuil
""",
    """
# tire un numéro trop grand
def tirer_agent(grille):
    while True:
        i, j = random.randint(0, len(grille)), random.randint(0, len(grille[0]))
        if grille[i][j] != 0:
            return i, j
""",
    """
# tire un numéro trop grand
def tirer_agent(grille):
    while True:
        i, j = random.randrange(40), random.randrange(40)
        if grille[i][j] != 0:
            return i, j
""",
]
