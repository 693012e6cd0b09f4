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
LOOPS = (ast.For, ast.While)
BLOCKS = (*LOOPS, ast.If)
PASTED = (ast.Tuple, ast.Call, ast.Compare)  # what pupils copy, then adapt
_ATOMS = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Set, ast.Dict, ast.Tuple)

Proposal = tuple[str, float, str]  # the kind, the cost, and the expression's new text


class Survey(NamedTuple):
    """What was learnt by running the function. In an empty survey, every type is unknown."""

    types: Mapping[int, Set[str]] = {}  # by id of expression: "int", "grid", "cell"…
    globals: Mapping[str, Set[str]] = {}  # the types of the global names
    parameters: Mapping[str, Sequence[str]] = {}  # the required ones, by name of function
    options: Mapping[str, Sequence[str]] = {}  # the parameters that have a default, likewise
    answers: Sequence[str] = ()  # short literals that the exercise expects, such as "(0, 0)"
    words: Sequence[str] = ()  # the texts and keys in the exercise's cases and results
    crash: int = 0  # the line of the exception, if there is one


class Site(NamedTuple):
    """An expression or a statement, and where it stands in the function."""

    node: Any
    path: Path
    above: tuple[Any, ...]  # the nodes that contain it, from its parent up to the function
    names: tuple[str, ...]  # the variables that may have a value here

    @property
    def parent(self) -> Any:
        return self.above[0]

    @property
    def field(self) -> str:
        """The field of the parent that holds this node, such as "test" or "body"."""
        return str(self.path[-1] if isinstance(self.path[-1], str) else self.path[-2])

    @property
    def is_test(self) -> bool:
        negated = isinstance(getattr(self.parent, "op", None), ast.Not | ast.And | ast.Or)
        return negated or self.field in ("test", "ifs")

    @property
    def is_read(self) -> bool:
        """False for an expression that is assigned to, or deleted."""
        return isinstance(getattr(self.node, "ctx", ast.Load()), ast.Load)

    @property
    def is_discarded(self) -> bool:
        """Whether this expression is a statement by itself, so that nothing uses its value."""
        return isinstance(self.parent, ast.Expr)

    @property
    def loops(self) -> list[Any]:
        """The loops around this node, the innermost first."""
        return [node for node in self.above if isinstance(node, LOOPS)]

    @property
    def block(self) -> list[Any]:
        """The list of statements that this statement belongs to."""
        return list(getattr(self.parent, self.field))

    @property
    def rest(self) -> list[Any]:
        """This statement, and those that follow it in its block."""
        return self.block[self.path[-1] :]

    @property
    def is_last(self) -> bool:
        return self.node is self.block[-1]

    @property
    def is_top_level(self) -> bool:
        """Whether this statement is right under the `def`, in no loop and no test."""
        return len(self.above) == 1


def names_in(node: ast.AST, context: type = ast.Load) -> list[str]:
    """The names that `node` reads, or with `ast.Store` the names that it sets."""
    found = (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context))
    return list(dict.fromkeys(found))


class Scope:
    """All that the rules know of one function: its sites, its names and their types."""

    def __init__(self, tree: ast.FunctionDef, known: Collection[str], survey: Survey) -> None:
        self.tree, self.survey = tree, survey
        self.parameters = [each.arg for each in tree.args.args]
        self.text, self.values, self.pairs = cache(_text), cache(self._values), cache(self._pairs)
        self._assigned = list(self.parameters)  # `_sites` adds each assignment that it passes
        self.sites = list(self._sites(tree, (), (), ()))
        self.locals = {*self.parameters, *names_in(tree, ast.Store)}
        stores = Counter(
            s.node.id for s in self.sites if s.field == "targets" and hasattr(s.node, "id")
        )
        self.set_once = {name for name, n in stores.items() if n == 1}
        # For each text, the first expression that has it.
        self.firsts = {
            self.text(s.node): s.node for s in reversed(self.sites) if isinstance(s.node, PASTED)
        }
        self.read = set(names_in(tree))
        self.known = [name for name in known if name not in self.locals]
        self.functions = [name for name in self.known if name in survey.parameters]
        self._types = {name: set(survey.globals.get(name, ())) for name in self.known}
        self._learn_local_types()

    def _learn_local_types(self) -> None:
        seen = self.survey.types
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Name) and node.id in self.locals:
                self._types.setdefault(node.id, set()).update(seen.get(id(node), ()))
            elif isinstance(node, ast.arg):
                self._types.setdefault(node.arg, set()).update(seen.get(id(node), ()))
        # The survey misses a variable that the run never read, so look at what sets it too.
        for node in ast.walk(self.tree):
            match node:
                case ast.For(ast.Name(name), ast.Call(ast.Name("range"))):
                    self._types[name].add("int")
                case ast.Assign([ast.Name(name)], value):
                    self._types[name] |= self.types(value)

    def types(self, what: ast.AST | str) -> Set[str]:
        """The types that an expression or a name was seen to hold. Empty when unknown."""
        if isinstance(what, ast.Constant):
            return {type(what.value).__name__}
        if isinstance(what, ast.Name | str):
            return self._types.get(getattr(what, "id", what), set())  # type: ignore[arg-type]
        return self.survey.types.get(id(what), set())

    def may_be(self, what: ast.AST | str, *types: str) -> bool:
        """Whether `what` was seen to hold one of these types, or its type is unknown."""
        return not (found := self.types(what)) or not found.isdisjoint(types)

    def holding(self, names: Sequence[str], *types: str) -> list[str]:
        """The `names` that were seen to hold one of these types."""
        return [name for name in names if not self.types(name).isdisjoint(types)]

    def grid_cells(self, names: tuple[str, ...]) -> list[str]:
        """Every `grid[i][j]` that can be written with these variables."""
        grids = self.holding(names, "grid")
        return [f"{grid}[{a}][{b}]" for grid, (a, b) in product(grids, self.pairs(names))]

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
            names = (*inner, *self._bound_by(node, step))
            if isinstance(child, ast.expr | ast.stmt):
                usable = tuple(dict.fromkeys([*self._assigned, *names]))
                yield Site(child, path + step, (node, *above), usable)
            yield from self._sites(child, path + step, (node, *above), names)
        if isinstance(node, ast.Assign):
            self._assigned += [n for target in node.targets for n in names_in(target, ast.Store)]

    def _bound_by(self, node: ast.AST, step: Path) -> list[str]:
        """The variables that `node` itself creates for its child at `step`."""
        if isinstance(node, COMPREHENSIONS):
            generators = node.generators
            if step[0] == "generators":  # each `for` only sees the ones before it
                generators = generators[: step[1]]
            return [name for each in generators for name in names_in(each.target, ast.Store)]
        if isinstance(node, ast.For | ast.comprehension) and step[0] in ("body", "ifs"):
            return names_in(node.target, ast.Store)
        if isinstance(node, ast.Lambda | ast.FunctionDef) and node is not self.tree:
            return [each.arg for each in node.args.args]
        return []

    def _adjacent_integers(self, names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """Pairs of integers that follow each other in `names`: two parameters, or two locals."""
        previous = None
        for a, b in pairwise(names):
            if not (self.may_be(a, "int") and self.may_be(b, "int")):
                continue
            # The parameters i1, j1, i2, j2 make two pairs: (j1, i2) is not a third.
            if previous and previous[1] == a and {previous[0], b} <= set(self.parameters):
                previous = None
                continue
            previous = a, b
            if (a in self.parameters) == (b in self.parameters):
                yield a, b

    def _pairs(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        """Pairs of expressions that may be a cell's coordinates: `i, j` or `i + di, j + dj`."""
        pairs = list(self._adjacent_integers(names))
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
                and site.is_read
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
    """The source of `node`, in parentheses if it needs them to be used as an operand."""
    if Scope.is_slice(node):
        return ast.unparse(ast.Subscript(ast.Name("_"), node))[2:-1]  # type: ignore[arg-type]
    bare = isinstance(node, (*_ATOMS, *COMPREHENSIONS, ast.Constant, ast.Starred, ast.stmt))
    return ast.unparse(node) if bare else f"({ast.unparse(node)})"


def parts(node: ast.AST) -> list[ast.expr]:
    """The items of a tuple, list or set that is written out. Any other node has none."""
    return node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else []
