"""Named palettes, and those that a user describes.

A city's colours also differ in lightness and in shape, for colour-blind readers.
"""

import re
from enum import Enum
from numbers import Integral
from typing import NamedTuple

from ..common.french import brief, folded, suggestion


class Swatch(NamedTuple):
    """How one value of a grid is drawn."""

    name: str
    colour: str
    shape: str = ""  # "disc", "square", "diamond" or "spot"; without one, it fills its cell
    cross: str = ""  # the colour of a cross drawn over it
    dot: str = ""  # a plain colour that replaces all this in a cell too small for shapes


class Coordinates(Enum):
    """How a pair of integers names a cell. The value heads the indices of a drawn grid."""

    IJ = "i\\j"  # (row, column)
    XY = "y\\x"  # (column, row)


Palette = tuple[Swatch, ...]
WHITE = "#ffffff"
GRID_LINE = "#d9dde2"
HIGHLIGHT = "#f5a300"
MAX_COLOURS = 256


PALETTES = {
    "ville": (
        Swatch("vide", WHITE),
        Swatch("rouge", "#d1352b", "disc"),
        Swatch("vert", "#86d993", "square"),
        Swatch("bleu", "#16307f", "diamond"),
    ),
    "vie": (Swatch("morte", WHITE), Swatch("vivante", "#22303f", "square")),
}
PUZZLE = (Swatch("trou", WHITE), *[Swatch("pièce", "#f2d9a7", "square")] * 99)
NAMED: dict[str, Palette] = {**PALETTES, "taquin": PUZZLE}
# What a set of cells holds in an exercise with this palette. The other palettes do not tell.
SET_COORDINATES: dict[str | None, Coordinates] = {"ville": Coordinates.IJ, "vie": Coordinates.XY}
SET_PALETTE = PALETTES["vie"]  # a set of cells is drawn as 0 for absent and 1 for present
_FRENCH = {swatch.name: swatch.colour for swatch in PALETTES["ville"][1:]} | {
    "blanc": WHITE,
    "noir": "#1b1b1b",
    "gris": "#9aa0a6",
    "jaune": "#f7dc3f",
    "orange": "#f28e1c",
    "violet": "#8246af",
    "mauve": "#c39bd9",
    "rose": "#f5a3c7",
    "marron": "#7b4b2a",
    "brun": "#7b4b2a",
    "beige": "#f2d9a7",
    "turquoise": "#2ec4b6",
    "bleu clair": "#9ecbf0",
    "vert foncé": "#1d6b35",
    "gris clair": "#dcdfe3",
    "gris foncé": "#50555b",
}
_BY_FOLD = {folded(name): colour for name, colour in _FRENCH.items()}
_CHOICES = '"ville", "vie", "taquin" ou une liste de couleurs, comme ["blanc", "rouge", "vert"]'


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def ink(colour: str) -> str:
    """Black or white, whichever reads better on `colour`."""
    red, green, blue = rgb(colour)
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else WHITE


def with_crosses(palette: Palette) -> Palette:
    """`palette`, then each of its swatches again under a cross."""
    return (*palette, *(swatch._replace(cross=ink(swatch.colour)) for swatch in palette))


def swatches(palette: object) -> Palette:
    """The palette that a user gives: a name, a list of colours, or a dictionary of them."""
    if isinstance(palette, str):
        if folded(palette) not in NAMED:
            raise ValueError(
                f"Palette inconnue : {brief(palette)}. Au choix : {_CHOICES}."
                + suggestion(palette, NAMED)
            )
        return NAMED[folded(palette)]
    pairs = _names_and_colours(palette)
    if not 2 <= len(pairs) <= MAX_COLOURS:
        raise ValueError(f"Une palette compte de 2 à {MAX_COLOURS} couleurs, pas {len(pairs)}.")
    return tuple(Swatch(name, _hexadecimal(colour)) for name, colour in pairs)


def _names_and_colours(palette: object) -> list[tuple[str, object]]:
    """A dictionary's keys are the legend's names, unless they are the values 0, 1, 2…"""
    if isinstance(palette, list | tuple):
        return [(c if isinstance(c, str) and folded(c) in _BY_FOLD else "", c) for c in palette]
    if not isinstance(palette, dict):
        raise ValueError(f"La palette doit être {_CHOICES}, pas {brief(palette)}.")
    if not all(isinstance(key, Integral) for key in palette):
        return [(str(name), colour) for name, colour in palette.items()]
    by_value = {0: "blanc"} | palette
    for value in range(len(by_value)):
        if value not in by_value:
            raise ValueError(
                f"La palette ne donne pas de couleur à la valeur {value}. Ses clés sont les "
                "valeurs des cases : 0, 1, 2… sans en sauter."
            )
    return _names_and_colours([by_value[value] for value in range(len(by_value))])


def legend(
    palette: Palette, highest: int, shaped: bool, numbered: bool
) -> list[tuple[str, Swatch]]:
    """Each colour's label, for grids whose values go up to `highest`."""
    if palette is PUZZLE:
        return []
    least = 3 if palette is PALETTES["ville"] else 12  # blue is listed once a city has some
    return [
        (
            f"{value} : {swatch.name}" if swatch.name and numbered else swatch.name or str(value),
            swatch if shaped else swatch._replace(shape=""),
        )
        for value, swatch in enumerate(palette[: min(max(highest + 1, least), 32)])
    ]


def value_texts(palette: Palette) -> list[str]:
    """The text of each value, for cells that show their own. A puzzle's hole shows none."""
    return ["" if palette is PUZZLE else "0", *map(str, range(1, len(palette)))]


def _hexadecimal(colour: object) -> str:
    if isinstance(colour, str) and folded(colour.strip()) in _BY_FOLD:
        return _BY_FOLD[folded(colour.strip())]
    if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour.lower()  # read here, so that a lab opens without matplotlib
    from matplotlib.colors import to_hex

    try:
        return to_hex(colour)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise ValueError(
            f"Couleur inconnue dans la palette : {brief(colour)}. Donnez un nom "
            f'({", ".join(list(_FRENCH)[:9])}…) ou un code comme "#ff8800".'
            + (suggestion(colour, _FRENCH) if isinstance(colour, str) else "")
        ) from None
