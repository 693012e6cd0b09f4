"""The small edits of a function that undo a beginner's slips, or make them."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from . import calls, operators, statements, values, variables
from .scope import Scope, Site, Survey
from .tree import SURE, Change, Edit

__all__ = ["SURE", "Edit", "Survey", "edits"]

_OF_EXPRESSIONS = (
    *(operators.operators, operators.parentheses, values.constants, values.names),
    *(calls.missing_calls, calls.functions, calls.arguments, values.conditions, values.formulas),
)
_OF_STATEMENTS = (
    statements.moves,
    statements.rewrites,
    statements.additions,
    variables.renamings,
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
    """The likeliest first. `known` holds the global names that an edit may bring in."""
    scope = Scope(tree, known, survey)
    found: list[Edit] = []
    alike: defaultdict[object, list[tuple[Site, Edit]]] = defaultdict(list)
    for site in scope.sites:
        if is_late():  # a very long function
            return []
        if isinstance(site.node, ast.stmt):
            found += (edit for rule in _OF_STATEMENTS for edit in rule(site, scope))
        elif not _is_inert(site, scope):
            old = set(_TOKEN.findall(scope.text(site.node)))
            for edit in _of_expression(site, scope):
                found.append(edit)
                if edit.cost <= 2.5:
                    new = set(_TOKEN.findall(str(edit.changes[0].new)))
                    gone = () if edit.kind == "extra" else old - new
                    alike[edit.kind, edit.cost, frozenset(gone), frozenset(new - old)].append(
                        (site, edit)
                    )
    for group in alike.values():
        found += _repeated(group)
    return sorted(found, key=lambda edit: edit.cost)


def _is_inert(site: Site, scope: Scope) -> bool:
    return isinstance(site.parent, ast.JoinedStr) or any(map(scope.prints, site.above))


def _of_expression(site: Site, scope: Scope) -> Iterator[Edit]:
    read = isinstance(getattr(site.node, "ctx", ast.Load()), ast.Load)
    whole = read and not isinstance(site.node, ast.Starred) and not scope.is_slice(site.node)
    rules = (values.indices, *(_OF_EXPRESSIONS if whole else ()))
    proposals = [proposal for rule in rules for proposal in rule(site, scope)]
    old = scope.text(site.node)
    done = {old, old[1:-1] if old[0] == "(" else old}
    for kind, cost, new in sorted(proposals, key=lambda proposal: proposal[1]):
        if new not in done:
            done.add(new)
            # A variable can be mended where it is set or where it is read: blame the first.
            if old in scope.set_once and kind in ("off by one", "formula", "index", "call"):
                cost += -0.1 if isinstance(site.parent, ast.Return) else 0.5 * (kind != "call")
            yield Edit(kind, cost, (site.node.lineno,), (Change(site.path, new),))


def _repeated(group: list[tuple[Site, Edit]]) -> Iterator[Edit]:
    """A slip is often made twice, for the rows and for the columns: mend its twins with it."""
    if len(group) < 2:
        return
    twins: defaultdict[object, dict[object, Edit]] = defaultdict(dict)
    for site, edit in group:
        role = type(site.node), type(site.parent), site.field
        statement = next(node for node in site.above if isinstance(node, ast.stmt))
        for key in (role, statement, (role, type(statement), site.path[-1])):
            twins[key].setdefault(site.path, edit)
        if edit.kind == "name":
            twins["everywhere"].setdefault(site.path, edit)
    for paths, members in {tuple(each): [*each.values()] for each in twins.values()}.items():
        nested = any(a != b and a == b[: len(a)] for a in paths for b in paths)  # type: ignore
        if 2 <= len(members) <= 8 and not nested:
            lines = tuple(dict.fromkeys(edit.lines[0] for edit in members))
            changes = tuple(edit.changes[0] for edit in members)
            cost = members[0].cost
            yield Edit(members[0].kind, cost + 0.3 * (cost > SURE), lines, changes)
