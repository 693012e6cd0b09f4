"""Edits of whole statements: their indentation and order, and one too many or too few."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from .operators import MEANT, SYMBOLS
from .scope import CONTAINERS, Scope, Site, names_in
from .tree import SURE, Block, Change, Edit, Path, like
from .values import tests

_LOOPS = (ast.For, ast.While)
_BLOCKS = (*_LOOPS, ast.If)


def _edit(kind: str, cost: float, line: int, *changes: Change) -> Edit:
    return Edit(kind, cost, (line,), changes)


def _after(path: Path) -> Path:
    return (*path[:-1], path[-1] + 1)


def _cells(site: Site, scope: Scope) -> list[str]:
    grids = scope.holding(site.names, "grid")
    return [f"{grid}[{a}][{b}]" for grid, (a, b) in product(grids, scope.pairs(site.names))]


def _ends(node: Any, path: Path) -> Iterator[tuple[int, Path]]:
    """Where a statement lands when it is indented under `node`, and by how many levels."""
    if isinstance(node, _BLOCKS):
        field = "orelse" if node.orelse else "body"
        block = getattr(node, field)
        yield 1, (*path, field, len(block))
        for depth, end in _ends(block[-1], (*path, field, len(block) - 1)):
            yield depth + 1, end


def moves(site: Site, scope: Scope) -> Iterator[Edit]:
    node, path, line = site.node, site.path, site.node.lineno
    block, k = getattr(site.parent, site.field), path[-1]
    if site.field == "orelse" and block == [node] and isinstance(node, ast.If):
        return  # an `elif`
    outer, rest = path, block[k:]
    for depth, owner in enumerate(site.above[:-1]):
        outer = outer[:-2]
        cost = 1.1 + 0.2 * depth + 0.4 * (len(rest) > 1)
        if isinstance(owner, _LOOPS) and always_returns(owner) and isinstance(node, ast.Return):
            kind, cost = "early return", SURE if not depth and len(rest) == 1 else 1
        else:
            kind = "indentation"
        yield _edit(kind, cost, line, Change(path, [], len(rest)), Change(_after(outer), rest, 0))
    if k:
        for (depth, end), count in product(_ends(block[k - 1], (*path[:-1], k - 1)), (1, 2, 3)):
            if count <= len(rest):
                moved = Change(path, [], count), Change(end, rest[:count], 0)
                yield _edit("indentation", 0.8 + 0.2 * depth + 0.2 * count, line, *moved)
    starts = isinstance(node, ast.Assign) and not scope.locals.intersection(names_in(node.value))
    empties = isinstance(site.parent, ast.If) and len(block) == 1  # the test would serve nothing
    for other in scope.sites:
        if not isinstance(other.node, ast.stmt) or other.path[: len(path)] == path:
            continue
        last = other.node is getattr(other.parent, other.field)[-1]
        first = other.path[-1] == 0 and isinstance(other.parent, _LOOPS)
        around = other.path == path[: len(other.path)]
        for place in [other.path, _after(other.path)][: 1 + last]:
            near = place[:-1] == path[:-1] and place[-1] in (k - 1, k + 2)
            likely = near or ((first or around) and place == other.path)
            if place not in (path, _after(path)) and (likely or not isinstance(node, _BLOCKS)):
                cost = 2.8 - 1.2 * likely - 0.3 * starts + 1.2 * empties
                yield _edit("place", cost, line, Change(path, []), Change(place, [node], 0))
        if isinstance(node, ast.Assign) and last and other.loops and other.node.lineno > line:
            again = Change(_after(other.path), [scope.text(node)], 0)
            yield _edit("update", 2.6 - starts * 0.5, other.node.end_lineno or line, again)
    if isinstance(node, ast.Assign) and len(rest) > 1 and isinstance(rest[1], ast.Assign):
        a, b, x, y = map(
            scope.text, (node.targets[0], rest[1].targets[0], node.value, rest[1].value)
        )
        yield _edit("at once", 1.7, line, Change(path, [f"{a}, {b} = {x}, {y}"], 2))
        yield _edit("order", 1.55, line, Change(path, [f"{a} = {y}", f"{b} = {x}"], 2))
    if site.loops and k and isinstance(loop := site.parent, ast.For):
        second = like(loop, body=rest)
        split = Change(path, [], len(rest)), Change(_after(path[:-2]), [second], 0)
        yield _edit("too soon", 2.6, line, *split)


def returns(block: list[ast.stmt]) -> bool:
    """Whether a `return` ends this block whatever happens."""
    match block:
        case [*_, ast.If(body=then, orelse=otherwise)]:
            return returns(then) and returns(otherwise)
    return bool(block) and isinstance(block[-1], ast.Return)


def always_returns(loop: ast.For | ast.While) -> bool:
    leaves = any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(loop))
    return returns(loop.body) and not leaves and not isinstance(loop.body[0], ast.Return)


def rewrites(site: Site, scope: Scope) -> Iterator[Edit]:
    for kind, cost, new in _rewritten(site, scope):
        yield _edit(kind, cost, site.node.lineno, Change(site.path, new))
    node, path = site.node, site.path
    match node:
        case ast.If(orelse=[first, *_] as rest):
            cut = Change((*path, "orelse", 0), [], len(rest))
            kind = "elif" if isinstance(first, ast.If) else "indentation"
            yield _edit(kind, 1.1, first.lineno, cut, Change(_after(path), rest, 0))
            if isinstance(first, ast.Return) and site.loops:
                loop = path[: 2 * (len(site.above) - 1 - site.above.index(site.loops[-1]))]
                cost = SURE if always_returns(site.loops[0]) else 1.4
                yield _edit("early return", cost, first.lineno, cut, Change(_after(loop), rest, 0))
            yield _edit("extra statement", 1.9, first.lineno, cut)
            if isinstance(first, ast.If) and not first.orelse:
                yield _edit("elif", 2.2, first.lineno, Change(cut.path, first.body))
        case ast.If() if following := getattr(site.parent, site.field)[path[-1] + 1 :][:1]:
            joined = Change(path, [like(node, orelse=following)], 2)
            kind = "elif" if isinstance(following[0], ast.If) else "else"
            yield _edit(kind, 1.5, following[0].lineno, joined)


def _rewritten(site: Site, scope: Scope) -> Iterator[tuple[str, float, Block]]:
    node, text = site.node, scope.text
    yield "extra statement", 2.1, []
    match node:
        case ast.If(test, body, orelse):
            yield "extra", 2.3, body
            if not orelse:
                yield "if or while", 1.6, [ast.copy_location(ast.While(test, body, []), node)]
        case ast.For(body=[*_, ast.For() as inner, _] | [*_, ast.For() as inner]):
            body = [like(node, body=inner.body) if s is inner else s for s in node.body]
            yield "loops", 1.8, [like(inner, body=body)]
        case ast.While(test, body):
            yield "if or while", 2, [ast.copy_location(ast.If(test, body, []), node)]
        case ast.Assign([target], value):
            name = text(target)
            if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd):
                yield "plus", SURE, [f"{name} += {text(value.operand)}"]
            elif not isinstance(target, ast.Tuple):
                yield "overwrites", 1.4 if site.loops else 2.4, [f"{name} += {text(value)}"]
            if isinstance(value, ast.Call) and scope.may_be(value, "NoneType"):
                yield "keeps None", 1, [text(value)]
            if isinstance(target, ast.Subscript):
                yield "absent item", 1.8, [f"{text(target.value)}.append({text(value)})"]
            elif site.loops and scope.types(target) & {"list", "grid", "cells"}:
                yield "overwrites", 1.8, [f"{name}.append({text(value)})"]
            if isinstance(target, ast.Name):
                for other in site.names:
                    yield "name", 2.2, [f"{other} = {text(value)}"]
                yield from (
                    ("lost", 2.4, [f"{cell} = {text(value)}"]) for cell in _cells(site, scope)
                )
        case ast.AugAssign(target, op, value):
            name, symbol = text(target), SYMBOLS[type(op)]
            for other in ("", *MEANT.get(symbol, ())):
                yield "operator", 1.6, [f"{name} {other}= {text(value)}"]
            yield "copy", 1.8, [f"{name} = {name} {symbol} {text(value)}"]
            yield "function", 1.7, [f"{name}.append({text(value)})"]
            if isinstance(target, ast.Subscript) and scope.may_be(target.value, "dict"):
                old = f"{text(target.value)}.get({text(target.slice)}, 0)"
                yield "absent key", 1.3, [f"{name} = {old} {symbol} {text(value)}"]
            for other in site.names if isinstance(target, ast.Name) else ():
                yield "name", 1.7, [f"{other} {symbol}= {text(value)}"]
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield "equals", SURE, [f"{text(target)} = {text(value)}"]
        case ast.Expr(ast.Call(args=[*_, value])) if scope.prints(node.value):
            yield "no return", 1.2, [f"return {text(value)}"]
        case ast.Expr(value):
            idle = isinstance(value, ast.BinOp)
            if idle or scope.types(value) != {"NoneType"}:
                yield "no return", 1.1, [f"return {text(value)}"]
                for name in site.names:
                    own = name in names_in(value)
                    cost = (SURE if idle else 1.1) if own else 1.9
                    yield "lost", cost, [f"{name} = {text(value)}"]
                yield from (
                    ("lost", 1.6, [f"{cell} = {text(value)}"]) for cell in _cells(site, scope)
                )
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                for argument in value.args[:1]:
                    yield "function", 2, [f"{text(value.func.value)} += {text(argument)}"]
        case ast.Return() | ast.Break() | ast.Continue() | ast.Pass() if site.loops:
            yield from (("leaves", 1.7, [word]) for word in ("break", "continue"))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return) and site.path[2:]:
        for cost, test_text in tests(site, scope):
            yield "no test", cost + 0.3, [f"if {test_text}: {text(node)}"]


def additions(site: Site, scope: Scope) -> Iterator[Edit]:
    node, path, line = site.node, site.path, site.node.lineno
    answers, crash = scope.survey.answers, scope.survey.crash
    last = node is getattr(site.parent, site.field)[-1]
    after = [*site.names, *names_in(node, ast.Store)]

    def add(kind: str, cost: float, statement: str) -> Edit:
        return _edit(kind, cost, node.end_lineno, Change(_after(path), [statement], 0))

    if last and not isinstance(node, ast.Return):
        cost = 2.8 if path[2:] else 1.4
        yield from (
            add("no return", cost, f"return {v}") for v in dict.fromkeys([*after, *answers])
        )
    if last and site.loops:
        yield add("missing", 2.6, "break")
        for name in scope.holding(site.names, "int"):
            yield add("update", 1.8 if isinstance(site.parent, ast.While) else 2.8, f"{name} += 1")
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
        yield from (add("missing", 2.4, f"{cell} = 0") for cell in _cells(site, scope))
    if last or isinstance(node, _LOOPS):
        for group, name in product(scope.holding(after, "list", "grid", "cells"), after):
            yield add("missing", 2.6 if name not in scope.read else 3.4, f"{group}.append({name})")
    if "random" in scope.known and not site.loops:
        for name in scope.holding(site.names, "list"):
            yield _edit("missing", 2.4, line, Change(path, [f"random.shuffle({name})"], 0))
    if not path[2:]:
        # The exception's line is where the forgotten case is felt.
        here = line <= crash <= node.end_lineno
        # A guard that is there already is to be mended, not doubled.
        guards = [s.test for s in site.parent.body[: path[-1]] if isinstance(s, ast.If)]
        tested = {name for test in guards for name in names_in(test)}
        for name, value in product(site.names, answers):
            if scope.may_be(name, "int", *CONTAINERS) and (here or isinstance(node, ast.Return)):
                guard = Change(path, [f"if not {name}: return {value}"], 0)
                cost = (1.6 if here else 3) + 1.2 * (name in tested)
                yield _edit("special case", cost, crash if here else line, guard)
        # A variable that only some branches set may have no value either.
        always = [s for s in site.parent.body[: path[-1]] if not isinstance(s, _BLOCKS)]
        started = {*scope.parameters, *(n for s in always for n in names_in(s, ast.Store))}
        used = {*names_in(node), *names_in(node, ast.Store)} & scope.locals
        for name in sorted(used - started) if here else ():
            for value in ("0", "[]", "''"):
                yield _edit("no start", 2.3, crash, Change(("body", 0), [f"{name} = {value}"], 0))
