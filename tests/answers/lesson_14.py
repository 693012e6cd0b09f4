from collections import Counter


def cases_liees(grille, i, j):
    return {
        (a, b)
        for a, ligne in enumerate(grille)
        for b, couleur in enumerate(ligne)
        if abs(a - i) + abs(b - j) == 1 and couleur == grille[i][j]
    }


def explorer(vues, grille, i, j):
    if (i, j) in vues:
        return vues
    vues |= {(i, j)}
    for case in cases_liees(grille, i, j):
        explorer(vues, grille, *case)
    return vues


def tailles_des_quartiers(grille):
    chefs = []
    for i, ligne in enumerate(grille):
        for j, couleur in enumerate(ligne):
            if couleur:
                explorer(vues := set(), grille, i, j)
                chefs.append(min(vues))
    return sorted(Counter(chefs).values(), reverse=True)


def quartier_avec_pile(grille, i, j):
    pile, vues = [(i, j)], set()
    while pile:
        a, b = pile.pop()
        if a in range(len(grille)) and b in range(len(grille[0])) and (a, b) not in vues:  # noqa: SIM102
            if grille[a][b] == grille[i][j]:
                vues.add((a, b))
                pile += [(a + 1, b), (a - 1, b), (a, b + 1), (a, b - 1)]
    return list(vues)


def eloignement(grille, i, j):
    vues, bord, pas = set(), {(i, j)}, -1
    while bord:
        vues |= bord
        bord = {case for a, b in bord for case in cases_liees(grille, a, b)} - vues
        pas += 1
    return pas


WRONG = [
    """
# remplace `vues` par un autre ensemble
def explorer(vues, grille, i, j):
    vues = vues | {(i, j)}
    for a, b in cases_liees(grille, i, j):
        if (a, b) not in vues:
            explorer(vues, grille, a, b)
""",
    """
# se sert d'une pile
def eloignement(grille, i, j):
    distances = {(i, j): 0}
    file = [(i, j)]
    while file:
        a, b = file.pop()
        for case in cases_liees(grille, a, b):
            if case not in distances:
                distances[case] = distances[a, b] + 1
                file.append(case)
    return max(distances.values())
""",
    """
# revient sans fin sur ses pas
def explorer(vues, grille, i, j):
    vues.add((i, j))
    for a, b in cases_liees(grille, i, j):
        explorer(vues, grille, a, b)
""",
    """
# sort de la grille
def cases_liees(grille, i, j):
    cases = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    couleur = grille[i][j]
    return [(a, b) for a, b in cases if grille[a][b] == couleur and dans_la_grille(grille, a, b)]
""",
]
