"""The one place where a user's grid becomes an array, or a French error."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .french import brief, number, plural

Grid = NDArray[np.uint8]
MAX_SIDE = 4096


def check_area(rows: int, columns: int, max_side: int = MAX_SIDE) -> None:
    if rows * columns > max_side**2:
        raise ValueError(
            f"Une grille de {brief(rows)}×{brief(columns)} cases est trop grande : la limite est "
            f"de {max_side}×{max_side}, soit {number(max_side**2)} cases."
        )


def as_grid(grid: object, states: int, max_side: int = MAX_SIDE) -> Grid:
    """A new array from lists of lists or an array, whose cells go from 0 to `states` - 1."""
    rows = _rectangle(grid)
    check_area(len(rows), len(rows[0]), max_side)
    try:
        array = np.asarray(rows)
    except ValueError:  # some cell is itself a list
        array = np.empty(0)
    if array.ndim == 2 and array.dtype.kind in "biuf" and array.min() >= 0 and array.max() < states:
        result = array.astype(np.uint8, order="C")
        if array.dtype.kind != "f" or (result == array).all():
            return result
    for i, row in enumerate(rows):
        for j, cell in enumerate(row.tolist() if isinstance(row, np.ndarray) else row):
            if not isinstance(cell, Real | np.bool_) or cell not in range(states):
                accepted = "0 et 1" if states == 2 else f"les entiers de 0 à {states - 1}"
                raise ValueError(
                    f"Couleur inconnue ligne {i}, colonne {j} : {brief(cell)}. "
                    f"Les valeurs acceptées sont {accepted}."
                )
    return np.array(rows, dtype=np.uint8)


def same_grid(state: object, states: int, shape: tuple[int, ...]) -> Grid:
    grid = as_grid(state, states)
    if grid.shape != shape:
        raise ValueError(
            "La grille a changé de taille : de {}×{} à {}×{}.".format(*shape, *grid.shape)
        )
    return grid


def _rectangle(grid: object) -> Any:
    if not _is_sequence(grid):
        raise ValueError(f"Une grille est une liste de listes de nombres, pas {brief(grid)}.")
    rows: Any = grid
    if len(rows) == 0:
        raise ValueError("La grille est vide : il lui faut au moins une ligne et une colonne.")
    for i, row in enumerate(rows[:1] if isinstance(rows, np.ndarray) and rows.ndim > 1 else rows):
        if not _is_sequence(row):
            raise ValueError(
                f"Une grille est une liste de listes de nombres, or sa ligne {i} vaut {brief(row)}."
            )
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Les lignes de la grille n'ont pas toutes la même longueur : la ligne {i} a "
                f"{plural(len(row), 'case')}, la ligne 0 en a {len(rows[0])}."
            )
    if len(rows[0]) == 0:
        raise ValueError("La grille est vide : ses lignes n'ont aucune case.")
    return rows


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
