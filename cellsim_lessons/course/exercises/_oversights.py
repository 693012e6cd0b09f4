"""What no right answer shows in its source, and so is told beside any other bug.

`lacks` lists every way to do the thing, so that an answer in an unusual style is not accused. The
tests hold each oversight to all the right answers that they have.
"""

from ...tutor.checker.model import Oversight
from ...tutor.checker.signs import without

_LATER = r"[\s\S]*"


def oversight(words: str, has: str = "", lacks: str = "") -> Oversight:
    """It is told of a source in which `has` is found and `lacks` is not. See `signs.py`."""
    return Oversight(words, f"{without(lacks)}{_LATER}?(?:{has})" if lacks else has)


def twice(pattern: str) -> str:
    return f"(?:{pattern}){_LATER}(?:{pattern})"


_THREE_STEPS = (
    r"for \w+ in (range\((-1, 2|\w+ - 1, \w+ \+ 2|3)\)|.(-1, 0, 1|0, 1, 2|\w+ - 1, \w+, .*1).)"
)
_KEEPS_THE_CENTRE = oversight(
    "Les deux boucles passent aussi par la case du centre, et aucune ligne ne l'écarte.",
    has=twice(_THREE_STEPS),
    lacks=r"!= |\bor\b|\bnot (?!in \w+:|dans_la)|continue|remove|\bdel |\.pop\(|abs\(|pass$| -= "
    r"|= -[a-z]|\) == \(|== \w+ and \w+ == |[\w\])] - [a-z]|[\w)] - 1$|\]\[\w+\] = 0| == 4|\] -=",
)
NEIGHBOURS = [
    _KEEPS_THE_CENTRE,
    oversight(
        "Un `range` s'arrête avant sa borne de fin : celui-ci ne donne que deux valeurs sur trois.",
        has=r"range\((-1, 1|(?P<v>\w+) - 1, (?P=v) \+ 1)\)",
    ),
    oversight(
        "Avec `and`, toute la ligne et toute la colonne du centre sont écartées.",
        has=rf"{twice(_THREE_STEPS)}{_LATER}if \(?\w+ != [0ix] and \w+ != [0jy]\b",
        lacks=r"elif|\bor\b.*!=|!=.*\bor\b",
    ),
    oversight(
        "Aucun test n'écarte l'index -1, que Python prend pour le dernier.",
        has=rf"{_THREE_STEPS}{_LATER}if \w+( \+ \w+)? < len\(",
        lacks=r"[<>]=? -?[01]\b|[01] <|max\(|dans_la_grille|%|[=!]= -1| in range\(len",
    ),
    oversight(
        "`dans_la_grille` teste la case (i, j), qui existe toujours, et non sa voisine.",
        has=rf"\Adef \w+\(grille, i, j{_LATER}dans_la_grille\(grille, i, j\)",
        lacks=rf"{twice('dans_la_grille')}|\bi(, j)? [-+]?= |for \(?i\b|<",
    ),
]
READS_POSITIONS = oversight(
    "`voisines` donne des positions, et aucune ligne ne lit leur contenu dans la grille.",
    has=r"\bvoisines\(",
    lacks=r"\]\[|grille\[|compter|\w\[\w+\]\W*$",
)
DIVIDES_BY_CELLS = oversight(
    "Le résultat est divisé par le nombre de cases, or les cases vides ne comptent pas.",
    has=r"return .*/ \(len\(grille\) \* len\(grille\[0\]\)\)$",
)
SAME_START = oversight(
    "`cases_liees` est toujours appelée sur la case de départ (i, j).",
    has=rf"\Adef \w+\(grille, i, j\){_LATER}while {_LATER}cases_liees\(grille, i, j\)",
    lacks=r"\bi, j\)? = |\bi = |for \(?i\b",
)
NO_EMPTY_TEST = oversight(
    "Aucune ligne ne regarde si une case est vide.",
    has=r"range\(len\(grille",
    lacks=r"VIDE|ROUGE|VERT|\] ([=!<>]=? [\d\w]|(not )?in )|\d [=!<]=? \w+\[|enumerate|compter\("
    r"|\b(if|not|and) \w+\[\w+\]\[\w+\](:|\]|\)| and| or| else)|\w = \w+\[.*\]$| in grille\b",
)
NO_ROW_LENGTH = oversight(
    "Aucune ligne ne lit le nombre de colonnes : `len(grille)` ne compte que les lignes.",
    has=twice(r"len\(grille\)"),
    lacks=r"len\((?!grille\))|shape|except|enumerate|\bin grille\b|choice",
)
NO_CHANCE = oversight("Aucune ligne ne fait appel au hasard.", lacks=r"rand|shuffle|sample|choice")
SKIPS_THE_EDGE = oversight(
    "Une boucle va de 1 à l'avant-dernier numéro, or les cases du bord évoluent aussi.",
    has=r"range\(1, len\(grille(\[\w+\])?\) - 1\)",
    lacks=r"range\((0, )?len\(grille\)\)|grille = ",
)

HEAD_COUNTS = [
    oversight(
        "`taille` est le côté de la ville, et aucune ligne n'en fait un nombre de cases.",
        has=r"^def \w+\(taille\b",
        lacks=rf"\*\*|\^|pow\(|\b(?P<x>\w+) \* (?P=x)\b|taille{_LATER}{twice('taille')}",
    ),
    oversight(
        "Un arrondi porte sur la part `vide`. L'énoncé arrondit le nombre d'agents : les cases "
        "vides sont celles qui restent.",
        has=r"\w\((\w+|taille \*\* 2|taille \* taille) \* vide[,)]",
        lacks="ceil",
    ),
    oversight(
        "La part d'une couleur multiplie le nombre de cases, or c'est une part des agents.",
        has=rf"^ +(?P<n>\w+) = taille (\*\* 2|\* taille)$(?!{_LATER}\b(?P=n) -?= )"
        rf"{_LATER}\b(?P=n) \* (rouge|bleu)\b",
    ),
]
DEALS = [
    NO_CHANCE,
    oversight(
        "Sur une grille, `shuffle` ne change que l'ordre des lignes, et non celui des cases.",
        has=rf"(?P<g>\w+)(\.append\((ligne|.*:)|\[\w+\]\[\w+\] = ){_LATER}shuffle\((?P=g)\)",
        lacks=twice("shuffle|sample|choice|randint|randrange"),
    ),
    oversight(
        "`random.choice` laisse dans la liste l'élément qu'il tire : il peut sortir à nouveau.",
        has=r"(\]\[.*\] = |append\()random\.choice\("
        rf"|(?P<card>\w+) = random\.choice\({_LATER}(\] = |append\()(?P=card)\)?$",
        lacks=r"remove|\.pop\(|\bdel |-= 1",
    ),
    oversight(
        "Le rang `i + j` est le même pour plusieurs cases : (0, 1) et (1, 0), par exemple.",
        has=r"\w\[i \+ j\]",
        lacks=r"range\(0, [^()]*, ",
    ),
]
DRAWS = [
    oversight(
        "`randrange(n)` s'arrête déjà à n - 1 : avec `- 1`, le dernier numéro ne sort jamais.",
        has=r"randrange\((0, )?len\([^()]*\) - 1\)",
    ),
    oversight(
        "Il n'y a aucune boucle, or un tirage peut échouer plusieurs fois de suite.",
        has=r"\bif ",
        lacks=rf"while |for |np\.|filter|^def (?P<f>\w+){_LATER}\b(?P=f)\(",
    ),
    oversight(
        "La ligne est tirée à part : une case seule dans sa ligne sort plus que les autres.",
        has=rf"^    (?P<i>\w+) = random\.rand.*len\(grille\){_LATER}^    while .*\[(?P=i)\]\[\w+\]"
        r".*:\n        (?!(?P=i)\b)\w+ = .*\n    return",
    ),
    NO_ROW_LENGTH,
]
NUMPY_RULE = oversight(
    "Le masque garde toutes les cases qui ont 2 voisines, sans regarder si elles sont vivantes.",
    has=r"\((?P<n>\w+) == [23]\) \| \((?P=n) == [23]\)",
    lacks=r"&|\*|where|logical|\] = ",
)
