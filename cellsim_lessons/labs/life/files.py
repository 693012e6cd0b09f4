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
from .worlds import Border, Edges, FiniteWorld, World, extent

_INFINITE = "#C Univers infini, vue de {} cases autour de {},{}\n"
_VIEW = re.compile(r"(?mi)^\s*#C Univers infini, vue de (\d+) cases autour de (-?\d+),(-?\d+)")


class TooLarge(ValueError):
    pass


def from_file(name: str, content: bytes, edges: Edges, slow: bool) -> tuple[Start, list[str]]:
    """The start that a file holds, and notes for the user. With `slow`, a pupil's `pas` runs it."""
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
        return _infinite(pattern, *view), notes
    if view:
        notes.append("Il vient de l'univers infini, mais votre fonction reçoit une grille finie.")
    start = _centred(name, pattern, edges, slow)
    if start.border.edges is not edges:
        notes.append("Trop grand pour une grille, il est ouvert dans l'univers infini.")
    return start, notes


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
        bounds = Bounds("wrap" if world.wrap else "dead", *world.cells.shape[::-1])
        text = to_rle(cells_of(world.cells), Rule(rule.birth, rule.survival, bounds))
    else:  # the comment goes just before the header, as Golly wants the position on line 1
        comment = _INFINITE.format(world.span, *world.middle)
        text = to_rle(world.cells.cells(), unbounded(rule)).replace("x = ", f"{comment}x = ", 1)
    if len(text) > MAX_BYTES:
        raise TooLarge("Rien n'a été enregistré : le fichier serait trop gros pour être rouvert.")
    names = ("motif.rle" if n == 1 else f"motif-{n}.rle" for n in count(1))
    try:
        return next(name for name in names if create(Path(name), text.encode("utf-8")))
    except OSError as error:
        raise ValueError(f"Rien n'a été enregistré : {cause(error)}.") from None


def _infinite(pattern: Pattern, span: int, x: int, y: int) -> Start:
    """A pattern that was saved from the infinite plane, in the view that it had then."""
    size = span if 0 < span <= SIZES[-1] else USUAL_SIZE
    border = Border(Edges.INFINITE, (size, size), (x, y), span)
    return Start(Universe(pattern.cells()), unbounded(pattern.rule), border)


def _centred(name: str, pattern: Pattern, edges: Edges, slow: bool) -> Start:
    """A pattern that names no world: it takes the lab's `edges`, or the plane if it is too big."""
    cells = around_origin(pattern.cells())
    side, most = extent(cells)[1], SLOW_SIZE if slow else SIZES[-1]
    if side > most and slow:
        raise ValueError(
            f"Le motif de « {name} » s'étend sur {number(side)} cases : avec votre fonction, la "
            f"limite est de {most}."
        )
    if side > most or edges is Edges.INFINITE:
        return Start(
            cells, unbounded(pattern.rule), Border(Edges.INFINITE, (USUAL_SIZE, USUAL_SIZE))
        )
    size = min(roomy(side), most)
    return Start(cells, pattern.rule, Border(edges, (size, size)))


def _bounded(pattern: Pattern) -> Start:
    """A pattern whose rule names a finite grid, in that grid."""
    rule = pattern.rule
    assert rule.bounds
    rows, columns = rule.bounds.height, rule.bounds.width
    if rows * columns > MAX_BOARD_SIDE**2:
        raise ValueError(
            f"Ce motif est fait pour {rule.bounds.describe()} : dans le laboratoire, la limite "
            f"est de {MAX_BOARD_SIDE}×{MAX_BOARD_SIDE} cases."
        )
    edges = Edges.TORUS if rule.bounds.edges == "wrap" else Edges.DEAD
    return Start(pattern.grid(), Rule(rule.birth, rule.survival), Border(edges, (rows, columns)))
