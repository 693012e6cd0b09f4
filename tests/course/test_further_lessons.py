"""Lessons 13 and 14 and the project: their judges, and what their text claims."""

import random
import re

import nbformat
import pytest
from pupil import run

from cellsim_lessons import simuler, verifier, ville_au_hasard
from cellsim_lessons.catalogue.lesson_14 import tailles_des_quartiers
from cellsim_lessons.classroom import lessons

ROWS = "[[0, 0, 0], [0, 0, 0]]"


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("dans_la_grille", "assert f", "0 version fausse sur 7. Chaque assert doit appeler f"),
        (
            "dans_la_grille",
            f"assert f({ROWS}, 0, 0) and f({ROWS}, 1, 2) and not f({ROWS}, 0, 9)",
            "5 versions fausses sur 7. Il en reste une qui laisse passer l'indice -1",
        ),
        ("dans_la_grille", "assert False", "rejettent la version juste"),
        ("dans_la_grille", f"assert f({ROWS}, 2, 0)", "Ligne 2"),
        ("dans_la_grille", "assert f(grille, 0, 0)", "même avec la version juste"),
        ("dans_la_grille", f"while f({ROWS}, -1, 0): pass", "arrêtés avant la dernière version"),
        ("voisines", f"assert f({ROWS}, 0, 0) == [(0, 1), (1, 0), (1, 1)]", "un autre ordre"),
        ("voisines", "assert f.__name__ == 'voisines'", "rejettent la version juste"),
        ("generation", "assert f([[1, 1], [1, 1]]) == [[1, 1], [1, 1]]", "la grille de départ"),
    ],
)
def test_a_pupils_tests_are_judged_by_what_they_unmask(name, body, said):
    verdict = verifier(run(f"def tester_{name}(f):\n    {body}")[f"tester_{name}"])
    assert not verdict.reussi
    assert said in str(verdict)


def test_a_recursive_answer_fails_the_exercise_on_stacks():
    source = """def quartier_avec_pile(grille, i, j, vues=None):
    vues = vues or set()
    vues.add((i, j))
    for case in cases_liees(grille, i, j):
        if case not in vues:
            quartier_avec_pile(grille, *case, vues)
    return vues"""
    assert "elle empile trop d'appels" in str(verifier(run(source)["quartier_avec_pile"]))


def code(name, *starts):
    cells = nbformat.read(lessons.CORRIGES / f"{name}.ipynb", as_version=4).cells
    return [next(c.source for c in cells if start in c.source) for start in starts]


def test_districts_grow_with_the_threshold_until_the_city_is_stuck():
    def mean(threshold):
        cities = (simuler(ville_au_hasard(30, graine=k), threshold, graine=k) for k in range(5))
        return sum(810 / len(tailles_des_quartiers(city.grille)) for city in cities) / 5

    sizes = [mean(tenths / 10) for tenths in range(8)]
    assert sizes[:7] == sorted(sizes[:7])
    assert sizes[3] > 3 * sizes[2] and sizes[7] < 1.2 * sizes[0]
    stuck = simuler(ville_au_hasard(30, graine=1), 0.7, graine=1)
    assert stuck.bloquee and stuck.mecontents > 0.5
    [village] = code("14-les-quartiers", "village = [")
    grid = run(village.rpartition("\n")[0])["village"]
    assert sorted(tailles_des_quartiers(grid)) == [2, 2, 3, 4, 5]


@pytest.fixture(scope="module")
def project():
    starts = ("import random", '= au_besoin("voisines', "def voisines_valant", "def part_des")
    cells = code("projet", *starts, "def regle_du_feu", "def foret", "def part_brulee")
    return run(re.sub(r"(?m)^(labo|tracer)\(.*", "", "\n".join(cells)))


def test_the_fire_tips_over_where_the_project_says(project):
    burnt = dict(zip(project["valeurs"], project["moyennes"], strict=True))
    assert burnt[0.15] < 0.1 < burnt[0.25] < 0.6 < burnt[0.3]


def test_the_model_rules_pass_their_own_tests(project):
    [answer] = code("projet", "def regle_epidemie")
    random.seed(0)
    exec(answer.split("```")[1].removeprefix("python"), project)
    assert project["regle_des_especes"]([[0, 2], [0, 0]], 0, 1, 3) == 0
