"""The unbounded plane."""

import copy
from collections.abc import Iterable

import numpy as np

from ..common.arguments import whole
from ..common.cells import Cell, as_cell
from ..common.grids import Grid, check_area
from . import quadtree
from .cells import checked_cells
from .hashlife import LEAF, LEAF_LEVEL, Node, OutOfTime, Store, empty
from .limits import (
    MAX_DIGITS,
    SECONDS,
    BudgetError,
    check_population,
    deadline_after,
    generation_count,
)
from .rule import Rule

# The tree is centred on a multiple of 2**_MAX_ZOOM near the first cell: a far pattern costs no
# depth, and the squares of the tree are those of a zoomed-out window.
_MAX_ZOOM = 64
_MAX_LEVEL = (10**MAX_DIGITS).bit_length() + 8
_MEGABYTES = 256


class Universe:
    """Live cells on an infinite grid, at one generation. No method alters it."""

    def __init__(self, cells: Iterable[Cell], rule: Rule | str = "B3/S23") -> None:
        self._rule = unbounded(Rule.parse(rule))
        self._store = Store(self._rule)
        self._generation = 0
        self._centre = (0, 0)
        self._root = empty(LEAF_LEVEL + 1)
        self._edit(cells, ())

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def population(self) -> int:
        return self._root.population

    def advance(
        self, generations: int = 1, *, seconds: float | None = SECONDS, megabytes: int = _MEGABYTES
    ) -> "Universe":
        """The universe so many generations later, or a BudgetError after `seconds`.

        The cache, shared with the universes that come from this one, is emptied at `megabytes`.
        """
        wanted = generation_count(generations)
        store, root, done = self._store, self._root, 0
        deadline = deadline_after(seconds)
        store.limit(whole(megabytes, "Le budget de mémoire", least=1))
        try:
            while done < wanted and root.population:
                # Leaps double, so that there is a generation to report when time runs out.
                leap = min(wanted - done, max(done, LEAF // 2))
                while 1 << root.level - 1 < leap:
                    root = store.padded(root)
                _check_level(root.level)
                [future] = store.futures([store.padded(store.padded(root))], leap, deadline)
                root = store.cropped(future)
                done += leap
        except OutOfTime:
            store.forget()
        else:
            done = wanted
        later = copy.copy(self)
        later._root, later._generation = root, self._generation + done
        # This is raised outside the handler, whose traceback would keep unfinished trees alive.
        if done < wanted:
            raise BudgetError(later.generation, self._generation + wanted, seconds or 0, later)
        return later

    def with_cells(self, alive: Iterable[Cell] = (), dead: Iterable[Cell] = ()) -> "Universe":
        """A copy, at the same generation, where `dead` are cleared and then `alive` are set."""
        other = copy.copy(self)
        other._edit(alive, dead)
        return other

    def with_rule(self, rule: Rule | str) -> "Universe":
        """The same cells at the same generation, under another rule."""
        other = copy.copy(self)
        other._rule = unbounded(Rule.parse(rule))
        if other._rule != self._rule:
            other._store = Store(other._rule)
            self._store.forget()  # or a universe kept for going back would keep it all
        return other

    def cells(self) -> set[Cell]:
        check_population(self.population)
        return set(quadtree.live_cells(self._root, *self._corner(self._root)))

    def bounding_box(self) -> tuple[Cell, Cell] | None:
        """The top-left and bottom-right corners around the live cells, if there are any."""
        if not self.population:
            return None
        x, y = self._corner(self._root)
        left, top, right, bottom = quadtree.box(self._root)
        return (x + left, y + top), (x + right, y + bottom)

    def window(self, corner: Cell, opposite: Cell, zoom: int = 0) -> Grid:
        """The rectangle between two inclusive corners, in any order, indexed [y, x].

        With `zoom`, cell (x, y) falls in the pixel (x >> zoom, y >> zoom), which is 1 if any of
        its cells lives. The corners are still cells.
        """
        zoom = whole(zoom, "Le zoom", 0, _MAX_ZOOM)
        (x1, y1), (x2, y2) = as_cell(corner, "Un coin"), as_cell(opposite, "Un coin")
        left, right = sorted((x1 >> zoom, x2 >> zoom))
        top, bottom = sorted((y1 >> zoom, y2 >> zoom))
        check_area(bottom - top + 1, right - left + 1)
        picture = np.zeros((bottom - top + 1, right - left + 1), np.uint8)
        x, y = self._corner(self._root)
        quadtree.paint(picture, self._root, x - (left << zoom), y - (top << zoom), zoom)
        return picture

    def __repr__(self) -> str:
        return f"<Universe {self.rule}, generation {self.generation}, {self.population} cells>"

    def _corner(self, root: Node) -> Cell:
        half = 1 << root.level - 1
        return self._centre[0] - half, self._centre[1] - half

    def _edit(self, alive: Iterable[Cell], dead: Iterable[Cell]) -> None:
        born, killed = _leaves(alive), _leaves(dead)
        places = list(born.keys() | killed.keys())
        if not places:
            return
        if born and not self.population:
            x, y = ((n * LEAF + 2**_MAX_ZOOM // 2) >> _MAX_ZOOM << _MAX_ZOOM for n in min(born))
            self._centre = x, y
        store, root = self._store, self._root
        store.trim()
        x, y = (n >> LEAF_LEVEL for n in self._centre)
        reach = max(max(i - x, x - i - 1, j - y, y - j - 1) for i, j in places)
        level = reach.bit_length() + LEAF_LEVEL + 1
        _check_level(level)
        while root.level < level:
            root = store.padded(root)
        x, y = (n >> LEAF_LEVEL for n in self._corner(root))
        changes = [(i - x, j - y, born.get((i, j), 0), killed.get((i, j), 0)) for i, j in places]
        self._root = store.cropped(quadtree.edited(store, root, changes))


def forget(universe: Universe) -> None:
    """Empties a universe's cache, so that one kept only for going back takes little memory."""
    universe._store.forget()


def unbounded(rule: Rule) -> Rule:
    """`rule`, if it can run on the infinite grid."""
    if 0 in rule.birth:
        raise ValueError(
            "Une naissance avec 0 voisine (B0) est impossible dans l'univers infini : une infinité "
            "de cellules naîtraient d'un coup. Retirez ce 0, ou prenez une grille finie."
        )
    if rule.bounds:
        raise ValueError(
            f"La règle {rule} est faite pour {rule.bounds.describe()}, pas pour l'univers infini. "
            f"Prenez une grille finie, ou retirez « :{rule.bounds} »."
        )
    return rule


def _leaves(cells: Iterable[Cell]) -> dict[Cell, int]:
    """The bits of each leaf that holds some of `cells`, by the leaf's column and row."""
    leaves: dict[Cell, int] = {}
    for x, y in checked_cells(cells):
        place = x >> LEAF_LEVEL, y >> LEAF_LEVEL
        leaves[place] = leaves.get(place, 0) | 1 << y % LEAF * LEAF + x % LEAF
    return leaves


def _check_level(level: int) -> None:
    if level > _MAX_LEVEL:
        raise ValueError(f"Un motif ne peut pas s'étendre sur plus de 10**{MAX_DIGITS} cases.")
