"""For each exercise, random arguments that its statement allows: `INPUTS[name](Random(seed))`."""

import numpy as np

from cellsim_lessons import evoluer
from cellsim_lessons.course.exercises import lesson_04, lesson_08, taquin
from cellsim_lessons.course.exercises._tools import cells, grid

CITY, LIFE = (0, 1, 2), (0, 1)


def rows(r, values=CITY, least=1, most=5, holding=(), shape=None):
    """Sparse or crowded, with at least one cell of each group of values in `holding`."""
    while True:
        height, width = shape or (r.randint(least, most), r.randint(least, most))
        weights = [r.choice((1, 2, 2, 6)) for _ in values]
        found = [r.choices(values, weights, k=width) for _ in range(height)]
        if all(any(cell in group for row in found for cell in row) for group in holding):
            return found


def cell(r, found, values=(0, 1, 2, 3)):
    return r.choice([(i, j) for i, j in cells(found) if found[i][j] in values])


def placed(r, values=CITY, on=CITY):
    found = rows(r, values, holding=[on])
    return found, *cell(r, found, on)


def town(r, most=5):
    return rows(r, most=most, holding=[(0,), (1, 2)])


def share(r):
    return r.choice((0, 0.1, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1))


def percent(r, most=100):
    return r.randint(0, most) / 100


def colour(r):
    return r.choice((1, 2))


def string(r, first="01"):
    return r.choice(first) + "".join(r.choices("01", k=8))


def rule(r):
    return string(r), string(r)


def digits(r, least=0):
    return sorted(r.sample("012345678"[least:], r.randint(0, 5)))


def point(r):
    return r.randint(-4, 6), r.randint(-4, 6)


def alive(r, least=0):
    x, y = point(r)
    found = rows(r, LIFE, holding=[(1,)] * least)
    return {(x + j, y + i) for i, j in cells(found) if found[i][j]}


def array(r, least=1):
    return np.array(rows(r, LIFE, least))


def to_the_right(r):
    found = rows(r, shape=(r.randint(1, 4), r.randint(2, 5)))
    return found, r.randrange(len(found)), r.randrange(len(found[0]) - 1)


def near(r):
    found = rows(r, most=4)
    return found, r.randint(-2, len(found) + 1), r.randint(-2, len(found[0]) + 1)


def districts(r):
    side = r.randint(1, 3)
    return rows(r, shape=(side * r.randint(1, 3), side * r.randint(1, 3))), side, r.choice(CITY)


def visit(r):
    found = town(r)
    return found, *cell(r, found, (1, 2)), *cell(r, found, (0,)), share(r)


def change(r):
    before, threshold = town(r), share(r)
    after = [row[:] for row in before]
    (i, j), (a, b) = cell(r, before, (1, 2)), cell(r, before, (0,))
    after[i][j], after[a][b] = 0, before[i][j]
    table = lesson_04.table_du_bonheur(before, threshold)
    return table, after, *r.choice([(i, j), (a, b)]), threshold


def three_shares(r):
    red = r.randint(0, 100)
    return r.randint(1, 40), percent(r), red / 100, percent(r, 100 - red)


def multicoloured(r):
    side = r.randint(2, 4)
    return side, r.randint(0, side), r.randint(1, side * (side - 1))


_PERIODIC = ("11 11", "111", "0111 1110", "010 001 111", "10010 00001 10001 01111", "010 101 010")


def turned(r, found):
    for _ in range(r.randrange(4)):
        found = [list(row) for row in zip(*found[::-1], strict=True)]
    return found[:: r.choice((1, -1))]


def pattern(r, periodic=False):
    """With a margin that it never reaches within its limit."""
    while True:
        known = periodic or r.random() < 0.5
        found = grid(r.choice(_PERIODIC)) if known else rows(r, LIFE, most=3, holding=[(1,)])
        top, left, limit = r.randint(3, 4), r.randint(3, 4), r.randint(1, 7)
        found = np.pad(turned(r, found), ((top, 3), (left, 3))).tolist()
        later = [np.array(evoluer(found, n)) for n in range(limit + 1)]
        clear = all(one.sum() == one[1:-1, 1:-1].sum() for one in later)
        if clear and (not periodic or lesson_08.periode(found, limit)):
            return found, limit


def notation(r):
    birth, survival = "".join(digits(r)), "".join(digits(r))
    return r.choice((f"B{birth}/S{survival}", f"{survival}/{birth}"))


def challenge(r):
    picture = ["".join("_x"[state] for state in row) for row in rows(r, LIFE, most=4)]
    corner, first, second = ("{},{}".format(*point(r)) for _ in range(3))
    size = f"{len(picture[0])}x{len(picture)}"
    lines = [",".join(digits(r, 1)), ",".join(digits(r)), corner, size, *picture]
    return "".join(f"{line}\n" for line in (*lines, r.randint(0, 3), first, second))


def untidy(r):
    notes = ("", "", " ", " -- Note", " --", " -- a -- b", "  --x")
    lines = challenge(r).splitlines()
    lines = [r.choice((line, line.upper(), " " + line.replace(",", ", "))) for line in lines]
    end = r.choice(("\n", "\r\n"))
    return end.join(line + r.choice(notes) for line in lines) + r.choice(("", end))


def tiles(r, height, width):
    pieces = r.sample(range(height * width), height * width)
    return tuple(tuple(pieces[k : k + width]) for k in range(0, len(pieces), width))


def journey(r, possible=True):
    if not possible and r.random() < 0.2:
        return tiles(r, 2, 2), tiles(r, 2, 2)
    start = goal = tiles(r, r.randint(2, 3), r.randint(2, 3))
    for _ in range(r.randint(0, 12)):
        start = r.choice(taquin.positions_suivantes(start))
    return start, goal


INPUTS = {
    "couleur_a_droite": to_the_right,
    "grille_vide": lambda r: (r.randint(1, 7), r.randint(1, 7)),
    "compter": lambda r: (rows(r), r.choice(CITY)),
    "effectifs": lambda r: (r.randint(1, 40), percent(r), percent(r)),
    "creer_ville": lambda r: (r.randint(2, 4), r.choice((0.1, 0.25, 0.5)), share(r)),
    "recenser": districts,
    "dans_la_grille": near,
    "voisines": placed,
    "ressemblance": lambda r: (*placed(r), colour(r)),
    "est_heureux": lambda r: (*placed(r, on=(1, 2)), share(r)),
    "cases_convenables": lambda r: (rows(r), colour(r), share(r)),
    "tirer_agent": lambda r: (rows(r, most=4, holding=[(1, 2)]),),
    "tirer_case_vide": lambda r: (rows(r, most=4, holding=[(0,)]),),
    "veut_demenager": visit,
    "tour": lambda r: (town(r, 3), share(r)),
    "chance_de_demenager": lambda r: (rows(r, most=4), share(r)),
    "table_du_bonheur": lambda r: (rows(r), share(r)),
    "ressemblance_moyenne": lambda r: (rows(r),),
    "tirer_mecontent": lambda r: (rows(r, (True, False, None), most=4),),
    "mettre_a_jour": change,
    "ressemblances_finales": lambda r: (
        r.randint(4, 7),
        share(r),
        r.choices(range(9), k=r.randint(0, 3)),
    ),
    "ecart_type": lambda r: ([r.randint(-9, 20) / r.choice((1, 4)) for _ in rows(r, most=9)],),
    "est_bloquee": lambda r: (rows(r, most=4), share(r)),
    "part_entre_soi": lambda r: (rows(r),),
    "effectifs_tricolores": three_shares,
    "ressemblance_au_hasard": lambda r: (
        rows(r, range(12), holding=[range(1, 12)], shape=(1, r.randint(1, 6)))[0],
    ),
    "bilan_du_groupe": lambda r: (rows(r, (0, 1, 2, 3)), r.randint(1, 3), share(r)),
    "ville_multicolore": multicoloured,
    "etat_suivant": lambda r: (r.choice(LIFE), r.randint(0, 8)),
    "compter_voisines": lambda r: placed(r, LIFE),
    "generation_suivante": lambda r: (rows(r, LIFE),),
    "grille_au_hasard": lambda r: (r.randint(1, 6), r.randint(1, 6), share(r)),
    "generation_sur_tore": lambda r: (rows(r, LIFE, least=3),),
    "recadrer": lambda r: ([(r.randint(0, 9), r.randint(0, 9)) for _ in range(r.randint(0, 5))],),
    "periode": pattern,
    "classer": pattern,
    "vitesse_vaisseau": lambda r: pattern(r, periodic=True),
    "decoder_ligne": lambda r: (
        "".join(r.choice(("", str(r.randint(1, 25)))) + r.choice("bo") for _ in digits(r)),
    ),
    "appliquer_regle": lambda r: (r.choice(LIFE), r.randint(0, 8), *rule(r)),
    "generation_selon": lambda r: (rows(r, LIFE), *rule(r)),
    "vers_chaines": lambda r: (notation(r),),
    "vers_notation": rule,
    "regle_negative": rule,
    "ajouter_bordure": lambda r: (array(r),),
    "table_des_voisines": lambda r: (array(r),),
    "generation_numpy": lambda r: (array(r),),
    "tore_numpy": lambda r: (array(r, least=3),),
    "regle_numpy": lambda r: (array(r), *rule(r)),
    "cellules_vivantes": lambda r: (rows(r, LIFE), *point(r)),
    "compter_autour": lambda r: (alive(r),),
    "generation_infinie": lambda r: (alive(r), string(r, "0"), string(r)),
    "extraire_fenetre": lambda r: (alive(r), point(r), point(r)),
    "rectangle_englobant": lambda r: (alive(r, least=1),),
    "lire_comptes": lambda r: (",".join(digits(r)),),
    "lire_enonce": lambda r: (challenge(r),),
    "ecrire_reponse": lambda r: (rows(r, LIFE),),
    "resoudre": lambda r: (challenge(r),),
    "nettoyer_enonce": lambda r: (untidy(r),),
    "plus_longue_serie": lambda r: (r.choices(CITY, k=r.randint(0, 9)),),
    "cases_liees": lambda r: placed(r, on=(1, 2)),
    "explorer": lambda r: (set(), *placed(r, on=(1, 2))),
    "tailles_des_quartiers": lambda r: (rows(r),),
    "quartier_avec_pile": lambda r: placed(r, on=(1, 2)),
    "eloignement": lambda r: placed(r, on=(1, 2)),
    "voisines_valant": lambda r: (*placed(r), r.randint(0, 3)),
    "part_des_cases": lambda r: (rows(r), r.randint(0, 3)),
    "positions_suivantes": lambda r: (tiles(r, r.randint(2, 4), r.randint(2, 4)),),
    "melanger_taquin": lambda r: (tiles(r, r.randint(2, 3), r.randint(2, 3)), r.randint(0, 3)),
    "est_soluble": lambda r: (tiles(r, *[r.randint(2, 5)] * 2),),
    "plus_court_chemin": lambda r: journey(r, possible=False),
    "a_etoile": journey,
}
