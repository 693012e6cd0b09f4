"""Lays out a failing case: the call, its arguments, what was expected and what came."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...common.cells import Cell
from ...common.french import plural
from .drawing import MAX_DRAWN_SIDE, Drawing, Exhibit, literal, plane, shortened
from .judge import Fault, Flaw, altered, arguments, expected
from .model import Exercise
from .values import frozen, is_array, is_cell, is_grid, plain, same

_MAX_ARGUMENT = 160
_MAX_SERIES = 12
_FOCUS = (("i", "j"), ("i1", "j1"), ("i2", "j2"))


def call_text(exercise: Exercise, fault: Fault) -> str:
    """The call as a pupil can paste it. A long argument goes by its name, and is drawn."""
    written = []
    for name, value in zip(exercise.parameters, exercise.cases[fault.rank], strict=False):
        text = repr(value) if isinstance(value, str) else literal(plain(value))
        text = f"np.array({text})" if is_array(value) else text
        text = getattr(value, "__name__", text)
        written.append(text if len(text) <= _MAX_ARGUMENT else name)
    return f"{exercise.name}({', '.join(written)})"


def exhibits(exercise: Exercise, fault: Fault) -> Iterator[Exhibit]:
    case = arguments(exercise)[fault.rank]
    given = dict(zip(exercise.parameters, case, strict=False))
    yield from _given(exercise, given)
    call, model = fault.call, expected(exercise, fault.rank)
    board = next((value for value in case if _is_drawn_grid(value)), None)
    wanted = "Attendu" if exercise.has_one_answer else "Un résultat possible"
    if fault.flaw is Flaw.ERROR:
        if model.value is not None:
            yield _compared(exercise, model.value, model.value, board, wanted)[0]
    elif fault.flaw is Flaw.ALTERS:
        k = altered(exercise, case, call) or 0
        after = _compared(exercise, case[k], call.after[k], None, "", is_result=False)[1]
        yield after._replace(title=f"{exercise.parameters[k]} après l'appel")
    elif fault.flaw is Flaw.DRAWS:
        if _are_grids(drawn := [draw.value for draw in fault.draws]):
            yield _series(exercise, "Ses premiers résultats", drawn)
    elif fault.flaw is Flaw.SHARED_ROWS:
        yield from _one_change(exercise, call.value)
    elif exercise.in_place and fault.flaw is not Flaw.VALUE:
        before = model.after[0] if exercise.has_one_answer else case[0]
        under = board if isinstance(before, set) else None
        should, did = _compared(exercise, before, call.after[0], under, wanted, is_result=False)
        if exercise.has_one_answer:
            yield should._replace(title="Attendu après l'appel")
        yield did._replace(title="Obtenu après l'appel")
        if model.value is not None:
            yield Exhibit("Valeur renvoyée", text=literal(call.value))
    else:
        yield from _compared(exercise, model.value, call.value, board, wanted)
    if call.printed.strip():
        yield Exhibit("Affiché par print", text="\n".join(call.printed[:400].splitlines()[:8]))


def _given(exercise: Exercise, given: dict[str, Any]) -> Iterator[Exhibit]:
    focus = {(given[i], given[j]) for i, j in _FOCUS if i in given and j in given}
    focus |= {
        tuple(value) for value in given.values() if isinstance(value, tuple) and is_cell(value)
    }
    point = [(given["x"], given["y"])] if "x" in given and "y" in given else []
    point += [value for value in given.values() if isinstance(value, tuple) and is_cell(value)]
    palette, small = exercise.palette, []
    for name, value in given.items():
        if _is_drawn_grid(value):
            coloured = not isinstance(value[0][0], bool | float)
            yield Exhibit(name, Drawing(value, palette if coloured else None, focus))
        elif (
            isinstance(value, set)
            and palette != "ville"  # a city's cells are (i, j), not (x, y)
            and _are_cells(value)
            and (drawing := plane(value, [*value, *point], point))
        ):
            yield Exhibit(name, drawing)
        elif "\n" in literal(value) or len(literal(value)) > _MAX_ARGUMENT:
            yield Exhibit(name, text=literal(value))
        else:
            small.append(f"{name} = {literal(value)}")
    if small and len(given) > 1:
        yield Exhibit("avec", text="\n".join(small))


def _compared(
    exercise: Exercise, model: Any, got: Any, board: Any, title: str, is_result: bool = True
) -> tuple[Exhibit, Exhibit]:
    """The two values drawn alike, with their differences marked where one answer is right."""
    marked = exercise.has_one_answer or not is_result
    if is_result and exercise.as_grid and _is_drawn_grid(spelt := exercise.as_grid(model)):
        left, right = _compared(
            exercise, spelt, exercise.as_grid(got), None, title, is_result=False
        )
        return left._replace(text=literal(model)), right._replace(text=literal(got))
    if isinstance(model, dict) and isinstance(got, dict):
        return _dictionaries(model, got, title, marked)
    if _are_grids(model):
        return _series(exercise, title, model), _series(exercise, "Obtenu", got)
    if _is_drawn_grid(model):
        coloured = (exercise.coloured_result or not is_result) and not isinstance(
            model[0][0], bool | float
        )
        palette = exercise.palette if coloured else None
        if not (is_grid(got) and _fits(got)):
            return Exhibit(title, Drawing(model, palette)), Exhibit("Obtenu", text=literal(got))
        if (len(got), len(got[0])) != (len(model), len(model[0])):
            return (
                Exhibit(title, Drawing(model, palette), _size(model)),
                Exhibit("Obtenu", Drawing(got, palette), _size(got)),
            )
        marks = {
            (i, j)
            for i, row in enumerate(model)
            for j, cell in enumerate(row)
            if marked and not same(cell, got[i][j])
        }
        return Exhibit(title, Drawing(model, palette, marks)), Exhibit(
            "Obtenu", Drawing(got, palette, marks)
        )
    if _are_cells(model) and _are_cells(got) and (model or got):
        should, did = Counter(map(frozen, model)), Counter(map(frozen, got))
        gaps = {"en trop": did - should, "manque": should - did} if marked else {}
        notes = "".join(f"\n{word} : {_listed(cells)}" for word, cells in gaps.items() if cells)
        pair: list[Drawing | None] = [None, None]
        if board and not (isinstance(model, set) and exercise.palette == "vie"):  # sets are (x, y)
            pair = [Drawing(board, exercise.palette, set(cells)) for cells in (should, did)]
        elif isinstance(model, set):
            differing = set(should) ^ set(did) if marked else set()
            pair = [plane(set(cells), should + did, differing) for cells in (should, did)]
        return Exhibit(title, pair[0], literal(model)), Exhibit(
            "Obtenu", pair[1], literal(got) + notes
        )
    if isinstance(model, tuple) and is_cell(model) and is_cell(got) and board:
        here = Drawing(board, exercise.palette, {(got[0], got[1])})
        return Exhibit(title, text=literal(model)), Exhibit("Obtenu", here, literal(got))
    return Exhibit(title, text=_with_fraction(model)), Exhibit("Obtenu", text=_with_fraction(got))


def _series(exercise: Exercise, title: str, grids: Any) -> Exhibit:
    if not _are_grids(grids):
        return Exhibit(title, text=literal(grids))
    palette = exercise.palette if exercise.coloured_result else None
    left_out = len(grids) - _MAX_SERIES
    return Exhibit(
        title,
        text=f"… et {plural(left_out, 'autre')}" if left_out > 0 else "",
        series=[Drawing(grid, palette) for grid in grids[:_MAX_SERIES]],
    )


def _with_fraction(value: Any) -> str:
    """0.375 says little, while 3/8 shows what was counted."""
    if isinstance(value, float) and 0 < value < 1:
        fraction = Fraction(value).limit_denominator(12)
        if same(float(fraction), value):
            return f"{value:.4g}{'…' * (round(value, 4) != value)}  (soit {fraction})"
    return literal(value)


def _dictionaries(
    model: dict[Any, Any], got: dict[Any, Any], title: str, marked: bool
) -> tuple[Exhibit, Exhibit]:
    """On the plane when the keys are cells, else one key a line."""
    keys = [*(model | got)]
    wrong = [k for k in keys if marked and not (k in model and k in got and same(model[k], got[k]))]
    if keys and _are_cells(keys) and (drawing := plane(model, keys, wrong)):
        return Exhibit(title, drawing), Exhibit("Obtenu", plane(got, keys, wrong))

    def lines(table: dict[Any, Any], marks: list[Any]) -> str:
        rows = [f"{k!r}: {literal(v)}{'   ✗' * (k in marks)}" for k, v in table.items()]
        return shortened("\n".join(rows)) or "{}"

    return Exhibit(title, text=lines(model, [])), Exhibit("Obtenu", text=lines(got, wrong))


def _one_change(exercise: Exercise, grid: Any) -> Iterator[Exhibit]:
    """Shared rows look right until a cell changes, so change one."""
    if is_grid(grid) and _fits(grid):
        yield Exhibit("Obtenu", Drawing(grid, exercise.palette))
        twins = [i for i, row in enumerate(grid) if grid.count(row) > 1 and row == grid[0]]
        if twins:
            new = int(grid[0][0] != 1)
            changed = [[new, *row[1:]] if i in twins else row for i, row in enumerate(grid)]
            marks = {(i, 0) for i in twins}
            yield Exhibit(f"Après grille[0][0] = {new}", Drawing(changed, exercise.palette, marks))


def _is_drawn_grid(value: Any) -> bool:
    """A list of (i, j) tuples is a rectangle of numbers too, but no grid."""
    return (
        is_grid(value) and _fits(value) and not (isinstance(value[0], tuple) and _are_cells(value))
    )


def _are_grids(value: Any) -> bool:
    """Several grids of one height."""
    return (
        isinstance(value, list)
        and all(map(_is_drawn_grid, value))
        and len(set(map(len, value))) == 1
    )


def _fits(grid: Any) -> bool:
    return max(len(grid), len(grid[0])) <= MAX_DRAWN_SIDE


def _are_cells(value: Any) -> bool:
    return isinstance(value, list | tuple | set) and all(map(is_cell, value))


def _size(grid: Any) -> str:
    return f"{plural(len(grid), 'ligne')}, {plural(len(grid[0]), 'colonne')}"


def _listed(cells: Counter[Cell]) -> str:
    shown = sorted(cells)[:8]
    return ", ".join(map(str, shown)) + ("…" if len(cells) > len(shown) else "")
