"""What the exercises of the city share, and those of Life: their palette and random inputs."""

from collections.abc import Container, Sequence
from functools import partial
from random import Random
from typing import Any

from ...common.cells import Cell
from ...tutor.checker.model import Case, Exercise
from ._tools import cells, occupied

CityExercise = partial(Exercise, palette="ville")
LifeExercise = partial(Exercise, palette="vie")
CITY, AGENTS, LIFE = (0, 1, 2), (1, 2), (0, 1)  # what a cell may hold


class Picker(Random):
    """The tests give one to an exercise's `inputs`, to look for the cases that it lacks."""

    def grid(
        self,
        values: Sequence[Any] = CITY,
        least: int = 1,
        most: int = 5,
        holding: Sequence[Container[int]] = (),
        shape: Cell | None = None,
    ) -> list[list[Any]]:
        """A sparse or crowded grid, with a cell of each group of values in `holding`."""
        while True:
            height, width = shape or (self.randint(least, most), self.randint(least, most))
            weights = [self.choice((1, 2, 2, 6)) for _ in values]
            rows = [self.choices(values, weights, k=width) for _ in range(height)]
            if all(any(cell in group for row in rows for cell in row) for group in holding):
                return rows

    def town(self, most: int = 5) -> list[list[int]]:
        """A city in which somebody can move: it has an agent and an empty cell."""
        return self.grid(most=most, holding=[(0,), AGENTS])

    def cell(self, rows: list[list[int]], values: Container[int]) -> Cell:
        return self.choice([(i, j) for i, j in cells(rows) if rows[i][j] in values])

    def grid_and_cell(self, values: Sequence[int] = CITY, on: Container[int] = CITY) -> Case:
        rows = self.grid(values, holding=[on])
        return rows, *self.cell(rows, on)

    def share(self) -> float:
        return self.choice((0, 0.1, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1))

    def percent(self, most: int = 100) -> float:
        return self.randint(0, most) / 100

    def rule(self, at_zero: str = "01") -> tuple[str, str]:
        """`birth` and `death`. `at_zero` holds the characters that `birth[0]` may be."""
        birth, death = (self.choice(c) + "".join(self.choices("01", k=8)) for c in (at_zero, "01"))
        return birth, death

    def digits(self, least: int = 0) -> list[str]:
        return sorted(self.sample("012345678"[least:], self.randint(0, 5)))

    def point(self) -> Cell:
        return self.randint(-4, 6), self.randint(-4, 6)

    def universe(self, holding: Sequence[Container[int]] = ()) -> set[Cell]:
        x, y = self.point()
        return {(x + j, y + i) for i, j in occupied(self.grid(LIFE, holding=holding))}
