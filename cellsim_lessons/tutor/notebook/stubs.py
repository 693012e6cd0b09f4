"""Tells a stub, a function with gaps and written code apart, for pupils and teachers alike."""

import ast
import dis
import warnings
from enum import Enum, auto
from types import CodeType
from typing import TypeGuard

from ..guard.walk import nested_code

STUB = "...  # Remplacez ces trois points par votre code."

_INERT = ("RESUME", "NOP", "RETURN_VALUE")


class Completion(Enum):
    STUB = auto()  # it does nothing
    GAPS = auto()  # a `...` stands for part of a statement, or for an inner block
    LOOSE_DOTS = auto()  # there is code, and beside it a `...` that does no harm when it runs
    WRITTEN = auto()


def completion(function: ast.FunctionDef) -> Completion:
    """How far a function has come. Python must be able to compile it."""
    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        module = compile(ast.Module([function], []), "<fonction>", "exec", dont_inherit=True)
    code = next(code for code in nested_code(module) if code.co_name == function.name)
    if is_stub(code, function):
        return Completion.STUB
    if gap_lines(function):
        return Completion.GAPS
    if any(map(_is_loose, function.body)):
        return Completion.LOOSE_DOTS
    return Completion.WRITTEN


def is_stub(code: CodeType, source: ast.FunctionDef | None) -> bool:
    """Whether a body is only `...`, `pass`, a docstring or `raise NotImplementedError`.

    It reads compiled code, which a live function has even where its source is lost.
    """
    if source:  # Python drops the lines that cannot run, and those may be a whole answer
        *first, last = source.body
        if hasattr(last, "body") or not all(isinstance(one, ast.Expr | ast.Pass) for one in first):
            return False
    orders = [order for order in dis.get_instructions(code) if order.opname not in _INERT]
    if orders and orders[-1].opname == "RAISE_VARARGS":
        return bool(orders[0].argval == "NotImplementedError")
    return all("CONST" in order.opname and order.argval in (None, ...) for order in orders)


def gap_lines(function: ast.FunctionDef) -> list[int]:
    """The numbers of the lines that hold a gap."""
    nodes = [node for line in function.body if not _is_loose(line) for node in ast.walk(line)]
    indices = []
    for node in nodes:
        match node:  # NumPy's `tableau[..., 0]` is no gap, but `tableau[..., ...]` is
            case ast.Subscript(slice=ast.Tuple(parts)) if not all(map(_is_dots, parts)):
                indices += parts
    return sorted({n.lineno for n in nodes if _is_dots(n) and n not in indices})


def _is_loose(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and _is_dots(statement.value)


def _is_dots(node: ast.AST) -> TypeGuard[ast.Constant]:
    return isinstance(node, ast.Constant) and node.value is ...
