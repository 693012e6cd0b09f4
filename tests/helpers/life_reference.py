"""Life-like rules written plainly, which the fast engines must equal, and the shared cases."""

import json
from collections import Counter

import pytest
from paths import DATA

from cellsim_lessons.life import Rule

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def next_grid(grid, rule, edges):
    height, width = len(grid), len(grid[0])

    def at(x, y):
        inside = 0 <= x < width and 0 <= y < height
        return grid[y % height][x % width] if inside or edges == "wrap" else 0

    def fate(x, y):
        count = sum(at(x + dx, y + dy) for dx, dy in AROUND)
        return int(count in (rule.survival if grid[y][x] else rule.birth))

    return [[fate(x, y) for x in range(width)] for y in range(height)]


def next_cells(cells, rule):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
    born = {cell for cell, count in counts.items() if count in rule.birth} - cells
    return born | {cell for cell in cells if counts[cell] in rule.survival}


def random_rule(rng, lowest_birth=0):
    birth = [count for count in range(lowest_birth, 9) if rng.random() < 0.4]
    return Rule(birth, [count for count in range(9) if rng.random() < 0.5])


def random_cells(rng, count, side):
    return {(rng.randrange(-side, side), rng.randrange(-side, side)) for _ in range(count)}


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def picture(text):
    return [[int(cell == "x") for cell in row] for row in text.split("|")]


def cases(name):
    """Runs a test on each case of a file in tests/data."""
    found = json.loads((DATA / name).read_text(encoding="utf-8"))
    return pytest.mark.parametrize("case", found, ids=[case["name"] for case in found])
