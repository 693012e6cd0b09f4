from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from cellsim_lessons.schelling import City, Ending, unhappy_mask
from cellsim_lessons.schelling.sweep import sweep


def likeness(grid, i, j, colour):
    around = [
        grid[a][b]
        for a in range(max(i - 1, 0), min(i + 2, len(grid)))
        for b in range(max(j - 1, 0), min(j + 2, len(grid[0])))
        if (a, b) != (i, j) and grid[a][b]
    ]
    return Fraction(around.count(colour), len(around)) if around else Fraction(0)


def cells(grid):
    return [(i, j, colour) for i, row in enumerate(grid) for j, colour in enumerate(row)]


def unhappy(grid, threshold):
    return [(i, j) for i, j, c in cells(grid) if c and likeness(grid, i, j, c) < threshold]


def legal_moves(grid, threshold):
    return {
        ((i, j), (a, b))
        for i, j in unhappy(grid, threshold)
        for a, b, colour in cells(grid)
        if not colour and likeness(grid, a, b, grid[i][j]) >= threshold
    }


def move_between(before, after):
    changed = [(i, j) for i, j, colour in cells(before) if after[i][j] != colour]
    target, home = sorted(changed, key=lambda cell: before[cell[0]][cell[1]])
    assert (after[home[0]][home[1]], after[target[0]][target[1]]) == (0, before[home[0]][home[1]])
    return home, target


@pytest.mark.parametrize("seed", range(40))
def test_every_move_and_measure_agrees_with_the_plain_rules(seed):
    random = Random(seed)
    height, width = random.randint(1, 8), random.randint(1, 8)
    grid = [random.choices(range(4), (2, 3, 3, seed % 3), k=width) for _ in range(height)]
    city = City(grid, seed=seed)
    for turn in range(24):
        if turn % 8 == 0:
            threshold = Fraction(random.randint(0, 10), 10)
            city.threshold = float(threshold)
        scores = [likeness(grid, i, j, colour) for i, j, colour in cells(grid) if colour]
        sad, moves = unhappy(grid, threshold), legal_moves(grid, threshold)
        assert city.mean_likeness == pytest.approx(float(sum(scores)) / max(len(scores), 1))
        assert city.unhappy_share == len(sad) / max(len(scores), 1)
        assert [tuple(cell) for cell in np.argwhere(unhappy_mask(grid, city.threshold))] == sad
        assert city.ending == (None if moves else Ending.STUCK if sad else Ending.HAPPY)
        assert city.step() == bool(moves)
        before, grid = grid, city.grid.tolist()
        assert move_between(before, grid) in moves if moves else grid == before


def test_all_legal_moves_are_equally_likely():
    grid = [[0, 2, 0, 3], [3, 1, 0, 3], [2, 3, 0, 3], [2, 1, 1, 3]]
    moves = legal_moves(grid, Fraction(3, 10))
    seen = Counter()
    for seed in range(150 * len(moves)):
        city = City(grid, 0.3, seed)
        city.step()
        seen[move_between(grid, city.grid.tolist())] += 1
    assert len({grid[i][j] for (i, j), _ in moves}) == 3
    assert set(seen) == moves
    assert all(105 < count < 195 for count in seen.values())


@pytest.mark.parametrize(
    ("setting", "likeness", "spread", "sad", "stuck"),
    [
        ({"threshold": 0.3}, 75.4, 1.4, 0, 0),
        ({"threshold": 0.3, "red": 0.3}, 70.1, 2.0, 7.05, 1),
        ({"threshold": 0.5}, 87.3, 1.1, 0, 0),
        ({"threshold": 0.6}, 96.6, 0.6, 0, 0.04),
        ({"threshold": 0.65}, 56.2, 1.8, 60.8, 1),
        ({"threshold": 0.8}, 51.1, 0.8, 90.6, 1),
        ({"threshold": 0.3, "red": 0.333, "blue": 0.333}, 72.1, 1.1, 0, 0),
    ],
)
def test_the_figures_that_the_lessons_teach(setting, likeness, spread, sad, stuck):
    (point,) = sweep("size", [40], repeats=100, seed=1, **setting)
    assert 100 * point.likeness == pytest.approx(likeness, abs=0.6)
    assert 100 * point.likeness_spread == pytest.approx(spread, abs=0.5)
    assert 100 * point.unhappy == pytest.approx(sad, abs=0.2 + sad / 40)
    assert point.stuck == pytest.approx(stuck, abs=0.05)
    if "red" not in setting:
        assert 100 * point.baseline == pytest.approx(49.9, abs=0.3)


@pytest.mark.parametrize(
    ("setting", "counts"),
    [
        ({}, [160, 720, 720, 0]),
        ({"empty": 0.8}, [1280, 160, 160, 0]),
        ({"red": 0.333, "blue": 0.333}, [160, 479, 482, 479]),
        ({"size": 10, "empty": 0, "red": 0.29, "blue": 0.71}, [0, 29, 0, 71]),
        ({"size": 1, "empty": 1}, [1, 0, 0, 0]),
    ],
)
def test_head_counts_are_exact(setting, counts):
    assert np.bincount(City.random(**setting).grid.ravel(), minlength=4).tolist() == counts


def test_a_seed_gives_the_same_city_however_it_is_run():
    whole, stepped, other = (City.random(seed=seed) for seed in (1, 1, 2))
    whole.run(), other.run()
    while stepped.step():
        pass
    assert (whole.grid == stepped.grid).all()
    assert (whole.grid != other.grid).any()


def test_three_of_five_satisfies_the_threshold_that_linspace_yields():
    grid = [[1, 1, 1], [1, 2, 2]]
    assert not unhappy_mask(grid, 0.6000000000000001)[0, 1]
    assert not unhappy_mask(grid, np.float32(0.6))[0, 1]
    assert unhappy_mask(grid, 0.601)[0, 1]


def test_full_empty_and_lonely_cities_end():
    assert City([[1, 2], [2, 1]], 0.5).run() is Ending.STUCK
    assert City([[1, 1]]).run() is Ending.HAPPY
    assert City([[0, 0]]).run() is Ending.HAPPY
    assert City([[1, 0], [0, 0]]).run() is Ending.LIMIT
    city = City.random(seed=1)
    assert (city.run(5), city.moves) == (Ending.LIMIT, 5)


def test_the_callers_grid_is_left_alone():
    grid = City.random(seed=1).grid
    copy = grid.copy()
    City(grid).run()
    assert (grid == copy).all()


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: City([[1, 2], [1]]), "même longueur"),
        (lambda: City([]), "vide"),
        (lambda: City([[4]]), "Couleur inconnue"),
        (lambda: City(np.zeros((1001, 1000))), "1000×1000"),
        (lambda: City.random(size=1001), "dépasser"),
        (lambda: City.random(threshold=30), "écrivez 0.3"),
        (lambda: City.random(empty="0,3"), "avec un point"),
        (lambda: City.random(red=-0.1), "entre 0 et 1"),
        (lambda: City.random(red=0.6, blue=0.5), "dépasse 1"),
        (lambda: City.random(seed="a"), "graine"),
        (lambda: City.random().run(-1), "au moins 0"),
    ],
)
def test_bad_input_names_its_cause(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()
