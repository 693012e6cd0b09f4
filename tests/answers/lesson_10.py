import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def ajouter_bordure(tableau):
    side = np.zeros((len(tableau), 1), dtype=int)
    wide = np.hstack([side, tableau, side])
    return np.vstack([0 * wide[0], wide, 0 * wide[0]])


def table_des_voisines(tableau):
    return sliding_window_view(ajouter_bordure(tableau), (3, 3)).sum(axis=(2, 3)) - tableau


def generation_numpy(tableau):
    return np.isin(2 * table_des_voisines(tableau) + tableau, (5, 6, 7))


def tore_numpy(tableau):
    rows = sum(np.roll(tableau, step, 0) for step in (-1, 0, 1))
    block = sum(np.roll(rows, step, 1) for step in (-1, 0, 1))
    return ((block == 3) | (block * tableau == 4)).tolist()


def regle_numpy(tableau, birth, death):
    """As many loop turns as an answer can fairly take: the offsets again for each count."""
    result, framed = np.zeros(tableau.shape), np.pad(tableau, 1)
    for n in range(9):
        counts = -tableau
        for a in range(3):
            for b in range(3):
                counts = counts + framed[a : a + len(tableau), b : b + len(tableau[0])]
        for state, rule in enumerate((birth, death)):
            result[(counts == n) & (tableau == state)] = int(rule[n])
    return result


WRONG = [
    """
# ne recopie pas le tableau
def ajouter_bordure(tableau):
    lignes, colonnes = tableau.shape
    grand = np.zeros((lignes + 2, colonnes + 2), dtype=int)
    tableau = grand[1:-1, 1:-1]
    return grand
""",
    """
# ne garde aucune cellule
def generation_numpy(tableau):
    comptes = table_des_voisines(tableau)
    return ((tableau == 1) & (comptes == 2) & (comptes == 3)).astype(int)
""",
    """
# ne traite qu'un cas quand birth[n] et death[n] valent tous deux 1
def regle_numpy(tableau, birth, death):
    comptes = table_des_voisines(tableau)
    resultat = np.zeros(tableau.shape, dtype=int)
    for n in range(9):
        if birth[n] == "1":
            resultat[(tableau == 0) & (comptes == n)] = 1
        elif death[n] == "1":
            resultat[(tableau == 1) & (comptes == n)] = 1
    return resultat
""",
    """
# prend tout un tableau pour une seule condition
def generation_numpy(tableau):
    comptes = table_des_voisines(tableau)
    return (comptes == 3 | (tableau == 1) & comptes == 2).astype(int)
""",
    """
# recopie le tableau dans une tranche d'une autre taille
def ajouter_bordure(tableau):
    lignes, colonnes = tableau.shape
    grand = np.zeros((lignes + 2, colonnes + 2), dtype=int)
    grand[1:-1][1:-1] = tableau
    return grand
""",
]
