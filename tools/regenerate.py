"""Writes again all that is derived from the exercises and from the corrigés.

    uv run python tools/regenerate.py

That is the pupils' notebooks, the length that each corrigé announces, the two programs of
docs/exemples, and the tables of docs/lecons.md, each between a line `<!-- généré : NAME -->` and
a line `<!-- fin -->`.
"""

import io
import re
import runpy
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from inspect import getdoc
from pathlib import Path

from cellsim_lessons import enregistrer_script
from cellsim_lessons.classroom.pupil_copy import as_bytes, published, solution
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.document import Notebook, NotebookCell
from cellsim_lessons.tutor.notebook.needs import needed
from cellsim_lessons.tutor.notebook.reading import read_notebook
from cellsim_lessons.tutor.script.pages import text_of

GUIDE = Path(__file__).resolve().parents[1] / "docs" / "lecons.md"
EXAMPLES = {"ma_ville.py": "programme_tricolore", "ma_vie.py": "programme_vie"}
WELCOME, PROJECT = "00-bienvenue", "projet"
ANNOUNCED = re.compile(r"\d+(?= minutes)|(?<=arrêt, puis )\d+")
SLACK = 5  # minutes: a lesson's text, and so its fingerprint, does not change for less


def minutes(cell: NotebookCell) -> float:
    """How long a beginner takes over a cell, by the estimate that docs/lecons.md states."""
    if cell.is_exercise:
        function = solution(cell)
        return 4 + (function.end_lineno or 0) - (function.body[0].end_lineno or 0)
    if cell.is_answer:
        return 3
    return len(cell.source.split()) / 90 if cell.kind == "markdown" else 0.75


def sittings(corrige: Notebook) -> list[int]:
    """The minutes before the stopping point, after it, and in the parts marked ♣."""
    parts, part, optional = [0.0, 0.0, 0.0], 0, False
    for cell in corrige.cells:
        if "pause" in cell.tags:
            part = 1
        if cell.kind == "markdown" and cell.source.startswith("## "):
            optional = "♣" in cell.source.partition("\n")[0]
        parts[2 if optional else part] += minutes(cell)
    return [5 * round(part / 5) for part in parts]


def announce_length(lesson: str, corrige: Notebook) -> None:
    """Corrects the numbers of minutes in the opening cells."""
    before, after, _ = sittings(corrige)
    estimates = {WELCOME: [before + after], PROJECT: [before]}.get(lesson, [before, after])
    opening = corrige.cells[:3]
    if sum(len(ANNOUNCED.findall(cell.source)) for cell in opening) != len(estimates):
        raise ValueError(f"{lesson} must announce its length in the words of 02-les-voisins")

    def corrected(announced: re.Match[str]) -> str:
        estimate = estimates.pop(0)
        return announced[0] if abs(int(announced[0]) - estimate) <= SLACK else str(estimate)

    for cell in opening:
        cell.source = ANNOUNCED.sub(corrected, cell.source)


def lengths_table(corriges: dict[str, Notebook]) -> Iterator[str]:
    yield "| leçon | avant le point d'arrêt | après | ♣ |\n|:--|--:|--:|--:|"
    for lesson, corrige in corriges.items():
        before, after, optional = sittings(corrige)
        if lesson == PROJECT:  # what follows its stopping point is the pupil's own work
            after = 180
        yield f"| `{lesson}` | {before} | {after} | {optional or '–'} |"


def exercises_table(lesson: str) -> Iterator[str]:
    yield "| exercice | ce que fait la fonction |\n|:--|:--|"
    for exercise in COURSE.of_lesson(lesson):
        title = f"♣ `{exercise.name}`" if exercise.bonus else f"`{exercise.name}`"
        yield f"| {title} | {_in_a_cell(getdoc(exercise.reference) or '')} |"


def _in_a_cell(text: str) -> str:
    return text.replace("|", r"\|").replace("\n", " ")


def guide(corriges: dict[str, Notebook]) -> str:
    text = GUIDE.read_text(encoding="utf-8")
    tables = {"durées": lengths_table(corriges)} | {one: exercises_table(one) for one in corriges}
    for name, rows in tables.items():
        start, end = f"<!-- généré : {name} -->", "<!-- fin -->"
        before, found, rest = text.partition(start)
        if not found:
            raise ValueError(f"docs/lecons.md needs a line {start}, then a line {end}")
        text = "\n".join([before + start, "", *rows, "", end + rest.partition(end)[2]])
    return text


def example(main: str) -> bytes:
    """The program of a pupil who has answered every exercise as the corrigés do."""
    corrige = read_notebook(COURSE.corrige(COURSE.programs[main].lesson).read_bytes())
    cells = [cell.code for cell in corrige.cells if cell.is_code]
    statements = [one for cell in cells for one in cell.statements if not one.is_check]
    code = "\n\n".join(map(text_of, needed(statements, [main])))
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
        shutil.copytree(COURSE.folder / "corriges", folder, dirs_exist_ok=True)
        cells_file, script = Path(folder, "cellules.py"), Path(folder, "programme.py")
        cells_file.write_text(code, encoding="utf-8")
        enregistrer_script(runpy.run_path(str(cells_file))[main], script)
        return script.read_bytes()


def generated() -> dict[Path, bytes]:
    """What each generated file must hold. The tests compare this with the files."""
    files, lessons = {}, {}
    for path in sorted((COURSE.folder / "corriges").glob("*.ipynb")):
        corrige = read_notebook(path.read_bytes())
        if COURSE.of_lesson(path.stem):
            announce_length(path.stem, corrige)
            lessons[path.stem] = corrige
        files[path] = as_bytes(corrige)
        files[COURSE.folder / path.name] = as_bytes(published(corrige))
    files |= {GUIDE.parent / "exemples" / name: example(main) for name, main in EXAMPLES.items()}
    return files | {GUIDE: guide(lessons).encode()}


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_bytes(content)
