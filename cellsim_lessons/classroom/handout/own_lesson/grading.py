"""Makes each cell of a teacher's tests stand alone, for marking, and closes it for the pupils."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence

from ....tutor.checker import forbidden
from ....tutor.notebook.needs import names_needed
from ....tutor.notebook.statements import CLOSING, Statement, read_code
from ....tutor.testing.steps import can_fail, examples_in, is_test_function
from ...graded_cell import GradedCell
from .parts import HIDDEN_TESTS, Part, Worth
from .tested import Answer, tests_in

Priced = tuple[Part, Worth, GradedCell]  # the cell's points are not known yet


def graded_cells(
    parts: Sequence[Part], answers: Sequence[Answer], words: Mapping[Part, tuple[str, ...]]
) -> list[Priced]:
    """In the notebook's order. `words` holds what is forbidden in each cell."""
    tested = {part: answer for answer in answers for part in answer.tests}
    solutions = {one for part in parts for one in part.solution}
    for part in (part for part in parts if part.cell.is_exercise and not part.solution):
        solutions.update(part.cell.code.statements)  # none of it is the teacher's own test
    above: list[Statement] = []
    found: list[Priced] = []
    worths: dict[Answer, list[Worth]] = {answer: [] for answer in answers}
    for part in (part for part in parts if part.cell.is_code and part.shown is not None):
        answer = tested.get(part)
        tests = tests_in(part, answer) if answer else []
        above += [one for one in part.cell.code.statements if one not in tests]
        if answer:
            cell = _cell(part, answer, tests, above, solutions)
            cell = _forbidding(cell, words[answer.part], above, solutions)
            rank = sum(other.subjects[0] == cell.subjects[0] for _, _, other in found)
            later = answers[answers.index(answer) + 1 :]
            values = {*cell.subjects} - {one.defined for one in answer.part.solution}
            is_redone = any(other.binds & values for other in later)
            worth = Worth(part.nbgraders_points() if part.flag("grade") else None)
            worths[answer].append(worth)
            found.append((part, worth, cell._replace(closing=rank, is_redone=is_redone)))
            _close(part, cell, tests)
        above += tests
    for answer, group in worths.items():
        if group:
            answer.part.worths.append(group)
    return found


def _cell(
    part: Part,
    answer: Answer,
    tests: Sequence[Statement],
    above: Sequence[Statement],
    solutions: set[Statement],
) -> GradedCell:
    docstrings = tuple(answer.docstrings) if part is answer.part else ()
    reads = {name for one in tests for name in one.reads}
    if docstrings:
        examples = (step for text in docstrings for step in _example_statements(text))
        reads |= {name for one in examples for name in one.reads}
    written = {name for one in solutions for name in one.binds}
    read = names_needed(above, reads, given=written)
    subjects = [name for name in answer.subjects if name in read] or answer.subjects
    if not subjects:
        raise ValueError(f"la solution de la cellule {answer.part.name} ne définit aucun nom")
    relevant = [one for one in above if not _tests_another(one, answer, written)]
    setup = _setup(relevant, solutions, reads | {*subjects}, written | {*answer.subjects})
    if not docstrings:
        _refuse_what_cannot_fail(part, tests, setup)
    texts = {one.first_line: one.text for one in tests}.values()
    code = "\n".join([*texts, *_missing_calls(tests)])
    prepared = tuple(one.text for one in setup)
    return GradedCell(subjects[0], 0, False, tuple(subjects), prepared, code, docstrings)


def _tests_another(statement: Statement, answer: Answer, written: set[str]) -> bool:
    """Run again, such an `assert` would let a wrong answer spoil the data of the next exercise."""
    tried = statement.reads & written
    return isinstance(statement.node, ast.Assert) and bool(tried) and not tried & answer.binds


def _example_statements(docstring: str) -> Iterator[Statement]:
    for step in examples_in([docstring]):
        yield from read_code(step.source).statements


def _setup(
    above: Sequence[Statement], solutions: set[Statement], reads: set[str], written: set[str]
) -> list[Statement]:
    """The teacher's statements that give `reads` their values. None binds a `written` name."""
    definitions = [one for one in above if one.defined]
    wanted = names_needed(definitions, reads)  # a function reads its names when it is called
    data = {name for one in above if isinstance(one.node, ast.Assign) for name in one.binds}
    kept = []
    for one in reversed(above):
        if one in solutions or one.binds & written or one.is_check:
            continue
        may_alter = not one.defined and one.reads & wanted & data - written
        if one.binds & wanted or may_alter or one.imports_everything:
            kept.append(one)
            if one.defined or isinstance(one.node, ast.Assign | ast.Import | ast.ImportFrom):
                wanted -= one.binds
            wanted |= names_needed(definitions, one.reads)
    return kept[::-1]


def _refuse_what_cannot_fail(
    part: Part, tests: Sequence[Statement], setup: Sequence[Statement]
) -> None:
    """A test fails by raising an error, which unittest, say, does not."""
    functions = [one.node for one in (*setup, *tests) if isinstance(one.node, ast.FunctionDef)]
    lines = [*(one.node for one in tests), *(line for node in functions for line in node.body)]
    if not any(map(can_fail, lines)):
        raise ValueError(
            f"la cellule de tests {part.name} n'a aucun assert : elle réussit toujours"
        )
    for node in (node for line in lines for node in ast.walk(line)):
        if _always_passes(node):
            raise ValueError(
                f"dans la cellule {part.name}, un assert ne peut pas faire échouer le test : "
                "il est dans un try, ou son message est dans ses parenthèses"
            )
    match tests[-1].node:
        case ast.Expr(ast.Name() | ast.BinOp()) if part.flag("grade"):
            raise ValueError(
                f"la cellule de tests {part.name} finit par une valeur, dont nbgrader ferait des "
                "points partiels. Ici, une cellule rapporte tout ou rien : partagez-la"
            )


def _always_passes(node: ast.AST) -> bool:
    match node:
        case ast.Assert(ast.Tuple([_, *_])):
            return True
        case ast.Try(body, handlers) if any(isinstance(line, ast.Assert) for line in body):
            broad = ("AssertionError", "Exception", "BaseException")
            catching = [h for h in handlers if not h.type or ast.unparse(h.type) in broad]
            return any(not any(map(can_fail, handler.body)) for handler in catching)
    return False


def _missing_calls(tests: Sequence[Statement]) -> list[str]:
    """A `def test_…():` that nothing calls would never fail."""
    read = {name for one in tests for name in one.reads}
    functions = [one.defined for one in tests if is_test_function(one.node)]
    return [f"{name}()" for name in functions if name not in read]


def _forbidding(
    cell: GradedCell, words: tuple[str, ...], above: Sequence[Statement], solutions: set[Statement]
) -> GradedCell:
    given = [one for one in above if one.defined and one not in solutions]
    free = tuple(one.defined for one in given if words and forbidden.in_tree(one.node, words))
    return cell._replace(forbidden=words, exempt=free)


def _close(part: Part, cell: GradedCell, tests: Sequence[Statement]) -> None:
    """Ends the cell with the line that tells the pupil of its success."""
    secret = part.regions.get(HIDDEN_TESTS, ())
    arguments = [json.dumps(name, ensure_ascii=False) for name in cell.subjects]
    if cell.docstrings:
        arguments.append("exemples=True")
    if secret:
        arguments.append("caches=True")
        is_whole = not cell.docstrings and all(one.first_line in secret for one in tests)
        part.hidden.append(f"{'tous les' if is_whole else 'des'} tests de {cell.subjects[0]}")
    for keyword, names in (("interdits", cell.forbidden), ("fournies", cell.exempt)):
        if names:
            arguments.append(f"{keyword}={json.dumps(names, ensure_ascii=False)}")
    closing = f"{CLOSING}({', '.join(arguments)})"
    if part.is_tests:
        part.tag("tests")
    calls = _missing_calls(tests)
    visible = [one for one in tests if one.first_line not in secret]
    shown = [call for call in calls if call in _missing_calls(visible)]
    gap = "\n" if visible and not visible[-1].defined else "\n\n\n"
    part.shown = f"{part.shown}{gap}" + "\n".join([*shown, closing])
    part.shown = part.shown.lstrip("\n")
    part.cell.source += gap + "\n".join([*calls, closing])
