"""Nothing that could be an answer goes out on a guess: this refuses, or lists what goes out."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cache

from ....tutor.course import Course
from ....tutor.notebook.statements import Statement, headings, read_code
from ....tutor.notebook.stubs import STUB, Completion, completion
from ....tutor.testing.steps import is_test_function
from .parts import SOLUTION, Part, originals, region_text

_TELLING_LENGTH = 20  # signs: a shorter solution may stand in a statement by chance


@cache
def courses_own(course: Course) -> frozenset[str]:
    """The trees of the functions that the lessons give their pupils."""
    sources = (source for source in originals(course) if "def " in source or "lambda" in source)
    statements = (one for source in sources for one in read_code(source).statements)
    return frozenset(ast.dump(one.node) for one in statements if one.defined)


def added(course: Course, source: str) -> list[Statement]:
    """The functions and classes that a teacher has added to a cell, tests aside."""
    found = (one for one in read_code(source).statements if one.defined)
    known = courses_own(course)
    return [s for s in found if not is_test_function(s.node) and ast.dump(s.node) not in known]


def undecided(part: Part, name: str) -> ValueError:
    return ValueError(
        f"la cellule {part.name} définit {name}, qui est peut-être une solution. Si c'est un "
        "exercice, faites-la suivre de ses assert, ou donnez-lui un doctest. Si elle est à donner "
        "aux élèves, mettez-la dans une cellule dont la première ligne est « # fourni »"
    )


def given_in(course: Course, parts: Sequence[Part], starters: Sequence[str]) -> list[str]:
    """The teacher's own code that the pupils get. `starters` names functions that are begun."""
    # In nbgrader's format, what is not marked as a solution is meant for the pupils.
    is_nbgraders = any(part.flag("solution") for part in parts)
    found = []
    for part in parts:
        if not part.cell.is_code or not part.shown or part.is_the_courses:
            continue
        names = [name for name in _written(course, part.shown) if name not in starters]
        if names and not (part.is_given or part.is_solution or is_nbgraders):
            raise undecided(part, names[0])
        found += names
        is_plain = {"exercice", "tests", "reponse"}.isdisjoint(part.cell.tags)
        if is_plain and not names and not all(map(_is_an_import, part.cell.code.statements)):
            found.append(f"la cellule {part.name}")
    _refuse_copies(parts)
    return found


def _is_an_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _written(course: Course, source: str) -> Iterator[str]:
    """The names of the definitions that hold some code, inside an `if` too."""
    code = read_code(source)
    if code.error:
        yield from sorted(headings(source))
        return
    yield from (one.defined for one in added(course, source) if _has_code(one))
    for statement in (one for one in code.statements if not one.defined):
        for node in ast.walk(statement.node):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                yield node.name


def _has_code(statement: Statement) -> bool:
    node = statement.node
    members = node.body if isinstance(node, ast.ClassDef) else [node]
    functions = [member for member in members if isinstance(member, ast.FunctionDef)]
    if not functions:
        return STUB not in statement.text
    return any(completion(function) is not Completion.STUB for function in functions)


def _refuse_copies(parts: Sequence[Part]) -> None:
    """A solution may stand a second time in a text, or in a comment."""
    shown = [part for part in parts if part.shown and not part.is_given and not part.is_the_courses]
    texts = {part: _squeezed(part.shown or "") for part in shown}
    for owner in parts:
        for body in map(_squeezed, _bodies(owner)):
            for part, text in texts.items():
                if len(body) >= _TELLING_LENGTH and body in text:
                    raise ValueError(
                        f"la cellule {part.name} recopie la solution de {owner.name}. Faites "
                        "commencer ce passage par « Solution : », ou, s'il est pour les élèves, "
                        "donnez à sa cellule l'étiquette fourni"
                    )


def _bodies(part: Part) -> Iterator[str]:
    if part.cell.is_code and SOLUTION in part.regions:
        yield re.sub(r"(?m)\s#.*", "", region_text(part, SOLUTION))
        return
    for one in part.solution:
        if isinstance(node := one.node, ast.FunctionDef):
            lines = node.body[ast.get_docstring(node) is not None :]
            yield "".join(ast.get_source_segment(one.source, line) or "" for line in lines)


def _squeezed(code: str) -> str:
    return re.sub(r"[\s#>]", "", code)
