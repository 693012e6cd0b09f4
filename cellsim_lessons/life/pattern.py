"""What a pattern file holds."""

import re
from collections.abc import Iterator

import numpy as np

from ..common.arguments import whole
from ..common.cells import Cell
from ..common.french import plural
from ..common.grids import Grid, check_area
from .limits import check_population
from .rule import Rule


class Runs:
    """Live cells gathered as horizontal runs, which cost nothing for the space between them."""

    def __init__(self) -> None:
        # Three lists take a third of the memory of one list of triples.
        self.xs: list[int] = []
        self.ys: list[int] = []
        self.lengths: list[int] = []
        self._count = 0

    def add(self, x: int, y: int, length: int) -> None:
        self._count += length
        check_population(self._count)
        self.xs.append(x)
        self.ys.append(y)
        self.lengths.append(length)

    def add_row(self, x: int, y: int, row: str) -> None:
        """Adds a row of a drawn pattern, where `.` and `_` are dead cells and all others live."""
        for run in re.finditer(r"[^._]+", row):
            self.add(x + run.start(), y, run.end() - run.start())

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.xs, self.ys, self.lengths, strict=True)

    def cells(self) -> Iterator[Cell]:
        return ((x + step, y) for x, y, length in self for step in range(length))


class Pattern:
    """Live cells and their rule. `warnings` are French sentences about the file."""

    def __init__(
        self, runs: Runs, rule: Rule, warnings: tuple[str, ...] = (), centre: Cell = (0, 0)
    ) -> None:
        self.rule = rule
        self.warnings = warnings
        self._runs = runs
        self._centre = centre  # of the rule's finite grid, if it has one

    def cells(self) -> set[Cell]:
        return set(self._runs.cells())

    def grid(self, margin: int = 0, size: tuple[int, int] | None = None) -> Grid:
        """The cells with a dead margin, or else centred in a grid of (rows, columns).

        A pattern whose rule names a finite grid comes in that grid, with no margin.
        """
        margin = whole(margin, "La marge")
        runs = self._runs
        left, top = min(runs.xs, default=0), min(runs.ys, default=0)
        width = max((x + length for x, _, length in runs), default=1) - left
        height = max(runs.ys, default=0) + 1 - top
        bounds = self.rule.bounds
        if size:
            rows, columns = (whole(side, "La taille", least=1) for side in size)
        elif bounds:
            rows, columns = bounds.height, bounds.width
        else:
            rows, columns = height + 2 * margin, width + 2 * margin
        check_area(rows, columns)
        if height > rows or width > columns:
            raise ValueError(
                f"Le motif occupe {plural(height, 'ligne')} et {plural(width, 'colonne')} : il ne "
                f"tient pas dans une grille de {rows}×{columns} cases."
            )
        x0, y0 = left - (columns - width) // 2, top - (rows - height) // 2
        if bounds and (rows, columns) == (bounds.height, bounds.width):
            # The distance to a dead edge matters: keep the file's, where it is possible.
            x, y = self._centre[0] - columns // 2, self._centre[1] - rows // 2
            if x <= left <= x + columns - width and y <= top <= y + rows - height:
                x0, y0 = x, y
        grid = np.zeros((rows, columns), np.uint8)
        for x, y, length in runs:
            grid[y - y0, x - x0 : x - x0 + length] = 1
        return grid
