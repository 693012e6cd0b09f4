"""A verdict, as the pupil reads it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...common.french import number, plural
from ...common.message import (
    NEUTRAL,
    RIGHT,
    WRONG,
    Aside,
    Block,
    Code,
    Folded,
    Message,
    error_blocks,
)
from .check import Verdict
from .error_map import error_map
from .failing_case import call_text, exhibits
from .fault import Fault, Flaw
from .model import Exercise
from .quotation import quotations

# A saved notebook keeps this mark with each right verdict, and marking reads it there.
PASSED = "<!--passed:{}-->"
_NO_CASE = (
    "Le fichier du cours qui accompagne ce notebook ne fait que la prêter. Pour la vérifier, il "
    "faut celui qui a été distribué avec sa leçon."
)
_MANY_TURNS = 20  # with fewer loop turns, their number is not worth telling


class Feedback(Message):
    """Le résultat d'une vérification : `reussi` dit si la fonction est juste."""

    _mark = ""

    def __init__(self, verdict: Verdict) -> None:
        self.reussi = verdict.passed
        exercise, name = verdict.exercise, f"`{verdict.exercise.name}`"
        if not verdict.written:
            super().__init__(
                NEUTRAL,
                f"{name} n'est pas encore écrite. Remplacez les `...` par votre code, puis "
                "exécutez sa cellule.",
            )
        elif not exercise.cases:
            headline = f"{name} ne peut pas être vérifiée : il n'y a ici aucun essai pour elle."
            super().__init__(NEUTRAL, headline, [_NO_CASE])
        elif verdict.gaps:
            headline = f"{name} n'est pas encore écrite en entier : il reste des `...` à remplacer."
            super().__init__(NEUTRAL, headline, [Code("\n".join(verdict.gaps))])
        elif verdict.passed and exercise.unseen:
            tries = plural(len(exercise.cases), "essai visible", "essais visibles")
            more = (
                "À la correction, d'autres essais seront faits, qui comptent dans la note. "
                "Relisez l'énoncé, et essayez vous-même d'autres cas."
            )
            super().__init__(RIGHT, f"✓ {name} réussit {tries} sur {len(exercise.cases)}.", [more])
        elif verdict.passed:
            tries = plural(len(exercise.cases) * exercise.draws, "essai réussi", "essais réussis")
            super().__init__(RIGHT, f"✓ {name} est juste : {tries}.")
            self._mark = PASSED.format(exercise.name)
        elif exercise.judge_all and (fault := verdict.fault):
            error = error_blocks(fault.call.error) if fault.call.error else ()
            headline = f"✗ {name} n'est pas encore juste."
            super().__init__(WRONG, headline, [str(fault.complaint), *error])
        else:
            faults = verdict.faults
            blocks = [*_explanation(verdict), *_failing_case(verdict, faults)]
            blocks += _other_cases(verdict, faults)
            how = f" : elle {verdict.mistake.name}" if verdict.mistake else ""
            super().__init__(WRONG, f"✗ {name} n'est pas encore juste{how}.", blocks)

    def __bool__(self) -> bool:
        return self.reussi

    def _repr_html_(self) -> str:
        return self._mark + super()._repr_html_()


def _explanation(verdict: Verdict) -> Iterator[Block]:
    """Why it fails and where, as far as that is known."""
    fault, named = verdict.fault, verdict.mistake.explanation if verdict.mistake else ""
    places = verdict.places
    if fault and (error := fault.call.error):
        if any((place.line, place.source) == (error.line, error.source) for place in places):
            error = replace(error, source="")  # it is quoted below
        # The only lines to have a number are those to look at.
        yield from error_blocks(error, named, "Python s'arrête ici" if places else "")
    elif fault and isinstance(fault.complaint, str):
        yield f"{fault.complaint} {named}".strip()
    elif named:
        yield named
    if crash := verdict.later_crash:
        yield from error_blocks(crash, f"Sur un autre essai, Python s'arrête. {crash.explanation}")
    yield from verdict.oversights
    yield from quotations(verdict.exercise.name, places)
    if places and not verdict.facts and (more := verdict.finding.unshown):
        yield f"Il y a encore {plural(more, 'autre ligne', 'autres lignes')} à retoucher."
    elif verdict.almost and places:
        yield "Une petite retouche suffit pour réussir tous les essais."
    elif places and not verdict.facts and not verdict.finding.edits:
        yield "Une retouche à cet endroit fait réussir d'autres essais, mais pas tous."


def _failing_case(verdict: Verdict, faults: Sequence[Fault | None]) -> Iterator[Block]:
    exercise, fault = verdict.exercise, verdict.fault
    if not fault:
        return
    if fault.flaw is Flaw.MANNER and fault.call.turns >= _MANY_TURNS:
        turns = plural(fault.call.turns, "tour de boucle", "tours de boucle")
        yield Aside(f"Le résultat est exact, mais cet essai demande environ {turns} :")
        yield Code(call_text(exercise, fault))
        return
    if fault.flaw is Flaw.DRAWS:
        yield Aside(f"Le défaut apparaît en répétant {number(exercise.draws)} fois cet appel :")
    elif fault.rank >= len(exercise.cases) - exercise.secret:
        yield Aside("Les essais visibles réussissent, mais cet essai secret échoue :")
    else:
        yield Aside(f"{_score(exercise, faults)}Le plus petit essai qui échoue :")
    yield Code(call_text(exercise, fault))
    yield from exhibits(exercise, fault)


def _score(exercise: Exercise, faults: Sequence[Fault | None]) -> str:
    """Nothing if some cases were not tried, or if each of them is many draws."""
    if len(faults) < len(exercise.cases) or exercise.draws > 1:
        return ""
    passed = plural(faults.count(None), "essai réussi", "essais réussis")
    return f"{passed} sur {number(len(faults))}. "


def _other_cases(verdict: Verdict, faults: Sequence[Fault | None]) -> Iterator[Block]:
    """The map stays in view only when nothing else says where to look."""
    exercise, fault = verdict.exercise, verdict.fault
    if not fault:
        return
    cells = [] if exercise.exam else error_map(exercise, faults)
    if not (verdict.mistake or verdict.places or verdict.oversights or fault.call.error):
        yield from cells
    elif cells:
        yield Folded("Les cases où elle se trompe", cells, cells)
    if verdict.lent:
        loans = [_loans(verdict.lent)]
        yield Folded("Les fonctions prêtées pour l'essai", loans, loans)


def _loans(lent: Sequence[str]) -> Block:
    *first, last = (f"`{name}`" for name in lent)
    names = f"{', de '.join(first)} et de {last}" if first else last
    return Aside(f"Pour ne juger que cette fonction, l'essai prend la version du cours de {names}.")
