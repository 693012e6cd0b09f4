"""Edits that move a statement: its indentation, its place, and its order with the next."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from .scope import BLOCKS, LOOPS, Scope, Site, names_in
from .statements import always_returns
from .tree import SURE, Change, Edit, Path, after, is_within, like, one_line_edit


def moves(site: Site, scope: Scope) -> Iterator[Edit]:
    if site.field == "orelse" and site.block == [site.node] and isinstance(site.node, ast.If):
        return  # an `elif` cannot move away from its `if`
    yield from _unindented(site)
    yield from _indented(site, scope)
    yield from _moved_elsewhere(site, scope)
    yield from _assigned_again(site, scope)
    yield from _paired_assignments(site, scope)
    yield from _split_loop(site)


def _unindented(site: Site) -> Iterator[Edit]:
    """Moves the statement and the rest of its block out, by one level or by several."""
    outer, rest = site.path, site.rest
    for depth, owner in enumerate(site.above[:-1]):
        outer = outer[:-2]
        if isinstance(site.node, ast.Return) and isinstance(owner, LOOPS) and always_returns(owner):
            kind = "early return"
            cost = SURE if depth == 0 and site.is_last else 1
        else:
            kind = "indentation"
            cost = 1.1 + 0.2 * depth
            if not site.is_last:
                cost += 0.4
            if _empties_a_block(site):
                cost += 1
        cut, paste = Change(site.path, [], len(rest)), Change(after(outer), rest, 0)
        yield one_line_edit(kind, cost, site.node.lineno, cut, paste)


def _empties_a_block(site: Site) -> bool:
    """Whether moving the rest of the block out leaves a test or a loop with nothing under it."""
    return bool(site.path[-1] == 0 and site.field == "body")


def _indented(site: Site, scope: Scope) -> Iterator[Edit]:
    """Moves one to three statements, from this one on, into the loop or the test above them."""
    rank, rest = site.path[-1], site.rest
    if rank == 0:
        return
    ends = _ends(site.block[rank - 1], (*site.path[:-1], rank - 1))
    for (depth, end), count in product(ends, (1, 2, 3)):
        if count <= len(rest):
            cost = 0.8 + 0.2 * depth + 0.2 * count
            if site.node.lineno == scope.survey.crash:  # it may only be kept from running
                cost += 0.8
            cut, paste = Change(site.path, [], count), Change(end, rest[:count], 0)
            yield one_line_edit("indentation", cost, site.node.lineno, cut, paste)


def _ends(node: Any, path: Path) -> Iterator[tuple[int, Path]]:
    """For each number of levels, where a statement lands when it is indented under `node`."""
    if isinstance(node, BLOCKS):
        field = "orelse" if node.orelse else "body"
        block = getattr(node, field)
        yield 1, (*path, field, len(block))
        for depth, end in _ends(block[-1], (*path, field, len(block) - 1)):
            yield depth + 1, end


def _moved_elsewhere(site: Site, scope: Scope) -> Iterator[Edit]:
    """Moves the statement alone: one step, out of its blocks, or to the start of a loop."""
    node, path = site.node, site.path
    if isinstance(node, ast.Return):  # it would only cut off the faulty lines
        return
    initialises = _initialises(node, scope)
    empties_a_test = isinstance(site.parent, ast.If) and len(site.block) == 1
    for place in _places(site, scope):
        if place in (path, after(path)):
            continue
        cost = 1.6
        if initialises:
            cost -= 0.3
        elif len(place) > len(path):  # into a loop, where it may only be kept from running
            cost += 0.4
        if empties_a_test:
            cost += 1.2
        yield one_line_edit("place", cost, node.lineno, Change(path, []), Change(place, [node], 0))


def _places(site: Site, scope: Scope) -> Iterator[Path]:
    block, rank = site.path[:-1], site.path[-1]
    one_step_away = (*block, rank - 1), (*block, rank + 2)
    for other in _other_statements(site, scope):
        opens_a_loop = other.path[-1] == 0 and isinstance(other.parent, LOOPS)
        encloses = is_within(site.path, other.path)
        if other.path in one_step_away or opens_a_loop or encloses:
            yield other.path
        if other.is_last and after(other.path) in one_step_away:
            yield after(other.path)


def _other_statements(site: Site, scope: Scope) -> Iterator[Site]:
    for other in scope.sites:
        if isinstance(other.node, ast.stmt) and not is_within(other.path, site.path):
            yield other


def _initialises(node: ast.stmt, scope: Scope) -> bool:
    """Whether `node` assigns a value that depends on no variable, as `total = 0` does."""
    return isinstance(node, ast.Assign) and scope.locals.isdisjoint(names_in(node.value))


def _assigned_again(site: Site, scope: Scope) -> Iterator[Edit]:
    """Gives a variable its first value again, at the end of a block that is in a loop."""
    node = site.node
    if not _initialises(node, scope):
        return
    for other in _other_statements(site, scope):
        if other.is_last and other.loops and other.node.lineno > node.lineno:
            again = Change(after(other.path), [scope.text(node)], 0)
            yield one_line_edit("missing", 2.1, other.node.end_lineno or node.lineno, again)


def _paired_assignments(site: Site, scope: Scope) -> Iterator[Edit]:
    """Makes two assignments in a row simultaneous, or exchanges their values."""
    match site.rest:
        case [ast.Assign() as first, ast.Assign() as second, *_]:
            a, x = scope.text(first.targets[0]), scope.text(first.value)
            b, y = scope.text(second.targets[0]), scope.text(second.value)
            together = Change(site.path, [f"{a}, {b} = {x}, {y}"], 2)
            exchanged = Change(site.path, [f"{a} = {y}", f"{b} = {x}"], 2)
            yield one_line_edit("at once", 1.7, first.lineno, together)
            yield one_line_edit("order", 1.55, first.lineno, exchanged)


def _split_loop(site: Site) -> Iterator[Edit]:
    """Cuts a `for` in two before this statement, so that the first half runs to its end first."""
    if isinstance(site.parent, ast.For) and site.path[-1] > 0:
        cut = Change(site.path, [], len(site.rest))
        second_loop = Change(after(site.path[:-2]), [like(site.parent, body=site.rest)], 0)
        yield one_line_edit("too soon", 2.6, site.node.lineno, cut, second_loop)
