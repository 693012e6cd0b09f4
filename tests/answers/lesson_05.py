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


WRONG = [
    """
# tient compte des cases qui conviennent aux heureux
def est_bloquee(grille, seuil):
    if cases_convenables(grille, ROUGE, seuil) or cases_convenables(grille, VERT, seuil):
        return False
    cases = [(i, j) for i in range(len(grille)) for j in range(len(grille[0])) if grille[i][j]]
    return not all(est_heureux(grille, i, j, seuil) for i, j in cases)
""",
    """
# ignore le paramètre taille
def ressemblances_finales(taille, seuil, graines):
    return [simuler(ville_au_hasard(graine=g), seuil, graine=g).ressemblance for g in graines]
""",
    """
# ne transmet pas la graine aux deux fonctions
def ressemblances_finales(taille, seuil, graines):
    return [simuler(ville_au_hasard(taille), seuil, graine=g).ressemblance for g in graines]
""",
    """
# donne la graine sans la nommer
def ressemblances_finales(taille, seuil, graines):
    return [simuler(ville_au_hasard(taille, g), seuil, graine=g).ressemblance for g in graines]
""",
    """
# ne garde que le dernier écart
def ecart_type(valeurs):
    moyenne = sum(valeurs) / len(valeurs)
    total = 0
    for valeur in valeurs:
        total = (valeur - moyenne) ** 2
    return (total / len(valeurs)) ** 0.5
""",
    """
# divise par 2 au lieu de prendre la racine
def ecart_type(valeurs):
    moyenne = sum(valeurs) / len(valeurs)
    return (sum((v - moyenne) ** 2 for v in valeurs) / len(valeurs)) ** 1 / 2
""",
    """
# conclut dès le premier mécontent
def est_bloquee(grille, seuil):
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            if grille[i][j] != 0 and not est_heureux(grille, i, j, seuil):
                return cases_convenables(grille, grille[i][j], seuil) == []
    return False
""",
]
