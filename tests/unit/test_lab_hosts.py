"""Labs on other hosts than JupyterLab: with no widgets, and with no cell ids."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from pupil import run

from cellsim_lessons import labo, labo_schelling, labo_vie
from cellsim_lessons.common import limits, message, notebook
from cellsim_lessons.display.animation.film import Film, frames
from cellsim_lessons.labs import stage


@pytest.fixture
def shown(monkeypatch):
    """What a notebook with no ipywidgets is given to show."""
    seen = []
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    monkeypatch.setattr(limits, "SECONDS_PER_LAB_FILM", 600)
    for module in (notebook, message):
        monkeypatch.setattr(module, "in_notebook", lambda: True)
    monkeypatch.setattr(notebook.Shown, "_publish", lambda self: seen.append(self))
    return seen


def test_a_city_runs_to_its_end_and_says_how_to_change_its_settings(shown):
    labo_schelling(taille=15, graine=1)
    notice, film, reading = shown
    assert "ipywidgets, qui manque" in str(notice)
    assert "seuil=0.5" in str(notice)
    assert film.images > 5
    assert not film.note
    assert film.caption.startswith("× mécontent ; 15×15")
    assert "Tout le monde est heureux" in str(reading)
    assert "Mécontents : 0,0" in str(reading)
    assert reading._repr_html_().count("<polyline") == 2


def test_anywidget_is_named_when_it_is_the_one_missing(shown, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", SimpleNamespace(__version__="8.1.0"))
    monkeypatch.setitem(sys.modules, "anywidget", None)
    labo_vie(motif="bloc")
    assert "anywidget, qui manque" in str(shown[0])


def test_two_cities_are_side_by_side(shown):
    labo_schelling(taille=10, autre_seuil=0.6, graine=1)
    width, height = next(frames(shown[1].apng)).size
    assert width > 2 * height
    assert "Ressemblance B" in str(shown[2])


def test_a_drawing_is_given_as_an_argument(shown):
    """Lesson 08 asks what a row of four becomes."""
    labo_vie(densite=0, taille=20, vitesse=4, motif=[[1, 1, 1, 1]])
    assert "motif=[[1, 1, 1, 1]]" in str(shown[0])
    assert "Population : 6" in str(shown[2])
    assert "ne change plus" in str(shown[2])


def test_the_switches_are_given_as_an_argument(shown):
    """Lesson 09 has the pupil's function run under another rule."""
    names = run("seen = set()\ndef pas(g, birth, death):\n seen.add(death)\n return g")
    labo_vie(pas=names["pas"], taille=10, regle="B3/S234")
    assert names["seen"] == {"001110000"}


def test_an_unfinished_run_says_how_to_go_further_and_an_infinite_one_jumps(shown):
    labo_vie(motif="canon", bords="infini", saut=3000)
    _, film, _, jump = shown
    assert "vitesse=50" in film.note
    assert "Population : 536" in str(jump)
    assert "<img" in jump._repr_html_()


def test_a_pupils_automaton_gets_its_sliders_values(shown):
    labo(
        run("def pas(g, p):\n g[0][0] = int(p > 0.7)")["pas"],
        [[0, 0]],
        curseurs={"p": (0, 1)},
        p=0.8,
    )
    assert "p=0.8, de 0 à 1" in str(shown[0])
    first, *_, last = map(np.asarray, frames(shown[1].apng))
    assert (first[50, 50, 0], last[50, 50, 0] < 100) == (255, True)


def test_an_error_is_told_under_the_film_and_a_slow_run_is_cut(shown, monkeypatch):
    labo_vie(pas=run("def pas(g):\n return g[99]")["pas"], taille=10)
    assert shown[1].erreur.kind == "IndexError"
    monkeypatch.setattr(limits, "SECONDS_PER_LAB_FILM", 0)
    labo_vie(scenes=[{"titre": "A", "question": "Et alors ?"}, {"titre": "B"}], graine=1)
    films = [each for each in shown[3:] if isinstance(each, Film)]
    assert [(film.images, "coupée" in film.note) for film in films] == [(2, True)] * 2
    assert "Et alors" in str(shown[4])


def test_without_a_cell_id_running_a_cell_again_closes_its_earlier_lab(monkeypatch):
    monkeypatch.setattr(stage, "_OPEN", {})

    def cell(text, count=1):
        run = SimpleNamespace(info=SimpleNamespace(raw_cell=text))
        monkeypatch.setattr(stage, "running_cell", lambda: run)
        return [labo_vie(taille=5) for _ in range(count)]

    labs = [*cell("a", 2), *cell("b")]
    assert all(lab.panel for lab in labs)
    labs += cell("a", 2)
    assert [bool(lab.panel) for lab in labs] == [False, False, True, True, True]
    # A cell edited between its runs looks like a new one each time.
    labs += [lab for size in range(8) for lab in cell(f"taille={size}")]
    assert [bool(lab.panel) for lab in labs] == [False] * 7 + [True] * 6
    for lab in labs[7:]:
        lab.close()
