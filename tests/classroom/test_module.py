"""`sans-installation/cellsim_lessons.py`. tests/hosts runs it on the hosts' own kernels."""

import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hosts import code_of
from paths import ROOT

import cellsim_lessons
from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom.handout import module
from cellsim_lessons.course import COURSE

LISTING = """
import pathlib, cellsim_lessons
root = pathlib.Path(cellsim_lessons.__file__).parent
for path in sorted(root.rglob("*")):
    if path.is_file() and path.suffix != ".pyc":
        print("FILE", path.relative_to(root).as_posix())
        if path.parent.name == "exercises":
            print(path.read_text(encoding="utf-8"))
"""


def python(folder, *arguments, typed=None):
    """A Python that finds the module first, as a notebook beside it does."""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        cwd=folder,
        input=typed,
        capture_output=True,
        encoding="utf-8",
    )
    return done.stdout + done.stderr


def built(folder, code, **options):
    (folder / module.NAME).write_bytes(module.build(COURSE, code, **options))
    return folder


def test_the_whole_course_fits_and_leaves_out_the_teachers_half(tmp_path):
    built(tmp_path, [cell for path in COURSE.notebooks() for cell in code_of(path)])
    assert (tmp_path / module.NAME).stat().st_size < 400_000
    files = {
        line[5:] for line in python(tmp_path, "-c", LISTING).splitlines() if line[:4] == "FILE"
    }
    package = Path(cellsim_lessons.__file__).parent
    source = {p.relative_to(package).as_posix() for p in package.rglob("*.*") if p.suffix != ".pyc"}
    teachers = ("classroom/", "course/controles/")
    for_programs = {name for name in files if "/_corrige-" in name}
    assert {name for name in source if not name.startswith(teachers)} == files - for_programs
    assert not [name for name in files if "ipynb" in name or "marking" in name]
    imported = python(tmp_path, "-c", "from cellsim_lessons import *; print(labo_vie.__name__)")
    assert imported == "labo_vie\n"


def test_a_handout_gets_the_same_notebooks_and_only_the_exercises_that_they_need(tmp_path):
    own = str(ROOT / "docs/exemples/frontieres.py")
    arguments = ["--lecons", "03", "--exercices", own, "--sans-figures"]
    assert main(["distribuer", str(tmp_path), *arguments]) == 0
    folder = tmp_path / "sans-installation"
    names = {path.name for path in folder.iterdir()}
    assert names == {module.NAME, "03-demenager.ipynb", "devoir-maison.ipynb"}
    assert code_of(folder / "03-demenager.ipynb") == code_of(COURSE.notebook("03"))
    listing = python(folder, "-c", LISTING)
    assert "FILE course/exercises/lesson_03.py" in listing
    assert "lesson_07" not in listing
    # The teacher's exercise is checked although its file is not beside the notebook.
    cells = "\n".join(code_of(folder / "devoir-maison.ipynb"))
    assert "frontieres n'est pas encore écrite" in python(folder, "-c", cells)
    cells = "\n".join(code_of(tmp_path / "corriges" / "devoir-maison.ipynb"))
    assert "frontieres est juste" in python(folder, "-c", cells)


def test_a_test_withholds_its_answers_even_from_the_functions_that_it_lends(tmp_path):
    cells = ['ressemblance = au_besoin("ressemblance")', "verifier(voisines)", "verifier(tour)"]
    built(tmp_path, cells, withheld={"voisines", "tour"})
    listing = python(tmp_path, "-c", LISTING)
    assert inspect.getsource(COURSE.named("ressemblance").reference).strip() in listing
    for exercise in COURSE.of_lesson("02-les-voisins") + COURSE.of_lesson("03-demenager"):
        assert exercise.hints[0][:30] not in listing
        assert not [mistake for mistake in exercise.mistakes if mistake.name in listing]
        if exercise.name != "ressemblance":
            assert inspect.getsource(exercise.reference).strip() not in listing
    program = (
        "from cellsim_lessons import au_besoin\n"
        "def voisines(grille, i, j): return [(0, 1)]\n"
        "print(au_besoin('ressemblance')([[1, 1], [2, 2]], 0, 0, 1))\n"
        "au_besoin('voisines')"
    )
    output = python(tmp_path, "-c", program)
    assert "\n1.0\n" in output  # by the pupil's `voisines`: the course's would give a third
    assert "Aucun exercice ne s'appelle « voisines »" in output


def test_every_function_of_the_course_can_be_lent_alone(tmp_path):
    exercises = [e for e in COURSE.exercises() if not e.judge_all]  # cases must be data
    built(tmp_path, [f'au_besoin("{e.name}")' for e in exercises], withheld={"autre"})
    program = (
        "import pickle, sys; from cellsim_lessons.course import COURSE\n"
        "for name, case in pickle.load(open('cases', 'rb')):\n"
        "    COURSE.named(name).reference(*case)\n"
        "print(len(COURSE.exercises()))"
    )
    (tmp_path / "cases").write_bytes(pickle.dumps([(e.name, e.cases[-1]) for e in exercises]))
    assert python(tmp_path, "-c", program) == f"{len(exercises)}\n"


@pytest.mark.parametrize(
    ("statement", "answer"), [("3 2,3 0,0 3x1 xxx 1 0,-1 2,1", "_x_|_x_|_x_"), ("3", "Erreur : ")]
)
def test_the_module_answers_the_challenge_as_lesson_12_asks(tmp_path, statement, answer):
    typed = statement.replace(" ", "\n")
    output = python(built(tmp_path, []), "-m", "cellsim_lessons", "defi", typed=typed)
    assert output.startswith(answer)


def test_a_module_survives_windows_line_ends_and_says_when_it_is_damaged(tmp_path):
    path = built(tmp_path, []) / module.NAME
    content = path.read_bytes()
    path.write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert python(tmp_path, "-c", "from cellsim_lessons import verifier") == ""
    path.write_bytes(content[:9000] + content[9100:])
    assert "est abîmé" in python(tmp_path, "-c", "import cellsim_lessons")
