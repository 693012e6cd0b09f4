"""One generation of many cells at once, for both engines.

Each cell is one bit. Neighbour counts are added in binary, one variable per binary digit, so that
a single `&`, `|` or `^` serves every cell. The sum is 4 * fours + ones, plus 2 where `twos` is
set, or else plus 4 where `carry` is; the rule is a short formula of those digits.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .rule import Rule

Words = NDArray[np.uint64]
Formula = str | tuple[str, "Formula", "Formula"]  # a variable, or an operator and its operands
Program = list[tuple[Any, Words, Words, Words]]  # a ufunc, its two operands and its output

ONE = np.array(1, np.uint64)  # NumPy shifts by an array faster than by a scalar
_ALL, _NONE = np.array(2**64 - 1, np.uint64), np.array(0, np.uint64)
_AND, _OR, _XOR = np.bitwise_and, np.bitwise_or, np.bitwise_xor
_UFUNCS = {"&": _AND, "|": _OR, "^": _XOR}


def step_integer(cells: int, stride: int, inside: int, choose: Callable[..., int]) -> int:
    """The next generation of the cells `inside`, where (x, y) is bit y * stride + x."""
    left, right = cells << 1, cells >> 1
    beside1, beside2 = left ^ right, left & right
    row1, row2 = beside1 ^ cells, beside2 | (beside1 & cells)
    above1, above2, below1, below2 = row1 << stride, row2 << stride, row1 >> stride, row2 >> stride
    ones, twos = above1 ^ below1, above2 ^ below2
    carry = (above1 & below1) | (ones & beside1)
    fours = (above2 & below2) | (twos & beside2)
    return choose(inside, 0, cells, fours, twos ^ beside2 ^ carry, carry, ones ^ beside1) & inside


@lru_cache(maxsize=64)
def chooser(rule: Rule) -> Callable[..., int]:
    """The rule's formula as a function, for `step_integer`."""

    def source(part: Formula) -> str:
        return part if isinstance(part, str) else f"({source(part[1])}{part[0]}{source(part[2])})"

    # Only these names can be in the formula: the rule merely picks among them.
    names = "every, none, cells, fours, twos, carry, ones"
    choose: Callable[..., int] = eval(f"lambda {names}: {source(_formula(rule))}")
    return choose


def word_program(rule: Rule, cells: Words, row: int, left: Words, right: Words) -> Program:
    """`step_integer` as a list of calls to NumPy, for rows of `row` words.

    `left` and `right` hold each cell's neighbours when the calls start. The calls replace `cells`
    with the next generation, wrong in its first and last rows. A call costs more than its
    arithmetic, so none allocates or slices, and the ones and twos lie end to end to share theirs.
    """
    size = len(cells)
    rows = np.zeros(2 * size + 2 * row, np.uint64)
    above, level, below = rows[: -2 * row], rows[row:-row], rows[2 * row :]
    beside, sums, carries = np.empty((3, 2 * size), np.uint64)
    row1, row2, beside1, beside2 = level[:size], level[size:], beside[:size], beside[size:]
    ones, twos, carry, fours = sums[:size], sums[size:], carries[:size], carries[size:]
    program: Program = [
        (_XOR, left, right, beside1),
        (_AND, left, right, beside2),
        (_XOR, beside1, cells, row1),
        (_AND, beside1, cells, row2),
        (_OR, row2, beside2, row2),
        (_XOR, above, below, sums),
        (_AND, above, below, carries),
        (_AND, sums, beside, level),
        (_OR, carries, level, carries),
        (_XOR, sums, beside, sums),
        (_XOR, twos, carry, twos),
    ]
    variables = {"every": _ALL, "none": _NONE, "cells": cells}
    variables |= {"fours": fours, "twos": twos, "carry": carry, "ones": ones}
    scratch = [row1, row2, beside1, beside2, left, right]  # for five nested choices and a negation
    formula = _formula(rule)
    if isinstance(formula, str):
        formula = ("|", formula, formula)
    _emit(formula, variables, scratch, program)
    program[-1] = (*program[-1][:3], cells)
    return program


def _emit(
    formula: Formula, variables: dict[str, Words], scratch: list[Words], program: Program
) -> Words:
    """Appends the calls that work `formula` out, and returns the array that will hold it."""
    if isinstance(formula, str):
        return variables[formula]
    first = _emit(formula[1], variables, scratch, program)
    second = _emit(formula[2], variables, scratch[1:], program)
    program.append((_UFUNCS[formula[0]], first, second, scratch[0]))
    return scratch[0]


def run(program: Program) -> None:
    for operation, first, second, out in program:
        operation(first, second, out)


@lru_cache(maxsize=64)
def _formula(rule: Rule) -> Formula:
    """The rule as a formula. Life's is (every ^ fours) & twos & (cells | ones)."""

    def for_count(count: int) -> Formula:
        survives, born = (min(count, 8) in counts for counts in (rule.survival, rule.birth))
        return _select("cells", "every" if survives else "none", "every" if born else "none")

    def for_pair(even: int) -> Formula:
        return _select("ones", for_count(even + 1), for_count(even))

    def from_base(base: int) -> Formula:
        without_twos = _select("carry", for_pair(base + 4), for_pair(base))
        return _select("twos", for_pair(base + 2), without_twos)

    return _select("fours", from_base(4), from_base(0))


def _select(test: str, yes: Formula, no: Formula) -> Formula:
    """A formula worth `yes` where `test` is set and `no` elsewhere."""
    unless = ("^", "every", test)
    if yes == no:
        return yes
    if no == "none":
        return test if yes == "every" else ("&", yes, test)
    if yes == "every":
        return ("|", no, test)
    if yes == "none":
        return unless if no == "every" else ("&", no, unless)
    if no == "every":
        return ("|", yes, unless)
    return ("|", ("&", yes, test), ("&", no, unless))
