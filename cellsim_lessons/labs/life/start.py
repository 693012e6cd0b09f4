"""What the Life lab starts from, and how its arguments give that."""

from typing import Any, NamedTuple

from ...common.arguments import one_of, whole
from ...common.cells import Cell, refuse_pairs
from ...common.french import number
from ...common.grids import as_grid
from ...life import Rule, Universe
from ...life.motifs import classic
from ...life.rule import rule_of
from ...life.universe import unbounded
from ..model import MAX_BOARD_SIDE, SIZES
from .worlds import Border, Cells, Edges, extent

USUAL_SIZE, _MARGIN = 40, 12


class Settings(NamedTuple):
    """The lab's arguments as given, which a scene may replace."""

    pas: Any
    motif: Any
    regle: Any
    bords: Any
    taille: Any
    densite: Any
    graine: Any
    vitesse: Any
    saut: Any
    avenir: Any
    commandes: Any


class Start(NamedTuple):
    cells: Cells | None  # None for a random draw
    rule: Rule
    border: Border


def from_settings(settings: Settings) -> Start:
    edges = Edges(one_of(settings.bords, "bords", [each.value for each in Edges]))
    if edges is Edges.INFINITE and settings.pas is not None:
        raise ValueError(
            "Dans le laboratoire, votre fonction reçoit une grille finie : retirez "
            'bords="infini". Pour un ensemble de cellules, prenez animer.'
        )
    motif, spelling = settings.motif, settings.regle
    cells: Cells | None = None
    side, rule = 1, Rule.parse("Life")
    if isinstance(motif, str):
        pattern = classic(motif)
        rule, motif = pattern.rule, pattern.cells()
    if isinstance(motif, set | frozenset):
        cells = around_origin(motif)
        side = extent(cells)[1]
    elif motif is not None:
        refuse_pairs(motif)
        grid = as_grid(motif, 2)
        cells, side = grid, max(grid.shape)
    if spelling is not None:
        rule = rule_of(spelling)
    if rule.bounds:
        raise ValueError(f"Retirez « :{rule.bounds} » de la règle, et donnez bords= et taille=.")
    if edges is Edges.INFINITE:
        unbounded(rule)
    if settings.taille is not None:
        size = whole(settings.taille, "La taille", 1, MAX_BOARD_SIDE)
    else:  # a set of cells gets a margin, while a grid comes with its own
        size = roomy(side) if isinstance(motif, set | frozenset) else max(USUAL_SIZE, side)
        size = min(size, MAX_BOARD_SIDE)
    if side > size and edges is not Edges.INFINITE:
        raise ValueError(
            f"Le motif s'étend sur {number(side)} cases : il ne tient pas dans une grille de "
            f"{size}×{size}. Augmentez la taille ({MAX_BOARD_SIDE} au plus), ou prenez "
            'bords="infini".'
        )
    return Start(cells, rule, Border(edges, (size, size)))


def around_origin(cells: set[Cell] | frozenset[Cell]) -> Universe:
    """The cells, moved so that their middle is at (0, 0)."""
    (left, top), _ = extent(Universe(cells))
    return Universe((x - left, y - top) for x, y in cells)


def roomy(side: int) -> int:
    """The smallest size on the slider that leaves a margin around a pattern of that side."""
    wanted = max(USUAL_SIZE, side + _MARGIN)
    return next((size for size in SIZES if size >= wanted), wanted)
