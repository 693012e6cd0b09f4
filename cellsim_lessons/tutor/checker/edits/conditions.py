"""Edits that add a forgotten condition to a test or to a comprehension."""

import ast
from collections.abc import Iterator
from itertools import product

from .scope import COMPREHENSIONS, Proposal, Scope, Site, names_in


def conditions(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, old = site.node, scope.text(site.node)
    if site.field in ("test", "ifs") or (site.field == "value" and scope.types(node) == {"bool"}):
        for cost, test in forgotten_tests(site, scope):
            yield "condition", cost, f"{test} and {old}"
            yield "condition", cost + 0.6, f"{old} or {test}"
    if isinstance(node, COMPREHENSIONS):
        own = [name for part in node.generators for name in names_in(part.target, ast.Store)]
        for cost, test in forgotten_tests(site._replace(names=(*site.names, *own)), scope):
            yield "condition", cost + 0.1, f"{old[:-1]} if {test}{old[-1]}"
    if isinstance(node, ast.Compare) and "array" in scope.types(node):
        for array, n in product(scope.holding(site.names, "array"), range(4)):
            yield from (("condition", 2.6, f"{old} {op} ({array} == {n})") for op in "&|")


def forgotten_tests(site: Site, scope: Scope) -> Iterator[tuple[float, str]]:
    """The conditions that beginners forget, written with the variables at `site`, and costs."""
    names, pairs = site.names, scope.pairs(site.names)
    for a, b in pairs:
        yield from _tests_of_coordinates(a, b, site, scope)
    grids = scope.holding(names, "grid")
    for name in names:
        if name not in grids:
            yield 2.7, name
            yield 2.7, f"not {name}"
    for name in scope.holding(names, "int"):
        yield from ((2.9, f"{name} {test}") for test in (">= 0", "== 1", "== 2", "== 3"))
    cells = [*scope.holding(names, "cell", "grid"), *(f"({a}, {b})" for a, b in pairs)]
    for cell, group in product(cells, scope.holding(names, "set", "dict", "cells")):
        yield from ((2.6, f"{cell} {op} {group}") for op in ("in", "not in"))


def _tests_of_coordinates(a: str, b: str, site: Site, scope: Scope) -> Iterator[tuple[float, str]]:
    """Tests that the cell (a, b) is not the centre, holds some value, or is inside a grid."""
    for c, d in [("0", "0"), ("1", "1"), *scope.pairs(site.names)[:1]]:
        if a != c:
            yield 2.4 if c == "1" else 2, f"({a}, {b}) != ({c}, {d})"
    yield 2.6, f"{a} >= 0 and {b} >= 0"
    integers = scope.holding(site.names, "int")
    for grid in scope.holding(site.names, "grid"):
        yield from ((2.4, f"{grid}[{a}][{b}] {test}") for test in ("!= 0", "== 0", "== 1"))
        for name in scope.parameters:
            if name in integers:
                yield 2.9, f"{grid}[{a}][{b}] == {name}"
        yield 2.6, f"0 <= {a} < len({grid}) and 0 <= {b} < len({grid}[0])"
