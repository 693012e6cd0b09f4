"""The programs that the lessons end on, each with a trial of its functions working together.

A trial's parameters name the functions that it gets. It returns a complaint, or nothing.
"""

from functools import partial

from ..tutor.checker.model import Function
from ..tutor.checker.values import plain, same
from ..tutor.course import Program

_SIDE, _EMPTY, _RED, _THRESHOLD = 8, 0.25, 0.5, 0.5
_CITY = (
    *("grille_vide", "effectifs", "creer_ville"),
    *("dans_la_grille", "voisines", "ressemblance", "est_heureux"),
    *("tirer_case_vide", "veut_demenager"),
    *("table_du_bonheur", "ressemblance_moyenne", "tirer_mecontent"),
)
_LIFE = (
    *("dans_la_grille", "compter_voisines", "grille_au_hasard"),
    *("appliquer_regle", "generation_selon", "vers_chaines"),
)
_CHALLENGE = (
    *("cellules_vivantes", "compter_autour", "generation_infinie", "extraire_fenetre"),
    *("lire_comptes", "lire_enonce", "ecrire_reponse", "resoudre"),
)


def _try_city(
    blues: int,
    creer_ville: Function,
    tirer_case_vide: Function,
    veut_demenager: Function,
    table_du_bonheur: Function,
    ressemblance_moyenne: Function,
    tirer_mecontent: Function,
) -> str:
    from .exercises import lesson_03, lesson_04

    city = creer_ville(_SIDE, _EMPTY, _RED)
    for k in range(blues):
        city[k][k] = 3
    wrong = "il se trompe quand il y a des bleus" if blues else "il se trompe sur le bonheur"
    for _ in range(20):
        rows, table = plain(city), table_du_bonheur(city, _THRESHOLD)
        expected = lesson_04.table_du_bonheur(rows, _THRESHOLD)
        likeness = plain(ressemblance_moyenne(city))
        if not same([expected, lesson_04.ressemblance_moyenne(rows)], [plain(table), likeness]):
            return wrong
        if (home := tirer_mecontent(table)) is None:
            is_over = not any(False in row for row in expected)
            return "" if is_over else "`tirer_mecontent` ne reconnaît plus les `False` de la table"
        (i, j), (a, b) = home, tirer_case_vide(city)
        moves = bool(veut_demenager(city, i, j, a, b, _THRESHOLD))
        if moves != lesson_03.veut_demenager(rows, i, j, a, b, _THRESHOLD):
            return wrong
        if moves:
            city[i][j], city[a][b] = 0, city[i][j]
    return ""


def _try_life(
    grille_au_hasard: Function, generation_selon: Function, vers_chaines: Function
) -> str:
    from .exercises import lesson_09

    for rule in ("B3/S23", "B1357/S02468"):
        birth, death = vers_chaines(rule)
        grid = grille_au_hasard(_SIDE, _SIDE, 0.4)
        for _ in range(3):
            expected = lesson_09.generation_selon(plain(grid), birth, death)
            grid = generation_selon(grid, birth, death)
            if not same(expected, plain(grid)):
                return "il se trompe de génération"
    return ""


def _try_challenge(resoudre: Function) -> str:
    from .exercises import lesson_12
    from .vocabulary.challenge import defis

    for name in ("exemple", "clignotant"):
        if resoudre(defis()[name]) != lesson_12.resoudre(defis()[name]):
            return f"il répond mal à l'énoncé « {name} »"
    return ""


PROGRAMS = {
    "programme_ville": Program(
        "La ville de Schelling", "04-accelerer", _CITY, partial(_try_city, 0)
    ),
    "programme_tricolore": Program(
        "La ville de Schelling, à trois couleurs",
        "06-trois-couleurs",
        (*_CITY, "effectifs_tricolores"),
        partial(_try_city, _SIDE),
        grows="programme_ville",
    ),
    "programme_vie": Program("Le jeu de la vie, et ses variantes", "09-regles", _LIFE, _try_life),
    "resoudre": Program("Le défi de l'univers infini", "12-le-defi", _CHALLENGE, _try_challenge),
}
