"""A teacher's own notebook: written from nothing, for nbgrader, or from a lesson of the course.

Each cell becomes a `Part`. The modules of this folder then sort the parts, one concern each.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from ....common.files import read_bytes
from ....tutor.assignment import Assignment
from ....tutor.checker import forbidden
from ....tutor.checker.sealed import file_name
from ....tutor.course import Course
from ....tutor.notebook.document import Notebook, NotebookCell, labelled_answer, text_cell
from ....tutor.notebook.statements import handed_to
from ... import sheets
from ...pupil_copy import KEPT_BACK
from ...sheets import Sheet
from ..assignments import for_a_test, sealed_file, without_help
from ..homework import closed
from ..lesson import Handout
from ..terms import with_terms
from . import asides, opening, scale, summary
from .checked import checked_in
from .given import given_in, refuse_broken_cells
from .grading import graded_cells
from .parts import GIVEN, Part, original_of, parts_of, plain_part
from .points import are_shown, read_points
from .prohibitions import forbidden_in
from .questions import Questions
from .tested import Answer, answers_in
from .texts import with_answers_apart

_PICTURE = re.compile(r"!\[([^\]]*)\]\((?!data:|https?:)([^)]+)\)")
_ON_PAPER = {"fiche", "fiche-figure"}


def own_lesson(
    course: Course, path: Path, hints: bool = True, is_test: bool = False, minutes: int = 0
) -> Handout:
    content = read_bytes(path)
    try:
        handout = _handout(course, parts_of(course, content), path, hints, is_test)
    except ValueError as error:
        raise ValueError(
            f"la leçon « {path} » est inutilisable : {str(error).rstrip('.')}."
        ) from None
    handout = with_terms(handout._replace(is_test=is_test, minutes=minutes))
    assert handout.sheet
    cells = tuple((cell.kind, cell.source, cell.tags) for cell in handout.pupils.cells)
    return handout._replace(sheet=handout.sheet._replace(cells=cells))


def _handout(course: Course, parts: list[Part], path: Path, hints: bool, is_test: bool) -> Handout:
    stem = " ".join(path.stem.split())
    parts = [*with_answers_apart(parts)]
    checked = checked_in(course, parts, path.parent)
    models = _recognise(course, parts, [one.exercise.lesson for one in checked.values()])
    asides.fill_stubs(course, parts)
    answers = answers_in(course, parts)
    asides.settle(course, parts)
    words = forbidden_in(parts, checked)
    graded = graded_cells(parts, answers, words)
    questions = Questions(parts, models)
    parts = [*questions.placed()]
    _mark_statements(parts, answers, words)
    given = given_in(course, parts, [one.name for one in checked.values()])
    uneven = read_points(parts)
    checked = {part: _set(one, words[part], is_test) for part, one in checked.items()}
    sheet = sheets.homework(stem, [*scale.assignments_of(parts, checked, graded)])
    table = Notebook([part.cell for part in parts]).scale
    sheet = sheet._replace(questions=(*scale.questions_of(questions.asked, table),))
    if not sheet.assignments and not any(question.points for question in sheet.questions):
        raise ValueError(
            "elle n'a aucun exercice. Un exercice est une fonction ou une classe suivie de ses "
            "assert, ou une fonction du cours suivie d'une ligne comme verifier(voisines)"
        )
    sheet = sheet._replace(heading=opening.entitle(parts, stem))
    loans = opening.missing(course, parts, sheet.checked)
    notes = [*summary.notes(parts, sheet, given, questions, loans), *summary.about_points(uneven)]
    notes += [*summary.about_tests(answers, is_test), *_drop_missing_pictures(parts, stem)]
    opening.open_with(parts, sheet, loans, is_test)
    for part, assignment in checked.items():
        _add_check(part, assignment, is_test)
    refuse_broken_cells(parts)
    corrige, pupils = _notebooks(parts)
    lent = _loans_of_a_test(pupils, sheet) if is_test else []
    files: dict[str, bytes] = {}
    for one in (one for one in sheet.checked if one.file or is_test):
        files |= sealed_file(without_help(one.exercise, lent) if is_test else one.exercise, hints)
    handout = Handout(
        stem, sheet, corrige, pupils, files, notes=notes, shows_points=are_shown(parts)
    )
    if not is_test:
        return handout
    return handout._replace(sheet=closed(course, sheet, lent), withheld=sheet.to_write)


def _recognise(course: Course, parts: Sequence[Part], lessons: list[str]) -> dict[str, str]:
    """A cell that is still the course's gets back its tags, and its answer if it is a question."""
    has_chosen = any(_ON_PAPER.intersection(part.cell.tags) for part in parts)
    models = {}
    for part in parts:
        match [*original_of(course, part, lessons)][:2]:
            case [original, *following]:
                part.tag(*(t for t in original.tags if not has_chosen or t not in _ON_PAPER))
                if following and following[0].is_answer:
                    _, answer = labelled_answer(following[0].source) or (0, "")
                    models[part.cell.source] = answer.strip()
    return models


def _mark_statements(
    parts: list[Part], answers: Sequence[Answer], words: Mapping[Part, tuple[str, ...]]
) -> None:
    """The text above an exercise is its statement, which says what is forbidden."""
    for part in [part for part in parts if part.cell.is_exercise]:
        k = parts.index(part)
        above = next((one for one in reversed(parts[:k]) if one.shown is not None), None)
        if above and not above.cell.is_code and not above.cell.is_answer:
            above.tag("enonce")
        if words.get(part):
            parts.insert(k, plain_part(text_cell(forbidden.sentence(words[part]), "fiche")))
    # The teacher's own notebook is printed whole, unless it says which cells to print.
    if answers and not any(part.is_the_courses and part.cell.tags for part in parts):
        for part in parts:
            if part.shown and {"exercice", "reponse", "tests"}.isdisjoint(part.cell.tags):
                part.tag("fiche" if part.cell.is_code else "enonce")


def _set(assignment: Assignment, words: tuple[str, ...], is_test: bool) -> Assignment:
    if words:
        assignment = assignment._replace(exercise=replace(assignment.exercise, forbidden=words))
    return for_a_test(assignment) if is_test else assignment


def _add_check(part: Part, assignment: Assignment, is_test: bool) -> None:
    arguments = [assignment.name]
    if assignment.file or is_test:
        arguments.append(f'fichier="{file_name(assignment.name)}"')
    elif words := assignment.exercise.forbidden:
        arguments.append(f"interdits={json.dumps(words, ensure_ascii=False)}")
    if part.is_quiet:
        arguments.append("indices=False")
    part.edit(r"\Z", f"\n\n\nverifier({', '.join(arguments)})")


def _loans_of_a_test(pupils: Notebook, sheet: Sheet) -> list[str]:
    helped = handed_to(["au_besoin", "indice"], pupils.code) & {*sheet.to_write}
    if helped or re.search(r"(?m)^bilan\(", pupils.code):
        word = f"au_besoin ou indice pour {min(helped)}" if helped else "bilan"
        raise ValueError(f"elle appelle {word}, ce qu'exclut --controle. Retirez ces lignes")
    return sorted(handed_to(["au_besoin"], pupils.code))


def _drop_missing_pictures(parts: Sequence[Part], stem: str) -> list[str]:
    """Some platforms lose attachments, and no file travels with the notebook."""
    notes = []
    for part in (part for part in parts if not part.cell.is_code):
        for found in _PICTURE.finditer(part.cell.source):
            name = unquote(found[2]).removeprefix("attachment:")
            if not found[2].startswith("attachment:") or name not in part.cell.attachments:
                part.edit(re.escape(found[0]), found[1])
                notes.append(f"l'image {name} manque à {stem} : collez-la dans sa cellule.")
            elif (plain := quote(name).replace("%", "_")) != name:
                # JupyterLab decodes the link to « ma vue.png », and nbconvert does not.
                part.cell.attachments = part.cell.attachments | {plain: part.cell.attachments[name]}
                part.edit(re.escape(found[0]), f"![{found[1]}](attachment:{plain})")
    return notes


def _notebooks(parts: Sequence[Part]) -> tuple[Notebook, Notebook]:
    """The corrigé, and the pupils' notebook."""
    for part in parts:
        if part.shown is None:
            part.tag(KEPT_BACK)
    pupils = [_pupils_cell(part.cell, part.shown) for part in parts if part.shown is not None]
    return Notebook([part.cell for part in parts]), Notebook(pupils)


def _pupils_cell(cell: NotebookCell, source: str) -> NotebookCell:
    # A Markdown cell would take the pupil's typing for keyboard shortcuts.
    kind = "raw" if cell.is_answer and not cell.is_code else cell.kind
    pictures = {name: data for name, data in cell.attachments.items() if name in unquote(source)}
    tags = tuple(tag for tag in cell.tags if tag != "raises-exception")
    return NotebookCell(kind, _without_orders(cell, source), tags, attachments=pictures)


def _without_orders(cell: NotebookCell, source: str) -> str:
    """Without the line that only told this command to give the cell."""
    is_an_order = cell.is_code or source.startswith("<!--")
    return GIVEN.sub("", source) if is_an_order else source
