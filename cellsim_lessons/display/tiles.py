"""A grid as pixels: each value has one small tile, and NumPy lays the tiles out.

Only a tile that bears a text needs Pillow and matplotlib, so a lab draws itself without them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .palette import GRID_LINE, WHITE, Palette, Swatch, ink, rgb

SHAPES_FROM = 14  # the side, in pixels, from which figures and animations show a cell's shape
_BOLDER = 0.3  # pixels added around a disc or a diamond, or a small one would look washed out
_SHADES = 8  # along a smooth edge: few, so that a film's colours fit in a PNG's table

PerPixel = NDArray[np.float64]  # one number for each pixel of a tile


def atlas(
    palette: Palette, side: int, *, shaped: bool, lined: bool, texts: Sequence[str] = ()
) -> NDArray[np.uint8]:
    """One tile of `side` pixels for each swatch, indexed [value, row, column, RGB].

    Unless `shaped`, every colour fills its cell. With `lined`, a tile's last row and column are
    grid lines. `texts` gives what to write on each value's tile, where it bears no cross.
    """
    inner = side - 1 if lined else side
    tiles = np.empty((len(palette), side, side, 3), np.uint8)
    for value, swatch in enumerate(palette):
        if not shaped:
            swatch = _without_shape(swatch)
        text = texts[value] if texts and not swatch.cross else ""
        tiles[value] = _line_colour(swatch, side)
        tiles[value, :inner, :inner] = _cell(swatch, inner, text)
    return tiles


def laid_out(tiles: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
    """The picture of a grid whose cells hold the numbers of their tiles."""
    (rows, columns), side = numbers.shape, tiles.shape[1]
    pixels: NDArray[Any] = tiles.swapaxes(0, 1).take(numbers, axis=1).swapaxes(0, 1)
    return pixels.reshape(rows * side, columns * side, *tiles.shape[3:])


def _without_shape(swatch: Swatch) -> Swatch:
    if swatch.dot:
        return Swatch(swatch.name, swatch.dot)
    return swatch._replace(shape="")


def _line_colour(swatch: Swatch, side: int) -> NDArray[Any]:
    """Between small cells a line takes their colour, or it would pass for an empty cell."""
    line = np.array(rgb(GRID_LINE))
    if side < SHAPES_FROM and swatch.colour != WHITE:
        return _overlaid(line, swatch.colour, np.array(0.75))
    return line


def _cell(swatch: Swatch, side: int, text: str) -> NDArray[Any]:
    # Every shape is symmetric, so a pixel's distances from the two middle lines are enough.
    y, x = np.abs(np.mgrid[:side, :side] + 0.5 - side / 2)
    pixels = _overlaid(np.array(rgb(WHITE)), swatch.colour, _shape(swatch.shape, x, y))
    if swatch.cross:
        arm = side * (0.17 if swatch.shape else 0.3)
        pixels = _overlaid(pixels, swatch.cross, _cross(arm, x, y))
    if text:
        pixels = _overlaid(pixels, ink(swatch.colour), _lettering(text, side))
    return pixels


def _overlaid(pixels: NDArray[Any], colour: str, cover: PerPixel) -> NDArray[Any]:
    """`pixels` under `colour`, which hides the share `cover` of each, taken between 0 and 1."""
    share = np.round(_SHADES * cover.clip(0, 1))[..., np.newaxis] / _SHADES
    mixed: NDArray[Any] = np.round(pixels * (1 - share) + np.array(rgb(colour)) * share)
    return mixed


def _shape(shape: str, x: PerPixel, y: PerPixel) -> PerPixel:
    """The share of each pixel that a shape covers: a half, plus the pixel's depth inside it."""
    side = len(x)
    depth: PerPixel
    if shape == "disc":
        depth = 0.44 * side + _BOLDER - np.hypot(x, y)
    elif shape == "spot":
        depth = 0.3 * side - np.hypot(x, y)
    elif shape == "diamond":
        depth = (side / 2 - x - y) / 2**0.5 + _BOLDER
    elif shape == "square":
        margin, radius = max(1, round(0.06 * side)), side / 10
        straight = side / 2 - margin - radius  # how far an edge runs before its rounded corner
        depth = radius - np.hypot((x - straight).clip(0), (y - straight).clip(0))
    else:
        return np.ones_like(x)
    return depth + 0.5


def _cross(arm: float, x: PerPixel, y: PerPixel) -> PerPixel:
    """The share of each pixel that a cross covers, when it reaches `arm` pixels to each side."""
    along, across = (x + y) / 2**0.5, np.abs(x - y) / 2**0.5
    thickness = max(1.1, len(x) / 12)
    depth: PerPixel = np.minimum(thickness / 2 - across, arm * 2**0.5 - along)
    return depth + 0.5


def _lettering(text: str, side: int) -> PerPixel:
    """The share of each pixel that a centred text covers."""
    from matplotlib import get_data_path
    from PIL import Image, ImageDraw, ImageFont

    zoom = 4  # a font is placed on whole pixels, so it is centred better when drawn large
    size = zoom * side
    path = Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    font = ImageFont.truetype(str(path), max(1, round(0.42 * size)))
    mask = Image.new("L", (size, size))
    ImageDraw.Draw(mask).text(((size - 1) / 2, (size - 1) / 2), text, 255, font, anchor="mm")
    return np.asarray(mask.reduce(zoom), np.float64) / 255
