"""Pupils' values made plain, and compared whatever their container."""

import ast
import math
import sys
from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping, MappingView, Set
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

_MAX_ITEMS, _MAX_DEPTH = 100_000, 12
_ATOMS = {bool, int, float, type(None)}


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that no exercise asks for."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


class _TooLarge(Exception):
    pass


def is_array(value: object, kind: str = "ndarray") -> bool:
    """Whether it is NumPy's, without importing NumPy: checks must run where there is none."""
    return isinstance(value, getattr(sys.modules.get("numpy"), kind, ()))


def plain(value: object) -> Any:
    """A copy made of built-in types only. It never runs a pupil's `__repr__` or `__eq__`."""
    room = _MAX_ITEMS

    def convert(item: Any, depth: int) -> Any:
        nonlocal room
        if type(item) in (list, tuple) and all(type(n) is int and -999 < n < 999 for n in item):
            if (room := room - len(item)) < 0:  # a row or a cell: most of what comes here
                raise _TooLarge
            return item[:]
        if isinstance(item, int) and item.bit_length() > 2000:
            raise _TooLarge
        if type(item) in _ATOMS:
            return item
        if is_array(item) or is_array(item, "generic"):
            if item.size > room:
                raise _TooLarge
            item = item.tolist()
        if isinstance(item, Real | Decimal):
            return item if type(item) in _ATOMS else _number(item)
        if not isinstance(item, str | list | tuple | range | deque | Set | Mapping | MappingView):
            return Opaque("une fonction" if callable(item) else f"un objet {type(item).__name__}")
        room -= len(item)
        if room < 0 or depth > _MAX_DEPTH:
            raise _TooLarge
        if isinstance(item, str):
            return str.encode(item, errors="replace").decode()
        if isinstance(item, Mapping):
            return {frozen(convert(k, depth + 1)): convert(v, depth + 1) for k, v in item.items()}
        items = [convert(part, depth + 1) for part in item]  # type: ignore[union-attr]
        if isinstance(item, Set):
            return set(map(frozen, items))
        return tuple(items) if isinstance(item, tuple) else items

    try:
        return convert(value, 0)
    except (_TooLarge, OverflowError):
        return Opaque("une valeur démesurée")


def _number(value: Any) -> float:
    return int(value) if isinstance(value, Integral) else float(value)


def frozen(value: Any) -> Any:
    """A plain value that can go in a set: lists become tuples."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return frozenset(map(frozen, value.items()))
    return frozenset(value) if isinstance(value, set) else value


def fresh(value: Any) -> Any:
    """A case's argument, copied for one call. Unlike `deepcopy`, it never shares two rows."""
    if type(value) in (list, tuple):
        return type(value)([part if type(part) in _ATOMS else fresh(part) for part in value])
    if type(value) is dict:
        return {key: fresh(part) for key, part in value.items()}
    return value.copy() if isinstance(value, set | dict) or is_array(value) else value


def same(expected: Any, got: Any, unordered: bool = False) -> bool:
    """Equality of plain values, where True is 1, a tuple is a list, and floats are close."""
    if isinstance(expected, int | float) and isinstance(got, int | float):
        if isinstance(expected, int) and isinstance(got, int):
            return expected == got
        try:
            return math.isclose(expected, got, rel_tol=1e-7, abs_tol=1e-9)
        except OverflowError:
            return False
    if isinstance(expected, set | frozenset) or (unordered and isinstance(expected, list | tuple)):
        return isinstance(got, list | tuple | set | frozenset) and _pair_off(expected, got)
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return expected == got or (len(expected) == len(got) and all(map(same, expected, got)))
    if isinstance(expected, dict) and isinstance(got, dict):
        if expected.keys() != got.keys():  # a key may be a float
            return _pair_off(expected.items(), got.items())
        return all(same(expected[k], got[k]) for k in got)
    return bool(expected == got)


def _pair_off(expected: Collection[Any], got: Collection[Any]) -> bool:
    """Whether each item has its own match. Equal ones go first, which leaves few to search for."""
    if len(expected) != len(got):
        return False
    wanted, found = Counter(map(frozen, expected)), Counter(map(frozen, got))
    if wanted == found:
        return True
    left = _among(got, found - wanted)
    for item in _among(expected, wanted - found):
        place = next((k for k, other in enumerate(left) if same(item, other)), None)
        if place is None:
            return False
        del left[place]
    return True


def _among(items: Iterable[Any], counts: Counter[Any]) -> list[Any]:
    """As many of each item as `counts` has of its frozen form."""
    originals = {frozen(item): item for item in items}
    return [originals[key] for key in counts.elements()]


def spelling(value: Any) -> str:
    """A text that tells apart the plain values that a function can, such as 1, 1.0 and True."""
    if isinstance(value, set | frozenset):
        return f"set{sorted(map(spelling, value))}"
    if isinstance(value, list | tuple | dict):
        parts = value.items() if isinstance(value, dict) else value
        return f"{type(value).__name__}({','.join(map(spelling, parts))})"
    return repr(value)


def is_literal(value: object) -> bool:
    """Whether `value` can be written as Python source and read back, as a seal requires."""
    try:
        ast.literal_eval(ascii(value))
    except (SyntaxError, ValueError):
        return False
    return True


def is_grid(value: Any) -> bool:
    """Whether `value` is rows of numbers, all of one length."""
    return (
        isinstance(value, list | tuple)
        and len(value) > 0
        and all(isinstance(row, list | tuple) and len(row) == len(value[0]) > 0 for row in value)
        and all(type(cell) in _ATOMS for row in value for cell in row)
    )


def is_cell(value: Any) -> bool:
    return isinstance(value, list | tuple) and [type(part) for part in value] == [int, int]


def has_shared_rows(value: object) -> bool:
    """Whether two rows are one list, as after `[[0] * n] * n`."""
    if not isinstance(value, list) or len(value) > _MAX_ITEMS:
        return False
    rows = [id(row) for row in value if isinstance(row, list) and row]
    return len(set(rows)) < len(rows)


def is_shallow_copy(value: object, original: object) -> bool:
    """Whether `value` is a new list of the same rows, as after `grille.copy()`."""
    if not isinstance(value, list) or not isinstance(original, list) or value is original:
        return False
    return any(a is b and isinstance(a, list) for a, b in zip(value, original, strict=False))
