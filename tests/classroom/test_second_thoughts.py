"""Changes of mind, better lists and odd files, over a term: none moves another mark."""

import csv
import time

import pytest
from copies import save, zipped
from marks import FRENCH, account, by_pupil, rows_of, table, worksheet
from openpyxl import load_workbook
from term import DM, L2, L7, PUPILS, A, B, C, D, Teacher, notebook, upload
from term import teacher as teacher
from term import told_verdicts as told_verdicts

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.gradebook import batch
from cellsim_lessons.classroom.manifest import manifest
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.assignment import assigned

PAIR, PDF = f"{A} et {B}", b"%PDF-1.4 mon travail"


@pytest.fixture
def new(tmp_path):
    return Teacher(tmp_path)


def run(teacher, files, *options):
    """With only the options that are given."""
    copies = save(teacher.folder / f"lot{next(teacher._runs)}", files)
    assert main([*map(str, ["corriger", copies, "--sortie", teacher.output, *options])]) == 0
    return teacher.marks()


def listing(teacher, *names):
    (teacher.folder / "liste.csv").write_text("\n".join(["Élève", *names]), encoding="utf-8")
    return "--classe", teacher.folder / "liste.csv"


def exported(teacher, subject):
    return {
        row[0]: row[4] for row in table(teacher.output / f"moodle/{subject}-notes.csv", ",")[1:]
    }


def whole_folder(**verdicts):
    return zipped({f"mes-lecons/{s}.ipynb": notebook(s, verdicts[f"l{s[:2]}"]) for s in (L2, L7)})


def sujet(teacher, *names):
    sheet = sheets.homework(DM, [assigned(COURSE.named(name)) for name in names])
    return "--sujet", save(teacher.folder / "dm", {"sujet.json": manifest([sheet])})


def test_namesakes_told_apart_wrongly_then_rightly_get_their_own_moodle_marks(new):
    listing(new, A, A, B)
    one, two = account(A, 10), account(A, 11)
    form = worksheet(new.folder / "f.csv", {10: A, 11: A, 12: B})
    new.mark({one: notebook(L2, "rrrr"), two: notebook(L2, "r")}, "--classe", form)
    for first, second in ((1, 2), (2, 1)):
        new.type("Copies", {"Fichier": one}, Attribuer_à=f"{A} ({first})")
        new.type("Copies", {"Fichier": two}, Attribuer_à=f"{A} ({second})")
        new.publish()
    assert exported(new, L2) == {"Participant10": "20,00", "Participant11": "5,00"}


def test_a_comment_on_one_partner_s_row_stays_his_when_the_copy_is_kept(new):
    new.mark({upload(A, 1): notebook(L2, "rrrr", PAIR)})
    new.mark({upload(B, 1): notebook(L2, "rr", B)})
    new.type("Copies", {"Élève": B}, Note=9)
    new.publish()
    new.type("Copies", {"Élève": B}, Retenir="non")
    assert new.publish() == {L2: {A: "20", B: "9"}}  # the pair's copy now has a row for each
    row = {"Élève": B, "Fichier": upload(A, 1)}
    new.type("Copies", row, Retenir="oui", Note=4, Appréciation="Privé")
    assert (new.publish(), "Privé" in new.pages(A)) == ({L2: {A: "20", B: "4"}}, False)


def test_a_namesake_who_leaves_the_list_leaves_the_other_her_marks(new):
    listing(new, A, A, B)
    one, two = account(A, 10), account(A, 11)
    new.mark({one: notebook(L2, "rrrr"), two: notebook(L2, "r")})
    new.type("Copies", {"Fichier": one}, Attribuer_à=f"{A} (1)")
    new.type("Copies", {"Fichier": two}, Attribuer_à=f"{A} (2)")
    new.publish()
    new.type("Copies", {"Fichier": one}, Note=18, Appréciation="Privé")
    # The first has left. The second sends a new version, from her known account.
    marks = new.mark({two: notebook(L2, "rr")}, *listing(new, A, B))
    assert marks[L2][A] == "10"


def test_a_late_whole_folder_spares_the_other_lesson_s_export(teacher):
    teacher.mark({upload(p, 2): notebook(L7, "r") for p in (A, B)}, *teacher.worksheet(2))
    late = {upload(C, 2, "tout.zip"): whole_folder(l02="r", l07="r")}
    teacher.mark(late, *teacher.worksheet(2))
    assert {"Participant10", "Participant11"} <= exported(teacher, L2).keys()


def test_a_lone_wrong_upload_spares_the_other_lesson_and_its_export(teacher):
    before = teacher.exports(L2)
    marks = teacher.mark({upload(A, 2): notebook(L2, "x")}, *teacher.worksheet(2, top="10,00"))
    assert (marks[L2], teacher.exports(L2)) == ({A: "20", B: "10"}, before)


def test_a_new_version_in_a_whole_folder_counts_for_its_own_assignment(teacher):
    before = teacher.mark({upload(p, 2): notebook(L7, "rr") for p in (A, B)}, *teacher.worksheet(2))
    again = {upload(B, 1, "tout.zip"): whole_folder(l02="rrrr", l07="x")}
    assert teacher.mark(again, *teacher.worksheet(1)) == before | {L2: {A: "20", B: "20"}}


@pytest.mark.parametrize("options", [[], ["--lecons", "02"]])
def test_a_late_pdf_goes_to_its_own_lesson(teacher, options):
    teacher.mark({upload(p, 2): notebook(L7, "r") for p in (A, B)}, *teacher.worksheet(2))
    teacher.mark({upload(C, 1, "td.pdf"): PDF}, *teacher.worksheet(1), *options)
    teacher.type("Copies", {"Élève": C}, Note=15)
    marks = teacher.publish()
    assert (marks[L2].get(C), marks[L7].get(C)) == ("15", None)


def test_a_homework_with_no_readable_copy_changes_no_lesson(teacher):
    files = {upload(p, 2, "dm.pdf"): PDF + p.encode() for p in (A, C)}
    teacher.mark(files, *sujet(teacher, "voisines"), *teacher.worksheet(2))
    teacher.type("Copies", {"Élève": C}, Note=15)
    assert teacher.publish()[L2] == {A: "20", B: "10"}


def test_a_test_marked_without_its_manifest_lends_no_mark_to_the_next_lesson(new):
    new.mark({upload(p, 1): notebook(("mon_exercice",), "r", p) for p in (A, C)})
    new.type("Copies", {"Élève": C}, Note=15)
    assert new.mark({upload(p, 2): notebook(L2, "r") for p in (A, B)})[L2] == {A: "5", B: "5"}


def test_the_same_unreadable_file_for_another_lesson_is_listed(teacher):
    teacher.mark({upload(C, 1): b""})
    marks = teacher.mark({upload(A, 2): notebook(L7, "r"), upload(C, 2): b""})
    assert (upload(C, 2) in teacher.states(), marks[L7].get(C)) == (True, "")


def test_a_partner_s_untouched_notebook_does_not_replace_the_pair_s_work(new):
    pair, blank = {upload(A, 1): notebook(L2, "rrrr", PAIR)}, {upload(B, 1): notebook(L2)}
    new.mark(pair)
    assert new.mark(blank) == {L2: {A: "20", B: "20"}}
    assert new.mark(pair | blank, "--remplacer") == {L2: {A: "20", B: "20"}}


def test_an_untouched_notebook_beside_a_pdf_hides_nothing(teacher):
    teacher.mark({upload(C, 1, "mon-travail.pdf"): PDF, upload(C, 1): notebook(L2)})
    assert teacher.marks()[L2][C] == ""
    assert "illisible" in teacher.states()[upload(C, 1, "mon-travail.pdf")]


def test_a_saved_workbook_put_back_erases_nothing(teacher):
    teacher.type("Copies", {"Élève": B}, Note=8)
    teacher.publish()
    teacher.put_aside()
    time.sleep(1)  # a workbook dates itself to the second
    teacher.type("Copies", {"Élève": A}, Note=7, Appréciation="Privé")
    teacher.publish()
    teacher.put_back()
    assert teacher.publish() == {L2: {A: "7", B: "8"}}


def test_what_was_typed_on_a_misspelt_name_follows_its_second_version(teacher):
    teacher.mark({"v1.ipynb": notebook(L2, "r", "Klé")})
    teacher.type("Copies", {"Élève": "Klé"}, Note=14, Appréciation="Vu")
    teacher.mark({"v2.ipynb": notebook(L2, "rr", "Klé")})
    assert rows_of(teacher.output, "Copies", Fichier="v2.ipynb")[0]["Note"] == 14
    teacher.type("Copies", {"Fichier": "v2.ipynb"}, Attribuer_à=C)
    assert teacher.publish()[L2][C] == "14"


def test_a_mark_typed_on_a_kept_stray_passes_to_the_next_version(teacher):
    stray = upload(C, 2)
    teacher.mark({stray: notebook(L2, "r")} | {upload(p, 2): notebook(L7, "r") for p in (A, B)})
    teacher.type("Copies", {"Fichier": stray}, Note=12)
    teacher.publish()
    assert teacher.mark({stray: notebook(L2, "r")})[L2][C] == "12"  # it now counts
    assert teacher.mark({upload(C, 1): notebook(L2, "rr")})[L2][C] == "12"


def test_a_discarded_version_s_group_gives_no_points_to_the_right_one(teacher, monkeypatch):
    files = {upload(B, 1): notebook(L2, "rrx"), upload(B, 1, "b.ipynb"): notebook(L2, "rrrr")}
    teacher.type("Erreurs", {"Question": "ressemblance"}, Points=0.25)
    assert teacher.mark(files)[L2][B] == "20"
    summarise = batch._summarise

    def with_other_cases(copy, found, folder):
        exercises = [e._replace(behaviour=e.behaviour and "autre") for e in found.exercises]
        summarise(copy, found._replace(exercises=exercises), folder)

    monkeypatch.setattr(batch, "_summarise", with_other_cases)
    assert teacher.mark(files)[L2][B] == "20"


def _without_subject_and_key(workbook):
    workbook["Erreurs"].delete_cols(workbook["Erreurs"].max_column)
    workbook["Erreurs"].delete_cols(1)


def _without_headings(workbook):
    workbook["Erreurs"].delete_rows(1)


def _renamed(workbook):
    workbook["Erreurs"].title = "Erreurs leçon 2"


@pytest.mark.parametrize("tidy", [_without_subject_and_key, _without_headings, _renamed])
def test_points_in_a_tidied_sheet_are_refused_rather_than_ignored(teacher, tidy, capsys):
    teacher.type("Erreurs", {"Question": "ressemblance"}, Points=1)
    tidy(workbook := load_workbook(teacher.workbook))
    workbook.save(teacher.workbook)
    assert main(["publier", str(teacher.output)]) == 2
    assert "Erreurs" in capsys.readouterr().err


@pytest.mark.parametrize("how", [[], ["--remplacer"]])
def test_a_list_that_spells_a_name_more_fully_keeps_the_mark(teacher, how):
    files = {upload(A, 1): notebook(L2, "rrrr"), upload(B, 1): notebook(L2, "rrx")}
    options = listing(teacher, "ROY Ana Marie", B, C, D)
    marks = run(teacher, files, *options, *(how or ["--ajouter"]))
    assert marks[L2] == {"ROY Ana Marie": "20", B: "10"}


@pytest.mark.parametrize("how", ["--ajouter", "--remplacer"])
def test_a_partner_who_joins_the_list_gets_the_pair_s_mark(new, how):
    files = {upload(A, 1): notebook(L2, "rrrr", PAIR)}
    run(new, files, *listing(new, A, C))
    marks = run(new, files, how, *listing(new, A, B, C))
    assert marks == {L2: {A: "20", B: "20"}}


@pytest.mark.parametrize("how", ["--ajouter", "--remplacer"])
def test_a_worksheet_given_afterwards_names_a_group_s_members(new, how):
    files = {account("Groupe 1", 5): notebook(L2, "rrrr", A)}
    new.mark(files)
    with (form := new.folder / "f.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [
            [f"Participant{k}", p, f"{k}@example.org", "", "", "20,00", "Oui", "-", "-", "", group]
            for k, (p, group) in enumerate(
                {A: "Groupe 1", B: "Groupe 1", C: "Groupe 2"}.items(), 10
            )
        ]
        csv.writer(file).writerows([[*FRENCH, "Groupe"], *rows])
    wanted = {L2: {A: "20", B: "20"}}
    assert Teacher(new.folder / "neuf").mark(files, "--classe", form) == wanted
    assert run(new, files, how, *listing(new, *PUPILS), "--classe", form) == wanted


def test_an_old_workbook_after_a_copy_has_lost_its_subject(new):
    files = {upload(A, 1): notebook(L2, "r"), upload(C, 1): b"{coup"}
    new.mark(files)
    new.put_aside()
    new.mark({upload(C, 1): b"{coup"}, "--remplacer")
    new.put_back()
    new.type("Copies", {"Élève": C}, Note=12)
    assert new.publish() == {}
    assert rows_of(new.output, "Copies")[0]["Note"] == 12


def test_an_exercise_taken_out_of_the_manifest_is_heard(new):
    files = {upload(A, 1): notebook(DM, "rx")}
    assert new.mark(files, *sujet(new, "voisines", "est_heureux")) == {DM: {A: "10"}}
    assert new.mark(files, *sujet(new, "voisines")) == {DM: {A: "20"}}


def test_one_attribution_follows_a_respelt_name_in_every_subject(teacher, capsys):
    teacher.mark({upload(A, 2): notebook(L7, "r")})
    teacher.mark({upload(B, 2): notebook(L7, "r")}, *listing(teacher, "Anna Roi", B))
    assert f"ne sont plus dans la liste : {A}" in capsys.readouterr().out
    teacher.type("Copies", {"Fichier": upload(A, 1)}, Attribuer_à="Anna Roi")
    assert [column["Anna Roi"] for column in teacher.publish().values()] == ["20", "5"]
    assert exported(teacher, L2)["Participant10"] == "20,00"


def test_namesakes_who_are_swapped_take_their_points_with_their_copies(new):
    listing(new, A, A)
    one, two = account(A, 10), account(A, 11)
    new.mark({one: notebook(L2, "r"), two: notebook(L2, "rr")})
    for ranks, typed in (((1, 2), ({"Note": 3}, {"Note": 4})), ((2, 1), ({}, {}))):
        for file, rank, cells in zip((one, two), ranks, typed, strict=True):
            new.type("Copies", {"Fichier": file}, Attribuer_à=f"{A} ({rank})", **cells)
        new.publish()
    assert by_pupil(new.output) == [(A, "4"), (A, "3")]


def test_the_teacher_hears_of_what_stays_with_a_copy_s_former_owner(teacher, capsys):
    teacher.type("Copies", {"Élève": A}, Note=7)
    teacher.publish()
    teacher.type("Copies", {"Élève": A}, Attribuer_à=C)
    assert teacher.publish()[L2] == {B: "10", C: "20"}
    assert f"reste au nom de {A}" in capsys.readouterr().out
    teacher.type("Copies", {"Élève": C}, Attribuer_à=None)
    assert teacher.publish()[L2] == {A: "7", B: "10"}


def test_an_old_workbook_that_is_saved_again_erases_no_later_edits(teacher, capsys):
    teacher.put_aside()
    teacher.type("Copies", {"Élève": A}, Note=7, Appréciation="Privé")
    teacher.type("Erreurs", {"Nombre": 1}, Points=1)
    teacher.publish()
    teacher.put_back()
    teacher.type("Copies", {"Élève": B}, Appréciation="Bien")
    teacher.lock.touch()
    assert teacher.publish() == teacher.publish() == {L2: {A: "7", B: "15"}}
    assert "ancienne version" in capsys.readouterr().out
    assert ("Privé" in teacher.pages(A), "Bien" in teacher.pages(B)) == (True, True)


def test_a_mark_typed_on_the_wrong_row_can_be_moved(teacher, capsys):
    teacher.type("Copies", {"Élève": A}, Note=7, Appréciation="Pour Bob")
    teacher.publish()
    teacher.type("Copies", {"Élève": A}, Note=None, Appréciation=None)
    teacher.type("Copies", {"Élève": B}, Note=7)
    assert teacher.publish() == {L2: {A: "20", B: "7"}}
    assert "Commentaire effacé : « Pour Bob »" in capsys.readouterr().out


def test_one_whole_folder_starts_no_lesson_that_the_class_has_passed(teacher):
    folder = {f"{B}/{s}.ipynb": notebook(s, "rrrr") for s in ("01-la-ville", L2)}
    assert teacher.mark(folder) == {L2: {A: "20", B: "20"}}


def test_late_copies_from_two_assignments_each_count(teacher):
    teacher.mark({upload(p, 2): notebook(L7, "r") for p in (A, B)}, *teacher.worksheet(2))
    marks = teacher.mark({upload(C, 1): notebook(L2, "r"), upload(D, 2): notebook(L7, "r")})
    assert (marks[L2][C], marks[L7][D]) == ("5", "5")
