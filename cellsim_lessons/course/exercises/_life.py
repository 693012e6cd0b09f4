"""The grids that test one generation of Life, and the mistakes that its lessons share."""

from collections.abc import Callable

from ...tutor.checker.mistakes import REPEATS_A_ROW
from ...tutor.checker.model import Mistake
from ...tutor.checker.signs import STARTED_ONCE, unused, without
from ._mistakes import NEIGHBOURHOOD, SECOND_NAME, USES_RANGE, returns_early
from ._tools import Rows, grid, random_grids

# The blinker comes first: it is the smallest grid that an update in place visibly spoils.
GRIDS = [
    grid("000 111 000"),
    grid("1101 1000 0011"),
    grid("111 110 101 001"),
    grid("0100 0010 1110 0000"),
    grid("11111 10101 11111 00100"),
    *random_grids(7, [(5, 4), (4, 6), (6, 6)], (0, 0, 1)),
    *random_grids(8, [(6, 7)], (0, 1, 1)),
    grid("111"),
    grid("1 1 1"),
    grid("00 00"),
]

# The signs of a rule that is badly read from its two strings.
_CHARACTER = r"(birth|death)\[[^=]*?\]"
CHARACTER_AS_CONDITION = rf"(if|and|or|not|bool\() ?{_CHARACTER}(?! [=!]= ')|{_CHARACTER} != 0"
CHARACTER_AS_NUMBER = rf"{_CHARACTER} [=!]= [01]\b"
IGNORES_THE_RULE = f"{unused('birth')}|{without('birth')}"

# A list, or a row, starts empty, never grows, and is written to by index.
_WRITES_IN_AN_EMPTY_LIST = (
    r"^ +(\w+) = \[\]$(?![\s\S]*\b\1(\.| \+))[\s\S]*^ +\1\[.*\] = "
    r"|\.append\(\[\]\)(?![\s\S]*append)[\s\S]*\]\[.*\] = "
)

DIES_WITH_THREE = Mistake(
    "fait mourir une cellule qui a 3 voisines",
    "Une cellule vivante survit avec 2 voisines, et aussi avec 3.",
)
NO_BIRTHS = Mistake(
    "oublie les naissances", "Une cellule morte qui a exactement 3 voisines devient vivante."
)
BACKWARDS = Mistake("lit death à l'envers", 'Dans `death`, `"1"` veut dire que la cellule survit.')
FORGETS_EIGHT = Mistake(
    "oublie le cas de 8 voisines",
    "De 0 à 8, il y a 9 nombres, et `range` s'arrête avant sa borne de fin.",
    sign=USES_RANGE,
)
STEP_MISTAKES = {
    "second name": Mistake(
        "modifie la grille pendant qu'elle la lit",
        "Les cellules suivantes comptent alors des voisines qui ont déjà changé. Une affectation "
        "comme `nouvelle = grille` ne copie rien : elle donne un second nom à la même liste.",
        sign=SECOND_NAME,
    ),
    "in place": Mistake(
        "modifie la grille pendant qu'elle la lit",
        "Les cellules suivantes comptent alors des voisines qui ont déjà changé. La grille reçue "
        "doit rester intacte : le résultat est une nouvelle grille.",
    ),
    "shallow": Mistake(
        "copie la grille sans copier ses lignes",
        "`grille.copy()`, `grille[:]` et `list(grille)` font une copie superficielle : les deux "
        "grilles partagent leurs lignes, et écrire dans l'une modifie l'autre.",
        sign=r"copy\(|\[:\]|list\(grille\)",
    ),
    "shared": REPEATS_A_ROW,
    "reads the copy": Mistake(
        "compte les voisines dans la nouvelle grille",
        "La nouvelle grille n'est pas terminée : les voisines se comptent dans l'ancienne.",
    ),
    "returns the old": Mistake(
        "renvoie la grille de départ",
        "On attend une nouvelle grille, qui contient le prochain état de chaque cellule.",
        sign="return grille$",
    ),
    "blank state": Mistake(
        "traite toutes les cellules comme des mortes",
        "Le sort d'une cellule dépend aussi de son état dans la grille reçue : une vivante peut "
        "survivre là où une morte ne naîtrait pas.",
    ),
    "counts": Mistake(
        "renvoie les nombres de voisines",
        "Il reste à appliquer la règle, pour tirer de chaque nombre le prochain état.",
    ),
    "inner": Mistake(
        "ne calcule pas les cases du bord",
        "Les bords morts sont au-delà de la grille. Les cases de la première et de la dernière "
        "ligne ou colonne vivent et meurent comme les autres.",
        sign=r"range\(1, |\b[ij] [=!]= 0|0 < [ij]\b|\b[ij] > 0",
    ),
    "square loops": NEIGHBOURHOOD["square"],
    "first row": returns_early("s'arrête après la première ligne"),
    "no rows": Mistake(
        "utilise une case qui n'existe pas",
        "Une liste créée vide n'a aucune case : on ne peut pas y écrire avec des crochets avant "
        "de l'avoir remplie.",
        sign=_WRITES_IN_AN_EMPTY_LIST,
    ),
    "one row": Mistake(
        "ajoute toutes les cellules à la même ligne",
        "Il faut repartir d'une liste vide à chaque ligne, donc à l'intérieur de la boucle.",
        sign=STARTED_ONCE,
    ),
    "flat": Mistake(
        "renvoie une seule liste, sans lignes",
        "Une grille est une liste de listes, avec une liste par ligne.",
    ),
}
# The same slips, when the new grid is filled with zeros first rather than built with append.
STEP_MISTAKES["square loops, filled"] = STEP_MISTAKES["square loops"]
STEP_MISTAKES["first row, filled"] = STEP_MISTAKES["first row"]


def flawed_step(
    flaw: str, old: Rows, count: Callable[[Rows, int, int], int], rule: Callable[[int, int], int]
) -> Rows:
    """One generation, with the flaw of that name in STEP_MISTAKES, or with none."""
    if flaw == "returns the old":
        return old
    rows = len(old)
    columns = rows if flaw == "square loops" else len(old[0])
    new = {
        "in place": old,
        "second name": old,
        "shallow": old.copy(),
        "shared": [[0] * columns] * rows,
        "reads the copy": [list(row) for row in old],
        "no rows": [],
    }.get(flaw, [[0] * columns for _ in range(rows)])
    skipped = 1 if flaw == "inner" else 0
    height = 1 if flaw == "first row, filled" else rows
    width = rows if flaw == "square loops, filled" else columns
    for i in range(skipped, height - skipped):
        for j in range(skipped, width - skipped):
            state = 0 if flaw == "blank state" else old[i][j]
            n = count(new if flaw == "reads the copy" else old, i, j)
            new[i][j] = n if flaw == "counts" else rule(state, n)
    if flaw == "one row":
        return [[cell for row in new for cell in row]] * rows
    if flaw == "flat":
        return [cell for row in new for cell in row]  # type: ignore[misc]
    return new[:1] if flaw == "first row" else new
