"""A reference that runs during a trial is a borrowing, whatever led to it."""

import subprocess
import sys

import pytest
from copies import save
from pupil import run

from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.loans import stand_in
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.watch import watching

LESSON = "cellsim_lessons.course.exercises.lesson_02"
THROUGH_A_LATER_ONE = """
voisines = au_besoin("voisines")
def dans_la_grille(g, i, j):
    return (i, j) == (0, 0) or any((i, j) in voisines(g, a, b) for a in (0, 1) for b in (0, 1))
"""


def said(source, name):
    names = run(f"from cellsim_lessons import au_besoin, verifier\n{source}")
    return str(eval(f"verifier({name})", names))


@pytest.mark.parametrize(
    "line",
    [
        "from cellsim_lessons import au_besoin as b; f = b('voisines')",
        "f = au_besoin('vois' + 'ines')",
        f"import importlib; f = getattr(importlib.import_module('{LESSON}'), 'vois' + 'ines')",
        "f = globals()['kept'][0][0]",
        "f = globals()['kept'][0][0].__wrapped__",
    ],
)
def test_any_route_is_caught(line):
    source = (
        f"kept = [[au_besoin('voisines')]]\ndef voisines(g, i, j):\n    {line}\n"
        "    return next(map(f, [g], [i], [j]))"
    )
    assert "confie le travail à voisines" in said(source, "voisines")


def test_a_later_exercise_is_not_lent():
    assert "confie le travail à voisines" in said(THROUGH_A_LATER_ONE, "dans_la_grille")


def test_nor_is_it_in_a_test_that_lends_it_for_another_exercise(tmp_path):
    handout = homework(COURSE, "C", ["dans_la_grille", "ressemblance"], exam=True)
    names = run(f"from cellsim_lessons import au_besoin, verifier\n{THROUGH_A_LATER_ONE}")
    marked = handout.sheet.assignments[0].exercise
    assert "voisines" in marked.lent
    assert observe(marked, names["dans_la_grille"]).borrowed == "voisines"
    file = save(tmp_path, handout.files) / "essais-dans_la_grille.py"
    assert "confie le travail à voisines" in str(names["verifier"](names["dans_la_grille"], file))


def test_an_earlier_lesson_may_be_borrowed_and_a_name_proves_nothing():
    source = """
compter, unused = au_besoin("compter"), au_besoin("ressemblance")
def ressemblance(g, i, j, couleur):
    around = [[g[a][b] for a, b in au_besoin("voisines")(g, i, j) if g[a][b]]]
    return compter(around, couleur) / len(around[0]) if unused and around[0] else 0
"""
    assert "est juste" in said(source, "ressemblance")


def test_a_lesson_that_the_answer_loads_is_watched_and_none_is_loaded_before():
    program = """
import sys
from cellsim_lessons import verifier
def grille_vide(lignes, colonnes):
    print("loaded" if any("lesson_07" in name for name in sys.modules) else "", file=sys.stderr)
    from cellsim_lessons.course.exercises import lesson_07
    return lesson_07.grille_au_hasard(lignes, colonnes, 0)
sys.exit("grille_au_hasard" not in str(verifier(grille_vide)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stderr.splitlines()[0] == b""


def test_a_watch_names_what_ran_and_leaves_no_trace():
    happy, around = (COURSE.named(name) for name in ("est_heureux", "voisines"))
    code, finders = around.reference.__code__, [*sys.meta_path]
    with watching(COURSE.kit, {"est_heureux"}) as watch:
        assert stand_in(happy, None)([[1, 1]], 0, 0, 1)
        assert watch.borrowed == ""
        assert around.reference([[1, 1]], 0, j=0) == [(0, 1)]
    assert watch.borrowed == "voisines"
    assert (around.reference.__code__, sys.meta_path) == (code, finders)
