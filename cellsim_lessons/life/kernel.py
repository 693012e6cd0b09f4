"""One generation of many cells at once, for both engines.

Each cell is one bit of a Python integer or of an array of words. Neighbour counts are added in
binary, one variable per binary digit, so that a single `&`, `|` or `^` serves every cell.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .rule import Rule

Bits = Any  # an int, or an array of uint64
Choice = Callable[[Bits, Bits, Bits, Bits, Bits, Bits], Bits]


def row_sums(left: Bits, cells: Bits, right: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    """Ones and twos of left + right, then of left + cells + right."""
    ones, twos = left ^ right, left & right
    return ones, twos, ones ^ cells, twos | (ones & cells)


def next_cells(
    choose: Choice,
    inside: Bits,
    cells: Bits,
    beside1: Bits,
    beside2: Bits,
    above1: Bits,
    above2: Bits,
    below1: Bits,
    below2: Bits,
) -> Bits:
    """Adds the three rows' sums and applies the rule. Bits that are not `inside` come out dead."""
    odd, pair = above1 ^ below1, above2 ^ below2
    carry = (above1 & below1) | (odd & beside1)
    fours = (above2 & below2) | (pair & beside2)
    return choose(inside, fours, pair ^ beside2 ^ carry, carry, odd ^ beside1, cells) & inside


def step_integer(cells: int, stride: int, inside: int, choose: Choice) -> int:
    """One generation of a grid whose cell (x, y) is bit y * stride + x."""
    ones, twos, row1, row2 = row_sums(cells << 1, cells, cells >> 1)
    result: int = next_cells(
        choose,
        inside,
        cells,
        ones,
        twos,
        row1 << stride,
        row2 << stride,
        row1 >> stride,
        row2 >> stride,
    )
    return result


@lru_cache(maxsize=64)
def chooser(rule: Rule) -> Choice:
    """The rule as a short formula: Life's is `(inside ^ fours) & twos & (ones | cells)`.

    The count is 4 * fours + ones, plus 2 where `twos` is set, or else plus 4 where `carry` is.
    """

    def for_count(count: int) -> str:
        survives, born = (min(count, 8) in counts for counts in (rule.survival, rule.birth))
        return _select("cells", "inside" if survives else "0", "inside" if born else "0")

    def for_pair(even: int) -> str:
        return _select("ones", for_count(even + 1), for_count(even))

    def from_base(base: int) -> str:
        without_twos = _select("carry", for_pair(base + 4), for_pair(base))
        return _select("twos", for_pair(base + 2), without_twos)

    formula = _select("fours", from_base(4), from_base(0))
    if formula == "0":
        formula = "cells ^ cells"  # a zero of the same type as the cells
    # Only the names above can reach the formula: the rule merely picks among them.
    choose: Choice = eval(f"lambda inside, fours, twos, carry, ones, cells: {formula}")
    return choose


def _select(test: str, yes: str, no: str) -> str:
    """A formula worth `yes` where `test` is set and `no` elsewhere."""
    if yes == no:
        return yes
    if no == "0":
        return test if yes == "inside" else f"({test} & {yes})"
    if yes == "inside":
        return f"({test} | {no})"
    unless = f"(inside ^ {test})"
    if yes == "0":
        return unless if no == "inside" else f"({unless} & {no})"
    if no == "inside":
        return f"({unless} | {yes})"
    return f"({test} & {yes} | {unless} & {no})"
