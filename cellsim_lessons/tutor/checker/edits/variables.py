"""Edits of several names at once, and of a variable that takes a name already in use."""

import ast
from collections.abc import Iterator
from itertools import combinations, product

from .scope import Scope, Site
from .tree import Change, Edit, is_within, one_line_edit


def renamings(site: Site, scope: Scope) -> Iterator[Edit]:
    """Exchanges two variables, or replaces a pair of coordinates, all through a statement."""
    uses = [s for s in _own_parts(site, scope) if isinstance(s.node, ast.Name) and s.is_read]
    used = list(dict.fromkeys(s.node.id for s in uses if s.node.id in scope.locals))
    for table in _substitutions(used, site, scope):
        changes = [Change(s.path, table[s.node.id]) for s in uses if s.node.id in table]
        yield one_line_edit("names", 1.7, site.node.lineno, *changes)


def _substitutions(used: list[str], site: Site, scope: Scope) -> Iterator[dict[str, str]]:
    """Tables that each give a new text to two of the `used` variables."""
    for a, b in combinations(used, 2):
        if scope.types(a) == scope.types(b):
            yield {a: b, b: a}
    for (a, b), (c, d) in product(scope.pairs(site.names), repeat=2):
        if a != c and a in used and b in used:
            yield {a: f"({c})", b: f"({d})"}


def exchanges(site: Site, scope: Scope) -> Iterator[Edit]:
    """Exchanges two calls or indexed values of the same type, within a statement."""
    large = [s for s in _own_parts(site, scope) if isinstance(s.node, ast.Call | ast.Subscript)]
    if len(large) >= 8:  # there would be too many pairs to try
        return
    for s, t in combinations(large, 2):
        apart = not is_within(t.path, s.path) and s.parent is not t.parent
        if apart and scope.types(s.node) and scope.types(s.node) == scope.types(t.node):
            swapped = Change(s.path, scope.text(t.node)), Change(t.path, scope.text(s.node))
            yield one_line_edit("order", 2, site.node.lineno, *swapped)


def _own_parts(site: Site, scope: Scope) -> list[Site]:
    """The sites inside a statement, except for those of the blocks under it."""
    inside = [s for s in scope.sites if is_within(s.path, site.path) and s is not site]
    return [s for s in inside if s.path[len(site.path)] not in ("body", "orelse")]


def reuses(site: Site, scope: Scope) -> Iterator[Edit]:
    """Gives a new name to a variable that hides a function, or overwrites another variable."""
    match site.node:
        case ast.Assign([ast.Name(name) as target]) | ast.For(ast.Name(name) as target):
            uses = _uses(name, scope)
        case _:
            return
    later = [s for s in uses if _sees_value_set_by(site, s)]
    if any(s.field == "func" for s in uses):
        kind, cost = "hides", 1.0
        renamed = [s for s in uses if s.field != "func"]
    elif name in site.names and (site.loops or isinstance(site.node, ast.For)) and later:
        kind, cost = "reuses", 1.8
        renamed = [*later, next(s for s in uses if s.node is target)]
    else:
        return
    changes = [Change(s.path, f"{name}_") for s in renamed]
    yield one_line_edit(kind, cost, site.node.lineno, *changes)


def _uses(name: str, scope: Scope) -> list[Site]:
    return [s for s in scope.sites if isinstance(s.node, ast.Name) and s.node.id == name]


def _sees_value_set_by(setter: Site, use: Site) -> bool:
    """Whether `use` is in the body of this `for`, or after this assignment in the same block."""
    path = setter.path
    if isinstance(setter.node, ast.For):
        return is_within(use.path, (*path, "body"))
    return is_within(use.path, path[:-1]) and use.path[: len(path)] > path
