"""What several catalogues need to write their cases and judge chance."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random

from ...common.cells import Cell
from ...tutor.checker.model import Case

Rows = list[list[int]]


def grid(picture: str) -> Rows:
    """`grid("120 011")` is two rows of three cells."""
    return [[int(digit) for digit in row] for row in picture.split()]


def random_grids(seed: int, shapes: Iterable[Cell], values: Sequence[int]) -> list[Rows]:
    """One grid per (rows, columns). `random()` alone draws the same in every Python."""
    draw = Random(seed).random
    return [
        [[values[int(draw() * len(values))] for _ in range(columns)] for _ in range(rows)]
        for rows, columns in shapes
    ]


def cells(rows: Sequence[Sequence[object]]) -> list[Cell]:
    return [(i, j) for i, row in enumerate(rows) for j in range(len(row))]


def is_unlikely(count: int, draws: int, chance: float) -> bool:
    """Whether `count` out of `draws` is so far from `chance` that luck cannot explain it.

    By Chernoff's bound, a fair draw is accused less than once in ten thousand million.
    """
    seen = count / draws
    if chance in (0, 1):
        return seen != chance
    terms = ((seen, chance), (1 - seen, 1 - chance))
    return draws * sum(q * math.log(q / p) for q, p in terms if q) > 24


def unfair(drawn: Sequence[Hashable], chances: Mapping[Hashable, float]) -> list[Hashable]:
    """The outcomes that came far too often or far too seldom."""
    counts = Counter(drawn)
    return [key for key, chance in chances.items() if is_unlikely(counts[key], len(drawn), chance)]


def size(value: object) -> int:
    """How much there is to read in a case."""
    if isinstance(value, list | tuple | set):
        return sum(map(size, value))
    return len(value) if isinstance(value, str) else getattr(value, "size", 1)


def including(cases: Sequence[Case], *more: Case) -> list[Case]:
    """`cases`, with each of `more` before the first that is larger.

    None goes before the opening cases: a single row is smaller, but shows a mistake less well.
    """
    merged = list(cases)
    for case in more:
        least = max(size(case), size(cases[0]))
        place = next((k for k, other in enumerate(merged) if size(other) > least), len(merged))
        merged.insert(place, case)
    return merged
