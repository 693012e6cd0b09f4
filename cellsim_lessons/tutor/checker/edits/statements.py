"""Edits that rewrite a statement where it stands, or remove it."""

import ast
from collections.abc import Iterator

from .operators import MEANT, SYMBOLS
from .scope import Scope, Site, names_in
from .tree import SURE, Block, Change, Edit, after, like, one_line_edit

_Rewrite = tuple[str, float, Block]  # the kind, the cost, and what replaces the statement


def returns(block: list[ast.stmt]) -> bool:
    """Whether a `return` ends this block whatever happens."""
    match block:
        case [*_, ast.If(body=then, orelse=otherwise)]:
            return returns(then) and returns(otherwise)
    return bool(block) and isinstance(block[-1], ast.Return)


def always_returns(loop: ast.For | ast.While) -> bool:
    """Whether the loop does some work, then always returns during its first turn."""
    leaves = any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(loop))
    return returns(loop.body) and not leaves and not isinstance(loop.body[0], ast.Return)


def rewrites(site: Site, scope: Scope) -> Iterator[Edit]:
    line = site.node.lineno
    yield one_line_edit("extra statement", 2.1, line, Change(site.path, []))
    for rule in (_control_flow, _assignment, _augmented_assignment, _bare_expression):
        for kind, cost, new in rule(site, scope):
            yield one_line_edit(kind, cost, line, Change(site.path, new))


def _control_flow(site: Site, scope: Scope) -> Iterator[_Rewrite]:
    """Repeats a test, exchanges two nested loops, or changes how a turn ends."""
    node = site.node
    match node:
        case ast.If(test, body, []):
            yield "if or while", 1.6, [ast.copy_location(ast.While(test, body, []), node)]
        case ast.For(body=[*_, ast.For() as inner, _] | [*_, ast.For() as inner]):
            body = [like(node, body=inner.body) if s is inner else s for s in node.body]
            yield "loops", 1.8, [like(inner, body=body)]
        case ast.Return() | ast.Break() | ast.Continue() | ast.Pass() if site.loops:
            yield from (("leaves", 1.7, [word]) for word in ("break", "continue"))


def _assignment(site: Site, scope: Scope) -> Iterator[_Rewrite]:
    node, text = site.node, scope.text
    if not isinstance(node, ast.Assign) or len(node.targets) > 1:
        return
    target, value = node.targets[0], node.value
    name = text(target)
    if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd):  # `total =+ 1`
        yield "plus", SURE, [f"{name} += {text(value.operand)}"]
    elif not isinstance(target, ast.Tuple):
        yield "overwrites", 1.4 if site.loops else 2.4, [f"{name} += {text(value)}"]
    if isinstance(value, ast.Call) and scope.may_be(value, "NoneType"):
        yield "keeps None", 1, [text(value)]
    if isinstance(target, ast.Name) and name not in scope.read:  # misspelt, as nothing reads it
        for other in names_in(value):
            yield "name", 1.2, [f"{other} = {text(value)}"]
    if isinstance(target, ast.Subscript):
        yield "absent item", 1.8, [f"{text(target.value)}.append({text(value)})"]
    elif site.loops and scope.types(target) & {"list", "grid", "cells"}:
        yield "overwrites", 1.8, [f"{name}.append({text(value)})"]


def _augmented_assignment(site: Site, scope: Scope) -> Iterator[_Rewrite]:
    node, text = site.node, scope.text
    if not isinstance(node, ast.AugAssign):
        return
    target = node.target
    name, symbol, value = text(target), SYMBOLS[type(node.op)], text(node.value)
    for other in ("", *MEANT.get(symbol, ())):
        yield "operator", 1.6, [f"{name} {other}= {value}"]
    yield "function", 1.7, [f"{name}.append({value})"]
    if isinstance(target, ast.Subscript) and scope.may_be(target.value, "dict"):
        old = f"{text(target.value)}.get({text(target.slice)}, 0)"
        yield "absent key", 1.3, [f"{name} = {old} {symbol} {value}"]


def _bare_expression(site: Site, scope: Scope) -> Iterator[_Rewrite]:
    """Rewrites an expression that is alone on its line, so that its value is not lost."""
    text = scope.text
    match site.node:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield "equals", SURE, [f"{text(target)} = {text(value)}"]
        case ast.Expr(ast.Call(args=[*_, value]) as call) if scope.prints(call):
            yield "no return", 1.2, [f"return {text(value)}"]
        case ast.Expr(value):
            if isinstance(value, ast.BinOp) or scope.types(value) != {"NoneType"}:
                yield from _kept_result(value, site, scope)


def _kept_result(value: ast.expr, site: Site, scope: Scope) -> Iterator[_Rewrite]:
    """Returns `value`, or stores it in a variable or in a cell."""
    result, operands = scope.text(value), names_in(value)
    yield "no return", 1.1, [f"return {result}"]
    for name in site.names:
        if name in operands:
            # `total + 1` alone on its line does nothing at all.
            yield "lost", SURE if isinstance(value, ast.BinOp) else 1.1, [f"{name} = {result}"]
    for cell in scope.grid_cells(site.names):
        yield "lost", 1.6, [f"{cell} = {result}"]


def else_branches(site: Site, scope: Scope) -> Iterator[Edit]:
    """Takes the `else` or `elif` away from an `if`, or makes one of the next statement."""
    if not isinstance(site.node, ast.If):
        return
    if site.node.orelse:
        yield from _detached_else(site)
        yield from _separate_tests(site)
    elif not site.is_last:
        following = site.rest[1]
        joined = Change(site.path, [like(site.node, orelse=[following])], 2)
        kind = "elif" if isinstance(following, ast.If) else "else"
        yield one_line_edit(kind, 1.5, following.lineno, joined)


def _separate_tests(site: Site) -> Iterator[Edit]:
    """Makes an `if` of every `elif` in a long chain."""
    chain = [site.node]
    while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
        chain.append(chain[-1].orelse[0])
    if len(chain) > 2 and not chain[-1].orelse and site.field != "orelse":
        tests = [like(test, orelse=[]) for test in chain]
        yield one_line_edit("elif", 1.1, chain[1].lineno, Change(site.path, tests))


def _detached_else(site: Site) -> Iterator[Edit]:
    path, branch = site.path, site.node.orelse
    first, line = branch[0], branch[0].lineno
    cut = Change((*path, "orelse", 0), [], len(branch))
    kind = "elif" if isinstance(first, ast.If) else "indentation"
    yield one_line_edit(kind, 1.1, line, cut, Change(after(path), branch, 0))
    if isinstance(first, ast.Return) and site.loops:
        # The `return` goes after the outermost loop. Each level takes two steps of a path.
        loop = path[: 2 * (len(site.above) - 1 - site.above.index(site.loops[-1]))]
        cost = SURE if always_returns(site.loops[0]) else 1.4
        yield one_line_edit("early return", cost, line, cut, Change(after(loop), branch, 0))
    yield one_line_edit("extra statement", 1.9, line, cut)
