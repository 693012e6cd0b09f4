"""Edits of what stands between brackets: indices, slices, and the items of a tuple or a list."""

import ast
from collections.abc import Iterator
from itertools import combinations

from .scope import SEQUENCES, Proposal, Scope, Site, parts

_BRACKETS = {ast.List: ("[", "]"), ast.Set: ("{", "}"), ast.Tuple: ("(", ",)")}


def indices(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Unlike the other rules for expressions, this one also edits slices and assigned targets."""
    if isinstance(site.node, ast.Slice) and site.node.step is None:
        yield from _slice_bounds(site.node, scope)
        return
    yield from _coordinates(site, scope)
    yield from _written_items(site, scope)
    if site.is_read and site.field != "func":
        if isinstance(site.node, ast.Subscript):
            yield from _needless_index(site.node, scope)
        yield from _missing_index(site, scope)
        yield from _missing_lookup(site, scope)


def _slice_bounds(node: ast.Slice, scope: Scope) -> Iterator[Proposal]:
    low, high = (scope.text(end) if end else "" for end in (node.lower, node.upper))
    yield from (("index", 2, f"{low}:{end}") for end in ("", -1))
    yield from (("index", 2, f"{start}:{high}") for start in ("", 1))
    for other in scope.sites:
        if isinstance(other.node, ast.Slice):
            # A later line costs a little less: of two slices, it is the one that was pasted.
            yield "index", 1.7 - node.lineno / 1000, scope.text(other.node)


def _coordinates(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Changes the two indices of a grid, or the way in which they are written."""
    text = scope.text
    match site.node:
        case ast.Subscript(ast.Subscript(grid, i), j):
            yield "order", 1.2, f"{text(grid)}[{text(j)}][{text(i)}]"
            if not isinstance(i, ast.Tuple) and not isinstance(j, ast.Tuple):
                yield "index", 1.5, f"{text(grid)}[{text(i)}, {text(j)}]"
            for a, b in scope.pairs(site.names):
                yield "names", 1.5, f"{text(grid)}[{a}][{b}]"
        case ast.Subscript(grid, ast.Tuple([i, j])):
            yield "index", 1.2, f"{text(grid)}[{text(i)}][{text(j)}]"
        case ast.Subscript(grid, cell) if "cell" in scope.types(cell):
            yield "index", 1.5, f"{text(grid)}[{text(cell)}[0]][{text(cell)}[1]]"


def _written_items(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Edits the items of a tuple, list or set that is written out."""
    if not parts(site.node):
        return
    if not site.is_read:  # to rename what a `for` sets would only make up for a slip in its body
        items = [scope.text(node) for node in parts(site.node)]
        yield from ((kind, cost, f"({', '.join(new)})") for kind, cost, new in _swaps(items))
        return
    opening, closing = _BRACKETS[type(site.node)]
    if scope.is_slice(site.node):  # the `1:, 0` of `array[1:, 0]` cannot take parentheses
        opening = closing = ""
    for kind, cost, items in item_edits(parts(site.node), site, scope):
        yield kind, cost, f"{opening}{', '.join(items)}{closing}"


def _needless_index(node: ast.Subscript, scope: Scope) -> Iterator[Proposal]:
    """Writes `container[index]` without its brackets, in the ways that the types allow."""
    container, index = scope.text(node.value), scope.text(node.slice)
    yield "index", 1.8, container
    if not isinstance(node.slice, ast.Slice | ast.Tuple):
        yield "index", 2.3, index
        if scope.may_be(node.value, "dict"):
            yield "absent key", 1.5, f"{container}.get({index}, 0)"
        if scope.may_be(node.value, "function"):
            yield "index", 1.5, f"{container}({index})"
    if isinstance(node.value, ast.Subscript):
        yield "index", 1.8, f"({scope.text(node.value.slice)}, {index})"


def _missing_index(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Takes an item or a slice of a sequence that is used whole."""
    if scope.types(site.node) & {*SEQUENCES} and not isinstance(site.node, ast.Constant | ast.List):
        old = scope.text(site.node)
        yield "index", 1.7, f"{old}[0]"
        yield from (("index", 2.0, f"{old}[{k}]") for k in (1, -1))
        yield from (("index", 2.3, f"{old}[{k}]") for k in (":-1", "1:", "::-1"))


def _missing_lookup(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Reads a cell of a grid, or what a grid holds at a cell."""
    old, types = scope.text(site.node), scope.types(site.node)
    if "grid" in types and site.field != "value":
        yield from (("index", 1.9, f"{old}[{a}][{b}]") for a, b in scope.pairs(site.names))
    if "cell" in types:
        for grid in scope.holding(site.names, "grid"):
            yield "index", 2, f"{grid}[{old}[0]][{old}[1]]"


def item_edits(
    nodes: list[ast.expr], site: Site, scope: Scope
) -> Iterator[tuple[str, float, list[str]]]:
    """Edits a tuple's items or a call's arguments. Yields a kind, a cost and the new items."""
    texts = [scope.text(node) for node in nodes]
    # Swapping the values that a loop goes through would only hide a slip in the loop's body.
    looped = site.field == "iter" and not isinstance(site.node, ast.Call)
    if len(texts) <= 6 and not looped:
        yield from _swaps(texts)
    for k, node in enumerate(nodes):
        before, after = texts[:k], texts[k + 1 :]
        if after and scope.may_be(node, "int") and scope.may_be(nodes[k + 1], "int"):
            for pair in scope.pairs(site.names):
                yield "names", 1.5, [*before, *pair, *after[1:]]


def _swaps(texts: list[str]) -> Iterator[tuple[str, float, list[str]]]:
    for i, j in combinations(range(len(texts)), 2):
        swapped = list(texts)
        swapped[i], swapped[j] = texts[j], texts[i]
        yield "order", 1.3 if j == i + 1 else 1.6, swapped
