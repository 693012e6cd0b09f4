"""Lays out a failing case: the call, its arguments, what was expected and what came."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ...common.cells import Cell
from ...common.french import plural
from ...display.palette import NAMED, SET_COORDINATES, Coordinates, Palette
from ...display.tables import Drawing
from .drawing import MAX_DRAWN_SIDE, Exhibit, literal, plane, shortened
from .fault import Fault, Flaw, altered, arguments, expected
from .model import Call, Case, Exercise
from .values import frozen, is_array, is_cell, is_grid, plain, same

_MAX_ARGUMENT = 160
_MAX_SERIES = 12
_FOCUS = (("i", "j"), ("i1", "j1"), ("i2", "j2"))  # pairs of parameters that name a grid's cell
_GOT = "Obtenu"
Pair = tuple[Exhibit, Exhibit]  # what was expected, and what the function gave


def call_text(exercise: Exercise, fault: Fault) -> str:
    """The call as a pupil can paste it. A long argument goes by its name, and is drawn."""
    written = []
    for name, value in zip(exercise.parameters, exercise.cases[fault.rank], strict=False):
        text = repr(value) if isinstance(value, str) else literal(plain(value))
        if is_array(value):
            text = f"np.array({text})"
        text = getattr(value, "__name__", text)
        written.append(text if len(text) <= _MAX_ARGUMENT else name)
    return f"{exercise.name}({', '.join(written)})"


def exhibits(exercise: Exercise, fault: Fault) -> Iterator[Exhibit]:
    """All that is shown under the call: its arguments, what went wrong, and what it printed."""
    case = arguments(exercise)[fault.rank]
    yield from _given(exercise, dict(zip(exercise.parameters, case, strict=False)))
    yield from _outcome(exercise, fault, case)
    printed = fault.call.printed
    if printed.strip():
        yield Exhibit("Affiché par print", text="\n".join(printed[:400].splitlines()[:8]))


def _outcome(exercise: Exercise, fault: Fault, case: Case) -> Iterator[Exhibit]:
    call, model = fault.call, expected(exercise, fault.rank)
    grid = next(filter(_is_drawn_grid, case), None)
    wanted = "Attendu" if exercise.has_one_answer else "Un résultat possible"
    if fault.flaw is Flaw.ERROR:
        if model.value is not None:
            yield _compared(exercise, model.value, model.value, grid, wanted)[0]
    elif fault.flaw is Flaw.ALTERS:
        k = altered(exercise, case, call) or 0
        after = _compared(exercise, case[k], call.after[k], None, "", is_result=False)[1]
        yield after._replace(title=f"{exercise.parameters[k]} après l'appel")
    elif fault.flaw is Flaw.DRAWS:
        if _are_grids(drawn := [draw.value for draw in fault.draws]):
            yield _series(exercise, "Ses premiers résultats", drawn)
    elif fault.flaw is Flaw.SHARED_ROWS:
        yield from _one_change(_palette(exercise), call.value)
    elif exercise.in_place and fault.flaw is not Flaw.VALUE:
        yield from _effect(exercise, case, model, call, grid)
    else:
        yield from _compared(exercise, model.value, call.value, grid, wanted)


def _effect(
    exercise: Exercise, case: Case, model: Call, call: Call, grid: Any
) -> Iterator[Exhibit]:
    """The first argument after the call, for a function whose job is to alter it."""
    before = model.after[0] if exercise.has_one_answer else case[0]
    under = grid if isinstance(before, set) else None
    should, did = _compared(exercise, before, call.after[0], under, "", is_result=False)
    if exercise.has_one_answer:
        yield should._replace(title="Attendu après l'appel")
    yield did._replace(title="Obtenu après l'appel")
    if model.value is not None:
        yield Exhibit("Valeur renvoyée", text=literal(call.value))


def _given(exercise: Exercise, given: dict[str, Any]) -> Iterator[Exhibit]:
    """The arguments: each drawn or long one apart, then the short ones together."""
    small = []
    for name, value in given.items():
        text = literal(value)
        if drawing := _drawn_argument(exercise, value, given):
            yield Exhibit(name, drawing)
        elif "\n" in text or len(text) > _MAX_ARGUMENT:
            yield Exhibit(name, text=text)
        else:
            small.append(f"{name} = {text}")
    if small and len(given) > 1:
        yield Exhibit("avec", text="\n".join(small))


def _drawn_argument(exercise: Exercise, value: Any, given: dict[str, Any]) -> Drawing | None:
    """A grid or a set of (x, y) cells, with a mark on each cell that other arguments name."""
    if _is_drawn_grid(value):
        return given_grid(exercise, value)._replace(marks=set(_named_cells(given, _FOCUS)))
    holds_rows_and_columns = SET_COORDINATES.get(exercise.palette) is Coordinates.IJ
    if isinstance(value, set) and _are_cells(value) and not holds_rows_and_columns:
        points = _named_cells(given, [("x", "y")])
        return plane(value, [*value, *points], points)
    return None


def given_grid(exercise: Exercise, grid: Any) -> Drawing:
    return Drawing(grid, _palette(exercise) if _holds_states(grid) else ())


def _named_cells(given: dict[str, Any], pairs: Iterable[tuple[str, str]]) -> list[Cell]:
    """The cells among the arguments: given as two of them, named in `pairs`, or as one tuple."""
    cells = [(given[a], given[b]) for a, b in pairs if a in given and b in given]
    return cells + [v for v in given.values() if isinstance(v, tuple) and is_cell(v)]


def _compared(
    exercise: Exercise, model: Any, got: Any, grid: Any, title: str, is_result: bool = True
) -> Pair:
    """The two values drawn alike, with their differences marked where one answer is right.

    `grid` is the call's own grid, if it has one: cells are drawn on it.
    """
    marked = exercise.has_one_answer or not is_result
    if is_result and exercise.as_grid and _is_drawn_grid(spelt := exercise.as_grid(model)):
        left, right = _compared(
            exercise, spelt, exercise.as_grid(got), None, title, is_result=False
        )
        return left._replace(text=literal(model)), right._replace(text=literal(got))
    if isinstance(model, dict) and isinstance(got, dict):
        return _dictionaries(model, got, title, marked)
    if _are_grids(model):
        return _series(exercise, title, model), _series(exercise, _GOT, got)
    if _is_drawn_grid(model):
        return _grids(model, got, title, marked, _palette(exercise, is_result))
    if _are_cells(model) and _are_cells(got) and (model or got):
        return _cell_collections(exercise, model, got, grid, title, marked)
    return _single_values(exercise, model, got, grid, title)


def _grids(model: Any, got: Any, title: str, marked: bool, palette: Palette) -> Pair:
    if not _holds_states(model):
        palette = ()
    if not (is_grid(got) and _fits(got)):
        return Exhibit(title, Drawing(model, palette)), Exhibit(_GOT, text=literal(got))
    if (len(got), len(got[0])) != (len(model), len(model[0])):
        return (
            Exhibit(title, Drawing(model, palette), _size(model)),
            Exhibit(_GOT, Drawing(got, palette), _size(got)),
        )
    marks = {
        (i, j)
        for i, row in enumerate(model)
        for j, cell in enumerate(row)
        if marked and not same(cell, got[i][j])
    }
    return (
        Exhibit(title, Drawing(model, palette, marks)),
        Exhibit(_GOT, Drawing(got, palette, marks)),
    )


def _cell_collections(
    exercise: Exercise, model: Any, got: Any, grid: Any, title: str, marked: bool
) -> Pair:
    """Two lists or sets of cells, marked on `grid` if they are (i, j), or else on the plane."""
    should, did = Counter(map(frozen, model)), Counter(map(frozen, got))
    is_xy = isinstance(model, set) and SET_COORDINATES.get(exercise.palette) is Coordinates.XY
    drawings: list[Drawing | None] = [None, None]
    if grid and not is_xy:
        drawings = [Drawing(grid, _palette(exercise), set(cells)) for cells in (should, did)]
    elif isinstance(model, set):
        differing = set(should) ^ set(did) if marked else set()
        drawings = [plane(set(cells), should + did, differing) for cells in (should, did)]
    text = literal(got)
    extra = did - should
    twice = Counter({cell: count for cell, count in extra.items() if cell in should})
    if marked and extra - twice:
        text += f"\nen trop : {_listed(extra - twice)}"
    if marked and twice:
        text += f"\nen double : {_listed(twice)}"
    if marked and should - did:
        text += f"\nmanque : {_listed(should - did)}"
    return Exhibit(title, drawings[0], literal(model)), Exhibit(_GOT, drawings[1], text)


def _single_values(exercise: Exercise, model: Any, got: Any, grid: Any, title: str) -> Pair:
    """Two values as text. When they are cells, the pupil's is also marked on `grid`."""
    if isinstance(model, tuple) and is_cell(model) and is_cell(got) and grid:
        here = Drawing(grid, _palette(exercise), {(got[0], got[1])})
        return Exhibit(title, text=literal(model)), Exhibit(_GOT, here, literal(got))
    return Exhibit(title, text=_with_fraction(model)), Exhibit(_GOT, text=_with_fraction(got))


def _series(exercise: Exercise, title: str, grids: Any) -> Exhibit:
    if not _are_grids(grids):
        return Exhibit(title, text=literal(grids))
    palette = _palette(exercise, is_result=True)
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
            dots = "" if round(value, 4) == value else "…"
            return f"{value:.4g}{dots}  (soit {fraction})"
    return literal(value)


def _dictionaries(model: dict[Any, Any], got: dict[Any, Any], title: str, marked: bool) -> Pair:
    """Two dictionaries, drawn on the plane if their keys are cells, or else one key to a line."""
    keys = [*(model | got)]
    wrong = [k for k in keys if marked and not (k in model and k in got and same(model[k], got[k]))]
    if keys and _are_cells(keys) and (drawing := plane(model, keys, wrong)):
        return Exhibit(title, drawing), Exhibit(_GOT, plane(got, keys, wrong))

    def lines(table: dict[Any, Any], marks: list[Any]) -> str:
        rows = [f"{k!r}: {literal(v)}{'   ✗' if k in marks else ''}" for k, v in table.items()]
        return shortened("\n".join(rows)) or "{}"

    return Exhibit(title, text=lines(model, [])), Exhibit(_GOT, text=lines(got, wrong))


def _one_change(palette: Palette, grid: Any) -> Iterator[Exhibit]:
    """Shows `grid` before and after one write, as shared rows look right until a cell changes."""
    if is_grid(grid) and _fits(grid):
        yield Exhibit(_GOT, Drawing(grid, palette))
        twins = [i for i, row in enumerate(grid) if grid.count(row) > 1 and row == grid[0]]
        if twins:
            new = int(grid[0][0] != 1)
            changed = [[new, *row[1:]] if i in twins else row for i, row in enumerate(grid)]
            marks = {(i, 0) for i in twins}
            yield Exhibit(f"Après grille[0][0] = {new}", Drawing(changed, palette, marks))


def _palette(exercise: Exercise, is_result: bool = False) -> Palette:
    """The exercise's colours. A result takes none when its cells are counts, and not states."""
    if is_result and not exercise.coloured_result:
        return ()
    return NAMED.get(exercise.palette or "", ())


def _holds_states(grid: Any) -> bool:
    """Booleans and floats are left uncoloured, although True and 1.0 both equal the state 1."""
    return not isinstance(grid[0][0], bool | float)


def _is_drawn_grid(value: Any) -> bool:
    """Whether `value` is a grid small enough to draw. A list of (i, j) tuples is not a grid."""
    return (
        is_grid(value) and _fits(value) and not (isinstance(value[0], tuple) and _are_cells(value))
    )


def _are_grids(value: Any) -> bool:
    """Whether `value` is a list of grids of one height, which can be drawn side by side."""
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
