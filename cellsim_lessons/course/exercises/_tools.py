"""What several lessons need to write their cases and to judge chance."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Case

Rows = list[list[int]]
AROUND = [(di, dj) for di in (-1, 0, 1) for dj in (-1, 0, 1) if di or dj]
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def grid(picture: str) -> Rows:
    """`grid("120 011")` is two rows of three cells."""
    return [[int(digit) for digit in row] for row in picture.split()]


def random_grids(seed: int, shapes: Iterable[Cell], values: Sequence[int]) -> list[Rows]:
    """One grid per (rows, columns). It calls only `random()`, which no Python version changes."""
    draw = Random(seed).random
    return [
        [[values[int(draw() * len(values))] for _ in range(columns)] for _ in range(rows)]
        for rows, columns in shapes
    ]


def cells(rows: Sequence[Sequence[object]]) -> list[Cell]:
    return [(i, j) for i, row in enumerate(rows) for j in range(len(row))]


def occupied(rows: Rows) -> list[Cell]:
    """The cells that hold an agent, or a live cell."""
    return [(i, j) for i, j in cells(rows) if rows[i][j]]


def in_rows(values: list[int], width: int) -> Rows:
    return [values[start : start + width] for start in range(0, len(values), width)]


def transposed(picture: str) -> str:
    """The picture of a grid, with its rows for columns."""
    return " ".join(map("".join, zip(*picture.split(), strict=True)))


def at_each_cell(grids: Iterable[Rows], *others: Sequence[object]) -> list[Case]:
    """The cases `(grid, i, j, …)`, for each cell and each combination of the other arguments."""
    return [(g, *cell, *more) for g in grids for cell in cells(g) for more in product(*others)]


def is_unlikely(count: int, draws: int, chance: float) -> bool:
    """Whether `count` out of `draws` is so far from `chance` that luck cannot explain it.

    By Chernoff's bound, a fair draw is accused less than once in ten thousand million.
    """
    seen = count / draws
    if chance in (0, 1):
        return seen != chance
    terms = ((seen, chance), (1 - seen, 1 - chance))
    return draws * sum(q * math.log(q / p) for q, p in terms if q) > 24


def unfair(drawn: Sequence[Hashable], chances: Mapping[Any, float]) -> list[Hashable]:
    """The outcomes that came far too often or far too seldom."""
    counts = Counter(drawn)
    return [key for key, chance in chances.items() if is_unlikely(counts[key], len(drawn), chance)]


def is_badly_shuffled(cities: Sequence[Rows]) -> bool:
    """Whether these square grids are far from giving every arrangement the same chance."""
    side = len(cities[0])
    packs = [[value for row in city for value in row] for city in cities]
    for value in set(packs[0]):
        places = [[k for k, other in enumerate(pack) if other == value] for pack in packs]
        count = len(places[0])
        if any(len(held) != count for held in places):  # a group of no set size has no set chance
            continue
        visits = Counter(k for held in places for k in held)
        for zone in _zones(side**2):
            seen = sum(visits[k] for k in zone)
            if is_unlikely(seen, len(packs) * len(zone), count / side**2):
                return True
        if count == 2 and _are_tied(places, side):
            return True
    return False


def _zones(total: int) -> list[range]:
    """Each cell, then each third of the grid, where a bias too slight for one cell adds up."""
    thirds = [range(k * total // 3, (k + 1) * total // 3) for k in range(3)]
    return [*(range(k, k + 1) for k in range(total)), *filter(None, thirds)]


def _are_tied(pairs: Sequence[Sequence[int]], side: int) -> bool:
    """Whether two cells, given by their ranks, are in line too often or too seldom.

    Shuffling row by row gives each cell its fair chance: only a pair of cells shows it.
    """
    same_row = sum(a // side == b // side for a, b in pairs)
    same_column = sum(a % side == b % side for a, b in pairs)
    next_in_order = sum(b - a == 1 for a, b in pairs)
    return (
        is_unlikely(same_row, len(pairs), 1 / (side + 1))
        or is_unlikely(same_column, len(pairs), 1 / (side + 1))
        or is_unlikely(next_in_order, len(pairs), 2 / side**2)
    )


def size(value: object) -> int:
    """How many values a pupil must read in a case, so that the simplest is shown first."""
    if isinstance(value, list | tuple | set):
        return sum(map(size, value))
    return len(value) if isinstance(value, str) else getattr(value, "size", 1)


def including(cases: Iterable[Case], *more: Case) -> list[Case]:
    """Returns `cases`, with each of `more` inserted before the first case that is larger.

    The opening cases stay first: a single row is smaller, but shows a mistake less well.
    """
    merged = list(cases)
    for case in more:
        least = max(size(case), size(merged[0]))
        place = next((k for k, other in enumerate(merged) if size(other) > least), len(merged))
        merged.insert(place, case)
    return merged
