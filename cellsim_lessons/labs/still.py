"""A lab's boards as PNG pictures, for a saved notebook and for a host that has no widgets."""

from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.grids import Grid
from ..display.animation.apng import Apng, indexed
from ..display.palette import GRID_LINE
from ..display.tiles import atlas, laid_out
from .model import Board, Model

_SIDE, _GAP = 360, 12  # in pixels: the longer side of a board, and the space between two boards
_SHAPES_FROM = 6  # pixels to a cell, as in web/board.js, so that a picture looks like the live lab


def images(model: Model) -> str:
    """The boards as they stand, in plain HTML, which is all that an untrusted notebook shows."""
    tags = []
    for board in model.frame().boards:
        reel = Reel(model, board.cells)
        reel.add([board])
        png = b64encode(reel.apng.encoded(0)).decode("ascii")
        tags.append(
            f'<img alt="{board.caption}" style="max-width:100%;margin-right:8px;border:1px solid '
            f'{GRID_LINE}" src="data:image/png;base64,{png}">'
        )
    return "".join(tags)


class Reel:
    """Gathers in `apng` the frames of a lab whose boards have the shape of `cells`."""

    def __init__(self, model: Model, cells: Grid) -> None:
        side = max(1, _SIDE // max(cells.shape))
        self._stride = -(-max(cells.shape) // _SIDE)  # a board too large to fit skips cells
        shaped = side >= _SHAPES_FROM
        tiles = atlas(model.palette, side, shaped=shaped, lined=shaped and model.ruled)
        self._tiles, colours = indexed(tiles)
        self.apng = Apng(colours)

    def add(self, boards: list[Board]) -> None:
        """Adds one frame, with the boards side by side."""
        first, *others = map(self._pixels, boards)
        gap = np.full_like(first, self._tiles[0, 0, 0], shape=(len(first), _GAP))
        parts = [first]
        for pixels in others:
            parts += [gap, pixels]
        self.apng.add(np.hstack(parts))

    def _pixels(self, board: Board) -> NDArray[Any]:
        return laid_out(self._tiles, board.cells[:: self._stride, :: self._stride])
