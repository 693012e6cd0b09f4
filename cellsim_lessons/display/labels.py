"""The titles, marks and texts that a user lays over grids, sorted out grid by grid."""

from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np

from ..common.cells import Cell, is_cell_set, is_pair
from ..common.french import brief, number, plural
from ..common.grids import Grid
from .arrays import Window
from .palette import Palette, value_texts

MAX_TEXTS = 1600


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def is_table(value: Any) -> bool:
    return _is_row(value) and len(value) > 0 and _is_row(value[0])


def titles_by_grid(titles: Any, count: int) -> list[str]:
    if titles is None:
        return [""] * count
    listed = list(titles) if _is_row(titles) or isinstance(titles, range) else [titles]
    if len(listed) != count:
        raise ValueError(
            f"Il faut un titre par grille, or il y a {plural(len(listed), 'titre')} "
            f"pour {plural(count, 'grille')}."
        )
    return ["" if title is None else str(title) for title in listed]


def marks_by_grid(marks: Any, count: int) -> list[Any]:
    """The cells to frame in each grid, from one cell, one list for all, or a list for each."""
    if is_pair(marks):
        return [[marks]] * count
    if isinstance(marks, str) or not isinstance(marks, Collection):
        raise ValueError(
            f"marquer= attend une liste de cases, comme [(0, 1), (2, 2)], pas {brief(marks)}."
        )
    nested = len(marks) > 0 and all(
        (_is_row(cells) or is_cell_set(cells)) and all(map(_is_row, cells)) for cells in marks
    )
    if nested and len(marks) != count:
        raise ValueError(
            f"marquer= a reçu {plural(len(marks), 'liste')} de cases "
            f"pour {plural(count, 'grille')}."
        )
    return list(marks) if nested else [marks] * count


def marked_cells(cells: Any, grid: Grid, window: Window | None) -> list[Cell]:
    """`cells` as (row, column) of `grid`. With a window they are (x, y), and may lie outside."""
    found = []
    for cell in cells:
        if not is_pair(cell):
            raise ValueError(f"Une case à marquer est un couple d'entiers, pas {brief(cell)}.")
        i, j = (cell[1] - window.top, cell[0] - window.left) if window else cell
        if 0 <= i < grid.shape[0] and 0 <= j < grid.shape[1]:
            found.append((int(i), int(j)))
        elif not window:
            raise ValueError(
                f"La case à marquer ({i}, {j}) est hors de la grille : i va de 0 à "
                f"{grid.shape[0] - 1}, et j de 0 à {grid.shape[1] - 1}."
            )
    return found


def _fits(texts: Any, grid: Grid) -> bool:
    rows, columns = grid.shape
    if not _is_row(texts) or len(texts) != rows:
        return False
    return all(_is_row(row) and len(row) == columns for row in texts)


def texts_by_grid(texts: Any, grids: list[Grid]) -> list[Any]:
    """The `textes=` of each grid, from one value for all or a list with a value for each."""
    count = len(grids)
    if not _is_row(texts) or not any(t is None or t is True or is_table(t) for t in texts):
        return [texts] * count
    one_each = len(texts) == count and any(map(_fits, texts, grids))
    if _fits(texts, grids[0]) and not one_each:  # one grid of texts that are pairs, like (i, j)
        return [texts] * count
    if len(texts) != count:
        raise ValueError(
            f"textes= a reçu {plural(len(texts), 'grille')} de textes "
            f"pour {plural(count, 'grille')}."
        )
    return list(texts)


def cell_texts(texts: Any, grid: Grid, palette: Palette) -> list[list[str]]:
    """What to write in each cell of `grid`, or an empty list if nothing is asked."""
    if texts is None or texts is False:
        return []
    rows, columns = grid.shape
    if grid.size > MAX_TEXTS:
        raise ValueError(
            f"Une grille de {rows}×{columns} est trop grande pour qu'on écrive dans ses cases : "
            f"la limite est de {number(MAX_TEXTS)} cases."
        )
    if texts is True:
        names = value_texts(palette)
        return [[names[value] for value in row] for row in grid]
    if not _fits(texts, grid):
        raise ValueError(
            f"textes= attend une grille de {plural(rows, 'ligne')} et "
            f"{plural(columns, 'colonne')}, comme celle qui est dessinée, pas {brief(texts)}."
        )
    return [[_text(value) for value in row] for row in texts]


def _text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "oui" if value else "non"
    if isinstance(value, Real):
        return number(round(float(value), 2))
    return "" if value is None else str(value)[:20]
