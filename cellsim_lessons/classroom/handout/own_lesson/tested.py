"""Finds the exercises that a teacher's own tests judge: `assert`s, doctests, nbgrader's cells."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....tutor.course import Course
from ....tutor.notebook.needs import names_needed, with_fillers
from ....tutor.notebook.statements import Statement, read_code
from ....tutor.notebook.stubs import STUB
from ....tutor.testing.steps import examples_in, is_a_test
from .asides import is_asked_for
from .given import added, hidden_of, undecided
from .parts import HIDDEN_TESTS, SOLUTION, Aside, Part, readable
from .starters import docstrings_of, heading, read_elsewhere, starter, with_its_data


@dataclass(eq=False)
class Answer:
    """What one cell asks the pupils to write."""

    part: Part
    subjects: list[str]  # the names that it must define
    docstrings: list[str]  # those that hold examples
    tests: list[Part] = field(default_factory=list)  # its own cell may be one of them

    @property
    def binds(self) -> set[str]:
        return {name for one in self.part.solution for name in one.binds} | {*self.subjects}


def answers_in(course: Course, parts: Sequence[Part]) -> list[Answer]:
    """Each answer's cell loses its solution. Those that `verifier` judges are tagged already."""
    code = [part for part in parts if part.cell.is_code]
    answers: list[Answer] = []
    current = None
    for rank, part in enumerate(code):
        if part.cell.is_exercise:
            current = None
        elif answer := _answer(course, part, code[rank + 1 :], parts):
            answers.append(current := answer)
            part.tag("exercice")
            part.hidden += [hidden_of(n, part.shown or "") for n in answer.subjects] or [part.name]
            if not part.cell.nbgrader and (answer.docstrings or tests_in(part, answer)):
                answer.tests.append(part)
        elif tested := _tested_by(part, current, answers, code[:rank]):
            tested.tests.append(part)
            part.is_tests = True
    tests = [part for answer in answers for part in answer.tests]
    for part in code:
        if (part.has_hidden_tests or _is_graded(part)) and part not in tests and not part.aside:
            raise ValueError(
                f"les tests de la cellule {part.name} ne portent sur aucun exercice à vous. "
                "Placez-les après la fonction qu'ils essaient, sans verifier"
            )
    return answers


def tests_in(part: Part, answer: Answer) -> list[Statement]:
    """The statements of a cell that make its tests, hidden ones included."""
    statements = part.cell.code.statements
    if part is not answer.part:
        return list(statements)
    ranks = [one.rank for one in part.solution]
    found = [one for one in statements[min(ranks, default=0) :] if one.rank not in ranks]
    return found if any(map(_is_a_test, found)) else []


def _is_a_test(statement: Statement) -> bool:
    return is_a_test(statement.node)


def _is_graded(part: Part) -> bool:
    return part.flag("grade") and not part.flag("solution")


def _answer(
    course: Course, part: Part, later: Sequence[Part], parts: Sequence[Part]
) -> Answer | None:
    if part.is_solution and not part.aside:
        return _marked_answer(course, part, later)
    if _is_a_value(course, part, later):
        part.shown = STUB
        return _marked_answer(course, part, ())
    if (part.is_given and part.starter is None) or part.is_the_courses or _is_graded(part):
        return None
    # A cell of tests may define helpers for its hidden part.
    secret = part.regions.get(HIDDEN_TESTS, ())
    definitions = [one for one in added(course, part.cell.source) if one.first_line not in secret]
    statements = part.cell.code.statements
    tried = _tried(course, part, later)
    tried |= {one.defined for one in definitions if _examples([one])}
    tried &= {one.defined for one in definitions}
    if not tried or (part.aside and not is_asked_for(part, tried, parts)):
        return None
    # What the pupils' own cell will read must not vanish: a decorator, a base class, an example's.
    tried |= {one.defined for one in definitions if one.defined in _in_sight(definitions, tried)}
    used = names_needed(with_fillers(statements), tried)
    if strays := [one.defined for one in definitions if one.defined not in used]:
        raise undecided(part, strays[0])
    part.solution = with_its_data(part, definitions, tried, parts)
    # A helper is part of the solution, unless another cell calls it.
    asked = tried | read_elsewhere(part, part.solution, parts)
    headings = {s.defined: heading(s.node, s.source) for s in definitions if s.defined in asked}
    part.shown = starter(part, headings) if part.starter is None else part.starter
    return Answer(part, [*headings], _examples(definitions))


def _is_a_value(course: Course, part: Part, later: Sequence[Part]) -> bool:
    """Whether an answer only sets variables, which the next cell tests in the open."""
    statements = part.cell.code.statements
    if part.aside not in (Aside.LABELLED, Aside.ANNOUNCED) or any(s.defined for s in statements):
        return False
    if not later or later[0].aside or not _has_only_tests(course, later[0]):
        return False
    return any(a.binds & b.reads for a in statements for b in later[0].cell.code.statements)


def _tried(course: Course, part: Part, later: Sequence[Part]) -> set[str]:
    """The names that the tests read, in this cell and in the next."""
    tests = [one for one in part.cell.code.statements if not one.defined or _is_a_test(one)]
    tests = tests if any(map(_is_a_test, tests)) else []
    if later and _has_only_tests(course, later[0]) and _may_test(later[0], part):
        tests += later[0].cell.code.statements
    return {name for one in tests for name in one.reads}


def _in_sight(definitions: Sequence[Statement], tried: set[str]) -> set[str]:
    shown = [one for one in definitions if one.defined in tried]
    sources = [heading(one.node, one.source) for one in shown]
    sources += [step.source for step in examples_in(_examples(shown))]
    return {name for text in sources for one in read_code(text).statements for name in one.reads}


def _may_test(part: Part, exercise: Part) -> bool:
    """An answer is no test, unless it only follows a solution under the same « Correction »."""
    return not part.aside or (part.aside is Aside.IN_A_SECTION and exercise.aside is not None)


def _has_only_tests(course: Course, part: Part) -> bool:
    """nbgrader's own cells are left out: they test what is marked as a solution."""
    if part.is_solution or part.cell.is_exercise or _is_graded(part):
        return False
    if added(course, part.shown or "") and not part.is_given:
        return False
    return any(map(_is_a_test, part.cell.code.statements))


def _marked_answer(course: Course, part: Part, later: Sequence[Part]) -> Answer:
    """The pupils' version is the teacher's own doing."""
    code, lines = readable(part), part.regions.get(SOLUTION)
    subjects = []
    for one, filled in zip(code, with_fillers(code), strict=True):
        span = range(one.first_line, (one.node.end_lineno or 0) + 1)
        if lines is None or lines.intersection(span):
            part.solution.append(one)
            if not isinstance(one.node, ast.Import | ast.ImportFrom):
                subjects += sorted(filled.binds - _counters(one) - {"INTERDITS"})
    if not part.cell.nbgrader and not part.is_given:
        unmarked = {one.defined for one in added(course, part.cell.source)} - {*subjects}
        if tried := unmarked & _tried(course, part, later):
            raise undecided(part, min(tried))
    docstrings = [] if part.cell.nbgrader else _examples(part.solution)
    return Answer(part, list(dict.fromkeys(subjects)), docstrings)


def _counters(statement: Statement) -> set[str]:
    loops = (node for node in ast.walk(statement.node) if isinstance(node, ast.For))
    names = (node for loop in loops for node in ast.walk(loop.target))
    return {name.id for name in names if isinstance(name, ast.Name)} - {statement.defined}


def _tested_by(
    part: Part, current: Answer | None, answers: Sequence[Answer], above: Sequence[Part]
) -> Answer | None:
    """The last answer that a cell tests."""
    is_declared = _is_graded(part) or part.has_hidden_tests
    statements = readable(part) if is_declared else part.cell.code.statements
    if not is_declared and not any(map(_is_a_test, statements)):
        return None
    given = [one for other in above for one in other.cell.code.statements]
    solutions = {name for answer in answers for name in answer.binds}
    read = names_needed(given, [name for one in statements for name in one.reads], given=solutions)
    found = next((one for one in reversed(answers) if read & one.binds), None)
    if _is_graded(part):
        return found or current
    if not found or part.is_the_courses or (part.aside and found is not current):
        return None
    is_free = is_declared or not found.part.cell.nbgrader
    return found if is_free and _may_test(part, found.part) else None


def _examples(statements: Sequence[Statement]) -> list[str]:
    """The docstrings that hold a doctest."""
    found = []
    for one in statements:
        try:
            found += [text for text in docstrings_of(one) if examples_in([text])]
        except ValueError:
            raise ValueError(
                f"un exemple de la docstring de {one.defined} est mal écrit : il faut une espace "
                "après >>>, et le résultat aligné dessous"
            ) from None
    return found
