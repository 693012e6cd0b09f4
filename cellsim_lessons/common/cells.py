"""Cells as pairs of integers: (x, y) with y downward on a plane, (i, j) in a grid."""

from numbers import Integral
from typing import Any, TypeGuard

from .errors import warn
from .french import brief

Cell = tuple[int, int]
PAIRS_AS_ROWS = (
    "Cette liste est lue comme une grille de deux colonnes. S'il s'agit de cellules (x, y), "
    "donnez un ensemble, comme {(0, 0), (1, 0)}."
)


def is_cell_set(value: object) -> TypeGuard[set[Any] | frozenset[Any]]:
    return isinstance(value, set | frozenset)


def is_pair(value: Any) -> bool:
    listed = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
    return listed and len(value) == 2 and all(map(_is_whole, value))


def as_cell(value: Any, name: str = "Une cellule") -> Cell:
    if not is_pair(value):
        raise ValueError(f"{name} est un couple (x, y) de nombres entiers, pas {brief(value)}.")
    return int(value[0]), int(value[1])


def warn_of_pairs(grid: object) -> None:
    """Warns when a list of (x, y) cells is about to be read as a grid of two columns."""
    if isinstance(grid, list) and grid and all(type(row) is tuple and is_pair(row) for row in grid):
        warn(PAIRS_AS_ROWS)


def _is_whole(value: object) -> bool:
    return isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())
