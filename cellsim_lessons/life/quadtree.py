"""Cells into a quadtree, and out of it. Coordinates count from a node's top-left corner."""

from collections.abc import Iterator

import numpy as np

from ..common.grids import Grid
from .hashlife import LEAF, LEAF_BYTES, LEAF_LEVEL, Box, Node, Store

Change = tuple[int, int, int, int]  # a leaf's column and row, the bits to set, those to clear
# Squares up to 2**_TILE_LEVEL pixels wide are drawn once per picture, then copied.
_TILE_LEVEL = 6


def edited(store: Store, node: Node, changes: list[Change]) -> Node:
    if not changes:
        return node
    if node.level == LEAF_LEVEL:
        [(_, _, alive, dead)] = changes
        return store.nodes[(_bits(node) & ~dead | alive).to_bytes(LEAF_BYTES, "little")]
    shift = node.level - 1 - LEAF_LEVEL
    shares: list[list[Change]] = [[], [], [], []]
    for change in changes:
        shares[(change[0] >> shift & 1) + 2 * (change[1] >> shift & 1)].append(change)
    quarters = list(node.content)
    for index, share in enumerate(shares):
        if share:
            quarters[index] = edited(store, quarters[index], share)
    return store.nodes[tuple(quarters)]


def box(node: Node) -> Box:
    """The smallest rectangle around the live cells of a node that has some."""
    if node.box is not None:
        return node.box
    if node.level == LEAF_LEVEL:
        bits = columns = _bits(node)
        for doubling in range(LEAF_LEVEL):
            columns |= columns >> (LEAF << doubling)
        columns &= (1 << LEAF) - 1
        left, top = ((part & -part).bit_length() - 1 for part in (columns, bits))
        node.box = left, top // LEAF, columns.bit_length() - 1, (bits.bit_length() - 1) // LEAF
    else:
        parts = []
        for quarter, x, y in _live_quarters(node, 0, 0):
            left, top, right, bottom = box(quarter)
            parts.append((x + left, y + top, x + right, y + bottom))
        lefts, tops, rights, bottoms = zip(*parts, strict=True)
        node.box = min(lefts), min(tops), max(rights), max(bottoms)
    return node.box


def live_cells(root: Node, left: int, top: int) -> Iterator[tuple[int, int]]:
    pending = [(root, left, top)]
    while pending:
        node, x, y = pending.pop()
        if node.level > LEAF_LEVEL:
            pending += _live_quarters(node, x, y)
            continue
        # The leaf's cells share these integers, which halves the memory of a long listing.
        xs, ys = list(range(x, x + LEAF)), list(range(y, y + LEAF))
        for bit in np.flatnonzero(_unpacked(node.content)).tolist():
            yield xs[bit % LEAF], ys[bit // LEAF]


def paint(picture: Grid, root: Node, left: int, top: int, zoom: int) -> None:
    """Draws `root` with its corner at (left, top), in cells from the picture's own corner."""
    height, width = picture.shape
    tiles: dict[Node, Grid] = {}
    pending = _live_quarters(root, left, top)
    while pending:
        node, x, y = pending.pop()
        side = 1 << max(node.level - zoom, 0)
        column, row = x >> zoom, y >> zoom
        if column >= width or row >= height or column + side <= 0 or row + side <= 0:
            continue
        if node.level > max(zoom + _TILE_LEVEL, LEAF_LEVEL):
            pending += _live_quarters(node, x, y)
            continue
        seen = _tile(node, zoom, tiles)[
            max(-row, 0) : height - row, max(-column, 0) : width - column
        ]
        picture[max(row, 0) : row + side, max(column, 0) : column + side] |= seen


def _tile(node: Node, zoom: int, tiles: dict[Node, Grid]) -> Grid:
    if node in tiles:
        return tiles[node]
    side = 1 << max(node.level - zoom, 0)
    if side == 1:
        return np.ones((1, 1), np.uint8)
    if node.level == LEAF_LEVEL:
        bits = _bits(node)
        for doubling in range(zoom):  # gathers each block's cells in its top-left one
            bits |= bits >> (1 << doubling)
            bits |= bits >> (LEAF << doubling)
        tile = _unpacked(bits.to_bytes(LEAF_BYTES, "little"))[:: 1 << zoom, :: 1 << zoom].copy()
    else:
        tile, half = np.zeros((side, side), np.uint8), side // 2
        for index, quarter in enumerate(node.content):
            if quarter.population:
                row, column = index // 2 * half, index % 2 * half
                part = _tile(quarter, zoom, tiles) if half > 1 else 1
                tile[row : row + half, column : column + half] = part
    tiles[node] = tile
    return tile


def _live_quarters(node: Node, x: int, y: int) -> list[tuple[Node, int, int]]:
    half = 1 << node.level - 1
    return [
        (quarter, x + index % 2 * half, y + index // 2 * half)
        for index, quarter in enumerate(node.content)
        if quarter.population
    ]


def _bits(leaf: Node) -> int:
    return int.from_bytes(leaf.content, "little")


def _unpacked(data: bytes) -> Grid:
    return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(LEAF, LEAF)
