"""`cellsim corriger`: the files that it finds, the marks, and what it writes."""

import hashlib
import json
import unicodedata
import zipfile

import pytest
from copies import (
    EXERCISES,
    LESSON,
    corriger,
    from_zip,
    marked,
    only,
    refusal,
    save,
    solved,
    text_of,
    untouched,
    zipped,
)
from paths import ANSWERS

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.gradebook import collect
from cellsim_lessons.classroom.gradebook.names import written_name
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.classroom.marking import wire
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.notebook.document import code_cell
from cellsim_lessons.tutor.notebook.reading import read_notebook

BLANK = bytes(untouched())  # marked without starting a process
FILE = f"{LESSON}.ipynb"


@pytest.mark.parametrize("lesson", sheets.lessons(COURSE))
def test_untouched_gets_0_and_the_corrige_20(tmp_path, lesson):
    rows = marked(tmp_path, {"a": untouched(lesson).stripped(), "b": solved(lesson).stripped()})
    waiting = ", ".join(f"Question {rank} reste à noter" for rank in range(2, 6))
    whole = (f"à vérifier : {waiting}", "2") if lesson == "projet" else ("corrigée", "20")
    assert [(row["Leçon"], row["État"], row["Note"]) for row in rows.values()] == [
        (lesson, "corrigée", "0"),
        (lesson, *whole),
    ]
    assert all(rows["b"][exercise.name] != "0" for exercise in COURSE.of_lesson(lesson))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", sheets.lessons(COURSE))
def test_answers_written_another_way_get_every_point(tmp_path, lesson):
    name = f"lesson_{lesson[:2]}" if lesson[0].isdigit() else lesson.removeprefix("annexe-")
    answers = (ANSWERS / f"{name}.py").read_text(encoding="utf-8")
    [row] = marked(tmp_path, {"a": untouched(lesson).append(answers)}).values()
    assert [e.name for e in COURSE.of_lesson(lesson) if row[e.name] == "0"] == []


def test_the_report_says_how_a_pupils_tests_fall_short(tmp_path):
    def copy(claim):
        tests = f"def tester_dans_la_grille(f):\n    assert {claim}"
        return untouched("13-mettre-au-point").write("def tester_dans_la_grille", tests)

    marked(tmp_path, {"a": copy("f([[0]], 0, 0)"), "b": copy("f([[0]], 5, 5)")})
    report = text_of(tmp_path / "notes/rapport.html")
    assert "1 tester_dans_la_grille laisse passer une version fausse a" in report
    assert "1 tester_dans_la_grille rejette une version juste b" in report


def test_a_bonus_adds_to_the_mark_up_to_20(tmp_path):
    copies = [only("voisines"), only("voisines", EXERCISES[4]), only(*EXERCISES[:4])]
    rows = marked(tmp_path, {f"{k}.ipynb": copy for k, copy in enumerate(copies)})
    assert [row["Note"] for row in rows.values()] == ["5", "10", "20"]


def test_lessons_are_told_apart_without_their_text(tmp_path):
    def code_only(lesson):
        return untouched(lesson).each(lambda cells: [c for c in cells if c["cell_type"] == "code"])

    rows = marked(
        tmp_path, {f"{k:02}.ipynb": code_only(s) for k, s in enumerate(sheets.lessons(COURSE))}
    )
    assert [row["Leçon"] for row in rows.values()] == list(sheets.lessons(COURSE))


def test_a_moodle_export(tmp_path):
    rows = from_zip(
        tmp_path,
        {
            f"Zoé Le Gall_12_assignsubmission_file/{FILE}": BLANK,
            f"Zoé Le Gall_12_assignsubmission_file/{LESSON} (1).ipynb": BLANK,
            "Zoé Le Gall_12_assignsubmission_file/motif.rle": b"o!",
            f"Zoé Le Gall_12_assignsubmission_file/.ipynb_checkpoints/{FILE}": BLANK,
            f"Ali Ben_7_assignsubmission_file_{FILE}": untouched().named("Ali Ben Amar"),
            "Eva Roy_9_assignsubmission_file/devoir.pdf": b"%PDF-1.4",
            "Tom Py_3_assignsubmission_file/tout.zip": zipped({f"mes-lecons/{FILE}": BLANK}),
            "Lou Py_4_assignsubmission_file/travail.ipynb.txt": BLANK,
            "Max Py_5_assignsubmission_file/tout.zip": b"PK cut",
            f"__MACOSX/Ali/._{FILE}": b"\0\5",
            ".DS_Store": b"",
        },
    )
    assert [(row["Élève"], row["Note"], row["État"]) for row in rows.values()] == [
        ("Ali Ben", "0", "corrigée"),
        ("Eva Roy", "", "illisible : le fichier n'est pas un notebook"),
        ("Lou Py", "0", "corrigée"),
        ("Max Py", "", "illisible : cette archive est vide, abîmée ou trop grosse"),
        ("Tom Py", "0", "corrigée"),
        ("Zoé Le Gall", "0", "à vérifier : doublon (version retenue)"),
        ("Zoé Le Gall", "0", "à vérifier : doublon (version écartée)"),
    ]
    assert len(list((tmp_path / "notes" / "eleves").iterdir())) == 5


def test_one_name_on_two_copies_is_flagged_but_not_on_two_lessons(tmp_path):
    other = next(lesson for lesson in sheets.lessons(COURSE) if lesson != LESSON)
    files = {
        "a.ipynb": untouched().named("Zoé Le Gall"),
        "b.ipynb": untouched().named("LE-GALL zoe"),
        "c.ipynb": untouched(other).named("Zoé Le Gall"),
    }
    assert ["doublon" in row["État"] for row in marked(tmp_path, files).values()] == [1, 1, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp850", "NFD"])
def test_accents_in_any_encoding(tmp_path, encoding):
    path = f"Hélène Maçon/{FILE}"
    name = unicodedata.normalize("NFD", path) if encoding == "NFD" else path.encode(encoding)
    assert from_zip(tmp_path, {name: BLANK})[path]["Élève"] == "Hélène Maçon"


@pytest.mark.parametrize(
    "line",
    ['NOM = "Léa D\'Or"  # Votre nom', "NOM='Léa D\\'Or'", "NOM = Léa D'Or", 'NOM = ""Léa D\'Or'],
)
def test_names_as_pupils_type_them(line):
    assert written_name([code_cell('NOM = ""'), code_cell(line)]) == "Léa D'Or"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notebooks_in_any_encoding(encoding):
    text = json.dumps(
        {"cells": [{"cell_type": "code", "source": ["é\r\n", "à"]}]}, ensure_ascii=False
    )
    assert read_notebook(text.encode(encoding)).code == "é\nà"


def test_the_table_suits_a_french_spreadsheet(tmp_path):
    manifest = json.loads(manifest_of([sheets.lessons(COURSE)[LESSON]]))
    manifest["sujets"][0]["exercices"][0]["points"] = 0.5
    manifest["sujets"][0]["nom"] = 'TP "2"'
    save(tmp_path, {"sujet.json": json.dumps(manifest).encode()})
    files = {"=1+1.ipynb": only("dans_la_grille").named("@SUM(A1);x,=2")}
    marked(tmp_path, files, "--sujet", tmp_path / "sujet.json")
    assert (tmp_path / "notes" / "notes.csv").read_bytes().decode() == (
        f"\ufeffFichier;Élève;Leçon;État;Note;{';'.join(EXERCISES)}\r\n"
        '\'=1+1.ipynb;"\'@SUM(A1);x,=2";"TP ""2""";corrigée;"2,86";"0,5";0;0;0;0\r\n'
    )


def test_reports_name_mistakes_and_who_made_them(tmp_path):
    right = solved().source("def voisines")
    centre = right.replace("(di, dj) != (0, 0) and ", "")
    files = {f"{n}.ipynb": solved().write("def voisines", centre) for n in ("Ana", "Luc")}
    files["Eva.ipynb"] = only().write("def dans_la_grille", "def dans_la_grille(g, i, j): print(1)")
    files["Eva.ipynb"].cells[untouched().place("Réponse 1")]["source"] = "Une erreur, je pense."
    marked(tmp_path, files)
    report = text_of(tmp_path / "notes" / "rapport.html")
    assert (
        "2 voisines compte la case centrale Ana, Luc "
        "1 dans_la_grille affiche au lieu de renvoyer Eva"
    ) in report
    assert "ressemblance 1 67 % 2 0 1" in report
    ana, eva = (text_of(tmp_path / "notes/eleves" / f"{n}-{LESSON}.html") for n in ("ana", "eva"))
    assert "if dans_la_grille(grille, i + di, j + dj):" in ana
    assert "en trop : (0, 0)" in ana
    assert "Luc" not in ana
    assert "Une erreur, je pense. Question 2." in eva
    assert "Sans réponse." in eva


def test_pupils_text_stays_text(tmp_path):
    tag = "<script>alert(1)</script>"
    copy = only().named(tag).write("def voisines", f"def voisines(g, i, j): return {tag!r}")
    copy.write("def ressemblance", f"def ressemblance(*a): raise type({tag!r}, (Exception,), {{}})")
    copy.write("def est_heureux", f"def est_heureux({tag}")
    copy.cells[copy.place("Réponse 1")]["source"] = f"**Réponse 1.** {tag}"
    copy.cells[copy.place("**Question 1")]["source"] = f"**Question 1.** {tag}"
    from_zip(tmp_path, {"<script>.ipynb": copy, "<script>2.ipynb": b""})
    pages = [path.read_text(encoding="utf-8") for path in (tmp_path / "notes").rglob("*.html")]
    assert len(pages) == 2
    assert all("<script" not in page and "&lt;script&gt;" in page for page in pages)


def test_copies_and_earlier_results_are_left_alone(tmp_path, capsys):
    def digests():
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}

    copies = save(tmp_path / "copies", {"Ana.ipynb": solved(), "Luc.ipynb": BLANK})
    before, output = digests(), copies / "notes"
    corriger(copies, output)
    save(output, {"eleves/mot.html": b"Du professeur"})
    after = digests()
    assert before.items() < after.items()
    assert "--remplacer" in refusal(capsys, copies, "--sortie", output)
    assert "autre dossier" in refusal(capsys, copies, "--sortie", copies, "--remplacer")
    assert digests() == after
    (copies / "Ana.ipynb").unlink()
    assert list(corriger(copies, output, "--remplacer")) == ["Luc.ipynb"]
    assert {path.name for path in output.glob("eleves/*")} == {f"luc-{LESSON}.html", "mot.html"}


def test_a_zip_entry_writes_nowhere(tmp_path):
    folder = tmp_path / "a" / "b"
    names = ["../../Ana.ipynb", "..\\Luc.ipynb", f"{tmp_path}/Eva.ipynb"]
    assert len(from_zip(folder, dict.fromkeys(names, untouched().named("../../x")))) == 3
    written = {path for path in tmp_path.rglob("*") if path.is_file()} - {folder / "classe.zip"}
    assert all(folder / "notes" in path.parents for path in written)


def test_what_is_too_large_is_refused_unread(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "bombe.zip", "w") as archive:
        archive.writestr(FILE, b"{}")
        archive.infolist()[0].file_size = collect.MAX_ARCHIVE + 1
    assert "2 Go" in refusal(capsys, tmp_path / "bombe.zip", "--sortie", tmp_path / "notes")
    files = {
        "Ana.ipynb": BLANK,
        "Luc.ipynb": BLANK,
        "Eva.zip": (tmp_path / "bombe.zip").read_bytes(),
    }
    with (save(tmp_path / "copies", files) / "Luc.ipynb").open("r+b") as file:
        file.truncate(collect.MAX_NOTEBOOK + 1)
    rows = corriger(tmp_path / "copies", tmp_path / "notes")
    assert [row["Note"] for row in rows.values()] == ["0", "", ""]
    assert "trop grosse" in rows["Eva.zip"]["État"]
    assert "100 Mo" in rows["Luc.ipynb"]["État"]


def test_a_damaged_entry_spares_the_others(tmp_path):
    data = bytearray(zipped({"Ana.ipynb": BLANK, "Luc.ipynb": BLANK}))
    data[200:210] = bytes(10)
    rows = corriger(save(tmp_path, {"c.zip": data}) / "c.zip", tmp_path / "notes")
    assert [row["Note"] for row in rows.values()] == ["", "0"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "n'existe pas"), ("cut.zip", "coupé"), ("vide", "aucun notebook")],
)
def test_bad_sources_are_refused(tmp_path, capsys, name, message):
    save(tmp_path, {"cut.zip": zipped({FILE: BLANK})[:999], "vide/lisez-moi.txt": b"rien"})
    assert message in refusal(capsys, tmp_path / name, "--sortie", tmp_path / "notes")
    assert not (tmp_path / "notes").exists()


def test_observations_cross_unchanged_and_only_in_the_right_shape():
    exercise = COURSE.find("voisines")
    seen = observe(exercise, lambda g, i, j: [{(i, j)}, {"a": (None, 0.5, True)}, print])
    assert repr(wire.observation_from(wire.dumps(seen), exercise)) == repr(seen)
    for calls in ([], seen.calls[:1], [[]] * len(seen.calls), [[1]] * len(seen.calls)):
        assert wire.observation_from(wire.dumps(seen._replace(calls=calls)), exercise) is None
    for line in (b"", b"true", b'{"os.system": ["x"]}', b"[" * 10**5):
        assert wire.observation_from(line, exercise) is None
