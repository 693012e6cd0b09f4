"""In the child: runs one cell of a teacher's tests among a copy's names."""

import builtins
from collections.abc import Collection, Set

from ...tutor.checker.chance import seeded
from ...tutor.checker.loans import barred
from ...tutor.checker.model import Exercise, Kit
from ...tutor.checker.observe import nothing
from ...tutor.checker.watch import watching
from ...tutor.guard import Guarded
from ...tutor.guard.walk import reach
from ...tutor.notebook.statements import read_code
from ...tutor.testing import steps
from ...tutor.testing.answers import refusal
from ...tutor.testing.steps import Names, Outcome, Step
from ..graded_cell import GradedCell

# A test may answer `input` in the user's place, by patching it.
_REPLACED = {"input": lambda *prompt: builtins.input(*prompt)}


def tested(
    cell: GradedCell, names: Names, own: Set[str], kit: Kit, allowed: Collection[str]
) -> Outcome:
    """Leaves the names as they were. `own` holds those of the pupil's helpers and imports.

    `allowed` names what the subject offers of the course.
    """
    if refused := refusal(cell.subjects, names, cell.forbidden, cell.exempt):
        return refused
    found = [*steps.examples_in(cell.docstrings), *steps.steps_in(cell.code)]
    sources = [*cell.setup, *(step.source for step in found)]
    taken = {name for text in sources for one in read_code(text).statements for name in one.binds}
    # Tests share the notebook's names, so as to change a constant. They must not break a helper.
    is_apart = bool(taken & own & reach([names.get(name) for name in cell.subjects]).names.keys())
    with steps.restored(names), seeded(), watching(kit, allowed) as watch:
        theirs = dict(names) if is_apart else names
        for source in cell.setup:  # if one fails, so will the test that needs it
            steps.attempt(Step(source), theirs, _REPLACED)
        names.update({name: value for name, value in theirs.items() if name not in own})
        outcome = steps.run(found, theirs, _REPLACED)
    if borrowed := watch.borrowed or _engine(cell, names, kit, allowed):
        why = f"Elle confie le travail à `{borrowed}`, du cours. Ici, c'est à vous de le faire."
        return Outcome(mistake="emprunte la version du cours", explanation=why)
    return outcome


def _engine(cell: GradedCell, names: Names, kit: Kit, allowed: Collection[str]) -> str:
    """One of the kit's, which the answer names and the subject does not."""
    exercise = Exercise(nothing, (), (), kit=kit, may_use=tuple(allowed))
    answers = (names.get(name) for name in cell.subjects)
    found = (barred(exercise, Guarded(answer), ()) for answer in answers if callable(answer))
    return next(filter(None, found), "")
