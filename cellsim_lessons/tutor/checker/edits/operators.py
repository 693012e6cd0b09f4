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
# For each operator, those that the pupil may have meant instead, the likeliest first.
MEANT = {
    "<": ["<=", ">", ">=", "==", "!="],
    "<=": ["<", ">=", ">", "=="],
    ">": [">=", "<", "<=", "==", "!="],
    ">=": [">", "<=", "<", "=="],
    "==": ["!=", ">=", "<=", ">", "<", "in", "is"],
    "!=": ["==", "<", ">", "<=", "not in", "is not"],
    "in": ["not in", "=="],
    "not in": ["in", "!="],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
    "+": ["-", "*", "|"],
    "-": ["+", "*"],
    "*": ["+", "/", "//", "&"],
    "/": ["//", "*", "%"],
    "//": ["/", "%", "*"],
    "%": ["//", "/"],
    "**": ["*"],
    "&": ["|"],
    "|": ["&"],
    "^": ["|"],
    "and": ["or", "&"],
    "or": ["and", "|"],
}
_COMPARISON_COSTS = (1, 1.35, 1.35, 1.8)  # by rank in MEANT; later ranks cost as much as the last


def operators(site: Site, scope: Scope) -> Iterator[Proposal]:
    text = scope.text
    match site.node:
        case ast.Compare():
            yield from _comparison(site, scope)
        case ast.BinOp():
            yield from _arithmetic(site.node, scope)
        case ast.BoolOp(op, values):
            yield from _logic(SYMBOLS[type(op)], values, scope)
        case ast.UnaryOp(ast.Not(), operand):
            yield "negation", 1.3, text(operand)
            yield from (("comparison", 1.8, f"{text(operand)} is {v}") for v in (False, None))
        case ast.UnaryOp(_, operand):
            yield "operator", 1.3, text(operand)
        case ast.IfExp(test, body, orelse):
            yield "order", 1.5, f"{text(orelse)} if {text(test)} else {text(body)}"
    if not isinstance(site.node, ast.Compare | ast.UnaryOp | ast.Constant):
        yield from _missing_not(site, scope)


def _comparison(site: Site, scope: Scope) -> Iterator[Proposal]:
    left, ops = site.node.left, site.node.ops
    words = [scope.text(left)]  # operands and symbols in turn: ["0", "<=", "i", "<", "n"]
    for op, operand in zip(ops, site.node.comparators, strict=True):
        words += [SYMBOLS[type(op)], scope.text(operand)]
    for k in range(1, len(words), 2):
        for rank, other in enumerate(MEANT[words[k]]):
            new = " ".join([*words[:k], other, *words[k + 1 :]])
            # A wider test often lets a case through that another line should have taken.
            widens = words[k] == "==" and other in ("<=", ">=")
            yield "comparison", 2 if widens else _COMPARISON_COSTS[min(rank, 3)], new
    if words[1:-1] in (["in"], ["not in"]):
        yield "order", 2, " ".join(words[::-1])


def _arithmetic(node: ast.BinOp, scope: Scope) -> Iterator[Proposal]:
    a, symbol, b = scope.text(node.left), SYMBOLS[type(node.op)], scope.text(node.right)
    match symbol, b:  # a square or a square root was meant
        case "^", "2" | "0.5":
            yield "caret", SURE, f"{a} ** {b}"
        case "*", "2" | "0.5":
            yield "operator", 1, f"{a}**{b}"
    for rank, other in enumerate(MEANT.get(symbol, ())):
        if other not in ("&", "|") or scope.may_be(node.left, "array", "set"):
            yield "operator", 1.2 + rank * 0.3, f"{a} {other} {b}"
    commutes = symbol in ("+", "*", "&", "|") and scope.may_be(node, *NUMBERS)
    if not commutes:
        yield "order", 1.6, f"{b} {symbol} {a}"
    yield "extra", 1.1 if b == "1" else 1.9, a
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult()):  # `[row] * n` repeats one and the same row
            yield "copy", 1, f"[list({scope.text(row)}) for _ in range({b})]"


def _logic(symbol: str, values: list[ast.expr], scope: Scope) -> Iterator[Proposal]:
    texts, glue = [scope.text(value) for value in values], f" {symbol} "
    opposite, bitwise = MEANT[symbol]
    yield "logic", 1.1, f" {opposite} ".join(texts)
    if scope.may_be(values[0], "array", "set"):
        yield "logic", 1.1, f" {bitwise} ".join(texts)
    for k in range(len(values)):
        before, after = texts[:k], texts[k + 1 :]
        yield "extra", 2.2, glue.join(before + after)
        if before and len(values) > 2:
            yield "logic", 1.8, f"{glue.join(before)} {opposite} {glue.join(texts[k:])}"
        for cost, comparison in _borrowed_comparisons(values, k, scope):
            yield "half a test", cost, glue.join([*before, comparison, *after])
    for i, j in combinations(range(len(texts)), 2):
        yield "order", 1.8, glue.join([*texts[:i], texts[j], *texts[i:j], *texts[j + 1 :]])


def _borrowed_comparisons(
    values: list[ast.expr], k: int, scope: Scope
) -> Iterator[tuple[float, str]]:
    """Completes the bare `values[k]` from a neighbour: the 3 of `n == 2 or 3` becomes `n == 3`."""
    if isinstance(values[k], ast.Compare | ast.BoolOp):
        return
    bare = scope.text(values[k])
    is_constant = isinstance(values[k], ast.Constant) or bare.isupper()
    for rank, model in enumerate(values):
        if not isinstance(model, ast.Compare):
            continue
        symbol = SYMBOLS[type(model.ops[0])]
        if rank < k:
            yield SURE if is_constant else 1.2, f"{scope.text(model.left)} {symbol} {bare}"
        else:  # as in `i and j >= 0`
            yield 1.2, f"{bare} {symbol} {scope.text(model.comparators[0])}"


def _missing_not(site: Site, scope: Scope) -> Iterator[Proposal]:
    if site.is_test or scope.types(site.node) == {"bool"}:
        cost = 1.3
        if isinstance(site.node, ast.BoolOp):
            cost += 1
        elif isinstance(site.node, ast.Name):  # a variable is better mended where it is set
            cost += 0.4
        yield "negation", cost, f"not {scope.text(site.node)}"


def parentheses(site: Site, scope: Scope) -> Iterator[Proposal]:
    """The same operands and operators in the same order, grouped otherwise."""
    for rule in (_regrouped_operators, _moved_brackets):
        for new in rule(site.node, scope):
            yield "parentheses", 1.1, new


def _regrouped_operators(node: ast.expr, scope: Scope) -> Iterator[str]:
    """Changes which operator applies first: `(a + b) * c` becomes `a + (b * c)`."""
    text = scope.text
    if outer := _binary(node):
        left, symbol, right = outer
        if inner := _binary(left):
            a, inner_symbol, b = inner
            yield f"{text(a)} {inner_symbol} ({text(b)} {symbol} {text(right)})"
        if inner := _binary(right):
            a, inner_symbol, b = inner
            yield f"({text(left)} {symbol} {text(a)}) {inner_symbol} {text(b)}"
    match node:
        case ast.Compare() if any(isinstance(n, ast.BitAnd | ast.BitOr) for n in ast.walk(node)):
            yield "({})".format(ast.unparse(node).replace(" & ", ") & (").replace(" | ", ") | ("))
        case ast.BoolOp(op, [ast.UnaryOp(ast.Not(), first), *rest]):
            yield "not ({})".format(f" {SYMBOLS[type(op)]} ".join(map(text, [first, *rest])))


def _moved_brackets(node: ast.expr, scope: Scope) -> Iterator[str]:
    """Closes a call, an index or a list earlier or later: `f(a) + b` becomes `f(a + b)`."""
    text = scope.text
    match node:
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


def _binary(node: ast.expr) -> tuple[ast.expr, str, ast.expr] | None:
    """The left operand, the symbol and the right operand, if `node` has exactly two operands."""
    op: ast.AST
    match node:
        case ast.BinOp(a, op, b) | ast.BoolOp(op, [a, b]) | ast.Compare(a, [op], [b]):
            return a, SYMBOLS[type(op)], b
    return None
