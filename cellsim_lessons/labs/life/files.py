"""A world in an RLE file and back: its cells, their place, its size, its edges and its rule.

A finite grid is Golly's `:P` or `:T` suffix. A file with neither opens with the lab's own edges,
unless it holds our comment for the infinite plane, which other programs skip.
"""

import re
import warnings
from itertools import count
from pathlib import Path

from ...common.files import MAX_BYTES, cause, create
from ...common.french import number
from ...life import Pattern, Rule, Universe, parse_pattern, to_rle
from ...life.cells import cells_of
from ...life.limits import MAX_CELLS
from ...life.rule import Bounds
from ...life.text import clean_text, integer
from ...life.universe import unbounded
from ..model import MAX_BOARD_SIDE, SIZES, SLOW_SIZE
from .start import USUAL_SIZE, Start, around_origin, roomy
from .worlds import FiniteWorld, World, extent

_INFINITE = "#C Univers infini, vue de {} cases autour de {},{}\n"
_VIEW = re.compile(r"(?mi)^\s*#C Univers infini, vue de (\d+) cases autour de (-?\d+),(-?\d+)")


class TooLarge(ValueError):
    pass


def from_file(name: str, content: bytes, edges: str, slow: bool) -> tuple[Start, list[str]]:
    """The start, and what to say about it. `slow`: a pupil's function will run it."""
    try:
        text = clean_text(content)
        with warnings.catch_warnings(action="ignore"):  # the panel shows them
            pattern = parse_pattern(text)
        view = [integer(n) for n in found.groups()] if (found := _VIEW.search(text)) else []
    except ValueError as error:
        raise ValueError(f"Fichier « {name} » — {error}") from None
    notes = list(pattern.warnings)
    if bounds := pattern.rule.bounds:
        return _bounded(pattern), [f"Il est fait pour {bounds.describe()}.", *notes]
    if view and not slow:
        span, x, y = view
        size = span if 0 < span <= SIZES[-1] else USUAL_SIZE
        rule = unbounded(pattern.rule)
        return Start(Universe(pattern.cells()), rule, "infini", (size, size), (x, y), span), notes
    if view:
        notes.append("Il vient de l'univers infini, mais votre fonction reçoit une grille finie.")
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
    size = USUAL_SIZE if edges == "infini" else min(roomy(side), most)
    rule = unbounded(pattern.rule) if edges == "infini" else pattern.rule
    return Start(cells, rule, edges, (size, size)), notes


def to_file(world: World, rule: Rule) -> str:
    """Write an RLE file under the first name that is free, and return that name."""
    if not world.population:
        raise ValueError("La grille est vide : il n'y a rien à enregistrer.")
    if world.population > MAX_CELLS:
        raise TooLarge(
            f"Rien n'a été enregistré : il y a {number(world.population)} cellules vivantes, et "
            f"un fichier en garde au plus {number(MAX_CELLS)}."
        )
    if isinstance(world, FiniteWorld):
        bounds = Bounds("wrap" if world.wrap else "dead", *world.grid.shape[::-1])
        text = to_rle(cells_of(world.grid), Rule(rule.birth, rule.survival, bounds))
    else:  # Golly looks for the position on the first line
        comment = _INFINITE.format(world.span, *world.middle)
        text = to_rle(world.universe.cells(), rule).replace("x = ", f"{comment}x = ", 1)
    if len(text) > MAX_BYTES:
        raise TooLarge("Rien n'a été enregistré : le fichier serait trop gros pour être rouvert.")
    names = ("motif.rle" if n == 1 else f"motif-{n}.rle" for n in count(1))
    try:
        return next(name for name in names if create(Path(name), text.encode("utf-8")))
    except OSError as error:
        raise ValueError(f"Rien n'a été enregistré : {cause(error)}.") from None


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
