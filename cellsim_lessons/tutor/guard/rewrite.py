"""Recompiles a function from its source, with a tick in every loop and at every call."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Callable
from functools import lru_cache
from types import CodeType

from .budget import TICK
from .walk import nested_code

Rewrite = Callable[[ast.Module], ast.Module]


def with_ticks(code: CodeType, rewrite: Rewrite | None = None) -> CodeType | None:
    """The same code with ticks, or None when its exact source cannot be found."""
    source = "".join(linecache.getlines(code.co_filename))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & __future__.annotations.compiler_flag
    # A module is compiled all at once and a notebook statement by statement: the code differs.
    for line in (None, code.co_firstlineno):
        if twin := _twins(code.co_filename, source, line, flags, rewrite).get(code):
            return twin
    return None


@lru_cache(maxsize=256)
def _twins(
    filename: str, source: str, line: int | None, flags: int, rewrite: Rewrite | None
) -> dict[CodeType, CodeType]:
    """Each piece of code in `source`, or in its statement at `line`, with its ticking twin."""

    def compiled(tree: ast.Module) -> list[CodeType]:
        return list(nested_code(compile(tree, filename, "exec", flags, dont_inherit=True)))

    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        try:
            tree = ast.parse(source)
            if line is not None:
                tree.body = [s for s in tree.body if line <= (s.end_lineno or 0)][:1]
            plain = compiled(tree)
            tree = rewrite(tree) if rewrite else tree
            ticking = compiled(ast.fix_missing_locations(_Ticks().visit(tree)))
            pairs = list(zip(plain, ticking, strict=True))
        except (SyntaxError, ValueError, RecursionError):
            return {}
    return {a: b for a, b in pairs if a.co_qualname == b.co_qualname}


def _tick(at: ast.AST) -> ast.expr:
    call = ast.Call(ast.Name(TICK, ast.Load()), [], [])
    for node in (call, call.func):
        ast.copy_location(node, at)
    return call


class _Ticks(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            documented = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
            node.body.insert(documented, ast.copy_location(ast.Expr(_tick(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [_tick(node), node.body])
        return node
