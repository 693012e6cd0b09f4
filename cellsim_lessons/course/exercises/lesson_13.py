"""Debugging. The pupil writes the tests, and earlier lessons' mistakes are what they must catch."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, product
from typing import Any

from ...common.errors import PupilError
from ...common.french import plural
from ...tutor.checker.model import Call, Exercise, Function, Mistake
from . import lesson_02, lesson_07
from ._life import STEP_MISTAKES
from ._mistakes import NEIGHBOURHOOD, flawed, flawed_neighbours
from ._tools import grid, including
from ._worlds import CITY

LESSON = "13-mettre-au-point"


def tester_dans_la_grille(f: Function) -> None:
    """Teste f, une version de dans_la_grille, avec des assert."""
    _hold(all(f(grid("000 000"), *cell) for cell in ((0, 0), (1, 2))))
    _hold(not any(f(grid("000 000"), *cell) for cell in ((2, 0), (0, 3), (-1, 0), (0, -1))))


def tester_voisines(f: Function) -> None:
    """Teste f, une version de voisines, avec des assert."""
    for cell in ((0, 0), (1, 1), (2, 3)):
        rows = grid("1021 0210 1102")
        _hold(sorted(f(rows, *cell)) == sorted(lesson_02.voisines(rows, *cell)))


def plus_longue_serie(ligne: list[int]) -> int:
    """Renvoie le plus grand nombre de cases occupées qui se suivent dans la ligne."""
    return max((len(list(run)) for full, run in groupby(ligne, bool) if full), default=0)


def tester_ressemblance(f: Function) -> None:
    """Teste f, une version de ressemblance, avec des assert."""
    _hold(f(grid("10 00"), 0, 0, 1) == 0 and f(grid("11 20"), 1, 0, 1) == 1)
    _hold(f(grid("11 20"), 0, 0, 1) == 0.5)


def tester_generation(f: Function) -> None:
    """Teste f, une version de generation_suivante, avec des assert."""
    for picture in ("0000 1110 0000", "0000 0111 0000", "1101 0000 0100"):
        _hold(f(grid(picture)) == lesson_07.generation_suivante(grid(picture)))


def _hold(claim: bool) -> None:
    if not claim:
        raise AssertionError


def _anonymous(version: Function) -> Function:
    """Hides the name of a version, so that the pupil's tests can tell it only by its results."""

    def f(*arguments: Any) -> Any:
        return version(*arguments)

    return f


def _rejection(tested: str, any_order: bool, rank: int, error: PupilError) -> str:
    """Says why the pupil's tests failed on a version that is right."""
    if error.kind == "NameError" and error.cause.endswith(f" {tested}"):
        return f"Dans vos tests, la fonction à tester s'appelle `f`, et non `{tested}`."
    if error.kind != "AssertionError":
        return "Vos tests s'arrêtent sur une erreur, même avec la version juste."
    why = (
        "Vos tests rejettent une version juste, qui range ses résultats dans un autre ordre : "
        "l'énoncé le permet."
        if rank
        else "Vos tests rejettent la version juste : refaites à la main le calcul de la valeur "
        "que cette ligne attend."
    )
    if any_order:
        why += " Si vous comparez deux listes, triez-les toutes deux avec `sorted`."
    return why


def _unmasked(
    tested: str, right: int, flaws: Sequence[str], calls: Sequence[Call]
) -> tuple[int, str] | None:
    """Judges the tests. The first `right` calls gave them a right version, the rest wrong ones."""
    for rank, call in enumerate(calls[:right]):
        if call.error:
            return rank, _rejection(tested, right > 1, rank, call.error)
    if len(calls) < right + len(flaws):
        return len(calls) - 1, "Vos tests ont dû être arrêtés avant la dernière version."
    survivors = [k for k, call in enumerate(calls[right:]) if not call.error]
    if not survivors:
        return None
    caught = len(flaws) - len(survivors)
    tally = f"démasquent {plural(caught, 'version fausse', 'versions fausses')} sur {len(flaws)}."
    which = "Celle qui reste" if len(survivors) == 1 else "L'une de celles qui restent"
    if not caught:  # nothing tells whether they never try `f`, or try it where it is right
        tally = (
            f"ne démasquent aucune des {len(flaws)} versions fausses : aucun `assert` n'échoue "
            "quand `f` est l'une d'elles."
        )
        which = "La première"
    hint = f"{which} {flaws[survivors[0]]} : sur quel appel se trompe-t-elle ?"
    return right + survivors[0], f"Vos tests {tally} {hint}"


def _tests(
    reference: Function, right: Sequence[Function], wrong: Sequence[Mistake], **details: Any
) -> Exercise:
    """An exercise whose answer must accept the `right` versions, and unmask the `wrong` ones."""
    versions = [*right, *(mistake.examples[0] for mistake in wrong)]
    return Exercise(
        reference,
        cases=[(_anonymous(version),) for version in versions],
        judge_all=partial(_unmasked, right[0].__name__, len(right), [m.name for m in wrong]),
        **details,
    )


def _run(flaw: str, ligne: list[int]) -> int:
    best = length = 0
    for cell in ligne:
        if cell == 1 or (cell and flaw != "ones"):
            length += 1
        else:
            best, length = max(best, length), 0
    return {"last": best, "final": length}.get(flaw, max(best, length))


# Lesson 2's mistakes spoil two edges at once, so two tests would unmask them all.
_ONE_EDGE: dict[str, Function] = {
    "accepte la ligne -1": lambda g, i, j: -1 <= i < len(g) and 0 <= j < len(g[0]),
    "accepte la colonne -1": lambda g, i, j: 0 <= i < len(g) and -1 <= j < len(g[0]),
    "accepte une ligne de trop": lambda g, i, j: 0 <= i <= len(g) and 0 <= j < len(g[0]),
    "accepte une colonne de trop": lambda g, i, j: 0 <= i < len(g) and 0 <= j <= len(g[0]),
}
# The flaws are listed, so that a mistake added to an earlier lesson fails no right answer here.
_NEIGHBOUR_FLAWS = "centre", "straight", "wraps", "unbounded", "zero", "square"
_LIKENESS_FLAWS = "eight", "empty", "centre", "floor", "resident", "crash", "alone"
_STEP_FLAWS = "returns the old", "in place", "shared", "inner", "square loops"
_ROWS = grid("0 10 1 01 110 120 1011 1101 0220 000 111 10110 121011 1011101 2101101211")
_RUNS = {
    "last": Mistake(
        "oublie la série qui termine la ligne",
        "Aucune case vide ne vient la fermer : elle doit compter quand même.",
    ),
    "final": Mistake(
        "ne regarde que la fin de la ligne", "La plus longue série peut se trouver n'importe où."
    ),
    "ones": Mistake(
        "ne compte que les cases qui valent 1", "Toute case différente de 0 est occupée."
    ),
}

EXERCISES = [
    _tests(
        tester_dans_la_grille,
        [lesson_02.dans_la_grille],
        [
            *(Mistake(name, "", version) for name, version in _ONE_EDGE.items()),
            lesson_02.REFUSES_FIRST,
            lesson_02.REFUSES_LAST,
            lesson_02.SUPPOSES_SQUARE,
        ],
        hints=[
            "Les erreurs se cachent aux limites : la première case, la dernière, et celles qui "
            "sont juste à côté, hors de la grille.",
            "Sur une grille carrée, confondre les lignes et les colonnes ne se voit pas.",
            "Le plan :\n"
            "prendre une grille de 2 lignes et 3 colonnes\n"
            "affirmer que deux coins opposés existent\n"
            "affirmer que les cases juste au-delà de chaque bord n'existent pas",
        ],
        gaps="grille = [[0, 0, 0], [0, 0, 0]]\n"
        "assert f(grille, ...)  # la première case\n"
        "assert f(grille, ...)  # la dernière\n"
        "assert not f(grille, ...)  # juste au-dessus\n"
        "assert ...  # juste en dessous\n"
        "assert ...  # juste à gauche\n"
        "assert ...  # juste à droite",
        notions=["grid"],
    ),
    _tests(
        tester_voisines,
        [lesson_02.voisines, lambda *case: lesson_02.voisines(*case)[::-1]],
        [*flawed(flawed_neighbours, NEIGHBOURHOOD, *_NEIGHBOUR_FLAWS), lesson_02.SKIPS_EMPTY],
        hints=[
            "Un coin n'a que 3 voisines : leur liste est vite écrite. Essayez deux coins opposés.",
            "Prenez une grille qui n'est pas carrée, et qui contient des cases vides.",
            "Le plan :\n"
            "prendre une grille de 2 lignes et 3 colonnes, avec des 0\n"
            "comparer les voisines triées du premier coin à la liste attendue\n"
            "faire de même pour le dernier coin",
        ],
        gaps="grille = [[1, 0, 2], [2, 1, 0]]\n"
        "assert sorted(f(grille, 0, 0)) == ...  # trois couples, dans l'ordre croissant\n"
        "assert sorted(f(grille, ...)) == ...  # le coin opposé",
        notions=["grid", "around"],
    ),
    Exercise(
        plus_longue_serie,
        cases=including(
            product([*_ROWS, []]),
            ([2, 2, 0, 2],),
            ([1, 2, 1, 0, 2, 2, 0, 1, 1],),  # two runs after the record, longer than it together
        ),
        inputs=lambda pick: (pick.choices(CITY, k=pick.randint(0, 9)),),
        hints=[
            "Dans `serie_suspecte`, à quel moment `record` change-t-il ? Et si ce moment "
            "n'arrive pas ?",
            "Une série peut se terminer sur une case vide, ou bien au bout de la ligne.",
            "Le plan :\n"
            "pour chaque case :\n"
            "    si elle est occupée, allonger la série ; sinon, repartir de 0\n"
            "    dans les deux cas, mettre le record à jour",
        ],
        gaps="record = 0\n"
        "longueur = 0\n"
        "for case in ligne:\n"
        "    if case != 0:\n"
        "        longueur += 1\n"
        "    else:\n"
        "        longueur = ...\n"
        "    if ...:  # le record est battu\n"
        "        record = ...\n"
        "return record",
        mistakes=[
            *flawed(_run, _RUNS),
            Mistake(
                "compte toutes les cases occupées",
                "Une case vide interrompt la série : la suivante repart de zéro.",
                lambda ligne: sum(map(bool, ligne)),
            ),
        ],
    ),
    _tests(
        tester_ressemblance,
        [lesson_02.ressemblance],
        flawed(lesson_02.flawed_likeness, lesson_02.RATIO | NEIGHBOURHOOD, *_LIKENESS_FLAWS),
        hints=[
            "Chaque phrase de la spécification mérite un test, même celle du cas particulier.",
            "Demandez aussi une couleur qui n'est pas celle de la case (i, j).",
            "Le plan :\n"
            "tester un agent qui a une case vide et des voisins des deux couleurs\n"
            "tester l'autre couleur, là où elle donne un autre résultat\n"
            "tester un agent sans voisin",
        ],
        gaps="grille = [[1, 1], [2, 0]]\n"
        "assert f(grille, 0, 0, 1) == ...\n"
        "assert f(grille, 1, 0, 1) == ...  # un rouge visite le logement du vert\n"
        "assert f(...) == 0  # aucun voisin",
        points=0.5,
        bonus=True,
        notions=["grid", "likeness"],
    ),
    _tests(
        tester_generation,
        [lesson_07.generation_suivante],
        [
            *flawed(lesson_07.misplayed_step, STEP_MISTAKES, *_STEP_FLAWS),
            *flawed(lesson_07.miscounted_step, NEIGHBOURHOOD, "centre"),
            lesson_07.JOINS_EDGES,
        ],
        hints=[
            "Un motif stable ne prouve pas grand-chose : prenez-en un qui change.",
            "Alignez 3 cellules contre un bord, dans une grille qui n'est pas carrée.",
            "Le plan :\n"
            "écrire une grille de 3 lignes et 4 colonnes, avec 3 cellules contre le bord du haut\n"
            "calculer à la main la génération suivante\n"
            "la comparer au résultat de f",
        ],
        gaps="avant = [[0, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]]\n"
        "ensuite = ...  # à calculer à la main\n"
        "assert ...",
        points=0.5,
        bonus=True,
        notions=["grid", "life", "around"],
    ),
]
