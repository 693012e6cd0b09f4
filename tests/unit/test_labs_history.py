"""The Life lab's one history, against a plain replay of what the user did."""

import gc
import random
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from lab_screen import life
from life_reference import next_cells, random_cells, shifted

from cellsim_lessons.labs.life import run as run_module
from cellsim_lessons.labs.life.worlds import FiniteWorld, Plane
from cellsim_lessons.labs.undo import DEPTH
from cellsim_lessons.life import Rule, Universe, read_pattern
from cellsim_lessons.life.motifs import classic

RULES = ["B3/S23", "B36/S23", "B3/S234", "B3/S2", "B36/S125", "B/S234"]
EDGES = ["morts", "tore", "infini"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class State(NamedTuple):
    cells: frozenset
    rule: str
    edges: str
    box: tuple | None  # a grid's left, top and side

    def cropped(self):
        if not self.box:
            return self
        left, top, side = self.box
        inside = {(x, y) for x, y in self.cells if 0 <= x - left < side and 0 <= y - top < side}
        return self._replace(cells=frozenset(inside))

    def stepped(self):
        cells = set(self.cells)
        if self.edges == "tore":
            for dx, dy in product((-self.box[2], 0, self.box[2]), repeat=2):
                cells |= shifted(self.cells, dx, dy)
        return self._replace(cells=frozenset(next_cells(cells, Rule.parse(self.rule)))).cropped()

    def changed(self, kind, value):
        if kind == "rule":
            return self._replace(rule=value)
        if kind == "edges":
            return self._replace(edges=value[0], box=value[1]).cropped()
        return self._replace(cells=self.cells | value if kind else self.cells - value).cropped()


stepped = cache(State.stepped)


def replay(start, events, goal):
    state = start.cropped()
    for generation in range(goal + 1):
        if generation:
            state = stepped(state)
        for when, kind, value in events:
            if when == generation:
                state = state.changed(kind, value)
    return state


def shown(screen):
    world, box = screen.player.model.world, None
    if isinstance(world, Plane):
        cells = world.cells.cells()
    else:
        cells = shifted(np.argwhere(screen.grid.T).tolist(), *world.corner)
        box = *world.corner, len(screen.grid)
    assert screen.readings == [str(len(cells))]
    return State(frozenset(cells), screen["Notation B/S"].value, screen["Tore"].value, box)


class User:
    """Acts on a lab, and notes each act. Only the place of a new grid is read from the lab."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.screen = life(motif=random_cells(rng, 24, 4), taille=10, bords=rng.choice(EDGES))
        self.start, self.events, self.time, self.past = shown(self.screen), (), 0, []

    def state(self, time=None):
        return replay(self.start, self.events, self.time if time is None else time)

    def remember(self):
        self.screen.player.undo.end_series()
        self.past = [*self.past, (self.start, self.events, self.time)][-DEPTH:]

    def note(self, kind, value):
        self.events += ((self.time, kind, value),)

    def note_cells(self, alive, cells):
        self.note(alive, self.state()._replace(cells=cells).cropped().cells)

    def arrive(self, goal):
        """The lab is at `goal`, or it stopped at the very generation where nothing more changes."""
        time = self.screen.time
        if time != goal:
            assert time < goal and all(when <= time for when, *_ in self.events)
            assert stepped(self.state(time)) == self.state(time)
            told = int(self.screen.message.rstrip(".").rpartition(" ")[2]) if time else 0
            assert self.state(told).cells == self.state(time).cells
            if all(when != told for when, *_ in self.events) and told:
                assert self.state(told - 1).cells != self.state(told).cells
        self.time = time

    def step(self):
        self.remember()
        count = self.rng.randint(1, 5)
        self.screen.ask(*[["step"]] * count)
        self.arrive(self.time + count)

    def jump(self):
        self.remember()
        goal = self.rng.randrange(30)
        self.screen.jump(str(goal))
        self.arrive(goal)

    def draw(self):
        self.remember()
        x, y, alive = self.rng.randrange(10), self.rng.randrange(10), self.rng.randrange(2)
        corner = self.screen.player.model.world.corner
        self.screen.ask(["draw", x, y, x, y, alive], ["stroke", x, y, x + 3, y, alive])
        self.note_cells(alive, shifted({(x + n, y) for n in range(4)}, *corner))

    def stamp(self):
        self.remember()
        x, y, model = self.rng.randrange(10), self.rng.randrange(10), self.screen.player.model
        cells, state = shifted(model.stamp, x, y), self.state()
        if state.edges == "tore":
            cells = {(x % state.box[2], y % state.box[2]) for x, y in cells}
        self.note_cells(1, shifted(cells, *model.world.corner))
        self.screen.ask(["stamp", x, y])

    def rule(self):
        self.remember()
        rule = self.rng.choice([rule for rule in RULES if rule != self.state().rule])
        self.screen["Notation B/S"].value = rule
        self.note("rule", rule)

    def edges(self):
        self.remember()
        edges = self.rng.choice([edges for edges in EDGES if edges != self.state().edges])
        seen = self.screen.grid.sum()
        self.screen["Tore"].value = edges
        assert self.screen.grid.sum() >= seen
        self.note("edges", (edges, shown(self.screen).box))

    def pan(self):
        self.screen.ask(["pan", self.rng.randint(-3, 3), self.rng.randint(-3, 3)])

    def restart(self):
        self.remember()
        now, first = self.state(), self.state(0)
        self.screen.ask(["restart"])
        self.events, self.time = tuple(event for event in self.events if not event[0]), 0
        self.note("rule", now.rule)
        if now.edges != first.edges:
            self.note("edges", (now.edges, shown(self.screen).box))
        assert self.state().cells == first.cells

    def resize(self):
        self.remember()
        now, before = self.state(), self.screen["Taille"].value
        drawn = any(not when and kind in (0, 1) for when, kind, _ in self.events)
        cells = self.state(0).cells if drawn else self.start.cells
        self.screen["Taille"].value = size = 30 if before != 30 else 40
        box = shown(self.screen).box
        assert not box or box[2] == size
        self.start, self.events, self.time = now._replace(cells=cells, box=box), (), 0

    def clear(self):
        self.remember()
        self.start, self.events, self.time = self.state()._replace(cells=frozenset()), (), 0
        self.screen["Tout effacer"].click()

    def undo(self):
        self.screen.ask(["undo"])
        if self.past:
            self.start, self.events, self.time = self.past.pop()

    def save(self):
        time = self.rng.choice([0, self.time])
        self.screen.ask(["save start"]) if time < self.time else self.screen["Enregistrer"].click()
        wanted = self.state(time)
        if not wanted.cells:
            assert "vide" in self.screen.message
            return
        saved = read_pattern("motif.rle")
        Path("motif.rle").unlink()
        assert normalised(saved.cells()) == normalised(wanted.cells)
        assert str(saved.rule).partition(":")[0] == wanted.rule
        assert ("manque" in self.screen.message) == any(when > time for when, *_ in self.events)


def normalised(cells):
    x, y = min(cells)
    return shifted(cells, -x, -y)


ACTS = {
    **{User.step: 5, User.jump: 8, User.draw: 3, User.stamp: 3, User.rule: 3, User.edges: 3},
    **{User.pan: 1, User.restart: 1, User.resize: 0.5, User.clear: 0.2, User.undo: 4, User.save: 2},
}


@pytest.mark.parametrize("seed", range(12))
def test_any_acts_equal_their_plain_replay(seed, monkeypatch):
    # A checkpoint at every leap, or none at all: neither may show.
    monkeypatch.setattr(run_module, "CHECKPOINT_SECONDS", 0 if seed % 2 else float("inf"))
    user = User(seed)
    for act in user.rng.choices([*ACTS], [*ACTS.values()], k=60):
        act(user)
        assert (shown(user.screen), user.screen.time) == (user.state(), user.time), act.__name__
    user.screen.lab.close()


@pytest.mark.parametrize("goal", ["130", "131", "1000", "1e9", "10**18"])
def test_a_jump_stops_at_the_generation_of_an_extinction(goal):
    screen = life(densite=0, bords="infini")
    screen["Motif du tampon"].value = "diehard"
    screen.ask(["stamp", 20, 20])
    screen.jump(goal)
    assert (screen.time, screen.message) == (
        130,
        "Plus aucune cellule vivante à la génération 130.",
    )
    assert screen.frame["halt"]


def test_a_rule_holds_from_the_generation_where_it_was_set():
    screen, gun = life(motif="canon", bords="infini"), Universe(classic("canon").cells())
    screen.jump("100")
    screen["Survie : 4"].value = True
    screen.jump("120")
    assert screen.readings == ["402"]
    screen.jump("110")
    assert screen.readings == [str(gun.advance(100).with_rule("B3/S234").advance(10).population)]
    screen.jump("50")
    assert not screen["Survie : 4"].value
    assert "changement de règle de la génération 100 reviendra" in screen.message


def test_y_aller_stays_on_show_after_going_back_to_a_grid():
    screen = life(motif="planeur", bords="tore")
    [row] = [each for each in screen.widgets() if "cs-goal" in each._dom_classes]
    assert "cs-unused" in row._dom_classes
    screen.ask(*[["step"]] * 7)
    screen["Tore"].value = "infini"
    screen.jump("3")
    assert screen["Tore"].value == "tore" and "cs-unused" not in row._dom_classes


def test_steps_that_were_on_their_way_do_not_overshoot_a_jump():
    screen = life(motif="planeur", bords="infini", saut=2)
    screen["Y aller"].click()
    screen.ask(["advance", 5], ["work"], ["work"])
    assert screen.time == 2 and not screen.frame["busy"]


def test_b0_that_comes_back_on_the_plane_stops_the_lab_and_says_why():
    screen = life(motif="planeur", bords="infini")
    screen.jump("4")
    screen["Tore"].value = "tore"
    screen.ask(["step"], ["step"])
    screen["Naissance : 0"].value = True
    screen.jump("5")
    screen["Tore"].value = "infini"
    screen.jump("9")
    assert screen.time == 6 and "B0" in screen.message
    screen["Naissance : 0"].value = False
    screen.jump("9")
    assert (screen.time, screen.readings) == (9, ["5"])


def test_the_saved_start_names_what_it_lacks_and_leads_to_it():
    screen = life(motif="canon", bords="infini")
    screen.jump("30")
    screen.ask(["stamp", 4, 40])
    stamped = shown(screen).cells
    screen.jump("10**9")
    screen["Enregistrer"].click()
    screen.ask([screen.frame["offer"][1]])
    assert "Il y manque votre dessin de la génération 30" in screen.message
    screen.ask([screen.frame["offer"][1]], *[["work"]] * 9)
    screen["Enregistrer"].click()
    assert read_pattern("motif-2.rle").cells() == stamped and "manque" not in screen.message


@pytest.mark.parametrize(
    ("edges", "stamp", "whole"),
    [("tore", "pulsar", True), ("morts", "pulsar", False), ("tore", "canon", False)],
)
def test_a_stamp_goes_round_a_torus_or_says_what_it_loses(edges, stamp, whole):
    screen = life(densite=0, taille=20, bords=edges)
    screen["Motif du tampon"].value = stamp
    screen.ask(["stamp", 2, 10])
    lost = len(classic(stamp).cells()) - int(screen.grid.sum())
    assert (lost == 0) == whole and (f"{lost} cellules de moins" in screen.message) != whole


def test_a_drawing_that_cannot_come_back_is_not_promised():
    screen = life(motif="bloc", bords="infini")
    screen.jump("9")
    screen.ask(["pan", 100, 0], ["stamp", 20, 20])
    screen.jump("3")
    assert "reviendra" in screen.message
    screen["Origine"].click()
    screen["Tore"].value = "tore"
    assert "déborde de cette grille" in screen.message


def test_a_new_size_says_that_it_drops_the_later_drawings():
    screen = life(motif="planeur")
    screen["Taille"].value = 50
    assert not screen.message
    screen.ask(["step"], ["stamp", 9, 9])
    for size in (60, 80):
        screen["Taille"].value = size
    assert "Annuler rend vos retouches" in screen.message


def test_a_file_says_that_it_lacks_the_pupils_function():
    screen = life(lambda grille: grille)
    screen["Enregistrer"].click()
    assert "pas votre fonction" in screen.message


@pytest.mark.parametrize("edges", ["tore", "morts"])
def test_a_seed_keeps_its_soup_when_the_grid_has_grown(edges):
    screen = life(bords="infini")
    soup = screen.grid
    screen.jump("300")
    screen["Tore"].value = edges
    assert len(screen.grid) > len(soup)
    screen.ask(["restart"])
    assert np.array_equal(screen.grid, soup) and screen["Tore"].value == edges


def test_a_long_run_keeps_few_worlds_and_goes_back_in_few_steps(monkeypatch):
    def worlds():
        gc.collect()
        return sum(type(each) is FiniteWorld for each in gc.get_objects())

    monkeypatch.setattr(run_module, "CHECKPOINT_SECONDS", 0)
    screen, before = life(motif="planeur", bords="tore", taille=10), worlds()
    screen.ask(*[["advance", 1]] * 500)
    assert worlds() - before <= 10
    screen["Génération"].value = "490"
    screen["Y aller"].click()
    assert 470 <= screen.time <= 490
    for density in range(3 * DEPTH):
        screen.player.undo.end_series()
        screen["Densité"].value = density % 50 / 100
    assert worlds() - before <= 2 * DEPTH + 2  # a start and its copy, for each « Annuler »
