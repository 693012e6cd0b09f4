"""Makes the pupils' notebooks from the corrigés.

Run `python -m cellsim_lessons.classroom.pupil_copy [LESSON…]` after editing a corrigé.
"""

import ast
import copy
import re
import sys

import nbformat
from nbformat import NotebookNode

from . import lessons
from .editions import STAMP, fingerprint

STUB = "...  # Remplacez ces trois points par votre code."
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def tidy(notebook: NotebookNode) -> NotebookNode:
    """A corrigé as it is committed: no outputs, and nothing that depends on who ran it."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(_METADATA), 5
    for rank, cell in enumerate(notebook.cells):
        cell.id = f"cellule-{rank}"
        cell.metadata = nbformat.from_dict({"tags": tags(cell)} if tags(cell) else {})
        if "repliee" in tags(cell):
            cell.metadata["jupyter"] = {"source_hidden": True}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def pupil_copy(corrige: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(corrige)
    for cell in notebook.cells:
        if "exercice" in tags(cell):
            cell.source = _stub(cell.source)
        if "reponse" in tags(cell):
            # A Markdown cell would take the pupil's typing for keyboard shortcuts.
            cell.cell_type, cell.source = "raw", _blank(cell.source)
        # Only under test does a check that is meant to fail raise.
        cell.metadata["tags"] = [tag for tag in tags(cell) if tag != "raises-exception"]
    return tidy(notebook)


def published(corrige: NotebookNode) -> NotebookNode:
    """The course's own edition, which a later one may replace. A teacher's variant is not one."""
    notebook = pupil_copy(corrige)
    notebook.metadata[STAMP] = fingerprint(cell.source for cell in notebook.cells)
    return notebook


def solution(source: str) -> ast.FunctionDef:
    """The function that an exercise's cell defines."""
    match ast.parse(source).body:
        case [ast.FunctionDef() as function, ast.Expr(ast.Call(ast.Name("verifier")))]:
            if ast.get_docstring(function):
                return function
    raise ValueError(
        "Une cellule `exercice` contient une fonction, avec sa docstring, puis l'appel à "
        f"`verifier` :\n{source}"
    )


def _stub(source: str) -> str:
    function = solution(source)
    lines = source.splitlines()
    head = lines[function.lineno - 1 : function.body[0].end_lineno]
    return "\n".join([*head, f"    {STUB}", *lines[function.end_lineno :]])


def _blank(source: str) -> str:
    if label := re.match(r"\*\*(Réponse \d+)\.\*\*", source):
        return f"{label[1]} : "
    raise ValueError(f"Une cellule `reponse` commence par **Réponse N.** :\n{source}")


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def main(prefixes: list[str]) -> None:
    for path in sorted(lessons.CORRIGES.glob("*.ipynb")):
        if path.name.startswith(tuple(prefixes or [""])):
            corrige = tidy(nbformat.read(path, as_version=4))
            (lessons.FOLDER / path.name).write_bytes(as_bytes(published(corrige)))
            path.write_bytes(as_bytes(corrige))
            print(path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
