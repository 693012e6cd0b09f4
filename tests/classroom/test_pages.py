"""Whatever a pupil or a teacher types stays text on every page, apart from a teacher's Markdown."""

import json
import re

from copies import Copy, corriger, distribuer, only, save, solved, zipped
from marks import publier, signed, type_in

from cellsim_lessons.classroom.sheets import Label

HOSTILE = '"><x-evil>'
EXERCISE = f"""
def double(x):
    {f"Le double {HOSTILE}."!r}
    return 2 * x

EXERCICE = double
ENONCE = "Un énoncé est du Markdown, où le HTML reste permis."
CAS = [1, {HOSTILE!r}]
DEBUT = {f"return ... + {HOSTILE!r}  # {HOSTILE}"!r}
INDICES = [{HOSTILE!r}]
ERREURS = [({HOSTILE!r}, {HOSTILE!r}, lambda x: x)]
"""


def hostile_texts(page):
    """How many times the page shows the text, provided that it never makes a tag of it."""
    html = page.read_text(encoding="utf-8")
    assert "<x-evil" not in html
    assert not re.search(r'title="[^"]*">&lt;x-evil|title="[^"]*"&gt;', html)
    return html.count("&lt;x-evil&gt;")


def test_a_teachers_exercise_from_the_worksheet_to_the_report(tmp_path):
    save(tmp_path, {"double.py": EXERCISE.encode()})
    files = distribuer(tmp_path / "d", "--exercices", tmp_path / "double.py", "--sans-figures")
    assert hostile_texts(tmp_path / "d/a-imprimer/devoir-maison.html") >= 3
    assert hostile_texts(tmp_path / "d/corriges/devoir-maison.html") >= 1
    copy = Copy(files["devoir-maison.ipynb"]).write("def double", "def double(x): return x")
    copies = save(tmp_path / "copies", {"Ana.ipynb": copy})
    corriger(copies, tmp_path / "notes", "--sujet", tmp_path / "d")
    assert hostile_texts(tmp_path / "notes/rapport.html") == 2  # the mistake, and its tooltip
    [page] = (tmp_path / "notes/eleves").iterdir()
    assert hostile_texts(page) >= 2


def test_names_answers_titles_and_comments(tmp_path):
    question = {"numero": 1, "enonce": HOSTILE, "points": 1}
    exercise = {"nom": "voisines", "points": 1, "bonus": False}
    sheet = {"nom": HOSTILE, "titre": HOSTILE, "exercices": [exercise], "questions": [question]}
    misnamed = solved().source("def voisines").replace("def voisines", "def voisine")
    doubtful = only().write("def voisines", misnamed.replace("\n", f"  # {HOSTILE}\n", 1))
    doubtful.append(str(Label(HOSTILE, ("voisines",))))
    copies = {
        "a.ipynb": signed("Ana <x-evil>", HOSTILE, copy=doubtful),
        "b.ipynb": solved("01-la-ville").named("Ana <x-evil>"),
        f"{HOSTILE}.ipynb": b"",
    }
    given = {
        "sujet.json": json.dumps({"format": 2, "sujets": [sheet]}).encode(),
        "liste.csv": "Élève\nAna <x-evil>\nLuc <x-evil>".encode(),
        "copies.zip": zipped(copies),
    }
    save(tmp_path, given)
    output, options = tmp_path / "notes", ("--sujet", tmp_path, "--classe", tmp_path / "liste.csv")
    corriger(tmp_path / "copies.zip", output, *options)
    comment = {"Points": 1, "Commentaire": HOSTILE}
    type_in(output, "Détail", {"Sujet": HOSTILE, "Question": "Question 1"}, comment)
    type_in(output, "Copies", {"Fichier": "a.ipynb"}, {"Appréciation": HOSTILE})
    publier(output)
    assert hostile_texts(output / "rapport.html") >= 10
    shown = [hostile_texts(page) for page in (output / "eleves").iterdir()]
    assert max(shown) >= 8  # the name and the title twice, the question, the answer, two comments
