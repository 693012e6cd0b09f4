import random

import numpy as np
import pytest
from life_reference import cases, next_grid, picture, random_rule

from cellsim_lessons.life import BudgetError, Rule, evolve, finite
from cellsim_lessons.life.motifs import classic


@pytest.fixture(params=["integer", "words", "chunks"])
def any_board(request, monkeypatch):
    """Sends small grids, which the reference can follow, down the paths made for large ones."""
    if request.param != "integer":
        monkeypatch.setattr(finite, "_SMALL", 0)
    if request.param == "chunks":
        monkeypatch.setattr(finite, "_CHUNK", 5)


def soup(height, width):
    return np.random.default_rng(height * width).integers(0, 2, (height, width))


@cases("steps.json")
def test_known_steps(case, any_board):
    result = evolve(picture(case["grid"]), Rule.parse(case["rule"]), edges=case["edges"])
    assert result.tolist() == picture(case["next"])


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_equals_the_reference(edges, any_board):
    rng = random.Random(edges)
    for width in (1, 2, 3, 30, 61, 62, 63, 64, 65, 126, 127, 128, 129):
        for height in (1, 2, 7):
            rule, generations = random_rule(rng), rng.randint(1, 3)
            start = soup(height, width) if rng.random() < 0.7 else soup(width, height)
            expected = start.tolist()
            for _ in range(generations):
                expected = next_grid(expected, rule, edges)
            assert evolve(start, rule, generations, edges).tolist() == expected, (rule, start.shape)


def test_every_neighbourhood_under_many_rules(any_board):
    squares = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(512, 3, 3)
    alive = squares[:, 1, 1]
    counts = squares.sum(axis=(1, 2)) - alive
    rng = random.Random(2)
    rules = [Rule(birth, survival) for birth in ([], range(9)) for survival in ([], range(9))]
    for rule in rules + [random_rule(rng) for _ in range(100)]:
        born, survives = (np.isin(counts, list(listed)) for listed in (rule.birth, rule.survival))
        result = evolve(np.hstack(list(squares)), rule)[1, 1::3]
        assert np.array_equal(result, np.where(alive, survives, born)), rule


def test_a_large_torus():
    grid = expected = soup(700, 900)
    for _ in range(3):
        count = sum(np.roll(expected, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1))
        expected = (count == 3) | (count == 4) & (expected == 1)
    assert np.array_equal(evolve(grid, "Life", 3, "wrap"), expected)


@pytest.mark.parametrize("generations", [0, 1])
def test_the_result_is_a_new_array(generations):
    grid = soup(5, 5).astype(np.uint8)
    evolve(grid, "Life", generations)[:] = 7
    assert np.array_equal(grid, soup(5, 5))


def test_cycles_are_skipped_exactly(any_board):
    grid = classic("planeur").grid(size=(7, 7))  # back home every 28 generations
    far = 10**30 + 5
    assert np.array_equal(evolve(grid, "Life", far, "wrap"), evolve(grid, "Life", far % 28, "wrap"))


def test_the_budget_reports_the_generation_reached():
    with pytest.raises(BudgetError, match="à la génération") as caught:
        evolve(soup(40, 40), "Seeds", 10**12, "wrap", seconds=0.02)
    expected = evolve(soup(40, 40), "Seeds", caught.value.generation, "wrap")
    assert np.array_equal(caught.value.reached, expected)


def test_a_suffix_sets_the_edges_and_the_size():
    grid = soup(4, 6)
    assert np.array_equal(evolve(grid, "Life:T6,4"), evolve(grid, "Life", edges="wrap"))
    for rule, edges in (("Life:T6,4", "dead"), ("Life:T4,6", "wrap")):
        with pytest.raises(ValueError, match="tore"):
            evolve(grid, rule, edges=edges)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grid": [[0, 2]]}, "0 et 1"),
        ({"grid": [[0, 1], [0]]}, "même longueur"),
        ({"grid": np.broadcast_to(0, (4097, 4096))}, "4096×4096"),
        ({"generations": -1}, "au moins 0"),
        ({"generations": 1.5}, "entier"),
        ({"edges": "torus"}, "wrap"),
        ({"seconds": float("nan")}, "secondes"),
    ],
)
def test_bad_arguments(change, cause):
    with pytest.raises(ValueError, match=cause):
        evolve(**{"grid": [[1]], "rule": "Life"} | change)
