"""The picture that a saved notebook keeps of a lab. It needs neither matplotlib nor Pillow."""

from base64 import b64encode
from collections.abc import Sequence

import numpy as np

from ..common.grids import Grid
from ..common.message import prose
from ..display.animation.apng import Apng
from ..display.palette import GRID_LINE, rgb
from .model import Model, Tile

NOTE = (
    "Image du laboratoire : pour le relancer, exécutez de nouveau le notebook jusqu'à cette "
    "cellule."
)
# JupyterLab shows an English error for a widget that is gone, and never its other forms. So the
# picture is an output of its own, which hides the one above unless a lab is there.
_STYLE = (
    "<style>.jp-OutputArea-child:not(:has(.cs-lab)):has(+ .jp-OutputArea-child .cs-still)"
    "{display:none}</style>"
)
_SIDE, _SHAPES_FROM = 360, 6  # pixels


def still(model: Model) -> dict[str, str]:
    html = f'<div class="cs-still">{_STYLE}{images(model)}<p>{prose(NOTE)}</p></div>'
    return {"text/plain": NOTE, "text/html": html}


def images(model: Model) -> str:
    return "".join(
        f'<img alt="{board.caption}" style="max-width:100%;margin-right:8px;border:1px solid '
        f'{GRID_LINE}" src="data:image/png;base64,{_png(board.cells, model.tiles)}">'
        for board in model.frame().boards
    )


def _png(cells: Grid, tiles: Sequence[Tile]) -> str:
    image = Apng(colours(cells, tiles))
    image.add(pixels(cells, tiles))
    return b64encode(image.encoded(0)).decode("ascii")


def _side(cells: Grid) -> int:
    return max(1, _SIDE // max(cells.shape))


def colours(cells: Grid, tiles: Sequence[Tile]) -> Grid:
    """Numbered from 1: the tiles' own, then those of their crosses."""
    shaped = _side(cells) >= _SHAPES_FROM
    found = [tile.colour if shaped else tile.dot or tile.colour for tile in tiles]
    found += [tile.cross or tile.colour for tile in tiles]
    return np.array([rgb(colour) for colour in found], np.uint8)


def pixels(cells: Grid, tiles: Sequence[Tile]) -> Grid:
    side = _side(cells)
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
    return atlas[cells].swapaxes(1, 2).reshape(len(cells) * side, -1)
