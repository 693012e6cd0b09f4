import numpy as np

from cellsim_lessons import simuler, ville_au_hasard
from cellsim_lessons.course.exercises.lesson_02 import voisines


def ressemblances_finales(taille, seuil, graines):
    for g in graines:
        yield simuler(ville_au_hasard(taille, 0.1, 0.5, 0, g), seuil, g).ressemblance


def ecart_type(valeurs):
    return np.std(valeurs)


def _around(grille, i, j):
    return [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b]]


def est_bloquee(grille, seuil):
    def suits(i, j, colour):
        around = _around(grille, i, j)
        return around.count(colour) / max(len(around), 1) >= seuil

    unhappy = {grille[i][j] for i, j in np.argwhere(grille) if not suits(i, j, grille[i][j])}
    empty = np.argwhere(np.array(grille) == 0)
    return int(len(unhappy) > 0 and not any(suits(i, j, c) for i, j in empty for c in unhappy))


def part_entre_soi(grille):
    alike = [set(_around(grille, i, j)) == {grille[i][j]} for i, j in np.argwhere(grille)]
    return np.mean(alike or 0)
