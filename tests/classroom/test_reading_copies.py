"""Copies in other shapes than a clean notebook, and the open answers in them."""

import gzip
import json
import unicodedata

import nbformat
import pytest
from copies import LESSON, Copy, code, solved, untouched
from nbconvert import PythonExporter
from paths import DATA
from replays import RIGHT, doubts, mark, points, text

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.classroom.marking.questions import open_answers
from cellsim_lessons.classroom.marking.recognise import recognise
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.document import Notebook, code_cell
from cellsim_lessons.tutor.notebook.reading import PEEK, is_copy, read_notebook

NO_SHEET = sheets.homework("essai", [])
RELEASED = (DATA / "release_1" / "copies" / f"{LESSON}.ipynb").read_bytes()


def test_a_notebook_exported_as_a_script_is_marked_alike():
    copy = solved().write("def voisines", f"%%time\n{RIGHT}").append("!ls", "print(")
    copy.cells[:] = [
        cell | {"id": f"c{k}"} | ({"execution_count": k} if "outputs" in cell else {})
        for k, cell in enumerate(copy.cells)
    ]
    script, _ = PythonExporter().from_notebook_node(nbformat.reads(bytes(copy).decode(), 4))
    marked = mark(script.encode(), file="copie.py")
    assert (points(marked), doubts(marked)) == ("11111", [])
    assert marked.questions == mark(copy).questions


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_script_in_any_encoding(encoding):
    source = f"# Zoé a écrit ceci\nNOM = 'Zoé Maçon'\n{RIGHT}"
    [cell] = read_notebook(source.replace("\n", "\r\n").encode(encoding), "Devoir.PY").cells
    assert (cell.is_code, cell.source) == (True, source)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.4", "PDF"), (gzip.compress(b"x = 1", mtime=0), "gzip"), (b" \n", "vide")],
)
def test_a_script_that_is_no_code_is_refused_with_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_notebook(content, "copie.py")


def test_utf_8_is_read_as_such_however_many_signs_it_holds():
    """Ranked by how much it looks like a language, this one would be read as cp1252."""
    for count in range(0, 4000, 100):
        copy = untouched().append(f"# {'✓ ' * count}").named("Zoé")
        assert "NOM = 'Zoé'" in read_notebook(bytes(copy)).code


def test_one_mistake_in_a_script_costs_one_exercise():
    script = f"n = input()\ndef dans_la_grille(g, i, j)\n    return 1\n\n{RIGHT}\n"
    first, second, *_ = mark(script.encode(), file="copie.py").exercises
    assert (first.mistake, second.passed) == ("contient une erreur de syntaxe", True)
    assert second.code == RIGHT


@pytest.mark.parametrize(("first", "next_"), [(">>> ", "... "), ("In [1]: ", "   ...: ")])
def test_code_pasted_with_its_prompts_is_recognised(first, next_):
    pasted = f"{first}def dans_la_grille(g, i, j):\n{next_}    return True"
    sheet, _ = recognise(COURSE, Notebook([code_cell(pasted)]), [])
    assert sheet.name == LESSON


def test_an_answer_in_a_scripts_comments():
    script = f"# Question 1. Pourquoi ?\n# Réponse 1 : parce que\n# voilà\n{RIGHT}"
    for typed in (script, unicodedata.normalize("NFD", script), script.replace("# ", "#\xa0")):
        found = open_answers(read_notebook(typed.encode(), "copie.py"), Notebook([]), NO_SHEET)
        assert found == [(1, "Pourquoi ?", "parce que\nvoilà", 0)]


def test_which_files_are_copies():
    metadata_first = json.dumps({"metadata": {"x": "y" * 50_000}, **json.loads(RELEASED)}).encode()
    long = json.dumps({"metadata": {"x": "y" * PEEK}, "cells": [code("1")]}).encode()
    assert is_copy("travail.txt", metadata_first[:PEEK])
    assert is_copy("Zoé/02.ipynb.json", long[:PEEK])
    assert len(read_notebook(long, "02.ipynb.json").cells) == 1
    assert is_copy("Zoé/devoir.py", b"def f(): pass")
    assert not is_copy("Zoé/cellsim_lessons.py", b"")
    assert not is_copy("cellsim_lessons (1).py", b"")
    assert not is_copy("essais-frontieres.py", b"")
    assert not is_copy("mon_defi.py", b"# Empreinte 0badcafe : le notebook")
    assert not is_copy("sujet.json", manifest_of(sheets.lessons(COURSE).values()))


def answers(copy, lesson=LESSON):
    found = open_answers(
        read_notebook(bytes(copy)), sheets.pupils_notebook(COURSE, lesson), NO_SHEET
    )
    assert all(one.statement for one in found)
    return [one.answer for one in found]


def blank_release():
    copy = Copy(RELEASED)
    cells = [cell for cell in copy.cells if cell["source"].startswith("**Réponse")]
    for rank, cell in enumerate(cells, 1):
        cell["source"] = f"**Réponse {rank}.** *Double-cliquez ici pour répondre.*"
    return copy


SAID = "Il répond 2, je crois."
# Each takes the cells, and the place of the first answer's cell.
WAYS = {
    "after the label": lambda cells, k: cells[k].update(source=f"{cells[k]['source']} {SAID}"),
    "over the label": lambda cells, k: cells[k].update(source=SAID),
    "colon eaten": lambda cells, k: cells[k].update(source=f"Réponse 1 {SAID}"),
    "turned into code": lambda cells, k: cells[k].update(code(f"Réponse 1 : {SAID}")),
    "in the question": lambda c, k: c[k - 1].update(source=f"{c[k - 1]['source']}\n\n{SAID}"),
    "new cell above": lambda cells, k: cells.insert(k, text(SAID)),
    "new cell below": lambda cells, k: cells.insert(k + 1, text(SAID, "raw")),
    "new cell instead": lambda cells, k: cells.__setitem__(k, text(SAID)),
    "new cell after the experiment": lambda cells, k: cells.insert(k + 2, text(SAID)),
    "new code cell": lambda cells, k: cells.insert(k + 1, code(SAID)),
    "comment": lambda cells, k: cells.insert(k + 1, code(f"# {SAID}")),
    "at the end": lambda cells, k: cells.append(text(f"**Réponse 1.** {SAID}")),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("version", [untouched, blank_release])
@pytest.mark.parametrize("stripped", [False, True])
def test_an_open_answer_is_found(way, version, stripped):
    copy = version()
    place = next(k for k, c in enumerate(copy.cells) if "reponse" in c["metadata"].get("tags", ()))
    copy.cells.insert(place + 2, code("quartier[-2]  # pour voir"))
    WAYS[way](copy.cells, place)
    assert answers(copy.stripped() if stripped else copy) == [SAID, "", "", ""]


@pytest.mark.parametrize("lesson", sheets.lessons(COURSE))
def test_the_lessons_own_text_is_no_answer(lesson):
    for copy in (untouched(lesson), untouched(lesson).stripped()):
        assert not any(answers(copy, lesson))
    assert all(answers(solved(lesson), lesson))
