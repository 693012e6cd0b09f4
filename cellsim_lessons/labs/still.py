"""The picture that a saved notebook keeps of a lab. It needs neither matplotlib nor Pillow."""

from base64 import b64encode
from collections.abc import Sequence

import numpy as np

from ..common.grids import Grid
from ..display.animation.apng import Apng
from ..display.palette import GRID_LINE, rgb
from .model import Model, Tile

_SIDE, _SHAPES_FROM = 360, 6  # pixels


def images(model: Model) -> str:
    """As plain HTML, which is all that an untrusted notebook shows."""
    return "".join(
        f'<img alt="{board.caption}" style="max-width:100%;margin-right:8px;border:1px solid '
        f'{GRID_LINE}" src="data:image/png;base64,{_png(board.cells, model)}">'
        for board in model.frame().boards
    )


def _png(cells: Grid, model: Model) -> str:
    image = Apng(colours(cells, model.tiles))
    image.add(pixels(cells, model))
    return b64encode(image.encoded(0)).decode("ascii")


def _side(cells: Grid) -> int:
    return max(1, _SIDE // max(cells.shape))


def colours(cells: Grid, tiles: Sequence[Tile]) -> Grid:
    """Numbered from 1: the tiles' own, those of their crosses, then the lines'."""
    shaped = _side(cells) >= _SHAPES_FROM
    found = [tile.colour if shaped else tile.dot or tile.colour for tile in tiles]
    found += [tile.cross or tile.colour for tile in tiles]
    return np.array([rgb(colour) for colour in (*found, GRID_LINE)], np.uint8)


def pixels(cells: Grid, model: Model) -> Grid:
    side, tiles = _side(cells), model.tiles
    thin = -(-max(cells.shape) // _SIDE)
    cells, shaped = cells[::thin, ::thin], side >= _SHAPES_FROM
    y, x = np.abs(np.mgrid[:side, :side] + 0.5 - side / 2) / side
    shapes = {
        "disc": np.hypot(x, y) < 0.48,
        "square": np.maximum(x, y) < 0.5 - 0.6 / side,
        "diamond": x + y < 0.55,
        "spot": np.hypot(x, y) < 0.3,
    }
    atlas = np.ones((len(tiles), side, side), np.uint8)
    for value, tile in enumerate(tiles):
        atlas[value][shapes[tile.shape] if shaped and tile.shape else ...] = value + 1
        if shaped and tile.cross:
            atlas[value][(abs(x - y) < 0.07) & (x < 0.22)] = len(tiles) + value + 1
    if shaped and model.ruled:
        atlas[:, -1] = atlas[:, :, -1] = 2 * len(tiles) + 1
    return atlas[cells].swapaxes(1, 2).reshape(len(cells) * side, -1)
