"""The Life lab without its widgets."""

from collections.abc import Iterable
from random import Random
from time import monotonic

import numpy as np

from ...common.arguments import checked_seed, share, whole
from ...common.cells import Cell
from ...common.french import number, plural
from ...life import BudgetError, Rule, Universe
from ...life.universe import unbounded
from ...vocabulary.step import Step
from ..model import FRAME_SECONDS, Curve, Frame, History, Model, PupilRun, any_seed, starting_speed
from .start import Settings, Start, from_file, from_settings, to_file
from .worlds import Board, Cells, Plane, as_universe, cut_out, population

SPEEDS = [1, 2, 5, 10, 20, 30, 60, 100, 200, 500, 1000]
MAX_GENERATION = 10**18
JUMP_SECONDS = 20.0
_NOTICE_SECONDS = 10.0


class Life(Model):
    palette = "vie"
    world: Board | Plane

    def __init__(self, settings: Settings) -> None:
        self.step = None if settings.pas is None else Step(settings.pas, 2)
        self.density = share(settings.densite, "La densité")
        self.speed = starting_speed(settings.vitesse, 10)
        self.goal = whole(settings.saut, "La génération du saut", 0, MAX_GENERATION)
        seed = checked_seed(settings.graine)
        self.seed = any_seed() if seed is None else seed
        self.tool = "pencil"
        self.stamp: list[Cell] = []
        self._begin(from_settings(settings))

    def _begin(self, start: Start) -> None:
        # With no cells of its own, the lab starts from a random draw.
        self._cells, self.rule, self.edges, self.shape = start
        self.restart()

    def restart(self) -> None:
        self.pupil = PupilRun(self.step, self.seed) if self.step else None
        self.generation, self.history = 0, History()
        self._notify("")
        if self._cells is None:
            chance = np.random.RandomState(Random(self.seed).getrandbits(32))
            grid = (chance.random_sample(self.shape) < self.density).view(np.uint8)
            self._settle_in(grid)
        else:
            self._settle_in(self._cells)
        if isinstance(self.world, Plane) and self.world.picture()[0].sum() < self.world.population:
            self.world.look_at_all(max(self.shape))
        self._changed()

    def _settle_in(self, cells: Cells) -> None:
        if self.edges == "infini":
            self.world = Plane(as_universe(cells), max(self.shape))
            return
        self.world = Board(cut_out(cells, self.shape), self.edges == "tore", self.pupil)
        if lost := population(cells) - self.world.population:
            self._notify(f"La grille est trop petite : {plural(lost, 'cellule')} de moins.")

    def _changed(self) -> None:
        self._ending = ""
        self.stop()
        self.history.add(self.generation, self.world.population)

    def _notify(self, text: str) -> None:
        self._notice = text, monotonic() + _NOTICE_SECONDS

    def shuffle(self) -> None:
        self.seed = any_seed()
        self.set_density(self.density or 0.3)

    def clear(self) -> None:
        self._cells = Universe(())
        self.restart()

    def set_density(self, density: float) -> None:
        self.density, self._cells = density, None
        self.restart()

    def set_size(self, size: int) -> None:
        self.shape = size, size
        self.restart()

    def set_rule(self, rule: Rule) -> None:
        if rule.bounds:
            raise ValueError(f"Retirez « :{rule.bounds} » : bords et taille se règlent à part.")
        self.rule = unbounded(rule) if self.edges == "infini" else rule
        self._changed()

    def set_edges(self, edges: str) -> None:
        if edges == "infini":
            unbounded(self.rule)
        self.edges = edges
        if isinstance(self.world, Board) and edges != "infini":
            self.world.wrap = edges == "tore"
        else:
            self._settle_in(self.world.frozen())
        self._changed()

    def draw(self, x0: int, y0: int, x1: int, y1: int, alive: bool) -> None:
        """A line without gaps, however fast the mouse went."""
        count = max(abs(x1 - x0), abs(y1 - y0)) + 1
        xs, ys = (np.linspace(*ends, count).round().astype(int) for ends in ((x0, x1), (y0, y1)))
        self._edit(zip(xs.tolist(), ys.tolist(), strict=True), alive)

    def put_stamp(self, x: int, y: int) -> None:
        self._edit([(x + dx, y + dy) for dx, dy in self.stamp], True)

    def _edit(self, cells: Iterable[Cell], alive: bool) -> None:
        self.world.edit(cells, alive)
        if self.generation == 0:  # a drawing is the start that « Recommencer » goes back to
            self._cells = self.world.frozen()
        self._changed()

    def load(self, name: str, content: bytes) -> None:
        start, warnings = from_file(name, content, self.edges, self.step is not None)
        self._begin(start)
        cells = plural(self.world.population, "cellule")
        self._notify(" ".join([f"« {name} » : {cells}, règle {self.rule}.", *warnings]))

    def save(self) -> None:
        if not self.world.population:
            raise ValueError("La grille est vide : il n'y a rien à enregistrer.")
        name = to_file(self.world, self.rule)
        self._notify(f"Enregistré sous le nom « {name} », dans le dossier du notebook.")

    def advance(self, steps: int) -> None:
        deadline = monotonic() + FRAME_SECONDS
        try:
            for _ in range(steps):
                if not self._leap(1) or monotonic() > deadline:
                    break
        except BudgetError:
            raise self._too_heavy() from None

    def _leap(self, generations: int) -> bool:
        """False once there is nothing more to see."""
        world = self.world
        moved = (
            world.step(self.rule, generations)
            if isinstance(world, Plane)
            else world.step(self.rule)
        )
        self._ending = ""
        if moved:
            self.generation += generations
            self.history.add(self.generation, world.population)
        if not world.population and (not moved or 0 not in self.rule.birth):
            self._ending = f"Plus aucune cellule vivante à la génération {number(self.generation)}."
        elif not moved:
            self._ending = (
                f"La grille ne change plus depuis la génération {number(self.generation)}."
            )
            if self.pupil and not self.generation:
                self._ending += (
                    " Si votre fonction en construit une autre, il lui faut un `return`."
                )
        return not self._ending

    def jump(self, goal: int) -> None:
        """Starts a jump, which `work` carries out one leap a frame."""
        self.goal = whole(goal, "La génération du saut", 0, MAX_GENERATION)
        if self.goal < self.generation:
            self.restart()
        self._stride, self._seconds_left = 1, JUMP_SECONDS

    def stop(self) -> None:
        self._stride = 0

    def work(self) -> None:
        stride, self._stride = self._stride, 0  # an error ends the jump
        if not stride or self.generation >= self.goal or not isinstance(self.world, Plane):
            return
        # HashLife is at its best on powers of two.
        leap = min(stride, 1 << (self.goal - self.generation).bit_length() - 1)
        started = monotonic()
        try:
            going_on = self._leap(leap)
        except BudgetError:
            raise self._too_heavy() from None
        self.world.look_at_all(max(self.shape))
        if going_on and self.generation < self.goal:
            took = monotonic() - started
            self._seconds_left -= took
            if self._seconds_left < 0:
                raise self._too_heavy()
            self._stride = 2 * stride if took < 0.15 else stride if took < 0.4 else stride // 2 or 1

    def _too_heavy(self) -> ValueError:
        return ValueError(
            f"Calcul arrêté à la génération {number(self.generation)} : ce motif grandit ou "
            "change trop pour aller plus loin en peu de temps."
        )

    def frame(self) -> Frame:
        world = self.world
        cells, caption = world.picture()
        if self._cells is None:
            caption += f", graine {self.seed}"
        top = _round_above(max(values[0] for _, values in self.history.points))
        points = self.history.polyline(0, self.generation, top)
        frame = Frame(
            [(cells, caption)],
            [Curve("Population", number(world.population), points, "first")],
            (number(top), number(top // 2), f"Génération {number(self.generation)}"),
            halt=bool(self._ending or self._stride),
            busy=bool(self._stride),
        )
        tool = "hand" if isinstance(world, Plane) and world.zoom else self.tool
        stamp = {"stamp": self.stamp, "hand": []}.get(tool, [(0, 0)])
        frame.pointer = {"tool": tool, "stamp": stamp, "moves": isinstance(world, Plane)}
        notice, until = self._notice
        if notice and monotonic() < until:
            frame.message, frame.tone = notice, "warning"
        elif self._stride:
            frame.message = f"En route vers la génération {number(self.goal)}…"
        elif not world.population and not self.generation:
            frame.message = "La grille est vide : dessinez à la souris, ou posez un motif."
        elif self._ending:
            frame.message, frame.tone = self._ending, "warning"
        if self.pupil:
            frame.message = f"{frame.message}\n{self.pupil.remark()}".strip()
        return frame

    def animation(self) -> object:
        from ...vocabulary.animation import animer

        grid, _ = self.world.picture()
        if self.step:
            birth, death = self.rule.birth_death()
            return animer(
                self.step.guarded.function, grid.tolist(), palette="vie", birth=birth, death=death
            )
        grids = [grid]
        while len(grids) < 100 and self._leap(1):
            grids.append(self.world.picture()[0])
        return animer(grids, palette="vie")


def _round_above(value: float) -> int:
    """10, 20, 40, 60, 80, 100, 200...: a top for the y axis whose half is round too."""
    power = 10 ** len(str(int(max(value, 2) - 1)))
    return next(top for n in (2, 4, 6, 8, 10) if (top := max(10, power * n // 10)) >= value)
