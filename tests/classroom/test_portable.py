"""The notebooks of `sans-installation/`: no dead link, no attachment, and marked like the rest."""

import re
from base64 import b64decode

import pytest
from copies import Copy, code, distribuer
from replays import text
from teachers import ASSERTS, TOTAL, written

from cellsim_lessons.classroom import portable
from cellsim_lessons.classroom.handout.lesson import lesson
from cellsim_lessons.classroom.manifest import read_manifest
from cellsim_lessons.classroom.marking.questions import open_answers
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.document import Notebook, code_cell, text_cell
from cellsim_lessons.tutor.notebook.reading import read_notebook


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("la [leçon 3](03.ipynb), puis [2](02.ipynb)", "la leçon 3, puis [2](02.ipynb)"),
        ('au [sommaire](00.ipynb#Sommaire "titre")', "au sommaire"),
        ("- [3. Déménager](03.ipynb)", "- 3\\. Déménager"),
        ("[a](./02.ipynb#x) [b](mon%20tp.ipynb) [c](<mon tp.ipynb>)", None),
        ("[ailleurs](https://example.org/03.ipynb) [ici](#Sommaire) `t[i](x)`", None),
    ],
)
def test_only_links_to_absent_notebooks_go(source, left):
    notebook = Notebook([text_cell(source), code_cell(f"# {source}")])
    prose, program = portable.among(notebook, ["02.ipynb", "mon tp.ipynb"]).cells
    assert (prose.source, program.source) == (left or source, f"# {source}")


def test_a_handouts_links_lead_to_its_own_notebooks(tmp_path):
    distribuer(tmp_path, "--lecons", "00", "02", "--sans-figures")
    texts = [read_notebook(path.read_bytes()).text for path in tmp_path.glob("sans-inst*/*.ipynb")]
    assert re.findall(r"\(([^(]*\.ipynb)", "".join(texts)) == ["02-les-voisins.ipynb"]
    assert "Déménager" in texts[0]


@pytest.mark.parametrize("path", COURSE.notebooks(), ids=lambda path: path.stem)
def test_a_lesson_keeps_its_pictures_and_gains_no_answer(path):
    handout = lesson(COURSE, path.stem)
    alone = portable.with_pictures_inline(portable.among(handout.pupils, []))
    attached = [one for cell in handout.pupils.cells for one in cell.attachments.values()]
    inlined = re.findall(r"\]\(data:image/png;base64,([^)\s]+)\)", alone.text)
    assert [*map(b64decode, inlined)] == [b64decode("".join(one["image/png"])) for one in attached]
    assert not any(cell.attachments or "attachment:" in cell.source for cell in alone.cells)
    if handout.sheet:
        blank = open_answers(handout.pupils, handout.pupils, handout.sheet)
        assert open_answers(alone, handout.pupils, handout.sheet) == blank


def test_a_teachers_pictures_and_links_are_no_part_of_an_answer(tmp_path):
    picture = {"attachments": {"ma vue.png": {"image/png": ["AAAA" * 9000 + "\n", "BBBB"]}}}
    cells = [
        text("# TP"),
        code(f"{TOTAL}\n\n{ASSERTS}"),
        text("![vue](attachment:ma%20vue.png)\n\nQuestion 1. Comme [hier](tp1.ipynb) ? (2 points)")
        | picture,
        text('Relisez [le cours](02-les-voisins.ipynb). <img src="attachment:ma vue.png">')
        | picture,
    ]
    distribuer(tmp_path / "d", "--lecons", written(tmp_path, cells), "--sans-figures")
    content = (tmp_path / "d/sans-installation/tp.ipynb").read_bytes()
    assert content.count(b"AAAABBBB") == 2
    assert b"attachment" not in content
    [sheet] = read_manifest(COURSE, tmp_path / "d")

    def answers(copy):
        found = open_answers(read_notebook(bytes(copy.stripped())), sheet.handed, sheet)
        return [question.answer for question in found]

    assert answers(Copy(content)) == [""]
    copy = Copy(content)
    copy.cells[copy.place("![vue]")]["source"] += "\n\nOui, comme hier."
    assert answers(copy) == ["Oui, comme hier."]
