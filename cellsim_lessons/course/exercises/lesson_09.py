"""Any rule as two strings, one step for them all, and the B/S notation."""

from functools import partial

from ...tutor.checker.model import Case, Exercise, Mistake
from ._life import (
    CHARACTER_AS_CONDITION,
    CHARACTER_AS_NUMBER,
    GRIDS,
    IGNORES_THE_RULE,
    STEP_MISTAKES,
    flawed_step,
)
from ._mistakes import flawed
from ._oversights import SKIPS_THE_EDGE, oversight
from ._tools import Rows, grid, including
from ._worlds import LIFE, LifeExercise, Picker
from .lesson_07 import compter_voisines, generation_suivante

LESSON = "09-regles"
RECALLED = ("compter_voisines", "grille_au_hasard")

Strings = tuple[str, str]


def appliquer_regle(etat: int, n: int, birth: str, death: str) -> int:
    """Renvoie le prochain état (0 ou 1) d'une cellule qui a n voisines vivantes."""
    return int(death[n] if etat else birth[n])


def generation_selon(grille: Rows, birth: str, death: str) -> Rows:
    """Renvoie une nouvelle grille : la génération suivante selon cette règle, à bords morts."""
    return [
        [
            appliquer_regle(state, compter_voisines(grille, i, j), birth, death)
            for j, state in enumerate(row)
        ]
        for i, row in enumerate(grille)
    ]


def _digits(string: str, mark: str = "1", first: int = 0) -> str:
    return "".join(str(n) for n, sign in enumerate(string, first) if sign == mark)


def _string(digits: str, counts: range = range(9)) -> str:
    return "".join("1" if str(n) in digits else "0" for n in counts)


def _flipped(string: str) -> str:
    return string.translate(str.maketrans("01", "10"))


def vers_notation(birth: str, death: str) -> str:
    """Renvoie la règle en notation B/S, par exemple "B3/S23"."""
    return f"B{_digits(birth)}/S{_digits(death)}"


def vers_chaines(regle: str) -> Strings:
    """Renvoie le couple (birth, death) d'une règle écrite "B3/S23" ou "23/3"."""
    left, right = regle.split("/")
    birth, survival = (left, right) if regle.startswith("B") else (right, left)
    return _string(birth), _string(survival)


def regle_negative(birth: str, death: str) -> Strings:
    """Renvoie le couple (birth, death) de la règle qui agit de même sur le négatif."""
    return _flipped(death[::-1]), _flipped(birth[::-1])


def _state(flaw: str, etat: int, n: int, birth: str, death: str) -> int:
    if flaw == "shifted":
        n -= 1
    born, survives = birth[n] == "1", death[n] == "1"
    return int(
        {
            "backwards": not survives if etat else born,
            "birth": born or (etat and survives),
            "survival": survives or (not etat and born),
            "swapped": born if etat else survives,
            "never": 0,
            "always": 1,
        }.get(flaw, survives if etat else born)
    )


def _step(flaw: str, grille: Rows, birth: str, death: str) -> Rows:
    return flawed_step(
        flaw, grille, compter_voisines, lambda e, n: _state(flaw, e, n, birth, death)
    )


def _read(counts: range, regle: str) -> Strings:
    birth, death = vers_chaines(regle)
    return _string(_digits(birth), counts), _string(_digits(death), counts)


def _notation(pick: Picker) -> Case:
    birth, survival = "".join(pick.digits()), "".join(pick.digits())
    return (pick.choice((f"B{birth}/S{survival}", f"{survival}/{birth}")),)


_READING = {
    "backwards": Mistake(
        "lit death à l'envers",
        "Malgré son nom, `death` marque les survies : 1, la cellule survit ; 0, elle meurt.",
    ),
    "birth": Mistake(
        "applique la règle de naissance aux cellules vivantes",
        "Une cellule vivante ne peut pas naître : son sort ne dépend que de `death`. Avec la "
        "règle de Conway, cette erreur ne se voit pas.",
    ),
    "survival": Mistake(
        "applique la règle de survie aux cellules mortes",
        "Une cellule morte ne peut pas survivre : son sort ne dépend que de `birth`.",
    ),
    "swapped": Mistake(
        "échange birth et death",
        "`birth` concerne les cellules mortes, `death` les cellules vivantes.",
    ),
    "shifted": Mistake(
        "décale les index de 1",
        "Le premier caractère, d'index 0, correspond à 0 voisine ; le dernier à 8 voisines.",
    ),
}
_CHARACTERS = {
    "never": Mistake(
        "compare un caractère à un nombre",
        '`birth[n]` est un caractère, `"0"` ou `"1"`. Pour Python, `"1" == 1` est faux.',
        sign=CHARACTER_AS_NUMBER,
    ),
    "always": Mistake(
        'prend le caractère "0" pour vrai',
        'Dans un `if`, toute chaîne non vide compte pour vrai, même `"0"`. De même, `"0" != 0`.',
        sign=CHARACTER_AS_CONDITION,
    ),
}
_NOTATIONS = ["B3/S23", "B36/S23", "B2/S", "B357/S1358", "B/S0", "B08/S012345678", "B/S"]
_RULES = [vers_chaines(notation) for notation in _NOTATIONS]
_LIFE, _HIGHLIFE, _SEEDS, _AMOEBA, _LONERS, _EXTREMES, _ = _RULES

EXERCISES = [
    Exercise(
        appliquer_regle,
        cases=including(
            [
                (state, n, *rule)
                for rule in (_LIFE, _SEEDS, _AMOEBA, _EXTREMES)
                for n in (2, 3, 1, 0, 4, 5, 6, 7, 8)
                for state in (1, 0)
            ],
            *[(1, 0, "101000100", "010010100"), (0, 0, "100101110", "001001100")],
            (1, 7, "011110100", "111000000"),
        ),
        inputs=lambda pick: (pick.choice(LIFE), pick.randint(0, 8), *pick.rule()),
        hints=[
            "L'état de la cellule dit dans quelle chaîne regarder, et `n` dit à quel endroit.",
            '`birth[n]` est un caractère, `"0"` ou `"1"`. `int` en fait un nombre.',
            "Le plan :\n"
            "si la cellule est vivante, lire le caractère numéro n de death\n"
            "sinon, lire celui de birth\n"
            "renvoyer ce caractère, converti en nombre",
        ],
        gaps="""
            if ...:  # la cellule est vivante
                return int(...)
            return int(...)
        """,
        mistakes=[
            *flawed(_state, _READING | _CHARACTERS),
            Mistake(
                "ne tient pas compte de l'état de la cellule",
                "C'est `etat`, le nombre 0 ou 1, qui dit laquelle des deux chaînes il faut lire.",
                lambda etat, n, birth, death: int(birth[n]),
                lambda etat, n, birth, death: int(death[n]),
                lambda etat, n, birth, death: int("1" in (birth[n], death[n])),
            ),
            Mistake(
                "cherche le chiffre n dans la chaîne",
                "Les chaînes ne contiennent que des 0 et des 1 : `n` est l'index où regarder.",
                lambda etat, n, birth, death: str(n) in (death if etat else birth),
            ),
            Mistake(
                "renvoie un caractère",
                '`"1"` est un texte : on attend le nombre 0 ou le nombre 1.',
                lambda *case: str(appliquer_regle(*case)),
            ),
            Mistake(
                "applique toujours la règle de Conway",
                "Elle doit lire les chaînes qu'elle reçoit, quelles qu'elles soient.",
                lambda etat, n, birth, death: appliquer_regle(etat, n, *_LIFE),
                sign=IGNORES_THE_RULE,
            ),
        ],
        notions=["around"],
        defines=["rule"],
    ),
    LifeExercise(
        generation_selon,
        cases=including(
            [
                *((rows, *rule) for rows in GRIDS[:5] for rule in (_LIFE, _SEEDS, _AMOEBA)),
                *((rows, *rule) for rows in GRIDS[4:] for rule in (_LONERS, _EXTREMES)),
            ],
            (grid("0 1 0 1 0"), "010110111", "000011000"),
            (grid("10001 11000"), "101110100", "010000100"),
            (grid("01111 01111 11111 11011 11111"), "100011000", "101000111"),
        ),
        inputs=lambda pick: (pick.grid(LIFE), *pick.rule()),
        hints=[
            "C'est `generation_suivante`, de la leçon 7, où seul le calcul du nouvel état change.",
            "Lisez dans l'ancienne grille, écrivez dans une nouvelle. `appliquer_regle` a besoin "
            "de l'état, du nombre de voisines et des deux chaînes.",
            "Le plan :\n"
            "pour chaque ligne i :\n"
            "    partir d'une ligne vide\n"
            "    pour chaque colonne j : compter les voisines, appliquer la règle, ajouter l'état\n"
            "    ajouter cette ligne à la nouvelle grille\n"
            "renvoyer la nouvelle grille",
        ],
        gaps="""
            nouvelle = []
            for i in range(len(grille)):
                ligne = []
                for j in range(len(grille[0])):
                    n = ...  # ses voisines vivantes
                    ligne.append(...)
                nouvelle.append(...)
            return nouvelle
        """,
        mistakes=[
            Mistake(
                "applique toujours la règle de Conway",
                "Elle doit suivre les chaînes qu'elle reçoit, quelles qu'elles soient.",
                lambda grille, birth, death: generation_suivante(grille),
                sign=IGNORES_THE_RULE,
            ),
            *flawed(_step, STEP_MISTAKES | _READING | _CHARACTERS),
        ],
        notions=["grid", "life", "around", "dead_edges"],
        defines=["rule"],
        oversights=[SKIPS_THE_EDGE],
    ),
    Exercise(
        vers_chaines,
        cases=[(text,) for text in (*_NOTATIONS, "23/3", "/2", "1358/357", "0/", "/")],
        inputs=_notation,
        hints=[
            "Coupez la règle en deux, puis décidez quel morceau donne les naissances.",
            '`str(n) in "S23"` dit si le chiffre `n` est dans ce morceau. Le S ne gêne pas.',
            "Le plan :\n"
            "couper la règle à la barre\n"
            "si elle commence par B, les naissances sont à gauche ; sinon, à droite\n"
            "pour n de 0 à 8 : ajouter à chaque chaîne un 1 ou un 0\n"
            "renvoyer les deux chaînes, birth en premier",
        ],
        gaps="""
            if ...:  # la notation B/S
                naissances, survies = regle.split("/")
            else:
                survies, naissances = ...
            birth = ""
            death = ""
            for chiffre in "012345678":
                birth += "1" if ... else "0"
                death += ...
            return birth, death
        """,
        mistakes=[
            Mistake(
                "lit 23/3 en commençant par les naissances",
                "Sans lettres, l'ordre est inversé : la survie d'abord, la naissance ensuite.",
                lambda regle: vers_chaines(f"B{regle}"),
            ),
            Mistake(
                "perd le premier chiffre des règles sans lettres",
                "Dans `23/3`, il n'y a ni B ni S à retirer.",
                lambda regle: tuple(_string(part[1:]) for part in regle.split("/")),
                lambda regle: vers_chaines(
                    regle if "B" in regle else "/".join(part[1:] for part in regle.split("/"))
                ),
            ),
            Mistake(
                "échange birth et death",
                "Le couple commence par `birth`. Dans `B3/S23`, les naissances sont à gauche ; "
                "dans `23/3`, à droite.",
                lambda regle: vers_chaines(regle)[::-1],
                lambda regle: vers_chaines(regle.lstrip("B")),
            ),
            Mistake(
                "perd un morceau en échangeant les deux",
                "Après `a = b`, l'ancienne valeur de `a` est perdue : `b = a` ne la retrouve pas.",
                lambda regle: vers_chaines(regle) if "B" in regle else vers_chaines(regle)[:1] * 2,
                lambda regle: vers_chaines(regle) if "B" in regle else vers_chaines(regle)[1:] * 2,
                sign=r"^ +(.+) = (.+)\n +\2 = \1$",
            ),
            Mistake(
                "écrit death à l'envers",
                _READING["backwards"].explanation,
                lambda regle: (vers_chaines(regle)[0], _flipped(vers_chaines(regle)[1])),
            ),
            Mistake(
                "ne met pas 9 caractères par chaîne",
                "Une cellule a de 0 à 8 voisines vivantes, ce qui fait neuf cas.",
                *(partial(_read, counts) for counts in (range(8), range(1, 9), range(10))),
            ),
            _READING["shifted"].like(partial(_read, range(1, 10))),
            Mistake(
                "lit le premier caractère d'un morceau vide",
                "Un morceau peut être vide : dans `/2`, il n'y a rien avant la barre.",
                lambda regle: regle.split("/")[0][0] and vers_chaines(regle),
            ),
            Mistake(
                "renvoie des listes au lieu de chaînes",
                'On attend deux textes, comme `"000100000"`.',
                lambda regle: [list(string) for string in vers_chaines(regle)],
                lambda regle: [list(map(int, string)) for string in vers_chaines(regle)],
            ),
        ],
        notions=["rule"],
        oversights=[
            oversight(
                "Aucune ligne ne regarde si la règle est écrite avec des lettres ou sans.",
                lacks=r"'[BbSs]+/?'|'/[Ss]'|\.is[adn]|upper|lower|\bre\.|regle\[|\]\[0\]|\[:1\]|"
                r"if \w+\[0\]",
            )
        ],
    ),
    Exercise(
        vers_notation,
        cases=[*_RULES, ("010000001", "010001101")],
        inputs=Picker.rule,
        hints=[
            "Les chiffres à écrire sont les index où la chaîne contient un 1.",
            '`"B" + str(3)` donne `"B3"` : construisez le texte morceau par morceau.',
            "Le plan :\n"
            "commencer le texte par B\n"
            "pour n de 0 à 8 : si birth a un 1 à cet index, ajouter le chiffre n\n"
            "ajouter /S, puis faire de même avec death",
        ],
        gaps="""
            naissances = ""
            survies = ""
            for n in range(9):
                if ...:
                    naissances += ...  # le chiffre, sous forme de texte
                if ...:
                    survies += ...
            return "B" + ...
        """,
        mistakes=[
            _READING["backwards"].like(lambda b, d: vers_notation(b, _flipped(d))),
            _READING["swapped"].like(lambda b, d: vers_notation(d, b)),
            _READING["shifted"].like(lambda b, d: vers_notation(f"0{b}", f"0{d}")),
            _CHARACTERS["never"].like(lambda b, d: "B/S"),
            _CHARACTERS["always"].like(lambda b, d: "B012345678/S012345678"),
            Mistake(
                "oublie 0 ou 8 voisines",
                "Il y a neuf cas, de 0 à 8 voisines.",
                lambda b, d: vers_notation(b[:8], d[:8]),
                lambda b, d: vers_notation(f"0{b[1:]}", f"0{d[1:]}"),
            ),
            Mistake(
                "ne trouve que le premier 1 de chaque chaîne",
                "`index` et `find` s'arrêtent au premier caractère trouvé : parcourez les index.",
                lambda b, d: f"B{_digits(b)[:1]}/S{_digits(d)[:1]}",
                lambda b, d: "B{}/S{}".format(*(_digits(s)[:1] * s.count("1") for s in (b, d))),
                sign=r"\.(index|find)\(",
            ),
            Mistake(
                "écrit les caractères au lieu de leurs index",
                'Quand `birth[3]` vaut `"1"`, c\'est le chiffre 3 qui entre dans la notation.',
                lambda b, d: f"B{'1' * b.count('1')}/S{'1' * d.count('1')}",
            ),
            Mistake(
                "oublie une lettre ou la barre",
                "Le texte commence par `B`, et `/S` sépare les naissances des survies.",
                lambda b, d: vers_notation(b, d).replace("B", ""),
                lambda b, d: vers_notation(b, d).replace("/", ""),
                lambda b, d: vers_notation(b, d).replace("S", ""),
            ),
        ],
        bonus=True,
        points=0.5,
        notions=["rule"],
        oversights=[
            oversight("Aucune ligne n'écrit la barre `/`.", lacks="/"),
            oversight("Aucune ligne n'écrit la lettre `S`.", lacks="S|upper"),
        ],
    ),
    Exercise(
        regle_negative,
        cases=[*_RULES, vers_chaines("B3678/S34678")],
        inputs=Picker.rule,
        hints=[
            "Prenez une cellule morte qui a 2 voisines vivantes. Sur le négatif, quel est son "
            "état, et combien a-t-elle de voisines vivantes ?",
            "Une morte à `n` voisines est le négatif d'une vivante à `8 - n` voisines. Elle doit "
            "naître exactement quand celle-ci meurt.",
            "Le plan :\n"
            "pour n de 0 à 8 :\n"
            "    le nouveau birth reçoit le contraire de ce que dit death pour 8 - n\n"
            "    le nouveau death reçoit le contraire de ce que dit birth pour 8 - n",
        ],
        gaps="""
            naissances = ""
            survies = ""
            for n in range(9):
                naissances += "1" if ... else "0"  # sur l'original, la cellule est vivante et meurt
                survies += "1" if ... else "0"  # sur l'original, elle est morte et le reste
            return naissances, survies
        """,
        mistakes=[
            Mistake(
                "garde le même nombre de voisines",
                "Sur le négatif, les voisines vivantes sont celles qui étaient mortes.",
                lambda b, d: (_flipped(d), _flipped(b)),
                lambda b, d: (_flipped(b), _flipped(d)),
                lambda b, d: (d, b),
            ),
            Mistake(
                "garde le même état de départ",
                "Une morte devient une vivante sur le négatif : les deux chaînes échangent "
                "leurs rôles.",
                lambda b, d: regle_negative(d, b),
            ),
            Mistake(
                "garde le même état d'arrivée",
                "Le résultat aussi passe en négatif : les 0 et les 1 s'échangent.",
                lambda b, d: (d[::-1], b[::-1]),
            ),
        ],
        bonus=True,
        points=0.5,
        notions=["grid", "around"],
        defines=["rule"],
        oversights=[
            oversight(
                "Le second `replace` rechange aussi ce que le premier vient d'écrire.",
                has=r"replace\('(?P<a>[01])', '(?P<b>[01])'\)[\s\S]*replace\('(?P=b)', '(?P=a)'\)",
            )
        ],
    ),
]
