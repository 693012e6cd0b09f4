"""The labs lose nothing: files, jumps, edges, « Annuler » and the saved picture."""

import base64
import io
import random
import re
from pathlib import Path

import numpy as np
import pytest
from lab_screen import Screen, city, life
from paths import DATA
from PIL import Image

from cellsim_lessons.labs.still import images
from cellsim_lessons.life import read_pattern
from cellsim_lessons.life.motifs import classic

FILES = DATA / "lab_files"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def world(screen):
    settings = (screen[name].value for name in ("Tore", "Taille", "Notation B/S"))
    return screen.grid.tolist(), screen.readings, *settings


def reopened(screen, **settings):
    screen["Enregistrer"].click()
    other = life(**settings)
    other.upload("motif.rle", Path("motif.rle").read_bytes())
    return other


@pytest.mark.parametrize("into", ["morts", "infini"])
@pytest.mark.parametrize("bords", ["morts", "tore", "infini"])
def test_a_saved_world_comes_back_with_the_same_future(bords, into):
    screen = life(bords=bords, taille=37, regle="HighLife")
    screen.ask(["pan", 9, -4], ["draw", 0, 0, 36, 0, 0])
    screen.ask(["pan", -3, 1])
    other = reopened(screen, bords=into)
    for _ in range(2):
        assert world(other) == world(screen)
        for each in (screen, other):
            each.ask(*[["step"]] * 30)


def test_a_far_pattern_keeps_its_place():
    screen = life(motif="planeur", bords="infini")
    screen.jump("10**6")
    other = reopened(screen)
    assert world(other) == world(screen)
    assert other.player.model.world.cells.cells() == read_pattern("motif.rle").cells()
    assert Path("motif.rle").read_bytes() == (FILES / "infinite.rle").read_bytes()


@pytest.mark.parametrize(
    ("name", "edges", "side", "population"),
    [
        ("release_1_dead.rle", "morts", 40, "5"),
        ("release_1_torus.rle", "tore", 15, "5"),
        ("dead.rle", "morts", 15, "5"),
        ("infinite.rle", "infini", 40, "5"),
    ],
)
def test_frozen_files_open(name, edges, side, population):
    screen = life()
    screen.upload(name, (FILES / name).read_bytes())
    assert world(screen)[1:] == ([population], edges, side, "B3/S23")
    assert screen.grid.sum() == 5


def test_too_many_cells_save_nothing_and_offer_the_start():
    screen = life(motif="canon", bords="infini")
    screen.jump("10**9")
    screen["Enregistrer"].click()
    assert "Rien n'a été enregistré" in screen.message and not list(Path().iterdir())
    screen.ask([screen.frame["offer"][1]])
    assert len(read_pattern("motif.rle").cells()) == 36
    assert screen.time == 10**9 and not screen.frame["offer"]


def test_a_grid_takes_what_was_in_view():
    screen = life(motif="planeur", bords="infini")
    screen.jump("10**6")
    seen = screen.grid
    screen["Tore"].value = "tore"
    assert seen.sum() == 5 and (screen.grid == seen).all()
    screen.ask(["restart"])
    assert screen.grid.sum() == 5

    screen = life(motif="canon", bords="infini")
    screen.jump("600")
    seen = screen.grid
    screen["Tore"].value = "morts"
    assert (screen.grid == seen).all() and screen["Taille"].value == len(seen) > 100
    screen["Tore"].value = "infini"
    screen.jump("10**6")
    screen["Tore"].value = "tore"
    assert screen["Tore"].value == "infini" and "approchez-vous" in screen.message


def setter(name, *values):
    return lambda screen: [setattr(screen[name], "value", value) for value in values]


ACTS = {
    "clear": lambda screen: screen["Tout effacer"].click(),
    "shuffle": lambda screen: screen.ask(["shuffle"]),
    "restart": lambda screen: screen.ask(["restart"]),
    "erase": lambda screen: screen.ask(["draw", 0, 0, 0, 0, 0], ["stroke", 0, 0, 39, 39, 0]),
    "stamp": lambda screen: screen.ask(["stamp", 5, 5]),
    "run": lambda screen: screen.ask(["play"], ["advance", 3], ["step"]),
    "open": lambda screen: screen.upload("a.rle", b"x = 3, y = 1, rule = B2/S:T9,9\n3o!"),
    "density": setter("Densité", 0.1, 0.2),
    "size": setter("Taille", 10, 5),
    "rule": setter("Règle", "Seeds"),
    "edges": setter("Tore", "tore"),
}


@pytest.mark.parametrize("bords", ["morts", "infini"])
@pytest.mark.parametrize("act", ACTS)
def test_one_undo_takes_back_one_act(act, bords):
    screen = life(motif=classic("planeur").cells(), bords=bords)
    screen.ask(["step"], ["draw", 1, 1, 38, 38, 1])
    before = world(screen), screen.time
    ACTS[act](screen)
    assert (world(screen), screen.time) != before
    screen.ask(["undo"])
    assert (world(screen), screen.time) == before
    screen.ask(["undo"], ["undo"], ["undo"])
    assert (screen.readings, screen.time, screen.frame["undo"]) == (["5"], 0, "")


def test_a_refused_act_is_nothing_to_undo():
    screen = life()
    screen.upload("a.png", b"\x89PNG\0")
    screen["birth"].value = "2"
    assert screen.frame["undo"] == ""


def test_a_city_comes_back_with_its_sliders_and_goes_on():
    screen = city(taille=10)
    screen.ask(["step"], ["step"])
    before = screen.grid
    screen["Bleus"].value = 0.9
    screen.ask(["undo"])
    assert (screen.grid == before).all() and screen["Rouges"].value == 0.5
    screen.ask(["step"])
    assert np.count_nonzero(screen.grid != before) == 2 and screen.time == 3


@pytest.mark.parametrize("size", [20, 40])
def test_a_speed_that_followed_the_size_comes_back_with_it(size):
    screen = city(taille=size)
    speed = screen["Vitesse"].value
    screen["Taille"].value = 500
    assert screen["Vitesse"].value == 20_000
    screen.ask(["undo"])
    assert (len(screen.grid), screen["Vitesse"].value) == (size, speed)
    assert screen.frame["speed"] == speed


def test_a_speed_that_was_chosen_stays():
    screen = city()
    screen["Taille"].value = 100
    screen["Vitesse"].value = 5
    screen.ask(["undo"])
    screen["Taille"].value = 60
    assert screen.frame["speed"] == 5


def test_each_drag_of_a_slider_is_undone_by_itself():
    screen = city()
    for drag in ((30, 25, 20), (100, 300, 500)):
        screen.player._handle_custom_msg({"grab": True}, [])
        setter("Taille", *drag)(screen)
    for size in (20, 40):
        screen.ask(["undo"])
        assert len(screen.grid) == size


def test_undo_takes_back_the_draws_of_a_pupils_function():
    screen = life(lambda grille: [[random.randrange(2) for _ in ligne] for ligne in grille])
    screen.ask(["step"])
    first = screen.grid
    screen.ask(["undo"], ["step"])
    assert (screen.grid == first).all()


def test_a_drawing_can_be_had_back_after_another_scene():
    screen = life(densite=0, scenes=[{"titre": "A"}, {"titre": "B"}])
    screen.ask(["stamp", 5, 5])
    screen["B"].click()
    assert Screen(screen.lab).frame["undo"] == ""
    screen["A"].click()
    screen = Screen(screen.lab)
    assert screen.readings == ["0"]
    screen.ask(["undo"])
    assert screen.readings == ["5"]


@pytest.mark.parametrize("size", [12, 120])
@pytest.mark.parametrize("lab", [city, life])
def test_the_saved_picture_is_the_grid(lab, size):
    screen = lab(taille=size, **({"seuil": 0} if lab is city else {}))
    screen.ask(["step"])
    model = screen.player.model
    [data] = re.findall(r'base64,([^"]+)', images(model))
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))
    side = len(pixels) // size
    colours = np.array([[*bytes.fromhex(tile.colour[1:])] for tile in model.palette])
    assert (pixels[side // 2 :: side, side // 2 :: side] == colours[screen.grid]).all()
