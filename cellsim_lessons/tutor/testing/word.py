"""`bilan_des_tests`, which ends each cell of a teacher's tests. Python reaches it if they pass."""

import linecache
import sys
from collections.abc import Mapping, Sequence

from ...common.errors import fail_under_test, plain_errors
from ...common.french import brief
from ...common.message import NEUTRAL, RIGHT, WRONG, Message
from ..checker import forbidden
from ..words import callers_names
from . import steps
from .answers import failure, functions_in, listed, refusal, stubs_among
from .steps import Names

_MORE = (
    "À la correction, d'autres tests seront faits, qui comptent dans la note. Relisez l'énoncé, "
    "et essayez vous-même d'autres cas."
)


@plain_errors
def bilan_des_tests(
    *noms: str,
    exemples: bool = False,
    caches: bool = False,
    interdits: Sequence[str] = (),
    fournies: Sequence[str] = (),
) -> Message:
    """Termine une cellule de tests, et dit s'ils réussissent. Gardez cette ligne telle quelle.

    Avec exemples=True, les exemples des docstrings sont essayés aussi.
    """
    if not noms or not all(isinstance(name, str) for name in noms):
        raise ValueError(f"Il faut des noms entre guillemets, pas {brief(noms)}.")
    names, cell = callers_names(), sys._getframe(2).f_code.co_filename
    if notice := unwritten_notice(noms, names):
        return notice.show()
    if missing := [name for name in noms if name not in names]:
        headline = f"Python ne connaît pas encore {listed(missing)} : exécutez sa cellule."
        return Message(NEUTRAL, headline).show()
    examples = steps.examples_in(_docstrings(noms, names)) if exemples else []
    with steps.restored(names):
        words = forbidden.checked(interdits)
        outcome = refusal(noms, names, words, fournies) or steps.run(examples, names)
    if not outcome.is_right:
        what = f"la réponse {outcome.mistake}" if outcome.mistake else "un exemple échoue"
        wrong = Message(WRONG, f"✗ {listed(noms)} : {what}.", [*failure(outcome)])
        fail_under_test(wrong)
        return wrong.show()
    above = steps.steps_in("".join(linecache.getlines(cell)))
    if not outcome.checks and not any(step.counts for step in above):
        headline = f"{listed(noms)} : cette cellule n'a aucun test visible."
        return Message(NEUTRAL, headline, [_MORE] if caches else []).show()
    headline = f"✓ {listed(noms)} : les tests de cette cellule réussissent."
    return Message(RIGHT, headline, [_MORE] if caches else []).show()


def unwritten_notice(subjects: Sequence[str], names: Mapping[str, object]) -> Message | None:
    if not (stubs := stubs_among(subjects, names)):
        return None
    advice = "Remplacez les `...` par votre code, puis exécutez sa cellule."
    return Message(NEUTRAL, f"`{stubs[0]}` n'est pas encore écrite. {advice}")


def _docstrings(subjects: Sequence[str], names: Names) -> list[str]:
    answers = [names[name] for name in subjects]
    classes = [answer for answer in answers if isinstance(answer, type)]
    functions = [function for answer in answers for function in functions_in(answer)]
    return [one.__doc__ for one in (*classes, *functions) if one.__doc__]
