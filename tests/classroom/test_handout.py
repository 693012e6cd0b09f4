"""`cellsim distribuer`: lessons, homework sheets, pages to print and manifests."""

import base64
import json
import re
import runpy
import zipfile

import nbformat
import pytest
from copies import LESSON, Copy, corriger, marked, save, solved, text_of
from nbformat.v4 import new_code_cell, new_notebook
from paths import DATA, ROOT

from cellsim_lessons import catalogue
from cellsim_lessons.classroom import lessons, sheets
from cellsim_lessons.classroom.cli import main
from cellsim_lessons.classroom.handout import writer as handout
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.handout.lesson import Handout
from cellsim_lessons.classroom.handout.printable import executed
from cellsim_lessons.display.animation.film import frames

FROZEN = DATA / "handout_format_1"
EXAMPLE = ROOT / "docs" / "exemples" / "frontieres.py"
MIXED = ["ressemblance", "est_heureux", "compter_voisines"]


def distribuer(folder, *options):
    """The pupils' files."""
    assert main(["distribuer", str(folder), *map(str, options)]) == 0
    with zipfile.ZipFile(folder / "eleves.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def dm(folder, *exercises):
    files = distribuer(folder, "--sans-figures", "--titre", "DM n° 1", "--exercices", *exercises)
    return Copy(files["dm-n-1.ipynb"]), Copy((folder / "corriges/dm-n-1.ipynb").read_bytes())


def marks(rows):
    return [(row["Leçon"], row["État"], row["Note"]) for row in rows.values()]


def test_every_lesson_by_default_as_the_pupils_have_it(tmp_path):
    files = distribuer(tmp_path, "--sans-figures")
    assert files == {p.name: p.read_bytes() for p in lessons.notebooks() if p.stem != "amphi"}
    assert sheets.read_manifest(tmp_path / "sujet.json") == list(sheets.course().values())
    for name in files:
        assert (tmp_path / "corriges" / name).read_bytes() == (lessons.CORRIGES / name).read_bytes()
    pages = [path.read_text(encoding="utf-8") for path in tmp_path.glob("*/*.html")]
    assert len(pages) == 2 * len(files)
    assert not any(re.search(r'<script|<link|src="(?!data:)|url\(', page) for page in pages)


def test_pages_to_print_have_figures_and_only_one_has_answers(tmp_path):
    assert list(distribuer(tmp_path, "--lecons", "2")) == [f"{LESSON}.ipynb"]
    pupils, corrige = (tmp_path / part / f"{LESSON}.html" for part in ("a-imprimer", "corriges"))
    for page in (pupils, corrige):
        html = page.read_text(encoding="utf-8")
        assert html.count("data:image/png") >= 6
        assert "<script" not in html
    for secret in ("semblables += 1", "Plutôt 20", "est juste"):
        assert secret in text_of(corrige)
        assert secret not in text_of(pupils)


def test_pages_survive_widgets_and_a_kernel_that_dies(tmp_path, capsys):
    def running(stem, source):
        notebook = new_notebook(cells=[new_code_cell(source, metadata={"tags": ["fiche"]})])
        return Handout(stem, None, notebook, notebook, {})

    slider = "import ipywidgets\nipywidgets.interact(lambda x: print(x), x=3)"
    handout.write(tmp_path, [running("a", slider), running("b", "import os; os._exit(1)")], True)
    assert "interactif" in text_of(tmp_path / "corriges/a.html")
    assert b"<script" not in (tmp_path / "corriges/a.html").read_bytes()
    assert "_exit" in text_of(tmp_path / "a-imprimer/b.html")
    assert "b n'a pas pu être exécuté" in capsys.readouterr().err


def test_hints_can_be_left_out(tmp_path):
    asked = ("--sans-figures", "--lecons", "02", "--exercices", "voisines", EXAMPLE)
    secrets = (b"verifier(voisines)", b'frontieres.py\\")', b"Comparez chaque case")
    for folder, option, is_there in (("a", (), True), ("b", ("--sans-indices",), False)):
        content = b"".join(distribuer(tmp_path / folder, *asked, *option).values())
        assert [secret in content for secret in secrets] == [is_there] * 3
        assert content.count(b", indices=False)") == (0 if is_there else 7)


def test_a_homework_is_marked_on_its_own_exercises(tmp_path):
    blank, corrige = dm(tmp_path / "dm", *MIXED)
    text = "\n".join(cell["source"] for cell in blank.cells)
    assert re.findall(r"Exercice (\d)", text) == ["1", "2", "3"]
    assert 'voisines = au_besoin("voisines")' in text
    assert 'au_besoin("ressemblance")' not in text
    assert "VIDE, ROUGE" in text
    assert "semblables" not in blank.source("def ressemblance")
    partial = Copy(bytes(blank)).write("def est_heureux", corrige.source("def est_heureux"))
    copies = save(tmp_path / "c", {"a": blank, "b": partial.stripped(), "c": corrige})
    expected = [("DM n° 1", "corrigée", mark) for mark in ("0", "6,67", "20")]
    assert marks(corriger(copies, tmp_path / "sans")) == expected
    assert marks(corriger(copies, tmp_path / "avec", "--sujet", tmp_path / "dm")) == expected


def test_the_manifest_outranks_what_a_copy_says_of_itself(tmp_path):
    _, corrige = dm(tmp_path / "dm", *MIXED[:2])
    label = corrige.source("# Sujet")
    files = {
        "a": Copy(bytes(corrige)).write("# Sujet").write("# DM"),
        "b": corrige.write("# Sujet", label.replace(", est_heureux", "")).write(
            "def est_heureux", "verifier(est_heureux)"
        ),
        "c": solved(),
    }
    assert marks(marked(tmp_path, files, "--sujet", tmp_path / "dm/sujet.json")) == [
        ("DM n° 1", "corrigée", "20"),
        ("DM n° 1", "à vérifier : la copie annonce d'autres exercices que le sujet", "10"),
        (LESSON, "à vérifier : hors du sujet distribué", "20"),
    ]


def test_a_homework_of_bonuses_counts_them_in_full(tmp_path):
    blank, corrige = dm(tmp_path / "dm", "cases_convenables")
    assert "♣" not in bytes(blank).decode()
    assert [row["Note"] for row in marked(tmp_path, {"a": blank, "b": corrige}).values()] == [
        "0",
        "20",
    ]


@pytest.mark.parametrize("lesson", sheets.course())
def test_any_exercise_stands_alone_in_a_homework(lesson, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CELLSIM_STRICT", "1")
    for exercise in catalogue.of_lesson(lesson):
        corrige = homework("DM", [exercise.name], hints=True).corrige
        nbformat.validate(corrige)
        code = [cell.source for cell in corrige.cells if cell.cell_type == "code"]
        save(tmp_path, {"dm.py": re.sub(r"(?m)^%.*", "", "\n".join(code)).encode()})
        runpy.run_path("dm.py")
        assert f"{exercise.name} est juste" in capsys.readouterr().out


def test_an_untouched_homework_runs_without_error():
    sheet = homework("DM", [*MIXED, str(EXAMPLE)], hints=True)
    notebook = executed(sheet.pupils, sheet.files)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type == "error"]
    checks = [cell for cell in notebook.cells if "verifier(" in cell.source]
    assert ["pas encore écrite" in str(cell.outputs) for cell in checks] == [True] * 4


def test_what_the_first_release_handed_out_is_still_marked(tmp_path):
    """Never regenerate these files. The lesson's entry lists fewer exercises than the lesson."""
    rows = corriger(FROZEN / "copies", tmp_path / "avec", "--sujet", FROZEN / "sujet.json")
    assert marks(rows) == [
        ("Devoir maison", "corrigée", "15"),
        (LESSON, "corrigée", "20"),
        ("Révisions", "à vérifier : hors du sujet distribué", "20"),
    ]
    rows = corriger(FROZEN / "copies", tmp_path / "sans")
    assert rows["devoir.ipynb"]["Note"] == ""
    assert "--sujet" in rows["devoir.ipynb"]["État"]
    assert rows["revisions.ipynb"]["Note"] == "20"


def test_a_homework_from_a_later_release_gets_no_mark(tmp_path):
    copy = (FROZEN / "copies/revisions.ipynb").read_bytes().replace(b"(format 1)", b"(format 2)")
    [row] = marked(tmp_path, {"a.ipynb": copy}).values()
    assert row["Note"] == ""
    assert "plus récente" in row["État"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(format=3, sujets=None), "plus récente"),
        (lambda m: m.pop("format"), "cellsim distribuer"),
        (lambda m: m.update(sujets=[3]), "cellsim distribuer"),
        (lambda m: m["sujets"][0].update(exercices=[]), "aucun exercice"),
        (lambda m: m["sujets"][0]["exercices"][0].update(nom="voisine"), "« voisines »"),
        (lambda m: m["sujets"][0]["exercices"][0].update(points="2"), "sans guillemets"),
        (lambda m: m["sujets"][1]["exercices"][-1].update(scelle="{"), "intact"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, change, message):
    manifest = json.loads((FROZEN / "sujet.json").read_bytes())
    change(manifest)
    with pytest.raises(ValueError, match=message):
        sheets.read_manifest(save(tmp_path, {"sujet.json": json.dumps(manifest).encode()}))


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ('"points": 1,', '"points": 1,5,', 1.5),
        ('"points": 1,', '"points": 0,25 ,', 0.25),
        ('"bonus": false', '"bonus": false,', 1),
        ("}\n      ]", "},\n      ],", 1),
        ('"points": 1,', '"points": 2', 'ligne 11, ou juste avant : « "points": 2 "bonus"'),
        ('"bonus": false', '"bonus": oui', "ligne 11.*true ou false"),
        ("\n}", "", "coupé"),
    ],
)
def test_a_manifest_edited_by_hand(tmp_path, old, new, outcome):
    sheet = sheets.course()[LESSON]._replace(name="TP 1,5 [a,]")
    text = sheets.manifest([sheet]).decode()
    assert old in text
    save(tmp_path, {"sujet.json": text.replace(old, new, 1).encode()})
    if isinstance(outcome, str):
        with pytest.raises(ValueError, match=outcome):
            sheets.read_manifest(tmp_path)
    else:
        [read] = sheets.read_manifest(tmp_path)
        assert (read.name, read.items[0].points) == (sheet.name, outcome)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lecons", "42"], "n'existe pas"),
        (["--exercices", "voisine"], "Vouliez-vous dire « voisines »"),
        (["--exercices", "voisines,voisines"], "deux fois"),
        (["--exercices", "absent.py"], "n'existe pas"),
        (["--exercices", str(FROZEN / "essais-frontieres.py")], "scellée"),
        (["--titre", "DM"], "--exercices"),
        (["--exercices", "voisines", "--titre", "?"], "titre"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, capsys, options, message):
    assert main(["distribuer", str(tmp_path / "d"), *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "d").exists()


def test_a_handout_is_never_overwritten(tmp_path, capsys):
    save(tmp_path, {"sujet.json": b"lundi"})
    assert main(["distribuer", str(tmp_path), "--lecons", "02"]) == 2
    assert "existe déjà" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"lundi"]


def test_an_animation_is_printed_as_its_last_picture():
    def printed(grids):
        source = f"from cellsim_lessons import animer\nanimer({grids})"
        cell = executed(new_notebook(cells=[new_code_cell(source)]), {}).cells[0]
        png = re.search(r"base64,([^\"]+)", cell.outputs[0].data["text/html"])[1]
        return [picture.tobytes() for picture in frames(base64.b64decode(png))]

    last = [[2, 1], [0, 2]]
    assert printed([[[1, 1], [0, 2]], [[1, 1], [2, 2]], last]) == printed([last])
