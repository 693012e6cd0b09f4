"""The module beside a notebook, in an ordinary Jupyter kernel, as in Colab."""

import shutil

import nbformat
from nbclient import NotebookClient
from paths import CORRIGES

EXTRA = [
    "import cellsim_lessons\nassert hasattr(cellsim_lessons, '_unpack'), 'the installed kit'",
    "from cellsim_lessons import *\nenregistrer_motif(motif('planeur'), 'p.rle')",
    "pas_a_pas(lire_comptes, '2,3')",
    "animer(evoluer, lire_motif('p.rle'), 3, palette='vie')",
    "labo_vie(taille=10)",
]


def test_lesson_12_starts_its_programs_and_a_lab_is_live(whole_course, tmp_path, monkeypatch):
    monkeypatch.setenv("CELLSIM_STRICT", "1")
    shutil.copy(whole_course, tmp_path)
    notebook = nbformat.read(CORRIGES / "12-le-defi.ipynb", as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, EXTRA)
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()
    (both,) = (cell for cell in notebook.cells if 'defi"], exemple)' in cell.source)
    script, command = "".join(output.text for output in both.outputs).split("cellsim defi :")
    assert "x_" in command
    assert command.strip() in script
    steps, film, lab = (cell.outputs for cell in notebook.cells[-3:])
    assert (len(steps), len(film)) == (1, 1)
    assert "application/vnd.jupyter.widget-view+json" in lab[0].data
