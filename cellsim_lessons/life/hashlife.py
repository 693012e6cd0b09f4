"""Gosper's HashLife: a quadtree whose equal squares are one object, with their futures cached.

The future of a square's centre depends on that square alone for a quarter of its side in
generations, so it is worked out once, however often the square recurs in space or in time.
"""

import time
from typing import Any

from .kernel import chooser, step_integer
from .rule import Rule

LEAF_LEVEL = 5
LEAF = 1 << LEAF_LEVEL
# A leaf's rows lie two leaves apart, so that four leaves make a square by shifts alone.
STRIDE = 2 * LEAF
_LEAF_MASK = sum(((1 << LEAF) - 1) << y * STRIDE for y in range(LEAF))
_SQUARE_MASK = (1 << STRIDE * STRIDE) - 1
_SOUTH = LEAF * STRIDE
_CENTRE = LEAF // 2 * (STRIDE + 1)
# Measured on growing soups, with the tables' spare room.
_BYTES_PER_ENTRY = 220

Box = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive


class Node:
    """A square of side 2**level. It never changes, and stays valid without the store."""

    __slots__ = ("box", "content", "level", "population")

    def __init__(self, level: int, content: Any, population: int) -> None:
        self.level = level
        # A leaf's cells, (x, y) at bit y * STRIDE + x; else the quarters (nw, ne, sw, se).
        self.content = content
        self.population = population
        self.box: Box | None = None  # filled in when first asked for


class OutOfTime(Exception):
    """The store's deadline has passed."""


class Store:
    """Known squares and their futures under one rule. It is only a cache: it may be emptied, or
    a computation interrupted, at any moment."""

    def __init__(self, rule: Rule) -> None:
        self._choose = chooser(rule)
        self._nodes: dict[Any, Node] = {}
        self._futures: dict[tuple[Node, int], Node] = {}
        self._empty = {LEAF_LEVEL: Node(LEAF_LEVEL, 0, 0)}
        self._deadline = 0.0
        self._capacity = 0

    def allow(self, deadline: float, megabytes: int) -> None:
        """Sets the budget of the next calls to `future`."""
        self._deadline = deadline
        self._capacity = megabytes * 2**20 // _BYTES_PER_ENTRY
        self.trim()

    def trim(self) -> None:
        if len(self._nodes) + len(self._futures) > self._capacity > 0:
            self.forget()

    def forget(self) -> None:
        self._nodes.clear()
        self._futures.clear()

    def empty(self, level: int) -> Node:
        if level not in self._empty:
            self._empty[level] = Node(level, (self.empty(level - 1),) * 4, 0)
        return self._empty[level]

    def leaf(self, bits: int) -> Node:
        if not bits:
            return self._empty[LEAF_LEVEL]
        node = self._nodes.get(bits)
        if node is None:
            node = self._nodes[bits] = Node(LEAF_LEVEL, bits, bits.bit_count())
        return node

    def join(self, *quarters: Node) -> Node:
        node = self._nodes.get(quarters)
        if node is None:
            nw, ne, sw, se = quarters
            population = nw.population + ne.population + sw.population + se.population
            node = Node(nw.level + 1, quarters, population)
            self._nodes[quarters] = node = node if population else self.empty(node.level)
        return node

    def padded(self, node: Node) -> Node:
        """The square twice as wide, with `node` at its centre."""
        nw, ne, sw, se = node.content
        o, join = self.empty(nw.level), self.join
        return join(join(o, o, o, nw), join(o, o, ne, o), join(o, sw, o, o), join(se, o, o, o))

    def cropped(self, node: Node) -> Node:
        """The smallest central square, four leaves at least, that holds all the live cells."""
        while node.level > LEAF_LEVEL + 1:
            centre = self._centre(node)
            if centre.population < node.population:
                break
            node = centre
        return node

    def future(self, node: Node, generations: int) -> Node:
        """The central half of `node`, after at most a quarter of its side in generations."""
        result = self._futures.get((node, generations))
        if result is not None:
            return result
        if not node.population:
            result = self.empty(node.level - 1)
        elif node.level == LEAF_LEVEL + 1:
            result = self._leaf_future(node, generations)
        elif not generations:
            return self._centre(node)
        else:
            if time.monotonic() > self._deadline:
                raise OutOfTime
            self.trim()
            # Nine overlapping squares go part of the way, and four made of them go the rest.
            join, future = self.join, self.future
            nw, ne, sw, se = node.content
            _, nw1, nw2, nw3 = nw.content
            ne0, _, ne2, ne3 = ne.content
            sw0, sw1, _, sw3 = sw.content
            se0, se1, se2, _ = se.content
            half = 1 << node.level - 3
            first = half if generations > half else 0
            rest = generations - first
            north = future(join(nw1, ne0, nw3, ne2), first)
            west = future(join(nw2, nw3, sw0, sw1), first)
            middle = future(join(nw3, ne2, sw1, se0), first)
            east = future(join(ne2, ne3, se0, se1), first)
            south = future(join(sw1, se0, sw3, se2), first)
            result = join(
                future(join(future(nw, first), north, west, middle), rest),
                future(join(north, future(ne, first), middle, east), rest),
                future(join(west, middle, future(sw, first), south), rest),
                future(join(middle, east, south, future(se, first)), rest),
            )
        self._futures[node, generations] = result
        return result

    def _centre(self, node: Node) -> Node:
        nw, ne, sw, se = node.content
        return self.join(nw.content[3], ne.content[2], sw.content[1], se.content[0])

    def _leaf_future(self, node: Node, generations: int) -> Node:
        nw, ne, sw, se = node.content
        bits = nw.content | ne.content << LEAF | (sw.content | se.content << LEAF) << _SOUTH
        # What goes wrong at the edges moves in by one cell a generation: never to the centre.
        for _ in range(generations):
            bits = step_integer(bits, STRIDE, _SQUARE_MASK, self._choose)
        return self.leaf(bits >> _CENTRE & _LEAF_MASK)
