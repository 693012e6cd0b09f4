"""The values that a failing operation was given: « `i` vaut 3, et `grille` a 3 lignes ».

They are worked out again from the frame's variables, by operations that run none of the pupil's
code. What cannot be known for sure is left unsaid.
"""

import ast
import linecache
import operator
import sys
from collections import ChainMap, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from types import TracebackType
from typing import Any, NamedTuple

from ...common.french import brief, plural
from .rewrite import parsed

_UNKNOWN = object()
_SCALARS = (bool, int, float, str, type(None))
_SIZED = (list, tuple, str, range, deque, set, frozenset, dict)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
_ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class Operand(NamedTuple):
    text: str
    value: Any
    by_size: bool = False  # what matters is how many items it has


def operands(error: BaseException, at: TracebackType) -> list[Operand]:
    frame = at.tb_frame
    span = next(islice(frame.f_code.co_positions(), at.tb_lasti // 2, None), None)
    nodes, inlined = _nodes("".join(linecache.getlines(frame.f_code.co_filename)))
    if span not in nodes or isinstance(error, NameError | RecursionError | MemoryError):
        return []
    node = nodes[span]
    # From 3.12, the variables of a comprehension are gone by the time its error is caught.
    gone = inlined.get(node, ()) if sys.version_info >= (3, 12) else ()
    names = ChainMap(dict.fromkeys(gone, _UNKNOWN), dict(frame.f_locals), frame.f_globals)
    found = {}
    for part, by_size in _parts(node, error):
        for known, value in _known(part, names):
            text = ast.unparse(known)
            found[text] = Operand(text, value, by_size and known is part)
    return list(found.values())[:4]


def sentence(found: list[Operand], recorded: Sequence[tuple[str, str]] = ()) -> str:
    """`recorded` holds values that need no working out, each as its text and its words."""
    told = {one.text: _described(one) for one in found if one.text not in dict(recorded)}
    if not told and not recorded:
        return ""
    *first, last = (f"`{text}` {words}" for text, words in (*told.items(), *recorded))
    return f"{', '.join(first)}, et {last}." if first else f"{last}."


@lru_cache(maxsize=32)
def _nodes(source: str) -> tuple[dict[Any, ast.AST], dict[ast.AST, set[str]]]:
    """Nodes by their span, and the variables of the comprehensions around each."""
    nodes: dict[Any, ast.AST] = {}
    inlined: dict[ast.AST, set[str]] = {}
    for node in ast.walk(parsed(source)):
        if isinstance(node, ast.expr | ast.stmt):
            nodes[node.lineno, node.end_lineno, node.col_offset, node.end_col_offset] = node
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Tuple):
            target.unpacked = node.value  # type: ignore[attr-defined]
        if isinstance(node, _COMPREHENSIONS):
            bound = {name.id for loop in node.generators for name in _names(loop.target)}
            for inner in ast.walk(node):
                inlined.setdefault(inner, set()).update(bound)
    return nodes, inlined


def _parts(node: ast.AST, error: BaseException) -> list[tuple[ast.expr, bool]]:
    match node:
        case ast.Subscript(value, index):
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            if isinstance(error, KeyError):
                return [(index, False), (value, False)]
            if isinstance(error, TypeError) and "object" in str(error):  # it takes no index
                return [(value, False)]
            return [*((one, False) for one in indices), (value, True)]
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            parts = [right] if isinstance(error, ZeroDivisionError) else [left, right]
        case ast.Compare(left, _, others):
            parts = [left, *others]
        case ast.Call(ast.Attribute(owner), arguments):
            parts = [owner, *arguments]
        case ast.Call(function, arguments):
            parts = [function] if "not callable" in str(error) else arguments
        case ast.Attribute(value) | ast.UnaryOp(_, value) | ast.For(_, value) | ast.Assert(value):
            parts = [value]
        case ast.Tuple():
            parts = [node.unpacked] if hasattr(node, "unpacked") else []
        case ast.Name():
            parts = [node]
        case _:
            parts = []
    return [(part, False) for part in parts]


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]


def _known(node: ast.AST, names: Mapping[str, Any]) -> Iterator[tuple[ast.AST, Any]]:
    """`node` and its value, or else the largest parts of it that have one."""
    if isinstance(node, (*_COMPREHENSIONS, ast.GeneratorExp, ast.Lambda)):
        return
    with suppress(ArithmeticError, LookupError, TypeError, ValueError, RecursionError):
        value = _value(node, names)
        if _is_plain(value):
            if _names(node) or isinstance(node, ast.BinOp):  # « 3 vaut 3 » says nothing
                yield node, value
            return
    for part in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
        yield from _known(part, names)


def _value(node: ast.AST, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.Tuple(items):
            return tuple(_value(item, names) for item in items)
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(_value(operand, names))
        case ast.BinOp(left, op, right):
            sides = _number(_value(left, names)), _number(_value(right, names))
            return _ARITHMETIC[type(op)](*sides)
        case ast.Call(ast.Name("len"), [item]) if "len" not in names:
            return len(_container(_value(item, names)))
        case ast.Subscript(owner, index) if _is_plain(key := _value(index, names)):
            return _container(_value(owner, names))[key]
    raise LookupError


def _number(value: Any) -> Any:
    if type(value) in (bool, int, float) or (_is_array(value) and not value.shape):
        return value
    raise TypeError


def _container(value: Any) -> Any:
    if type(value) in _SIZED or _is_array(value):
        return value
    raise TypeError


def _is_array(value: object) -> bool:
    """NumPy's arrays and numbers, without importing it."""
    return type(value).__module__ == "numpy" and getattr(value, "dtype", "O") != "O"


def _is_plain(value: Any, depth: int = 0) -> bool:
    """Whether `brief` can write it without calling a `__repr__` of the pupil's."""
    if type(value) in (*_SCALARS, range) or _is_array(value):
        return True
    if type(value) not in _SIZED or depth > 3 or len(value) > 10_000:
        return False
    items = value.items() if type(value) is dict else value
    shown = items if type(value) in (dict, set, frozenset) else islice(items, 8)
    return all(_is_plain(item, depth + 1) for item in shown)


def _described(operand: Operand) -> str:
    value = operand.value
    if _is_array(value):
        if len(value.shape) == 2:
            return f"a {plural(value.shape[0], 'ligne')} et {plural(value.shape[1], 'colonne')}"
        if value.shape:
            return f"a {plural(value.size, 'élément')}"
        value = value.item()
    text = brief(value)
    if type(value) in _SIZED and (operand.by_size or (len(text) > 60 and type(value) is not str)):
        if not value:
            return "est vide"
        unit = "caractère" if type(value) is str else "élément"
        if type(value) in (list, tuple) and type(value[0]) is type(value):
            unit = "ligne"
        return f"a {plural(len(value), unit)}"
    return f"vaut {text}" if type(value) is int else f"vaut `{text}`"
