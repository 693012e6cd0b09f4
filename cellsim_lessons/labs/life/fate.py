"""What the rule is about to do to one cell, or to all of them."""

from typing import NamedTuple

import numpy as np

from ...common.cells import Cell
from ...common.french import plural
from ...common.grids import Grid
from ...display.palette import PALETTES, Swatch
from ...life import Rule, evolve
from .worlds import World

PALETTE = (
    *(swatch._replace(shape="") for swatch in PALETTES["vie"]),
    Swatch("va naître", "#4cc263", "spot", dot="#86d993"),
    Swatch("va mourir", "#b52a21", cross="#ffffff", dot="#b52a21"),
)


class Fate(NamedTuple):
    alive: bool
    neighbours: int

    @classmethod
    def of(cls, world: World, cell: Cell) -> "Fate":
        x, y = cell
        around = world.surroundings()[y : y + 3, x : x + 3]
        return cls(bool(around[1, 1]), int(around.sum() - around[1, 1]))

    def words(self, rule: Rule) -> str:
        if self.alive:
            verb = "survit" if self.neighbours in rule.survival else "meurt"
        else:
            verb = "naît" if self.neighbours in rule.birth else "reste morte"
        return f"{plural(self.neighbours, 'voisine vivante', 'voisines vivantes')} : elle {verb}"


def tinted(world: World, rule: Rule) -> Grid:
    """The visible cells as ranks in `PALETTE`, where those about to change have their own."""
    now = world.surroundings()
    tiles: Grid = now + np.uint8(2) * (now ^ evolve(now, rule))
    return tiles[1:-1, 1:-1]
