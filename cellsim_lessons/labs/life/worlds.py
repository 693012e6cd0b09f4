"""Where Life's cells live in the lab: a finite grid, or a window on the infinite plane.

Both lie in the same plane, around their `middle`, so a cell keeps its place from one to the other.
"""

import numpy as np

from ...common.cells import Cell
from ...common.french import number
from ...common.grids import Grid
from ...life import Rule, Universe, evolve
from ...life.cells import cells_of
from ..drawing import painted
from ..model import MAX_BOARD_SIDE
from ..pupil import PupilRun

LEAP_SECONDS = 2.0
_CACHE_MEGABYTES = 48
_MIN_SPAN, _MAX_SPAN = 10, 2**70


# A grid is made into a universe only when it must be: that would slow the pencil on a large one.
Cells = Grid | Universe


def corner_of(middle: Cell, shape: tuple[int, ...]) -> Cell:
    return middle[0] - shape[1] // 2, middle[1] - shape[0] // 2


def as_universe(cells: Cells, middle: Cell) -> Universe:
    if isinstance(cells, Universe):
        return cells
    return Universe(cells_of(cells, *corner_of(middle, cells.shape)))


def cut_out(cells: Cells, middle: Cell, shape: tuple[int, int]) -> Grid:
    """A new grid of that shape: a universe's cells around `middle`, or a grid's central ones."""
    if isinstance(cells, Universe):
        left, top = corner_of(middle, shape)
        return cells.window((left, top), (left + shape[1] - 1, top + shape[0] - 1))
    left, top = corner_of((0, 0), shape)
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


class FiniteWorld:
    zoom = 0

    def __init__(self, grid: Grid, middle: Cell, wrap: bool, pupil: PupilRun | None) -> None:
        self.grid, self.middle, self.wrap, self._pupil = grid, middle, wrap, pupil
        self.corner = corner_of(middle, grid.shape)

    @property
    def population(self) -> int:
        return population(self.grid)

    def step(self, rule: Rule) -> bool:
        """Makes one generation. Returns False if it changed nothing."""
        before = self.grid
        if self._pupil:
            birth, death = rule.birth_death()
            self.grid = self._pupil(before, birth=birth, death=death)
        else:
            self.grid = evolve(before, rule, 1, "wrap" if self.wrap else "dead")
        return not np.array_equal(before, self.grid)

    def edit(self, changes: dict[Cell, int]) -> None:
        left, top = self.corner
        self.grid = painted(self.grid, {(x - left, y - top): s for (x, y), s in changes.items()})

    def frozen(self) -> Cells:
        return self.grid

    def visible(self) -> tuple[Grid, str]:
        """The cells to draw, and their caption."""
        return self.grid, "{}×{} cases".format(*self.grid.shape)

    def surroundings(self) -> Grid:
        """The visible cells, in a frame of those that touch them."""
        return np.pad(self.grid, 1, "wrap" if self.wrap else "constant")


class Plane:
    wrap = False

    def __init__(self, universe: Universe, middle: Cell, span: int) -> None:
        self.universe = universe
        self.look(middle, span)

    @property
    def population(self) -> int:
        return self.universe.population

    def step(self, rule: Rule, generations: int = 1) -> bool:
        """Advances by `generations`. Returns False if no live cell was left to change."""
        if not self.population:
            return False
        self.universe = self.universe.with_rule(rule).advance(
            generations, seconds=LEAP_SECONDS, megabytes=_CACHE_MEGABYTES
        )
        return True

    def edit(self, changes: dict[Cell, int]) -> None:
        alive, dead = ([cell for cell in changes if changes[cell] == state] for state in (1, 0))
        self.universe = self.universe.with_cells(alive, dead)

    def frozen(self) -> Cells:
        return self.universe

    def visible(self) -> tuple[Grid, str]:
        (left, top), last = self.corner, self.span - (1 << self.zoom)
        grid = self.universe.window((left, top), (left + last, top + last), self.zoom)
        return grid, f"Vue de {number(self.span)} cases de côté"

    def surroundings(self) -> Grid:
        return cut_out(self.universe, self.middle, (self.span + 2, self.span + 2))

    def in_view(self, least: tuple[int, int]) -> tuple[Cell, tuple[int, int]]:
        """The middle and the shape of a grid that holds what is seen."""
        if population(cut_out(self.universe, self.middle, least)) == self.population:
            return self.middle, least
        middle, side = self.middle, self.span
        if side > MAX_BOARD_SIDE:
            middle, side = extent(self.universe)
        if side > MAX_BOARD_SIDE:
            raise ValueError(
                f"Une grille a au plus {number(MAX_BOARD_SIDE)} cases de côté, et la vue en a "
                f"{number(self.span)} : approchez-vous d'abord de ce que vous voulez garder."
            )
        return middle, (max(least[0], side), max(least[1], side))

    def look(self, middle: Cell, span: int) -> None:
        span = min(max(span, _MIN_SPAN), _MAX_SPAN)
        # A pixel stands for a square of 2**zoom cells. Few pixels keep a lone glider visible.
        self.zoom = 0 if span <= 512 else (span - 1).bit_length() - 8
        self.middle, self.span = middle, span >> self.zoom << self.zoom

    def look_at_all(self, least: int) -> None:
        middle, side = extent(self.universe)
        self.look(middle, max(least, side + side // 5 + 4))

    def pan(self, right: int, down: int) -> None:
        x, y = self.middle
        self.middle = x + (right << self.zoom), y + (down << self.zoom)

    def magnify(self, closer: bool, across: float = 0.5, down: float = 0.5) -> None:
        """Zooms in or out by two, keeping still the point at these fractions of the view."""
        (x, y), before = self.middle, self.span
        self.look((x, y), before // 2 if closer else before * 2)
        shrunk = before - self.span
        self.middle = x + round(shrunk * (across - 0.5)), y + round(shrunk * (down - 0.5))

    @property
    def corner(self) -> Cell:
        x, y = self.middle
        return x - self.span // 2, y - self.span // 2


World = FiniteWorld | Plane
