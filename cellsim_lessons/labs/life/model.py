"""The Life lab without its widgets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import takewhile
from random import Random
from time import monotonic
from typing import Any

import numpy as np

from ...common.arguments import share
from ...common.cells import Cell
from ...common.french import number, plural
from ...life import Rule, Universe
from ...life.universe import unbounded
from ..curves import Curve, History
from ..drawing import line, neighbourhood
from ..model import Board, Frame, Model, in_time, shown_controls, starting_seed, starting_speed
from ..pupil import PupilRun
from ..stepper import Stepper
from .events import Change, Drawing, Moment
from .fate import PALETTE, Fate, tinted
from .files import TooLarge, from_file, to_file
from .run import Run, checked_goal
from .start import Settings, Start, from_settings
from .worlds import Border, Edges, Plane, World, placed, population

CONTROLS = (
    *("outils", "fichier", "regle", "voisines", "avenir", "bords"),
    *("taille", "densite", "vitesse", "vue", "saut"),
)
_NOTICE_SECONDS = 10.0
_FORGETS = "Taille ne garde que la génération 0. Annuler rend vos retouches plus tardives."


class Life(Model):
    palette, states, ruled = PALETTE, 2, True
    hint = "En pause, pointez une cellule pour voir son sort."
    kept = ("_start", "run", "pupil", "density", "seed")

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
        self._jump: Iterator[bool] | None = None
        self._begin(from_settings(settings))

    @property
    def world(self) -> World:
        return self.run.now.world

    @property
    def rule(self) -> Rule:
        return self.run.now.rule

    @property
    def edges(self) -> Edges:
        return self.run.now.border.edges

    @property
    def size(self) -> int:
        return max(self.run.now.border.shape)

    def _begin(self, start: Start) -> None:
        cells, rule, border = self._start = start
        if cells is None:
            chance = np.random.RandomState(Random(self.seed).getrandbits(32))
            cells = (chance.random_sample(border.shape) < self.density).view(np.uint8)
        world = placed(cells, border.middle, border)
        self.run = Run(Moment(world, rule, border, History()))
        self._show_start()
        self._warn_of_loss(population(cells))

    def _show_start(self) -> None:
        self.pupil = PupilRun(self.pas, self.seed) if self.pas else None
        self.stop()
        self._notify("")
        if isinstance(world := self.world, Plane):
            seen = world.visible()[0].sum()
            if seen < world.population and not (seen and self._start.border.span):
                world.look_at_all(self.size)

    def _warn_of_loss(self, before: int) -> None:
        if lost := before - self.world.population:
            self._notify(f"La grille est trop petite : {plural(lost, 'cellule')} de moins.")

    def _notify(self, text: str, offer: tuple[str, str] | None = None) -> None:
        self._notice, self._offer = (text, monotonic() + _NOTICE_SECONDS), offer

    def _record(self, change: Change) -> None:
        self.stop()
        self._notify("")
        self.run.record(change)

    def _is_drawn(self) -> bool:
        """Whether the user has drawn on the start."""
        opening = takewhile(lambda event: not event.generation, self.run.events)
        return any(isinstance(event.change, Drawing) for event in opening)

    def snapshot(self) -> dict[str, Any]:
        self.world.forget()
        return super().snapshot() | {"_jump": None, "_notice": ("", 0), "_offer": None}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self.world.forget()
        super().restore(snapshot)

    def restart(self) -> None:
        rule, border = self.rule, self.run.now.border
        self.run.restart()
        self._show_start()
        if rule != self.rule:
            self._record(rule)
        if border.edges is not self.edges:
            with suppress(ValueError):  # where no grid holds the start, the last one is kept
                border = self._border(border.edges)
            self._set_border(border)

    def shuffle(self) -> None:
        self.seed = starting_seed(None)
        self.set_density(self.density or 0.3)

    def clear(self) -> None:
        self._begin(Start(Universe(()), self.rule, self.run.now.border._replace(span=0)))

    def set_density(self, density: float) -> None:
        self.density = density
        self._begin(Start(None, self.rule, self.run.now.border._replace(span=0)))

    def set_size(self, size: int) -> None:
        cells, middle = self._start.cells, self._start.border.middle
        # A drag calls this at each notch, and its notice must outlast the first.
        forgets = any(event.generation for event in self.run.events) or self._notice[0] == _FORGETS
        if self._is_drawn():
            self.restart()
            cells, middle = self.world.cells, self.world.middle
        self._begin(Start(cells, self.rule, Border(self.edges, (size, size), middle)))
        if forgets and not self._notice[0]:
            self._notify(_FORGETS)

    def set_rule(self, rule: Rule) -> None:
        if rule.bounds:
            raise ValueError(f"Retirez « :{rule.bounds} » : bords et taille se règlent à part.")
        if rule != self.rule:
            self._record(unbounded(rule) if self.edges is Edges.INFINITE else rule)

    def set_edges(self, edges: Edges) -> None:
        self._set_border(self._border(edges))

    def _border(self, edges: Edges) -> Border:
        """Those edges around what is in view, or a ValueError that says why they cannot be."""
        shape = self.run.now.border.shape
        if edges is Edges.INFINITE:
            unbounded(self.rule)
        elif isinstance(self.world, Plane):
            return Border(edges, *self.world.in_view(shape))
        return Border(edges, shape, self.world.middle)

    def _set_border(self, border: Border) -> None:
        before = self.world.population
        self._record(border)
        self._warn_of_loss(before)

    def draw(self, x0: int, y0: int, x1: int, y1: int, state: int) -> None:
        self._edit(line(x0, y0, x1, y1), state)

    def put_stamp(self, x: int, y: int) -> None:
        cells = [(x + dx, y + dy) for dx, dy in self.stamp]
        rows, columns = self.run.now.border.shape
        xs, ys = zip(*cells, strict=True)
        if self.world.wrap and max(xs) - min(xs) < columns and max(ys) - min(ys) < rows:
            cells = [(x % columns, y % rows) for x, y in cells]
        if lost := self._edit(cells, 1):
            self._notify(f"Le motif déborde de la grille : {plural(lost, 'cellule')} de moins.")

    def _edit(self, cells: Iterable[Cell], state: int) -> int:
        """Returns how many of the cells, which are those of the view, fall off the grid."""
        if self.world.zoom:  # the browser had not yet heard that the view is too wide to draw on
            return 0
        left, top = self.world.corner
        wanted = [(left + x, top + y) for x, y in cells]
        kept = self.world.inside(wanted)
        self._record(Drawing(kept, int(state)))
        return len(wanted) - len(kept)

    def load(self, name: str, content: bytes) -> None:
        start, warnings = from_file(name, content, self.edges, self.pas is not None)
        self._begin(start)
        cells = plural(self.world.population, "cellule")
        self._notify(" ".join([f"« {name} » : {cells}, règle {self.rule}.", *warnings]))

    def save(self, start: bool = False) -> None:
        """Writes the present or the start, and names the events that a file cannot hold."""
        run, offer = copy(self.run), None
        if start:
            run.rewind(0)
        try:
            name = to_file(run.now.world, run.now.rule)
        except TooLarge as error:
            if run.now.generation:
                offer = "Enregistrer le motif de départ", "save start"
            self._notify(str(error), offer)
            return
        what = "Le motif de départ est enregistré" if start else "Enregistré"
        text = f"{what} sous le nom « {name} », dans le dossier du notebook."
        if self.pas:
            text += f" Le fichier garde la règle {self.rule}, pas votre fonction."
        if run.ahead:
            text += f" Il y manque votre {run.ahead}"
            if others := len(run.events) - run.now.done - 1:
                text += f", et {plural(others, 'autre retouche', 'autres retouches')}"
            text += " : pour tout garder, enregistrez aussi le monde qui en résulte."
            offer = f"Aller à la génération {number(run.events[-1].generation)}", "last event"
        self._notify(text, offer)

    def advance(self, steps: int) -> None:
        if self._jump:  # this request was on its way when the user asked for the jump
            return
        self._offer = None
        for _ in in_time(steps):
            self.run.leap(1, self.pupil)
            if self.run.ending:
                self._notify("")  # the lab pauses here, and a notice would hide why
                break

    def can_jump(self) -> bool:
        """Whether the run is on the plane at some generation, even if it is now on a grid."""
        changes = [self._start.border, *(event.change for event in self.run.events)]
        return any(isinstance(each, Border) and each.edges is Edges.INFINITE for each in changes)

    def jump(self, goal: int) -> None:
        self.goal = checked_goal(goal)
        self._notify("")
        if self.goal < self.run.now.generation:
            self.run.rewind(self.goal)
        self._jump = self.run.jump(self.goal)

    def work(self) -> None:
        jump, self._jump = self._jump, None  # an error ends the jump
        before = self.world
        if jump and next(jump, False):
            self._jump = jump
        if self.world is not before and isinstance(self.world, Plane):
            self.world.look_at_all(self.size)

    def stop(self) -> None:
        self._jump = None

    def fate(self) -> Fate | None:
        """The fate of the cell pointed at, unless the view is too wide to tell cells apart."""
        if not self.pointed or self.world.zoom:
            return None
        cell = self.pointed_in(0, self.world.visible()[0])
        return Fate.of(self.world, cell) if cell else None

    def frame(self) -> Frame:
        world, now, fate = self.world, self.run.now, self.fate()
        cells, caption = world.visible()
        if tint := self.tint and not world.zoom:
            cells = tinted(world, self.rule)
        if self._start.cells is None and not self._is_drawn():
            caption += f", graine {self.seed}"
        overlay = {}
        if fate and (cell := self.pointed_in(0, cells)):
            overlay = neighbourhood(cell, cells.shape if world.wrap else None)
        top, *scale = now.curve.count_axis()
        points = now.curve.polyline(0, now.generation, top)
        frame = Frame(
            [Board(cells, caption, overlay)],
            [Curve("Population", number(world.population), points, "first")],
            (scale[0], scale[1], f"Génération {number(now.generation)}"),
            legend=[2, 3] if tint else [],
            why=fate.words(self.rule) if fate else "",
            offer=self._offer,
            halt=bool(self.run.ending or self._jump),
            busy=bool(self._jump),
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
        if self._jump:
            return f"En route vers la génération {number(self.goal)}…", ""
        if run.ahead:
            change = run.ahead.change
            if isinstance(change, Drawing) and self.world.inside(change.cells) != change.cells:
                return f"Votre {run.ahead} déborde de cette grille : il y sera coupé.", "warning"
            return f"Votre {run.ahead} reviendra à ce moment-là.", ""
        if not self.world.population and not run.now.generation:
            return "La grille est vide : dessinez dessus, ou posez un motif.", ""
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
        start, deadline = self.run.now.generation, monotonic() + seconds
        if self.edges is Edges.INFINITE and not self.run.ending and self.goal != start:
            self.jump(self.goal)
            with suppress(ValueError):  # a jump that is too heavy is shown as far as it went
                while self._jump and monotonic() < deadline:
                    self.work()
            self.stop()
        return self.run.now.generation != start
