"""`cellsim distribuer`: lessons, homework sheets, pages to print and manifests."""

import base64
import json
import re
import runpy
from html import unescape

import nbformat
import pytest
from copies import LESSON, Copy, corriger, distribuer, marked, save, solved, text_of, untouched
from paths import CORRIGES, DATA, ROOT

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.editions import STAMP
from cellsim_lessons.classroom.handout import writer as handout
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.handout.lesson import Handout
from cellsim_lessons.classroom.handout.lesson import lesson as course_lesson
from cellsim_lessons.classroom.handout.own_lesson import own_lesson
from cellsim_lessons.classroom.handout.printable import executed
from cellsim_lessons.classroom.handout.worksheet import worksheet
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.classroom.manifest import read_manifest
from cellsim_lessons.classroom.pupil_copy import as_node
from cellsim_lessons.course import COURSE
from cellsim_lessons.display.animation.film import frames
from cellsim_lessons.tutor.notebook.document import Notebook, code_cell

FROZEN = DATA / "handout_format_1"
EXAMPLE = ROOT / "docs" / "exemples" / "frontieres.py"
ANSWER_ROOM = '<div class="line"></div>' * 3
MIXED = ["ressemblance", "est_heureux", "compter_voisines"]


def dm(folder, *exercises):
    files = distribuer(folder, "--sans-figures", "--titre", "DM n° 1", "--exercices", *exercises)
    return Copy(files["dm-n-1.ipynb"]), Copy((folder / "corriges/dm-n-1.ipynb").read_bytes())


def marks(rows):
    return [(row["Leçon"], row["État"], row["Note"]) for row in rows.values()]


def test_every_lesson_by_default_as_the_pupils_have_it(tmp_path):
    files = distribuer(tmp_path, "--sans-figures")
    assert files == {p.name: p.read_bytes() for p in COURSE.notebooks() if p.stem != "amphi"}
    assert read_manifest(COURSE, tmp_path / "sujet.json") == list(sheets.lessons(COURSE).values())
    for name in files:
        assert (tmp_path / "corriges" / name).read_bytes() == (CORRIGES / name).read_bytes()
    pages = [path.read_text(encoding="utf-8") for path in tmp_path.glob("*/*.html")]
    assert len(pages) == 2 * len(files)
    assert not any(re.search(r'<script|<link|src="(?!data:)|url\(', page) for page in pages)


def test_pages_to_print_have_figures_and_only_one_has_answers(tmp_path):
    assert list(distribuer(tmp_path, "--lecons", "2")) == [f"{LESSON}.ipynb"]
    pupils, corrige = (tmp_path / part / f"{LESSON}.html" for part in ("a-imprimer", "corriges"))
    for page, figures in ((pupils, range(1, 2)), (corrige, range(6, 20))):
        html = page.read_text(encoding="utf-8")
        assert html.count("data:image/png") in figures
        assert "<script" not in html
    for secret in ("semblables += 1", "Plutôt 20", "est juste", "mécontents sur", "verifier("):
        assert secret in text_of(corrige)
        assert secret not in text_of(pupils)


@pytest.mark.parametrize("stem", sheets.lessons(COURSE))
def test_a_worksheet_has_every_statement_with_its_box_and_no_answer(stem):
    lesson = course_lesson(COURSE, stem)
    html = worksheet(COURSE, lesson, lesson.corrige)
    tasks = [part for part in html.split("<section>") if re.search(r"<h3.*Exercice \d", part)]
    assert ['class="box"' in part for part in tasks] == [True] * len(lesson.sheet.assignments)
    text = " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
    assert "Nom et prénom" in text
    assert not re.search(r"(verifier|au_besoin|bilan)\(|Réponse \d\.", text)
    last = html.split("<section>")[-1]
    assert last.startswith("<h2>À retenir</h2>")
    assert "</ul>\n</section>" in last  # without the way to the next lesson
    assert len(re.findall(r"Question \d\.", text)) == html.count(ANSWER_ROOM + "</section>")
    if stem == "projet":
        assert all(
            part in text for part in ("A. L'épi", "B. L'opi", "C. Pierre", "Ce qui est noté")
        )
        [program] = [part for part in html.split("<section>") if "Recopiez" in part]
        assert program.count('class="line"') > 10


def test_the_project_is_marked_by_the_grid_that_it_prints(tmp_path):
    """Its two tools alone must not read as 20 out of 20."""
    done = solved("projet").named("Léa Roux")
    tools = untouched("projet").named("Tom Petit")
    for start in ("def voisines_valant", "def part_des_cases"):
        tools.write(start, done.source(start))
    rows = marked(tmp_path, {"a.ipynb": done, "b.ipynb": tools})
    assert [(row["Note"], row["État"].count("reste à noter")) for row in rows.values()] == [
        ("2", 4),
        ("2", 0),
    ]
    row = done.cells[done.place("## Choisir un sujet")]
    row["source"] = row["source"].replace("| 7 |", "| 6,5 |")
    own = own_lesson(COURSE, save(tmp_path, {"mon-projet.ipynb": done}) / "mon-projet.ipynb")
    assert [(q.rank, q.points) for q in own.sheet.questions[1:]] == [
        (2, 3),
        (3, 6.5),
        (4, 5),
        (5, 3),
    ]
    assert [name for name, sheet in sheets.lessons(COURSE).items() if sheet.questions] == ["projet"]


def test_gaps_replace_each_stub_and_are_marked_the_same_way(tmp_path, capsys):
    asked = ("--guide", "--sans-figures", "--lecons", "02", "--exercices", "compter", EXAMPLE)
    files = distribuer(tmp_path / "d", *asked)
    assert "frontieres n'a pas de version à trous" in capsys.readouterr().out
    gaps = Copy(files[f"{LESSON}.ipynb"])
    assert STAMP not in gaps.notebook["metadata"]  # or the launcher would renew it
    for exercise in COURSE.of_lesson(LESSON):
        source = re.sub(r"    # Remplacez chaque.*\n", "", gaps.source(f"def {exercise.name}("))
        assert source == f"{exercise.with_gaps}\n\n\nverifier({exercise.name})"
    assert "Remplacez chaque" in Copy(files["devoir-maison.ipynb"]).source("def compter")
    paper = (tmp_path / f"d/a-imprimer/{LESSON}.html").read_bytes()
    assert b'class="gap"' in paper
    assert b"</span><small># un couple (ligne, colonne)</small></span>" in paper
    assert b"Remplacez chaque" not in paper  # where no dots are left
    start = gaps.source("def est_heureux")
    done = start.replace("j, ...) >= ...", "j, grille[i][j]) >= seuil")
    copies = {"a.ipynb": bytes(gaps), "b.ipynb": gaps.write("def est_heureux", done)}
    rows = marked(tmp_path, copies, "--sujet", tmp_path / "d")
    assert [row["Note"] for row in rows.values()] == ["0", "5"]
    # Gaps left as they were are no mistake to go over with the class.
    report = text_of(tmp_path / "notes/rapport.html")
    assert "Erreurs les plus fréquentes Aucune." in report
    assert " voisines 1 0 % 0 0 2 " in report  # right, wrong, unwritten


def test_a_homework_is_one_document_with_only_what_it_needs():
    handout = homework(COURSE, "DM", ["voisines", "compter_voisines", "effectifs", "est_heureux"])
    sources = [cell.source for cell in handout.pupils.cells]
    text = "\n".join(sources)
    assert sum("import " in source for source in sources) == text.count("## Rappel") == 1
    assert re.findall(r'au_besoin\("(\w+)', text) == ["dans_la_grille", "ressemblance"]
    assert text.count("est une liste de listes") == 1
    assert not re.search("random|birth|leçon", text)
    # Nothing in it is unknown to release 1.0.0.
    assert "import afficher, au_besoin, verifier" in text
    assert json.loads(manifest_of([handout.sheet]))["format"] == 1
    assert b"FORMAT = 1\nSCELLE = {'format': 1" in b"".join(
        homework(COURSE, "a", [str(EXAMPLE)]).files.values()
    )


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("eloignement", "**quartier**", "**cellule**"),
        ("chance_de_demenager", "**mécontent**", "import random"),
        ("tirer_case_vide", "import random", "tirer_agent"),
        ("periode", "def vivantes", "**période** d'un"),
    ],
)
def test_the_rappel_follows_the_statement(name, said, unsaid):
    text = "\n".join(cell.source for cell in homework(COURSE, "DM", [name]).pupils.cells)
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize("count", [1, 3, 4, 7, 11])
def test_printed_points_add_up_to_20_and_are_those_that_count(count):
    names = [e.name for e in COURSE.exercises() if not e.bonus][:count]
    handout = homework(COURSE, "DM", [*names, "recenser"])
    text = "\n".join(cell.source for cell in handout.pupils.cells)
    printed = [float(p.replace(",", ".")) for p in re.findall(r"\(([\d,]+)\spoints?\)", text)]
    assert printed == [item.points for item in handout.sheet.assignments[:-1]]
    assert round(sum(printed), 6) == 20
    assert printed[0] == pytest.approx(20 / count, abs=0.01)
    assert text.count("en bonus") == 1
    assert "**Total : 20 points hors bonus.**" in text.replace("\xa0", " ")


def test_pages_survive_widgets_and_a_kernel_that_dies(tmp_path, capsys):
    def running(stem, source):
        notebook = Notebook([code_cell(source, "fiche")])
        return Handout(stem, None, notebook, notebook, {})

    slider = "import ipywidgets\nipywidgets.interact(lambda x: print(x), x=3)"
    handout.write(
        COURSE, tmp_path, [running("a", slider), running("b", "import os; os._exit(1)")], True
    )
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


@pytest.mark.parametrize("lesson", sheets.lessons(COURSE))
def test_any_exercise_stands_alone_in_a_homework(lesson, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CELLSIM_STRICT", "1")
    for exercise in COURSE.of_lesson(lesson):
        corrige = homework(COURSE, "DM", [exercise.name], hints=True).corrige
        nbformat.validate(as_node(corrige))
        code = [cell.source for cell in corrige.cells if cell.kind == "code"]
        save(tmp_path, {"dm.py": re.sub(r"(?m)^%.*", "", "\n".join(code)).encode()})
        runpy.run_path("dm.py")
        assert f"{exercise.name} est juste" in capsys.readouterr().out


def test_an_untouched_homework_runs_without_error():
    sheet = homework(COURSE, "DM", [*MIXED, str(EXAMPLE)], hints=True)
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
        (lambda m: m.update(format=4, sujets=None), "plus récente"),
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
        read_manifest(COURSE, save(tmp_path, {"sujet.json": json.dumps(manifest).encode()}))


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
    sheet = sheets.lessons(COURSE)[LESSON]._replace(name="TP 1,5 [a,]")
    text = manifest_of([sheet]).decode()
    assert old in text
    save(tmp_path, {"sujet.json": text.replace(old, new, 1).encode()})
    if isinstance(outcome, str):
        with pytest.raises(ValueError, match=outcome):
            read_manifest(COURSE, tmp_path)
    else:
        [read] = read_manifest(COURSE, tmp_path)
        assert (read.name, read.assignments[0].points) == (sheet.name, outcome)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lecons", "42"], "n'existe pas"),
        (["--exercices", "voisine"], "Vouliez-vous dire « voisines »"),
        (["--exercices", "voisines,voisines"], "deux fois"),
        (["--exercices", "absent.py"], "n'existe pas"),
        (["--exercices", str(FROZEN / "essais-frontieres.py")], "scellée"),
        (["--exercices", "controle-ville"], "controle-schelling, controle-vie"),
        (["--exercices", str(DATA / "release_1")], "aucun fichier .py"),
        (["--lecons", "absente.ipynb"], "n'existe pas"),
        (["--controle"], "--exercices controle-schelling"),
        (["--controle", "--lecons", "02", "--exercices", "compter"], "à part"),
        (["--controle", "--guide", "--exercices", "compter"], "exclut"),
        (["--controle", "--exercices", "tour"], "tour » ne peut pas.*hasard"),
        (["--controle", "--exercices", "tester_voisines"], "ne peut pas.*des fonctions"),
        (["--controle", "--exercices", "generation_numpy"], "ne peut pas.*des tableaux"),
        (["--titre", "DM"], "--exercices"),
        (["--exercices", "voisines", "--titre", "?"], "titre"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, capsys, options, message):
    assert main(["distribuer", str(tmp_path / "d"), *options]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not (tmp_path / "d").exists()


def test_a_handout_is_never_overwritten(tmp_path, capsys):
    save(tmp_path, {"sujet.json": b"lundi"})
    assert main(["distribuer", str(tmp_path), "--lecons", "02"]) == 2
    assert "existe déjà" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"lundi"]


def test_an_animation_is_printed_as_its_last_picture():
    def printed(grids):
        source = f"from cellsim_lessons import animer\nanimer({grids})"
        cell = executed(Notebook([code_cell(source)]), {}).cells[0]
        png = re.search(r"base64,([^\"]+)", cell.outputs[0].data["text/html"])[1]
        return [picture.tobytes() for picture in frames(base64.b64decode(png))]

    last = [[2, 1], [0, 2]]
    assert printed([[[1, 1], [0, 2]], [[1, 1], [2, 2]], last]) == printed([last])
