"""Finds the exercises of a teacher's notebook, and what the pupils may see of each."""

import ast
import re
from pathlib import Path

from ....common.french import suggestion
from ....tutor.assignment import Assignment
from ....tutor.checker.sealed import file_name
from ....tutor.course import Course
from ....tutor.notebook.document import NotebookCell
from ....tutor.notebook.stubs import STUB, Completion, completion
from ...old_files import CHECK_TAG
from ...sheets import read_corrige
from ..assignments import from_course, from_file

_CHECK = re.compile(r"""(?m)^verifier\(\s*["']?(\w+)(?:.*?["']([^"']+\.py)["'])?.*\n?""")
_HINT = re.compile(r"(?m)^(#.*|indice\(.*)\n?")
_DEF = re.compile(r"(?m)^def +(\w+)")


def _checked(code: list[NotebookCell]) -> dict[str, str]:
    """The name of each exercise, with its teacher's file if it has one."""
    files: dict[str, str] = {}
    for cell in code:
        for name, file in _CHECK.findall(cell.source):
            files[name] = file or files.get(name, "")
    for cell in code:  # an exercise whose check was deleted
        if cell.is_exercise and not files.keys() & (defined := _DEF.findall(cell.source)):
            files |= dict.fromkeys(defined[-1:], "")
        cell.tags = tuple(tag for tag in cell.tags if tag not in ("exercice", CHECK_TAG))
    if not files:
        raise ValueError(
            "elle n'a aucun exercice. Un exercice est une fonction, suivie d'une ligne comme "
            "verifier(voisines)"
        )
    return files


def exercises_in(
    course: Course, cells: list[NotebookCell], folder: Path
) -> tuple[list[Assignment], list[str]]:
    """In order, with notes for the teacher. Each becomes one solved cell, tagged `exercice`."""
    code = [cell for cell in cells if cell.is_code]
    found, notes = {}, []
    for name, file in _checked(code).items():
        assignment = from_file(course, folder / file) if file else _of_the_course(course, name)
        if assignment.name != name:
            raise ValueError(f"« {file} » vérifie {assignment.name}, et non {name}")
        cell = _cell_of(course, assignment, code)
        check = f'verifier({name}, fichier="{file_name(name)}")' if file else f"verifier({name})"
        check = check[:-1] + ", indices=False)" if "indices=False" in cell.source else check
        solution, starter = _versions(assignment, _CHECK.sub("", cell.source).rstrip())
        if STUB not in starter:
            notes.append(f"{name} est donnée avec son code de départ : relisez-le.")
        if assignment.questions:
            notes.append(f"les QUESTIONS de {file} ne servent que dans un devoir.")
        _drop_the_ritual(cells, cell, name)
        for other in code if file else ():
            other.source = re.sub(
                f"([\"']){re.escape(file)}\\1", f'"{file_name(name)}"', other.source
            )
        cell.source = f"{solution}\n\n\n{check}"
        cell.tags += ("exercice",)
        found[id(cell)] = assignment._replace(starter=f"{starter}\n\n\n{check}")
    return [found[id(cell)] for cell in cells if id(cell) in found], notes


def _of_the_course(course: Course, name: str) -> Assignment:
    if exercise := course.find(name):
        return from_course(course, exercise)
    known = [exercise.name for exercise in course.exercises()]
    raise ValueError(
        f"aucun exercice du cours ne s'appelle « {name} ».{suggestion(name, known)} Pour un "
        f'exercice à vous, écrivez verifier({name}, fichier="{name}.py")'
    )


def _cell_of(course: Course, assignment: Assignment, code: list[NotebookCell]) -> NotebookCell:
    name, lesson = assignment.name, assignment.exercise.lesson
    found = [cell for cell in code if name in _DEF.findall(cell.source)]
    if not found:
        raise ValueError(
            f"elle appelle verifier({name}), mais aucune cellule ne définit {name}. Rétablissez "
            "la fonction, ou supprimez cet appel"
        )
    # A lesson may show a wrong version on purpose. Any other could be the solution.
    originals = read_corrige(course, lesson).cells if lesson else []
    shown = [c for c in originals if not c.is_exercise and name in _DEF.findall(c.source)]
    if len(found) > len(shown) + 1:
        raise ValueError(f"{len(found)} cellules définissent {name}. N'en gardez qu'une")
    if found[-1].is_exercise:
        raise ValueError(f"{name} partage sa cellule avec un autre exercice. Séparez-les")
    return found[-1]


def _drop_the_ritual(cells: list[NotebookCell], cell: NotebookCell, name: str) -> None:
    """Release 1.0.0 had a cell for the check, and one for the hints."""
    k = next(k for k, other in enumerate(cells) if other is cell)
    if k and not cells[k - 1].is_code and "enonce" not in cells[k - 1].tags:
        cells[k - 1].tags += ("enonce",)
    for other in cells[k + 1 : k + 3]:
        is_ritual = not _HINT.sub("", _CHECK.sub("", other.source)) and f"({name}" in other.source
        if other.is_code and is_ritual:
            cells[:] = [kept for kept in cells if kept is not other]


def _versions(assignment: Assignment, source: str) -> tuple[str, str]:
    """The corrigé's code and the pupils'. A function with no `...` to fill is the solution."""
    exercise = assignment.exercise
    try:
        statements = ast.parse(source).body
        functions = {n: completion(n) for n in statements if isinstance(n, ast.FunctionDef)}
    except SyntaxError as error:
        raise ValueError(
            f"Python ne peut pas lire la cellule de {exercise.name}, à la ligne {error.lineno} : "
            f"« {(error.text or '').strip()} »"
        ) from None
    *_, function = [None, *(node for node in functions if node.name == exercise.name)]
    if not function or len(function.args.args) != len(exercise.parameters):
        raise ValueError(f"{exercise.name} doit commencer par « def {exercise.heading}: »")
    if (state := functions[function]) is Completion.STUB:
        is_bare = len(statements) == 1 and assignment.file and STUB not in assignment.starter
        return assignment.solution, assignment.starter if is_bare else source
    if state is Completion.GAPS or (state is Completion.LOOSE_DOTS and STUB not in source):
        return assignment.solution, source
    return source, _without_solution(assignment.starter, source, statements, function)


def _without_solution(
    starter: str, source: str, statements: list[ast.stmt], function: ast.FunctionDef
) -> str:
    """The pupils' cell. A stub takes the teacher's own `def` line and docstring."""
    lines, has_summary = source.split("\n"), ast.get_docstring(function) is not None
    if has_summary and STUB in starter and function.body[0].lineno > function.lineno:
        head = lines[function.lineno - 1 : function.body[0].end_lineno]
        margin = re.match(r"\s*", lines[function.body[0].lineno - 1])
        starter = "\n".join([*head, f"{margin[0] if margin else ''}{STUB}"])
    # The cell's other functions are part of the solution.
    kept = [
        starter if node is function else ast.get_source_segment(source, node) or ""
        for node in statements
        if node is function or not isinstance(node, ast.FunctionDef)
    ]
    return "\n\n\n".join(kept)
