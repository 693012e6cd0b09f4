"""Runs one call under the guard, and keeps its steps."""

import re
import traceback
from collections.abc import Mapping, Sequence
from types import FrameType

from ...common.errors import PupilError
from ...common.french import plural
from ..checker.model import Case, Function
from ..checker.observe import SECONDS_PER_CALL
from ..checker.values import plain
from ..guard import Guarded
from .accesses import short
from .boards import Variable, shape_of
from .probes import with_probes
from .recorder import Recorder, Step, is_step_frame, recording


def replay(function: Function, arguments: Case, replace: Mapping[str, object]) -> list[Step]:
    """The first steps and, however long the call, its last one."""
    guarded = Guarded(function, SECONDS_PER_CALL, replace, with_probes)
    failure = None
    with recording() as recorder:
        try:
            value = guarded(*arguments)
        except PupilError as error:
            failure = error
    if not recorder.root:
        raise failure or ValueError(
            "Aucune ligne à montrer : le code de cette fonction est introuvable, ou n'a pas été "
            "exécuté. Exécutez à nouveau la cellule ou le fichier qui la définit avec def."
        )
    skipped = []
    if recorder.skipped:
        recorder.forget_state()
        count = plural(recorder.skipped, "étape est passée", "étapes sont passées")
        skipped = [f"L'appel est trop long pour être montré en entier : {count}."]
    if failure:
        last = _failed(recorder, recorder.root, failure)
    elif recorder.has_return or value is not None:
        last = recorder.step(recorder.root, recorder.last_lines)
        last = told(last, "La fonction renvoie", "résultat", plain(value))
    else:
        last = recorder.step(recorder.root, recorder.last_lines)
        last = noted(last, ["La fonction se termine sans `return` : elle renvoie `None`."])
    return [*recorder.steps, last._replace(notes=[*skipped, *last.notes])]


def noted(step: Step, notes: Sequence[str]) -> Step:
    return step._replace(notes=[*step.notes, *filter(None, notes)])


def told(step: Step, opening: str, name: str, value: object) -> Step:
    """`step` with a sentence on a plain value, which is also drawn if it can be."""
    step = noted(step, [f"{opening} `{short(value, 120)}`."])
    if not shape_of(value):
        return step
    return step._replace(variables=[*step.variables, Variable(name, value, short(value, 200))])


def _failed(recorder: Recorder, root: FrameType, error: PupilError) -> Step:
    """At the line that the guard names, in the innermost call that stands there."""
    cause = error.__context__
    crossed = [*traceback.walk_tb(cause.__traceback__ if cause else None)]
    frames = [frame for frame, _ in crossed if is_step_frame(frame)] or [root]
    line = int(named[1]) if (named := re.match(r"Ligne (\d+)", error.place)) else root.f_lineno
    there = [
        frame
        for frame in frames
        if line in (number for _, _, number in frame.f_code.co_lines())
        and frame.f_code.co_qualname.partition(".<locals>")[0] in (*error.place.split(), "<lambda>")
    ]
    if not there:  # in a function whose source is lost
        line = frames[-1].f_lineno
    values = error.values and f"À ce moment, {error.values}"
    step = recorder.step((there or frames)[-1], (line, line))
    return noted(step, [f"✗ {error.explanation}", values])
