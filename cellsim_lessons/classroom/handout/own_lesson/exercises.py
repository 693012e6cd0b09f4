"""Finds the exercises of a teacher's notebook, and what the pupils may see of each."""

import ast
import re
from pathlib import Path

from nbformat import NotebookNode

from ....common.french import suggestion
from ....course import exercises as catalogue
from ....tutor.checker.sealed import file_name
from ...pupil_copy import STUB, tags
from ..lesson import read_corrige
from ..tasks import Task, from_course, from_file

_CHECK = re.compile(r"""(?m)^verifier\(\s*["']?(\w+)(?:.*?["']([^"']+\.py)["'])?.*\n?""")
_HINT = re.compile(r"(?m)^(#.*|indice\(.*)\n?")
_DEF = re.compile(r"(?m)^def +(\w+)")


def exercises_in(cells: list[NotebookNode], folder: Path) -> tuple[list[Task], list[str]]:
    """In order, with notes for the teacher. Each becomes one solved cell, tagged `exercice`."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    files: dict[str, str] = {}
    for cell in code:
        for name, file in _CHECK.findall(cell.source):
            files[name] = file or files.get(name, "")
    for cell in code:  # an exercise whose check was deleted
        if "exercice" in tags(cell) and not files.keys() & (defined := _DEF.findall(cell.source)):
            files |= dict.fromkeys(defined[-1:], "")
        cell.metadata.tags = [tag for tag in tags(cell) if tag not in ("exercice", "verification")]
    if not files:
        raise ValueError(
            "elle n'a aucun exercice. Un exercice est une fonction, suivie d'une ligne comme "
            "verifier(voisines)"
        )
    found, notes = {}, []
    for name, file in files.items():
        task = from_file(folder / file) if file else _of_the_course(name)
        if task.exercise.name != name:
            raise ValueError(f"« {file} » vérifie {task.exercise.name}, et non {name}")
        cell = _cell_of(task, code)
        check = f'verifier({name}, fichier="{file_name(name)}")' if file else f"verifier({name})"
        check = check[:-1] + ", indices=False)" if "indices=False" in cell.source else check
        solution, starter = _versions(task, _CHECK.sub("", cell.source).rstrip())
        if STUB not in starter:
            notes.append(f"{name} est donnée avec son code de départ : relisez-le.")
        if task.questions:
            notes.append(f"les QUESTIONS de {file} ne servent que dans un devoir.")
        _drop_the_ritual(cells, cell, name)
        for other in code if file else ():
            other.source = re.sub(
                f"([\"']){re.escape(file)}\\1", f'"{file_name(name)}"', other.source
            )
        cell.source = f"{solution}\n\n\n{check}"
        cell.metadata.tags.append("exercice")
        found[id(cell)] = task._replace(starter=f"{starter}\n\n\n{check}")
    return [found[id(cell)] for cell in cells if id(cell) in found], notes


def _of_the_course(name: str) -> Task:
    if exercise := catalogue.find(name):
        return from_course(exercise)
    known = [exercise.name for exercise in catalogue.everything()]
    raise ValueError(
        f"aucun exercice du cours ne s'appelle « {name} ».{suggestion(name, known)} Pour un "
        f'exercice à vous, écrivez verifier({name}, fichier="{name}.py")'
    )


def _cell_of(task: Task, code: list[NotebookNode]) -> NotebookNode:
    name, lesson = task.exercise.name, task.exercise.lesson
    found = [cell for cell in code if name in _DEF.findall(cell.source)]
    if not found:
        raise ValueError(
            f"elle appelle verifier({name}), mais aucune cellule ne définit {name}. Rétablissez "
            "la fonction, ou supprimez cet appel"
        )
    # A lesson may show a wrong version on purpose. Any other could be the solution.
    course = read_corrige(lesson).cells if lesson else []
    shown = [c for c in course if "exercice" not in tags(c) and name in _DEF.findall(c.source)]
    if len(found) > len(shown) + 1:
        raise ValueError(f"{len(found)} cellules définissent {name}. N'en gardez qu'une")
    if "exercice" in tags(found[-1]):
        raise ValueError(f"{name} partage sa cellule avec un autre exercice. Séparez-les")
    return found[-1]


def _drop_the_ritual(cells: list[NotebookNode], cell: NotebookNode, name: str) -> None:
    """Release 1.0.0 had a cell for the check, and one for the hints."""
    k = next(k for k, other in enumerate(cells) if other is cell)
    if k and cells[k - 1].cell_type == "markdown" and "enonce" not in tags(cells[k - 1]):
        cells[k - 1].metadata.tags.append("enonce")
    for other in cells[k + 1 : k + 3]:
        is_ritual = not _HINT.sub("", _CHECK.sub("", other.source)) and f"({name}" in other.source
        if other.cell_type == "code" and is_ritual:
            cells[:] = [kept for kept in cells if kept is not other]


def _versions(task: Task, source: str) -> tuple[str, str]:
    """The corrigé's code and the pupils'. A function with no `...` to fill is the solution."""
    exercise, lines = task.exercise, source.split("\n")
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise ValueError(
            f"Python ne peut pas lire la cellule de {exercise.name}, à la ligne {error.lineno} : "
            f"« {(error.text or '').strip()} »"
        ) from None
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    *_, function = [None, *(node for node in functions if node.name == exercise.name)]
    if not function or len(function.args.args) != len(exercise.parameters):
        raise ValueError(f"{exercise.name} doit commencer par « def {exercise.heading}: »")
    has_summary = ast.get_docstring(function) is not None
    body = [n for n in function.body[has_summary:] if lines[n.lineno - 1].strip() != STUB]
    if all(isinstance(node, ast.Pass) for node in body):
        is_bare = len(statements) == 1 and task.file and STUB not in task.starter
        return task.solution, task.starter if is_bare else source
    if any(getattr(node, "value", None) is ... for part in body for node in ast.walk(part)):
        return task.solution, source
    starter = task.starter
    if has_summary and STUB in starter and function.body[0].lineno > function.lineno:
        head = lines[function.lineno - 1 : function.body[0].end_lineno]
        margin = re.match(r"\s*", lines[function.body[0].lineno - 1])
        starter = "\n".join([*head, f"{margin[0] if margin else ''}{STUB}"])
    # The cell's other functions are part of the solution.
    kept = [
        starter if node is function else ast.get_source_segment(source, node) or ""
        for node in statements
        if node is function or node not in functions
    ]
    return source, "\n\n\n".join(kept)
