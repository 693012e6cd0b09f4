"""The way into marking: from a sheet and a copy's cells to plain results."""

import os
import tempfile
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import Self

from .. import sheets
from ..reading import NotebookCell
from ..sheets import Sheet
from .grade import TURN, grade
from .presentation import Excerpt, presented
from .questions import open_answers
from .results import Doubt, MarkedCopy
from .runner import Runner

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
        with closing(Runner(self._scratch.name, self._cancelled)) as runner, TURN:
            marked, doubts = grade(sheet, cells, runner)
            exercises = [
                presented(
                    one.verdict,
                    [Excerpt(s.text, s.node.lineno) for s in one.code if s.cell and not s.loan],
                    (one.broken.source, one.broken.error) if one.broken else None,
                    (),
                )
                for one in marked
            ]
            questions = open_answers(cells, _handed(sheet))
        return MarkedCopy(tuple(exercises), tuple(questions), tuple(map(Doubt, doubts)))


def _handed(sheet: Sheet) -> list[NotebookCell]:
    """The cells of the lessons that the sheet draws on."""
    lessons = dict.fromkeys(item.exercise.lesson for item in sheet.items)
    return [cell for lesson in lessons if lesson for cell in sheets.lesson_cells(lesson)]
