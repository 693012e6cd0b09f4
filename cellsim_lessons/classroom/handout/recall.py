"""The code of a homework's « Rappel »: only what its statements and solutions use."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...tutor.assignment import Assignment
from ...tutor.course import Course
from ...tutor.notebook.needs import names_needed
from ...tutor.notebook.statements import read_code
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
            continue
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
    # One lesson may define two constants, and another the same two and a third.
    code = [text for text, binds in kept.items() if not any(binds < b for b in kept.values())]
    own = {assignment.name for assignment in assignments}
    return Given(imports, code, [name for name in dict.fromkeys(loans) if name not in own])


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
    return words - set(exercise.parameters)
