"""Cells as pairs of integers: (x, y) with y downward on a plane, (i, j) in a grid."""

from numbers import Integral
from typing import Any, TypeGuard

from .french import brief

Cell = tuple[int, int]


def is_cell_set(value: object) -> TypeGuard[set[Any] | frozenset[Any]]:
    return isinstance(value, set | frozenset)


def is_pair(value: Any) -> bool:
    listed = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
    return listed and len(value) == 2 and all(map(_is_whole, value))


def as_cell(value: Any, name: str = "Une cellule") -> Cell:
    if not is_pair(value):
        raise ValueError(f"{name} est un couple (x, y) de nombres entiers, pas {brief(value)}.")
    return int(value[0]), int(value[1])


def refuse_pairs(grid: object) -> None:
    """A list of (x, y) cells would pass for a grid of two columns."""
    if isinstance(grid, list) and grid and all(type(row) is tuple and is_pair(row) for row in grid):
        raise ValueError(
            "Il faut une grille, pas une liste de couples. Des cellules (x, y) se rangent dans un "
            "ensemble, comme {(0, 0), (1, 0)}, et les lignes d'une grille dans des listes, comme "
            "[[0, 0], [1, 0]]."
        )


def _is_whole(value: object) -> bool:
    return isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())
