import numpy as np


def etat_suivant(vivante, voisines):
    return (voisines | vivante) == 3


def compter_voisines(grille, i, j):
    return np.pad(grille, 1)[i : i + 3, j : j + 3].sum() - grille[i][j]


def generation_suivante(grille):
    return tuple(
        tuple(etat_suivant(cell, compter_voisines(grille, i, j)) for j, cell in enumerate(row))
        for i, row in enumerate(grille)
    )


def grille_au_hasard(lignes, colonnes, densite):
    return np.random.random((lignes, colonnes)) >= 1 - densite


def generation_sur_tore(grille):
    block = sum(np.roll(grille, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1))
    return (block == 3) | ((block == 4) & (np.array(grille) == 1))
