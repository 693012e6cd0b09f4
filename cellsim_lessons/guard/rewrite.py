"""Recompiles a function from its source, with a tick in every loop and at every call."""

import __future__

import ast
import copy
import linecache
import warnings
from functools import lru_cache
from types import CodeType

from .budget import TICK
from .walk import nested_code


def with_ticks(code: CodeType) -> CodeType | None:
    """The same code with ticks, or None when its exact source cannot be found."""
    return _rewritten(code, code.co_filename, "".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=512)
def _rewritten(code: CodeType, filename: str, source: str) -> CodeType | None:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & __future__.annotations.compiler_flag

    def compiled(statements: list[ast.stmt]) -> list[CodeType]:
        tree = ast.fix_missing_locations(ast.Module(statements, []))
        return list(nested_code(compile(tree, filename, "exec", flags, dont_inherit=True)))

    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        try:
            body = ast.parse(source).body
            own = [s for s in body if code.co_firstlineno <= (s.end_lineno or 0)][:1]
            # A notebook compiles statements one by one and a module all at once: the code differs.
            for statements in (own, body):
                plain = compiled(statements)
                if code in plain:
                    ticking = compiled([_Ticks().visit(s) for s in copy.deepcopy(statements)])
                    twin = ticking[plain.index(code)] if len(ticking) == len(plain) else None
                    return twin if twin and twin.co_qualname == code.co_qualname else None
        except (SyntaxError, ValueError, RecursionError):
            pass
    return None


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
