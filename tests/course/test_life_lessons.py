"""What lessons 7 to 9 claim in their prose and model answers, where no cell prints it."""

import re
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from paths import CORRIGES

from cellsim_lessons import evoluer, lire_motif, motif, univers
from cellsim_lessons.course.exercises.lesson_07 import generation_sur_tore
from cellsim_lessons.course.exercises.lesson_08 import classer, decoder_ligne, periode
from cellsim_lessons.course.exercises.lesson_09 import (
    generation_selon,
    regle_negative,
    vers_chaines,
)


def cell(lesson, containing):
    (path,) = CORRIGES.glob(f"{lesson}-*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    (source,) = (c.source for c in cells if c.cell_type == "code" and containing in c.source)
    return source


def soup(seed, density=0.5, shape=(30, 30)):
    return (np.random.default_rng(seed).random(shape) < density).astype(int)


def test_dead_edges_turn_the_glider_into_a_block():
    end = univers(evoluer(motif("planeur", taille=12), 29))
    assert end.cellules() == {(10, 10), (10, 11), (11, 10), (11, 11)}


def test_the_middle_density_outlives_the_other_two():
    for seed in range(20):
        low, middle, high = (np.sum(evoluer(soup(seed, d), 20)) for d in (0.05, 0.3, 0.9))
        assert middle > max(low, high)


def test_the_slider_gives_way_to_a_message_without_ipywidgets(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    exec(cell("07", "IntSlider"), {})
    assert "il manque ipywidgets" in capsys.readouterr().out


def test_the_fates_of_short_rows():
    two, three, four, five = (evoluer(np.pad([[1] * n], 8), 20) for n in (2, 3, 4, 5))
    assert [np.sum(end) for end in (two, three, four, five)] == [0, 3, 6, 12]
    assert [periode(end, 5) for end in (three, four, five)] == [2, 1, 2]


def test_the_verdict_depends_on_the_limit():
    for name in ("diehard", "r-pentomino", "gland"):
        assert classer(motif(name, marge=20), 30) == "autre"
    assert [classer(motif("diehard", marge=20), n) for n in (129, 130)] == ["autre", "meurt"]


def test_the_gun_has_fired_a_hundred_gliders():
    assert univers(motif("canon")).avancer(3000).population == 536


@pytest.mark.parametrize("distance", [0, 100, 10**6])
def test_two_gliders_that_destroy_each_other_may_start_as_far_apart_as_one_likes(distance):
    glider = univers(motif("planeur", marge=0)).cellules()
    left = {(1 + x - distance, 1 + y - distance) for x, y in glider}
    start = univers(left | {(20 - x, y + 1) for x, y in left})
    assert start.avancer(4 * distance).population == 10
    assert start.avancer(4 * distance + 60).population == 0


@pytest.mark.parametrize(("signal", "survivors"), [(1, 0), (0, 5)])
def test_the_collision_is_a_not_gate(signal, survivors):
    ends = []
    names = {"motif": motif, "evoluer": evoluer}
    names["animer"] = lambda step, grid, images, **_: ends.append(step(grid, images - 1))
    exec(cell("08", "def vivantes"), names)
    exec(cell("08", "circuit =").replace("entree = 1", f"entree = {signal}"), names)
    assert np.sum(ends[0]) == np.sum(ends[0][14:]) == survivors


def test_the_rle_cell_runs_twice_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(cell("08", "write_text"), {})
    assert periode(lire_motif("mystere.rle", marge=8), 20) == 10
    Path("mystere.rle").write_text("3o!", encoding="utf-8")
    exec(cell("08", "write_text"), {})
    assert lire_motif("mystere.rle", marge=0) == [[1, 1, 1]]


def test_the_one_line_pattern_keeps_growing():
    line = re.search(r'decoder_ligne\("(\w+)"\)', cell("08", "motif=[decoder_ligne"))[1]
    start = univers([decoder_ligne(line)])
    assert start.avancer(10**5).population > 5 * start.avancer(10**4).population


def test_a_block_explodes_under_seeds():
    assert 'filmer("B2/S", motif("bloc", taille=50), images=30)' in cell("09", 'filmer("B2/S"')
    assert np.sum(evoluer(motif("bloc", taille=50), 29, "B2/S")) > 200


def test_the_cave_rule_is_a_majority_vote():
    grid = soup(1)
    blocks = np.lib.stride_tricks.sliding_window_view(np.pad(grid, 1), (3, 3)).sum(axis=(2, 3))
    assert generation_selon(grid.tolist(), *vers_chaines("B5678/S45678")) == (blocks >= 5).tolist()


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B357/S1358", "B08/S0"])
def test_the_negative_rule_runs_the_negative_film(rule):
    grid, negative = soup(2), regle_negative(*vers_chaines(rule))
    film = np.array(evoluer(grid, 3, rule, "tore"))
    assert evoluer(1 - grid, 3, negative, "tore") == (1 - film).tolist()


def test_the_references_agree_with_the_engine():
    grid = soup(3, shape=(7, 11)).tolist()
    assert generation_sur_tore(grid) == evoluer(grid, bords="tore")
    assert generation_selon(grid, *vers_chaines("1358/357")) == evoluer(grid, regle="B357/S1358")
