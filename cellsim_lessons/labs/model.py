"""What the player needs from a simulation. Nothing here knows of widgets."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple

from ..common.arguments import checked_seed, one_of, whole
from ..common.french import brief, percent
from ..common.grids import Grid
from ..display.palette import Palette
from .curves import Curve

FRAME_SECONDS = 0.025  # a frame is then sent with the steps made so far, to keep controls quick
SIZES = [5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500]
SPEEDS = [1, 2, 5, 10, 20, 30, 60, 100, 200, 500, 1000]
SLOW_SIZE = 100  # the largest side that a pupil's loops can handle
MAX_BOARD_SIDE = 1000


class Board(NamedTuple):
    """One grid of a lab, as it is to be shown."""

    cells: Grid  # indices into the model's palette
    caption: str
    overlay: Mapping[str, str] = {}  # SVG paths by CSS class, in units of one cell


@dataclass
class Frame:
    """All that a lab shows at one moment, with every text already in French."""

    boards: list[Board]
    curves: list[Curve]
    axes: tuple[str, str, str]  # the y axis at its top and its middle, and the x axis
    legend: Sequence[int] = ()  # the swatches to explain under the board
    why: str = ""  # explains the cell that is pointed at
    message: str = ""
    tone: str = ""  # "", "good", "warning" or "error"
    offer: tuple[str, str] | None = None  # a button in the message: its label and its action
    over: bool = False  # nothing more will happen until a control moves
    fresh: bool = False  # a new start, which a player that had ended must not run by itself
    halt: bool = False  # the player must pause at this frame
    busy: bool = False  # a long job is under way: ask again, even when paused
    pointer: dict[str, Any] = field(default_factory=dict)  # see pointer.js


class Model(ABC):
    palette: Palette  # the states come first, then their marked forms
    states: int
    ruled = False  # drawn on squared paper
    hint: str  # says what the pointer is for, until it points at something
    kept: Sequence[str]  # the attributes that « Annuler » brings back
    shown: set[str] | None = None  # the controls that are not folded away; None for all
    speed: int  # steps a second
    seed: int
    pointed: tuple[int, int, int] | None = None  # board, x, y

    @abstractmethod
    def advance(self, steps: int) -> None:
        """Make up to `steps` steps, in about `FRAME_SECONDS` at most."""

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def restart(self) -> None:
        """Go back to the same start."""

    @abstractmethod
    def arguments(self) -> str:
        """Tell, for a host with no widgets, which arguments replace the controls."""

    def leap_ahead(self, seconds: float) -> bool:
        """For a host with no widgets, make the lab's long jump if it has one, and say if it did."""
        return False

    def step(self) -> None:
        self.advance(1)

    def shuffle(self) -> None:
        self.seed = starting_seed(None)
        self.restart()

    def stop(self) -> None:  # noqa: B027
        """Drop the long job under way, if there is one."""

    def point(self, *place: int) -> None:
        self.pointed = (place[0], place[1], place[2]) if place else None

    def pointed_in(self, board: int, cells: Grid) -> tuple[int, int] | None:
        """The cell (x, y) pointed at, if it is on that board, which may have shrunk since."""
        which, x, y = self.pointed or (-1, 0, 0)
        inside = which == board and 0 <= y < cells.shape[0] and 0 <= x < cells.shape[1]
        return (x, y) if inside else None

    def snapshot(self) -> dict[str, Any]:
        return {name: copy(getattr(self, name)) for name in self.kept}

    def restore(self, snapshot: dict[str, Any]) -> None:
        vars(self).update(snapshot)


def in_time(steps: int, stride: int = 1) -> Iterator[int]:
    """`steps`, in batches of `stride`, for as long as one frame may take."""
    deadline = monotonic() + FRAME_SECONDS
    for done in range(0, steps, stride):
        yield min(stride, steps - done)
        if monotonic() > deadline:
            return


def exact_percent(value: float) -> str:
    """A percentage with a decimal only if it needs one: « 30 % », but « 62,5 % »."""
    return percent(value, 0 if round(1000 * value) % 10 == 0 else 1)


def starting_seed(value: int | None) -> int:
    """The seed asked for, or else a random one that is short enough to copy from the screen."""
    seed = checked_seed(value)
    return random.SystemRandom().randrange(1, 10_000) if seed is None else seed


def starting_speed(value: object, default: int) -> int:
    return default if value is None else whole(value, "La vitesse", 1, 1_000_000)


def shown_controls(names: object, known: Sequence[str]) -> set[str] | None:
    if names is None:
        return None
    if not isinstance(names, list | tuple | set):
        raise ValueError(f'commandes est une liste, telle que ["{known[0]}"], pas {brief(names)}.')
    return {one_of(name, "Une commande", known) for name in names}
