"""Which variables are drawn, and through which window when they are large."""

from collections.abc import Iterable, Sequence, Set
from typing import Any, NamedTuple

from ...common.cells import Cell
from ...display.palette import Coordinates
from ...display.tables import Drawing, label
from ..checker.values import is_cell

GRID, PLANE = "grid", "plane"
_OUTSIDE = 2  # an index out of range is still drawn, up to this many cells beyond the grid
Box = tuple[range, range]  # rows, columns


class Variable(NamedTuple):
    """One variable as it stood after a step, with the cells that the step read and wrote."""

    name: str
    value: Any  # a plain copy
    text: str
    changed: bool = False
    is_global: bool = False
    read: Set[Cell] = frozenset()
    written: Set[Cell] = frozenset()


def shape_of(value: Any) -> str:
    """How to draw `value`: GRID, PLANE for cells in a set or as keys, or "" for not at all."""
    if isinstance(value, set | dict):
        return PLANE if all(map(is_cell, value)) else ""
    return GRID if _is_rows(value) else ""


def _is_rows(value: Any) -> bool:
    """Rows may differ in length, so that a grid is drawn while it is still being built."""
    if not isinstance(value, list | tuple) or not all(type(row) is type(value) for row in value):
        return False
    if isinstance(value, tuple) and len(value) == 2 and all(map(is_cell, value)):
        return False  # these are two corners
    flat = not any(isinstance(c, list | tuple | set | dict) for row in value for c in row[:1])
    return flat and any(value)


def differences(old: Any, new: Any) -> set[Cell]:
    """The cells that changed between two values of a drawn variable."""
    before, after = _cells(old), _cells(new)
    return {cell for cell in before | after if before.get(cell, ...) != after.get(cell, ...)}


def _cells(value: Any) -> dict[Cell, Any]:
    if shape_of(value) == GRID:
        return {(i, j): cell for i, row in enumerate(value) for j, cell in enumerate(row)}
    if shape_of(value) == PLANE:
        return value if isinstance(value, dict) else dict.fromkeys(value, 1)
    return {}


class Camera:
    """Draws the variables of successive steps. A window moves only when a mark leaves it."""

    def __init__(self, variables: Iterable[Variable], size: Cell, plane_is_xy: bool) -> None:
        self._size, self._xy = size, plane_is_xy
        self._windows: dict[str, Box] = {}
        # One frame for all the sets, so that a cell keeps its place from step to step.
        cells: set[Cell] = set()
        seen = set()
        for one in variables:
            if id(one.value) not in seen and (shape := shape_of(one.value)):
                seen.add(id(one.value))
                if shape == PLANE:
                    cells.update(one.value)
                elif not plane_is_xy:  # the sets hold cells of this grid, so they get its frame
                    cells.update([(0, 0), (len(one.value) - 1, len(one.value[0]) - 1)])
            if isinstance(one.value, set | dict):
                cells.update(one.read, one.written)
        self._plane = _around(map(self._placed, cells or {(0, 0)}))

    def drawing(self, one: Variable) -> Drawing | None:
        """What its window shows of a variable: labels, and None where there is no cell."""
        shape = shape_of(one.value)
        if shape == GRID:
            rows = one.value
            height, width = len(rows), max(map(len, rows))
            near = range(-_OUTSIDE, height + _OUTSIDE), range(-_OUTSIDE, width + _OUTSIDE)
            read, written = (_inside(marks, near) for marks in (one.read, one.written))
            whole = _around([(0, 0), (height - 1, width - 1), *read, *written])
            first = [(0, 0)]
        elif shape == PLANE and (one.value or one.read or one.written):
            read, written = (sorted(map(self._placed, m)) for m in (one.read, one.written))
            whole, first = self._plane, [min(map(self._placed, one.value), default=(0, 0))]
        else:
            return None
        window = self._window(one.name, whole, written + read, first)
        top, left = window[0].start, window[1].start
        return Drawing(
            tuple(tuple(self._label(one.value, i, j) for j in window[1]) for i in window[0]),
            marks={(i - top, j - left) for i, j in _inside(read, window)},
            written={(i - top, j - left) for i, j in _inside(written, window)},
            origin=(top, left),
            coordinates=Coordinates.XY if shape == PLANE and self._xy else Coordinates.IJ,
            is_excerpt=window != whole,
        )

    def _placed(self, cell: Cell) -> Cell:
        """A cell of a set, as (row, column)."""
        return (cell[1], cell[0]) if self._xy else cell

    def _label(self, value: Any, i: int, j: int) -> str | None:
        if isinstance(value, set):
            return str(int(self._placed((i, j)) in value))
        if isinstance(value, dict):
            return label(value.get(self._placed((i, j)), ""))
        return label(value[i][j]) if 0 <= i < len(value) and 0 <= j < len(value[i]) else None

    def _window(self, name: str, whole: Box, marks: Sequence[Cell], first: Sequence[Cell]) -> Box:
        """The part of `whole` to show: the same as before, unless the first mark has left it."""
        last = self._windows.get(name)
        if last and (not marks or _inside(marks[:1], last)):
            corner = [axis.start for axis in last]
        else:
            corner = [
                k - size // 2 for k, size in zip((marks or first)[0], self._size, strict=True)
            ]
        rows, columns = (
            range(start := max(axis.start, min(k, axis.stop - size)), min(start + size, axis.stop))
            for axis, k, size in zip(whole, corner, self._size, strict=True)
        )
        self._windows[name] = rows, columns
        return rows, columns


def _around(cells: Iterable[Cell]) -> Box:
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _inside(cells: Iterable[Cell], box: Box) -> list[Cell]:
    return sorted((i, j) for i, j in cells if i in box[0] and j in box[1])
