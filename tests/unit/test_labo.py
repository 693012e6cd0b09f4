"""`labo`, for a pupil's own automaton."""

import random
import subprocess
import sys

import numpy as np
import pytest
from lab_screen import Screen

from cellsim_lessons import labo

FOREST = [[1] * 6 for _ in range(4)]
COLOURS = {"sol": "blanc", "arbre": "#228833", "feu": "rouge"}


def burn(grille, p=0.25):
    return [
        [2 if case == 1 and random.random() < p else case for case in ligne] for ligne in grille
    ]


def own(pas=burn, grille=FOREST, **settings):
    return Screen(labo(pas, grille, **{"graine": 1} | settings))


def test_a_slider_reaches_the_function_and_each_state_has_its_curve():
    screen = own(palette=COLOURS, curseurs={"p": (0, 1)})
    assert screen["p"].value == 0.25 and len(screen["p"].options) == 101
    assert [curve[0] for curve in screen.frame["curves"]] == [*COLOURS]
    screen["p"].value = 0
    screen.ask(["advance", 3])
    assert screen.readings == ["0", "24", "0"] and "rien changé" in screen.message
    screen["p"].value = 1
    screen.ask(["step"])
    assert screen.readings == ["0", "0", "24"] and not screen.message
    assert FOREST == [[1] * 6] * 4


def test_painting_is_the_start_and_a_seed_repeats_the_run():
    screen = own(palette=COLOURS)
    screen.ask(["ink", 2], ["draw", 0, 1, 0, 1, 2], ["stroke", 0, 1, 9, 1, 2], ["point", 0, 5, 1])
    assert screen.grid[1].tolist() == [2] * 6 and screen.why.endswith("[1][5]</code> vaut 2 : feu")
    runs = []
    for again in ("restart", "restart", "shuffle"):
        screen.ask([again], ["step"], ["step"])
        runs.append(screen.grid.tolist())
    assert runs[0] == runs[1] != runs[2] and runs[2][1] == [2] * 6
    screen.ask(*[["undo"]] * 7)
    assert screen.grid.tolist() == FOREST


def test_sixteen_states_need_no_palette_and_an_array_stays_one():
    screen = own(lambda g: (g + 1) % 16, np.zeros((3, 3), int))
    assert len(screen.readings) == 2
    screen.ask(*[["step"]] * 15)
    assert (screen.grid == 15).all() and screen.readings == ["0"] * 15 + ["9"]


@pytest.mark.parametrize(
    ("bounds", "given", "stops", "start"),
    [
        ((0, 8), {}, [*range(9)], 4),
        ((0, 1, 1), {}, [0, 1], 0),
        ((-1, 0.5, 0.5), {"k": 0.2}, [-1.0, -0.5, 0.0, 0.2, 0.5], 0.2),
        ([0, 0.001], {}, [n / 100_000 for n in range(101)], 0.0005),
    ],
)
def test_stops(bounds, given, stops, start):
    seen = []
    screen = own(
        lambda g, k, fixe: seen.append((k, fixe)), curseurs={"k": bounds}, fixe="a", **given
    )
    assert repr([value for _, value in screen["k"].options]) == repr(stops)
    screen.ask(["step"])
    assert seen == [(start, "a")]


def test_a_slider_may_bear_the_name_of_a_setting_that_is_not_given():
    seen = []
    own(lambda g, vitesse=3: seen.append(vitesse), curseurs={"vitesse": (0, 9)}).ask(["step"])
    assert seen == [3]


def endless(grille):
    while True:
        pass


@pytest.mark.parametrize(
    ("pas", "words"), [(endless, "sans fin"), (lambda g: [[3] * 6] * 4, "entiers de 0 à 2")]
)
def test_a_fault_shows_in_the_panel(pas, words):
    screen = own(pas, palette=COLOURS)
    screen.player.model.pas.guarded.seconds = 0.2
    screen.ask(["advance", 5])
    assert words in screen.message and screen.frame["halt"] and screen.grid.tolist() == FOREST


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"pas": FOREST, "grille": burn}, "La fonction vient d'abord"),
        ({"grille": None}, "il lui manque un return"),
        ({"grille": [[16]]}, "de 0 à 15"),
        ({"grille": [[2]], "palette": ["blanc", "noir"]}, "0 et 1"),
        ({"palette": ["blanc"] * 17}, "au plus 16 états"),
        ({"curseurs": ["p"]}, "dictionnaire"),
        ({"curseurs": {"q": (0, 1)}}, "« q » ne règle rien"),
        ({"curseurs": {"p": 0.5}}, "minimum, maximum"),
        ({"curseurs": {"p": (1, 0)}}, "minimum, maximum"),
        ({"curseurs": {"p": (0, float("nan"))}}, "minimum, maximum"),
        ({"curseurs": {"p": (0, 1, 0.6)}}, "se donne avec p="),
        ({"curseurs": {"p": (0, 1, 0)}}, "écart"),
        ({"curseurs": {"p": (0, 10**9, 1)}}, "crans au plus"),
        ({"curseurs": {"p": (0, 1)}, "p": 60}, "entre 0 et 1"),
        ({"curseur": {"p": (0, 1)}}, "Vouliez-vous dire « curseurs »"),
        ({"pas": lambda g, vent: g}, "attend aussi « vent »"),
        ({"pas": lambda g, vitesse=1: g, "vitesse": 7}, "« vitesse » est à la fois"),
        ({"pas": lambda g, graine=0: g}, "« graine » est à la fois"),
    ],
)
def test_bad_arguments_are_refused_in_french(settings, words):
    with pytest.raises(ValueError, match=words):
        own(**settings)


def test_labs_open_without_matplotlib_pillow_or_threads():
    code = """
import sys, threading
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
InteractiveShell.instance()
sys.modules.update(matplotlib=None, PIL=None)
threading.Thread.start = None
from cellsim_lessons import labo, labo_schelling, labo_vie
with capture_output() as captured:
    labo(lambda g: g, [[0, 1]], ["blanc", "#ff8800"]), labo_schelling(), labo_vie()
print(sum("<img" in output.data["text/html"] for output in captured.outputs))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.stdout.split() == ["3"], done.stderr
