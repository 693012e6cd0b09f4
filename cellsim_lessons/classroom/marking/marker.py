"""The way into marking: from a sheet and a copy's cells to plain results."""

import ast
import os
import re
import tempfile
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import Self

from ...tutor.checker.check import Verdict, check
from ...tutor.checker.model import Exercise
from ...tutor.notebook.reading import NotebookCell
from ...tutor.notebook.statements import Step
from .. import sheets
from ..sheets import Sheet
from . import doubts
from .presentation import Excerpt, fit_to_show, presented
from .questions import open_answers
from .replay import Attempt, Replay, failed
from .results import MarkedCopy, MarkedExercise
from .runner import TURN, Runner
from .script import Script
from .wire import Moment

_MAX_WORKERS = 8


def workers() -> int:
    """How many copies to mark at once: one per core, up to a point, as each takes a process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS)


class Marker:
    """Marks copies while entered, from any number of threads."""

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(prefix="cellsim-", ignore_cleanup_errors=True)
        self._cancelled = threading.Event()
        return self

    def __exit__(self, *error: object) -> None:
        self.cancel()
        self._scratch.cleanup()

    def cancel(self) -> None:
        """The copies under way stop with a KeyboardInterrupt."""
        self._cancelled.set()

    def mark(self, sheet: Sheet, cells: Sequence[NotebookCell]) -> MarkedCopy:
        """A ValueError is a reason, without a capital. An OSError is no fault of the copy's."""
        with closing(Runner(self._scratch.name, self._cancelled)) as child, TURN:
            try:
                return _marked(sheet, cells, child)
            except OSError:
                raise
            except Exception as error:  # no copy, however strange, may stop the others
                raise ValueError(str(error)[:100] or type(error).__name__) from error


def _marked(sheet: Sheet, cells: Sequence[NotebookCell], child: Runner) -> MarkedCopy:
    handed = _handed(sheet)
    script = Script(cells, handed, [item.name for item in sheet.items])
    replay = Replay(sheet, script, child)
    replay.run()
    judged = [_judged(replay, item.name) for item in sheet.items]
    exercises = [
        _exercise(item.exercise, attempt, replay, script, cells)
        for item, attempt in zip(sheet.items, judged, strict=True)
    ]
    blocked = doubts.about_blocked(replay, [*filter(None, judged)])
    return MarkedCopy(tuple(exercises), tuple(open_answers(cells, handed)), fit_to_show(blocked))


def _judged(replay: Replay, name: str) -> Attempt | None:
    """The attempt that earned the point, or else the last version as it was last checked."""
    if earned := replay.earned(name):
        return earned
    for found in reversed(replay.attempts):
        if attempts := found[name]:
            last: Attempt = attempts[-1]
            checks = [a for a in attempts if a.origin == last.origin and a.moment is Moment.CHECK]
            return checks[-1] if checks else last
    return None


def _exercise(
    exercise: Exercise,
    judged: Attempt | None,
    replay: Replay,
    script: Script,
    cells: Sequence[NotebookCell],
) -> MarkedExercise:
    name = exercise.name
    verdict, steps, found = Verdict(exercise, written=False), [], []
    if judged:
        verdict, steps = judged.verdict, _code(judged, script)
        found = [*doubts.about_versions(name, replay, judged, script)]
    elif failing := [step for step in replay.failures if step.defines(name)]:
        verdict = check(exercise, lambda _: failed(replay.failures[failing[-1]]))
        steps = failing[-1:]
    if not verdict.passed:
        found += doubts.about_a_zero(
            name, judged, "\n\n".join(s.text for s in steps), cells, script
        )
    heading = re.compile(rf"(?m)^\s*(def\s+{name}\b|{name}\s*=\s*lambda\b)")
    unreadable = [
        (cell.source, cell.error)
        for cell in script.mended
        if cell.error and heading.search(cell.source)
        if not judged or cell.number >= judged.origin.cell + verdict.passed
    ]
    excerpts = [Excerpt(step.text, step.first_line) for step in steps]
    return presented(verdict, excerpts, unreadable[-1] if unreadable else None, found)


def _code(judged: Attempt, script: Script) -> list[Step]:
    """The pupil's helpers and data, what fills that data, and then the function."""
    origins = {step for step in judged.reached.values() if script.is_own(step)}
    data = {name for step in origins if isinstance(step.node, ast.Assign) for name in step.binds}
    filling = {
        step
        for step in script.own
        if step.reads & data and step.cell <= judged.origin.cell
        if not isinstance(step.node, ast.FunctionDef)
    }
    others = sorted((origins | filling) - {judged.origin}, key=lambda s: (s.cell, s.first_line))
    return [*others, judged.origin]


def _handed(sheet: Sheet) -> list[NotebookCell]:
    """The cells of the lessons that the sheet draws on."""
    lessons = dict.fromkeys(item.exercise.lesson for item in sheet.items)
    return [cell for lesson in lessons if lesson for cell in sheets.lesson_cells(lesson)]
