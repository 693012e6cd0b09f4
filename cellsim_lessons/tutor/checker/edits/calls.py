"""Edits of calls: one that is missing or too many, the wrong function, the wrong arguments."""

import ast
from collections.abc import Iterator
from itertools import product

from .indices import item_edits
from .scope import COMPREHENSIONS, CONTAINERS, NUMBERS, Proposal, Scope, Site
from .tree import SURE

# Each family holds functions or methods that pupils mistake for one another.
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
# The calls that pupils forget around a value: (its types, cost, calls). `@` stands for the value.
_WRAPS = [
    (("str", "bool", "float"), 1.6, "int(@)"),
    (("int",), 1.7, "str(@);range(@)"),
    (NUMBERS, 2.1, "abs(@)"),
    (("float",), 1.8, "round(@, 6);int(round(@, 6))"),
    (CONTAINERS, 1.8, "len(@);range(len(@))"),
    (("set", "dict", "other"), 2.1, "list(@)"),
    (("list",), 2.1, "sum(@);''.join(@)"),
    (("grid",), 2.2, "sum(@, [])"),
    (("dict",), 1.6, "@.items();@.values()"),
    (("array",), 1.9, "@.astype(int)"),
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
    if site.is_discarded:
        if isinstance(site.node, ast.Attribute):  # such as `liste.sort`, alone on its line
            yield "uncalled", SURE, f"{scope.text(site.node)}()"
    elif site.field != "func" and not isinstance(site.node, ast.Constant):
        for rule in (_uncalled_function, _missing_conversion, _missing_copy, _missing_helper):
            yield from rule(site, scope)


def _uncalled_function(site: Site, scope: Scope) -> Iterator[Proposal]:
    if scope.types(site.node) == {"function"}:
        old = scope.text(site.node)
        needs_a_value = site.is_test or site.field in ("left", "right", "operand", "iter")
        wanted = scope.survey.parameters.get(old, ())
        yield "uncalled", SURE if needs_a_value else 1.2, f"{old}({', '.join(wanted)})"


def _missing_conversion(site: Site, scope: Scope) -> Iterator[Proposal]:
    for types, cost, calls in _WRAPS:
        if not scope.types(site.node).isdisjoint(types):
            for call in calls.split(";"):
                yield "call", cost, call.replace("@", scope.text(site.node))


def _missing_copy(site: Site, scope: Scope) -> Iterator[Proposal]:
    is_new = isinstance(site.node, (ast.List, ast.BinOp, *COMPREHENSIONS))
    is_kept = site.field in ("iter", "args") or isinstance(site.parent, ast.Assign)
    if is_kept and not is_new:
        # A loop over a copy also makes up for a copy that its body lacks, which must come first.
        cost = 2.2 if site.field == "iter" else 1.6
        for kind in sorted(scope.types(site.node) & _COPIES.keys()):
            yield "copy", cost, _COPIES[kind].replace("@", scope.text(site.node))


def _missing_helper(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Passes a container through one of the lesson's functions of one parameter."""
    if scope.types(site.node) & {*CONTAINERS}:
        old = scope.text(site.node)
        helpers = [f for f in scope.functions if len(scope.survey.parameters[f]) == 1]
        yield from (("call", 2.4, f"{f}({old})") for f in helpers)


def functions(site: Site, scope: Scope) -> Iterator[Proposal]:
    """Puts another function, method or attribute in place of this one."""
    node = site.node
    if isinstance(node, ast.Attribute):
        owner, name = f"{scope.text(node.value)}.", node.attr
        others = []
    elif isinstance(node, ast.Name) and site.field == "func":
        owner, name, others = "", node.id, scope.functions
    else:
        return
    for family in _FAMILIES:
        if name in family:
            yield from (("function", 1.4, owner + other) for other in family)
    count = len(scope.survey.parameters.get(name, ()))
    for other in others:
        if len(scope.survey.parameters[other]) == count:
            yield "function", 2, other


class _Call:
    """The texts of a call's parts, from which to write it again with other arguments."""

    def __init__(self, node: ast.Call, scope: Scope) -> None:
        self.node = node
        self.function = scope.text(node.func)  # such as "random.randint"
        self.name = self.function.rpartition(".")[2]  # such as "randint"
        self.given = [scope.text(each) for each in node.args]
        self.keywords = [ast.unparse(keyword) for keyword in node.keywords]

    def taking(self, *arguments: str) -> str:
        """The call with these arguments in place of `given`. Its keywords stay."""
        return f"{self.function}({', '.join([*arguments, *self.keywords])})"


def arguments(site: Site, scope: Scope) -> Iterator[Proposal]:
    if not isinstance(site.node, ast.Call) or (site.is_discarded and scope.prints(site.node)):
        return
    call = _Call(site.node, scope)
    given = call.given
    for kind, cost, items in item_edits(site.node.args, site, scope):
        yield kind, cost, call.taking(*items)
    if given:
        yield "extra call", 1.8, given[0]
    if len(given) > 1:
        yield "parentheses", 1.3, call.taking(f"({', '.join(given)})")
    if len(given) == 1 and not scope.may_be(site.node.func, "function"):
        yield "index", 1.3, f"{call.function}[{given[0]}]"
    yield from _method_call(call, scope)
    yield _unpacked_cells(call, scope)
    if call.name == "round":
        yield "arguments", 1.5, call.taking(*given, "6")
    yield from _missing_argument(call, site, scope)


def _method_call(call: _Call, scope: Scope) -> Iterator[Proposal]:
    if not isinstance(call.node.func, ast.Attribute):
        return
    owner = scope.text(call.node.func.value)
    yield "extra call", 1.9, owner
    if not call.given:
        yield "extra call", 1.5, call.function
    if len(call.given) == 1:
        yield "order", 1.8, f"{call.given[0]}.{call.name}({owner})"


def _unpacked_cells(call: _Call, scope: Scope) -> Proposal:
    """Passes each cell as its two coordinates: `f(case)` becomes `f(*case)`."""
    pairs = zip(call.given, call.node.args, strict=True)
    unpacked = [f"*{text}" if "cell" in scope.types(node) else text for text, node in pairs]
    return "arguments", 1.5, call.taking(*unpacked)


def _missing_argument(call: _Call, site: Site, scope: Scope) -> Iterator[Proposal]:
    """Fills a parameter that the call leaves out, by position and then by keyword."""
    given = call.given
    required = scope.survey.parameters.get(call.function, ())
    unfilled = [*required, *scope.survey.options.get(call.function, ())][len(given) :]
    if len(given) + len(call.keywords) < len(required):
        # The call cannot work as it is, so any place may be the one.
        values = [*site.names, *scope.values(site.names)]
        for k, value in product(range(len(given) + 1), values):
            yield "arguments", 1.3, call.taking(*given[:k], value, *given[k:])
    keywords = list(_KEYWORDS.get(call.name, ()))
    for parameter in unfilled:
        keywords += [f"{parameter}={name}" for name in site.names if name[:1] == parameter[:1]]
    yield from (("arguments", 1.5, call.taking(*given, keyword)) for keyword in keywords)
