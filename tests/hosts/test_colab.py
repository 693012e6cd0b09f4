"""A handout's `sans-installation/` on Colab's kernel and libraries. Colab's page is not here."""

import json
from itertools import islice

import nbformat
import pytest
from copies import distribuer
from hosts import CACHE, code_of
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient

LABS = [
    "from cellsim_lessons import *",
    "labo_schelling(taille=10, graine=1)",
    "labo_vie(motif='planeur', taille=10)",
    "labo(lambda grille: grille, [[0, 1]])",
]


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    distribuer(folder, "--lecons", "02,04,09", "--sans-figures")
    return folder


@pytest.fixture
def manager(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    command = [str(CACHE / "colab/bin/python"), "-m", "ipykernel", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "Colab", "language": "python"}
    (tmp_path / "colab").mkdir()
    (tmp_path / "colab/kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    specs = KernelSpecManager(kernel_dirs=[str(tmp_path)])
    manager = KernelManager(kernel_name="colab", kernel_spec_manager=specs)
    yield manager
    if manager.has_kernel:
        manager.shutdown_kernel(now=True)


def test_a_lesson_is_done_and_each_lab_is_an_animation(manager, handout, monkeypatch):
    monkeypatch.setenv("CELLSIM_STRICT", "1")  # a failed check or patch is then an error
    notebook = nbformat.read(handout / "corriges/02-les-voisins.ipynb", as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, LABS)
    beside_the_module = {"metadata": {"path": str(handout / "sans-installation")}}
    NotebookClient(notebook, km=manager, resources=beside_the_module).execute()
    for cell in notebook.cells[-3:]:
        notice, film, *_ = (output.data for output in cell.outputs)
        assert "demandent ipywidgets 8" in notice["text/plain"]
        assert "data:image/png" in film["text/html"]


@pytest.mark.parametrize("lesson", ["04-accelerer", "09-regles"])
def test_the_program_is_offered_and_runs_in_the_notebook(lesson, manager, handout, monkeypatch):
    monkeypatch.setenv("CELLSIM_STRICT", "1")
    notebook = nbformat.read(handout / f"corriges/{lesson}.ipynb", as_version=4)
    beside_the_module = {"metadata": {"path": str(handout / "sans-installation")}}
    NotebookClient(notebook, km=manager, resources=beside_the_module).execute()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    (written,) = (cell for cell in code if "enregistrer_script(" in cell.source)
    (played,) = (cell for cell in code if ".importer()" in cell.source)
    assert "De vous" in str(written.outputs)
    assert "<a download=" in str(written.outputs)
    assert "data:image/png" in str(played.outputs)


@pytest.mark.parametrize(("sends_ids", "last"), [(True, "ok"), (False, "aborted")])
def test_an_unfinished_exercise_stops_the_rest_only_without_ids(manager, handout, sends_ids, last):
    manager.start_kernel(cwd=str(handout / "sans-installation"))
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=180)
    opening = code_of(handout / "sans-installation/02-les-voisins.ipynb")[:2]
    cells = [*opening, "def voisines(grille, i, j)\n    return []", "1 / 0", "bilan()"]
    for rank, source in enumerate(cells):
        about = {"cellId": f"cellule-{rank}"} if sends_ids else {}
        content = {"code": source, "silent": False, "stop_on_error": True}
        client.shell_channel.send(client.session.msg("execute_request", content, metadata=about))
    messages = iter(lambda: client.get_shell_msg(timeout=180), None)
    replies = (one["content"]["status"] for one in messages if one["msg_type"] == "execute_reply")
    statuses = list(islice(replies, len(cells)))
    shown = ""
    while "Il manque" not in shown or (sends_ids and "ZeroDivisionError" not in shown):
        shown += str(client.get_iopub_msg(timeout=180)["content"])
    client.stop_channels()
    assert "SyntaxError" in shown
    assert statuses[-1] == last
