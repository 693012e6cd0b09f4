"""The small edits of a function that undo a beginner's slips, or make them.

A rule is a function that looks at one site (an expression or a statement) and yields what the
pupil may have meant there, each with a cost: the lower, the likelier. Edits of equal cost stay in
the order in which the rules yield them, so that order decides which line is blamed.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import permutations

from . import additions, calls, indices, moves, operators, statements, values, variables
from .scope import PASTED, Scope, Site, Survey
from .tree import FAR_FETCHED, SURE, Change, Edit, Path, is_within

__all__ = ["FAR_FETCHED", "SURE", "Edit", "Survey", "edits"]

_OF_EXPRESSIONS = (
    operators.operators,
    operators.parentheses,
    values.constants,
    values.names,
    calls.missing_calls,
    calls.functions,
    calls.arguments,
    values.formulas,
)
_OF_STATEMENTS = (
    moves.moves,
    statements.rewrites,
    statements.else_branches,
    additions.additions,
    variables.renamings,
    variables.exchanges,
    variables.reuses,
)
_TOKEN = re.compile(r"\w+|[^\w\s()]+")
_UNKNOWN = Survey()


def edits(
    tree: ast.FunctionDef,
    known: Collection[str] = (),
    survey: Survey = _UNKNOWN,
    is_late: Callable[[], bool] = bool,
) -> list[Edit]:
    """Returns the edits of `tree`, the likeliest first.

    `known` holds the global names that an edit may bring in.
    """
    scope = Scope(tree, known, survey)
    found: list[Edit] = []
    alike: defaultdict[object, list[tuple[Site, Edit]]] = defaultdict(list)
    for site in scope.sites:
        if is_late():  # a very long function can use up the search's time
            return []
        if isinstance(site.node, ast.stmt):
            found += (edit for rule in _OF_STATEMENTS for edit in rule(site, scope))
        elif not _is_inert(site, scope):
            for edit in _of_expression(site, scope):
                found.append(edit)
                if edit.cost <= 2.5:
                    alike[_slip(site, edit, scope)].append((site, edit))
    for group in alike.values():
        found += _repeated(group)
    return sorted(found, key=lambda edit: edit.cost)


def _is_inert(site: Site, scope: Scope) -> bool:
    """Whether this is a piece of an f-string or an argument of `print`: neither is edited."""
    return isinstance(site.parent, ast.JoinedStr) or any(map(scope.prints, site.above))


def _of_expression(site: Site, scope: Scope) -> Iterator[Edit]:
    """One edit for each new text that the rules propose, at the lowest cost proposed."""
    proposals = list(indices.indices(site, scope))
    if site.is_read and not isinstance(site.node, ast.Starred) and not scope.is_slice(site.node):
        proposals += (proposal for rule in _OF_EXPRESSIONS for proposal in rule(site, scope))
    old = scope.text(site.node)
    done = {old, old[1:-1] if old[0] == "(" else old}
    is_a_copy = _is_in_a_copy(site, scope)
    for kind, cost, new in sorted(proposals, key=lambda proposal: proposal[1]):
        if new not in done:
            done.add(new)
            if old in scope.set_once:
                cost += _surcharge_where_read(kind, site)
            if is_a_copy:
                cost -= 0.01
            yield Edit(kind, cost, (site.node.lineno,), (Change(site.path, new),))


def _is_in_a_copy(site: Site, scope: Scope) -> bool:
    """Of two equal tuples, calls or tests, the later was pasted, and left unchanged."""
    whole = next((node for node in (site.node, *site.above) if isinstance(node, PASTED)), None)
    return whole is not None and scope.firsts[scope.text(whole)] is not whole


def _surcharge_where_read(kind: str, site: Site) -> float:
    """A variable can be mended where it is set or where it is read: this favours one of the two.

    The line that sets it is the better one to blame, unless the variable is read by a `return`.
    """
    if kind not in ("off by one", "formula", "index", "call"):
        return 0
    if isinstance(site.parent, ast.Return):
        return -0.1
    return 0 if kind == "call" else 0.5


def _slip(site: Site, edit: Edit, scope: Scope) -> object:
    """A key shared by the edits that mend the same slip: they remove and add the same tokens."""
    old = frozenset(_TOKEN.findall(scope.text(site.node)))
    new = frozenset(_TOKEN.findall(str(edit.changes[0].new)))
    removed = frozenset() if edit.kind == "extra" else old - new
    return edit.kind, round(edit.cost, 1), removed, new - old


def _repeated(group: list[tuple[Site, Edit]]) -> Iterator[Edit]:
    """Edits that mend one slip in several places, as it is often made for rows and for columns."""
    if len(group) < 2:
        return
    for twins in _twins(group):
        changes = tuple(edit.changes[0] for edit in twins)
        nested = any(is_within(a.path, b.path) for a, b in permutations(changes, 2))
        if 2 <= len(twins) <= 8 and not nested:
            lines = tuple(dict.fromkeys(edit.lines[0] for edit in twins))
            cost = twins[0].cost
            if cost > SURE:
                cost += 0.3
            yield Edit(twins[0].kind, cost, lines, changes)


def _twins(group: list[tuple[Site, Edit]]) -> list[list[Edit]]:
    """The edits that may go together, because their sites share a role or a statement."""
    twins: defaultdict[object, dict[Path, Edit]] = defaultdict(dict)
    for site, edit in group:
        role = type(site.node), type(site.parent), site.field
        statement = next(node for node in site.above if isinstance(node, ast.stmt))
        for key in (role, statement, (role, type(statement), site.path[-1])):
            twins[key].setdefault(site.path, edit)
        if edit.kind == "name":
            twins["everywhere"].setdefault(site.path, edit)
    # Several keys may gather the same sites: keep one list for them.
    by_paths = {tuple(each): list(each.values()) for each in twins.values()}
    return list(by_paths.values())
