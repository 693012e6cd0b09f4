"""What is wrong at sight once it is known what the exercise's cases give, and what they expect."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from .edits.scope import names_in
from .fault import arguments, expected
from .model import Exercise
from .values import is_cell, is_grid

Found = Iterator[tuple[Any, str]]  # the node to underline, and a key of finding.NOTES


def about_arguments(tree: ast.FunctionDef, exercise: Exercise) -> Found:
    """`tree` is the answer itself, since nothing is known of a helper's arguments."""
    yield from _overwritten(tree)
    assigned = {*names_in(tree, ast.Store)}
    given = {
        parameter.arg: values
        for parameter, *values in zip(tree.args.args, *arguments(exercise), strict=False)
        if parameter.arg not in assigned
    }
    texts = {name for name, values in given.items() if all(type(v) is str for v in values)}
    numbers = {name for name, values in given.items() if all(type(v) is int for v in values)}
    grids = {name for name, values in given.items() if all(map(_is_rows, values))}
    for node in ast.walk(tree):
        match node:
            case ast.Compare(
                ast.Subscript(ast.Name(name)), [ast.Eq() | ast.NotEq()], [ast.Constant(int())]
            ) if name in texts:
                yield node, "text or number"
            case ast.Compare(item, [ast.In() | ast.NotIn()], [ast.Name(name)]) if name in grids:
                if isinstance(item, ast.Constant) or ast.unparse(item) in numbers:
                    yield node, "among rows"
            case ast.Subscript(ast.Subscript(ast.Name(name), ast.Slice()), ast.Slice()):
                if name in grids:
                    yield node, "two slices"
    if not exercise.in_place and not exercise.free_arguments:
        yield from _second_names(
            tree, {name for name, values in given.items() if all(map(is_grid, values))}
        )
    if any(_repeats(value) for values in given.values() for value in values):
        yield from _first_places(tree)
    for grid in sorted(grids):
        yield from _rows_for_indices(tree, grid)
        yield from _outer_grids(tree, grid)
        if any(len(value) != len(value[0]) for value in given[grid]):
            yield from _square_loops(tree, grid)


def about_results(tree: ast.FunctionDef, exercise: Exercise) -> Found:
    """What the function's last line returns, when no expected result can be made that way."""
    last = tree.body[-1]
    if not exercise.has_one_answer or not isinstance(last, ast.Return):
        return
    if any(isinstance(node, ast.Dict) for node in ast.walk(tree)):
        results = _results(exercise)
        if all(isinstance(result, dict) for result in results):
            yield from _unknown_keys(tree, {key for result in results for key in result})
    match last.value:
        case ast.BinOp(op=ast.FloorDiv()) if any(result % 1 for result in _numbers(exercise)):
            yield last.value, "whole quotient"
        case ast.Call(ast.Name("round"), [_, ast.Constant(int(digits))]) if digits < 6:
            if any(abs(round(result, digits) - result) > 1e-6 for result in _numbers(exercise)):
                yield last.value, "rounded"
        case ast.BinOp(_, ast.Mult(), ast.Constant(100) as hundred):
            if (results := _numbers(exercise)) and all(0 <= result <= 1 for result in results):
                yield hundred, "percent"


def _results(exercise: Exercise) -> list[Any]:
    """They are worked out only for code that needs them, as each copy has a process of its own."""
    return [expected(exercise, rank).value for rank in range(len(exercise.cases))]


def _numbers(exercise: Exercise) -> list[Any]:
    """The expected results, or none if they are not all numbers."""
    results = _results(exercise)
    return results if all(isinstance(result, int | float) for result in results) else []


def _unknown_keys(tree: ast.FunctionDef, keys: set[object]) -> Found:
    """In a dictionary that has most of the expected keys, and so is meant for the result."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Dict):
            written = [key for key in node.keys if isinstance(key, ast.Constant)]
            unknown = [key for key in written if key.value not in keys]
            if 2 * len(unknown) < len(written):
                yield from ((key, "unknown key") for key in unknown)


def _second_names(tree: ast.FunctionDef, grids: set[str]) -> Found:
    """`nouvelle = grille`, then a write in `nouvelle`."""
    text = ast.unparse(tree)
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name(grid)) if grid in grids:
                is_set_once = len(re.findall(rf"\b{name} = ", text)) == 1
                if is_set_once and re.search(rf"(?m)^ +{name}\[.*\] = ", text):
                    yield statement, "second name"


def _rows_for_indices(tree: ast.FunctionDef, grid: str) -> Found:
    """`for i in grille`, then `grille[i]` or `voisines(grille, i, j)`."""
    for loop in ast.walk(tree):
        match loop:
            case ast.For(ast.Name(row), ast.Name(rows)) if rows == grid:
                if re.search(rf"\b{grid}\[{row}\]|\({grid}, {row}, ", ast.unparse(loop)):
                    yield loop.target, "row for index"


def _outer_grids(tree: ast.FunctionDef, grid: str) -> Found:
    """A grid of the notebook is read cell by cell, and the one received never is."""
    if re.search(rf"\b{grid}\[[^\]]*\]\[", ast.unparse(tree)):
        return
    own = {*names_in(tree, ast.Store), *(parameter.arg for parameter in tree.args.args)}
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(name) as outer), ast.Name() | ast.BinOp()):
                if name not in own and not name.isupper():
                    yield outer, "outer grid"


def _repeats(value: Any) -> bool:
    """Whether a text, or a row of a grid, holds the same item twice."""
    rows = value if _is_rows(value) else [value] if isinstance(value, str) else []
    return any(len(set(row)) < len(row) for row in rows)


def _first_places(tree: ast.FunctionDef) -> Found:
    """`ligne.index(case)`, under `for case in ligne`."""
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For) and not isinstance(loop.iter, ast.Constant):
            search = f"{ast.unparse(loop.iter)}.index({ast.unparse(loop.target)})"
            calls = (node for node in ast.walk(loop) if isinstance(node, ast.Call))
            yield from ((call, "first place") for call in calls if ast.unparse(call) == search)


def _is_rows(value: object) -> bool:
    """False for a list of (i, j) cells, which has the shape of a grid."""
    return isinstance(value, list) and is_grid(value) and not all(map(_is_pair, value))


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple) and is_cell(value)


def _overwritten(tree: ast.FunctionDef) -> Found:
    """A parameter that gets a value before any line has read it."""
    for statement in ast.walk(tree):
        match statement:
            case ast.Assign([ast.Name(name) as target]):
                above = (
                    node
                    for node in ast.walk(tree)
                    if isinstance(node, ast.Name) and node.lineno <= (statement.end_lineno or 0)
                )
                is_first = [node for node in above if node.id == name] == [target]
                if is_first and name in (parameter.arg for parameter in tree.args.args):
                    yield target, "overwritten"


def _square_loops(tree: ast.FunctionDef, grid: str) -> Found:
    """Two loops up to `len(grid)`, whose variables are then a row and a column of that grid."""
    heights = {f"len({grid})"}
    stored = [*names_in(tree, ast.Store)]
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if ast.unparse(value) in heights:
                if stored.count(name) == 1:
                    heights.add(name)
    for outer in ast.walk(tree):
        if not _bound(outer, heights):
            continue
        for inner in getattr(outer, "body", ()):
            if _bound(inner, heights):
                yield from _column_loop(grid, outer, inner, heights)


def _bound(loop: Any, heights: set[str]) -> ast.expr | None:
    match loop:
        case ast.For(ast.Name(), ast.Call(ast.Name("range"), [end] | [ast.Constant(0), end])):
            return end if ast.unparse(end) in heights else None
    return None


def _column_loop(grid: str, outer: Any, inner: Any, heights: set[str]) -> Found:
    text = ast.unparse(inner)
    for rows, columns in ((outer, inner), (inner, outer)):
        i, j = rows.target.id, columns.target.id
        if f"{grid}[{i}][{j}]" in text or f"({grid}, {i}, {j}" in text:
            yield _bound(columns, heights), "square"
            return
