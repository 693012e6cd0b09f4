"""Over a term, a mark moves only when the teacher, or a pupil's new copy, moves it."""

import subprocess
import sys
import time

import pytest
from copies import corriger, save, text_of, zipped
from marks import account, by_pupil, contents, grade, publier, rows_of, signed, table, worksheet
from term import DM, L0, L2, L7, PUPILS, A, B, C, D, Teacher, notebook, upload
from term import teacher as teacher
from term import told_verdicts as told_verdicts

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.gradebook.folder import held
from cellsim_lessons.classroom.manifest import manifest
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.assignment import assigned

STRAY = "à vérifier : hors du sujet distribué"
PAIR = f"{A} et {B}"


def whole_folder(**verdicts):
    lessons = {
        f"mes-lecons/{s}.ipynb": notebook(s, verdicts.get(f"l{s[:2]}", "")) for s in (L0, L2, L7)
    }
    return zipped(
        lessons | {"mes-lecons/amphi.ipynb": (COURSE.folder / "amphi.ipynb").read_bytes()}
    )


@pytest.mark.parametrize("senders", [[A], [A, C], [A, B, C, D]])
@pytest.mark.parametrize("lesson_2", ["", "r"])
def test_a_whole_folder_counts_for_the_lesson_that_was_collected(teacher, senders, lesson_2):
    files = {upload(p, 2, "tout.zip"): whole_folder(l07="r", l02=lesson_2) for p in senders}
    marks = teacher.mark(files)
    assert (list(marks), marks[L2], list(marks[L7])) == ([L2, L7], {A: "20", B: "10"}, senders)
    flagged = [file for file, state in teacher.states().items() if state != "corrigée"]
    assert [file.endswith(f"{L2}.ipynb") for file in flagged] == [True] * len(
        senders * len(lesson_2)
    )
    before = teacher.states()
    assert (teacher.mark(files), teacher.states()) == (marks, before)


def test_a_late_whole_folder_counts_for_the_lesson_that_its_pupil_owes(teacher):
    marks = teacher.mark({upload(C, 1, "tout.zip"): whole_folder(l00="r", l02="r", l07="r")})
    assert marks == {L2: {A: "20", B: "10", C: "5"}}


def test_the_teacher_may_name_the_lessons(teacher):
    files = {upload(p, 2, "tout.zip"): whole_folder(l00="r", l02="r", l07="r") for p in PUPILS}
    assert list(teacher.mark(files, "--lecons", "07")) == [L2, L7]
    assert teacher.mark(files, "--lecons", "2,7")[L2] == dict.fromkeys(PUPILS, "5")


def test_lessons_that_a_class_hands_in_together_all_count(tmp_path):
    teacher = Teacher(tmp_path)
    files = {upload(p, 1, f"{s}.ipynb"): notebook(s, "r") for p in (A, B, C) for s in (L2, L7)}
    marks = teacher.mark(files | {upload(D, 1): notebook(L7, "r")})
    assert {subject: len(column) for subject, column in marks.items()} == {L2: 3, L7: 4}


@pytest.mark.parametrize("verdicts", ["r", "rrrr", ""])
@pytest.mark.parametrize("with_manifest", [True, False])
def test_a_wrong_upload_waits_and_spares_the_other_export(teacher, verdicts, with_manifest):
    sheet = sheets.homework(DM, [assigned(COURSE.named(n)) for n in ("voisines", "est_heureux")])
    save(teacher.folder, {"sujet.json": manifest([sheet])})
    options = ["--sujet", teacher.folder] if with_manifest else []
    before, stray = teacher.exports(L2), upload(A, 2)
    files = {stray: notebook(L2, verdicts), upload(B, 2): notebook(DM, "r")}
    marks = teacher.mark(files, *options, *teacher.worksheet(2, top="10,00"))
    assert marks == {L2: {A: "20", B: "10"}, DM: {B: "10"}}
    assert (teacher.exports(L2), teacher.states()[stray]) == (before, STRAY)
    [_, row] = table(teacher.output / "moodle/devoir-maison-notes.csv", ",")
    assert (row[0], row[4]) == ("Participant21", "5,00")
    teacher.type("Copies", {"Fichier": stray}, Retenir="oui")
    assert teacher.publish()[L2][A] == str(5 * len(verdicts))
    assert table(teacher.output / f"moodle/{L2}-notes.csv", ",")[1][0] == "Participant10"


def test_a_stray_counts_once_it_is_given_alone(teacher):
    stray = {upload(C, 2): notebook(L2, "r")}
    teacher.mark(stray | {upload(p, 2): notebook(L7, "r") for p in (A, B)})
    assert teacher.mark(stray)[L2][C] == "5"
    assert set(teacher.states().values()) == {"corrigée"}


def test_an_untouched_notebook_never_replaces_a_worked_one(teacher):
    assert teacher.mark({upload(A, 1, "b.ipynb"): notebook(L2)})[L2][A] == "20"
    assert "doublon" in teacher.states()[upload(A, 1, "b.ipynb")]
    assert teacher.mark({upload(A, 1, "c.ipynb"): notebook(L2, "x")})[L2][A] == "0"


def test_a_copy_given_back_to_its_author_takes_nothing_of_the_other_pupil(teacher):
    teacher.type("Copies", {"Élève": A}, Note=7, Appréciation="Privé")
    teacher.publish()
    teacher.mark({"retard.ipynb": notebook(L2, "rrr", signed=A)})
    teacher.type("Copies", {"Fichier": "retard.ipynb"}, Attribuer_à=C)
    teacher.lock.touch()
    first = teacher.publish()
    teacher.lock.unlink()
    assert first == teacher.publish() == teacher.publish() == {L2: {A: "7", B: "10", C: "15"}}
    assert ["Privé" in teacher.pages(pupil) for pupil in (A, C)] == [True, False]


def test_what_was_typed_on_a_misspelt_name_follows_the_copy(teacher):
    teacher.mark({"retard.ipynb": notebook(L2, "r", signed="Klé")})
    teacher.type("Détail", {"Élève": "Klé", "Question": "voisines"}, Points=1, Commentaire="Vu")
    teacher.publish()
    teacher.type("Copies", {"Élève": "Klé"}, Attribuer_à=C)
    assert teacher.publish()[L2][C] == "10"
    assert "Vu" in teacher.pages(C)


@pytest.mark.parametrize("how", ["--ajouter", "--remplacer"])
def test_a_list_given_afterwards_finds_the_pupils_and_their_points(tmp_path, how):
    copies = save(tmp_path / "c", {"a.ipynb": notebook(L2, "r", signed="Cléo")})
    corriger(copies, tmp_path / "notes")
    grade(tmp_path / "notes", "Cléo", "voisines", 1)
    teacher = Teacher(tmp_path)
    corriger(copies, teacher.output, how, "--classe", tmp_path / "liste.csv")
    assert teacher.marks() == {L2: {C: "10"}}


def test_partners_who_each_hand_in_go_their_own_ways(tmp_path):
    teacher = Teacher(tmp_path)
    teacher.mark({upload(pupil, 1): notebook(L2, "rrrr", PAIR) for pupil in (A, B)})
    teacher.type("Copies", {"Fichier": upload(B, 1)}, Note=5, Appréciation="Privé")
    assert teacher.mark({upload(B, 1): notebook(L2, "rrr", B)}) == {L2: {A: "20", B: "5"}}
    assert "Privé" not in teacher.pages(A)


def test_a_pair_s_mark_is_recorded_for_each(tmp_path):
    teacher = Teacher(tmp_path)
    teacher.mark({upload(A, 1): notebook(L2, "rrrr", PAIR)})
    teacher.type("Copies", {"Élève": PAIR}, Note=12)
    assert teacher.mark({upload(B, 1): notebook(L2, "rrrr", B)}) == {L2: {A: "12", B: "12"}}
    teacher.type("Copies", {"Élève": B}, Note=9, Appréciation="Privé")
    teacher.publish()
    teacher.type("Copies", {"Élève": B}, Retenir="non")
    assert teacher.publish() == {L2: {A: "12", B: "9"}}  # from one copy, on two pages
    assert "Privé" not in teacher.pages(A)


def test_what_is_typed_on_a_discarded_file_stays_there(teacher):
    teacher.mark({upload(A, 1, "b.ipynb"): notebook(L2, "rrr")})
    teacher.type("Copies", {"Fichier": upload(A, 1)}, Note=3)
    assert teacher.publish()[L2][A] == "15"
    teacher.type("Copies", {"Fichier": upload(A, 1)}, Retenir="oui")
    assert teacher.publish()[L2][A] == "3"


def test_two_homeworks_with_one_title_share_nothing(tmp_path):
    teacher = Teacher(tmp_path)
    first, second = ({upload(A, 1): notebook((name,), "r")} for name in ("voisines", "compter"))
    teacher.mark(first)
    teacher.type("Copies", {"Élève": A}, Note=4)
    assert teacher.mark(second) == {DM: {A: "4"}, f"{DM} (2)": {A: "20"}}
    assert teacher.mark(second, "--remplacer") == {DM: {A: "20"}}
    assert teacher.mark(first)[f"{DM} (2)"] == {A: "4"}


def test_a_workbook_put_back_undoes_nothing(teacher):
    teacher.put_aside()
    teacher.type("Copies", {"Élève": A}, Note=7)
    teacher.publish()
    teacher.put_back()
    assert teacher.publish()[L2][A] == "7"
    assert rows_of(teacher.output, "Copies", Élève=A)[0]["Note"] == 7
    teacher.put_back()
    teacher.type("Copies", {"Élève": B}, Note=8)
    assert teacher.publish() == {L2: {A: "7", B: "8"}}


def test_the_names_of_files_and_folders_decide_nothing(tmp_path):
    found = []
    for k, (one, other) in enumerate(["ab", "ba"]):
        teacher = Teacher(tmp_path / str(k))
        files = {
            upload(A, 1, f"{one}.ipynb"): notebook(L2, "rx"),
            upload(A, 1, f"{other}.ipynb"): notebook(L2, "xr"),
        }
        teacher.mark({f"export {k}/{path}": data for path, data in files.items()})
        moved = teacher.output.rename(teacher.folder / "ailleurs")
        publier(moved)
        found.append([row["Auto"] for row in rows_of(moved)])
    assert found[0] == found[1]


def test_a_run_prints_what_it_changed(teacher, capsys):
    teacher.mark({upload(C, 1): notebook(L2, "r", signed=D)})
    printed = capsys.readouterr().out
    assert f"{L2}, {C} : Abs → 5\n" in printed
    assert "signée" in printed
    assert A not in printed
    teacher.mark({upload(A, 2): notebook(L7, "r")})
    assert L2 not in capsys.readouterr().out
    teacher.type("Détail", {"Élève": B, "Question": "ressemblance"}, Points=1)
    teacher.publish()
    printed = capsys.readouterr().out
    assert f"{L2}, {B} : 10 → 15\n" in printed
    assert L7 not in printed
    assert "signée" not in printed
    teacher.publish()
    assert capsys.readouterr().out.startswith("Aucune note n'a changé.")


def test_a_doubt_that_is_erased_is_settled(teacher):
    files = {upload(C, 1): notebook(L2, "r", signed=D)}
    teacher.mark(files)
    assert "signée" in text_of(teacher.output / "rapport.html")
    teacher.type("Copies", {"Élève": C}, À_vérifier=None)
    teacher.mark(files, "--remplacer")
    assert teacher.states() == {upload(C, 1): "corrigée"}
    assert "signée" not in text_of(teacher.output / "rapport.html")


def test_a_new_worksheet_drops_no_pupil(tmp_path):
    first, second = ({account(p, n): notebook(s, "r")} for p, n, s in ((A, 1, L2), (B, 7, L7)))
    output = tmp_path / "notes"
    corriger(
        save(tmp_path / "1", first), output, "--classe", worksheet(tmp_path / "1.csv", {1: A, 2: B})
    )
    later = worksheet(tmp_path / "2.csv", {7: B, 8: C})
    corriger(save(tmp_path / "2", second), output, "--ajouter", "--classe", later)
    assert [row[:2] for row in by_pupil(output)] == [(A, "5"), (B, "Abs"), (C, "Abs")]


def command(*arguments, code="from cellsim_lessons.__main__ import main"):
    program = f"{code}\nimport sys\nsys.exit(main(sys.argv[1:]))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], **pipes)


def test_commands_wait_for_their_turn(teacher):
    late = [save(teacher.folder / name, {"a.ipynb": signed(name)}) / "a.ipynb" for name in (C, D)]
    with held(teacher.output):
        running = [command("corriger", f, "--sortie", teacher.output, "--ajouter") for f in late]
        running.append(command("publier", teacher.output))
        assert all("attend son tour" in one.stderr.readline() for one in running)
        before = contents(teacher.output)
        time.sleep(0.2)
        assert contents(teacher.output) == before
    assert [(one.communicate(timeout=120), one.returncode)[1] for one in running] == [0, 0, 0]
    assert teacher.marks() == {L2: {A: "20", B: "10", C: "0", D: "0"}}


KILL = """
import os, pathlib
from cellsim_lessons.__main__ import main
moves, replace = [], pathlib.Path.replace
def dying(source, target):
    if len(moves) == {}:
        os._exit(9)
    moves.append(replace(source, target))
pathlib.Path.replace = dying
"""


@pytest.mark.parametrize("moves", [0, 1, 3, 7])
def test_a_kill_at_any_moment_leaves_the_folder_whole(teacher, moves):
    teacher.type("Copies", {"Élève": A}, Note=7)
    teacher.type("Copies", {"Élève": B}, Attribuer_à=C)
    killed = command("publier", teacher.output, code=KILL.format(moves))
    killed.communicate(timeout=120)
    assert killed.returncode == 9
    assert teacher.publish() == {L2: {A: "7", C: "10"}}
    assert {path.name for path in teacher.output.glob("eleves/*")} == {
        f"{n}-{L2}.html" for n in ("ana-roy", "cleo-li")
    }
    assert {path.name for path in teacher.output.glob("anciens/*/**/*")} == {"correction.xlsx"}
    assert not list(teacher.output.rglob(".*"))
