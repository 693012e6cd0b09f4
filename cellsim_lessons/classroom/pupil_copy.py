"""Makes the pupils' notebook from a corrigé, and writes either of them out."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import nbformat

from ..tutor.notebook.document import ID_PREFIX, Notebook, NotebookCell, labelled_answer
from ..tutor.notebook.stubs import STUB
from .editions import STAMP, fingerprint

KEPT_BACK = "corrige"  # the tag of a cell that the pupils do not get
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def pupil_copy(corrige: Notebook, starters: Iterable[str]) -> Notebook:
    """`starters` holds the code that takes the place of each exercise's cell."""
    exercises = [cell for cell in corrige.cells if cell.is_exercise]
    starter_of = dict(zip(exercises, starters, strict=True))
    cells = []
    for cell in corrige.cells:
        if cell.is_exercise:
            cell = replace(cell, source=starter_of[cell])
        elif cell.is_answer:
            # A Markdown cell would take the pupil's typing for keyboard shortcuts.
            cell = replace(cell, kind="raw", source=_blank(cell.source))
        # Only under test does a check that is meant to fail raise.
        cells.append(replace(cell, tags=tuple(t for t in cell.tags if t != "raises-exception")))
    return Notebook(cells)


def without_kept_back(corrige: Notebook) -> Notebook:
    """The cells that match the pupils', one for one."""
    return Notebook([cell for cell in corrige.cells if KEPT_BACK not in cell.tags])


def published(corrige: Notebook) -> Notebook:
    """The course's own edition, which a later one may replace. A teacher's variant is not one."""
    notebook = pupil_copy(corrige, [stub_of(cell) for cell in corrige.cells if cell.is_exercise])
    return Notebook(notebook.cells, {STAMP: fingerprint(notebook)})


def solution(cell: NotebookCell) -> ast.FunctionDef:
    """The function that an exercise's cell defines, in a corrigé of the course."""
    match [statement.node for statement in cell.code.statements]:
        case [ast.FunctionDef() as function, ast.Expr(ast.Call(ast.Name("verifier")))]:
            if ast.get_docstring(function):
                return function
    raise ValueError(
        "Une cellule `exercice` contient une fonction, avec sa docstring, puis l'appel à "
        f"`verifier` :\n{cell.source}"
    )


def stub_of(cell: NotebookCell) -> str:
    """The cell's code, without the body of its function."""
    function, lines = solution(cell), cell.source.splitlines()
    head = lines[function.lineno - 1 : function.body[0].end_lineno]
    return "\n".join([*head, f"    {STUB}", *lines[function.end_lineno :]])


def _blank(source: str) -> str:
    if answer := labelled_answer(source):
        return f"Réponse {answer[0]} : "
    raise ValueError(f"Une cellule `reponse` commence par **Réponse N.** :\n{source}")


def as_node(notebook: Notebook) -> nbformat.NotebookNode:
    """The notebook as Jupyter's tools take it, with nothing that depends on who ran it."""
    cells = [_saved(cell, rank) for rank, cell in enumerate(notebook.cells)]
    stamp = {STAMP: notebook.metadata[STAMP]} if STAMP in notebook.metadata else {}
    saved = {"cells": cells, "metadata": _METADATA | stamp, "nbformat": 4, "nbformat_minor": 5}
    node: nbformat.NotebookNode = nbformat.from_dict(saved)
    return node


def as_bytes(notebook: Notebook) -> bytes:
    return f"{nbformat.writes(as_node(notebook))}\n".encode()


def _saved(cell: NotebookCell, rank: int) -> dict[str, Any]:
    metadata: dict[str, object] = {"tags": list(cell.tags)} if cell.tags else {}
    if "repliee" in cell.tags:
        metadata["jupyter"] = {"source_hidden": True}
    saved: dict[str, Any] = {"cell_type": cell.kind, "id": f"{ID_PREFIX}{rank}"}
    saved |= {"metadata": metadata, "source": cell.source}
    if cell.is_code:
        saved |= {"outputs": [], "execution_count": None}
    elif cell.attachments:
        saved["attachments"] = cell.attachments
    return saved
