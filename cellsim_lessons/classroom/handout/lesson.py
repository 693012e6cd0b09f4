"""A handout is a notebook in two versions. The plainest is a lesson of the course."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import dedent, indent
from typing import NamedTuple

from ...tutor.course import Course
from ...tutor.memory import NO_HINTS
from ...tutor.notebook.document import Notebook, NotebookCell
from ...tutor.notebook.statements import TUTOR_WORDS
from ...tutor.notebook.stubs import STUB
from .. import sheets
from ..pupil_copy import published
from ..sheets import Sheet, read_corrige

NAME_LINE = 'NOM = ""  # Votre prénom et votre nom, entre les guillemets'
FILL = "# Remplacez chaque ... par votre code."
_NO_HINTS = f"{NO_HINTS} = True  # Ce notebook ne donne pas d'indice."
_CHECK = re.compile(r"(?m)^(verifier\((?!.*indices=).*)\)$")


class Handout(NamedTuple):
    stem: str
    sheet: Sheet | None  # None without any exercise
    corrige: Notebook
    pupils: Notebook
    files: Mapping[str, bytes] = {}  # what must lie beside the notebook
    sources: Mapping[str, bytes] = {}  # the teacher's exercise files, to keep
    withheld: Sequence[str] = ()  # the exercises of a test
    notes: Sequence[str] = ()  # what the teacher should hear
    is_test: bool = False
    minutes: int = 0  # the length of a test, if it is known
    shows_points: bool = False  # the pupils read what an exercise or a question is worth


def lesson(course: Course, stem: str) -> Handout:
    corrige = read_corrige(course, stem)
    return Handout(stem, sheets.lessons(course).get(stem), corrige, published(corrige))


def label_lines(sheet: Sheet) -> str:
    return f"{sheets.label_of(sheet)}\n# Gardez la ligne ci-dessus : elle sert à la correction."


def without_hints(handout: Handout) -> Handout:
    """The cell that imports the tutor says so for the whole notebook. A test's does already."""

    def quiet(notebook: Notebook) -> Notebook:
        cells = [replace(cell) for cell in notebook.cells]
        for cell in cells:
            if cell.is_code:
                cell.source = _CHECK.sub(r"\1, indices=False)", cell.source)
        first = next(filter(_imports_the_tutor, cells), None)
        if first and not handout.withheld and _NO_HINTS not in first.source:
            first.source = f"{first.source.rstrip()}\n\n{_NO_HINTS}"
        return Notebook(cells)

    return handout._replace(corrige=quiet(handout.corrige), pupils=quiet(handout.pupils))


def _imports_the_tutor(cell: NotebookCell) -> bool:
    statements = cell.code.statements if cell.is_code else ()
    return any(one.imports_everything or one.binds & {*TUTOR_WORDS} for one in statements)


def with_gaps(handout: Handout) -> Handout:
    """Each stub gives way to the corrigé with gaps, where the exercise has one."""
    pupils, notes = Notebook([replace(cell) for cell in handout.pupils.cells]), list(handout.notes)
    for assignment in handout.sheet.checked if handout.sheet else ():
        exercise, cell = assignment.exercise, pupils.cells[pupils.place_of(assignment.name)]
        if f"\n    {STUB}" not in cell.source:  # the teacher gave starter code
            continue
        if exercise.gaps and f"def {exercise.heading}:" in cell.source:
            body = indent(f"{FILL}\n{dedent(exercise.gaps).strip()}", "    ")
            cell.source = cell.source.replace(f"    {STUB}", body)
        else:
            remedy = " : écrivez-la dans le réglage DEBUT" if assignment.seal else ""
            notes.append(f"{exercise.name} n'a pas de version à trous{remedy}.")
    return handout._replace(pupils=pupils, notes=notes)
