"""What an edit can work with at each place of a function: its names, and what they hold."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from .tree import Path, children

NUMBERS = ("int", "float")
SEQUENCES = ("list", "grid", "cells", "cell", "str", "array")
CONTAINERS = (*SEQUENCES, "set", "dict")
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)
_ATOMS = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Set, ast.Dict, ast.Tuple)

Proposal = tuple[str, float, str]  # the kind, the cost, and the expression's new text


class Survey(NamedTuple):
    """What running the function has taught. Without it, anything may hold anything."""

    types: Mapping[int, Set[str]] = {}  # by id of expression: "int", "grid", "cell"…
    globals: Mapping[str, Set[str]] = {}  # the same, by name
    parameters: Mapping[str, Sequence[str]] = {}  # of the functions within reach
    options: Mapping[str, Sequence[str]] = {}  # their parameters that have a default
    attributes: Sequence[str] = ()  # of the objects that it handles
    answers: Sequence[str] = ()  # short literals that the exercise expects, such as "(0, 0)"
    words: Sequence[str] = ()  # the texts and keys in what it expects
    crash: int = 0  # the line of the exception, if there is one


class Site(NamedTuple):
    node: Any
    path: Path
    above: tuple[Any, ...]  # its parent first
    names: tuple[str, ...]  # the variables that may have a value here

    @property
    def parent(self) -> Any:
        return self.above[0]

    @property
    def field(self) -> str:
        return str(self.path[-1] if isinstance(self.path[-1], str) else self.path[-2])

    @property
    def is_test(self) -> bool:
        negated = isinstance(getattr(self.parent, "op", None), ast.Not | ast.And | ast.Or)
        return negated or self.field in ("test", "ifs")

    @property
    def loops(self) -> list[Any]:
        return [node for node in self.above if isinstance(node, ast.For | ast.While)]


def names_in(node: ast.AST, context: type = ast.Load) -> list[str]:
    found = (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context))
    return list(dict.fromkeys(found))


class Scope:
    def __init__(self, tree: ast.FunctionDef, known: Collection[str], survey: Survey) -> None:
        self.tree, self.survey = tree, survey
        self.parameters = [each.arg for each in tree.args.args]
        self.text, self.values, self.pairs = cache(_text), cache(self._values), cache(self._pairs)
        self._assigned = list(self.parameters)
        self.sites = list(self._sites(tree, (), (), ()))
        self.locals = {*self.parameters, *names_in(tree, ast.Store)}
        stores = Counter(
            s.node.id for s in self.sites if s.field == "targets" and hasattr(s.node, "id")
        )
        self.set_once = {name for name, n in stores.items() if n == 1}
        self.read = set(names_in(tree))
        self.known = [name for name in known if name not in self.locals]
        self.functions = [name for name in self.known if name in survey.parameters]
        self._types = {name: set(survey.globals.get(name, ())) for name in self.known}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id in self.locals:
                self._types.setdefault(node.id, set()).update(survey.types.get(id(node), ()))
            elif isinstance(node, ast.arg):
                self._types.setdefault(node.arg, set()).update(survey.types.get(id(node), ()))
        for node in ast.walk(tree):  # for what is never read, or only after a crash
            match node:
                case ast.For(ast.Name(name), ast.Call(ast.Name("range"))):
                    self._types[name].add("int")
                case ast.Assign([ast.Name(name)], value):
                    self._types[name] |= self.types(value)

    def types(self, what: ast.AST | str) -> Set[str]:
        """Empty when unknown."""
        if isinstance(what, ast.Constant):
            return {type(what.value).__name__}
        if isinstance(what, ast.Name | str):
            return self._types.get(getattr(what, "id", what), set())  # type: ignore[arg-type]
        return self.survey.types.get(id(what), set())

    def may_be(self, what: ast.AST | str, *types: str) -> bool:
        return not (found := self.types(what)) or not found.isdisjoint(types)

    def holding(self, names: Sequence[str], *types: str) -> list[str]:
        """Those of `names` that were seen to hold one of these types."""
        return [name for name in names if not self.types(name).isdisjoint(types)]

    @staticmethod
    def prints(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"

    @staticmethod
    def is_slice(node: ast.AST) -> bool:
        return any(isinstance(part, ast.Slice) for part in (node, *parts(node)))

    def _sites(
        self, node: ast.AST, path: Path, above: tuple[Any, ...], inner: tuple[str, ...]
    ) -> Iterator[Site]:
        """`inner` holds the variables of the loops and comprehensions around `node`."""
        for step, child in children(node):
            if node is self.tree and step[0] != "body":
                continue
            if isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant):
                continue  # a docstring
            own: list[str] = []
            if isinstance(node, COMPREHENSIONS):
                upto = step[1] if step[0] == "generators" else None
                own = [n for g in node.generators[:upto] for n in names_in(g.target, ast.Store)]
            elif isinstance(node, ast.For | ast.comprehension) and step[0] in ("body", "ifs"):
                own = names_in(node.target, ast.Store)
            elif isinstance(node, ast.Lambda | ast.FunctionDef) and node is not self.tree:
                own = [each.arg for each in node.args.args]
            names = (*inner, *own)
            if isinstance(child, ast.expr | ast.stmt):
                usable = tuple(dict.fromkeys([*self._assigned, *names]))
                yield Site(child, path + step, (node, *above), usable)
            yield from self._sites(child, path + step, (node, *above), names)
        if isinstance(node, ast.Assign):
            self._assigned += [n for target in node.targets for n in names_in(target, ast.Store)]

    def _pairs(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        """What may be a cell's two coordinates."""
        whole = [name for name in names if self.may_be(name, "int")]
        pairs = [(a, b) for a, b in pairwise(names) if a in whole and b in whole]
        # Of i1, j1, i2, j2, the two in the middle are no pair.
        for k in range(len(pairs) - 1):
            if pairs[k][1] == pairs[k + 1][0] and pairs[k][0] in self.parameters:
                pairs[k + 1] = ("", "") if pairs[k + 1][1] in self.parameters else pairs[k + 1]
        pairs = [(a, b) for a, b in pairs if a and (a in self.parameters) == (b in self.parameters)]
        given = [pair for pair in pairs if pair[0] in self.parameters][:1]
        sums = [(f"{a} + {c}", f"{b} + {d}") for (a, b), (c, d) in product(given, pairs) if a != c]
        return [*pairs, *sums, *((f"{c}[0]", f"{c}[1]") for c in self.holding(names, "cell"))]

    def _values(self, names: tuple[str, ...]) -> dict[str, Set[str]]:
        """Short expressions that make sense with these variables, and their types."""
        found: dict[str, Set[str]] = {}
        for site in self.sites:
            node = site.node
            if (
                isinstance(node, ast.Subscript | ast.Call | ast.BinOp)
                and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
                and self.locals.intersection(names_in(node)) <= set(names)
                and len(self.text(node)) < 45
            ):
                found[self.text(node)] = self.types(node)
        for grid in self.holding(names, "grid", "array"):
            found[f"len({grid}[0])"] = {"int"}
            found |= {f"{grid}[{a}][{b}]": {"int", "bool"} for a, b in self.pairs(names)}
        found |= {f"len({name})": {"int"} for name in self.holding(names, *CONTAINERS)}
        indices = [n for n in self.holding(names, "int") if n not in self._assigned]
        for name, k in product(self.holding(names, "list", "str"), indices):
            found.setdefault(f"{name}[{k}]", self.types(name) & {"str"} or set(NUMBERS))
        return found


def _text(node: ast.AST) -> str:
    """In parentheses where an operator next to it could take a part for the whole."""
    if Scope.is_slice(node):
        return ast.unparse(ast.Subscript(ast.Name("_"), node))[2:-1]  # type: ignore[arg-type]
    bare = isinstance(node, (*_ATOMS, *COMPREHENSIONS, ast.Constant, ast.Starred, ast.stmt))
    return ast.unparse(node) if bare else f"({ast.unparse(node)})"


def parts(node: ast.AST) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else []
