"""A sheet is what one notebook sets: a lesson, or a homework.

The line that names a homework is stored by users: it keeps its meaning in every release, and a
change takes a new format.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..tutor.assignment import Assignment, Question, assigned
from ..tutor.checker.sealed import check_format
from ..tutor.course import Course
from ..tutor.notebook.document import ID_PREFIX, LABEL, Notebook, NotebookCell
from ..tutor.notebook.reading import read_notebook
from ..tutor.notebook.statements import handed_to
from .graded_cell import GradedCell

_LABEL_FORMAT = 1


class Sheet(NamedTuple):
    name: str
    heading: str  # the notebook's first line
    assignments: tuple[Assignment | GradedCell, ...]
    questions: tuple[Question, ...] = ()  # a lesson's others are read from the copies
    # A teacher's own notebook, as the pupils got it: each cell's kind, source and tags.
    cells: tuple[tuple[str, str, tuple[str, ...]], ...] = ()

    @property
    def names(self) -> list[str]:
        return [assignment.name for assignment in self.assignments]

    @property
    def checked(self) -> list[Assignment]:
        """Those that `verifier` judges."""
        return [one for one in self.assignments if isinstance(one, Assignment)]

    @property
    def graded(self) -> list[GradedCell]:
        return [one for one in self.assignments if isinstance(one, GradedCell)]

    @property
    def subjects(self) -> list[str]:
        """The names that the teacher's own tests are about."""
        return list(dict.fromkeys(name for cell in self.graded for name in cell.subjects))

    @property
    def to_write(self) -> list[str]:
        """The names that the pupil must define, whoever judges them."""
        return [*(one.name for one in self.checked), *self.subjects]

    @property
    def total(self) -> float:
        """Its points, without the bonuses."""
        points = sum(one.points for one in self.assignments if not one.bonus)
        return round(points + sum(question.points for question in self.questions), 6)

    @property
    def lent(self) -> list[str]:
        """The course's exercises that it sets or borrows, whose right versions those tests get."""
        names = {one.name for one in self.checked if one.exercise.lesson}
        return sorted((names | handed_to(["au_besoin"], self.handed.code)) - {*self.subjects})

    @property
    def handed(self) -> Notebook:
        cells = enumerate(self.cells)
        return Notebook([NotebookCell(*cell, id=f"{ID_PREFIX}{rank}") for rank, cell in cells])


class Label(NamedTuple):
    """What a homework says of itself, in a comment: metadata does not survive every platform."""

    name: str
    entries: tuple[str, ...]  # the course's exercises by name, the teacher's as « name.py »

    def __str__(self) -> str:
        return f"# Sujet « {self.name} » (format {_LABEL_FORMAT}) : {', '.join(self.entries)}"


def homework(name: str, assignments: Sequence[Assignment | GradedCell]) -> Sheet:
    if all(one.bonus for one in assignments):  # a mark needs something to be out of
        assignments = [one._replace(bonus=False) for one in assignments]
    return Sheet(name, f"# {name}", tuple(assignments))


def label_of(sheet: Sheet) -> Label:
    entries = [f"{one.name}.py" if one.seal else one.name for one in sheet.checked]
    entries += [f"{name}.py" for name in sheet.subjects]
    return Label(sheet.name, tuple(entries or ["questions.py"]))


def find_label(code: str) -> Label | None:
    if not (found := LABEL.search(code)):
        return None
    check_format(int(found[2]), _LABEL_FORMAT)
    return Label(found[1], tuple(dict.fromkeys(re.findall(r"[\w.]+", found[3]))))


@cache
def pupils_notebook(course: Course, lesson: str) -> Notebook:
    return read_notebook((course.folder / f"{lesson}.ipynb").read_bytes())


@cache
def read_corrige(course: Course, stem: str) -> Notebook:
    return read_notebook(course.corrige(stem).read_bytes())


@cache
def lessons(course: Course) -> dict[str, Sheet]:
    """The sheets of the lessons that have exercises."""
    sheets = {}
    for path in course.notebooks():
        if exercises := course.of_lesson(path.stem):
            notebook = pupils_notebook(course, path.stem)
            graded = tuple(question for question in notebook.questions if question.points)
            sheet = homework(path.stem, [*map(assigned, exercises)])
            sheets[path.stem] = sheet._replace(heading=notebook.heading, questions=graded)
    return sheets
