"""Live cells as (x, y) pairs, y downward: checks on what users give."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import numpy as np

from ..common.cells import Cell, as_cell
from ..common.french import brief
from ..common.grids import Grid
from .limits import MAX_CELLS, check_population


def checked_cells(cells: Any) -> Iterator[Cell]:
    if isinstance(cells, np.ndarray):
        check_population(cells.size // 2)
        cells = cells.tolist()
    if isinstance(cells, str | bytes | Mapping) or not isinstance(cells, Iterable):
        raise ValueError(
            "Les cellules vivantes forment un ensemble de couples (x, y), tel que "
            f"{{(0, 0), (1, 0)}}, pas {brief(cells)}."
        )
    if isinstance(cells, Sized):
        check_population(len(cells))
    for index, cell in enumerate(cells):
        if index == MAX_CELLS:
            check_population(index + 1)
        plain = type(cell) is tuple and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int
        yield cell if plain else as_cell(cell)


def cells_of(grid: Grid, left: int = 0, top: int = 0) -> Iterator[Cell]:
    """The live cells of a grid whose top-left corner is at (left, top)."""
    check_population(int(np.count_nonzero(grid)))
    rows, columns = np.nonzero(grid)
    return ((left + int(x), top + int(y)) for x, y in zip(columns, rows, strict=True))
