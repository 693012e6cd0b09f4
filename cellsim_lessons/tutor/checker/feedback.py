"""A verdict, as the pupil reads it."""

from collections.abc import Iterator

from ...common.french import plural
from ...common.message import NEUTRAL, RIGHT, WRONG, Aside, Block, Code, Message, error_blocks
from .check import Verdict
from .failing_case import call_text, exhibits
from .fault import Flaw

# A saved notebook keeps this mark with each right verdict, and marking reads it there.
PASSED = "<!--passed:{}-->"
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
            blocks = [*_explanation(verdict), *_failing_case(verdict)]
            how = f" : elle {verdict.mistake.name}" if verdict.mistake else ""
            super().__init__(WRONG, f"✗ {name} n'est pas encore juste{how}.", blocks)

    def __bool__(self) -> bool:
        return self.reussi

    def _repr_html_(self) -> str:
        return self._mark + super()._repr_html_()


def _explanation(verdict: Verdict) -> Iterator[Block]:
    fault, named = verdict.fault, verdict.mistake.explanation if verdict.mistake else ""
    suspects, shown = verdict.finding.suspects, ""
    if fault and (error := fault.call.error):
        # The only lines to have a number are those to look at.
        elsewhere = suspects and error.source not in (suspect.source for suspect in suspects)
        yield from error_blocks(error, named, "Python s'arrête ici" if elsewhere else "")
        shown = error.source
    elif fault and isinstance(fault.complaint, str):
        yield f"{fault.complaint} {named}".strip()
    elif named or not suspects:
        yield named or "Refaites l'essai à la main, puis suivez votre code ligne à ligne."
    for suspect in suspects:
        yield suspect.told(verdict.exercise.name)
        if suspect.source != shown:
            yield Code(suspect.source)
    if verdict.almost:
        yield Aside("Une petite retouche suffit pour réussir tous les essais.")


def _failing_case(verdict: Verdict) -> Iterator[Block]:
    if not verdict.fault:
        return
    if verdict.fault.flaw is Flaw.MANNER and verdict.fault.call.turns >= _MANY_TURNS:
        turns = plural(verdict.fault.call.turns, "tour de boucle", "tours de boucle")
        yield Aside(f"Le résultat est exact, mais cet essai demande environ {turns} :")
        yield Code(call_text(verdict.exercise, verdict.fault))
        return
    if verdict.fault.flaw is Flaw.DRAWS:
        yield Aside(f"Le défaut apparaît en répétant {verdict.exercise.draws} fois cet appel :")
    elif verdict.fault.rank >= len(verdict.exercise.cases) - verdict.exercise.secret:
        yield Aside("Les essais visibles réussissent, mais cet essai secret échoue :")
    else:
        yield Aside("Le plus petit essai qui échoue :")
    yield Code(call_text(verdict.exercise, verdict.fault))
    yield from exhibits(verdict.exercise, verdict.fault)
    if verdict.lent:
        *first, last = (f"`{name}`" for name in verdict.lent)
        names = f"{', de '.join(first)} et de {last}" if first else last
        yield Aside(
            f"L'essai utilise la version du cours de {names} : "
            f"seule `{verdict.exercise.name}` est en cause."
        )
