"""Edits of several names at once, and of a variable that takes a name already in use."""

import ast
from collections.abc import Iterator
from itertools import combinations, product

from .scope import Scope, Site, names_in
from .tree import SURE, Change, Edit


def renamings(site: Site, scope: Scope) -> Iterator[Edit]:
    """One name for another, or two exchanged, all through a statement's own line."""
    node, depth = site.node, len(site.path)
    below = [s for s in scope.sites if s.path[:depth] == site.path and s is not site]
    line = [s for s in below if s.path[depth] not in ("body", "orelse")]
    own = [s for s in line if isinstance(s.node, ast.Name)]
    used = list(dict.fromkeys(s.node.id for s in own if s.node.id in scope.locals))
    tables = [{a: b, b: a} for a, b in combinations(used, 2) if scope.types(a) == scope.types(b)]
    for (a, b), (c, d) in product(scope.pairs(site.names), repeat=2):
        if a != c and a in used and b in used:
            tables.append({a: f"({c})", b: f"({d})"})
    for table in tables:
        changes = [Change(s.path, table[s.node.id]) for s in own if s.node.id in table]
        yield Edit("names", 1.7, (node.lineno,), tuple(changes))
    large = [s for s in line if isinstance(s.node, ast.Call | ast.Subscript)]
    for s, t in combinations(large if len(large) < 8 else (), 2):
        apart = s.path != t.path[: len(s.path)] and s.parent is not t.parent
        if apart and scope.types(s.node) and scope.types(s.node) == scope.types(t.node):
            swapped = Change(s.path, scope.text(t.node)), Change(t.path, scope.text(s.node))
            yield Edit("order", 2, (node.lineno,), swapped)


def reuses(site: Site, scope: Scope) -> Iterator[Edit]:
    node, path, lines = site.node, site.path, (site.node.lineno,)
    match node:
        case ast.Assign([ast.Name(name) as target]) | ast.For(ast.Name(name) as target):
            uses = [s for s in scope.sites if getattr(s.node, "id", "") == name]
        case _:
            return
    if isinstance(node, ast.For):
        later = [s for s in uses if s.path[: len(path) + 1] == (*path, "body")]
    else:
        later = [
            s for s in uses if s.path[: len(path) - 1] == path[:-1] and s.path[: len(path)] > path
        ]
    renamed = None
    if any(s.field == "func" for s in uses):
        kind, cost, renamed = "hides", 1.0, [s for s in uses if s.field != "func"]
    elif name in site.names and (site.loops or isinstance(node, ast.For)) and later:
        kind, cost, renamed = "reuses", 1.8, [*later, *(s for s in uses if s.node is target)]
    if renamed:
        yield Edit(kind, cost, lines, tuple(Change(s.path, f"{name}_") for s in renamed))
    # `for case in ligne: case = 0` changes nothing in `ligne`.
    in_while = any(isinstance(loop, ast.While) for loop in site.loops)
    for loop in site.loops[:1] if isinstance(node, ast.Assign) and not in_while else ():
        read = any(
            s.node.lineno > node.lineno and loop in s.above and s.field != "targets" for s in uses
        )
        if not read and name in names_in(loop.target, ast.Store):
            yield Edit("loop variable", SURE, lines, (Change(path, []),))
