"""Every pupil once, under the right name: exports, class lists and versions."""

import io
import json
import zipfile

import pytest
from copies import LESSON, corriger, from_zip, marked, only, refusal, save, solved, text_of, zipped
from marks import account, by_pupil, publier, signed, states, type_in, worksheet
from marks import ready_made as ready_made
from openpyxl import Workbook
from paths import DATA

from cellsim_lessons.classroom.gradebook import collect, names, roster
from cellsim_lessons.classroom.gradebook.places import places
from cellsim_lessons.common.french import name_key

OK, PDF = "corrigée", "illisible : le fichier n'est pas un notebook"
EXPORTS = json.loads((DATA / "exports.json").read_bytes())["exports"]
FLAGGED = {
    "anonymous Moodle": {"Participant 104": PDF},
    "two accounts, one name": {"Élève A": PDF},
    "a friend's file": {"Élève B": "à vérifier : la copie est signée « Élève A »"},
    "subfolders": {"Élève C": PDF},
}


def export(files):
    return {path: b"%PDF" if name is None else signed(name) for path, name in files.items()}


def with_list(folder, listed, files):
    (folder / "liste.csv").write_text("\n".join(["Élève", *listed]), encoding="utf-8")
    marked(folder, files, "--classe", folder / "liste.csv")
    return folder / "notes"


@pytest.mark.parametrize("case", EXPORTS, ids=lambda case: case["name"])
@pytest.mark.parametrize("run", [marked, from_zip])
def test_platforms_exports(tmp_path, case, run):
    run(tmp_path, export(case["files"]))
    found = states(tmp_path / "notes")
    assert sorted(name_key(name) for name, _ in found) == sorted(map(name_key, case["rows"]))
    assert {name: state for name, state in found if state != OK} == FLAGGED.get(case["name"], {})
    assert len(by_pupil(tmp_path / "notes")) == len(case["rows"])


SIGNED_ANA = "à vérifier : la copie est signée « Ana Roy »"
LAYOUTS = {
    "a friend's file, in folders": (
        {"Ana Roy/a.ipynb": "Ana Roy", "Luc Py/Ana Roy.ipynb": "Ana Roy"},
        [("Ana Roy", OK), ("Luc Py", SIGNED_ANA)],
    ),
    "a friend's file, named by the teacher": (
        {"PY_Luc.ipynb": "Ana Roy", "ROY_Ana.ipynb": "Ana Roy"},
        [("PY Luc", SIGNED_ANA), ("ROY Ana", OK)],
    ),
    "one first name, in files named by the teacher": (
        {"PY_Ana.ipynb": "Ana", "ROY_Ana.ipynb": "ana"},
        [("PY Ana", OK), ("ROY Ana", OK)],
    ),
    "logins": (
        {"aroy/a.ipynb": "Ana Roy", "lpy2/a.ipynb": "Luc Py"},
        [("Ana Roy", OK), ("Luc Py", OK)],
    ),
    "short forms": (
        {account("Léa DOr", 1): "Léa D'Or", account("Zoé Le Gall", 2): "zoe L."},
        [("Léa DOr", OK), ("Zoé Le Gall", OK)],
    ),
    "a namesake's exact name": (
        {account("Ana Roy", 1): "", account("Ana Roy-Py", 2): "Ana Roy"},
        [("Ana Roy-Py", SIGNED_ANA), ("Ana Roy", OK)],
    ),
    "a group's account": (
        {account("Groupe 1", 5): "Ana Roy et Luc Py", account("Groupe 2", 6): ""},
        [("Ana Roy et Luc Py", OK), ("Groupe 2", OK)],
    ),
    "online text beside the file": (
        {account("Ana Roy", 1): "", "Ana Roy_1_assignsubmission_onlinetext/a.html": None},
        [("Ana Roy", OK)],
    ),
    "files that are nobody's": (
        {"Ana.ipynb": "", "Eva.pdf": None, "Liste 1G3.xlsx": None, "images/a.png": None},
        [("Ana", OK), ("Eva", PDF)],
    ),
    "several files and no notebook": (
        {"Ana/a.ipynb": "", "Luc/a.png": None, "Luc/b.pdf": None, "Luc/tp/c.png": None},
        [("Ana", OK), ("Luc", PDF)],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(tmp_path, layout):
    files, expected = LAYOUTS[layout]
    marked(tmp_path, export(files))
    assert states(tmp_path / "notes") == expected


@pytest.mark.parametrize(
    "paths",
    [
        ["1G3/Ana Roy/02-les-voisins.ipynb", "1G3/Luc Py/mes-lecons/02-les-voisins (1).ipynb"],
        ["Ana Roy/mon travail.ipynb", "Luc Py/Untitled3.ipynb"],
        ["copies/Ana_Roy.ipynb", "copies/02-les-voisins - Luc Py (2).ipynb"],
        ["1G3/Ana Roy.ipynb", "1G3/Luc Py.ipynb", "1G3/Eva.ipynb", "1G4/Tom.ipynb"],
        ["1G3/Ana Roy/TP 2/a.ipynb", "1G4/Luc Py/Schelling/essai/a.ipynb"],
        ["Rouges/Ana Roy/a.ipynb", "Rouges/Luc Py/a.ipynb", "Verts/Eva Li/a.ipynb"],
        ["Ana Roy/a.ipynb", "Luc Py.zip/x/a.ipynb", "Luc Py.zip/y/b.ipynb"],
        ["Ana Roy/un.ipynb", "Luc Py/a.ipynb", "Ana Roy/deux.ipynb", "Ana Roy/trois.ipynb"],
    ],
)
def test_names_from_paths(paths):
    parts = [tuple(path.split("/")) for path in paths]
    found = places(parts, dict.fromkeys(parts, ""), [LESSON])
    assert [place.name for place in found[:2]] == ["Ana Roy", "Luc Py"]


def xlsx(*rows):
    workbook, content = Workbook(), io.BytesIO()
    workbook.active.append(["Mode d'emploi"])
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(content)
    return content.getvalue()


LISTS = {
    "Pronote": '"Élève";"Né(e) le";"Sexe"\r\n"ROY Zoé";"01/02/2009";"F"\r\n"D\'OR Éloi";"";"G"\r\n',
    "Pronote's marks": "\t12/09\n2 élèves\t20\nROY Zoé\t12,5\nD'OR Éloi\t9\nMoy. de la classe\t1",
    "Moodle": 'Prénom,"Nom de famille",Groupes\nZoé,Roy,"1G3, NSI"\nÉloi,D\'Or,\n',
    "English": "First name,Last name,Email address\nZoé,Roy,z@example.org\nÉloi,D'Or,e@example.org",
    "titles": "Élèves;;\n1G3, 2026;;\n;;\nN°;NOM;Prénom\n1;ROY;Zoé\n;;\n2;D'OR;Éloi\n;Total;2",
    "comma in the name": "Nom, prénom\nRoy, Zoé\nD'Or, Éloi",
    "sep": "sep=|\nNom de l'élève|Classe\nZoé Roy|1G3\nÉloi D'Or|1G3",
    "a status": "Nom;Prénom;Statut\nROY;Zoé;Élève\nD'OR;Éloi;Élève",
    "a status beside one name": "Identité;Statut;\nROY Zoé;Élève;x\nD'OR Éloi;Délégué;",
    "a status and no headings": "ROY;Zoé;Élève\nD'OR;Éloi;Élève",
    "headings on each page": "Nom;Prénom\nROY;Zoé\nNom;Prénom\nD'OR;Éloi",
    "Canvas": 'Student,ID,TP\n    Points Possible,,20.00\n"Roy, Zoé",1,\n"D\'Or, Éloi",2,',
    "bare": "Zoé Roy\nÉloi D'Or\n",
    "bare, with a title": "Spécialité NSI 2026\n\nZoé Roy\nÉloi D'Or\n",
    "bare columns": "1;ROY;Zoé;1G3\n2;D'OR;Éloi;1G3\n",
}
SAVED = {
    **{name: text.encode() for name, text in LISTS.items()},
    **{code: LISTS["Pronote"].encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")},
    "xlsx": xlsx(["Liste"], [], [None, "Nom", "Prénom"], [1, "ROY", "Zoé"], [2, "D'OR", "Éloi"]),
}


@pytest.mark.parametrize("form", SAVED)
def test_class_lists(tmp_path, form):
    listed = roster.read(save(tmp_path, {"liste": SAVED[form]}) / "liste").pupils
    assert [sorted(names.words(one.name)) for one in listed] == [["roy", "zoe"], ["dor", "eloi"]]
    assert "Zoé" in listed[0].name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "Aucun nom"),
        (b"Nom;Prenom\n", "Aucun nom"),
        (b"1;2\n3;4", "Aucun nom"),
        (bytes(signed()), "Aucun nom"),
        (b"%PDF-1.4", "PDF"),
        (xlsx(["Nom"])[:900], "xlsx"),
        (b"Nom\n" + b"Ana\n" * 2001, "2 000"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_refused_before_any_marking(tmp_path, capsys, content, message):
    save(tmp_path, {"liste": content, "copies/a.ipynb": signed()})
    options = "--sortie", tmp_path / "notes", "--classe", tmp_path / "liste"
    assert message in refusal(capsys, tmp_path / "copies", *options)
    assert not (tmp_path / "notes").exists()


def test_no_row_of_a_list_is_dropped_in_silence(tmp_path, capsys):
    rows = ["Spé 2026", "Nom;Courriel", "Ana Roy;", ";luc@example.org", "Page 2;", "Eva Li;"]
    save(tmp_path, {"liste.csv": "\n".join(rows).encode()})
    marked(tmp_path, {"a.ipynb": signed("Ana")}, "--classe", tmp_path / "liste.csv")
    printed = capsys.readouterr().out
    assert "2 élèves, de Ana Roy à Eva Li" in printed
    assert "3 lignes ignorées : « Spé 2026 », « luc@example.org », « Page 2 »" in printed


@pytest.mark.parametrize("line", ["{0}/6 : {1} {2} ({3}) : rendu", "{0}/6 {2} {1} ({3}) : rendu"])
def test_capytale_s_export_has_a_row_per_account(tmp_path, line):
    accounts = {
        "roy_ana.ipynb": ("ROY", "Ana", "1G3", signed("Ana", copy=only("voisines"))),
        "py_ana.ipynb": ("PY", "Ana", "1G3", signed("Ana")),
        "le-gall_zoe.ipynb": ("LE GALL", "Zoé", "1G3", signed("Ana Py", copy=only("voisines"))),
        "roy_ana(1).ipynb": ("ROY", "Ana", "1G4 (B)", signed()),
        "dor_jean-eloi.ipynb": ("D'OR", "Jean Éloi", "1G3", b'{"cells": []}'),
    }
    lines = [line.format(k, *account[:3]) for k, account in enumerate(accounts.values(), 1)]
    files = {name: account[3] for name, account in accounts.items()}
    files["rapport.txt"] = "\r\n".join(
        ["Archive créée le 04/01/2027 18:00:00", "", *lines]
    ).encode()
    files |= {"Aide.py": solved().source("def voisines").encode(), "Consignes.pdf": b"%PDF"}
    rows = from_zip(tmp_path, files)
    assert {file: name_key(row["Élève"]) for file, row in rows.items()} == {
        file: name_key(" ".join(account[:2])) for file, account in accounts.items()
    }
    assert sorted((name_key(name), mark) for name, mark in by_pupil(tmp_path / "notes")) == [
        ("ana py", "0"),
        ("ana roy", "0"),
        ("ana roy", "5"),
        ("d eloi jean or", ""),
        ("gall le zoe", "5"),
    ]
    assert "signée « Ana Py »" in rows["le-gall_zoe.ipynb"]["État"]
    late = save(tmp_path, {"py_ana.ipynb": signed("Ana", copy=only("voisines"))}) / "py_ana.ipynb"
    corriger(late, tmp_path / "notes", "--ajouter")
    assert sorted(mark for _, mark in by_pupil(tmp_path / "notes")) == ["", "0", "5", "5", "5"]


def test_a_class_with_its_list(tmp_path, capsys):
    listed = ["ROY Ana", "PY Luc", "LE GALL Zoé", "LI Eva", "LI Tom", "SY Max", "SY Lou", "OZ Kim"]
    files = {
        account("ana roy", 1): signed("Ana et Luc Py", copy=only("voisines")),
        "x.ipynb": signed("Legall zoe"),
        "y.ipynb": signed("Li"),
        "z.ipynb": signed("SY Max, SY Lou"),
        account("Kim Oz", 2, "a.pdf"): b"%PDF",
        account("Anna Rey", 3): signed("Eva Li"),
    }
    output = with_list(tmp_path, listed, files)
    marks = ["5", "5", "0", "Abs", "Abs", "0", "0", ""]
    assert by_pupil(output) == list(zip(listed, marks, strict=True))
    found = dict(states(output))
    assert found["ROY Ana et PY Luc"] == found["SY Max et SY Lou"] == OK
    assert found["Li"] == "à vérifier : « Li » peut être LI Eva ou LI Tom"
    assert "« Anna Rey » n'est pas dans la liste" in found["Anna Rey"]
    assert "sans copie : LI Eva, LI Tom" in capsys.readouterr().out
    assert "Sans copie : LI Eva, LI Tom." in text_of(output / "rapport.html")
    type_in(output, "Copies", {"Élève": "Li"}, {"Attribuer à": "tom"})
    type_in(output, "Copies", {"Élève": "OZ Kim"}, {"Note": "13,5"})
    assert [mark for _, mark in publier(output)][3:] == ["Abs", "0", "0", "0", "13,5"]


def test_namesakes_are_never_guessed(tmp_path):
    files = {account("Ana Roy", 1): signed(), account("Luc Py", 2): signed()}
    files[account("Luc Py", 3)] = signed()
    output = with_list(tmp_path, ["ROY Ana", "ROY Ana", "PY Luc"], files)
    assert [mark for _, mark in by_pupil(output)] == ["Abs"] * 3
    assert all("à vérifier" in state for _, state in states(output))
    type_in(output, "Copies", {"Élève": "Ana Roy"}, {"Attribuer à": "Ana Roy (2)"})
    assert [mark for _, mark in publier(output)] == ["Abs", "0", "Abs"]


def test_moodle_tells_namesakes_apart_across_assignments(tmp_path):
    first = worksheet(tmp_path / "1.csv", {11: "Ana Roy", 12: "Ana Roy"})
    marked(tmp_path, {account("Ana Roy", 12): signed()}, "--classe", first)
    second = worksheet(tmp_path / "2.csv", {52: "Ana Roy", 51: "Ana Roy"})
    save(tmp_path / "2", {account("Ana Roy", 52): signed(lesson="01-la-ville")})
    corriger(tmp_path / "2", tmp_path / "notes", "--ajouter", "--classe", second)
    assert by_pupil(tmp_path / "notes") == [("Ana Roy", "Abs", "0"), ("Ana Roy", "0", "Abs")]


def test_one_version_counts_and_the_teacher_may_choose(tmp_path, capsys):
    files = {"Ana/1.ipynb": only("voisines"), "Ana/2.ipynb": signed(), "Luc/1.ipynb": signed()}
    marked(tmp_path, files)
    output = tmp_path / "notes"
    assert by_pupil(output) == [("Ana", "5"), ("Luc", "0")]
    assert "2 copies, moyenne 2,5" in capsys.readouterr().out
    type_in(output, "Copies", {"Fichier": "Ana/2.ipynb"}, {"Retenir": "Oui"})
    assert publier(output) == [("Ana", "0"), ("Luc", "0")]
    assert states(output) == [("Ana", "écartée"), ("Ana", OK), ("Luc", OK)]
    late = save(tmp_path / "tard", {"3.ipynb": signed("Ana", copy=only("voisines"))})
    corriger(late, output, "--ajouter")
    assert by_pupil(output)[0] == ("Ana", "0")
    assert ("Ana", "à vérifier : doublon (version écartée)") in states(output)


def test_a_pupil_s_own_copy_outranks_a_partner_s(tmp_path):
    files = {account("Ana", 1): signed("Ana & Luc", copy=only("voisines"))}
    marked(tmp_path, files | {account("Luc", 2): signed(answer="Mon travail.")})
    assert by_pupil(tmp_path / "notes") == [("Ana", "5"), ("Luc", "0")]
    assert "doublon" in dict(states(tmp_path / "notes"))["Luc"]


def test_a_zip_of_a_whole_project_is_one_pupil_read_once(tmp_path, monkeypatch):
    project = {f"p/venv/lib/m{k}/Exemple.ipynb": b"{}" for k in range(2000)}
    project |= {"p/env/pyvenv.cfg": b"", "p/env/share/Demo.ipynb": b"{}", "p/outils.py": b"x = 1"}
    project |= {"p/images/Ville.png": b"", "p/01.ipynb": signed(lesson="01-la-ville")}
    project["p/02.ipynb"] = only("voisines")
    files = {"Ana.zip": zipped(project), "Luc/a.ipynb": signed()}
    files["Eva.zip"] = zipped({"a.ipynb": signed(), **{f"{k}.png": b"" for k in range(50)}})
    monkeypatch.setattr(collect, "MAX_FILES", 50)
    save(tmp_path, {"classe.zip": zipped(files)})
    opened, open_member = [], zipfile.ZipFile.open

    def counting(archive, member, *args, **options):
        opened.append(getattr(member, "filename", member))
        return open_member(archive, member, *args, **options)

    monkeypatch.setattr(zipfile.ZipFile, "open", counting)
    corriger(tmp_path / "classe.zip", tmp_path / "notes")
    assert opened.count("Ana.zip") == 1
    assert not [name for name in opened if "venv" in name]
    too_many = "illisible : cette archive contient plus de 50 fichiers"
    assert states(tmp_path / "notes") == [("Ana", OK), ("Eva", too_many), ("Luc", OK)]
    assert by_pupil(tmp_path / "notes") == [("Ana", "5"), ("Eva", ""), ("Luc", "0")]


def test_late_copies_given_by_their_pupils_folders(tmp_path):
    output = with_list(tmp_path, ["ROY Ana", "PY Luc", "LI Eva", "SY Max"], {"a": signed("Ana")})
    late = {account("Luc Py", 2): signed(), "Eva Li.zip": zipped({"a.ipynb": signed()})}
    for path in late:
        corriger(save(tmp_path, late) / path, output, "--ajouter")
    assert [mark for _, mark in by_pupil(output)] == ["0", "0", "0", "Abs"]


def test_a_comma_inside_one_name_credits_no_stranger(tmp_path):
    output = with_list(tmp_path, ["ROY Luc", "PY Ana"], {"a.ipynb": signed("Roy, Ana")})
    assert [mark for _, mark in by_pupil(output)] == ["Abs", "Abs"]
    assert "n'est pas dans la liste" in states(output)[0][1]


def test_a_file_that_is_no_copy_can_be_dismissed(tmp_path):
    marked(tmp_path, {"Ana.ipynb": b"{"})
    output = tmp_path / "notes"
    corriger(save(tmp_path / "2", {"Luc.ipynb": signed()}), output, "--ajouter")
    assert by_pupil(output) == [("Ana", ""), ("Luc", "0")]
    type_in(output, "Copies", {"Élève": "Ana"}, {"Retenir": "non"})
    assert publier(output) == [("Luc", "0")]
    assert states(output) == [("Ana", "écartée"), ("Luc", OK)]


def test_a_script_is_a_copy_unless_it_only_exports_the_notebook(tmp_path):
    script = solved().source("def voisines").encode()
    files = {"Ana/a.ipynb": only("voisines"), "Ana/a.py": script, "Luc/a.py": script}
    assert list(marked(tmp_path, files)) == ["Ana/a.ipynb", "Luc/a.py"]
    assert by_pupil(tmp_path / "notes") == [("Ana", "5"), ("Luc", "5")]


def test_a_copy_in_utf_16_with_no_byte_order_mark_is_listed_with_its_cause(tmp_path):
    script = solved().source("def dans_la_grille")
    files = {"a.py": script, "b.ipynb": bytes(signed("B")).decode()}
    files = {name: text.encode("utf-16-le") for name, text in files.items()}
    rows = marked(tmp_path, files | {"c.ipynb": signed("C")})
    assert "UTF-8" in rows["a.py"]["État"]
    assert "UTF-8" in rows["b.ipynb"]["État"]
