import numpy as np

from cellsim_lessons import evoluer, univers


def recadrer(cases):
    return np.array(cases) - np.min(cases, axis=0) if cases else ()


def shape(universe):
    return universe.population and universe.fenetre(*universe.cadre())


def periode(grille, limite):
    start = univers(grille)
    return next((n for n in range(1, limite + 1) if shape(start.avancer(n)) == shape(start)), False)


def classer(grille, limite):
    if not np.any(evoluer(grille, limite)):
        return "meurt"
    period = periode(grille, limite)
    moving = "oscillateur" if evoluer(grille, period) == grille else "vaisseau"
    return {0: "autre", 1: "stable"}.get(period, moving)


def vitesse_vaisseau(grille, limite):
    period = periode(grille, limite)
    before, after = (np.argwhere(evoluer(grille, n)).mean(axis=0) for n in (0, period))
    return abs(after - before).max() / period


def decoder_ligne(texte):
    count = 0
    for sign in texte:
        if sign in "bo":
            yield from [sign == "o"] * max(count, 1)
        count = 0 if sign in "bo" else 10 * count + int(sign)


WRONG = [
    """
# cherche un minimum en partant de 0
def recadrer(cases):
    haut = 0
    gauche = 0
    for i, j in cases:
        haut, gauche = min(haut, i), min(gauche, j)
    return [(i - haut, j - gauche) for i, j in cases]
""",
    """
# renvoie toujours 0
def periode(grille, limite):
    forme = recadrer(vivantes(grille))
    for generation in range(limite):
        if recadrer(vivantes(grille)) == forme:
            return generation
        grille = evoluer(grille)
    return 0
""",
    """
# renvoie toujours 1
def periode(grille, limite):
    forme = recadrer(vivantes(grille))
    for generation in range(1, limite + 1):
        evoluer(grille)
        if recadrer(vivantes(grille)) == forme:
            return generation
    return 0
""",
    """
# donne une grille à recadrer
def periode(grille, limite):
    for generation in range(1, limite + 1):
        if recadrer(evoluer(grille, generation)) == recadrer(grille):
            return generation
    return 0
""",
    """
# renvoie toujours 0
def vitesse_vaisseau(grille, limite):
    p = periode(grille, limite)
    (i, j), (a, b) = vivantes(grille)[0], vivantes(evoluer(grille, p))[0]
    return max(abs(a - i), abs(b - j)) // p
""",
    """
# ne voit jamais un motif mourir
def classer(grille, limite):
    p = periode(grille, limite)
    if p == 1:
        return "stable"
    if p > 1:
        return "oscillateur" if evoluer(grille, p) == grille else "vaisseau"
    return "meurt" if evoluer(grille, limite) == [] else "autre"
""",
]
