"""Names the mistake behind a fault, when the evidence is there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..guard import Guarded
from ..guard.explain import ENDLESS
from .judge import Fault, Flaw, altered, arguments, expected, fault_in
from .model import Call, Exercise, Function, Mistake
from .observe import record
from .slips import UNUSED, Slip, named
from .values import is_grid, same

ByCase = Sequence[Sequence[Call]]
_SECONDS_PER_EXAMPLE = 0.5

LOOPS = Mistake("ne s'arrête pas", "")
DIVIDES_BY_ZERO = Mistake("divise par zéro", "")
PRINTS = Mistake(
    "affiche au lieu de renvoyer",
    "`print` montre une valeur à l'écran, mais le reste du programme ne la reçoit pas. "
    "C'est `return` qui la transmet.",
)
RETURNS_NOTHING = Mistake(
    "ne renvoie rien", "Sans `return`, une fonction renvoie `None` et son résultat est perdu."
)
MISSES_A_RETURN = Mistake(
    "ne renvoie rien dans certains cas",
    "Suivez votre code sur ce cas : il arrive au bout sans rencontrer de `return`.",
)
ALTERS = Mistake(
    "modifie son argument",
    "Celui qui l'appelle doit retrouver ses données intactes. Attention : `b = a` ne copie "
    "rien, et `a.copy()` ou `a[:]` ne copient pas les lignes d'une liste de listes.",
)
COPIES = Mistake(
    "renvoie une copie au lieu de modifier son argument",
    "Ici, l'énoncé demande de changer directement ce que la fonction reçoit.",
)
SHARES_ROWS = Mistake(
    "répète plusieurs fois la même ligne",
    "`[[0] * n] * n` ne fabrique qu'une ligne, vue n fois : changer une case change toute sa "
    "colonne. Chaque ligne doit être une nouvelle liste.",
)
TRANSPOSES = Mistake(
    "échange les lignes et les colonnes",
    "Dans `grille[i][j]`, `i` est le numéro de la ligne et `j` celui de la colonne.",
)
INVERTS = Mistake("répond le contraire", "Elle dit vrai quand il faut dire faux, et inversement.")
PERCENT = Mistake("renvoie un pourcentage", "On attend une part entre 0 et 1 : 0.5, et non 50.")
ROUNDS = Mistake(
    "arrondit son résultat", "Renvoyez la valeur exacte : on n'arrondit qu'à l'affichage."
)
TEXT = Mistake(
    "renvoie un texte",
    'Entre guillemets, `"True"` ou `"3"` sont des textes : on attend la valeur elle-même.',
)
CONSTANT = Mistake(
    "renvoie toujours la même valeur",
    "Son résultat ne dépend pas de ses arguments. Un `return` est-il atteint trop tôt, ou une "
    "condition toujours vraie, ou toujours fausse ?",
)


def diagnose(
    exercise: Exercise, by_case: ByCase, fault: Fault, slip: Slip | None
) -> Mistake | None:
    read = named(slip, fault.call.error)
    if read and slip and slip[0] != UNUSED:  # an unused parameter is more often a symptom
        return read
    if isinstance(fault.complaint, Mistake):
        return fault.complaint
    found = _classic(exercise, by_case, fault) or next(_general(exercise, by_case, fault), None)
    return (read or found) if found in (None, CONSTANT) else found


def _classic(exercise: Exercise, by_case: ByCase, fault: Fault) -> Mistake | None:
    """The mistake whose example fails here in the same way, and agrees best elsewhere."""
    if exercise.draws > 1 and fault.flaw is not Flaw.ERROR:
        return None
    partial = None
    for mistake in exercise.mistakes:
        for example in mistake.examples:
            here = _calls(exercise, example, fault.rank)
            if not _alike(exercise, here[-1], fault.call):
                continue
            twin = fault_in(exercise, fault.rank, here)
            if not twin or twin.flaw is not fault.flaw:
                continue
            pairs = [
                (_calls(exercise, example, rank)[-1], calls[-1])
                for rank, calls in enumerate(by_case)
            ]
            if all(_alike(exercise, *pair) for pair in pairs):
                return mistake
            # A second mistake may crash other cases, or spoil the values that this one spares.
            if error := fault.call.error:
                telling = [(a, b) for a, b in pairs if b.error and b.error.kind == error.kind]
            else:
                telling = [(a, b) for a, b in pairs if not a.error and not b.error]
            if (error or len(telling) > 2) and all(_alike(exercise, *pair) for pair in telling):
                partial = partial or mistake
    return partial


@lru_cache(maxsize=512)
def _guarded(example: Function) -> Guarded:
    return Guarded(example, _SECONDS_PER_EXAMPLE)


@lru_cache(maxsize=20_000)
def _calls(exercise: Exercise, example: Function, rank: int) -> list[Call]:
    return record(_guarded(example), [exercise.cases[rank]], min(exercise.draws, 30))[0]


def _alike(exercise: Exercise, a: Call, b: Call) -> bool:
    if a.error and b.error and a.error.kind == b.error.kind:
        # A ValueError has too many causes for its kind alone to be evidence.
        return a.error.kind != "ValueError" or a.error.explanation == b.error.explanation
    if a.error or b.error:
        return False
    if exercise.draws > 1:
        return True
    if not exercise.in_place and (a.shallow_copy != b.shallow_copy or not same(a.after, b.after)):
        return False
    if exercise.in_place and (a.value is None or a.value == a.after[0]):
        return same(a.after[0], b.after[0])
    return same(a.value, b.value, exercise.unordered) and (
        not exercise.in_place or same(a.after[0], b.after[0])
    )


def _general(exercise: Exercise, by_case: ByCase, fault: Fault) -> Iterator[Mistake]:
    """Mistakes that any exercise can meet, the most telling first."""
    call, model = fault.call, expected(exercise, fault.rank)
    case = arguments(exercise)[fault.rank]
    if call.error:
        if call.error.kind == ENDLESS:
            yield LOOPS
        if call.error.kind == "ZeroDivisionError":
            yield DIVIDES_BY_ZERO
        return
    returned = [(k, calls[0].value) for k, calls in enumerate(by_case) if not calls[0].error]
    if altered(exercise, case, call) is not None:
        yield ALTERS
    if fault.flaw is Flaw.EFFECT and same(model.after[0], call.value):
        yield COPIES
    if call.value is None and model.value is not None and fault.flaw is not Flaw.EFFECT:
        if any(value is not None for _, value in returned):
            yield MISSES_A_RETURN
        yield PRINTS if call.printed.strip() else RETURNS_NOTHING
    if call.shared_rows:
        yield SHARES_ROWS
    if fault.flaw is not Flaw.VALUE:
        return
    if isinstance(call.value, str) and isinstance(model.value, int | float):
        yield TEXT
    pairs = [(expected(exercise, k).value, value) for k, value in returned]
    if all(is_grid(a) and same(list(zip(*a, strict=True)), b) for a, b in pairs):
        yield TRANSPOSES
    varied = not all(same(model.value, a) for a, _ in pairs)
    if varied and len(pairs) > 2 and all(same(call.value, b) for _, b in pairs):
        yield CONSTANT
    yield from _numeric(pairs)


def _numeric(pairs: Sequence[tuple[Any, Any]]) -> Iterator[Mistake]:
    if not all(isinstance(a, int | float) for a, _ in pairs):
        return
    if all(isinstance(a, bool) and same(not a, b) for a, b in pairs):
        yield INVERTS
    if all(0 <= a <= 1 and same(100 * a, b) for a, b in pairs):
        yield PERCENT
    if any(all(same(round(a, digits), b) for a, b in pairs) for digits in range(1, 7)):
        yield ROUNDS
