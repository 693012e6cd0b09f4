"""What a teacher's notebook needs at its top: a name, its label, its imports and its loans."""

import re
from collections.abc import Sequence

from ....tutor.assignment import Assignment
from ....tutor.course import Course
from ....tutor.notebook.document import code_cell, text_cell
from ....tutor.notebook.statements import CLOSING, read_code
from ...sheets import Sheet
from ..lesson import NAME_LINE, label_lines
from ..recall import quoted
from .parts import Part, plain_part

_IMPORT = re.compile(r"from cellsim_lessons import[^()\n]*(\([^)]*)?")


def entitle(parts: list[Part], stem: str) -> str:
    """Gives the notebook a title if it has none that the pupils may read, and returns it."""
    first = parts[0]
    if first.cell.is_code or not (first.shown or "").startswith("# "):
        parts.insert(0, plain_part(text_cell(f"# {stem}")))
    return (parts[0].shown or "").partition("\n")[0]


def missing(course: Course, parts: Sequence[Part], assignments: Sequence[Assignment]) -> list[str]:
    """The course's functions that the lesson still uses, though their exercise was cut."""
    statements = [one for part in parts if part.cell.is_code for one in part.cell.code.statements]
    used = {name for one in statements for name in one.reads}
    used |= quoted("\n".join(part.cell.source for part in parts if "enonce" in part.cell.tags))
    # `f = au_besoin(f)` needs an `f`, where `f = au_besoin("f")` makes one.
    defined = {name for one in statements for name in one.binds - one.reads}
    defined |= {one.defined for one in statements}
    known = [name for one in assignments for name in one.exercise.lent]
    known += [e.name for one in assignments for e in course.of_lesson(one.exercise.lesson)]
    return [name for name in dict.fromkeys(known) if name in used - defined]


def open_with(parts: list[Part], sheet: Sheet, loans: Sequence[str], is_test: bool) -> None:
    statements = [one for part in parts if part.cell.is_code for one in part.cell.code.statements]
    if any("NOM" in one.reads or ("NOM" in one.binds and "\n" in one.text) for one in statements):
        raise ValueError("NOM désigne le nom de l'élève : appelez autrement votre variable")
    parts[:] = [part for part in parts if not re.fullmatch(r"NOM *=.*", part.cell.source)]
    for part in (part for part in parts if part.cell.is_code):
        part.edit(r"(?m)^NOM *=.*\n?", "")
        if all(one.defined != "bilan" for one in statements):
            part.edit(r"(?m)^bilan\(.*\)", _bilan(sheet))
        for name in loans:
            part.edit(rf"au_besoin\({name}\)", f'au_besoin("{name}")')
    parts.insert(1, plain_part(code_cell(NAME_LINE, "nom")))
    code = (part for part in parts if part.cell.is_code and part.shown is not None)
    first = next((part for part in code if "preparation" in part.cell.tags), None)
    if first is None:
        parts.insert(2, first := plain_part(code_cell("", "preparation")))
    words = ["au_besoin", "verifier"] if sheet.checked else []
    words += [CLOSING] if any(CLOSING in (part.shown or "") for part in parts) else []
    imported = _IMPORT.search(first.cell.source)
    above = [label_lines(sheet)]
    if absent := [word for word in words if not imported or word not in imported[0]]:
        above.append(f"from cellsim_lessons import {', '.join(absent)}")
    if is_test and sheet.checked:
        listed = ", ".join(f'"{one.name}"' for one in sheet.checked)
        above.append(f"CONTROLE = [{listed}]")
    below = [*_given(parts, sheet), *(f'{name} = au_besoin("{name}")' for name in loans)]
    first.cell.source = "\n".join([*above, first.cell.source, "", *below]).rstrip()
    first.shown = "\n".join([*above, first.shown or "", "", *below]).rstrip()


def _given(parts: Sequence[Part], sheet: Sheet) -> list[str]:
    """What a teacher's exercise files rely on, unless the pupils' cells have it already."""
    code = [read_code(part.shown or "") for part in parts if part.cell.is_code]
    bound = {name for cell in code for one in cell.statements for name in one.binds}
    lines = []
    for one in (one for one in sheet.checked if one.file):
        lines += [f"from cellsim_lessons import {name}" for name in one.exercise.may_use]
        lines += [line.text for line in read_code(one.given).statements if line.binds - bound]
    return list(dict.fromkeys(lines))


def _bilan(sheet: Sheet) -> str:
    """It names the exercises, or it would ask for those that were cut."""
    names = ", ".join(f'"{one.name}"' for one in sheet.checked)
    lines = [f"bilan({names})"] if names else []
    if sheet.subjects:
        lines.insert(0, f"# Voyez aussi les cellules de tests de {', '.join(sheet.subjects)}.")
    return "\n".join(lines)
