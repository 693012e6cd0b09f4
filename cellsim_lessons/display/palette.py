"""The course's colours, which differ in lightness too for colour-blind readers, and a user's."""

import re
from numbers import Integral
from typing import NamedTuple

from ..common.errors import warn
from ..common.french import brief, folded, suggestion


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
Palette = tuple[Swatch, ...]
MAX_COLOURS = 256
PUZZLE = (Swatch("trou", "#ffffff", ""), *[Swatch("pièce", "#f2d9a7", "square")] * 99)
_NAMED = {**PALETTES, "taquin": PUZZLE}
_FRENCH = {swatch.name: swatch.colour for swatch in PALETTES["ville"][1:]} | {
    "blanc": "#ffffff",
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
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"


def swatches(palette: object) -> Palette:
    """From a palette's name, a list of colours, or a dictionary by legend or by value."""
    if isinstance(palette, str):
        if folded(palette) not in _NAMED:
            raise ValueError(
                f"Palette inconnue : {brief(palette)}. Au choix : {_CHOICES}."
                + suggestion(palette, _NAMED)
            )
        return _NAMED[folded(palette)]
    if isinstance(palette, dict) and all(isinstance(key, Integral) for key in palette):
        if palette.keys() == set(range(len(palette))):
            return swatches([palette[value] for value in range(len(palette))])
        warn(
            f"Les clés de la palette ne vont pas de 0 à {len(palette) - 1} : elles servent de "
            "légendes, et les couleurs vont dans l'ordre aux valeurs 0, 1, 2…"
        )
    if isinstance(palette, dict):
        pairs = [(str(name), colour) for name, colour in palette.items()]
    elif isinstance(palette, list | tuple):
        pairs = [(c if isinstance(c, str) and folded(c) in _BY_FOLD else "", c) for c in palette]
    else:
        raise ValueError(f"La palette doit être {_CHOICES}, pas {brief(palette)}.")
    if not 2 <= len(pairs) <= MAX_COLOURS:
        raise ValueError(f"Une palette compte de 2 à {MAX_COLOURS} couleurs, pas {len(pairs)}.")
    return tuple(Swatch(name, _hexadecimal(colour), "") for name, colour in pairs)


def legend(
    palette: Palette, highest: int, shaped: bool, numbered: bool
) -> list[tuple[str, Swatch]]:
    """Each colour's label, for grids whose values go up to `highest`."""
    if palette is PUZZLE:
        return []
    least = 3 if palette is PALETTES["ville"] else 12  # no blue until a city has some
    return [
        (
            f"{value} : {swatch.name}" if swatch.name and numbered else swatch.name or str(value),
            swatch if shaped else swatch._replace(shape=""),
        )
        for value, swatch in enumerate(palette[: min(max(highest + 1, least), 32)])
    ]


def value_texts(palette: Palette) -> list[str]:
    """What a cell shows when it shows its own value."""
    return ["" if palette is PUZZLE else "0", *map(str, range(1, len(palette)))]


def _hexadecimal(colour: object) -> str:
    if isinstance(colour, str) and folded(colour.strip()) in _BY_FOLD:
        return _BY_FOLD[folded(colour.strip())]
    if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour.lower()  # a lab opens without matplotlib
    from matplotlib.colors import to_hex

    try:
        return to_hex(colour)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise ValueError(
            f"Couleur inconnue dans la palette : {brief(colour)}. Donnez un nom "
            f'({", ".join(list(_FRENCH)[:9])}…) ou un code comme "#ff8800".'
            + (suggestion(colour, _FRENCH) if isinstance(colour, str) else "")
        ) from None
