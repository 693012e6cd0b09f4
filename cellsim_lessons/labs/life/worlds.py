"""Where Life's cells live in the lab: a finite sheet, or a window on the infinite plane.

Both are edited in the coordinates of their picture, and both have (0, 0) in the middle.
"""

from collections.abc import Iterable

import numpy as np

from ...common.cells import Cell
from ...common.french import number
from ...common.grids import Grid
from ...life import Rule, Universe, evolve
from ...life.cells import cells_of
from ..model import PupilRun

LEAP_SECONDS = 2.0
_CACHE_MEGABYTES = 48
_MIN_SPAN, _MAX_SPAN = 10, 2**70


# A grid stays one for as long as it can: making a tree of a large one would slow the pencil.
Cells = Grid | Universe


def as_universe(cells: Cells) -> Universe:
    if isinstance(cells, Universe):
        return cells
    rows, columns = cells.shape
    return Universe(cells_of(cells, -(columns // 2), -(rows // 2)))


def cut_out(cells: Cells, shape: tuple[int, int]) -> Grid:
    """A new grid of that shape, from the middle of `cells`."""
    top, left = (-(side // 2) for side in shape)
    if isinstance(cells, Universe):
        return cells.window((left, top), (left + shape[1] - 1, top + shape[0] - 1))
    padded = np.pad(cells, [(side // 2 + 1,) * 2 for side in shape])
    top, left = top + padded.shape[0] // 2, left + padded.shape[1] // 2
    return padded[top : top + shape[0], left : left + shape[1]].copy()


def population(cells: Cells) -> int:
    return cells.population if isinstance(cells, Universe) else int(np.count_nonzero(cells))


def extent(universe: Universe) -> tuple[Cell, int]:
    """The middle of the live cells, and the side of a square that holds them."""
    (left, top), (right, bottom) = universe.bounding_box() or ((0, 0), (0, 0))
    middle = (left + right + 1) // 2, (top + bottom + 1) // 2
    return middle, max(right - left, bottom - top) + 1


class Board:
    def __init__(self, grid: Grid, wrap: bool, pupil: PupilRun | None) -> None:
        self.grid, self.wrap, self._pupil = grid, wrap, pupil

    @property
    def population(self) -> int:
        return population(self.grid)

    def step(self, rule: Rule) -> bool:
        """One generation. False if it changed nothing."""
        before = self.grid
        if self._pupil:
            birth, death = rule.birth_death()
            self.grid = self._pupil(before, birth=birth, death=death)
        else:
            self.grid = evolve(before, rule, 1, "wrap" if self.wrap else "dead")
        return not np.array_equal(before, self.grid)

    def edit(self, cells: Iterable[Cell], alive: bool) -> None:
        rows, columns = self.grid.shape
        for x, y in cells:
            if 0 <= x < columns and 0 <= y < rows:
                self.grid[y, x] = alive

    def frozen(self) -> Cells:
        return self.grid.copy()

    def picture(self) -> tuple[Grid, str]:
        return self.grid, "{}×{} cases".format(*self.grid.shape)


class Plane:
    def __init__(self, universe: Universe, span: int) -> None:
        self.universe = universe
        self.look((0, 0), span)

    @property
    def population(self) -> int:
        return self.universe.population

    def step(self, rule: Rule, generations: int = 1) -> bool:
        """False if nothing is left that could change."""
        if not self.population:
            return False
        self.universe = self.universe.with_rule(rule).advance(
            generations, seconds=LEAP_SECONDS, megabytes=_CACHE_MEGABYTES
        )
        return True

    def edit(self, cells: Iterable[Cell], alive: bool) -> None:
        if self.zoom:  # the browser had not yet heard that the view is too wide to draw on
            return
        left, top = self._corner
        moved = [(left + x, top + y) for x, y in cells]
        self.universe = self.universe.with_cells(*((moved, ()) if alive else ((), moved)))

    def frozen(self) -> Cells:
        return self.universe

    def picture(self) -> tuple[Grid, str]:
        (left, top), last = self._corner, self.span - (1 << self.zoom)
        grid = self.universe.window((left, top), (left + last, top + last), self.zoom)
        return grid, f"Vue de {number(self.span)} cases de côté"

    def look(self, middle: Cell, span: int) -> None:
        span = min(max(span, _MIN_SPAN), _MAX_SPAN)
        # A pixel stands for a square of 2**zoom cells. Few pixels keep a lone glider visible.
        self.zoom = 0 if span <= 512 else (span - 1).bit_length() - 8
        self._middle, self.span = middle, span >> self.zoom << self.zoom

    def look_at_all(self, least: int) -> None:
        middle, side = extent(self.universe)
        self.look(middle, max(least, side + side // 5 + 4))

    def pan(self, right: int, down: int) -> None:
        x, y = self._middle
        self._middle = x + (right << self.zoom), y + (down << self.zoom)

    def magnify(self, closer: bool, across: float = 0.5, down: float = 0.5) -> None:
        """Twice or half as large, around the point at these fractions of the picture."""
        (x, y), before = self._middle, self.span
        self.look((x, y), before // 2 if closer else before * 2)
        shrunk = before - self.span
        self._middle = x + round(shrunk * (across - 0.5)), y + round(shrunk * (down - 0.5))

    @property
    def _corner(self) -> Cell:
        x, y = self._middle
        return x - self.span // 2, y - self.span // 2
