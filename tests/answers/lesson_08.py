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
