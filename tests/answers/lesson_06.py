from fractions import Fraction

import numpy as np

from cellsim_lessons.course.exercises.lesson_02 import ressemblance


def effectifs_tricolores(taille, vide, rouge, bleu):
    agents = taille**2 * (1 - Fraction(str(vide))) // 1
    rouges, bleus = (agents * Fraction(str(part)) // 1 for part in (rouge, bleu))
    return [taille**2 - agents, rouges, agents - rouges - bleus, bleus]


def ressemblance_au_hasard(nombres):
    return np.average(np.array(nombres) / sum(nombres), weights=nombres)


def bilan_du_groupe(grille, couleur, seuil):
    group = np.argwhere(np.array(grille) == couleur)
    scores = np.array([ressemblance(grille, i, j, couleur) for i, j in group])
    return [scores.mean(), (scores < seuil).mean()] if len(group) else [0.0, 0.0]


def ville_multicolore(taille, vides, couleurs):
    agents = np.resize(np.random.permutation(couleurs) + 1, taille**2 - vides)
    return np.random.permutation(np.pad(agents, (0, vides))).reshape(taille, taille)


WRONG = [
    """
# oublie les carrés
def ressemblance_au_hasard(nombres):
    return sum(nombre / sum(nombres) for nombre in nombres)
""",
    """
# ne met au carré que le total
def ressemblance_au_hasard(nombres):
    return sum(nombre / sum(nombres) ** 2 for nombre in nombres)
""",
]
