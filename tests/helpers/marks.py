"""What a teacher does with a results folder: read its tables, and type in its workbook."""

import csv
import os
import shutil
import subprocess

import pytest
from copies import LESSON, untouched
from openpyxl import load_workbook

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.marking.results import MarkedExercise
from cellsim_lessons.classroom.sheets import read_corrige
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.document import Notebook

FRENCH = [
    "Identifiant",
    "Nom complet",
    "Adresse de courriel",
    "Statut",
    "Note",
    "Note maximale",
    "La note peut être modifiée",
    "Dernière modification (travail remis)",
    "Dernière modification (note)",
    "Feedback par commentaires",
]


@pytest.fixture(scope="module", autouse=True)
def ready_made():
    """In a file that imports this, a cell copied from its corrigé is right without being run."""
    mark = Marker.mark

    def without_running(marker, sheet, copy):
        right = {}
        for exercise in (one.exercise for one in sheet.assignments if one.exercise.lesson):
            corrige = read_corrige(COURSE, exercise.lesson)
            source = corrige.cells[corrige.place_of(exercise.name)].source
            if any(cell.source == source for cell in copy.cells):
                right[exercise.name] = source
        rest = Notebook([cell for cell in copy.cells if cell.source not in right.values()])
        marked = mark(marker, sheet, rest)
        exercises = [
            MarkedExercise(e.name, True, True, "", False, "", right[e.name], "")
            if e.name in right
            else e
            for e in marked.exercises
        ]
        return marked._replace(exercises=tuple(exercises))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Marker, "mark", without_running)
        yield


def signed(name="", answer="", lesson=LESSON, copy=None):
    """By default with no code, and so quick to mark. `answer` is to question 1."""
    copy = (copy or untouched(lesson)).named(name)
    first = next(cell for cell in copy.cells if cell["source"].lstrip("*").startswith("Réponse 1"))
    first["source"] = f"Réponse 1 : {answer}"
    return copy


def account(name, number, file="a.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def worksheet(path, people, head=FRENCH, top="20,00"):
    """Moodle's, for `people`: names by participant's number."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = [
            [f"Participant{number}", name, f"{k}@example.org", "", "", top, "Oui", "-", "-", ""]
            for k, (number, name) in enumerate(people.items())
        ]
        csv.writer(file).writerows([head, *rows])
    return path


def table(path, delimiter=";"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def by_pupil(output):
    return [tuple(row) for row in table(output / "classe.csv")[1:]]


def states(output):
    return [(row[1], row[3]) for row in table(output / "notes.csv")[1:]]


def rows_of(output, sheet="Détail", **where):
    head, *rows = load_workbook(output / "correction.xlsx")[sheet].values
    found = (dict(zip(head, row, strict=True)) for row in rows)
    return [row for row in found if where.items() <= row.items()]


def type_in(output, sheet, where, typed):
    """In the one row that has the values of `where`. Returns the last cell's coordinates."""
    workbook = load_workbook(output / "correction.xlsx")
    head, *rows = workbook[sheet].rows
    cells = [dict(zip((cell.value for cell in head), row, strict=True)) for row in rows]
    [row] = [row for row in cells if all(row[name].value == where[name] for name in where)]
    for name, value in typed.items():
        row[name].value = value
    workbook.save(output / "correction.xlsx")
    return row[name].coordinate


def grade(output, pupil, question, points, comment=None):
    where = {"Élève": pupil, "Question": question}
    return type_in(output, "Détail", where, {"Commentaire": comment, "Points": points})


needs_libreoffice = pytest.mark.skipif(
    not shutil.which("soffice") and not os.environ.get("CI"), reason="LibreOffice is not installed"
)


def saved_by_libreoffice(output):
    typed = (output / "correction.xlsx").replace(output.parent / "correction.xlsx")
    profile = f"-env:UserInstallation={(output.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", output, typed]
    subprocess.run(command, check=True, timeout=300)


def publier(output):
    assert main(["publier", str(output)]) == 0
    return by_pupil(output)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
