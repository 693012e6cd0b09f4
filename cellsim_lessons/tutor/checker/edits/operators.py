"""Edits of comparisons, operators and parentheses."""

import ast
from collections.abc import Iterator
from itertools import combinations

from .scope import NUMBERS, Proposal, Scope, Site
from .tree import SURE

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.MatMult: "@"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.And: "and", ast.Or: "or", ast.Not: "not"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"},
}
# What each operator is written for, the likeliest first.
MEANT = {
    symbol: others.split(",")
    for symbol, others in {
        **{"<": "<=,>,>=,==,!=", "<=": "<,>=,>,==", ">": ">=,<,<=,==,!=", ">=": ">,<=,<,=="},
        **{"==": "!=,>=,<=,>,<,in,is", "!=": "==,<,>,<=,not in,is not", "in": "not in,=="},
        **{"not in": "in,!=", "is": "==,is not", "is not": "!=,is"},
        **{"+": "-,*,|", "-": "+,*", "*": "+,/,//,&", "/": "//,*,%", "//": "/,%,*", "%": "//,/"},
        **{"**": "*", "&": "|", "|": "&", "^": "|", "and": "or,&", "or": "and,|"},
    }.items()
}


def operators(site: Site, scope: Scope) -> Iterator[Proposal]:
    text = scope.text
    match site.node:
        case ast.Compare(left, ops, rest):
            words = [text(left)]
            for op, operand in zip(ops, rest, strict=True):
                words += [SYMBOLS[type(op)], text(operand)]
            for k in range(1, len(words), 2):
                for rank, other in enumerate(MEANT[words[k]]):
                    new = " ".join([*words[:k], other, *words[k + 1 :]])
                    yield "comparison", (1, 1.35, 1.35, 1.8)[min(rank, 3)], new
            if len(ops) == 1 and words[1] in ("in", "not in"):
                yield "order", 2, " ".join(words[::-1])
            if len(ops) == 1 and words[1] in ("==", "!="):  # `!= VIDE` for `== couleur`
                for name in scope.holding([*scope.parameters, *scope.known], "int"):
                    yield "comparison", 2.2, f"{words[0]} {MEANT[words[1]][0]} {name}"
            if len(ops) == 2:
                yield "extra", 2.5, " ".join(words[:3])
                yield "extra", 2.5, " ".join(words[2:])
            elif not site.is_test or scope.may_be(left, "bool"):
                yield "extra", 2.5, words[0]
        case ast.BinOp(left, op, right):
            a, symbol, b = text(left), SYMBOLS[type(op)], text(right)
            if symbol in ("^", "*") and b in ("2", "0.5"):
                yield (
                    ("caret", SURE, f"{a} ** {b}")
                    if symbol == "^"
                    else ("operator", 1, f"{a}**{b}")
                )
            for rank, other in enumerate(MEANT.get(symbol, ())):
                if other not in "&|" or scope.may_be(left, "array", "set"):
                    yield "operator", 1.2 + rank * 0.3, f"{a} {other} {b}"
            if symbol not in "+*&|" or not scope.may_be(site.node, *NUMBERS):
                yield "order", 1.6, f"{b} {symbol} {a}"
            yield "extra", 1.1 if b == "1" else 1.9, a
            yield "extra", 2.1, b
            if symbol == "*" and isinstance(left, ast.List) and len(left.elts) == 1:
                yield "copy", 1, f"[list({text(left.elts[0])}) for _ in range({b})]"
        case ast.BoolOp(op, values):
            yield from _logic(SYMBOLS[type(op)], values, scope)
        case ast.UnaryOp(op, operand):
            yield "negation" if isinstance(op, ast.Not) else "operator", 1.3, text(operand)
            if isinstance(op, ast.Not):
                yield "operator", 1.8, f"~{text(operand)}"
                yield from (("comparison", 1.8, f"{text(operand)} is {v}") for v in (False, None))
        case ast.IfExp(test, body, orelse):
            yield "order", 1.5, f"{text(orelse)} if {text(test)} else {text(body)}"
    if not isinstance(site.node, ast.Compare | ast.UnaryOp | ast.Constant):
        if site.is_test or scope.types(site.node) == {"bool"}:
            # A variable is better mended where it is set.
            cost = 1.3 + isinstance(site.node, ast.BoolOp) + 0.4 * isinstance(site.node, ast.Name)
            yield "negation", cost, f"not {text(site.node)}"
        if site.is_test and not isinstance(site.node, ast.BoolOp):
            for rest_of_it in ("== '1'", "== 1", "== 'x'", ">= 0", "is not None", "is False"):
                if scope.may_be(site.node, "str") or "'" not in rest_of_it:
                    yield "half a test", 1.7, f"{text(site.node)} {rest_of_it}"


def _logic(symbol: str, values: list[ast.expr], scope: Scope) -> Iterator[Proposal]:
    texts, glue = [scope.text(value) for value in values], f" {symbol} "
    for rank, other in enumerate(MEANT[symbol]):
        if not rank or scope.may_be(values[0], "array", "set"):
            yield "logic", 1.1, f" {other} ".join(texts)
    for k, value in enumerate(values):
        before, after = texts[:k], texts[k + 1 :]
        yield "extra", 2.2, glue.join(before + after)
        if k and len(values) > 2:
            yield "logic", 1.8, f"{glue.join(before)} {MEANT[symbol][0]} {glue.join(texts[k:])}"
        # `n == 2 or 3` and `i and j >= 0` share one comparison between two values.
        for model in values:
            if isinstance(model, ast.Compare) and not isinstance(value, ast.Compare | ast.BoolOp):
                op, first = SYMBOLS[type(model.ops[0])], values.index(model) < k
                a, b = scope.text(model.left), scope.text(model.comparators[0])
                whole = f"{a} {op} {texts[k]}" if first else f"{texts[k]} {op} {b}"
                fixed = isinstance(value, ast.Constant) or texts[k].isupper()
                cost = SURE if first and fixed else 1.2
                yield "half a test", cost, glue.join([*before, whole, *after])
    for i, j in combinations(range(len(texts)), 2):
        yield "order", 1.8, glue.join([*texts[:i], texts[j], *texts[i:j], *texts[j + 1 :]])


def parentheses(site: Site, scope: Scope) -> Iterator[Proposal]:
    """The same operands and operators in the same order, grouped otherwise."""
    for new in _regrouped(site.node, scope):
        yield "parentheses", 1.1, new


def _regrouped(node: ast.expr, scope: Scope) -> Iterator[str]:
    text = scope.text
    if row := _row(node, scope):
        for k in (0, 2):
            if inner := _row(row[1][k // 2], scope):
                flat = [*row[0][:k], *inner[0], *row[0][k + 1 :]]
                yield "({} {} {}) {} {}".format(*flat) if k else "{} {} ({} {} {})".format(*flat)
    match node:
        case ast.Compare() if any(isinstance(n, ast.BitAnd | ast.BitOr) for n in ast.walk(node)):
            yield "({})".format(ast.unparse(node).replace(" & ", ") & (").replace(" | ", ") | ("))
        case ast.BoolOp(op, [ast.UnaryOp(ast.Not(), first), *rest]):
            yield "not ({})".format(f" {SYMBOLS[type(op)]} ".join(map(text, [first, *rest])))
        case ast.BinOp(left, op, right):
            tail = f"{SYMBOLS[type(op)]} {text(right)}"
            match left:
                case ast.Subscript(value, index) if not isinstance(index, ast.Slice | ast.Tuple):
                    yield f"{text(value)}[{text(index)} {tail}]"
                case ast.Call(function, [first, *rest], []):
                    inside = ", ".join([f"{text(first)} {tail}", *map(text, rest)])
                    yield f"{text(function)}({inside})"
        case ast.List([ast.BinOp(left, op, right)]):
            yield f"[{text(left)}] {SYMBOLS[type(op)]} {text(right)}"
        case ast.Subscript(value, ast.BinOp(left, op, right)):
            yield f"{text(value)}[{text(left)}] {SYMBOLS[type(op)]} {text(right)}"
        case ast.Call(function, [ast.BinOp(left, op, right)], []):
            yield f"{text(function)}({text(left)}) {SYMBOLS[type(op)]} {text(right)}"
        case ast.Call(outer, [ast.Call(inner_function, inside_arguments, []), *rest], []):
            f, g, given = text(outer), text(inner_function), [*map(text, inside_arguments)]
            if rest:
                yield f"{f}({g}({', '.join([*given, *map(text, rest)])}))"
            elif given:
                yield f"{g}({', '.join(f'{f}({each})' for each in given)})"
                yield f"{f}({g}({given[0]}), {', '.join(given[1:])})"


def _row(node: ast.expr, scope: Scope) -> tuple[list[str], list[ast.expr]] | None:
    """The words of `a + b`, and its two operands."""
    op: ast.AST
    match node:
        case ast.BinOp(a, op, b) | ast.BoolOp(op, [a, b]) | ast.Compare(a, [op], [b]):
            return [scope.text(a), SYMBOLS[type(op)], scope.text(b)], [a, b]
    return None
