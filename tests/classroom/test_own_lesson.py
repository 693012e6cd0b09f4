"""`cellsim distribuer --lecons ma-lecon.ipynb`."""

import re

import pytest
from copies import EXERCISES, LESSON, Copy, distribuer, marked, save, solved, text_of, untouched
from paths import DATA, ROOT

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.handout.lesson import lesson
from cellsim_lessons.classroom.handout.own_lesson import own_lesson
from cellsim_lessons.classroom.manifest import entry_of
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.stubs import STUB

RELEASED = DATA / "release_1" / "copies" / f"{LESSON}.ipynb"
EXAMPLE = ROOT / "docs" / "exemples" / "frontieres.py"


def handed(tmp_path, copy):
    return own_lesson(COURSE, save(tmp_path, {"ma-lecon.ipynb": copy}) / "ma-lecon.ipynb")


def sources(notebook, tag=None):
    return [cell.source for cell in notebook.cells if tag is None or tag in cell.tags]


def cut(copy, *names):
    """Without these exercises, their statements and their demonstrations left as they are."""
    for name in names:
        k = copy.place(f"def {name}(")
        del copy.cells[k - 1 : k + 1]
    return copy


def say(copy, start, text):
    copy.cells[copy.place(start)]["source"] = text
    return copy


@pytest.mark.parametrize("stem", sheets.lessons(COURSE))
def test_any_lesson_comes_back_as_it_is_solved_or_not(tmp_path, stem):
    course = lesson(COURSE, stem)
    for copy in (solved(stem), untouched(stem).stripped()):
        own = handed(tmp_path, copy)
        assert [*map(entry_of, own.sheet.assignments)] == [*map(entry_of, course.sheet.assignments)]
        for tag in ("exercice", "reponse", "enonce"):
            assert sources(own.pupils, tag) == sources(course.pupils, tag)
            assert sources(own.corrige, tag) == sources(course.corrige, tag)
        printed = [[text[:80] for text in sources(one.pupils, "fiche")] for one in (own, course)]
        assert printed[0] == printed[1]
        assert len(own.pupils.cells) == len(course.pupils.cells)
        assert [note for note in own.notes[2:] if not re.match("l'image|caché", note)] == []


def test_a_lesson_of_the_first_release_takes_todays_shape(tmp_path):
    own = handed(tmp_path, RELEASED.read_bytes())
    assert [item.name for item in own.sheet.assignments] == EXERCISES
    assert sources(own.pupils, "exercice") == sources(lesson(COURSE, LESSON).pupils, "exercice")
    assert sources(own.pupils, "reponse") == [f"Réponse {n} : " for n in range(1, 5)]
    assert sources(own.pupils, "nom") == sources(lesson(COURSE, LESSON).pupils, "nom")
    text = "\n".join(sources(own.pupils))
    assert text.count("verifier(") == 5
    assert not re.search(r"indice\(|Double-cliquez", text)
    assert not any(cell.outputs for cell in own.pupils.cells)
    assert own.pupils.cells[0].attachments
    assert any("Question 2" in source for source in sources(own.pupils, "fiche"))


def test_a_shortened_lesson_runs_prints_and_is_marked_on_what_is_left(tmp_path, capsys):
    copy = cut(solved(), "dans_la_grille", "est_heureux", "cases_convenables").named("Prof")
    del copy.cells[copy.place("## Heureux") : copy.place("## Votre bilan")]
    say(copy, "**Question 2.**", "**Question 2.** Pourquoi <b>huit</b> voisines, selon vous ?")
    say(copy, "**Réponse 2.**", "Réponse 2 : Neuf cases, moins le centre.")
    say(copy, "# 2.", "# Mes <i>voisins</i>")
    file = save(tmp_path, {"Ma leçon.ipynb": copy}) / "Ma leçon.ipynb"
    [(name, content)] = distribuer(tmp_path / "d", "--lecons", file).items()
    out, err = capsys.readouterr()
    assert (name, "échoue" in err) == ("Ma leçon.ipynb", False)
    assert "2 exercices : voisines, ressemblance" in out
    assert "dans_la_grille n'est plus à écrire" in out
    assert not re.search("semblables \\+=|moins le centre|Prof", content.decode())
    code = [c["source"] for c in Copy(content).cells if c["cell_type"] == "code"]
    exec(f"{code[1]}\n{code[-1]}", {})
    assert "0 exercice juste sur 2" in capsys.readouterr().out
    sheet = tmp_path / "d/a-imprimer/Ma leçon.html"
    assert "Pourquoi huit voisines" in text_of(sheet)
    assert "<h1>Mes &lt;i&gt;" in sheet.read_text(encoding="utf-8")
    half = Copy(content).write("def voisines", solved().source("def voisines"))
    say(half, "Réponse 2", "Réponse 2 : trois fois trois")
    rows = marked(tmp_path, {"a.ipynb": half}, "--sujet", tmp_path / "d")
    assert [(r["Leçon"], r["État"], r["Note"]) for r in rows.values()] == [
        ("Ma leçon", "corrigée", "10")
    ]
    [page] = (tmp_path / "notes/eleves").rglob("*.html")
    assert "trois fois trois" in text_of(page)


@pytest.mark.parametrize("label", ["Question 2 :", "**Question 2** :", "### Question 2\n"])
def test_a_lesson_back_from_a_platform_that_drops_tags_and_pictures(tmp_path, capsys, label):
    copy = say(solved().stripped(), "**Question 2", f"{label} Pourquoi ?")
    file = save(tmp_path, {"a.ipynb": copy}) / "a.ipynb"
    [content] = distribuer(tmp_path / "d", "--sans-figures", "--lecons", file).values()
    assert "l'image 02-voisins.png manque" in capsys.readouterr().out
    handed = Copy(content)
    assert handed.cells[handed.place(label) + 1]["source"] == "Réponse 2 : "


def test_a_cell_that_lost_what_it_needs_is_reported(tmp_path, capsys):
    copy = solved("00-bienvenue")
    copy.cells[copy.place("def couleur_a_droite") - 1 :] = []
    copy.append(solved("01-la-ville").source("def compter("), "print(quartier)")
    distribuer(tmp_path / "d", "--lecons", save(tmp_path, {"a.ipynb": copy}) / "a.ipynb")
    assert "« print(quartier) » échoue (NameError" in capsys.readouterr().err


def test_starter_code_is_kept_and_a_solution_never_is(tmp_path):
    start = "def voisines(grille, i, j):\n    cases = []\n    ...\n    return cases"
    answer = "def aide():\n    return 42\nN = 8\n"
    answer += f"def ressemblance(g, i, j, c):\n    {STUB}\n    return aide()"
    copy = untouched().write("def voisines", f"{start}\nverifier(voisines)")
    own = handed(tmp_path, copy.write("def ressemblance", answer, "verifier(ressemblance)"))
    first, second = sources(own.pupils, "exercice")[1:3]
    assert first == f"{start}\n\n\nverifier(voisines)"
    assert second.startswith("N = 8\n\n\ndef ressemblance(grille, i, j, couleur):")
    assert "aide" not in second
    assert "cases.append" in sources(own.corrige, "exercice")[1]


def test_it_may_set_a_teachers_own_exercise(tmp_path):
    save(tmp_path, {"f.py": EXAMPLE.read_bytes()})
    cell = 'def frontieres(grille):\n    pass\nverifier(frontieres, fichier="f.py")'
    own = handed(tmp_path, untouched().append(cell))
    assert (own.sheet.assignments[-1].points, list(own.files)) == (2, ["essais-frontieres.py"])
    assert sources(own.pupils)[-1].endswith('fichier="essais-frontieres.py")')
    assert "def paires" in sources(own.corrige)[-1]


def test_the_constants_that_its_file_cites_come_with_it(tmp_path):
    file = 'N = 2\ndef f(x):\n    """Ajoute N."""\n    return x + N\nEXERCICE, CAS = f, [1]'
    save(tmp_path, {"f.py": f'{file}\nINTERDITS = ["sum"]\nENONCE = f"{{INTERDITS}}"'.encode()})
    own = handed(tmp_path, untouched().append('def f(x): pass\nverifier(f, fichier="f.py")'))
    assert sources(own.pupils, "preparation")[0].endswith("N = 2")
    assert "`sum`" in own.pupils.text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda c: bytes(c)[:5000], "coupé"),
        (lambda c: b"print(1)", "pas au format JSON"),
        (lambda c: c.each(lambda cells: cells[:3]), "aucun exercice"),
        (lambda c: c.each(lambda cells: []), "aucun exercice"),
        (lambda c: c.append("def voisine(): ...\nverifier(voisine)"), "« voisines »"),
        (lambda c: c.append("verifier(compter)"), "aucune cellule ne définit compter"),
        (lambda c: c.append(solved().source("def voisines")), "2 cellules définissent voisines"),
        (lambda c: c.append("def compter(:\nverifier(compter)"), "compter.*à la ligne 1"),
        (lambda c: c.append("def compter(g): ...\nverifier(compter)"), r"compter\(grille, valeur"),
        (lambda c: c.append("def f(): ...\nverifier(f, fichier='f.py')"), "f.py.*n'existe pas"),
        (lambda c: say(c, "**Question 3", "Pourquoi ?"), "Réponse 3.*ne suit aucune question"),
        (lambda c: say(c, "**Question 1", "Pourquoi ?"), "ne suit aucune question"),
    ],
)
def test_a_lesson_that_cannot_be_used_is_explained(tmp_path, spoil, message):
    with pytest.raises(ValueError, match=f"ma-lecon.ipynb » est inutilisable : .*{message}"):
        handed(tmp_path, spoil(solved()))


@pytest.mark.parametrize(
    "body",
    [
        "return grille[..., :] + SECRET",
        "raise NotImplementedError\n    return SECRET",
        "if False:\n        return SECRET",
    ],
)
def test_a_solution_that_looks_unwritten_is_not_handed_out(tmp_path, body):
    cell = f"def voisines(grille, i, j):\n    {body}\nverifier(voisines)"
    own = handed(tmp_path, solved().write("def voisines", cell))
    assert "SECRET" in own.corrige.code
    assert "SECRET" not in own.pupils.code


def test_a_function_that_only_raises_gets_the_courses_solution(tmp_path):
    cell = "def voisines(grille, i, j):\n    raise NotImplementedError\nverifier(voisines)"
    own = handed(tmp_path, solved().write("def voisines", cell))
    assert solved().source("def voisines") in sources(own.corrige)
