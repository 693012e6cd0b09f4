"""Finds the exercises that `verifier` judges: the course's, and those of a teacher's files."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ....common.french import suggestion
from ....tutor.assignment import Assignment
from ....tutor.checker.sealed import file_name
from ....tutor.course import Course
from ....tutor.notebook.statements import Statement, handed_to, read_code
from ....tutor.notebook.stubs import STUB, Completion, completion
from ..assignments import from_course, from_file
from .given import added
from .parts import Part, Worth, readable
from .starters import heading, starter, with_its_data


def checked_in(course: Course, parts: list[Part], folder: Path) -> dict[Part, Assignment]:
    """In order. Each cell is left with its code alone, without any call to `verifier`."""
    found = {}
    for name, file in _asked(course, parts).items():
        assignment = from_file(course, folder / file) if file else _of_the_course(course, name)
        if assignment.name != name:
            raise ValueError(f"« {file} » vérifie {assignment.name}, et non {name}")
        part = _part_of(course, name, parts)
        if part in found:
            raise ValueError(f"{name} partage sa cellule avec un autre exercice. Séparez-les")
        _drop_the_ritual(parts, part, name)
        for other in parts if file else ():
            other.edit(f"([\"']){re.escape(file)}\\1", f'"{file_name(name)}"')
        part.is_quiet = "indices=False" in part.cell.source
        _split(part, assignment, parts)
        part.tag("exercice")
        part.aside = None
        part.worths.append([Worth(bonus=assignment.bonus)])
        found[part] = assignment._replace(starter=part.shown or "")
    return {part: found[part] for part in parts if part in found}


def _asked(course: Course, parts: Sequence[Part]) -> dict[str, str]:
    """The name of each exercise, with its teacher's file if it has one."""
    files: dict[str, str] = {}
    code = [part for part in parts if part.cell.is_code]
    for part in code:
        if handed_to(["verifier"], part.cell.source):
            for name, file in (check for one in readable(part) for check in _checks(one)):
                files[name] = file or files.get(name, "")
    if any("verifier" in part.cell.code.functions for part in code):
        raise ValueError("elle définit sa propre fonction verifier, dont le kit a besoin du nom")
    for part in code:  # an exercise of the course whose check was deleted
        if part.was_exercise:
            names = sorted(filter(course.find, part.cell.code.functions - files.keys()))
            files |= dict.fromkeys(() if part.cell.code.functions & files.keys() else names, "")
    return files


def _checks(statement: Statement) -> Iterator[tuple[str, str]]:
    """Each function that a statement hands to `verifier`, with the file named in that call."""
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(
                ast.Name("verifier") | ast.Attribute(ast.Name("cellsim_lessons"), "verifier"),
                [ast.Name(name) | ast.Constant(str(name)), *_],
            ):
                texts = (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))
                yield name, next((str(text) for text in texts if str(text).endswith(".py")), "")


def _of_the_course(course: Course, name: str) -> Assignment:
    if exercise := course.find(name):
        return from_course(course, exercise)
    known = [exercise.name for exercise in course.exercises()]
    raise ValueError(
        f"aucun exercice du cours ne s'appelle « {name} ».{suggestion(name, known)} Pour un "
        "exercice à vous, remplacez verifier par des assert"
    )


def _part_of(course: Course, name: str, parts: Sequence[Part]) -> Part:
    # A lesson may show a wrong version on purpose. Any other could be the solution.
    code = (part for part in parts if part.cell.is_code)
    found = [p for p in code if any(one.function == name for one in added(course, p.cell.source))]
    found = [part for part in found if not part.is_given and not part.aside] or found
    if not found:
        raise ValueError(
            f"elle appelle verifier({name}), mais aucune cellule ne définit {name}. Rétablissez "
            "la fonction, ou supprimez cet appel"
        )
    if len(found) > 1:
        raise ValueError(
            f"{len(found)} cellules définissent {name}. N'en gardez qu'une, ou commencez les "
            "autres par « # Solution » pour les cacher, par « # fourni » pour les donner"
        )
    return found[0]


def _drop_the_ritual(parts: list[Part], part: Part, name: str) -> None:
    """Release 1.0.0 had a cell for the check, and one for the hints."""
    k = parts.index(part)
    for other in parts[k + 1 : k + 3]:
        words = {one.called for one in other.cell.code.statements}
        is_ritual = words <= {"verifier", "indice"} and not other.cell.code.error
        if other.cell.is_code and is_ritual and f"({name}" in other.cell.source:
            parts.remove(other)


def _without_checks(source: str) -> str:
    lines = source.split("\n")
    for one in reversed(read_code(source).statements):
        if not one.defined and any(_checks(one)):
            del lines[one.first_line - 1 : one.node.end_lineno]
    return "\n".join(lines).rstrip()


def _split(part: Part, assignment: Assignment, parts: Sequence[Part]) -> None:
    """Makes both versions of the cell. A function with no `...` to fill is the solution."""
    exercise, source = assignment.exercise, _without_checks(part.cell.source)
    part.cell.source, part.shown = source, _without_checks(part.shown or "")
    statements = readable(part)
    *_, own = [None, *(one for one in statements if one.function == exercise.name)]
    node = own.node if own else None
    if not isinstance(node, ast.FunctionDef) or len(node.args.args) != len(exercise.parameters):
        raise ValueError(f"{exercise.name} doit commencer par « def {exercise.heading}: »")
    state = completion(node)
    is_begun = state is Completion.GAPS or (state is Completion.LOOSE_DOTS and STUB not in source)
    if part.is_solution:
        if exercise.name not in read_code(part.shown).functions:
            part.shown = part.shown.replace(STUB, assignment.starter, 1)
    elif state is Completion.STUB or is_begun or part.is_given:
        is_bare = state is Completion.STUB and len(statements) == 1
        if is_bare and assignment.file and STUB not in assignment.starter:
            part.shown = assignment.starter
        part.cell.source = assignment.solution
        return
    else:
        keeps_heading = ast.get_docstring(node) is not None and STUB in assignment.starter
        stub = heading(node, source) if keeps_heading else assignment.starter
        definitions = [one for one in statements if one.defined]  # the others are its helpers
        part.solution = with_its_data(part, definitions, {exercise.name}, parts)
        part.shown = starter(part, {exercise.name: stub})
    part.hidden.append(exercise.name)
