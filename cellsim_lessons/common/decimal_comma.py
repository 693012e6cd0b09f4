"""`simuler(ville, 0,3)` is a valid call, with threshold 0 and seed 3, and never what was meant."""

import dis
import sys
from collections.abc import Callable
from functools import wraps
from inspect import signature
from itertools import pairwise
from types import CodeType

from .errors import P, T


def refusing_decimal_commas(function: Callable[P, T]) -> Callable[P, T]:
    """It goes right under `plain_errors`, whose caller is the user's code."""

    @wraps(function)
    def watched(*args: P.args, **kwargs: P.kwargs) -> T:
        given = zip(signature(function).parameters.values(), args, strict=False)
        for (first, zero), (second, decimals) in pairwise(given):
            if first.annotation is not float or not (type(zero) is type(decimals) is int):
                continue
            if zero == 0 < decimals and _is_typed(decimals, sys._getframe(2).f_code):
                raise ValueError(
                    f"« 0,{decimals} » fait deux arguments. Un nombre à virgule s'écrit avec un "
                    f"point : 0.{decimals}. S'il s'agit bien de deux nombres, nommez-les : "
                    f"{first.name}=0, {second.name}={decimals}."
                )
        return function(*args, **kwargs)

    return watched


def _is_typed(decimals: int, code: CodeType) -> bool:
    """Whether the two numbers stand in the code, since variables may rightly hold them."""
    operands = (one.argval for one in dis.get_instructions(code) if one.opname.startswith("LOAD"))
    return (0, decimals) in pairwise(operands)
