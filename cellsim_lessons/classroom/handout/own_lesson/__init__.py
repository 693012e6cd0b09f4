"""A teacher's own notebook: written from nothing, for nbgrader, or from a lesson of the course.

Each cell becomes a `Part`. The modules of this folder then sort the parts, one concern each.
"""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ....common.files import read_bytes
from ....tutor.assignment import Assignment
from ....tutor.checker import forbidden
from ....tutor.checker.sealed import file_name
from ....tutor.course import Course
from ....tutor.notebook.document import Notebook, NotebookCell, labelled_answer, text_cell
from ....tutor.notebook.statements import handed_to
from ....tutor.notebook.stubs import STUB
from ... import sheets
from ...pupil_copy import KEPT_BACK
from ...sheets import Sheet
from ..assignments import for_a_test, sealed_file, without_help
from ..homework import closed
from ..lesson import Handout
from ..terms import with_terms
from . import opening, scale
from .checked import checked_in
from .given import given_in
from .grading import graded_cells
from .parts import Part, original_of, parts_of, plain_part
from .points import read_points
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
    checked = checked_in(course, parts, path.parent)
    models = _recognise(course, parts, [one.exercise.lesson for one in checked.values()])
    answers = answers_in(course, parts)
    parts = [*with_answers_apart(parts)]
    words = _forbidden(parts)
    for part, one in checked.items():
        words[part] = tuple(dict.fromkeys((*one.exercise.forbidden, *words[part])))
    graded = graded_cells(parts, answers, words)
    questions = Questions(parts, models)
    parts = [*questions.placed()]
    _mark_statements(parts, answers, words)
    given = given_in(course, parts, [one.name for one in checked.values()])
    read_points(parts)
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
    notes = [*_notes(parts, sheet, given, loans, answers, is_test)]
    opening.open_with(parts, sheet, loans, is_test)
    for part, assignment in checked.items():
        _add_check(part, assignment, is_test)
    corrige, pupils = _notebooks(parts)
    lent = _loans_of_a_test(pupils, sheet) if is_test else []
    files: dict[str, bytes] = {}
    for one in (one for one in sheet.checked if one.file or is_test):
        files |= sealed_file(without_help(one.exercise, lent) if is_test else one.exercise, hints)
    if not is_test:
        return Handout(stem, sheet, corrige, pupils, files, notes=notes)
    withheld = [*(one.name for one in sheet.checked), *sheet.subjects]
    return Handout(stem, closed(course, sheet, lent), corrige, pupils, files, {}, withheld, notes)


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


def _forbidden(parts: Sequence[Part]) -> dict[Part, tuple[str, ...]]:
    """INTERDITS holds for the exercise of its cell, or from another cell for those that follow."""
    found = {}
    general: tuple[str, ...] = ()
    for part in parts:
        found[part] = general
        for statement in part.cell.code.statements if part.cell.is_code else ():
            match statement.node:
                case ast.Assign([ast.Name("INTERDITS")], value):
                    found[part] = forbidden.checked(_literal(value))
        if not part.cell.is_exercise:
            general = found[part]
    return found


def _literal(value: ast.expr) -> object:
    try:
        return ast.literal_eval(value)
    except ValueError:
        raise ValueError('INTERDITS s\'écrit en toutes lettres : ["sorted", "in"]') from None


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
            if part.shown and {"fiche"}.issuperset(part.cell.tags):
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
    own = {*(one.name for one in sheet.checked), *sheet.subjects}
    helped = handed_to(["au_besoin", "indice"], pupils.code) & own
    if helped or re.search(r"(?m)^bilan\(", pupils.code):
        word = f"au_besoin ou indice pour {min(helped)}" if helped else "bilan"
        raise ValueError(f"elle appelle {word}, ce qu'exclut --controle. Retirez ces lignes")
    return sorted(handed_to(["au_besoin"], pupils.code))


def _notes(
    parts: Sequence[Part],
    sheet: Sheet,
    given: Sequence[str],
    loans: Sequence[str],
    answers: Sequence[Answer],
    is_test: bool,
) -> Iterator[str]:
    yield from scale.summary(sheet)
    if hidden := [what for part in parts for what in part.hidden]:
        yield f"caché aux élèves : {', '.join(dict.fromkeys(hidden))}."
    if given:
        yield f"donné aux élèves : {', '.join(dict.fromkeys(given))}."
    for one in sheet.checked:
        if STUB not in one.starter:
            yield f"{one.name} est donnée avec son code de départ : relisez-le."
        if one.questions:
            yield f"les QUESTIONS du fichier de {one.name} ne servent que dans un devoir."
    for answer in answers:
        if not answer.tests and not answer.part.cell.is_answer:
            yield f"la cellule {answer.part.name} n'a pas de test, et n'est donc pas notée."
        elif is_test and not any(part.has_hidden_tests for part in answer.tests):
            yield f"{answer.subjects[0]} n'a pas de test caché : recopier ses résultats suffirait."
    yield from (
        f"{name} n'est plus à écrire dans {sheet.name} : le cours la prête." for name in loans
    )
    for part in (part for part in parts if not part.cell.is_code):
        for name in _drop_missing_pictures(part):
            yield f"l'image {name} manque à {sheet.name} : collez-la dans sa cellule."


def _drop_missing_pictures(part: Part) -> Iterator[str]:
    """Some platforms lose attachments, and no file travels with the notebook."""
    for found in _PICTURE.finditer(part.cell.source):
        if found[2] not in (f"attachment:{name}" for name in part.cell.attachments):
            part.edit(re.escape(found[0]), found[1])
            yield found[2].removeprefix("attachment:")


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
    return NotebookCell(kind, source, tags, attachments=pictures)
