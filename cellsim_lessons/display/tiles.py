"""A grid as pixels: each value has one small tile, and NumPy lays the tiles out."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .palette import GRID_LINE, Palette, Swatch, ink

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

SHAPES_FROM = 14  # pixels to a cell
_LINES_FROM = 7
_FINE = 4  # drawn this much larger, then reduced, for smooth edges


def atlas(
    palette: Palette,
    side: int,
    crossed: bool = False,
    texts: Sequence[str] = (),
    lined: bool = True,
) -> NDArray[np.uint8]:
    """[value, row, column, RGB]. With `crossed`, the same tiles follow, marked as unhappy."""
    return np.array(
        [
            _tile(swatch, side, cross, texts[value] if texts else "", lined)
            for cross in ((False, True) if crossed else (False,))
            for value, swatch in enumerate(palette)
        ]
    )


def laid_out(tiles: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
    (rows, columns), side = numbers.shape, tiles.shape[1]
    pixels: NDArray[Any] = tiles.swapaxes(0, 1).take(numbers, axis=1).swapaxes(0, 1)
    return pixels.reshape(rows * side, columns * side, *tiles.shape[3:])


def _tile(swatch: Swatch, side: int, cross: bool, text: str, lined: bool) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw

    inner = side - (lined and side >= _LINES_FROM)
    size = inner * _FINE
    shape = swatch.shape if side >= SHAPES_FROM else ""
    fine = Image.new("RGB", (size, size), "white" if shape else swatch.colour)
    pen, end, middle = ImageDraw.Draw(fine), size - 1, (size - 1) / 2
    gap = _FINE * max(1, round(inner * 0.06))
    if shape == "disc":
        pen.ellipse((gap, gap, end - gap, end - gap), swatch.colour)
    elif shape == "square":
        pen.rounded_rectangle((gap, gap, end - gap, end - gap), size // 10, swatch.colour)
    elif shape == "diamond":
        pen.polygon([(middle, 0), (end, middle), (middle, end), (0, middle)], swatch.colour)
    if cross:
        arm = size * (0.17 if shape else 0.3)
        width = max(_FINE + 1, size // 12)
        for slope in (arm, -arm):
            ends = (middle - arm, middle - slope, middle + arm, middle + slope)
            pen.line(ends, ink(swatch.colour), width)
    elif text:
        pen.text((middle, middle), text, ink(swatch.colour), _font(size * 0.42), anchor="mm")
    tile = Image.new("RGB", (side, side), GRID_LINE)
    if side < SHAPES_FROM and swatch.colour != "#ffffff":  # pale lines would hide the empty cells
        tile = Image.blend(tile, Image.new("RGB", tile.size, swatch.colour), 0.75)
    tile.paste(fine.reduce(_FINE))
    return np.asarray(tile)


def _font(size: float) -> "FreeTypeFont":
    from matplotlib import get_data_path
    from PIL import ImageFont

    path = Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    return ImageFont.truetype(str(path), max(1, round(size)))
