"""Pointing at an agent or a cell, against plain counts."""

from itertools import product

import numpy as np
import pytest
from lab_screen import city, life

from cellsim_lessons.life import evolve

STREET = [
    [1, 2, 2, 0],
    [2, 1, 2, 2],
    [2, 1, 0, 2],
    [0, 1, 1, 0],
]
LIT = 4


def likeness(grid, x, y, colour):
    around = [
        grid[j][i]
        for j, i in product(range(len(grid)), range(len(grid[0])))
        if max(abs(i - x), abs(j - y)) == 1 and grid[j][i]
    ]
    return around.count(colour), len(around)


def drag(screen, start, end, board=0):
    screen.ask(["take", board, *start], ["point", board, *end], ["drop", board, *end])


def test_an_agent_is_explained_in_the_words_of_the_course():
    screen = city(grille=STREET)
    screen.ask(["point", 0, 1, 1])
    assert screen.why == "2 voisins sur 7 : 29 %, mécontent"
    assert screen.overlay["around"] == "M0 0h3v3h-3z"
    screen["Seuil"].value = 0.29
    assert screen.why == "2 voisins sur 7 : 28,6 %, mécontent"
    screen.ask(["point"])
    assert not screen.why and not screen.overlay and LIT not in screen.boards[0]


def test_every_agent_has_its_count_and_its_suitable_cells():
    screen = city(taille=7, vide=0.4, rouge=0.4, bleu=0.2, seuil=0.5)
    grid = screen.grid.tolist()
    for y, x in np.argwhere(screen.grid).tolist():
        screen.ask(["point", 0, x, y])
        alike, all_ = likeness(grid, x, y, grid[y][x])
        assert not all_ or screen.why.startswith(f"{alike} voisin{'s' * (alike > 1)} sur {all_} :")
        assert screen.why.endswith("heureux" if 2 * alike >= max(all_, 1) else "mécontent")
        for j, i in product(range(7), repeat=2):
            alike, all_ = likeness(grid, i, j, grid[y][x])
            assert (screen.boards[0][j, i] == LIT) == (not grid[j][i] and 2 * alike >= max(all_, 1))


def test_an_agent_is_dragged_only_to_a_cell_that_suits_it():
    screen = city(grille=STREET)
    for cell, words in (((3, 0), "que 0 % de semblables"), ((1, 0), "occupée"), ((9, 9), "")):
        drag(screen, (0, 0), cell)
        assert screen.grid.tolist() == STREET and words in screen.message
    drag(screen, (0, 0), (0, 3))
    assert (screen.grid[0, 0], screen.grid[3, 0], screen.time) == (0, 1, 1)
    assert "de la case (0, 0) à la case (3, 0) : il passe de 33 % à 67 %" in screen.message
    screen.ask(["undo"])
    assert screen.grid.tolist() == STREET and screen.time == 0


def test_two_taps_move_an_agent_in_its_own_city():
    screen = city(grille=STREET, autre_seuil=0.6)
    drag(screen, (0, 0), (0, 0), board=1)
    screen.ask(["point", 1, 3, 0])
    assert screen.why == "Ici, 0 voisin sur 3 : 0 %, mécontent"
    drag(screen, (0, 3), (0, 3), board=1)
    assert screen.grid.tolist() == STREET and screen.boards[1][3, 0] == 1


def test_one_step_shows_who_moved():
    screen = city(taille=12)
    before = screen.grid
    screen.ask(["step"])
    [start], [end] = (
        np.argwhere((before != screen.grid) & (grid == 0)).tolist()
        for grid in (screen.grid, before)
    )
    assert f"de la case {tuple(start)} à la case {tuple(end)}" in screen.message
    assert screen.overlay["arrow"].startswith(f"M{start[1] + 0.5} {start[0] + 0.5}L")
    screen.ask(["advance", 1])
    assert not screen.overlay and not screen.message


@pytest.mark.parametrize("bords", ["morts", "tore", "infini"])
def test_every_cell_has_its_fate_its_toggle_and_its_tint(bords):
    screen = life(taille=10, densite=0.45, bords=bords, regle="HighLife", avenir=True)
    if bords == "infini":  # live cells lie just out of view
        screen.ask(["pan", 3, 2])
    now, tinted, told = screen.grid, screen.boards[0] >= 2, {}
    for y, x in product(range(10), repeat=2):
        screen.ask(["point", 0, x, y])
        [lit] = [each for each in screen.widgets() if "cs-deciding" in each._dom_classes]
        assert lit.tooltip == f"{'Survie' if now[y, x] else 'Naissance'} : {screen.why[0]}"
        told[y, x] = lit.value, screen.why.split("elle ")[1]
    screen.ask(["step"])
    assert (tinted == (now != screen.grid)).all()
    verbs = [["reste morte", "naît"], ["meurt", "survit"]]
    assert told == {at: (bool(screen.grid[at]), verbs[now[at]][screen.grid[at]]) for at in told}
    assert (
        bords == "infini"
        or (screen.grid == evolve(now, "HighLife", 1, "wrap" if bords == "tore" else "dead")).all()
    )


@pytest.mark.parametrize("lab", [city, life])
def test_a_cell_that_is_gone_is_not_explained(lab):
    screen = lab()
    screen.ask(["point", 0, 30, 30])
    screen["Taille"].value = 10
    assert not screen.why and screen.frame["tone"] != "error"


def test_pointing_leaves_an_error_on_show():
    screen = life(lambda grille: 1 / 0)
    screen.ask(["step"])
    screen.ask(["point", 0, 1, 1])
    assert screen.frame["tone"] == "error" and "voisine" in screen.why
