"""What is wrong at sight in a pupil's source, whatever the pupil meant.

A fact is told only under a function that fails, and needs no edit to pass.
"""

import ast
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from ..guard.rewrite import like
from .case_facts import Found, about_arguments, about_results
from .edits.scope import names_in
from .finding import Suspect
from .loop_facts import about_loops
from .model import Exercise
from .source import Source

_MAX_FACTS = 8
_PURE = {
    *("abs", "float", "int", "len", "list", "max", "min", "round", "set", "sorted", "str", "sum"),
    *("tuple", "copy", "deepcopy", "astype", "choice", "count", "join", "lower", "randint", "pad"),
    *("randrange", "replace", "roll", "rstrip", "split", "splitlines", "strip", "union", "upper"),
}
_RETURN_NONE = {"add", "append", "extend", "insert", "remove", "reverse", "shuffle", "sort"}
_METHODS = {"copy", "lower", "pop", "popleft", "random", "split", "splitlines", "strip", "upper"}


def facts(sources: Mapping[str, Source], exercise: Exercise) -> tuple[Suspect, ...]:
    found: dict[tuple[str, int, str], Suspect] = {}
    for name, source in sources.items():
        reader = _Reader(source, exercise, {*sources, *exercise.lent})
        try:
            read = sorted(reader.read(), key=lambda fact: fact[0].lineno)
        except RecursionError:  # a sum of hundreds of terms
            continue
        for node, note in read:
            found.setdefault((name, node.lineno, note), source.underlining(node, note))
    return tuple(found.values())[:_MAX_FACTS]


class _Reader:
    def __init__(self, source: Source, exercise: Exercise, functions: set[str]) -> None:
        self.source, self.exercise = source, exercise
        self.nodes = list(ast.walk(source.tree))
        parameters = {node.arg for node in self.nodes if isinstance(node, ast.arg)}
        self.functions = functions - parameters - {*names_in(source.tree, ast.Store)}

    @cached_property
    def text(self) -> str:
        return ast.unparse(self.source.tree)

    def read(self) -> Found:
        for node in self.nodes:
            for rule in (self._statement, self._expression, self._uncalled, _in_a_row):
                yield from rule(node)
        yield from self._two_draws()
        yield from self._empty_containers()
        yield from self._same_calls()
        yield from self._misspelt()
        yield from about_loops(self.source.tree)
        if self.source.tree.name == self.exercise.name:
            yield from about_arguments(self.source.tree, self.exercise)
            yield from about_results(self.source.tree, self.exercise)

    def _text(self, node: ast.AST) -> str:
        return next(self.source.pieces(node))[2]

    def _statement(self, node: ast.AST) -> Found:
        match node:
            case ast.Assign(value=ast.UnaryOp(ast.UAdd())) if "=+" in self._text(node):
                yield node, "plus"
            case ast.Assign(value=ast.Call(ast.Attribute(owner, method))) | ast.Return(
                ast.Call(ast.Attribute(owner, method))
            ) if method in _RETURN_NONE and ast.unparse(owner) not in ("np", "numpy"):
                if isinstance(node, ast.Assign) or not self.exercise.in_place:
                    yield node, "keeps None"
            case ast.Expr(ast.Compare(ast.Name() | ast.Subscript(), [ast.Eq()])):
                yield node, "equals"
            case ast.Expr(ast.Attribute(attr=method)) if method in _RETURN_NONE | {"pop"}:
                yield node, "uncalled"
            case ast.Assign([ast.Name(name)], ast.Attribute(attr=method) as function):
                if method in _METHODS and not re.search(rf"\b{name}\(", self.text):
                    yield function, "uncalled"
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.List([row]), ast.Mult()) as product):
                if f"{name}[" in self.text and _is_a_row(row):
                    yield product, "one row"
            case ast.Assign([ast.Name(name)], ast.Tuple() as pair) if self._is_a_number(name):
                if re.fullmatch(r"\d+,\d+", self._text(pair)):
                    yield pair, "comma"
            case ast.Expr(ast.Call(ast.Attribute(attr="seed"), [ast.Constant(int())])):
                if self.exercise.draws > 1:
                    yield node, "seed"
            case ast.If(test, _, [ast.If(other, _, [])]) if _tosses(test) and _tosses(other):
                yield other, "two tosses"
            case ast.Expr(value) if self._only_computes(value):
                yield node, "lost"

    def _is_a_number(self, name: str) -> bool:
        """Whether the function orders or multiplies this variable, as it would not do a cell."""
        for node in self.nodes:
            match node:
                case ast.Compare(a, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [b]) | ast.BinOp(
                    a, ast.Mult(), b
                ) if name in (ast.unparse(a), ast.unparse(b)):
                    return True
        return False

    def _only_computes(self, value: ast.expr) -> bool:
        match value:
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called), arguments):
                is_pure = called in _PURE or called in self.exercise.lent_pure
                return is_pure and not any(map(_has_a_call, arguments))
            case ast.BinOp() | ast.Compare() | ast.BoolOp():
                return not _has_a_call(value)
        return False

    def _expression(self, node: ast.AST) -> Found:
        match node:
            case ast.BinOp(_, ast.BitXor(), ast.Constant(2 | 0.5)):
                yield node, "caret"
            case ast.BinOp(ast.BinOp(_, ast.Pow(), ast.Constant(1)), ast.Div(), ast.Constant(2)):
                yield node, "half"
            case ast.Compare(
                _,
                [ast.Eq() | ast.NotEq()],
                [
                    (
                        ast.BinOp(ast.Constant(), ast.BitOr(), ast.Constant())
                        | ast.BoolOp(_, [ast.Constant(), ast.Constant()])
                    ) as both
                ],
            ):
                yield both, "merged"
            case ast.BoolOp(_, values):
                for before, value in pairwise(values):
                    if isinstance(before, ast.Compare) and _is_constant(value):
                        yield value, "half a test"
                    elif self._lacks_the_next_test(before, value):
                        yield before, "half a test"
            case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(column) as index):
                if row == column and self.exercise.lesson:  # a teacher may ask for a diagonal
                    yield index, "diagonal"
            case ast.List(items) if len(items) in (4, 8):  # the neighbours of a cell
                texts = [ast.unparse(item) for item in items]
                for rank, item in enumerate(items):
                    if isinstance(item, ast.Tuple) and texts[rank] in texts[:rank]:
                        yield item, "twice"
            case ast.Call(ast.Name("set"), [ast.Tuple([ast.Name(a), ast.Name(b)])]):
                if (a, b) in (("i", "j"), ("x", "y")):
                    yield node, "set of items"
            case ast.Tuple([first, ast.Constant(int()) as decimals]):
                match first:
                    case ast.Compare(comparators=[*_, ast.Constant(int()) as whole]) | ast.BinOp(
                        _, ast.Mult() | ast.Pow(), ast.Constant(0) as whole
                    ):
                        both = like(whole, end_col_offset=decimals.end_col_offset)
                        if re.fullmatch(r"\d+,\d+", self._text(both)):
                            yield both, "comma"

    def _lacks_the_next_test(self, value: ast.expr, test: ast.expr) -> bool:
        """The `i` of `i or j < 0`. In `di or dj != 0`, it happens to mean what it should."""
        match value, test:
            case ast.Name(), ast.Compare(_, [ast.NotEq()], [ast.Constant(0)]):
                return False
            case ast.Name(name), ast.Compare(ast.Name(other)):
                return (name, other) in (("i", "j"), ("di", "dj"), ("x", "y"), ("dx", "dy"))
        return False

    def _uncalled(self, node: ast.AST) -> Found:
        """A function's name where a value is needed."""
        match node:
            case ast.Compare(left, _, others):
                operands = [left, *others]
            case ast.BinOp(left, _, right):
                operands = [left, right]
            case ast.BoolOp(_, operands):
                pass
            case ast.If(one) | ast.While(one) | ast.UnaryOp(_, one) | ast.For(_, one):
                operands = [one]
            case _:
                return
        for operand in operands:
            if isinstance(operand, ast.Name) and operand.id in self.functions:
                yield operand, "uncalled"

    def _empty_containers(self) -> Found:
        """A variable that is set once, to an empty value which cannot take what is put in it."""
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)], ast.Dict([]) | ast.List([]) as empty):
                    if _stores(self.nodes, name) > 1:
                        continue
                    if isinstance(empty, ast.Dict) and re.search(rf"\b{name}\.add\(", self.text):
                        yield empty, "empty braces"
                    elif isinstance(empty, ast.List):
                        yield from self._misuses_of_a_list(name, empty)

    def _misuses_of_a_list(self, name: str, empty: ast.List) -> Found:
        if self._is_only_indexed(name):
            yield empty, "no room"
        tests = [f"{name} {sign} None" for sign in ("==", "!=", "is", "is not")]
        for node in self.nodes:
            if isinstance(node, ast.Compare) and ast.unparse(node) in tests:
                yield node, "never None"

    def _is_only_indexed(self, name: str) -> bool:
        """Whether the function does nothing with this variable but index it, then return it."""
        parents = [
            parent
            for parent in self.nodes
            for child in ast.iter_child_nodes(parent)
            if isinstance(child, ast.Name) and child.id == name and type(child.ctx) is ast.Load
        ]
        indexed = [parent for parent in parents if not isinstance(parent, ast.Return)]
        return bool(indexed) and all(
            isinstance(parent, ast.Subscript) and not isinstance(parent.slice, ast.Slice)
            for parent in indexed
        )

    def _misspelt(self) -> Found:
        """`mecontents = True` in a block, when the function sets and reads only `mecontent`."""
        tree = self.source.tree
        read = names_in(tree)
        variables = [name for name in names_in(tree, ast.Store) if name in read]
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name) as target]) if name not in read:
                    if node not in tree.body and get_close_matches(name, variables, cutoff=0.85):
                        yield target, "misspelt"

    def _same_calls(self) -> Found:
        """A function calls itself as it was called. One that draws may do so, to try again."""
        tree = self.source.tree
        parameters = [parameter.arg for parameter in tree.args.args]
        if self.exercise.draws > 1 or {*parameters} & {*names_in(tree, ast.Store)}:
            return
        heading = f"{tree.name}({', '.join(parameters)})"
        for node in self.nodes:
            if isinstance(node, ast.Call) and ast.unparse(node) == heading:
                yield node, "same call"

    def _two_draws(self) -> Found:
        """`tirer(grille)[0]`, then `tirer(grille)[1]`."""
        firsts = set()
        items = [node for node in self.nodes if isinstance(node, ast.Subscript)]
        for node in sorted(items, key=lambda item: (item.lineno, item.col_offset)):
            match node:
                case ast.Subscript(
                    ast.Call(ast.Name(called) | ast.Attribute(attr=called)),
                    ast.Constant(0 | 1 as k),
                ) if called == "choice" or called in self.exercise.lent_random:
                    if k == 0:
                        firsts.add(ast.unparse(node.value))
                    elif ast.unparse(node.value) in firsts:
                        yield node.value, "two draws"


def _stores(nodes: list[ast.AST], name: str) -> int:
    return sum(isinstance(n, ast.Name) and n.id == name and type(n.ctx) is ast.Store for n in nodes)


def _is_a_row(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.left, ast.List)


def _tosses(test: ast.expr) -> bool:
    return ast.unparse(test).startswith(("random.random() ", "random() "))


def _has_a_call(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, str)
    return isinstance(node, ast.Name) and node.id.isupper()


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    if not isinstance(node, ast.stmt):
        return []
    return [getattr(node, "body", []), getattr(node, "orelse", [])]


def _same_values(block: list[ast.stmt]) -> Found:
    """Two variables get the same slice or mask. Either may be the copy that was left unchanged."""
    met: set[str] = set()
    for statement in block:
        match statement:
            case ast.Assign(
                [ast.Name(name)], ast.Subscript() | ast.BinOp() | ast.Compare() as value
            ):
                text = ast.unparse(value)
                if text in met and not text.startswith("[") and not _has_a_call(value):
                    yield value, "same value"
                met = {one for one in {*met, text} if not re.search(rf"\b{name}\b", one)}
            case _:
                met.clear()


def _in_a_row(node: ast.AST) -> Found:
    for block in _blocks(node):
        yield from _same_values(block)
        for before, statement in pairwise(block):
            is_left_from_the_stub = ast.unparse(statement) in ("...", "pass")
            if isinstance(before, ast.Return | ast.Break) and not is_left_from_the_stub:
                yield statement, "unreached"
            match before, statement:
                case ast.Assign([a], b), ast.Assign([c], d) if ast.unparse(a) == ast.unparse(d):
                    if ast.unparse(b) == ast.unparse(c):
                        yield statement, "swap"
                    elif isinstance(a, ast.Subscript) and _is_constant(b):
                        yield d, "erased"
