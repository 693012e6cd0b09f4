"""A term's marking with no process: each copy says its own verdicts, and a teacher acts on them."""

import json
import re
import shutil
from itertools import count

import pytest
from copies import code, save, text_of
from marks import account, table, type_in, worksheet

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.gradebook.names import slug
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.marking.results import MarkedCopy, MarkedExercise
from cellsim_lessons.course import COURSE

PUPILS = A, B, C, D = "Ana Roy", "Bob Py", "Cléo Li", "Dan Oz"
L0, L2, L7, DM = "00-bienvenue", "02-les-voisins", "07-jeu-de-la-vie", "Devoir maison"
HOMEWORK = ("voisines", "est_heureux")


def exercises(subject):
    """A homework goes by its exercises, or by DM for the usual ones."""
    if subject in sheets.lessons(COURSE):
        return sheets.lessons(COURSE)[subject].names
    return list(HOMEWORK if subject == DM else subject)


def notebook(subject, verdicts="", signed="", remark=""):
    """A letter per exercise: `r` is right, `-` is not written, and any other a way to be wrong."""
    names = exercises(subject)
    lines = [f"NOM = {signed!r}", f"# verdicts {verdicts}", f"# {remark}"]
    if lesson := sheets.lessons(COURSE).get(subject):
        cells = [{"cell_type": "markdown", "source": lesson.heading}]
    else:
        cells = [code(str(sheets.Label(DM, tuple(names))))]
    lines += [f"verifier({name})" for name in names]
    return json.dumps({"cells": [*cells, code("\n".join(lines))]}).encode()


@pytest.fixture(scope="module", autouse=True)
def told_verdicts():
    def as_told(marker, sheet, copy):
        verdicts = re.search(r"# verdicts (.*)", copy.code)[1].ljust(len(sheet.names), "-")
        marked = []
        for name, letter in zip(sheet.names, verdicts, strict=False):
            one = MarkedExercise(name, letter == "r", letter != "-", "", False, "", letter, "")
            marked.append(one if letter in "r-" else one._replace(behaviour=letter))
        return MarkedCopy(tuple(marked), (), ())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Marker, "mark", as_told)
        yield


class Teacher:
    def __init__(self, folder):
        self.folder, self.output, self._runs = folder, folder / "notes", count()
        self.workbook = self.output / "correction.xlsx"
        self.lock = self.output / ".~lock.correction.xlsx#"
        folder.mkdir(exist_ok=True)
        (folder / "liste.csv").write_text("\n".join(["Élève", *PUPILS]), encoding="utf-8")

    def mark(self, files, *options):
        """The first run, and any `--remplacer`, comes with the class list."""
        is_first = not self.output.exists() or "--remplacer" in options
        how = ["--classe", self.folder / "liste.csv"] if is_first else ["--ajouter"]
        copies = save(self.folder / f"lot{next(self._runs)}", files)
        assert main([*map(str, ["corriger", copies, "--sortie", self.output, *how, *options])]) == 0
        return self.marks()

    def worksheet(self, assignment, top="20,00"):
        people = {10 * assignment + k: name for k, name in enumerate(PUPILS)}
        return "--classe", worksheet(self.folder / f"{assignment}.csv", people, top=top)

    def type(self, sheet, where, **typed):
        type_in(self.output, sheet, where, {n.replace("_", " "): v for n, v in typed.items()})

    def publish(self):
        assert main(["publier", str(self.output)]) == 0
        return self.marks()

    def marks(self):
        """By subject, then by pupil, without the absent."""
        head, *rows = table(self.output / "classe.csv")
        return {
            subject: {row[0]: row[k] for row in rows if row[k] != "Abs"}
            for k, subject in enumerate(head[1:], 1)
        }

    def states(self):
        return {row[0]: row[3] for row in table(self.output / "notes.csv")[1:]}

    def pages(self, pupil):
        """All that is written on the pages that bear this name."""
        return " ".join(map(text_of, self.output.glob(f"eleves/*{slug(pupil)}*.html")))

    def exports(self, subject):
        return {p.name: p.read_bytes() for p in self.output.glob(f"moodle/{slug(subject)}-*")}

    def put_aside(self):
        return shutil.copyfile(self.workbook, self.folder / "ancien.xlsx")

    def put_back(self):
        shutil.copyfile(self.folder / "ancien.xlsx", self.workbook)


def upload(pupil, assignment, file="a.ipynb"):
    return account(pupil, 10 * assignment + PUPILS.index(pupil), file)


@pytest.fixture
def teacher(tmp_path):
    """Lesson 2 is marked, from Moodle. Cléo and Dan were absent."""
    teacher = Teacher(tmp_path)
    files = {upload(A, 1): notebook(L2, "rrrr"), upload(B, 1): notebook(L2, "rrx")}
    assert teacher.mark(files, *teacher.worksheet(1)) == {L2: {A: "20", B: "10"}}
    return teacher
