import copy
import gc
import pickle
import random

import numpy as np
import pytest
from life_reference import GLIDER, next_cells, random_cells, random_rule, shifted

from cellsim_lessons.life import BudgetError, Rule, Universe, evolve, hashlife
from cellsim_lessons.life.motifs import classic

SOUP = random_cells(random.Random(0), 200, 10)


@pytest.mark.parametrize("seed", range(25))
def test_equals_the_reference(seed):
    rng = random.Random(seed)
    rule = random_rule(rng, lowest_birth=1)
    place = (rng.choice([0, 31, -64, 1000, 2**63, -(10**40)]) for _ in "xy")
    cells = shifted(random_cells(rng, 40, 5), *place)
    universe = Universe(cells, rule)
    for generations in (0, 1, rng.randint(2, 18)):
        for _ in range(generations):
            cells = next_cells(cells, rule)
        universe = universe.advance(generations)
        assert (universe.cells(), universe.population) == (cells, len(cells))


@pytest.mark.parametrize("width", [31, 32, 33, 63, 64, 65])
@pytest.mark.parametrize("megabytes", [1, 256])
def test_long_leaps_equal_a_grid_too_wide_to_matter(width, megabytes):
    rng = random.Random(width)
    rule, generations = random_rule(rng, lowest_birth=1), rng.randint(100, 400)
    start = np.random.default_rng(width).integers(0, 2, (width, width))
    later = Universe(np.argwhere(start.T), rule).advance(generations, megabytes=megabytes)
    window = later.window((-generations,) * 2, (width + generations - 1,) * 2)
    assert np.array_equal(window, evolve(np.pad(start, generations), rule, generations))
    assert window.sum() == later.population


@pytest.mark.parametrize("generations", [15, 16, 17, 32, 64, 127, 128, 129])
def test_growth_at_the_speed_of_light_is_never_clipped(generations):
    later = Universe({(-32, -32), (31, 31)}, "B12345678/S012345678").advance(generations)
    assert later.bounding_box() == ((-32 - generations,) * 2, (31 + generations,) * 2)


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [
        ("diehard", 129, 2),
        ("diehard", 130, 0),
        ("r-pentomino", 1103, 116),
        ("gland", 5206, 633),
        ("canon", 10**4, 1713),
        ("canon", 10**6, 166_713),
        ("canon", 10**9, 166_666_713),
    ],
)
def test_known_populations(name, generation, population):
    later = Universe(classic(name).cells()).advance(generation)
    assert (later.generation, later.population) == (generation, population)


def test_huge_coordinates_and_generations():
    start = shifted(GLIDER, 10**500, -(10**500))
    assert Universe(start).advance(10**100).cells() == shifted(start, 10**100 // 4, 10**100 // 4)
    apart = GLIDER | shifted(GLIDER, -(10**100), 10**100)
    later = Universe(apart).advance(4)
    assert later.cells() == shifted(apart, 1, 1)
    assert later.bounding_box() == ((1 - 10**100, 1), (3, 10**100 + 3))


@pytest.mark.parametrize("zoom", [0, 1, 3, 5, 6, 9, 20, 64])
def test_windows(zoom):
    rng = random.Random(zoom)
    for side in (3, 50, 100 << zoom):
        cells = random_cells(rng, 300, side)
        xs, ys = ([rng.randint(-90 << zoom, 90 << zoom) for _ in "ab"] for _ in "xy")
        lit = {(x >> zoom, y >> zoom) for x, y in cells}
        columns, rows = (range(min(ends) >> zoom, (max(ends) >> zoom) + 1) for ends in (xs, ys))
        window = Universe(cells).window(*zip(xs, ys, strict=True), zoom=zoom)
        assert window.tolist() == [[int((x, y) in lit) for x in columns] for y in rows]


def test_too_many_cells_to_list_can_still_be_seen():
    later = Universe(classic("canon").cells()).advance(10**9)
    with pytest.raises(ValueError, match=r"5\s000\s000"):
        later.cells()
    assert later.window(*later.bounding_box(), zoom=20).diagonal().all()


def test_edits_make_copies():
    rng = random.Random(3)
    universe = Universe(SOUP).advance(3)
    for side in (5, 40, 10**6, 10**25):
        cells = universe.cells()
        alive, dead = random_cells(rng, 30, side), set(rng.sample(sorted(cells), 20))
        edited = universe.with_cells(alive, dead)
        assert (universe.cells(), edited.cells()) == (cells, cells - dead | alive)
        xs, ys = zip(*edited.cells(), strict=True)
        assert edited.bounding_box() == ((min(xs), min(ys)), (max(xs), max(ys)))
        universe = edited
    cleared = universe.with_cells(dead=universe.cells())
    assert (cleared.generation, cleared.population, cleared.bounding_box()) == (3, 0, None)


def test_a_copied_universe_has_the_same_future():
    universe = Universe(SOUP).advance(20)
    for twin in (copy.deepcopy(universe), pickle.loads(pickle.dumps(universe))):
        assert twin.advance(50).cells() == universe.advance(50).cells()


def test_a_change_of_rule_reuses_no_future():
    life = Universe(SOUP)
    life.advance()
    assert life.with_rule("Seeds").advance().cells() == next_cells(SOUP, Rule.parse("Seeds"))
    assert life.advance().cells() == next_cells(SOUP, Rule.parse("Life"))


def test_the_budget_reports_the_generation_reached():
    start = Universe(SOUP, "Seeds").advance(5)
    with pytest.raises(
        BudgetError, match=r"à la génération [\d\s]+ sur 1\s000\s000\s005"
    ) as caught:
        start.advance(10**9, seconds=0.05)
    assert caught.value.reached.population == start.advance(caught.value.generation - 5).population


def test_an_interruption_leaves_the_universe_usable(monkeypatch):
    universe, run, calls = Universe(classic("r-pentomino").cells()), hashlife.run, []

    def interrupted(program):
        calls.append(None)
        run(program[:20] if len(calls) == 30 else program)
        if len(calls) == 30:
            raise KeyboardInterrupt

    monkeypatch.setattr(hashlife, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        universe.advance(1103)
    assert universe.advance(1103).population == 116


def test_long_play_keeps_a_bounded_cache():
    def nodes():
        return sum(type(item) is hashlife.Node for item in gc.get_objects())

    before = nodes()
    start = universe = Universe(random_cells(random.Random(1), 15_000, 100))
    for _ in range(400):
        universe = universe.advance(megabytes=1)
    assert nodes() - before < 8000  # it would be ten times more
    assert universe.cells() == start.advance(400).cells()


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: Universe(GLIDER, "B03/S23"), "B0.*infinité"),
        (lambda: Universe(GLIDER).with_rule("B0/S"), "B0"),
        (lambda: Universe(GLIDER, "Life:T20,20"), "tore"),
        (lambda: Universe([(0, 0, 0)]), "couple"),
        (lambda: Universe((1, 2)), "couple"),
        (lambda: Universe([(0.5, 0)]), "entier"),
        (lambda: Universe("xx"), "ensemble"),
        (lambda: Universe(range(5_000_001)), r"5\s000\s000"),
        (lambda: Universe([(0, 0), (10**200, 0)]), r"10\*\*100"),
        (lambda: Universe(GLIDER).advance(10**101), r"10\*\*100"),
        (lambda: Universe(GLIDER).advance(-1), "au moins 0"),
        (lambda: Universe(GLIDER).window((0, 0), (4096, 4095)), "4096×4096"),
        (lambda: Universe(GLIDER).window(0, 5), "coin"),
    ],
)
def test_refusals(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()
