"""Edits of a value: another name, another constant, or one more term in a formula."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product

from .scope import NUMBERS, Proposal, Scope, Site

# The fields in which an expression is an index, a bound of a slice, an item or an argument.
_INNER_FIELDS = ("slice", "lower", "upper", "elts", "elt", "args")
_MISTYPED = {"0": "1o", "1": "0", "O": "0", "o": "0", "/n": "\n", "-": "_"}


def names(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Puts a variable, or a short expression, in place of this value."""
    if site.field == "func" or site.is_discarded:
        return
    if isinstance(site.node, ast.Name | ast.Constant | ast.Subscript | ast.Call | ast.BinOp):
        yield from _other_names(site, scope)
    if isinstance(site.node, ast.Name | ast.Constant | ast.Subscript | ast.Call):
        yield from _other_expressions(site, scope)
    if isinstance(site.node, ast.Tuple):
        others = (text for text, node in scope.firsts.items() if isinstance(node, ast.Tuple))
        yield from (("value", 1.9, text) for text in others)
    if isinstance(site.node, ast.Name) and site.field != "slice":
        yield from _item_for_index(site, scope)


def _is_undefined(site: Site, scope: Scope) -> bool:
    return isinstance(site.node, ast.Name) and site.node.id not in (*site.names, *scope.known)


def _other_names(site: Site, scope: Scope) -> Iterator[Proposal]:
    kind = "name" if isinstance(site.node, ast.Name) else "value"
    types = set(scope.types(site.node))
    if types & {*NUMBERS}:
        types |= {*NUMBERS}
    # In these places, a local variable is tried even if its type is not that of the old value.
    any_type = site.field == "value" or site.node.lineno == scope.survey.crash
    for name in (*site.names, *(n for n in scope.known if n not in scope.functions)):
        fits = not types or scope.may_be(name, *types)
        if fits or (any_type and name in scope.locals):
            yield kind, _cost_of_name(name, fits, site, scope), name


def _cost_of_name(name: str, fits: bool, site: Site, scope: Scope) -> float:
    """The cost of writing `name` at `site`. `fits` says that its type suits the place."""
    cost = 1.5 if isinstance(site.node, ast.Name) else 2.1
    discount = 0.0
    if not fits:
        cost += 0.7
    if name not in scope.locals:
        cost += 0.6
    elif name not in scope.read:  # the pupil set this variable, and so meant to use it somewhere
        discount += 0.6 + site.node.lineno / 10_000  # rather on a later line, which was pasted
    if _is_undefined(site, scope):
        discount += 0.5
    cost -= discount
    if isinstance(site.node, ast.BinOp):
        cost += 0.5
    return cost


def _other_expressions(site: Site, scope: Scope) -> Iterator[Proposal]:
    old, old_types = scope.text(site.node), scope.types(site.node)
    undefined = _is_undefined(site, scope)
    for new, types in scope.values(site.names).items():
        if types & old_types or (undefined and types):
            resembles = old in new or new[:4] == old[:4]
            yield "value", 1.9 if resembles else 3, new


def _item_for_index(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Under `for i in range(len(items))`, writes `items[i]` in place of `i`."""
    node = site.node
    for loop in site.loops:
        match loop:
            case ast.For(ast.Name(node.id), ast.Call(args=[ast.Call(ast.Name("len"), [items])])):
                yield "index", 1.2, f"{scope.text(items)}[{node.id}]"


def constants(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Changes a constant, puts one in place of a value, or adds one to an integer."""
    yield from _other_literals(site, scope)
    if isinstance(site.parent, ast.Return):
        yield from (("value", 1.8, new) for new in scope.survey.answers)
    computed = isinstance(site.node, ast.Name | ast.Call | ast.Subscript | ast.BinOp)
    if computed and scope.may_be(site.node, "int") and site.field != "func":
        yield from _off_by_one(site, scope)


def _other_literals(site: Site, scope: Scope) -> Iterator[Proposal]:
    match site.node:
        case ast.Constant(bool() | None):
            yield from (("value", 1.5, new) for new in ("True", "False", "None", "0", "[]"))
        case ast.Constant(int(n)):
            yield from _integers(n, site)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(n))):
            yield from _integers(-n, site)
        case ast.Constant(float(x)):
            yield from (("number", 2, str(new)) for new in (0, 1, 0.5, 2, 1 - x))
        case ast.Constant(str(word)):
            yield from _words(word, site, scope)
        case ast.Dict([]) | ast.List([]) | ast.Tuple([]) | ast.Call(ast.Name("set"), []):
            yield from (("value", 1.6, new) for new in ("set()", "[]", "{}", "''", "0"))


def _integers(n: int, site: Site) -> Iterator[Proposal]:
    if isinstance(site.parent, ast.UnaryOp):  # `-1` is edited as a whole, with its sign
        return
    yield "number", 1.2, str(n + 1)
    yield "number", 1.7 if n == 0 and site.field == "slice" else 1.2, str(n - 1)
    yield "number", 1.9, str(-n)
    yield "text or number", 1.3, repr(str(n))


def _words(word: str, site: Site, scope: Scope) -> Iterator[Proposal]:
    if word.isdecimal():
        yield "text or number", 1.3, str(int(word))
    if word in (*site.names, *scope.known, "True", "False", "None"):
        yield from (("quotes", 1, new) for new in (word, f"str({word})"))
    own = [s.node.value for s in scope.sites if isinstance(s.node, ast.Constant)]
    others = [w for w in dict.fromkeys([*scope.survey.words, *own]) if isinstance(w, str)]
    close = get_close_matches(word.lower(), [w for w in others if w != word], 1)
    for other in (*close, word.lower(), word.strip(), *_MISTYPED.get(word, "")):
        yield "text", 1.3, repr(other)


def _off_by_one(site: Site, scope: Scope) -> Iterator[Proposal]:
    old = scope.text(site.node)
    # "ran" starts `range`, `randint` and `randrange`, whose arguments are bounds too.
    is_bound = site.field in ("slice", "lower", "upper") or _called(site).startswith("ran")
    inside = isinstance(site.parent, ast.BinOp | ast.Subscript | ast.Attribute | ast.Expr)
    if is_bound or not inside:
        cost = 1.4 if is_bound else 2.2
        yield from (("off by one", cost, f"{old} {sign} 1") for sign in "+-")


def _called(site: Site) -> str:
    """The name of the function that `site` is an argument of, or an empty text."""
    function = getattr(site.parent, "func", None)
    return str(getattr(function, "id", getattr(function, "attr", "")))


def formulas(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Adds a term or a factor to this value."""
    if isinstance(site.node, ast.Constant) or site.is_discarded:
        return
    old, types = scope.text(site.node), scope.types(site.node)
    if types & {*NUMBERS}:
        yield from (("formula", 2.3, f"{old} ** {power}") for power in (2, 0.5))
        yield from _missing_term(site, scope)
    elif "str" in types:
        if _is_whole(site):
            yield "formula", 2.8, f"{old} + '\\n'"
    elif types and (_is_whole(site) or site.field == "iter"):
        yield from _missing_members(site, scope)


def _is_whole(site: Site) -> bool:
    """Whether this expression is all that a statement assigns or returns."""
    return site.field == "value" and isinstance(site.parent, ast.stmt)


def _missing_term(site: Site, scope: Scope) -> Iterator[Proposal]:
    whole, inner = _is_whole(site), site.field in _INNER_FIELDS
    if not (whole or inner or isinstance(site.parent, ast.BinOp)):
        return
    variables = scope.holding(site.names, *NUMBERS)
    values = [term for term, types in scope.values(site.names).items() if "int" in types]
    for term, op in product([*variables, *values], "/-+*%"):
        new = f"{scope.text(site.node)} {op} {term}"
        if term in variables and term not in scope.read:  # the pupil meant to use it somewhere
            yield "formula", 2 if whole else 2.5, new
        elif _is_usual(site, op, term, scope):
            yield "formula", 2.5, new


def _is_usual(site: Site, op: str, term: str, scope: Scope) -> bool:
    """Whether `op term` is one of the three terms that pupils often forget."""
    if op == "/":  # dividing a total, to return a share
        return any(isinstance(node, ast.Return) for node in site.above[:2])
    if op == "*":  # multiplying a block's number by its size, to get an index
        indexed = any(isinstance(node, ast.Subscript) for node in site.above[:2])
        return indexed and isinstance(site.node, ast.Name) and term in scope.parameters
    return op == "-" and term.endswith("[i][j]")  # taking the centre out of a sum of neighbours


def _missing_members(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Takes a set or an array out of a collection, or adds a cell to it."""
    old = scope.text(site.node)
    for name in scope.holding(site.names, "array", "set"):
        yield "formula", 2.8, f"{old} - {name}"
    if "cells" in scope.types(site.node):
        for a, b in scope.pairs(site.names):
            yield "formula", 2.6, f"{old} + [({a}, {b})]"
