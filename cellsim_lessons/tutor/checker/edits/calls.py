"""Edits of calls: one that is missing or too many, the wrong function, the wrong arguments."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import permutations

from .scope import COMPREHENSIONS, CONTAINERS, NUMBERS, Proposal, Scope, Site
from .tree import SURE
from .values import rows

# Functions and methods that are taken for one another.
_FAMILIES = [
    family.split()
    for family in (
        *("append extend add update", "pop popleft", "append appendleft", "remove discard"),
        *("split splitlines", "strip rstrip lstrip", "lower upper", "isdigit isalpha"),
        *("keys values items", "index find count", "randint randrange", "choice sample shuffle"),
        *("zeros ones", "zeros_like ones_like", "shape size", "min max sum len", "any all"),
        *("int round float abs str", "floor ceil", "list set tuple sorted", "range enumerate"),
        *("copy deepcopy", "stdev pstdev", "sort reverse"),
    )
]
# What a value of each type is often put through: (types, cost, calls).
_WRAPS = [
    (("str", "bool", "float"), 1.6, "int(@)"),
    (("int",), 1.7, "str(@);range(@)"),
    (NUMBERS, 2.1, "abs(@)"),
    (("float",), 1.8, "round(@, 6);int(round(@, 6))"),
    (CONTAINERS, 1.8, "len(@);range(len(@))"),
    (("list", "cells", "set", "dict", "cell", "other"), 2.1, "list(@);tuple(@);set(@);sorted(@)"),
    (("list", "cell"), 2.1, "sum(@);min(@);max(@);''.join(@);''.join(map(str, @))"),
    (("list", "grid", "str"), 2.2, "enumerate(@)"),
    (("grid",), 2.2, "tuple(map(tuple, @));sum(@, [])"),
    (("dict",), 1.6, "@.items();@.values()"),
    (("str",), 2.2, "@.lower();@.strip();@.splitlines();@.split(',');@.replace(' ', '')"),
    (("array",), 1.9, "@.astype(int);@.shape;@.sum();@ == 1"),
    (("int", "cell", "list", "str", "grid"), 2.5, "[@]"),
]
_COPIES = {
    "grid": "[list(_) for _ in @]",
    **dict.fromkeys(("list", "cells", "set", "dict", "array"), "@.copy()"),
}
_KEYWORDS = {
    **dict.fromkeys(("zeros", "ones", "array", "full", "empty"), ("dtype=int",)),
    "roll": ("axis=0", "axis=1", "axis=(0, 1)"),
}


def missing_calls(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, old, types = site.node, scope.text(site.node), scope.types(site.node)
    if site.field == "func" or isinstance(node, ast.Constant) or isinstance(site.parent, ast.Expr):
        if isinstance(node, ast.Attribute) and isinstance(site.parent, ast.Expr):
            yield "uncalled", SURE, f"{old}()"
        return
    if types == {"function"}:
        valued = site.is_test or site.field in ("left", "right", "operand", "iter")
        wanted = scope.survey.parameters.get(old, ())
        yield "uncalled", SURE if valued else 1.2, f"{old}({', '.join(wanted)})"
    for takers, cost, calls in _WRAPS:
        if not types.isdisjoint(takers):
            yield from (("call", cost, call.replace("@", old)) for call in calls.split(";"))
    if not isinstance(node, (ast.List, ast.BinOp, *COMPREHENSIONS)) and site.field != "slice":
        for kind in sorted(types & _COPIES.keys()):
            kept = site.field in ("iter", "args") or isinstance(site.parent, ast.Assign)
            yield "copy", 1.6 if kept else 3, _COPIES[kind].replace("@", old)
    if types & {*CONTAINERS}:
        helpers = [f for f in scope.functions if len(scope.survey.parameters[f]) == 1]
        yield from (("call", 2.4, f"{f}({old})") for f in helpers)
        if isinstance(site.parent, ast.Compare) and len(helpers) < 5:
            yield from (("call", 2.5, f"{f}({g}({old}))") for f, g in permutations(helpers, 2))


def functions(site: Site, scope: Scope) -> Iterator[Proposal]:
    node = site.node
    if isinstance(node, ast.Attribute):
        owner, name = f"{scope.text(node.value)}.", node.attr
        others = []
    elif isinstance(node, ast.Name) and site.field == "func":
        owner, name, others = "", node.id, scope.functions
    else:
        return
    usual = [other for family in _FAMILIES for other in family]
    for other in get_close_matches(name, [*usual, *others, *scope.survey.attributes], 3):
        yield "function", 1.8, owner + other
    for family in _FAMILIES:
        if name in family:
            yield from (("function", 1.4, owner + other) for other in family)
    count = len(scope.survey.parameters.get(name, ()))
    for other in others:
        if len(scope.survey.parameters[other]) == count:
            yield "function", 2, other
    if owner and site.field != "func":
        yield from (("function", 2, owner + other) for other in scope.survey.attributes)


def arguments(site: Site, scope: Scope) -> Iterator[Proposal]:
    node, text = site.node, scope.text
    if site.field == "value" and isinstance(site.parent, ast.Expr) and scope.prints(node):
        return
    if not isinstance(node, ast.Call):
        return
    function, given = text(node.func), [text(each) for each in node.args]
    named = [ast.unparse(keyword) for keyword in node.keywords]
    name = function.rpartition(".")[2]

    def call(*row: str) -> str:
        return f"{function}({', '.join([*row, *named])})"

    for kind, cost, row in rows(given, node.args, site, scope):
        if kind != "missing item":
            yield kind, cost, call(*row)
    if given:
        yield "extra call", 1.8, given[0]
    if len(given) > 1:
        yield "parentheses", 1.3, call(f"({', '.join(given)})")
    if len(given) == 1 and not scope.may_be(node.func, "function"):
        yield "index", 1.3, f"{function}[{given[0]}]"
    if isinstance(node.func, ast.Attribute):
        yield "extra call", 1.9, text(node.func.value)
        if not given:
            yield "extra call", 1.5, function
        if len(given) == 1:
            yield "order", 1.8, f"{given[0]}.{name}({text(node.func.value)})"
        if name in ("split", "pop", "get"):
            extra = ("0", "','", "'\\n'")
            yield from (("arguments", 2, call(*given, last)) for last in extra)
    spread = [
        f"*{t}" if "cell" in scope.types(n) else t for t, n in zip(given, node.args, strict=True)
    ]
    yield "arguments", 1.5, call(*spread)
    if name == "range" and len(given) < 3:
        yield from (("arguments", 2, call(start, *given)) for start in ("1", "-1"))
        for step in scope.holding(site.names, "int"):
            yield "arguments", 2.6, call(*["0", *given][-2:], step)
            yield "arguments", 2.2, call(f"{step} + 1", *given[-1:])
    if name == "round":
        yield "arguments", 1.5, call(*given, "6")
    wanted = scope.survey.parameters.get(function, ())
    options = [*wanted, *scope.survey.options.get(function, ())]
    short = len(given) + len(named) < len(wanted)
    if short or len(options) > len(given):
        values = [*site.names, *(scope.values(site.names) if short else ())]
        for k in range(len(given) + 1) if short else [len(given)]:
            yield from (("arguments", 2.3 - short, call(*given[:k], v, *given[k:])) for v in values)
    keywords = list(_KEYWORDS.get(name, ()))
    for option in options[len(given) :]:
        keywords += [f"{option}={v}" for v in site.names if v[:1] == option[:1]]
        if given:
            yield "arguments", 1.8, call(*given[:-1], f"{option}={given[-1]}")
    yield from (("arguments", 1.5, call(*given, keyword)) for keyword in keywords)
