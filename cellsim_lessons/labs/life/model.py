"""The Life lab without its widgets."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from random import Random
from time import monotonic
from typing import Any

import numpy as np

from ...common.arguments import share
from ...common.cells import Cell
from ...common.french import number, plural
from ...life import Rule, Universe
from ...life.universe import forget, unbounded
from ..curves import Curve
from ..drawing import line, neighbourhood
from ..model import Board, Frame, Model, in_time, shown_controls, starting_seed, starting_speed
from ..pupil import PupilRun
from ..stepper import Stepper
from .fate import PALETTE, Fate, tinted
from .files import TooLarge, from_file, to_file
from .run import Edits, Run, checked_goal
from .start import Edges, Settings, Start, from_settings
from .worlds import Cells, FiniteWorld, Plane, World, as_universe, cut_out, population

CONTROLS = (
    *("outils", "fichier", "regle", "voisines", "avenir", "bords"),
    *("taille", "densite", "vitesse", "vue", "saut"),
)
_NOTICE_SECONDS = 10.0


class Life(Model):
    palette, states, ruled = PALETTE, 2, True
    hint = "En pause, pointez une cellule pour voir son sort."
    kept = ("_cells", "rule", "edges", "shape", "_middle", "_span", "density", "seed")

    def __init__(self, settings: Settings) -> None:
        self.pas = None if settings.pas is None else Stepper(settings.pas, 2)
        self.density = share(settings.densite, "La densité")
        self.speed = starting_speed(settings.vitesse, 10)
        self.goal = checked_goal(settings.saut)
        self.seed = starting_seed(settings.graine)
        self.shown = shown_controls(settings.commandes, CONTROLS)
        self.tint = bool(settings.avenir)
        self.tool = "pencil" if self.shown is None or "outils" in self.shown else "hand"
        self.stamp: list[Cell] = []
        self._begin(from_settings(settings))

    @property
    def world(self) -> World:
        return self.run.world

    def _begin(self, start: Start) -> None:
        self._cells, self.rule, self.edges, self.shape, self._middle, self._span = start
        self.restart()

    def restart(self, edits: Edits | None = None) -> None:
        self.pupil = PupilRun(self.pas, self.seed) if self.pas else None
        self._notify("")
        self.run = Run(self._first_world(), edits or {})

    def _first_world(self) -> World:
        cells = self._cells
        if cells is None:
            chance = np.random.RandomState(Random(self.seed).getrandbits(32))
            cells = (chance.random_sample(self.shape) < self.density).view(np.uint8)
        world = self._world_for(cells, self._middle)
        if isinstance(world, Plane):
            world.look(self._middle, self._span or world.span)
            seen = world.visible()[0].sum()
            if seen < world.population and not (seen and self._span):
                world.look_at_all(max(self.shape))
        return world

    def _world_for(self, cells: Cells, middle: Cell) -> World:
        if self.edges is Edges.INFINITE:
            return Plane(as_universe(cells, middle), middle, max(self.shape))
        world = FiniteWorld(
            cut_out(cells, middle, self.shape), middle, self.edges is Edges.TORUS, self.pupil
        )
        if lost := population(cells) - world.population:
            self._notify(f"La grille est trop petite : {plural(lost, 'cellule')} de moins.")
        return world

    def _notify(self, text: str, offer: tuple[str, str] | None = None) -> None:
        self._notice, self._offer = (text, monotonic() + _NOTICE_SECONDS), offer

    def snapshot(self) -> dict[str, Any]:
        run = copy(self.run)
        run.world, run.history, run.stride = copy(run.world), copy(run.history), 0
        if isinstance(run.world, Plane):
            forget(run.world.universe)
        return super().snapshot() | {"run": run, "_notice": ("", 0), "_offer": None}

    def shuffle(self) -> None:
        self.seed = starting_seed(None)
        self.set_density(self.density or 0.3)

    def clear(self) -> None:
        self._cells, self._span = Universe(()), 0
        self.restart()

    def set_density(self, density: float) -> None:
        self.density, self._cells, self._span = density, None, 0
        self.restart()

    def set_size(self, size: int) -> None:
        self.shape, self._span = (size, size), 0
        self.restart()

    def set_rule(self, rule: Rule) -> None:
        if rule.bounds:
            raise ValueError(f"Retirez « :{rule.bounds} » : bords et taille se règlent à part.")
        self.rule = unbounded(rule) if self.edges is Edges.INFINITE else rule
        self.run.changed()

    def set_edges(self, edges: Edges) -> None:
        middle = self.world.middle
        if edges is Edges.INFINITE:
            unbounded(self.rule)
        elif isinstance(self.world, Plane):
            middle, self.shape = self.world.in_view(self.shape)
        self.edges = edges
        self.run.world = self._world_for(self.world.frozen(), middle)
        self.run.changed()

    def draw(self, x0: int, y0: int, x1: int, y1: int, state: int) -> None:
        self._edit(line(x0, y0, x1, y1), state)

    def put_stamp(self, x: int, y: int) -> None:
        self._edit([(x + dx, y + dy) for dx, dy in self.stamp], 1)

    def _edit(self, cells: Iterable[Cell], state: int) -> None:
        if self.world.zoom:  # the browser had not yet heard that the view is too wide to draw on
            return
        left, top = self.world.corner
        self.run.edit({(left + x, top + y): int(state) for x, y in cells})
        if self.run.generation == 0:  # a drawing is the start that « Recommencer » goes back to
            self._cells, self._middle = self.world.frozen(), self.world.middle

    def load(self, name: str, content: bytes) -> None:
        start, warnings = from_file(name, content, self.edges, self.pas is not None)
        self._begin(start)
        cells = plural(self.world.population, "cellule")
        self._notify(" ".join([f"« {name} » : {cells}, règle {self.rule}.", *warnings]))

    def save(self, start: bool = False) -> None:
        try:
            name = to_file(self._first_world() if start else self.world, self.rule)
        except TooLarge as error:
            offer = "Enregistrer le motif de départ", "save start"
            self._notify(str(error), offer if self.run.generation and not start else None)
            return
        what = "Le motif de départ est enregistré" if start else "Enregistré"
        self._notify(f"{what} sous le nom « {name} », dans le dossier du notebook.")

    def advance(self, steps: int) -> None:
        self._offer = None
        for _ in in_time(steps):
            if not self.run.leap(self.rule):
                break

    def jump(self, goal: int) -> None:
        self.goal = checked_goal(goal)
        self._notify("")
        if self.goal < self.run.generation:
            self.restart(self.run.edits)
        self.run.set_off()

    def work(self) -> None:
        self.run.work(self.rule, self.goal, max(self.shape))

    def stop(self) -> None:
        self.run.stride = 0

    def fate(self) -> Fate | None:
        """The fate of the cell pointed at, unless the view is too wide to tell cells apart."""
        if not self.pointed or self.world.zoom:
            return None
        cell = self.pointed_in(0, self.world.visible()[0])
        return Fate.of(self.world, cell) if cell else None

    def frame(self) -> Frame:
        world, run, fate = self.world, self.run, self.fate()
        cells, caption = world.visible()
        if tint := self.tint and not world.zoom:
            cells = tinted(world, self.rule)
        if self._cells is None:
            caption += f", graine {self.seed}"
        overlay = {}
        if fate and (cell := self.pointed_in(0, cells)):
            overlay = neighbourhood(cell, cells.shape if world.wrap else None)
        top, *scale = run.history.count_axis()
        points = run.history.polyline(0, run.generation, top)
        frame = Frame(
            [Board(cells, caption, overlay)],
            [Curve("Population", number(world.population), points, "first")],
            (scale[0], scale[1], f"Génération {number(run.generation)}"),
            legend=[2, 3] if tint else [],
            why=fate.words(self.rule) if fate else "",
            offer=self._offer,
            halt=bool(run.ending or run.stride),
            busy=bool(run.stride),
        )
        tool = "hand" if world.zoom else self.tool
        frame.pointer = {"tool": tool, "moves": isinstance(world, Plane), "ink": 1}
        frame.pointer |= {"stamp": self.stamp if tool == "stamp" else [], "far": bool(world.zoom)}
        frame.message, frame.tone = self._message()
        if self.pupil:
            frame.message = f"{frame.message}\n{self.pupil.remark()}".strip()
        return frame

    def _message(self) -> tuple[str, str]:
        """The text under the board, and its tone."""
        run, (notice, until) = self.run, self._notice
        if notice and (self._offer or monotonic() < until):
            return notice, "warning"
        if run.stride:
            return f"En route vers la génération {number(self.goal)}…", ""
        if edit := run.next_edit():
            return f"Votre dessin de la génération {number(edit)} reviendra à ce moment-là.", ""
        if not self.world.population and not run.generation:
            return "La grille est vide : dessinez dessus, ou posez un motif.", ""
        if run.ending and self.pupil and not run.generation:
            advice = "Si votre fonction en construit une autre, il lui faut un `return`."
            return f"{run.ending} {advice}", "warning"
        return run.ending, "warning" if run.ending else ""

    def arguments(self) -> str:
        text = (
            "`motif=[[1, 1, 1, 1]]` pour dessiner, avec une liste par rangée ; "
            '`regle="B3/S234"` pour les interrupteurs, naissance après B et survie après S ; '
            '`bords="tore"` ; `taille=30` ; `densite=0.5` ; `vitesse=50` ; `graine=2` pour un '
            "autre tirage."
        )
        if self.edges is Edges.INFINITE:
            text += " `saut=5000` tient lieu de « Y aller »."
        return text

    def leap_ahead(self, seconds: float) -> bool:
        start, deadline = self.run.generation, monotonic() + seconds
        if self.edges is Edges.INFINITE and not self.run.ending and self.goal != start:
            self.jump(self.goal)
            with suppress(ValueError):  # a jump that is too heavy is shown as far as it went
                while self.run.stride and monotonic() < deadline:
                    self.work()
            self.stop()
        return self.run.generation != start
