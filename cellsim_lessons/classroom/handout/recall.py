"""The code of a homework's « Rappel »: only what its statements and solutions use."""

import ast
import re
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from ...tutor.assignment import Assignment
from ...tutor.checker.given import palette_constants
from ...tutor.course import Course
from ...tutor.notebook.needs import names_needed
from ...tutor.notebook.statements import Statement, read_code
from ..sheets import read_corrige


class Given(NamedTuple):
    imports: dict[str, set[str]]  # by module; "" for those that are imported whole
    code: list[str]  # constants and functions
    loans: list[str]


def given(course: Course, assignments: Sequence[Assignment]) -> Given:
    imports: dict[str, set[str]] = {}
    kept: dict[str, frozenset[str]] = {}  # each definition, with the names that it binds
    loans: list[str] = []
    for assignment in assignments:
        exercise = assignment.exercise
        if not exercise.lesson:  # a teacher's file lists its loans, and brings its own code
            loans += exercise.lent
            imports.setdefault(course.kit.package, set()).update(exercise.may_use)
            kept |= {one.text: one.binds for one in read_code(assignment.given).statements}
            continue
        for text in palette_constants(exercise.palette):
            kept[text] = read_code(text).statements[0].binds
        statements = read_corrige(course, exercise.lesson).given
        names = names_needed(statements, _words(assignment), given=exercise.lent)
        loans += [name for name in exercise.lent if name in names]
        for one in statements:
            if isinstance(one.node, ast.Import | ast.ImportFrom):
                aliases = (a for a in one.node.names if (a.asname or a.name) in names)
                module = getattr(one.node, "module", "")
                imports.setdefault(module, set()).update(map(ast.unparse, aliases))
            elif one.binds & names and one.binds.isdisjoint(exercise.lent):
                kept[ast.get_source_segment(one.source, one.node) or ""] = one.binds
    _refuse_two_values(kept, assignments)
    # One lesson may define two constants, and another the same two and a third.
    code = [text for text, binds in kept.items() if not any(binds < b for b in kept.values())]
    own = {assignment.name for assignment in assignments}
    return Given(imports, code, [name for name in dict.fromkeys(loans) if name not in own])


def _refuse_two_values(kept: Mapping[str, Set[str]], assignments: Sequence[Assignment]) -> None:
    """The exercises share one notebook, where a constant of a teacher's has a single value."""
    teachers = {
        name for a in assignments for s in read_code(a.given).statements for name in s.binds
    }
    values: dict[str, str] = {}
    for text in kept:
        for name, value in _values(read_code(text).statements[0]):
            if name in teachers and values.setdefault(name, value) != value:
                raise ValueError(
                    f"{name} vaut {values[name]} dans un exercice, et {value} dans un autre : "
                    "renommez l'une de ces deux constantes."
                )


def _values(statement: Statement) -> list[tuple[str, str]]:
    """The names that an assignment binds, each with the code of its value."""
    match statement.node:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            return [(ast.unparse(a), ast.unparse(b)) for a, b in zip(names, values, strict=False)]
        case ast.Assign([ast.Name(name)], value):
            return [(name, ast.unparse(value))]
    return []


def quoted(text: str) -> set[str]:
    """The names between a text's backquotes."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", text))))


def _words(assignment: Assignment) -> set[str]:
    """The names that a pupil may type in an answer."""
    exercise = assignment.exercise
    words = quoted(assignment.statement)
    words |= {name for one in read_code(assignment.solution).statements for name in one.reads}
    # A hint may advise a library, but the functions that it names are only comparisons.
    words |= quoted("\n".join(exercise.hints)) - set(exercise.lent)
    # A statement also names the functions that it bars.
    return words - {*exercise.parameters, *exercise.may_not_use}
