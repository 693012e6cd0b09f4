"""Edits of names, constants and indices, and what a condition leaves out."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, product

from .scope import COMPREHENSIONS, NUMBERS, SEQUENCES, Proposal, Scope, Site, names_in, parts

_BRACKETS = {ast.List: ("[", "]"), ast.Set: ("{", "}")}


def names(site: Site, scope: Scope) -> Iterator[Proposal]:
    node = site.node
    if site.field == "func" or isinstance(node, ast.Slice | ast.Starred):
        return
    old, types = scope.text(node), scope.types(node)
    is_name = isinstance(node, ast.Name)
    if not (is_name or isinstance(node, ast.Constant | ast.Subscript | ast.Call | ast.BinOp)):
        return
    unknown = is_name and old not in (*site.names, *scope.known)
    if site.field == "value" and isinstance(site.parent, ast.Expr):
        return
    for name in (*site.names, *(n for n in scope.known if n not in scope.functions)):
        fits = not types or scope.may_be(name, *types, *(NUMBERS if types & {*NUMBERS} else ()))
        local = name in scope.locals
        if not fits and not (
            local and (site.field == "value" or node.lineno == scope.survey.crash)
        ):
            continue
        cost = (1.5 if is_name else 2.1) + (not fits) * 0.7 + (not local) * 0.6
        # A variable that nothing reads was meant for somewhere.
        cost -= 0.6 * (local and name not in scope.read) + 0.5 * unknown
        yield "name" if is_name else "value", cost + isinstance(node, ast.BinOp) * 0.5, name
    if isinstance(node, ast.BinOp):
        return
    for value, its in scope.values(site.names).items():
        if its & types or (unknown and its):
            yield "value", 1.9 if old in value or value[:4] == old[:4] else 3, value
    for loop in site.loops if is_name and site.field != "slice" else ():
        match loop:  # the index, where the item was meant
            case ast.For(ast.Name(node.id), ast.Call(args=[ast.Call(ast.Name("len"), [items])])):
                yield "index", 1.2, f"{scope.text(items)}[{old}]"


def constants(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, old = site.node, scope.text(site.node)
    match node:
        case ast.Constant(bool() | None):
            yield from (("value", 1.5, new) for new in ("True", "False", "None", "0", "[]"))
        case ast.Constant(int(n)) | ast.UnaryOp(ast.USub(), ast.Constant(int(n))):
            n = n if isinstance(node, ast.Constant) else -n
            if isinstance(site.parent, ast.UnaryOp):
                return
            yield "number", 1.2, str(n + 1)
            yield "number", 1.7 if (n, site.field) == (0, "slice") else 1.2, str(n - 1)
            yield from (("number", 1.9, str(new)) for new in (0, 1, -n, n + 2, n - 2))
            yield "text or number", 1.3, repr(str(n))
            if site.field == "value":
                yield from (("value", 2, new) for new in ("None", "''", "[]"))
                yield from (("value", 2, f"float('{sign}inf')") for sign in "+-")
        case ast.Constant(float(x)):
            yield from (("number", 2, str(new)) for new in (0, 1, 0.5, 2, 1 - x))
        case ast.Constant(str(word)):
            yield from _words(word, site, scope)
        case ast.Dict([]) | ast.List([]) | ast.Tuple([]) | ast.Call(ast.Name("set"), []):
            yield from (("value", 1.6, new) for new in ("set()", "[]", "{}", "''", "0"))
    if isinstance(site.parent, ast.Return):
        yield from (("value", 1.8, new) for new in scope.survey.answers)
    if isinstance(site.parent, ast.Compare) and isinstance(node, ast.Constant | ast.List):
        yield from (("value", 2, new) for new in ("[]", "0", "None", "False"))
    counts = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp)
    if counts and scope.may_be(node, "int") and site.field != "func":
        bound = site.field in ("slice", "lower", "upper") or _called(site).startswith("ran")
        inside = isinstance(site.parent, ast.BinOp | ast.Subscript | ast.Attribute | ast.Expr)
        if bound or not inside:
            yield from (("off by one", 1.4 if bound else 2.2, f"{old} {s} 1") for s in "+-")
            yield from (("value", 2.8, new) for new in ("0", "1"))
        if bound:
            yield from (("formula", 2.6, new) for new in (f"max({old}, 0)", f"8 - {old}"))


def _words(word: str, site: Site, scope: Scope) -> Iterator[Proposal]:
    if word.isdecimal():
        yield "text or number", 1.3, str(int(word))
    if word in (*site.names, *scope.known, "True", "False", "None"):
        yield from (("quotes", 1, new) for new in (word, f"str({word})"))
    own = [s.node.value for s in scope.sites if isinstance(s.node, ast.Constant)]
    others = [w for w in dict.fromkeys([*scope.survey.words, *own]) if isinstance(w, str)]
    close = get_close_matches(word.lower(), [w for w in others if w != word], 1)
    for other in (*close, word.lower(), word.strip(), {"0": "1", "1": "0"}.get(word, word)):
        yield "text", 1.3, repr(other)
    for other in (*others, "", "\n", f" {word}", *(word + w for w in scope.survey.words[:6])):
        yield "text", 2.2, repr(other)


def _called(site: Site) -> str:
    function = getattr(site.parent, "func", None)
    return str(getattr(function, "id", getattr(function, "attr", "")))


def indices(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, text = site.node, scope.text
    match node:
        case ast.Subscript(ast.Subscript(grid, i), j):
            yield "order", 1.2, f"{text(grid)}[{text(j)}][{text(i)}]"
            if not isinstance(i, ast.Tuple) and not isinstance(j, ast.Tuple):
                yield "index", 1.5, f"{text(grid)}[{text(i)}, {text(j)}]"
            for a, b in scope.pairs(site.names):
                yield "names", 1.5, f"{text(grid)}[{a}][{b}]"
        case ast.Subscript(grid, ast.Tuple([i, j])):
            yield "index", 1.2, f"{text(grid)}[{text(i)}][{text(j)}]"
        case ast.Subscript(grid, cell) if "cell" in scope.types(cell):
            yield "index", 1.5, f"{text(grid)}[{text(cell)}[0]][{text(cell)}[1]]"
        case ast.Slice(lower, upper, None):
            low, high = (text(end) if end else "" for end in (lower, upper))
            yield "order", 2, f"{high}:{low}"
            yield from (("index", 2, f"{low}:{end}") for end in ("", -1, -2, -3))
            yield from (("index", 2, f"{start}:{high}") for start in ("", 1, 2))
            for other in scope.sites:
                if isinstance(other.node, ast.Slice):
                    # Of two equal slices, the later is the copy that was left unchanged.
                    yield "index", 1.7 - node.lineno / 1000, text(other.node)
            return
    if elements := [text(part) for part in parts(node)]:
        opening, closing = _BRACKETS.get(type(node), ("(", ",)"))
        if any(isinstance(part, ast.Slice) for part in parts(node)):
            opening = closing = ""
        for kind, cost, row in rows(elements, parts(node), site, scope):
            yield kind, cost, f"{opening}{', '.join(row)}{closing}"
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load) or site.field == "func":
        return
    old = text(node)
    if isinstance(node, ast.Subscript):
        yield "index", 1.8, text(node.value)
        if not isinstance(node.slice, ast.Slice | ast.Tuple):
            yield "index", 2.3, text(node.slice)
            if scope.may_be(node.value, "dict"):
                yield "absent key", 1.5, f"{text(node.value)}.get({text(node.slice)}, 0)"
            if scope.may_be(node.value, "function"):
                yield "index", 1.5, f"{text(node.value)}({text(node.slice)})"
        if isinstance(node.value, ast.Subscript):
            yield "index", 1.8, f"({text(node.value.slice)}, {text(node.slice)})"
    if scope.types(node) & {*SEQUENCES} and not isinstance(node, ast.Constant | ast.List):
        yield from (("index", 1.7 + (k != 0) * 0.3, f"{old}[{k}]") for k in (0, 1, -1))
        yield from (("index", 2.3, f"{old}[{k}]") for k in (":-1", "1:", "::-1"))
        for k in scope.holding(site.names, "int"):
            yield "index", 2.4, f"{old}[{k}]"
    if "grid" in scope.types(node) and site.field != "value":
        yield from (("index", 1.9, f"{old}[{a}][{b}]") for a, b in scope.pairs(site.names))
    if "other" in scope.types(node) and site.field != "value":
        yield from (("call", 1.7, f"{old}.{name}") for name in scope.survey.attributes)
    if "cell" in scope.types(node):
        for name in scope.holding(site.names, "grid"):
            yield "index", 2, f"{name}[{old}[0]][{old}[1]]"


def rows(
    texts: list[str], nodes: list[ast.expr], site: Site, scope: Scope
) -> Iterator[tuple[str, float, list[str]]]:
    """Edits of what commas separate: a tuple's items, or a call's arguments."""
    # The order of a loop's values only matters through a slip in its body.
    looped = site.field == "iter" and not isinstance(site.node, ast.Call)
    if len(texts) <= 6 and not looped:
        for i, j in combinations(range(len(texts)), 2):
            swapped = list(texts)
            swapped[i], swapped[j] = texts[j], texts[i]
            yield "order", 1.3 + (j > i + 1) * 0.3, swapped
    for k, node in enumerate(nodes):
        before, after = texts[:k], texts[k + 1 :]
        if len(texts) > 1:
            yield "extra", 2.2, before + after
        if after and scope.may_be(node, "int") and scope.may_be(nodes[k + 1], "int"):
            for pair in scope.pairs(site.names):
                yield "names", 1.5, [*before, *pair, *after[1:]]
    if (texts and all(text.isdecimal() for text in texts)) or texts[:1] == ["(-1)"]:
        yield from (("missing item", 2, [*texts, str(n)]) for n in range(-1, 10))


def conditions(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, old = site.node, scope.text(site.node)
    if site.field in ("test", "ifs") or (site.field == "value" and scope.types(node) == {"bool"}):
        for cost, test in tests(site, scope):
            yield "condition", cost, f"{test} and {old}"
            yield "condition", cost + 0.6, f"{old} or {test}"
    if isinstance(node, COMPREHENSIONS):
        own = [name for part in node.generators for name in names_in(part.target, ast.Store)]
        for cost, test in tests(site._replace(names=(*site.names, *own)), scope):
            yield "condition", cost + 0.1, f"{old[:-1]} if {test}{old[-1]}"
    if isinstance(node, ast.Compare) and "array" in scope.types(node):
        for array, n in product(scope.holding(site.names, "array"), range(4)):
            yield from (("condition", 2.6, f"{old} {op} ({array} == {n})") for op in "&|")


def tests(site: Site, scope: Scope) -> Iterator[tuple[float, str]]:
    """The conditions that a beginner forgets, among those that the variables allow."""
    names, pairs = site.names, scope.pairs(site.names)
    grids, whole = scope.holding(names, "grid"), scope.holding(names, "int")
    for a, b in pairs:
        for c, d in [("0", "0"), ("1", "1"), *pairs[:1]]:
            if a != c:
                yield 2.4 if c == "1" else 2, f"({a}, {b}) != ({c}, {d})"
        yield 2.6, f"{a} >= 0 and {b} >= 0"
        for grid in grids:
            yield from ((2.4, f"{grid}[{a}][{b}] {test}") for test in ("!= 0", "== 0", "== 1"))
            for name in scope.parameters:
                if name in whole:
                    yield 2.9, f"{grid}[{a}][{b}] == {name}"
            yield 2.6, f"0 <= {a} < len({grid}) and 0 <= {b} < len({grid}[0])"
    for name in names:
        yield from ((2.7, test) for test in (name, f"not {name}") if name not in grids)
    for name in whole:
        yield from ((2.9, f"{name} {test}") for test in (">= 0", "== 1", "== 2", "== 3"))
    cells = [*scope.holding(names, "cell", "grid"), *(f"({a}, {b})" for a, b in pairs)]
    for cell, group in product(cells, scope.holding(names, "set", "dict", "cells")):
        yield from ((2.6, f"{cell} {op} {group}") for op in ("in", "not in"))


def _is_usual(site: Site, op: str, term: str, scope: Scope) -> bool:
    """A total made a share, a block's number made an index, or the centre taken out of a sum."""
    if op == "/":
        return any(isinstance(node, ast.Return) for node in site.above[:2])
    if op == "*":
        indexed = any(isinstance(node, ast.Subscript) for node in site.above[:2])
        return indexed and isinstance(site.node, ast.Name) and term in scope.parameters
    return op == "-" and term.endswith("[i][j]")


def formulas(site: Site, scope: Scope) -> Iterator[Proposal]:
    """One more term or factor."""
    node, old = site.node, scope.text(site.node)
    whole = site.field == "value" and isinstance(site.parent, ast.stmt)
    inner = site.field in ("slice", "elts", "args", "elt", "lower", "upper")
    if isinstance(node, ast.Constant) or isinstance(site.parent, ast.Expr):
        return
    types = scope.types(node)
    if types & {*NUMBERS}:
        yield from (("formula", 2.3, f"{old} ** {power}") for power in (2, 0.5))
        yield from (("formula", 2.8, new) for new in (f"1 - {old}", f"-{old}"))
        if whole or inner or isinstance(site.parent, ast.BinOp):
            terms = dict.fromkeys(scope.holding(site.names, *NUMBERS), 3.0)
            terms |= {v: 3.4 for v, its in scope.values(site.names).items() if "int" in its}
            for (term, base), op in product(terms.items(), "/-+*%"):
                if whole or (inner and op != "/") or term in site.names:
                    idle = term in site.names and term not in scope.read
                    usual = _is_usual(site, op, term, scope)
                    cost = 2.5 if usual else base + 0.5 * (not whole)
                    yield "formula", cost - idle, f"{old} {op} {term}"
    elif "str" in types and (whole or inner):
        for word in map(repr, ["\n", *scope.survey.words[:6]]):
            yield from (("formula", 2.8, new) for new in (f"{old} + {word}", f"{word} + {old}"))
    elif types and (whole or site.field == "iter"):
        for name in scope.holding(site.names, "array", "set"):
            yield "formula", 2.8, f"{old} - {name}"
            yield "formula", 2.6, f"set({old}) | {name}"
        if "cells" in types:
            yield from (
                ("formula", 2.6, f"{old} + [({a}, {b})]") for a, b in scope.pairs(site.names)
            )
