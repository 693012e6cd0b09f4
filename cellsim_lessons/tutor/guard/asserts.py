"""Has each `assert` record the values that it compares: a second call might give others."""

import ast
import builtins
import re
import reprlib
from collections.abc import Callable
from types import TracebackType
from typing import Any

from .rewrite import like, rewritten

_RECORD = "__cellsim_assert__"  # a variable: `setdefault` files each value there, and returns it
_LINES, _EXPECTED = "lines", ""
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 12
_SHORT.maxstring = _SHORT.maxother = 120


def recording(node: Any, copy: Any) -> Any:
    """The rewriter's hook."""
    if not isinstance(node, ast.Assert):
        return copy
    [start] = ast.parse(f"{_RECORD} = {{{_LINES!r}: {node.lineno, node.end_lineno}}}").body
    for part in ast.walk(start):
        ast.copy_location(part, node)
    return [start, like(copy, test=_recorded(copy.test))]


def cell_recording(cell: ast.Module, is_a_test: Callable[[str], bool]) -> ast.Module:
    """Other functions than tests stay as they are, since a check compares them with their text."""

    def hook(node: Any, copy: Any) -> Any:
        if isinstance(node, ast.FunctionDef) and not is_a_test(node.name):
            return node
        return recording(node, copy)

    if not any(isinstance(node, ast.Assert) for node in ast.walk(cell)):
        return cell
    recorded: ast.Module = rewritten(cell, hook)
    return recorded


def _recorded(test: ast.expr) -> Any:
    match test:
        case ast.BoolOp(_, values):
            return like(test, values=[*map(_recorded, values)])
        case ast.UnaryOp(ast.Not(), operand):
            inner = _recorded(operand) if isinstance(operand, ast.BoolOp) else _sides(operand)
            return like(test, operand=inner)
        case ast.Compare(left, [ast.Eq()], [right]) if _is_literal(right):
            return like(test, left=_filed(left), comparators=[_filed(right, is_expected=True)])
    return _sides(test)


def _sides(test: ast.expr) -> Any:
    if isinstance(test, ast.Compare):
        return like(test, left=_filed(test.left), comparators=[*map(_filed, test.comparators)])
    return _filed(test)


def _filed(value: ast.expr, is_expected: bool = False) -> ast.expr:
    if _is_literal(value) and not is_expected:
        return value
    key = value.lineno, value.col_offset, _EXPECTED if is_expected else ast.unparse(value)
    call: Any = ast.parse(f"{_RECORD}.setdefault({key!r})", mode="eval").body
    for part in ast.walk(call):
        ast.copy_location(part, value)
    return like(call, args=[*call.args, _with_results(value)])  # type: ignore[no-any-return]


def _with_results(value: ast.expr) -> Any:
    """In `abs(f(x) - 0.6)`, what `f(x)` gave says more than the whole."""

    def inner(part: ast.expr) -> Any:
        is_a_result = isinstance(part, ast.Call) and not _is_built_in(part)
        return _filed(part) if is_a_result else _with_results(part)

    match value:
        case ast.BinOp(left, _, right):
            return like(value, left=inner(left), right=inner(right))
        case ast.Call(_, arguments) if _is_built_in(value):
            return like(value, args=[*map(inner, arguments)])
    return value


def _is_built_in(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Name) and hasattr(builtins, call.func.id)


def _is_literal(value: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(value))


def sides(at: TracebackType) -> list[tuple[str, str]]:
    """For the `assert` that failed there, the text of each side and the words for its value."""
    record = dict(at.tb_frame.f_locals.get(_RECORD) or {})
    first, last = record.pop(_LINES, (0, 0))
    code = at.tb_frame.f_code
    if _RECORD not in (*code.co_names, *code.co_varnames) or not first <= at.tb_lineno <= last:
        return []  # the record is an earlier one's
    found: list[tuple[str, str]] = []
    before = None
    for (_, _, text), value in record.items():
        if text != _EXPECTED:
            found.append((text, f"vaut `{_spelt(value)}`"))
        elif found and (shown := _SHORT.repr(value)) != _SHORT.repr(before):
            found[-1] = found[-1][0], f"{found[-1][1]}, au lieu de `{shown}`"
        before = value
    return found[-4:]


def _spelt(value: object) -> str:
    return re.sub(r"<__main__\.(\w+) object at \w+>", r"<objet \1>", _SHORT.repr(value))
