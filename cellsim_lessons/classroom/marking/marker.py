"""The way into marking: from a sheet and a copy's cells to plain results."""

import ast
import os
import tempfile
import threading
from contextlib import closing
from typing import Self

from ...tutor.assignment import Assignment
from ...tutor.checker.check import Verdict, check
from ...tutor.course import Course
from ...tutor.notebook.document import Notebook
from ...tutor.notebook.needs import needed
from ...tutor.notebook.statements import Statement, headings
from .. import sheets
from ..graded_cell import GradedCell
from ..sheets import Sheet
from . import doubts
from .confinement.refusals import PROGRAM
from .graded import Grading
from .presentation import Excerpt, fit_to_show, presented, presented_tests
from .questions import open_answers
from .replay import Attempt, Replay, failed
from .results import Doubt, MarkedCopy, MarkedExercise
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

    def __init__(self, course: Course) -> None:
        self.course = course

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

    def mark(self, sheet: Sheet, copy: Notebook) -> MarkedCopy:
        """Raises a ValueError if the copy cannot be marked, and an OSError if no copy can."""
        with closing(Runner(self.course, self._scratch.name, self._cancelled)) as child, TURN:
            try:
                return _marked(self.course, sheet, copy, child)
            except OSError:
                raise
            except Exception as error:  # no copy, however strange, may stop the others
                cause = str(error)[:100] or type(error).__name__
                refused = [doubt.reason for doubt in doubts.about_refusals(child.refusals)]
                raise ValueError(", ".join([cause, *refused])) from error


def _marked(course: Course, sheet: Sheet, copy: Notebook, child: Runner) -> MarkedCopy:
    handed = _handed(course, sheet)
    script = Script(course, copy, handed, sheet.to_write)
    replay, grading = Replay(sheet, script, child), Grading(sheet, script, child)
    replay.run()
    grading.run()
    judged = {one.name: _judged(replay, one.name) for one in sheet.checked}
    exercises = [
        _graded(one, grading, script, copy)
        if isinstance(one, GradedCell)
        else _exercise(one, judged[one.name], replay, script, copy)
        for one in sheet.assignments
    ]
    blocked = doubts.about_blocked(replay, [*filter(None, judged.values())])
    answers = open_answers(copy, handed, sheet)
    # A lesson may itself run a program, as one does to try the pupil's script.
    theirs = [r for r in child.refusals if r.act != PROGRAM or not script.was_handed_line(r.line)]
    refused = fit_to_show(doubts.about_refusals(theirs))
    return MarkedCopy(tuple(exercises), tuple(answers), refused + fit_to_show(blocked))


def _graded(cell: GradedCell, grading: Grading, script: Script, copy: Notebook) -> MarkedExercise:
    outcome, answers = grading.outcomes.get(cell), grading.answers(cell)
    helpers = needed([one for one in script.own if one.defined], cell.subjects)
    statements = [one for one in script.own if one in answers or one in helpers]
    code = "\n\n".join(statement.text for statement in statements)
    found: list[Doubt] = []
    unreadable = None
    if not outcome or not outcome.is_right:
        found += doubts.about_slowness(cell.name, outcome.error if outcome else None, code)
        if outcome and grading.changes_its_data(cell):
            found.append(Doubt(f"{cell.name} vient de données que l'élève a modifiées", code))
        for name in cell.subjects:
            found += doubts.about_a_zero(
                name, code, copy, script, {one.defined for one in statements}
            )
        for one in script.mended:
            if one.error and headings(one.source).intersection(cell.subjects):
                unreadable = one.source, one.error
    excerpts = [Excerpt(statement.text, statement.first_line) for statement in statements]
    return presented_tests(cell, outcome, excerpts if answers else [], unreadable, found)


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
    assignment: Assignment,
    judged: Attempt | None,
    replay: Replay,
    script: Script,
    copy: Notebook,
) -> MarkedExercise:
    exercise, name = assignment.exercise, assignment.name
    verdict, statements, found = Verdict(exercise, written=False), [], []
    if judged:
        verdict, statements = judged.verdict, _code(judged, script)
        found = [*doubts.about_versions(name, replay, judged, script)]
    elif failing := [statement for statement in replay.failures if statement.defines(name)]:
        verdict = check(exercise, lambda _: failed(replay.failures[failing[-1]]))
        statements = failing[-1:]
    if not verdict.passed:
        code = "\n\n".join(statement.text for statement in statements)
        found += doubts.about_time(verdict, code)
        found += doubts.about_a_refused_function(verdict, code)
        found += doubts.about_a_zero(name, code, copy, script, judged.reached if judged else ())
    first = 0  # a broken cell is shown unless a later one, or a right answer in it, was judged
    if judged:
        first = judged.origin.cell + 1 if verdict.passed else judged.origin.cell
    unreadable = [
        (cell.source, cell.error)
        for cell in script.mended
        if cell.error and name in headings(cell.source)
        if cell.number >= first
    ]
    excerpts = [Excerpt(statement.text, statement.first_line) for statement in statements]
    marked = presented(verdict, excerpts, unreadable[-1] if unreadable else None, found)
    written = [
        s for s in statements if s.text not in assignment.starter and not script.was_handed(s)
    ]
    return marked._replace(is_as_handed=not unreadable and (bool(verdict.gaps) or not written))


def _code(judged: Attempt, script: Script) -> list[Statement]:
    """The pupil's helpers and data, what fills that data, and then the function."""
    origins = {statement for statement in judged.reached.values() if script.is_own(statement)}
    data = {
        name
        for statement in origins
        if isinstance(statement.node, ast.Assign)
        for name in statement.binds
    }
    filling = {
        statement
        for statement in script.own
        if statement.reads & data and statement.cell <= judged.origin.cell
        if not isinstance(statement.node, ast.FunctionDef)
    }
    others = sorted((origins | filling) - {judged.origin}, key=lambda s: (s.cell, s.first_line))
    return [*others, judged.origin]


def _handed(course: Course, sheet: Sheet) -> Notebook:
    """The cells of the lessons that the sheet draws on, and then its own."""
    lessons = dict.fromkeys(assignment.exercise.lesson for assignment in sheet.checked)
    notebooks = [sheets.pupils_notebook(course, lesson) for lesson in lessons if lesson]
    return Notebook([cell for notebook in (*notebooks, sheet.handed) for cell in notebook.cells])
