"""What the Life lab starts from: its arguments, or a pattern file, which it can also write."""

import warnings
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ...common.arguments import one_of, whole
from ...common.cells import Cell
from ...common.files import cause, create
from ...common.french import number
from ...common.grids import as_grid
from ...life import Pattern, Rule, Universe, parse_pattern, to_rle
from ...life.cells import cells_of
from ...life.motifs import classic
from ...life.rule import Bounds
from ...life.universe import unbounded
from ...vocabulary.life import rule_of
from ..model import SIZES, SLOW_SIZE
from .worlds import Board, Cells, Plane, extent

EDGES = ("morts", "tore", "infini")
MAX_BOARD_SIDE = 1000
_USUAL_SIZE, _MARGIN = 40, 12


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


class Start(NamedTuple):
    cells: Cells | None  # around (0, 0); None for a random draw
    rule: Rule
    edges: str
    shape: tuple[int, int]


def from_settings(settings: Settings) -> Start:
    edges = one_of(settings.bords, "bords", EDGES)
    if edges == "infini" and settings.pas is not None:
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
        grid = as_grid(motif, 2)
        cells, side = grid, max(grid.shape)
    if spelling is not None:
        rule = rule_of(spelling)
    if rule.bounds:
        raise ValueError(f"Retirez « :{rule.bounds} » de la règle, et donnez bords= et taille=.")
    if edges == "infini":
        unbounded(rule)
    if settings.taille is not None:
        size = whole(settings.taille, "La taille", 1, MAX_BOARD_SIDE)
    else:  # a grid has its own margin
        size = _roomy(side) if isinstance(motif, set | frozenset) else max(_USUAL_SIZE, side)
        size = min(size, MAX_BOARD_SIDE)
    if side > size and edges != "infini":
        raise ValueError(
            f"Le motif s'étend sur {number(side)} cases : il ne tient pas dans une grille de "
            f"{size}×{size}. Augmentez la taille ({MAX_BOARD_SIDE} au plus), ou prenez "
            'bords="infini".'
        )
    return Start(cells, rule, edges, (size, size))


def from_file(name: str, content: bytes, edges: str, slow: bool) -> tuple[Start, list[str]]:
    """The start, and what to say about it. `slow`: a pupil's function will run it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # the panel shows them
            pattern = parse_pattern(content)
    except ValueError as error:
        raise ValueError(f"Fichier « {name} » — {error}") from None
    notes = list(pattern.warnings)
    if bounds := pattern.rule.bounds:
        return _bounded(pattern), [f"Il est fait pour {bounds.describe()}.", *notes]
    cells = around_origin(pattern.cells())
    side, most = extent(cells)[1], SLOW_SIZE if slow else SIZES[-1]
    if side > most and slow:
        raise ValueError(
            f"Le motif de « {name} » s'étend sur {number(side)} cases : avec votre fonction, la "
            f"limite est de {most}."
        )
    if side > most and edges != "infini":
        edges = "infini"
        notes.append("Trop grand pour une grille, il est ouvert dans l'univers infini.")
    size = _USUAL_SIZE if edges == "infini" else min(_roomy(side), most)
    rule = unbounded(pattern.rule) if edges == "infini" else pattern.rule
    return Start(cells, rule, edges, (size, size)), notes


def to_file(world: Board | Plane, rule: Rule) -> str:
    """Write an RLE file under the first name that is free, and return that name."""
    if isinstance(world, Board) and world.wrap:  # the pattern may lie across an edge
        rule = Rule(rule.birth, rule.survival, Bounds("wrap", *world.grid.shape[::-1]))
    cells = cells_of(world.grid) if isinstance(world, Board) else world.universe.cells()
    content = to_rle(cells, rule).encode("utf-8")
    names = ("motif.rle" if n == 1 else f"motif-{n}.rle" for n in count(1))
    try:
        return next(name for name in names if create(Path(name), content))
    except OSError as error:
        raise ValueError(f"Impossible d'enregistrer le motif : {cause(error)}.") from None


def around_origin(cells: set[Cell] | frozenset[Cell]) -> Universe:
    (left, top), _ = extent(Universe(cells))
    return Universe((x - left, y - top) for x, y in cells)


def _bounded(pattern: Pattern) -> Start:
    rule = pattern.rule
    assert rule.bounds
    rows, columns = rule.bounds.height, rule.bounds.width
    if rows * columns > MAX_BOARD_SIDE**2:
        raise ValueError(
            f"Ce motif est fait pour {rule.bounds.describe()} : dans le laboratoire, la limite "
            f"est de {MAX_BOARD_SIDE}×{MAX_BOARD_SIDE} cases."
        )
    edges = "tore" if rule.bounds.edges == "wrap" else "morts"
    return Start(pattern.grid(), Rule(rule.birth, rule.survival), edges, (rows, columns))


def _roomy(side: int) -> int:
    wanted = max(_USUAL_SIZE, side + _MARGIN)
    return next((size for size in SIZES if size >= wanted), wanted)
