import math
import random
from fractions import Fraction

import numpy as np


def grille_vide(n, m):
    return np.zeros((n, m), dtype=int)


def compter(grille, valeur):
    return (np.array(grille) == valeur).sum()


def effectifs(taille, vide, rouge):
    empty = math.ceil(taille**2 * Fraction(str(vide)))
    reds = math.floor((taille**2 - empty) * Fraction(str(rouge)))
    return [empty, reds, taille**2 - empty - reds]


def creer_ville(taille, vide, rouge):
    _, reds, greens = effectifs(taille, vide, rouge)
    city = grille_vide(taille, taille)
    for colour, left in ((2, greens), (1, reds)):
        while left:
            i, j = random.randrange(taille), random.randrange(taille)
            if not city[i][j]:
                city[i][j] = colour
                left -= 1
    return city


def recenser(grille, cote, valeur):
    found = np.array(grille) == valeur
    return found.reshape(len(grille) // cote, cote, -1, cote).sum(axis=(1, 3))
