"""Where Life's cells live in the lab: a finite grid, or a window on the infinite plane.

Both lie in the same plane, around their `middle`, so a cell keeps its place from one to the other.
A world's cells never change: a step or a drawing gives a new world.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ...common.cells import Cell
from ...common.french import number
from ...common.grids import Grid
from ...life import Rule, Universe, evolve
from ...life.cells import cells_of
from ...life.universe import forget
from ..drawing import painted
from ..model import MAX_BOARD_SIDE

LEAP_SECONDS = 2.0
_CACHE_MEGABYTES = 48
_MIN_SPAN, _MAX_SPAN = 10, 2**70


# A grid is made into a universe only when it must be: that would slow the pencil on a large one.
Cells = Grid | Universe


class Edges(StrEnum):
    """What lies beyond the grid. The values are the words that `bords=` takes."""

    DEAD = "morts"
    TORUS = "tore"
    INFINITE = "infini"


class Border(NamedTuple):
    """A finite grid's edges and place. On the plane, the shape is that of the usual view."""

    edges: Edges
    shape: tuple[int, int]
    middle: Cell = (0, 0)
    span: int = 0  # the side of the view, when a file gives one


def corner_of(middle: Cell, shape: tuple[int, ...]) -> Cell:
    return middle[0] - shape[1] // 2, middle[1] - shape[0] // 2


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

    def __init__(self, cells: Grid, middle: Cell, wrap: bool) -> None:
        self.cells, self.middle, self.wrap = cells, middle, wrap
        self.corner, self.population = corner_of(middle, cells.shape), population(cells)

    def holding(self, cells: Grid) -> "FiniteWorld":
        """A world with those cells: this very one, if they are its own."""
        same = np.array_equal(cells, self.cells)
        return self if same else FiniteWorld(cells, self.middle, self.wrap)

    def after(self, rule: Rule, generations: int) -> "FiniteWorld":
        """The world so many generations later: this very one, if it is at rest."""
        edges = "wrap" if self.wrap else "dead"
        first = self.holding(evolve(self.cells, rule, 1, edges))
        if first is self or generations == 1:
            return first
        cells = evolve(first.cells, rule, generations - 1, edges, seconds=LEAP_SECONDS)
        return FiniteWorld(cells, self.middle, self.wrap)

    def rests(self, rule: Rule) -> bool:
        return self.after(rule, 1) is self

    def drawn(self, cells: list[Cell], state: int) -> "FiniteWorld":
        left, top = self.corner
        return self.holding(painted(self.cells, {(x - left, y - top): state for x, y in cells}))

    def inside(self, cells: list[Cell]) -> list[Cell]:
        (left, top), (rows, columns) = self.corner, self.cells.shape
        return [(x, y) for x, y in cells if 0 <= x - left < columns and 0 <= y - top < rows]

    def forget(self) -> None:
        """A grid has no cache to empty."""

    def visible(self) -> tuple[Grid, str]:
        """The cells to draw, and their caption."""
        return self.cells, "{}×{} cases".format(*self.cells.shape)

    def surroundings(self) -> Grid:
        """The visible cells, in a frame of those that touch them."""
        return np.pad(self.cells, 1, "wrap" if self.wrap else "constant")


class Plane:
    wrap = False

    def __init__(self, cells: Universe, middle: Cell, span: int) -> None:
        self.cells, self.population = cells, cells.population
        self.look(middle, span)

    def after(self, rule: Rule, generations: int) -> "Plane":
        if self.rests(rule):
            return self
        cells = self.cells.with_rule(rule).advance(
            generations, seconds=LEAP_SECONDS, megabytes=_CACHE_MEGABYTES
        )
        return Plane(cells, self.middle, self.span)

    def rests(self, rule: Rule) -> bool:
        """Only an empty plane does: a still one goes on to any generation that is asked for."""
        return not self.population

    def drawn(self, cells: list[Cell], state: int) -> "Plane":
        edited = self.cells.with_cells(alive=cells) if state else self.cells.with_cells(dead=cells)
        return Plane(edited, self.middle, self.span)

    def inside(self, cells: list[Cell]) -> list[Cell]:
        return cells

    def forget(self) -> None:
        """Empties the cache, so that a world kept only for going back takes little memory."""
        forget(self.cells)

    def visible(self) -> tuple[Grid, str]:
        (left, top), last = self.corner, self.span - (1 << self.zoom)
        grid = self.cells.window((left, top), (left + last, top + last), self.zoom)
        return grid, f"Vue de {number(self.span)} cases de côté"

    def surroundings(self) -> Grid:
        return cut_out(self.cells, self.middle, (self.span + 2, self.span + 2))

    def in_view(self, least: tuple[int, int]) -> tuple[tuple[int, int], Cell]:
        """The shape and the middle of a grid that holds what is seen."""
        if population(cut_out(self.cells, self.middle, least)) == self.population:
            return least, self.middle
        middle, side = self.middle, self.span
        if side > MAX_BOARD_SIDE:
            middle, side = extent(self.cells)
        if side > MAX_BOARD_SIDE:
            raise ValueError(
                f"Une grille a au plus {number(MAX_BOARD_SIDE)} cases de côté, et la vue en a "
                f"{number(self.span)} : approchez-vous d'abord de ce que vous voulez garder."
            )
        return (max(least[0], side), max(least[1], side)), middle

    def look(self, middle: Cell, span: int) -> None:
        span = min(max(span, _MIN_SPAN), _MAX_SPAN)
        # A pixel stands for a square of 2**zoom cells. Few pixels keep a lone glider visible.
        self.zoom = 0 if span <= 512 else (span - 1).bit_length() - 8
        self.middle, self.span = middle, span >> self.zoom << self.zoom

    def look_at_all(self, least: int) -> None:
        middle, side = extent(self.cells)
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


def placed(cells: Cells, middle: Cell, border: Border) -> World:
    """The world inside `border`, made of `cells`. If those are a grid, it lies around `middle`."""
    infinite = border.edges is Edges.INFINITE
    if not isinstance(cells, Universe) and (infinite or middle != border.middle):
        cells = Universe(cells_of(cells, *corner_of(middle, cells.shape)))
    if infinite and isinstance(cells, Universe):
        return Plane(cells, border.middle, border.span or max(border.shape))
    grid = cut_out(cells, border.middle, border.shape)
    return FiniteWorld(grid, border.middle, border.edges is Edges.TORUS)
