"""Lessons 13 and 14 and the project: their judges, and what their text claims."""

import random
import re

import nbformat
import numpy as np
import pytest
from pupil import run

from cellsim_lessons import simuler, verifier, ville_au_hasard
from cellsim_lessons.course import COURSE
from cellsim_lessons.course.exercises.lesson_14 import tailles_des_quartiers

ROWS = "[[0, 0, 0], [0, 0, 0]]"


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("dans_la_grille", "assert f", "aucune des 7 versions fausses : aucun assert n'échoue"),
        ("dans_la_grille", f"assert not f({ROWS}, 5, 5)", "La première accepte la ligne -1"),
        ("voisines", f"assert f({ROWS}, 0, 0) == mes_voisines", "même avec la version juste"),
        ("dans_la_grille", f"assert dans_la_grille({ROWS}, 0, 0)", "s'appelle f, et non"),
        (
            "dans_la_grille",
            f"assert f({ROWS}, 0, 0) and f({ROWS}, 1, 2) and not f({ROWS}, 0, 9)",
            "3 versions fausses sur 7. L'une de celles qui restent accepte la ligne -1",
        ),
        (
            "dans_la_grille",
            f"assert all(f({ROWS}, i, j) == (0 <= i < 2 and j < 3)"
            " for i in range(-1, 3) for j in range(4))",
            "6 versions fausses sur 7. Celle qui reste accepte la colonne -1",
        ),
        ("voisines", f"assert sorted(f({ROWS}, 0, 0)) == [(1, 0), (0, 1), (1, 1)]", "toutes deux"),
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


def test_handing_the_work_to_explorer_fails_the_exercise_on_stacks():
    source = """def quartier_avec_pile(grille, i, j):
    explorer(vues := set(), grille, i, j)
    return vues"""
    assert "confie le travail à explorer" in str(verifier(run(source)["quartier_avec_pile"]))


def test_the_cells_seen_are_drawn_on_the_city_and_not_on_the_plane():
    source = "def explorer(vues, grille, i, j):\n    vues.add((i, j))"
    verdict = str(verifier(run(source)["explorer"]))
    assert "Obtenu après l'appel" in verdict and "y\\x" not in verdict


def code(name, *starts):
    cells = nbformat.read(COURSE.corrige(name), as_version=4).cells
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
    assert burnt[0.3] == pytest.approx(0.75, abs=0.05)


@pytest.fixture
def step(project):
    """A step of one of the model answer's rules, once these have passed their own tests."""
    [answer] = code("projet", "def regle_epidemie")
    random.seed(0)
    exec(answer.split("```")[1].removeprefix("python"), project)

    def step(rule, grid, *settings):
        side = range(len(grid))
        return [[project[rule](grid, i, j, *settings) for j in side] for i in side]

    return step


def test_the_epidemic_stays_local_where_the_model_answer_says(step):
    def fallen_ill(v):
        grid = [[2 * (random.random() < v) for _ in range(15)] for _ in range(15)]
        grid[7][7] = 1
        healthy = np.equal(grid, 0).sum()
        while np.equal(grid, 1).any():
            grid = step("regle_epidemie", grid, 0.3, 0.3)
        return 1 - np.equal(grid, 0).sum() / healthy

    few, half, most = (np.mean([fallen_ill(v) for _ in range(10)]) for v in (0.1, 0.5, 0.7))
    assert few > 0.85 and half < 0.5 and most < 0.2


def test_opinions_fade_little_by_little(step):
    def agreeing(p):
        grid = [random.choices([0, 1], k=20) for _ in range(20)]
        for _ in range(20):
            grid = step("regle_opinion", grid, p)
        return np.mean(np.diff(grid) == 0)

    found = [agreeing(p) for p in (0, 0.2, 0.4, 0.7)]
    assert found == pytest.approx([0.9, 0.76, 0.62, 0.5], abs=0.07)


def test_the_species_freeze_from_four_neighbours(step):
    def changing(k):
        grid = [random.choices([0, 1, 2], k=20) for _ in range(20)]
        for _ in range(50):
            grid = step("regle_des_especes", grid, k)
        return np.not_equal(grid, step("regle_des_especes", grid, k)).mean()

    one, two, three, four = map(changing, (1, 2, 3, 4))
    assert min(one, two) > 0.9 and 0 < three < 0.25 and four == 0
    assert step("regle_des_especes", [[0, 2], [0, 0]], 3)[0][1] == 0
