"""The in-browser notebooks of schools have no widgets: each lab becomes an animation."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from cellsim_lessons.classroom import lessons

NEEDS_WIDGETS = re.compile(r"\blabo_\w+\(|ipywidgets")
UNINSTALL = "import sys\nsys.modules.update(ipywidgets=None, anywidget=None)"


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


NOTEBOOKS = {path.stem: nbformat.read(path, as_version=4) for path in lessons.notebooks()}
NAMES = [
    n for n, book in NOTEBOOKS.items() if any(NEEDS_WIDGETS.search(c.source) for c in code(book))
]


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_runs_without_widgets(name, tmp_path):
    notebook = NOTEBOOKS[name]
    notebook.cells.insert(0, nbformat.v4.new_code_cell(UNINSTALL))
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()
    for cell in code(notebook)[1:]:
        if re.search(r"(?m)^labo_\w+\(", cell.source):
            assert any("ipywidgets" in output.get("text", "") for output in cell.outputs)
            assert any("<img" in o.get("data", {}).get("text/html", "") for o in cell.outputs)
