"""Edits that add a forgotten statement before or after this one."""

import ast
from collections.abc import Iterator
from itertools import product

from .scope import BLOCKS, LOOPS, Scope, Site, names_in
from .tree import Change, Edit, after, one_line_edit


def additions(site: Site, scope: Scope) -> Iterator[Edit]:
    yield from _missing_return(site, scope)
    yield from _missing_end_of_turn(site, scope)
    yield from _missing_store(site, scope)
    yield from _missing_shuffle(site, scope)
    if site.is_top_level:
        yield from _missing_first_value(site, scope)


def _added_after(site: Site, cost: float, statement: str) -> Edit:
    return one_line_edit(
        "missing after", cost, site.node.end_lineno, Change(after(site.path), [statement], 0)
    )


def _names_after(site: Site) -> list[str]:
    """The variables that may have a value once this statement has run."""
    return [*site.names, *names_in(site.node, ast.Store)]


def _crashes(site: Site, scope: Scope) -> bool:
    return bool(site.node.lineno <= scope.survey.crash <= site.node.end_lineno)


def _missing_return(site: Site, scope: Scope) -> Iterator[Edit]:
    if site.is_last and not isinstance(site.node, ast.Return):
        cost = 1.4 if site.is_top_level else 2.8
        for value in dict.fromkeys([*_names_after(site), *scope.survey.answers]):
            yield _added_after(site, cost, f"return {value}")


def _missing_end_of_turn(site: Site, scope: Scope) -> Iterator[Edit]:
    """Ends a block that is in a loop with a `break`, or with a counter's `+= 1`."""
    if site.is_last and site.loops:
        yield _added_after(site, 2.6, "break")
        cost = 1.8 if isinstance(site.parent, ast.While) else 2.8
        for name in scope.holding(site.names, "int"):
            yield _added_after(site, cost, f"{name} += 1")


def _missing_store(site: Site, scope: Scope) -> Iterator[Edit]:
    """Empties a cell after another one was written, or appends a variable to a list."""
    node = site.node
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
        for cell in scope.grid_cells(site.names):
            yield _added_after(site, 2.4, f"{cell} = 0")
    if site.is_last or isinstance(node, LOOPS):
        names = _names_after(site)
        for group, name in product(scope.holding(names, "list", "grid", "cells"), names):
            cost = 3.4 if name in scope.read else 2.6
            yield _added_after(site, cost, f"{group}.append({name})")


def _missing_shuffle(site: Site, scope: Scope) -> Iterator[Edit]:
    if "random" in scope.known and not site.loops:
        for name in scope.holding(site.names, "list"):
            shuffle = Change(site.path, [f"random.shuffle({name})"], 0)
            yield one_line_edit("missing before", 2.4, site.node.lineno, shuffle)


def _missing_first_value(site: Site, scope: Scope) -> Iterator[Edit]:
    """Sets, at the top of the function, a variable that the crashing statement may find unset."""
    if not _crashes(site, scope):
        return
    # An assignment in a loop or under a test does not count, since it may never run.
    always_run = [s for s in site.block[: site.path[-1]] if not isinstance(s, BLOCKS)]
    started = {*scope.parameters, *(name for s in always_run for name in names_in(s, ast.Store))}
    used = {*names_in(site.node), *names_in(site.node, ast.Store)} & scope.locals
    for name, value in product(sorted(used - started), ("0", "[]", "''")):
        start = Change(("body", 0), [f"{name} = {value}"], 0)
        yield one_line_edit("missing before", 2.3, scope.survey.crash, start)
