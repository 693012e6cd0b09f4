import numpy as np


def voisines_valant(grille, i, j, etat):
    block = np.array(grille)[max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2]
    return (block == etat).sum() - (grille[i][j] == etat)


def part_des_cases(grille, etat):
    return np.mean(np.array(grille) == etat)


WRONG = [
    """
# ignore le paramètre `etat`
def voisines_valant(grille, i, j, etat):
    return sum(grille[a][b] == 1 for a, b in voisines(grille, i, j))
""",
    """
# cherche l'état parmi des positions
def voisines_valant(grille, i, j, etat):
    return voisines(grille, i, j).count(etat)
""",
]
