"""Telling still lifes, oscillators and spaceships apart, and reading RLE."""

import re
from collections.abc import Callable
from functools import partial
from math import hypot
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Case, Exercise, Mistake
from ._mistakes import STARTS_AT_ZERO, flawed, with_advice
from ._oversights import oversight
from ._tools import Rows, grid, including, occupied
from ._worlds import LIFE, LifeExercise, Picker

LESSON = "08-bestiaire"


def _later(grille: Rows, generations: int = 1) -> Rows:
    from ..vocabulary.life import evoluer  # here, since every later lesson imports this file

    return evoluer(grille, generations)


def _corner(cases: list[Cell]) -> Cell:
    return min((i for i, _ in cases), default=0), min((j for _, j in cases), default=0)


def _shifted(cases: list[Cell], top: int, left: int) -> list[Cell]:
    return [(i - top, j - left) for i, j in cases]


def recadrer(cases: list[Cell]) -> list[Cell]:
    """Renvoie la liste de ces cases, poussées contre la ligne 0 et la colonne 0."""
    return _shifted(cases, *_corner(cases))


def periode(grille: Rows, limite: int) -> int:
    """Renvoie le nombre de générations après lequel le motif reprend sa forme, ou 0."""
    shape = recadrer(occupied(grille))
    for generation in range(1, limite + 1):
        grille = _later(grille)
        if recadrer(occupied(grille)) == shape:
            return generation
    return 0


def classer(grille: Rows, limite: int) -> str:
    """Renvoie "stable", "oscillateur", "vaisseau", "meurt" ou "autre"."""
    period = periode(grille, limite)
    after = occupied(_later(grille, period or limite))
    if not period:
        return "autre" if after else "meurt"
    if period == 1:
        return "stable"
    return "oscillateur" if after == occupied(grille) else "vaisseau"


def _travel(grille: Rows, generations: int) -> Cell:
    (i, j), (a, b) = occupied(grille)[0], occupied(_later(grille, generations))[0]
    return a - i, b - j


def vitesse_vaisseau(grille: Rows, limite: int) -> float:
    """Renvoie la vitesse du motif, en cases par génération."""
    period = periode(grille, limite)
    return max(map(abs, _travel(grille, period))) / period


def decoder_ligne(texte: str) -> list[int]:
    """Renvoie la liste des cellules (0 ou 1) que décrit une ligne écrite en RLE."""
    runs = re.findall(r"(\d*)([bo])", texte)
    return [int(letter == "o") for count, letter in runs for _ in range(int(count or 1))]


def _period(flaw: str, grille: Rows, limite: int) -> int:
    def shape(rows: Rows) -> object:
        cells: Any = rows if flaw == "grid" else occupied(rows)
        return len(cells) if flaw == "count" else cells if flaw == "place" else recadrer(cells)

    found, now = [], grille
    for generation in range(1, limite if flaw == "short" else limite + 1):
        before = now
        now = _later(grille if flaw == "still" else now, generation if flaw == "leaps" else 1)
        if shape(now) == shape(before if flaw == "previous" else grille):
            found.append(generation - 1 if flaw == "from zero" else generation)
    return found[-1 if flaw == "last" else 0] if found else 0


def _kind(flaw: str, grille: Rows, limite: int) -> str:
    kind = classer(grille, limite)
    if kind in ("oscillateur", "vaisseau") and flaw in ("one", "limit"):
        after = _later(grille, 1 if flaw == "one" else limite)
        return "oscillateur" if after == grille else "vaisseau"
    if kind == "oscillateur" and flaw == "two" and periode(grille, limite) > 2:
        return "vaisseau"
    if kind == "meurt" and flaw == "sudden" and occupied(_later(grille)):
        return "autre"
    return kind


def _renamed(changes: dict[str, str], grille: Rows, limite: int) -> str:
    kind = classer(grille, limite)
    return changes.get(kind, kind)


def _speed(distance: Callable[[int, int], float], grille: Rows, limite: int) -> float:
    period = periode(grille, limite)
    return distance(*_travel(grille, period)) / period


def _decoded(flaw: str, texte: str) -> list[int]:
    row, digits = [], ""
    for sign in texte:
        if sign.isdigit():
            digits = sign if "one digit" in flaw else digits + sign
        else:
            count = int(digits or {"bare": "0", "no default": ""}.get(flaw, "1"))
            if flaw == "added" and digits:
                count = sum(map(int, digits))
            row += [int((sign == "o") != (flaw == "swapped"))] * count
            digits = digits if "kept" in flaw else ""
    return row


def _framed(pattern: str | Rows, margin: int) -> Rows:
    inner = grid(pattern) if isinstance(pattern, str) else pattern
    blank = [[0] * len(inner[0])] * margin
    return [[0] * margin + row + [0] * margin for row in blank + inner + blank]


def _pattern(pick: Picker, periodic: bool = False) -> Case:
    """A pattern turned any way, and a limit within which it never reaches an edge."""
    known = "11 11", "111", "0111 1110", "010 001 111", "10010 00001 10001 01111", "010 101 010"
    while True:
        rows = grid(pick.choice(known))
        if not periodic and pick.random() < 0.5:
            rows = pick.grid(LIFE, most=3, holding=[(1,)])
        for _ in range(pick.randrange(4)):
            rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        rows, limit = _framed(rows[:: pick.choice((1, -1))], pick.randint(3, 4)), pick.randint(1, 7)
        later = [cell for n in range(limit + 1) for cell in occupied(_later(rows, n))]
        clear = all(0 < i < len(rows) - 1 and 0 < j < len(rows[0]) - 1 for i, j in later)
        if clear and (not periodic or periode(rows, limit)):
            return rows, limit


def _encoded_line(pick: Picker) -> Case:
    counts = [pick.choice(("", pick.randint(1, 25))) for _ in range(pick.randint(0, 5))]
    return ("".join(f"{count}{pick.choice('bo')}" for count in counts),)


# No pattern reaches an edge within its limit, so an unbounded universe gives the same answers.
_BLOCK, _BLINKER = _framed("11 11", 1), grid("000 111 000")
_GLIDER, _SHIP = _framed("010 001 111", 2), _framed("10010 00001 10001 01111", 3)
_PATTERNS = [
    (_BLOCK, 3),
    (_BLINKER, 5),
    (_framed("11", 1), 3),  # gone at once
    (_framed("100 010 001", 1), 3),  # gone in two generations
    (_framed("11 10", 1), 3),  # becomes a block
    (_GLIDER, 6),
    (_GLIDER, 4),
    (_GLIDER, 3),
    (_framed("100 010 001", 1), 1),
    (_framed("100 010 001", 1), 2),
    (_framed("1100 1100 0011 0011", 1), 4),
    (_framed("011 110 010", 3), 4),
    (_SHIP, 5),
    (_framed("0010000100 1101111011 0010000100", 3), 20),  # period 15
]
_MOVERS = [
    _GLIDER,
    _SHIP,
    _BLINKER,
    _BLOCK,
    [row[::-1] for row in _SHIP],
    [list(row) for row in zip(*_SHIP, strict=True)],
    [row[::-1] for row in _GLIDER[::-1]],
]
_PERIODS = {
    "place": Mistake(
        "exige que le motif revienne à la même place",
        "Un vaisseau reprend sa forme un peu plus loin : seule compte la forme, une fois recadrée.",
    ),
    "count": Mistake(
        "compare le nombre de cellules, et non la forme",
        "Le clignotant a toujours 3 cellules, et pourtant il change.",
    ),
    "short": Mistake("s'arrête une génération trop tôt", "La génération `limite` compte aussi."),
    "from zero": Mistake(
        "compte une génération de moins",
        "La grille reçue est la génération 0, et la suivante est la génération 1.",
    ),
    "still": Mistake(
        "ne regarde que la première génération",
        "Elle ne trouve que les périodes de 1. Or la forme peut revenir à n'importe quelle "
        "génération, de 1 à `limite`.",
    ),
    "previous": Mistake(
        "compare chaque génération à la précédente",
        "C'est à la forme de départ que chaque génération doit être comparée.",
    ),
    "leaps": Mistake(
        "saute des générations", "Toutes les générations comptent, une par une, de 1 à `limite`."
    ),
    "grid": Mistake(
        "donne une grille à recadrer",
        "`recadrer` attend une liste de cases, comme celle que renvoie `vivantes`.",
        sign=r"recadrer\((grille|evoluer)\b",
    ),
    "last": Mistake(
        "renvoie le dernier retour de la forme",
        "La période est le premier retour : renvoyez-la dès qu'elle est trouvée.",
    ),
}
_NOTIONS = ["grid", "life", "conway", "evolve", "period"]
_on_a_pattern = partial(LifeExercise, may_use=("evoluer", "univers"), notions=_NOTIONS)

EXERCISES = [
    Exercise(
        recadrer,
        cases=including(
            [
                ([(2, 5)],),
                ([(1, 4), (2, 3)],),
                ([],),
                ([(0, 0), (0, 1)],),
                ([(3, 2), (4, 3), (5, 1), (5, 2), (5, 3)],),
                ([(140, 207), (141, 205), (143, 206)],),
            ],
            ([(2, 3), (1, 0)],),
            *[([(1, 1)],), ([(0, 0)],)],
        ),
        inputs=lambda pick: ([(pick.randint(0, 9), pick.randint(0, 9)) for _ in pick.digits()],),
        hints=[
            "De combien de lignes faut-il remonter le motif pour qu'il touche la ligne 0 ?",
            "Faites la liste des numéros de ligne, et donnez-la à `min`. Cherchez à part le "
            "plus petit numéro de colonne : ce n'est pas forcément celui de la même case.",
            "Le plan :\n"
            "si la liste est vide, renvoyer une liste vide\n"
            "chercher la plus petite ligne et la plus petite colonne\n"
            "renvoyer la liste des cases, après leur avoir soustrait ces deux nombres",
        ],
        gaps="""
            if ...:  # min refuse une liste vide
                return []
            haut = min([i for i, j in cases])
            gauche = ...
            return [(..., ...) for i, j in cases]
        """,
        mistakes=[
            Mistake(
                "prend une des cases pour le coin du motif",
                "La case la plus haute n'est pas toujours la plus à gauche : il faut un minimum "
                "pour les lignes, et un autre pour les colonnes.",
                lambda cases: _shifted(cases, *min(cases, default=(0, 0))),
            ),
            Mistake(
                "oublie le cas de la liste vide",
                "Une liste vide n'a ni minimum ni première case : on attend alors une liste vide.",
                lambda cases: _shifted(cases, min(cases)[0], _corner(cases)[1]),
                lambda cases: _shifted(cases, cases[0][0], _corner(cases)[1]),
            ),
            Mistake(
                "soustrait le même nombre aux lignes et aux colonnes",
                "Le motif ne monte pas forcément d'autant de cases qu'il va vers la gauche.",
                lambda cases: _shifted(cases, *[_corner(cases)[0]] * 2),
                lambda cases: _shifted(cases, *[min(_corner(cases))] * 2),
            ),
            Mistake(
                "cherche un minimum en partant de 0",
                "Aucun numéro n'est plus petit que 0, et rien ne bouge. Partez de la première "
                "case, ou utilisez `min`.",
                lambda cases: _shifted(cases, 0, 0),
                sign=STARTS_AT_ZERO,
            ),
            Mistake(
                "soustrait avant de connaître les minimums",
                "Il faut avoir vu toutes les cases avant d'en déplacer une seule.",
                lambda cases: [recadrer(cases[: k + 1])[k] for k in range(len(cases))],
            ),
        ],
    ),
    _on_a_pattern(
        periode,
        cases=including(_PATTERNS, (_framed("1", 1), 2), (_framed("1", 3), 7)),
        inputs=_pattern,
        hints=[
            "La forme d'un motif est `recadrer(vivantes(grille))`. Gardez celle du départ dans "
            "une variable, avant de faire évoluer la grille.",
            "`grille = evoluer(grille)` avance d'une génération. Comparez après chaque "
            "génération, de la première à la génération `limite` comprise.",
            "Le plan :\n"
            "retenir la forme de départ\n"
            "pour chaque numéro de génération, de 1 à limite :\n"
            "    avancer d'une génération\n"
            "    si la forme est celle du départ, renvoyer ce numéro\n"
            "après la boucle, renvoyer 0",
        ],
        gaps="""
            forme = recadrer(vivantes(grille))
            for generation in range(..., ...):  # la limite est comprise
                grille = ...
                if ...:  # le motif a repris sa forme
                    return generation
            return ...
        """,
        mistakes=[
            *flawed(_period, _PERIODS),
            *with_advice(
                Mistake(
                    "renvoie toujours 0",
                    "0 est réservé au motif qui ne reprend sa forme à aucune génération, de 1 à "
                    "`limite`.",
                    lambda grille, limite: 0,
                ),
                "Votre boucle compare dès la génération 0, qui a toujours la forme de départ.",
                sign=r"range\((0, )?limite.*\n +if (?!.*evoluer)",
            ),
            *with_advice(
                Mistake(
                    "renvoie toujours 1",
                    "Seul un motif stable a une période de 1.",
                    lambda grille, limite: 1,
                ),
                "`evoluer` ne modifie pas la grille : elle en renvoie une nouvelle, à ranger dans "
                "une variable.",
                sign=r"^ +evoluer\(",
            ),
        ],
        defines=["period"],
    ),
    _on_a_pattern(
        classer,
        cases=including(
            _PATTERNS,
            (_BLOCK, 2),
            (_framed("11 10", 2), 2),
            ([row[::-1] for row in _SHIP], 5),
            (_framed("1", 1), 1),
        ),
        inputs=_pattern,
        hints=[
            "Commencez par la période : elle vaut 0, 1, ou davantage.",
            "Au bout d'une période, un oscillateur a les mêmes cases vivantes qu'au départ, sans "
            "recadrage. Celles d'un vaisseau sont ailleurs.",
            "Le plan :\n"
            "calculer la période\n"
            "si elle vaut 1 : stable\n"
            "si elle vaut 0 : regarder s'il reste des cellules après limite générations\n"
            "sinon : avancer d'une période, et regarder si le motif a changé de place",
        ],
        gaps="""
            p = periode(grille, limite)
            if ...:
                return "stable"
            if p > 1:
                if ...:  # après p générations, les vivantes sont aux mêmes places
                    return "oscillateur"
                return ...
            if ...:  # à la limite, il ne reste aucune vivante
                return "meurt"
            return "autre"
        """,
        mistakes=[
            Mistake(
                "prend les vaisseaux pour des oscillateurs",
                "Au bout d'une période, un oscillateur est à la même place, et un vaisseau "
                "ailleurs.",
                partial(_renamed, {"vaisseau": "oscillateur"}),
            ),
            Mistake(
                "prend les motifs stables pour des oscillateurs",
                'Pour un motif de période 1, on attend `"stable"`.',
                partial(_renamed, {"stable": "oscillateur"}),
            ),
            Mistake(
                "ne compare pas au bon moment",
                "C'est au bout d'une période qu'un oscillateur retrouve ses cases.",
                partial(_kind, "one"),
                partial(_kind, "limit"),
            ),
            Mistake(
                "ne reconnaît que les oscillateurs de période 2",
                "Un oscillateur peut avoir une période plus longue, s'il revient à la même place.",
                partial(_kind, "two"),
            ),
            Mistake(
                "ne voit que les morts immédiates",
                "Un motif peut mettre jusqu'à `limite` générations à disparaître.",
                partial(_kind, "sudden"),
            ),
            *with_advice(
                Mistake(
                    "ne voit jamais un motif mourir",
                    "Quand il ne reste aucune cellule vivante à la génération `limite`, on attend "
                    '`"meurt"`.',
                    partial(_renamed, {"meurt": "autre"}),
                ),
                "Une grille sans cellule vivante n'est pas une liste vide : elle est pleine de 0.",
                sign=r"(if |len\()(grille|evoluer\([^()]*\))\)? == (\[\]|0)"
                r"|(?P<g>\w+) = evoluer\([\s\S]*(if |len\()(?P=g)\)? == (\[\]|0)",
            ),
            Mistake(
                "fait mourir tous les motifs sans période",
                "Un motif peut changer de forme pour de bon sans disparaître.",
                partial(_renamed, {"autre": "meurt"}),
            ),
            Mistake(
                "n'écrit pas les mots de l'énoncé",
                'Recopiez-les exactement, en minuscules : `"stable"`, `"meurt"`…',
                lambda grille, limite: classer(grille, limite).capitalize(),
                partial(_renamed, {"meurt": "mort"}),
                partial(_renamed, {"stable": "Stable"}),
            ),
        ],
    ),
    _on_a_pattern(
        vitesse_vaisseau,
        cases=including(
            [(rows, 6) for rows in _MOVERS],
            (_framed("010 101 010", 2), 1),
            (_framed("1 1 1", 3), 3),
            (_framed("110 101 100", 3), 5),
            (_framed("000 110 101 100", 3), 5),
            (_framed("111 001 010", 3), 7),
            (_framed("001001 010000 010001 011110", 3), 5),
            (_framed("0101 1000 1000 1001 1110", 4), 5),
        ),
        inputs=lambda pick: _pattern(pick, periodic=True),
        hints=[
            "Au bout d'une période, toutes les cellules ont subi le même déplacement : il "
            "suffit d'en suivre une.",
            "Comparez la première case de `vivantes`, avant et après. `abs` retire le signe d'un "
            "nombre, et `max` donne le plus grand de deux nombres.",
            "Le plan :\n"
            "calculer la période\n"
            "noter la première case vivante, au départ puis une période plus tard\n"
            "prendre le plus grand des deux écarts, sans leur signe\n"
            "le diviser par la période",
        ],
        gaps="""
            p = ...
            i, j = vivantes(grille)[0]
            a, b = ...  # la première vivante, une période plus tard
            return max(..., ...) / p  # les déplacements en ligne et en colonne, sans leur signe
        """,
        mistakes=[
            Mistake(
                "oublie les vaisseaux qui vont vers le haut ou vers la gauche",
                "Leur déplacement est négatif, mais une distance n'a pas de signe : retirez-le "
                "avant de comparer les deux écarts.",
                partial(_speed, max),
                partial(_speed, lambda down, right: abs(max(down, right))),
            ),
            Mistake(
                "compte un pas en diagonale pour plus d'une case",
                "La distance est le plus grand des deux écarts, en lignes et en colonnes.",
                partial(_speed, lambda down, right: abs(down) + abs(right)),
                partial(_speed, hypot),
            ),
            Mistake(
                "ne mesure que dans une direction",
                "Certains vaisseaux suivent une ligne, d'autres une colonne.",
                partial(_speed, lambda down, right: abs(down)),
                partial(_speed, lambda down, right: abs(right)),
            ),
            Mistake(
                "ne divise pas par la période",
                "La vitesse est la distance parcourue en une période, divisée par cette période.",
                lambda *case: vitesse_vaisseau(*case) * periode(*case),
                lambda *case: vitesse_vaisseau(*case) * periode(*case) / case[1],
                lambda grille, limite: max(map(abs, _travel(grille, limite))) / limite,
            ),
            *with_advice(
                Mistake(
                    "renvoie toujours 0",
                    "Un vaisseau se déplace : sa vitesse n'est pas nulle, même s'il avance de "
                    "moins d'une case par génération.",
                    lambda grille, limite: 0,
                ),
                "`//` jette les décimales, que `/` conserve.",
                sign="//",
            ),
        ],
        bonus=True,
        points=0.5,
        oversights=[
            oversight(
                "Le déplacement d'une période est divisé par `limite`, et non par cette période.",
                has=r"/ limite\b",
                lacks=r"evoluer\(\w+, limite\)|range\(.*limite|limite = ",
            ),
            oversight(
                "Les déplacements gardent leur signe, or un vaisseau peut aussi reculer.",
                has=r"max\(.* - ",
                lacks=r"abs|[<>]|[(,] ?-|\*\*|min\(.* - | - .* - .* - ",
            ),
            oversight(
                "Les deux déplacements sont additionnés, or seul le plus grand compte.",
                has=r"abs\([\s\S]*[\w)] \+ [a-z]",
                lacks=r"max\(|[<>]|sort|\bor\b",
            ),
        ],
    ),
    Exercise(
        decoder_ligne,
        cases=including(
            [(text,) for text in ("o", "bo", "3o", "2bo", "ob2o", "", "12o", "2o10b3obo", "105bo")],
            *[("3b",), ("24o",)],
            ("1ob20b",),
        ),
        inputs=_encoded_line,
        hints=[
            "Lisez le texte caractère par caractère. Un chiffre se met de côté ; une lettre "
            "ajoute des cellules.",
            'Accumulez les chiffres dans une chaîne : `"1" + "2"` donne `"12"`, que `int` '
            "convertit. Si cette chaîne est vide à l'arrivée d'une lettre, le nombre est 1.",
            "Le plan :\n"
            "pour chaque caractère :\n"
            "    si c'est un chiffre, l'ajouter au nombre en cours\n"
            "    sinon, ajouter autant de 0 ou de 1 que ce nombre, puis oublier le nombre",
        ],
        gaps="""
            cellules = []
            chiffres = ""
            for c in texte:
                if ...:  # le caractère est un chiffre
                    chiffres += ...
                else:
                    repetitions = ... if chiffres != "" else ...
                    cellules += [...] * repetitions  # 1 ou 0, selon la lettre
                    chiffres = ...
            return cellules
        """,
        mistakes=[
            Mistake(
                "ne lit qu'un chiffre par nombre",
                "Dans `12o`, le 1 et le 2 forment un seul nombre.",
                partial(_decoded, "one digit"),
            ),
            Mistake(
                "additionne les chiffres d'un nombre",
                "Dans `12o`, le 1 et le 2 se lisent douze, et non trois.",
                partial(_decoded, "added"),
            ),
            Mistake(
                "garde le nombre pour la lettre suivante",
                "Un nombre ne sert qu'une fois : oubliez-le après chaque lettre.",
                partial(_decoded, "kept"),
                partial(_decoded, "one digit, kept"),
                lambda texte: _decoded("", re.sub(r"(\d+)([bo])(?=[bo])", r"\1\2\1", texte)),
            ),
            Mistake(
                "oublie les lettres sans nombre",
                "Une lettre seule vaut une cellule.",
                partial(_decoded, "bare"),
                partial(_decoded, "no default"),
            ),
            Mistake(
                "échange b et o",
                "`b` est une cellule morte, `o` une cellule vivante.",
                partial(_decoded, "swapped"),
            ),
        ],
        bonus=True,
        points=0.5,
        oversights=[
            oversight(
                "`append` ajoute toute une liste comme un seul élément.",
                has=r"(?P<l>\w+)\.append\(\[.*\] \* [\s\S]*return (?P=l)$",
            ),
            oversight(
                "Chaque chiffre remplace le précédent, or un nombre peut en avoir plusieurs.",
                has=r"for (?P<c>\w+) in texte:[\s\S]* = int\((?P=c)\)$",
                lacks=r"\* 10|10 \*|\*= 10",
            ),
        ],
    ),
]
