"""A handout's `cellsim_lessons.py`, left beside another notebook or on a host that lacks NumPy."""

import subprocess
import sys

import pytest
from copies import distribuer
from hosts import code_of

TEST = ("--controle", "--exercices", "ressemblance", "--titre", "Interro 1")


def said(folder, *lines, before=""):
    """The end of what Python says, with the handout's module in place of the kit."""
    program = "\n".join([before, "from cellsim_lessons import au_besoin, bilan, indice, verifier"])
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", "\n".join([program, *lines])],
        cwd=folder / "sans-installation",
        capture_output=True,
        encoding="utf-8",
    )
    return done.stdout + done.stderr.rpartition("Error: ")[2]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    distribuer(folder, *TEST, "--sans-figures")
    return folder


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    distribuer(folder, "--lecons", "02", "--sans-figures")
    return folder


@pytest.mark.parametrize(
    "call",
    [
        "verifier(voisines)",  # which the test lends
        "indice(voisines)",
        "verifier(est_heureux)",
        "au_besoin('tour')",
        "bilan()",
    ],
)
def test_a_tests_module_names_its_test(exam, call):
    words = said(exam, "def voisines(g, i, j): return 0", "def est_heureux(): return 0", call)
    assert "il est fait pour « Interro 1 » (interro-1.ipynb)" in words
    assert "juste" not in words


def test_it_still_serves_its_test(exam):
    assert "✓" in said(exam, *code_of(exam / "corriges/interro-1.ipynb"))


@pytest.mark.parametrize("file", ["", ", fichier='essais-tour.py'"])
def test_a_lessons_module_names_its_lesson(lesson, file):
    words = said(lesson, "def tour(): return 0", f"verifier(tour{file})")
    assert "ne peut pas vérifier tour : il est fait pour « 2. Les voisins »" in words


def test_a_misspelt_name_is_still_the_pupils(lesson):
    words = said(lesson, "def voisinnes(): return 0", "verifier(voisinnes)")
    assert "Vouliez-vous dire « voisines »" in words
    assert "fait pour" not in words


def test_a_lesson_that_needs_numpy_says_so(tmp_path):
    distribuer(tmp_path, "--lecons", "10", "--sans-figures")
    no_numpy = "import sys; sys.modules['numpy'] = None"
    words = said(tmp_path, "def tore_numpy(g): return g", "verifier(tore_numpy)", before=no_numpy)
    assert "besoin de NumPy, qui n'est pas installé" in words
