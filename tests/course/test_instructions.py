"""Edits that the lessons ask for, made to the letter, and what their graphs are said to show."""

import re

import matplotlib.pyplot as plt
import pytest
from pupil import run

from cellsim_lessons.classroom.sheets import read_corrige
from cellsim_lessons.course import COURSE


def cell(lesson, containing):
    (source,) = (
        one.source for one in read_corrige(COURSE, lesson).cells if containing in one.source
    )
    return source


def solved(lesson, *others):
    """The names of a pupil who has done the exercises, and run the cells that hold `others`."""
    names = None
    for one in read_corrige(COURSE, lesson).cells:
        is_needed = one.is_given or any(words in one.source for words in others)
        if one.is_code and (is_needed or one.is_exercise):
            names = run(re.sub(r"(?m)^verifier\(.*", "", one.source), names)
    return names


def edited(lesson, instruction, target):
    """The cell that holds `target`, after the first « remplacez … par … » of the instruction."""
    old, new = re.search(r"emplacez `(.+?)` par `(.+?)`", cell(lesson, instruction)).groups()
    source = cell(lesson, target)
    assert source.count(old) == 1
    return source.replace(old, new)


@pytest.fixture
def axes(monkeypatch):
    """The axes of each figure that a cell shows."""
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gca()))
    yield shown
    plt.close("all")


def test_the_sweep_is_saved_only_after_the_edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run('balayage = balayer("seuil", [0.3], repetitions=2)', solved("05-experiences"))
    run(cell("05-experiences", "balayage.csv"), names)
    assert list(tmp_path.iterdir()) == []
    run(edited("05-experiences", "fichier CSV", "balayage.csv"), names)
    assert "seuil" in (tmp_path / "balayage.csv").read_text(encoding="utf-8").lower()


def test_the_functions_of_lesson_7_run_once_pasted_in_lesson_10():
    slot = cell("10-numpy", "# Collez")
    asked = re.findall(r"\w+_\w+", slot.rpartition("#")[2])
    pasted = [cell("07-jeu-de-la-vie", f"def {name}(") for name in asked]
    names = run("\n".join([slot, *pasted]), solved("10-numpy"))
    assert names["generation_suivante"]([[1, 1, 1]]) == [[0, 1, 0]]


@pytest.mark.parametrize(("corner", "cells_seen"), [("0, 0", 5), ("-4, 2", 5), ("20, 0", 0)])
def test_the_glider_is_moved_within_the_window_and_then_out_of_it(corner, cells_seen):
    lesson, seen = "11-univers-infini", []
    assert f"`{corner}`" in cell(lesson, "## Regarder par une fenêtre")
    names = solved(lesson)
    names["afficher"] = lambda alive, fenetre: seen.extend(
        names["extraire_fenetre"](alive, *fenetre)
    )
    run(cell(lesson, "dessin = ").replace("0, 0", corner), names)
    assert sum(map(sum, seen)) == cells_seen


def edges(drawing):
    return {frozenset(map(tuple, line.get_xydata())) for line in drawing.lines}


def test_the_village_is_drawn_as_five_trees(axes):
    solved("14-les-quartiers", "village = [", "# une arête")
    (drawing,) = axes
    assert (len(drawing.collections), len(edges(drawing))) == (16, 16 - 5)


def test_the_small_taquin_is_drawn_as_two_cycles_of_twelve_positions(axes):
    lesson, small = "annexe-taquin", "dessiner_graphe(((1, 2)"
    names = solved(lesson, "def dessiner_graphe", small)
    run(edited(lesson, "**cycle**", small), names)
    _, solvable, other = axes
    for drawing in (solvable, other):
        assert len(drawing.texts) == len(edges(drawing)) == 12
    assert len({text.get_text() for text in (*solvable.texts, *other.texts)}) == 24


def test_no_position_hides_another_in_the_taquins_graphs(axes):
    solved("annexe-taquin", "def dessiner_graphe", "dessiner_graphe(((1, 2)")
    for drawing in axes:
        drawing.figure.canvas.draw()
        boxes = [text.get_bbox_patch().get_window_extent() for text in drawing.texts]
        assert {box.count_overlaps(boxes) for box in boxes} == {1}
