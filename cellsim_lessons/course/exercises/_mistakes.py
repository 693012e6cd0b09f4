"""The mistakes that several lessons name, and the way that a lesson lists its own.

Most examples of mistakes are one function that can go wrong in several ways. Its first argument
is the *flaw*, a word such as "centre", and a table gives the mistake that goes with each flaw.

An example proves a behaviour, and a judge sees no more. So the words give the symptom and the rule
of the statement. Only a mistake with a `sign` speaks of the pupil's code.
"""

from collections.abc import Mapping
from functools import partial
from itertools import combinations

from ...common.cells import Cell
from ...tutor.checker.model import Function, Mistake
from ...tutor.checker.signs import EARLY_RETURN, unused, without
from ._tools import Rows

USES_RANGE = r"\brange\("
STARTS_AT_ZERO = r"^ +[\w, ]+ = \(?0\b"
SECOND_NAME = r"^ +\w+ = (grille|tableau)$"
READS_NO_NEIGHBOUR = without(r"\]\[|grille\[") + r"[\s\S]*\bvoisines\("

ONLY_DIAGONALS = {
    "diagonal, by its test": Mistake(
        "ne garde que les diagonales",
        "Votre condition écarte toute la ligne et toute la colonne du centre. Pour qu'une case "
        "ne soit pas le centre, il suffit que sa ligne ou sa colonne diffère.",
        sign=r"!= \w+\)? and \(?[\w +]+ != |== \w+ or [\w +]+ == ",
    ),
    "diagonal": Mistake(
        "ne garde que les diagonales",
        "Les 4 cases du dessus, du dessous, de gauche et de droite sont aussi des voisines.",
    ),
}
NEIGHBOURHOOD = {
    "centre": Mistake(
        "compte la case centrale",
        "Une case n'est pas sa propre voisine : seules comptent celles qui l'entourent.",
    ),
    "wraps": Mistake(
        "laisse passer l'index -1",
        "Python ne refuse pas `grille[-1]` : il y voit la dernière ligne. Une case du bord "
        "reçoit ainsi des voisines situées à l'autre bout de la grille.",
    ),
    "unbounded": Mistake(
        "sort de la grille",
        "Au bord, certaines des 8 cases n'existent pas : seules comptent celles qui sont dans la "
        "grille.",
    ),
    "straight": Mistake(
        "oublie les diagonales", "Les 4 cases en diagonale sont aussi des voisines."
    ),
    **ONLY_DIAGONALS,
    "short": Mistake(
        "oublie les voisines du bas et de droite",
        "`range` s'arrête avant sa borne de fin : `range(-1, 1)` ne donne que -1 et 0.",
        sign=USES_RANGE,
    ),
    "zero": Mistake("oublie la ligne 0 et la colonne 0", "L'index 0 est dans la grille."),
    "swapped": Mistake(
        "échange les lignes et les colonnes",
        "`i` est le numéro de la ligne, `j` celui de la colonne, toujours dans cet ordre.",
    ),
    "square": Mistake(
        "suppose la grille carrée",
        "`len(grille)` compte les lignes. Le nombre de colonnes est la longueur d'une ligne.",
    ),
}


def flawed_neighbours(flaw: str, grille: Rows, i: int, j: int) -> list[Cell]:
    """`flaw` may hold two words of NEIGHBOURHOOD, so that two mistakes at once are recognised."""
    if "swapped" in flaw:
        i, j = j, i
    around = [(i + di, j + dj) for di, dj in flawed_offsets(flaw)]
    if "unbounded" in flaw:
        return around
    rows = len(grille)
    columns = rows if "square" in flaw else len(grille[0])
    first = -1 if "wraps" in flaw else 1 if "zero" in flaw else 0
    return [(a, b) for a, b in around if first <= a < rows and first <= b < columns]


def flawed_offsets(flaw: str) -> list[Cell]:
    steps = (-1, 0) if "short" in flaw else (-1, 0, 1)
    offsets = [(a, b) for a in steps for b in steps if a or b or "centre" in flaw]
    if "straight" in flaw:
        return [(a, b) for a, b in offsets if not (a and b)]
    if "diagonal" in flaw:
        return [(a, b) for a, b in offsets if a and b]
    return offsets


def flawed(function: Function, table: Mapping[str, Mistake], *flaws: str) -> list[Mistake]:
    """The mistakes of these flaws, or of the whole table, with `function` for their example."""
    return [table[flaw].like(partial(function, flaw)) for flaw in flaws or table]


def with_pairs(table: dict[str, Mistake]) -> dict[str, Mistake]:
    """The table, then the pairs of its commonest flaws, so that a lone flaw is named first."""
    common = [flaw for flaw in ("centre", "wraps", "straight", "empty") if flaw in table]
    return table | {f"{a} {b}": both(table[a], table[b]) for a, b in combinations(common, 2)}


def both(first: Mistake, second: Mistake, link: str = " et ") -> Mistake:
    """Only `first` may have a sign."""
    explanation = f"{first.explanation} {second.explanation}"
    return Mistake(first.name + link + second.name, explanation, sign=first.sign)


def with_advice(mistake: Mistake, advice: str, sign: str) -> tuple[Mistake, Mistake]:
    """The mistake with `advice` for the code that shows `sign`, then as it is for any other."""
    explanation = f"{mistake.explanation} {advice}"
    return Mistake(mistake.name, explanation, *mistake.examples, sign=sign), mistake


def with_figures(mistake: Mistake, figures: str) -> Mistake:
    """The mistake, opening with what a judge has measured."""
    return Mistake(mistake.name, f"{figures} {mistake.explanation}")


def returns_early(name: str, *examples: Function) -> Mistake:
    why = "Un `return` placé dans une boucle quitte ici la fonction dès le premier tour."
    return Mistake(name, why, *examples, sign=EARLY_RETURN)


def ignores(parameter: str, explanation: str, *examples: Function) -> Mistake:
    name = f"ignore le paramètre {parameter}"
    return Mistake(name, explanation, *examples, sign=unused(parameter))
