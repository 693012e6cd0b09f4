"""The one rewriter of a pupil's code. Its hooks add ticks, probes, or checks on sizes."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import CodeType
from typing import Any

from .budget import TICK
from .walk import nested_code

# A hook is given a node, and a copy whose children are rewritten already. It may alter the copy,
# and returns what takes the node's place: for a statement, this may be a list.
Hook = Callable[[Any, Any], Any]
_LEAVES = {ast.Constant, ast.Load, ast.Store}  # no hook is asked about these
# Also an f-string, whose tree is not the same in every version of Python.
_COUNTED_APART = (ast.While, ast.FunctionDef, ast.JoinedStr)


def rewritten(node: Any, hook: Hook, keep: bool = False) -> Any:
    """A copy of `node`, changed by `hook`.

    With `keep`, each node remembers its copy: the search's trees share most of their nodes.
    """
    if type(node) in _LEAVES:
        return node
    if keep and hasattr(node, "kept"):
        return node.kept
    copy = like(node)
    for field in node._fields:
        part = getattr(node, field, None)
        if type(part) is list:
            items = []
            for item in part:
                new = rewritten(item, hook, keep) if isinstance(item, ast.AST) else item
                items += new if type(new) is list else [new]
            setattr(copy, field, items)
        elif isinstance(part, ast.AST):
            setattr(copy, field, rewritten(part, hook, keep))
    copy = hook(node, copy)
    if keep:
        node.kept = copy
    return copy


def like(node: Any, **fields: object) -> Any:
    """A shallow copy of `node`, with these fields replaced."""
    copy = ast.AST.__new__(type(node))
    vars(copy).update(vars(node), **fields)
    vars(copy).pop("kept", None)
    vars(copy).pop("tenths", None)
    return copy


def call(name: str, at: Any, *arguments: Any) -> Any:
    """`name(*arguments)` at the place of `at`, so that an error keeps its line and its operands."""
    parts = [
        one if isinstance(one, ast.expr) else ast.copy_location(ast.Constant(one), at)
        for one in arguments
    ]
    function = ast.copy_location(ast.Name(name, ast.Load()), at)
    return ast.copy_location(ast.Call(function, parts, []), at)


def statement(value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(value), value)


def begin_with(block: Any, value: ast.expr) -> None:
    """Makes a function or a loop evaluate `value` first. A docstring stays where it is."""
    documented = isinstance(block, ast.FunctionDef) and ast.get_docstring(block, False) is not None
    block.body.insert(1 if documented else 0, statement(value))


def ticks(node: Any, copy: Any, own: int = 1) -> Any:
    """The hook that makes every loop turn and every call tick a `Budget`, with what it weighs."""

    def tick(at: ast.AST, *turn: ast.AST) -> Any:
        return call(TICK, at, _weight(turn), own)

    match node:
        case ast.For() | ast.FunctionDef():
            begin_with(copy, tick(node, *node.body))
        case ast.While():
            begin_with(copy, tick(node, node.test, *node.body))
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            item = node.value if isinstance(node, ast.DictComp) else node.elt
            copy.generators = [
                like(new, ifs=[tick(old.iter, item, *old.ifs), *new.ifs])
                for old, new in zip(node.generators, copy.generators, strict=True)
            ]
        case ast.Lambda():
            both = ast.BoolOp(ast.And(), [tick(node, node.body), copy.body])
            copy.body = ast.copy_location(both, node)
    return copy


def _weight(nodes: Sequence[ast.AST]) -> int:
    """The work of one turn: 1, plus 1 for each call and for every ten other operations.

    It is read from the text alone, and is roughly in proportion to the time that the turn takes.
    """
    return 1 + sum(map(_tenths, nodes)) // 10


def _tenths(node: Any) -> int:
    """Each node remembers its own, since the search's trees share most of their nodes."""
    if not isinstance(node, ast.expr | ast.stmt) or isinstance(node, _COUNTED_APART):
        return 0
    if isinstance(node, ast.For):  # an inner loop counts its own turns
        return _tenths(node.iter)
    if "tenths" not in vars(node):
        own = 10 if isinstance(node, ast.Call) else int(isinstance(node, ast.expr))
        vars(node)["tenths"] = own + sum(map(_tenths, ast.iter_child_nodes(node)))
    return int(vars(node)["tenths"])


@lru_cache(maxsize=64)
def parsed(source: str) -> ast.Module:
    """The tree of a cell or a file, which is shared and must not be altered. Empty on an error."""
    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            return ast.Module([], [])


def with_ticks(code: CodeType, hook: Hook | None = None, own: int = 1) -> CodeType | None:
    """The same code, changed by `hook` and with ticks, or None when its exact source is lost.

    `own` is 0 for code that is not the pupil's.
    """
    source = "".join(linecache.getlines(code.co_filename))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & __future__.annotations.compiler_flag
    # A module is compiled all at once and a notebook statement by statement: the code differs.
    for line in (code.co_firstlineno, None):
        if twin := _twins(code.co_filename, source, line, flags, hook, own).get(code):
            return twin
    return None


@lru_cache(maxsize=256)
def _twins(
    filename: str, source: str, line: int | None, flags: int, hook: Hook | None, own: int
) -> dict[CodeType, CodeType]:
    """Each piece of code in `source`, or in its statement at `line`, with its ticking twin."""

    def compiled(tree: ast.Module) -> list[CodeType]:
        return list(nested_code(compile(tree, filename, "exec", flags, dont_inherit=True)))

    tree = parsed(source)
    if line is not None:
        tree = like(tree, body=[s for s in tree.body if line <= (s.end_lineno or 0)][:1])
    with warnings.catch_warnings(action="ignore"):
        try:
            ticking = rewritten(rewritten(tree, hook) if hook else tree, partial(ticks, own=own))
            pairs = list(zip(compiled(tree), compiled(ticking), strict=True))
        except (SyntaxError, ValueError, RecursionError):
            return {}
    return {a: b for a, b in pairs if a.co_qualname == b.co_qualname}
