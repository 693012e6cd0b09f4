"""A pupil's own automaton, without its widgets."""

from typing import Any, NamedTuple

import numpy as np

from ...common.cells import refuse_pairs
from ...common.french import number
from ...common.grids import Grid, as_grid
from ...display.arrays import refuse_unwritten
from ...display.palette import Palette, swatches
from ..curves import Curve, History
from ..drawing import line, painted
from ..model import (
    MAX_BOARD_SIDE,
    Board,
    Frame,
    Model,
    in_time,
    starting_seed,
    starting_speed,
)
from ..pupil import PupilRun
from ..stepper import Stepper
from .sliders import sliders_for

MAX_STATES = 16
_COLOURS = (
    *("blanc", "noir", "rouge", "vert", "bleu", "jaune", "violet", "orange", "turquoise", "rose"),
    *("marron", "gris", "bleu clair", "vert foncé", "mauve", "beige"),
)


class Settings(NamedTuple):
    pas: Any
    grille: Any
    palette: Any
    curseurs: Any
    graine: Any
    vitesse: Any
    reglages: dict[str, Any]


def _palette(asked: object) -> Palette:
    """The pupil's colours, or the default ones. A state with no name goes by its number."""
    if asked is None:
        return swatches({str(state): colour for state, colour in enumerate(_COLOURS)})
    colours = swatches(asked)
    if len(colours) > MAX_STATES:
        raise ValueError(f"Un laboratoire a au plus {MAX_STATES} états, pas {len(colours)}.")
    return tuple(swatch._replace(name=swatch.name or str(n)) for n, swatch in enumerate(colours))


class Automaton(Model):
    hint = "Choisissez un état, puis peignez la grille."
    kept = ("_start", "grid", "steps", "history", "_values", "_pupil", "seed")

    def __init__(self, settings: Settings) -> None:
        if callable(settings.grille) and not callable(settings.pas):
            raise ValueError("La fonction vient d'abord, puis la grille : labo(pas, grille).")
        self.palette = _palette(settings.palette)
        self.states = len(self.palette)
        # With no palette, a state is listed once it has been seen.
        self._listed = 2 if settings.palette is None else self.states
        refuse_unwritten(settings.grille)
        refuse_pairs(settings.grille)
        self._start = as_grid(settings.grille, self.states, MAX_BOARD_SIDE)
        self._array_type = getattr(settings.grille, "dtype", None)
        self.pas = Stepper(settings.pas, self.states)
        self.sliders, self._values = sliders_for(self.pas, settings.curseurs, settings.reglages)
        self.seed = starting_seed(settings.graine)
        self.speed = starting_speed(settings.vitesse, 10)
        self.ruled, self.ink = not any(swatch.shape for swatch in self.palette), 1
        self.restart()

    def restart(self) -> None:
        self._pupil = PupilRun(self.pas, self.seed, self._handed)
        self.steps, self.history = 0, History()
        self._settle(self._start)

    def _handed(self, grid: Grid) -> object:
        """`pas` gets the kind of grid that the lab was given."""
        return grid.tolist() if self._array_type is None else grid.astype(self._array_type)

    def _settle(self, grid: Grid) -> None:
        self.grid, self._listed = grid, max(self._listed, int(grid.max()) + 1)
        self.history.add(self.steps, *np.bincount(grid.ravel(), minlength=self.states).tolist())

    def value(self, name: str) -> Any:
        return self._values[name]

    def set(self, name: str, value: float) -> None:
        self._values[name] = value

    def draw(self, x0: int, y0: int, x1: int, y1: int, state: int) -> None:
        self._settle(painted(self.grid, dict.fromkeys(line(x0, y0, x1, y1), state)))
        if not self.steps:  # a drawing is the start that « Recommencer » goes back to
            self._start = self.grid

    def advance(self, steps: int) -> None:
        # The run never ends by itself, since a random rule may move a grid that stood still.
        for _ in in_time(steps):
            after = self._pupil(self.grid, **self._values)
            self.steps += 1
            self._settle(after)

    def frame(self) -> Frame:
        top, *scale = self.history.count_axis()
        counts = self.history.points[-1][1]
        curves = [
            Curve(name, number(counts[n]), self.history.polyline(n, self.steps, top), "", colour)
            for n, (name, colour, *_) in enumerate(self.palette[: self._listed])
        ]
        caption = "{}×{} cases".format(*self.grid.shape) + f", graine {self.seed}"
        axes = scale[0], scale[1], f"Pas {number(self.steps)}"
        frame = Frame([Board(self.grid, caption)], curves, axes, [*range(self._listed)])
        frame.pointer = {"tool": "pencil", "ink": self.ink, "inks": True}
        if cell := self.pointed_in(0, self.grid):
            state = int(self.grid[cell[::-1]])
            name = self.palette[state].name
            frame.why = f"`grille[{cell[1]}][{cell[0]}]` vaut {state}"
            if name != str(state):
                frame.why += f" : {name}"
        frame.message = self._pupil.remark()
        return frame

    def arguments(self) -> str:
        sliders = "".join(
            f"`{name}={self._values[name]}`, de {number(stops[0])} à {number(stops[-1])} ; "
            for name, stops in self.sliders.items()
        )
        return f"{sliders}`vitesse=50` ; `graine=2` pour un autre tirage."
