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


WRONG = [
    """
# ne calcule pas les cases du bord
def generation_suivante(grille):
    nouvelle = [[0] * len(grille[0]) for ligne in grille]
    for i in range(1, len(grille) - 1):
        for j in range(1, len(grille[0]) - 1):
            nouvelle[i][j] = etat_suivant(grille[i][j], compter_voisines(grille, i, j))
    return nouvelle
""",
    """
# modifie son argument
def compter_voisines(grille, i, j):
    copie = grille.copy()
    copie[i][j] = 0
    return sum(sum(row[max(j - 1, 0) : j + 2]) for row in copie[max(i - 1, 0) : i + 2])
""",
    """
# ne change jamais l'état
def etat_suivant(etat, n):
    if n == 3:
        etat == 1
    elif n != 2:
        etat == 0
    return etat
""",
    """
# contient un test toujours vrai
def etat_suivant(etat, n):
    if etat == 1 and n == 2 or 3:
        return 1
    return 0
""",
    """
# compte dans barre, et non dans la grille reçue
barre = [[0] * 5, [0] * 5, [0, 1, 1, 1, 0], [0] * 5, [0] * 5]
def compter_voisines(grille, i, j):
    cases = [(i + di, j + dj) for di in (-1, 0, 1) for dj in (-1, 0, 1) if di or dj]
    return sum(barre[a][b] for a, b in cases if dans_la_grille(barre, a, b))
""",
    """
# copie la grille sans copier ses lignes
def generation_suivante(grille):
    nouvelle = grille.copy()
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            nouvelle[i][j] = etat_suivant(grille[i][j], compter_voisines(grille, i, j))
    return nouvelle
""",
    """
# renvoie la grille de départ
def generation_suivante(grille):
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            etat_suivant(grille[i][j], compter_voisines(grille, i, j))
    return grille
""",
    """
# utilise une case qui n'existe pas
def generation_suivante(grille):
    nouvelle = []
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            nouvelle[i][j] = etat_suivant(grille[i][j], compter_voisines(grille, i, j))
    return nouvelle
""",
    """
# échange les arguments de etat_suivant
def generation_suivante(grille):
    return [
        [etat_suivant(compter_voisines(grille, i, j), grille[i][j]) for j in range(len(ligne))]
        for i, ligne in enumerate(grille)
    ]
""",
    """
# modifie la grille pendant qu'elle la lit
def generation_suivante(grille):
    nouvelle = grille
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            nouvelle[i][j] = etat_suivant(grille[i][j], compter_voisines(grille, i, j))
    return nouvelle
""",
    """
# utilise une case qui n'existe pas
def generation_sur_tore(grille):
    n, m = len(grille), len(grille[0])
    nouvelle = [[0] * m for i in range(n)]
    for i in range(n):
        for j in range(m):
            bloc = [grille[i + a % n][j + b % m] for a in (-1, 0, 1) for b in (-1, 0, 1)]
            nouvelle[i][j] = etat_suivant(grille[i][j], sum(bloc) - grille[i][j])
    return nouvelle
""",
]
