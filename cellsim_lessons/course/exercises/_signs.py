"""What the source must show before a mistake is named, by the mistake's name.

Results alone cannot tell a `return` in a loop from a counter that is not reset. So a mistake has
a sign when it speaks of the code, or when its results are such as any bug may give: always 0,
nothing changed, an IndexError. The others only describe results that match on the cases.
"""

from ...tutor.checker.model import Exercise
from ...tutor.checker.signs import (
    BARE_CHARACTER,
    BARE_OR,
    EARLY_RETURN,
    NUMBER_FOR_TEXT,
    OVERWRITES,
    REPEATED_ROW,
    RESET_IN_LOOP,
    RETURN_IN_LOOP,
    STARTED_ONCE,
    unused,
)


def _without(pattern: str) -> str:
    return rf"\A(?![\s\S]*({pattern}))"


# « exercise: name » is for that exercise alone.
_NAMES_BY_SIGN = {
    EARLY_RETURN: [
        "ne compte que la première ligne",
        "ne lit que la première ligne",
        "ne traite qu'une cellule vivante",
        "s'arrête après la première ligne",
        "s'arrête avant la fin de sa boucle",
    ],
    RETURN_IN_LOOP: ["conclut dès le premier mécontent"],
    r"^ {8,}return \[\]": ["abandonne trop tôt"],
    RESET_IN_LOOP: ["ne compte que la dernière ligne"],
    rf"{EARLY_RETURN}|{RESET_IN_LOOP}|^    \w+\.append": ["ne garde qu'une simulation"],
    STARTED_ONCE: [
        "ajoute toutes les cellules à la même ligne",
        "allonge toujours la même ligne",
        "recopie les lignes précédentes",
    ],
    OVERWRITES: [
        "ne garde que la dernière ressemblance",
        "ne garde que la dernière tranche",
        "ne garde que le dernier écart",
    ],
    REPEATED_ROW: ["répète plusieurs fois la même ligne"],
    BARE_OR: ["contient un test toujours vrai"],
    rf"{BARE_CHARACTER}|\] != 0": ['prend le caractère "0" pour vrai'],
    NUMBER_FOR_TEXT: ["compare un caractère à un nombre"],
    r"(birth|death)\[.*\] == 1|== 2\)? & .*== 3": ["ne garde aucune cellule"],
    **{
        unused(name): [f"ignore le paramètre {name}"]
        for name in ("couleur", "seuil", "taille", "valeur")
    },
    f"{unused('birth')}|{_without('birth')}": [
        "applique toujours la règle de Conway",
        "ignore birth et death",
    ],
    r"\bbarre\b": ["compte dans barre, et non dans la grille reçue"],
    r"grille\.count\(|for (\w+) in grille:\s+if \1 ==|\bgrille\[\w+\] ==": ["répond toujours 0"],
    _without(r"\]\["): ["ne trouve jamais de voisin semblable"],
    r"\[i\]\[j\]": ["lit toujours la case (i, j)", "lit toujours la case centrale"],
    r"grille\[[ij]\]": ["lit la case avant de savoir si elle existe"],
    r"est_heureux\(\w+, i2|\[i2\]\[j2\]": ["veut_demenager: lit la couleur dans la case vide"],
    r" [<>] |<=": ["écrit > au lieu de >="],
    "//": ["fait une division entière"],
    r"\brange\(": ["oublie les voisines du bas et de droite", "oublie le cas de 8 voisines"],
    r"/ 2|\* 0\.5": ["divise par 2 au lieu de prendre la racine"],
    r"\* 1 - \w+|[^(]1 - \w+ \*": ["oublie les parenthèses autour de 1 - vide"],
    r"copy\(|\[:\]|list\(grille\)": ["copie la grille sans copier ses lignes"],
    rf"^ +etat ==|{_without('return [01]')}": ["ne change jamais l'état"],
    "^ +table = ": ["laisse la table telle quelle"],
    "return grille$": ["renvoie la grille de départ"],
    r"\[\]|%": ["utilise une case qui n'existe pas"],
    r"^ +evoluer\(|^ {8}\w+ = recadrer": ["renvoie toujours 1"],
    r"range\((0|limite)|= 0$": ["periode: renvoie toujours 0"],
    r"//|recadrer\(": ["vitesse_vaisseau: renvoie toujours 0"],
    r"recadrer\((?!vivantes)": ["donne une grille à recadrer"],
    r"= \(?0\b": ["cherche un minimum en partant de 0"],
    r"ville_au_hasard\(\w+, [^=)]*\)": ["donne la graine sans la nommer"],
    _without(r"graine=[\s\S]*graine="): ["ne transmet pas la graine aux deux fonctions"],
    _without(r"\*|pow"): ["oublie les carrés"],
    _without(r"\bfor [\s\S]*\bfor "): ["generation_infinie: oublie les naissances"],
    r"^ +generation_infinie\(": ["montre toujours la génération 0"],
    r"\.(index|find)\(": ["ne trouve que le premier 1 de chaque chaîne"],
    r"\belif\b": ["ne traite qu'un cas quand birth[n] et death[n] valent tous deux 1"],
    _without(r"\b(str|int)\(|'\w' in"): ["ne trouve aucun nombre sur la ligne"],
    r"split\('\\n'\)[\s\S]*(\[-|\) - )": ["se trompe de ligne en comptant depuis la fin"],
    r"'x'\)|\[3\]\[": ["ne trouve pas la ligne de la génération"],
    r"etat_suivant\([^\[\n]*, (etat|\w+\[)": ["échange les arguments de etat_suivant"],
    _without(r"\] = tableau"): ["ne recopie pas le tableau"],
    r"\.pop\(\)": ["se sert d'une pile"],
    unused("etat"): ["ignore le paramètre `etat`"],
    r"\[6\]": ["suppose que le dessin a toujours 2 rangées"],
}
SIGNS = {name: sign for sign, names in _NAMES_BY_SIGN.items() for name in names}


def sign(exercise: Exercise) -> None:
    for mistake in exercise.mistakes:
        for key in (mistake.name, f"{exercise.name}: {mistake.name}"):
            mistake.sign = SIGNS.get(key, mistake.sign)
