"""Random answers, model-written, whose every result is allowed but whose chances are wrong."""

import random
from functools import partial

from cellsim_lessons.course.exercises.lesson_01 import effectifs
from cellsim_lessons.course.exercises.lesson_03 import veut_demenager
from cellsim_lessons.course.exercises.taquin import positions_suivantes

# Drawing one cell among `cases`, the cells of `grille` that suit.


def row_first(grille, cases):
    i = random.choice(list({a for a, b in cases}))
    return random.choice([(a, b) for a, b in cases if a == i])


def column_first(grille, cases):
    j = random.choice(list({b for a, b in cases}))
    return random.choice([(a, b) for a, b in cases if b == j])


def colour_first(grille, cases):
    couleur = random.choice(list({grille[a][b] for a, b in cases}))
    return random.choice([(a, b) for a, b in cases if grille[a][b] == couleur])


def redraws_the_column(grille, cases):
    i, j = random.randrange(len(grille)), random.randrange(len(grille[0]))
    while (i, j) not in cases:
        if all(a != i for a, b in cases):
            i = random.randrange(len(grille))
        j = random.randrange(len(grille[0]))
    return i, j


def walks_on(grille, cases, pas=1):
    colonnes = len(grille[0])
    k = random.randrange(len(grille) * colonnes)
    while divmod(k, colonnes) not in cases:
        k = (k + pas) % (len(grille) * colonnes)
    return divmod(k, colonnes)


def walks_back(grille, cases):
    return walks_on(grille, cases, -1)


def walks_down(grille, cases):
    j, i = walks_on(list(zip(*grille, strict=True)), [(b, a) for a, b in cases])
    return i, j


def first_after_a_miss(grille, cases):
    case = random.randrange(len(grille)), random.randrange(len(grille[0]))
    return case if case in cases else cases[0]


def tosses_at_each_cell(grille, cases):
    while True:
        for case in cases:
            if random.random() < 0.5:
                return case


def rounds_a_float(grille, cases):
    while True:
        i = round(random.random() * (len(grille) - 1))
        j = round(random.random() * (len(grille[0]) - 1))
        if (i, j) in cases:
            return i, j


def wraps_the_bound(grille, cases):
    while True:
        i = random.randint(0, len(grille)) % len(grille)
        j = random.randint(0, len(grille[0])) % len(grille[0])
        if (i, j) in cases:
            return i, j


def fairly(grille, cases):
    return random.choice(cases)


def holding(grille, valeurs):
    return [(i, j) for i, ligne in enumerate(grille) for j, x in enumerate(ligne) if x in valeurs]


def tirer(valeurs, draw, grille):
    cases = holding(grille, valeurs)
    return draw(grille, cases) if cases else None


def tour(draw_agent, draw_empty, grille, seuil):
    i1, j1 = tirer((1, 2), draw_agent, grille)
    i2, j2 = tirer((0,), draw_empty, grille)
    if not veut_demenager(grille, i1, j1, i2, j2, seuil):
        return False
    grille[i1][j1], grille[i2][j2] = 0, grille[i1][j1]
    return True


# Laying out `paquet`, sorted and with the empty cells first, in a square city.


def laid_out(paquet, taille):
    return [paquet[i * taille : (i + 1) * taille] for i in range(taille)]


def shuffles_the_rows(paquet, taille):
    return random.sample(laid_out(paquet, taille), taille)


def shuffles_each_row(paquet, taille):
    return [random.sample(ligne, taille) for ligne in laid_out(paquet, taille)]


def shuffles_the_rows_and_each_row(paquet, taille):
    return random.sample(shuffles_each_row(paquet, taille), taille)


def shuffles_each_row_then_each_column(paquet, taille):
    colonnes = zip(*shuffles_each_row(paquet, taille), strict=True)
    return [random.sample(colonne, taille) for colonne in colonnes]


def shuffles_the_agents_only(paquet, taille):
    vides = paquet.count(0)
    return laid_out(paquet[:vides] + random.sample(paquet[vides:], len(paquet) - vides), taille)


def places_the_empty_cells_only(paquet, taille):
    agents = [valeur for valeur in paquet if valeur != 0]
    for _ in range(paquet.count(0)):
        agents.insert(random.randint(0, len(agents)), 0)
    return laid_out(agents, taille)


def cuts_the_pack(paquet, taille):
    k = random.randrange(len(paquet))
    return laid_out(paquet[k:] + paquet[:k], taille)


def swaps_a_few(paquet, taille):
    for _ in range(taille):
        a, b = random.randrange(len(paquet)), random.randrange(len(paquet))
        paquet[a], paquet[b] = paquet[b], paquet[a]
    return laid_out(paquet, taille)


def swaps_each_with_any(paquet, taille):
    for a in range(len(paquet)):
        b = random.randrange(len(paquet))
        paquet[a], paquet[b] = paquet[b], paquet[a]
    return laid_out(paquet, taille)


def swaps_each_with_any_backwards(paquet, taille):
    return swaps_each_with_any(paquet[::-1], taille)


def swaps_once_per_card(paquet, taille):
    for _ in paquet:
        a, b = random.randrange(len(paquet)), random.randrange(len(paquet))
        paquet[a], paquet[b] = paquet[b], paquet[a]
    return laid_out(paquet, taille)


def never_leaves_a_card(paquet, taille):
    for a in range(1, len(paquet)):
        b = random.randrange(a)
        paquet[a], paquet[b] = paquet[b], paquet[a]
    return laid_out(paquet, taille)


def deals_a_colour_first(paquet, taille):
    cases = []
    while paquet:
        cases.append(random.choice(list(set(paquet))))
        paquet.remove(cases[-1])
    return laid_out(cases, taille)


def houses(draw, paquet, taille):
    ville = laid_out([0] * len(paquet), taille)
    libres = holding(ville, (0,))
    for couleur in paquet[paquet.count(0) :]:
        i, j = draw(ville, libres)
        ville[i][j] = couleur
        libres.remove((i, j))
    return ville


def creer_ville(shuffle, taille, vide, rouge):
    vides, rouges, verts = effectifs(taille, vide, rouge)
    return shuffle([0] * vides + [1] * rouges + [2] * verts, taille)


def ville_multicolore(shuffle, taille, vides, couleurs):
    return shuffle([0] * vides + [1 + k % couleurs for k in range(taille**2 - vides)], taille)


# Whole answers to `grille_au_hasard`.


def one_draw_per_row(lignes, colonnes, densite):
    return [[int(random.random() < densite)] * colonnes for _ in range(lignes)]


def one_draw_per_column(lignes, colonnes, densite):
    ligne = [int(random.random() < densite) for _ in range(colonnes)]
    return [list(ligne) for _ in range(lignes)]


def one_row_reshuffled(lignes, colonnes, densite):
    ligne = [int(random.random() < densite) for _ in range(colonnes)]
    return [random.sample(ligne, colonnes) for _ in range(lignes)]


def exact_population(lignes, colonnes, densite):
    vivantes = random.sample(range(lignes * colonnes), round(lignes * colonnes * densite))
    return [[int(i * colonnes + j in vivantes) for j in range(colonnes)] for i in range(lignes)]


def one_number_in_ten(lignes, colonnes, densite):
    return [
        [int(random.randrange(10) < 10 * densite) for _ in range(colonnes)] for _ in range(lignes)
    ]


# Choosing one move of the sliding puzzle.


def moved(position):
    """The positions one move away, by the step that the hole takes."""
    [(i, j)] = holding(position, (0,))
    return {(a - i, b - j): p for p in positions_suivantes(position) for a, b in holding(p, (0,))}


def one_of_the_first_three(position):
    return random.choice(positions_suivantes(position)[:3])


def turns_until_it_can(position):
    directions, suivantes = [(-1, 0), (0, 1), (1, 0), (0, -1)], moved(position)
    k = random.randrange(4)
    while directions[k % 4] not in suivantes:
        k += 1
    return suivantes[directions[k % 4]]


def axis_first(position):
    axe = random.randrange(2)
    return random.choice([p for pas, p in moved(position).items() if pas[axe] != 0])


def melanger_taquin(play, position, coups):
    for _ in range(coups):
        position = play(position)
    return position


BY_LINE = [row_first, column_first, redraws_the_column, walks_on, walks_down]
DRAWS = [
    *BY_LINE,
    walks_back,
    first_after_a_miss,
    tosses_at_each_cell,
    rounds_a_float,
    wraps_the_bound,
]
SHUFFLES = [
    shuffles_the_rows,
    shuffles_each_row,
    shuffles_the_rows_and_each_row,
    shuffles_each_row_then_each_column,
    shuffles_the_agents_only,
    places_the_empty_cells_only,
    cuts_the_pack,
    swaps_a_few,
    swaps_each_with_any,
    swaps_each_with_any_backwards,
    swaps_once_per_card,
    never_leaves_a_card,
    deals_a_colour_first,
    *(partial(houses, draw) for draw in BY_LINE),
]
BIASED = {
    "creer_ville": [partial(creer_ville, shuffle) for shuffle in SHUFFLES],
    "tirer_agent": [partial(tirer, (1, 2), draw) for draw in [*DRAWS, colour_first]],
    "tirer_case_vide": [partial(tirer, (0,), draw) for draw in DRAWS],
    "tour": [
        *(partial(tour, draw, fairly) for draw in [*BY_LINE, colour_first]),
        *(partial(tour, fairly, draw) for draw in BY_LINE),
    ],
    "tirer_mecontent": [partial(tirer, (False,), draw) for draw in DRAWS],
    "ville_multicolore": [partial(ville_multicolore, shuffle) for shuffle in SHUFFLES],
    "grille_au_hasard": [
        one_draw_per_row,
        one_draw_per_column,
        one_row_reshuffled,
        exact_population,
        one_number_in_ten,
    ],
    "melanger_taquin": [
        partial(melanger_taquin, play)
        for play in (one_of_the_first_three, turns_until_it_can, axis_first)
    ],
}
