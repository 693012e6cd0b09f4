"""A lesson that a teacher has shortened or reworded, from any edition, solved or not."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from ....common.files import MAX_BYTES, read_bytes
from ....common.french import plural
from ....tutor.assignment import Assignment
from ....tutor.course import Course
from ....tutor.notebook.document import Notebook, NotebookCell, code_cell, text_cell
from ....tutor.notebook.reading import read_notebook
from ... import sheets
from ...old_files import BLANK_ANSWER
from ...pupil_copy import pupil_copy
from ...sheets import Sheet, read_corrige
from ..assignments import sealed_file
from ..lesson import NAME_LINE, Handout, label_lines
from ..recall import quoted
from .exercises import exercises_in

_QUESTION = re.compile(r"\*\*Question\s+(\d{1,3})\s*\.\*\*")
_ANSWER = re.compile(r"(?i)[\s*]*R[ée]ponse\s+\d+\b(?:\s*[.:])?\**(?:\s*:)?")
_LABEL = re.compile(r"(?m)^# (Sujet « .*\(format \d+\)|Gardez la ligne ci-dessus).*\n?")
_LOOSE_QUESTION = re.compile(
    r"(?m)^(?:#+ +)?\**Question\s+(\d{1,3})(?:\s*[.:]\**|\*\*(?:\s*[.:])?|$)"
)
_PICTURE = re.compile(r"!\[([^\]]*)\]\((?!data:|https?:)([^)]+)\)")
_INHERITED = {"preparation", "rappel", "pause", "bilan", "raises-exception"}
_ON_PAPER = {"fiche", "fiche-figure"}
_OPENING = 300  # enough of a cell to know it


def own_lesson(course: Course, path: Path, hints: bool = True) -> Handout:
    content = read_bytes(path)
    try:
        cells = _cells(content)
        assignments, notes = exercises_in(course, cells, path.parent)
        models = _models(course, cells, assignments)
        cells = [*_with_answers(cells, models)]
    except ValueError as error:
        raise ValueError(
            f"la leçon « {path} » est inutilisable : {str(error).rstrip('.')}."
        ) from None
    if cells[0].is_code or not cells[0].source.startswith("# "):
        cells.insert(0, text_cell(f"# {path.stem}"))
    stem, heading = " ".join(path.stem.split()), cells[0].source.partition("\n")[0]
    sheet = sheets.homework(stem, assignments)._replace(heading=heading)
    loans = _missing(course, cells, assignments)
    _open(cells, sheet, loans)
    names = ", ".join(f'"{one.name}"' for one in assignments)
    for cell in cells:
        if cell.is_code:  # or it would ask for the exercises that were cut
            cell.source = re.sub(r"(?m)^bilan\(.*\)", f"bilan({names})", cell.source)
    notes.insert(
        0, f"{stem} a {plural(len(assignments), 'exercice')} : {names.replace(chr(34), '')}."
    )
    notes += [f"{name} n'est plus à écrire dans {stem} : le cours la prête." for name in loans]
    notes += [
        f"l'image {name} manque à {stem} : collez-la dans sa cellule."
        for cell in cells
        if not cell.is_code
        for name in _drop_missing_pictures(cell)
    ]
    corrige = Notebook(cells)
    files = {n: c for t in assignments if t.file for n, c in sealed_file(t.exercise, hints).items()}
    pupils = pupil_copy(corrige, [one.starter for one in assignments])
    sheet = sheet._replace(questions=corrige.questions)
    return Handout(stem, sheet, corrige, pupils, files, notes=notes)


def _cells(content: bytes) -> list[NotebookCell]:
    """With their text, tags and pictures, and none of their outputs."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"le fichier dépasse {MAX_BYTES >> 20} Mo. Effacez ses résultats")
    cells = []
    for cell in read_notebook(content).cells:
        source = _LABEL.sub("", cell.source).strip("\n").rstrip()
        source = source if cell.is_code else _LOOSE_QUESTION.sub(r"**Question \1.**", source)
        if source or cell.is_answer:
            cells.append((code_cell if cell.is_code else text_cell)(source, *cell.tags))
            cells[-1].attachments = cell.attachments
    return cells


def _drop_missing_pictures(cell: NotebookCell) -> Iterator[str]:
    """Some platforms lose attachments, and no file travels with the notebook."""
    for found in _PICTURE.finditer(cell.source):
        if found[2] not in (f"attachment:{name}" for name in cell.attachments):
            cell.source = cell.source.replace(found[0], found[1])
            yield found[2].removeprefix("attachment:")


def _models(
    course: Course, cells: Sequence[NotebookCell], assignments: Sequence[Assignment]
) -> dict[str, str]:
    """The course's answers, by question. Cells get back the tags that their originals have."""
    lessons = dict.fromkeys(one.exercise.lesson for one in assignments if one.exercise.lesson)
    originals = [cell for lesson in lessons for cell in read_corrige(course, lesson).cells]
    places = {cell.source[:_OPENING]: k for k, cell in enumerate(originals)}
    has_chosen = any(_ON_PAPER & set(cell.tags) for cell in cells)
    models = {}
    for cell in cells:
        if cell.is_exercise:
            continue
        found: set[str] = set()
        if close := get_close_matches(cell.source[:_OPENING], places, n=1, cutoff=0.8):
            k = places[close[0]]
            found = set(originals[k].tags) & (_INHERITED if has_chosen else _INHERITED | _ON_PAPER)
            if _QUESTION.search(originals[k].source):
                models[cell.source] = _ANSWER.sub("", originals[k + 1].source, count=1).strip()
        elif not cell.is_code and _QUESTION.search(cell.source):
            found = {"fiche"}
        cell.tags += tuple(sorted(found - set(cell.tags)))
    return models


def _with_answers(cells: Sequence[NotebookCell], models: dict[str, str]) -> Iterator[NotebookCell]:
    """Each question is followed by its `reponse` cell, which holds the expected answer."""
    ranks: list[str] = []
    pending: NotebookCell | None = None
    for cell in cells:
        is_text = not cell.is_code
        label = _ANSWER.match(cell.source) if is_text else None
        if label or cell.is_answer:
            if pending is None:
                raise ValueError(
                    f"la cellule « {cell.source[:40]} » ne suit aucune question. Supprimez-la, ou "
                    "faites commencer sa question par **Question 1.**, avec son numéro"
                )
            text = BLANK_ANSWER.sub("", cell.source[label.end() if label else 0 :]).strip()
            pending.source = f"**Réponse {ranks[-1]}.** {text}" if text else pending.source
            pending = None
            continue
        yield cell
        if is_text and (question := _QUESTION.findall(cell.source)):
            if len(question) > 1 or question[0] in ranks:
                raise ValueError(
                    f"la question {question[-1]} doit être seule dans sa cellule, et seule à "
                    "porter ce numéro"
                )
            ranks += question
            pending = text_cell(
                f"**Réponse {ranks[-1]}.** {models.get(cell.source, '')}", "reponse"
            )
            yield pending


def _missing(
    course: Course, cells: Sequence[NotebookCell], assignments: Sequence[Assignment]
) -> list[str]:
    """The course's functions that the lesson still uses, though their exercise was cut."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    used = set(re.findall(r"\w+", re.sub(r"#.*|\"[^\"\n]*\"", "", code)))
    used |= quoted("\n".join(cell.source for cell in cells if "enonce" in cell.tags))
    defined = set(re.findall(r"(?m)^(?:def +)?(\w+) *(?:\(.*:|=(?! *au_besoin\(\1\)))", code))
    known = [name for one in assignments for name in one.exercise.lent]
    known += [e.name for one in assignments for e in course.of_lesson(one.exercise.lesson)]
    set_here = {one.name for one in assignments}
    return [name for name in dict.fromkeys(known) if name in used - defined - set_here]


def _open(cells: list[NotebookCell], sheet: Sheet, loans: Sequence[str]) -> None:
    """Gives it a blank name, the line that says what it sets, its imports and its loans."""
    cells[:] = [cell for cell in cells if not re.fullmatch(r"NOM *=.*", cell.source)]
    cells.insert(1, code_cell(NAME_LINE, "nom"))
    code = [cell for cell in cells if cell.is_code]
    for cell in code[1:]:
        cell.source = re.sub(r"(?m)^NOM *=.*\n?", "", cell.source)
        for name in loans:
            cell.source = cell.source.replace(f"au_besoin({name})", f'au_besoin("{name}")')
    imports = r"from cellsim_lessons import[^()\n]*(\([^)]*)?"
    first = next((cell for cell in code if "preparation" in cell.tags), None)
    if first is None:
        cells.insert(2, first := code_cell("", "preparation"))
    found = re.search(imports, first.source)
    absent = [word for word in ("au_besoin", "verifier") if not found or word not in found[0]]
    lines = [f"from cellsim_lessons import {', '.join(absent)}"] if absent else []
    lines = [label_lines(sheet), *lines, first.source]
    lines += ["", *(f'{name} = au_besoin("{name}")' for name in loans)]
    first.source = "\n".join(lines).rstrip()
