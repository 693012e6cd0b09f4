"""The states of an animation, copied as they come and kept within what a notebook can hold."""

from typing import Any

from ...common.cells import Cell, as_cell, is_cell_set
from ...common.errors import UNDRAWABLE, PupilError
from ...common.french import brief, plural
from ...common.grids import Grid, same_grid
from ..arrays import arrays, bounding_window, through
from ..palette import Palette

MAX_CELLS = 30_000_000  # in all the images together
MAX_FILM_SIDE = 1000
_MAX_LIVE_CELLS = 2_000_000


class Recording:
    """The grids or sets of cells of a film. Without `corners`, its window grows to hold them."""

    def __init__(self, start: Any, palette: Palette, corners: object, images: int) -> None:
        (first,), self.window = arrays([start], palette, corners)
        _check_size(first.shape[0], first.shape[1], images)
        self._states = len(palette)
        self._grids = [first]
        self._follows = self.window is not None and corners is None
        self._sets = [[*map(as_cell, start)]] if self._follows else []
        self._extremes = _extremes(self._sets[0]) if self._follows else []

    def add(self, state: Any) -> None:
        """Raises a ValueError when `state` is not of the same kind as the first."""
        if self.window is None:
            self._grids.append(same_grid(state, self._states, self._grids[0].shape))
            return
        if not is_cell_set(state):
            raise ValueError(f"Il faut ici un ensemble de cellules, pas {brief(state)}.")
        cells = [*map(as_cell, state)]
        if self._follows:
            self._follow(cells)
        else:
            self._grids.append(through(self.window, cells))

    def grids(self) -> list[Grid]:
        if self.window and self._follows:
            return [through(self.window, cells) for cells in self._sets]
        return self._grids

    def _follow(self, cells: list[Cell]) -> None:
        extremes = _extremes(self._extremes + cells)
        try:
            window = bounding_window(extremes)
            _check_size(window.height, window.width, len(self._sets) + 1)
            fits = sum(map(len, self._sets)) < _MAX_LIVE_CELLS
        except ValueError:
            fits = False
        if not fits:
            raise PupilError(
                UNDRAWABLE,
                "Le motif devient trop grand pour être montré en entier. Choisissez ce qu'il faut "
                "voir avec fenetre=((x0, y0), (x1, y1)).",
            )
        self.window, self._extremes = window, extremes
        self._sets.append(cells)


def _extremes(cells: list[Cell]) -> list[Cell]:
    """Two corners of the rectangle around `cells`, or none if there is no cell."""
    if not cells:
        return []
    xs, ys = zip(*cells, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _check_size(rows: int, columns: int, images: int) -> None:
    if max(rows, columns) > MAX_FILM_SIDE:
        raise ValueError(
            f"Une grille de {rows}×{columns} cases est trop grande pour une animation : "
            f"la limite est de {MAX_FILM_SIDE} cases de côté."
        )
    if rows * columns * images > MAX_CELLS:
        raise ValueError(
            f"{plural(images, 'image')} de {rows}×{columns} cases : cette animation serait trop "
            f"lourde à garder. Demandez au plus images={MAX_CELLS // (rows * columns)}, quitte à "
            "augmenter pas_par_image."
        )
