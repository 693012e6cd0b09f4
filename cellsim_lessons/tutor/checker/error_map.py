"""A map of the cells where a function is wrong, on the largest grid among its cases."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...common.cells import Cell
from ...common.message import Aside, Block
from ...display.tables import Drawing
from .drawing import Exhibit, literal
from .failing_case import given_grid
from .fault import Fault, Flaw, arguments, expected
from .model import Exercise
from .values import is_grid, same

_MAX_SIDE = 12
_CELL_NAMES = (("i", "j"), ("ligne", "colonne"))
_KEY = "✗ là où elle se trompe"


def error_map(exercise: Exercise, faults: Sequence[Fault | None]) -> list[Block]:
    """Nothing, unless the function takes a grid and a cell, or gives a value for each cell."""
    visible = faults[: len(exercise.cases) - exercise.secret]
    found = [*_by_call(exercise, visible), *_by_result(exercise, visible)]
    found = [(given, wrong) for given, wrong in found if any(wrong.values()) and len(wrong) > 3]
    if not found:
        return []
    given, wrong = max(found, key=lambda one: _merit(one[1]))
    blocks: list[Block] = [Aside("Case par case, sur une grille entière :")]
    others = []
    for name, value in given.items():
        if _is_small_grid(value):
            blocks.append(Exhibit(name, given_grid(exercise, value)))
        else:
            others.append(f"{name} = {literal(value)}")
    if others:
        blocks.append(Exhibit("avec", text="\n".join(others)))
    drawing = _drawn(wrong)
    beyond = "" if drawing.origin == (0, 0) else "cases hors de la grille comprises"
    return [*blocks, Exhibit(_KEY, drawing, beyond)]


_Map = tuple[dict[str, Any], dict[Cell, bool]]  # the other arguments; whether each cell is wrong


def _by_call(exercise: Exercise, faults: Sequence[Fault | None]) -> list[_Map]:
    """Gathers the cases that differ only by the cell that they ask about."""
    names = next((pair for pair in _CELL_NAMES if {*pair} <= {*exercise.parameters}), None)
    if not names:
        return []
    groups: defaultdict[str, _Map] = defaultdict(lambda: ({}, {}))
    for case, fault in zip(arguments(exercise), faults, strict=False):
        given = dict(zip(exercise.parameters, case, strict=False))
        i, j = (given.pop(name, None) for name in names)
        is_near = all(type(k) is int and -3 <= k <= _MAX_SIDE for k in (i, j))
        if is_near and any(map(_is_small_grid, given.values())):
            shared, wrong = groups[repr(given)]
            shared.update(given)
            wrong[i, j] = fault is not None
    return list(groups.values())


def _by_result(exercise: Exercise, faults: Sequence[Fault | None]) -> list[_Map]:
    """Compares each grid that the function returned, but the first: the verdict draws that one."""
    found = []
    for fault in [*filter(None, faults)][1:]:
        model, got = expected(exercise, fault.rank).value, fault.call.value
        case = arguments(exercise)[fault.rank]
        if fault.flaw is not Flaw.VALUE or not _is_small_grid(model):
            continue
        if _is_shaped_like(model, got) and any(_is_shaped_like(model, value) for value in case):
            wrong = {
                (i, j): not same(value, got[i][j])
                for i, row in enumerate(model)
                for j, value in enumerate(row)
            }
            found.append((dict(zip(exercise.parameters, case, strict=False)), wrong))
    return found


def _merit(wrong: Mapping[Cell, bool]) -> tuple[bool, bool, int]:
    """An edge shows only beside inner cells, and a swap only on a grid that is not square."""
    rows, columns = (len(set(numbers)) for numbers in zip(*wrong, strict=True))
    return min(rows, columns) >= 3, rows != columns, len(wrong)


def _drawn(wrong: Mapping[Cell, bool]) -> Drawing:
    """A cell that no case asks about stays blank."""
    rows, columns = (range(min(0, *ks), max(ks) + 1) for ks in zip(*wrong, strict=True))
    signs = {True: "✗", False: "·", None: " "}
    return Drawing(
        [[signs[wrong.get((i, j))] for j in columns] for i in rows],
        marks={(i - rows.start, j - columns.start) for (i, j), bad in wrong.items() if bad},
        origin=(rows.start, columns.start),
    )


def _is_small_grid(value: Any) -> bool:
    return is_grid(value) and max(len(value), len(value[0])) <= _MAX_SIDE


def _is_shaped_like(model: Any, value: Any) -> bool:
    return is_grid(value) and (len(value), len(value[0])) == (len(model), len(model[0]))
