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


WRONG = [
    """
# lit la grille avant de savoir si la case existe
def dans_la_grille(grille, i, j):
    return grille[i][j] in (0, 1, 2)
""",
    """
# oublie les voisines du bas et de droite
def voisines(grille, i, j):
    cases = [(i + di, j + dj) for di in range(-1, 1) for dj in range(-1, 1)]
    return [(a, b) for a, b in cases if (a, b) != (i, j) and dans_la_grille(grille, a, b)]
""",
    """
# ignore le paramètre couleur
def ressemblance(grille, i, j, couleur):
    autour = [grille[a][b] for a, b in voisines(grille, i, j)]
    voisins = len(autour) - autour.count(0)
    return autour.count(grille[i][j]) / voisins if voisins > 0 else 0
""",
    """
# fait une division entière
def ressemblance(grille, i, j, couleur):
    autour = [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b] != 0]
    return autour.count(couleur) // len(autour) if autour else 0
""",
    """
# ne trouve jamais de voisin semblable
def ressemblance(grille, i, j, couleur):
    autour = voisines(grille, i, j)
    return autour.count(couleur) / len(autour)
""",
    """
# lit toujours la case (i, j)
def ressemblance(grille, i, j, couleur):
    autour = [grille[i][j] for a, b in voisines(grille, i, j)]
    return autour.count(couleur) / len(autour)
""",
    """
# écrit > au lieu de >=
def est_heureux(grille, i, j, seuil):
    return ressemblance(grille, i, j, grille[i][j]) > seuil
""",
    """
# ignore le paramètre seuil
def est_heureux(grille, i, j, seuil):
    return ressemblance(grille, i, j, grille[i][j]) >= 0.3
""",
    """
# ignore le paramètre couleur
def cases_convenables(grille, couleur, seuil):
    cases = [(i, j) for i in range(len(grille)) for j in range(len(grille[0]))]
    return [(i, j) for i, j in cases if grille[i][j] == 0 and est_heureux(grille, i, j, seuil)]
""",
    """
# ne garde que les diagonales
def voisines(grille, i, j):
    cases = [(a, b) for a in (i - 1, i, i + 1) for b in (j - 1, j, j + 1) if a != i and b != j]
    return [(a, b) for a, b in cases if dans_la_grille(grille, a, b)]
""",
]
