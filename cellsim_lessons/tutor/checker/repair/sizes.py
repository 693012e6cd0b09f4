"""Stops a candidate before one huge operation, which no clock could interrupt."""

import ast
import operator
from collections.abc import Callable, Iterator
from math import prod
from typing import Any

from ....common import limits
from ...guard.budget import Stop

GROWING = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_SEQUENCES = (list, tuple, str)
_COMBINATORIAL, _DRAWS = ("factorial", "comb", "perm"), ("choices", "getrandbits", "randbytes")


# Each can feed a list with its own items, as in `ligne.extend(map(int, ligne))`.
LAZY = (enumerate, filter, iter, map, zip)


def home(value: object) -> str:
    owner = getattr(value, "__self__", None)  # random.random is a method of a hidden object
    kind = type(value if owner is None else owner)
    return str(getattr(value, "__module__", None) or kind.__module__)


def operate(name: str, a: Any, b: Any) -> Any:
    """`name` is one of `GROWING`, with an "i" before it for `*=` and the like."""
    if isinstance(a, int) and isinstance(b, int):
        bits = a.bit_length()
        grown = b.bit_length() if "mul" in name else b
        if "pow" in name:
            grown *= bits - 1
        _at_most(limits.BITS_PER_VALUE, bits + grown)
    elif isinstance(a, _SEQUENCES) or isinstance(b, _SEQUENCES):
        items, times = (a, b) if isinstance(a, _SEQUENCES) else (b, a)
        if hasattr(type(times), "__index__") and not getattr(times, "ndim", 0):
            size = sum(len(item) if isinstance(item, _SEQUENCES) else 1 for item in items)
            _at_most(limits.ITEMS_PER_VALUE, max(size, len(items)) * int(times))
    return getattr(operator, name)(a, b)


def bounded_range(*bounds: int) -> range:
    """Refuses a long range, since `sum(range(n))` would never tick."""
    numbers = range(*bounds)
    _at_most(limits.ITEMS_PER_VALUE, len(numbers))
    return numbers


def bounded(function: Any, tick: Callable[[], object]) -> Any:
    """Wraps a library's function in a check, if a small argument can keep it busy for long."""
    package, name = home(function).partition(".")[0], getattr(function, "__name__", "")
    if package == "itertools" or any(function is lazy for lazy in LAZY):
        return lambda *args, **kwargs: _ticking(function(*args, **kwargs), tick)
    if function is pow:
        return lambda a, b, *modulus: pow(a, b, *modulus) if modulus else operate("pow", a, b)
    if name not in _COMBINATORIAL + _DRAWS and (
        package != "numpy" or name in ("seed", "default_rng")
    ):
        return function

    def checked(*args: object, **kwargs: object) -> object:
        most = 2000 if name in _COMBINATORIAL else limits.ITEMS_PER_VALUE
        _at_most(most, largest(*args, *kwargs.values()))
        return function(*args, **kwargs)

    return checked


def largest(*arguments: object) -> int:
    """The most items that one of `arguments` asks for, as a count or as a shape."""
    shapes = (each if type(each) is tuple else (each,) for each in arguments)
    return max((prod(n for n in shape if isinstance(n, int)) for shape in shapes), default=0)


def _ticking(items: Any, tick: Callable[[], object]) -> Any:
    return (item for item in items if tick()) if isinstance(items, Iterator) else items


def _at_most(limit: int, size: int) -> None:
    if size > limit:
        raise Stop
