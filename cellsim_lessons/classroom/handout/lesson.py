"""A handout is a notebook in two versions. The plainest is a lesson of the course."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from textwrap import dedent, indent
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .. import lessons, sheets
from ..pupil_copy import STUB, published, pupil_copy, tags, tidy
from ..sheets import Sheet

NAME_LINE = 'NOM = ""  # Votre prénom et votre nom, entre les guillemets'
_CHECK = re.compile(r"(?m)^(verifier\((?!.*indices=).*)\)$")
FILL = "# Remplacez chaque ... par votre code."


class Handout(NamedTuple):
    stem: str
    sheet: Sheet | None  # None without any exercise
    corrige: NotebookNode
    pupils: NotebookNode
    files: Mapping[str, bytes] = {}  # what must lie beside the notebook
    sources: Mapping[str, bytes] = {}  # the teacher's exercise files, to keep
    withheld: Sequence[str] = ()  # the exercises of a test
    notes: Sequence[str] = ()  # what the teacher should hear


@cache
def read_corrige(stem: str) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(lessons.CORRIGES / f"{stem}.ipynb", as_version=4)
    return notebook


def lesson(stem: str) -> Handout:
    corrige = read_corrige(stem)
    return Handout(stem, sheets.course().get(stem), corrige, published(corrige))


def text_cell(source: str, *labels: str) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell(source, metadata={"tags": list(labels)})
    return cell


def code_cell(source: str, *labels: str) -> NotebookNode:
    cell: NotebookNode = new_code_cell(source, metadata={"tags": list(labels)})
    return cell


def label_lines(sheet: Sheet) -> str:
    return f"{sheets.label_of(sheet)}\n# Gardez la ligne ci-dessus : elle sert à la correction."


def with_starters(corrige: NotebookNode, starters: Sequence[str]) -> NotebookNode:
    """The pupils' version, given the code of each `exercice` cell: a teacher's has any shape."""
    notebook = tidy(corrige)
    places = [k for k, cell in enumerate(notebook.cells) if "exercice" in tags(cell)]
    for k, starter in zip(places, starters, strict=True):
        notebook.cells[k] = code_cell(starter)
    notebook = pupil_copy(notebook)
    for k in places:
        notebook.cells[k].metadata["tags"] = tags(corrige.cells[k])
    return notebook


def without_hints(handout: Handout) -> Handout:
    corrige, pupils = tidy(handout.corrige), tidy(handout.pupils)
    for cell in (*corrige.cells, *pupils.cells):
        if cell.cell_type == "code":
            cell.source = _CHECK.sub(r"\1, indices=False)", cell.source)
    return handout._replace(corrige=corrige, pupils=pupils)


def with_gaps(handout: Handout) -> Handout:
    """Each function to write comes as the corrigé with gaps, where the catalogue has one."""
    pupils, notes = tidy(handout.pupils), list(handout.notes)
    for item in handout.sheet.items if handout.sheet else ():
        exercise = item.exercise
        for cell in pupils.cells:
            if f"def {item.name}(" not in cell.source or f"\n    {STUB}" not in cell.source:
                continue
            if exercise.gaps and f"def {exercise.heading}:" in cell.source:
                body = indent(f"{FILL}\n{dedent(exercise.gaps).strip()}", "    ")
                cell.source = cell.source.replace(f"    {STUB}", body)
            else:
                remedy = " : écrivez-la dans le réglage DEBUT" * bool(item.seal)
                notes.append(f"{item.name} n'a pas de version à trous{remedy}.")
    return handout._replace(pupils=pupils, notes=notes)
