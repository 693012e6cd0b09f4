"""What lessons 10 to 12 claim, and what their checks must see beyond a result."""

import json
import subprocess
import sys

import nbformat
import pytest
from paths import DATA
from pupil import run

from cellsim_lessons import defis, enregistrer_script, verifier
from cellsim_lessons.course import COURSE
from cellsim_lessons.course.exercises import lesson_11, lesson_12

CASES = json.loads((DATA / "challenge.json").read_text(encoding="utf-8"))
PUBLISHED = dict(zip(defis(), CASES, strict=False))


@pytest.fixture(autouse=True)
def lenient(monkeypatch):
    monkeypatch.delenv("CELLSIM_STRICT", raising=False)


def solutions(*names):
    """The names of a pupil who has written these lessons' functions as the corrigés do."""
    found = None
    for name in names:
        for cell in nbformat.read(COURSE.corrige(name), as_version=4).cells:
            if {"preparation", "exercice"} & set(
                cell.metadata.get("tags", ())
            ) or "def suspect" in cell.source:
                found = run(cell.source, found)
    return found


@pytest.fixture(scope="module")
def pupil():
    return solutions("11-univers-infini", "12-le-defi")


def test_the_statements_are_the_five_published_ones():
    assert list(defis().values()) == [case["input"] for case in CASES[:5]]


@pytest.mark.parametrize("case", CASES[:10], ids=lambda case: case["name"])
def test_the_reference_solves_the_challenge(case):
    assert lesson_12.resoudre(case["input"]) + "\n" == case["output"]


def test_the_corriges_make_a_script_that_needs_only_python(pupil, tmp_path):
    enregistrer_script(pupil["resoudre"], tmp_path / "s.py")
    command = [sys.executable, "-S", tmp_path / "s.py"]
    for case in (*CASES[:5], CASES[10]):
        printed = subprocess.check_output(command, input=case["input"].encode(), timeout=60)
        assert printed.decode().splitlines() == case["output"].splitlines()


def test_the_suspect_has_the_two_published_bugs(pupil):
    answers = {name: pupil["suspect"](text) for name, text in defis().items()}
    assert answers["exemple"].endswith("|xxxx__")
    assert "x" not in answers["labyrinthe"]
    # The lesson's smallest test, in a window too wide for the clipping to matter.
    block = "3\n2\n0,0\n2x2\nxx\nxx\n1\n-2,-2\n3,3\n"
    assert (pupil["suspect"](block).count("x"), pupil["resoudre"](block).count("x")) == (4, 0)


def test_only_the_last_statement_reveals_the_second_bug():
    wrong = [
        name
        for name, case in PUBLISHED.items()
        if lesson_12._missolved("reborn", case["input"]) + "\n" != case["output"]
    ]
    assert wrong == ["B357/S1358"]


def test_the_glider_is_where_the_answer_says():
    alive = start = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    for _ in range(1000):
        alive = lesson_11.generation_infinie(alive, "000100000", "001100000")
    assert alive == {(x + 250, y + 250) for x, y in start}


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("np.array(generation_suivante(t.tolist()))", "reprend un exercice précédent"),
        ("np.vectorize(lambda a, n: n == 3 or a + n == 3)(t, counts)", "boucle Python"),
        ("[(n == 3) | (row + n == 3) for row, n in zip(t, counts)]", "boucle Python"),
        ("(counts == 3) | (t + counts == 3)", "est juste"),
        ("t + np.zeros(17)", "pas les mêmes dimensions"),
    ],
)
def test_a_numpy_answer_must_work_on_whole_arrays(body, verdict):
    names = run(f"""
        import numpy as np
        def generation_numpy(t):
            counts = table_des_voisines(t)
            return {body}
    """)
    assert verdict in str(verifier(names["generation_numpy"]))


def test_a_border_of_floats_is_refused_before_it_breaks_the_next_exercise():
    names = run("import numpy as np\ndef ajouter_bordure(t):\n    return np.pad(t / 1, 1)")
    assert "nombres à virgule" in str(verifier(names["ajouter_bordure"]))


def test_counts_and_answers_are_drawn_with_their_differences():
    counts = run("def compter_autour(v):\n    return {cell: 5 for cell in v}")["compter_autour"]
    shown = str(verifier(counts))
    assert "[1][ ][1]" in shown and "[ ][5][ ]" in shown
    still = run("def resoudre(texte):\n    return '___|xxx|___'")["resoudre"]
    assert "[1] 1 [1]" in str(verifier(still))
