"""The course's colours. They differ in lightness too, for colour-blind readers."""

from typing import NamedTuple


class Swatch(NamedTuple):
    name: str
    colour: str
    shape: str  # "", "disc", "square" or "diamond": what a large cell is drawn as


PALETTES = {
    "ville": (
        Swatch("vide", "#ffffff", ""),
        Swatch("rouge", "#d1352b", "disc"),
        Swatch("vert", "#86d993", "square"),
        Swatch("bleu", "#16307f", "diamond"),
    ),
    "vie": (Swatch("morte", "#ffffff", ""), Swatch("vivante", "#22303f", "square")),
}
GRID_LINE = "#d9dde2"
HIGHLIGHT = "#f5a300"


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def ink(colour: str) -> str:
    """Black or white, whichever reads better on `colour`."""
    red, green, blue = rgb(colour)
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
