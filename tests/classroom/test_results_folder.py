"""Nothing is lost from a results folder, whichever version wrote it."""

import json
import re
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from copies import LESSON, corriger, marked, refusal, save, text_of
from marks import by_pupil, contents, grade, publier, signed, states, table
from paths import DATA

from cellsim_lessons.__main__ import main

PAGE = f"eleves/ana-{LESSON}.html"


@pytest.fixture
def output(tmp_path):
    marked(tmp_path, {"Ana.ipynb": signed(), "Luc.ipynb": signed()})
    (tmp_path / "copies" / "Ana.ipynb").rename(tmp_path / "copies" / "Eva.ipynb")
    return tmp_path / "notes"


def relative(folder):
    return {path.relative_to(folder).as_posix(): data for path, data in contents(folder).items()}


def test_replacing_keeps_the_old_results_and_all_that_is_not_ours(output):
    before = relative(output)
    own = {"eleves/ana-annotee.html": before[PAGE], f"eleves/eva-{LESSON}.html": b"A moi"}
    save(output, own)
    corriger(output.parent / "copies", output, "--remplacer")
    [aside] = (output / "anciens").iterdir()
    assert relative(aside) == before
    assert own.items() <= relative(output).items()
    assert not (output / PAGE).exists()
    assert "Eva" in text_of(output / f"eleves/eva-{LESSON}-2.html")
    corriger(output.parent / "copies", output, "--remplacer")
    assert len(list((output / "anciens").iterdir())) == 2
    assert publier(aside) == [("Ana", "0"), ("Luc", "0")]


def test_a_file_edited_in_place_is_set_aside(output, capsys):
    save(output, {PAGE: b"Mes remarques"})
    publier(output)
    [aside] = (output / "anciens").iterdir()
    assert relative(aside) == {PAGE: b"Mes remarques"}
    assert PAGE in capsys.readouterr().out


def test_the_teacher_s_own_classe_csv_stays(tmp_path):
    listed = save(tmp_path / "notes", {"classe.csv": b"Luc\nAna"}) / "classe.csv"
    marked(tmp_path, {"Ana.ipynb": signed()}, "--classe", listed)
    assert listed.read_bytes() == b"Luc\nAna"
    assert table(tmp_path / "notes" / "classe-2.csv")[1:] == [["Luc", "Abs"], ["Ana", "0"]]


@pytest.mark.parametrize("failing", range(6))
def test_a_failure_midway_leaves_the_old_results_whole(output, monkeypatch, capsys, failing):
    before, moves, replace = contents(output), [], Path.replace

    def held_open(source, target):
        moves.append(target)
        if target in moves[failing : failing + 1]:
            raise PermissionError(13, "in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_open)
    error = refusal(capsys, output.parent / "copies", "--sortie", output, "--remplacer")
    assert f"{moves[failing]} » : l'accès est refusé" in error
    assert contents(output) == before


@pytest.mark.parametrize("lock", [".~lock.correction.xlsx#", "~$correction.xlsx"])
def test_an_open_workbook_is_read_but_never_replaced(output, capsys, lock):
    grade(output, "Luc", "voisines", 1)
    before = contents(save(output, {lock: b""}))
    for how in ("--ajouter", "--remplacer"):
        assert "est ouvert" in refusal(capsys, output.parent / "copies", "--sortie", output, how)
    assert contents(output) == before
    assert publier(output)[1] == ("Luc", "5")
    assert "seul ce qui a été enregistré" in capsys.readouterr().out


def test_results_among_the_copies_hide_none_and_are_no_pupils(tmp_path):
    files = {"Ana/a.ipynb": signed(), "Eva/a.pdf": b"%PDF", "Luc/a.ipynb": signed()}
    copies = save(tmp_path, files)
    shutil.copytree(DATA / "release_1_results", copies / "Lundi")
    for folder, *options in (["Ana"], ["Eva"], ["Bilan"], ["Ana", "--remplacer"], ["Fin"]):
        assert list(corriger(copies, copies / folder, *options)) == list(files)


def test_results_have_ordinary_permissions(output):
    save(output, {"plain/file": b""})
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in output.rglob("*")}
    assert len(modes) == 2


def test_results_of_the_first_release(output, tmp_path, capsys):
    old = shutil.copytree(DATA / "release_1_results", tmp_path / "old")
    before = relative(old)
    save(old, {"eleves/annotee.html": before[PAGE]})
    assert main(["publier", str(old)]) == 2
    assert "--remplacer" in capsys.readouterr().err
    for options in (["--ajouter"], []):
        assert "--remplacer" in refusal(capsys, tmp_path / "copies", "--sortie", old, *options)
    corriger(tmp_path / "copies", old, "--remplacer")
    [aside] = (old / "anciens").iterdir()
    assert relative(aside) == before
    assert {path.name[:3] for path in old.glob("eleves/*")} == {"ann", "eva", "luc"}


def test_results_of_format_1(tmp_path):
    """As stored, with one more edit left in the workbook."""
    output = shutil.copytree(DATA / "results_format_1", tmp_path / "notes")
    assert publier(output) == [("Ana Roy", "10"), ("Luc Py", "4"), ("Eva Li", "Abs")]
    corriger(save(tmp_path / "2", {"a.ipynb": signed("Eva Li")}), output, "--ajouter")
    assert by_pupil(output) == [("Ana Roy", "10"), ("Luc Py", "4"), ("Eva Li", "0")]
    assert {state for _, state in states(output)} == {"corrigée", "écartée"}
    page = text_of(output / f"eleves/ana-roy-{LESSON}.html")
    assert "Revoyez la ligne 0." in page
    assert "0 &lt; i" in page
    assert table(output / f"moodle/{LESSON}-notes.csv", ",")[1][4] == "10,00"


@pytest.mark.parametrize("term", ["replaced", "moodle"])
def test_a_term_of_format_1_keeps_every_mark_and_comment(tmp_path, term):
    """Release 1.1.0 made each at random, and wrote the JSON once it had published its workbook."""
    folder = DATA / "results_format_1_terms"
    output = shutil.copytree(folder / term, tmp_path / "notes")
    published = json.loads((folder / f"{term}.json").read_bytes())
    for _ in range(2):
        publier(output)
        assert table(output / "classe.csv") == published["classe"]
        pages = " ".join(map(text_of, output.glob("eleves/*")))
        assert sorted(set(re.findall(r"mot\d+", pages))) == published["comments"]


def test_results_of_format_2(tmp_path):
    """As stored, with the points of a group of wrong answers left in the workbook."""
    output = shutil.copytree(DATA / "results_format_2", tmp_path / "notes")
    assert publier(output) == [("Ana Roy", "7,5"), ("Luc Py", "12"), ("Eva Li", "Abs")]
    assert "Revoyez la ligne 0." in text_of(output / f"eleves/ana-roy-{LESSON}.html")
    assert table(output / f"moodle/{LESSON}-notes.csv", ",")[2][4] == "12,00"


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ({"format": 3}, "plus récente"),
        ({"format": 1}, "abîmé"),
        ({"format": 2}, "abîmé"),
        (3, "abîmé"),
    ],
)
def test_a_store_that_cannot_be_read_is_left_alone(output, capsys, index, message):
    with zipfile.ZipFile(output / "donnees.cellsim", "w") as archive:
        archive.writestr("correction.json", json.dumps(index))
    before = contents(output)
    assert message in refusal(capsys, output.parent / "copies", "--sortie", output, "--remplacer")
    assert contents(output) == before


def test_adding_needs_a_marking(output, capsys):
    error = refusal(capsys, output.parent / "copies", "--sortie", output / "x", "--ajouter")
    assert "ne contient pas de correction" in error
