"""The tutor's hooks, in a real kernel."""

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cellsim_lessons.tutor.hosts import flood, ipython


def test_floods_are_capped_cell_by_cell_and_a_stop_is_one_line():
    sources = [
        "from cellsim_lessons import verifier\nfrom IPython.display import clear_output",
        "for n in range(500): display(n)\n1 / 0",
        "for n in range(150): clear_output(); display(n)",
        "%%capture kept\nfor n in range(3000): print(n)",
        "print(len(kept.stdout.split()))",
        "raise KeyboardInterrupt",
    ]
    book = new_notebook(cells=list(map(new_code_cell, sources)))
    NotebookClient(book, allow_errors=True).execute()
    _, pictures, film, _, captured, stop = (cell.outputs for cell in book.cells)
    assert len(pictures) == flood.MAX_DISPLAYS + 3
    assert pictures[-3].text == flood.NOTICE
    assert "Division par zéro" in pictures[-1].data["text/plain"]
    assert [output.data["text/plain"] for output in film] == ["149"]
    assert captured[0].text == "3000\n"
    assert [output.traceback for output in stop] == [[ipython.STOPPED]]


def test_a_patch_that_fails_costs_no_verdict():
    sources = [
        "shell = get_ipython()\nshell.set_custom_exc = None",
        "from cellsim_lessons import verifier\nfrom cellsim_lessons.tutor import cells",
        "cells.before = cells.after = None",
        "def couleur_a_droite(g, i, j): return g[i][j + 1]\nverifier(couleur_a_droite)",
    ]
    book = new_notebook(cells=list(map(new_code_cell, sources)))
    NotebookClient(book).execute()
    [verdict] = (output for cell in book.cells for output in cell.outputs)
    assert "est juste" in verdict.data["text/plain"]
