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


WRONG = [
    """
# s'arrête après la première ligne
def grille_vide(lignes, colonnes):
    grille = []
    for i in range(lignes):
        grille.append([0] * colonnes)
        return grille
""",
    """
# allonge toujours la même ligne
def grille_vide(lignes, colonnes):
    grille = []
    ligne = []
    for i in range(lignes):
        for j in range(colonnes):
            ligne.append(0)
        grille.append(ligne)
    return grille
""",
    """
# répète plusieurs fois la même ligne
def grille_vide(lignes, colonnes):
    return [[0] * colonnes] * lignes
""",
    """
# ne compte que la dernière ligne
def compter(grille, valeur):
    for ligne in grille:
        total = 0
        total += ligne.count(valeur)
    return total
""",
    """
# répond toujours 0
def compter(grille, valeur):
    return grille.count(valeur)
""",
    """
# ignore le paramètre valeur
def compter(grille, valeur):
    return sum(ligne.count(1) for ligne in grille)
""",
    """
# affiche au lieu de renvoyer
def compter(grille, valeur):
    print(sum(ligne.count(valeur) for ligne in grille))
""",
    """
# ne renvoie rien
def compter(grille, valeur):
    total = sum(ligne.count(valeur) for ligne in grille)
""",
    """
# ne renvoie rien dans certains cas
def compter(grille, valeur):
    total = sum(ligne.count(valeur) for ligne in grille)
    if total > 0:
        return total
""",
    """
# modifie une variable créée hors de la fonction
cases = []
def compter(grille, valeur):
    for ligne in grille:
        cases.extend(ligne)
    return cases.count(valeur)
""",
    """
# oublie les parenthèses autour de 1 - vide
def effectifs(taille, vide, rouge):
    cases = taille * taille
    agents = int(round(cases * 1 - vide, 6))
    rouges = int(round(agents * rouge, 6))
    return cases - agents, rouges, agents - rouges
""",
    """
# ne se sert pas d'un de ses paramètres
def effectifs(taille, vide, rouge):
    agents = int(round(taille**2 * (1 - vide), 6))
    return taille**2 - agents, agents // 2, agents - agents // 2
""",
    """
# oublie la première ou la dernière case
def compter(grille, valeur):
    return sum(grille[i][1:].count(valeur) for i in range(1, len(grille)))
""",
]
