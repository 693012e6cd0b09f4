"""Strokes of the pencil, and the outlines that are laid over a board."""

from itertools import product
from math import dist

import numpy as np

from ..common.cells import Cell
from ..common.grids import Grid


def line(x0: int, y0: int, x1: int, y1: int) -> list[Cell]:
    """The cells from one point to another, so that a fast stroke of the mouse leaves no gap."""
    count = max(abs(x1 - x0), abs(y1 - y0)) + 1
    xs, ys = (np.linspace(*ends, count).round().astype(int) for ends in ((x0, x1), (y0, y1)))
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def painted(grid: Grid, changes: dict[Cell, int]) -> Grid:
    """A copy of `grid` with new states for some (x, y) cells. Those outside it are ignored."""
    grid = grid.copy()
    for (x, y), state in changes.items():
        if 0 <= y < grid.shape[0] and 0 <= x < grid.shape[1]:
            grid[y, x] = state
    return grid


def outline(*cells: Cell) -> str:
    """An SVG path around each of the cells."""
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in cells)


def neighbourhood(cell: Cell, torus: tuple[int, ...] | None = None) -> dict[str, str]:
    """SVG paths around a cell and its neighbours, which wrap round a `torus` of that shape."""
    down, across = ((-side, 0, side) for side in torus) if torus else ((0,), (0,))
    corners = ((cell[0] - 1 + dx, cell[1] - 1 + dy) for dx, dy in product(across, down))
    return {"around": "".join(f"M{x} {y}h3v3h-3z" for x, y in corners), "cell": outline(cell)}


def arrow(start: Cell, end: Cell, side: int) -> str:
    """An SVG path between two cells. Its head grows with the board's `side`, to stay visible."""
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y, head = end[0] + 0.5 - 0.3 * dx, end[1] + 0.5 - 0.3 * dy, side / 35
    left, right = (f"{x - head * (dx + k * dy)} {y - head * (dy - k * dx)}" for k in (0.6, -0.6))
    return f"M{start[0] + 0.5} {start[1] + 0.5}L{x} {y}M{left}L{x} {y}L{right}"
