from collections import defaultdict
from itertools import product

import numpy as np


def cellules_vivantes(grille, gauche, haut):
    return [(j + gauche, i + haut) for i, j in np.argwhere(grille)]


def compter_autour(vivantes):
    counts = defaultdict(int)
    for x, y in vivantes:
        for cell in product(range(x - 1, x + 2), range(y - 1, y + 2)):
            if cell != (x, y):
                counts[cell] += 1
    return counts


def generation_infinie(vivantes, birth, death):
    def block(x, y):
        return set(product(range(x - 1, x + 2), range(y - 1, y + 2)))

    for cell in frozenset().union(*(block(*cell) for cell in vivantes)):
        rule = death if cell in vivantes else birth
        if int(rule[len(block(*cell) & vivantes - {cell})]):
            yield cell


def extraire_fenetre(vivantes, coin, coin_oppose):
    corner = np.minimum(coin, coin_oppose)
    width, height = abs(np.subtract(coin, coin_oppose)) + 1
    window = np.zeros((height, width), dtype=bool)
    for x, y in (cell - corner for cell in vivantes):
        if 0 <= x < width and 0 <= y < height:
            window[y, x] = True
    return window


def rectangle_englobant(vivantes):
    points = np.array(list(vivantes))
    return [points.min(axis=0), points.max(axis=0)]
