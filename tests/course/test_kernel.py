"""The tutor's hooks, in a real kernel."""

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from cellsim_lessons.tutor.hosts import flood
from cellsim_lessons.tutor.hosts import ipython as kernel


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
    assert [output.traceback for output in stop] == [[kernel.STOPPED]]
