import numpy as np


def dans_la_grille(g, ligne, colonne):
    return int(ligne in range(len(g)) and colonne in range(len(g[0])))


def voisines(grille, i, j):
    for a, b in np.ndindex(len(grille), len(grille[0])):
        if max(abs(a - i), abs(b - j)) == 1:
            yield [a, b]


def ressemblance(grille, i, j, couleur):
    framed = np.pad(grille, 1)
    framed[i + 1, j + 1] = 0
    block = framed[i : i + 3, j : j + 3]
    return (block == couleur).sum() / max(np.count_nonzero(block), 1)


def est_heureux(grille, i, j, seuil):
    return np.logical_not(ressemblance(grille, i, j, grille[i][j]) < seuil)


def cases_convenables(grille, couleur, seuil):
    empty = np.argwhere(np.array(grille) == 0)
    return {(i, j) for i, j in empty if ressemblance(grille, i, j, couleur) >= seuil}
