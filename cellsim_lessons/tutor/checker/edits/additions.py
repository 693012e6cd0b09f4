"""Edits that add a forgotten statement after this one."""

import ast
from collections.abc import Iterator

from .scope import Scope, Site, names_in
from .tree import Change, Edit, after, one_line_edit


def additions(site: Site, scope: Scope) -> Iterator[Edit]:
    yield from _missing_return(site, scope)
    yield from _missing_end_of_turn(site, scope)


def _added_after(site: Site, cost: float, statement: str) -> Edit:
    return one_line_edit(
        "missing", cost, site.node.end_lineno, Change(after(site.path), [statement], 0)
    )


def _names_after(site: Site) -> list[str]:
    """The variables that may have a value once this statement has run."""
    return [*site.names, *names_in(site.node, ast.Store)]


def _missing_return(site: Site, scope: Scope) -> Iterator[Edit]:
    if site.is_last and site.is_top_level and not isinstance(site.node, ast.Return):
        for value in dict.fromkeys([*_names_after(site), *scope.survey.answers]):
            yield _added_after(site, 1.4, f"return {value}")


def _missing_end_of_turn(site: Site, scope: Scope) -> Iterator[Edit]:
    """Ends a block that is in a loop with a counter's `+= 1`."""
    if site.is_last and site.loops:
        cost = 1.8 if isinstance(site.parent, ast.While) else 2.8
        for name in scope.holding(site.names, "int"):
            yield _added_after(site, cost, f"{name} += 1")
