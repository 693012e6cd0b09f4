"""What the player needs from a simulation. Nothing here knows of widgets."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..common.arguments import whole
from ..common.french import percent
from ..common.grids import Grid
from ..vocabulary.step import Step

FRAME_SECONDS = 0.025  # past this a frame leaves with the steps made, so that controls stay quick
SIZES = [5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500]
SLOW_SIZE = 100  # as much as a pupil's loops can handle
MARKED = 4  # added to a cell's state
_POINTS = 240


class Curve(NamedTuple):
    name: str
    value: str  # the latest, in words
    points: str  # for an SVG polyline, in a 1000×1000 box
    style: str  # CSS classes


@dataclass
class Frame:
    """One picture of a lab, with every text already in French."""

    boards: list[tuple[Grid, str]]  # cells, and their caption
    curves: list[Curve]
    axes: tuple[str, str, str]  # the y axis at its top and its middle, and the x axis
    message: str = ""
    tone: str = ""  # "", "good", "warning" or "error"
    over: bool = False  # nothing more will happen until a control moves
    halt: bool = False  # pause here
    busy: bool = False  # a long job is under way: ask again, even when paused
    pointer: dict[str, Any] = field(default_factory=dict)  # what the mouse does on the board


class Model(ABC):
    palette: str
    legend: Sequence[int] = ()  # the states to explain under the board
    speed: int  # steps a second

    @abstractmethod
    def advance(self, steps: int) -> None:
        """Make up to `steps` steps, in about `FRAME_SECONDS` at most."""

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def restart(self) -> None:
        """Back to the same start."""

    @abstractmethod
    def shuffle(self) -> None:
        """Another random start."""

    def stop(self) -> None:  # noqa: B027
        """Drop the long job under way, if there is one."""

    @abstractmethod
    def animation(self) -> object:
        """What to show where there are no widgets."""


class History:
    """A few measures over a run of any length, in a bounded number of evenly spread points."""

    def __init__(self) -> None:
        self.points: list[tuple[int, Sequence[float]]] = []
        self._gap = 1

    def add(self, time: int, *values: float) -> None:
        points = self.points
        if len(points) > 1 and points[-1][0] - points[-2][0] < self._gap:
            points.pop()
        points.append((time, values))
        if len(points) > _POINTS:
            self.points = [*points[:-1:2], points[-1]]
            self._gap = max(1, (time - points[0][0]) // (_POINTS // 2))

    def polyline(self, index: int, end: int, top: float) -> str:
        end = max(end, 1)
        pairs = [
            (1000 * time // end, int(1000 - 1000 * (v[index] / top))) for time, v in self.points
        ]
        return " ".join(f"{x},{y}" for x, y in [pairs[0], *pairs])  # a lone point still shows


class PupilRun:
    """A pupil's `pas`, with a stream of `random` of its own, so that a seed repeats a run."""

    def __init__(self, step: Step, seed: int) -> None:
        self._step = step
        self._chance = random.Random(seed).getstate()

    def __call__(self, grid: Grid, **settings: object) -> Grid:
        """The grid that follows `grid`. A call that fails leaves no trace."""
        outside = random.getstate()
        random.setstate(self._chance)
        try:
            after = self._step.checked(self._step(grid.tolist(), **settings), grid.shape)
            self._chance = random.getstate()
        finally:
            random.setstate(outside)
        return after

    def remark(self, *settings: str) -> str:
        """What the pupil should know: what `pas` printed, or the settings that it cannot see."""
        if printed := " ⏎ ".join(self._step.guarded.printed.strip().splitlines()):
            return f"Votre fonction a affiché : {printed[:150]}"
        named = self._step.parameters
        missing = " ni ".join(f"`{name}`" for name in settings if name not in named)
        return (
            missing and f"Votre fonction n'a pas de paramètre {missing} : ce réglage lui échappe."
        )


def exact_percent(value: float) -> str:
    """« 30 % », but « 62,5 % »."""
    return percent(value, 0 if round(1000 * value) % 10 == 0 else 1)


def any_seed() -> int:
    """Short enough to copy from the screen."""
    return random.SystemRandom().randrange(1, 10_000)


def starting_speed(value: object, default: int) -> int:
    return default if value is None else whole(value, "La vitesse", 1, 1_000_000)
