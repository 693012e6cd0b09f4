"""What a pupil asks to see, a grid or a set of (x, y) cells, as an array."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..common.cells import Cell, as_cell, is_cell_set, is_pair, refuse_pairs
from ..common.french import brief, number
from ..common.grids import MAX_SIDE, Grid, as_grid
from .palette import PALETTES, SET_PALETTE, Palette, swatches


class Window(NamedTuple):
    """The rectangle of the plane through which a set of cells is seen."""

    left: int
    top: int
    width: int
    height: int

    def __str__(self) -> str:
        right, bottom = self.left + self.width - 1, self.top + self.height - 1
        return (
            f"x de {number(self.left)} à {number(right)}, "
            f"y de {number(self.top)} à {number(bottom)}"
        )


def palette_for(palette: object, scenes: Iterable[object]) -> Palette:
    """The palette asked for, except that sets of cells never take the default, a city's."""
    chosen = swatches(palette)
    if chosen is PALETTES["ville"] and any(map(is_cell_set, scenes)):
        return SET_PALETTE
    return chosen


def asked_window(corners: Any) -> Window:
    """The window of `fenetre=`: two opposite corners, both included, in any order."""
    if not (isinstance(corners, tuple | list) and len(corners) == 2 and all(map(is_pair, corners))):
        raise ValueError(
            "La fenêtre se donne par deux coins opposés, comme fenetre=((0, 0), (20, 10)), "
            f"pas {brief(corners)}."
        )
    return bounding_window([*map(as_cell, corners)], margin=0)


def bounding_window(cells: list[Cell], margin: int = 1) -> Window:
    xs, ys = zip(*(cells or [(0, 0)]), strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    window = Window(left, top, max(xs) + margin - left + 1, max(ys) + margin - top + 1)
    if max(window.width, window.height) > MAX_SIDE:
        raise ValueError(
            f"Une fenêtre de {brief(window.width)}×{brief(window.height)} cases est trop grande : "
            f"la limite est de {MAX_SIDE} cases de côté. Choisissez-en une plus petite avec "
            "fenetre=((x0, y0), (x1, y1))."
        )
    return window


def through(window: Window, cells: Iterable[Cell]) -> Grid:
    """The grid seen through `window`: 1 where there is one of `cells`, and 0 elsewhere."""
    grid = np.zeros((window.height, window.width), dtype=np.uint8)
    for x, y in cells:
        if 0 <= x - window.left < window.width and 0 <= y - window.top < window.height:
            grid[y - window.top, x - window.left] = 1
    return grid


def checked_grid(grid: object, palette: Palette) -> Grid:
    refuse_unwritten(grid)
    refuse_pairs(grid)
    return as_grid(grid, len(palette))


def refuse_unwritten(grid: object) -> None:
    """Explains the None, `...` or function that an unfinished exercise gives in place of a grid."""
    if grid is None or grid is ...:
        raise ValueError(
            f"Il faut une grille, pas {'None' if grid is None else '« ... »'}. Si elle vient "
            "d'une de vos fonctions, celle-ci n'est pas encore écrite, ou il lui manque un return."
        )
    if callable(grid):
        raise ValueError(
            "Il faut une grille, pas une fonction : appelez-la, avec ses parenthèses et ses "
            "arguments."
        )


def arrays(
    scenes: list[Any], palette: Palette, corners: object
) -> tuple[list[Grid], Window | None]:
    """Each scene as an array, and the one window through which all the sets are seen."""
    sets = {k: [*map(as_cell, scene)] for k, scene in enumerate(scenes) if is_cell_set(scene)}
    if not sets:
        refuse_window(corners)
        return [checked_grid(scene, palette) for scene in scenes], None
    if corners is None:
        window = bounding_window([cell for cells in sets.values() for cell in cells])
    else:
        window = asked_window(corners)
    return [
        through(window, sets[k]) if k in sets else checked_grid(scene, palette)
        for k, scene in enumerate(scenes)
    ], window


def refuse_window(corners: object) -> None:
    if corners is not None:
        raise ValueError(
            "fenetre= ne s'applique qu'à un ensemble de cellules (x, y), pas à une grille."
        )
