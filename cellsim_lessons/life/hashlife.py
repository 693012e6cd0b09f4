"""Gosper's HashLife: a quadtree whose equal squares are one object, with their futures cached.

The future of a square's centre depends on that square alone for a quarter of its side in
generations, so it is worked out once, however often the square recurs in space or in time.
"""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from .bitwise import ONE, Program, run, word_program
from .rule import Rule

# Two leaves side by side fill a 64-bit word.
LEAF_LEVEL = 5
LEAF = 1 << LEAF_LEVEL
LEAF_BYTES = LEAF * LEAF // 8
# Squares that go forward together: enough to pay for calling NumPy, few enough to stay in cache.
_BATCH = 128
# A strip of up to so many leaves is kept for reuse, as it costs more to set up than to store.
_KEPT_STRIP = 100
# The memory of one cached square, measured on growing soups, with the tables' spare room.
_BYTES_PER_ENTRY = 180

Box = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive


class Node:
    """A square of side 2**level. It never changes, and stays valid without the store."""

    __slots__ = ("box", "content", "level", "population")

    def __init__(self, level: int, content: Any, population: int) -> None:
        self.level = level
        # A leaf's bytes, with cell (x, y) at bit y * LEAF + x; else the quarters (nw, ne, sw, se).
        self.content = content
        self.population = population
        self.box: Box | None = None  # filled in when first asked for


class Nodes(dict[Any, Node]):
    """The node for some content, made if need be: `nodes[nw, ne, sw, se]` or `nodes[bytes]`."""

    def __missing__(self, content: Any) -> Node:
        if type(content) is bytes:
            node = Node(LEAF_LEVEL, content, int.from_bytes(content).bit_count())
        else:
            nw, ne, sw, se = content
            population = nw.population + ne.population + sw.population + se.population
            node = Node(nw.level + 1, content, population)
        node = self[content] = node if node.population else empty(node.level)
        return node


_EMPTY = {LEAF_LEVEL: Node(LEAF_LEVEL, bytes(LEAF_BYTES), 0)}


def empty(level: int) -> Node:
    if level not in _EMPTY:
        _EMPTY[level] = Node(level, (empty(level - 1),) * 4, 0)
    return _EMPTY[level]


class OutOfTime(Exception):
    """The store's deadline has passed."""


class Store:
    """Known squares and their futures under one rule. It is only a cache: it may be emptied, or
    a computation interrupted, at any moment."""

    def __init__(self, rule: Rule) -> None:
        self.nodes = Nodes()
        self._rule = rule
        self._futures: dict[int, dict[Node, Node]] = {}  # by number of generations
        self._future_count = 0
        self._capacity = 2**20
        self._strips: dict[int, _Strip] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy starts empty: copied strips would no longer be views of one array.
        return Store, (self._rule,)

    def limit(self, megabytes: int) -> None:
        self._capacity = megabytes * 2**20 // _BYTES_PER_ENTRY

    def trim(self) -> None:
        if len(self.nodes) + self._future_count > self._capacity:
            self.forget()

    def forget(self) -> None:
        self.nodes.clear()
        self._futures.clear()
        self._strips.clear()
        self._future_count = 0

    def padded(self, node: Node) -> Node:
        """The square twice as wide, with `node` at its centre."""
        nw, ne, sw, se = node.content
        o, of = empty(nw.level), self.nodes
        return of[of[o, o, o, nw], of[o, o, ne, o], of[o, sw, o, o], of[se, o, o, o]]

    def cropped(self, node: Node) -> Node:
        """The smallest central square, four leaves at least, that holds all the live cells."""
        while node.level > LEAF_LEVEL + 1:
            centre = self._centre(node)
            if centre.population < node.population:
                break
            node = centre
        return node

    def futures(self, nodes: list[Node], generations: int, deadline: float) -> list[Node]:
        """The central halves of squares of one size, after at most a quarter of their side in
        generations. They go forward together, so that NumPy gets many leaves at a time."""
        results: list[Any] = list(map(self._futures.get(generations, {}).get, nodes))
        if all(results):
            return results
        level = nodes[0].level
        found = dict(zip(nodes, results, strict=True))
        missing = [node for node, result in found.items() if result is None]
        for start in range(0, len(missing), _BATCH):
            if time.monotonic() > deadline:
                raise OutOfTime
            batch = missing[start : start + _BATCH]
            if level == LEAF_LEVEL + 1:
                centres = self._leaf_futures(batch, generations)
            elif generations:
                centres = self._tree_futures(batch, generations, deadline)
            else:
                centres = [self._centre(node) for node in batch]
            fresh = dict(zip(batch, centres, strict=True))
            found.update(fresh)
            self._futures.setdefault(generations, {}).update(fresh)
            self._future_count += len(fresh)
            self.trim()
        return [found[node] for node in nodes]

    def _tree_futures(self, nodes: list[Node], generations: int, deadline: float) -> list[Node]:
        """Nine overlapping squares go part of the way, and four made of them go the rest."""
        half = 1 << nodes[0].level - 3
        first = half if generations > half else 0
        of = self.nodes
        nines: list[Node] = []
        for node in nodes:
            nw, ne, sw, se = node.content
            _, nw1, nw2, nw3 = nw.content
            ne0, _, ne2, ne3 = ne.content
            sw0, sw1, _, sw3 = sw.content
            se0, se1, se2, _ = se.content
            nines += nw, of[nw1, ne0, nw3, ne2], ne
            nines += of[nw2, nw3, sw0, sw1], of[nw3, ne2, sw1, se0], of[ne2, ne3, se0, se1]
            nines += sw, of[sw1, se0, sw3, se2], se
        fours: list[Node] = []
        for a, b, c, d, e, f, g, h, i in _groups(self.futures(nines, first, deadline), 9):
            fours += of[a, b, d, e], of[b, c, e, f], of[d, e, g, h], of[e, f, h, i]
        return [of[four] for four in _groups(self.futures(fours, generations - first, deadline), 4)]

    def _centre(self, node: Node) -> Node:
        nw, ne, sw, se = node.content
        return self.nodes[nw.content[3], ne.content[2], sw.content[1], se.content[0]]

    def _leaf_futures(self, nodes: list[Node], generations: int) -> list[Node]:
        """Squares of four leaves, stacked in a strip two leaves wide, where a square's south half
        often serves as the next one's north half."""
        by_north = {node.content[:2]: node for node in nodes}
        leaves: list[Node] = []
        starts: dict[Node, int] = {}  # of each centre, in the bytes of the strip's middle columns
        for first in nodes:
            node: Node | None = first
            if first not in starts:
                leaves += first.content[:2]
            while node and node not in starts:
                starts[node] = (len(leaves) - 1) * (LEAF_BYTES // 2)
                south = node.content[2:]
                leaves += south
                node = by_north.get(south)
        # The strip is taken out while it runs, so that two threads never share its arrays.
        strip = self._strips.pop(len(leaves), None) or _Strip(self._rule, len(leaves))
        data = strip.middle(b"".join([leaf.content for leaf in leaves]), generations)
        if len(leaves) <= _KEPT_STRIP:
            self._strips[len(leaves)] = strip
        of = self.nodes
        return [of[data[at : at + LEAF_BYTES]] for at in map(starts.__getitem__, nodes)]


class _Strip:
    """A grid two leaves wide, one word per row."""

    def __init__(self, rule: Rule, leaves: int) -> None:
        words, left, right = np.empty((3, leaves // 2 * LEAF), "<u8")
        self._program: Program = [(np.add, words, words, left), (np.right_shift, words, ONE, right)]
        self._program += word_program(rule, words, 1, left, right)
        self._leaves = words.view("<u4").reshape(-1, LEAF, 2).transpose(0, 2, 1)
        self._middle = words.view("<u2").reshape(-1, 4)[:, 1:3].view("<u4")

    def middle(self, leaves: bytes, generations: int) -> bytes:
        """Advances the leaves, and returns the middle columns, which the edges have not spoilt.

        An edge's effect needs half a leaf of generations to reach them.
        """
        self._leaves[:] = np.frombuffer(leaves, "<u4").reshape(-1, 2, LEAF)
        run(self._program * generations)
        return self._middle.tobytes()


def _groups(nodes: list[Node], size: int) -> Iterator[tuple[Node, ...]]:
    return zip(*[iter(nodes)] * size, strict=True)
