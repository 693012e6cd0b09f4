"""The teacher's say: the workbook, `publier`, `--ajouter`, and what goes back to Moodle."""

import datetime
import os
import shutil
import zipfile

import pytest
from copies import EXERCISES, LESSON, corriger, marked, only, refusal, save, solved, text_of
from marks import (
    account,
    by_pupil,
    contents,
    grade,
    needs_libreoffice,
    publier,
    rows_of,
    saved_by_libreoffice,
    signed,
    states,
    table,
    type_in,
    worksheet,
)
from marks import ready_made as ready_made
from openpyxl import load_workbook

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.course import COURSE

PEOPLE = {11: "Ana Roy", 12: "Luc Py", 13: "Eva Li"}
NEARLY = solved().source("def dans_la_grille").replace("0 <= i", "0 < i")
FORMULA = '=HYPERLINK("x")\x07'


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classe")
    ana = signed("", "Une erreur.", copy=only("voisines").write("def dans_la_grille", NEARLY))
    files = {account("Ana Roy", 11): ana, account("Luc Py", 12): signed("", FORMULA)}
    marked(folder, files, "--classe", worksheet(folder / "moodle.csv", PEOPLE))
    return folder


@pytest.fixture
def output(first, tmp_path):
    return shutil.copytree(first, tmp_path, dirs_exist_ok=True) / "notes"


def page(output, pupil="ana-roy"):
    return text_of(output / "eleves" / f"{pupil}-{LESSON}.html")


def weigh(output, question, points):
    return type_in(output, "Barème", {"Sujet": LESSON, "Question": question}, {"Points": points})


def test_the_workbook_goes_question_by_question(output):
    rows = rows_of(output)
    questions = [*EXERCISES, *(f"Question {k}" for k in range(1, 5))]
    pairs = [(question, pupil) for question in questions for pupil in ("Ana Roy", "Luc Py")]
    assert [(row["Question"], row["Élève"]) for row in rows] == pairs
    automatic = [(row["Auto"], row["Presque juste"]) for row in rows[:3]]
    assert automatic == [(0, "oui"), (0, None), (1, None)]
    assert "0 < i" in rows[0]["Réponse"]
    assert [row["Réponse"] for row in rows[10:12]] == ["Une erreur.", FORMULA[:-1]]
    workbook = load_workbook(output / "correction.xlsx")
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row} == {"s", "n"}


def test_an_untouched_workbook_changes_nothing_and_no_copy_is_needed(output):
    shutil.rmtree(output.parent / "copies")
    before = contents(output)
    assert publier(output) == [("Ana Roy", "5"), ("Luc Py", "0"), ("Eva Li", "Abs")]
    assert contents(output) == before


def test_points_weights_and_comments_reach_every_file(output):
    weigh(output, "Question 1", 1)
    grade(output, "Ana Roy", "dans_la_grille", " 0,5", "<b>Presque</b>\nRevoyez 0.")
    grade(output, "Ana Roy", "Question 1", 1)
    type_in(output, "Copies", {"Élève": "Ana Roy"}, {"Appréciation": "Bon début."})
    typed = (output / "correction.xlsx").read_bytes()
    assert publier(output)[:2] == [("Ana Roy", "10"), ("Luc Py", "0")]
    assert (output / "correction.xlsx").read_bytes() == typed
    assert table(output / "notes.csv")[1][4:] == ["10", "0,5", "1", "0", "0", "0", "1"]
    assert states(output)[1] == ("Luc Py", "à vérifier : Question 1 reste à noter")
    for text in ("10 / 20", "Bon début.", "(0,5 / 1)", "&lt;b&gt;Presque", "Question 1. (1 / 1)"):
        assert text in page(output)
    assert "Presque" not in page(output, "luc-py")
    expected = table(output.parent / "moodle.csv", ",")
    expected[1][4], expected[2][4] = "10,00", "0,00"
    expected[1][9] = (
        "<p>Bon début.</p><p>dans_la_grille : &lt;b&gt;Presque&lt;/b&gt;<br>Revoyez 0.</p>"
    )
    # Eva has no mark and Luc no comment: Moodle would store their rows' stale cells.
    assert table(output / f"moodle/{LESSON}-notes.csv", ",") == [row[:9] for row in expected[:3]]
    assert table(output / f"moodle/{LESSON}-commentaires.csv", ",") == expected[:2]
    with zipfile.ZipFile(output / "moodle" / f"{LESSON}-retours.zip") as archive:
        # As importziplib.php reads a path: the number, then the plugin.
        found = {tuple(n.split("/")[0].split("_", 4)[1:4]): n for n in archive.namelist()}
        assert list(found) == [(number, "assignsubmission", "file") for number in ("11", "12")]
        assert "Bon début." in archive.read(found["11", "assignsubmission", "file"]).decode()
    grade(output, "Ana Roy", "dans_la_grille", None)
    assert publier(output)[0] == ("Ana Roy", "8")


def test_a_new_scale_shows_in_the_workbook(output):
    weigh(output, "voisines", 2)
    grade(output, "Luc Py", "voisines", 1.5)
    assert publier(output)[:2] == [("Ana Roy", "8"), ("Luc Py", "6")]
    found = [(r["Auto"], r["Sur"], r["Points"]) for r in rows_of(output, Question="voisines")]
    assert found == [(2, 2, None), (0, 2, 1.5)]


@pytest.mark.parametrize(
    ("question", "typed", "message"),
    [
        ("voisines", "bien", "et non « bien »"),
        ("voisines", "1/2", "et non « 1/2 »"),
        ("voisines", "nan", "et non « nan »"),
        ("voisines", True, "et non « True »"),
        ("voisines", -1, "positif"),
        ("voisines", datetime.date(2026, 2, 1), "date"),
        ("voisines", "=1/2", "formule"),
        ("voisines", 1.5, "dépasse le maximum, 1."),
        ("Question 1", 1, "feuille Barème"),
    ],
)
def test_a_bad_cell_is_named(output, capsys, question, typed, message):
    cell = grade(output, "Luc Py", question, typed)
    before = contents(output)
    assert main(["publier", str(output)]) == 2
    error = capsys.readouterr().err
    assert f"Détail, cellule {cell} (Luc Py, {question})" in error
    assert message in error
    assert cell in refusal(capsys, output.parent / "copies", "--sortie", output, "--remplacer")
    assert contents(output) == before


@pytest.mark.parametrize(
    ("sheet", "where", "typed", "message"),
    [
        ("Détail", {"Élève": "Luc Py", "Question": "voisines"}, {"Élève": "Ana Roy"}, "Triez"),
        ("Détail", {"Élève": "Luc Py", "Question": "voisines"}, {"Points": 1, "Clé": 0}, "aucune"),
        ("Barème", {"Question": "voisines"}, {"Points": None}, "mettez 0"),
        ("Barème", {"Question": "voisines"}, {"Bonus": "?"}, "oui ou non"),
        ("Copies", {"Élève": "Luc Py"}, {"Note": 21}, "dépasse"),
        ("Copies", {"Élève": "Luc Py"}, {"Attribuer à": "Eve Lin"}, "Eva Li"),
    ],
)
def test_other_slips_are_named(output, capsys, sheet, where, typed, message):
    cell = type_in(output, sheet, where, typed)
    assert main(["publier", str(output)]) == 2
    error = capsys.readouterr().err
    assert f"{sheet}, cellule {cell}" in error
    assert message in error


def test_a_workbook_that_cannot_be_the_one_is_refused(output, capsys):
    save(output, {"correction.ods": b""})
    os.utime(output / "correction.xlsx", (0, 0))
    assert main(["publier", str(output)]) == 2
    (output / "correction.ods").replace(output / "correction.xlsx")
    assert main(["publier", str(output)]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "correction.ods » est plus récent" in first
    assert "abîmé" in second


def test_a_deleted_workbook_comes_back_with_what_was_published(output):
    grade(output, "Luc Py", "voisines", 1, "Vu en classe.")
    publier(output)
    (output / "correction.xlsx").unlink()
    assert publier(output)[1] == ("Luc Py", "5")
    assert rows_of(output, Points=1)[0]["Commentaire"] == "Vu en classe."


@needs_libreoffice
def test_a_workbook_sorted_and_saved_by_libreoffice(output):
    grade(output, "Ana Roy", "dans_la_grille", "0,5", "Presque.\nRevoyez 0.")
    grade(output, "Luc Py", "voisines", "=1/4")
    workbook = load_workbook(output / "correction.xlsx")
    sheet = workbook["Détail"]
    rows = [[(cell.value, cell.data_type) for cell in row] for row in sheet.iter_rows(min_row=2)]
    for cells, row in zip(sheet.iter_rows(min_row=2), reversed(rows), strict=True):
        for cell, content in zip(cells, row, strict=True):
            cell.value, cell.data_type = content
    sheet.insert_cols(1)
    workbook.save(output / "correction.xlsx")
    saved_by_libreoffice(output)
    assert publier(output)[:2] == [("Ana Roy", "7,5"), ("Luc Py", "1,25")]
    assert "Presque. Revoyez 0." in page(output)
    assert rows_of(output, Question="Question 1", Élève="Luc Py")[0]["Réponse"] == FORMULA[:-1]


def test_nearly_right_answers_may_earn_a_share(output, capsys):
    copies = output.parent / "copies"
    corriger(copies, output, "--remplacer", "--presque", "0,5")
    assert by_pupil(output) == [("Ana Roy", "7,5"), ("Luc Py", "0")]
    late = signed("Eva Li", copy=only().write("def dans_la_grille", NEARLY))
    corriger(save(output.parent, {"a.ipynb": late}) / "a.ipynb", output, "--ajouter")
    assert by_pupil(output)[:2] == [("Ana Roy", "7,5"), ("Eva Li", "2,5")]
    for share in ("2", "nan", "-0.5", "1/0"):
        assert "de 0 à 1" in refusal(capsys, copies, "--sortie", output, f"--presque={share}")


def test_late_copies_and_later_lessons_keep_every_edit(output, tmp_path, capsys):
    grade(output, "Luc Py", "voisines", 1, "Vu en classe.")
    corriger(save(tmp_path, {"a.ipynb": signed("eva LI")}) / "a.ipynb", output, "--ajouter")
    later = save(tmp_path / "2", {account("Luc Py", 52): signed(lesson="01-la-ville")})
    corriger(later, output, "--ajouter", "--classe", tmp_path / "moodle.csv")
    assert "ne viennent pas du devoir Moodle" in capsys.readouterr().out
    assert table(output / "classe.csv") == [
        ["Élève", LESSON, "01-la-ville"],
        ["Ana Roy", "5", "Abs"],
        ["Luc Py", "5", "0"],
        ["Eva Li", "0", "Abs"],
    ]
    assert "Ana Roy 5 Abs 5,0 Luc Py 5 0 2,5" in text_of(output / "rapport.html")
    assert "Vu en classe." in page(output, "luc-py")
    assert [row[4] for row in table(output / f"moodle/{LESSON}-notes.csv", ",")[1:]] == [
        "5,00",
        "5,00",
        "0,00",
    ]
    assert {state for _, state in states(output)} == {"corrigée"}


@pytest.mark.parametrize("how", ["--ajouter", "--remplacer"])
def test_edits_follow_a_pupil_and_a_changed_answer_is_flagged(output, tmp_path, how):
    weigh(output, "Question 1", 1)
    grade(output, "Luc Py", "Question 1", 1, "Oui.")
    grade(output, "Luc Py", "voisines", 1)
    again = save(tmp_path / "2", {account("Luc Py", 12): signed("", "Autre chose.")})
    corriger(again, output, how)
    assert ("Luc Py", "8") in by_pupil(output)
    state = states(output)[-1][1]
    assert "a changé depuis votre correction (Question 1)" in state
    assert "voisines" not in state
    assert "sur une version précédente : Oui." in page(output, "luc-py")
    publier(output)
    assert states(output)[-1][1] == state
    type_in(output, "Détail", {"Élève": "Luc Py", "Question": "Question 1"}, {"À vérifier": None})
    assert ("Luc Py", "8") in publier(output)
    assert "changé" not in states(output)[-1][1]


def test_edits_wait_for_a_pupil_who_was_left_out(output, tmp_path):
    grade(output, "Luc Py", "voisines", 1)
    corriger(save(tmp_path / "2", {"Tom.ipynb": signed()}), output, "--remplacer")
    assert by_pupil(output) == [("Tom", "0")]
    corriger(save(tmp_path / "3", {"a.ipynb": signed("PY luc")}), output, "--ajouter")
    assert [mark for _, mark in by_pupil(output)] == ["5", "0"]


def test_the_same_export_added_again_brings_no_version(output, tmp_path):
    shutil.copytree(tmp_path / "copies", tmp_path / "2" / "export")
    before = states(output)
    corriger(tmp_path / "2", output, "--ajouter")
    assert states(output) == before


def test_a_manifest_is_remembered_for_late_copies_only(tmp_path):
    sheet = sheets.lessons(COURSE)[LESSON]
    save(tmp_path, {"sujet.json": manifest_of([sheet._replace(assignments=sheet.assignments[:2])])})
    marked(tmp_path, {"Ana.ipynb": signed()}, "--sujet", tmp_path / "sujet.json")
    late = {"Luc.ipynb": only("voisines"), "Ana.ipynb": signed(lesson="01-la-ville")}
    corriger(save(tmp_path / "2", late), tmp_path / "notes", "--ajouter")
    assert by_pupil(tmp_path / "notes") == [("Ana", "0", "0"), ("Luc", "10", "Abs")]
    assert {state for _, state in states(tmp_path / "notes")} == {"corrigée"}


def test_an_english_worksheet_out_of_100_for_groups_beside_a_plain_list(tmp_path):
    (tmp_path / "moodle.csv").write_text(
        'Identifier,"Full name",Status,Group,Grade,"Maximum grade","Last modified (grade)"\n'
        '"Participant 7","Ana_Roy",=1+1,Rouges,,100.00,-\n'
        '"Participant 8","Luc Py",,Rouges,,100.00,-\n'
        '"Participant 9","Eva Li",,Verts,40.00,100.00,-\n',
        encoding="utf-8",
    )
    save(tmp_path, {"liste.csv": b"LI Eva\nPY Luc\nROY Ana"})
    lists = "--classe", tmp_path / "liste.csv", "--classe", tmp_path / "moodle.csv"
    marked(tmp_path, {account("Rouges", 9): only("voisines")}, *lists)
    output = tmp_path / "notes"
    assert by_pupil(output) == [("LI Eva", "Abs"), ("PY Luc", "5"), ("ROY Ana", "5")]
    filled = table(output / "moodle" / f"{LESSON}-notes.csv", ",")
    assert [(row[2], row[4]) for row in filled[1:]] == [
        ("'=1+1", "25.00"),
        ("", "25.00"),
    ]
    with zipfile.ZipFile(output / "moodle" / f"{LESSON}-retours.zip") as archive:
        assert [name.split("_")[1] for name in archive.namelist()] == ["7", "8"]


ODD = """def voisines(grille, i, j):
    tout = []
    for k in range(9):
        a, b = i - 1 + k // 3, j - 1 + k % 3
        if k == 4:
            continue
        if min(a, b) >= 0 and a < len(grille) and b < len(grille[0]):
            tout = tout + [(a, b)]
    return tout"""
LONG = "je crois que python va chercher tout en bas de la ville parce que les indices négatifs font"


def test_only_unusually_alike_copies_are_listed(tmp_path):
    files = {f"{name}.ipynb": signed(name, "Une erreur.", copy=only(*EXERCISES)) for name in "ABC"}
    files["D.ipynb"] = signed("D", "Il répond 2.", copy=only().write("def voisines", ODD))
    renamed = only().write("def voisines", ODD.replace("tout", "liste"))
    files["E.ipynb"] = signed("E", "Il répond 2.", copy=renamed)
    files |= {"F.ipynb": signed("F", f"{LONG} le tour"), "G.ipynb": signed("G", f"{LONG} un tour")}
    rows = marked(tmp_path, files)
    listed = text_of(tmp_path / "notes" / "rapport.html").partition("Réponses proches ")[2]
    assert listed == "D E voisines F G Question 1"
    assert [(rows[f"{n}.ipynb"]["Note"], rows[f"{n}.ipynb"]["État"]) for n in "DE"] == [
        ("5", "corrigée")
    ] * 2


def test_two_homeworks_with_one_title_are_two_subjects(tmp_path):
    def homework(COURSE, name):
        label = sheets.Label("DM", (name,))
        return {"Ana.ipynb": only(name).append(str(label))}

    marked(tmp_path, homework(COURSE, "voisines"))
    corriger(save(tmp_path / "2", homework(COURSE, "est_heureux")), tmp_path / "notes", "--ajouter")
    assert table(tmp_path / "notes" / "classe.csv") == [
        ["Élève", "DM", "DM (2)"],
        ["Ana", "20", "20"],
    ]


def test_a_doubt_is_shown_with_its_code_until_the_teacher_gives_points(tmp_path):
    misnamed = solved().source("def voisines").replace("def voisines", "def voisine")
    marked(tmp_path, {"Ana.ipynb": only().write("def voisines", misnamed)})
    output = tmp_path / "notes"
    assert "à vérifier" in states(output)[0][1]
    assert "def voisine(" in text_of(output / "rapport.html")
    assert "def voisine(" in rows_of(output, Question="voisines")[0]["À vérifier"]
    grade(output, "Ana", "voisines", 1)
    assert publier(output) == [("Ana", "5")]
    assert states(output) == [("Ana", "corrigée")]
