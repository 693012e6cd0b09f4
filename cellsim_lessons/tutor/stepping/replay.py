"""Runs one call under the guard, and keeps its steps."""

import traceback
from collections.abc import Mapping
from types import FrameType

from ...common.errors import PupilError
from ...common.french import plural
from ..checker.model import Case, Function
from ..checker.values import plain
from ..guard import Guarded
from .accesses import short
from .camera import Variable, shape_of
from .probes import with_probes
from .recorder import Recorder, Step, is_probed, recording


def replay(
    function: Function, arguments: Case, replace: Mapping[str, object], work: int
) -> list[Step]:
    """The first steps and, however long the call, its last one."""
    guarded = Guarded(function, replace=replace, hook=with_probes)
    guarded.work = work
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
    before, after = [], []  # notes, around those of the last step
    if recorder.skipped:
        recorder.forget_state()
        count = plural(recorder.skipped, "étape est passée", "étapes sont passées")
        before.append(f"L'appel est trop long pour être montré en entier : {count}.")
    if failure:
        last = _failed(recorder, recorder.root, failure)
    else:
        last = recorder.step(recorder.root, recorder.last_lines)
        if recorder.has_return or value is not None:
            last = with_drawing(last, "résultat", plain(value))
            after.append(f"La fonction renvoie `{short(plain(value), 120)}`.")
        else:
            after.append("La fonction se termine sans `return` : elle renvoie `None`.")
    return [*recorder.steps, last._replace(notes=[*before, *last.notes, *after])]


def with_drawing(step: Step, name: str, value: object) -> Step:
    """`step` with a plain value among its variables, if that value can be drawn."""
    if not shape_of(value):
        return step
    return step._replace(variables=[*step.variables, Variable(name, value, short(value, 200))])


def _failed(recorder: Recorder, root: FrameType, error: PupilError) -> Step:
    """The last step: at the error's line, in the innermost call that stands there."""
    cause = error.__context__
    crossed = [*traceback.walk_tb(cause.__traceback__ if cause else None)]
    frames = [frame for frame, _ in crossed if is_probed(frame.f_code)] or [root]
    line = error.line or root.f_lineno
    there = [
        frame
        for frame in frames
        if line in (number for _, _, number in frame.f_code.co_lines())
        and frame.f_code.co_qualname.partition(".<locals>")[0] in (error.function, "<lambda>")
    ]
    if not there:  # in a function whose source is lost
        line = frames[-1].f_lineno
    values = f" À ce moment, {error.values}" if error.values else ""
    step = recorder.step((there or frames)[-1], (line, line))
    return step._replace(faults=[error.explanation + values])
