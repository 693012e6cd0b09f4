"""What is wrong at sight in a pupil's loops, and in the totals that they fill."""

import ast
import re
from collections.abc import Iterable
from itertools import combinations

from .case_facts import Found
from .edits.scope import names_in
from .edits.statements import always_returns

_Loop = ast.For | ast.While
_ONLY_LOOK = ("print", "len", "range", "max", "min")


def about_loops(tree: ast.FunctionDef) -> Found:
    nodes = list(ast.walk(tree))
    for loop in nodes:
        if isinstance(loop, _Loop):
            yield from _of_one_loop(loop)
            yield from _restarts(loop, nodes)
            yield from _spent_counters(loop, nodes)
            yield from _piles_up(loop, nodes)
            yield from _stuck_indices(loop, nodes)
    yield from _leftovers(tree.body)


def _inside(loop: _Loop) -> list[ast.AST]:
    return [part for statement in loop.body for part in ast.walk(statement)]


def _started(node: ast.AST) -> str:
    """The name of the variable that this statement starts, as in `total = 0`, or nothing."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Constant(0 | "") | ast.List([])):
            return name
    return ""


def _fills(node: ast.AST, name: str) -> bool:
    match node:
        case (
            ast.AugAssign(ast.Name(filled))
            | ast.Assign([ast.Name(filled)], ast.BinOp(op=ast.Add()))
            | ast.Call(ast.Attribute(ast.Name(filled), "append"))
        ):
            return filled == name
    return False


def _reads(nodes: Iterable[ast.AST], name: str) -> int:
    return sum(isinstance(n, ast.Name) and n.id == name and type(n.ctx) is ast.Load for n in nodes)


def _sets(nodes: Iterable[ast.AST], name: str) -> bool:
    """Whether a statement gives the variable a value, other than by adding to it."""
    for node in nodes:
        match node:
            case ast.Assign([target, *_]) | ast.For(target) if not _fills(node, name):
                if name in names_in(target, ast.Store):
                    return True
    return False


def _restarts(loop: _Loop, nodes: list[ast.AST]) -> Found:
    """A loop starts a total or a list, only fills it, and what follows the loop reads it."""
    inside = list(ast.walk(loop))
    later = [n for n in nodes if getattr(n, "lineno", 0) > (loop.end_lineno or 0)]
    for statement in loop.body:
        if not (name := _started(statement)):
            continue
        fills = [node for node in inside if _fills(node, name)]
        is_only_filled = _reads(inside, name) == sum(_reads(ast.walk(n), name) for n in fills)
        # A row that is appended after the loop is right to restart.
        is_a_row = any(f".append({name})" in ast.unparse(node) for node in later)
        if fills and is_only_filled and _reads(later, name) and not is_a_row:
            yield statement, "restarts"


def _spent_counters(outer: _Loop, nodes: list[ast.AST]) -> Found:
    """An inner `while j < n` that always runs to its end, and whose `j` nothing else changes."""
    for inner in outer.body:
        match inner:
            case ast.While(ast.Compare(ast.Name(name), [ast.Lt() | ast.LtE()], [bound])):
                own = _inside(inner)
                if any(isinstance(node, ast.Break) for node in own) or _sets(own, name):
                    continue
                others = [statement for statement in outer.body if statement is not inner]
                changed = {one for statement in others for one in names_in(statement, ast.Store)}
                if isinstance(outer, ast.For):
                    changed.update(names_in(outer.target, ast.Store))
                is_a_length = ast.unparse(bound).startswith("len(")  # all rows have the same
                if name in changed or (not is_a_length and changed.intersection(names_in(bound))):
                    continue
                if any(_fills(node, name) for node in own):
                    yield from ((start, "spent") for start in nodes if _started(start) == name)


def _piles_up(outer: _Loop, nodes: list[ast.AST]) -> Found:
    """An inner loop fills a total that each turn of `outer` then uses, and that none starts."""
    for start in nodes:
        name = _started(start)
        if not name or getattr(start, "lineno", 0) > outer.lineno or _sets(_inside(outer), name):
            continue
        for inner, statement in combinations(outer.body, 2):
            is_filled = isinstance(inner, _Loop) and any(_fills(n, name) for n in _inside(inner))
            if is_filled and _is_handed_on(statement, name):
                yield start, "piles up"


def _is_handed_on(statement: ast.stmt, name: str) -> bool:
    """Whether the variable is stored in a cell, or given whole to a function."""
    for node in ast.walk(statement):
        match node:
            case ast.Return():  # there may be no second turn
                return False
            case ast.Call(function, given) if ast.unparse(function) not in _ONLY_LOOK:
                if name in map(ast.unparse, given):
                    return True
            case ast.Assign([ast.Subscript()], ast.Name(stored)) if stored == name:
                return True
    return False


def _stuck_indices(loop: _Loop, nodes: list[ast.AST]) -> Found:
    """`k = 0`, then `paquet[k]` at each turn, though nothing changes `k` or `paquet`."""
    text = ast.unparse(loop)
    for start in nodes:
        name = _started(start)
        if not name or name.isupper() or _sets((n for n in nodes if n is not start), name):
            continue
        if any(_fills(node, name) for node in nodes):
            continue
        for node in _inside(loop):
            match node:
                case ast.Subscript(ast.Name(items), ast.Name(index), ast.Load()) if index == name:
                    if len(re.findall(rf"\b{items}\b", text)) == 1:
                        yield node.slice, "stuck"


def _drifts(loop: ast.For) -> Found:
    """`i = i + di`, under `for di in (-1, 0, 1)`."""
    if not re.match(r"(range)?[(\[]+-1, ", ast.unparse(loop.iter)):
        return
    inside = _inside(loop)
    for step in names_in(loop.target, ast.Store):
        for node in inside:
            if not isinstance(node, ast.Assign | ast.AugAssign):
                continue
            moved = re.fullmatch(rf"(\w+) (= \1 \+|\+=) {step}", ast.unparse(node))
            if moved and sum(_fills(n, moved[1]) or _sets([n], moved[1]) for n in inside) == 1:
                yield node, "drifts"


def _quoted_names(loop: ast.For) -> Found:
    """`"n"` under `for n in …`, where nothing reads `n`."""
    inside, name = _inside(loop), ast.unparse(loop.target)
    if name in ("_", "x") or _reads(inside, name):  # these two also draw cells
        return
    for node in inside:
        if isinstance(node, ast.Constant) and node.value == name:
            yield node, "quoted name"


def _leftovers(block: list[ast.stmt]) -> Found:
    """A loop makes a total, which is divided, and the next loop adds to that same total."""
    for first, between, second in zip(block, block[1:], block[2:], strict=False):
        if not (isinstance(first, _Loop) and isinstance(second, _Loop)):
            continue
        match between:
            case ast.Assign([ast.Name(mean)], ast.BinOp(ast.Name(name), ast.Div())) if mean != name:
                if any(_fills(node, name) for node in _inside(first)):
                    yield from ((node, "leftover") for node in second.body if _fills(node, name))


def _of_one_loop(node: _Loop) -> Found:
    if always_returns(node) or [type(statement) for statement in node.body] == [ast.Return]:
        returns = [part for part in ast.walk(node) if isinstance(part, ast.Return)]
        yield max(returns, key=lambda one: one.lineno), "early return"
    if isinstance(node, ast.For):
        yield from _removals(node)
        yield from _useless_assignments(node)
        yield from _quoted_names(node)
        yield from _drifts(node)
    elif _never_changes(node):
        yield node.test, "unchanged"


def _never_changes(loop: ast.While) -> bool:
    """Whether the body has no way out, and sets nothing that the condition reads."""
    inside = _inside(loop)
    if any(isinstance(part, ast.Break | ast.Return | ast.Raise) for part in inside):
        return False
    # A list may change under another name, so only plain values are followed.
    match loop.test:
        case ast.Compare(ast.Name(), [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [bound]):
            changed = {name for statement in loop.body for name in names_in(statement, ast.Store)}
            is_plain = isinstance(bound, ast.Name | ast.Constant)
            return is_plain and changed.isdisjoint(names_in(loop.test))
    return False


def _removals(loop: ast.For) -> Found:
    """What shortens the list that the loop goes through, unless the loop may end there."""
    inside = _inside(loop)
    if any(isinstance(part, ast.Break | ast.Return) for part in inside):
        return
    for part in inside:
        match part:
            case ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop")):
                if name == ast.unparse(loop.iter):
                    yield part, "shrinks"


def _useless_assignments(loop: ast.For) -> Found:
    """`for case in ligne: case = 0`, where nothing reads the new value."""
    inside = _inside(loop)
    if any(isinstance(part, ast.While) for part in inside):
        return
    for part in inside:
        match part:
            case ast.Assign([ast.Name(name)]) if name in names_in(loop.target, ast.Store):
                if not _reads([n for n in inside if getattr(n, "lineno", 0) > part.lineno], name):
                    yield part, "loop variable"
