"""The challenge: reading its statement, writing its answer, and all that lies between."""

import re
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Exercise, Mistake
from ...tutor.checker.signs import STARTED_ONCE, without
from ..vocabulary.challenge import defis
from ._life import FORGETS_EIGHT
from ._mistakes import both, flawed, with_advice
from ._oversights import oversight
from ._tools import Rows, cells, grid, including
from ._worlds import LIFE, LifeExercise, Picker
from .lesson_11 import (
    GENERATION_MISTAKES,
    WINDOW_MISTAKES,
    cellules_vivantes,
    extraire_fenetre,
    flawed_generation,
    flawed_window,
    generation_infinie,
)

LESSON = "12-le-defi"
RECALLED = ("cellules_vivantes", "generation_infinie", "extraire_fenetre")


def lire_comptes(ligne: str) -> str:
    """Traduit une ligne comme "2,3" en une chaîne de 9 caractères comme "001100000"."""
    return "".join("1" if str(n) in ligne else "0" for n in range(9))


def lire_enonce(texte: str) -> dict[str, Any]:
    """Renvoie un dictionnaire : la règle, les vivantes, la génération et les deux coins."""
    birth, survival, corner, _, *picture, generation, first, second = texte.splitlines()
    rows = [[int(symbol == "x") for symbol in row] for row in picture]
    return {
        "birth": lire_comptes(birth),
        "death": lire_comptes(survival),
        "vivantes": cellules_vivantes(rows, *_point(corner)),
        "generation": int(generation),
        "coin": _point(first),
        "coin_oppose": _point(second),
    }


def ecrire_reponse(grille: Rows) -> str:
    """Renvoie les lignes de la grille, écrites en x et en _, séparées par des |."""
    return "|".join("".join("x" if cell else "_" for cell in row) for row in grille)


def resoudre(texte: str) -> str:
    """Renvoie la réponse à un énoncé du défi, sans retour à la ligne."""
    asked = lire_enonce(texte)
    alive = asked["vivantes"]
    for _ in range(asked["generation"]):
        alive = generation_infinie(alive, asked["birth"], asked["death"])
    return ecrire_reponse(extraire_fenetre(alive, asked["coin"], asked["coin_oppose"]))


def nettoyer_enonce(texte: str) -> str:
    """Renvoie l'énoncé sans notes, espaces ni majuscules, chaque ligne finie par un retour."""
    kept = [line.partition(" --")[0] for line in texte.splitlines()]
    return "".join(line.replace(" ", "").lower() + "\n" for line in kept)


def _point(line: str) -> Cell:
    x, y = line.split(",")
    return int(x), int(y)


def _misread(flaw: str, texte: str) -> dict[str, Any]:
    asked, lines = lire_enonce(texte), texte.splitlines()
    left, top = _point(lines[2])
    alive = asked["vivantes"]
    if flaw == "ends":
        int(texte.split("\n")[-3])
    if flaw == "size":
        int(lines[4 + int(lines[3].split("x")[0])])
    if flaw == "fixed":
        int(lines[6]), _point(lines[7]), _point(lines[8])
    if flaw == "accent":
        return {key.replace("gene", "géné"): value for key, value in asked.items()}
    if flaw == "blank":
        _point(texte.strip().splitlines()[2])
    changes: dict[str, dict[str, Any]] = {
        "text": {"generation": lines[-3]},
        "raw rule": {"birth": lines[0], "death": lines[1]},
        "raw corner": {"coin": lines[-2], "coin_oppose": lines[-1]},
        "swapped": {"birth": asked["death"], "death": asked["birth"]},
        "unmoved": {"vivantes": {(x - left, y - top) for x, y in alive}},
        "transposed": {"vivantes": {(left + y - top, top + x - left) for x, y in alive}},
        "low": {"vivantes": {(x, y + 4) for x, y in alive}},
        "long": {"vivantes": {(x, y + 1) for x, y in alive} | {(left + lines[3].index("x"), top)}},
        "short": {"vivantes": {(x, y) for x, y in alive if y - top < len(lines) - 8}},
        "all": {"vivantes": {(left + j, top + i) for i, j in cells(lines[4:-3])}},
        "height": {
            "vivantes": {(x, y) for x, y in alive if y - top < int(lines[3].split("x")[1][0])}
        },
        "digit": {"generation": int(lines[-3][0])},
    }
    return asked | changes.get(flaw, {})


def _missolved(flaw: str, texte: str) -> str:
    asked = lire_enonce(texte)
    start, rule = asked["vivantes"], (asked["birth"], asked["death"])
    corners = asked["coin"], asked["coin_oppose"]
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    alive = start
    steps = asked["generation"]
    for _ in range({"early": steps - 1, "late": steps + 1, "once": 1}.get(flaw, steps)):
        if "clipped" in flaw and flaw != "clipped after":
            alive = {(x, y) for x, y in alive if x in xs and y in ys}
        step = "reborn" if "reborn" in flaw else flaw if flaw in _STEP_FLAWS else ""
        alive = flawed_generation(step, start if flaw == "stuck" else alive, *rule)
        if flaw == "clipped after":
            alive = {(x, y) for x, y in alive if x in xs and y in ys}
    seen = start if flaw == "still" else alive
    return ecrire_reponse(flawed_window(flaw if flaw in _WINDOW_FLAWS else "", seen, *corners))


def _spelt(answer: Any) -> Rows | None:
    if isinstance(answer, str) and re.fullmatch(r"[x_|]+", answer):
        return [[int(symbol == "x") for symbol in row] for row in answer.split("|")]
    return None


def _lines(*statements: str) -> list[tuple[str]]:
    return [(statement.replace(";", "\n") + "\n",) for statement in statements]


def _challenge(pick: Picker) -> tuple[str]:
    picture = ecrire_reponse(pick.grid(LIFE, most=4)).split("|")
    corner, first, second = ("{},{}".format(*pick.point()) for _ in range(3))
    size = f"{len(picture[0])}x{len(picture)}"
    lines = [",".join(pick.digits(1)), ",".join(pick.digits()), corner, size, *picture]
    return ("".join(f"{line}\n" for line in (*lines, pick.randint(0, 3), first, second)),)


def _untidy_challenge(pick: Picker) -> tuple[str]:
    notes = ("", "", " ", " -- Note", " --", " -- a -- b", "  --x")
    lines = _challenge(pick)[0].splitlines()
    lines = [pick.choice((line, line.upper(), " " + line.replace(",", ", "))) for line in lines]
    end = pick.choice(("\n", "\r\n"))
    return (end.join(line + pick.choice(notes) for line in lines) + pick.choice(("", end)),)


_STEP_FLAWS, _WINDOW_FLAWS = ("lonely", "swapped", "conway"), ("open", "ordered", "pairs")
_READING = {
    "ends": Mistake(
        "se trompe de ligne en comptant depuis la fin",
        "Le texte finit par un retour à la ligne, après lequel `split` trouve encore une ligne "
        "vide. `splitlines` n'a pas ce défaut.",
        sign=r"split\('\\n'\)[\s\S]*(\[-|\) - )",
    ),
    "size": Mistake(
        "ne trouve pas la ligne de la génération",
        "Dans `3x2`, le nombre de rangées est le second : 2. "
        "Le plus simple est de compter les dernières lignes depuis la fin.",
        sign=r"\('x'\)|\[3\]\[",
    ),
    "fixed": Mistake(
        "suppose que le dessin a toujours 2 rangées",
        "Leur nombre varie. Les trois dernières lignes se comptent depuis la fin : -3, -2 et -1.",
        sign=r"\[6\]",
    ),
    "accent": Mistake("met des accents dans une clé", 'La clé demandée s\'écrit `"generation"`.'),
    "height": Mistake(
        "ne lit que le premier chiffre de la hauteur", "Un dessin peut avoir 10 rangées ou plus."
    ),
    "blank": Mistake(
        "perd une ligne de règle vide",
        "Une ligne de règle peut être vide. Si elle est retirée comme un simple blanc, toutes les "
        "suivantes se décalent.",
        sign=r"texte\.(strip|split)\(\)",
    ),
    "text": Mistake(
        "garde la génération sous forme de texte", 'Il reste à convertir `"8"` en `8`.'
    ),
    "raw rule": Mistake("ne traduit pas la règle", "On attend deux chaînes de 9 caractères."),
    "raw corner": Mistake(
        "garde les coins sous forme de texte", "On attend des couples d'entiers."
    ),
    "swapped": Mistake("échange birth et death", "La naissance est sur la première ligne."),
    "unmoved": Mistake(
        "pose toujours le dessin en (0, 0)",
        "La troisième ligne donne la position de son coin en haut à gauche.",
    ),
    "transposed": Mistake("échange x et y", "D'une rangée à la suivante, c'est y qui augmente."),
    "low": Mistake(
        "pose le dessin 4 cases trop bas",
        "La première rangée du dessin est la ligne d'index 4 du texte, mais son décalage est 0.",
    ),
    "long": Mistake("lit la taille comme une rangée", "Le dessin commence à la ligne d'index 4."),
    "short": Mistake(
        "oublie la dernière rangée du dessin",
        "Le dessin va jusqu'à la ligne qui précède celle de la génération.",
    ),
    "all": Mistake(
        "prend toutes les cellules pour des vivantes",
        "Seuls les `x` du dessin sont des cellules vivantes : un `_` est une case morte.",
    ),
    "digit": Mistake(
        "ne lit que le premier chiffre de la génération", "Convertissez la ligne entière."
    ),
}
_CLIPS = Mistake(
    "limite l'univers à la fenêtre",
    "La fenêtre ne sert qu'à regarder, à la fin. Ce qui vit au-dehors continue d'évoluer, et "
    "peut y entrer.",
)
_SOLVING = {
    "still": Mistake(
        "montre toujours la génération 0",
        "`generation_infinie` ne modifie pas l'ensemble reçu : il faut garder ce qu'elle renvoie.",
        sign=r"^ +generation_infinie\(",
    ),
    "stuck": Mistake(
        "repart du dessin à chaque génération",
        "Chaque génération se calcule à partir de la précédente.",
    ),
    "once": Mistake(
        "calcule toujours une seule génération",
        "`generation_infinie` n'avance que d'une génération. L'énoncé dit combien il en faut.",
    ),
    "early": Mistake("calcule une génération de moins", "Le dessin est la génération 0."),
    "late": Mistake(
        "calcule une génération de trop", "Pour la génération 0, il n'y a rien à calculer."
    ),
    "clipped": _CLIPS,
    "clipped after": _CLIPS,
    "reborn": GENERATION_MISTAKES["reborn"],
    "clipped and reborn": both(_CLIPS, GENERATION_MISTAKES["reborn"]),
    **{flaw: GENERATION_MISTAKES[flaw] for flaw in _STEP_FLAWS},
    **{flaw: WINDOW_MISTAKES[flaw] for flaw in _WINDOW_FLAWS},
}
_NEWLINE = Mistake(
    "ajoute un retour à la ligne", "C'est `print` qui l'ajoutera, au moment d'afficher."
)
_GRID = Mistake("renvoie une grille", "On attend un seul texte, fait de `x`, de `_` et de `|`.")
_PUBLISHED = [(text,) for text in defis().values()]
_SMALL = _lines(
    "3;2,3;1,2;3x1;xxx;1;1,1;3,3",
    "3;2,3;0,0;3x2;xx_;__x;0;0,0;2,1",
    "3;2,3;1,2;3x1;xxx;2;3,3;0,1",
    "3;2,3;-3,-1;3x3;_x_;__x;xxx;12;0,4;3,2",
    "2;;0,0;3x1;xxx;1;0,-1;2,1",
    ";2;0,0;3x1;xxx;1;0,0;2,0",
    "3;0;5,4;1x1;x;3;4,3;6,5",
)

EXERCISES = [
    Exercise(
        lire_comptes,
        cases=[(line,) for line in ("3", "2,3", "1,2,3,4", "", "0", "1,3,5,8", "6,3")],
        inputs=lambda pick: (",".join(pick.digits()),),
        hints=[
            "Le résultat a un caractère pour chaque nombre de voisines, de 0 à 8.",
            "Une chaîne ne se modifie pas : on la construit de gauche à droite, en lui ajoutant un "
            "caractère à chaque tour de boucle.",
            "Le plan :\n"
            "partir d'un texte vide\n"
            "pour chaque n de 0 à 8 :\n"
            '    lui ajouter "1" si n figure sur la ligne, et "0" sinon\n'
            "renvoyer ce texte",
        ],
        gaps="""
            chaine = ""
            for n in range(...):
                chaine += "1" if ... else "0"  # le chiffre figure-t-il sur la ligne ?
            return chaine
        """,
        mistakes=[
            FORGETS_EIGHT.like(lambda line: lire_comptes(line)[:8]),
            Mistake(
                "commence à 1 voisine",
                "Le premier caractère correspond à 0 voisine.",
                lambda line: lire_comptes(line)[1:],
                lambda line: lire_comptes(line)[1:] + "0",
            ),
            Mistake(
                "ne trouve aucun nombre sur la ligne",
                'Elle ne convertit rien, or la ligne est un texte : `3` n\'est pas égal à `"3"`.',
                lambda line: "0" * 9,
                sign=without(r"\b(str|int|format)\b|'\w' in|\bf'|'012"),
            ),
            Mistake(
                "convertit en entier un texte vide",
                'La ligne peut être vide. `"".split(",")` donne alors `[""]`, et `int("")` échoue.',
                lambda line: lire_comptes(str([int(word) for word in line.split(",")])),
            ),
            Mistake(
                "renvoie une liste",
                'On attend une chaîne de 9 caractères, comme `"001100000"`.',
                lambda line: list(lire_comptes(line)),
                lambda line: list(map(int, lire_comptes(line))),
            ),
        ],
        notions=["around"],
    ),
    Exercise(
        lire_enonce,
        cases=including(
            [
                *_lines("3;2,3;5,1;3x2;x__;_xx;8;0,5;4,0"),
                *_SMALL,
                *_PUBLISHED[:4],
                *_lines("3;2,3;0,0;1x10;x;" + "_;" * 8 + "x;1;0,0;1,1"),
                *_lines("3;2,3;0,0;10x1;x________x;1;0,0;1,1"),
            ],
            *_lines("3,6;2,3;0,0;1x1;x;1;0,0;1,1"),
        ),
        inputs=_challenge,
        hints=[
            "Avec `lignes = texte.splitlines()`, les 4 premières lignes et les 3 dernières sont "
            "toujours à la même place : `lignes[-1]` est la dernière.",
            "Le dessin est tout ce qui reste entre les deux : une tranche le donne, sans même "
            "lire la taille. `lire_dessin` en fait la grille qu'attend `cellules_vivantes`.",
            "Le plan :\n"
            "découper le texte en lignes\n"
            "lire le coin du dessin, et le séparer en gauche et haut\n"
            "traduire les rangées du dessin en une grille, puis la grille en un ensemble\n"
            "renvoyer le dictionnaire, en convertissant chaque valeur avec la bonne fonction",
        ],
        gaps="""
            lignes = texte.splitlines()
            gauche, haut = lire_coin(...)
            dessin = lire_dessin(lignes[...:...])  # toutes les rangées, et elles seules
            return {
                "birth": lire_comptes(lignes[0]),
                "death": ...,
                "vivantes": cellules_vivantes(...),
                "generation": ...,  # un entier ; comptez les lignes depuis la fin
                "coin": ...,
                "coin_oppose": ...,
            }
        """,
        mistakes=flawed(_misread, _READING),
        notions=["grid", "around", "rule"],
        oversights=[
            oversight(
                "Une ligne de règle peut être vide : `split()` ou `strip()` la fait disparaître.",
                has=r"texte\.(strip|split)\(\)",
            ),
            oversight(
                "Le dessin est toujours posé au même endroit, or le texte donne sa position.",
                has=r"cellules_vivantes\(.*, [1-9]\d*, [1-9]\d*\)",
            ),
            oversight(
                "Le dessin a toujours le même nombre de rangées, or sa hauteur varie.",
                has=r"\w\[4:\d+\]",
            ),
            oversight(
                "La génération reste un texte : on attend un nombre.",
                has=r"(?P<l>\w+) = texte\.split[\s\S]*'generation': (?P=l)\[-?\d+\]",
                lacks=r"\] = int\(",
            ),
        ],
    ),
    LifeExercise(
        ecrire_reponse,
        cases=including(
            [(grid(g),) for g in ("100 011", "10", "0 1 1", "0", "0000 0110 0000")],
            (grid("1010 1001 0111 1000"),),
        ),
        inputs=lambda pick: (pick.grid(LIFE),),
        hints=[
            "Écrivez d'abord chaque ligne de la grille sous forme de texte.",
            "`join` réunit une liste de textes. Il ne met son séparateur qu'entre eux : ni avant, "
            "ni après.",
            "Le plan :\n"
            "partir d'une liste vide\n"
            "pour chaque ligne de la grille :\n"
            '    fabriquer son texte, avec "x" pour 1 et "_" pour 0, et l\'ajouter à la liste\n'
            "réunir les textes de la liste",
        ],
        gaps="""
            rangees = []
            for ligne in grille:
                rangees.append("".join([... for etat in ligne]))  # x ou _, selon l'état
            return ...  # les rangées, réunies par des |
        """,
        mistakes=[
            Mistake(
                "écrit un | de trop",
                "Le `|` sépare les lignes : il n'y en a ni au début, ni à la fin.",
                lambda g: ecrire_reponse(g) + "|",
                lambda g: "|" + ecrire_reponse(g),
            ),
            _NEWLINE.like(lambda g: ecrire_reponse(g) + "\n"),
            Mistake(
                "ne sépare pas les lignes par des |",
                "La réponse tient sur une seule ligne, avec un `|` entre deux lignes de la grille.",
                lambda g: ecrire_reponse(g).replace("|", ""),
                lambda g: ecrire_reponse(g).replace("|", "\n"),
                lambda g: ecrire_reponse(g).split("|"),
            ),
            Mistake(
                "met un | entre toutes les cases",
                "Le `|` ne sépare que les lignes. Dans une ligne, les caractères se suivent.",
                lambda g: "|".join(ecrire_reponse(g).replace("|", "")),
            ),
            Mistake(
                "n'écrit pas les bons caractères",
                "Une cellule vivante s'écrit `x`, en minuscule, et une morte `_`.",
                lambda g: ecrire_reponse(g).upper(),
                lambda g: ecrire_reponse(g).replace("_", "-"),
                lambda g: ecrire_reponse(g).translate(str.maketrans("_x", "01")),
                lambda g: ecrire_reponse(g).translate(str.maketrans("_x", "x_")),
            ),
            Mistake(
                "recopie les lignes précédentes",
                "Le texte d'une ligne doit repartir de zéro à chaque ligne.",
                lambda g: "|".join(
                    ecrire_reponse(g[: i + 1]).replace("|", "") for i in range(len(g))
                ),
                sign=STARTED_ONCE,
            ),
        ],
    ),
    LifeExercise(
        resoudre,
        cases=including(
            [*_SMALL, *_PUBLISHED],
            *_lines("3,6;2,3;0,0;3x3;xxx;___;xxx;1;0,0;2,2"),
            *_lines("1,3;0,3,4,6;1,5;2x4;xx;__;__;_x;3;-2,4;0,-2"),
            # For answers that read the text themselves: windows and drawings placed every way.
            *_lines(
                ";1;5,-3;3x1;xxx;2;4,3;6,6",
                "2,7;;-2,-4;1x1;_;2;4,0;4,5",
                "7;5;0,-3;1x2;x;_;3;5,6;-3,5",
                "2,3;;4,5;2x2;x_;_x;3;0,4;5,0",
                "5,7;;-3,2;3x1;__x;2;0,3;-1,6",
                "2,3,4,5;;1,4;1x2;x;x;3;5,1;1,0",
                ";0;-1,4;3x2;___;x_x;0;-2,4;4,-1",
                "1,5,6,8;;4,4;4x1;x___;1;3,-3;1,6",
                "7;6,7;-2,3;4x1;_x__;1;-4,-1;-3,5",
                "1,2,4,6,7;0;2,3;1x1;_;1;-2,6;5,2",
                ";1,3,4,5;5,4;4x1;_x__;3;5,-2;4,6",
                "7;0;-3,0;2x3;__;__;x_;1;-4,-2;-2,2",
                ";1,2,3,4,6;1,4;3x1;xx_;2;4,-4;-4,4",
                ";1,4;-3,-2;2x3;_x;xx;xx;1;-2,2;-2,-2",
                "2;1,2,3,4,6;2,-4;1x3;x;_;x;2;-4,-4;1,0",
                "2,3,4,5,7;1,3,4,7;1,0;3x1;_xx;3;2,0;4,2",
                "1,5,6,8;3;0,-3;4x2;x___;___x;0;-3,-3;6,3",
                "2,5,7;1,3,5,6,7;3,-2;2x2;_x;x_;2;3,-4;0,0",
                "2,3,4,5,6;0,1,3,5;3,0;1x2;_;x;3;5,0;-1,-4",
                ";1,2,5,6;-3,6;4x3;_xx_;xxx_;xx_x;3;6,2;2,6",
                "2,3,4;0,1,2,4,5;0,-3;2x3;xx;_x;xx;3;1,-4;4,2",
                "6;3,4,5,6,7;6,1;3x4;_x_;x__;___;___;3;6,6;1,-1",
                "1,3,4,5,8;5,8;0,0;4x3;x_xx;_x_x;____;3;4,3;3,1",
            ),
        ),
        inputs=_challenge,
        hints=[
            "Tout est déjà écrit : il reste à lire, faire évoluer, regarder, puis écrire.",
            '`lire_enonce` renvoie un dictionnaire, dont la clé `"generation"` dit combien de '
            "fois appeler `generation_infinie`.",
            "Le plan :\n"
            "lire l'énoncé\n"
            "autant de fois que demandé, remplacer les vivantes par la génération suivante\n"
            "extraire la fenêtre\n"
            "la traduire en texte, et renvoyer ce texte",
        ],
        gaps="""
            enonce = ...
            vivantes = enonce["vivantes"]
            for _ in range(...):
                vivantes = generation_infinie(...)
            return ecrire_reponse(...)  # ce que montre la fenêtre
        """,
        mistakes=[
            *flawed(_missolved, _SOLVING),
            _NEWLINE.like(lambda text: resoudre(text) + "\n"),
            _GRID.like(lambda text: _spelt(resoudre(text))),
        ],
        as_grid=_spelt,
        notions=["grid", "life", "universe", "around", "rule"],
        oversights=[
            oversight(
                "Aucune ligne ne transforme la grille en texte.", lacks=r"ecrire_reponse|join|'\|'"
            )
        ],
    ),
    Exercise(
        nettoyer_enonce,
        cases=including(
            [
                *_lines("3 -- naissance;2,3", "3;2, 3 ;3 X 1;X_X", "2;;-1, -5 -- coin"),
                *_lines(" -- personne;2 -- deux -- ou plus", "3\r;2,3\r"),
                ("3\n2,3",),
                *_PUBLISHED[:1],
            ],
            (" --\n 0, 2, 6\n -1, 0 --\n1X1 --\nx --\n 0 \n3,-4 --\n6,1 --\n",),
            ("\n4 \n -3, -4 -- a -- b\n1X2 \n x\n_\n 3\n6,-4\n6,-2 -- Note\n",),
            (
                "   --x\n -- Note\n -2, -3 -- a -- b\n 3x2  --x\n___ -- Note\n"
                " x__\n0 -- a -- b\n -1, -2  --x\n 2, 0 --",
            ),
        ),
        inputs=_untidy_challenge,
        hints=[
            "Traitez les lignes une par une. `splitlines` reconnaît les fins de ligne de Windows.",
            "`ligne.split(\" --\")[0]` est ce qui précède la note, ou toute la ligne s'il n'y en "
            "a pas. Coupez-la avant de retirer les espaces.",
            "Le plan :\n"
            "pour chaque ligne :\n"
            "    couper la note, retirer les espaces, passer en minuscules\n"
            "    ajouter au résultat ce qui reste, puis un retour à la ligne",
        ],
        gaps="""
            propre = ""
            for ligne in ...:
                propre += ... + "\\n"  # sans sa note, sans espaces, en minuscules
            return propre
        """,
        mistakes=[
            Mistake(
                "garde les notes",
                'Une note commence par `" --"`, espace comprise, et va jusqu\'au bout de sa '
                "ligne : il ne doit rien en rester.",
                lambda text: nettoyer_enonce(text.replace(" ", "")),
            ),
            *with_advice(
                Mistake(
                    "garde les espaces et les majuscules",
                    "Le résultat ne doit contenir ni espace ni majuscule.",
                    lambda text: "".join(
                        line.partition(" --")[0] + "\n" for line in text.splitlines()
                    ),
                ),
                "Une méthode de chaîne ne modifie pas la ligne : il faut garder ce qu'elle "
                "renvoie.",
                sign=r"^ +\w+\.(replace|lower)\(",
            ),
            Mistake(
                "perd tout ce qui suit la première note",
                "Une note s'arrête à la fin de sa ligne.",
                lambda text: nettoyer_enonce(text.partition(" --")[0]),
            ),
            Mistake(
                "supprime les lignes vides",
                "Une ligne de règle vide a un sens : aucun nombre de voisines ne convient.",
                lambda text: "".join(f"{line}\n" for line in nettoyer_enonce(text).split()),
            ),
            Mistake(
                "oublie le dernier retour à la ligne",
                "Chaque ligne se termine par un retour, même la dernière.",
                lambda text: nettoyer_enonce(text)[:-1],
            ),
            *with_advice(
                Mistake(
                    "ajoute une ligne vide à la fin",
                    "Le retour qui termine la dernière ligne n'en commence pas une autre.",
                    lambda text: nettoyer_enonce(text + "\n"),
                ),
                "`split` trouve après lui une ligne vide, contrairement à `splitlines`.",
                sign=r"split\('\\n'\)",
            ),
        ],
        bonus=True,
        oversights=[
            oversight(
                "`strip` ne retire que les espaces des deux bouts, et non celles du milieu.",
                has=r"strip\(",
                lacks=r"split\(\)|' '|isspace|sub\(|translate",
            ),
            oversight(
                "`join` met un retour entre les lignes, mais pas après la dernière.",
                has=r"return '\\n'\.join\(\w+\)$",
                lacks=r"append\(''\)|\[''\]|split\('\\n'\)",
            ),
        ],
    ),
]
