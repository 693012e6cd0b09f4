"""A lesson that a teacher has shortened or reworded, from any edition, solved or not."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ....common.files import MAX_BYTES, read_bytes
from ....common.french import plural
from ....course import exercises as catalogue
from ....tutor.notebook.reading import BLANK_ANSWER, cells_of, json_of
from ... import sheets
from ...pupil_copy import tags, tidy
from ...sheets import Sheet
from ..lesson import (
    NAME_LINE,
    Handout,
    code_cell,
    label_lines,
    read_corrige,
    text_cell,
    with_starters,
)
from ..recall import quoted
from ..tasks import Task, sealed_file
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


def own_lesson(path: Path, hints: bool = True) -> Handout:
    content = read_bytes(path)
    try:
        cells = _cells(content)
        tasks, notes = exercises_in(cells, path.parent)
        models = _models(cells, tasks)
        cells = [*_with_answers(cells, models)]
    except ValueError as error:
        raise ValueError(
            f"la leçon « {path} » est inutilisable : {str(error).rstrip('.')}."
        ) from None
    if not (cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")):
        cells.insert(0, text_cell(f"# {path.stem}"))
    stem, heading = " ".join(path.stem.split()), cells[0].source.partition("\n")[0]
    sheet = sheets.homework(stem, [task.item for task in tasks])._replace(heading=heading)
    loans = _missing(cells, tasks)
    _open(cells, sheet, loans)
    names = ", ".join(f'"{task.exercise.name}"' for task in tasks)
    for cell in cells:
        if cell.cell_type == "code":  # or it would ask for the exercises that were cut
            cell.source = re.sub(r"(?m)^bilan\(.*\)", f"bilan({names})", cell.source)
    notes.insert(0, f"{stem} a {plural(len(tasks), 'exercice')} : {names.replace(chr(34), '')}.")
    notes += [f"{name} n'est plus à écrire dans {stem} : le cours la prête." for name in loans]
    notes += [
        f"l'image {name} manque à {stem} : collez-la dans sa cellule."
        for cell in cells
        if cell.cell_type == "markdown"
        for name in _drop_missing_pictures(cell)
    ]
    corrige = tidy(NotebookNode(new_notebook(), cells=cells))
    files = {n: c for t in tasks if t.file for n, c in sealed_file(t.exercise, hints).items()}
    pupils = with_starters(corrige, [task.starter for task in tasks])
    graded = sheets.graded_questions(cells_of(json.dumps(pupils).encode()))
    sheet = sheet._replace(questions=graded)
    return Handout(stem, sheet, corrige, pupils, files, notes=notes)


def _cells(content: bytes) -> list[NotebookNode]:
    """With their text, tags and pictures, and none of their outputs."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"le fichier dépasse {MAX_BYTES >> 20} Mo. Effacez ses résultats")
    read, cells = cells_of(content), []
    for cell, saved in zip(read, json_of(content).get("cells") or [{}] * len(read), strict=True):
        source = _LABEL.sub("", cell.source).strip("\n").rstrip()
        source = source if cell.is_code else _LOOSE_QUESTION.sub(r"**Question \1.**", source)
        if source or "reponse" in cell.tags:
            cells.append((code_cell if cell.is_code else text_cell)(source, *cell.tags))
            if not cell.is_code and isinstance(saved.get("attachments"), dict):
                cells[-1].attachments = nbformat.from_dict(saved["attachments"])
    return cells


def _drop_missing_pictures(cell: NotebookNode) -> Iterator[str]:
    """Some platforms lose attachments, and no file travels with the notebook."""
    for found in _PICTURE.finditer(cell.source):
        if found[2] not in (f"attachment:{name}" for name in cell.get("attachments", ())):
            cell.source = cell.source.replace(found[0], found[1])
            yield found[2].removeprefix("attachment:")


def _models(cells: Sequence[NotebookNode], tasks: Sequence[Task]) -> dict[str, str]:
    """The course's answers, by question. Cells get back the tags that their originals have."""
    lessons = dict.fromkeys(task.exercise.lesson for task in tasks if task.exercise.lesson)
    course = [cell for lesson in lessons for cell in read_corrige(lesson).cells]
    places = {cell.source[:_OPENING]: k for k, cell in enumerate(course)}
    has_chosen = any(_ON_PAPER & set(tags(cell)) for cell in cells)
    models = {}
    for cell in cells:
        if "exercice" in tags(cell):
            continue
        found: set[str] = set()
        if close := get_close_matches(cell.source[:_OPENING], places, n=1, cutoff=0.8):
            k = places[close[0]]
            found = set(tags(course[k])) & (_INHERITED if has_chosen else _INHERITED | _ON_PAPER)
            if _QUESTION.search(course[k].source):
                models[cell.source] = _ANSWER.sub("", course[k + 1].source, count=1).strip()
        elif cell.cell_type == "markdown" and _QUESTION.search(cell.source):
            found = {"fiche"}
        cell.metadata.tags = [*tags(cell), *sorted(found - set(tags(cell)))]
    return models


def _with_answers(cells: Sequence[NotebookNode], models: dict[str, str]) -> Iterator[NotebookNode]:
    """Each question is followed by its `reponse` cell, which holds the expected answer."""
    ranks: list[str] = []
    pending: NotebookNode | None = None
    for cell in cells:
        is_text = cell.cell_type == "markdown"
        label = _ANSWER.match(cell.source) if is_text else None
        if label or "reponse" in tags(cell):
            if pending is None:
                raise ValueError(
                    f"la cellule « {cell.source[:40]} » ne suit aucune question. Supprimez-la, ou "
                    "faites commencer sa question par **Question 1.**, avec son numéro"
                )
            text = cell.source[label.end() if label else 0 :].replace(BLANK_ANSWER, "").strip()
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


def _missing(cells: Sequence[NotebookNode], tasks: Sequence[Task]) -> list[str]:
    """The course's functions that the lesson still uses, though their exercise was cut."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    used = set(re.findall(r"\w+", re.sub(r"#.*|\"[^\"\n]*\"", "", code)))
    used |= quoted("\n".join(cell.source for cell in cells if "enonce" in tags(cell)))
    defined = set(re.findall(r"(?m)^(?:def +)?(\w+) *(?:\(.*:|=(?! *au_besoin\(\1\)))", code))
    known = [name for task in tasks for name in task.exercise.lent]
    known += [e.name for task in tasks for e in catalogue.of_lesson(task.exercise.lesson)]
    set_here = {task.exercise.name for task in tasks}
    return [name for name in dict.fromkeys(known) if name in used - defined - set_here]


def _open(cells: list[NotebookNode], sheet: Sheet, loans: Sequence[str]) -> None:
    """Gives it a blank name, the line that says what it sets, its imports and its loans."""
    cells[:] = [cell for cell in cells if not re.fullmatch(r"NOM *=.*", cell.source)]
    cells.insert(1, code_cell(NAME_LINE, "nom"))
    code = [cell for cell in cells if cell.cell_type == "code"]
    for cell in code[1:]:
        cell.source = re.sub(r"(?m)^NOM *=.*\n?", "", cell.source)
        for name in loans:
            cell.source = cell.source.replace(f"au_besoin({name})", f'au_besoin("{name}")')
    imports = r"from cellsim_lessons import[^()\n]*(\([^)]*)?"
    first = next((cell for cell in code if "preparation" in tags(cell)), None)
    if first is None:
        cells.insert(2, first := code_cell("", "preparation"))
    found = re.search(imports, first.source)
    absent = [word for word in ("au_besoin", "verifier") if not found or word not in found[0]]
    lines = [f"from cellsim_lessons import {', '.join(absent)}"] * bool(absent)
    lines = [label_lines(sheet), *lines, first.source]
    lines += ["", *(f'{name} = au_besoin("{name}")' for name in loans)]
    first.source = "\n".join(lines).rstrip()
